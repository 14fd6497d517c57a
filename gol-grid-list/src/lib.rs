//! The functional programmer's backend: a generation is a persistent linked list of its alive
//! cells.
//!
//! ```
//! use gol_grid_list::{Backend, CellState, ListGrid, tick};
//!
//! let pair: ListGrid = "OO".parse()?;
//! let mut blinker = pair.clone();
//! blinker.set_cell(-1, 0, CellState::Alive)?; // One new link, in front of those of `pair`.
//! assert_eq!(tick(&blinker).to_string(), "O\nO\nO\n");
//! assert_eq!(pair.to_string(), "OO\n");
//! # Ok::<(), gol_grid_list::Error>(())
//! ```
//!
//! This crate re-exports all of `gol-core`, so this one dependency is enough.

mod counting;
mod list;

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

#[doc(no_inline)]
pub use gol_core::*;

use crate::counting::neighbourhood_counts;
use crate::list::List;

/// The unbounded plane, as a list of alive cells in reading order: by row, and then by column.
#[derive(Clone, Default)]
pub struct ListGrid {
    alive: List<Coordinate>,
}

impl ListGrid {
    /// The cells must be in reading order, with no repeats.
    fn from_sorted(alive: Vec<Coordinate>) -> Self {
        Self {
            alive: List::default().prepend_all(alive),
        }
    }
}

impl Grid for ListGrid {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.alive.iter().any(|alive| alive == cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        let distance = |other: &Coordinate| other.x.abs_diff(cell.x).max(other.y.abs_diff(cell.y));
        self.alive
            .iter()
            .filter(|alive| distance(alive) == 1)
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating: BTreeSet<Coordinate> = self
            .alive
            .iter()
            .flat_map(Coordinate::neighbourhood)
            .collect();
        let alive = participating
            .into_iter()
            .filter(|cell| next(cell).is_alive());
        Self::from_sorted(alive.collect())
    }

    /// Computes the next generation in linear time. The default would use the three methods above,
    /// and so walk the whole list for every cell.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let alive: Vec<Coordinate> = self.alive_cells().collect();
        let counts = neighbourhood_counts(&alive);

        // `counts` and `alive` are both in reading order, so walk them side by side. A counted
        // cell is alive now if it equals the next entry of `alive`.
        let mut remaining_alive = alive.into_iter().peekable();
        let mut next = Vec::new();
        for (cell, alive_in_3x3) in counts {
            let is_alive = remaining_alive.next_if_eq(&cell).is_some();
            let alive_neighbours = alive_in_3x3 - u8::from(is_alive);
            if rules(is_alive.into(), alive_neighbours).is_alive() {
                next.push(cell);
            }
        }
        Self::from_sorted(next)
    }
}

impl Backend for ListGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut alive = Vec::new();
        for cell in cells {
            alive.push(cell.within_range()?);
        }
        alive.sort_unstable();
        alive.dedup();
        Ok(Self::from_sorted(alive))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }

    /// Copies the links before the cell, and shares those after it with the old list.
    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        let cell = Coordinate::new(x, y);
        let mut front: Vec<Coordinate> = self
            .alive_cells()
            .take_while(|other| *other < cell)
            .collect();
        if state.is_alive() {
            front.push(cell.within_range()?);
        }
        let back = self.alive.skip_while(|other| *other <= cell);
        self.alive = back.prepend_all(front);
        Ok(())
    }
}

impl PartialEq for ListGrid {
    fn eq(&self, other: &Self) -> bool {
        self.alive_cells().eq(other.alive_cells())
    }
}

impl Eq for ListGrid {}

impl Hash for ListGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let cells: Vec<Coordinate> = self.alive_cells().collect();
        cells.hash(state);
    }
}

impl_std_traits!(ListGrid);

#[cfg(test)]
mod tests;
