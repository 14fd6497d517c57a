//! The symbols that a picture is drawn with.

use super::looks::MOSTLY;
use super::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symbols {
    pub(super) alive: &'static str,
    /// Empty if the dead cells are blanks.
    pub(super) dead: &'static str,
    /// Whether blanks, commas or semicolons stand between the cells, as in a table.
    pub(super) is_table: bool,
}

impl Symbols {
    /// Those of plaintext and Life 1.05. Only among them can a digit be a count.
    pub(super) const USUAL: Self = Self {
        alive: "Oo*",
        dead: ".",
        is_table: false,
    };
    pub(super) const ALIVE: [&'static str; 6] = ["xX", "1", "#", "@", "*", "Oo"];
    /// A nought is dead only beside another symbol for alive.
    pub(super) const DEAD: [&'static str; 5] = [".", "0", "-", "_", "Oo"];
    pub(super) const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

    /// Whether the line is a row, perhaps with a mistake in it.
    pub(super) fn is_row(self, line: Text<'_>) -> bool {
        let more = match self {
            Self::USUAL => "0123456789",
            _ if self.is_table => ",;",
            _ => "",
        };
        line.contains(|symbol| self.alive.contains(symbol) || self.dead.contains(symbol))
            && line.is_mostly(&[self.alive, self.dead, more].concat(), MOSTLY)
    }

    pub(super) fn is_comment(self, line: Text<'_>) -> bool {
        line.starts_with('!')
            || (line.starts_with('#') && !(self.alive == "#" && self.is_row(line)))
    }

    /// The symbols of a line that is nothing but alive cells, or both alive and dead ones.
    pub(super) fn of_row(line: Text<'_>) -> Option<Self> {
        let cells = || {
            line.chars()
                .filter(|symbol| !Self::SEPARATORS.contains(symbol))
        };
        let among = |kinds: &[&'static str], but| {
            kinds
                .iter()
                .copied()
                .find(|&kind| kind != but && cells().take(1 << 12).any(|cell| kind.contains(cell)))
        };
        let alive = among(&Self::ALIVE, "")?;
        let dead = among(&Self::DEAD, alive).unwrap_or_default();
        let is_table = !dead.is_empty()
            && line.contains(Self::SEPARATORS)
            && line.split(Self::SEPARATORS).all(|cell| cell.len() <= 1);
        let is_all_cells = cells().all(|cell| alive.contains(cell) || dead.contains(cell));
        (is_all_cells && (is_table || !line.contains([',', ';']))).then_some(Self {
            alive,
            dead,
            is_table,
        })
    }

    /// Whether [`USUAL`](Self::USUAL) covers them.
    pub(super) fn are_usual(self) -> bool {
        Self::USUAL.alive.contains(self.alive)
            && Self::USUAL.dead.contains(self.dead)
            && !self.is_table
    }
}
