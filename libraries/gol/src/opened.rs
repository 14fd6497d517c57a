//! Opens a pattern file as a grid of any backend.

use std::path::Path;

use gol_core::{Backend, Control, Rule};
use gol_formats::{FileError, Reader, Warning};

use crate::load::load;

/// A pattern that [`open_grid`] has read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenedGrid<G> {
    /// The cells, on the topology that the file names, such as the plane or a torus.
    pub grid: G,
    /// The file's rule, which can be passed to [`tick_under`](crate::tick_under).
    pub rule: Rule,
    /// Problems with the file that the user should be told about.
    pub warnings: Vec<Warning>,
}

/// Opens a pattern as a grid of type `G`. `pattern` is anything that [`load`] takes, such as a path
/// or the name of a built-in pattern.
///
/// ```
/// use gol::{Backend, grids::SetGrid};
///
/// let diehard = gol::open_grid::<SetGrid>("diehard")?.grid;
/// assert_eq!(diehard.after(130).population(), 0);
/// # Ok::<(), gol::FileError>(())
/// ```
///
/// A grid has only two states, but rules such as LifeHistory and LifeSuper have more. Most of the
/// extra states only mark cells, for example as having been alive, and those marks are dropped. One
/// extra state is a wall, which kills the cells beside it. Dropping a wall would change the run, so
/// a pattern with walls is refused.
///
/// To use another topology than the file's, [`load`] the pattern with [`Reader::with_rule`], and
/// call [`Universe::to_grid`](crate::Universe::to_grid).
///
/// # Errors
/// The same as for [`load`] and [`Backend::from_pattern`].
pub fn open_grid<G: Backend>(pattern: impl AsRef<Path>) -> Result<OpenedGrid<G>, FileError> {
    let loaded = load(pattern, &Reader::new())?;
    let universe = loaded
        .file
        .universe
        .without_passive_markings(&Control::new())?;
    Ok(OpenedGrid {
        grid: universe.to_grid()?,
        rule: universe.rule().clone(),
        warnings: loaded.warnings,
    })
}
