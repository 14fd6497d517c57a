//! The Rust half of Python's `gol.census` and `gol.Census`.
//!
//! A *census* runs many *soups* (random patterns) until they settle, and counts the objects that
//! they leave by *apgcode*, the standard code for an object. It can be split into *shards*, which
//! run separately and are then merged. `docs/census.md` says more.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gol::{Control, Rule, Universe};
use gol_census::{Census, Record, ReportOrder, Shard};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::{Context, Failure};
use crate::limits::ResourceLimits;
use crate::pattern::NativePattern;
use crate::reading::ReadOptions;
use crate::work;
use crate::writing::require_writable;

/// One of the longest-lived or largest soups, as the Python tuple
/// `(soup number, lifespan, population)`.
type RecordTuple = (u64, u64, u64);

/// The arguments of `gol.census`. Python passes them in a `dict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct CensusSettings {
    /// The number of soups in all shards together. It is ignored if `patterns` is given.
    soup_count: u64,
    /// The random seed, which is used if neither `root` nor `patterns` is given.
    seed: u64,
    /// A text prefix, such as `k_test`. Soup 7 is then made by hashing `k_test7`, as in the online
    /// census Catagolue.
    root: Option<String>,
    /// The symmetry of the soups that are made from `root`.
    symmetry: String,
    /// The user's own soups. Python ensures that this and `root` are not both set.
    patterns: Option<Vec<Py<NativePattern>>>,
    rule: String,
    /// Where to look for the rule's file.
    read_options: ReadOptions,
    /// The index of the shard to run, and the number of shards.
    shard: (u32, u32),
    /// The file to resume from, and to save progress in.
    file: Option<PathBuf>,
}

impl CensusSettings {
    /// Runs the census to its end.
    fn run(self, control: &Control) -> Result<Census, Failure> {
        let mut census = self.new_census(control)?;
        match &self.file {
            Some(path) => run_with_file(&mut census, path, control)?,
            None => census.run(control)?,
        }
        Ok(census)
    }

    /// A census with these settings that has not run any soup yet.
    fn new_census(&self, control: &Control) -> Result<Census, Failure> {
        // Of the read options, only the folders of rule files matter here.
        let reader = self.read_options.reader_without_rule_override(control)?;
        let rule = Census::rule_named(&self.rule, &reader)?;
        let (shard_index, shard_count) = self.shard;
        let shard = Shard::new(shard_index, shard_count)?;
        let census = if let Some(root) = &self.root {
            Census::from_root(root, self.symmetry.parse()?, self.soup_count)
        } else if let Some(patterns) = &self.patterns {
            census_of_patterns(patterns, &rule)?
        } else {
            Census::new(self.seed, self.soup_count)
        };
        Ok(census.with_rule(rule).with_shard(shard))
    }
}

/// A census of the user's own soups. It fails if any of them cannot be run under `rule`.
fn census_of_patterns(patterns: &[Py<NativePattern>], rule: &Rule) -> Result<Census, Failure> {
    let mut soups = Vec::new();
    for (index, pattern) in patterns.iter().enumerate() {
        let universe = pattern.get().universe();
        let soup =
            Census::soup_from_universe(universe, rule).context(format_args!("soup {index}"))?;
        soups.push(soup);
    }
    Ok(Census::from_patterns(soups)?)
}

/// Runs `census`, resuming from any progress that is in the file, and saving new progress there.
fn run_with_file(census: &mut Census, path: &Path, control: &Control) -> Result<(), Failure> {
    require_writable(path)?;
    if gol::is_non_empty_file(path) {
        let earlier = Census::open(path, control).context(path.display())?;
        census.resume_from(earlier).context(path.display())?;
    }
    let save_progress = |census: &Census| census.save(path).context(path.display());
    census.run_saving(save_progress, control)
}

fn record_tuples(records: &[Record]) -> Vec<RecordTuple> {
    records
        .iter()
        .map(|record| (record.soup, record.lifespan, record.population))
        .collect()
}

/// The immutable result of a census. The Python class `gol.Census` documents what it holds.
#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct NativeCensus {
    census: Arc<Census>,
}

