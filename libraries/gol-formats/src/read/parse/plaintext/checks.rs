//! Looks for ways in which a picture of cells could be misread, and gives an error or a warning.
//!
//! A *picture* has a line for each row and a character for each cell, such as `.O.` or `-#-`.
//! Nothing marks where it starts or ends, so a row can be mistaken for a comment, or the reverse. A
//! *table* is a picture with separators between its cells, as in `0,1,0`.

use crate::FileError;
use crate::read::draft::Draft;
use crate::read::looks;
use crate::read::recognise::FoundPattern;
use crate::read::symbols::{Symbols, TABLE_SEPARATORS, table_cell_count};
use crate::read::text::Text;
use crate::read::unused::Unused;

pub(super) fn check_picture(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    let symbols = found.symbols;
    refuse_rows_among_words(found)?;
    if symbols.has_hash_for_alive() {
        refuse_possible_comment_border(found)?;
    } else {
        record_lines_of_hashes(found, draft);
    }
    if symbols.has_letter_o_for_dead() {
        // `symbols.alive` may list both cases of a letter, such as `xX`. Show only the last.
        let alive = &symbols.alive[symbols.alive.len() - 1..];
        draft.warn_of_guess(format!(
            "in the picture, {alive} was read as alive and O as dead"
        ));
    }
    if symbols.is_table {
        check_table(found, draft)?;
    }
    Ok(())
}

/// Refuses a first or last row that has words beside it, as in `Look: .O.`. Such a line would be
/// taken for prose, and the row would be lost.
fn refuse_rows_among_words(found: &FoundPattern<'_>) -> Result<(), FileError> {
    if let Some(line_above) = found.above.lines().last()
        && let Some(first_row) = found.pattern.lines().next()
    {
        refuse_row_in_line(line_above, first_row, found.symbols)?;
    }
    // `found.below` starts with the line end of the last row, so its first line is skipped.
    if let Some(line_below) = found.below.lines().nth(1)
        && let Some(last_row) = found.pattern.lines_from_the_end().next()
    {
        refuse_row_in_line(line_below, last_row, found.symbols)?;
    }
    Ok(())
}

/// Refuses a line next to the picture if its first or last word looks like a row.
fn refuse_row_in_line(
    line: Text<'_>,
    adjacent_row: Text<'_>,
    symbols: Symbols,
) -> Result<(), FileError> {
    let hash_may_be_a_cell = symbols.has_hash_for_alive() && line.starts_with('#');
    let is_surely_a_comment = looks::is_comment(line) && !hash_may_be_a_cell;
    if is_surely_a_comment {
        return Ok(());
    }
    let outer_words = [line.first_word(), line.words().last()];
    for word in outer_words.into_iter().flatten() {
        if looks_like_row(word, adjacent_row, symbols) {
            return Err(word.error(
                "this looks like a row of the picture, among other words. Put it on its own line",
            ));
        }
    }
    Ok(())
}

fn looks_like_row(word: Text<'_>, adjacent_row: Text<'_>, symbols: Symbols) -> bool {
    let has_only_cells =
        word.len() > 1 && word.consists_of(&[symbols.alive, symbols.dead].concat());
    // A small `o` is too common in prose to count.
    let has_alive_cell = word.contains(|symbol| symbols.alive.contains(symbol) && symbol != 'o');
    let is_as_wide_as_a_row = word.len() == adjacent_row.len();
    has_only_cells && has_alive_cell && (word.contains('.') || is_as_wide_as_a_row)
}

fn is_all_hashes(line: Text<'_>) -> bool {
    line.bytes().all(|symbol| symbol == b'#')
}

/// Refuses a picture that is drawn with `#` if its first row may really be a comment's lower
/// border, such as `#####`. Such a row follows a `#` comment, and differs in length from the second
/// row.
fn refuse_possible_comment_border(found: &FoundPattern<'_>) -> Result<(), FileError> {
    let mut rows = found.pattern.non_empty_lines();
    let (Some(first_row), Some(second_row)) = (rows.next(), rows.next()) else {
        return Ok(());
    };
    let line_above = found.above.last_non_empty_line();
    let follows_hash_comment = line_above.is_some_and(|line| line.starts_with('#'));
    if follows_hash_comment && is_all_hashes(first_row) && first_row.len() != second_row.len() {
        return Err(first_row.error(
            "this could be a row of the picture or part of the comment. Start comments with !",
        ));
    }
    Ok(())
}

/// In a picture that is not drawn with `#`, a line such as `###` is read as a comment. It may have
/// been meant as a row, so it gets a warning.
fn record_lines_of_hashes(found: &FoundPattern<'_>, draft: &mut Draft<'_>) {
    for line in found.pattern.non_empty_lines() {
        if is_all_hashes(line) {
            draft.unused.record(line.offset, Unused::Cells);
        }
    }
}

/// Refuses a table whose rows have different numbers of cells. Warns of an empty line within the
/// table, and of any nearby line that may have been meant as a row.
fn check_table(found: &FoundPattern<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    let symbols = found.symbols;
    let is_row = |line| !symbols.is_comment(line) && symbols.is_row(line);

    let mut rows = found.pattern.lines().filter(|&line| is_row(line));
    let width = rows.next().map_or(0, table_cell_count);
    for row in rows {
        let cell_count = table_cell_count(row);
        if cell_count != width {
            return Err(row.error(format!(
                "this row of the table has {cell_count} cells, and the first has {width}"
            )));
        }
    }

    let mut table_lines = found.pattern.trimmed().lines();
    if table_lines.any(|line| table_cell_count(line) == 0) {
        draft.warn_of_guess(
            "the table has an empty line, and the rows on either side of it were read as \
             neighbours",
        );
    }

    // A line that is as wide as the table, and has a cell in it, may be a row with mistakes.
    for line in found.passage_lines().filter(|&line| !is_row(line)) {
        if table_cell_count(line) == width && has_a_table_cell(line, symbols) {
            draft.unused.record(line.offset, Unused::Cells);
        }
    }
    Ok(())
}

fn has_a_table_cell(line: Text<'_>, symbols: Symbols) -> bool {
    line.split(TABLE_SEPARATORS)
        .any(|word| word.len() == 1 && word.starts_with(|symbol| symbols.is_cell(symbol)))
}
