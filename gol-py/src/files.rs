//! Reads and writes patterns: files, text, and what is pickled. Each warning names its file, as the
//! command's does.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gol::name_of;
use gol::{Control, FileError, Format, Loaded, PatternFile, Reader, RuleString, Warning, Writer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::cells::Cells;
use crate::failure::{Failure, Outcome, about};
use crate::work::{self, FEW_BYTES, Limits, USUAL};

/// With the warnings.
type Warned<T> = (T, Vec<String>);

/// How a pattern is read, in a `dict`. At most one of `rule` and `rule_of` is given.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Reading {
    rule: Option<String>,
    rule_of: Option<Py<Cells>>,
    rules: Vec<PathBuf>,
    alive_cells: bool,
    limits: Limits,
}

impl Reading {
    fn reader(&self, control: &Control) -> Outcome<Reader> {
        let reader = self.lookup(control)?;
        Ok(match (&self.rule, &self.rule_of) {
            (Some(name), _) => reader.with_rule_named(name),
            (_, Some(other)) => reader.with_rule(other.get().file.universe.rule_string()),
            _ => reader,
        })
    }

    /// A reader that finds rules, and imposes none.
    pub(crate) fn lookup(&self, control: &Control) -> Outcome<Reader> {
        if let Some(missing) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(
                Failure::input("`rules` takes folders, and this is none").about(missing.display())
            );
        }
        let reader = Reader::new()
            .with_control(control)
            .with_all_states(!self.alive_cells);
        Ok(self.rules.iter().fold(reader, Reader::with_rules_folder))
    }
}

/// `name` is asked for only if something is to be said.
fn with_warnings(
    loaded: Result<Loaded, FileError>,
    name: impl Fn() -> String,
) -> Outcome<Warned<Cells>> {
    let Loaded {
        file,
        warnings,
        names_a_rule,
        ..
    } = loaded.map_err(|error| {
        if error.path().is_some() {
            error.into()
        } else {
            about(name())(error)
        }
    })?;
    let warnings = warnings
        .iter()
        .map(|warning| format!("{}: {warning}", name()))
        .collect();
    Ok((
        Cells {
            names_a_rule,
            ..Cells::of(file)
        },
        warnings,
    ))
}

/// Reads what the command takes as a pattern.
#[pyfunction]
pub(crate) fn read(py: Python<'_>, source: PathBuf, reading: Reading) -> PyResult<Warned<Cells>> {
    // A file can keep a reader waiting, and a pipe cannot be read twice.
    let is_small = source.as_os_str().len() as u64 <= FEW_BYTES / 64 && !source.exists();
    work::brief(py, is_small, reading.limits, move |control| {
        with_warnings(gol::load(&source, &reading.reader(control)?), || {
            name_of(&source)
        })
    })
}

/// The same, for text that is not to go through the locale's encoding of file names.
#[pyfunction]
pub(crate) fn read_text(py: Python<'_>, text: String, reading: Reading) -> PyResult<Warned<Cells>> {
    read(py, text.into(), reading)
}

#[pyfunction]
pub(crate) fn open(py: Python<'_>, path: PathBuf, reading: Reading) -> PyResult<Warned<Cells>> {
    work::long(py, reading.limits, move |control| {
        with_warnings(
            reading.reader(control)?.open(&path).map(gol::check_period),
            || path.display().to_string(),
        )
    })
}

#[pyfunction]
pub(crate) fn read_bytes(
    py: Python<'_>,
    bytes: PyBackedBytes,
    reading: Reading,
) -> PyResult<Warned<Cells>> {
    work::brief(
        py,
        bytes.len() as u64 <= FEW_BYTES / 64,
        reading.limits,
        move |control| {
            with_warnings(
                reading
                    .reader(control)?
                    .read_bytes(&bytes)
                    .map(gol::check_period),
                || "the pattern".into(),
            )
        },
    )
}

/// The same cells in the same places, under the rule and on the grid that `reading` names.
#[pyfunction]
pub(crate) fn with_rule(py: Python<'_>, cells: &Cells, reading: Reading) -> PyResult<Cells> {
    cells.with(py, move |file, control| {
        let RuleString { rule, topology, .. } = match (&reading.rule, &reading.rule_of) {
            (Some(name), _) => reading
                .lookup(control)?
                .find_rule(name, Some(file.universe.rule()))?,
            (_, Some(other)) => other.get().file.universe.rule_string(),
            _ => file.universe.rule_string(),
        };
        Ok(Cells::of(
            file.clone().with_universe(
                file.universe
                    .under_rule(rule, control)?
                    .with_topology(topology)?,
            ),
        ))
    })
}

#[pyfunction]
pub(crate) fn save(py: Python<'_>, cells: &Cells, path: PathBuf) -> PyResult<Vec<String>> {
    let file = cells.file.clone();
    work::long(py, USUAL, move |control| {
        require_writable(&path)?;
        let warnings = Writer::for_path(&path)?
            .with_control(control)
            .save(&file, &path)?;
        Ok(warnings
            .iter()
            .map(|warning| format!("{}: {warning}", path.display()))
            .collect())
    })
}

pub(crate) fn require_writable(path: &Path) -> Outcome {
    gol::require_writable(path).map_err(about(path.display()))
}

#[pyfunction]
pub(crate) fn rle(py: Python<'_>, cells: &Cells) -> PyResult<Warned<String>> {
    cells.with(py, |file, control| {
        let writer = Writer::new(Format::Rle).with_control(control);
        let (text, warnings) = in_memory(control, |out| writer.write(file, out))?;
        Ok((
            String::from_utf8(text)?,
            warnings.iter().map(Warning::to_string).collect(),
        ))
    })
}

/// The library's own serialised form, which is promised as its files are. It grows with the
/// pattern's distinct squares.
#[pyfunction]
pub(crate) fn pickled(py: Python<'_>, cells: &Cells) -> PyResult<Vec<u8>> {
    cells.with(py, |file, _| Ok(serde_json::to_vec(file)?))
}

#[pyfunction]
pub(crate) fn unpickled(
    py: Python<'_>,
    bytes: PyBackedBytes,
    names_a_rule: bool,
) -> PyResult<Cells> {
    work::brief(py, bytes.len() as u64 <= FEW_BYTES, USUAL, move |_| {
        let file: PatternFile =
            serde_json::from_slice(&bytes).map_err(about("the pickled pattern is damaged"))?;
        Ok(Cells {
            names_a_rule,
            ..Cells::of(file)
        })
    })
}

/// What `write` writes and returns, unless that and Python's copy of it would pass the memory
/// limit.
pub(crate) fn in_memory<T, E: Into<Failure>>(
    control: &Control,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Outcome<(Vec<u8>, T)> {
    let mut buffer = Buffer {
        bytes: Vec::new(),
        control,
        room: Ok(()),
    };
    let written = write(&mut buffer).map_err(Into::into);
    buffer.room?;
    Ok((buffer.bytes, written?))
}

struct Buffer<'a> {
    bytes: Vec<u8>,
    control: &'a Control,
    room: Result<(), gol::Error>,
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room.is_ok() {
            self.room = self
                .control
                .check_memory(2 * (self.bytes.len() + bytes.len()));
        }
        if self.room.is_ok() {
            self.bytes.write(bytes)
        } else {
            Err(io::ErrorKind::OutOfMemory.into())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
