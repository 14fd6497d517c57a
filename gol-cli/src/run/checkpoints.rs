//! When a run stops to be saved, and how far it may go at once so that there is something new to
//! save.

use std::time::{Duration, Instant};

use gol::{BigUint, Control};

/// Legs grow until they take this share of the time between checkpoints.
const LEG_SHARE: u32 = 8;

pub(super) struct Checkpoints {
    interval: Duration,
    /// The interval, doubled for each time in a row that it brought no later generation.
    patience: Duration,
    due: Instant,
    saved: BigUint,
    /// The generations in a *leg* of the run. HashLife has no generation to show until a leap ends,
    /// so a long run must not be one leap.
    leg: BigUint,
}

impl Checkpoints {
    pub(super) fn new(interval: Duration, start: BigUint) -> Self {
        Self {
            interval,
            patience: interval,
            due: Instant::now() + interval,
            saved: start,
            leg: 64u32.into(),
        }
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// A control that also stops when a checkpoint is due.
    pub(super) fn timing(&self, control: &Control) -> Control {
        let due = self.due;
        control
            .clone()
            .with_stop_when(move || Instant::now() >= due)
    }

    pub(super) fn leg(&self) -> &BigUint {
        &self.leg
    }

    /// Takes note of how long a whole leg took, or had taken when it was cut short.
    pub(super) fn leg_took(&mut self, time: Duration) {
        if time < self.interval / LEG_SHARE {
            self.leg <<= 1 + self.leg.bits() / 64;
        } else if time > self.interval / 2 && self.leg.bits() > 1 {
            self.leg >>= 1;
        }
    }

    /// Calls `save`, unless this generation or a later one has been saved. The next interval starts
    /// after that, and is no shorter than the saving was.
    pub(super) fn reached(&mut self, generation: BigUint, save: impl FnOnce()) {
        if generation > self.saved {
            let started = Instant::now();
            save();
            (self.saved, self.patience) = (generation, self.interval.max(started.elapsed()));
        } else {
            self.patience *= 2;
        }
        self.due = Instant::now() + self.patience;
    }
}
