//! A board, as a learner might write it, with one bug planted.

use gol_core::{Backend, CellState, Coordinate, Error, Grid, Rectangle};

use crate::learners::bugs::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board<const WRAPS: bool, const WIDTH: i64 = 64, const HEIGHT: i64 = 48>(
    Vec<Vec<bool>>,
);

impl<const WRAPS: bool, const WIDTH: i64, const HEIGHT: i64> Board<WRAPS, WIDTH, HEIGHT> {
    fn empty() -> Self {
        Self(vec![vec![false; WIDTH as usize]; HEIGHT as usize])
    }

    fn neighbour(&self, x: i64, y: i64) -> bool {
        let (x, y) = match bug() {
            WRAPS_ONE_WAY => (x % WIDTH, y % HEIGHT),
            WRAPS_ONLY_SIDEWAYS => (x.rem_euclid(WIDTH), y),
            WRAPS_BY_THE_WRONG_SIZE => (x.rem_euclid(HEIGHT), y.rem_euclid(HEIGHT)),
            WRAPS_AN_UNSIGNED_INTEGER => (
                (x as u64 % WIDTH as u64) as i64,
                (y as u64 % HEIGHT as u64) as i64,
            ),
            CLAMPS_AT_THE_EDGE => (x.clamp(0, WIDTH - 1), y.clamp(0, HEIGHT - 1)),
            RUNS_INTO_THE_NEXT_ROW => (x.rem_euclid(WIDTH), y + x.div_euclid(WIDTH)),
            SKIPS_INDEX_ZERO if x == 0 || y == 0 => return false,
            STEPS_OFF_THE_BOARD if x >= 0 && y >= 0 => return self.0[y as usize][x as usize],
            SEES_LIFE_PAST_THE_EDGE if x < 0 || y < 0 => return true,
            _ if WRAPS => (x.rem_euclid(WIDTH), y.rem_euclid(HEIGHT)),
            _ => (x, y),
        };
        self.is_alive(x, y)
    }

    fn candidates(&self) -> Vec<Coordinate> {
        let columns = if bug() == LOOP_STOPS_SHORT {
            0..WIDTH - 1
        } else {
            0..WIDTH
        };
        let mut cells = Vec::from_iter(
            (0..HEIGHT).flat_map(|y| columns.clone().map(move |x| Coordinate::new(x, y))),
        );
        if bug() == NO_BIRTHS_OUTSIDE_THE_BOX {
            let around = Rectangle::around(self.alive_cells());
            cells.retain(|&cell| {
                around.is_some_and(|around| around.contains(Rectangle::with_corners(cell, cell)))
            });
        }
        cells.retain(|cell| bug() != VISITS_ONLY_THE_ALIVE || self.at(cell).is_alive());
        cells
    }
}

impl<const WRAPS: bool, const WIDTH: i64, const HEIGHT: i64> Grid for Board<WRAPS, WIDTH, HEIGHT> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        let inside = (0..WIDTH).contains(&cell.x) && (0..HEIGHT).contains(&cell.y);
        (inside && self.0[cell.y as usize][cell.x as usize]).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        count(|(dx, dy)| self.neighbour(cell.x + dx, cell.y + dy))
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let mut board = if bug() == NEVER_KILLS {
            self.clone()
        } else {
            Self::empty()
        };
        for cell in self.candidates() {
            let asked = if bug() == SWAPS_X_AND_Y {
                Coordinate::new(cell.y, cell.x)
            } else {
                cell
            };
            board.0[cell.y as usize][cell.x as usize] |= next(&asked).is_alive();
        }
        board
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let next = |grid: &Self, cell: &Coordinate| {
            rule(&rules, grid.at(cell), grid.number_of_alive_neighbours(cell))
        };
        if bug() != UPDATES_IN_PLACE {
            return self.map_participating_cells(|cell| next(self, cell));
        }
        let mut board = self.clone();
        for cell in self.candidates() {
            board.0[cell.y as usize][cell.x as usize] = next(&board, &cell).is_alive();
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
                Ok((column, row)) => board.0[row][column] = true,
                Err(_) if bug() == DROPS_OUTSIDE_CELLS => {}
                Err(error) => return Err(error),
            }
        }
        Ok(board)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        let rows = self.0.iter().zip(0..);
        let alive = rows.flat_map(|(row, y)| {
            (0..)
                .zip(row)
                .filter(|(_, alive)| **alive)
                .map(move |(x, _)| (x, y))
        });
        let size = if bug() == LISTS_BY_THE_WRONG_SIZE {
            HEIGHT
        } else {
            WIDTH
        };
        alive
            .map(|(x, y)| y * WIDTH + x)
            .map(move |index| Coordinate::new(index % size, index / size))
    }
}
