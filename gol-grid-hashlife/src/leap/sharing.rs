//! Which squares a busy thread hands to an idle one.

use super::frame::Frame;
use super::recursion::BATCH;
use super::worker::Worker;
use crate::store::Step;

/// Handing over less work than this, in squares of all levels, costs more than it saves.
const WORTH_SHARING: f32 = 300.0;

/// How much work has come with each square of a level, so far in this leap.
#[derive(Default)]
pub(super) struct Estimates {
    /// For each level, the work on its own squares.
    work: Vec<u64>,
    /// For each level, how many squares are worth handing over.
    least: Vec<usize>,
}

impl Estimates {
    #[inline]
    pub(super) fn count(&mut self, at: usize, work: u64) {
        if self.work.len() <= at {
            self.work.resize(at + 1, 0);
        }
        self.work[at] += work;
    }

    pub(super) fn update(&mut self, cost_of_a_block: usize) {
        let mut below = 0;
        self.least.clear();
        self.least.extend(self.work.iter().enumerate().map(|(at, &work)| {
            below += work;
            let each = if at == 0 { cost_of_a_block as f32 } else { below as f32 / work.max(1) as f32 };
            (WORTH_SHARING / each).ceil().max(1.0) as usize
        }));
    }
}

impl Worker<'_> {
    /// Gives each idle thread some squares that this one has not started on, from its largest call that will do.
    #[inline]
    pub(super) fn share_work(&mut self) {
        for desk in self.team.desks() {
            let Some(highest) = desk.asked_for() else { continue };
            let least = &self.estimates.least;
            let mut frames = self.frames[..self.depth].iter_mut().filter(|frame| frame.at <= highest);
            if let Some(frame) = frames.find(|frame| frame.spare() >= least.get(frame.at).copied().unwrap_or(1)) {
                let share = frame.spare();
                desk.give(highest, || {
                    let unknown = frame.unknown.split_off(frame.unknown.len() - share);
                    Frame { at: frame.at, step: Step::Full, unknown, ..Frame::default() }
                });
            }
        }
    }
}

impl Frame {
    /// How many of its squares another thread should take, to even out what is left.
    #[inline]
    fn spare(&self) -> usize {
        let left = self.unknown.len() - self.started;
        // A call that has started is in the middle of a batch, unless it is the latest.
        if self.step == Step::Full { left.min((left + self.started.min(BATCH)) / 2) } else { 0 }
    }
}
