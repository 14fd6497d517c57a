//! Parses a picture of a pattern that was typed as text, such as this glider:
//!
//! ```text
//! .O.
//! ..O
//! OOO
//! ```
//!
//! Pictures are often typed in string literals, so most of the work is to tell the indentation of
//! the source code from spaces that stand for dead cells.

use std::str::FromStr;

use crate::{Control, Coordinate, Error, Pattern};

const ALIVE_SYMBOLS: [char; 5] = ['O', 'o', '*', '#', '🦠'];
const DEAD_SYMBOLS: [char; 2] = ['.', '💀'];

/// The fewest spaces that count as the indentation of source code: one level, in Rust or Python.
const MIN_CODE_INDENT_SPACES: usize = 4;

/// Reads a text picture: `O`, `o`, `*`, `#` or 🦠 is alive, and `.` or 💀 is dead. The top left of
/// the picture is the cell (0, 0).
///
/// Empty lines above the first row are ignored, and so is white space at the end of a row. Other
/// spaces are read in one of two ways, so that a picture can be indented with the code around it:
///
/// - **Spaces are indentation** in a picture that has a dead symbol. The indent of each row is
///   ignored, and a space between symbols is an error.
/// - **Spaces are dead cells** in a picture that has no dead symbol, apart from the indent that all
///   rows share. Even with a dead symbol, spaces are dead cells if the rows have different indents
///   but all end in the same column.
///
/// There is one exception. When the first row directly follows the opening quote of a
/// string, only the later rows have the indent of the code:
///
/// ```text
/// let block = "OO
///              OO";
/// ```
///
/// So if the text starts with a symbol, and each later row is indented like code, then spaces are
/// indentation, and the later rows must all have the same indent. A row is indented like
/// code if it starts with a tab, or if its indent is at least four spaces and wider than the first
/// row.
///
/// ```
/// use gol_pattern::Pattern;
///
/// assert_eq!(" O\n  O\nOOO".parse::<Pattern>()?, ".O.\n..O\nOOO".parse()?);
/// # Ok::<(), gol_pattern::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let picture: TypedPicture = text.parse()?;
        Self::from_cells(picture.alive, &Control::new())
    }
}

/// A [text picture](Pattern#impl-FromStr-for-Pattern) with the size that it was typed at. Unlike a
/// pattern's bounding box, that size includes any dead cells around the alive ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedPicture {
    /// The alive cells. The top left of the picture is the cell (0, 0).
    pub alive: Vec<Coordinate>,
    /// The length of the longest row.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl FromStr for TypedPicture {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows = non_blank_rows(text);
        let spaces = meaning_of_spaces(text, &rows)?;
        let mut picture = Self::default();
        for row in &rows {
            let y = row.line_number - rows[0].line_number;
            picture.add_row(row, y as i64, spaces)?;
        }
        Ok(picture)
    }
}

impl TypedPicture {
    fn add_row(&mut self, row: &Row<'_>, y: i64, spaces: Spaces) -> Result<(), Error> {
        let ignored_width = match spaces {
            Spaces::AreIndentation => row.indent_width(),
            Spaces::AreDeadCells { shared_indent } => shared_indent,
        };
        for (x, symbol) in row.chars().skip(ignored_width).enumerate() {
            if ALIVE_SYMBOLS.contains(&symbol) {
                self.alive.push(Coordinate::new(x as i64, y));
            } else if !is_dead_cell(symbol, spaces) {
                return Err(Error::InvalidPicture {
                    line: row.line_number,
                    column: ignored_width + x + 1,
                    symbol,
                });
            }
            self.width = self.width.max(x as i64 + 1);
        }
        self.height = y + 1;
        Ok(())
    }
}

/// What the spaces in a picture mean.
#[derive(Clone, Copy)]
enum Spaces {
    /// The whole indent of each row is ignored, and no other space is allowed.
    AreIndentation,
    /// The first `shared_indent` characters of each row are ignored. Other spaces are dead cells.
    AreDeadCells { shared_indent: usize },
}

