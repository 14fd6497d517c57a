//! The `Grid` trait: all that the four rules need from a backend.

use crate::CellState;

/// One generation of cells: all that the rules need to know about where cells are kept.
///
/// # Requirements for implementors
///
/// - A grid is a value. These methods never change it, and an old generation stays valid for ever.
/// - A cell **participates** if it is alive or has an alive neighbour. All other cells stay dead.
/// - Queries accept any coordinate, and never overflow.
///
/// The crate `gol-conformance` checks all of this with one line.
///
/// # Requirements for callers
///
/// Closures must be pure: a grid may call them any number of times, in any order, on any thread.
pub trait Grid: Sized + Sync {
    /// How this grid names a cell.
    type Coordinate;

    /// The state of one cell.
    fn at(&self, coordinate: &Self::Coordinate) -> CellState;

    /// How many of the eight cells around this one are alive.
    fn number_of_alive_neighbours(&self, coordinate: &Self::Coordinate) -> u8;

    /// A new grid, in which each participating cell has the state that `next` gives for it.
    /// A board of fixed size may let all of its cells participate.
    fn map_participating_cells(&self, next: impl Fn(&Self::Coordinate) -> CellState + Sync)
    -> Self;

    /// A new grid, in which `rules` has decided each participating cell from its state and its
    /// number of alive neighbours. `rules` is not asked about a dead cell with no alive neighbours,
    /// except perhaps on a board of fixed size.
    ///
    /// The three methods above define it. A backend that knows a faster way to the same grid
    /// overrides it, and the conformance suite compares the two.
    /// [`LifeLike::from_fn`](crate::LifeLike::from_fn) turns `rules` into a table, for a backend
    /// that decides many cells at a time.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        self.map_participating_cells(|cell| {
            rules(self.at(cell), self.number_of_alive_neighbours(cell))
        })
    }
}
