//! Writes plaintext: a picture of the cells, below comments that start with `!`.
//!
//! ```text
//! !Name: Glider
//! .O.
//! ..O
//! OOO
//! ```

use std::io::{self, Read, Write};

use gol_core::{Bounds, Control, RuleString};

use super::output::{BufferedOutput, check_length};
use super::placement::{cxrle_line, position_or_generation_matters};
use super::remarks::{RemarkPrefixes, write_remarks};
use super::runs::{CellRun, RunScanner};
use crate::{FileError, Format, PatternFile};

const ALIVE: u8 = b'O';
const DEAD: u8 = b'.';

const PREFIXES: RemarkPrefixes = RemarkPrefixes {
    name: "!Name:",
    author: "!Author:",
    comment: "!",
};

/// Writes the file. `frame` is the rectangle to draw. It may be `None` if the pattern is empty.
pub(super) fn write(
    file: &PatternFile,
    frame: Option<&Bounds>,
    out: &mut BufferedOutput<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let Some(frame) = frame else {
        write_header(file, None, out)?;
        // An empty pattern is drawn as one dead cell.
        writeln!(out, ".")?;
        return Ok(());
    };

    let line_break_bytes = 1u32;
    let bytes_per_line = frame.width() + line_break_bytes;
    check_length(&(bytes_per_line * frame.height()), Format::Plaintext)?;
    let width = u64::try_from(frame.width()).expect("the length was checked");
    let height = u64::try_from(frame.height()).expect("the length was checked");
    let scanner = RunScanner::new(file.universe.states(), frame, Format::Plaintext)?;

    write_header(file, Some(frame), out)?;
    let mut picture = PictureWriter {
        out,
        width,
        x: 0,
        y: 0,
    };
    scanner.scan(control, |run| picture.write_run(run))?;
    picture.finish_rows_above(height)?;
    Ok(())
}

/// Writes the comments. The format has no lines for the rule, the position or the generation. So
/// these are written as comments too, but only if they affect how the cells evolve.
fn write_header(
    file: &PatternFile,
    frame: Option<&Bounds>,
    out: &mut BufferedOutput<'_>,
) -> io::Result<()> {
    write_remarks(file, &PREFIXES, out)?;
    let rule = file.universe.rule_string();
    if rule != RuleString::default() {
        writeln!(out, "!Rule: {rule}")?;
    }
    if position_or_generation_matters(&file.universe) {
        writeln!(out, "!{}", cxrle_line(&file.universe, frame))?;
    }
    Ok(())
}

/// Draws runs (stretches of alive cells in one row) in reading order, and fills the space between
/// them with dead cells.
struct PictureWriter<'a, 'stream> {
    out: &'a mut BufferedOutput<'stream>,
    width: u64,
    /// The column of the next cell to be drawn.
    x: u64,
    /// The row of the next cell to be drawn.
    y: u64,
}

impl PictureWriter<'_, '_> {
    #[inline]
    fn write_run(&mut self, run: CellRun) -> io::Result<()> {
        self.finish_rows_above(run.y)?;
        self.write_repeated(DEAD, run.x - self.x)?;
        self.x = run.x + run.length;
        self.write_repeated(ALIVE, run.length)
    }

    /// Draws dead cells up to the start of `row`, unless that row has already been started.
    #[inline]
    fn finish_rows_above(&mut self, row: u64) -> io::Result<()> {
        while self.y < row {
            self.write_repeated(DEAD, self.width - self.x)?;
            writeln!(self.out)?;
            self.x = 0;
            self.y += 1;
        }
        Ok(())
    }

    #[inline]
    fn write_repeated(&mut self, symbol: u8, count: u64) -> io::Result<()> {
        // Most runs are short, and slicing a small array is cheaper than setting up `io::copy`.
        const SHORT_RUN_LENGTH: usize = 64;
        if count < SHORT_RUN_LENGTH as u64 {
            let symbols = [symbol; SHORT_RUN_LENGTH];
            return self.out.write_all(&symbols[..count as usize]);
        }
        let mut symbols = io::repeat(symbol).take(count);
        io::copy(&mut symbols, self.out)?;
        Ok(())
    }
}
