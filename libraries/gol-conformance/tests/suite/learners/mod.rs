//! Takes two simple backends, and plants learners' typical bugs in them, one at a time. For each
//! bug, the suite must give one short report, which has a picture and names the bug.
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
    // Every picture has a legend that begins with these words.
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
    with_bug(Bug::None, || {
        check_sparse_grid()?;
        check_fixed_board()?;
        check_wrapping_board()
    })
}

report_tests!(in_a_sparse_grid, check_sparse_grid, {
    NeighboursStopShort: ["Broken rule", "A range is off by one"],
    CountsItself: ["Broken rule", "counts itself"],
    HasNoDiagonals: ["Those are the diagonals"],
    MistypesAnOffset: [
        "misses the cell at offset (1, -1), and counts more than once \
         the cell at offset (1, 1)",
    ],
    LoopStopsShort: ["no births outside the box, at its right.", "off by one"],
    NoBirthsOutsideTheBox: ["Broken rule: reproduction", "no births outside the box."],
    VisitsOnlyTheAlive: ["visits only the alive cells"],
    UpdatesInPlace: ["updates in place"],
    NeverKills: ["Broken rule: under-population", "no cell ever dies"],
    SwapsXAndY: ["x and y are swapped"],
    IgnoresTheRules: ["ignores the rules that it is given, and always follows B3/S23"],
    MiscopiesTheRules: ["Broken rule: over-population", "B3/S234"],
    AlwaysTakesOneOff: ["one short for a dead cell"],
    StopsCountingAtThree: ["`number_of_alive_neighbours` adds up wrongly", "1, 2, 3, 3,"],
    ForgetsDedup: ["a forgotten `dedup`"],
    HidesItsRepeats: ["a forgotten `dedup`"],
    KeepsTheOrder: ["in different orders"],
    LosesNegativeCells: ["where x or y is negative"],
    Overflows: ["panicked at", "sparse.rs", "`x + 1` overflows"],
    LoopsForEver: ["`tick` did not return", "a loop that never ends"],
    SearchesAnUnsortedList: ["see that the cells are sorted"],
    ForgetsToSortANewGrid: ["They come in any order, so sort them"],
    NeverCallsNext: ["never calls `next`"],
    ScansTheWholeBox: ["dead cells that have no alive neighbour"],
});

report_tests!(on_a_fixed_board, check_fixed_board, {
    NeighboursStopShort: ["A range is off by one"],
    CountsItself: ["counts itself"],
    HasNoDiagonals: ["Those are the diagonals"],
    MistypesAnOffset: ["a slip in the list of offsets"],
    LoopStopsShort: [
        "Wrong only at an edge",
        "At the right, `map_participating_cells` never visits",
    ],
    NoBirthsOutsideTheBox: ["no births outside the box."],
    VisitsOnlyTheAlive: ["visits only the alive cells"],
    UpdatesInPlace: ["updates in place"],
    NeverKills: ["no cell ever dies"],
    SwapsXAndY: ["x and y are swapped"],
    IgnoresTheRules: ["ignores the rules"],
    MiscopiesTheRules: ["B3/S234"],
    WrapsOnlySideways: ["At the left and right, it wraps round"],
    ClampsAtTheEdge: ["Wrong only at an edge", "clamped"],
    RunsIntoTheNextRow: ["At the left and right", "runs into the next row"],
    SkipsIndexZero: ["At the left and top", "a bound is off by one"],
    StepsOffTheBoard: [
        "index out of bounds",
        "At the right and bottom, counting neighbours panics",
    ],
    DropsOutsideCells: ["gave no error, and dropped it"],
    SeesLifePastTheEdge: ["At the left and top, a place past the edge is counted as alive"],
    ListsByTheWrongSize: ["`alive_cells` does not undo"],
});

report_tests!(on_a_wrapping_board, check_wrapping_board, {
    WrapsOneWay: ["Wrong only at an edge", "At the left and top", "the wrap is asymmetric"],
    WrapsOnlySideways: ["At the top and bottom", "the wrap is asymmetric"],
    WrapsByTheWrongSize: ["the width and the height are mixed up"],
    WrapsAnUnsignedInteger: ["At the top, it wraps to the wrong place"],
    RunsIntoTheNextRow: ["runs into the next row"],
    LoopStopsShort: ["At the right, `map_participating_cells` never visits"],
});

