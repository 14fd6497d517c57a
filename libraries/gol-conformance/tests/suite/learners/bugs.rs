//! The bugs that can be planted in the two learners' backends, and the code that those share.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, PoisonError};

use gol_core::CellState;

/// A mistake that a learner might make. "The box" is the bounding box of the alive cells.
#[derive(Clone, Copy)]
#[expect(
    non_camel_case_types,
    clippy::upper_case_acronyms,
    reason = "the tests that `report_tests!` makes are named after the variants"
)]
pub(crate) enum Bug {
    NONE,

    // These can be planted in either backend.
    /// The loops over the neighbours use `-1..1` instead of `-1..=1`.
    NEIGHBOURS_STOP_SHORT,
    COUNTS_ITSELF,
    HAS_NO_DIAGONALS,
    /// The list of neighbours has (1, 1) in place of (1, -1).
    MISTYPES_AN_OFFSET,
    /// The loop over the cells to decide misses the last column.
    LOOP_STOPS_SHORT,
    NO_BIRTHS_OUTSIDE_THE_BOX,
    VISITS_ONLY_THE_ALIVE,
    UPDATES_IN_PLACE,
    NEVER_KILLS,
    SWAPS_X_AND_Y,
    /// `apply_simultaneously` always follows Conway's rule.
    IGNORES_THE_RULES,
    /// `apply_simultaneously` has its own copy of Conway's rule, in which a cell survives on 4 too.
    MISCOPIES_THE_RULES,
    /// The count adds up all nine cells, and subtracts one even if the middle cell is dead.
    ALWAYS_TAKES_ONE_OFF,
    STOPS_COUNTING_AT_THREE,

    // These can be planted only in the sparse grid.
    FORGETS_DEDUP,
    /// The grid stores repeated cells, but `alive_cells` lists each only once.
    HIDES_ITS_REPEATS,
    /// The cells are never sorted, so `Eq` depends on their order.
    KEEPS_THE_ORDER,
    LOSES_NEGATIVE_CELLS,
    /// Finding a cell's neighbours overflows at the ends of `i64`.
    OVERFLOWS,
    LOOPS_FOR_EVER,
    SEARCHES_AN_UNSORTED_LIST,
    /// `map_participating_cells` ignores its closure.
    NEVER_CALLS_NEXT,
    /// `map_participating_cells` asks about every cell in and around the box.
    SCANS_THE_WHOLE_BOX,
    FORGETS_TO_SORT_A_NEW_GRID,
    MISCOUNTS_THE_EMPTY_GRID,

    // These can be planted only in the board.
    /// The board wraps with `%`, which leaves a negative coordinate negative.
    WRAPS_ONE_WAY,
    WRAPS_ONLY_SIDEWAYS,
    WRAPS_BY_THE_WRONG_SIZE,
    WRAPS_AN_UNSIGNED_INTEGER,
    CLAMPS_AT_THE_EDGE,
    RUNS_INTO_THE_NEXT_ROW,
    SKIPS_INDEX_ZERO,
    STEPS_OFF_THE_BOARD,
    DROPS_OUTSIDE_CELLS,
    SEES_LIFE_PAST_THE_EDGE,
    /// `alive_cells` turns an index into a cell by dividing by the height instead of the width.
    LISTS_BY_THE_WRONG_SIZE,
}

/// The bug that both backends have at the moment. It is a global and not a type parameter, so that
/// the backends are compiled only once.
static PLANTED_BUG: AtomicU8 = AtomicU8::new(Bug::NONE as u8);

/// Whether this bug is the one that is planted.
#[inline]
pub(crate) fn has(bug: Bug) -> bool {
    PLANTED_BUG.load(Ordering::Relaxed) == bug as u8
}

/// Runs `test` with `bug` planted. The bug is global, so only one such test runs at a time.
pub(crate) fn with_bug<T>(bug: Bug, test: impl FnOnce() -> T) -> T {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _guard = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    PLANTED_BUG.store(bug as u8, Ordering::Relaxed);
    test()
}

/// Counts a cell's alive neighbours, with any planted bug. `is_alive` is given each offset.
pub(crate) fn count_neighbours(is_alive: impl Fn(i64, i64) -> bool) -> u8 {
    let end = if has(Bug::NEIGHBOURS_STOP_SHORT) {
        1
    } else {
        2
    };
    let mut count: u8 = 0;
    for dy in -1..end {
        for dx in -1..end {
            if let Some((dx, dy)) = offset_to_count(dx, dy)
                && is_alive(dx, dy)
            {
                count += 1;
            }
        }
    }
    if has(Bug::ALWAYS_TAKES_ONE_OFF) {
        count.saturating_sub(1)
    } else if has(Bug::STOPS_COUNTING_AT_THREE) {
        count.min(3)
    } else {
        count
    }
}

/// The offset that is counted when the loops reach (`dx`, `dy`), or `None` if they skip it.
#[inline]
fn offset_to_count(dx: i64, dy: i64) -> Option<(i64, i64)> {
    match (dx, dy) {
        (0, 0) if has(Bug::COUNTS_ITSELF) || has(Bug::ALWAYS_TAKES_ONE_OFF) => Some((0, 0)),
        (0, 0) => None,
        (-1 | 1, -1 | 1) if has(Bug::HAS_NO_DIAGONALS) => None,
        (1, -1) if has(Bug::MISTYPES_AN_OFFSET) => Some((1, 1)),
        offset => Some(offset),
    }
}

/// A cell's next state: what `rules` gives, unless a planted bug ignores `rules`.
pub(crate) fn apply_rules(
    rules: impl Fn(CellState, u8) -> CellState,
    cell: CellState,
    alive_neighbours: u8,
) -> CellState {
    let survival = if has(Bug::IGNORES_THE_RULES) {
        2..=3
    } else if has(Bug::MISCOPIES_THE_RULES) {
        2..=4
    } else {
        return rules(cell, alive_neighbours);
    };
    match cell {
        CellState::Alive => survival.contains(&alive_neighbours).into(),
        CellState::Dead => (alive_neighbours == 3).into(),
    }
}
