//! Writes RLE, the run-length encoded format. This is a glider:
//!
//! ```text
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```
//!
//! A *run* is a stretch of cells in one row that have the same state.
//!
//! After the header comes the body, which is a list of items. An item is a symbol, with a count in
//! front if the symbol repeats. `b` is a dead cell, `o` is an alive cell, `$` ends a row and `!`
//! ends the pattern. Under a rule with more than two states, a dead cell is `.` and the other
//! states are capital letters.

use std::io::{self, Write};

use gol_core::{BigUint, Bounds, Control, Pattern, Universe};

use super::output::{BufferedOutput, check_length};
use super::placement::{cxrle_line, is_at_generation_zero, is_at_origin};
use super::remarks::{RLE_PREFIXES, write_remarks};
use super::runs::{CellRun, RunScanner};
use crate::embedding::{END_MARK, START_MARK};
use crate::{FileError, Format, MAX_FILE_BYTES, PatternFile};

/// The format's customary limit on the characters in a line of the body.
const MAX_LINE_LENGTH: usize = 70;

/// The most blocks of 64x64 cells that a pattern may cover. A huge solid area makes a short file,
/// but finding its runs means visiting every block, which could take hours. The limit is checked
/// only if a pattern has billions of cells.
const MAX_BLOCK_COUNT: u32 = 1 << 26;

/// Each run takes at least one symbol, and so does the gap after it.
const MIN_BYTES_PER_RUN: u64 = 2;

/// The number of letters from `A` to `X`, which stand for states.
const STATE_LETTER_COUNT: u8 = 24;

/// Writes the file. `frame` is the rectangle to write. It may be `None` if the pattern is empty.
pub(super) fn write(
    file: &PatternFile,
    frame: Option<&Bounds>,
    out: &mut BufferedOutput<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let universe = &file.universe;
    let scanner = match frame {
        Some(frame) => Some(RunScanner::new(universe.states(), frame, Format::Rle)?),
        None => None,
    };
    check_size(universe.pattern(), control)?;

    // The `#CXRLE` line gives the position and the generation. The Life program Golly obeys it only
    // if it is above every comment.
    if needs_cxrle_line(universe, frame) {
        writeln!(out, "{}", cxrle_line(universe, frame))?;
    }
    let has_end_mark = needs_end_mark(file);
    if has_end_mark {
        // This line tells a reader to expect the end mark.
        writeln!(out, "{START_MARK}")?;
    }
    write_remarks(file, &RLE_PREFIXES, out)?;
    write_header(universe, frame, out)?;

    let mut body = BodyWriter::new(out, universe);
    if let Some(scanner) = scanner {
        scanner.scan(control, |run| body.write_run(run))?;
    }
    body.finish()?;

    if let Some(rule_file) = universe.rule().rule_file() {
        write_rule_file(rule_file, out)?;
    }
    if has_end_mark {
        writeln!(out, "{END_MARK}")?;
    }
    Ok(())
}

/// Refuses a pattern whose file is sure to be too long, or whose runs would take hours to find.
fn check_size(pattern: &Pattern, control: &Control) -> Result<(), FileError> {
    let max_run_count = MAX_FILE_BYTES / MIN_BYTES_PER_RUN;
    // A pattern has no more runs than cells, so a pattern with few cells cannot have too many runs.
    if pattern.population() < BigUint::from(max_run_count) {
        return Ok(());
    }
    let run_count = count_runs(pattern, control)?;
    check_length(&(run_count * MIN_BYTES_PER_RUN), Format::Rle)?;
    if pattern.block_count() > BigUint::from(MAX_BLOCK_COUNT) {
        return Err(FileError::too_large(
            "the cells cover too large an area for RLE: over 2^26 blocks of 64x64. \
             Save them as .mc",
        ));
    }
    Ok(())
}

/// Counts the runs of alive cells without visiting them all. A run starts at each alive cell whose
/// left neighbour is dead.
fn count_runs(pattern: &Pattern, control: &Control) -> Result<BigUint, FileError> {
    let shifted_right = pattern.shifted(1, 0, control)?;
    let run_starts = pattern.difference(&shifted_right, control)?;
    Ok(run_starts.population())
}

/// Whether the position and the generation must be stated. A bounded grid always needs them,
/// because a pattern with no position is read into the centre of the grid.
fn needs_cxrle_line(universe: &Universe, frame: Option<&Bounds>) -> bool {
    let is_bounded = !universe.topology().is_unbounded();
    is_bounded || !is_at_origin(frame) || !is_at_generation_zero(universe)
}

