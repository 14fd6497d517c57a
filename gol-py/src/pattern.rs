//! The Rust half of Python's `gol.Pattern`: measuring, transforming, combining and advancing it.
//!
//! A [`Universe`] is a pattern's cells together with its rule, grid and generation number. A
//! [`PatternFile`] adds the name, author and comments. A [`Control`] holds a job's limits, and
//! tells the job when to stop.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use gol::engines::AutoEngine;
use gol::{Control, Coordinate, Error, Orientation, Pattern, PatternFile, Simulation, Universe};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::limits::ResourceLimits;
use crate::numbers::{Integer, RegionTuple, bounds_from_tuple, bounds_to_tuple};
use crate::work::{self, MAX_SMALL_INPUT_BYTES};

/// An immutable pattern, which is cheap to clone.
#[pyclass(frozen, module = "gol._gol")]
#[derive(Clone, Default)]
pub(crate) struct NativePattern {
    pub(crate) file: Arc<PatternFile>,
    /// False if the pattern has Conway's rule only by default. When such a pattern is combined with
    /// another, it takes the other's rule and grid.
    #[pyo3(get)]
    pub(crate) has_explicit_rule: bool,
}

impl NativePattern {
    pub(crate) fn with_explicit_rule(file: impl Into<PatternFile>) -> Self {
        Self {
            file: Arc::new(file.into()),
            has_explicit_rule: true,
        }
    }

    pub(crate) fn with_default_rule(cells: Pattern) -> Self {
        Self {
            file: Arc::new(Universe::new(cells).into()),
            has_explicit_rule: false,
        }
    }

    pub(crate) fn universe(&self) -> &Universe {
        &self.file.universe
    }

    /// A pattern with another universe, and the name, author and comments of this one.
    pub(crate) fn with_universe(&self, universe: Universe) -> Self {
        let file = PatternFile::clone(&self.file).with_universe(universe);
        Self {
            file: Arc::new(file),
            has_explicit_rule: self.has_explicit_rule,
        }
    }

    /// Whether a job on this pattern is likely to be so quick that it needs no thread of its own.
    pub(crate) fn is_small(&self) -> bool {
        self.universe().states().memory_used() <= MAX_SMALL_INPUT_BYTES
    }

    /// Runs `job` on this pattern, in a way that Ctrl-C can interrupt.
    ///
    /// For a small pattern, [`work::run`] first gives the job a few milliseconds on the caller's
    /// thread. If the job needs longer, it is cancelled and called again on a new thread.
    ///
    /// The job must either take time in proportion to the pattern's size, or check regularly
    /// whether it has been cancelled.
    pub(crate) fn run_job<T: Send + 'static>(
        &self,
        py: Python<'_>,
        mut job: impl FnMut(&PatternFile, &Control) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let file = self.file.clone();
        let is_small = self.is_small();
        work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |control| {
            job(&file, control)
        })
    }

    /// Applies `transform` to the universe, and keeps the name, author and comments.
    fn transformed(
        &self,
        py: Python<'_>,
        transform: impl Fn(&Universe, &Control) -> Result<Universe, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let original = self.clone();
        self.run_job(py, move |file, control| {
            let universe = transform(&file.universe, control)?;
            Ok(original.with_universe(universe))
        })
    }

    /// Applies a set operation. The operands' names, authors and comments all become comments.
    fn combined(
        &self,
        py: Python<'_>,
        other: &Self,
        operation: fn(&Universe, &Universe, &Control) -> Result<Universe, Error>,
    ) -> PyResult<Self> {
        let left = self.clone();
        let right = other.clone();
        let is_small = left.is_small() && right.is_small();
        work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |control| {
            let left_universe = left.universe_to_combine_with(&right)?;
            let right_universe = right.universe_to_combine_with(&left)?;
            let universe = operation(&left_universe, &right_universe, control)?;
            let file = PatternFile::crediting(universe, [left.file.as_ref(), right.file.as_ref()]);
            Ok(Self {
                file: Arc::new(file),
                has_explicit_rule: left.has_explicit_rule || right.has_explicit_rule,
            })
        })
    }

    /// This pattern's universe. If it has no explicit rule, it takes the rule and grid of `other`.
    fn universe_to_combine_with(&self, other: &Self) -> Result<Universe, Error> {
        let universe = self.universe().clone();
        if self.has_explicit_rule {
            return Ok(universe);
        }
        let rule = other.universe().rule().clone();
        let topology = other.universe().topology();
        universe.with_rule(rule)?.with_topology(topology)
    }
}

/// The parts of a pattern that equality and hashing use. The generation number is not among them.
fn equality_key(universe: &Universe) -> impl Eq + Hash {
    (
        universe.rule(),
        universe.topology(),
        universe.background(),
        universe.states(),
    )
}

#[pymethods]
impl NativePattern {
    /// An empty pattern, with no explicit rule.
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn name(&self) -> Option<&str> {
        self.file.name.as_deref()
    }

    fn author(&self) -> Option<&str> {
        self.file.author.as_deref()
    }

    fn comments(&self) -> &[String] {
        &self.file.comments
    }

    fn generation(&self) -> Integer {
        Integer::new(self.universe().generation().clone())
    }

    /// The rule and any bounded grid, such as `B3/S23:T64,64` for Life on a torus of 64x64 cells.
    fn rule(&self) -> String {
        self.universe().rule_string().to_string()
    }

    /// The grid's half-open range of x, or `None` if the grid is infinitely wide.
    fn grid_columns(&self) -> Option<(i64, i64)> {
        let columns = self.universe().topology().columns()?;
        Some((columns.start, columns.end))
    }

    /// The grid's half-open range of y, or `None` if the grid is infinitely tall.
    fn grid_rows(&self) -> Option<(i64, i64)> {
        let rows = self.universe().topology().rows()?;
        Some((rows.start, rows.end))
    }

