//! Shows that each check in `gol_conformance::grid` can fail. A grid is given one flaw at a time,
//! and the check that is meant for that flaw must catch it. A test's name starts with the name of
//! its check, such as `four_rules`.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use gol_conformance::Capability::{self, Finite, Unbounded};
use gol_conformance::{Failure, grid};
use gol_core::{
    Backend, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern, Topology, tick,
};

#[derive(Clone, Copy, Debug)]
enum Flaw {
    None,
    CountsItself,
    SkipsAnIsolatedCell,
    IgnoresTheRules,
    AsksAboutEmptySpace,
    AcceptsCellsOutOfRange,
    TruncatesToI32,
    MissesNeighboursInOtherTiles,
    TickChangesTheOldGrid,
    HashesItsAddress,
    CallsAllGridsEqual,
    IgnoresTheTopology,
    GivesInternalErrorForATopology,
    RunsTooManyGenerations,
    MiscountsItsPopulation,
    IsAlwaysEmpty,
    CannotKillACell,
    SetsTheCellInItsClones,
}

/// The flaw that every [`FlawedGrid`] has at the moment. It is a global and not a type parameter,
/// so that the grid's code is compiled only once.
static CURRENT_FLAW: AtomicU8 = AtomicU8::new(Flaw::None as u8);

fn has(flaw: Flaw) -> bool {
    CURRENT_FLAW.load(Ordering::Relaxed) == flaw as u8
}

/// Runs `test` with `flaw` in place. The flaw is global, so only one such test runs at a time.
fn with_flaw<T>(flaw: Flaw, test: impl FnOnce() -> T) -> T {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _guard = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    CURRENT_FLAW.store(flaw as u8, Ordering::Relaxed);
    test()
}

/// A grid for the unbounded plane that is correct apart from the current flaw.
#[derive(Clone, Debug)]
struct FlawedGrid {
    /// The set is shared and mutable, so that a flaw can change a grid that should stay as it is.
    alive: Arc<Mutex<BTreeSet<Coordinate>>>,
}

impl FlawedGrid {
    fn new(cells: impl IntoIterator<Item = Coordinate>) -> Self {
        let mut alive = BTreeSet::new();
        for mut cell in cells {
            if has(Flaw::TruncatesToI32) {
                cell.x = i64::from(cell.x as i32);
                cell.y = i64::from(cell.y as i32);
            }
            alive.insert(cell);
        }
        Self {
            alive: Arc::new(Mutex::new(alive)),
        }
    }

    fn cells(&self) -> BTreeSet<Coordinate> {
        self.alive.lock().unwrap().clone()
    }
}

/// The column of tiles that holds a cell. The tiles are 64 cells wide, and one starts at x = -16.
/// So no boundary is at the origin, and a check must move its cells about to find one.
fn tile_column(cell: &Coordinate) -> i64 {
    (cell.x + 16).div_euclid(64)
}

impl Grid for FlawedGrid {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.alive.lock().unwrap().contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        let is_missed = |neighbour: &Coordinate| {
            has(Flaw::MissesNeighboursInOtherTiles) && tile_column(neighbour) != tile_column(cell)
        };
        let mut count = cell
            .neighbours()
            .filter(|neighbour| self.at(neighbour).is_alive() && !is_missed(neighbour))
            .count();
        if has(Flaw::CountsItself) && self.at(cell).is_alive() {
            count += 1;
        }
        count as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let mut participating = BTreeSet::new();
        for cell in self.cells() {
            participating.extend(cell.neighbours());
            if !has(Flaw::SkipsAnIsolatedCell) {
                participating.insert(cell);
            }
        }
        let new_grid = Self::new(
            participating
                .into_iter()
                .filter(|cell| next(cell).is_alive()),
        );
        if has(Flaw::TickChangesTheOldGrid) {
            *self.alive.lock().unwrap() = new_grid.cells();
        }
        new_grid
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        if has(Flaw::AsksAboutEmptySpace) {
            rules(CellState::Dead, 0);
        }
        let rule = if has(Flaw::IgnoresTheRules) {
            LifeLike::conway()
        } else {
            LifeLike::from_fn(rules)
        };
        self.map_participating_cells(|cell| {
            rule.next(self.at(cell), self.number_of_alive_neighbours(cell))
        })
    }
}

impl Backend for FlawedGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        if has(Flaw::AcceptsCellsOutOfRange) {
            return Ok(Self::new(cells));
        }
        let in_range: Vec<_> = cells
            .into_iter()
            .map(Coordinate::within_range)
            .collect::<Result<_, _>>()?;
        Ok(Self::new(in_range))
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.cells().into_iter()
    }

    fn after(&self, mut generations: u64) -> Self {
        if has(Flaw::RunsTooManyGenerations) {
            generations = generations.next_power_of_two();
        }
        let mut grid = self.clone();
        for _ in 0..generations {
            grid = tick(&grid);
        }
        grid
    }

    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        if !has(Flaw::SetsTheCellInItsClones) {
            // Stop sharing the set with any clones.
            *self = Self::new(self.cells());
        }
        let mut alive = self.alive.lock().unwrap();
        if state.is_alive() {
            alive.insert(Coordinate::new(x, y));
        } else if !has(Flaw::CannotKillACell) {
            alive.remove(&Coordinate::new(x, y));
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        has(Flaw::IsAlwaysEmpty) || self.cells().is_empty()
    }

    fn population(&self) -> u64 {
        let mut counted = self.cells();
        if has(Flaw::MiscountsItsPopulation) {
            counted.retain(|cell| cell.x >= 0);
        }
        counted.len() as u64
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        // This is a generous estimate for one cell in the set.
        const BYTES_PER_CELL: u32 = 64;
        if has(Flaw::GivesInternalErrorForATopology) && !topology.is_unbounded() {
            return Err(Error::Backend("out of order".into()));
        }
        if !has(Flaw::IgnoresTheTopology) {
            topology.require_unbounded()?;
        }
        control.check_memory(pattern.population() * BYTES_PER_CELL)?;
        Self::from_alive_cells(pattern.cells()?)
    }
}

