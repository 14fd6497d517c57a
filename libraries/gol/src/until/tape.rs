//! An engine that can go back as well as forward, by running again from a generation that was kept.

use std::collections::BTreeMap;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Universe};

/// Besides the first. A search seldom goes further back than the last two.
const MOST_KEPT: usize = 3;

/// Generations to go back to, by their numbers.
pub(super) type Kept = BTreeMap<BigUint, Universe>;

pub(super) struct Tape<'a> {
    pub(super) engine: &'a mut dyn Engine,
    pub(super) kept: &'a mut Kept,
    pub(super) control: &'a Control,
}

impl Tape<'_> {
    /// The caller's control, less the memory of what is kept.
    pub(super) fn room(&self) -> Control {
        self.control.with_memory_held(self.kept.values().map(|kept| kept.states().memory_used()).sum())
    }

    /// The generation must not be before all that are kept, unless the engine has yet to pass it.
    pub(super) fn go_to(&mut self, generation: &BigUint) -> Result<(), Error> {
        let (now, room) = (self.engine.generation(), self.room());
        if let Some((nearest, kept)) = self.kept.range(..=generation).next_back()
            && !(nearest..=generation).contains(&&now)
        {
            self.engine.load(kept, &room)?;
        }
        self.engine.advance(&(generation - self.engine.generation()), &room)
    }

    pub(super) fn snapshot_at(&mut self, generation: &BigUint) -> Result<Universe, Error> {
        if let Some(kept) = self.kept.get(generation) {
            return Ok(kept.clone());
        }
        self.go_to(generation)?;
        self.engine.snapshot(&self.room())
    }

    pub(super) fn population_at(&mut self, generation: &BigUint) -> Result<BigUint, Error> {
        self.go_to(generation)?;
        self.engine.population(&self.room())
    }

    /// Adds to a list the populations of so many generations after this one.
    pub(super) fn count_after(
        &mut self,
        generation: &BigUint,
        more: u64,
        populations: &mut Vec<BigUint>,
    ) -> Result<(), Error> {
        self.go_to(generation)?;
        self.engine.advance_counting(more, populations, &self.room())
    }

    pub(super) fn bounds_at(&mut self, generation: &BigUint) -> Result<Option<Bounds>, Error> {
        self.go_to(generation)?;
        self.engine.bounds(&self.room())
    }

    /// What a generation of this run becomes.
    pub(super) fn after(&mut self, earlier: &Universe, generations: &BigUint) -> Result<Universe, Error> {
        let room = self.room().with_memory_held(earlier.states().memory_used());
        if self.engine.generation() != *earlier.generation() {
            self.engine.load(earlier, &room)?;
        }
        self.engine.advance(generations, &room)?;
        self.engine.snapshot(&room)
    }

    /// Keeps a generation, and lets go of the earliest but the first.
    pub(super) fn keep(&mut self, universe: Universe) {
        self.kept.insert(universe.generation().clone(), universe);
        if self.kept.len() > MOST_KEPT + 1 {
            let second = self.kept.keys().nth(1).expect("there are several").clone();
            self.kept.remove(&second);
        }
    }
}
