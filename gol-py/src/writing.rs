//! Writes a pattern to a file, or to a string.

use std::path::{Path, PathBuf};

use gol::{Format, Warning, Writer};
use pyo3::prelude::*;

use crate::buffer::write_to_memory;
use crate::failure::{Context, Failure};
use crate::limits::ResourceLimits;
use crate::pattern::NativePattern;
use crate::work;

/// Saves a pattern in the format that the path's extension names.
///
/// Returns the warnings. Each starts with the path, as in the `gol` command.
#[pyfunction]
pub(crate) fn save(
    py: Python<'_>,
    pattern: &NativePattern,
    path: PathBuf,
) -> PyResult<Vec<String>> {
    let file = pattern.file.clone();
    work::run_on_new_thread(py, ResourceLimits::PROCESS_WIDE, move |control| {
        require_writable(&path)?;
        let writer = Writer::for_path(&path)?.with_control(control);
        let warnings = writer.save(&file, &path)?;
        Ok(warnings
            .iter()
            .map(|warning| format!("{}: {warning}", path.display()))
            .collect())
    })
}

/// Returns the pattern in RLE, the usual text format for Life patterns, and any warnings.
#[pyfunction]
pub(crate) fn to_rle(py: Python<'_>, pattern: &NativePattern) -> PyResult<(String, Vec<String>)> {
    pattern.run_job(py, |file, control| {
        let writer = Writer::new(Format::Rle).with_control(control);
        let (bytes, warnings) = write_to_memory(control, |output| writer.write(file, output))?;
        let text = String::from_utf8(bytes)?;
        let warnings = warnings.iter().map(Warning::to_string).collect();
        Ok((text, warnings))
    })
}

/// Fails, with a message that starts with the path, if no file can be written there.
pub(crate) fn require_writable(path: &Path) -> Result<(), Failure> {
    gol::require_writable(path).context(path.display())
}