impl PartialEq for FlawedGrid {
    fn eq(&self, other: &Self) -> bool {
        has(Flaw::CallsAllGridsEqual) || self.cells() == other.cells()
    }
}

impl Eq for FlawedGrid {}

impl Hash for FlawedGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if has(Flaw::HashesItsAddress) {
            Arc::as_ptr(&self.alive).hash(state);
        } else {
            self.cells().hash(state);
        }
    }
}

#[track_caller]
fn assert_catches(check: fn(&[Capability]) -> Result<(), Failure>, flaw: Flaw) {
    let result = with_flaw(flaw, || check(&[Unbounded]));
    assert!(result.is_err(), "the check missed {flaw:?}");
}

/// This shows that each failure in the other tests is caused by its flaw.
#[test]
fn with_no_flaw_the_grid_passes() {
    let result = with_flaw(Flaw::None, || grid::every_check::<FlawedGrid>(&[Unbounded]));
    assert_eq!(result, Ok(()));
}

#[test]
fn a_false_claim_to_support_finite_grids_fails() {
    let result = with_flaw(Flaw::None, || {
        grid::topologies::<FlawedGrid>(&[Unbounded, Finite])
    });
    assert!(result.is_err(), "a false claim passed");
}

#[test]
fn four_rules_catches_a_grid_that_counts_itself() {
    assert_catches(grid::four_rules::<FlawedGrid>, Flaw::CountsItself);
}

#[test]
fn known_patterns_catches_a_grid_that_counts_itself() {
    assert_catches(grid::known_patterns::<FlawedGrid>, Flaw::CountsItself);
}

#[test]
fn queries_catches_a_grid_that_counts_itself() {
    assert_catches(grid::queries::<FlawedGrid>, Flaw::CountsItself);
}

#[test]
fn closures_catches_a_grid_that_skips_an_isolated_cell() {
    assert_catches(
        grid::participating_cells::<FlawedGrid>,
        Flaw::SkipsAnIsolatedCell,
    );
}

#[test]
fn other_rules_catches_a_grid_that_ignores_the_rules() {
    assert_catches(grid::other_rules::<FlawedGrid>, Flaw::IgnoresTheRules);
}

#[test]
fn questions_catches_a_grid_that_asks_about_empty_space() {
    assert_catches(
        grid::calls_to_rules::<FlawedGrid>,
        Flaw::AsksAboutEmptySpace,
    );
}

#[test]
fn edges_catches_a_grid_that_accepts_cells_out_of_range() {
    assert_catches(
        grid::far_coordinates::<FlawedGrid>,
        Flaw::AcceptsCellsOutOfRange,
    );
}

#[test]
fn symmetries_catches_a_grid_that_truncates_to_i32() {
    assert_catches(
        grid::orientations_and_seams::<FlawedGrid>,
        Flaw::TruncatesToI32,
    );
}

#[test]
fn symmetries_catches_a_grid_that_misses_neighbours_in_other_tiles() {
    assert_catches(
        grid::orientations_and_seams::<FlawedGrid>,
        Flaw::MissesNeighboursInOtherTiles,
    );
}

#[test]
fn values_catches_a_tick_that_changes_the_old_grid() {
    assert_catches(
        grid::value_semantics::<FlawedGrid>,
        Flaw::TickChangesTheOldGrid,
    );
}

#[test]
fn values_catches_a_grid_that_hashes_its_address() {
    assert_catches(grid::value_semantics::<FlawedGrid>, Flaw::HashesItsAddress);
}

#[test]
fn values_catches_a_grid_that_calls_all_grids_equal() {
    assert_catches(
        grid::value_semantics::<FlawedGrid>,
        Flaw::CallsAllGridsEqual,
    );
}

#[test]
fn topologies_catches_a_grid_that_ignores_the_topology() {
    assert_catches(grid::topologies::<FlawedGrid>, Flaw::IgnoresTheTopology);
}

#[test]
fn topologies_catches_a_grid_that_gives_an_internal_error_for_a_topology() {
    assert_catches(
        grid::topologies::<FlawedGrid>,
        Flaw::GivesInternalErrorForATopology,
    );
}

#[test]
fn provided_methods_catches_a_grid_that_runs_too_many_generations() {
    assert_catches(
        grid::provided_methods::<FlawedGrid>,
        Flaw::RunsTooManyGenerations,
    );
}

#[test]
fn provided_methods_catches_a_grid_that_miscounts_its_population() {
    assert_catches(
        grid::provided_methods::<FlawedGrid>,
        Flaw::MiscountsItsPopulation,
    );
}

#[test]
fn provided_methods_catches_a_grid_that_is_always_empty() {
    assert_catches(grid::provided_methods::<FlawedGrid>, Flaw::IsAlwaysEmpty);
}

#[test]
fn setting_cells_catches_a_grid_that_cannot_kill_a_cell() {
    assert_catches(grid::setting_cells::<FlawedGrid>, Flaw::CannotKillACell);
}

#[test]
fn setting_cells_catches_a_grid_that_sets_the_cell_in_its_clones() {
    assert_catches(
        grid::setting_cells::<FlawedGrid>,
        Flaw::SetsTheCellInItsClones,
    );
}
