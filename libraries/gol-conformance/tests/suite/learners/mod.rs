//! Each bug that learners make gets one short report with a picture, which names it.
//!
//! `cargo test --test suite learners -- --nocapture` prints the reports.
#![allow(clippy::print_stdout)]

mod board;
mod bugs;
mod sparse;

use gol_conformance::BoardShape::{Fixed, Wrapping};
use gol_conformance::Capability::Unbounded;
use gol_conformance::Failure;
use gol_conformance::grid::{every_check, every_check_on_board};
use gol_core::Backend;

use crate::learners::board::Board;
use crate::learners::bugs::*;
use crate::learners::sparse::Sparse;

/// So each report below is its bug's doing.
#[test]
fn with_no_bug_they_pass() -> Result<(), Failure> {
    with_bug(NONE, || {
        every_check::<Sparse>(&[Unbounded])?;
        every_check_on_board::<Board<false>>(Fixed(64, 48))?;
        every_check_on_board::<Board<true>>(Wrapping(64, 48))
    })
}

fn report(bug: u8, suite: impl FnOnce() -> Result<(), Failure>, phrases: &[&str]) -> String {
    let report = with_bug(bug, suite)
        .expect_err("the bug was missed")
        .to_string();
    println!("{report}");
    let unwrapped = Vec::from_iter(report.split_whitespace()).join(" ");
    assert!(report.lines().count() < 40 && report.contains("  x runs from "));
    phrases
        .iter()
        .for_each(|phrase| assert!(unwrapped.contains(phrase), "it does not say {phrase:?}"));
    report
}

macro_rules! reports {
    ($module:ident, $suite:expr, { $($bug:ident: $($phrase:literal),+;)* }) => {
        mod $module {
            use super::*;

            $(#[test]
            #[allow(non_snake_case)]
            fn $bug() {
                report(bugs::$bug, || $suite, &[$($phrase),+]);
            })*
        }
    };
}

reports!(in_a_sparse_grid, every_check::<Sparse>(&[Unbounded]), {
    NEIGHBOURS_STOP_SHORT: "Broken rule", "A range is off by one";
    COUNTS_ITSELF: "Broken rule", "counts itself";
    HAS_NO_DIAGONALS: "Those are the diagonals";
    MISTYPES_AN_OFFSET: "misses the cell at offset (1, -1), and counts more than once the cell at offset (1, 1)";
    LOOP_STOPS_SHORT: "no births outside the box, at its right.", "off by one";
    NO_BIRTHS_OUTSIDE_THE_BOX: "Broken rule: reproduction", "no births outside the box.";
    VISITS_ONLY_THE_ALIVE: "visits only the alive cells";
    UPDATES_IN_PLACE: "updates in place";
    NEVER_KILLS: "Broken rule: under-population", "no cell ever dies";
    SWAPS_X_AND_Y: "x and y are swapped";
    IGNORES_THE_RULES: "ignores the rules that it is given, and always follows B3/S23";
    MISCOPIES_THE_RULES: "Broken rule: over-population", "B3/S234";
    ALWAYS_TAKES_ONE_OFF: "one short for a dead cell";
    STOPS_COUNTING_AT_THREE: "`number_of_alive_neighbours` adds up wrongly", "1, 2, 3, 3,";
    FORGETS_DEDUP: "a forgotten `dedup`";
    HIDES_ITS_REPEATS: "a forgotten `dedup`";
    KEEPS_THE_ORDER: "in different orders";
    LOSES_NEGATIVE_CELLS: "where x or y is negative";
    OVERFLOWS: "panicked at", "sparse.rs", "`x + 1` overflows";
    LOOPS_FOR_EVER: "`tick` did not return", "a loop that never ends";
    SEARCHES_AN_UNSORTED_LIST: "see that the cells are sorted";
    FORGETS_TO_SORT_A_NEW_GRID: "They come in any order, so sort them";
    NEVER_CALLS_NEXT: "never calls `next`";
    SCANS_THE_WHOLE_BOX: "dead cells that have no alive neighbour";
});

