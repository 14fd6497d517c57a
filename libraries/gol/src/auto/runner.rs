//! The main loop of the `auto` backend.
//!
//! The [`Runner`] runs the pattern in short periods of time, called *slices*. After each slice it
//! measures the pattern and consults the [`Policy`], which may choose another backend from the
//! table of *candidates*. The runner then *switches*: it copies the pattern into that backend. It
//! also switches when a backend reaches a limit on memory or size.

use std::mem;
use std::sync::Arc;

use gol_core::{BigUint, Control, Engine, Error, ErrorKind, Universe};

use super::candidates::{Candidate, CandidateEngine};
use super::clock::Clock;
use super::policy::{Policy, RunTimes};
use super::roster::Choice;
use super::slice::{ProgressRecorder, Slice, SliceMeter, with_deadline};
use super::storage::Storage;
use super::switch::{Observer, Switch};
use super::workload::approximate;

/// After a switch, the old engine is kept if its cache is smaller than the memory that is left
/// divided by this number. A larger cache saves more work later, but leaves less memory for the
/// engine in use.
const IDLE_CACHE_DIVISOR: u64 = 8;

/// The settings that stay the same when another pattern is loaded.
pub(super) struct Config {
    pub(super) candidates: &'static [Candidate],
    pub(super) clock: Clock,
    pub(super) observer: Arc<Observer>,
}

/// Owns the pattern and the engines, and moves the pattern between them.
pub(super) struct Runner {
    storage: Storage,
    /// An engine that had the pattern earlier. It is kept for its cache, in case it is chosen
    /// again.
    idle_engine: Option<CandidateEngine>,
    policy: Policy,
    meter: SliceMeter,
    /// The memory error that asked for the fewest bytes, which is reported if every backend fails.
    /// It is cleared whenever the run makes progress.
    smallest_memory_error: Option<Error>,
    /// During `advance_counting`, the list to which each new generation's population is appended.
    pub(super) populations: Option<Vec<BigUint>>,
}

impl Runner {
    pub(super) fn new(seed: Universe, config: &Config) -> Self {
        Self {
            policy: Policy::new(config.candidates, &seed),
            storage: Storage::Universe(seed),
            idle_engine: None,
            meter: SliceMeter::default(),
            smallest_memory_error: None,
            populations: None,
        }
    }

    /// Starts again from another pattern. An engine's cache is kept, because the new pattern is
    /// often an earlier generation of the same run, and so needs the same cached results.
    pub(super) fn restart(&mut self, seed: Universe, config: &Config, control: &Control) {
        // The empty universe is only a placeholder, until `self` is replaced below.
        self.release_engine(Universe::default(), control);
        let idle_engine = self
            .idle_engine
            .take()
            .filter(|idle| is_worth_keeping(idle, control));
        *self = Self::new(seed, config);
        self.idle_engine = idle_engine;
    }

    /// Stores `universe` in place of the current engine. That engine becomes the idle engine if its
    /// cache is worth keeping, and is dropped otherwise.
    fn release_engine(&mut self, universe: Universe, control: &Control) {
        let previous = mem::replace(&mut self.storage, Storage::Universe(universe));
        if let Storage::Engine(engine) = previous
            && is_worth_keeping(&engine, control)
        {
            self.idle_engine = Some(engine);
        }
    }

    pub(super) fn generation(&self) -> BigUint {
        self.storage.generation()
    }

    pub(super) fn memory_used(&self) -> u64 {
        self.storage.memory_used() + self.idle_engine_bytes()
    }

