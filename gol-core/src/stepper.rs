//! The engine that runs any grid, one tick at a time.

use num_bigint::BigUint;

use crate::backend::bytes_per_cell;
use crate::{Backend, Control, Engine, Error, Setting, Universe};

/// Makes any [`Backend`] an [`Engine`] for every Life-like rule, one generation at a time.
#[derive(Clone, Debug)]
pub struct Stepper<G> {
    /// `None` until something is loaded: a finite backend has no empty plane to start from.
    grid: Option<G>,
    setting: Setting,
}

impl<G> Stepper<G> {
    /// An engine with nothing loaded.
    pub fn new() -> Self {
        Self {
            grid: None,
            setting: Setting::default(),
        }
    }
}

impl<G> Default for Stepper<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Backend> Engine for Stepper<G> {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        universe
            .rule()
            .as_life_like()
            .ok_or_else(|| Error::UnsupportedRule(universe.rule().clone()))?;
        self.grid = Some(G::from_pattern(
            universe.pattern(),
            universe.topology(),
            control,
        )?);
        self.setting = universe.setting().clone();
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let rule = &self.setting.rule;
        let rules = rule
            .as_life_like()
            .ok_or_else(|| Error::UnsupportedRule(rule.clone()))?
            .without_b0();
        let end = &self.setting.generation + generations;
        while self.setting.generation < end {
            control.check_cancelled()?;
            let rule = rules[usize::from(self.setting.generation.bit(0))];
            let Some(grid) = self.grid.as_mut().filter(|grid| !grid.is_empty()) else {
                break;
            };
            if !grid.topology().is_finite() {
                control.check_memory(grid.population().saturating_mul(bytes_per_cell::<G>()))?;
            }
            *grid = grid
                .apply_simultaneously(|cell, alive_neighbours| rule.next(cell, alive_neighbours));
            self.setting.generation += 1u32;
            control.report(|| self.generation());
        }
        self.setting.generation = end;
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let pattern = self
            .grid
            .as_ref()
            .map(|grid| grid.to_pattern(control))
            .transpose()?;
        Universe::of(self.setting.clone(), pattern.unwrap_or_default())
    }

    fn population(&self, control: &Control) -> Result<BigUint, Error> {
        match self.grid.as_ref().map_or(0, G::population) {
            // A grid counts no higher than this, but its pattern has the exact number.
            u64::MAX => Ok(self.snapshot(control)?.pattern().population()),
            population => Ok(population.into()),
        }
    }
}
