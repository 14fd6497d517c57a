use std::fmt::Debug;
use std::hash::Hash;

use crate::{Builder, Control, Error, Grid, Pattern, Picture, Position, Topology};

/// What a listed cell costs at the height of a tick: itself, its neighbours, and a hash table's slack.
pub(crate) const BYTES_PER_CELL: u64 = 256;

/// A [`Grid`] that can be built and listed. Two methods are required, and the rest follow from them.
///
/// # Requirements for implementors
///
/// - `Eq` and `Hash` see the cells and the topology, never the history or order that made them.
/// - `Clone` should be O(1).
/// - With `Coordinate<i64>`, pass every cell through [`Coordinate::within_range`](crate::Coordinate::within_range).
/// - A backend with bounded grids overrides [`from_pattern`](Self::from_pattern) and [`topology`](Self::topology).
pub trait Backend: Grid<Coordinate: Position> + Clone + Eq + Hash + Debug + Send {
    /// The unbounded plane, with these cells alive. Order and repeats do not matter.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a cell that the backend cannot hold, and
    /// [`Error::NeedsFiniteGrid`] if it has no unbounded plane.
    fn from_alive_cells(cells: impl IntoIterator<Item = Self::Coordinate>) -> Result<Self, Error>;

    /// Each alive cell once, in any order.
    fn alive_cells(&self) -> impl Iterator<Item = Self::Coordinate>;

    /// The grid `topology`, with the pattern's cells alive.
    ///
    /// # Errors
    /// If the backend lacks the topology, or the pattern does not fit the grid, the range or the memory limit.
    fn from_pattern(pattern: &Pattern, topology: Topology, control: &Control) -> Result<Self, Error> {
        topology.require_unbounded()?;
        control.check_memory(pattern.population() * BYTES_PER_CELL)?;
        pattern.require_range::<Self::Coordinate>()?;
        Self::from_alive_cells(pattern.cells()?)
    }

    /// The alive cells, as a pattern.
    ///
    /// # Errors
    /// If the pattern would pass the memory limit or [`Pattern::MAX_LEVEL`].
    fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        Pattern::from_cells(self.alive_cells(), control)
    }

    /// The shape of the grid.
    fn topology(&self) -> Topology {
        Topology::UNBOUNDED
    }

    /// Composes a grid from cells, pictures and a topology.
    fn builder() -> Builder<Self> {
        Builder::default()
    }

    /// The unbounded plane, with a [text picture](Pattern#impl-FromStr-for-Pattern) at the origin.
    ///
    /// # Errors
    /// [`Error::InvalidPicture`], and those of [`from_pattern`](Self::from_pattern).
    fn from_picture(picture: &str) -> Result<Self, Error> {
        Self::builder().picture(picture).build()
    }

    /// The alive cells, to be shown as text.
    fn picture(&self) -> Picture {
        Picture::of(self.to_pattern(&Control::new()))
    }
}
