//! Decides whether some squares are enough work to be worth handing to an idle thread.
//!
//! *Work* is measured in squares computed. Computing one large square means computing many smaller
//! ones, so the work that comes with a square is estimated from what this thread has done so far.
//!
//! A `level_index` is the number of levels above the 64x64 *blocks*, where the recursion ends.

use super::frame::Frame;
use crate::store::BLOCK_LEVEL_INDEX;

/// The least work that is handed over. Moving work to a core whose caches do not have its data
/// costs about as much as computing this many squares.
const MIN_WORK_TO_SHARE: usize = 300;

/// One thread's statistics, for one run of the recursion.
#[derive(Default)]
pub(super) struct WorkEstimates {
    /// By level index, the work done on squares of exactly that level.
    work_by_level: Vec<u64>,
    /// By level index, how many squares are expected to add up to [`MIN_WORK_TO_SHARE`]. The work
    /// for a square includes the work for the smaller squares that it needs.
    min_squares_to_share: Vec<usize>,
}

impl WorkEstimates {
    #[inline]
    pub(super) fn add_work(&mut self, level_index: usize, work: u64) {
        if self.work_by_level.len() <= level_index {
            self.work_by_level.resize(level_index + 1, 0);
        }
        self.work_by_level[level_index] += work;
    }

    /// Recomputes the estimates. One block counts as `work_per_block`, and any other square as 1.
    pub(super) fn update(&mut self, work_per_block: usize) {
        self.min_squares_to_share.clear();
        let mut work_on_and_below_level = 0;
        for (level_index, &work_on_level) in self.work_by_level.iter().enumerate() {
            work_on_and_below_level += work_on_level;
            let work_per_square = if level_index == BLOCK_LEVEL_INDEX {
                work_per_block as f32
            } else {
                // Above the blocks, the work on a level is its number of squares. `max` avoids a
                // division by zero.
                let square_count = work_on_level.max(1);
                work_on_and_below_level as f32 / square_count as f32
            };
            let min_squares = MIN_WORK_TO_SHARE as f32 / work_per_square.max(1.0);
            self.min_squares_to_share.push(min_squares.ceil() as usize);
        }
    }

    /// Whether the squares that one call of the recursion could give away are enough work to hand
    /// over. `frame` is the state of that call.
    #[inline]
    pub(super) fn is_worth_sharing(&self, frame: &Frame) -> bool {
        let min_squares = match self.min_squares_to_share.get(frame.level_index) {
            Some(&estimate) => estimate,
            // With no estimate for the level yet, assume that a square causes no work below it.
            None => MIN_WORK_TO_SHARE,
        };
        frame.shareable_count() >= min_squares
    }
}
