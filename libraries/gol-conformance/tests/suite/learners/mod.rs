//! Plants the bugs that learners make in two simple backends, one bug at a time. For each, the
//! suite must give one short report, which has a picture and names the bug.
//!
//! `cargo test --test suite learners -- --nocapture` prints the reports.

mod board;
mod bugs;
mod sparse;

use gol_conformance::BoardShape::{Fixed, Wrapping};
use gol_conformance::Capability::Unbounded;
use gol_conformance::grid::{every_check, every_check_on_board, known_patterns, provided_methods};
use gol_conformance::{Failure, assert_grid_eq};
use gol_core::{Backend, Error};

use self::board::{FixedBoard, WrappingBoard};
use self::bugs::{Bug, with_bug};
use self::sparse::SparseGrid;

/// A report must have fewer lines than this, so that it fits on a screen.
const REPORT_LINE_LIMIT: usize = 40;

fn check_sparse_grid() -> Result<(), Failure> {
    every_check::<SparseGrid>(&[Unbounded])
}

fn check_fixed_board() -> Result<(), Failure> {
    every_check_on_board::<FixedBoard>(Fixed(64, 48))
}

fn check_wrapping_board() -> Result<(), Failure> {
    every_check_on_board::<WrappingBoard>(Wrapping(64, 48))
}

/// Runs `suite` with `bug` planted, and returns its report, which must be short and have a picture.
#[expect(clippy::print_stdout, reason = "`--nocapture` shows the reports")]
fn report_on(bug: Bug, suite: impl FnOnce() -> Result<(), Failure>) -> String {
    let failure = with_bug(bug, suite).expect_err("the bug was missed");
    let report = failure.to_string();
    println!("{report}");
    assert!(report.lines().count() < REPORT_LINE_LIMIT);
    assert!(report.contains("  x runs from "), "it has no picture");
    report
}

/// Asserts that the report contains each of the phrases, wherever its lines break.
fn assert_says(report: &str, phrases: &[&str]) {
    let words: Vec<_> = report.split_whitespace().collect();
    let one_line = words.join(" ");
    for phrase in phrases {
        assert!(one_line.contains(phrase), "it does not say {phrase:?}");
    }
}

/// Defines a module with one test for each bug in the list. The test plants its bug, runs the
/// suite, and looks for the given phrases in the report.
macro_rules! report_tests {
    ($module:ident, $suite:ident, { $($bug:ident: $phrases:expr,)* }) => {
        mod $module {
            use super::*;

            $(
                #[test]
                #[expect(non_snake_case, reason = "the test is named after its bug")]
                fn $bug() {
                    assert_says(&report_on(Bug::$bug, $suite), &$phrases);
                }
            )*
        }
    };
}

/// This shows that each report in the other tests is caused by its bug.
#[test]
fn with_no_bug_the_backends_pass() -> Result<(), Failure> {
    with_bug(Bug::NONE, || {
        check_sparse_grid()?;
        check_fixed_board()?;
        check_wrapping_board()
    })
}

