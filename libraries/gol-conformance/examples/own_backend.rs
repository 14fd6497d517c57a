//! A whole backend, and its proof. `cargo test --example own_backend` runs the suite on it.
#![allow(clippy::print_stdout)]

use std::{collections::BTreeSet, sync::Arc};

use gol_core::{Backend, CellState, Coordinate, Error, Grid, tick};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct MyGrid(Arc<BTreeSet<Coordinate>>);

impl Grid for MyGrid {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.0.contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        cell.neighbours()
            .filter(|neighbour| self.0.contains(neighbour))
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        Self(Arc::new(
            self.0
                .iter()
                .flat_map(Coordinate::neighbourhood)
                .filter(|cell| next(cell).is_alive())
                .collect(),
        ))
    }
}

impl Backend for MyGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        Ok(Self(Arc::new(
            cells
                .into_iter()
                .map(Coordinate::within_range)
                .collect::<Result<_, _>>()?,
        )))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.0.iter().copied()
    }
}

#[cfg(test)]
gol_conformance::conformance!(MyGrid, [Unbounded]);

fn main() -> Result<(), Error> {
    print!(
        "{}",
        tick(&MyGrid::from_picture(".O.\n..O\nOOO")?).picture()
    );
    Ok(())
}
