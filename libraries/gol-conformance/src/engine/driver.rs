//! [`Driver`]: the wrapper through which a check calls an engine.
//!
//! The driver guards each call against panics and hangs, and remembers which cells were loaded, so
//! that a report can draw them.

use std::sync::Arc;

use gol_core::{BigUint, Bounds, Control, Coordinate, Engine, Error, Universe};

use crate::Failure;
use crate::call::Call;
use crate::convert::{bounding_rectangle, to_pattern, to_topology};
use crate::fault::{CheckResult, Fault};
use crate::oracle::{Cells, Rule, Space};
use crate::require::{require_equal, require_same_cells};

/// A wrong snapshot may have too many cells to list, so at most this many are read beyond the
/// expected number.
const MAX_EXTRA_CELLS: usize = 1 << 20;

/// Runs `check` with a driver for `engine`. If it fails, the report names the check as `name`.
pub(super) fn run_check(
    name: &str,
    engine: &mut dyn Engine,
    check: impl FnOnce(&mut Driver<'_>) -> CheckResult,
) -> Result<(), Failure> {
    check(&mut Driver::new(engine))
        .map_err(|fault| Failure::from(fault).naming_check("engine", name))
}

/// The universe at generation 0 that has the given cells, rule and grid.
pub(super) fn to_universe(cells: &Cells, rule: &Rule, space: &Space) -> Result<Universe, Fault> {
    let rule = rule.name.parse().map_err(Fault::from_message)?;
    let universe = Universe::new(to_pattern(cells)?)
        .with_rule(rule)?
        .with_topology(to_topology(space)?)?;
    Ok(universe)
}

pub(super) struct Driver<'a> {
    engine: &'a mut dyn Engine,
    /// The control that is passed to the engine. A check may replace it.
    pub(super) control: Control,
    /// The cells that the engine last loaded.
    loaded_cells: Arc<Cells>,
    /// The grid that the engine last loaded.
    space: Space,
}

impl<'a> Driver<'a> {
    fn new(engine: &'a mut dyn Engine) -> Self {
        Self {
            engine,
            control: Control::new(),
            loaded_cells: Arc::default(),
            space: Space::UNBOUNDED,
        }
    }

    /// Prepares a guarded call of the engine's method with this name, but does not run it.
    fn call(&self, method: &'static str) -> Call {
        Call::new(method, &self.loaded_cells, &self.space)
    }

    /// Calls a method that does not change the engine. `method` is its name, for the report.
    pub(super) fn query<T>(
        &self,
        method: &'static str,
        query: impl FnOnce(&dyn Engine, &Control) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        self.call(method)
            .run_expecting_ok(|| query(self.engine, &self.control))
    }

    /// Offers the engine a universe that it may refuse. If this call or a later one goes wrong, the
    /// report draws `cells` on `space` as the starting pattern.
    ///
    /// The outer result is an error if the engine panicked. The inner result is the engine's own.
    pub(super) fn try_load(
        &mut self,
        seed: &Universe,
        cells: &Cells,
        space: &Space,
    ) -> Result<Result<(), Error>, Fault> {
        let cells = Arc::new(cells.clone());
        let attempt =
            Call::new("load", &cells, space).run(|| self.engine.load(seed, &self.control))?;
        if attempt.is_ok() {
            self.loaded_cells = cells;
            self.space = *space;
        }
        Ok(attempt)
    }

    /// As [`try_load`](Self::try_load), for a universe that the engine must accept.
    pub(super) fn load_universe(
        &mut self,
        seed: &Universe,
        cells: &Cells,
        space: &Space,
    ) -> CheckResult {
        let attempt = self.try_load(seed, cells, space)?;
        attempt.map_err(Fault::from)
    }

    /// Loads the cells under Conway's rule. The engine must accept them.
    pub(super) fn load(&mut self, cells: &Cells, space: &Space) -> CheckResult {
        let seed = to_universe(cells, &Rule::conway(), space)?;
        self.load_universe(&seed, cells, space)
    }

    pub(super) fn advance(&mut self, generations: u64) -> CheckResult {
        self.call("advance")
            .for_generations(generations)
            .run_expecting_ok(|| self.engine.advance(&generations.into(), &self.control))
    }

    /// Advances, and returns the population of each generation on the way.
    pub(super) fn advance_counting(&mut self, generations: u64) -> Result<Vec<BigUint>, Fault> {
        let mut populations = Vec::new();
        let call = self.call("advance_counting").for_generations(generations);
        call.run_expecting_ok(|| {
            self.engine
                .advance_counting(generations, &mut populations, &self.control)
        })?;
        Ok(populations)
    }

    /// Starts a run that is far too long to finish, and that `control` is expected to cancel.
    ///
    /// The outer result is an error if the engine panicked. The inner result is the engine's own.
    pub(super) fn advance_until_cancelled(
        &mut self,
        control: &Control,
    ) -> Result<Result<(), Error>, Fault> {
        let generations = BigUint::from(1u64 << 40);
        let hint = "Likely cause: a run does not report progress, or does not stop when cancelled.";
        self.call("advance")
            .with_timeout_hint(hint)
            .run(|| self.engine.advance(&generations, control))
    }

    pub(super) fn snapshot(&self) -> Result<Universe, Fault> {
        self.query("snapshot", |engine, control| engine.snapshot(control))
    }

    pub(super) fn population(&self) -> Result<BigUint, Fault> {
        self.query("population", |engine, control| engine.population(control))
    }

    /// Requires the engine's snapshot, population and bounds all to be those of `expected`.
    /// `heading` begins the report.
    pub(super) fn require_cells(&self, expected: &Cells, heading: &str) -> CheckResult {
        let snapshot = self.snapshot()?;
        let got: Cells = snapshot
            .pattern()
            .cells::<Coordinate>()?
            .take(expected.len() + MAX_EXTRA_CELLS)
            .map(|cell| (cell.x, cell.y))
            .collect();
        require_same_cells(
            &got,
            expected,
            Some(&self.loaded_cells),
            &self.space,
            heading,
        )?;

        let population = self.population()?;
        require_equal(
            population,
            expected.len().into(),
            format!("{heading}: `population`"),
        )?;

        let bounds = self.query("bounds", |engine, control| engine.bounds(control))?;
        let expected_bounds = bounding_rectangle(expected).map(Bounds::from);
        require_equal(bounds, expected_bounds, format!("{heading}: `bounds`"))
    }
}