    fn idle_engine_bytes(&self) -> u64 {
        match &self.idle_engine {
            Some(idle) => idle.engine().memory_used(),
            None => 0,
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.idle_engine = None;
        if let Storage::Engine(current) = &mut self.storage {
            current.engine_mut().shrink_to_fit();
        }
    }

    /// Calls `work`, which copies the cells. It may use only the memory that the engines leave
    /// free. If that is too little, the engines free what they can, and `work` is called once more.
    pub(super) fn with_spare_memory<T>(
        &mut self,
        control: &Control,
        mut work: impl FnMut(&Storage, &Control) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first_attempt = work(&self.storage, &self.with_own_memory_counted(control));
        if let Some(value) = none_if_out_of_memory(first_attempt)? {
            return Ok(value);
        }
        self.shrink_to_fit();
        work(&self.storage, &self.with_own_memory_counted(control))
    }

    /// A copy of `control` in which all that the runner holds counts against the memory limit.
    fn with_own_memory_counted(&self, control: &Control) -> Control {
        match &self.storage {
            // `control` may count the universe already, and `counting` avoids counting
            // it twice.
            Storage::Universe(universe) => control
                .counting(universe.states())
                .with_memory_held(self.idle_engine_bytes()),
            Storage::Engine(_) => control.with_memory_held(self.memory_used()),
        }
    }

    /// Answers a caller's query about the pattern, and adds the time that this takes to the current
    /// slice. If the population is asked for every few generations, the queries cost more than the
    /// running does.
    pub(super) fn timed_query<T>(&self, config: &Config, query: impl FnOnce(&Storage) -> T) -> T {
        let start_time = config.clock.seconds();
        let answer = query(&self.storage);
        self.meter.add_query(config.clock.seconds() - start_time);
        answer
    }

    /// Runs until generation `stop` or the end of a slice, as part of a run that goes on to `end`.
    /// The distance to `end` decides whether a switch has time to pay off.
    pub(super) fn advance_one_slice(
        &mut self,
        stop: &BigUint,
        end: &BigUint,
        config: &Config,
        control: &Control,
    ) -> Result<(), Error> {
        control.check_cancelled()?;
        let choice = match self.storage.candidate() {
            // The pattern is in no backend yet.
            None => self
                .policy
                .first_choice(approximate(&(end - self.storage.generation())))
                .expect("loading checks that some candidate runs the pattern"),
            Some(candidate) => match self.run_and_review_slice(stop, end, &config.clock, control) {
                Ok(None) => return Ok(()),
                Ok(Some(choice)) => choice,
                Err(error) => self.fall_back(candidate, error)?,
            },
        };
        self.switch(choice, config, control)
    }

    /// Records how many generations the caller has asked for, before it looks at the pattern again.
    pub(super) fn record_request(&mut self, generations: &BigUint) {
        self.policy.budget.record_request(approximate(generations));
    }

    /// The population when it was last measured.
    pub(super) fn last_population(&self) -> f64 {
        self.policy.workload.population
    }

    pub(super) fn run_times(&self, end: &BigUint) -> RunTimes {
        self.policy
            .run_times(approximate(&(end - self.generation())))
    }

    /// Continues from a later generation of the same run. No backend loads it until it has to run,
    /// since a jump often ends the run.
    pub(super) fn jump_to(
        &mut self,
        later: Universe,
        reason: &'static str,
        config: &Config,
        control: &Control,
    ) {
        if let Some(candidate) = self.storage.candidate() {
            (config.observer)(&Switch {
                generation: later.generation().clone(),
                backend: config.candidates[candidate].name,
                reason,
            });
        }
        self.release_engine(later, control);
        control.report(|| self.generation());
    }

    /// Runs until `stop` or the end of the slice. Returns the backend to switch to, if any.
    fn run_and_review_slice(
        &mut self,
        stop: &BigUint,
        end: &BigUint,
        clock: &Clock,
        control: &Control,
    ) -> Result<Option<Choice>, Error> {
        match self.run_slice(stop, clock, control) {
            Ok(()) => Ok(None),
            // The caller has not cancelled the run, so it was the slice's deadline that did.
            Err(Error::Cancelled) if control.check_cancelled().is_ok() => {
                self.review_slice(stop, end, control)
            }
            Err(error) => Err(error),
        }
    }

    /// Runs until `stop`, or returns [`Error::Cancelled`] if the slice's time is up first.
    fn run_slice(&mut self, stop: &BigUint, clock: &Clock, control: &Control) -> Result<(), Error> {
        let control = control.with_memory_held(self.idle_engine_bytes());
        let Storage::Engine(current) = &mut self.storage else {
            return Ok(());
        };
        let slice_seconds = self.policy.slice_seconds(current.candidate);
        let engine = current.engine_mut();
        let start_time = clock.seconds();
        let start = engine.generation();
        // Earlier calls may have used up part of this slice.
        let seconds_left = slice_seconds - self.meter.seconds();
        let deadline = start_time + seconds_left;
        let progress = ProgressRecorder::new(start.clone());
        let control = with_deadline(progress.attach_to(control), clock, deadline);

        let outcome = advance(engine, &(stop - &start), &mut self.populations, &control);

        let reached = engine.generation();
        if reached > start {
            self.smallest_memory_error = None;
        }
        // If HashLife is stopped within a long step, its progress reports are ahead of its cells.
        let unfinished = progress.generations_past(&reached);
        let finished = reached - start;
        let seconds = clock.seconds() - start_time;
        self.meter.add_run(&finished, &unfinished, seconds);
        outcome
    }

    /// Ends the slice, measures the pattern, and asks the policy whether to switch.
    fn review_slice(
        &mut self,
        stop: &BigUint,
        end: &BigUint,
        control: &Control,
    ) -> Result<Option<Choice>, Error> {
        let control = &control.with_memory_held(self.idle_engine_bytes());
        let Storage::Engine(current) = &mut self.storage else {
            return Ok(None);
        };
        let candidate = current.candidate;
        let slice = self.meter.finish_slice();
        self.policy.add_slice(slice);
        if self.policy.is_warming_up(candidate) {
            return Ok(None);
        }

        // A *stepping* backend computes every generation, which HashLife does not. A tile is
        // *awake* if it must be computed. A backend with no tiles needs a separate count of how
        // many would be awake.
        let mut awake_tiles = current.statistics().awake_tiles;
        let engine = current.engine_mut();
        let is_stepping_backend = self.policy.roster.is_stepping_backend(candidate);
        let is_tile_count_due = is_stepping_backend
            && awake_tiles.is_none()
            && self.policy.is_tile_count_due(generations_to(end, engine));
        if is_tile_count_due {
            self.policy.record_tile_count();
            let max_generations = generations_to(stop, engine);
            let count = self.policy.workload.count_awake_tiles(
                engine,
                |engine, generations, control| {
                    advance(engine, generations, &mut self.populations, control)
                },
                max_generations,
                control,
            );
            // If there is no memory for the count, an estimate will do.
            awake_tiles = none_if_out_of_memory(count)?.flatten();
        }

        // While HashLife is faster than stepping, there will be no switch, so there is no need to
        // measure the pattern. Nor is there if it has not finished a step since the last time.
        let is_hashlife_winning =
            !is_stepping_backend && self.policy.was_faster_than_stepping(slice);
        let has_changed = slice.generations > slice.unfinished_generations;
        if !is_hashlife_winning && has_changed {
            self.policy.workload.update(engine, awake_tiles, control)?;
        }
        let remaining = generations_to(end, engine);
        let choice = self.policy.choice_after_slice(candidate, slice, remaining);
        if choice.is_some_and(|choice| !self.policy.roster.is_stepping_backend(choice.candidate)) {
            let generations = generations_to_round_start(&(stop - engine.generation()), slice);
            advance(engine, &generations, &mut self.populations, control)?;
        }
        Ok(choice)
    }

    /// Chooses another backend after the candidate `failed` has reached a limit. Returns an error
    /// if `error` is not a limit, or if no backend is left to try.
    fn fall_back(&mut self, failed: usize, mut error: Error) -> Result<Choice, Error> {
        if error.kind_during_run() != ErrorKind::Limit {
            return Err(error);
        }
        self.idle_engine = None;
        // The user is told the smallest amount of memory that would have let some backend go on.
        if let Some(earlier_error) = self.smallest_memory_error.take()
            && let Some(earlier_bytes) = bytes_needed(&earlier_error)
            && let Some(bytes) = bytes_needed(&error)
            && earlier_bytes < bytes
        {
            error = earlier_error;
        }
        let Some(choice) = self
            .policy
            .roster
            .choice_after_limit(failed, &self.policy.workload)
        else {
            return Err(error);
        };
        if bytes_needed(&error).is_some() {
            self.smallest_memory_error = Some(error);
        }
        Ok(choice)
    }

    /// Copies the pattern into the chosen backend.
    fn switch(&mut self, choice: Choice, config: &Config, control: &Control) -> Result<(), Error> {
        let error = match self.with_spare_memory(control, Storage::snapshot) {
            Ok(universe) => return self.load(universe, choice, config, control),
            Err(error) => error,
        };
        // The copy failed. If a limit was the cause, the pattern stays in the current backend,
        // unless that backend has reached a limit too.
        if error.is_limit()
            && let Some(current) = self.storage.candidate()
        {
            if !self.policy.roster.has_reached_limit(current) {
                self.policy.roster.rule_out_all_except(current);
                return Ok(());
            }
            // The caller's next call may have a higher limit, so every backend gets another chance.
            self.policy.roster.forget_limits();
        }
        Err(error)
    }

    /// Loads `universe` into the chosen backend, or else into the next backend that can take it.
    fn load(
        &mut self,
        universe: Universe,
        mut choice: Choice,
        config: &Config,
        control: &Control,
    ) -> Result<(), Error> {
        let start_time = config.clock.seconds();
        self.release_engine(universe.clone(), control);
        self.storage = loop {
            let mut next = self.idle_or_new_engine(choice.candidate, config);
            let load_control = control.with_memory_held(self.idle_engine_bytes());
            match next.engine_mut().load(&universe, &load_control) {
                Ok(()) => break Storage::Engine(next),
                Err(error) => choice = self.fall_back(choice.candidate, error)?,
            }
        };
        self.meter = SliceMeter::default();
        let seconds_loading = config.clock.seconds() - start_time;
        self.policy
            .record_switch(choice.candidate, &universe, seconds_loading);
        (config.observer)(&Switch {
            generation: universe.generation().clone(),
            backend: config.candidates[choice.candidate].name,
            reason: choice.reason,
        });
        Ok(())
    }

    fn idle_or_new_engine(&mut self, candidate: usize, config: &Config) -> CandidateEngine {
        match self.idle_engine.take_if(|idle| idle.candidate == candidate) {
            Some(idle) => idle,
            None => CandidateEngine::new(config.candidates, candidate),
        }
    }
}

/// Whether an engine has a cache, and the cache is small enough to keep while another engine runs.
fn is_worth_keeping(engine: &CandidateEngine, control: &Control) -> bool {
    let cache_bytes = engine.statistics().cache_bytes;
    cache_bytes.is_some_and(|bytes| bytes < control.memory_left() / IDLE_CACHE_DIVISOR)
}

/// How far to step before a trial, so that the `remaining` generations become a multiple of a large
/// power of two. HashLife covers those in the fewest steps, and can reuse the results of an earlier
/// trial. It is less than the generations of `slice`.
fn generations_to_round_start(remaining: &BigUint, slice: Slice) -> BigUint {
    let power_of_two = 1u64 << (slice.generations as u64).max(1).ilog2();
    remaining % power_of_two
}

/// About how many generations `engine` must run to reach `target`.
fn generations_to(target: &BigUint, engine: &dyn Engine) -> f64 {
    approximate(&(target - engine.generation()))
}

/// Advances `engine`, and adds each generation's population to `populations` if that is `Some`.
fn advance(
    engine: &mut dyn Engine,
    generations: &BigUint,
    populations: &mut Option<Vec<BigUint>>,
    control: &Control,
) -> Result<(), Error> {
    let Some(populations) = populations else {
        return engine.advance(generations, control);
    };
    let generations = u64::try_from(generations).expect("`advance_counting` was given a `u64`");
    engine.advance_counting(generations, populations, control)
}

/// The memory that would have been enough, if this is a memory error.
fn bytes_needed(error: &Error) -> Option<&BigUint> {
    match error {
        Error::MemoryLimit { needed, .. } => Some(needed),
        _ => None,
    }
}

/// Turns a memory error into `Ok(None)`, for work that the run can do without.
pub(super) fn none_if_out_of_memory<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Error::MemoryLimit { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}
