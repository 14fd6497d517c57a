//! Each check of grids can fail: a grid that is wrong in one way is caught by the check that is
//! there for it.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex};

use gol_conformance::Capability::{Finite, Unbounded};
use gol_conformance::grid;
use gol_core::*;

const RIGHT: u8 = 0;
const COUNTS_ITSELF: u8 = 1;
const SKIPS_THE_ISOLATED_CELL: u8 = 2;
const IGNORES_THE_CLOSURE: u8 = 3;
const ASKS_ABOUT_EMPTY_SPACE: u8 = 4;
const HAS_NO_RANGE_GATE: u8 = 5;
const TRUNCATES_TO_I32: u8 = 6;
const HAS_A_TILE_SEAM: u8 = 7;
const MUTATES_ITS_INPUT: u8 = 8;
const HASHES_ITS_ADDRESS: u8 = 9;
const CALLS_ALL_GRIDS_EQUAL: u8 = 10;
const IGNORES_THE_TOPOLOGY: u8 = 11;
const CRASHES_ON_A_TOPOLOGY: u8 = 12;
const LEAPS_TOO_FAR: u8 = 13;
const MISCOUNTS_ITS_POPULATION: u8 = 14;
const IS_ALWAYS_EMPTY: u8 = 15;
const CANNOT_KILL_A_CELL: u8 = 16;
const SETS_THE_CELL_IN_ITS_CLONES: u8 = 17;

/// As a parameter of the type, each flaw would have its check compiled again.
static FLAW: AtomicU8 = AtomicU8::new(RIGHT);

fn flaw() -> u8 {
    FLAW.load(Ordering::Relaxed)
}

#[derive(Clone, Debug)]
struct Flawed(Arc<Mutex<BTreeSet<Coordinate>>>);

impl Flawed {
    fn of(cells: impl IntoIterator<Item = Coordinate>) -> Self {
        let narrow = |c: Coordinate| Coordinate::new((c.x as i32).into(), (c.y as i32).into());
        Self(Arc::new(Mutex::new(
            cells
                .into_iter()
                .map(|c| {
                    if flaw() == TRUNCATES_TO_I32 {
                        narrow(c)
                    } else {
                        c
                    }
                })
                .collect(),
        )))
    }

    fn cells(&self) -> BTreeSet<Coordinate> {
        self.0.lock().unwrap().clone()
    }
}

impl Grid for Flawed {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.0.lock().unwrap().contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        let seen = |other: &Coordinate| {
            flaw() != HAS_A_TILE_SEAM || (other.x + 16) >> 6 == (cell.x + 16) >> 6
        };
        let around = cell.neighbourhood().skip((flaw() != COUNTS_ITSELF).into());
        around
            .filter(|other| self.at(other).is_alive() && seen(other))
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let around = |cell: Coordinate| {
            cell.neighbourhood()
                .skip((flaw() == SKIPS_THE_ISOLATED_CELL).into())
        };
        let participating: BTreeSet<_> = self.cells().into_iter().flat_map(around).collect();
        let grid = Self::of(
            participating
                .into_iter()
                .filter(|cell| next(cell).is_alive()),
        );
        if flaw() == MUTATES_ITS_INPUT {
            *self.0.lock().unwrap() = grid.cells();
        }
        grid
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        if flaw() == ASKS_ABOUT_EMPTY_SPACE {
            rules(CellState::Dead, 0);
        }
        let rule = if flaw() == IGNORES_THE_CLOSURE {
            LifeLike::conway()
        } else {
            LifeLike::from_fn(rules)
        };
        self.map_participating_cells(|cell| {
            rule.next(self.at(cell), self.number_of_alive_neighbours(cell))
        })
    }
}

impl Backend for Flawed {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let gate = |cell: Coordinate| {
            if flaw() == HAS_NO_RANGE_GATE {
                Ok(cell)
            } else {
                cell.within_range()
            }
        };
        Ok(Self::of(
            cells.into_iter().map(gate).collect::<Result<Vec<_>, _>>()?,
        ))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.cells().into_iter()
    }

    fn after(&self, ticks: u64) -> Self {
        let ticks = if flaw() == LEAPS_TOO_FAR {
            ticks.next_power_of_two()
        } else {
            ticks
        };
        (0..ticks).fold(self.clone(), |grid, _| tick(&grid))
    }

    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        if flaw() != SETS_THE_CELL_IN_ITS_CLONES {
            *self = Self::of(self.cells());
        }
        let mut cells = self.0.lock().unwrap();
        if state.is_alive() {
            cells.insert(Coordinate::new(x, y));
        } else if flaw() != CANNOT_KILL_A_CELL {
            cells.remove(&Coordinate::new(x, y));
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        flaw() == IS_ALWAYS_EMPTY || self.cells().is_empty()
    }

    fn population(&self) -> u64 {
        self.cells()
            .iter()
            .filter(|cell| flaw() != MISCOUNTS_ITS_POPULATION || cell.x >= 0)
            .count() as u64
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        if flaw() == CRASHES_ON_A_TOPOLOGY && !topology.is_unbounded() {
            return Err(Error::Backend("out of order".into()));
        }
        if flaw() != IGNORES_THE_TOPOLOGY {
            topology.require_unbounded()?;
        }
        control.check_memory(pattern.population() * 64u32)?;
        Self::from_alive_cells(pattern.cells()?)
    }
}

impl PartialEq for Flawed {
    fn eq(&self, other: &Self) -> bool {
        flaw() == CALLS_ALL_GRIDS_EQUAL || self.cells() == other.cells()
    }
}

impl Eq for Flawed {}

impl Hash for Flawed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if flaw() == HASHES_ITS_ADDRESS {
            Arc::as_ptr(&self.0).hash(state);
        } else {
            self.cells().hash(state);
        }
    }
}

#[test]
fn each_wrong_grid_fails_its_check() {
    // With no flaw it passes, so each failure below is its flaw's doing.
    assert_eq!(grid::every_check::<Flawed>(&[Unbounded]), Ok(()));
    assert!(
        grid::topologies::<Flawed>(&[Unbounded, Finite]).is_err(),
        "a false claim passed"
    );
    macro_rules! caught {
        ($($flaw:ident by $check:ident,)*) => {$(
            FLAW.store($flaw, Ordering::Relaxed);
            assert!(grid::$check::<Flawed>(&[Unbounded]).is_err(), stringify!($check missed $flaw));
        )*};
    }
    caught! {
        COUNTS_ITSELF by four_rules,
        COUNTS_ITSELF by known_patterns,
        COUNTS_ITSELF by queries,
        SKIPS_THE_ISOLATED_CELL by closures,
        IGNORES_THE_CLOSURE by other_rules,
        ASKS_ABOUT_EMPTY_SPACE by questions,
        HAS_NO_RANGE_GATE by edges,
        TRUNCATES_TO_I32 by symmetries,
        HAS_A_TILE_SEAM by symmetries,
        MUTATES_ITS_INPUT by values,
        HASHES_ITS_ADDRESS by values,
        CALLS_ALL_GRIDS_EQUAL by values,
        IGNORES_THE_TOPOLOGY by topologies,
        CRASHES_ON_A_TOPOLOGY by topologies,
        LEAPS_TOO_FAR by provided_methods,
        MISCOUNTS_ITS_POPULATION by provided_methods,
        IS_ALWAYS_EMPTY by provided_methods,
        CANNOT_KILL_A_CELL by setting_cells,
        SETS_THE_CELL_IN_ITS_CLONES by setting_cells,
    }
}
