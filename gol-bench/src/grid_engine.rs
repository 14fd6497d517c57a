//! Runs a grid by `Backend::after`, behind the `Engine` trait, with nothing between the ticks.

use std::time::{Duration, Instant};

use gol::{Backend, BigUint, Control, Engine, Error, Universe};

/// A call that took this long is not followed by a longer one.
const LONG_CALL: Duration = Duration::from_millis(100);

/// It has Conway's rule only, and always starts from generation 0.
pub(crate) struct GridEngine<G> {
    grid: Option<G>,
    generation: u64,
    /// `after` cannot be cancelled, so a run that may be is made of calls that grow.
    may_be_cancelled: bool,
}

impl<G> GridEngine<G> {
    pub(crate) fn new(may_be_cancelled: bool) -> Self {
        Self {
            grid: None,
            generation: 0,
            may_be_cancelled,
        }
    }
}

impl<G: Backend> Engine for GridEngine<G> {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        self.grid = Some(G::from_pattern(
            universe.pattern(),
            universe.topology(),
            control,
        )?);
        self.generation = 0;
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = self.generation + u64::try_from(generations).expect("no workload is longer");
        let mut stride = if self.may_be_cancelled { 1 } else { u64::MAX };
        while self.generation < end {
            control.check_cancelled()?;
            let started = Instant::now();
            let step = stride.min(end - self.generation);
            self.grid = self.grid.as_ref().map(|grid| grid.after(step));
            self.generation += step;
            if started.elapsed() < LONG_CALL {
                stride = stride.saturating_mul(2);
            }
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.into()
    }

    fn snapshot(&self, _: &Control) -> Result<Universe, Error> {
        Ok(self
            .grid
            .as_ref()
            .map(Universe::from_grid)
            .transpose()?
            .unwrap_or_default()
            .with_generation(self.generation))
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok(self.grid.as_ref().map_or(0, G::population).into())
    }
}
