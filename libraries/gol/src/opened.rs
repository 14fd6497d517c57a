//! Opens a pattern file as a grid of any backend.

use std::path::Path;

use gol_core::{Backend, Control, Rule};
use gol_formats::{FileError, Reader, Warning};

/// What [`open_grid`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opened<G> {
    /// The cells, on the topology that the file names.
    pub grid: G,
    /// The file's rule, for [`tick_under`](crate::tick_under).
    pub rule: Rule,
    /// What a person should be told.
    pub warnings: Vec<Warning>,
}

/// Opens a file, a built-in pattern or an apgcode as a `G`. A grid has two states, so of a History
/// or Super pattern it has the alive cells, and one with walls is refused.
///
/// ```
/// use gol::{Backend, grids::SetGrid};
///
/// let diehard = gol::open_grid::<SetGrid>("diehard")?.grid;
/// assert_eq!(diehard.after(130).population(), 0);
/// # Ok::<(), gol::FileError>(())
/// ```
///
/// For another topology than the file's, [`load`](crate::load) it with [`Reader::with_rule`], and
/// call [`Universe::to_grid`](crate::Universe::to_grid).
///
/// # Errors
/// Those of [`load`](crate::load) and of [`Backend::from_pattern`].
pub fn open_grid<G: Backend>(pattern: impl AsRef<Path>) -> Result<Opened<G>, FileError> {
    let loaded = crate::load(pattern, &Reader::new())?;
    let universe = loaded
        .file
        .universe
        .without_passive_markings(&Control::new())?;
    Ok(Opened {
        grid: universe.to_grid()?,
        rule: universe.rule().clone(),
        warnings: loaded.warnings,
    })
}