/// Whether the file needs a mark at its end, because a truncated copy could look complete. That can
/// happen if a rule file follows the cells. It can also happen if a *remark* (the name, the author
/// or a comment) could itself be read as RLE.
fn needs_end_mark(file: &PatternFile) -> bool {
    let has_rule_file = file.universe.rule().rule_file().is_some();
    // RLE has `=` in its header, and `!` at its end.
    let may_be_rle = |remark: &String| remark.contains('=') && remark.contains('!');
    has_rule_file || file.remarks().any(may_be_rle)
}

fn write_header(
    universe: &Universe,
    frame: Option<&Bounds>,
    out: &mut BufferedOutput<'_>,
) -> io::Result<()> {
    let width = frame.map(Bounds::width).unwrap_or_default();
    let height = frame.map(Bounds::height).unwrap_or_default();
    let rule = universe.rule_string();
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")
}

/// Writes a blank line and then the text that defines the rule.
fn write_rule_file(rule_file: &str, out: &mut BufferedOutput<'_>) -> io::Result<()> {
    writeln!(out)?;
    for line in rule_file.lines() {
        // Skip a line that has a start or end mark. A reader would take it for this file's own
        // mark.
        let has_mark = line.contains(START_MARK) || line.contains(END_MARK);
        if !has_mark {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

/// Turns runs of cells, which come in reading order, into the items of the body.
struct BodyWriter<'a, 'stream> {
    out: &'a mut BufferedOutput<'stream>,
    /// Whether the rule has more than two states.
    has_many_states: bool,
    /// The column of the first cell that has not been written.
    x: u64,
    /// The row of the first cell that has not been written.
    y: u64,
    /// The number of characters on the current line of the file.
    line_length: usize,
}

impl<'a, 'stream> BodyWriter<'a, 'stream> {
    fn new(out: &'a mut BufferedOutput<'stream>, universe: &Universe) -> Self {
        Self {
            out,
            has_many_states: universe.rule().number_of_states() > 2,
            x: 0,
            y: 0,
            line_length: 0,
        }
    }

    /// Writes the row ends and the dead cells that come before `run`, and then `run` itself.
    #[inline]
    fn write_run(&mut self, run: CellRun) -> io::Result<()> {
        if run.y != self.y {
            self.write_item(run.y - self.y, None, b'$')?;
            self.x = 0;
            self.y = run.y;
        }
        let dead_count = run.x - self.x;
        self.x = run.x + run.length;
        if self.has_many_states {
            self.write_item(dead_count, None, b'.')?;
            let (prefix, letter) = letters_for_state(run.state);
            self.write_item(run.length, prefix, letter)
        } else {
            self.write_item(dead_count, None, b'b')?;
            self.write_item(run.length, None, b'o')
        }
    }

    fn finish(mut self) -> io::Result<()> {
        self.write_item(1, None, b'!')?;
        writeln!(self.out)
    }

    /// Writes an item such as `o`, `12b` or `3pA`, where `p` is the `prefix`. An item is never
    /// split between two lines. A count of 0 writes nothing.
    #[inline]
    fn write_item(&mut self, count: u64, prefix: Option<u8>, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        // A count of 1 is left out: `o`, and not `1o`.
        let digit_count = if count == 1 { 0 } else { count.ilog10() + 1 };
        let symbol_length = if prefix.is_some() { 2 } else { 1 };
        let item_length = digit_count as usize + symbol_length;
        if self.line_length + item_length > MAX_LINE_LENGTH {
            self.line_length = 0;
            self.out.write_all(b"\n")?;
        }
        self.line_length += item_length;

        // Most items are short, and the first three arms write those without the cost of `write!`.
        match (count, prefix) {
            (1, None) => self.out.write_all(&[symbol]),
            (2..10, None) => self.out.write_all(&[b'0' + count as u8, symbol]),
            (1, Some(prefix)) => self.out.write_all(&[prefix, symbol]),
            (_, None) => write!(self.out, "{count}{}", char::from(symbol)),
            (_, Some(prefix)) => {
                let prefix = char::from(prefix);
                write!(self.out, "{count}{prefix}{}", char::from(symbol))
            }
        }
    }
}

/// The prefix and the letter that stand for a state other than 0. States 1 to 24 are `A` to `X`,
/// states 25 to 48 are `pA` to `pX`, the next 24 are `qA` to `qX`, and so on.
#[inline]
fn letters_for_state(state: u8) -> (Option<u8>, u8) {
    let index = state - 1;
    let letter = b'A' + index % STATE_LETTER_COUNT;
    let prefix = match index / STATE_LETTER_COUNT {
        0 => None,
        group => Some(b'p' + (group - 1)),
    };
    (prefix, letter)
}
