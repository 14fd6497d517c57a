//! A cell is dead or alive.

/// What a cell is in one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// `true` is alive.
impl From<bool> for CellState {
    #[inline]
    fn from(alive: bool) -> Self {
        if alive { Self::Alive } else { Self::Dead }
    }
}
