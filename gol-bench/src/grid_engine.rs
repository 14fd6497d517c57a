//! Wraps a grid as an [`Engine`], so that grids and engines can be benchmarked by the same code.
//!
//! The wrapper calls [`Backend::after`], and adds no work of its own between generations.

use std::time::{Duration, Instant};

use gol::{Backend, BigUint, Control, Engine, Error, Universe};

/// In a cancellable run, the steps stop growing when one takes this long. It is well below the time
/// limit of a run. A larger value would delay the cancellation.
const LONG_STEP_TIME: Duration = Duration::from_millis(100);

/// How a run is divided into calls of [`Backend::after`], which cannot be interrupted.
#[derive(Clone, Copy)]
pub(crate) enum RunMode {
    /// The run is made in steps of 1, 2, 4, ... generations, and can be cancelled between steps.
    Cancellable,
    /// The whole run is one call.
    Uninterrupted,
}

/// An engine that runs only Conway's rule, and always starts from generation 0.
pub(crate) struct GridEngine<G> {
    /// `None` until something is loaded.
    grid: Option<G>,
    generation: u64,
    mode: RunMode,
}

impl<G> GridEngine<G> {
    pub(crate) fn new(mode: RunMode) -> Self {
        Self {
            grid: None,
            generation: 0,
            mode,
        }
    }
}

impl<G: Backend> Engine for GridEngine<G> {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let grid = G::from_pattern(universe.pattern(), universe.topology(), control)?;
        self.grid = Some(grid);
        self.generation = 0;
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let generations = u64::try_from(generations).expect("a workload's length fits in a u64");
        let end = self.generation + generations;
        let mut max_step = match self.mode {
            RunMode::Cancellable => 1,
            RunMode::Uninterrupted => u64::MAX,
        };
        while self.generation < end {
            control.check_cancelled()?;
            let started = Instant::now();
            let step = max_step.min(end - self.generation);
            if let Some(grid) = &mut self.grid {
                *grid = grid.after(step);
            }
            self.generation += step;
            if started.elapsed() < LONG_STEP_TIME {
                max_step = max_step.saturating_mul(2);
            }
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.into()
    }

    fn snapshot(&self, _: &Control) -> Result<Universe, Error> {
        let universe = match &self.grid {
            Some(grid) => Universe::from_grid(grid)?,
            None => Universe::default(),
        };
        Ok(universe.with_generation(self.generation))
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        let population = self.grid.as_ref().map_or(0, G::population);
        Ok(population.into())
    }
}
