//! The *background*, which is the state of empty space under a two-state rule.
//!
//! The background is normally dead. But in a rule with *B0*, a dead cell with no alive neighbours
//! is born, so the whole infinite plane comes alive at once. Such a pattern cannot be stored as its
//! alive cells. As in Golly, it is stored as the cells that differ from the background.

use crate::CellState::{self, Alive, Dead};

/// Whether the number of a generation is even or odd.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parity {
    Even,
    Odd,
}

impl Parity {
    /// The parity of the following generation.
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

/// How empty space behaves under a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Background {
    /// The rule has no B0.
    AlwaysDead,
    /// The rule has B0, and a cell whose neighbours are all alive survives. By convention, empty
    /// space is alive even in generation 0.
    AlwaysAlive,
    /// The rule has B0, and a cell whose neighbours are all alive dies. Empty space is dead in even
    /// generations, and alive in odd ones.
    Flashing,
}

impl Background {
    /// The state of empty space in the generations of this parity.
    pub(crate) fn state(self, parity: Parity) -> CellState {
        match (self, parity) {
            (Self::AlwaysDead, _) | (Self::Flashing, Parity::Even) => Dead,
            (Self::AlwaysAlive, _) | (Self::Flashing, Parity::Odd) => Alive,
        }
    }
}
