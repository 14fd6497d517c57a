//! `Simulation`: one pattern on one engine, to load, run, look at and save.

use std::fmt;
use std::path::Path;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Pattern, Raster, Viewport};
use gol_formats::{FileError, PatternFile, Reader, Remarks, Warning, Writer};

use crate::engines::AutoEngine;
use crate::rewindable::Rewindable;
use crate::until::{Condition, Watch};

/// A pattern on an engine: load it, run it, look at it and save it.
///
/// ```
/// use gol::{Control, Simulation};
///
/// let mut gun = Simulation::open("gosper-gun")?;
/// gun.set_control(Control::new().with_memory_limit(256 << 20));
/// gun.advance(3_000_000_000)?;
/// assert_eq!(gun.population()?, (36 + 5 * 100_000_000u32).into());
/// # Ok::<(), gol::FileError>(())
/// ```
pub struct Simulation {
    /// It keeps earlier generations only during a search.
    run: Rewindable,
    remarks: Remarks,
    warnings: Vec<Warning>,
    /// The search that the last advance was part of.
    watch: Option<(Condition, Watch)>,
}

impl Simulation {
    /// Puts a file, a built-in pattern or an apgcode on the `auto` backend.
    ///
    /// # Errors
    /// Those of [`load`](crate::load).
    pub fn open(pattern: impl AsRef<Path>) -> Result<Self, FileError> {
        let loaded = crate::load(pattern, &Reader::new())?;
        Ok(Self {
            warnings: loaded.warnings,
            ..Self::new(loaded.file)?
        })
    }

    /// Puts a [`Universe`](crate::Universe) or a [`PatternFile`] on the `auto` backend.
    ///
    /// # Errors
    /// If no backend runs its rule.
    pub fn new(seed: impl Into<PatternFile>) -> Result<Self, Error> {
        Self::on(Box::new(AutoEngine::new()), seed, Control::new())
    }

    /// Puts a [`Universe`](crate::Universe) or a [`PatternFile`] on this engine.
    ///
    /// # Errors
    /// Those of [`Engine::load`].
    pub fn on(
        mut engine: Box<dyn Engine>,
        seed: impl Into<PatternFile>,
        control: Control,
    ) -> Result<Self, Error> {
        let (universe, remarks) = seed.into().into_parts();
        engine.load(&universe, &control)?;
        Ok(Self {
            run: Rewindable::with_nothing_kept(engine, control),
            remarks,
            warnings: Vec::new(),
            watch: None,
        })
    }

    /// Sets progress, cancellation, threads and the memory limit for all that follows.
    pub fn set_control(&mut self, control: Control) {
        self.run.set_control(control);
    }

