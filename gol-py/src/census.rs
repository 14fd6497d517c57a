//! What a Python `Census` holds, and the taking of one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gol::{Control, Universe};
use gol_census::{Record, Shard};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::cells::Cells;
use crate::failure::{Failure, Outcome, about};
use crate::files::{Reading, require_writable};
use crate::work::{self, Limits, USUAL};

/// Its soup, lifespan and population.
type Held = (u64, u64, u64);

#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct Census(Arc<gol_census::Census>);

/// The arguments of `gol.census`, in a `dict`. At most one of `root` and `patterns` is given.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    soups: u64,
    seed: u64,
    root: Option<String>,
    symmetry: String,
    patterns: Option<Vec<Py<Cells>>>,
    rule: String,
    reading: Reading,
    shard: (u32, u32),
    file: Option<PathBuf>,
}

impl Settings {
    fn take(self, control: &Control) -> Outcome<gol_census::Census> {
        use gol_census::Census;
        let rule = Census::rule_named(&self.rule, &self.reading.lookup(control)?)?;
        let shard = Shard::new(self.shard.0, self.shard.1)?;
        let soup_of = |(number, cells): (usize, &Py<Cells>)| {
            Census::soup_of(&cells.get().file.universe, &rule)
                .map_err(about(format_args!("soup {number}")))
        };
        let census = match (&self.root, &self.patterns) {
            (Some(root), _) => Census::from_root(root, self.symmetry.parse()?, self.soups),
            (_, Some(all)) => Census::from_patterns(
                all.iter()
                    .enumerate()
                    .map(soup_of)
                    .collect::<Outcome<Vec<_>>>()?,
            )?,
            _ => Census::new(self.seed, self.soups),
        };
        let mut census = census.with_rule(rule).with_shard(shard);
        let Some(path) = &self.file else {
            return Ok(census.run(control).map(|()| census)?);
        };
        require_writable(path)?;
        if gol::holds_something(path) {
            Census::open(path, control)
                .and_then(|earlier| census.resume_from(earlier))
                .map_err(about(path.display()))?;
        }
        census
            .run_saving(|census| save(census, path), control)
            .map(|()| census)
    }
}

fn save(census: &gol_census::Census, path: &Path) -> Outcome {
    census.save(path).map_err(about(path.display()))
}

fn made(
    py: Python<'_>,
    limits: Limits,
    make: impl FnOnce(&Control) -> Outcome<gol_census::Census> + Send + 'static,
) -> PyResult<Census> {
    Ok(Census(Arc::new(work::long(py, limits, make)?)))
}

#[pymethods]
impl Census {
    #[staticmethod]
    fn take(py: Python<'_>, settings: Settings, limits: Limits) -> PyResult<Self> {
        made(py, limits, |control| settings.take(control))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        made(py, USUAL, move |control| {
            gol_census::Census::open(&path, control).map_err(about(path.display()))
        })
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, bytes: PyBackedBytes) -> PyResult<Self> {
        made(py, USUAL, move |_| {
            Ok(gol_census::Census::from_json(bytes)?)
        })
    }

    fn merged(&self, py: Python<'_>, others: Vec<Py<Self>>) -> PyResult<Self> {
        let first = self.0.clone();
        made(py, USUAL, move |control| {
            let others = others.iter().map(|other| Ok(&*other.get().0));
            (*first)
                .clone()
                .merge_all(others, |_, error| error.into(), control)
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let census = self.0.clone();
        work::long(py, USUAL, move |control| {
            census
                .require_all_soups_kept(&path, control)
                .map_err(about(path.display()))?;
            save(&census, &path)
        })
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let census = self.0.clone();
        work::long(py, USUAL, move |_| Ok(census.to_json().into_bytes()))
    }

    fn in_words(&self, py: Python<'_>) -> PyResult<String> {
        let census = self.0.clone();
        work::long(py, USUAL, move |_| Ok(census.in_words(false)))
    }

    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    fn soups(&self) -> u64 {
        self.0.soups()
    }

    fn objects(&self) -> Vec<(&str, u64)> {
        self.0.objects().collect()
    }

    fn notable(&self) -> Vec<(&str, u64)> {
        self.0.notable().collect()
    }

    fn samples(&self, apgcode: &str) -> &[u64] {
        self.0.samples(apgcode)
    }

    fn unsettled(&self) -> Vec<u64> {
        self.0.unsettled().collect()
    }

    /// The longest-lived soups, and the largest.
    fn records(&self) -> [Vec<Held>; 2] {
        let held = |record: &Record| (record.soup, record.lifespan, record.population);
        [self.0.longest_lived(), self.0.largest()].map(|records| records.iter().map(held).collect())
    }

    fn missing_shards(&self) -> Vec<(u32, u32)> {
        self.0
            .missing_shards()
            .map(|shard| (shard.index(), shard.count()))
            .collect()
    }

    fn soup(&self, number: u64) -> Outcome<Cells> {
        let absent = || {
            Failure::input(format_args!(
                "soup {number} was given, and the census does not keep it"
            ))
        };
        let cells = self
            .0
            .soup(number, &work::control(USUAL))?
            .ok_or_else(absent)?;
        Ok(Cells::of(
            Universe::new(cells).with_rule(self.0.rule().clone())?,
        ))
    }
}
