//! A grid of any values, with one cell in focus. Nothing in this file is particular to Life.
//!
//! The grid is a *comonad*, which means that it has these two operations:
//!
//! - [`extract`](FocusedGrid::extract) returns the value of the cell in focus.
//! - [`coflat_map`](FocusedGrid::coflat_map) takes a function that computes one value from the
//!   focus and its surroundings, and applies that function at every cell.

use std::sync::Arc;

use gol_core::{Coordinate, Summable};

/// What lies past the edges of a [`FocusedGrid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Boundary {
    /// Each edge is joined to the opposite edge, so the grid is a torus.
    Wrap,
    /// There are no cells past the edges.
    Dead,
}

/// Why a [`FocusedGrid`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// There is no cell to focus on.
    #[error("a focused grid needs at least one cell")]
    Empty,
    /// The row with this index has a different length from row 0.
    #[error("row {0} is not as long as row 0")]
    Ragged(usize),
    /// The requested focus, given as a column and a row, is outside the grid.
    #[error("column {0}, row {1} is outside the grid")]
    FocusOutside(usize, usize),
}

/// A finite rectangle of values of type `A`, with a focus on one of its cells.
///
/// Grids that differ only in focus share their cells, so moving the focus is O(1), and
/// [`duplicate`](Self::duplicate) takes memory in proportion to the number of cells.
///
/// ```
/// use gol_grid_focused::{Boundary, FocusedGrid};
///
/// let numbers = FocusedGrid::from_rows([[1, 2, 3], [4, 5, 6]], Boundary::Dead)?;
///
/// // The focus starts on the 1, whose neighbours are 2, 4 and 5.
/// assert_eq!(numbers.local_sum(), 2 + 4 + 5);
///
/// // This computes the same sum for every cell. Column 1 of row 1 is where the 5 was.
/// let sums = numbers.coflat_map(FocusedGrid::local_sum);
/// assert_eq!(*sums.with_focus(1, 1)?.extract(), 1 + 2 + 3 + 4 + 6);
/// # Ok::<(), gol_grid_focused::ShapeError>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FocusedGrid<A> {
    /// All the values, row after row. There is always at least one.
    cells: Arc<[A]>,
    width: usize,
    height: usize,
    /// A column and a row.
    focus: (usize, usize),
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
        let mut width = 0;
        for (index, row) in rows.into_iter().enumerate() {
            let row_start = cells.len();
            cells.extend(row);
            let row_length = cells.len() - row_start;
            if index == 0 {
                width = row_length;
            } else if row_length != width {
                return Err(ShapeError::Ragged(index));
            }
        }
        if cells.is_empty() {
            return Err(ShapeError::Empty);
        }
        Ok(Self {
            width,
            height: cells.len() / width,
            cells: cells.into(),
            focus: (0, 0),
            boundary,
        })
    }

    /// The value in focus.
    pub fn extract(&self) -> &A {
        self.value_at(self.focus)
    }

    /// A grid of the same shape and focus, with `f` applied to each value.
    pub fn map<B>(&self, f: impl FnMut(&A) -> B) -> FocusedGrid<B> {
        self.refilled(self.cells.iter().map(f).collect())
    }

    /// A grid of grids. Each cell holds this whole grid, with the focus moved to that cell.
    pub fn duplicate(&self) -> FocusedGrid<Self> {
        self.coflat_map(Self::clone)
    }

    /// Moves the focus to each cell in turn and calls `f`, and returns the grid of the results.
    ///
    /// The argument of `f` is a *view*: this same grid, focused on the cell whose turn it is. The
    /// result is the same as that of [`duplicate`](Self::duplicate) followed by [`map`](Self::map).
    pub fn coflat_map<B>(&self, mut f: impl FnMut(&Self) -> B) -> FocusedGrid<B> {
        let mut view = self.clone();
        let answers = self.positions().map(|focus| {
            view.focus = focus;
            f(&view)
        });
        self.refilled(answers.collect())
    }

    /// The same cells, focused on this column and row, counted from the top left.
    ///
    /// # Errors
    /// If the column or the row is outside the grid.
    pub fn with_focus(&self, column: usize, row: usize) -> Result<Self, ShapeError> {
        if column >= self.width || row >= self.height {
            return Err(ShapeError::FocusOutside(column, row));
        }
        Ok(Self {
            focus: (column, row),
            ..self.clone()
        })
    }

    /// The same cells, with the focus moved `dx` right and `dy` down. Returns `None` if the focus
    /// would cross a [dead](Boundary::Dead) edge.
    pub fn move_focus(&self, dx: i64, dy: i64) -> Option<Self> {
        Some(Self {
            focus: self.position_from_focus(dx, dy)?,
            ..self.clone()
        })
    }

    /// The value `dx` right of the focus and `dy` below it. Returns `None` if that position is past
    /// a [dead](Boundary::Dead) edge.
    pub fn peek(&self, dx: i64, dy: i64) -> Option<&A> {
        let position = self.position_from_focus(dx, dy)?;
        Some(self.value_at(position))
    }

    /// The values of the eight cells around the focus, leaving out any that are past a dead edge.
    pub fn neighbours(&self) -> impl Iterator<Item = &A> {
        let offsets = Coordinate::new(0, 0).neighbours();
        offsets.filter_map(|offset| self.peek(offset.x, offset.y))
    }

    /// The sum of the [neighbours](Self::neighbours). In a grid of Life cells, this is the number
    /// of alive neighbours.
    pub fn local_sum(&self) -> A::Sum
    where
        A: Summable,
    {
        A::sum_of(self.neighbours())
    }

    /// The column and row of the focus.
    pub fn focus(&self) -> (usize, usize) {
        self.focus
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// What lies past the edges.
    pub fn boundary(&self) -> Boundary {
        self.boundary
    }

    /// The rows of values, from the top down.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[A]> {
        self.cells.chunks_exact(self.width)
    }

    /// A grid with the same shape, focus and boundary as this one, but with other values.
    fn refilled<B>(&self, cells: Arc<[B]>) -> FocusedGrid<B> {
        FocusedGrid {
            cells,
            width: self.width,
            height: self.height,
            focus: self.focus,
            boundary: self.boundary,
        }
    }

    /// The column and row of every cell, in reading order.
    fn positions(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.cells.len()).map(|index| (index % self.width, index / self.width))
    }

    fn value_at(&self, (column, row): (usize, usize)) -> &A {
        &self.cells[row * self.width + column]
    }

    /// The column and row that are `dx` right of the focus and `dy` below it.
    fn position_from_focus(&self, dx: i64, dy: i64) -> Option<(usize, usize)> {
        let (focus_column, focus_row) = self.focus;
        let column = self.move_along_axis(focus_column, dx, self.width)?;
        let row = self.move_along_axis(focus_row, dy, self.height)?;
        Some((column, row))
    }

    /// Adds `offset` to a position on an axis that is `length` cells long. Returns `None` if the
    /// result is past a dead edge.
    fn move_along_axis(&self, position: usize, offset: i64, length: usize) -> Option<usize> {
        // Most moves stay inside the grid, and then the boundary makes no difference.
        if let Ok(offset) = isize::try_from(offset)
            && let Some(moved) = position.checked_add_signed(offset)
            && moved < length
        {
            return Some(moved);
        }
        match self.boundary {
            Boundary::Wrap => {
                // The offset is reduced first, so that the sum cannot overflow.
                let forward_offset = offset.rem_euclid(length as i64) as usize;
                Some((position + forward_offset) % length)
            }
            Boundary::Dead => None,
        }
    }
}

/// A clone shares the cells, so it takes constant time and does not need `A: Clone`.
impl<A> Clone for FocusedGrid<A> {
    fn clone(&self) -> Self {
        self.refilled(Arc::clone(&self.cells))
    }
}
