//! Writes plaintext.

use std::io::{self, Read, Write};

use gol_core::{Bounds, Control, RuleString, Universe};

use super::remarks::write_remarks;
use super::runs::Runs;
use super::shared::{Out, check_length, extended_line, needs_its_generation};
use crate::{FileError, Format, PatternFile};

/// Whether the cells would behave differently without their position and generation, which are then
/// written.
pub(super) fn needs_its_place(universe: &Universe) -> bool {
    !universe.topology().is_unbounded() || needs_its_generation(universe)
}

pub(super) fn write(
    file: &PatternFile,
    frame: Option<Bounds>,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let size = frame
        .as_ref()
        .map(|frame| [frame.width(), frame.height()])
        .unwrap_or_default();
    check_length(&((&size[0] + 1u32) * &size[1]), Format::Plaintext)?;
    let runs = frame
        .as_ref()
        .map(|frame| Runs::new(file.universe.states(), frame, Format::Plaintext))
        .transpose()?;
    write_remarks(file, ["!Name:", "!Author:", "!"], out)?;
    let rule = file.universe.rule_string();
    if rule != RuleString::default() {
        writeln!(out, "!Rule: {rule}")?;
    }
    if needs_its_place(&file.universe) {
        writeln!(out, "!{}", extended_line(&file.universe, frame.as_ref()))?;
    }
    let Some(runs) = runs else {
        return Ok(writeln!(out, ".")?);
    };

    let [width, height] = size.map(|length| u64::try_from(length).expect("the length was checked"));
    let mut x = 0;
    let mut y = 0;
    let repeat = |symbol: u8, count: u64, out: &mut Out<'_>| match count {
        ..64 => out.write_all(&[symbol; 64][..count as usize]),
        _ => io::copy(&mut io::repeat(symbol).take(count), out).map(drop),
    };
    let mut draw = |column: u64, row: u64, length: u64| {
        for _ in y..row {
            repeat(b'.', width - std::mem::take(&mut x), out)?;
            writeln!(out)?;
        }
        repeat(b'.', column - x, out)?;
        (x, y) = (column + length, row);
        repeat(b'O', length, out)
    };
    runs.for_each(control, |run| draw(run.x, run.y, run.length))?;
    Ok(draw(0, height, 0)?)
}