report_tests!(in_a_sparse_grid, check_sparse_grid, {
    NEIGHBOURS_STOP_SHORT: ["Broken rule", "A range is off by one"],
    COUNTS_ITSELF: ["Broken rule", "counts itself"],
    HAS_NO_DIAGONALS: ["Those are the diagonals"],
    MISTYPES_AN_OFFSET: [
        "misses the cell at offset (1, -1), and counts more than once \
         the cell at offset (1, 1)",
    ],
    LOOP_STOPS_SHORT: ["no births outside the box, at its right.", "off by one"],
    NO_BIRTHS_OUTSIDE_THE_BOX: ["Broken rule: reproduction", "no births outside the box."],
    VISITS_ONLY_THE_ALIVE: ["visits only the alive cells"],
    UPDATES_IN_PLACE: ["updates in place"],
    NEVER_KILLS: ["Broken rule: under-population", "no cell ever dies"],
    SWAPS_X_AND_Y: ["x and y are swapped"],
    IGNORES_THE_RULES: ["ignores the rules that it is given, and always follows B3/S23"],
    MISCOPIES_THE_RULES: ["Broken rule: over-population", "B3/S234"],
    ALWAYS_TAKES_ONE_OFF: ["one short for a dead cell"],
    STOPS_COUNTING_AT_THREE: ["`number_of_alive_neighbours` adds up wrongly", "1, 2, 3, 3,"],
    FORGETS_DEDUP: ["a forgotten `dedup`"],
    HIDES_ITS_REPEATS: ["a forgotten `dedup`"],
    KEEPS_THE_ORDER: ["in different orders"],
    LOSES_NEGATIVE_CELLS: ["where x or y is negative"],
    OVERFLOWS: ["panicked at", "sparse.rs", "`x + 1` overflows"],
    LOOPS_FOR_EVER: ["`tick` did not return", "a loop that never ends"],
    SEARCHES_AN_UNSORTED_LIST: ["see that the cells are sorted"],
    FORGETS_TO_SORT_A_NEW_GRID: ["They come in any order, so sort them"],
    NEVER_CALLS_NEXT: ["never calls `next`"],
    SCANS_THE_WHOLE_BOX: ["dead cells that have no alive neighbour"],
});

report_tests!(on_a_fixed_board, check_fixed_board, {
    NEIGHBOURS_STOP_SHORT: ["A range is off by one"],
    COUNTS_ITSELF: ["counts itself"],
    HAS_NO_DIAGONALS: ["Those are the diagonals"],
    MISTYPES_AN_OFFSET: ["a slip in the list of offsets"],
    LOOP_STOPS_SHORT: [
        "Wrong only at an edge",
        "At the right, `map_participating_cells` never visits",
    ],
    NO_BIRTHS_OUTSIDE_THE_BOX: ["no births outside the box."],
    VISITS_ONLY_THE_ALIVE: ["visits only the alive cells"],
    UPDATES_IN_PLACE: ["updates in place"],
    NEVER_KILLS: ["no cell ever dies"],
    SWAPS_X_AND_Y: ["x and y are swapped"],
    IGNORES_THE_RULES: ["ignores the rules"],
    MISCOPIES_THE_RULES: ["B3/S234"],
    WRAPS_ONLY_SIDEWAYS: ["At the left and right, it wraps round"],
    CLAMPS_AT_THE_EDGE: ["Wrong only at an edge", "clamped"],
    RUNS_INTO_THE_NEXT_ROW: ["At the left and right", "runs into the next row"],
    SKIPS_INDEX_ZERO: ["At the left and top", "a bound is off by one"],
    STEPS_OFF_THE_BOARD: [
        "index out of bounds",
        "At the right and bottom, counting neighbours panics",
    ],
    DROPS_OUTSIDE_CELLS: ["gave no error, and dropped it"],
    SEES_LIFE_PAST_THE_EDGE: ["At the left and top, a place past the edge is counted as alive"],
    LISTS_BY_THE_WRONG_SIZE: ["`alive_cells` does not undo"],
});

report_tests!(on_a_wrapping_board, check_wrapping_board, {
    WRAPS_ONE_WAY: ["Wrong only at an edge", "At the left and top", "the wrap is asymmetric"],
    WRAPS_ONLY_SIDEWAYS: ["At the top and bottom", "the wrap is asymmetric"],
    WRAPS_BY_THE_WRONG_SIZE: ["the width and the height are mixed up"],
    WRAPS_AN_UNSIGNED_INTEGER: ["At the top, it wraps to the wrong place"],
    RUNS_INTO_THE_NEXT_ROW: ["runs into the next row"],
    LOOP_STOPS_SHORT: ["At the right, `map_participating_cells` never visits"],
});

