//! Writes macrocell, the format in which the program Golly stores a pattern as a quadtree.
//!
//! Each line after the header is a "node": a square of cells. A node of level `k` is 2^`k` cells
//! across. Nodes are numbered from 1 in the order of their lines, the number 0 stands for an empty
//! square, and the last node is the root.
//!
//! ```text
//! .*$..*$***$    node 1 is a leaf of 8x8 cells: `*` is alive, `.` is dead and `$` ends a row
//! 4 1 0 0 1      node 2 is a branch of level 4: its NW and SE quadrants are both node 1
//! ```
//!
//! A *multi-state* macrocell file has no such leaves. It is used if the rule has more than two
//! states, or is defined by a rule file. Its smallest nodes have level 1, and list the states of
//! their four cells in place of four node numbers.
//!
//! The writer caches the number of each node, so that a repeated square is written once. Writing a
//! square twice does no harm, so at the memory limit the cache is cleared, and the file only gets
//! longer.

use std::array;
use std::collections::HashMap;
use std::io::{self, Write};

use gol_core::{BLOCK_LEVEL, Block, Control, Quadtree, StateBlock, Universe};

use super::output::BufferedOutput;
use super::placement::is_at_generation_zero;
use super::remarks::{RLE_PREFIXES, write_remarks};
use crate::embedding::RULE_LINE_MARK;
use crate::{FileError, PatternFile};

/// An estimate of the memory that one cached node takes, including the spare capacity of its hash
/// table. If it is too low, the cache can exceed the memory limit. If it is too high, the cache is
/// cleared needlessly.
const BYTES_PER_CACHED_NODE: usize = 80;

/// The level of the root that is written for an empty pattern. Without a root, the file could not
/// be told from one that was cut short after its header. This is the lowest level that every
/// version of Golly reads.
const EMPTY_ROOT_LEVEL: u32 = 4;

/// The level of a leaf of 8x8 cells.
const LEAF_LEVEL: u32 = 3;

/// The level of a square of 2x2 cells, which is the smallest node of a multi-state file.
const FOUR_CELLS_LEVEL: u32 = 1;

type NodeNumber = u32;

/// The number that stands for a square with no cells, at any level.
const EMPTY_NODE: NodeNumber = 0;

/// The rows of a leaf, from the top. Bit `x` of a row is the cell in column `x`.
type Leaf = [u8; 8];

pub(super) fn write(
    file: &PatternFile,
    out: &mut BufferedOutput<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let pattern = file.universe.pattern();
    if pattern.is_empty() {
        write_header(file, EMPTY_ROOT_LEVEL, out)?;
        writeln!(out, "{EMPTY_ROOT_LEVEL} 0 0 0 0")?;
        return Ok(());
    }
    write_header(file, pattern.level(), out)?;
    write_nodes(&file.universe, out, control)
}

fn write_header(
    file: &PatternFile,
    root_level: u32,
    out: &mut BufferedOutput<'_>,
) -> io::Result<()> {
    let universe = &file.universe;
    // The format has no mark for its end. Stating the root's level lets a reader tell that a file
    // was cut short.
    writeln!(out, "[M2] (gol) level {root_level}")?;
    writeln!(out, "#R {}", universe.rule_string())?;
    if !is_at_generation_zero(universe) {
        writeln!(out, "#G {}", universe.generation())?;
    }
    write_remarks(file, &RLE_PREFIXES, out)?;
    // The text that defines the rule is embedded as comments.
    if let Some(rule_file) = universe.rule().rule_file() {
        for line in rule_file.lines() {
            let comment = format!("{RULE_LINE_MARK} {line}");
            writeln!(out, "{}", comment.trim_end())?;
        }
    }
    Ok(())
}

/// Writes all the nodes, with each node's quadrants before the node itself. A pattern's own
/// quadtree stops at "blocks" of 64x64 cells, so the writer divides each block further.
fn write_nodes(
    universe: &Universe,
    out: &mut BufferedOutput<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let mut writer = NodeWriter::new(out, control);
    // Golly's engines for more than two states, and for rules that a file defines, do not accept
    // leaves of 8x8 cells.
    let rule = universe.rule();
    let is_multi_state = rule.number_of_states() > 2 || rule.is_defined_by_file();
    // A fold calls its first function on each block, and its second on each square above those.
    if is_multi_state {
        universe.states().tree().fold_states(
            &mut writer,
            |writer, block| writer.write_state_square(block, BLOCK_LEVEL, 0, 0),
            NodeWriter::write_branch_above_blocks,
            control,
        )?;
    } else {
        universe.pattern().fold(
            &mut writer,
            |writer, block| writer.write_square(block, BLOCK_LEVEL, 0, 0),
            NodeWriter::write_branch_above_blocks,
            control,
        )?;
    }
    Ok(())
}

/// Writes nodes and numbers them. Each `write_` method returns the number of its node, and writes
/// nothing if the node is empty or is in the cache.
struct NodeWriter<'a, 'stream> {
    out: &'a mut BufferedOutput<'stream>,
    leaf_cache: HashMap<Leaf, NodeNumber>,
    branch_cache: HashMap<BranchKey, NodeNumber>,
    /// The most nodes that the two caches may hold together.
    max_cached_nodes: usize,
    /// The number of nodes written so far, which is also the number of the latest node.
    node_count: u32,
}

