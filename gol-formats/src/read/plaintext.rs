//! Pictures: plaintext, dblife with its counts, and bare rows as in the Life Lexicon.

use gol_core::{Canvas, Coordinate, Pattern};

use super::draft::Draft;
use super::recognise::{Found, PICTURE_SYMBOLS};
use super::text::{Text, is_margin};
use crate::FileError;

const WITH_COUNTS: &str = ".Oo*0123456789";
/// No count in a picture is larger than this.
const LONGEST_RUN: i64 = 1 << 24;

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<Pattern, FileError> {
    for line in found.above.lines().chain(found.pattern.lines()) {
        match line.after("!") {
            Some(comment) => draft.labelled_comment(comment)?,
            None if line.starts_with('#') => draft.hash_comment(line)?,
            None => {}
        }
    }
    let text =
        before_chatter(found.pattern, |line| line.is_mostly(WITH_COUNTS, 60) && line.contains(['.', 'O', 'o', '*']));
    require_whole_rows(found, text)?;
    let is_row = |line: &Text<'_>| !line.trim_start_by(is_margin).starts_with(['!', '#']);
    // With no dots, blanks are the dead cells, and only the margin that all rows share is dropped.
    let margins = text.raw_lines().filter(is_row).filter(|row| !row.trim_start_by(is_margin).is_empty());
    let margin = margins.clone().map(|row| row.len() - row.trim_start_by(is_margin).len()).min().unwrap_or(0);
    let has_dots = margins.clone().any(|row| row.contains('.'));

    let (mut canvas, mut size) = (Canvas::new(draft.control), (0, 0));
    for (line, y) in text.raw_lines().filter(is_row).zip(0..) {
        let row = if has_dots { line.trim_start_by(is_margin) } else { line.skip(margin.min(line.len())) };
        let row = row.slice(0..row.trim_ascii_end().len());
        // dblife starts with a command that moves its cursor. Golly counts it as a dead row.
        if !row.ends_with("@!") {
            size = (size.0.max(draw_row(row, Coordinate::new(0, y), !has_dots, &mut canvas)?), y as u64 + 1);
        }
    }
    draft.placed(canvas, size)
}

/// A first or last row with words beside it looks like a title or chatter, and would be lost.
fn require_whole_rows(found: &Found<'_>, rows: Text<'_>) -> Result<(), FileError> {
    let above = found.above.lines().last().zip(rows.lines().next());
    let below = found.pattern.split_at_offset(rows.end()).1.lines().nth(1).zip(rows.lines().last());
    for (line, row) in above.into_iter().chain(below).filter(|(line, _)| !line.starts_with(['!', '#'])) {
        let is_row = |word: &Text<'_>| {
            let has_its_look = word.contains(['O', '*']) && (word.contains('.') || word.len() == row.len());
            word.len() > 1 && word.is_mostly(PICTURE_SYMBOLS, 100) && has_its_look
        };
        if let Some(word) = line.words().next().into_iter().chain(line.words().last()).find(is_row) {
            return Err(word.error("this looks like a row of the picture, among other words. Put it on its own line"));
        }
    }
    Ok(())
}

/// The text up to the end of its last line of data. Whatever is not data before that is an error later.
pub(super) fn before_chatter<'a>(text: Text<'a>, is_data: impl Fn(Text<'a>) -> bool) -> Text<'a> {
    let data = text.lines().filter(|&line| !line.starts_with(['!', '#']) && is_data(line));
    text.split_at_offset(data.last().map_or(text.offset, Text::end)).0
}

pub(super) fn is_row(line: Text<'_>) -> bool {
    line.is_mostly(PICTURE_SYMBOLS, 60)
}

/// Draws one row from `start`, and returns its length.
pub(super) fn draw_row(
    row: Text<'_>,
    start: Coordinate,
    blank_is_dead: bool,
    canvas: &mut Canvas,
) -> Result<u64, FileError> {
    let (mut x, mut count, mut word, mut word_start) = (0, None, 0u64, 0);
    let mut draw = |x: i64, word| canvas.draw(Coordinate::new(start.x + x, start.y), &[word]);
    for (at, symbol) in row.bytes().enumerate() {
        match symbol {
            b'0'..=b'9' if at + 1 < row.len() && (symbol != b'0' || count.is_some()) => {
                let more =
                    Some(count.unwrap_or(0) * 10 + i64::from(symbol - b'0')).filter(|&count| count <= LONGEST_RUN);
                count = Some(more.ok_or_else(|| row.skip(at).error("the run count is too large: the limit is 2^24"))?);
            }
            b'O' | b'o' | b'*' => {
                for _ in 0..count.take().unwrap_or(1) {
                    if x - word_start >= 64 {
                        draw(word_start, std::mem::take(&mut word))?;
                        word_start = x;
                    }
                    word |= 1 << (x - word_start);
                    x += 1;
                }
            }
            b'.' => x += count.take().unwrap_or(1),
            b' ' if blank_is_dead => x += 1,
            b' ' | b'\t' if row.is_mostly(WITH_COUNTS, 100) => {
                return Err(row
                    .skip(at)
                    .error("a blank inside a row is ambiguous. Put each row on its own line, with . for dead"));
            }
            _ => return Err(row.unexpected(at, "a cell: a picture has . for dead, and O or * for alive")),
        }
    }
    draw(word_start, word)?;
    Ok(x as u64)
}
