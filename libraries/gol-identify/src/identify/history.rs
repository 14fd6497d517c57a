//! A record of a pattern's population during a run. An *age* is a number of generations since the
//! start of the run.

use gol::{BigUint, Control, Error};
use hashbrown::HashSet;

use crate::Trend;
use crate::run::saturating_i128;
use crate::trend::Sample;

/// An estimate of the memory for one sample, which is in both a `Vec` and a hash set. It allows for
/// their spare capacity just after they have doubled.
const BYTES_PER_SAMPLE: usize = 128;
/// The history may take this many bytes under any memory limit.
const UNCOUNTED_BYTES: usize = 1 << 20;
/// Beyond [`UNCOUNTED_BYTES`], the history may take an eighth of the memory limit. The rest is for
/// the engine and for analysing the cells.
const MEMORY_LIMIT_DIVISOR: usize = 8;

/// The populations that have been sampled so far.
#[derive(Default)]
pub(super) struct PopulationHistory {
    /// The samples, in order of age.
    samples: Vec<Sample>,
    distinct_populations: HashSet<i128>,
    latest_was_seen_before: bool,
    /// See [`cell_updates`](Self::cell_updates).
    cell_updates: i128,
}

impl PopulationHistory {
    /// Adds a sample, which must be later than all the others.
    pub(super) fn record(
        &mut self,
        age: u64,
        population: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let population = saturating_i128(population);
        let previous_age = self.samples.last().map_or(0, |sample| sample.age);
        let generations = i128::from(age - previous_age);
        let new_cell_updates = population.saturating_mul(generations);
        self.cell_updates = self.cell_updates.saturating_add(new_cell_updates);

        self.samples.push(Sample { age, population });
        let is_new = self.distinct_populations.insert(population);
        self.latest_was_seen_before = !is_new;

        let bytes = self.samples.len() * BYTES_PER_SAMPLE;
        let counted_bytes = bytes.saturating_sub(UNCOUNTED_BYTES);
        // The history fits in an eighth of the limit if eight times its size fits in the whole.
        let required_limit = counted_bytes * MEMORY_LIMIT_DIVISOR;
        control.check_memory(required_limit)
    }

    /// The latest sample. The history must not be empty.
    pub(super) fn latest(&self) -> Sample {
        *self.samples.last().expect("a sample has been recorded")
    }

    /// Whether the latest sample has the same population as an earlier one.
    pub(super) fn latest_was_seen_before(&self) -> bool {
        self.latest_was_seen_before
    }

    /// An estimate of the work of the run so far: the sum of the populations of all its
    /// generations.
    pub(super) fn cell_updates(&self) -> i128 {
        self.cell_updates
    }

    pub(super) fn trend(&self) -> Trend {
        Trend::of(&self.samples)
    }

    /// Whether every sample in the later half of the history is within 25% of the latest one.
    pub(super) fn is_level(&self) -> bool {
        let latest = self.latest().population;
        let later_half = &self.samples[self.samples.len() / 2..];
        later_half
            .iter()
            .all(|sample| (sample.population - latest).abs() <= latest / 4)
    }
}
