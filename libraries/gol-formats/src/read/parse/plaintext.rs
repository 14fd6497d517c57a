//! Pictures: plaintext, dblife with its counts, and bare rows of any two symbols.

use gol_core::{Canvas, Coordinate, StatePattern};

use crate::FileError;
use crate::read::draft::Draft;
use crate::read::recognise::Found;
use crate::read::symbols::Symbols;
use crate::read::text::{Text, is_margin};
use crate::read::unused::Unused;
use crate::read::{looks, marks};

/// No count in a picture is larger than this.
const LONGEST_RUN: i64 = 1 << 24;

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    let Found {
        symbols,
        above,
        pattern: text,
        below,
        ..
    } = *found;
    let is_comment = |line: Text<'_>| symbols.is_comment(line);
    for line in [above, text, below].into_iter().flat_map(Text::lines) {
        match line.after("!") {
            Some(comment) => take_comment(comment, draft)?,
            None if is_comment(line) => marks::obey(line, draft)?,
            None if line.offset >= text.end() => draft.prose(line)?,
            None => {}
        }
    }
    draft.take_titles(above, is_comment)?;
    require_whole_rows(found)?;
    check_hashes(found, draft)?;
    if symbols.dead == "Oo" {
        draft.guess(format!(
            "in the picture, {} was read as alive and O as dead",
            &symbols.alive[symbols.alive.len() - 1..]
        ));
    }
    if symbols.is_table {
        check_table(found, draft)?;
    }
    // In a picture an empty line is a dead row. A table spells its dead rows out.
    let is_gap = |line: Text<'_>| symbols.is_table && cells_in(line) == 0;
    let rows = || {
        text.raw_lines()
            .map(|line| (line, line.trim_start_by(is_margin)))
            .filter(|&(_, bare)| !is_comment(bare) && !is_gap(bare))
            .map(|(line, _)| line)
    };
    // If no row has both symbols, blanks are the dead cells, and only the margin that all rows
    // share is dropped.
    let has = |row: Text<'_>, kind: &str| row.contains(|symbol| kind.contains(symbol));
    let blank_is_dead =
        !symbols.is_table && !rows().any(|row| has(row, symbols.dead) && has(row, symbols.alive));
    let drawn = rows().filter(|row| !row.trim_start_by(is_margin).is_empty());
    let margin = drawn
        .map(|row| row.len() - row.trim_start_by(is_margin).len())
        .min()
        .unwrap_or(0);

    let mut canvas = Canvas::new(draft.control);
    let mut size = (0, 0);
    for (line, y) in rows().zip(0..) {
        let row = if blank_is_dead {
            line.skip(margin.min(line.len()))
        } else {
            line.trim_start_by(is_margin)
        };
        let row = row.slice(0..row.trim_ascii_end().len());
        // dblife starts with a command that moves its cursor. Golly counts it as a dead row.
        if size.0 > 0 || !row.ends_with("@!") {
            size = (
                size.0.max(draw_row(
                    row,
                    Coordinate::new(0, y),
                    symbols,
                    blank_is_dead,
                    &mut canvas,
                )?),
                y as u64 + 1,
            );
        }
    }
    if has_a_short_last_row(rows()) {
        draft.doubt_unended_line(found, text.end());
    }
    draft.placed(canvas, size)
}

/// Takes what follows a `!`. With no blank before it, it may be the rule, or the line for the
/// position and generation.
fn take_comment(comment: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    match comment.after("Rule:").map(Text::trimmed) {
        // Several words that are no rule are prose.
        Some(rule) if rule.words().count() == 1 || draft.setting.is_understood(&rule) => {
            draft.state_rule(&rule, rule.offset)
        }
        _ if comment.starts_with("#CXRLE") => marks::obey(comment, draft),
        _ => draft.labelled_comment(comment),
    }
}

/// Whether the rows make a rectangle, but for the last.
fn has_a_short_last_row<'a>(rows: impl Iterator<Item = Text<'a>>) -> bool {
    let mut lengths = rows.map(|row| row.len());
    let Some(width) = lengths.next() else {
        return false;
    };
    let is_short = lengths
        .find(|&length| length != width)
        .is_some_and(|length| length < width);
    is_short && lengths.next().is_none()
}

fn cells_in(row: Text<'_>) -> usize {
    row.split(Symbols::SEPARATORS)
        .filter(|cell| !cell.is_empty())
        .count()
}

/// A table's rows are all as long. Any other line that is as long may be a row with something else
/// in it.
fn check_table(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    let is_row = |line: &Text<'_>| !found.symbols.is_comment(*line) && found.symbols.is_row(*line);
    let mut rows = found.pattern.lines().filter(is_row);
    let width = rows.next().map_or(0, cells_in);
    if let Some(row) = rows.find(|&row| cells_in(row) != width) {
        return Err(row.error(format!(
            "this row of the table has {} cells, and the first has {width}",
            cells_in(row)
        )));
    }
    if found
        .pattern
        .trimmed()
        .lines()
        .any(|line| cells_in(line) == 0)
    {
        draft.guess("the table has an empty line, and the rows on either side of it were read as neighbours");
    }
    let is_cell = |word: &str| {
        word.len() == 1
            && [found.symbols.alive, found.symbols.dead]
                .concat()
                .contains(word)
    };
    let others = [found.above, found.pattern, found.below]
        .into_iter()
        .flat_map(Text::lines)
        .filter(|line| !is_row(line));
    for line in others
        .filter(|&line| cells_in(line) == width && line.split(Symbols::SEPARATORS).any(is_cell))
    {
        draft.unused.note(line.offset, Unused::Cells);
    }
    Ok(())
}

