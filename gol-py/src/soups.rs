//! Makes soups, which are patterns of random cells.

use gol::Soup;
use gol_census::Symmetry;
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::limits::ResourceLimits;
use crate::pattern::NativePattern;
use crate::work::{self, MAX_SMALL_INPUT_BYTES};

/// Makes a rectangle of cells in which each cell is alive with probability `density`.
#[pyfunction]
pub(crate) fn soup(
    py: Python<'_>,
    width: u32,
    height: u32,
    seed: u64,
    density: f64,
) -> PyResult<NativePattern> {
    let soup = Soup::new(width, height)
        .with_seed(seed)
        .with_density(density);
    // A small job is first tried on the caller's thread. The limit for that is in bytes of input,
    // and here each cell counts as one byte.
    let cell_count = u64::from(width) * u64::from(height);
    let is_small = cell_count <= MAX_SMALL_INPUT_BYTES;
    work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |control| {
        let cells = soup.to_pattern(control)?;
        Ok(NativePattern::with_default_rule(cells))
    })
}

/// Makes a soup from a hash of `seed`, in the same way as the online census Catagolue.
///
/// `template` is an empty pattern, which supplies the rule and the grid.
#[pyfunction]
pub(crate) fn hashsoup(
    seed: &str,
    symmetry: &str,
    template: &NativePattern,
) -> Result<NativePattern, Failure> {
    let symmetry: Symmetry = symmetry.parse()?;
    // As on Catagolue, the soup is mirrored if the rule is not symmetric.
    let cells = symmetry.hashsoup_for_rule(seed, template.universe().rule());
    let universe = template.universe().with_pattern(cells)?;
    Ok(template.with_universe(universe))
}