#[test]
fn a_report_on_a_later_generation_names_the_call_that_made_it() {
    let check = || provided_methods::<SparseGrid>(&[Unbounded]);
    let failure = with_bug(Bug::MISCOUNTS_THE_EMPTY_GRID, check).expect_err("the bug was missed");
    let report = failure.to_string();
    // The report begins with a call such as `after(7)`.
    let expected = ")` of these cells, and then `population`: got 16, expected 0";
    assert!(report.contains(expected), "{report}");
}

#[test]
fn a_board_that_is_declared_unbounded_is_told_the_right_declaration() {
    let suite = || every_check::<FixedBoard>(&[Unbounded]);
    assert_says(&report_on(Bug::NONE, suite), &["[Fixed(64, 48)]"]);
}

#[test]
fn a_board_that_is_declared_with_its_sides_swapped_is_told_their_order() {
    let suite = || every_check_on_board::<FixedBoard>(Fixed(48, 64));
    assert_says(&report_on(Bug::NONE, suite), &["the width comes first"]);
}

#[test]
fn a_fixed_board_that_is_declared_as_wrapping_is_told_that_no_edge_wraps() {
    let suite = || every_check_on_board::<FixedBoard>(Wrapping(64, 48));
    let phrases = ["At the left, right, top and bottom", "sees nothing past"];
    assert_says(&report_on(Bug::NONE, suite), &phrases);
}

#[test]
fn a_board_cannot_be_declared_with_a_side_of_zero() {
    let suite = || every_check_on_board::<FixedBoard>(Fixed(0, 48));
    let failure = with_bug(Bug::NONE, suite).unwrap_err();
    assert!(failure.to_string().contains("not a board"));
}

#[test]
fn a_board_of_8x8_is_told_the_cause() {
    let fixed = || every_check_on_board::<FixedBoard<8, 8>>(Fixed(8, 8));
    assert_says(
        &report_on(Bug::SWAPS_X_AND_Y, fixed),
        &["x and y are swapped"],
    );

    let wrapping = || every_check_on_board::<WrappingBoard<8, 8>>(Wrapping(8, 8));
    let phrases = ["At the left and top", "the wrap is asymmetric"];
    assert_says(&report_on(Bug::WRAPS_ONE_WAY, wrapping), &phrases);
}

#[test]
fn a_smaller_board_is_told_why_no_cause_is_named() {
    let suite = || every_check_on_board::<WrappingBoard<5, 5>>(Wrapping(5, 5));
    let phrases = ["Broken rule", "On a board of 8x8 or more"];
    assert_says(&report_on(Bug::COUNTS_ITSELF, suite), &phrases);
}

/// This backend's ticks are right. But it scans the whole box around its cells, and the gliders
/// from the R-pentomino stretch that box to a quarter of a million cells.
#[test]
#[ignore = "slow, so only CI runs it"]
fn a_slow_backend_is_not_followed_for_ever() -> Result<(), Failure> {
    with_bug(Bug::SCANS_THE_WHOLE_BOX, || {
        known_patterns::<SparseGrid>(&[Unbounded])
    })
}

#[test]
fn a_picture_is_centred_on_a_board() -> Result<(), Error> {
    with_bug(Bug::NONE, || {
        let as_large_as_the_board = "O...\n....\n...O";
        let board = WrappingBoard::<4, 3>::builder()
            .centred_picture(as_large_as_the_board)
            .build()?;
        assert_grid_eq!(board, as_large_as_the_board);

        let board = WrappingBoard::<5, 5>::builder()
            .centred_picture("O")
            .build()?;
        let alive_at_2_2 = ".\n.\n..O";
        assert_grid_eq!(board, alive_at_2_2);
        Ok(())
    })
}

#[test]
fn the_report_that_the_manual_quotes_is_up_to_date() {
    let manual = include_str!("../../../../../docs/writing-a-backend.md").replace('\r', "");
    let report = report_on(Bug::WRAPS_ONE_WAY, check_wrapping_board);
    assert!(manual.contains(&report));
}
