//! Which entries a race gives to boards and to wrong backends. Nothing here depends on a time.

use std::collections::BTreeSet;
use std::time::Duration;

use gol::{CellState, Coordinate, Error, Grid};

use super::*;
use crate::contender::Runs;
use crate::results::text;

const RIGHT: u8 = 0;
const COUNTS_ITSELF: u8 = 1;
const DRIFTS_IN_LONG_RUNS: u8 = 2;
const PANICS_AT_ONCE: u8 = 3;
const PANICS_IN_LONG_RUNS: u8 = 4;

/// A 40x30 board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board<const WRAPS: bool, const FLAW: u8>(BTreeSet<Coordinate>);

impl<const WRAPS: bool, const FLAW: u8> Board<WRAPS, FLAW> {
    fn around(cell: &Coordinate) -> impl Iterator<Item = Coordinate> + use<WRAPS, FLAW> {
        let wrapped =
            |cell: Coordinate| Coordinate::new(cell.x.rem_euclid(40), cell.y.rem_euclid(30));
        cell.neighbourhood()
            .filter(move |&cell| WRAPS || wrapped(cell) == cell)
            .map(wrapped)
    }
}

impl<const WRAPS: bool, const FLAW: u8> Grid for Board<WRAPS, FLAW> {
    type Coordinate = Coordinate;

    fn at(&self, cell: &Coordinate) -> CellState {
        self.0.contains(cell).into()
    }

    fn number_of_alive_neighbours(&self, cell: &Coordinate) -> u8 {
        Self::around(cell)
            .filter(|other| (FLAW == COUNTS_ITSELF || other != cell) && self.0.contains(other))
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        assert_ne!(FLAW, PANICS_AT_ONCE);
        Self(
            self.0
                .iter()
                .flat_map(Self::around)
                .filter(|cell| next(cell).is_alive())
                .collect(),
        )
    }
}

impl<const WRAPS: bool, const FLAW: u8> Backend for Board<WRAPS, FLAW> {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        cells
            .into_iter()
            .map(|cell| cell.within_board(40, 30).map(|_| cell))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.0.iter().copied()
    }

    /// A glider that has gone too far still has five cells.
    fn after(&self, generations: u64) -> Self {
        assert!(FLAW != PANICS_IN_LONG_RUNS || generations < 8);
        let generations = generations - u64::from(FLAW == DRIFTS_IN_LONG_RUNS && generations > 8);
        (0..generations).fold(self.clone(), |grid, _| gol::tick(&grid))
    }
}

/// Runs what is wanted once, and says that it took a millisecond.
struct Once(fn(&str, &str) -> bool);

impl Timer for Once {
    fn may_want(&self, workload: &str, backend: &str) -> bool {
        self.0(workload, backend)
    }

    fn time(&mut self, _: &str, _: &str, runs: &Runs<'_>) -> Entry {
        Some(runs(1).map(|_| Duration::from_millis(1)))
    }
}

/// A slow machine may make a right run `slow`, which is as good as a time here.
fn row(results: &Results, backend: &str) -> Vec<String> {
    let row = results
        .backends
        .iter()
        .position(|name| *name == backend)
        .unwrap();
    let entry = |column: &Column| {
        text(&column.entries[row])
            .replace("slow", "ran")
            .replace("1.0ms", "ran")
    };
    results
        .workloads
        .iter()
        .map(|column| format!("{}: {}", column.name, entry(column)))
        .collect()
}

#[test]
fn a_board_runs_what_fits_it_and_a_soup_of_its_own() {
    let boards = Comparison::default()
        .grid::<Board<false, RIGHT>>("Dead<40>")
        .grid::<Board<true, RIGHT>>("Joined");
    let results = boards.race(&mut Once(|workload, _| {
        ["glider 100", "gun 300"].contains(&workload) || workload.contains("40x30")
    }));
    let results = results.unwrap();
    let expected = |[gun, board, torus]: [&str; 3]| {
        [
            "glider 100: ran".into(),
            format!("gun 300: {gun}"),
            format!("board-40x30 100: {board}"),
            format!("torus-40x30 100: {torus}"),
        ]
    };
    assert_eq!(
        row(&results, "Dead<40>"),
        expected(["unfit", "ran", "unfit"])
    );
    assert_eq!(row(&results, "Joined"), expected(["unfit", "unfit", "ran"]));
    assert_eq!(row(&results, "set"), expected(["ran", "unfit", "unfit"]));
    assert_eq!(
        row(&results, "baseline"),
        expected(["ran", "unfit", "unfit"])
    );
    assert_eq!(
        row(&results, "baseline-bigint"),
        expected(["ran", "unfit", "unfit"])
    );
    assert_eq!(row(&results, "focused"), expected(["ran", "ran", "ran"]));
    assert_eq!(results.faults(), [""; 0]);
    let svg = chart::draw(&results).unwrap();
    assert!(svg.contains("Dead&lt;40&gt;") && svg.contains("torus-40x30 100"));
}

#[test]
fn a_wrong_result_gets_no_time() {
    let wrong = Comparison::default()
        .grid::<Board<true, COUNTS_ITSELF>>("Self")
        .grid::<Board<true, DRIFTS_IN_LONG_RUNS>>("Drifts");
    let results = wrong
        .race(&mut Once(|workload, _| workload == "glider 100"))
        .unwrap();
    assert_eq!(
        [row(&results, "Self"), row(&results, "Drifts")],
        [["glider 100: WRONG"]; 2]
    );
    let faults = results.faults();
    assert!(
        faults[0].starts_with("Self is wrong on glider 100: in the first ticks of a glider"),
        "{faults:?}"
    );
    assert_eq!(
        faults[1..],
        ["Drifts is wrong on glider 100: it ends with the wrong cells."]
    );
}

#[test]
fn the_race_goes_on_after_a_panic() {
    let wrong = Comparison::default()
        .grid::<Board<true, PANICS_AT_ONCE>>("Early")
        .grid::<Board<true, PANICS_IN_LONG_RUNS>>("Late");
    let results = wrong
        .race(&mut Once(|workload, _| workload == "glider 100"))
        .unwrap();
    assert_eq!(
        results.faults(),
        ["Early", "Late"].map(|name| format!("{name} is wrong on glider 100: it panics."))
    );
    assert_eq!(row(&results, "set"), ["glider 100: ran"]);
}

#[test]
fn every_usual_workload_comes_to_its_published_population() {
    for workload in Workload::usual().unwrap() {
        assert_eq!(
            workload.end().unwrap().population(),
            workload.population.into(),
            "{}",
            workload.name
        );
    }
}
