//! The `auto` backend, which moves the pattern to whichever other backend is fastest for it.
//!
//! The backends that `auto` chooses from are its *candidates*. A *switch* copies the pattern out of
//! one candidate and loads it into another. The pattern is run in *slices*, which start at a
//! fraction of a millisecond, and a switch may follow any slice:
//!
//! ```text
//! runner.rs          workload.rs              policy.rs
//! runs a slice  -->  measures the pattern --> chooses from candidates.rs
//!     ^                                           |
//!     +------------- switch, or stay -------------+
//! ```
//!
//! - `slice.rs` times the slices, with the clock in `clock.rs`.
//! - `roster.rs` knows which candidates may be chosen.
//! - `storage.rs` knows where the pattern is at the moment.
//! - `switch.rs` is the report of a switch.
//! - `trial_budget.rs` limits the time that may be lost by trying HashLife, with the guesses in
//!   `seed_traits.rs`.
//! - `cycle_skipper.rs` notices when the cells of a bounded grid repeat, and skips ahead.
//! - `part_skipper.rs` finds short periods on any grid, and parts that each repeat on their own.

mod candidates;
mod clock;
mod cycle_skipper;
mod part_skipper;
mod policy;
mod roster;
mod runner;
mod seed_traits;
mod slice;
mod storage;
mod switch;
#[cfg(test)]
mod tests;
mod trial_budget;
mod workload;

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem};

use gol_core::{BigUint, Bounds, Control, Engine, Error, Raster, Universe, Viewport};

use candidates::CANDIDATES;
use clock::Clock;
use cycle_skipper::CycleSkipper;
use part_skipper::PartSkipper;
use runner::{Config, Runner, none_if_out_of_memory};
pub use switch::Switch;

/// The default backend, which chooses among `tile`, `dense`, `states` and `hashlife` as it runs.
///
/// It runs the pattern for a short time, measures it, and moves it to the backend that suits it
/// best, again and again. The result never depends on these choices. It also skips ahead once the
/// cells repeat, as a whole or in parts that never meet.
///
/// ```
/// use gol::engines::AutoEngine;
/// use gol::{Control, Simulation, Universe};
///
/// let engine = AutoEngine::new().with_observer(|switch| eprintln!("{switch}"));
/// let seed = Universe::new(".OO\nOO.\n.O.".parse()?);
/// let mut r_pentomino = Simulation::on(Box::new(engine), seed, Control::new())?;
/// r_pentomino.advance(1_000_000_000_000)?;
/// assert_eq!(r_pentomino.population()?, 116u32.into());
/// # Ok::<(), gol::Error>(())
/// ```
pub struct AutoEngine {
    config: Config,
    runner: Runner,
    /// `None` on a grid where cycles are not worth looking for, such as the infinite plane.
    cycle_skipper: Option<CycleSkipper>,
    part_skipper: PartSkipper,
}

impl AutoEngine {
    /// An engine with nothing loaded.
    pub fn new() -> Self {
        let config = Config {
            candidates: CANDIDATES,
            clock: Clock::default(),
            observer: Arc::new(|_| {}),
        };
        Self {
            runner: Runner::new(Universe::default(), &config),
            config,
            cycle_skipper: None,
            part_skipper: PartSkipper::default(),
        }
    }

    /// Calls `observe` each time that the pattern is loaded into a backend.
    #[must_use]
    pub fn with_observer(mut self, observe: impl Fn(&Switch) + Send + Sync + 'static) -> Self {
        self.config.observer = Arc::new(observe);
        self
    }

    /// Times the backends with `now`, which returns the time since any fixed moment. It is called
    /// often.
    ///
    /// The default is the system's clock. WebAssembly in a browser has no such clock, so there the
    /// default pretends that a tenth of a millisecond passes between any two calls. Passing in a
    /// real clock then leads to better choices of backend.
    #[must_use]
    pub fn with_clock(mut self, now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.config.clock = Clock::new(now);
        self
    }

