//! [`Simulation`], the simplest way to load, run, inspect and save a pattern.

use std::fmt;
use std::path::Path;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Pattern, Raster, Viewport};
use gol_formats::{FileError, PatternFile, Reader, Remarks, Warning, Writer};

use crate::engines::AutoEngine;
use crate::load::load;
use crate::rewindable::Rewindable;
use crate::until::{Condition, ConditionSearch};

/// The *final copy* of the cells, which [`Simulation::into_file`] makes, may exceed the memory
/// limit by `limit / FINAL_COPY_EXCESS_DIVISOR + FINAL_COPY_EXCESS_BYTES`.
///
/// A larger excess would let more runs be saved. But `docs/memory.md` promises that the whole
/// process exceeds the limit by at most a quarter plus 16 MiB, and other parts of the process need
/// some of that allowance.
const FINAL_COPY_EXCESS_DIVISOR: u64 = 6;
/// The fixed part of the final copy's excess. It matters when the limit is small.
const FINAL_COPY_EXCESS_BYTES: u64 = 8 << 20;
/// Before the final copy, an engine is shrunk only if it uses more than the memory limit divided by
/// this number. Shrinking takes time, and frees little from a small engine.
const LARGE_ENGINE_DIVISOR: u64 = 4;

/// A pattern that is being run on an engine.
///
/// ```
/// use gol::{Control, Simulation};
///
/// let mut gun = Simulation::open("gosper-gun")?;
/// gun.set_control(Control::new().with_memory_limit(256 << 20));
/// // The gun has 36 cells, and makes a glider of 5 cells every 30 generations.
/// gun.advance(3_000_000_000)?;
/// assert_eq!(gun.population()?, (36 + 5 * 100_000_000u32).into());
/// # Ok::<(), gol::FileError>(())
/// ```
pub struct Simulation {
    /// The engine. During a search by `advance_until`, this also holds copies of earlier
    /// generations.
    run: Rewindable,
    /// The name, author and comments of the pattern that was loaded.
    remarks: Remarks,
    warnings: Vec<Warning>,
    /// The search that the last call of `advance_until` made. The next call continues that search
    /// if it has the same condition. A plain `advance` resets this to `None`.
    search: Option<(Condition, ConditionSearch)>,
}

impl Simulation {
    /// Loads a pattern into the `auto` backend. `pattern` is anything that [`load`] takes, such as
    /// a path or the name of a built-in pattern.
    ///
    /// # Errors
    /// The same as for [`load`].
    pub fn open(pattern: impl AsRef<Path>) -> Result<Self, FileError> {
        let loaded = load(pattern, &Reader::new())?;
        let mut simulation = Self::new(loaded.file)?;
        simulation.warnings = loaded.warnings;
        Ok(simulation)
    }

    /// Loads a [`Universe`](crate::Universe) or a [`PatternFile`] into the `auto` backend.
    ///
    /// # Errors
    /// If no backend supports the pattern's rule.
    pub fn new(seed: impl Into<PatternFile>) -> Result<Self, Error> {
        Self::on(Box::new(AutoEngine::new()), seed, Control::new())
    }

    /// Loads a [`Universe`](crate::Universe) or a [`PatternFile`] into `engine`.
    ///
    /// # Errors
    /// The same as for [`Engine::load`].
    pub fn on(
        mut engine: Box<dyn Engine>,
        seed: impl Into<PatternFile>,
        control: Control,
    ) -> Result<Self, Error> {
        let (universe, remarks) = seed.into().into_parts();
        engine.load(&universe, &control)?;
        Ok(Self {
            run: Rewindable::without_checkpoints(engine, control),
            remarks,
            warnings: Vec::new(),
            search: None,
        })
    }

    /// Sets the progress reports, cancellation, threads and memory limit for all later calls.
    pub fn set_control(&mut self, control: Control) {
        self.run.set_control(control);
    }

