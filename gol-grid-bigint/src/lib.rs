//! A truly infinite backend: coordinates are big integers, so there is no edge to reach.
//!
//! ```
//! use gol_core::{Backend, BigInt, tick};
//! use gol_grid_bigint::BigIntGrid;
//!
//! let googol = BigInt::from(10).pow(100);
//! let blinker = BigIntGrid::builder().picture_at(googol, 0, "OOO").build()?;
//! assert_eq!(tick(&blinker).to_string(), "O\nO\nO\n");
//! # Ok::<(), gol_core::Error>(())
//! ```

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use gol_core::{Backend, BigInt, CellState, Coordinate, Error, Grid};

/// The unbounded plane, as an ordered set of alive cells with coordinates of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BigIntGrid {
    alive: Arc<BTreeSet<Coordinate<BigInt>>>,
}

impl Grid for BigIntGrid {
    type Coordinate = Coordinate<BigInt>;

    fn at(&self, coordinate: &Self::Coordinate) -> CellState {
        self.alive.contains(coordinate).into()
    }

    fn number_of_alive_neighbours(&self, coordinate: &Self::Coordinate) -> u8 {
        coordinate.neighbours().filter(|neighbour| self.alive.contains(neighbour)).count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Self::Coordinate) -> CellState + Sync) -> Self {
        let mut participating = BTreeSet::new();
        participating.extend(self.alive.iter().flat_map(Coordinate::neighbourhood));
        Self { alive: Arc::new(participating.into_iter().filter(|cell| next(cell).is_alive()).collect()) }
    }
}

impl Backend for BigIntGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Self::Coordinate>) -> Result<Self, Error> {
        Ok(Self { alive: Arc::new(cells.into_iter().collect()) })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Self::Coordinate> {
        self.alive.iter().cloned()
    }
}

impl fmt::Display for BigIntGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}