/// Identifies a branch. The key needs no level, because the numbers of the quadrants imply it.
#[derive(PartialEq, Eq, Hash)]
struct BranchKey {
    quadrants: [u32; 4],
    /// Whether `quadrants` holds the states of four cells, rather than four node numbers.
    holds_states: bool,
}

impl<'a, 'stream> NodeWriter<'a, 'stream> {
    fn new(out: &'a mut BufferedOutput<'stream>, control: &Control) -> Self {
        let available_bytes = usize::try_from(control.memory_left()).unwrap_or(usize::MAX);
        Self {
            out,
            leaf_cache: HashMap::new(),
            branch_cache: HashMap::new(),
            max_cached_nodes: available_bytes / BYTES_PER_CACHED_NODE,
            node_count: 0,
        }
    }

    /// Writes the square of this level whose top left cell is at (`x`, `y`) in `block`.
    fn write_square(
        &mut self,
        block: &Block,
        level: u32,
        x: usize,
        y: usize,
    ) -> Result<NodeNumber, FileError> {
        if level == LEAF_LEVEL {
            // The cast keeps the eight cells from column `x` on.
            let leaf = array::from_fn(|row| (block[y + row] >> x) as u8);
            return self.write_leaf(leaf);
        }
        let half_side = 1 << (level - 1);
        let nw = self.write_square(block, level - 1, x, y)?;
        let ne = self.write_square(block, level - 1, x + half_side, y)?;
        let sw = self.write_square(block, level - 1, x, y + half_side)?;
        let se = self.write_square(block, level - 1, x + half_side, y + half_side)?;
        self.write_branch(level, [nw, ne, sw, se])
    }

    /// Like [`write_square`](Self::write_square), for a multi-state file.
    fn write_state_square(
        &mut self,
        block: &StateBlock,
        level: u32,
        x: usize,
        y: usize,
    ) -> Result<NodeNumber, FileError> {
        if level == FOUR_CELLS_LEVEL {
            let states = [
                block[y][x],
                block[y][x + 1],
                block[y + 1][x],
                block[y + 1][x + 1],
            ];
            return self.write_branch(level, states.map(u32::from));
        }
        let half_side = 1 << (level - 1);
        let nw = self.write_state_square(block, level - 1, x, y)?;
        let ne = self.write_state_square(block, level - 1, x + half_side, y)?;
        let sw = self.write_state_square(block, level - 1, x, y + half_side)?;
        let se = self.write_state_square(block, level - 1, x + half_side, y + half_side)?;
        self.write_branch(level, [nw, ne, sw, se])
    }

    /// Writes a leaf, without the dead cells at the end of each row or the empty rows at the
    /// bottom.
    fn write_leaf(&mut self, leaf: Leaf) -> Result<NodeNumber, FileError> {
        let Some(last_row) = leaf.iter().rposition(|&row| row != 0) else {
            return Ok(EMPTY_NODE);
        };
        if let Some(&number) = self.leaf_cache.get(&leaf) {
            return Ok(number);
        }
        for row in &leaf[..=last_row] {
            let symbol_at = |x| if (row >> x) & 1 == 1 { b'*' } else { b'.' };
            let symbols: [u8; 8] = array::from_fn(symbol_at);
            let dead_cells_at_end = row.leading_zeros() as usize;
            let length = symbols.len() - dead_cells_at_end;
            self.out.write_all(&symbols[..length])?;
            self.out.write_all(b"$")?;
        }
        let number = self.finish_node()?;
        self.leaf_cache.insert(leaf, number);
        Ok(number)
    }

    /// Writes a branch of the pattern's own quadtree, in which an empty quadrant is `None`.
    fn write_branch_above_blocks(
        &mut self,
        level: u32,
        quadrants: [Option<&NodeNumber>; 4],
    ) -> Result<NodeNumber, FileError> {
        let numbers = quadrants.map(|number| number.copied().unwrap_or(EMPTY_NODE));
        self.write_branch(level, numbers)
    }

    /// Writes a branch. Its `quadrants` are node numbers, except at level 1, where they are states.
    fn write_branch(&mut self, level: u32, quadrants: [u32; 4]) -> Result<NodeNumber, FileError> {
        // This test also works at level 1, because the dead state is 0, like `EMPTY_NODE`.
        if quadrants == [EMPTY_NODE; 4] {
            return Ok(EMPTY_NODE);
        }
        let key = BranchKey {
            quadrants,
            holds_states: level == FOUR_CELLS_LEVEL,
        };
        if let Some(&number) = self.branch_cache.get(&key) {
            return Ok(number);
        }
        let [nw, ne, sw, se] = quadrants;
        write!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        let number = self.finish_node()?;
        self.branch_cache.insert(key, number);
        Ok(number)
    }

    /// Ends a node's line, makes room for the node in the cache, and returns the node's number.
    fn finish_node(&mut self) -> Result<NodeNumber, FileError> {
        if self.leaf_cache.len() + self.branch_cache.len() >= self.max_cached_nodes {
            // Unlike `clear`, replacing a table frees its memory.
            self.leaf_cache = HashMap::new();
            self.branch_cache = HashMap::new();
        }
        let Some(number) = self.node_count.checked_add(1) else {
            return Err(FileError::too_large("the pattern has more than 2^32 nodes"));
        };
        self.node_count = number;
        writeln!(self.out)?;
        Ok(number)
    }
}
