//! A backend that keeps a sorted list of its alive cells, as a learner might write it. It is
//! correct except for whichever [`Bug`] a test has *planted*, or switched on.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use gol_core::{Backend, CellState, Coordinate, Error, Grid, Rectangle};

use super::bugs::{Bug, apply_rules, count_neighbours, is_planted};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SparseGrid {
    alive: Vec<Coordinate>,
}

impl SparseGrid {
    /// Sorts the cells and removes repeats, unless a bug prevents that.
    fn new(mut alive: Vec<Coordinate>) -> Self {
        if is_planted(Bug::KeepsTheOrder) {
            let mut seen = BTreeSet::new();
            alive.retain(|&cell| seen.insert(cell));
            return Self { alive };
        }
        alive.sort();
        if !is_planted(Bug::ForgetsDedup) && !is_planted(Bug::HidesItsRepeats) {
            alive.dedup();
        }
        if is_planted(Bug::SearchesAnUnsortedList) {
            alive.reverse();
        }
        Self { alive }
    }

    /// The cells whose next state a tick decides. A cell may be listed several times.
    fn cells_to_decide(&self) -> Vec<Coordinate> {
        let Some(bounding_box) = Rectangle::around(self.alive.iter().copied()) else {
            return Vec::new();
        };
        let Coordinate { x: left, y: top } = bounding_box.top_left;
        let Coordinate {
            x: right,
            y: bottom,
        } = bounding_box.bottom_right;
        if is_planted(Bug::ScansTheWholeBox) {
            let row = |y| (left - 1..=right + 1).map(move |x| Coordinate::new(x, y));
            return (top - 1..=bottom + 1).flat_map(row).collect();
        }

        let mut cells: Vec<_> = self
            .alive
            .iter()
            .flat_map(Coordinate::neighbourhood)
            .collect();
        if is_planted(Bug::NoBirthsOutsideTheBox) {
            cells.retain(|cell| {
                (left..=right).contains(&cell.x) && (top..=bottom).contains(&cell.y)
            });
        }
        if is_planted(Bug::LoopStopsShort) {
            cells.retain(|cell| cell.x <= right);
        }
        if is_planted(Bug::VisitsOnlyTheAlive) {
            cells.retain(|cell| self.alive.contains(cell));
        }
        if is_planted(Bug::LosesNegativeCells) {
            cells.retain(|cell| cell.x >= 0 && cell.y >= 0);
        }
        cells
    }

    /// The grid with one cell changed.
    fn with_cell(self, cell: Coordinate, state: CellState) -> Self {
        let mut alive = self.alive;
        alive.retain(|&other| other != cell);
        if state.is_alive() {
            alive.push(cell);
        }
        Self::new(alive)
    }
}

impl Grid for SparseGrid {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        let is_alive = if is_planted(Bug::KeepsTheOrder) {
            self.alive.contains(cell)
        } else {
            self.alive.binary_search(cell).is_ok()
        };
        is_alive.into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        count_neighbours(|dx, dy| {
            let neighbour = if is_planted(Bug::Overflows) {
                // `strict_add` panics on overflow, in every build.
                Coordinate::new(cell.x.strict_add(dx), cell.y.strict_add(dy))
            } else {
                Coordinate::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy))
            };
            self.at(&neighbour).is_alive()
        })
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        if is_planted(Bug::LoopsForEver) && !self.alive.is_empty() {
            // This hangs as an endless loop would, but leaves the core free for the other tests.
            thread::sleep(Duration::MAX);
        }
        let mut alive = Vec::new();
        for cell in self.cells_to_decide() {
            let state = if is_planted(Bug::NeverCallsNext) {
                self.at(&cell)
            } else {
                next(&cell)
            };
            if state.is_alive() {
                alive.push(cell);
            }
        }
        if is_planted(Bug::SwapsXAndY) {
            alive = alive
                .iter()
                .map(|cell| Coordinate::new(cell.y, cell.x))
                .collect();
        }
        if is_planted(Bug::NeverKills) {
            alive.extend(&self.alive);
        }
        Self::new(alive)
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let next_state = |grid: &Self, cell: &Coordinate| {
            apply_rules(&rules, grid.at(cell), grid.number_of_alive_neighbours(cell))
        };
        if !is_planted(Bug::UpdatesInPlace) {
            return self.map_participating_cells(|cell| next_state(self, cell));
        }
        let distinct_cells: BTreeSet<_> = self.cells_to_decide().into_iter().collect();
        let mut grid = self.clone();
        for cell in distinct_cells {
            let state = next_state(&grid, &cell);
            grid = grid.with_cell(cell, state);
        }
        grid
    }
}

impl Backend for SparseGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let alive = cells
            .into_iter()
            .map(Coordinate::within_range)
            .collect::<Result<_, _>>()?;
        if is_planted(Bug::ForgetsToSortANewGrid) {
            Ok(Self { alive })
        } else {
            Ok(Self::new(alive))
        }
    }

    fn population(&self) -> u64 {
        if is_planted(Bug::MiscountsTheEmptyGrid) && self.alive.is_empty() {
            // Any number but 0 is wrong.
            return 16;
        }
        self.alive_cells().count() as u64
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        let mut cells = self.alive.clone();
        if is_planted(Bug::HidesItsRepeats) {
            cells.dedup();
        }
        cells.into_iter()
    }
}
