//! Writes macrocell: a line for each square, after the lines of its quadrants.
//!
//! A square may be written twice without harm. So at the memory limit the writer forgets those that
//! it has written, and the file is only longer.

use std::collections::HashMap;
use std::io::Write;

use gol_core::{BLOCK_LEVEL, BigUint, Block, Control, Quadtree, StateBlock};

use super::remarks::write_remarks;
use super::shared::Out;
use crate::embedding::RULE_LINE_MARK;
use crate::{FileError, PatternFile};

/// What a remembered node costs, with its table's slack.
const BYTES_PER_NODE: usize = 80;
/// An empty pattern has a root too, so that its file has an end. This is the least level that every
/// Golly reads.
const EMPTY_ROOT_LEVEL: u32 = 4;

pub(super) fn write(
    file: &PatternFile,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let universe = &file.universe;
    // The format has no mark for its end. With the root's level, a reader can tell that a file was
    // cut short.
    let level = if universe.pattern().is_empty() {
        EMPTY_ROOT_LEVEL
    } else {
        universe.pattern().level()
    };
    writeln!(
        out,
        "[M2] (gol) level {level}\n#R {}",
        universe.rule_string()
    )?;
    if *universe.generation() != BigUint::ZERO {
        writeln!(out, "#G {}", universe.generation())?;
    }
    write_remarks(file, ["#N", "#O", "#C"], out)?;
    for line in universe.rule().rule_file().unwrap_or_default().lines() {
        writeln!(out, "{}", format!("{RULE_LINE_MARK} {line}").trim_end())?;
    }
    if universe.pattern().is_empty() {
        return Ok(writeln!(out, "{level} 0 0 0 0")?);
    }
    let most_remembered =
        usize::try_from(control.memory_limit()).unwrap_or(usize::MAX) / BYTES_PER_NODE;
    let mut nodes = Nodes {
        out,
        most_remembered,
        leaves: HashMap::new(),
        branches: HashMap::new(),
        count: 0,
    };
    let block = |nodes: &mut Nodes<'_, '_>, block: &Block| nodes.square(block, BLOCK_LEVEL, 0, 0);
    let branch = |nodes: &mut Nodes<'_, '_>, level, quadrants: [Option<&u32>; 4]| {
        nodes.branch(level, quadrants.map(|number| number.copied().unwrap_or(0)))
    };
    // Golly's engines for more states, and for rules that a file defines, take only leaves of 2x2
    // cells.
    let rule = universe.rule();
    if rule.number_of_states() > 2 || rule.needs_its_file() {
        let block = |nodes: &mut Nodes<'_, '_>, states: &StateBlock| {
            nodes.square_of_states(states, BLOCK_LEVEL, 0, 0)
        };
        return universe
            .states()
            .tree()
            .fold_states(&mut nodes, block, branch, control)
            .map(drop);
    }
    universe
        .pattern()
        .fold(&mut nodes, block, branch, control)
        .map(drop)
}

/// Numbers the distinct squares as it writes them.
struct Nodes<'a, 'b> {
    out: &'a mut Out<'b>,
    most_remembered: usize,
    leaves: HashMap<[u8; 8], u32>,
    /// Node numbers imply their level. The key says only whether they are states instead.
    branches: HashMap<([u32; 4], bool), u32>,
    count: u32,
}

impl Nodes<'_, '_> {
    fn square(&mut self, block: &Block, level: u32, x: usize, y: usize) -> Result<u32, FileError> {
        if level == 3 {
            return self.leaf(std::array::from_fn(|row| (block[y + row] >> x) as u8));
        }
        let half = 1 << (level - 1);
        let mut quadrants = [0; 4];
        for (corner, quadrant) in quadrants.iter_mut().enumerate() {
            *quadrant = self.square(
                block,
                level - 1,
                x + corner % 2 * half,
                y + corner / 2 * half,
            )?;
        }
        self.branch(level, quadrants)
    }

    fn square_of_states(
        &mut self,
        states: &StateBlock,
        level: u32,
        x: usize,
        y: usize,
    ) -> Result<u32, FileError> {
        let half = 1 << (level - 1);
        let mut quadrants = [0; 4];
        for (corner, quadrant) in quadrants.iter_mut().enumerate() {
            let x = x + corner % 2 * half;
            let y = y + corner / 2 * half;
            *quadrant = if level == 1 {
                states[y][x].into()
            } else {
                self.square_of_states(states, level - 1, x, y)?
            };
        }
        self.branch(level, quadrants)
    }

    fn leaf(&mut self, rows: [u8; 8]) -> Result<u32, FileError> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else {
            return Ok(0);
        };
        if let Some(&number) = self.leaves.get(&rows) {
            return Ok(number);
        }
        for row in &rows[..=last] {
            let symbols: [u8; 8] =
                std::array::from_fn(|x| if (row >> x) & 1 == 1 { b'*' } else { b'.' });
            self.out
                .write_all(&symbols[..8 - row.leading_zeros() as usize])?;
            self.out.write_all(b"$")?;
        }
        let number = self.end_line()?;
        self.leaves.insert(rows, number);
        Ok(number)
    }

    fn branch(&mut self, level: u32, quadrants: [u32; 4]) -> Result<u32, FileError> {
        let key = (quadrants, level == 1);
        if let Some(number) = (quadrants == [0; 4])
            .then_some(0)
            .or_else(|| self.branches.get(&key).copied())
        {
            return Ok(number);
        }
        let [nw, ne, sw, se] = quadrants;
        write!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        let number = self.end_line()?;
        self.branches.insert(key, number);
        Ok(number)
    }

    fn end_line(&mut self) -> Result<u32, FileError> {
        if self.leaves.len() + self.branches.len() >= self.most_remembered {
            (self.leaves, self.branches) = Default::default();
        }
        self.count = self
            .count
            .checked_add(1)
            .ok_or_else(|| FileError::too_large("the pattern has more than 2^32 nodes"))?;
        writeln!(self.out)?;
        Ok(self.count)
    }
}
