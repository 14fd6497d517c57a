//! [`LongRun`]: samples a pattern's population far into the future.
//!
//! The run uses HashLife, which stores the future of each piece of the pattern that it meets. A
//! regular pattern has few different pieces, so it reaches a huge age cheaply. An irregular one
//! soon fills the store, which ends the run. An *age* is a number of generations since the start of
//! the run.
//!
//! A pattern's *size* is the longer side of its bounding box at age 0, in cells.

use gol::{Control, Error, Universe};

use crate::Trend;
use crate::run::PatternRun;
use crate::trend::{Sample, growth_exponent};

/// A run aims to reach at least this age.
const MIN_TARGET_AGE: u64 = 1 << 40;
/// The parts of a huge pattern take longer to meet. So the target age is also at least the
/// pattern's size times this number.
const TARGET_GENERATIONS_PER_CELL_OF_SIZE: u64 = 1 << 12;
/// The target is never later than this age, which leaves room for arithmetic in 64 bits.
const MAX_TARGET_AGE: u64 = 1 << 56;
/// A run ends early when HashLife has stored this many bytes, which takes it about a second.
const MAX_STORED_BYTES: u64 = 128 << 20;
/// A run also ends early when HashLife has filled a quarter of the memory limit. Nearer to the
/// limit, HashLife would collect garbage, and the bytes stored would no longer show how much work
/// it had done.
const MEMORY_LIMIT_DIVISOR: u64 = 4;
/// The first samples are this many generations apart.
const MIN_GENERATIONS_BETWEEN_SAMPLES: u64 = 4;

/// Only a regular pattern reaches this age within [`MAX_STORED_BYTES`].
const AGE_THAT_SHOWS_REGULARITY: u64 = 1 << 28;
/// Nothing is concluded from a run that ends before this age.
const MIN_CONCLUSIVE_AGE: u64 = 1 << 16;
/// To be conclusive, a run must also last for the pattern's size times this number, so that a slow
/// spaceship has had time to cross the pattern.
const CONCLUSIVE_GENERATIONS_PER_CELL_OF_SIZE: u64 = 64;

/// A run keeps two [`Checkpoint`]s. The early checkpoint is at the last sample before the pattern
/// has gained more than this many cells. The pattern is still small then, so it is quick to study.
const MAX_GAIN_AT_EARLY_CHECKPOINT: i128 = 3000;
/// The late checkpoint is at the last sample before the pattern has gained more than this many
/// cells. It is slower to study, but its growth has had far longer to become regular.
const MAX_GAIN_AT_LATE_CHECKPOINT: i128 = 200_000;

/// A copy of the pattern at one age, from which it can be studied more closely.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub(super) age: u64,
    pub(super) universe: Universe,
}

/// The results of running a pattern far ahead.
pub(super) struct LongRun {
    /// The populations at the ages 0, 4, 8, 12, 16, 24, 32, 48 and so on.
    pub(super) samples: Vec<Sample>,
    early_checkpoint: Checkpoint,
    late_checkpoint: Checkpoint,
    size: u64,
}

impl LongRun {
    /// The smallest memory limit, in bytes, that does not shorten a run.
    pub(super) const MIN_MEMORY_FOR_FULL_RUN: u64 = MEMORY_LIMIT_DIVISOR * MAX_STORED_BYTES;

    /// Runs `seed` as far ahead as the limits allow.
    pub(super) fn new(seed: &Universe, control: &Control) -> Result<Self, Error> {
        let size = match seed.pattern().bounds() {
            Some(bounds) => u64::try_from(bounds.width().max(bounds.height())).unwrap_or(u64::MAX),
            None => 0,
        };
        let start = Checkpoint {
            age: 0,
            universe: seed.clone(),
        };
        let mut long_run = Self {
            samples: Vec::new(),
            early_checkpoint: start.clone(),
            late_checkpoint: start,
            size,
        };
        match long_run.take_samples(seed, control) {
            // The memory limit only ends the run early. The samples so far are still good.
            Ok(()) | Err(Error::MemoryLimit { .. }) => Ok(long_run),
            Err(error) => Err(error),
        }
    }

    fn take_samples(&mut self, seed: &Universe, control: &Control) -> Result<(), Error> {
        let target_age = self
            .size
            .saturating_mul(TARGET_GENERATIONS_PER_CELL_OF_SIZE)
            .clamp(MIN_TARGET_AGE, MAX_TARGET_AGE);
        let max_bytes = MAX_STORED_BYTES.min(control.memory_left() / MEMORY_LIMIT_DIVISOR);

        let mut run = PatternRun::for_long_steps(seed, control)?;
        let first_population = run.population()?;
        self.samples.push(Sample {
            age: 0,
            population: first_population,
        });
        let mut max_gain = 0;
        while run.age() < target_age && run.memory_used() < max_bytes {
            run.advance_exponentially(MIN_GENERATIONS_BETWEEN_SAMPLES)?;
            let age = run.age();
            let population = run.population()?;
            self.samples.push(Sample { age, population });

            max_gain = max_gain.max(population - first_population);
            if max_gain <= MAX_GAIN_AT_LATE_CHECKPOINT {
                let universe = run.snapshot()?;
                self.late_checkpoint = Checkpoint { age, universe };
            }
            if max_gain <= MAX_GAIN_AT_EARLY_CHECKPOINT {
                self.early_checkpoint = self.late_checkpoint.clone();
            }
        }
        Ok(())
    }

    /// The checkpoints that are worth studying, cheapest first. The late one is worth its cost only
    /// if the pattern is regular in the end.
    pub(super) fn checkpoints_to_study(&self) -> Vec<&Checkpoint> {
        if self.last_sample().age >= AGE_THAT_SHOWS_REGULARITY {
            vec![&self.early_checkpoint, &self.late_checkpoint]
        } else {
            vec![&self.early_checkpoint]
        }
    }

    /// The last sample. If the run could not even start, its age and population are both 0.
    pub(super) fn last_sample(&self) -> Sample {
        self.samples.last().copied().unwrap_or_default()
    }

    pub(super) fn trend(&self) -> Trend {
        Trend::of(&self.samples)
    }

    /// Whether the run went far enough for any conclusion to be drawn.
    pub(super) fn is_long_enough(&self) -> bool {
        let crossing_time = self
            .size
            .saturating_mul(CONCLUSIVE_GENERATIONS_PER_CELL_OF_SIZE);
        self.last_sample().age >= MIN_CONCLUSIVE_AGE.max(crossing_time)
    }

    /// Whether the population grew as the square of the age, over the last six doublings of the
    /// age.
    pub(super) fn is_quadratic(&self) -> bool {
        if !self.is_long_enough() {
            return false;
        }
        let age_ratio = 2u64.pow(6);
        matches!(growth_exponent(&self.samples, age_ratio), Some(1.95..2.05))
    }
}