    /// The state of empty space: 1 if it is alive, and otherwise 0.
    fn background(&self) -> u8 {
        u8::from(self.universe().background().is_alive())
    }

    fn with_generation(&self, generation: Integer) -> Self {
        let generation = generation.into_unsigned();
        self.with_universe(self.universe().clone().with_generation(generation))
    }

    /// Keeps only the alive cells of a pattern under a History or Super rule. The other states of
    /// those rules are *markings*, such as trails, labels and walls.
    fn alive_cells(&self, py: Python<'_>) -> PyResult<Self> {
        self.transformed(py, Universe::alive_cells)
    }

    /// Drops the markings of a History or Super rule, because they would hide objects from a
    /// search. A pattern with walls is left as it is, since walls affect how the cells beside them
    /// behave.
    fn without_passive_markings(&self, py: Python<'_>) -> PyResult<Self> {
        let rule_has_markings = self.universe().rule().as_history().is_some();
        if rule_has_markings {
            self.transformed(py, Universe::without_passive_markings)
        } else {
            Ok(self.clone())
        }
    }

    fn is_empty(&self) -> bool {
        self.universe().pattern().is_empty()
    }

    fn population(&self, py: Python<'_>) -> PyResult<Integer> {
        self.run_job(py, |file, _| {
            Ok(Integer::new(file.universe.pattern().population()))
        })
    }

    /// Each state other than 0, with the number of cells that are in it.
    fn population_by_state(&self, py: Python<'_>) -> PyResult<Vec<(u8, Integer)>> {
        self.run_job(py, |file, _| {
            let populations = file.universe.states().populations();
            Ok(populations
                .into_iter()
                .map(|(state, count)| (state, Integer::new(count)))
                .collect())
        })
    }

    fn bounds(&self, py: Python<'_>) -> PyResult<Option<RegionTuple>> {
        self.run_job(py, |file, _| {
            Ok(file.universe.pattern().bounds().map(bounds_to_tuple))
        })
    }

    fn state_at(&self, x: Integer, y: Integer) -> u8 {
        let cell = Coordinate::new(x.into_signed(), y.into_signed());
        self.universe().states().at(&cell)
    }

    /// The population, bounds, generation and rule, for Python's `repr`.
    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.run_job(py, |file, _| {
            let universe = &file.universe;
            let bounds = match universe.pattern().bounds() {
                Some(bounds) => format!(", {bounds}"),
                None => String::new(),
            };
            let population = universe.pattern().population();
            let generation = universe.generation();
            let rule = universe.rule_string();
            Ok(format!(
                "population {population}{bounds}, generation {generation}, {rule}"
            ))
        })
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let other = other.clone();
        self.run_job(py, move |file, _| {
            Ok(equality_key(&file.universe) == equality_key(other.universe()))
        })
    }

    fn hash(&self, py: Python<'_>) -> PyResult<u64> {
        self.run_job(py, |file, _| {
            let mut hasher = DefaultHasher::new();
            equality_key(&file.universe).hash(&mut hasher);
            Ok(hasher.finish())
        })
    }

    fn advanced(&self, py: Python<'_>, generations: Integer) -> PyResult<Self> {
        let target_generation = self.universe().generation() + generations.into_unsigned();
        // `run_job` may cancel the job and call it again on another thread. The first call then
        // leaves its simulation here, so that the second need not start from the beginning.
        let mut interrupted: Option<Simulation> = None;
        self.run_job(py, move |file, control| {
            let mut simulation = match interrupted.take() {
                Some(simulation) => simulation,
                None => Simulation::on(Box::new(AutoEngine::new()), file.clone(), control.clone())?,
            };
            // A resumed simulation still has the control that cancelled the first call.
            simulation.set_control(control.clone());
            let remaining = &target_generation - simulation.generation();
            if let Err(error) = simulation.advance_big(&remaining) {
                interrupted = Some(simulation);
                return Err(Failure::while_advancing(error));
            }
            Ok(Self::with_explicit_rule(simulation.into_file()?))
        })
    }

    /// Flips and rotates the pattern. Also returns whether that changed its rule or its grid.
    fn turned(&self, py: Python<'_>, orientation: &str) -> PyResult<(Self, bool)> {
        let orientation: Orientation = orientation.parse().map_err(Failure::from)?;
        let turned = self.transformed(py, move |universe, control| {
            universe.turned(orientation, control)
        })?;
        let rule_or_grid_changed = turned.universe().rule_string() != self.universe().rule_string();
        Ok((turned, rule_or_grid_changed))
    }

    fn shifted(&self, py: Python<'_>, dx: Integer, dy: Integer) -> PyResult<Self> {
        let dx = dx.into_signed();
        let dy = dy.into_signed();
        self.transformed(py, move |universe, control| {
            universe.shifted(dx.clone(), dy.clone(), control)
        })
    }

    /// Moves the top left of the pattern's bounds to (x, y).
    fn placed_at(&self, py: Python<'_>, x: Integer, y: Integer) -> PyResult<Self> {
        let x = x.into_signed();
        let y = y.into_signed();
        self.transformed(py, move |universe, control| {
            universe.placed_at(x.clone(), y.clone(), control)
        })
    }

    fn cropped(&self, py: Python<'_>, region: RegionTuple) -> PyResult<Self> {
        let bounds = bounds_from_tuple(region)?;
        self.transformed(py, move |universe, control| {
            universe.cropped(&bounds, control)
        })
    }

    fn union(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Universe::union)
    }

    fn intersection(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Universe::intersection)
    }

    fn difference(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Universe::difference)
    }

    fn symmetric_difference(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Universe::symmetric_difference)
    }
}
