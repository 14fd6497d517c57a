//! Notices that a run is in a cycle, by Brent's method: one generation is kept, later ones are
//! compared with it, and it is replaced each time that the run has grown by some share of its
//! length.

use gol_core::{BigInt, BigUint, Control, Coordinate, Error, Universe};

use super::shift::shift_of_bounds;

pub(crate) struct CycleWatch {
    start: BigUint,
    /// The generation is replaced when the run has grown by its length, divided by this.
    divisor: u32,
    kept: Option<Universe>,
    kept_population: BigUint,
}

pub(crate) struct Cycle {
    /// A multiple of the period.
    pub(crate) generations: BigUint,
    pub(crate) shift: Coordinate<BigInt>,
}

impl CycleWatch {
    pub(crate) fn new(start: BigUint, divisor: u32) -> Self {
        Self {
            start,
            divisor,
            kept: None,
            kept_population: BigUint::ZERO,
        }
    }

    pub(crate) fn kept(&self) -> Option<&Universe> {
        self.kept.as_ref()
    }

    /// Lets go of the generation that is kept. Returns whether there was one.
    pub(crate) fn forget(&mut self) -> bool {
        self.kept.take().is_some()
    }

    /// Compares a later generation with the one that is kept. Its cells are asked for only if they
    /// are needed.
    pub(crate) fn look(
        &mut self,
        generation: &BigUint,
        population: BigUint,
        mut snapshot: impl FnMut() -> Result<Universe, Error>,
        control: &Control,
    ) -> Result<Option<Cycle>, Error> {
        if let Some(kept) = &self.kept {
            let generations = generation - kept.generation();
            if generations == BigUint::ZERO {
                return Ok(None);
            }
            if population == self.kept_population
                && let Some(shift) = shift_of_bounds(kept, &snapshot()?, control)?
            {
                self.kept = None;
                return Ok(Some(Cycle { generations, shift }));
            }
            if generations < (kept.generation() - &self.start) / self.divisor {
                return Ok(None);
            }
        }
        // The old copy goes first, to make room for the new one.
        self.kept = None;
        self.kept = Some(snapshot()?);
        self.kept_population = population;
        Ok(None)
    }
}
