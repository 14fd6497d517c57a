//! A sorted list of alive cells, as a learner might write it, with one bug planted.

use gol_core::{Backend, CellState, Coordinate, Error, Grid, Rectangle};

use crate::learners::bugs::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sparse(Vec<Coordinate>);

impl Sparse {
    fn of(mut cells: Vec<Coordinate>) -> Self {
        if bug() != KEEPS_THE_ORDER {
            cells.sort();
        }
        if bug() == KEEPS_THE_ORDER {
            cells = (0..cells.len())
                .filter(|&at| !cells[..at].contains(&cells[at]))
                .map(|at| cells[at])
                .collect();
        } else if ![FORGETS_DEDUP, HIDES_ITS_REPEATS].contains(&bug()) {
            cells.dedup();
        }
        if bug() == SEARCHES_AN_UNSORTED_LIST {
            cells.reverse();
        }
        Self(cells)
    }

    fn candidates(&self) -> Vec<Coordinate> {
        let mut cells = Vec::from_iter(self.0.iter().flat_map(Coordinate::neighbourhood));
        if let Some(Rectangle {
            top_left: first,
            bottom_right: last,
        }) = Rectangle::around(self.0.iter().copied())
        {
            if bug() == SCANS_THE_WHOLE_BOX {
                let row = |y| (first.x - 1..=last.x + 1).map(move |x| Coordinate::new(x, y));
                return (first.y - 1..=last.y + 1).flat_map(row).collect();
            }
            cells.retain(|cell| match bug() {
                NO_BIRTHS_OUTSIDE_THE_BOX => {
                    (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y)
                }
                LOOP_STOPS_SHORT => (first.x - 1..last.x + 1).contains(&cell.x),
                VISITS_ONLY_THE_ALIVE => self.0.contains(cell),
                LOSES_NEGATIVE_CELLS => cell.x >= 0 && cell.y >= 0,
                _ => true,
            });
        }
        cells
    }
}

impl Grid for Sparse {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        if bug() == KEEPS_THE_ORDER {
            self.0.contains(cell)
        } else {
            self.0.binary_search(cell).is_ok()
        }
        .into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        let neighbour = |(dx, dy): (i64, i64)| match bug() {
            OVERFLOWS => Coordinate::new(cell.x.strict_add(dx), cell.y.strict_add(dy)),
            _ => Coordinate::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy)),
        };
        count(|offset| self.at(&neighbour(offset)).is_alive())
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        if bug() == LOOPS_FOR_EVER && !self.0.is_empty() {
            std::thread::sleep(std::time::Duration::MAX);
        }
        let kept = if bug() == NEVER_KILLS {
            self.0.clone()
        } else {
            Vec::new()
        };
        let next = |cell: &Coordinate| {
            if bug() == NEVER_CALLS_NEXT {
                self.at(cell)
            } else {
                next(cell)
            }
        };
        let alive = self
            .candidates()
            .into_iter()
            .filter(|cell| next(cell).is_alive());
        Self::of(
            alive
                .map(|cell| {
                    if bug() == SWAPS_X_AND_Y {
                        (cell.y, cell.x).into()
                    } else {
                        cell
                    }
                })
                .chain(kept)
                .collect(),
        )
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let next = |grid: &Self, cell: &Coordinate| {
            rule(&rules, grid.at(cell), grid.number_of_alive_neighbours(cell))
        };
        if bug() != UPDATES_IN_PLACE {
            return self.map_participating_cells(|cell| next(self, cell));
        }
        Self::of(self.candidates())
            .0
            .into_iter()
            .fold(self.clone(), |grid, cell| {
                let others = grid.0.iter().copied().filter(|other| *other != cell);
                Self::of(
                    others
                        .chain(next(&grid, &cell).is_alive().then_some(cell))
                        .collect(),
                )
            })
    }
}

impl Backend for Sparse {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let cells = cells
            .into_iter()
            .map(Coordinate::within_range)
            .collect::<Result<_, _>>()?;
        Ok(if bug() == FORGETS_TO_SORT_A_NEW_GRID {
            Self(cells)
        } else {
            Self::of(cells)
        })
    }

    fn population(&self) -> u64 {
        let is_miscounted = bug() == MISCOUNTS_THE_EMPTY_GRID && self.0.is_empty();
        if is_miscounted {
            16
        } else {
            self.alive_cells().count() as u64
        }
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        let mut cells = self.0.clone();
        if bug() == HIDES_ITS_REPEATS {
            cells.dedup();
        }
        cells.into_iter()
    }
}
