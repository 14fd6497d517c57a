//! What a Python `Pattern` holds: its measures, its algebra and its later generations.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use gol::engines::AutoEngine;
use gol::{
    Control, Coordinate, Error, Orientation, Pattern, PatternFile, Simulation, Soup, Universe,
};
use gol_census::Symmetry;
use pyo3::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::numbers::{Int, Region, bounds_of, region_of};
use crate::work::{self, FEW_BYTES, USUAL};

#[pyclass(frozen, module = "gol._gol")]
#[derive(Clone, Default)]
pub(crate) struct Cells {
    pub(crate) file: Arc<PatternFile>,
    /// False while its rule is Conway's only because none was named. It then takes the rule of what
    /// it joins.
    #[pyo3(get)]
    pub(crate) names_a_rule: bool,
}

impl Cells {
    pub(crate) fn of(file: impl Into<PatternFile>) -> Self {
        Self {
            file: Arc::new(file.into()),
            names_a_rule: true,
        }
    }

    pub(crate) fn with_no_rule(pattern: Pattern) -> Self {
        Self {
            names_a_rule: false,
            ..Self::of(Universe::new(pattern))
        }
    }

    /// The same name, author and comments, about other cells.
    pub(crate) fn with_universe(&self, universe: Universe) -> Self {
        Self {
            file: Arc::new((*self.file).clone().with_universe(universe)),
            ..*self
        }
    }

    pub(crate) fn is_small(&self) -> bool {
        self.file.universe.states().memory_used() <= FEW_BYTES
    }

    /// Does work that takes about as long as the pattern is large, or else checks for cancellation.
    pub(crate) fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        mut work: impl FnMut(&PatternFile, &Control) -> Outcome<T> + Send + 'static,
    ) -> PyResult<T> {
        let file = self.file.clone();
        work::brief(py, self.is_small(), USUAL, move |control| {
            work(&file, control)
        })
    }

    pub(crate) fn changed(
        &self,
        py: Python<'_>,
        change: impl Fn(&Universe, &Control) -> Result<Universe, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let cells = self.clone();
        self.with(py, move |file, control| {
            Ok(cells.with_universe(change(&file.universe, control)?))
        })
    }

    fn combined(
        &self,
        py: Python<'_>,
        other: &Self,
        combine: fn(&Universe, &Universe, &Control) -> Result<Universe, Error>,
    ) -> PyResult<Self> {
        let one = self.clone();
        let other = other.clone();
        work::brief(
            py,
            one.is_small() && other.is_small(),
            USUAL,
            move |control| {
                let universe = combine(
                    &one.ready_to_join(&other)?,
                    &other.ready_to_join(&one)?,
                    control,
                )?;
                let file = Arc::new(PatternFile::crediting(universe, [&*one.file, &*other.file]));
                Ok(Self {
                    file,
                    names_a_rule: one.names_a_rule || other.names_a_rule,
                })
            },
        )
    }

    fn ready_to_join(&self, other: &Self) -> Result<Universe, Error> {
        let own = self.file.universe.clone();
        if self.names_a_rule {
            return Ok(own);
        }
        own.with_rule(other.file.universe.rule().clone())?
            .with_topology(other.file.universe.topology())
    }
}

/// What makes two patterns equal: all but the generation's number, and what people wrote.
fn equality_key(PatternFile { universe, .. }: &PatternFile) -> impl Eq + Hash {
    (
        universe.rule(),
        universe.topology(),
        universe.background(),
        universe.states(),
    )
}

#[pymethods]
impl Cells {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn remarks(&self) -> (Option<&str>, Option<&str>, &[String]) {
        (
            self.file.name.as_deref(),
            self.file.author.as_deref(),
            &self.file.comments,
        )
    }

    fn generation(&self) -> Int {
        Int::of(self.file.universe.generation().clone())
    }

    fn rule(&self) -> String {
        self.file.universe.rule_string().to_string()
    }

    /// The first column and the one after the last, and the same of the rows, each if the grid has
    /// such.
    fn grid(&self) -> [Option<(i64, i64)>; 2] {
        let grid = self.file.universe.topology();
        [grid.columns(), grid.rows()].map(|side| side.map(|side| (side.start, side.end)))
    }

    fn background(&self) -> u8 {
        self.file.universe.background().is_alive().into()
    }

    fn with_generation(&self, generation: Int) -> Self {
        self.with_universe(
            self.file
                .universe
                .clone()
                .with_generation(generation.count()),
        )
    }

    fn alive_cells(&self, py: Python<'_>) -> PyResult<Self> {
        self.changed(py, Universe::alive_cells)
    }