reports!(on_a_fixed_board, every_check_on_board::<Board<false>>(Fixed(64, 48)), {
    NEIGHBOURS_STOP_SHORT: "A range is off by one";
    COUNTS_ITSELF: "counts itself";
    HAS_NO_DIAGONALS: "Those are the diagonals";
    MISTYPES_AN_OFFSET: "a slip in the list of offsets";
    LOOP_STOPS_SHORT: "Wrong only at an edge", "At the right, `map_participating_cells` never visits";
    NO_BIRTHS_OUTSIDE_THE_BOX: "no births outside the box.";
    VISITS_ONLY_THE_ALIVE: "visits only the alive cells";
    UPDATES_IN_PLACE: "updates in place";
    NEVER_KILLS: "no cell ever dies";
    SWAPS_X_AND_Y: "x and y are swapped";
    IGNORES_THE_RULES: "ignores the rules";
    MISCOPIES_THE_RULES: "B3/S234";
    WRAPS_ONLY_SIDEWAYS: "At the left and right, it wraps round";
    CLAMPS_AT_THE_EDGE: "Wrong only at an edge", "clamped";
    RUNS_INTO_THE_NEXT_ROW: "At the left and right", "runs into the next row";
    SKIPS_INDEX_ZERO: "At the left and top", "a bound is off by one";
    STEPS_OFF_THE_BOARD: "index out of bounds", "At the right and bottom, counting neighbours panics";
    DROPS_OUTSIDE_CELLS: "gave no error, and dropped it";
    SEES_LIFE_PAST_THE_EDGE: "At the left and top, a place past the edge is counted as alive";
    LISTS_BY_THE_WRONG_SIZE: "`alive_cells` does not undo";
});

reports!(on_a_wrapping_board, every_check_on_board::<Board<true>>(Wrapping(64, 48)), {
    WRAPS_ONE_WAY: "Wrong only at an edge", "At the left and top", "the wrap is asymmetric";
    WRAPS_ONLY_SIDEWAYS: "At the top and bottom", "the wrap is asymmetric";
    WRAPS_BY_THE_WRONG_SIZE: "the width and the height are mixed up";
    WRAPS_AN_UNSIGNED_INTEGER: "At the top, it wraps to the wrong place";
    RUNS_INTO_THE_NEXT_ROW: "runs into the next row";
    LOOP_STOPS_SHORT: "At the right, `map_participating_cells` never visits";
});

#[test]
fn a_question_to_a_later_grid_names_the_call_that_made_it() {
    let check = || gol_conformance::grid::provided_methods::<Sparse>(&[Unbounded]);
    let report = with_bug(MISCOUNTS_THE_EMPTY_GRID, check)
        .expect_err("the bug was missed")
        .to_string();
    assert!(
        report.contains(")` of these cells, and then `population`: got 16, expected 0"),
        "{report}"
    );
}

#[test]
fn a_board_that_is_declared_wrongly_is_told_how() {
    let declared = |shape| move || every_check_on_board::<Board<false>>(shape);
    report(
        NONE,
        || every_check::<Board<false>>(&[Unbounded]),
        &["[Fixed(64, 48)]"],
    );
    report(NONE, declared(Fixed(48, 64)), &["the width comes first"]);
    report(
        NONE,
        declared(Wrapping(64, 48)),
        &["At the left, right, top and bottom", "sees nothing past"],
    );
    assert!(
        with_bug(NONE, declared(Fixed(0, 48)))
            .is_err_and(|why| why.to_string().contains("not a board"))
    );
}

#[test]
fn a_small_board_is_told_the_cause_or_why_there_is_none() {
    let fixed = || every_check_on_board::<Board<false, 8, 8>>(Fixed(8, 8));
    report(SWAPS_X_AND_Y, fixed, &["x and y are swapped"]);
    let wrapping = || every_check_on_board::<Board<true, 8, 8>>(Wrapping(8, 8));
    report(
        WRAPS_ONE_WAY,
        wrapping,
        &["At the left and top", "the wrap is asymmetric"],
    );
    let tiny = || every_check_on_board::<Board<true, 5, 5>>(Wrapping(5, 5));
    report(
        COUNTS_ITSELF,
        tiny,
        &["Broken rule", "On a board of 8x8 or more"],
    );
}

/// Its ticks are right, but the R-pentomino's gliders stretch its box to a quarter of a million
/// cells.
#[test]
#[ignore = "slow, so only CI runs it"]
fn a_slow_backend_is_not_followed_for_ever() -> Result<(), Failure> {
    with_bug(SCANS_THE_WHOLE_BOX, || {
        gol_conformance::grid::known_patterns::<Sparse>(&[Unbounded])
    })
}

#[test]
fn a_picture_is_centred_on_a_board() -> Result<(), gol_core::Error> {
    with_bug(NONE, || {
        let full = Board::<true, 4, 3>::builder()
            .centred_picture("O...\n....\n...O")
            .build()?;
        gol_conformance::assert_grid_eq!(full, "O...\n....\n...O");
        gol_conformance::assert_grid_eq!(
            Board::<true, 5, 5>::builder()
                .centred_picture("O")
                .build()?,
            ".\n.\n..O"
        );
        Ok(())
    })
}

/// The manual shows this report, so it must stay true.
#[test]
fn the_manual_quotes_a_report() {
    let manual = include_str!("../../../../../docs/writing-a-backend.md").replace('\r', "");
    assert!(manual.contains(&report(
        WRAPS_ONE_WAY,
        || every_check_on_board::<Board<true>>(Wrapping(64, 48)),
        &[]
    )));
}
