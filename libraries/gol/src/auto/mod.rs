//! `auto`, the backend that hands the pattern to whichever other one suits it now.
//!
//! ```text
//! runner: runs a slice of time -> workload: measures the pattern -> policy: chooses from the candidates
//!    ^                                                                   |
//!    +------------------------------ hand-over --------------------------+
//! ```

mod candidates;
mod clock;
mod cycles;
mod holder;
mod policy;
mod runner;
mod switch;
#[cfg(test)]
mod tests;
mod trial;
mod workload;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Raster, Universe, Viewport};

use candidates::CANDIDATES;
use clock::Clock;
use cycles::Cycles;
use runner::{Runner, Setup, if_it_fits};
pub use switch::Switch;

/// The default backend. It runs the pattern for a short time, measures it, hands it to whichever of
/// `tile`, `dense`, `states` and `hashlife` suits it now, and so on. The result never depends on
/// the choice. On a bounded grid it also skips whole cycles, once the cells repeat.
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
    setup: Setup,
    runner: Runner,
    cycles: Option<Cycles>,
}

impl AutoEngine {
    /// An engine with nothing loaded.
    pub fn new() -> Self {
        let setup = Setup {
            candidates: CANDIDATES,
            clock: Clock::default(),
            observer: Arc::new(|_| {}),
        };
        Self {
            runner: Runner::new(Universe::default(), &setup),
            setup,
            cycles: None,
        }
    }

    /// Calls `observe` at each switch.
    #[must_use]
    pub fn with_observer(mut self, observe: impl Fn(&Switch) + Send + Sync + 'static) -> Self {
        self.setup.observer = Arc::new(observe);
        self
    }

    /// Times the backends by this clock, which tells the time since any fixed moment. It is read
    /// often.
    ///
    /// The default is the system's. In WebAssembly with no system, the default only counts how
    /// often it is read, and a real clock gives better choices.
    #[must_use]
    pub fn with_clock(mut self, now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.setup.clock = Clock::new(now);
        self
    }

    /// On a bounded grid, runs towards `end` for as long as a search for cycles is worth it, and
    /// skips any found.
    fn skip_cycles(&mut self, end: &BigUint, control: &Control) -> Result<(), Error> {
        let Self {
            setup,
            runner,
            cycles: Some(cycles),
        } = self
        else {
            return Ok(());
        };
        while let Some(stop) = cycles.next_look(&runner.holder().generation(), end) {
            // With no room for a copy of the cells, the run is only slower.
            match runner.advance_to(&stop, end, setup, &cycles.counted_in(control)) {
                Err(Error::MemoryLimit { .. }) if cycles.forget() => return Ok(()),
                outcome => outcome?,
            }
            if_it_fits(runner.with_room(control, |holder, control| cycles.look(holder, control)))?;
        }
        let later = runner.with_room(control, |holder, control| cycles.skip(holder, end, control));
        if let Some(later) = if_it_fits(later)?.flatten() {
            runner.jump_to(
                later,
                "the grid repeats, and whole cycles were skipped",
                setup,
                control,
            )?;
            control.report(|| runner.holder().generation());
        }
        Ok(())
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
        if !self
            .setup
            .candidates
            .iter()
            .any(|candidate| (candidate.runs)(universe))
        {
            return Err(Error::UnsupportedRule(universe.rule().clone()));
        }
        if universe.rule().fills_empty_space() && !universe.topology().is_finite() {
            return Err(Error::FillsEmptySpace(universe.rule().clone()));
        }
        self.runner.restart(universe.clone(), &self.setup, control);
        self.cycles = Cycles::new(universe);
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = self.generation() + generations;
        self.skip_cycles(&end, control)?;
        let room = self
            .cycles
            .as_ref()
            .map(|cycles| cycles.counted_in(control));
        match self
            .runner
            .advance_to(&end, &end, &self.setup, room.as_ref().unwrap_or(control))
        {
            Err(Error::MemoryLimit { .. }) if self.cycles.as_mut().is_some_and(Cycles::forget) => {
                self.runner.advance_to(&end, &end, &self.setup, control)
            }
            outcome => outcome,
        }
    }

    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        let end = self.generation() + generations;
        self.cycles.as_mut().map(Cycles::forget);
        self.runner.populations = Some(std::mem::take(populations));
        let outcome = self.runner.advance_to(&end, &end, &self.setup, control);
        *populations = self.runner.populations.take().unwrap_or_default();
        outcome
    }

    fn generation(&self) -> BigUint {
        self.runner.holder().generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.runner
            .look(&self.setup, |holder| holder.snapshot(control))
    }

    fn population(&self, control: &Control) -> Result<BigUint, Error> {
        self.runner
            .look(&self.setup, |holder| holder.population(control))
    }

    fn bounds(&self, control: &Control) -> Result<Option<Bounds>, Error> {
        self.runner
            .look(&self.setup, |holder| holder.bounds(control))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        self.runner
            .look(&self.setup, |holder| holder.raster(viewport, control))
    }

    fn memory_used(&self) -> u64 {
        self.runner.memory_used() + self.cycles.as_ref().map_or(0, Cycles::memory_used)
    }

    fn shrink_to_fit(&mut self) {
        self.runner.shrink_to_fit();
        self.cycles.as_mut().map(Cycles::forget);
    }
}
