//! Finds the first generation whose population is out of a range.
//!
//! A population can leave the range and be back one generation later. So each generation is
//! counted, but for those that cannot be out of it: where the cells have no room to be so many, and
//! once the pattern has come back.

use gol_core::{BigUint, Bounds, Error, Universe};

use crate::Rewindable;
use crate::repeats::CycleWatch;

/// The generations between looks for a shortcut are a multiple of this. Common periods divide it.
const BETWEEN_LOOKS: u32 = 240;
/// Looking costs more than counting fewer generations than this.
const MIN_SKIP: u32 = 32;
/// In fours of generations, which is how tiles take them.
const LONGEST_BATCH: u32 = 1024;

pub(super) struct PopulationSearch {
    least: BigUint,
    most: Option<BigUint>,
    /// The rule, the grid and the first generation.
    seed: Universe,
    next_look: BigUint,
    cycles: CycleWatch,
    is_in_range_for_ever: bool,
}

impl PopulationSearch {
    pub(super) fn new(least: BigUint, most: Option<BigUint>, seed: &Universe) -> Self {
        let next_look = seed.generation().clone();
        let is_in_range_for_ever = least == BigUint::ZERO && most.is_none();
        let cycles = CycleWatch::new(seed.generation().clone(), 3);
        Self {
            least,
            most,
            seed: seed.clone(),
            next_look,
            cycles,
            is_in_range_for_ever,
        }
    }

    /// Moves `unchecked` on, towards the generation that is found or else past `to`.
    pub(super) fn check(
        &mut self,
        run: &mut Rewindable,
        unchecked: &mut BigUint,
        to: &BigUint,
    ) -> Result<Option<BigUint>, Error> {
        let start = self.seed.generation().clone();
        if *unchecked == start {
            if self.is_out_of_range(&self.seed.pattern().population()) {
                return Ok(Some(start));
            }
            *unchecked += 1u32;
        }
        while *unchecked <= *to && !self.is_in_range_for_ever {
            let now = &*unchecked - 1u32;
            if now >= self.next_look {
                let population = run.population_at(&now)?;
                self.look_for_a_cycle(run, &now, population.clone())?;
                let safe = self.safe_generations(&population, run.bounds_at(&now)?);
                if safe >= MIN_SKIP.into() {
                    *unchecked += safe;
                    continue;
                }
                self.next_look =
                    &now + ((&now - &start) / BETWEEN_LOOKS / 16u32 + 1u32) * BETWEEN_LOOKS;
            }
            // What is run past the generation that is found is wasted, so the first batches are
            // short.
            let batch = ((&now - &start) / 32u32 + 4u32).min(LONGEST_BATCH.into()) * 4u32;
            let batch = batch
                .min(to.min(&self.next_look) - &now)
                .try_into()
                .expect("it is short");
            let mut populations = Vec::new();
            let outcome = run.count_after(&now, batch, &mut populations);
            if let Some(within) = populations
                .iter()
                .position(|population| self.is_out_of_range(population))
            {
                return Ok(Some(&*unchecked + within));
            }
            *unchecked += populations.len();
            outcome?;
        }
        Ok(None)
    }

    fn is_out_of_range(&self, population: &BigUint) -> bool {
        *population < self.least || self.most.as_ref().is_some_and(|most| population > most)
    }

    fn look_for_a_cycle(
        &mut self,
        run: &mut Rewindable,
        now: &BigUint,
        population: BigUint,
    ) -> Result<(), Error> {
        let room = run.room().clone();
        self.is_in_range_for_ever = self
            .cycles
            .look(now, population, || run.snapshot_at(now), &room)?
            .is_some();
        if let Some(kept) = self.cycles.kept() {
            run.keep(kept.clone());
        }
        Ok(())
    }

    /// For how many generations these cells cannot become too many: a power of two, or none.
    fn safe_generations(&mut self, population: &BigUint, bounds: Option<Bounds>) -> BigUint {
        let (Some(most), grid) = (&self.most, self.seed.topology()) else {
            return BigUint::ZERO;
        };
        let sides = [grid.columns(), grid.rows()]
            .map(|side| side.map(|side| BigUint::from(side.end.abs_diff(side.start))));
        if let [Some(width), Some(height)] = &sides {
            self.is_in_range_for_ever |= width * height <= *most;
        }
        let spreads_evenly = !grid.is_skewed() && !self.seed.rule().fills_empty_space();
        let Some(bounds) = bounds.filter(|_| spreads_evenly) else {
            return BigUint::ZERO;
        };
        // They stay within reach of their bounds, and each new cell is within reach of an old one.
        let is_safe = |generations: &BigUint| {
            let growth = generations * 2u32 * u32::from(self.seed.rule().range());
            let grown = [bounds.width(), bounds.height()]
                .into_iter()
                .zip(&sides)
                .map(|(length, side)| {
                    let length = length + &growth;
                    side.clone().map_or(length.clone(), |side| side.min(length))
                });
            grown
                .product::<BigUint>()
                .min(population * (growth + 1u32).pow(2))
                <= *most
        };
        let powers = (0..=most.bits()).map(|bits| BigUint::from(1u32) << bits);
        powers.take_while(is_safe).last().unwrap_or_default()
    }
}
