//! Writes RLE.

use std::io::{self, Write};

use gol_core::{BigUint, Bounds, Control, Pattern};

use super::remarks::write_remarks;
use super::runs::Runs;
use super::shared::{Out, check_length, extended_line};
use crate::embedding::{END_MARK, START_MARK};
use crate::{FileError, Format, MAX_BYTES, PatternFile};

const LINE_LENGTH: usize = 70;
const MAX_FULL_BLOCKS: u32 = 1 << 26;

pub(super) fn write(
    file: &PatternFile,
    frame: Option<Bounds>,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let universe = &file.universe;
    let runs = frame
        .as_ref()
        .map(|frame| Runs::new(universe.states(), frame, Format::Rle))
        .transpose()?;
    check_size(universe.pattern(), control)?;

    // Golly obeys this line only above every comment. On a bounded grid, a pattern without it is
    // centred.
    let is_moved = frame
        .as_ref()
        .is_some_and(|frame| frame.top_left != Default::default());
    if is_moved || *universe.generation() != BigUint::ZERO || !universe.topology().is_unbounded() {
        writeln!(out, "{}", extended_line(universe, frame.as_ref()))?;
    }
    let is_marked = needs_an_end_mark(file);
    if is_marked {
        writeln!(out, "{START_MARK}")?;
    }
    write_remarks(file, ["#N", "#O", "#C"], out)?;
    let (width, height) = frame
        .map(|frame| (frame.width(), frame.height()))
        .unwrap_or_default();
    writeln!(
        out,
        "x = {width}, y = {height}, rule = {}",
        universe.rule_string()
    )?;

    let mut body = Body { out, column: 0 };
    let mut x = 0;
    let mut y = 0;
    let is_lettered = universe.rule().number_of_states() > 2;
    if let Some(runs) = runs {
        runs.for_each(control, |run| {
            body.item(run.y - y, None, b'$')?;
            body.item(
                run.x - if run.y == y { x } else { 0 },
                None,
                if is_lettered { b'.' } else { b'b' },
            )?;
            (x, y) = (run.x + run.length, run.y);
            // The states go from A to X, and then from pA to pX, and so on.
            let prefix = (run.state > 24).then(|| b'o' + (run.state - 1) / 24);
            let letter = b'A' + (run.state - 1) % 24;
            body.item(run.length, prefix, if is_lettered { letter } else { b'o' })
        })?;
    }
    body.item(1, None, b'!')?;
    writeln!(out)?;
    if let Some(text) = universe.rule().rule_file() {
        writeln!(out)?;
        for line in text
            .lines()
            .filter(|line| !line.contains(START_MARK) && !line.contains(END_MARK))
        {
            writeln!(out, "{line}")?;
        }
    }
    if is_marked {
        writeln!(out, "{END_MARK}")?;
    }
    Ok(())
}

/// Whether a part of the file could pass for the whole: the cells without their rule file, or RLE
/// in a comment.
fn needs_an_end_mark(file: &PatternFile) -> bool {
    let mut remarks = file.name.iter().chain(&file.author).chain(&file.comments);
    file.universe.rule().rule_file().is_some()
        || remarks.any(|remark| remark.contains('=') && remark.contains('!'))
}

/// Refuses at once what is sure to be too long, or would take hours to find the runs of.
fn check_size(cells: &Pattern, control: &Control) -> Result<(), FileError> {
    if cells.population() < (MAX_BYTES / 2).into() {
        return Ok(());
    }
    // Each run takes a letter, and so does the gap after it.
    let runs = cells
        .difference(&cells.shifted(1, 0, control)?, control)?
        .population();
    check_length(&(runs * 2u32), Format::Rle)?;
    if cells.block_count() > MAX_FULL_BLOCKS.into() {
        let cause = "the cells cover too large an area for RLE: over 2^26 blocks of 64x64. Save them as .mc";
        return Err(FileError::too_large(cause));
    }
    Ok(())
}

struct Body<'a, 'b> {
    out: &'a mut Out<'b>,
    column: usize,
}

impl Body<'_, '_> {
    #[inline]
    fn item(&mut self, count: u64, prefix: Option<u8>, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let length = usize::from(prefix.is_some())
            + if count == 1 {
                1
            } else {
                count.ilog10() as usize + 2
            };
        if self.column + length > LINE_LENGTH {
            self.column = 0;
            self.out.write_all(b"\n")?;
        }
        self.column += length;
        match (count, prefix) {
            (1, None) => self.out.write_all(&[symbol]),
            (2..10, None) => self.out.write_all(&[b'0' + count as u8, symbol]),
            (1, Some(prefix)) => self.out.write_all(&[prefix, symbol]),
            (_, None) => write!(self.out, "{count}{}", char::from(symbol)),
            (_, Some(prefix)) => write!(
                self.out,
                "{count}{}{}",
                char::from(prefix),
                char::from(symbol)
            ),
        }
    }
}
