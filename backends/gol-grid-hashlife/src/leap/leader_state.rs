//! The state that belongs only to the *leader*, which is the thread that started the HashLife
//! recursion. The threads that it starts later are *helpers*.

use std::ops::Range;

use crate::store::{HeldSquare, Memos, index_of_level};

pub(super) struct LeaderState<'a> {
    /// The cached results that are not stored in the squares themselves.
    pub(super) memos: &'a mut Memos,
    /// Squares that are in use, but belong to no call of the recursion. They are listed here so
    /// that the garbage collector keeps and renumbers them. The first is the whole pattern.
    pub(super) held: &'a mut Vec<HeldSquare>,
    /// One range for each level of the recursion, starting with the smallest squares. The range
    /// says which part of that level's call is being worked on now.
    pub(super) progress: Vec<ProgressRange>,
    /// Starts the helper with the given thread index. Returns `false` if the system refuses.
    pub(super) try_spawn_helper: &'a dyn Fn(usize) -> bool,
    /// The number of threads, including the leader. If the system refuses a thread, this is set to
    /// the maximum, which prevents later attempts.
    pub(super) thread_count: usize,
}

impl<'a> LeaderState<'a> {
    pub(super) fn new(
        memos: &'a mut Memos,
        held: &'a mut Vec<HeldSquare>,
        root_level: u32,
        try_spawn_helper: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        let level_count = index_of_level(root_level) + 1;
        Self {
            memos,
            held,
            progress: vec![ProgressRange::NOT_STARTED; level_count],
            try_spawn_helper,
            thread_count: 1,
        }
    }

    /// An estimate, from 0 to 1, of how much of the whole recursion is done.
    ///
    /// For example, suppose that the outermost call has finished half of its work. If the inner
    /// call that does the other half is a fifth done, the estimate is 0.5 + 0.5 * 0.2.
    pub(super) fn fraction_done(&self) -> f32 {
        let mut fraction = 0.0;
        // Work outwards: how much of an inner call is done gives how much of its caller is done.
        for range in &self.progress {
            fraction = range.start + range.length * fraction;
        }
        fraction
    }
}

/// A part of one call's work, on a scale from 0 at the call's start to 1 at its end.
#[derive(Clone, Copy)]
pub(super) struct ProgressRange {
    start: f32,
    length: f32,
}

impl ProgressRange {
    pub(super) const NOT_STARTED: Self = Self {
        start: 0.0,
        length: 0.0,
    };

    /// The part of a call that is spent on `items`, if the call has `item_count` equal items in
    /// all.
    #[inline]
    pub(super) fn of_items(items: &Range<usize>, item_count: usize) -> Self {
        Self {
            start: items.start as f32 / item_count as f32,
            length: items.len() as f32 / item_count as f32,
        }
    }

    /// Cuts the range in two, so that the first part has `first_fraction` of its length.
    #[inline]
    pub(super) fn split(self, first_fraction: f32) -> (Self, Self) {
        let first = Self {
            start: self.start,
            length: self.length * first_fraction,
        };
        let second = Self {
            start: self.start + first.length,
            length: self.length * (1.0 - first_fraction),
        };
        (first, second)
    }
}
