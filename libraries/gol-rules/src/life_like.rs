//! Life-like rules: those in which only the number of alive neighbours matters.

use crate::CellState::{self, Alive, Dead};

/// A rule that looks only at a cell and at how many of its eight neighbours are alive.
///
/// ```
/// use gol_rules::{CellState::*, LifeLike};
///
/// assert_eq!(LifeLike::conway().next(Dead, 3), Alive);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LifeLike {
    /// For a dead and for an alive cell: bit `n` is set if `n` neighbours make it alive.
    pub(crate) counts: [u16; 2],
}

impl LifeLike {
    /// Conway's rule, `B3/S23`: a cell is born with three neighbours, and survives with two or
    /// three.
    pub fn conway() -> Self {
        Self {
            counts: [1 << 3, (1 << 2) | (1 << 3)],
        }
    }

    /// Asks `rules` about each state and number of neighbours. A dead cell with no alive neighbour
    /// stays dead, unasked.
    pub fn from_fn(rules: impl Fn(CellState, u8) -> CellState) -> Self {
        Self::tabulate(|cell, count| (cell, count) != (Dead, 0) && rules(cell, count).is_alive())
    }

    pub(crate) fn tabulate(lives: impl Fn(CellState, u8) -> bool) -> Self {
        Self {
            counts: [Dead, Alive]
                .map(|cell| (0..=8).fold(0, |bits, n| bits | (u16::from(lives(cell, n)) << n))),
        }
    }

    /// The next state of a cell with this many alive neighbours.
    #[inline]
    pub fn next(&self, cell: CellState, alive_neighbours: u8) -> CellState {
        (alive_neighbours <= 8 && (self.counts[cell as usize] >> alive_neighbours) & 1 == 1).into()
    }
}
