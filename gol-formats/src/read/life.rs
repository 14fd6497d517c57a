//! Life 1.05, which is pictures in blocks, and Life 1.06, which is a list of cells.

use gol_core::{BigInt, Canvas, Coordinate, Pattern};

use super::draft::Draft;
use super::plaintext::{before_chatter, draw_row, is_row};
use super::recognise::Found;
use super::text::Text;
use crate::{FileError, Format};

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<Pattern, FileError> {
    // Each format is found under the other's first line.
    let is_cell = |line: Text<'_>| line.is_mostly("+-0123456789", 60);
    let data = before_chatter(found.pattern, |line| is_cell(line) || is_row(line));
    let mut canvas = Canvas::new(draft.control);
    let mut place = Coordinate::default();
    let first_block = found.pattern.lines().find(|line| line.after("#P").is_some()).map_or(0, |line| line.offset);
    for line in found.above.lines().chain(found.pattern.lines()).filter(|line| !line.is_empty()) {
        if line.eq_ignore_ascii_case("#P") {
            place = Coordinate::default();
        } else if let Some(corner) = line.after("#P") {
            let [x, y] = pair(corner)?.map(|at| at.number::<i64>("a coordinate within ±2^62"));
            place = Coordinate::new(x?, y?).within_range().map_err(|error| FileError::from(error).at(corner.offset))?;
        } else if let Some(rule) = line.after("#R").map(Text::trimmed) {
            draft.state_rule(&rule, rule.offset)?;
        } else if let Some(comment) = line.after("#D").or(line.after("#C")) {
            draft.labelled_comment(comment.after(" ").filter(|rest| !rest.starts_with(' ')).unwrap_or(comment))?;
        } else if line.starts_with('#') {
            if line.after("#Life").is_none() {
                draft.hash_comment(line)?;
            }
        } else if !(data.offset..data.end()).contains(&line.offset) {
            if line.offset >= data.end() && data.is_empty() {
                return Err(line.error(format!("{} is not part of a {} pattern", line.quoted(), found.format)));
            }
        } else if line.offset < first_block && !is_row(line) && !is_cell(line) {
            // A comment that was wrapped.
            draft.comment(&line)?;
        } else if is_row(line) || (found.format == Format::Life105 && !is_cell(line)) {
            draw_row(line, place, false, &mut canvas)?;
            place.y += 1;
        } else {
            let [x, y] = pair(line)?;
            match (x.parse(), y.parse()) {
                (Ok(x), Ok(y)) => canvas.draw(Coordinate::new(x, y), &[1])?,
                _ => canvas
                    .draw_cell(&Coordinate::<BigInt>::new(x.number("a coordinate")?, y.number("a coordinate")?))?,
            }
        }
    }
    Ok(canvas.finish()?)
}

fn pair(line: Text<'_>) -> Result<[Text<'_>; 2], FileError> {
    let mut words = line.words();
    match [words.next(), words.next(), words.next()] {
        [Some(x), Some(y), None] => Ok([x, y]),
        _ => Err(line.error("this line should hold two whole numbers, x and y")),
    }
}
