//! The earlier states that the editor can go back to, kept within a memory limit. There are two
//! kinds:
//!
//! - An *undo step* is the whole state from before an edit, or from before a run of generations.
//! - A *frame* is a generation that has been shown since the last edit. Life cannot run backwards,
//!   so the editor goes back a generation by running forward again from an earlier frame.

use std::collections::{HashSet, VecDeque};
use std::mem;
use std::sync::Arc;

use gol::{BigUint, Remarks, Universe};

use crate::edited_pattern::EditedPattern;

/// The memory that a step or a frame is taken to need besides its cells. Without this estimate, the
/// history could hold any number of tiny patterns.
const OVERHEAD_BYTES_PER_ENTRY: u64 = 1024;

/// Everything that one undo brings back.
#[derive(Clone, Debug)]
pub(crate) struct UndoState {
    /// The pattern's name, author and comments.
    pub(crate) remarks: Arc<Remarks>,
    /// The pattern as it was loaded or last edited. A reset goes back to this.
    pub(crate) seed: EditedPattern,
    /// The generation on the screen: either `seed` or a later generation of it.
    pub(crate) shown: EditedPattern,
}

pub(crate) struct History {
    /// The memory that is set aside for the history. The next step to undo and the next step to
    /// redo are kept even if they exceed it.
    pub(crate) max_bytes: u64,
    /// The next step to undo is at the back.
    undo_steps: VecDeque<UndoState>,
    /// The next step to redo is at the back.
    redo_steps: VecDeque<UndoState>,
    /// The memory of `undo_steps` and `redo_steps` together.
    step_bytes: u64,
    /// The latest generation is at the back.
    frames: VecDeque<EditedPattern>,
    frame_bytes: u64,
}

impl History {
    pub(crate) fn new(max_bytes: u64) -> Self {
        Self {
            max_bytes,
            undo_steps: VecDeque::new(),
            redo_steps: VecDeque::new(),
            step_bytes: 0,
            frames: VecDeque::new(),
            frame_bytes: 0,
        }
    }

    /// Records that the state has changed from `previous` to `current`.
    pub(crate) fn add_undo_step(&mut self, previous: UndoState, current: &UndoState) {
        self.redo_steps.clear();
        self.undo_steps.push_back(previous);
        self.trim(current);
    }

    /// Replaces `current` with the state before it. Returns `false` if there is nothing to undo.
    pub(crate) fn undo(&mut self, current: &mut UndoState) -> bool {
        let Some(restored) = self.undo_steps.pop_back() else {
            return false;
        };
        let replaced = mem::replace(current, restored);
        self.redo_steps.push_back(replaced);
        self.clear_frames();
        self.trim(current);
        true
    }

    /// Replaces `current` with the state after it. Returns `false` if there is nothing to redo.
    pub(crate) fn redo(&mut self, current: &mut UndoState) -> bool {
        let Some(restored) = self.redo_steps.pop_back() else {
            return false;
        };
        let replaced = mem::replace(current, restored);
        self.undo_steps.push_back(replaced);
        self.clear_frames();
        self.trim(current);
        true
    }

    pub(crate) fn add_frame(&mut self, frame: EditedPattern) {
        self.frame_bytes += base_bytes(&frame);
        self.frames.push_back(frame);
        self.trim_frames();
    }

    /// Removes and returns the latest frame at or before `generation`. All later frames are
    /// dropped.
    pub(crate) fn pop_frame_at_or_before(&mut self, generation: &BigUint) -> Option<EditedPattern> {
        while let Some(frame) = self.frames.pop_back() {
            self.frame_bytes -= base_bytes(&frame);
            if frame.generation() <= generation {
                return Some(frame);
            }
        }
        None
    }

    pub(crate) fn clear_frames(&mut self) {
        self.frames = VecDeque::new();
        self.frame_bytes = 0;
    }

    /// Drops the oldest frames until the history is within its limit. Frames get only the memory
    /// that the undo and redo steps do not use, because a frame can be computed again and a step
    /// cannot.
    fn trim_frames(&mut self) {
        while self.step_bytes + self.frame_bytes > self.max_bytes {
            let Some(oldest) = self.frames.pop_front() else {
                break;
            };
            self.frame_bytes -= base_bytes(&oldest);
        }
    }

    /// Drops steps and frames until the history is within its limit. Steps to undo are kept in
    /// preference to steps to redo.
    fn trim(&mut self, current: &UndoState) {
        let mut budget = StepBudget::new(self.max_bytes, current);
        budget.keep_steps_that_fit(&mut self.undo_steps);
        budget.keep_steps_that_fit(&mut self.redo_steps);
        self.step_bytes = budget.used_bytes;
        self.trim_frames();
    }
}

/// Adds up the memory of undo and redo steps.
///
/// A series of edits shares one base: the large pattern that the edits were made to. So each base
/// is counted only once, and not at all while the current state uses it.
struct StepBudget {
    max_bytes: u64,
    used_bytes: u64,
    /// The addresses of the bases that must not be counted again.
    seen_bases: HashSet<*const Universe>,
}

impl StepBudget {
    fn new(max_bytes: u64, current: &UndoState) -> Self {
        let seed_base = Arc::as_ptr(&current.seed.base);
        let shown_base = Arc::as_ptr(&current.shown.base);
        Self {
            max_bytes,
            used_bytes: 0,
            seen_bases: HashSet::from([seed_base, shown_base]),
        }
    }

    /// Keeps steps from the back of the queue for as long as they fit, and drops the rest. The step
    /// at the very back is kept whatever its size.
    fn keep_steps_that_fit(&mut self, steps: &mut VecDeque<UndoState>) {
        let mut kept_count = 0;
        for step in steps.iter().rev() {
            let bytes = self.count_new_bytes(step);
            if kept_count > 0 && self.used_bytes + bytes > self.max_bytes {
                break;
            }
            self.used_bytes += bytes;
            kept_count += 1;
        }
        let dropped_count = steps.len() - kept_count;
        steps.drain(..dropped_count);
    }

    /// Returns the memory that a step adds to the total, and marks its bases as seen.
    fn count_new_bytes(&mut self, step: &UndoState) -> u64 {
        // `shown` has no edits of its own: it is either the seed or the result of a run.
        let mut bytes = step.seed.edit_bytes() + OVERHEAD_BYTES_PER_ENTRY;
        for pattern in [&step.seed, &step.shown] {
            let is_new = self.seen_bases.insert(Arc::as_ptr(&pattern.base));
            if is_new {
                bytes += base_bytes(pattern);
            }
        }
        bytes
    }
}

/// The memory that it takes to keep a pattern's base, which is its cells from before any edits.
fn base_bytes(pattern: &EditedPattern) -> u64 {
    pattern.base.states().memory_used() + OVERHEAD_BYTES_PER_ENTRY
}
