//! A backend that is a board of fixed size, and the lines that test it.
//! `cargo test --example fixed_board` runs the conformance suite on it.
#![expect(clippy::print_stdout, reason = "the example shows its result")]

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

const WIDTH: usize = 64;
const HEIGHT: usize = 48;

/// If `WRAPS` is true, each edge is joined to the opposite edge. Otherwise the cells past the edges
/// are dead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board<const WRAPS: bool> {
    /// True for each alive cell.
    rows: Vec<Vec<bool>>,
}

type WrappingBoard = Board<true>;

fn every_cell() -> impl Iterator<Item = Coordinate> {
    (0..HEIGHT as i64).flat_map(|y| (0..WIDTH as i64).map(move |x| Coordinate::new(x, y)))
}

impl<const WRAPS: bool> Grid for Board<WRAPS> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        let mut cell = *cell;
        if WRAPS {
            cell.x = cell.x.rem_euclid(WIDTH as i64);
            cell.y = cell.y.rem_euclid(HEIGHT as i64);
        }
        match cell.within_board(WIDTH, HEIGHT) {
            Ok((column, row)) if self.rows[row][column] => CellState::Alive,
            _ => CellState::Dead,
        }
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        cell.neighbours()
            .filter(|neighbour| self.at(neighbour).is_alive())
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let alive_next = every_cell().filter(|cell| next(cell).is_alive());
        Self::from_alive_cells(alive_next).expect("every cell is on the board")
    }
}

impl<const WRAPS: bool> Backend for Board<WRAPS> {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut rows = vec![vec![false; WIDTH]; HEIGHT];
        for cell in cells {
            let (column, row) = cell.within_board(WIDTH, HEIGHT)?;
            rows[row][column] = true;
        }
        Ok(Self { rows })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        every_cell().filter(|cell| self.at(cell).is_alive())
    }
}

#[cfg(test)]
gol_conformance::conformance!(dead_edges: Board<false>, [Fixed(WIDTH, HEIGHT)]);
#[cfg(test)]
gol_conformance::conformance!(joined_edges: WrappingBoard, [Wrapping(64, 48)]);

fn main() -> Result<(), Error> {
    // The glider leaves by the bottom right corner, and comes back at the top left.
    let glider = WrappingBoard::builder()
        .picture_at(61, 45, ".O.\n..O\nOOO")
        .build()?;
    let top_left_corner = glider.after(16).picture().frame(0, 0, 6, 5);
    print!("{top_left_corner}");
    Ok(())
}
