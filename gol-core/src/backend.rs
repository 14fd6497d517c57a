//! The `Backend` trait, which adds building, listing and reading to a `Grid`.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{
    Builder, CellState, Control, Error, Grid, Pattern, Picture, Position, Rectangle, Topology, tick,
};

/// An estimate of the memory that a tick of a `G` needs for each alive cell.
pub(crate) fn bytes_per_cell<G: Grid>() -> u64 {
    // The highest factor measured is 43, for isolated cells while `SetGrid` doubles its table of
    // neighbour counts. For random cells the factor is about 10.
    48 * size_of::<G::Coordinate>() as u64
}

/// A [`Grid`] that can be built and listed. Two methods are required, and the rest follow from
/// them.
///
/// Code that is generic over a backend names a cell by two integers, and prints a grid by its
/// [`picture`](Self::picture):
///
/// ```
/// use gol_core::{Backend, Error};
///
/// fn fly<G: Backend>() -> Result<(), Error> {
///     let glider = G::from_picture(".O.\n..O\nOOO")?.after(4);
///     assert!(glider.is_alive(3, 3));
///     assert_eq!(glider.number_of_alive_neighbours(&G::cell(3, 3)), 2);
///     assert_eq!(glider.population(), 5);
///     assert_eq!(glider.bounds()?.map(|bounds| bounds.top_left.x), Some(1));
///     assert_eq!(
///         glider.picture().frame(0, 0, 4, 4).to_string(),
///         "....\n..O.\n...O\n.OOO\n"
///     );
///     println!("{}", glider.picture());
///     Ok(())
/// }
/// fly::<gol_grid_set::SetGrid>()?;
/// # Ok::<(), Error>(())
/// ```
///
/// # Requirements for implementors
///
/// - `Eq` and `Hash` depend only on the cells and the topology, never on how the grid was made.
/// - `Clone` should be O(1).
/// - If the coordinates are `i64`, check each cell that a caller adds with
///   [`Coordinate::within_range`](crate::Coordinate::within_range).
/// - A **board** is a backend whose size is fixed in its code, such as a 64x64 array. It checks
///   those cells with [`within_board`](crate::Coordinate::within_board) instead, and keeps the
///   default [`topology`](Self::topology).
/// - A **bounded grid**, such as a torus, is a [`Topology`] that the user chooses at run time. A
///   backend that offers those overrides [`from_pattern`](Self::from_pattern) and `topology`.
/// - [`impl_std_traits!`](crate::impl_std_traits) can implement `Debug` for a backend. It also adds
///   `Display`, `FromStr` and iteration.
pub trait Backend: Grid<Coordinate: Position> + Clone + Eq + Hash + Debug + Send {
    /// The unbounded plane, or the backend's own board, with these cells alive. Order and repeats
    /// do not matter.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] or [`Error::OutsideBoard`] for a cell that the backend cannot hold,
    /// and [`Error::NeedsFiniteGrid`] if it has no unbounded plane.
    fn from_alive_cells(cells: impl IntoIterator<Item = Self::Coordinate>) -> Result<Self, Error>;

    /// Each alive cell once, in any order.
    fn alive_cells(&self) -> impl Iterator<Item = Self::Coordinate>;

    /// A grid whose shape is `topology`, with the pattern's cells alive.
    ///
    /// # Errors
    /// If the backend does not support the topology, or the grid would exceed the memory limit.
    /// Also if a cell is outside the grid, or beyond the range of the backend's coordinates.
    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        topology.require_unbounded()?;
        let bytes = pattern.population() * bytes_per_cell::<Self>();
        // The pattern stays in memory while the grid is built, so it counts against the limit too.
        let control = control.counting_pattern(pattern);
        control.check_memory(bytes)?;
        pattern.require_range::<Self::Coordinate>()?;
        Self::from_alive_cells(pattern.cells()?)
    }

    /// The alive cells, as a pattern.
    ///
    /// # Errors
    /// If the pattern would exceed the memory limit or [`Pattern::MAX_LEVEL`].
    fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        Pattern::from_cells(self.alive_cells(), control)
    }

    /// The shape of the grid.
    fn topology(&self) -> Topology {
        Topology::UNBOUNDED
    }

    /// Composes a grid from cells, pictures and a topology.
    fn builder() -> Builder<Self> {
        Builder::new(Self::from_pattern)
    }

    /// The unbounded plane, with a [text picture](Pattern#impl-FromStr-for-Pattern) at the origin.
    ///
    /// # Errors
    /// [`Error::InvalidPicture`], and those of [`from_pattern`](Self::from_pattern).
    fn from_picture(picture: &str) -> Result<Self, Error> {
        Self::builder().picture(picture).build()
    }

    /// The unbounded plane, or the backend's own board, with each `(x, y)` alive.
    ///
    /// # Errors
    /// Those of [`from_alive_cells`](Self::from_alive_cells).
    fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        Self::from_alive_cells(cells.into_iter().map(|(x, y)| Self::cell(x, y)))
    }

    /// The cell in column `x` and row `y`, in this backend's type of coordinate.
    fn cell(x: i64, y: i64) -> Self::Coordinate {
        Self::Coordinate::from_i64(x, y)
    }

    /// Whether the cell in column `x` and row `y` is alive.
    fn is_alive(&self, x: i64, y: i64) -> bool {
        self.at(&Self::cell(x, y)).is_alive()
    }

    /// Gives the cell in column `x` and row `y` this state. Clones of the grid stay as they were.
    ///
    /// This builds the whole grid again, unless the backend overrides it.
    ///
    /// # Errors
    /// Those of [`from_pattern`](Self::from_pattern), such as for an alive cell outside the grid.
    /// The grid is then unchanged.
    fn set_cell(&mut self, x: i64, y: i64, state: CellState) -> Result<(), Error> {
        let control = &Control::new();
        let cell = Pattern::from_cells([Self::cell(x, y)], control)?;
        let before = self.to_pattern(control)?;
        let after = match state {
            CellState::Alive => before.union(&cell, control)?,
            CellState::Dead => before.difference(&cell, control)?,
        };
        *self = Self::from_pattern(&after, self.topology(), control)?;
        Ok(())
    }

    /// Whether no cell is alive.
    fn is_empty(&self) -> bool {
        self.alive_cells().next().is_none()
    }

    /// The number of alive cells, or `u64::MAX` if there are more, as there can be in a HashLife
    /// grid. For the exact number, take the population of [`to_pattern`](Self::to_pattern).
    fn population(&self) -> u64 {
        self.alive_cells().count() as u64
    }

    /// The smallest rectangle around the alive cells, if there are any.
    ///
    /// For bounds of any size, call `bounds` on the result of [`to_pattern`](Self::to_pattern).
    ///
    /// # Errors
    /// If a cell is too far out for 64 bits, or if `to_pattern` fails.
    fn bounds(&self) -> Result<Option<Rectangle>, Error> {
        let pattern = self.to_pattern(&Control::new())?;
        let Some(bounds) = pattern.bounds() else {
            return Ok(None);
        };
        Ok(Some(Rectangle::try_from(&bounds)?))
    }

    /// The grid after this many [`tick`]s. A backend that can advance many generations at once
    /// overrides this method.
    #[must_use]
    fn after(&self, generations: u64) -> Self {
        let mut grid = self.clone();
        for _ in 0..generations {
            grid = tick(&grid);
        }
        grid
    }

    /// The alive cells, to be shown as text with `{}`. If [`to_pattern`](Self::to_pattern) fails,
    /// the text is the error's message.
    fn picture(&self) -> Picture {
        Picture::of(self.to_pattern(&Control::new()))
    }
}