fn is_dead_cell(symbol: char, spaces: Spaces) -> bool {
    // `is_control` rules out a tab, which has no fixed width and so cannot be a cell.
    let is_space = symbol.is_whitespace() && !symbol.is_control();
    DEAD_SYMBOLS.contains(&symbol) || (is_space && matches!(spaces, Spaces::AreDeadCells { .. }))
}

/// A line of a picture that is not blank.
struct Row<'a> {
    /// The number of the line in the text, counted from 1.
    line_number: usize,
    /// The white space at the start of the line.
    indent: &'a str,
    /// The rest of the line, without any white space at its end.
    symbols: &'a str,
}

impl Row<'_> {
    /// The characters of the indent, followed by those of the symbols.
    fn chars(&self) -> impl Iterator<Item = char> {
        self.indent.chars().chain(self.symbols.chars())
    }

    fn indent_width(&self) -> usize {
        self.indent.chars().count()
    }
}

fn non_blank_rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let symbols = line.trim();
        if symbols.is_empty() {
            continue;
        }
        let indent_bytes = line.len() - line.trim_start().len();
        rows.push(Row {
            line_number: index + 1,
            indent: &line[..indent_bytes],
            symbols,
        });
    }
    rows
}

/// Decides what the spaces in a picture mean. `rows` are the lines of `text` that are not blank.
fn meaning_of_spaces(text: &str, rows: &[Row<'_>]) -> Result<Spaces, Error> {
    let Some((first, rest)) = rows.split_first() else {
        return Ok(Spaces::AreIndentation);
    };
    if text.contains(DEAD_SYMBOLS) && !is_right_aligned_by_spaces(first, rest) {
        return Ok(Spaces::AreIndentation);
    }
    if follows_opening_quote(first, rest) {
        require_equal_indents(rest)?;
        return Ok(Spaces::AreIndentation);
    }

    let mut shared_indent = first.indent_width();
    for row in rest {
        shared_indent = shared_indent.min(common_prefix_width(row.indent, first.indent));
    }
    Ok(Spaces::AreDeadCells { shared_indent })
}

/// Whether the rows have different indents, and yet all end in the same column.
fn is_right_aligned_by_spaces(first: &Row<'_>, rest: &[Row<'_>]) -> bool {
    let first_width = first.chars().count();
    let indents_differ = rest.iter().any(|row| row.indent != first.indent);
    let ends_align = rest.iter().all(|row| row.chars().count() == first_width);
    indents_differ && ends_align
}

/// Whether the first row seems to follow the opening quote of a string literal, so that only the
/// later rows have the indent of the code:
///
/// ```text
///     let block = "OO
///                  OO";
/// ```
fn follows_opening_quote(first: &Row<'_>, rest: &[Row<'_>]) -> bool {
    let starts_the_text = first.line_number == 1 && first.indent.is_empty();
    let first_width = first.symbols.chars().count();
    let is_indented_like_code = |row: &Row<'_>| {
        let width = row.indent_width();
        let is_wide_indent = width >= MIN_CODE_INDENT_SPACES && width > first_width;
        row.indent.starts_with('\t') || is_wide_indent
    };
    starts_the_text && !rest.is_empty() && rest.iter().all(is_indented_like_code)
}

/// Fails if the indents of the rows differ. There is then no telling which spaces belong to the
/// code, and which are dead cells.
fn require_equal_indents(rows: &[Row<'_>]) -> Result<(), Error> {
    for row in rows {
        if row.indent != rows[0].indent {
            return Err(Error::InvalidPicture {
                line: row.line_number,
                column: row.indent_width(),
                symbol: ' ',
            });
        }
    }
    Ok(())
}

/// The number of characters at the start of two strings that are the same in both.
fn common_prefix_width(a: &str, b: &str) -> usize {
    let pairs = a.chars().zip(b.chars());
    pairs.take_while(|(in_a, in_b)| in_a == in_b).count()
}
