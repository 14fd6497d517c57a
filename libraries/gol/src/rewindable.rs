//! An engine that can go back as well as forward.
//!
//! Life cannot be run backwards. So [`Rewindable`] saves copies of a few generations, called
//! *checkpoints*. To go back, it loads an earlier checkpoint and runs forward from there.

use std::fmt;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Universe};

/// The limit on checkpoints, including the one of the first generation. Each takes memory, and a
/// search seldom goes further back than the last two.
const MAX_CHECKPOINTS: usize = 4;

/// An engine that can be put at any generation from its first one, the *seed*, onwards.
///
/// ```
/// use gol::engines::AutoEngine;
/// use gol::{Control, Rewindable, Universe};
///
/// let r_pentomino = Universe::new(".OO\nOO.\n.O.".parse()?);
/// let mut run = Rewindable::new(Box::new(AutoEngine::new()), &r_pentomino, &Control::new())?;
/// assert_eq!(run.population_at(&1103u32.into())?, 116u32.into());
/// // Going back to an earlier generation needs no other call.
/// assert_eq!(run.population_at(&100u32.into())?, 121u32.into());
/// # Ok::<(), gol::Error>(())
/// ```
///
/// # Errors
/// The methods that return a `Result` fail if the work is cancelled, or reaches a limit on memory
/// or size.
pub struct Rewindable {
    engine: Box<dyn Engine>,
    /// The seed comes first, and then the other checkpoints in the order in which they were added.
    checkpoints: Vec<Universe>,
    /// The control as the caller gave it.
    control: Control,
    /// A copy of `control` in which the checkpoints count against the memory limit.
    working_control: Control,
}

impl Rewindable {
    /// Loads `seed` into `engine`, and saves it as the first checkpoint.
    pub fn new(
        mut engine: Box<dyn Engine>,
        seed: &Universe,
        control: &Control,
    ) -> Result<Self, Error> {
        engine.load(seed, control)?;
        let mut run = Self::without_checkpoints(engine, control.clone());
        run.add_checkpoint(seed.clone());
        Ok(run)
    }

    /// Wraps an engine that is already loaded. The run can only go forward until the first call of
    /// [`add_checkpoint`](Self::add_checkpoint), whose argument becomes the seed.
    pub(crate) fn without_checkpoints(engine: Box<dyn Engine>, control: Control) -> Self {
        Self {
            engine,
            checkpoints: Vec::new(),
            working_control: control.clone(),
            control,
        }
    }

    /// The engine, which is at the generation that was last asked for.
    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    pub(crate) fn engine_mut(&mut self) -> &mut dyn Engine {
        &mut *self.engine
    }

    /// The control as the caller gave it.
    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// The control for work on this run. The checkpoints count against its memory limit.
    pub(crate) fn working_control(&self) -> &Control {
        &self.working_control
    }

    /// Sets the control for all later calls. The checkpoints count against its memory limit.
    pub fn set_control(&mut self, control: Control) {
        self.control = control;
        self.update_working_control();
    }

    /// Sets `working_control` to a copy of `control` in which the checkpoints count against the
    /// memory limit.
    fn update_working_control(&mut self) {
        let mut control = self.control.clone();
        for checkpoint in &self.checkpoints {
            control = control.counting(checkpoint.states());
        }
        self.working_control = control;
    }

