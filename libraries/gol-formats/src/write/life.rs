//! Writes the two old formats Life 1.05 and Life 1.06.
//!
//! Life 1.05 is a list of pictures, each below a `#P` line with its position. Life 1.06 lists the
//! coordinates of the alive cells. Here is a glider in both:
//!
//! ```text
//! #Life 1.05        #Life 1.06
//! #N                1 0
//! #P 0 0            2 1
//! .*                0 2
//! ..*               1 2
//! ***               2 2
//! ```

use std::array;
use std::io::{self, Write};

use gol_core::{Block, Bounds, CellState, Control, Coordinate, Rule, RuleString, Universe};

use super::output::{BufferedOutput, check_length};
use super::placement::depends_on_generation;
use super::remarks::{RemarkPrefixes, write_remarks};
use super::runs::RunScanner;
use crate::{FileError, Format, PatternFile};

const LIFE_105_PREFIXES: RemarkPrefixes = RemarkPrefixes {
    name: "#D Name:",
    author: "#D Author:",
    comment: "#D",
};

/// A rough guess at the bytes that a block of 64x64 cells takes in Life 1.05, for its `#P` line and
/// its line ends. It is used only to refuse a hopelessly large pattern before anything is written.
const ESTIMATED_BYTES_PER_BLOCK: u32 = 200;

/// A rough guess at the bytes that an alive cell takes in Life 1.05: a `*`, and about one `.`.
const ESTIMATED_BYTES_PER_ALIVE_CELL: u32 = 2;

/// Writes Life 1.05. Each of the pattern's blocks of 64x64 cells becomes one picture, since its
/// rows fit in the format's lines of 80 characters.
pub(super) fn write_life_105(
    file: &PatternFile,
    out: &mut BufferedOutput<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let pattern = file.universe.pattern();
    let estimated_bytes = pattern.block_count() * ESTIMATED_BYTES_PER_BLOCK
        + pattern.population() * ESTIMATED_BYTES_PER_ALIVE_CELL;
    check_length(&estimated_bytes, Format::Life105)?;
    pattern
        .require_range::<Coordinate>()
        .map_err(|_| FileError::too_large("Life 1.05 cannot reach past ±2^62. Save it as .mc"))?;

    writeln!(out, "#Life 1.05")?;
    write_remarks(file, &LIFE_105_PREFIXES, out)?;
    match rule_line(&file.universe) {
        Some(line) => writeln!(out, "{line}")?,
        // `#N` stands for the normal rule, Conway's.
        None => writeln!(out, "#N")?,
    }
    write_generation_if_needed(&file.universe, out)?;
    for (corner, block) in pattern.blocks::<Coordinate>()? {
        control.check_cancelled()?;
        write_block(corner, &block, out)?;
    }
    Ok(())
}

/// Writes a block as a picture, without its dead margins. `corner` is the block's top left cell.
/// Each row of a block is a `u64`, in which bit `x` is the cell in column `x`.
fn write_block(corner: Coordinate, block: &Block, out: &mut BufferedOutput<'_>) -> io::Result<()> {
    let occupied_columns = block.iter().fold(0, |columns, row| columns | row);
    let left = occupied_columns.trailing_zeros();
    // A pattern has no empty blocks, so both searches find a row.
    let top = block.iter().position(|&row| row != 0).unwrap_or(0);
    let bottom = block.iter().rposition(|&row| row != 0).unwrap_or(0);

    let picture_x = corner.x + i64::from(left);
    let picture_y = corner.y + top as i64;
    writeln!(out, "#P {picture_x} {picture_y}")?;
    for row in &block[top..=bottom] {
        let cells = row >> left;
        let symbol_at = |x| if (cells >> x) & 1 == 1 { b'*' } else { b'.' };
        let symbols: [u8; 64] = array::from_fn(symbol_at);
        // A row stops at its last alive cell. An empty row is written as one dead cell.
        let highest_set_bit = cells.checked_ilog2();
        let last_column = highest_set_bit.unwrap_or(0) as usize;
        out.write_all(&symbols[..=last_column])?;
        writeln!(out)?;
    }
    Ok(())
}

/// Writes Life 1.06, which has no place for a name, an author or comments.
pub(super) fn write_life_106(
    file: &PatternFile,
    out: &mut BufferedOutput<'_>,
    control: &Control,
) -> Result<(), FileError> {
    let universe = &file.universe;
    let Some(bounds) = universe.pattern().bounds() else {
        // The pattern is empty.
        write_life_106_header(universe, out)?;
        return Ok(());
    };
    let estimated_bytes = universe.pattern().population() * estimated_line_length(&bounds);
    check_length(&estimated_bytes, Format::Life106)?;
    let scanner = RunScanner::new(universe.states(), &bounds, Format::Life106)?;

    write_life_106_header(universe, out)?;
    scanner.scan(control, |run| {
        // A run is a stretch of alive cells in one row. Its position is relative to the top left
        // corner of the bounds.
        let y = &bounds.top_left.y + run.y;
        for column in run.x..run.x + run.length {
            let x = &bounds.top_left.x + column;
            writeln!(out, "{x} {y}")?;
        }
        Ok(())
    })
}

/// About how many bytes the coordinates of one cell take, judging by the corners of `bounds`.
fn estimated_line_length(bounds: &Bounds) -> usize {
    let top_left = bounds.top_left.to_string();
    let bottom_right = bounds.bottom_right.to_string();
    top_left.len().max(bottom_right.len())
}

fn write_life_106_header(universe: &Universe, out: &mut BufferedOutput<'_>) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    // Other programs may not know `#R` in this format, so it is written only if it is needed.
    if let Some(line) = rule_line(universe) {
        writeln!(out, "{line}")?;
    }
    write_generation_if_needed(universe, out)
}

/// Writes the generation's number, if it affects how the cells evolve. Neither format has a
/// line for the generation, so this borrows the `#G` line of the macrocell format.
fn write_generation_if_needed(universe: &Universe, out: &mut BufferedOutput<'_>) -> io::Result<()> {
    if depends_on_generation(universe) {
        writeln!(out, "#G {}", universe.generation())?;
    }
    Ok(())
}

/// The `#R` line for the rule and the grid, or `None` for Conway's rule on an unbounded grid.
fn rule_line(universe: &Universe) -> Option<String> {
    let rule_string = universe.rule_string();
    if rule_string == RuleString::default() {
        return None;
    }
    let line = match survival_birth_notation(&rule_string.rule) {
        Some(notation) => format!("#R {notation}{}", rule_string.topology),
        None => format!("#R {rule_string}"),
    };
    Some(line)
}

/// The rule in the notation of these formats: the neighbour counts for survival, and then those for
/// birth. For example, `B36/S23` is `23/36`. Returns `None` if the two lists of counts do not
/// describe the rule exactly.
fn survival_birth_notation(rule: &Rule) -> Option<String> {
    let life_like = rule.as_life_like()?;
    // A rule of another family, such as one from a rule file, can behave like a Life-like rule. The
    // counts would read back as a different `Rule`.
    if *rule != Rule::from(life_like) {
        return None;
    }
    let mut survival = String::new();
    let mut birth = String::new();
    for neighbour_count in 0..=8 {
        if life_like.next(CellState::Alive, neighbour_count).is_alive() {
            survival += &neighbour_count.to_string();
        }
        if life_like.next(CellState::Dead, neighbour_count).is_alive() {
            birth += &neighbour_count.to_string();
        }
    }
    Some(format!("{survival}/{birth}"))
}
