//! Life-like rules: those in which a cell's next state depends only on its own state and on the
//! number of its alive neighbours.

use crate::CellState::{self, Alive, Dead};

const MAX_NEIGHBOURS: u8 = 8;

/// A rule that looks only at a cell and at how many of its eight neighbours are alive.
///
/// ```
/// use gol_rules::{CellState::*, LifeLike};
///
/// assert_eq!(LifeLike::conway().next(Dead, 3), Alive);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LifeLike {
    /// Two masks, indexed by the cell's `CellState`: one for birth, and one for survival. Bit `n`
    /// is set if a cell with `n` alive neighbours is alive in the next generation.
    counts: [u16; 2],
}

impl LifeLike {
    /// Conway's rule, `B3/S23`: a cell is born with three neighbours, and survives with two or
    /// three.
    pub fn conway() -> Self {
        let birth = 1 << 3;
        let survival = (1 << 2) | (1 << 3);
        Self {
            counts: [birth, survival],
        }
    }

    /// Builds a rule by calling `next_state` with each state and each number of alive neighbours.
    ///
    /// A dead cell with no alive neighbours always stays dead, and `next_state` is not called for
    /// that case.
    pub fn from_fn(next_state: impl Fn(CellState, u8) -> CellState) -> Self {
        Self::from_fn_allowing_b0(|cell, alive_neighbours| match (cell, alive_neighbours) {
            (Dead, 0) => Dead,
            _ => next_state(cell, alive_neighbours),
        })
    }

    /// Like [`from_fn`](Self::from_fn), but the rule may have B0: birth with no alive neighbours.
    pub(crate) fn from_fn_allowing_b0(next_state: impl Fn(CellState, u8) -> CellState) -> Self {
        let mut counts = [0; 2];
        for cell in [Dead, Alive] {
            for alive_neighbours in 0..=MAX_NEIGHBOURS {
                if next_state(cell, alive_neighbours).is_alive() {
                    counts[cell as usize] |= 1 << alive_neighbours;
                }
            }
        }
        Self { counts }
    }

    /// The next state of a cell with this many alive neighbours.
    #[inline]
    pub fn next(&self, cell: CellState, alive_neighbours: u8) -> CellState {
        if alive_neighbours > MAX_NEIGHBOURS {
            return Dead;
        }
        let counts = self.counts[cell as usize];
        let is_alive_next = (counts >> alive_neighbours) & 1 == 1;
        CellState::from(is_alive_next)
    }
}
