//! The symbols that a *picture* is drawn with. A picture has one line for each row of a pattern,
//! and one character for each cell. Here is a glider in the usual symbols, in other symbols, and as
//! a *table*, which has separators between its cells:
//!
//! ```text
//! .O.      -#-      0,1,0
//! ..O      --#      0,0,1
//! OOO      ###      1,1,1
//! ```

use super::text::{DIGITS, SAMPLE_BYTES, Text};

/// Every character of a picture in the usual symbols, dead or alive.
pub(super) const USUAL_PICTURE_SYMBOLS: &str = ".Oo*";
/// The characters that can stand between the cells of a table.
pub(super) const TABLE_SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

const LETTER_O: &str = "Oo";
const LETTER_X: &str = "xX";
/// The sets of characters that can mean alive. The first set that occurs in a row is chosen.
const ALIVE_CHOICES: [&str; 6] = [LETTER_X, "1", "#", "@", "*", LETTER_O];
/// The sets of characters that can mean dead. The letter O is chosen only if it is not the row's
/// symbol for alive.
const DEAD_CHOICES: [&str; 5] = [".", "0", "-", "_", LETTER_O];

/// How one picture is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symbols {
    /// Each of these characters is an alive cell.
    pub(super) alive: &'static str,
    /// Each of these characters is a dead cell. It is empty if no visible symbol for dead was seen.
    pub(super) dead: &'static str,
    /// Whether [`TABLE_SEPARATORS`] stand between the cells.
    pub(super) is_table: bool,
}

impl Symbols {
    /// The symbols of plaintext and Life 1.05. Only with these may a number repeat a cell, as in
    /// `3.2O` for `...OO`.
    pub(super) const USUAL: Self = Self {
        alive: "Oo*",
        dead: ".",
        is_table: false,
    };

    /// The symbols that a line is drawn with. Returns `None` if the line has no alive cell, or has
    /// anything other than cells and separators.
    pub(super) fn of_row(line: Text<'_>) -> Option<Self> {
        let alive = ALIVE_CHOICES
            .into_iter()
            .find(|choice| has_any_cell_of(line, choice))?;
        let dead = DEAD_CHOICES
            .into_iter()
            .find(|&choice| choice != alive && has_any_cell_of(line, choice))
            .unwrap_or("");
        // A table has separators between all its cells. With no symbol for dead, as in `# # #`, the
        // spaces are dead cells instead.
        let is_table = !dead.is_empty()
            && line.contains(TABLE_SEPARATORS)
            && line.split(TABLE_SEPARATORS).all(|cell| cell.len() <= 1);
        let has_only_cells = cells(&line).all(|cell| alive.contains(cell) || dead.contains(cell));
        if !has_only_cells {
            return None;
        }
        let has_stray_punctuation = !is_table && line.contains([',', ';']);
        if has_stray_punctuation {
            return None;
        }
        Some(Self {
            alive,
            dead,
            is_table,
        })
    }

    /// Whether a line is a row in these symbols, perhaps with a mistake in it.
    pub(super) fn is_row(self, line: Text<'_>) -> bool {
        // Besides cells, a row in the usual symbols may have counts, and a table has separators.
        let other_symbols = if self == Self::USUAL {
            DIGITS
        } else if self.is_table {
            ",;"
        } else {
            ""
        };
        let has_a_cell = line.contains(|symbol| self.is_cell(symbol));
        has_a_cell && line.is_mostly(&[self.alive, self.dead, other_symbols].concat())
    }

    pub(super) fn is_cell(self, symbol: char) -> bool {
        self.alive.contains(symbol) || self.dead.contains(symbol)
    }

    /// Whether a line is a comment. A comment starts with `!` or `#`. But if `#` means alive, a
    /// line that starts with `#` may be a row.
    pub(super) fn is_comment(self, line: Text<'_>) -> bool {
        if line.starts_with('#') {
            let is_row = self.has_hash_for_alive() && self.is_row(line);
            return !is_row;
        }
        line.starts_with('!')
    }

    /// Whether a picture in these symbols can be read with [`USUAL`](Self::USUAL).
    pub(super) fn are_usual(self) -> bool {
        Self::USUAL.alive.contains(self.alive)
            && Self::USUAL.dead.contains(self.dead)
            && !self.is_table
    }

    pub(super) fn has_hash_for_alive(self) -> bool {
        self.alive == "#"
    }

    pub(super) fn has_letter_x_for_alive(self) -> bool {
        self.alive == LETTER_X
    }

    pub(super) fn has_letter_o_for_dead(self) -> bool {
        self.dead == LETTER_O
    }
}

/// The characters of a row, other than separators.
fn cells(row: &str) -> impl Iterator<Item = char> {
    row.chars()
        .filter(|symbol| !TABLE_SEPARATORS.contains(symbol))
}

/// Whether any of `symbols` is among the first cells of a row. A huge row is only sampled.
fn has_any_cell_of(row: Text<'_>, symbols: &str) -> bool {
    cells(&row)
        .take(SAMPLE_BYTES)
        .any(|cell| symbols.contains(cell))
}

/// The number of cells in a row of a table.
pub(super) fn table_cell_count(row: Text<'_>) -> usize {
    row.split(TABLE_SEPARATORS)
        .filter(|cell| !cell.is_empty())
        .count()
}
