//! Estimates how much of the HashLife recursion is done, for reports of progress.

use std::ops::Range;

use crate::store::index_of_level;

/// Where each call of the recursion has got to.
pub(super) struct Progress {
    /// One range for each level, starting with the smallest squares. The range says which part of
    /// that level's call is being worked on now.
    ranges: Vec<ProgressRange>,
}

impl Progress {
    pub(super) fn new(root_level: u32) -> Self {
        let level_count = index_of_level(root_level) + 1;
        Self {
            ranges: vec![ProgressRange::NOT_STARTED; level_count],
        }
    }

    /// Records that the call at `level_index` is about to recurse, and that the inner call makes up
    /// `range` of its work.
    #[inline]
    pub(super) fn set(&mut self, level_index: usize, range: ProgressRange) {
        self.ranges[level_index] = range;
        let inner_level_index = level_index - 1;
        self.ranges[inner_level_index] = ProgressRange::NOT_STARTED;
    }

    /// An estimate, from 0 to 1, of how much of the whole recursion is done.
    ///
    /// For example, suppose that the outermost call has finished half of its work. If the inner
    /// call that does the other half is a fifth done, the estimate is 0.5 + 0.5 * 0.2.
    pub(super) fn fraction_done(&self) -> f32 {
        let mut fraction = 0.0;
        // Work outwards: how much of an inner call is done gives how much of its caller is done.
        for range in &self.ranges {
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
    const NOT_STARTED: Self = Self {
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
