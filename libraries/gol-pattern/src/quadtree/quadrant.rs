//! The four quadrants of a square, which are always numbered in reading order:
//!
//! ```text
//!            column 0         column 1
//! row 0    0: north-west    1: north-east
//! row 1    2: south-west    3: south-east
//! ```

pub(crate) const NORTH_WEST: usize = 0;
pub(crate) const NORTH_EAST: usize = 1;
pub(crate) const SOUTH_WEST: usize = 2;
pub(crate) const SOUTH_EAST: usize = 3;

/// The column of a quadrant: 0 in the west, and 1 in the east.
#[inline]
pub(crate) fn column(index: usize) -> usize {
    index % 2
}

/// The row of a quadrant: 0 in the north, and 1 in the south.
#[inline]
pub(crate) fn row(index: usize) -> usize {
    index / 2
}

/// The index of the quadrant in this column and row, each of which is 0 or 1.
#[inline]
pub(crate) fn index(column: usize, row: usize) -> usize {
    2 * row + column
}

/// The index of the diagonally opposite quadrant.
#[inline]
pub(crate) fn opposite(index: usize) -> usize {
    3 - index
}

/// A quadrant that has alive cells, and where it lies in its parent.
pub(crate) struct Quadrant<S> {
    /// 0 in the west, and 1 in the east.
    pub(crate) column: i64,
    /// 0 in the north, and 1 in the south.
    pub(crate) row: i64,
    pub(crate) square: S,
}

/// The quadrants that are not `None`, in reading order.
pub(crate) fn non_empty<S>(
    quadrants: [Option<S>; 4],
) -> impl DoubleEndedIterator<Item = Quadrant<S>> {
    let numbered = quadrants.into_iter().enumerate();
    numbered.filter_map(|(index, square)| {
        let square = square?;
        Some(Quadrant {
            column: column(index) as i64,
            row: row(index) as i64,
            square,
        })
    })
}
