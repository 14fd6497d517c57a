//! Checks the results that a comparison gives for boards of fixed size and for backends with bugs.
//! No test here depends on how long anything takes.

use std::collections::BTreeSet;
use std::time::Duration;

use gol::{Backend, CellState, Coordinate, Error, Grid};

use super::{Comparison, race};
use crate::chart;
use crate::results::{Entry, Results, WhyNotTimed};
use crate::timer::{Routine, Timer};
use crate::workload::Workload;

const WIDTH: usize = 40;
const HEIGHT: usize = 30;

// The values of `TestBoard`'s parameter `WRAPS`.
const DEAD_EDGES: bool = false;
const TORUS: bool = true;

// The values of `TestBoard`'s parameter `BUG`. A const parameter cannot be an enum.
const NO_BUG: u8 = 0;
const COUNTS_CELL_AS_ITS_OWN_NEIGHBOUR: u8 = 1;
const SKIPS_A_GENERATION_IN_LONG_RUNS: u8 = 2;
const ALWAYS_PANICS: u8 = 3;
const PANICS_IN_LONG_RUNS: u8 = 4;

/// The number of generations that makes a run long, for the bugs above. The comparison's first
/// check of a backend is shorter than this, and every workload is longer.
const LONG_RUN: u64 = 8;

/// A backend with a board of fixed size, which may have a deliberate bug.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct TestBoard<const WRAPS: bool, const BUG: u8> {
    alive: BTreeSet<Coordinate>,
}

fn wrap_onto_board(cell: Coordinate) -> Coordinate {
    let x = cell.x.rem_euclid(WIDTH as i64);
    let y = cell.y.rem_euclid(HEIGHT as i64);
    Coordinate::new(x, y)
}

fn is_on_board(cell: Coordinate) -> bool {
    cell.within_board(WIDTH, HEIGHT).is_ok()
}

impl<const WRAPS: bool, const BUG: u8> TestBoard<WRAPS, BUG> {
    /// The cell itself and its neighbours on the board.
    fn neighbourhood(cell: &Coordinate) -> impl Iterator<Item = Coordinate> + use<WRAPS, BUG> {
        cell.neighbourhood()
            .filter(|&cell| WRAPS || is_on_board(cell))
            .map(wrap_onto_board)
    }
}

impl<const WRAPS: bool, const BUG: u8> Grid for TestBoard<WRAPS, BUG> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.alive.contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        Self::neighbourhood(cell)
            .filter(|other| other != cell || BUG == COUNTS_CELL_AS_ITS_OWN_NEIGHBOUR)
            .filter(|other| self.alive.contains(other))
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        assert_ne!(BUG, ALWAYS_PANICS, "a deliberate panic");
        let participating = self.alive.iter().flat_map(Self::neighbourhood);
        let alive = participating.filter(|cell| next(cell).is_alive()).collect();
        Self { alive }
    }
}

impl<const WRAPS: bool, const BUG: u8> Backend for TestBoard<WRAPS, BUG> {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let mut alive = BTreeSet::new();
        for cell in cells {
            cell.within_board(WIDTH, HEIGHT)?;
            alive.insert(cell);
        }
        Ok(Self { alive })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }

    fn after(&self, mut generations: u64) -> Self {
        if BUG == PANICS_IN_LONG_RUNS {
            assert!(generations < LONG_RUN, "a deliberate panic");
        }
        if BUG == SKIPS_A_GENERATION_IN_LONG_RUNS && generations > LONG_RUN {
            generations -= 1;
        }
        let mut grid = self.clone();
        for _ in 0..generations {
            grid = gol::tick(&grid);
        }
        grid
    }
}

/// Runs each selected workload once, and reports that it took a millisecond.
struct FakeTimer {
    is_selected: fn(workload: &str) -> bool,
}

impl Timer for FakeTimer {
    fn may_be_selected(&self, workload: &str, _backend: &str) -> bool {
        (self.is_selected)(workload)
    }

    fn time(&mut self, _workload: &str, _backend: &str, routine: &Routine<'_>) -> Entry {
        match routine(1) {
            Ok(_) => Entry::Time(Duration::from_millis(1)),
            Err(reason) => Entry::NotTimed(reason),
        }
    }
}

/// Runs the comparison on the workloads whose names are selected.
fn run(comparison: Comparison, is_selected: fn(workload: &str) -> bool) -> Results {
    race::run(comparison.contenders, &mut FakeTimer { is_selected }).unwrap()
}

fn workload_names(results: &Results) -> Vec<&str> {
    let columns = results.workloads.iter();
    columns.map(|column| column.name.as_str()).collect()
}

