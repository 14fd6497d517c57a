//! `Run`: an engine that goes forward to one age after another.

use gol::engines::{AutoEngine, HashLifeEngine, TileEngine};
use gol::{Control, Engine, Error, Universe};

pub(crate) struct Run<'a> {
    engine: Box<dyn Engine>,
    age: u64,
    control: &'a Control,
}

impl<'a> Run<'a> {
    /// For many short steps.
    pub(crate) fn stepping(seed: &Universe, control: &'a Control) -> Result<Self, Error> {
        match seed.rule().as_table() {
            Some(_) => Self::on(Box::new(TileEngine::new()), seed, control),
            None => Self::on(Box::new(AutoEngine::new()), seed, control),
        }
    }

    /// For a few long leaps of a regular pattern.
    pub(crate) fn leaping(seed: &Universe, control: &'a Control) -> Result<Self, Error> {
        Self::on(Box::new(HashLifeEngine::new()), seed, control)
    }

    fn on(mut engine: Box<dyn Engine>, seed: &Universe, control: &'a Control) -> Result<Self, Error> {
        engine.load(seed, control)?;
        Ok(Self { engine, age: 0, control })
    }

    /// Generations since the seed.
    pub(crate) fn age(&self) -> u64 {
        self.age
    }

    /// `age` is not before the current one.
    pub(crate) fn go_to(&mut self, age: u64) -> Result<&Self, Error> {
        self.engine.advance(&(age - self.age).into(), self.control)?;
        self.age = age;
        Ok(self)
    }

    /// Up to `i128::MAX`. It is signed, since populations are mostly subtracted.
    pub(crate) fn population(&self) -> Result<i128, Error> {
        Ok(self.engine.population(self.control)?.try_into().unwrap_or(i128::MAX))
    }

    /// Goes on to the next power of two, or to half way there from the last. The first leaps are of `least`.
    pub(crate) fn leap(&mut self, least: u64) -> Result<&Self, Error> {
        self.go_to(self.age + least.max((1 << self.age.max(1).ilog2()) / 2))
    }

    /// The population now, and in each of the next generations: `count` in all.
    pub(crate) fn populations(&mut self, count: u64) -> Result<Vec<i128>, Error> {
        let (first, more, mut later) = ((count > 0).then(|| self.population()), count.saturating_sub(1), Vec::new());
        self.engine.advance_counting(more, &mut later, self.control)?;
        self.age += more;
        first
            .into_iter()
            .chain(later.into_iter().map(|population| Ok(population.try_into().unwrap_or(i128::MAX))))
            .collect()
    }

    pub(crate) fn snapshot(&self) -> Result<Universe, Error> {
        self.engine.snapshot(&self.control.with_memory_held(self.memory_used()))
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.engine.memory_used()
    }
}

/// A regular pattern, so many generations on.
pub(crate) fn after(universe: &Universe, generations: u64, control: &Control) -> Result<Universe, Error> {
    Run::leaping(universe, control)?.go_to(generations)?.snapshot()
}
