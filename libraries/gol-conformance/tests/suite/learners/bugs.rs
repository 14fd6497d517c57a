//! The bugs that can be planted in two backends, a sparse grid and a board of fixed size. This file
//! also has the code that the two backends share.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, PoisonError};

use gol_core::CellState;

/// A mistake that a learner might make. "The box" is the bounding box of the alive cells.
#[derive(Clone, Copy)]
pub(crate) enum Bug {
    None,

    // These can be planted in either backend.
    /// The loops over the neighbours use `-1..1` instead of `-1..=1`.
    NeighboursStopShort,
    CountsItself,
    HasNoDiagonals,
    /// The list of neighbours has (1, 1) in place of (1, -1).
    MistypesAnOffset,
    /// The loop that computes the next generation misses the last column.
    LoopStopsShort,
    NoBirthsOutsideTheBox,
    VisitsOnlyTheAlive,
    UpdatesInPlace,
    /// The new grid keeps every cell that was alive in the old one.
    NeverKills,
    SwapsXAndY,
    /// `apply_simultaneously` always follows Conway's rule.
    IgnoresTheRules,
    /// `apply_simultaneously` has its own copy of Conway's rule, in which a cell survives on 4 too.
    MiscopiesTheRules,
    /// The count adds up all nine cells, and subtracts one even if the middle cell is dead.
    AlwaysTakesOneOff,
    StopsCountingAtThree,

    // These can be planted only in the sparse grid.
    ForgetsDedup,
    /// The grid stores repeated cells, but `alive_cells` lists each only once.
    HidesItsRepeats,
    /// The cells are never sorted, so `Eq` depends on their order.
    KeepsTheOrder,
    LosesNegativeCells,
    /// Finding a cell's neighbours overflows at the ends of `i64`.
    Overflows,
    LoopsForEver,
    /// `at` makes a binary search of a list that is in the wrong order.
    SearchesAnUnsortedList,
    /// `map_participating_cells` ignores its closure.
    NeverCallsNext,
    /// `map_participating_cells` asks about every cell in and around the box.
    ScansTheWholeBox,
    ForgetsToSortANewGrid,
    MiscountsTheEmptyGrid,

    // These can be planted only in the board.
    /// The board wraps with `%`, which leaves a negative coordinate negative.
    WrapsOneWay,
    WrapsOnlySideways,
    /// The board wraps x by its height instead of its width.
    WrapsByTheWrongSize,
    /// A coordinate of -1 is cast to `u64` before it is wrapped.
    WrapsAnUnsignedInteger,
    /// A neighbour past an edge is read from the nearest cell on the edge.
    ClampsAtTheEdge,
    /// A neighbour past the right edge is read from the start of the next row, as happens with the
    /// index `y * width + x`.
    RunsIntoTheNextRow,
    /// The test for being on the board is `> 0` instead of `>= 0`.
    SkipsIndexZero,
    /// Reading a neighbour past the right or bottom edge panics.
    StepsOffTheBoard,
    /// A starting cell that is off the board is ignored, where it should be an error.
    DropsOutsideCells,
    /// A neighbour past the left or top edge counts as alive.
    SeesLifePastTheEdge,
    /// `alive_cells` turns an index into a cell by dividing by the height instead of the width.
    ListsByTheWrongSize,
}

/// The bug that both backends have at the moment. It is a global and not a type parameter, so that
/// the backends are compiled only once.
static PLANTED_BUG: AtomicU8 = AtomicU8::new(Bug::None as u8);

/// Whether this bug is the one that is planted.
#[inline]
pub(crate) fn is_planted(bug: Bug) -> bool {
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
    let max_offset = if is_planted(Bug::NeighboursStopShort) {
        0
    } else {
        1
    };
    let mut count: u8 = 0;
    for dy in -1..=max_offset {
        for dx in -1..=max_offset {
            if let Some((dx, dy)) = offset_to_count(dx, dy)
                && is_alive(dx, dy)
            {
                count += 1;
            }
        }
    }
    if is_planted(Bug::AlwaysTakesOneOff) {
        count.saturating_sub(1)
    } else if is_planted(Bug::StopsCountingAtThree) {
        count.min(3)
    } else {
        count
    }
}

/// The offset that is counted when the loops reach (`dx`, `dy`), or `None` if they skip it.
#[inline]
fn offset_to_count(dx: i64, dy: i64) -> Option<(i64, i64)> {
    match (dx, dy) {
        (0, 0) if is_planted(Bug::CountsItself) || is_planted(Bug::AlwaysTakesOneOff) => {
            Some((0, 0))
        }
        (0, 0) => None,
        (-1 | 1, -1 | 1) if is_planted(Bug::HasNoDiagonals) => None,
        (1, -1) if is_planted(Bug::MistypesAnOffset) => Some((1, 1)),
        offset => Some(offset),
    }
}

/// A cell's next state: what `rules` gives, unless a planted bug ignores `rules`.
pub(crate) fn apply_rules(
    rules: impl Fn(CellState, u8) -> CellState,
    cell: CellState,
    alive_neighbours: u8,
) -> CellState {
    let survival = if is_planted(Bug::IgnoresTheRules) {
        2..=3
    } else if is_planted(Bug::MiscopiesTheRules) {
        2..=4
    } else {
        return rules(cell, alive_neighbours);
    };
    match cell {
        CellState::Alive => survival.contains(&alive_neighbours).into(),
        CellState::Dead => (alive_neighbours == 3).into(),
    }
}
