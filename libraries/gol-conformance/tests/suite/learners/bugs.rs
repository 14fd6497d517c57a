//! The bugs that can be planted, and the parts of them that both backends share.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, PoisonError};

use gol_core::CellState;

pub(crate) const NONE: u8 = 0;

// In either backend.
pub(crate) const NEIGHBOURS_STOP_SHORT: u8 = 1;
pub(crate) const COUNTS_ITSELF: u8 = 2;
pub(crate) const HAS_NO_DIAGONALS: u8 = 3;
pub(crate) const MISTYPES_AN_OFFSET: u8 = 4;
pub(crate) const LOOP_STOPS_SHORT: u8 = 5;
pub(crate) const NO_BIRTHS_OUTSIDE_THE_BOX: u8 = 6;
pub(crate) const VISITS_ONLY_THE_ALIVE: u8 = 7;
pub(crate) const UPDATES_IN_PLACE: u8 = 8;
pub(crate) const NEVER_KILLS: u8 = 9;
pub(crate) const SWAPS_X_AND_Y: u8 = 10;
pub(crate) const IGNORES_THE_RULES: u8 = 11;
pub(crate) const MISCOPIES_THE_RULES: u8 = 12;
pub(crate) const ALWAYS_TAKES_ONE_OFF: u8 = 13;
pub(crate) const STOPS_COUNTING_AT_THREE: u8 = 14;

// In the sparse one.
pub(crate) const FORGETS_DEDUP: u8 = 15;
pub(crate) const HIDES_ITS_REPEATS: u8 = 16;
pub(crate) const KEEPS_THE_ORDER: u8 = 17;
pub(crate) const LOSES_NEGATIVE_CELLS: u8 = 18;
pub(crate) const OVERFLOWS: u8 = 19;
pub(crate) const LOOPS_FOR_EVER: u8 = 20;
pub(crate) const SEARCHES_AN_UNSORTED_LIST: u8 = 21;
pub(crate) const NEVER_CALLS_NEXT: u8 = 22;
pub(crate) const SCANS_THE_WHOLE_BOX: u8 = 23;
pub(crate) const FORGETS_TO_SORT_A_NEW_GRID: u8 = 24;
pub(crate) const MISCOUNTS_THE_EMPTY_GRID: u8 = 25;

// In the board.
pub(crate) const WRAPS_ONE_WAY: u8 = 26;
pub(crate) const WRAPS_ONLY_SIDEWAYS: u8 = 27;
pub(crate) const WRAPS_BY_THE_WRONG_SIZE: u8 = 28;
pub(crate) const WRAPS_AN_UNSIGNED_INTEGER: u8 = 29;
pub(crate) const CLAMPS_AT_THE_EDGE: u8 = 30;
pub(crate) const RUNS_INTO_THE_NEXT_ROW: u8 = 31;
pub(crate) const SKIPS_INDEX_ZERO: u8 = 32;
pub(crate) const STEPS_OFF_THE_BOARD: u8 = 33;
pub(crate) const DROPS_OUTSIDE_CELLS: u8 = 34;
pub(crate) const SEES_LIFE_PAST_THE_EDGE: u8 = 35;
pub(crate) const LISTS_BY_THE_WRONG_SIZE: u8 = 36;

/// As a parameter of the backends' types, each bug would have the whole suite compiled again.
static PLANTED: AtomicU8 = AtomicU8::new(NONE);

pub(crate) fn bug() -> u8 {
    PLANTED.load(Ordering::Relaxed)
}

pub(crate) fn with_bug<T>(bug: u8, test: impl FnOnce() -> T) -> T {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    PLANTED.store(bug, Ordering::Relaxed);
    test()
}

pub(crate) fn count(is_alive: impl Fn((i64, i64)) -> bool) -> u8 {
    let count = offsets(bug()).filter(|&offset| is_alive(offset)).count() as u8;
    match bug() {
        ALWAYS_TAKES_ONE_OFF => count.saturating_sub(1),
        STOPS_COUNTING_AT_THREE => count.min(3),
        _ => count,
    }
}

fn offsets(bug: u8) -> impl Iterator<Item = (i64, i64)> {
    let end = if bug == NEIGHBOURS_STOP_SHORT { 1 } else { 2 };
    (-1..end)
        .flat_map(move |dy| (-1..end).map(move |dx| (dx, dy)))
        .filter_map(move |offset| match (bug, offset) {
            (COUNTS_ITSELF | ALWAYS_TAKES_ONE_OFF, _) => Some(offset),
            (_, (0, 0)) | (HAS_NO_DIAGONALS, (-1 | 1, -1 | 1)) => None,
            (MISTYPES_AN_OFFSET, (1, -1)) => Some((1, 1)),
            _ => Some(offset),
        })
}

pub(crate) fn rule(
    rules: impl Fn(CellState, u8) -> CellState,
    cell: CellState,
    count: u8,
) -> CellState {
    match bug() {
        IGNORES_THE_RULES => (count == 3 || (count == 2 && cell.is_alive())).into(),
        MISCOPIES_THE_RULES => (count == 3 || ((2..=4).contains(&count) && cell.is_alive())).into(),
        _ => rules(cell, count),
    }
}
