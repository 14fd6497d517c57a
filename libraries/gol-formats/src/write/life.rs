//! Life 1.05 and 1.06.

use std::io::Write;

use gol_core::{CellState, Control, Coordinate, RuleString, Universe};

use super::remarks::write_remarks;
use super::runs::Runs;
use super::shared::{Out, check_length, needs_its_generation};
use crate::{FileError, Format, PatternFile};

/// Life 1.05. A pattern's own blocks fit its lines of 80 characters.
pub(super) fn write_blocks(
    file: &PatternFile,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let pattern = file.universe.pattern();
    check_length(
        &(pattern.block_count() * 200u32 + pattern.population() * 2u32),
        Format::Life105,
    )?;
    pattern
        .require_range::<Coordinate>()
        .map_err(|_| FileError::too_large("Life 1.05 cannot reach past ±2^62. Save it as .mc"))?;
    writeln!(out, "#Life 1.05")?;
    write_remarks(file, ["#D Name:", "#D Author:", "#D"], out)?;
    writeln!(out, "{}", rule_line(&file.universe).unwrap_or("#N".into()))?;
    write_generation(&file.universe, out)?;
    for (corner, block) in pattern.blocks::<Coordinate>()? {
        control.check_cancelled()?;
        let left = block.iter().fold(0, |all, row| all | row).trailing_zeros();
        let [top, bottom] = [
            block.iter().position(|&row| row != 0),
            block.iter().rposition(|&row| row != 0),
        ]
        .map(Option::unwrap_or_default);
        writeln!(
            out,
            "#P {} {}",
            corner.x + i64::from(left),
            corner.y + top as i64
        )?;
        for row in block[top..=bottom].iter().map(|row| row >> left) {
            let symbols: [u8; 64] =
                std::array::from_fn(|x| if (row >> x) & 1 == 1 { b'*' } else { b'.' });
            out.write_all(&symbols[..=row.max(1).ilog2() as usize])?;
            writeln!(out)?;
        }
    }
    Ok(())
}

/// Life 1.06. It has no comments, and other programs may know no `#R` in it, so that is written
/// only at need.
pub(super) fn write_cells(
    file: &PatternFile,
    out: &mut Out<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let pattern = file.universe.pattern();
    let bounds = pattern.bounds();
    let corners = bounds
        .iter()
        .flat_map(|bounds| [&bounds.top_left, &bounds.bottom_right]);
    let line_length = corners
        .map(|corner| corner.to_string().len())
        .max()
        .unwrap_or(0);
    check_length(&(pattern.population() * line_length), Format::Life106)?;
    let runs = bounds
        .map(|bounds| {
            Runs::new(file.universe.states(), &bounds, Format::Life106).map(|runs| (runs, bounds))
        })
        .transpose()?;
    writeln!(out, "#Life 1.06")?;
    if let Some(line) = rule_line(&file.universe) {
        writeln!(out, "{line}")?;
    }
    write_generation(&file.universe, out)?;
    let Some((runs, bounds)) = runs else {
        return Ok(());
    };
    runs.for_each(control, |run| {
        let left = &bounds.top_left.x;
        let y = &bounds.top_left.y + run.y;
        (run.x..run.x + run.length).try_for_each(|x| writeln!(out, "{} {y}", left + x))
    })
}

/// Neither format has a line for the generation. Macrocell's is borrowed where the cells mean
/// nothing without it.
fn write_generation(universe: &Universe, out: &mut Out<'_>) -> std::io::Result<()> {
    if needs_its_generation(universe) {
        writeln!(out, "#G {}", universe.generation())
    } else {
        Ok(())
    }
}

/// Survival comes first, where the rule has that form.
fn rule_line(universe: &Universe) -> Option<String> {
    let rule = universe.rule_string();
    let counts = |cell| {
        let rule = rule
            .rule
            .as_life_like()
            .filter(|&counts| rule.rule == counts.into())?;
        Some(
            (0..=8)
                .filter(|&count| rule.next(cell, count).is_alive())
                .map(|count| count.to_string())
                .collect::<String>(),
        )
    };
    (rule != RuleString::default()).then(|| {
        match counts(CellState::Alive).zip(counts(CellState::Dead)) {
            Some((survival, birth)) => format!("#R {survival}/{birth}{}", rule.topology),
            None => format!("#R {rule}"),
        }
    })
}
