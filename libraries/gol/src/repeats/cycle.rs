//! Notices that a run has entered a cycle, by Brent's method.
//!
//! One generation is saved as the *reference*, and later generations are compared with it. The
//! reference is replaced each time that the run has grown by a fixed fraction of its length. So
//! sooner or later the reference is inside the cycle, and is kept for longer than one period.

use gol_core::{BigInt, BigUint, Control, Coordinate, Error, Universe};

use super::shift::shift_by_bounds;

/// Looks for a cycle among the generations that it is shown.
pub(crate) struct CycleDetector {
    /// The first generation of the run.
    start: BigUint,
    /// The reference is replaced when the run has grown by `1 / growth_divisor` of the length that
    /// it had at the reference.
    growth_divisor: u32,
    reference: Option<Universe>,
    reference_population: BigUint,
}

/// After `generations`, the pattern is the same as before, moved by `shift`.
pub(crate) struct Cycle {
    /// This is the period, or a multiple of it.
    pub(crate) generations: BigUint,
    pub(crate) shift: Coordinate<BigInt>,
}

impl CycleDetector {
    pub(crate) fn new(start: BigUint, growth_divisor: u32) -> Self {
        Self {
            start,
            growth_divisor,
            reference: None,
            reference_population: BigUint::ZERO,
        }
    }

    pub(crate) fn reference(&self) -> Option<&Universe> {
        self.reference.as_ref()
    }

    /// Frees the reference. The next generation that is [sampled](Self::sample) replaces it.
    pub(crate) fn drop_reference(&mut self) {
        self.reference = None;
    }

    /// Compares a later generation with the reference, and returns the cycle if they match.
    ///
    /// `snapshot` copies the cells of that generation. It is slow, so it is called only if the
    /// populations are equal, or if the generation becomes the new reference.
    pub(crate) fn sample(
        &mut self,
        generation: &BigUint,
        population: BigUint,
        mut snapshot: impl FnMut() -> Result<Universe, Error>,
        control: &Control,
    ) -> Result<Option<Cycle>, Error> {
        if let Some(reference) = &self.reference {
            let generations_apart = generation - reference.generation();
            if generations_apart == BigUint::ZERO {
                // This generation is the reference itself.
                return Ok(None);
            }
            if population == self.reference_population
                && let Some(shift) = shift_by_bounds(reference, &snapshot()?, control)?
            {
                self.drop_reference();
                return Ok(Some(Cycle {
                    generations: generations_apart,
                    shift,
                }));
            }
            let reference_lifetime = (reference.generation() - &self.start) / self.growth_divisor;
            if generations_apart < reference_lifetime {
                return Ok(None);
            }
        }
        // The old reference is freed first, to make room for the new one.
        self.drop_reference();
        self.reference = Some(snapshot()?);
        self.reference_population = population;
        Ok(None)
    }
}
