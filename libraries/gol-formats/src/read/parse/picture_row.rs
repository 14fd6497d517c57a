//! Draws one row of a *picture*, which has a character for each cell, such as `..OO.O`.
//!
//! Plaintext and Life 1.05 are both made of such rows. If a row uses the usual symbols, as this one
//! does, a *count* may repeat a cell. So `2.2O.O` is the same row. In a *table*, separators stand
//! between the cells, as in `0,0,1,1,0,1`.

use gol_core::{Canvas, Coordinate};

use crate::FileError;
use crate::read::symbols::{Symbols, TABLE_SEPARATORS};
use crate::read::text::{DIGITS, Text};

/// The largest count. Repeated alive cells are added one at a time, so a huge count would be slow.
const MAX_COUNT: i64 = 1 << 24;

const CELLS_PER_WORD: i64 = 64;

/// How the characters of a picture are read.
#[derive(Clone, Copy)]
pub(super) struct RowStyle {
    pub(super) symbols: Symbols,
    /// Whether a space is a dead cell.
    pub(super) spaces_are_dead: bool,
}

impl RowStyle {
    pub(super) const USUAL: Self = Self {
        symbols: Symbols::USUAL,
        spaces_are_dead: false,
    };
}

/// Draws a row with its first cell at `start`, and returns its length in cells.
pub(super) fn draw_row(
    row: Text<'_>,
    start: Coordinate,
    style: RowStyle,
    canvas: &mut Canvas,
) -> Result<u64, FileError> {
    let allows_counts = has_usual_alive_symbols(style.symbols);
    let alive = AsciiSet::new(style.symbols.alive);
    let dead = AsciiSet::new(style.symbols.dead);
    let mut writer = RowWriter::new(start);
    let mut count = None;
    for (index, symbol) in row.bytes().enumerate() {
        if allows_counts && is_digit_of_count(row, index, symbol, count) {
            let longer_count = 10 * count.unwrap_or(0) + i64::from(symbol - b'0');
            if longer_count > MAX_COUNT {
                let cause = "the run count is too large: the limit is 2^24";
                return Err(row.skip(index).error(cause));
            }
            count = Some(longer_count);
        } else if alive.contains(symbol) {
            writer.add_alive_cells(count.take().unwrap_or(1), canvas)?;
        } else if dead.contains(symbol) {
            writer.column += count.take().unwrap_or(1);
        } else if symbol == b' ' && style.spaces_are_dead {
            writer.column += 1;
        } else if style.symbols.is_table && TABLE_SEPARATORS.contains(&char::from(symbol)) {
            require_cell_before_separator(row, index, symbol)?;
        } else {
            return Err(unexpected_symbol_error(row, index, style.symbols));
        }
    }
    writer.draw_word(canvas)?;
    Ok(writer.column as u64)
}

fn has_usual_alive_symbols(symbols: Symbols) -> bool {
    symbols.alive == Symbols::USUAL.alive
}

/// Whether the symbol at `index` starts or continues a count. A count cannot start with 0, and
/// cannot end a row.
#[inline]
fn is_digit_of_count(row: Text<'_>, index: usize, symbol: u8, count_so_far: Option<i64>) -> bool {
    if !symbol.is_ascii_digit() {
        return false;
    }
    let is_leading_zero = symbol == b'0' && count_so_far.is_none();
    let is_last = index + 1 == row.len();
    !is_leading_zero && !is_last
}

/// Refuses a comma or a semicolon that has no cell before it, as in `,1` or `1,,0`.
#[inline]
fn require_cell_before_separator(
    row: Text<'_>,
    index: usize,
    separator: u8,
) -> Result<(), FileError> {
    if !matches!(separator, b',' | b';') {
        return Ok(());
    }
    let before = row[..index].trim_end();
    if before.is_empty() || before.ends_with([',', ';']) {
        return Err(row.skip(index).error("a cell of the table is missing here"));
    }
    Ok(())
}

fn unexpected_symbol_error(row: Text<'_>, index: usize, symbols: Symbols) -> FileError {
    let is_whitespace = matches!(row.as_bytes()[index], b' ' | b'\t');
    let cells_and_counts = [symbols.alive, symbols.dead, DIGITS].concat();
    if is_whitespace && row.consists_of(&cells_and_counts) {
        return row.skip(index).error(
            "a blank inside a row is ambiguous. Put each row on its own line, with . for dead",
        );
    }
    if has_usual_alive_symbols(symbols) {
        let expected = "a cell: a picture has . for dead, and O or * for alive";
        return row.unexpected_character(index, expected);
    }
    let alive = symbols.alive.chars().next().unwrap_or(' ');
    let dead = symbols.dead.chars().next().unwrap_or(' ');
    let expected = format!("a cell: this picture has {dead:?} for dead, and {alive:?} for alive");
    row.unexpected_character(index, &expected)
}

/// A set of ASCII characters, with one bit for each.
#[derive(Clone, Copy)]
struct AsciiSet(u128);

impl AsciiSet {
    fn new(symbols: &str) -> Self {
        let mut bits = 0;
        for symbol in symbols.bytes() {
            bits |= 1 << symbol;
        }
        Self(bits)
    }

    #[inline]
    fn contains(self, symbol: u8) -> bool {
        symbol.is_ascii() && ((self.0 >> symbol) & 1) == 1
    }
}

/// Gathers the alive cells of a row into 64-bit words, so that the canvas is drawn on once for each
/// word.
struct RowWriter {
    /// The coordinate of the row's first cell, which is in column 0.
    start: Coordinate,
    /// The column of the next cell.
    column: i64,
    /// The cells that have not been drawn yet, with the leftmost in the lowest bit.
    word: u64,
    /// The column of the first cell of `word`.
    word_column: i64,
}

impl RowWriter {
    fn new(start: Coordinate) -> Self {
        Self {
            start,
            column: 0,
            word: 0,
            word_column: 0,
        }
    }

    #[inline(always)]
    fn add_alive_cells(&mut self, count: i64, canvas: &mut Canvas) -> Result<(), gol_core::Error> {
        for _ in 0..count {
            if self.column - self.word_column >= CELLS_PER_WORD {
                self.draw_word(canvas)?;
                self.word = 0;
                self.word_column = self.column;
            }
            self.word |= 1 << (self.column - self.word_column);
            self.column += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn draw_word(&self, canvas: &mut Canvas) -> Result<(), gol_core::Error> {
        let first_cell = Coordinate::new(self.start.x + self.word_column, self.start.y);
        canvas.draw(first_cell, &[self.word])
    }
}