    /// Runs towards `end` for as long as a search for a cycle is worthwhile, and then skips as many
    /// whole cycles as fit before `end`.
    ///
    /// The search compares samples of the run with a copy of earlier cells, called the *reference*.
    /// If memory is too short for that copy, the run goes on without skipping: it is slower, but
    /// does not fail.
    fn skip_cycles(&mut self, end: &BigUint, control: &Control) -> Result<(), Error> {
        let Some(skipper) = &mut self.cycle_skipper else {
            return Ok(());
        };
        let runner = &mut self.runner;

        while let Some(sample_generation) = skipper.next_sample(&runner.generation(), end) {
            // The reference counts against the memory limit of the run.
            let run_control = skipper.with_reference_counted(control);
            let parts = &mut self.part_skipper;
            match parts.advance_to(runner, &sample_generation, end, &self.config, &run_control) {
                Err(Error::MemoryLimit { .. }) if skipper.has_reference() => {
                    skipper.drop_reference();
                    return Ok(());
                }
                outcome => outcome?,
            }
            if runner.generation() == *end {
                return Ok(());
            }
            let sampled = runner
                .with_spare_memory(control, |storage, control| skipper.sample(storage, control));
            // A sample that does not fit in memory is left out.
            none_if_out_of_memory(sampled)?;
        }

        let skipped = runner.with_spare_memory(control, |storage, control| {
            skipper.after_whole_cycles(storage, end, control)
        });
        // Nothing is skipped if memory is short, or if no whole cycle is known to fit.
        if let Some(later_universe) = none_if_out_of_memory(skipped)?.flatten() {
            let reason = "the grid repeats, and whole cycles were skipped";
            runner.jump_to(later_universe, reason, &self.config, control);
        }
        Ok(())
    }

    /// Frees the copy of the cells that the search for a cycle holds, if there is one.
    fn drop_cycle_reference(&mut self) {
        if let Some(skipper) = &mut self.cycle_skipper {
            skipper.drop_reference();
        }
    }
}

impl Default for AutoEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for AutoEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AutoEngine")
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}

impl Engine for AutoEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let rule = universe.rule();
        let candidates = self.config.candidates;
        let is_supported = candidates
            .iter()
            .any(|candidate| (candidate.can_run)(universe));
        if !is_supported {
            return Err(Error::UnsupportedRule(rule.clone()));
        }
        if rule.fills_empty_space() && !universe.topology().is_finite() {
            return Err(Error::FillsEmptySpace(rule.clone()));
        }
        self.runner.restart(universe.clone(), &self.config, control);
        self.cycle_skipper = CycleSkipper::new(universe);
        self.part_skipper = PartSkipper::new(self.runner.last_population());
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = self.generation() + generations;

        self.runner.record_request(generations);
        self.skip_cycles(&end, control)?;

        let mut advance_to_end = |control: &Control| {
            self.part_skipper
                .advance_to(&mut self.runner, &end, &end, &self.config, control)
        };

        // The search for a cycle may still hold its reference, for use in the next call. Try to
        // finish the run without freeing the reference. If memory runs out, free it and continue.
        if let Some(skipper) = &mut self.cycle_skipper
            && skipper.has_reference()
        {
            let run_control = skipper.with_reference_counted(control);
            match advance_to_end(&run_control) {
                Err(Error::MemoryLimit { .. }) => skipper.drop_reference(),
                outcome => return outcome,
            }
        }
        advance_to_end(control)
    }

    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        let end = self.generation() + generations;
        // Every generation must be counted, so no cycle can be skipped.
        self.drop_cycle_reference();
        self.runner.record_request(&generations.into());
        // The runner borrows the caller's list for the length of this call.
        self.runner.populations = Some(mem::take(populations));
        let mut outcome = Ok(());
        while outcome.is_ok() && self.generation() < end {
            outcome = self
                .runner
                .advance_one_slice(&end, &end, &self.config, control);
        }
        *populations = self.runner.populations.take().unwrap_or_default();
        outcome
    }

    fn generation(&self) -> BigUint {
        self.runner.generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.runner
            .timed_query(&self.config, |storage| storage.snapshot(control))
    }

    fn population(&self, control: &Control) -> Result<BigUint, Error> {
        self.runner
            .timed_query(&self.config, |storage| storage.population(control))
    }

    fn bounds(&self, control: &Control) -> Result<Option<Bounds>, Error> {
        self.runner
            .timed_query(&self.config, |storage| storage.bounds(control))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        self.runner
            .timed_query(&self.config, |storage| storage.raster(viewport, control))
    }

    fn memory_used(&self) -> u64 {
        let cycle_bytes = self
            .cycle_skipper
            .as_ref()
            .map_or(0, CycleSkipper::memory_used);
        self.runner.memory_used() + cycle_bytes + self.part_skipper.memory_used()
    }

    fn shrink_to_fit(&mut self) {
        self.runner.shrink_to_fit();
        self.drop_cycle_reference();
        self.part_skipper.drop_parts();
    }
}
