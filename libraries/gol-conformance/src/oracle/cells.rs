//! Cells, sets of cells, and rectangles of cells, as plain integers.

use std::collections::BTreeSet;
use std::ops::Range;

/// A cell's position `(x, y)`, or the offset from one cell to another. `x` grows to the right, and
/// `y` grows downwards.
pub(crate) type Cell = (i64, i64);

/// A set of cells, sorted by `x` and then by `y`.
pub(crate) type Cells = BTreeSet<Cell>;

/// The offsets of a cell's 3x3 neighbourhood, the cell itself included, in reading order.
#[rustfmt::skip]
pub(crate) const OFFSETS_3X3: [Cell; 9] = [
    (-1, -1), (0, -1), (1, -1),
    (-1,  0), (0,  0), (1,  0),
    (-1,  1), (0,  1), (1,  1),
];

/// The cells, moved `dx` to the right and `dy` down.
pub(crate) fn shifted(cells: &Cells, (dx, dy): Cell) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// A rectangle of cells.
#[derive(Clone)]
pub(crate) struct Region {
    pub(crate) columns: Range<i64>,
    pub(crate) rows: Range<i64>,
}

impl Region {
    pub(crate) fn new(columns: Range<i64>, rows: Range<i64>) -> Self {
        Self { columns, rows }
    }

    /// The bounding box of `cells`. If there are no cells, the box is the single cell at the
    /// origin.
    pub(crate) fn around(cells: &Cells) -> Self {
        let left = cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
        let right = cells.iter().map(|&(x, _)| x).max().unwrap_or(0);
        let top = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
        let bottom = cells.iter().map(|&(_, y)| y).max().unwrap_or(0);
        Self::new(left..right + 1, top..bottom + 1)
    }

    /// The rectangle with `margin` more cells on each side.
    pub(crate) fn widened(&self, margin: i64) -> Self {
        Self {
            columns: (self.columns.start - margin)..(self.columns.end + margin),
            rows: (self.rows.start - margin)..(self.rows.end + margin),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, (x, y): Cell) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    /// The number of cells in the rectangle.
    pub(crate) fn area(&self) -> usize {
        let width = self.columns.end - self.columns.start;
        let height = self.rows.end - self.rows.start;
        (width * height) as usize
    }

    /// The index of a cell in the order of [`cells_by_row`](Self::cells_by_row).
    #[inline]
    pub(crate) fn index_of(&self, (x, y): Cell) -> usize {
        let width = self.columns.end - self.columns.start;
        let column = x - self.columns.start;
        let row = y - self.rows.start;
        (row * width + column) as usize
    }

    /// Every cell, in reading order.
    pub(crate) fn cells_by_row(&self) -> impl Iterator<Item = Cell> {
        let row = |y| self.columns.clone().map(move |x| (x, y));
        self.rows.clone().flat_map(row)
    }

    /// Every cell, going down each column in turn, from left to right.
    pub(crate) fn cells_by_column(&self) -> impl Iterator<Item = Cell> {
        let column = |x| self.rows.clone().map(move |y| (x, y));
        self.columns.clone().flat_map(column)
    }
}
