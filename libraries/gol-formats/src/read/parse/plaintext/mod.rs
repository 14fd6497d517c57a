//! Parses a *picture*, which has a line for each row and a character for each cell:
//!
//! ```text
//! !Name: Glider
//! .O.
//! ..O
//! OOO
//! ```
//!
//! That is the plaintext format. This module also reads:
//!
//! - the format of the old program dblife, whose rows have counts such as `3O`;
//! - pictures in other [`Symbols`](crate::read::symbols::Symbols);
//! - *tables*, which are pictures with separators between their cells, as in `0,1,0`.

mod checks;

use gol_core::{Canvas, Control, Coordinate, StatePattern};

use super::picture_row::{RowStyle, draw_row};
use crate::FileError;
use crate::read::draft::{Draft, Size};
use crate::read::recognise::FoundPattern;
use crate::read::symbols::table_cell_count;
use crate::read::text::Text;
use crate::read::{directives, looks};

pub(super) fn read(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    read_comments(found, draft)?;
    checks::check_picture(found, draft)?;
    let (canvas, size) = draw_picture(found, draft.control)?;
    // A picture need not have a line end after its last row. So a missing line end suggests a
    // truncated file only if that row is also short.
    if has_short_last_row(found) && found.is_end_of_file(found.pattern.end_offset()) {
        draft.warn_of_missing_line_end();
    }
    draft.place(canvas, size)
}

/// Reads every line that is not a row: above the picture, within it and below it.
fn read_comments(found: &FoundPattern<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    for line in found.passage_lines() {
        if line.starts_with('!') {
            read_plaintext_comment(line.skip(1), draft)?;
        } else if found.symbols.is_comment(line) {
            directives::read_hash_line(line, draft)?;
        } else if line.offset >= found.pattern.end_offset() {
            draft.add_prose(line)?;
        }
    }
    draft.read_titles(found.above, |line| found.symbols.is_comment(line))
}

/// Reads what follows a `!`. The line `!Rule: HighLife` sets the rule, and `!#CXRLE ...` sets the
/// position and the generation. With a space after the `!`, both are mere comments.
fn read_plaintext_comment(comment: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    if let Some(rule) = comment.strip_prefix_ignore_case("Rule:").map(Text::trimmed) {
        // Several words that are not a known rule are prose.
        let is_one_word = rule.words().count() == 1;
        if is_one_word || draft.rules.is_known_rule(&rule) {
            return draft.set_rule(&rule, rule.offset);
        }
    }
    if comment.starts_with("#CXRLE") {
        return directives::read_hash_line(comment, draft);
    }
    draft.add_labelled_comment(comment)
}

/// The rows of the picture, untrimmed. An empty line counts as a row of dead cells. In a table it
/// is skipped instead, because a table writes out every cell.
fn rows<'a>(found: &FoundPattern<'a>) -> impl Iterator<Item = Text<'a>> {
    let symbols = found.symbols;
    found.pattern.raw_lines().filter(move |line| {
        let line = line.without_margin();
        let is_gap_in_table = symbols.is_table && table_cell_count(line) == 0;
        !symbols.is_comment(line) && !is_gap_in_table
    })
}

/// Draws the picture with its top left corner at the origin.
fn draw_picture(found: &FoundPattern<'_>, control: &Control) -> Result<(Canvas, Size), FileError> {
    let style = RowStyle {
        symbols: found.symbols,
        spaces_are_dead: has_spaces_for_dead_cells(found),
    };
    let shared_margin = shared_margin_length(found);
    let mut canvas = Canvas::new(control);
    let mut size = Size::default();
    for (y, line) in rows(found).enumerate() {
        // If spaces are cells, only the indentation that all rows share is dropped.
        let row = if style.spaces_are_dead {
            line.skip(shared_margin.min(line.len()))
        } else {
            line.without_margin()
        };
        let row = row.without_trailing_whitespace();
        // Golly counts a dblife command as a dead row, so it takes up a row here too.
        let is_before_first_cell = size.width == 0;
        if is_before_first_cell && looks::is_dblife_command(row) {
            continue;
        }
        let row_length = draw_row(row, Coordinate::new(0, y as i64), style, &mut canvas)?;
        size.width = size.width.max(row_length);
        size.height = y as u64 + 1;
    }
    Ok((canvas, size))
}

/// Spaces are taken for dead cells if no row has both a dead symbol and an alive one.
fn has_spaces_for_dead_cells(found: &FoundPattern<'_>) -> bool {
    let symbols = found.symbols;
    if symbols.is_table {
        return false;
    }
    let has_mixed_row = rows(found).any(|row| {
        let has_dead = row.contains(|symbol| symbols.dead.contains(symbol));
        has_dead && row.contains(|symbol| symbols.alive.contains(symbol))
    });
    !has_mixed_row
}

/// The length in bytes of the indentation that all the non-empty rows share.
fn shared_margin_length(found: &FoundPattern<'_>) -> usize {
    rows(found)
        .filter(|row| !row.without_margin().is_empty())
        .map(Text::margin_length)
        .min()
        .unwrap_or(0)
}

/// Whether all rows have the same length, except that the last is shorter.
fn has_short_last_row(found: &FoundPattern<'_>) -> bool {
    let mut lengths = rows(found).map(|row| row.len());
    let Some(width) = lengths.next() else {
        return false;
    };
    let Some(first_different) = lengths.find(|&length| length != width) else {
        return false;
    };
    let is_last = lengths.next().is_none();
    is_last && first_different < width
}
