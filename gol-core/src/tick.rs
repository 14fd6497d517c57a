//! The specification: Conway's four rules. Start here.

use crate::CellState::{self, Alive, Dead};
use crate::Grid;

/// The next generation: Conway's four rules, applied to every cell simultaneously.
///
/// 1. An alive cell with fewer than two alive neighbours dies, as if by under-population.
/// 2. An alive cell with two or three alive neighbours lives on.
/// 3. An alive cell with more than three alive neighbours dies, as if by over-population.
/// 4. A dead cell with exactly three alive neighbours comes alive, as if by reproduction.
///
/// ```
/// use gol_core::{Backend, tick};
/// use gol_grid_set::SetGrid;
///
/// let corner = SetGrid::from_picture("OO\nO.")?;
/// assert_eq!(tick(&corner), SetGrid::from_picture("OO\nOO")?);
/// # Ok::<(), gol_core::Error>(())
/// ```
pub fn tick<G: Grid>(generation: &G) -> G {
    generation.apply_simultaneously(tick_cell)
}

/// The next state of one cell.
pub fn tick_cell(cell: CellState, alive_neighbours: u8) -> CellState {
    match (cell, alive_neighbours) {
        (Alive, ..2) => Dead,    // under-population
        (Alive, 2 | 3) => Alive, // lives on
        (Alive, 4..) => Dead,    // over-population
        (Dead, 3) => Alive,      // reproduction
        (Dead, _) => Dead,
    }
}

/// Every generation from `seed` on, the seed first.
///
/// ```
/// use gol_core::{Backend, generations};
/// use gol_grid_set::SetGrid;
///
/// let diehard = SetGrid::from_picture("......O.\nOO......\n.O...OOO")?;
/// assert_eq!(
///     generations(diehard).position(|grid| grid.is_empty()),
///     Some(130)
/// );
/// # Ok::<(), gol_core::Error>(())
/// ```
pub fn generations<G: Grid + Clone>(seed: G) -> Generations<G> {
    Generations {
        latest: seed,
        started: false,
    }
}

/// The endless iterator that [`generations`] returns. It ticks only when asked.
#[derive(Clone, Debug)]
pub struct Generations<G> {
    latest: G,
    started: bool,
}

impl<G: Grid + Clone> Iterator for Generations<G> {
    type Item = G;

    fn next(&mut self) -> Option<G> {
        if self.started {
            self.latest = tick(&self.latest);
        }
        self.started = true;
        Some(self.latest.clone())
    }
}
