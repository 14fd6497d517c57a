//! Starts and stops the counting of each generation's population, and reads the results.
//!
//! A *full step* runs four generations at once, and stores the cells of only the last. So the
//! others must be counted while the step runs. [`Populations`] holds the counts.

use gol_kernel::GenerationSpan;

use super::Tiles;
use super::populations::Populations;
use crate::spans::GENERATIONS_PER_FULL_STEP;

impl Tiles {
    /// Starts counting the population in each generation of every step like `span`, which must be
    /// four generations long. Does nothing if such steps are being counted already.
    ///
    /// A step neither computes nor counts a sleeping tile, so this first wakes every tile.
    pub(crate) fn start_counting(&mut self, span: GenerationSpan) {
        if self.is_counting(span) {
            return;
        }
        self.wake_all();
        self.populations = Some(Box::new(Populations::new(span)));
    }

    pub(crate) fn stop_counting(&mut self) {
        self.populations = None;
    }

    /// Whether steps that have this span are being counted.
    #[inline]
    pub(super) fn is_counting(&self, span: GenerationSpan) -> bool {
        self.populations
            .as_ref()
            .is_some_and(|populations| populations.span == span)
    }

    /// The population after each generation of the last step. That step must have been counted.
    pub(crate) fn last_step_populations(&self) -> [u64; GENERATIONS_PER_FULL_STEP] {
        let populations = self.populations.as_ref().expect("the step was counted");
        populations.by_phase[self.previous_phase_index()].totals
    }
}