impl NativeCensus {
    /// Runs `job` on a new thread, and wraps the census that it returns.
    fn from_job(
        py: Python<'_>,
        limits: ResourceLimits,
        job: impl FnOnce(&Control) -> Result<Census, Failure> + Send + 'static,
    ) -> PyResult<Self> {
        let census = work::run_on_new_thread(py, limits, job)?;
        Ok(Self {
            census: Arc::new(census),
        })
    }
}

#[pymethods]
impl NativeCensus {
    #[staticmethod]
    fn run(py: Python<'_>, settings: CensusSettings, limits: ResourceLimits) -> PyResult<Self> {
        Self::from_job(py, limits, |control| settings.run(control))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Self::from_job(py, ResourceLimits::PROCESS_WIDE, move |control| {
            Census::open(&path, control).context(path.display())
        })
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, json: PyBackedBytes) -> PyResult<Self> {
        Self::from_job(py, ResourceLimits::PROCESS_WIDE, move |_| {
            Ok(Census::from_json(json)?)
        })
    }

    /// The census that has the results of both this shard and the `others`.
    fn merged(&self, py: Python<'_>, others: Vec<Py<Self>>) -> PyResult<Self> {
        let this_shard = Arc::clone(&self.census);
        Self::from_job(py, ResourceLimits::PROCESS_WIDE, move |control| {
            // `merge_all` takes `Result`s, for callers that read each shard from a file.
            let others = others.iter().map(|other| Ok(other.get().census.as_ref()));
            let to_failure = |_shard_index, error| Failure::from(error);
            Census::clone(&this_shard).merge_all(others, to_failure, control)
        })
    }

    /// Saves the census, unless the file already holds results that would be lost.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let census = self.census.clone();
        work::run_on_new_thread(py, ResourceLimits::PROCESS_WIDE, move |control| {
            census
                .require_safe_to_replace(&path, control)
                .context(path.display())?;
            census.save(&path).context(path.display())
        })
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let census = self.census.clone();
        work::run_on_new_thread(py, ResourceLimits::PROCESS_WIDE, move |_| {
            Ok(census.to_json().into_bytes())
        })
    }

    /// The table that the command `gol census` prints.
    fn to_table(&self, py: Python<'_>) -> PyResult<String> {
        let census = self.census.clone();
        work::run_on_new_thread(py, ResourceLimits::PROCESS_WIDE, move |_| {
            Ok(census.in_words(ReportOrder::CommonestFirst))
        })
    }

    fn rule(&self) -> String {
        self.census.rule().to_string()
    }

    fn soup_count(&self) -> u64 {
        self.census.soups()
    }

    /// Each object's apgcode, and how many times it was found.
    fn objects(&self) -> Vec<(&str, u64)> {
        self.census.objects().collect()
    }

    /// Each kind of notable soup, and how many there were. For example, the code
    /// `methuselah_25k` stands for soups that take 25 thousand generations to settle.
    fn notable(&self) -> Vec<(&str, u64)> {
        self.census.notable().collect()
    }

    /// A few of the soups that produced this object, each given by its number.
    fn samples(&self, apgcode: &str) -> &[u64] {
        self.census.samples(apgcode)
    }

    /// The soups that were not shown to settle, each given by its number.
    fn unsettled(&self) -> Vec<u64> {
        self.census.unsettled().collect()
    }

    fn longest_lived(&self) -> Vec<RecordTuple> {
        record_tuples(self.census.longest_lived())
    }

    fn largest(&self) -> Vec<RecordTuple> {
        record_tuples(self.census.largest())
    }

    /// Each shard that is absent or unfinished, as `(index, number of shards)`.
    fn missing_shards(&self) -> Vec<(u32, u32)> {
        self.census
            .missing_shards()
            .map(|shard| (shard.index(), shard.count()))
            .collect()
    }

    /// Rebuilds a soup from its number. A random soup can always be generated again. If the user
    /// supplied the soups, the census has stored only the ones that its results mention.
    fn soup(&self, number: u64) -> Result<NativePattern, Failure> {
        let control = ResourceLimits::PROCESS_WIDE.to_control();
        let Some(cells) = self.census.soup(number, &control)? else {
            let message = format!("soup {number} was one of your patterns, and was not stored");
            return Err(Failure::bad_input(message));
        };
        let universe = Universe::new(cells).with_rule(self.census.rule().clone())?;
        Ok(NativePattern::with_explicit_rule(universe))
    }
}
