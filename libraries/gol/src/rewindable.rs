//! An engine that can go back as well as forward, by running again from a generation that was kept.

use std::fmt;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Universe};

/// With the seed. A search seldom goes further back than the last two.
const MAX_KEPT: usize = 4;

/// An engine that can be put at any generation from its seed on.
///
/// ```
/// use gol::engines::AutoEngine;
/// use gol::{Control, Rewindable, Universe};
///
/// let r_pentomino = Universe::new(".OO\nOO.\n.O.".parse()?);
/// let mut run = Rewindable::new(Box::new(AutoEngine::new()), &r_pentomino, &Control::new())?;
/// assert_eq!(run.population_at(&1103u32.into())?, 116u32.into());
/// assert_eq!(run.population_at(&100u32.into())?, 121u32.into());
/// # Ok::<(), gol::Error>(())
/// ```
///
/// # Errors
/// Each method that can fail does so if it is cancelled, or at a limit.
pub struct Rewindable {
    engine: Box<dyn Engine>,
    /// The seed, and then other generations in the order that they were kept.
    kept: Vec<Universe>,
    control: Control,
    /// The control, less the memory of what is kept.
    room: Control,
}

impl Rewindable {
    /// Loads the seed, and keeps it.
    pub fn new(
        mut engine: Box<dyn Engine>,
        seed: &Universe,
        control: &Control,
    ) -> Result<Self, Error> {
        engine.load(seed, control)?;
        let mut run = Self::with_nothing_kept(engine, control.clone());
        run.keep(seed.clone());
        Ok(run)
    }

    /// It can only go forward, until something is kept. The first thing that is kept is its seed.
    pub(crate) fn with_nothing_kept(engine: Box<dyn Engine>, control: Control) -> Self {
        Self {
            engine,
            kept: Vec::new(),
            room: control.clone(),
            control,
        }
    }

    /// The engine, at the generation that it was last put at.
    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    pub(crate) fn engine_mut(&mut self) -> &mut dyn Engine {
        &mut *self.engine
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    pub(crate) fn room(&self) -> &Control {
        &self.room
    }

    /// Sets the control for all that follows. The generations that are kept count against its
    /// memory limit.
    pub fn set_control(&mut self, control: Control) {
        self.room = self.kept.iter().fold(control.clone(), |room, kept| {
            kept.states().counted_in(&room)
        });
        self.control = control;
    }

    /// Keeps a generation of this run, so that it is quick to come back to. An older one may be let
    /// go.
    pub fn keep(&mut self, universe: Universe) {
        if self.kept_at(universe.generation()).is_some() {
            return;
        }
        if self.kept.len() == MAX_KEPT {
            self.kept.remove(1);
        }
        self.kept.push(universe);
        self.set_control(self.control.clone());
    }

    pub(crate) fn keep_generation(&mut self, generation: &BigUint) -> Result<(), Error> {
        let universe = self.snapshot_at(generation)?;
        self.keep(universe);
        Ok(())
    }

    /// Lets go of all that is kept, the seed too.
    #[cfg(feature = "formats")]
    pub(crate) fn forget(&mut self) {
        if !self.kept.is_empty() {
            self.kept.clear();
            self.room = self.control.clone();
        }
    }

    pub(crate) fn kept_at(&self, generation: &BigUint) -> Option<&Universe> {
        self.kept
            .iter()
            .find(|kept| kept.generation() == generation)
    }

    pub(crate) fn last_kept_up_to(&self, generation: &BigUint) -> Option<&Universe> {
        self.kept
            .iter()
            .filter(|kept| kept.generation() <= generation)
            .max_by_key(|kept| kept.generation())
    }

    /// Puts the engine at this generation.
    ///
    /// # Panics
    /// If that is before the seed.
    pub fn go_to(&mut self, generation: &BigUint) -> Result<(), Error> {
        let now = self.engine.generation();
        if let Some(nearest) = self.last_kept_up_to(generation)
            && !(nearest.generation()..=generation).contains(&&now)
        {
            self.engine.load(&nearest.clone(), &self.room)?;
        }
        self.engine
            .advance(&(generation - self.engine.generation()), &self.room)
    }

    /// The cells of a generation.
    pub fn snapshot_at(&mut self, generation: &BigUint) -> Result<Universe, Error> {
        if let Some(kept) = self.kept_at(generation) {
            return Ok(kept.clone());
        }
        self.go_to(generation)?;
        self.engine.snapshot(&self.room)
    }

    /// The population of a generation.
    pub fn population_at(&mut self, generation: &BigUint) -> Result<BigUint, Error> {
        self.go_to(generation)?;
        self.engine.population(&self.room)
    }

    /// The bounds of a generation.
    pub fn bounds_at(&mut self, generation: &BigUint) -> Result<Option<Bounds>, Error> {
        self.go_to(generation)?;
        self.engine.bounds(&self.room)
    }

    /// Adds to a list the populations of so many generations after this one.
    pub fn count_after(
        &mut self,
        generation: &BigUint,
        more: u64,
        populations: &mut Vec<BigUint>,
    ) -> Result<(), Error> {
        self.go_to(generation)?;
        self.engine.advance_counting(more, populations, &self.room)
    }

    /// What a generation of this run becomes, whether or not it is kept.
    pub(crate) fn after(
        &mut self,
        earlier: &Universe,
        generations: &BigUint,
    ) -> Result<Universe, Error> {
        if self.engine.generation() != *earlier.generation() {
            self.engine.load(earlier, &self.room)?;
        }
        self.engine.advance(generations, &self.room)?;
        self.engine.snapshot(&self.room)
    }
}

impl fmt::Debug for Rewindable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewindable")
            .field("generation", &self.engine.generation())
            .finish_non_exhaustive()
    }
}

/// The first generation from `earliest` on at which something holds, found by halving. It must hold
/// at `known`, and never stop holding once it has begun.
///
/// # Errors
/// Those of `holds`.
pub fn bisect(
    mut earliest: BigUint,
    mut known: BigUint,
    mut holds: impl FnMut(&BigUint) -> Result<bool, Error>,
) -> Result<BigUint, Error> {
    while earliest < known {
        let middle = (&earliest + &known) / 2u32;
        if holds(&middle)? {
            known = middle;
        } else {
            earliest = middle + 1u32;
        }
    }
    Ok(known)
}
