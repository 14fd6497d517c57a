//! Life 1.05, which is pictures in blocks, and Life 1.06, which is a list of cells.

use gol_core::{BigInt, Canvas, Coordinate, StatePattern};

use super::plaintext::draw_row;
use crate::read::draft::Draft;
use crate::read::looks::{self, MOSTLY, is_mostly_numbers};
use crate::read::marks;
use crate::read::recognise::Found;
use crate::read::symbols::Symbols;
use crate::read::text::Text;
use crate::read::unused::Unused;
use crate::{FileError, Format};

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    // Each format is found under the other's first line.
    let is_row = |line: Text<'_>| line.is_mostly(".Oo*", MOSTLY);
    let mut canvas = Canvas::new(draft.control);
    let mut place = Coordinate::default();
    let mut place_stated_at = 0;
    let mut end_of_cells = 0;
    let first_block = found
        .pattern
        .lines()
        .find(|&line| position_in(line).is_some())
        .map(|line| line.offset);
    let lines = [found.above, found.pattern, found.below]
        .into_iter()
        .flat_map(Text::lines);
    for line in lines.filter(|line| !line.is_empty()) {
        if line.eq_ignore_ascii_case("#P") {
            place = Coordinate::default();
        } else if let Some(corner) = position_in(line) {
            place_stated_at = line.offset;
            let [x, y] = pair(corner)?.map(|at| at.number::<i64>("a coordinate within ±2^62"));
            place = Coordinate::new(x?, y?)
                .within_range()
                .map_err(|error| FileError::from(error).at(corner.offset))?;
        } else if let Some(comment) = line
            .after("#D")
            .or(line.after("#C"))
            .filter(|_| line.after("#CXRLE").is_none())
        {
            draft.labelled_comment(
                comment
                    .after(" ")
                    .filter(|rest| !rest.starts_with(' '))
                    .unwrap_or(comment),
            )?;
        } else if line.starts_with('#') {
            // Among rows, a line of hashes is more likely one of them than a banner.
            if first_block.is_some_and(|first| line.offset > first)
                && line.len() > 1
                && line.is_mostly("#", 100)
            {
                draft.unused.note(line.offset, Unused::Cells);
            }
            if line.after("#Life").is_none() {
                marks::obey(line, draft)?;
            } else if line.offset > found.pattern.offset && looks::signature(line).is_some() {
                draft.guess("the file holds more than one pattern, and they were read as one");
            }
        } else if line.offset >= found.pattern.end() {
            draft.prose(line)?;
        } else if line.offset < found.pattern.offset {
            // A title, which is taken below.
        } else if Some(line.offset) < first_block && !is_row(line) && !is_mostly_numbers(line) {
            // A comment that was wrapped.
            draft.comment(line)?;
        } else if is_row(line) || (found.format == Format::Life105 && !is_mostly_numbers(line)) {
            draw_row(line, place, Symbols::USUAL, false, &mut canvas)?;
            place.y += 1;
            end_of_cells = line.end();
        } else {
            end_of_cells = line.end();
            let [x, y] = pair(line)?;
            match (x.parse(), y.parse()) {
                (Ok(x), Ok(y)) => canvas.draw(Coordinate::new(x, y), &[1])?,
                _ => canvas.draw_cell(&Coordinate::<BigInt>::new(
                    x.number("a coordinate")?,
                    y.number("a coordinate")?,
                ))?,
            }
            // A list of cells has no blocks to place.
            if place != Coordinate::default() {
                draft.unused.note(place_stated_at, Unused::Position);
            }
        }
    }
    draft.doubt_unended_line(found, end_of_cells);
    draft.take_titles(found.above, |line| line.starts_with('#'))?;
    Ok(canvas.finish()?.into())
}

/// What follows the mark `#P`, unless that starts a word such as `#Period`.
fn position_in(line: Text<'_>) -> Option<Text<'_>> {
    line.after("#P")
        .filter(|rest| !rest.starts_with(char::is_alphabetic))
}

fn pair(line: Text<'_>) -> Result<[Text<'_>; 2], FileError> {
    let mut words = line.words();
    match [words.next(), words.next(), words.next()] {
        [Some(x), Some(y), None] => Ok([x, y]),
        _ => Err(line.error("this line should hold two whole numbers, x and y")),
    }
}
