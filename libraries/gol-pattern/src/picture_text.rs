//! Reads a picture that was typed as text.

use std::str::FromStr;

use crate::{Control, Coordinate, Error, Pattern};

const ALIVE: [char; 5] = ['O', 'o', '*', '#', '🦠'];
const DEAD: [char; 2] = ['.', '💀'];

/// The fewest spaces that count as the indentation of source code.
const MIN_INDENT: usize = 4;

/// Reads a text picture: `O`, `o`, `*`, `#` or 🦠 is alive, and `.` or 💀 is dead. The first symbol
/// is at the origin.
///
/// Blanks around each row and empty lines above the first are ignored, so a picture can be indented
/// with the code. Spaces are dead cells only if there is no dead symbol, or if they make all rows
/// end in one column. Then what is ignored is the indent that all rows share, or the code's indent
/// after a first row that has none: a tab, or at least four spaces and more than that row is wide.
///
/// ```
/// use gol_pattern::Pattern;
///
/// assert_eq!(" O\n  O\nOOO".parse::<Pattern>()?, ".O.\n..O\nOOO".parse()?);
/// # Ok::<(), gol_pattern::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(picture: &str) -> Result<Self, Error> {
        Self::from_cells(parse(picture)?.alive, &Control::new())
    }
}

/// A [text picture](Pattern#impl-FromStr-for-Pattern) as it was typed, with the dead cells around
/// it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedPicture {
    /// The first symbol is at the origin.
    pub alive: Vec<Coordinate>,
    /// The length of the longest row.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl FromStr for TypedPicture {
    type Err = Error;

    fn from_str(picture: &str) -> Result<Self, Error> {
        parse(picture)
    }
}

/// A line that is not blank.
struct Row<'a> {
    line: usize,
    indent: &'a str,
    symbols: &'a str,
}

fn parse(picture: &str) -> Result<TypedPicture, Error> {
    let lines = picture
        .lines()
        .zip(1..)
        .filter(|(text, _)| !text.trim().is_empty());
    let rows = Vec::from_iter(lines.map(|(text, line)| {
        let indent = &text[..text.len() - text.trim_start().len()];
        Row {
            line,
            indent,
            symbols: text.trim(),
        }
    }));
    let margin = if picture.contains(DEAD) && !is_lined_up_by_spaces(&rows) {
        None
    } else {
        shared_margin(&rows)?
    };
    let mut drawn = TypedPicture::default();
    for row in &rows {
        let ignored = margin.unwrap_or(row.indent.chars().count());
        let y = (row.line - rows[0].line) as i64;
        for (x, symbol) in row
            .indent
            .chars()
            .chain(row.symbols.chars())
            .skip(ignored)
            .enumerate()
        {
            let is_dead_space = margin.is_some() && symbol.is_whitespace() && !symbol.is_control();
            if ALIVE.contains(&symbol) {
                drawn.alive.push(Coordinate::new(x as i64, y));
            } else if !DEAD.contains(&symbol) && !is_dead_space {
                return Err(Error::InvalidPicture {
                    line: row.line,
                    column: ignored + x + 1,
                    symbol,
                });
            }
            (drawn.width, drawn.height) = (drawn.width.max(x as i64 + 1), y + 1);
        }
    }
    Ok(drawn)
}

/// Whether the rows begin in different columns, and all end in the same one.
fn is_lined_up_by_spaces(rows: &[Row<'_>]) -> bool {
    let end = |row: &Row<'_>| row.indent.chars().chain(row.symbols.chars()).count();
    rows.iter().any(|row| row.indent != rows[0].indent)
        && rows.iter().all(|row| end(row) == end(&rows[0]))
}

/// The length of the indent that all rows share. `None` if the first row follows a string's opening
/// quote, and so lacks the code's indent that the others have.
fn shared_margin(rows: &[Row<'_>]) -> Result<Option<usize>, Error> {
    let Some((first, rest)) = rows.split_first() else {
        return Ok(None);
    };
    let least = MIN_INDENT.max(first.symbols.chars().count() + 1);
    let is_code_indent =
        |row: &Row<'_>| row.indent.starts_with('\t') || row.indent.chars().count() >= least;
    if first.line == 1
        && first.indent.is_empty()
        && !rest.is_empty()
        && rest.iter().all(is_code_indent)
    {
        // If those differ, there is no telling which spaces are the code's and which are cells.
        return match rest.iter().find(|row| row.indent != rest[0].indent) {
            Some(row) => Err(Error::InvalidPicture {
                line: row.line,
                column: row.indent.chars().count(),
                symbol: ' ',
            }),
            None => Ok(None),
        };
    }
    let shared = |row: &Row<'_>| {
        row.indent
            .chars()
            .zip(first.indent.chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    Ok(rows.iter().map(shared).min())
}
