//! Which squares a busy thread hands to an idle one.

use super::frame::{BATCH, Frame};
use crate::store::Step;

/// A hand-over moves work to a core whose caches know nothing of it. That costs about as much as so
/// many squares.
const WORTH_SHARING: f32 = 300.0;

/// How much work has come with a square of each level, so far in this leap.
#[derive(Default)]
pub(super) struct Estimates {
    /// For each level, the work on its own squares.
    work: Vec<u64>,
    /// For each level, how many squares are worth handing over, with the work that they cause
    /// below.
    least_squares: Vec<usize>,
}

impl Estimates {
    #[inline]
    pub(super) fn count(&mut self, at: usize, work: u64) {
        if self.work.len() <= at {
            self.work.resize(at + 1, 0);
        }
        self.work[at] += work;
    }

    pub(super) fn update(&mut self, work_per_block: usize) {
        let mut up_to_here = 0;
        self.least_squares.clear();
        self.least_squares
            .extend(self.work.iter().enumerate().map(|(at, &work)| {
                up_to_here += work;
                let each = if at == 0 {
                    work_per_block as f32
                } else {
                    up_to_here as f32 / work.max(1) as f32
                };
                (WORTH_SHARING / each.max(1.0)).ceil() as usize
            }));
    }

    #[inline]
    pub(super) fn is_worth_sharing(&self, frame: &Frame) -> bool {
        frame.spare()
            >= self
                .least_squares
                .get(frame.at)
                .copied()
                .unwrap_or(WORTH_SHARING as usize)
    }
}

impl Frame {
    /// How many of its squares another thread should take, to even out what is left.
    #[inline]
    pub(super) fn spare(&self) -> usize {
        let left = self.unknown.len() - self.started;
        // This thread may still have a batch of the call in hand, which counts towards its half.
        if self.step == Step::Full {
            left.min((left + self.started.min(BATCH)) / 2)
        } else {
            0
        }
    }
}
