//! The state of a cell.
//!
//! Under a two-state rule a cell is dead or alive. Under other rules its state is a `u8`.

use std::fmt;

/// The most states that a rule can have, so that every state fits in a `u8`.
pub(crate) const MAX_STATE_COUNT: u16 = 256;

/// Whether a cell is dead or alive in one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum CellState {
    /// The cell is empty.
    #[default]
    Dead,
    /// The cell is populated.
    Alive,
}

impl CellState {
    /// Whether this is [`CellState::Alive`].
    #[inline]
    pub fn is_alive(self) -> bool {
        self == Self::Alive
    }
}

/// Converts `true` to `Alive`, and `false` to `Dead`.
impl From<bool> for CellState {
    #[inline]
    fn from(alive: bool) -> Self {
        if alive { Self::Alive } else { Self::Dead }
    }
}

/// Prints `alive` or `dead`.
impl fmt::Display for CellState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_alive() { "alive" } else { "dead" })
    }
}
