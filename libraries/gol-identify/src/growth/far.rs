//! A pattern's population far ahead, which HashLife makes cheap if the pattern is regular.

use gol::{Control, Error, Universe};

use crate::run::Run;
use crate::trend::power_of_growth;

/// A run ends here, or at so many times the pattern's width if that is later, or when HashLife has
/// stored so many bytes, which takes it about a second.
const HORIZON: u64 = 1 << 40;
const HORIZON_IN_WIDTHS: u64 = 1 << 12;
const MAX_BYTES: u64 = 128 << 20;
/// Only a regular pattern gets this far.
const REGULAR: u64 = 1 << 28;
/// Nothing is concluded before this generation, nor before a slow ship could have crossed the
/// pattern.
const MIN_REACHED: u64 = 1 << 16;
const MIN_WIDTHS: u64 = 64;
/// The pattern is kept as it is at the last samples with at most so many cells more than it started
/// with. The first is quick to study, and the second has had far longer to find its stride.
const SPARE_CELLS: [i128; 2] = [3000, 200_000];

pub(super) struct FarRun {
    /// Ages, each with the population then: 0, 4, 8, 12, 16, 24, 32, 48 and so on.
    pub(super) samples: Vec<(u64, i128)>,
    /// Two ages, with the pattern then: see [`SPARE_CELLS`].
    grown: [(u64, Universe); 2],
    width: u64,
}

impl FarRun {
    /// Under a lower limit it ends sooner. Near the limit HashLife would collect garbage, and its
    /// size would no longer tell its work.
    pub(super) const MEMORY_WANTED: u64 = 4 * MAX_BYTES;

    pub(super) fn of(seed: &Universe, control: &Control) -> Result<Self, Error> {
        let width = seed
            .pattern()
            .bounds()
            .map(|bounds| bounds.width().max(bounds.height()))
            .unwrap_or_default();
        let width = u64::try_from(width).unwrap_or(u64::MAX);
        let mut far = Self {
            samples: Vec::new(),
            grown: [(0, seed.clone()), (0, seed.clone())],
            width,
        };
        // With more threads, the bytes stored would vary from run to run.
        gol_objects::memory::within_memory(
            far.sample(seed, &control.clone().with_threads(1)).map(Some),
        )?;
        Ok(far)
    }

    fn sample(&mut self, seed: &Universe, control: &Control) -> Result<(), Error> {
        let horizon = self
            .width
            .saturating_mul(HORIZON_IN_WIDTHS)
            .clamp(HORIZON, 1 << 56);
        let most_bytes = Self::MEMORY_WANTED.min(control.memory_limit()) / 4;
        let mut run = Run::leaping(seed, control)?;
        let mut most_gained = 0;
        self.samples.push((0, run.population()?));
        while run.age() < horizon && run.memory_used() < most_bytes {
            let population = run.leap(4)?.population()?;
            let age = run.age();
            self.samples.push((age, population));
            most_gained = most_gained.max(population - self.samples[0].1);
            let smaller = SPARE_CELLS.partition_point(|&spare| spare < most_gained);
            if smaller < SPARE_CELLS.len() {
                self.grown[smaller..].fill((age, run.snapshot()?));
            }
        }
        Ok(())
    }

    /// Ages from which to study the pattern, each with the pattern then. The larger is worth it
    /// only if the pattern is regular in the end.
    pub(super) fn starts(&self) -> &[(u64, Universe)] {
        &self.grown[..if self.reached() >= REGULAR { 2 } else { 1 }]
    }

    pub(super) fn reached(&self) -> u64 {
        self.samples.last().map_or(0, |&(age, _)| age)
    }

    pub(super) fn is_far_enough(&self) -> bool {
        self.reached() >= MIN_REACHED.max(self.width.saturating_mul(MIN_WIDTHS))
    }

    pub(super) fn is_quadratic(&self) -> bool {
        self.is_far_enough()
            && power_of_growth(&self.samples, 64).is_some_and(|power| (1.95..2.05).contains(&power))
    }
}
