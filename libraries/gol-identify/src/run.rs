//! [`PatternRun`]: runs a pattern forwards or backwards to any age.
//!
//! The *seed* is the pattern that a run starts from, and an *age* is a number of generations since
//! the seed. Engines count generations and cells in big integers. This wrapper uses `u64` and
//! `i128`, which are easier to calculate with.

use gol::engines::{AutoEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, Control, Engine, Error, Rewindable, Universe};

/// A seed, and an engine that holds one generation of it, called the current generation.
pub(crate) struct PatternRun {
    /// The engine. It goes back in time by running again from a generation that it has saved.
    pub(crate) rewindable: Rewindable,
    seed: Universe,
    control: Control,
}

impl PatternRun {
    /// A run that is fastest when it is advanced many times by a few generations.
    pub(crate) fn for_short_steps(seed: &Universe, control: &Control) -> Result<Self, Error> {
        let tile_engine_supports_rule = seed.rule().as_table().is_some();
        if tile_engine_supports_rule {
            Self::new(Box::new(TileEngine::new()), seed, control)
        } else {
            Self::new(Box::new(AutoEngine::new()), seed, control)
        }
    }

    /// A run that is fastest when a regular pattern is advanced a few times by many generations.
    pub(crate) fn for_long_steps(seed: &Universe, control: &Control) -> Result<Self, Error> {
        Self::new(Box::new(HashLifeEngine::new()), seed, control)
    }

    /// A run for steps of any length, whose engine leaves half of the memory limit free for
    /// analysing the cells.
    pub(crate) fn for_analysis(seed: &Universe, control: &Control) -> Result<Self, Error> {
        let mut run = Self::new(Box::new(AutoEngine::new()), seed, control)?;
        let control_ignoring_seed = control.not_counting(seed.states());
        let whole_limit = control_ignoring_seed.memory_left();
        // Saved generations count against the engine's share, so the share has extra room for the
        // seed and two more generations of its size.
        let bytes_for_saved_generations = 3 * seed.states().memory_used();
        let engine_share = control.share(whole_limit / 2 + bytes_for_saved_generations);
        run.rewindable.set_control(engine_share);
        Ok(run)
    }

    fn new(engine: Box<dyn Engine>, seed: &Universe, control: &Control) -> Result<Self, Error> {
        Ok(Self {
            rewindable: Rewindable::new(engine, seed, control)?,
            seed: seed.clone(),
            control: control.clone(),
        })
    }

    pub(crate) fn seed(&self) -> &Universe {
        &self.seed
    }

    /// The age of the current generation.
    pub(crate) fn age(&self) -> u64 {
        self.age_of(&self.rewindable.engine().generation())
    }

    /// Converts an absolute generation number to an age.
    pub(crate) fn age_of(&self, generation: &BigUint) -> u64 {
        let age = generation - self.seed.generation();
        u64::try_from(age).expect("a run is only sent to ages that fit in a u64")
    }

    /// The [`parity`] of the current generation.
    pub(crate) fn parity(&self) -> u64 {
        parity(&self.rewindable.engine().generation())
    }

    /// Goes forwards or backwards to `age`. Returns the run, so that a query can be chained.
    pub(crate) fn go_to(&mut self, age: u64) -> Result<&Self, Error> {
        let generation = self.seed.generation() + age;
        self.rewindable.go_to(&generation)?;
        Ok(self)
    }

    /// Advances in ever longer steps. With a `min_step` of 4, repeated calls visit the ages 4, 8,
    /// 12, 16, 24, 32, 48, 64 and so on: each power of two, and the age half way to the next.
    pub(crate) fn advance_exponentially(&mut self, min_step: u64) -> Result<&Self, Error> {
        let age = self.age();
        let last_power_of_two: u64 = 1 << age.max(1).ilog2();
        let step = min_step.max(last_power_of_two / 2);
        self.go_to(age + step)
    }

    /// Finds the first age at which `condition` is true, by binary search.
    ///
    /// The condition must be true at `known_age`, and stay true once it has become so. It is called
    /// with the run at the age that is being tested.
    pub(crate) fn first_age_where(
        &mut self,
        known_age: u64,
        condition: impl Fn(&Self) -> Result<bool, Error>,
    ) -> Result<u64, Error> {
        let earliest = self.seed.generation().clone();
        let latest = &earliest + known_age;
        let first_generation = gol::bisect(earliest, latest, |generation| {
            self.rewindable.go_to(generation)?;
            let is_true = condition(self)?;
            if !is_true {
                // The search never goes back before this generation, so save it to restart from.
                self.rewindable.add_checkpoint(self.snapshot()?);
            }
            Ok(is_true)
        })?;
        Ok(self.age_of(&first_generation))
    }

    /// The current population, however large it is.
    pub(crate) fn exact_population(&self) -> Result<BigUint, Error> {
        self.rewindable.engine().population(&self.control)
    }

    /// The current population, capped at `i128::MAX`. It is signed so that populations can be
    /// subtracted.
    pub(crate) fn population(&self) -> Result<i128, Error> {
        Ok(saturating_i128(&self.exact_population()?))
    }

    /// The populations of `count` consecutive generations, starting with the current one. The run
    /// is left at the last of those generations. `count` must not be 0.
    pub(crate) fn populations(&mut self, count: u64) -> Result<Vec<i128>, Error> {
        let mut populations = vec![self.exact_population()?];
        let generation = self.rewindable.engine().generation();
        self.rewindable
            .append_populations_after(&generation, count - 1, &mut populations)?;
        Ok(populations.iter().map(saturating_i128).collect())
    }

    /// A copy of the current generation.
    pub(crate) fn snapshot(&self) -> Result<Universe, Error> {
        self.rewindable.engine().snapshot(&self.remaining_control())
    }

    /// The run's control, with the engine's memory subtracted from its limit. Work that is done
    /// while this run exists should use it.
    pub(crate) fn remaining_control(&self) -> Control {
        self.control.with_memory_held(self.memory_used())
    }

    /// The number of bytes that the engine holds.
    pub(crate) fn memory_used(&self) -> u64 {
        self.rewindable.engine().memory_used()
    }
}

/// Converts a population to an `i128`, or to `i128::MAX` if it does not fit.
pub(crate) fn saturating_i128(population: &BigUint) -> i128 {
    population.try_into().unwrap_or(i128::MAX)
}

/// Returns 0 for an even generation and 1 for an odd one. This matters under rules in which empty
/// space flashes on and off, since the same cells then behave differently in odd generations.
pub(crate) fn parity(generation: &BigUint) -> u64 {
    generation.bit(0).into()
}

/// Returns what `universe` becomes after `generations`. This is only fast for regular patterns.
pub(crate) fn advanced(
    universe: &Universe,
    generations: u64,
    control: &Control,
) -> Result<Universe, Error> {
    let mut run = PatternRun::for_long_steps(universe, control)?;
    run.go_to(generations)?;
    run.snapshot()
}
