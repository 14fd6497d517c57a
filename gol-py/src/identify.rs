//! Finds out whether a pattern repeats, dies, settles or grows, for Python's `Pattern.identify`.
//!
//! `docs/identify.md` defines the terms.

use pyo3::prelude::*;

use crate::pattern::NativePattern;

/// The Python tuple `(kind, period, dx, dy, apgcode)`. The pattern moves by (dx, dy) in each
/// period, and its apgcode is the standard code for it, such as `xq4_153`.
type QuickIdentity = (&'static str, u64, i64, i64, String);

/// Returns the answer as JSON and as text, each as the command `gol identify` would print it.
#[pyfunction]
pub(crate) fn identify(
    py: Python<'_>,
    pattern: &NativePattern,
    max_generations: Option<u64>,
) -> PyResult<(String, String)> {
    pattern.run_job(py, move |file, control| {
        let universe = &file.universe;
        let identity = gol_identify::identify(universe, max_generations, control)?;
        let json = identity.to_json(universe.rule()).to_string();
        let text = identity.in_words(universe);
        Ok((json, text))
    })
}

/// Quickly identifies a small still life, oscillator or spaceship. Returns `None` for any other
/// pattern, which needs the slower [`identify()`].
#[pyfunction]
pub(crate) fn identify_small(
    py: Python<'_>,
    pattern: &NativePattern,
) -> PyResult<Option<QuickIdentity>> {
    pattern.run_job(py, |file, _| {
        let Some((motion, apgcode)) = gol_identify::identify_small(&file.universe) else {
            return Ok(None);
        };
        let identity = (motion.kind(), motion.period, motion.dx, motion.dy, apgcode);
        Ok(Some(identity))
    })
}
