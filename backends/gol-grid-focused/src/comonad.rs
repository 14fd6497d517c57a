use std::sync::Arc;

use gol_core::{Coordinate, Summable};

/// What lies past the edges of a [`FocusedGrid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Boundary {
    /// The opposite edge: the grid is a torus.
    Wrap,
    /// Nothing.
    Dead,
}

/// Why a [`FocusedGrid`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// There is no cell to focus on.
    #[error("a focused grid needs at least one cell")]
    Empty,
    /// This row, counted from 0, is not as long as the first.
    #[error("row {0} is not as long as row 0")]
    Ragged(usize),
    /// This column and row are not on the grid.
    #[error("column {0}, row {1} is outside the grid")]
    FocusOutside(usize, usize),
}

/// A finite rectangle of `A`, with a focus on one of its cells.
///
/// Grids that differ only in focus share their cells, so moving the focus is O(1), and
/// [`duplicate`](Self::duplicate) takes memory in proportion to the number of cells.
///
/// ```
/// use gol_grid_focused::{Boundary, FocusedGrid};
///
/// let numbers = FocusedGrid::from_rows([[1, 2, 3], [4, 5, 6]], Boundary::Dead)?;
/// assert_eq!(numbers.local_sum(), 2 + 4 + 5);
/// assert_eq!(*numbers.coflat_map(FocusedGrid::local_sum).with_focus(1, 1)?.extract(), 1 + 2 + 3 + 4 + 6);
/// # Ok::<(), gol_grid_focused::ShapeError>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FocusedGrid<A> {
    /// Row after row.
    cells: Arc<[A]>,
    width: usize,
    /// An index into `cells`.
    focus: usize,
    boundary: Boundary,
}

impl<A> FocusedGrid<A> {
    /// The grid with these rows, focused on its top left cell.
    ///
    /// # Errors
    /// If there is no cell, or the rows differ in length.
    pub fn from_rows<R>(
        rows: impl IntoIterator<Item = R>,
        boundary: Boundary,
    ) -> Result<Self, ShapeError>
    where
        R: IntoIterator<Item = A>,
    {
        let mut cells = Vec::new();
        let mut width = None;
        for (index, row) in rows.into_iter().enumerate() {
            cells.extend(row);
            if cells.len() != *width.get_or_insert(cells.len()) * (index + 1) {
                return Err(ShapeError::Ragged(index));
            }
        }
        let width = width.filter(|&width| width > 0).ok_or(ShapeError::Empty)?;
        Ok(Self {
            cells: cells.into(),
            width,
            focus: 0,
            boundary,
        })
    }

    /// The value in focus.
    pub fn extract(&self) -> &A {
        &self.cells[self.focus]
    }

    /// Each value, changed by `f`. The focus stays.
    pub fn map<B>(&self, f: impl FnMut(&A) -> B) -> FocusedGrid<B> {
        self.refilled(self.cells.iter().map(f).collect())
    }

    /// In each cell, this whole grid focused on that cell.
    pub fn duplicate(&self) -> FocusedGrid<Self> {
        self.coflat_map(Self::clone)
    }

    /// In each cell, what `f` says of this grid focused on that cell. It equals `duplicate`
    /// followed by `map`.
    pub fn coflat_map<B>(&self, mut f: impl FnMut(&Self) -> B) -> FocusedGrid<B> {
        let mut view = self.clone();
        let answers = (0..self.cells.len()).map(|focus| {
            view.focus = focus;
            f(&view)
        });
        self.refilled(answers.collect())
    }

    /// The same cells, focused on this column and row, counted from the top left.
    ///
    /// # Errors
    /// If that is outside the grid.
    pub fn with_focus(&self, column: usize, row: usize) -> Result<Self, ShapeError> {
        if column >= self.width || row >= self.height() {
            return Err(ShapeError::FocusOutside(column, row));
        }
        Ok(Self {
            focus: row * self.width + column,
            ..self.clone()
        })
    }

    /// The same cells, with the focus moved `dx` right and `dy` down. `None` past a dead edge.
    pub fn move_focus(&self, dx: i64, dy: i64) -> Option<Self> {
        Some(Self {
            focus: self.index_from_focus(dx, dy)?,
            ..self.clone()
        })
    }

    /// The value `dx` right of the focus and `dy` below it. `None` past a dead edge.
    pub fn peek(&self, dx: i64, dy: i64) -> Option<&A> {
        Some(&self.cells[self.index_from_focus(dx, dy)?])
    }

    /// The values of the eight cells around the focus, less those past a dead edge.
    pub fn neighbours(&self) -> impl Iterator<Item = &A> {
        Coordinate::new(0, 0)
            .neighbours()
            .filter_map(|offset| self.peek(offset.x, offset.y))
    }

    /// The sum of the [neighbours](Self::neighbours). For cells, that is how many are alive.
    pub fn local_sum(&self) -> A::Sum
    where
        A: Summable,
    {
        A::sum_of(self.neighbours())
    }

    /// The column and row of the focus.
    pub fn focus(&self) -> (usize, usize) {
        (self.focus % self.width, self.focus / self.width)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// What lies past the edges.
    pub fn boundary(&self) -> Boundary {
        self.boundary
    }

    /// The values, from the top row down.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[A]> {
        self.cells.chunks_exact(self.width)
    }

    fn refilled<B>(&self, cells: Arc<[B]>) -> FocusedGrid<B> {
        FocusedGrid {
            cells,
            width: self.width,
            focus: self.focus,
            boundary: self.boundary,
        }
    }

    fn index_from_focus(&self, dx: i64, dy: i64) -> Option<usize> {
        let step = |from: usize, by: i64, size: usize| {
            let inside = from
                .checked_add_signed(by as isize)
                .filter(|&to| to < size && by as isize as i64 == by);
            let wrapped = || (from + by.rem_euclid(size as i64) as usize) % size;
            inside.or_else(|| (self.boundary == Boundary::Wrap).then(wrapped))
        };
        let (column, row) = self.focus();
        Some(step(row, dy, self.height())? * self.width + step(column, dx, self.width)?)
    }
}

/// O(1), whether or not `A` can be cloned.
impl<A> Clone for FocusedGrid<A> {
    fn clone(&self) -> Self {
        self.refilled(self.cells.clone())
    }
}
