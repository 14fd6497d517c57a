//! A backend that is a board of fixed size, and the lines that test it.
//! `cargo test --example fixed_board` runs the conformance suite on it.
#![expect(clippy::print_stdout, reason = "the example shows its result")]

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

const WIDTH: usize = 64;
const HEIGHT: usize = 48;

/// A board of `WIDTH` by `HEIGHT` cells. If `WRAPS` is true, each edge is joined to the opposite
/// edge. Otherwise the cells past the edges are dead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board<const WRAPS: bool> {
    /// True for each alive cell.
    rows: Vec<Vec<bool>>,
}

#[cfg(test)]
type FixedBoard = Board<false>;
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

// Each line makes a module of tests, with the name that comes before the colon.
#[cfg(test)]
gol_conformance::conformance!(fixed: FixedBoard, [Fixed(WIDTH, HEIGHT)]);
#[cfg(test)]
gol_conformance::conformance!(wrapping: WrappingBoard, [Wrapping(WIDTH, HEIGHT)]);

fn main() -> Result<(), Error> {
    // The glider is 3x3 cells, and starts in the bottom right corner.
    let x = WIDTH as i64 - 3;
    let y = HEIGHT as i64 - 3;
    let glider = WrappingBoard::builder()
        .picture_at(x, y, ".O.\n..O\nOOO")
        .build()?;

    // In 16 generations it moves 4 cells right and 4 down, which brings it round to the top left.
    let later = glider.after(16);
    // Show 6 columns and 5 rows, from (0, 0).
    print!("{}", later.picture().frame(0, 0, 6, 5));
    Ok(())
}
