//! The plainest backend: a generation is the set of its alive cells.
//!
//! ```
//! use gol_grid_set::{Backend, SetGrid, tick};
//!
//! let glider: SetGrid = ".O.\n..O\nOOO".parse()?;
//! assert_eq!(tick(&glider).to_string(), "O.O\n.OO\n.O.\n");
//! assert_eq!(tick(&glider).population(), 5);
//! # Ok::<(), gol_grid_set::Error>(())
//! ```
//!
//! This crate re-exports all of `gol-core`, so this one dependency is enough.

mod hasher;
mod tallies;

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

#[doc(no_inline)]
pub use gol_core::*;

use crate::hasher::CellHashing;
use crate::tallies::{Tallies, Tally};

type Cells = HashSet<Coordinate, CellHashing>;

/// The unbounded plane, as a hash set of alive cells.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct SetGrid {
    alive: Arc<Cells>,
}

impl SetGrid {
    /// Takes a `Vec`, and not an iterator, so that the set is allocated once, at its full size.
    fn of(alive: Vec<Coordinate>) -> Self {
        Self {
            alive: Arc::new(alive.into_iter().collect()),
        }
    }
}

impl Grid for SetGrid {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.alive.contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        cell.neighbours()
            .filter(|neighbour| self.alive.contains(neighbour))
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating: Cells = self
            .alive
            .iter()
            .flat_map(Coordinate::neighbourhood)
            .collect();
        let alive = participating
            .into_iter()
            .filter(|cell| next(cell).is_alive());
        Self::of(alive.collect())
    }

    /// The same grid as the three methods above give, but faster, by counting outwards from the
    /// alive cells.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let mut tallies = Tallies::for_population(self.alive.len());
        for &cell in self.alive.iter() {
            tallies.add_alive_cell(cell);
        }
        let will_be_alive = |tally: Tally| rules(tally.state, tally.alive_neighbours).is_alive();
        Self::of(tallies.cells_where(will_be_alive))
    }
}

impl Backend for SetGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let alive: Result<Vec<_>, _> = cells.into_iter().map(Coordinate::within_range).collect();
        Ok(Self::of(alive?))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }

    fn population(&self) -> u64 {
        self.alive.len() as u64
    }

    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        let cell = Coordinate::new(x, y);
        // This copies the set only if a clone of the grid shares it.
        let alive = Arc::make_mut(&mut self.alive);
        match state {
            CellState::Alive => alive.insert(cell.within_range()?),
            CellState::Dead => alive.remove(&cell),
        };
        Ok(())
    }
}

impl Hash for SetGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal sets may list their cells in different orders, and a sum is the same in any order.
        let hashes = self
            .alive
            .iter()
            .map(|cell| self.alive.hasher().hash_one(cell));
        let sum = hashes.fold(0, u64::wrapping_add);
        sum.hash(state);
    }
}

impl_std_traits!(SetGrid);
