//! The garbage collector. It marks the squares that are in use, and then compacts the tables.
//!
//! Compacting renumbers the squares, and it can happen in the middle of the recursion. So the
//! collector is given every id that is in use outside the tables, and updates those ids too.
//!
//! The [parent module](super) defines branch, level index, result and memo.

use std::convert::identity;
use std::{iter, mem};

use gol_core::{Control, Error};

use super::branch::Branch;
use super::id::{Id, UNKNOWN};
use super::levels::{LEAF_LEVEL, level_at_index};
use super::marks::{BranchMarks, StoreMarks};
use super::memo::{LevelMemo, Memos, StepLength};
use super::quadrants::Quadrants;
use super::tables::Tables;
use crate::leap::Frame;
use crate::streams::{Overlay, StreamInfo};

/// Fails if a store of `store_bytes` is so near the memory limit that garbage must be collected.
pub(crate) fn fail_if_collection_is_due(
    store_bytes: usize,
    control: &Control,
) -> Result<(), Error> {
    // This is an estimate of the memory needed for the marks, and for rebuilding the memos.
    let collector_bytes = store_bytes / 7;
    control.check_memory(store_bytes + collector_bytes)
}

/// Whether a store of `store_bytes` is so near the memory limit that garbage must be collected.
fn is_collection_due(store_bytes: usize, control: &Control) -> bool {
    fail_if_collection_is_due(store_bytes, control).is_err()
}

/// A square that must be kept even if no call in progress refers to it, such as the root.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeldSquare {
    pub(crate) level: u32,
    pub(crate) id: Id,
}

/// What to do with a square that is needed only as the cached result of another square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CachedResults {
    /// Keep the square, which saves computing it again.
    Keep,
    /// Discard the square, which frees more memory.
    Discard,
}

/// The store, and every id that is in use outside the store.
pub(crate) struct Collector<'a> {
    pub(crate) tables: &'a mut Tables,
    pub(crate) memos: &'a mut Memos,
    pub(crate) root: &'a mut HeldSquare,
    pub(crate) held: &'a mut [HeldSquare],
    /// The recursive calls that are in progress.
    pub(crate) frames: &'a mut [Frame],
}

impl Collector<'_> {
    /// Collects garbage if the store is near the memory limit, and fails if that frees too little.
    pub(crate) fn keep_within_limit(&mut self, control: &Control) -> Result<(), Error> {
        if !is_collection_due(self.bytes(), control) {
            return Ok(());
        }
        self.collect(CachedResults::Keep);
        // If the store still takes over half of the memory available to it, the next collection
        // would come too soon.
        if self.bytes() as u64 > control.memory_left() / 2 {
            self.collect(CachedResults::Discard);
        }
        // With less room to grow than this, nearly all the time would go on collecting.
        let min_free_bytes = self.bytes() / 4;
        control.check_memory(self.bytes() + min_free_bytes)
    }

    fn bytes(&self) -> usize {
        let frame_bytes: usize = self.frames.iter().map(Frame::bytes).sum();
        self.tables.bytes() + self.memos.bytes() + frame_bytes
    }

    /// Frees every square that the held squares and the frames do not need.
    pub(super) fn collect(&mut self, cached_results: CachedResults) {
        let mut marks = StoreMarks::new(self.tables);
        self.mark_ids_in_use(&mut marks);
        // Marks spread from larger squares to smaller ones, so the largest squares come first.
        for level_index in (0..self.tables.levels.len()).rev() {
            let branches = self.tables.branches(level_index);
            let mut branch_marks = marks.for_branches_mut(level_at_index(level_index));
            mark_overlay_layers(branches, &mut branch_marks);
            mark_children(branches, &mut branch_marks, cached_results);
        }
        marks.assign_new_ids();

        self.renumber_ids_in_use(&marks);
        self.compact_tables(&mut marks);
        for (level_index, memo) in self.memos.levels.iter_mut().enumerate() {
            renumber_memo(memo, level_at_index(level_index), &marks);
        }
    }

    /// Marks the held squares, each frame's squares, and the results that the frames have found.
    fn mark_ids_in_use(&mut self, marks: &mut StoreMarks) {
        for square in iter::once(&*self.root).chain(&*self.held) {
            marks.of_level_mut(square.level).mark(square.id);
        }
        for frame in &*self.frames {
            let branches = self.tables.branches(frame.level_index);
            let partial_results = &self.memos.for_level(frame.level_index).partial_results;
            let frame_marks = marks.for_branches_mut(level_at_index(frame.level_index));
            for &result in &frame.results {
                frame_marks.level_below.mark(result);
            }
            for square in frame.squares() {
                let result = if let StepLength::Partial(step_id) = frame.step {
                    *partial_results.get(&(square, step_id)).unwrap_or(&UNKNOWN)
                } else {
                    branches[square as usize].result
                };
                frame_marks.same_level.mark(square);
                frame_marks.level_below.mark(result);
            }
        }
    }

    fn renumber_ids_in_use(&mut self, marks: &StoreMarks) {
        for square in iter::once(&mut *self.root).chain(&mut *self.held) {
            square.id = marks.of_level(square.level).new_id(square.id);
        }
        for frame in &mut *self.frames {
            let level = level_at_index(frame.level_index);
            for square in frame.squares_mut() {
                *square = marks.of_level(level).new_id(*square);
            }
            for result in &mut frame.results {
                *result = marks.of_level(level - 1).new_result_id(*result);
            }
        }
    }

    fn compact_tables(&mut self, marks: &mut StoreMarks) {
        let kept_leaves = marks.of_level(LEAF_LEVEL).marked_ids();
        self.tables.leaves.retain(kept_leaves, identity);

        let kept_glider_lanes = marks.glider_lanes.marked_ids();
        self.tables.glider_lanes.retain(kept_glider_lanes, identity);

        for (level_index, table) in self.tables.levels.iter_mut().enumerate() {
            let branch_marks = marks.for_branches_mut(level_at_index(level_index));
            let kept_branches = branch_marks.same_level.marked_ids();
            table.retain(kept_branches, |branch| {
                renumber_branch(branch, &branch_marks)
            });
        }
    }
}

