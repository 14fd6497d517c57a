//! Converts a pattern to and from the bytes that a Python pickle stores.
//!
//! The bytes are the library's own serialised form, as JSON, which every later version must be able
//! to read. That form stores each distinct square of the pattern's quadtree only once, so a huge
//! but regular pattern has a small pickle.

use std::sync::Arc;

use gol::PatternFile;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::Context;
use crate::limits::ResourceLimits;
use crate::pattern::NativePattern;
use crate::work::{self, MAX_SMALL_INPUT_BYTES};

#[pyfunction]
pub(crate) fn serialise(py: Python<'_>, pattern: &NativePattern) -> PyResult<Vec<u8>> {
    pattern.run_job(py, |file, _| Ok(serde_json::to_vec(file)?))
}

/// Reverses [`serialise`]. The bytes do not say whether the pattern was given a rule or has
/// Conway's by default, so Python stores `has_explicit_rule` beside them.
#[pyfunction]
pub(crate) fn deserialise(
    py: Python<'_>,
    bytes: PyBackedBytes,
    has_explicit_rule: bool,
) -> PyResult<NativePattern> {
    let is_small = bytes.len() as u64 <= MAX_SMALL_INPUT_BYTES;
    work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |_| {
        let file: PatternFile =
            serde_json::from_slice(&bytes).context("the pickled pattern is damaged")?;
        Ok(NativePattern {
            file: Arc::new(file),
            has_explicit_rule,
        })
    })
}
