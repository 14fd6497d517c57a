//! The engine that runs any grid, one tick at a time.

use num_bigint::BigUint;

use crate::backend::bytes_per_cell;
use crate::{Backend, Control, Engine, Error, LifeLike, Pattern, Rule, Setting, Universe};

/// Makes any [`Backend`] an [`Engine`] for every Life-like rule, one generation at a time.
#[derive(Clone, Debug)]
pub struct Stepper<G> {
    /// `None` until something is loaded. It cannot start as an empty grid, because some backends
    /// need a size to make one.
    grid: Option<G>,
    /// The rule, the topology and the generation.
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
        require_life_like(universe.rule())?;
        let grid = G::from_pattern(universe.pattern(), universe.topology(), control)?;
        self.grid = Some(grid);
        self.setting = universe.setting().clone();
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        // A grid holds only the cells that differ from the background. A rule with B0 may turn the
        // background on and off, so even and odd generations each have a rule of their own.
        let [even_rule, odd_rule] = require_life_like(&self.setting.rule)?.without_b0();
        let end = &self.setting.generation + generations;
        while self.setting.generation < end {
            control.check_cancelled()?;
            let grid = match &mut self.grid {
                Some(grid) if !grid.is_empty() => grid,
                // An empty grid stays empty, so the remaining generations need no work.
                _ => break,
            };
            // On an infinite grid the pattern can grow until it fills the memory.
            if !grid.topology().is_finite() {
                control.check_memory(grid.population().saturating_mul(bytes_per_cell::<G>()))?;
            }
            let is_odd = self.setting.generation.bit(0);
            let rule = if is_odd { odd_rule } else { even_rule };
            *grid = grid
                .apply_simultaneously(|cell, alive_neighbours| rule.next(cell, alive_neighbours));
            self.setting.generation += 1u32;
            control.report(|| self.generation());
        }
        // The loop stops before `end` if the grid is empty.
        self.setting.generation = end;
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let pattern = match &self.grid {
            Some(grid) => grid.to_pattern(control)?,
            None => Pattern::default(),
        };
        Universe::of(self.setting.clone(), pattern)
    }

    fn population(&self, control: &Control) -> Result<BigUint, Error> {
        let Some(grid) = &self.grid else {
            return Ok(BigUint::ZERO);
        };
        match grid.population() {
            // A grid's count stops at `u64::MAX`, but a `Pattern` can count any number.
            u64::MAX => Ok(self.snapshot(control)?.pattern().population()),
            population => Ok(population.into()),
        }
    }
}

fn require_life_like(rule: &Rule) -> Result<LifeLike, Error> {
    rule.as_life_like()
        .ok_or_else(|| Error::UnsupportedRule(rule.clone()))
}
