//! The `Builder`, which composes any backend's grid from cells and pictures.

use num_bigint::BigInt;

use crate::{Control, Coordinate, Error, Pattern, Topology, TypedPicture};

type FromPattern<G> = fn(&Pattern, Topology, &Control) -> Result<G, Error>;

/// Composes any [`Backend`](crate::Backend)'s grid. Mistakes are reported by
/// [`build`](Self::build).
///
/// ```
/// use gol_core::Backend;
/// use gol_grid_set::SetGrid;
///
/// let grid = SetGrid::builder().picture("OO\nOO").picture_at(4, 0, "OOO").alive(3, 1).build()?;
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
        self.cells.extend(
            cells
                .into_iter()
                .map(|(x, y)| Coordinate::new(x.into(), y.into())),
        );
        self
    }

    /// Adds a [text picture](Pattern#impl-FromStr-for-Pattern), with its first symbol at the
    /// origin.
    pub fn picture(self, picture: &str) -> Self {
        self.picture_at(0, 0, picture)
    }

    /// Adds a text picture, with its first symbol at `(x, y)`.
    pub fn picture_at(self, x: impl Into<BigInt>, y: impl Into<BigInt>, picture: &str) -> Self {
        self.placed(picture, |_| Coordinate::new(x.into(), y.into()))
    }

    /// Adds a text picture in the middle of the grid, so that one as large as the grid fills it.
    /// The middle of every [`Topology`] is the origin, and a board that gives
    /// [`Error::OutsideBoard`] has its own.
    ///
    /// ```
    /// use gol_core::Backend;
    /// use gol_grid_set::SetGrid;
    ///
    /// let grid = SetGrid::builder().centred_picture("O..\n...\n...").build()?;
    /// assert!(grid.is_alive(-1, -1));
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    pub fn centred_picture(self, picture: &str) -> Self {
        let off_any_board = Self::new(self.from_pattern).alive(-1, -1);
        let (x, y) = match off_any_board.build() {
            Err(Error::OutsideBoard { width, height, .. }) => (width / 2, height / 2),
            _ => (0, 0),
        };
        self.placed(picture, |drawn| {
            Coordinate::new(
                BigInt::from(x) - drawn.width / 2,
                BigInt::from(y) - drawn.height / 2,
            )
        })
    }

    fn placed(
        mut self,
        picture: &str,
        corner: impl FnOnce(&TypedPicture) -> Coordinate<BigInt>,
    ) -> Self {
        match picture.parse() {
            Ok(drawn) => {
                let Coordinate { x, y } = corner(&drawn);
                self.cells(drawn.alive.iter().map(|cell| (&x + cell.x, &y + cell.y)))
            }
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
    /// [`Error::InvalidPicture`], and those of
    /// [`Backend::from_pattern`](crate::Backend::from_pattern).
    pub fn build(self) -> Result<G, Error> {
        let control = Control::new();
        match self.first_error {
            Some(error) => Err(error),
            None => (self.from_pattern)(
                &Pattern::from_cells(self.cells, &control)?,
                self.topology,
                &control,
            ),
        }
    }
}
