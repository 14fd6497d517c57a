//! Finds the period of linear growth: a number of generations in which the population always gains
//! the same number of cells. A Gosper gun, for example, gains one glider of 5 cells every 30
//! generations.
//!
//! The gain may depend on where in the period it is measured, since all the spaceships of a stream
//! can swell and shrink together. So each position in the period has its own gain.
//!
//! The search counts the population once in every *step* of a few generations. A period is accepted
//! if it fits the latest counts, and also predicts the samples that a [`LongRun`] took at much
//! later ages. An *age* is a number of generations since the start of that long run.

use gol::{Control, Error, Universe};

use super::long_run::{Checkpoint, LongRun};
use crate::run::PatternRun;
use crate::trend::Sample;

/// The tile engine advances four generations at a time. Counting at that interval also hides the
/// swelling of the commonest spaceships, whose period is 4.
pub(super) const GENERATIONS_PER_STEP: u64 = 4;
/// The search gives up when its counts add up to this many cells, which takes about a second.
const MAX_COUNTED_CELLS: i128 = 1 << 28;
/// Each count is charged as at least this many cells, since even a small count takes some time.
const MIN_CELLS_PER_COUNT: i128 = 1000;
/// A period must fit this many of the latest counts. With fewer, more periods would fit by chance,
/// and with more, the search would have to run further.
const COUNTS_TO_FIT: usize = 64;
/// A period must predict every later sample of the long run, and there must be at least this many.
const MIN_PREDICTED_SAMPLES: usize = 8;
/// Each period that is returned is more than this many times as long as the one before. That skips
/// the small multiples of a period, which always fit too, and which the caller tries itself.
const MIN_RATIO_OF_PERIODS: usize = 4;

/// A search that yields ever longer periods that fit a pattern's population.
pub(super) struct PeriodSearch<'a> {
    long_run: &'a LongRun,
    /// The age of the first count.
    start_age: u64,
    /// A run that starts at `start_age`, and is now at the latest count.
    run: PatternRun,
    /// The population at each step.
    counts: Vec<i128>,
    /// What is left of [`MAX_COUNTED_CELLS`].
    remaining_cells: i128,
    /// The shortest period that may be returned next, in steps.
    min_period_steps: usize,
}

impl<'a> PeriodSearch<'a> {
    /// A search that starts counting at one of the checkpoints of `long_run`.
    pub(super) fn new(
        long_run: &'a LongRun,
        checkpoint: &Checkpoint,
        control: &Control,
    ) -> Result<Self, Error> {
        Ok(Self {
            long_run,
            start_age: checkpoint.age,
            run: PatternRun::for_short_steps(&checkpoint.universe, control)?,
            counts: Vec::new(),
            remaining_cells: MAX_COUNTED_CELLS,
            min_period_steps: 1,
        })
    }

    /// The next period that fits the population, in generations, or `None` if the search has given
    /// up.
    pub(super) fn next_period(&mut self) -> Result<Option<u64>, Error> {
        while self.remaining_cells > 0 {
            self.take_more_counts()?;
            // `fits_latest_counts` looks two periods back from each of the latest counts.
            let max_period_steps = (self.counts.len() - COUNTS_TO_FIT) / 2;
            for period_steps in self.min_period_steps..=max_period_steps {
                if self.fits_latest_counts(period_steps) && self.predicts_long_run(period_steps) {
                    self.min_period_steps = MIN_RATIO_OF_PERIODS * period_steps + 1;
                    return Ok(Some(period_steps as u64 * GENERATIONS_PER_STEP));
                }
            }
        }
        Ok(None)
    }

    /// The pattern at the latest count. If a period has just been found, this pattern is already
    /// growing steadily.
    pub(super) fn snapshot(&self) -> Result<Universe, Error> {
        self.run.snapshot()
    }

    /// Takes a batch of counts. Every period is tested again after each batch. To keep those tests
    /// rare, a batch makes the list at least a sixteenth longer.
    fn take_more_counts(&mut self) -> Result<(), Error> {
        let batch_size = COUNTS_TO_FIT.max(self.counts.len() / 16);
        for _ in 0..batch_size {
            let step = self.counts.len() as u64;
            self.run.go_to(step * GENERATIONS_PER_STEP)?;
            let population = self.run.population()?;
            self.remaining_cells -= population.max(MIN_CELLS_PER_COUNT);
            self.counts.push(population);
        }
        Ok(())
    }

    /// The number of cells gained in the period that ends at `step`.
    fn gain(&self, step: usize, period_steps: usize) -> i128 {
        self.counts[step] - self.counts[step - period_steps]
    }

    /// Whether each of the latest counts has a positive gain, equal to the gain one period earlier.
    fn fits_latest_counts(&self, period_steps: usize) -> bool {
        let mut latest_steps = self.counts.len() - COUNTS_TO_FIT..self.counts.len();
        latest_steps.all(|step| {
            let gain = self.gain(step, period_steps);
            gain > 0 && gain == self.gain(step - period_steps, period_steps)
        })
    }

    /// Whether the long run has enough samples after the latest count, and the period predicts them
    /// all.
    fn predicts_long_run(&self, period_steps: usize) -> bool {
        let latest_age = self.start_age + self.run.age();
        let samples = &self.long_run.samples;
        let first_later = samples.partition_point(|sample| sample.age <= latest_age);
        let later_samples = &samples[first_later..];
        later_samples.len() >= MIN_PREDICTED_SAMPLES
            && later_samples
                .iter()
                .all(|sample| self.predicts(sample, period_steps))
    }

    /// Whether `sample` has the population that is expected if the last period's gains continue.
    fn predicts(&self, sample: &Sample, period_steps: usize) -> bool {
        let last_period_start = self.counts.len() - period_steps;
        let sample_step = (sample.age - self.start_age) / GENERATIONS_PER_STEP;
        let steps_ahead = sample_step - last_period_start as u64;
        let periods_ahead = steps_ahead / period_steps as u64;
        let position_in_period = (steps_ahead % period_steps as u64) as usize;

        let matching_step = last_period_start + position_in_period;
        let total_gain = i128::from(periods_ahead) * self.gain(matching_step, period_steps);
        sample.population == self.counts[matching_step] + total_gain
    }
}