    /// The cells in which to look for objects. Markings would hide those.
    fn to_search(&self, py: Python<'_>) -> PyResult<Self> {
        match self.file.universe.rule().as_history() {
            Some(_) => self.changed(py, Universe::without_passive_markings),
            None => Ok(self.clone()),
        }
    }

    fn is_empty(&self) -> bool {
        self.file.universe.pattern().is_empty()
    }

    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.with(py, |file, _| {
            Ok(Int::of(file.universe.pattern().population()))
        })
    }

    fn populations(&self, py: Python<'_>) -> PyResult<Vec<(u8, Int)>> {
        self.with(py, |file, _| {
            Ok(file
                .universe
                .states()
                .populations()
                .into_iter()
                .map(|(state, count)| (state, Int::of(count)))
                .collect())
        })
    }

    fn bounds(&self, py: Python<'_>) -> PyResult<Option<Region>> {
        self.with(py, |file, _| {
            Ok(file.universe.pattern().bounds().map(region_of))
        })
    }

    fn at(&self, x: Int, y: Int) -> u8 {
        self.file.universe.states().at(&Coordinate::new(x.0, y.0))
    }

    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |PatternFile { universe, .. }, _| {
            let generation = universe.generation();
            let pattern = universe.pattern();
            let bounds = pattern
                .bounds()
                .map(|bounds| format!(", {bounds}"))
                .unwrap_or_default();
            Ok(format!(
                "population {}{bounds}, generation {generation}, {}",
                pattern.population(),
                universe.rule_string()
            ))
        })
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let other = other.clone();
        self.with(py, move |file, _| {
            Ok(equality_key(file) == equality_key(&other.file))
        })
    }

    fn digest(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |file, _| {
            let mut hasher = DefaultHasher::new();
            equality_key(file).hash(&mut hasher);
            Ok(hasher.finish())
        })
    }

    fn advanced(&self, py: Python<'_>, generations: Int) -> PyResult<Self> {
        let end = self.file.universe.generation() + generations.count();
        let mut stopped = None;
        self.with(py, move |file, control| {
            let start =
                || Simulation::on(Box::new(AutoEngine::new()), file.clone(), control.clone());
            let mut simulation = stopped.take().map_or_else(start, Ok)?;
            simulation.set_control(control.clone());
            match simulation.advance_big(&(&end - simulation.generation())) {
                Ok(()) => Ok(Self::of(simulation.into_file()?)),
                Err(error) => {
                    stopped = Some(simulation);
                    Err(Failure::of_run(error))
                }
            }
        })
    }

    /// With whether the rule or the grid was changed by that.
    fn turned(&self, py: Python<'_>, orientation: &str) -> PyResult<(Self, bool)> {
        let turn = orientation.parse::<Orientation>().map_err(Failure::from)?;
        let turned = self.changed(py, move |cells, control| cells.turned(turn, control))?;
        let is_changed = turned.file.universe.rule_string() != self.file.universe.rule_string();
        Ok((turned, is_changed))
    }

    fn shifted(&self, py: Python<'_>, dx: Int, dy: Int) -> PyResult<Self> {
        self.changed(py, move |cells, control| {
            cells.shifted(dx.0.clone(), dy.0.clone(), control)
        })
    }

    fn placed(&self, py: Python<'_>, x: Int, y: Int) -> PyResult<Self> {
        self.changed(py, move |cells, control| {
            cells.placed_at(x.0.clone(), y.0.clone(), control)
        })
    }

    fn cropped(&self, py: Python<'_>, region: Region) -> PyResult<Self> {
        let bounds = bounds_of(region)?;
        self.changed(py, move |cells, control| cells.cropped(&bounds, control))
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

#[pyfunction]
pub(crate) fn soup(
    py: Python<'_>,
    width: u32,
    height: u32,
    seed: u64,
    density: f64,
) -> PyResult<Cells> {
    let soup = Soup::new(width, height)
        .with_seed(seed)
        .with_density(density);
    let is_small = u64::from(width) * u64::from(height) <= FEW_BYTES;
    work::brief(py, is_small, USUAL, move |control| {
        Ok(Cells::with_no_rule(soup.to_pattern(control)?))
    })
}

#[pyfunction]
pub(crate) fn hashsoup(seed: &str, symmetry: &str, setting: &Cells) -> Outcome<Cells> {
    let empty = &setting.file.universe;
    let soup = symmetry
        .parse::<Symmetry>()?
        .hashsoup_under(seed, empty.rule());
    Ok(setting.with_universe(empty.with_pattern(soup)?))
}
