//! Writes RLE.

use std::io::{self, Write};

use gol_core::{BigUint, Bounds, Control};

use super::runs::Runs;
use super::{Out, check_length, own_rule_file, write_remarks};
use crate::{FileError, Format, PatternFile};

const LINE_LENGTH: usize = 70;

pub(super) fn write(
    file: &PatternFile,
    frame: Option<Bounds>,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let universe = &file.universe;
    let runs = frame.as_ref().map(|frame| Runs::new(universe.states(), frame, Format::Rle)).transpose()?;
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
    let is_lettered = universe.rule().number_of_states() > 2;
    if let Some(runs) = runs {
        runs.for_each(control, |run| {
            body.item(run.y - y, None, b'$')?;
            body.item(run.x - if run.y == y { x } else { 0 }, None, if is_lettered { b'.' } else { b'b' })?;
            (x, y) = (run.x + run.length, run.y);
            // The states go from A to X, and then from pA to pX, and so on.
            let (prefix, letter) = ((run.state > 24).then(|| b'o' + (run.state - 1) / 24), b'A' + (run.state - 1) % 24);
            body.item(run.length, prefix, if is_lettered { letter } else { b'o' })
        })?;
    }
    body.item(1, None, b'!')?;
    writeln!(out)?;
    Ok(own_rule_file(file).map_or(Ok(()), |text| write!(out, "\n{text}"))?)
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
        let length = usize::from(prefix.is_some()) + if count == 1 { 1 } else { count.ilog10() as usize + 2 };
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
            (_, Some(prefix)) => write!(self.out, "{count}{}{}", char::from(prefix), char::from(symbol)),
        }
    }
}
