//! [`Coordinate`]: a cell's column and row, as 64-bit integers or as big integers.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::Index;

/// The `(dx, dy)` from a cell to each of its eight neighbours, in reading order.
pub(crate) const NEIGHBOUR_OFFSETS: [(i64, i64); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// One of the two directions of the plane. It indexes a [`Coordinate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::min_ident_chars, reason = "X and Y are the names of the axes")]
pub enum Axis {
    /// The horizontal axis, along which `x` grows rightwards.
    X,
    /// The vertical axis, along which `y` grows downwards.
    Y,
}

impl Axis {
    /// Both axes, with `X` first.
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];
}

/// The position of a cell. Coordinates sort in reading order: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coordinate<T = i64> {
    /// The column, growing rightwards.
    pub x: T,
    /// The row, growing downwards.
    pub y: T,
}

impl<T> Coordinate<T> {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// Makes a coordinate by calling `value_on` with [`Axis::X`], and then with [`Axis::Y`].
    #[inline]
    pub fn from_fn(mut value_on: impl FnMut(Axis) -> T) -> Self {
        Self {
            x: value_on(Axis::X),
            y: value_on(Axis::Y),
        }
    }
}

impl<T> Index<Axis> for Coordinate<T> {
    type Output = T;

    #[inline]
    fn index(&self, axis: Axis) -> &T {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

impl<T: Ord> Ord for Coordinate<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.y, &self.x).cmp(&(&other.y, &other.x))
    }
}

impl<T: Ord> PartialOrd for Coordinate<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> From<(T, T)> for Coordinate<T> {
    fn from((x, y): (T, T)) -> Self {
        Self { x, y }
    }
}

impl<T> From<Coordinate<T>> for (T, T) {
    fn from(cell: Coordinate<T>) -> Self {
        (cell.x, cell.y)
    }
}

impl<T: Display> Display for Coordinate<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
