//! The helpers that [`assert_grid_eq!`](crate::assert_grid_eq) expands to. They are public only so
//! that the macro can reach them.
//!
//! The macro calls `.asserted_cells()` on each argument, and the compiler finds that method in
//! whichever of the two traits here fits the argument's type.

use gol_core::{Backend, Control, Error, Pattern};

use crate::Failure;
use crate::require::require_same_patterns;

/// Converts a grid of any backend to a pattern.
pub trait GridCells {
    /// The grid's alive cells.
    fn asserted_cells(&self) -> Result<Pattern, Error>;
}

impl<G: Backend> GridCells for G {
    fn asserted_cells(&self) -> Result<Pattern, Error> {
        self.to_pattern(&Control::new())
    }
}

/// Converts a text picture or a [`Pattern`] to a pattern.
///
/// This is a separate trait because [`GridCells`] is implemented for every [`Backend`]. The
/// compiler would reject a further implementation for `str` or `Pattern`, in case `gol-core` one
/// day made them backends.
pub trait OtherCells {
    /// The alive cells of the picture or pattern.
    fn asserted_cells(&self) -> Result<Pattern, Error>;
}

impl OtherCells for str {
    fn asserted_cells(&self) -> Result<Pattern, Error> {
        self.parse()
    }
}

impl OtherCells for Pattern {
    fn asserted_cells(&self) -> Result<Pattern, Error> {
        Ok(self.clone())
    }
}

/// Fails if either argument could not be converted to a pattern, or if the two patterns differ.
pub fn same_grids(
    got: Result<Pattern, Error>,
    expected: Result<Pattern, Error>,
) -> Result<(), Failure> {
    let no_prefix = "";
    require_same_patterns(&got?, &expected?, no_prefix).map_err(Failure::from)
}