    /// What [`open`](Self::open) had to say about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Moves exactly `generations` ahead.
    ///
    /// # Errors
    /// If cancelled, or at a limit. It then stands at a whole generation, and can be saved or go
    /// on.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_big(&generations.into())
    }

    /// As [`advance`](Self::advance), by any number.
    ///
    /// # Errors
    /// As `advance`.
    pub fn advance_big(&mut self, generations: &BigUint) -> Result<(), Error> {
        Self::require_within_limit(generations)?;
        self.end_search();
        let end = self.generation() + generations;
        self.run.go_to(&end)
    }

    fn end_search(&mut self) {
        self.watch = None;
        self.run.forget();
    }

    fn saving_control(&self) -> Control {
        self.run.control().for_saving()
    }

    /// Refuses a run of 2^4094 generations or more, in which a pattern could outgrow the largest
    /// tree. Each advance checks this. A run that is made of many should check its whole length
    /// first.
    ///
    /// # Errors
    /// [`Error::SizeLimit`].
    pub fn require_within_limit(generations: &BigUint) -> Result<(), Error> {
        let most_bits = u64::from(Pattern::MAX_LEVEL) - 2;
        if generations.bits() > most_bits {
            return Err(Error::SizeLimit(format!(
                "a run must be shorter than 2^{most_bits} generations"
            )));
        }
        Ok(())
    }

    /// Moves to the first generation at which the condition holds, which may be this one, and
    /// returns `true`. If that is not within `most` generations, it moves that many and returns
    /// `false`.
    ///
    /// Calls in a row with one condition are one run, so a repeat may be of a generation from an
    /// earlier call.
    ///
    /// ```
    /// use gol::{Condition, Simulation};
    ///
    /// let mut diehard = Simulation::open("diehard")?;
    /// assert!(!diehard.advance_until(&Condition::Dies, 100)?);
    /// assert!(diehard.advance_until(&Condition::Dies, u64::MAX)?);
    /// assert_eq!(diehard.generation(), 130u32.into());
    /// # Ok::<(), gol::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If cancelled, or at a limit. It then stands at a whole generation within `most`, and not
    /// past the one that was looked for.
    pub fn advance_until(&mut self, condition: &Condition, most: u64) -> Result<bool, Error> {
        self.advance_until_big(condition, &most.into())
    }

    /// As [`advance_until`](Self::advance_until), within any number of generations.
    ///
    /// # Errors
    /// As `advance_until`.
    pub fn advance_until_big(
        &mut self,
        condition: &Condition,
        most: &BigUint,
    ) -> Result<bool, Error> {
        Self::require_within_limit(most)?;
        let mut watch = match self.watch.take() {
            Some((watched, watch)) if watched == *condition => watch,
            _ => self.begin_search(condition)?,
        };
        let end = self.generation() + most;
        let mut outcome = watch.advance_to(&mut self.run, &end);
        if let Err(Error::Cancelled) = outcome {
            // The last generations have been run and not checked, so the condition may have held
            // among them.
            let control = self.run.control().clone();
            let reached = self.generation();
            self.run.set_control(control.for_saving());
            match watch.advance_to(&mut self.run, &reached) {
                Ok(false) => {}
                checked => outcome = checked,
            }
            self.run.set_control(control);
        }
        self.watch = Some((condition.clone(), watch));
        outcome
    }

    fn begin_search(&mut self, condition: &Condition) -> Result<Watch, Error> {
        self.end_search();
        let seed = self.run.engine().snapshot(&self.saving_control())?;
        let watch = Watch::new(condition, &seed);
        self.run.keep(seed);
        Ok(watch)
    }

    /// The current generation's number.
    pub fn generation(&self) -> BigUint {
        self.run.engine().generation()
    }

    /// See [`Engine::memory_used`].
    pub fn memory_used(&self) -> u64 {
        self.run.engine().memory_used()
    }

    /// See [`Engine::population`].
    ///
    /// # Errors
    /// At a limit, or if the engine fails.
    pub fn population(&self) -> Result<BigUint, Error> {
        self.run.engine().population(&self.saving_control())
    }

    /// See [`Engine::bounds`].
    ///
    /// # Errors
    /// At a limit, or if the engine fails.
    pub fn bounds(&self) -> Result<Option<Bounds>, Error> {
        self.run.engine().bounds(&self.saving_control())
    }

    /// See [`Engine::raster`].
    ///
    /// # Errors
    /// At a limit, or if the engine fails.
    pub fn raster(&self, viewport: &Viewport) -> Result<Raster, Error> {
        self.run.engine().raster(viewport, &self.saving_control())
    }

    /// The current generation, with the seed's name, author and comments.
    ///
    /// # Errors
    /// At a limit, or if the engine fails.
    pub fn snapshot(&self) -> Result<PatternFile, Error> {
        Ok(self
            .remarks
            .clone()
            .about(self.run.engine().snapshot(&self.saving_control())?))
    }

    /// As [`snapshot`](Self::snapshot), for the end of a run. The engine gives up what memory it
    /// can, so that it and the copy together pass the limit by at most a sixth and 8 MiB.
    ///
    /// # Errors
    /// If the cells do not fit in that, or the engine fails.
    pub fn into_file(mut self) -> Result<PatternFile, Error> {
        self.end_search();
        let limit = self.run.control().memory_limit();
        let control = self
            .saving_control()
            .with_memory_limit(limit.saturating_add(limit / 6 + (8 << 20)));
        // Shrinking takes time, and gains little unless the engine is large.
        if self.run.engine().memory_used() > limit / 4 {
            self.run.engine_mut().shrink_to_fit();
        }
        let universe = self
            .run
            .engine()
            .snapshot(&control.with_memory_held(self.run.engine().memory_used()))?;
        Ok(self.remarks.about(universe))
    }

    /// Saves the current generation, in the format that the extension names. Returns what that
    /// could not hold.
    ///
    /// # Errors
    /// Those of [`Writer::for_path`] and [`Writer::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        Writer::for_path(&path)?
            .with_control(&self.saving_control())
            .save(&self.snapshot()?, path)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