    /// The warnings that [`open`](Self::open) got while it read the pattern.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Moves exactly `generations` ahead.
    ///
    /// # Errors
    /// If the run is cancelled, or reaches a limit on memory or size. The simulation is then at a
    /// complete generation, and can be saved or advanced further.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_big(&generations.into())
    }

    /// As [`advance`](Self::advance), for a number that may not fit in a `u64`.
    ///
    /// # Errors
    /// The same as for `advance`.
    pub fn advance_big(&mut self, generations: &BigUint) -> Result<(), Error> {
        Self::require_within_limit(generations)?;
        self.end_search();
        let end = self.generation() + generations;
        self.run.go_to(&end)
    }

    /// As [`advance`](Self::advance), and appends the population of each new generation to
    /// `populations`. This is several times as fast as a loop of single generations.
    ///
    /// ```
    /// let mut beacon = gol::Simulation::open("beacon")?;
    /// let mut populations = Vec::new();
    /// beacon.advance_counting(3, &mut populations)?;
    /// assert_eq!(populations, [8u32, 6, 8].map(gol::BigUint::from));
    /// # Ok::<(), gol::FileError>(())
    /// ```
    ///
    /// # Errors
    /// The same as for `advance`. The list still gets each generation that was reached.
    pub fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
    ) -> Result<(), Error> {
        self.end_search();
        self.run
            .append_populations_after(&self.generation(), generations, populations)
    }

    fn end_search(&mut self) {
        self.search = None;
        self.run.clear_checkpoints();
    }

    /// A control that is never cancelled, and has the whole memory limit free again. With it the
    /// pattern can still be inspected and saved after a run was cancelled or ran out of memory.
    fn uncancellable_control(&self) -> Control {
        self.run.control().for_saving()
    }

    /// Refuses a run of 2^4094 generations or more, in which a pattern could grow larger than a
    /// [`Pattern`] can be.
    ///
    /// Each advance checks this itself. A caller that splits a run into many advances should check
    /// the whole length first.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the run is too long.
    pub fn require_within_limit(generations: &BigUint) -> Result<(), Error> {
        // A pattern can be 2^MAX_LEVEL cells wide. If it spreads by one cell in each generation,
        // then 2^(MAX_LEVEL - 2) generations add a quarter of that width on each side.
        let max_bits = u64::from(Pattern::MAX_LEVEL) - 2;
        if generations.bits() > max_bits {
            return Err(Error::SizeLimit(format!(
                "a run must be shorter than 2^{max_bits} generations"
            )));
        }
        Ok(())
    }

    /// Moves to the first generation at which `condition` holds, which may be the current one, and
    /// returns `true`. If there is none within `max_generations`, moves that far and returns
    /// `false`.
    ///
    /// Consecutive calls with the same condition count as one run. So [`Condition::Repeats`] also
    /// compares with the generations that were run in earlier calls.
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
    /// If the run is cancelled, or reaches a limit on memory or size. The simulation is then at a
    /// complete generation. It has not gone further than `max_generations`, nor past the first
    /// generation at which the condition holds.
    pub fn advance_until(
        &mut self,
        condition: &Condition,
        max_generations: u64,
    ) -> Result<bool, Error> {
        self.advance_until_big(condition, &max_generations.into())
    }

    /// As [`advance_until`](Self::advance_until), for a number that may not fit in a `u64`.
    ///
    /// # Errors
    /// The same as for `advance_until`.
    pub fn advance_until_big(
        &mut self,
        condition: &Condition,
        max_generations: &BigUint,
    ) -> Result<bool, Error> {
        Self::require_within_limit(max_generations)?;
        let mut search = match self.search.take() {
            Some((previous_condition, search)) if previous_condition == *condition => search,
            _ => self.begin_search(condition)?,
        };
        let end = self.generation() + max_generations;
        let mut outcome = search.advance_to(&mut self.run, &end);
        if let Err(Error::Cancelled) = outcome {
            outcome = self.finish_cancelled_search(&mut search);
        }
        self.search = Some((condition.clone(), search));
        outcome
    }

    fn begin_search(&mut self, condition: &Condition) -> Result<ConditionSearch, Error> {
        self.end_search();
        let seed = self.run.engine().snapshot(&self.uncancellable_control())?;
        let search = ConditionSearch::new(condition, &seed);
        self.run.add_checkpoint(seed);
        Ok(search)
    }

    /// A cancelled search may have run some generations without testing the condition. This tests
    /// them. Returns `Ok(true)` if the condition held at one of them, and [`Error::Cancelled`] if
    /// it did not.
    fn finish_cancelled_search(&mut self, search: &mut ConditionSearch) -> Result<bool, Error> {
        let reached = self.generation();
        // The caller's control would cancel this check too, so it is set aside until the end.
        let callers_control = self.run.control().clone();
        self.run.set_control(self.uncancellable_control());
        let outcome = search.advance_to(&mut self.run, &reached);
        self.run.set_control(callers_control);

        let has_found = outcome?;
        if has_found {
            Ok(true)
        } else {
            Err(Error::Cancelled)
        }
    }

    /// The number of the current generation.
    pub fn generation(&self) -> BigUint {
        self.run.engine().generation()
    }

    /// The bytes that the engine holds. See [`Engine::memory_used`].
    pub fn memory_used(&self) -> u64 {
        self.run.engine().memory_used()
    }

    /// The number of cells in the current generation. See [`Engine::population`].
    ///
    /// # Errors
    /// If a limit on memory or size is reached, or the engine fails.
    pub fn population(&self) -> Result<BigUint, Error> {
        self.run.engine().population(&self.uncancellable_control())
    }

    /// The smallest rectangle around the cells, if there are any. See [`Engine::bounds`].
    ///
    /// # Errors
    /// If a limit on memory or size is reached, or the engine fails.
    pub fn bounds(&self) -> Result<Option<Bounds>, Error> {
        self.run.engine().bounds(&self.uncancellable_control())
    }

    /// The cells within `viewport`, as pixels. See [`Engine::raster`].
    ///
    /// # Errors
    /// If a limit on memory or size is reached, or the engine fails.
    pub fn raster(&self, viewport: &Viewport) -> Result<Raster, Error> {
        self.run
            .engine()
            .raster(viewport, &self.uncancellable_control())
    }

    /// A copy of the current generation, with the name, author and comments that were loaded.
    ///
    /// # Errors
    /// If a limit on memory or size is reached, or the engine fails.
    pub fn snapshot(&self) -> Result<PatternFile, Error> {
        let universe = self.run.engine().snapshot(&self.uncancellable_control())?;
        Ok(self.remarks.clone().with_universe(universe))
    }

    /// As [`snapshot`](Self::snapshot), for the end of a run. The engine first frees what memory it
    /// can. The engine and the copy together may then use a little more than the memory limit: up
    /// to a sixth more, plus 8 MiB.
    ///
    /// # Errors
    /// If the copy needs more memory than that, or the engine fails.
    pub fn into_file(mut self) -> Result<PatternFile, Error> {
        self.end_search();
        let limit = self.run.control().memory_left();
        let allowed_excess = limit / FINAL_COPY_EXCESS_DIVISOR + FINAL_COPY_EXCESS_BYTES;
        let control = self
            .uncancellable_control()
            .with_memory_limit(limit.saturating_add(allowed_excess));

        let engine = self.run.engine_mut();
        if engine.memory_used() > limit / LARGE_ENGINE_DIVISOR {
            engine.shrink_to_fit();
        }
        let universe = engine.snapshot(&control.with_memory_held(engine.memory_used()))?;
        Ok(self.remarks.with_universe(universe))
    }

    /// Saves the current generation, in the format that the file's extension names. Returns a
    /// warning for anything that this format cannot store.
    ///
    /// # Errors
    /// The same as for [`Writer::for_path`] and [`Writer::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        Writer::for_path(&path)?
            .with_control(&self.uncancellable_control())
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
