//! Parses Life 1.05 and Life 1.06. Here is a glider in each:
//!
//! ```text
//! #Life 1.05        #Life 1.06
//! #D A comment      0 -1
//! #P -1 -1          1 0
//! .*.               -1 1
//! ..*               0 1
//! ***               1 1
//! ```
//!
//! Life 1.05 has *blocks*. Each is a `#P` line with the position of its top left corner, and then
//! rows of cells. Life 1.06 lists the coordinates of each alive cell. Some real files start
//! with the first line of one format and have the cells of the other, so one parser reads both.

use gol_core::{Canvas, Coordinate, StatePattern};

use super::picture_row::{RowStyle, draw_row};
use crate::read::draft::Draft;
use crate::read::recognise::FoundPattern;
use crate::read::symbols::USUAL_PICTURE_SYMBOLS;
use crate::read::text::Text;
use crate::read::unused::Unused;
use crate::read::{directives, looks};
use crate::{FileError, Format};

pub(super) fn read(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    let first_block = found
        .pattern
        .lines()
        .find(|&line| after_position_mark(line).is_some());
    let mut parser = LifeParser {
        found,
        first_block_offset: first_block.map(|line| line.offset),
        canvas: Canvas::new(draft.control),
        next_row_start: Coordinate::default(),
        position_line_offset: 0,
        cells_end_offset: 0,
    };
    // Lines above the pattern that have no `#` are skipped here, and kept as titles afterwards.
    for line in found.passage_lines().filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            parser.read_hash_line(line, draft)?;
        } else if line.offset >= found.pattern.end_offset() {
            draft.add_prose(line)?;
        } else if line.offset >= found.pattern.offset {
            parser.read_pattern_line(line, draft)?;
        }
    }
    if found.is_end_of_file(parser.cells_end_offset) {
        draft.warn_of_missing_line_end();
    }
    let is_comment = |line: Text<'_>| line.starts_with('#');
    draft.read_titles(found.above, is_comment)?;
    Ok(parser.canvas.finish()?.into())
}

/// The state of the parser between lines. Each offset counts bytes from the start of the file's
/// text.
struct LifeParser<'a> {
    found: &'a FoundPattern<'a>,
    /// Where the pattern's first `#P` line is.
    first_block_offset: Option<usize>,
    canvas: Canvas,
    /// The leftmost cell of the next row of the current block.
    next_row_start: Coordinate,
    /// Where the latest `#P` line with coordinates is.
    position_line_offset: usize,
    /// Where the latest line of cells ends.
    cells_end_offset: usize,
}

impl LifeParser<'_> {
    fn read_hash_line(&mut self, line: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
        if let Some(position) = after_position_mark(line) {
            return self.start_block(line, position);
        }
        if let Some(comment) = comment_text(line) {
            return draft.add_labelled_comment(comment);
        }
        if line.starts_with_ignore_case("#Life") {
            let is_below_first_line = line.offset > self.found.pattern.offset;
            let starts_another_file =
                is_below_first_line && looks::format_with_first_line(line).is_some();
            if starts_another_file {
                draft.warn_of_guess(
                    "the file holds more than one pattern, and they were read as one",
                );
            }
            return Ok(());
        }
        // Among the blocks, a line such as `###` may have been meant as a row, so it gets a
        // warning. A single `#` is only an empty comment.
        let is_among_blocks = self
            .first_block_offset
            .is_some_and(|first| line.offset > first);
        if is_among_blocks && line.len() > 1 && line.consists_of("#") {
            draft.unused.record(line.offset, Unused::Cells);
        }
        directives::read_hash_line(line, draft)
    }

    /// Reads a `#P` line. `position` is what follows the mark, and means the origin if it is empty.
    fn start_block(&mut self, line: Text<'_>, position: Text<'_>) -> Result<(), FileError> {
        if position.is_empty() {
            self.next_row_start = Coordinate::default();
            return Ok(());
        }
        let [x, y] = split_x_and_y(position)?;
        let x: i64 = x.parse_number("a coordinate within ±2^62")?;
        let y: i64 = y.parse_number("a coordinate within ±2^62")?;
        self.next_row_start = Coordinate::new(x, y)
            .within_range()
            .map_err(|error| FileError::from(error).at_offset(position.offset))?;
        self.position_line_offset = line.offset;
        Ok(())
    }

    /// Reads a line of the pattern that does not start with `#`.
    fn read_pattern_line(
        &mut self,
        line: Text<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<(), FileError> {
        let is_above_blocks = self
            .first_block_offset
            .is_some_and(|first| line.offset < first);
        let looks_like_row = line.is_mostly(USUAL_PICTURE_SYMBOLS);
        if is_above_blocks && !looks_like_row && !looks::is_mostly_numbers(line) {
            // The line is the remainder of a comment that was wrapped.
            return draft.add_comment(line);
        }
        self.cells_end_offset = line.end_offset();

        // If the line looks like neither a row nor coordinates, the file's format decides how it is
        // read, so that the error message suits that format.
        let is_life_105 = self.found.format == Format::Life105;
        let is_row = looks_like_row || (is_life_105 && !looks::is_mostly_numbers(line));
        if is_row {
            draw_row(line, self.next_row_start, RowStyle::USUAL, &mut self.canvas)?;
            self.next_row_start.y += 1;
            return Ok(());
        }
        self.draw_listed_cell(line)?;
        // A `#P` line does not move a listed cell, so record that its position was not used.
        if self.next_row_start != Coordinate::default() {
            draft
                .unused
                .record(self.position_line_offset, Unused::Position);
        }
        Ok(())
    }

    /// Draws the cell on a line of Life 1.06. Big integers are used only if `i64` will not do.
    fn draw_listed_cell(&mut self, line: Text<'_>) -> Result<(), FileError> {
        let [x, y] = split_x_and_y(line)?;
        if let (Ok(x), Ok(y)) = (x.parse::<i64>(), y.parse::<i64>()) {
            let one_alive_cell = [1];
            self.canvas.draw(Coordinate::new(x, y), &one_alive_cell)?;
        } else {
            self.canvas
                .draw_cell(&directives::parse_coordinate(x, y)?)?;
        }
        Ok(())
    }
}

/// What follows the mark `#P`, unless the `P` starts a word such as `#Period`.
fn after_position_mark(line: Text<'_>) -> Option<Text<'_>> {
    let rest = line.strip_prefix_ignore_case("#P")?;
    if rest.starts_with(char::is_alphabetic) {
        None
    } else {
        Some(rest)
    }
}

/// What follows the mark `#D` or `#C`. A single space after the mark is dropped, so that a label
/// such as `Name:` is at the very start, where it can be recognised.
fn comment_text(line: Text<'_>) -> Option<Text<'_>> {
    // `#CXRLE` starts with `#C`, but is Golly's line for a position and a generation.
    if line.starts_with_ignore_case("#CXRLE") {
        return None;
    }
    let text = line.strip_any_prefix_ignore_case(&["#D", "#C"])?;
    let has_single_space = text.starts_with(' ') && !text.starts_with("  ");
    Some(if has_single_space { text.skip(1) } else { text })
}

fn split_x_and_y(text: Text<'_>) -> Result<[Text<'_>; 2], FileError> {
    text.two_words()
        .ok_or_else(|| text.error("this line should hold two whole numbers, x and y"))
}
