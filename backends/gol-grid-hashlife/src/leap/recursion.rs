//! The HashLife recursion, for any number of generations and on many squares at once.
//!
//! A cell's influence travels one cell in each generation. So a square that is `w` cells across
//! determines its middle, `w/2` cells across, for the next `w/4` generations. That future middle is
//! the square's *result*. For example, to advance a square of 128x128 cells by 32 generations:
//!
//! 1. Take nine overlapping squares of 64x64, and advance each by 16 generations.
//! 2. Join their nine results into four overlapping squares of 64x64, and advance each by 16 more.
//! 3. Join their four results.
//!
//! Here each `#` is 32x32 cells:
//!
//! ```text
//!   # # # #
//!   # # # #     advance nine      # # #     advance four      # #
//!   # # # #     ------------>     # # #     ------------>     # #
//!   # # # #                       # # #
//! ```
//!
//! The recursion ends at the 64x64 squares, called *blocks*, which a kernel advances directly. A
//! `level_index` is the number of levels above the blocks.
//!
//! A *step* is the generations by which a square is advanced. A *full* step is `w/4` generations,
//! and [`plan`](super::plan) explains the shorter *partial* steps. A call *claims* the squares that
//! it computes, as [`frame`](super::frame) explains.
//!
//! Each call takes a whole batch of squares through each stage, so that their lookups wait for
//! memory at the same time. With one square at a time, those waits would come one after another.

use std::array::from_fn;
use std::mem;
use std::ops::Range;

use gol_core::Error;

use super::progress::ProgressRange;
use super::state::Recursion;
use crate::store::{BLOCK_LEVEL_INDEX, Id, StepLength};
use crate::streams::MIN_SHORTCUT_LEVEL_INDEX;

