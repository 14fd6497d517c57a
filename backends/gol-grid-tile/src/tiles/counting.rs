//! Turns the [`Counts`] on and off, and reads them.

use gol_kernel::Span;

use super::counts::{Counts, STEP};
use super::{PHASES, Tiles};

impl Tiles {
    /// Counts each whole step of this span from now on. To begin with, that wakes every tile.
    pub(crate) fn start_counting(&mut self, span: Span) {
        if self
            .counts
            .as_ref()
            .is_none_or(|counts| counts.span != span)
        {
            self.phases
                .iter_mut()
                .for_each(|phase| phase.forget_sleep(self.by_place.values().copied()));
            self.counts = Some(Box::new(Counts {
                span,
                by_tile: Default::default(),
                totals: Default::default(),
            }));
        }
    }

    pub(crate) fn stop_counting(&mut self) {
        self.counts = None;
    }

    /// The population after each generation of the last step, which was counted.
    pub(crate) fn last_counts(&self) -> [u64; STEP] {
        self.counts.as_ref().expect("the step was counted").totals[(self.now + PHASES - 1) % PHASES]
    }
}
