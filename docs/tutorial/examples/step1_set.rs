//! Step 1: keep the alive cells in a set, and let `tick` do the rest.

use std::collections::BTreeSet;

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

/// The alive cells. Every other cell of the plane is dead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Set(pub BTreeSet<Coordinate>);

impl Grid for Set {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        if self.0.contains(cell) { CellState::Alive } else { CellState::Dead }
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        cell.neighbours().filter(|neighbour| self.at(neighbour).is_alive()).count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating: BTreeSet<Coordinate> = self.0.iter().flat_map(Coordinate::neighbourhood).collect();
        Self(participating.into_iter().filter(|cell| next(cell).is_alive()).collect())
    }
}

impl Backend for Set {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        // A cell so far out that it might overflow is refused.
        cells.into_iter().map(Coordinate::within_range).collect::<Result<_, _>>().map(Self)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.0.iter().copied()
    }
}

#[cfg(test)]
gol_conformance::conformance!(Set, [Unbounded]);

/// `cargo run --release --example step1_set`
pub fn main() -> Result<(), Error> {
    tutorial::run_r_pentomino::<Set>()
}
