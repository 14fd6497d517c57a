//! Step 1: keep the alive cells in a set, and let `tick` do the rest.

use std::collections::BTreeSet;

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

/// A grid with no edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Set {
    /// A cell that is not in this set is dead.
    pub alive: BTreeSet<Coordinate>,
}

impl Grid for Set {
    // Each backend chooses how to name a cell. This one uses the library's `Coordinate`: an `x` and
    // a `y`, in `i64`.
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        if self.alive.contains(cell) {
            CellState::Alive
        } else {
            CellState::Dead
        }
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        cell.neighbours()
            .filter(|neighbour| self.at(neighbour).is_alive())
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        // A cell's neighbourhood is the cell itself and its eight neighbours.
        let participating: BTreeSet<Coordinate> = self
            .alive
            .iter()
            .flat_map(Coordinate::neighbourhood)
            .collect();
        let alive = participating
            .into_iter()
            .filter(|cell| next(cell).is_alive())
            .collect();
        Self { alive }
    }
}

impl Backend for Set {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut alive = BTreeSet::new();
        for cell in cells {
            // `within_range` refuses a cell so far out that its `i64` might overflow as the pattern
            // grows.
            alive.insert(cell.within_range()?);
        }
        Ok(Self { alive })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }
}

/// `cargo run --release -p steps --example step1_set`
pub fn main() -> Result<(), Error> {
    steps::run_r_pentomino::<Set>()
}
