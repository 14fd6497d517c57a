//! A board of fixed size, and its proof. `cargo test --example fixed_board` runs the suite on it.
#![allow(clippy::print_stdout)]

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

const WIDTH: usize = 64;
const HEIGHT: usize = 48;

/// With `WRAPS`, each edge is joined to the opposite one. Without it, the cells past the edges are
/// dead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board<const WRAPS: bool>(Vec<Vec<bool>>);

fn every_cell() -> impl Iterator<Item = Coordinate> {
    (0..HEIGHT as i64).flat_map(|y| (0..WIDTH as i64).map(move |x| Coordinate::new(x, y)))
}

impl<const WRAPS: bool> Grid for Board<WRAPS> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        let wrapped = || {
            Coordinate::new(
                cell.x.rem_euclid(WIDTH as i64),
                cell.y.rem_euclid(HEIGHT as i64),
            )
        };
        let cell = if WRAPS { wrapped() } else { *cell };
        cell.within_board(WIDTH, HEIGHT)
            .is_ok_and(|(column, row)| self.0[row][column])
            .into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        cell.neighbours()
            .filter(|neighbour| self.at(neighbour).is_alive())
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        Self::from_alive_cells(every_cell().filter(|cell| next(cell).is_alive()))
            .expect("every cell is on the board")
    }
}

impl<const WRAPS: bool> Backend for Board<WRAPS> {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut rows = vec![vec![false; WIDTH]; HEIGHT];
        for cell in cells {
            let (column, row) = cell.within_board(WIDTH, HEIGHT)?;
            rows[row][column] = true;
        }
        Ok(Self(rows))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        every_cell().filter(|cell| self.at(cell).is_alive())
    }
}

#[cfg(test)]
gol_conformance::conformance!(dead_edges: Board<false>, [Fixed(WIDTH, HEIGHT)]);
#[cfg(test)]
gol_conformance::conformance!(joined_edges: Board<true>, [Wrapping(64, 48)]);

fn main() -> Result<(), Error> {
    // The glider leaves by the bottom right corner, and comes back at the top left.
    let glider = Board::<true>::builder()
        .picture_at(61, 45, ".O.\n..O\nOOO")
        .build()?;
    print!("{}", glider.after(16).picture().frame(0, 0, 6, 5));
    Ok(())
}
