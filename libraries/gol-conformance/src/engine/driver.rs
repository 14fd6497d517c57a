//! `Driver`: an engine beside the cells that it was given. Every call to the engine goes through
//! here.

use std::sync::Arc;

use gol_core::{BigUint, Bounds, Control, Coordinate, Engine, Error, Universe};

use crate::Failure;
use crate::cases::{pattern, topology};
use crate::fault::{Fault, Outcome, same, same_cells};
use crate::oracle::{Cells, Rule, Space};
use crate::watch::Call;

pub(super) fn universe(cells: &Cells, rule: &Rule, space: &Space) -> Result<Universe, Fault> {
    let rule = rule
        .name
        .parse()
        .map_err(|error| Fault::new(format!("{error}")))?;
    Ok(Universe::new(pattern(cells)?)
        .with_rule(rule)?
        .with_topology(topology(space)?)?)
}

pub(super) struct Driver<'a> {
    engine: &'a mut dyn Engine,
    pub(super) control: Control,
    seed: Arc<Cells>,
    space: Space,
}

impl<'a> Driver<'a> {
    pub(super) fn new(engine: &'a mut dyn Engine) -> Self {
        Self {
            engine,
            control: Control::new(),
            seed: Arc::default(),
            space: Space::UNBOUNDED,
        }
    }

    /// Any call that only reads.
    pub(super) fn ask<T>(
        &self,
        method: &'static str,
        question: impl FnOnce(&dyn Engine, &Control) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        Ok(Call::new(method, &self.seed, &self.space)
            .make(|| question(self.engine, &self.control))??)
    }

    /// The engine's own answer, which may be a refusal. `cells` are what a picture of the seed
    /// shows.
    pub(super) fn try_load(
        &mut self,
        seed: &Universe,
        cells: &Cells,
        space: &Space,
    ) -> Result<Result<(), Error>, Fault> {
        let cells = Arc::new(cells.clone());
        let outcome =
            Call::new("load", &cells, space).make(|| self.engine.load(seed, &self.control))?;
        if outcome.is_ok() {
            (self.seed, self.space) = (cells, *space);
        }
        Ok(outcome)
    }

    pub(super) fn load(&mut self, cells: &Cells, space: &Space) -> Outcome {
        Ok(self.try_load(&universe(cells, &Rule::conway(), space)?, cells, space)??)
    }

    pub(super) fn advance(&mut self, generations: u64) -> Outcome {
        let call = Call {
            generations,
            ..Call::new("advance", &self.seed, &self.space)
        };
        Ok(call.make(|| self.engine.advance(&generations.into(), &self.control))??)
    }

    pub(super) fn advance_counting(&mut self, generations: u64) -> Result<Vec<BigUint>, Fault> {
        let call = Call {
            generations,
            ..Call::new("advance_counting", &self.seed, &self.space)
        };
        let mut populations = Vec::new();
        call.make(|| {
            self.engine
                .advance_counting(generations, &mut populations, &self.control)
        })??;
        Ok(populations)
    }

    /// Starts a run that is far too long to finish, and that `control` cancels.
    pub(super) fn advance_until_cancelled(
        &mut self,
        control: &Control,
    ) -> Result<Result<(), Error>, Fault> {
        let suspicion = Some(
            "Likely cause: a run does not report progress, or does not stop when cancelled.".into(),
        );
        let call = Call {
            suspicion,
            ..Call::new("advance", &self.seed, &self.space)
        };
        call.make(|| self.engine.advance(&(1u64 << 40).into(), control))
    }

    pub(super) fn snapshot(&self) -> Result<Universe, Fault> {
        self.ask("snapshot", |engine, control| engine.snapshot(control))
    }

    pub(super) fn population(&self) -> Result<BigUint, Fault> {
        self.ask("population", |engine, control| engine.population(control))
    }

    pub(super) fn holds(&self, expected: &Cells, what: impl std::fmt::Display) -> Outcome {
        let snapshot = self.snapshot()?;
        let found = snapshot
            .pattern()
            .cells::<Coordinate>()?
            .take(expected.len() + (1 << 20));
        same_cells(
            &found.map(|place| (place.x, place.y)).collect(),
            expected,
            Some(&self.seed),
            &self.space,
            &what,
        )?;
        same(
            self.population()?,
            expected.len().into(),
            format!("{what}: `population`"),
        )?;
        let bounds = gol_core::Rectangle::around(expected.iter().map(|&alive| alive.into()))
            .map(Bounds::from);
        same(
            self.ask("bounds", |engine, control| engine.bounds(control))?,
            bounds,
            format!("{what}: `bounds`"),
        )
    }
}

pub(super) fn run(
    name: &str,
    engine: &mut dyn Engine,
    check: impl FnOnce(&mut Driver<'_>) -> Outcome,
) -> Result<(), Failure> {
    let outcome = check(&mut Driver::new(engine));
    outcome.map_err(|fault| Failure(format!("{fault}\n\n(from gol_conformance::engine::{name})")))
}
