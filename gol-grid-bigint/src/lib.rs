//! A truly infinite backend: coordinates are big integers, so there is no edge to reach.
//!
//! ```
//! use gol_grid_bigint::{Backend, BigInt, BigIntGrid, tick};
//!
//! let googol = BigInt::from(10).pow(100);
//! let blinker = BigIntGrid::builder().picture_at(googol, 0, "OOO").build()?;
//! assert_eq!(tick(&blinker).to_string(), "O\nO\nO\n");
//! # Ok::<(), gol_grid_bigint::Error>(())
//! ```
//!
//! This crate re-exports all of `gol-core`, so this one dependency is enough.

mod ranks;

use std::collections::BTreeSet;
use std::sync::Arc;

#[doc(no_inline)]
pub use gol_core::*;
use gol_grid_set::SetGrid;

use crate::ranks::Ranks;

/// The unbounded plane, as an ordered set of alive cells with coordinates of any size.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigIntGrid {
    alive: Arc<BTreeSet<Coordinate<BigInt>>>,
}

impl BigIntGrid {
    fn of(alive: impl IntoIterator<Item = Coordinate<BigInt>>) -> Self {
        Self {
            alive: Arc::new(alive.into_iter().collect()),
        }
    }
}

impl Grid for BigIntGrid {
    type Coordinate = Coordinate<BigInt>;

    fn at(&self, cell: &Self::Coordinate) -> CellState {
        self.alive.contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Self::Coordinate) -> u8 {
        cell.neighbours()
            .filter(|neighbour| self.alive.contains(neighbour))
            .count() as u8
    }

    fn map_participating_cells(
        &self,
        next: impl Fn(&Self::Coordinate) -> CellState + Sync,
    ) -> Self {
        let participating: BTreeSet<_> = self
            .alive
            .iter()
            .flat_map(Coordinate::neighbourhood)
            .collect();
        let alive = participating
            .into_iter()
            .filter(|cell| next(cell).is_alive());
        Self::of(alive)
    }

    /// Gives the same result as the default, which uses the three methods above, but is faster.
    ///
    /// The rules care only which cells touch. So each participating column and row is given a small
    /// number, its *rank*, and a [`SetGrid`] does the tick with ranks for coordinates.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let columns = Ranks::around(self.alive.iter().map(|cell| &cell.x));
        let rows = Ranks::around(self.alive.iter().map(|cell| &cell.y));
        let ranked: SetGrid = self
            .alive
            .iter()
            .map(|cell| (columns.rank(&cell.x), rows.rank(&cell.y)))
            .collect();
        let ticked = ranked.apply_simultaneously(rules);

        // `Self::of` has less work if the cells are already in order. Ranks sort in the same order
        // as the big integers that they stand for, and are faster to compare.
        let mut next: Vec<Coordinate<i64>> = ticked.iter().collect();
        next.sort_unstable();
        let unranked =
            |cell: &Coordinate<i64>| Coordinate::new(columns.value(cell.x), rows.value(cell.y));
        Self::of(next.iter().map(unranked))
    }
}

impl Backend for BigIntGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Self::Coordinate>) -> Result<Self, Error> {
        Ok(Self::of(cells))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Self::Coordinate> {
        self.alive.iter().cloned()
    }

    fn population(&self) -> u64 {
        self.alive.len() as u64
    }

    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        let cell = Self::cell(x, y);
        // This copies the set only if a clone of the grid shares it.
        let alive = Arc::make_mut(&mut self.alive);
        match state {
            CellState::Alive => alive.insert(cell),
            CellState::Dead => alive.remove(&cell),
        };
        Ok(())
    }
}

impl_std_traits!(BigIntGrid);
