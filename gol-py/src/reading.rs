//! Reads patterns from names, files, text and bytes, and looks up their rules.
//!
//! Each warning and error starts with the name of its source, as in the `gol` command.

use std::path::PathBuf;
use std::sync::Arc;

use gol::{Control, FileError, Loaded, Reader, RuleString, Universe};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::Failure;
use crate::limits::ResourceLimits;
use crate::pattern::NativePattern;
use crate::work::{self, MAX_SMALL_INPUT_BYTES};

/// The longest text that counts as *small*. A small text is first read on the caller's thread, and
/// is read again on a new thread if that takes too long.
///
/// The limit is lower than for other inputs, because a short text can describe a large pattern. The
/// factor of 64 is a guess.
const MAX_SMALL_SOURCE_BYTES: u64 = MAX_SMALL_INPUT_BYTES / 64;

type PatternAndWarnings = (NativePattern, Vec<String>);

/// How to read a pattern. Python passes these fields in a `dict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ReadOptions {
    /// A rule, with an optional grid, that replaces the pattern's own.
    rule_name: Option<String>,
    /// A pattern whose rule and grid replace the pattern's own. Python ensures that this and
    /// `rule_name` are not both set.
    copy_rule_from: Option<Py<NativePattern>>,
    /// The folders that are searched first for rule files.
    rule_folders: Vec<PathBuf>,
    /// Whether to drop the extra states of History and Super rules, such as trails and labels.
    alive_cells_only: bool,
    limits: ResourceLimits,
}

impl ReadOptions {
    /// A reader that follows all of the options.
    fn reader(&self, control: &Control) -> Result<Reader, Failure> {
        let reader = self.reader_without_rule_override(control)?;
        if let Some(name) = &self.rule_name {
            Ok(reader.with_rule_named(name))
        } else if let Some(other) = &self.copy_rule_from {
            Ok(reader.with_rule(other.get().universe().rule_string()))
        } else {
            Ok(reader)
        }
    }

    /// A reader that searches the rule folders, but ignores `rule_name` and `copy_rule_from`.
    pub(crate) fn reader_without_rule_override(
        &self,
        control: &Control,
    ) -> Result<Reader, Failure> {
        let mut reader = Reader::new()
            .with_control(control)
            .with_all_states(!self.alive_cells_only);
        for folder in &self.rule_folders {
            if !folder.is_dir() {
                let failure =
                    Failure::bad_input("this is not a folder, so it cannot be in `rules`");
                return Err(failure.context(folder.display()));
            }
            reader = reader.with_rules_folder(folder);
        }
        Ok(reader)
    }

    /// The rule and grid that the options ask for, or else those that `universe` has already.
    fn rule_for(&self, universe: &Universe, control: &Control) -> Result<RuleString, Failure> {
        if let Some(name) = &self.rule_name {
            let reader = self.reader_without_rule_override(control)?;
            // A pattern file can embed its own rule, which is in no folder. Pass the current rule,
            // so that `name` can match it.
            Ok(reader.find_rule(name, Some(universe.rule()))?)
        } else if let Some(other) = &self.copy_rule_from {
            Ok(other.get().universe().rule_string())
        } else {
            Ok(universe.rule_string())
        }
    }
}

/// Reads anything that the `gol` command accepts as a pattern argument: a built-in name, an apgcode
/// (the standard code for an object), a path, or the text of a file.
#[pyfunction]
pub(crate) fn read_argument(
    py: Python<'_>,
    source: PathBuf,
    options: ReadOptions,
) -> PyResult<PatternAndWarnings> {
    let is_short = source.as_os_str().len() as u64 <= MAX_SMALL_SOURCE_BYTES;
    // A file never counts as small. Reading it could block the caller's thread, and if it is a
    // pipe, it could not be read a second time.
    let is_small = is_short && !source.exists();
    work::run(py, is_small, options.limits, move |control| {
        let loaded = gol::load(&source, &options.reader(control)?);
        to_pattern_and_warnings(loaded, || gol::display_name(&source))
    })
}

/// Reads the text of a file. This differs from [`read_argument`] only in taking a `String`, which
/// Python passes as UTF-8. Python would pass a path in the locale's encoding, which may lack some
/// of the text's characters.
#[pyfunction]
pub(crate) fn read_text(
    py: Python<'_>,
    text: String,
    options: ReadOptions,
) -> PyResult<PatternAndWarnings> {
    // `gol::load` takes every source as a `Path`, even a pattern's text.
    read_argument(py, PathBuf::from(text), options)
}

/// Reads the file at `path`. As in the `gol` command, [`gol::check_period`] adds a warning if the
/// file holds an apgcode that seems to have been cut short.
#[pyfunction]
pub(crate) fn read_file(
    py: Python<'_>,
    path: PathBuf,
    options: ReadOptions,
) -> PyResult<PatternAndWarnings> {
    work::run_on_new_thread(py, options.limits, move |control| {
        let reader = options.reader(control)?;
        let loaded = reader.open(&path).map(gol::check_period);
        to_pattern_and_warnings(loaded, || path.display().to_string())
    })
}

/// Reads the contents of a file, which may be compressed.
#[pyfunction]
pub(crate) fn read_bytes(
    py: Python<'_>,
    bytes: PyBackedBytes,
    options: ReadOptions,
) -> PyResult<PatternAndWarnings> {
    let is_small = bytes.len() as u64 <= MAX_SMALL_SOURCE_BYTES;
    work::run(py, is_small, options.limits, move |control| {
        let reader = options.reader(control)?;
        let loaded = reader.read_bytes(&bytes).map(gol::check_period);
        to_pattern_and_warnings(loaded, || "the pattern".to_owned())
    })
}

/// Converts a reader's result for Python. `source_name` is called only if a message needs it.
fn to_pattern_and_warnings(
    result: Result<Loaded, FileError>,
    source_name: impl Fn() -> String,
) -> Result<PatternAndWarnings, Failure> {
    let loaded = match result {
        Ok(loaded) => loaded,
        // The message of an error that has a path already starts with that path.
        Err(error) if error.path().is_some() => return Err(error.into()),
        Err(error) => return Err(Failure::from(error).context(source_name())),
    };
    let warnings = loaded
        .warnings
        .iter()
        .map(|warning| format!("{}: {warning}", source_name()))
        .collect();
    let pattern = NativePattern {
        file: Arc::new(loaded.file),
        has_explicit_rule: loaded.names_a_rule,
    };
    Ok((pattern, warnings))
}

/// The same cells in the same places, under the rule and on the grid that `options` asks for.
#[pyfunction]
pub(crate) fn with_rule(
    py: Python<'_>,
    pattern: &NativePattern,
    options: ReadOptions,
) -> PyResult<NativePattern> {
    pattern.run_job(py, move |file, control| {
        let RuleString { rule, topology, .. } = options.rule_for(&file.universe, control)?;
        let universe = file.universe.under_rule(rule, control)?;
        let universe = universe.with_topology(topology)?;
        let new_file = file.clone().with_universe(universe);
        Ok(NativePattern::with_explicit_rule(new_file))
    })
}
