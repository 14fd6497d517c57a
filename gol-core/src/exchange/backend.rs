//! The `Backend` trait, which adds loading and listing cells to a `Grid`, and the `Builder` that makes such a grid.

use std::fmt::Debug;
use std::hash::Hash;

use num_bigint::BigInt;

use super::picture;
use crate::{Control, Coordinate, Error, Grid, Pattern, Picture, Position, Topology};

/// What a listed cell costs at the height of a tick, in coordinates: its own, its neighbours', and a table's slack.
const COORDINATES_PER_CELL: u64 = 24;

pub(crate) fn bytes_per_cell<G: Grid>() -> u64 {
    COORDINATES_PER_CELL * size_of::<G::Coordinate>() as u64
}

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
        control.check_memory(pattern.population() * bytes_per_cell::<Self>() + pattern.memory_used())?;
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

/// Composes any [`Backend`]'s grid. Mistakes are reported by [`build`](Self::build).
///
/// ```
/// use gol_core::Backend;
/// use gol_grid_set::SetGrid;
///
/// let grid = SetGrid::builder().picture("OO\nOO").picture_at(4, 0, "OOO").alive(3, 1).build()?;
/// assert_eq!(grid.to_string(), "OO..OOO\nOO.O...\n");
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Builder<G> {
    cells: Vec<Coordinate<BigInt>>,
    topology: Topology,
    first_error: Option<Error>,
    grid: std::marker::PhantomData<fn() -> G>,
}

impl<G> Default for Builder<G> {
    fn default() -> Self {
        Self { cells: Vec::new(), topology: Topology::UNBOUNDED, first_error: None, grid: std::marker::PhantomData }
    }
}

impl<G: Backend> Builder<G> {
    /// Makes one cell alive.
    pub fn alive(self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        self.cells([(x.into(), y.into())])
    }

    /// Makes each `(x, y)` alive.
    pub fn cells<T: Into<BigInt>>(mut self, cells: impl IntoIterator<Item = (T, T)>) -> Self {
        self.cells.extend(cells.into_iter().map(|(x, y)| Coordinate::new(x.into(), y.into())));
        self
    }

    /// Adds a [text picture](Pattern#impl-FromStr-for-Pattern), with its first symbol at the origin.
    pub fn picture(self, picture: &str) -> Self {
        self.picture_at(0, 0, picture)
    }

    /// Adds a text picture, with its first symbol at `(x, y)`.
    pub fn picture_at(mut self, x: impl Into<BigInt>, y: impl Into<BigInt>, picture: &str) -> Self {
        let (x, y) = (x.into(), y.into());
        match picture::parse(picture) {
            Ok(cells) => self.cells(cells.iter().map(Position::to_big).map(|cell| (cell.x + &x, cell.y + &y))),
            Err(error) => {
                self.first_error.get_or_insert(error);
                self
            }
        }
    }

    /// Chooses the grid's shape. The default is the unbounded plane.
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The grid.
    ///
    /// # Errors
    /// [`Error::InvalidPicture`], and those of [`Backend::from_pattern`].
    pub fn build(self) -> Result<G, Error> {
        let control = Control::new();
        match self.first_error {
            Some(error) => Err(error),
            None => G::from_pattern(&Pattern::from_cells(self.cells, &control)?, self.topology, &control),
        }
    }
}