/// A backend's row of the table, with each time replaced by "ran".
fn row(results: &Results, backend: &str) -> Vec<String> {
    let index = results.backends.iter().position(|name| *name == backend);
    let index = index.unwrap();
    let mut row = Vec::new();
    for column in &results.workloads {
        row.push(match &column.entries[index] {
            // `OverLimit` counts too, because on a slow machine a correct run may exceed the time
            // limit.
            Entry::Time(_) | Entry::NotTimed(WhyNotTimed::OverLimit) => "ran".into(),
            other => other.to_string(),
        });
    }
    row
}

#[test]
fn a_fixed_board_runs_the_workloads_that_fit_and_a_soup_of_its_own_size() {
    let comparison = Comparison::default()
        .grid::<TestBoard<DEAD_EDGES, NO_BUG>>("Dead<40>")
        .grid::<TestBoard<TORUS, NO_BUG>>("Torus");
    let results = run(comparison, |workload| {
        workload == "glider 100" || workload == "gun 300" || workload.contains("40x30")
    });

    assert_eq!(
        workload_names(&results),
        [
            "glider 100",
            "gun 300",
            "board-40x30 100",
            "torus-40x30 100"
        ]
    );
    // The gun's gliders fly too far for a board of 40x30. The last two workloads are soups, one for
    // dead edges and one for a torus.
    assert_eq!(row(&results, "Dead<40>"), ["ran", "unfit", "ran", "unfit"]);
    assert_eq!(row(&results, "Torus"), ["ran", "unfit", "unfit", "ran"]);
    // Built-in backends are always included. Of those checked here, only `focused` has finite
    // grids.
    assert_eq!(row(&results, "focused"), ["ran", "ran", "ran", "ran"]);
    let no_finite_grids = ["ran", "ran", "unfit", "unfit"];
    assert_eq!(row(&results, "set"), no_finite_grids);
    assert_eq!(row(&results, "baseline"), no_finite_grids);
    assert_eq!(row(&results, "baseline-bigint"), no_finite_grids);
    assert_eq!(results.wrong_result_messages(), Vec::<String>::new());
}

#[test]
fn the_chart_escapes_a_name_that_has_angle_brackets() {
    let comparison = Comparison::default().grid::<TestBoard<DEAD_EDGES, NO_BUG>>("Dead<40>");
    let results = run(comparison, |workload| workload == "glider 100");
    assert!(chart::draw(&results).unwrap().contains("Dead&lt;40&gt;"));
}

#[test]
fn the_chart_has_a_panel_for_the_soup_of_a_fixed_board() {
    let comparison = Comparison::default().grid::<TestBoard<TORUS, NO_BUG>>("Torus");
    let results = run(comparison, |workload| workload.contains("40x30"));
    assert!(chart::draw(&results).unwrap().contains("torus-40x30 100"));
}

#[test]
fn a_wrong_result_gets_no_time() {
    let comparison = Comparison::default()
        .grid::<TestBoard<TORUS, COUNTS_CELL_AS_ITS_OWN_NEIGHBOUR>>("Self")
        .grid::<TestBoard<TORUS, SKIPS_A_GENERATION_IN_LONG_RUNS>>("Drifts");
    let results = run(comparison, |workload| workload == "glider 100");

    assert_eq!(workload_names(&results), ["glider 100"]);
    assert_eq!(row(&results, "Self"), ["WRONG"]);
    // A skipped generation leaves the glider with five cells. So this shows that cells are
    // compared, and not only populations.
    assert_eq!(row(&results, "Drifts"), ["WRONG"]);
    let messages = results.wrong_result_messages();
    // The first bug already shows in the short check that comes before all the workloads.
    assert!(
        messages[0].starts_with("Self is wrong on glider 100: in the first ticks of a glider"),
        "{messages:?}"
    );
    assert_eq!(
        messages[1..],
        ["Drifts is wrong on glider 100: it ends with the wrong cells."]
    );
}

#[test]
fn the_comparison_continues_after_a_backend_panics() {
    let comparison = Comparison::default()
        .grid::<TestBoard<TORUS, ALWAYS_PANICS>>("Early")
        .grid::<TestBoard<TORUS, PANICS_IN_LONG_RUNS>>("Late");
    let results = run(comparison, |workload| workload == "glider 100");

    assert_eq!(
        results.wrong_result_messages(),
        [
            "Early is wrong on glider 100: it panics.",
            "Late is wrong on glider 100: it panics.",
        ]
    );
    assert_eq!(workload_names(&results), ["glider 100"]);
    assert_eq!(row(&results, "set"), ["ran"]);
}

#[test]
fn every_standard_workload_ends_with_its_published_population() {
    for workload in Workload::standard().unwrap() {
        let population = workload.final_pattern().unwrap().population();
        let published = workload.final_population.into();
        assert_eq!(population, published, "{}", workload.name);
    }
}