#[test]
fn a_report_on_a_later_generation_names_the_call_of_after() {
    let check = || provided_methods::<SparseGrid>(&[Unbounded]);
    let failure = with_bug(Bug::MiscountsTheEmptyGrid, check).expect_err("the bug was missed");
    let report = failure.to_string();
    // The `)` is the end of a call such as `after(7)`, whose number does not matter. The planted
    // bug gives an empty grid a population of 16.
    let expected = ")` of these cells, and then `population`: got 16, expected 0";
    assert!(report.contains(expected), "{report}");
}

#[test]
fn a_board_that_is_declared_unbounded_is_told_the_correct_declaration() {
    let suite = || every_check::<FixedBoard>(&[Unbounded]);
    assert_says(&report_on(Bug::None, suite), &["[Fixed(64, 48)]"]);
}

#[test]
fn a_board_that_is_declared_with_its_sides_swapped_is_told_their_order() {
    let suite = || every_check_on_board::<FixedBoard>(Fixed(48, 64));
    assert_says(&report_on(Bug::None, suite), &["the width comes first"]);
}

#[test]
fn a_fixed_board_that_is_declared_as_wrapping_is_told_that_no_edge_wraps() {
    let suite = || every_check_on_board::<FixedBoard>(Wrapping(64, 48));
    let phrases = ["At the left, right, top and bottom", "sees nothing past"];
    assert_says(&report_on(Bug::None, suite), &phrases);
}

#[test]
fn a_board_cannot_be_declared_with_a_side_of_zero() {
    let suite = || every_check_on_board::<FixedBoard>(Fixed(0, 48));
    let failure = with_bug(Bug::None, suite).unwrap_err();
    assert!(failure.to_string().contains("not a board"));
}

#[test]
fn a_fixed_board_of_8x8_is_large_enough_for_the_cause_to_be_named() {
    let fixed = || every_check_on_board::<FixedBoard<8, 8>>(Fixed(8, 8));
    assert_says(&report_on(Bug::SwapsXAndY, fixed), &["x and y are swapped"]);
}

#[test]
fn a_wrapping_board_of_8x8_is_large_enough_for_the_cause_to_be_named() {
    let wrapping = || every_check_on_board::<WrappingBoard<8, 8>>(Wrapping(8, 8));
    let phrases = ["At the left and top", "the wrap is asymmetric"];
    assert_says(&report_on(Bug::WrapsOneWay, wrapping), &phrases);
}

#[test]
fn a_board_smaller_than_8x8_is_told_why_no_cause_is_named() {
    let suite = || every_check_on_board::<WrappingBoard<5, 5>>(Wrapping(5, 5));
    let phrases = ["Broken rule", "On a board of 8x8 or more"];
    assert_says(&report_on(Bug::CountsItself, suite), &phrases);
}

/// This backend's ticks are right. But it scans the whole box around its cells, and the gliders
/// from the R-pentomino stretch that box to a quarter of a million cells.
#[test]
#[ignore = "slow, so only CI runs it"]
fn known_patterns_does_not_wait_for_ever_on_a_slow_backend() -> Result<(), Failure> {
    with_bug(Bug::ScansTheWholeBox, || {
        known_patterns::<SparseGrid>(&[Unbounded])
    })
}

#[test]
fn a_centred_picture_that_is_as_large_as_the_board_fills_it() -> Result<(), Error> {
    with_bug(Bug::None, || {
        let as_large_as_the_board = "O...\n....\n...O";
        let board = WrappingBoard::<4, 3>::builder()
            .centred_picture(as_large_as_the_board)
            .build()?;
        assert_grid_eq!(board, as_large_as_the_board);

        Ok(())
    })
}

#[test]
fn a_centred_cell_is_put_in_the_middle_of_the_board() -> Result<(), Error> {
    with_bug(Bug::None, || {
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
    let report = report_on(Bug::WrapsOneWay, check_wrapping_board);
    assert!(manual.contains(&report));
}
