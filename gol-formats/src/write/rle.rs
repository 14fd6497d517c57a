//! Writes RLE.

use std::io::{self, Write};

use gol_core::{BigUint, Bounds, Control};

use super::runs::Runs;
use super::{Out, check_length, write_remarks};
use crate::{FileError, Format, PatternFile};

const LINE_LENGTH: usize = 70;

pub(super) fn write(
    file: &PatternFile,
    frame: Option<Bounds>,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let universe = &file.universe;
    let runs = frame.as_ref().map(|frame| Runs::new(universe.pattern(), frame, Format::Rle)).transpose()?;
    check_length(&(universe.pattern().population() * 3u32 / 2u32), Format::Rle)?;

    // Golly obeys this line only above every comment. On a bounded grid, a pattern without it is centred.
    let corner = frame.as_ref().map(|frame| frame.top_left().clone()).unwrap_or_default();
    let has_run = *universe.generation() != BigUint::ZERO;
    if has_run || corner != Default::default() || !universe.topology().is_unbounded() {
        let generation = if has_run { format!(" Gen={}", universe.generation()) } else { String::new() };
        writeln!(out, "#CXRLE Pos={},{}{generation}", corner.x, corner.y)?;
    }
    write_remarks(file, ["#N", "#O", "#C"], out)?;
    let (width, height) = frame.map(|frame| (frame.width(), frame.height())).unwrap_or_default();
    writeln!(out, "x = {width}, y = {height}, rule = {}", universe.rule_string())?;

    let (mut body, mut x, mut y) = (Body { out, column: 0 }, 0, 0);
    if let Some(runs) = runs {
        runs.for_each(control, |run| {
            body.item(run.y - y, b'$')?;
            body.item(run.x - if run.y == y { x } else { 0 }, b'b')?;
            (x, y) = (run.x + run.length, run.y);
            body.item(run.length, b'o')
        })?;
    }
    body.item(1, b'!')?;
    Ok(writeln!(out)?)
}

struct Body<'a, 'b> {
    out: &'a mut Out<'b>,
    column: usize,
}

impl Body<'_, '_> {
    #[inline]
    fn item(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let length = if count == 1 { 1 } else { count.ilog10() as usize + 2 };
        if self.column + length > LINE_LENGTH {
            self.column = 0;
            self.out.write_all(b"\n")?;
        }
        self.column += length;
        match count {
            1 => self.out.write_all(&[symbol]),
            2..10 => self.out.write_all(&[b'0' + count as u8, symbol]),
            _ => write!(self.out, "{count}{}", char::from(symbol)),
        }
    }
}
