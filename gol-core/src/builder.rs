//! The `Builder`, which composes any backend's grid from cells and pictures.

use num_bigint::BigInt;

use crate::{Control, Coordinate, Error, Pattern, Topology, TypedPicture};

/// The type of [`Backend::from_pattern`](crate::Backend::from_pattern). The builder holds this
/// function instead of requiring `G: Backend`, so that it and the trait do not depend on each
/// other.
type FromPattern<G> = fn(&Pattern, Topology, &Control) -> Result<G, Error>;

/// Composes any [`Backend`](crate::Backend)'s grid. Mistakes are reported by
/// [`build`](Self::build).
///
/// ```
/// use gol_core::Backend;
/// use gol_grid_set::SetGrid;
///
/// let grid = SetGrid::builder()
///     .picture("OO\nOO")
///     .picture_at(4, 0, "OOO")
///     .alive(3, 1)
///     .build()?;
/// assert_eq!(grid.to_string(), "OO..OOO\nOO.O...\n");
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<G> {
    cells: Vec<Coordinate<BigInt>>,
    topology: Topology,
    first_error: Option<Error>,
    from_pattern: FromPattern<G>,
}

impl<G> Builder<G> {
    pub(crate) fn new(from_pattern: FromPattern<G>) -> Self {
        Self {
            cells: Vec::new(),
            topology: Topology::UNBOUNDED,
            first_error: None,
            from_pattern,
        }
    }

    /// Makes one cell alive.
    pub fn alive(self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        self.cells([(x.into(), y.into())])
    }

    /// Makes each `(x, y)` alive.
    pub fn cells<T: Into<BigInt>>(mut self, cells: impl IntoIterator<Item = (T, T)>) -> Self {
        for (x, y) in cells {
            self.cells.push(Coordinate::new(x.into(), y.into()));
        }
        self
    }

    /// Adds a [text picture](Pattern#impl-FromStr-for-Pattern), with its first symbol at the
    /// origin.
    pub fn picture(self, picture: &str) -> Self {
        self.picture_at(0, 0, picture)
    }

    /// Adds a text picture, with its first symbol at `(x, y)`.
    pub fn picture_at(self, x: impl Into<BigInt>, y: impl Into<BigInt>, picture: &str) -> Self {
        let top_left = Coordinate::new(x.into(), y.into());
        match picture.parse() {
            Ok(parsed) => self.add_picture(&parsed, &top_left),
            Err(error) => self.record_error(error),
        }
    }

    /// Adds a text picture in the middle of the grid. A picture of the grid's size fills it
    /// exactly.
    ///
    /// Every [`Topology`] has its middle at the origin. But a board of fixed size has its top left
    /// corner at the origin, so the board's middle is at (width / 2, height / 2).
    ///
    /// ```
    /// use gol_core::Backend;
    /// use gol_grid_set::SetGrid;
    ///
    /// let grid = SetGrid::builder()
    ///     .centred_picture("O..\n...\n...")
    ///     .build()?;
    /// assert!(grid.is_alive(-1, -1));
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    pub fn centred_picture(self, picture: &str) -> Self {
        let parsed: TypedPicture = match picture.parse() {
            Ok(parsed) => parsed,
            Err(error) => return self.record_error(error),
        };
        let middle = self.middle_of_grid();
        let top_left = Coordinate::new(middle.x - parsed.width / 2, middle.y - parsed.height / 2);
        self.add_picture(&parsed, &top_left)
    }

    /// Chooses the grid's shape. The default is the unbounded plane.
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The grid.
    ///
    /// # Errors
    /// [`Error::InvalidPicture`], and those of
    /// [`Backend::from_pattern`](crate::Backend::from_pattern).
    pub fn build(self) -> Result<G, Error> {
        if let Some(error) = self.first_error {
            return Err(error);
        }
        let control = Control::new();
        let pattern = Pattern::from_cells(self.cells, &control)?;
        (self.from_pattern)(&pattern, self.topology, &control)
    }

    fn add_picture(self, picture: &TypedPicture, top_left: &Coordinate<BigInt>) -> Self {
        let Coordinate { x: left, y: top } = top_left;
        let cells = picture
            .alive
            .iter()
            .map(|cell| (left + cell.x, top + cell.y));
        self.cells(cells)
    }

    /// Keeps the error for `build` to report, unless an earlier one is kept already.
    fn record_error(mut self, error: Error) -> Self {
        if self.first_error.is_none() {
            self.first_error = Some(error);
        }
        self
    }

    fn middle_of_grid(&self) -> Coordinate<BigInt> {
        // The only way to learn a board's size is from its error for a cell outside it. The cell
        // (-1, -1) is outside every board.
        let attempt = Self::new(self.from_pattern).alive(-1, -1).build();
        match attempt {
            Err(Error::OutsideBoard { width, height, .. }) => {
                Coordinate::new((width / 2).into(), (height / 2).into())
            }
            _ => Coordinate::new(BigInt::ZERO, BigInt::ZERO),
        }
    }
}
