//! A backend that keeps a sorted list of its alive cells, as a learner might write it. It is
//! correct except for whichever [`Bug`] is planted.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use gol_core::{Backend, CellState, Coordinate, Error, Grid, Rectangle};

use super::bugs::{Bug, apply_rules, count_neighbours, has};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SparseGrid {
    alive: Vec<Coordinate>,
}

impl SparseGrid {
    /// Sorts the cells and removes repeats, unless a bug prevents that.
    fn new(mut alive: Vec<Coordinate>) -> Self {
        if has(Bug::KEEPS_THE_ORDER) {
            let mut seen = BTreeSet::new();
            alive.retain(|&cell| seen.insert(cell));
            return Self { alive };
        }
        alive.sort();
        if !has(Bug::FORGETS_DEDUP) && !has(Bug::HIDES_ITS_REPEATS) {
            alive.dedup();
        }
        if has(Bug::SEARCHES_AN_UNSORTED_LIST) {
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
        if has(Bug::SCANS_THE_WHOLE_BOX) {
            let row = |y| (left - 1..=right + 1).map(move |x| Coordinate::new(x, y));
            return (top - 1..=bottom + 1).flat_map(row).collect();
        }

        let mut cells: Vec<_> = self
            .alive
            .iter()
            .flat_map(Coordinate::neighbourhood)
            .collect();
        if has(Bug::NO_BIRTHS_OUTSIDE_THE_BOX) {
            cells.retain(|cell| {
                (left..=right).contains(&cell.x) && (top..=bottom).contains(&cell.y)
            });
        }
        if has(Bug::LOOP_STOPS_SHORT) {
            cells.retain(|cell| cell.x <= right);
        }
        if has(Bug::VISITS_ONLY_THE_ALIVE) {
            cells.retain(|cell| self.alive.contains(cell));
        }
        if has(Bug::LOSES_NEGATIVE_CELLS) {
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
        let is_alive = if has(Bug::KEEPS_THE_ORDER) {
            self.alive.contains(cell)
        } else {
            self.alive.binary_search(cell).is_ok()
        };
        is_alive.into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        count_neighbours(|dx, dy| {
            let neighbour = if has(Bug::OVERFLOWS) {
                // `strict_add` panics on overflow, in every build.
                Coordinate::new(cell.x.strict_add(dx), cell.y.strict_add(dy))
            } else {
                Coordinate::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy))
            };
            self.at(&neighbour).is_alive()
        })
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        if has(Bug::LOOPS_FOR_EVER) && !self.alive.is_empty() {
            // This looks like an endless loop, but does not keep a core busy for the other tests.
            thread::sleep(Duration::MAX);
        }
        let mut alive = Vec::new();
        for cell in self.cells_to_decide() {
            let state = if has(Bug::NEVER_CALLS_NEXT) {
                self.at(&cell)
            } else {
                next(&cell)
            };
            if state.is_alive() {
                alive.push(cell);
            }
        }
        if has(Bug::SWAPS_X_AND_Y) {
            alive = alive
                .iter()
                .map(|cell| Coordinate::new(cell.y, cell.x))
                .collect();
        }
        if has(Bug::NEVER_KILLS) {
            alive.extend(&self.alive);
        }
        Self::new(alive)
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let next_state = |grid: &Self, cell: &Coordinate| {
            apply_rules(&rules, grid.at(cell), grid.number_of_alive_neighbours(cell))
        };
        if !has(Bug::UPDATES_IN_PLACE) {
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
        if has(Bug::FORGETS_TO_SORT_A_NEW_GRID) {
            Ok(Self { alive })
        } else {
            Ok(Self::new(alive))
        }
    }

    fn population(&self) -> u64 {
        if has(Bug::MISCOUNTS_THE_EMPTY_GRID) && self.alive.is_empty() {
            return 16;
        }
        self.alive_cells().count() as u64
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        let mut cells = self.alive.clone();
        if has(Bug::HIDES_ITS_REPEATS) {
            cells.dedup();
        }
        cells.into_iter()
    }
}