/// A line of nothing but `#` may be a row or a comment's border.
fn check_hashes(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    let is_hashes = |line: &Text<'_>| line.bytes().all(|symbol| symbol == b'#');
    let mut rows = found.pattern.lines().filter(|line| !line.is_empty());
    if found.symbols.alive != "#" {
        rows.filter(is_hashes)
            .for_each(|line| draft.unused.note(line.offset, Unused::Cells));
    } else if found
        .above
        .lines_from_the_end()
        .find(|line| !line.is_empty())
        .is_some_and(|line| line.starts_with('#'))
        && let (Some(first), Some(second)) = (rows.next().filter(is_hashes), rows.next())
        && first.len() != second.len()
    {
        return Err(first.error(
            "this could be a row of the picture or part of the comment. Start comments with !",
        ));
    }
    Ok(())
}

/// A first or last row with words beside it looks like a title or chatter, and would be lost.
fn require_whole_rows(found: &Found<'_>) -> Result<(), FileError> {
    let Found {
        symbols: Symbols { alive, dead, .. },
        pattern: rows,
        ..
    } = *found;
    let may_hold_a_row =
        |line: Text<'_>| !looks::is_comment(line) || (alive == "#" && line.starts_with('#'));
    let above = found.above.lines().last().zip(rows.lines().next());
    let below = found
        .below
        .lines()
        .nth(1)
        .zip(rows.lines_from_the_end().next());
    for (line, row) in above
        .into_iter()
        .chain(below)
        .filter(|&(line, _)| may_hold_a_row(line))
    {
        let is_row = |word: &Text<'_>| {
            let has_alive = word.contains(|symbol| alive.contains(symbol) && symbol != 'o');
            let has_its_look = has_alive && (word.contains('.') || word.len() == row.len());
            word.len() > 1 && word.is_mostly(&[alive, dead].concat(), 100) && has_its_look
        };
        if let Some(word) = line
            .words()
            .next()
            .into_iter()
            .chain(line.words().last())
            .find(is_row)
        {
            return Err(word.error(
                "this looks like a row of the picture, among other words. Put it on its own line",
            ));
        }
    }
    Ok(())
}

/// Draws one row from `start`, and returns its length.
pub(super) fn draw_row(
    row: Text<'_>,
    start: Coordinate,
    symbols: Symbols,
    blank_is_dead: bool,
    canvas: &mut Canvas,
) -> Result<u64, FileError> {
    let mut x = 0;
    let mut count = None;
    let mut word = 0u64;
    let mut word_start = 0;
    let mut draw = |x: i64, word| canvas.draw(Coordinate::new(start.x + x, start.y), &[word]);
    let has_counts = symbols.alive == Symbols::USUAL.alive;
    let [alive, dead] = [symbols.alive, symbols.dead]
        .map(|kind| kind.bytes().fold(0u128, |set, symbol| set | (1 << symbol)));
    let is_in = |set: u128, symbol: u8| {
        set.checked_shr(symbol.into())
            .is_some_and(|set| set & 1 == 1)
    };
    for (at, symbol) in row.bytes().enumerate() {
        match symbol {
            b'0'..=b'9'
                if has_counts && at + 1 < row.len() && (symbol != b'0' || count.is_some()) =>
            {
                let more = Some(count.unwrap_or(0) * 10 + i64::from(symbol - b'0'))
                    .filter(|&count| count <= LONGEST_RUN);
                count = Some(more.ok_or_else(|| {
                    row.skip(at)
                        .error("the run count is too large: the limit is 2^24")
                })?);
            }
            _ if is_in(alive, symbol) => {
                for _ in 0..count.take().unwrap_or(1) {
                    if x - word_start >= 64 {
                        draw(word_start, std::mem::take(&mut word))?;
                        word_start = x;
                    }
                    word |= 1 << (x - word_start);
                    x += 1;
                }
            }
            _ if is_in(dead, symbol) => x += count.take().unwrap_or(1),
            b' ' if blank_is_dead => x += 1,
            b',' | b';'
                if symbols.is_table
                    && row[..at]
                        .trim_end()
                        .chars()
                        .last()
                        .is_none_or(|last| ",;".contains(last)) =>
            {
                return Err(row.skip(at).error("a cell of the table is missing here"));
            }
            _ if symbols.is_table && Symbols::SEPARATORS.contains(&symbol.into()) => {}
            b' ' | b'\t'
                if row.is_mostly(&[symbols.alive, symbols.dead, "0123456789"].concat(), 100) =>
            {
                return Err(row
                    .skip(at)
                    .error("a blank inside a row is ambiguous. Put each row on its own line, with . for dead"));
            }
            _ if has_counts => {
                return Err(
                    row.unexpected(at, "a cell: a picture has . for dead, and O or * for alive")
                );
            }
            _ => {
                let [alive, dead] =
                    [symbols.alive, symbols.dead].map(|kind| kind.chars().next().unwrap_or(' '));
                return Err(row.unexpected(
                    at,
                    &format!("a cell: this picture has {dead:?} for dead, and {alive:?} for alive"),
                ));
            }
        }
    }
    draw(word_start, word)?;
    Ok(x as u64)
}
