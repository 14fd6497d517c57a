//! `Run`: a [`Rewindable`] engine, in the plain integers that analysis uses. An *age* is a
//! generation, counted from the seed's.

use gol::engines::{AutoEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, Control, Engine, Error, Rewindable, Universe};

pub(crate) struct Run {
    pub(crate) rewindable: Rewindable,
    seed: Universe,
    control: Control,
}

impl Run {
    /// For many short steps.
    pub(crate) fn stepping(seed: &Universe, control: &Control) -> Result<Self, Error> {
        match seed.rule().as_table() {
            Some(_) => Self::on(Box::new(TileEngine::new()), seed, control),
            None => Self::on(Box::new(AutoEngine::new()), seed, control),
        }
    }

    /// For a few long leaps of a regular pattern.
    pub(crate) fn leaping(seed: &Universe, control: &Control) -> Result<Self, Error> {
        Self::on(Box::new(HashLifeEngine::new()), seed, control)
    }

    /// For any steps. The engine leaves half of the memory limit for work on the cells.
    pub(crate) fn to_study(seed: &Universe, control: &Control) -> Result<Self, Error> {
        let mut run = Self::on(Box::new(AutoEngine::new()), seed, control)?;
        let limit = seed.states().uncounted_in(control).memory_limit();
        // The generations that are kept count in the engine's share, so it gets room for the seed
        // and two more.
        run.rewindable
            .set_control(control.share(limit / 2 + 3 * seed.states().memory_used()));
        Ok(run)
    }

    fn on(engine: Box<dyn Engine>, seed: &Universe, control: &Control) -> Result<Self, Error> {
        Ok(Self {
            rewindable: Rewindable::new(engine, seed, control)?,
            seed: seed.clone(),
            control: control.clone(),
        })
    }

    pub(crate) fn seed(&self) -> &Universe {
        &self.seed
    }

    pub(crate) fn age(&self) -> u64 {
        self.age_at(&self.rewindable.engine().generation())
    }

    pub(crate) fn age_at(&self, generation: &BigUint) -> u64 {
        u64::try_from(generation - self.seed.generation()).expect("no run is sent further")
    }

    /// The current generation's last bit.
    pub(crate) fn parity(&self) -> u64 {
        self.rewindable.engine().generation().bit(0).into()
    }

    pub(crate) fn go_to(&mut self, age: u64) -> Result<&Self, Error> {
        self.rewindable.go_to(&(self.seed.generation() + age))?;
        Ok(self)
    }

    /// The least age up to `known` at which `holds`, which is true from some age on. It is called
    /// with the run at that age.
    pub(crate) fn first_age(
        &mut self,
        known: u64,
        holds: impl Fn(&Self) -> Result<bool, Error>,
    ) -> Result<u64, Error> {
        let start = self.seed.generation().clone();
        let first = gol::bisect(start.clone(), start + known, |generation| {
            self.rewindable.go_to(generation)?;
            let has_begun = holds(self)?;
            if !has_begun {
                self.rewindable.keep(self.snapshot()?);
            }
            Ok(has_begun)
        })?;
        Ok(self.age_at(&first))
    }

    pub(crate) fn exact_population(&self) -> Result<BigUint, Error> {
        self.rewindable.engine().population(&self.control)
    }

    /// Up to `i128::MAX`. It is signed, since populations are mostly subtracted.
    pub(crate) fn population(&self) -> Result<i128, Error> {
        self.exact_population().map(signed)
    }

    /// Goes on to the next power of two, or to half way there from the last. The first leaps are of
    /// `least`.
    pub(crate) fn leap(&mut self, least: u64) -> Result<&Self, Error> {
        let age = self.age();
        self.go_to(age + least.max((1 << age.max(1).ilog2()) / 2))
    }

    /// The population now, and in each of the next generations: `count` in all, which is not 0.
    pub(crate) fn populations(&mut self, count: u64) -> Result<Vec<i128>, Error> {
        let mut populations = vec![self.exact_population()?];
        let now = self.rewindable.engine().generation();
        self.rewindable
            .count_after(&now, count - 1, &mut populations)?;
        Ok(populations.into_iter().map(signed).collect())
    }

    pub(crate) fn snapshot(&self) -> Result<Universe, Error> {
        self.rewindable.engine().snapshot(&self.room())
    }

    /// The control for work on the current generation's cells.
    pub(crate) fn room(&self) -> Control {
        self.control.with_memory_held(self.memory_used())
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.rewindable.engine().memory_used()
    }
}

fn signed(population: BigUint) -> i128 {
    population.try_into().unwrap_or(i128::MAX)
}

/// A regular pattern, so many generations on.
pub(crate) fn after(
    universe: &Universe,
    generations: u64,
    control: &Control,
) -> Result<Universe, Error> {
    Run::leaping(universe, control)?
        .go_to(generations)?
        .snapshot()
}