impl Recursion<'_> {
    /// Returns the result of one square.
    pub(super) fn advance_one(
        &mut self,
        level_index: usize,
        square: Id,
        step: StepLength,
    ) -> Result<Id, Error> {
        self.buffers.request_one(square);
        self.advance_requested(level_index, step)?;
        Ok(self.next_frame().results[0])
    }

    /// Advances the nine overlapping parts of `square` by `step`, and joins their results into four
    /// half-size squares. The middles of those four cover the middle of `square`.
    pub(super) fn four_squares_after(
        &mut self,
        level_index: usize,
        square: Id,
        step: StepLength,
    ) -> Result<[Id; 4], Error> {
        self.buffers
            .request_nine_squares(self.tables, level_index, &[square])?;
        self.advance_requested(level_index - 1, step)?;
        let results = &self.frames[self.depth].results;
        self.buffers
            .request_four_squares(self.tables, level_index - 1, results)?;
        Ok(from_fn(|position| self.buffers.requested[position]))
    }

    /// Makes one call of the recursion, on the squares in `self.buffers.requested`. Afterwards
    /// their results are in `self.frames[self.depth].results`.
    #[inline]
    fn advance_requested(&mut self, level_index: usize, step: StepLength) -> Result<(), Error> {
        let frame = self.next_frame();
        frame.level_index = level_index;
        frame.step = step;
        frame.started_count = 0;
        if step == StepLength::Zero {
            return self.take_middles(level_index);
        }

        let frame = &mut self.frames[self.depth];
        let requested = &self.buffers.requested;
        if let StepLength::Partial(step_id) = step {
            frame.look_up_partial_results(requested, step_id, self.memos);
        } else {
            frame.look_up_full_results(requested, self.tables.branches_mut(level_index));
        }
        if frame.missing.is_empty() {
            return Ok(());
        }

        // The new frame now counts as a call in progress.
        self.depth += 1;
        self.compute_claimed_squares()?;
        self.fill_in_missing_results();
        self.depth -= 1;
        Ok(())
    }

    /// Does the work of [`advance_requested`](Self::advance_requested) for zero generations, where
    /// the result of a square is just its middle.
    #[inline(never)] // This keeps the function's locals out of the recursion's stack frames.
    fn take_middles(&mut self, level_index: usize) -> Result<(), Error> {
        // The list is moved out, so that it can be read while the other buffers are written.
        let squares = mem::take(&mut self.buffers.requested);
        if level_index == BLOCK_LEVEL_INDEX {
            // The middle of a block must be cut out of its leaves. Running the kernel for zero
            // generations does that.
            let span = self.plan.block_span(StepLength::Zero);
            self.buffers
                .advance_blocks(self.tables, self.base_case, &squares, span)?;
        } else {
            self.buffers
                .find_middles(self.tables, level_index, &squares)?;
        }
        self.frames[self.depth]
            .results
            .clone_from(&self.buffers.ids);
        self.buffers.requested = squares;
        Ok(())
    }

    /// Computes and caches the results of the squares that the innermost call has claimed.
    fn compute_claimed_squares(&mut self) -> Result<(), Error> {
        let frame_index = self.depth - 1;
        let level_index = self.frames[frame_index].level_index;
        let step = self.frames[frame_index].step;
        while self.frames[frame_index].has_unstarted_squares() {
            let mut batch = self.frames[frame_index].start_batch();
            self.count_work(level_index, batch.len())?;
            if self.can_take_stream_shortcuts(level_index, step) {
                let finished_count = self.shortcut_batch(level_index, batch.clone())?;
                batch.start += finished_count;
            }
            if batch.is_empty() {
                continue;
            }
            if level_index == BLOCK_LEVEL_INDEX {
                self.compute_blocks(step, batch.clone())?;
            } else {
                self.compute_branches(level_index, step, batch.clone())?;
            }
            self.cache_results(batch);
        }
        Ok(())
    }

    #[inline]
    fn can_take_stream_shortcuts(&self, level_index: usize, step: StepLength) -> bool {
        level_index >= MIN_SHORTCUT_LEVEL_INDEX
            && step == StepLength::Full
            && self.base_case.two_state_kernel().is_some()
    }

    /// Finishes those squares of a batch that hold only [streams](crate::streams) of spaceships,
    /// moves them to the front of the batch, and returns how many there are.
    #[inline]
    fn shortcut_batch(&mut self, level_index: usize, batch: Range<usize>) -> Result<usize, Error> {
        let frame_index = self.depth - 1;
        // The list is moved out, so that the call can borrow all of `self`. It must be put back
        // even after an error.
        let mut claimed = mem::take(&mut self.frames[frame_index].claimed);
        let outcome = self.take_stream_shortcuts(level_index, &mut claimed[batch]);
        self.frames[frame_index].claimed = claimed;
        outcome
    }

    /// Computes a batch of the innermost call's claimed blocks, and leaves their results in
    /// `self.buffers.ids`.
    #[inline]
    fn compute_blocks(&mut self, step: StepLength, batch: Range<usize>) -> Result<(), Error> {
        let blocks = &self.frames[self.depth - 1].claimed[batch];
        let span = self.plan.block_span(step);
        self.buffers
            .advance_blocks(self.tables, self.base_case, blocks, span)
    }

    /// Computes a batch of the innermost call's claimed squares, by the three stages at the top of
    /// this file, and leaves their results in `self.buffers.ids`.
    fn compute_branches(
        &mut self,
        level_index: usize,
        step: StepLength,
        batch: Range<usize>,
    ) -> Result<(), Error> {
        let index_below = level_index - 1;
        let (first_step, second_step) = self.plan.split_step(level_index, step);
        let claimed = &self.frames[self.depth - 1].claimed;
        let batch_progress = ProgressRange::of_items(&batch, claimed.len());
        let first_fraction = first_step_fraction(first_step, second_step);
        let (first_progress, second_progress) = batch_progress.split(first_fraction);

        self.buffers
            .request_nine_squares(self.tables, level_index, &claimed[batch])?;
        self.progress.set(level_index, first_progress);
        self.advance_requested(index_below, first_step)?;

        // The call above has returned, and has left its results in `frames[depth]`.
        let results = &self.frames[self.depth].results;
        self.buffers
            .request_four_squares(self.tables, index_below, results)?;
        self.progress.set(level_index, second_progress);
        self.advance_requested(index_below, second_step)?;

        let results = &self.frames[self.depth].results;
        self.buffers
            .join_four_results(self.tables, index_below, results)
    }

    /// Caches `self.buffers.ids` as the results of a batch of the innermost call's claimed squares.
    #[inline]
    fn cache_results(&mut self, batch: Range<usize>) {
        let frame = &self.frames[self.depth - 1];
        let squares_and_results = frame.claimed[batch].iter().zip(&self.buffers.ids);
        if let StepLength::Partial(step_id) = frame.step {
            let cache = &mut self.memos.for_level(frame.level_index).partial_results;
            cache.extend(squares_and_results.map(|(&square, &result)| ((square, step_id), result)));
        } else {
            let branches = self.tables.branches_mut(frame.level_index);
            for (&square, &result) in squares_and_results {
                branches[square as usize].result = result;
            }
        }
    }

    /// Copies the innermost call's missing results from the caches.
    #[inline]
    fn fill_in_missing_results(&mut self) {
        let frame = &mut self.frames[self.depth - 1];
        if let StepLength::Partial(step_id) = frame.step {
            let cache = &self.memos.for_level(frame.level_index).partial_results;
            for missing in &frame.missing {
                frame.results[missing.position as usize] = cache[&(missing.square, step_id)];
            }
        } else {
            let branches = self.tables.branches(frame.level_index);
            for missing in &frame.missing {
                frame.results[missing.position as usize] = branches[missing.square as usize].result;
            }
        }
    }
}

/// The first step's share of the work of both steps, as estimated for progress reports.
#[inline]
fn first_step_fraction(first_step: StepLength, second_step: StepLength) -> f32 {
    match (first_step, second_step) {
        (StepLength::Zero, _) => 0.0,
        (_, StepLength::Zero) => 1.0,
        _ => 0.5,
    }
}
