//! Chooses the lengths of the *leaps* into which a long advance is divided.
//!
//! Long leaps are fastest, but an interrupted leap leaves the universe where it was. So the leaps
//! grow as the run goes on. Each ends at a multiple of the *stride*, which is a power of two. That
//! lets it reuse the results that earlier leaps cached. *Work* is measured in squares computed.
//!
//! A leap that is much shorter than the pattern is wide has to rebuild all the larger squares, and
//! can never use them again. So the first stride is as long as the pattern is wide. If that leap
//! proves to be slow, it is given up, and the run starts again with short leaps.

use gol_core::{BigUint, Universe};

/// A short stride is 2^4 generations, which is the most that the two-state kernel runs on one
/// block.
const SHORT_STRIDE_LOG2: u64 = 4;
/// The first leap is given up after this much work, which takes about a quarter of a second. By
/// then the short leaps add little to the time, and a user may be about to interrupt the run.
const MAX_FIRST_LEAP_WORK: u64 = 1 << 20;
/// After a leap that computes fewer squares than this, the stride grows at least 16-fold. A higher
/// limit would reach long leaps sooner, but lose more work when a leap is interrupted.
const CHEAP_LEAP_WORK: u64 = 50_000;
/// After a leap that computes at least this many squares, the stride only doubles. The trade-off is
/// the same as for [`CHEAP_LEAP_WORK`].
const COSTLY_LEAP_WORK: u64 = 500_000;

/// The current stride, and what is needed to adjust it after each leap.
#[derive(Debug, Default)]
pub(crate) struct Stride {
    /// The generation from which the multiples of the stride are counted.
    origin: BigUint,
    /// The stride is 2 to this power, in generations.
    log2: u64,
    /// The limit on `log2`, if a leap has run out of memory.
    max_log2: Option<u64>,
    /// The store's total work at the end of the last leap.
    work_before_leap: u64,
    /// True until a leap of about the first stride has been made or given up.
    is_first_leap: bool,
}

impl Stride {
    /// The stride for a universe that has just been loaded into a store whose total work is `work`.
    /// If `must_start_even`, the multiples of the stride fall on even generations.
    pub(crate) fn new(universe: &Universe, must_start_even: bool, work: u64) -> Self {
        let mut origin = universe.generation().clone();
        if must_start_even && origin.bit(0) {
            origin += 1u32;
        }
        let bounds = universe.pattern().bounds().unwrap_or_default();
        let width_log2 = bounds.width().max(bounds.height()).bits();
        Self {
            origin,
            log2: width_log2.max(SHORT_STRIDE_LOG2),
            max_log2: None,
            work_before_leap: work,
            is_first_leap: true,
        }
    }

    /// The length of the next leap from generation `current` towards `end`. It is at most
    /// 2^`max_log2` generations.
    pub(crate) fn next_leap(&self, current: &BigUint, end: &BigUint, max_log2: u64) -> BigUint {
        let log2 = self.log2.min(max_log2);
        let remaining = end - current;
        // A caller that repeats a short advance gets the same leap each time, so its results recur.
        if remaining.bits() <= log2 {
            return remaining;
        }
        let whole_strides_done = (current - &self.origin) >> log2;
        let next_multiple = &self.origin + ((whole_strides_done + 1u32) << log2);
        next_multiple - current
    }

    /// The store's total work at which the next leap must be given up.
    pub(crate) fn work_limit(&self) -> u64 {
        if self.is_first_leap {
            self.work_before_leap + MAX_FIRST_LEAP_WORK
        } else {
            u64::MAX
        }
    }

    /// Switches to a short stride. This does nothing if the first leap is already over.
    pub(crate) fn give_up_long_first_leap(&mut self) {
        if self.is_first_leap {
            self.log2 = self.log2.min(SHORT_STRIDE_LOG2);
            self.is_first_leap = false;
        }
    }

    /// The stride is 2 to this power, in generations.
    pub(crate) fn log2(&self) -> u64 {
        self.log2
    }

    /// Lengthens the stride after a leap, which has brought the store's total work to `total_work`.
    /// `leap_log2` is the base-2 logarithm of that leap's length, rounded down.
    pub(crate) fn lengthen(&mut self, leap_log2: u64, total_work: u64) {
        // The cheaper a leap was, the less is lost if a much longer one is interrupted.
        let work = total_work - self.work_before_leap;
        let doublings = if work < CHEAP_LEAP_WORK {
            // `log2` grows by a quarter, and by at least 4. So even a stride of 2^4000 is reached
            // in a few dozen leaps.
            (self.log2 / 4).max(4)
        } else if work < COSTLY_LEAP_WORK {
            2
        } else {
            1
        };
        // A leap that was shorter than the stride says little about the cost of a whole stride. So
        // the doublings are applied to the leap's length, but the stride never shrinks.
        let has_tested_stride = leap_log2 + doublings >= self.log2;
        if has_tested_stride {
            let proposed_log2 = leap_log2.min(self.log2) + doublings;
            self.log2 = proposed_log2.min(self.max_log2.unwrap_or(u64::MAX));
            self.is_first_leap = false;
        }
        self.work_before_leap = total_work;
    }

    /// Shortens the stride, because a leap of about 2^`leap_log2` generations ran out of memory.
    /// Halving the exponent gets down to a leap of one generation in a few tries.
    pub(crate) fn keep_well_below(&mut self, leap_log2: u64) {
        self.log2 = leap_log2 / 2;
        self.max_log2 = Some(self.log2);
    }

    /// Lets the stride grow again, because the next call may have more memory.
    pub(crate) fn forget_memory_limit(&mut self) {
        self.max_log2 = None;
    }
}
