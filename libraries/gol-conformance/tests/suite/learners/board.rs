//! A backend that is a board of fixed size, as a learner might write it. It is correct except for
//! whichever [`Bug`] is planted.

use gol_core::{Backend, CellState, Coordinate, Error, Grid, Rectangle};

use super::bugs::{Bug, apply_rules, count_neighbours, is_planted};

/// A board with dead cells past its edges.
pub(crate) type FixedBoard<const WIDTH: i64 = 64, const HEIGHT: i64 = 48> =
    Board<false, WIDTH, HEIGHT>;

/// A board on which each edge is joined to the opposite edge.
pub(crate) type WrappingBoard<const WIDTH: i64 = 64, const HEIGHT: i64 = 48> =
    Board<true, WIDTH, HEIGHT>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board<const WRAPS: bool, const WIDTH: i64, const HEIGHT: i64> {
    /// True for each alive cell.
    rows: Vec<Vec<bool>>,
}

impl<const WRAPS: bool, const WIDTH: i64, const HEIGHT: i64> Board<WRAPS, WIDTH, HEIGHT> {
    fn empty() -> Self {
        Self {
            rows: vec![vec![false; WIDTH as usize]; HEIGHT as usize],
        }
    }

    fn every_cell() -> impl Iterator<Item = Coordinate> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Coordinate::new(x, y)))
    }

    fn set(&mut self, cell: Coordinate, state: CellState) {
        self.rows[cell.y as usize][cell.x as usize] = state.is_alive();
    }

    /// Whether the neighbour at (`x`, `y`) is alive. That position may be past an edge.
    fn is_neighbour_alive(&self, x: i64, y: i64) -> bool {
        let is_negative = x < 0 || y < 0;
        if is_planted(Bug::SkipsIndexZero) && (x == 0 || y == 0) {
            return false;
        }
        if is_planted(Bug::SeesLifePastTheEdge) && is_negative {
            return true;
        }
        if is_planted(Bug::StepsOffTheBoard) && !is_negative {
            // This panics past the right or bottom edge.
            return self.rows[y as usize][x as usize];
        }
        let (x, y) = Self::cell_to_read(x, y);
        self.is_alive(x, y)
    }

    /// The cell that is read for the neighbour at (`x`, `y`).
    fn cell_to_read(x: i64, y: i64) -> (i64, i64) {
        if is_planted(Bug::WrapsOneWay) {
            (x % WIDTH, y % HEIGHT)
        } else if is_planted(Bug::WrapsOnlySideways) {
            (x.rem_euclid(WIDTH), y)
        } else if is_planted(Bug::WrapsByTheWrongSize) {
            (x.rem_euclid(HEIGHT), y.rem_euclid(HEIGHT))
        } else if is_planted(Bug::WrapsAnUnsignedInteger) {
            // As a `u64`, -1 is 2^64 - 1. That wraps correctly only if the size is a power of two.
            let column = x as u64 % WIDTH as u64;
            let row = y as u64 % HEIGHT as u64;
            (column as i64, row as i64)
        } else if is_planted(Bug::ClampsAtTheEdge) {
            (x.clamp(0, WIDTH - 1), y.clamp(0, HEIGHT - 1))
        } else if is_planted(Bug::RunsIntoTheNextRow) {
            (x.rem_euclid(WIDTH), y + x.div_euclid(WIDTH))
        } else if WRAPS {
            (x.rem_euclid(WIDTH), y.rem_euclid(HEIGHT))
        } else {
            (x, y)
        }
    }

    /// The cells whose next state a tick decides.
    fn cells_to_decide(&self) -> Vec<Coordinate> {
        let mut cells: Vec<_> = Self::every_cell().collect();
        if is_planted(Bug::LoopStopsShort) {
            cells.retain(|cell| cell.x < WIDTH - 1);
        }
        if is_planted(Bug::NoBirthsOutsideTheBox) {
            let Some(bounding_box) = Rectangle::around(self.alive_cells()) else {
                return Vec::new();
            };
            cells.retain(|&cell| bounding_box.contains(Rectangle::with_corners(cell, cell)));
        }
        if is_planted(Bug::VisitsOnlyTheAlive) {
            cells.retain(|cell| self.at(cell).is_alive());
        }
        cells
    }
}

impl<const WRAPS: bool, const WIDTH: i64, const HEIGHT: i64> Grid for Board<WRAPS, WIDTH, HEIGHT> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        let is_inside = (0..WIDTH).contains(&cell.x) && (0..HEIGHT).contains(&cell.y);
        CellState::from(is_inside && self.rows[cell.y as usize][cell.x as usize])
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        count_neighbours(|dx, dy| self.is_neighbour_alive(cell.x + dx, cell.y + dy))
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let mut board = if is_planted(Bug::NeverKills) {
            self.clone()
        } else {
            Self::empty()
        };
        for cell in self.cells_to_decide() {
            let cell_asked_about = if is_planted(Bug::SwapsXAndY) {
                Coordinate::new(cell.y, cell.x)
            } else {
                cell
            };
            if next(&cell_asked_about).is_alive() {
                board.set(cell, CellState::Alive);
            }
        }
        board
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let next_state = |board: &Self, cell: &Coordinate| {
            apply_rules(
                &rules,
                board.at(cell),
                board.number_of_alive_neighbours(cell),
            )
        };
        if !is_planted(Bug::UpdatesInPlace) {
            return self.map_participating_cells(|cell| next_state(self, cell));
        }
        let mut board = self.clone();
        for cell in self.cells_to_decide() {
            let state = next_state(&board, &cell);
            board.set(cell, state);
        }
        board
    }
}

impl<const WRAPS: bool, const WIDTH: i64, const HEIGHT: i64> Backend
    for Board<WRAPS, WIDTH, HEIGHT>
{
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut board = Self::empty();
        for cell in cells {
            match cell.within_board(WIDTH as usize, HEIGHT as usize) {
                Ok((column, row)) => board.rows[row][column] = true,
                Err(_) if is_planted(Bug::DropsOutsideCells) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(board)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        let row_length = if is_planted(Bug::ListsByTheWrongSize) {
            HEIGHT
        } else {
            WIDTH
        };
        let mut alive = Vec::new();
        for (index, &is_alive) in (0..).zip(self.rows.iter().flatten()) {
            if is_alive {
                alive.push(Coordinate::new(index % row_length, index / row_length));
            }
        }
        alive.into_iter()
    }
}