    /// Saves a generation of this run as a checkpoint, so that it is quick to come back to. An
    /// older checkpoint may be dropped to make room, but never the seed.
    pub fn add_checkpoint(&mut self, universe: Universe) {
        const OLDEST_AFTER_SEED: usize = 1;

        if self.checkpoint_at(universe.generation()).is_some() {
            return;
        }
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            self.checkpoints.remove(OLDEST_AFTER_SEED);
        }
        self.checkpoints.push(universe);
        self.update_working_control();
    }

    /// Runs to `generation` if necessary, and saves it as a checkpoint.
    pub(crate) fn add_checkpoint_at(&mut self, generation: &BigUint) -> Result<(), Error> {
        let universe = self.snapshot_at(generation)?;
        self.add_checkpoint(universe);
        Ok(())
    }

    /// Drops every checkpoint, including the seed.
    #[cfg(feature = "formats")]
    pub(crate) fn clear_checkpoints(&mut self) {
        if !self.checkpoints.is_empty() {
            self.checkpoints.clear();
            self.update_working_control();
        }
    }

    pub(crate) fn checkpoint_at(&self, generation: &BigUint) -> Option<&Universe> {
        self.checkpoints
            .iter()
            .find(|checkpoint| checkpoint.generation() == generation)
    }

    /// The latest checkpoint that is at or before `generation`.
    pub(crate) fn last_checkpoint_up_to(&self, generation: &BigUint) -> Option<&Universe> {
        self.checkpoints
            .iter()
            .filter(|checkpoint| checkpoint.generation() <= generation)
            .max_by_key(|checkpoint| checkpoint.generation())
    }

    /// Puts the engine at `generation`.
    ///
    /// # Panics
    /// If `generation` is before the seed.
    pub fn go_to(&mut self, generation: &BigUint) -> Result<(), Error> {
        let current = self.engine.generation();
        if let Some(checkpoint) = self.last_checkpoint_up_to(generation) {
            let must_go_back = current > *generation;
            let checkpoint_is_nearer = current < *checkpoint.generation();
            if must_go_back || checkpoint_is_nearer {
                let checkpoint = checkpoint.clone();
                self.engine.load(&checkpoint, &self.working_control)?;
            }
        }
        let remaining = generation - self.engine.generation();
        self.engine.advance(&remaining, &self.working_control)
    }

    /// The cells of a generation.
    pub fn snapshot_at(&mut self, generation: &BigUint) -> Result<Universe, Error> {
        if let Some(checkpoint) = self.checkpoint_at(generation) {
            return Ok(checkpoint.clone());
        }
        self.go_to(generation)?;
        self.engine.snapshot(&self.working_control)
    }

    /// The population of a generation.
    pub fn population_at(&mut self, generation: &BigUint) -> Result<BigUint, Error> {
        self.go_to(generation)?;
        self.engine.population(&self.working_control)
    }

    /// The bounding box of a generation, or `None` if that generation has no cells.
    pub fn bounds_at(&mut self, generation: &BigUint) -> Result<Option<Bounds>, Error> {
        self.go_to(generation)?;
        self.engine.bounds(&self.working_control)
    }

    /// Appends to `populations` the population of each of the `count` generations that follow
    /// `generation`.
    pub fn append_populations_after(
        &mut self,
        generation: &BigUint,
        count: u64,
        populations: &mut Vec<BigUint>,
    ) -> Result<(), Error> {
        self.go_to(generation)?;
        self.engine
            .advance_counting(count, populations, &self.working_control)
    }

    /// What `start` becomes after `generations`. `start` must be a generation of this run, but need
    /// not be a checkpoint.
    pub(crate) fn advance_from(
        &mut self,
        start: &Universe,
        generations: &BigUint,
    ) -> Result<Universe, Error> {
        // If the engine is already at the generation of `start`, then it has the same cells.
        if self.engine.generation() != *start.generation() {
            self.engine.load(start, &self.working_control)?;
        }
        self.engine.advance(generations, &self.working_control)?;
        self.engine.snapshot(&self.working_control)
    }
}

impl fmt::Debug for Rewindable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewindable")
            .field("generation", &self.engine.generation())
            .finish_non_exhaustive()
    }
}

/// Finds the first generation for which `holds` returns `true`, by a binary search between
/// `earliest` and `known_to_hold`.
///
/// `holds` must be true for `known_to_hold`. Once it is true for one generation, it must be true
/// for all later ones.
///
/// # Errors
/// Any error that `holds` returns.
pub fn bisect(
    mut earliest: BigUint,
    mut known_to_hold: BigUint,
    mut holds: impl FnMut(&BigUint) -> Result<bool, Error>,
) -> Result<BigUint, Error> {
    while earliest < known_to_hold {
        let middle = (&earliest + &known_to_hold) / 2u32;
        if holds(&middle)? {
            known_to_hold = middle;
        } else {
            earliest = middle + 1u32;
        }
    }
    Ok(known_to_hold)
}
