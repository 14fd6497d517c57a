//! A pattern's population far ahead, which HashLife makes cheap if the pattern is regular.

use gol::{Control, Error, Universe};

use crate::run::Run;

/// A run ends here, or at so many times the pattern's width if that is later, or when HashLife has stored so many
/// bytes, which takes it about a second.
const HORIZON: u64 = 1 << 40;
const HORIZON_IN_WIDTHS: u64 = 1 << 12;
const MOST_BYTES: u64 = 128 << 20;
/// Nothing is concluded before this generation, nor before a slow ship could have crossed the pattern.
const LEAST_REACHED: u64 = 1 << 16;
const LEAST_WIDTHS: u64 = 64;
/// The pattern is kept as it is at the last sample with at most this many cells more than twice its own.
const SPARE_CELLS: i128 = 6000;

pub(super) struct FarRun {
    /// Ages, each with the population then: 0, 4, 8, 12, 16, 24, 32, 48 and so on.
    pub(super) samples: Vec<(u64, i128)>,
    /// An age by which the pattern has had time to find its stride, but is still small, and the pattern then.
    pub(super) grown: (u64, Universe),
    width: u64,
}

impl FarRun {
    pub(super) fn of(seed: &Universe, control: &Control) -> Result<Self, Error> {
        let width = seed.pattern().bounds().map(|bounds| bounds.width().max(bounds.height())).unwrap_or_default();
        let width = u64::try_from(width).unwrap_or(u64::MAX);
        let mut far = Self { samples: Vec::new(), grown: (0, seed.clone()), width };
        // With more threads, the bytes stored would vary from run to run.
        super::within_memory(far.sample(seed, &control.clone().with_threads(1)).map(Some))?;
        Ok(far)
    }

    fn sample(&mut self, seed: &Universe, control: &Control) -> Result<(), Error> {
        let horizon = self.width.saturating_mul(HORIZON_IN_WIDTHS).clamp(HORIZON, 1 << 56);
        // Near the memory limit it would collect garbage, and its size would no longer tell its work.
        let most_bytes = MOST_BYTES.min(control.memory_limit() / 4);
        let (mut run, mut is_small) = (Run::leaping(seed, control)?, true);
        self.samples.push((0, run.population()?));
        while run.age() < horizon && run.memory_used() < most_bytes {
            let age = run.age() + (1 << run.age().max(8).ilog2()) / 2;
            let population = run.go_to(age)?.population()?;
            self.samples.push((age, population));
            is_small &= population <= 2 * self.samples[0].1 + SPARE_CELLS;
            if is_small {
                self.grown = (age, run.snapshot()?);
            }
        }
        Ok(())
    }

    pub(super) fn reached(&self) -> u64 {
        self.samples.last().map_or(0, |&(age, _)| age)
    }

    pub(super) fn is_far_enough(&self) -> bool {
        self.reached() >= LEAST_REACHED.max(self.width.saturating_mul(LEAST_WIDTHS))
    }

    pub(super) fn is_quadratic(&self) -> bool {
        // Two samples on, the age has doubled.
        let mut doublings = self.samples.array_windows().rev().take(5);
        self.is_far_enough()
            && doublings.all(|[(_, early), _, (_, late)]| (3.8..4.2).contains(&(*late as f64 / *early as f64)))
    }
}