/// Marks the layers of each marked [`Overlay`].
///
/// An overlay is a square that is stored as the union of two squares of its own size, called its
/// *layers*. A layer is never an overlay itself, so one pass is enough.
fn mark_overlay_layers(branches: &[Branch], marks: &mut BranchMarks<'_>) {
    for id in 0..marks.same_level.id_limit() {
        if marks.same_level.is_marked(id)
            && let Some(overlay) = Overlay::decode(branches[id as usize].quadrants)
        {
            marks.same_level.mark(overlay.layers.forward);
            marks.same_level.mark(overlay.layers.backward);
        }
    }
}

/// Marks what each marked branch refers to in other tables: its quadrants, its record of
/// [glider lanes](Tables::glider_lanes), and perhaps its result.
fn mark_children(branches: &[Branch], marks: &mut BranchMarks<'_>, cached_results: CachedResults) {
    for id in marks.same_level.marked_ids() {
        let branch = &branches[id as usize];
        let quadrants = branch.quadrants;
        if !Overlay::is_encoded_in(quadrants) {
            for quadrant in quadrants.to_array() {
                marks.level_below.mark(quadrant);
            }
        }
        if let Some(info) = StreamInfo::load(branch) {
            marks.glider_lanes.mark(info.glider_lanes_id);
        }
        if cached_results == CachedResults::Keep {
            marks.level_below.mark(branch.result);
        }
    }
}

/// The branch, with all the ids that it holds renumbered.
fn renumber_branch(mut branch: Branch, marks: &BranchMarks<'_>) -> Branch {
    branch.quadrants = renumber_quadrants(branch.quadrants, marks);
    branch.result = marks.level_below.new_result_id(branch.result);
    if let Some(mut info) = StreamInfo::load(&branch) {
        info.glider_lanes_id = marks.glider_lanes.new_id(info.glider_lanes_id);
        info.store(&mut branch);
    }
    branch
}

#[inline]
fn renumber_quadrants(quadrants: Quadrants, marks: &BranchMarks<'_>) -> Quadrants {
    if let Some(mut overlay) = Overlay::decode(quadrants) {
        overlay.layers.forward = marks.same_level.new_id(overlay.layers.forward);
        overlay.layers.backward = marks.same_level.new_id(overlay.layers.backward);
        return overlay.encode();
    }
    let old_ids = quadrants.to_array();
    Quadrants::from_array(old_ids.map(|id| marks.level_below.new_id(id)))
}

/// Renumbers a memo's partial results, and drops any whose square or result has been freed.
///
/// Its other contents are all dropped, to be computed again if needed.
fn renumber_memo(memo: &mut LevelMemo, level: u32, marks: &StoreMarks) {
    let square_marks = marks.of_level(level);
    let result_marks = marks.of_level(level - 1);
    let old_results = mem::take(memo).partial_results;
    for ((square, step_id), result) in old_results {
        if !square_marks.is_marked(square) {
            continue;
        }
        let new_result = result_marks.new_result_id(result);
        if new_result != UNKNOWN {
            let new_key = (square_marks.new_id(square), step_id);
            memo.partial_results.insert(new_key, new_result);
        }
    }
}
