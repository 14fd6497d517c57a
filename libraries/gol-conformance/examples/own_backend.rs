//! A whole backend, which keeps its alive cells in a set, and the line that tests it.
//! `cargo test --example own_backend` runs the conformance suite on it.
#![expect(clippy::print_stdout, reason = "the example shows its result")]

use std::collections::BTreeSet;
use std::sync::Arc;

use gol_core::{Backend, CellState, Coordinate, Error, Grid, tick};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct MyGrid {
    /// The set is shared, so that a grid is cheap to clone.
    alive: Arc<BTreeSet<Coordinate>>,
}

impl Grid for MyGrid {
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
        // The cells that participate are the alive cells and their neighbours.
        let participating = self.alive.iter().flat_map(Coordinate::neighbourhood);
        let alive = participating.filter(|cell| next(cell).is_alive()).collect();
        Self {
            alive: Arc::new(alive),
        }
    }
}

impl Backend for MyGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut alive = BTreeSet::new();
        for cell in cells {
            // This refuses a cell that is so far away that its coordinates might overflow.
            alive.insert(cell.within_range()?);
        }
        Ok(Self {
            alive: Arc::new(alive),
        })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }
}

#[cfg(test)]
gol_conformance::conformance!(MyGrid, [Unbounded]);

fn main() -> Result<(), Error> {
    let glider = MyGrid::from_picture(".O.\n..O\nOOO")?;
    print!("{}", tick(&glider).picture());
    Ok(())
}
