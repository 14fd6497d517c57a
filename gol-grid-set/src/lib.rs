//! The plainest backend: a generation is the set of its alive cells.
//!
//! ```
//! use gol_core::{Backend, tick};
//! use gol_grid_set::SetGrid;
//!
//! let glider = SetGrid::from_picture(".O.\n..O\nOOO")?;
//! assert_eq!(tick(&glider).to_string(), "O.O\n.OO\n.O.\n");
//! # Ok::<(), gol_core::Error>(())
//! ```

mod hasher;

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

type Cells = HashSet<Coordinate, hasher::Folded>;

/// The unbounded plane, as a hash set of alive cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetGrid {
    alive: Arc<Cells>,
}

impl Grid for SetGrid {
    type Coordinate = Coordinate;

    fn at(&self, coordinate: &Coordinate) -> CellState {
        self.alive.contains(coordinate).into()
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        coordinate.neighbours().filter(|neighbour| self.alive.contains(neighbour)).count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating: Cells = self.alive.iter().flat_map(Coordinate::neighbourhood).collect();
        Self { alive: Arc::new(participating.into_iter().filter(|cell| next(cell).is_alive()).collect()) }
    }
}

impl Backend for SetGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Ok(Self { alive: Arc::new(cells.into_iter().map(Coordinate::within_range).collect::<Result<_, _>>()?) })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }
}

impl Hash for SetGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A sum does not depend on the order in which the set lists its cells.
        self.alive.iter().map(|cell| self.alive.hasher().hash_one(cell)).fold(0, u64::wrapping_add).hash(state);
    }
}

impl fmt::Display for SetGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}
