//! `Rectangle`: the cells between two corners, in 64-bit integers or in big ones.

use std::fmt::{self, Display};

use num_bigint::{BigInt, BigUint};

use crate::{Axis, Coordinate};

/// The cells between two corners, both of which are inside.
///
/// ```
/// use gol_pattern::{Coordinate, Rectangle};
///
/// let glider = Rectangle::with_corners(Coordinate::new(0, 0), Coordinate::new(2, 2));
/// let both = glider.union(glider.shifted(Coordinate::new(10, 0)));
/// assert_eq!((both.width(), both.height()), (13, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rectangle<T = i64> {
    /// The first cell inside.
    pub top_left: Coordinate<T>,
    /// The last cell inside.
    pub bottom_right: Coordinate<T>,
}

/// A rectangle of any size, such as a pattern's bounding box.
pub type Bounds = Rectangle<BigInt>;

impl<T: Ord> Rectangle<T> {
    /// The rectangle with these corners. It has no cell if the second is above or to the left of
    /// the first.
    #[inline]
    pub const fn with_corners(top_left: Coordinate<T>, bottom_right: Coordinate<T>) -> Self {
        Self {
            top_left,
            bottom_right,
        }
    }

    /// Whether it has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bottom_right.x < self.top_left.x || self.bottom_right.y < self.top_left.y
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            top_left: each_axis(self.top_left, other.top_left, T::min),
            bottom_right: each_axis(self.bottom_right, other.bottom_right, T::max),
        }
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = Self {
            top_left: each_axis(self.top_left, other.top_left, T::max),
            bottom_right: each_axis(self.bottom_right, other.bottom_right, T::min),
        };
        (!both.is_empty()).then_some(both)
    }
}

impl Bounds {
    /// The rectangle of this size whose top left cell is (`x`, `y`), unless that has no cell.
    ///
    /// ```
    /// assert_eq!(gol_pattern::Bounds::new(-3, 0, 7, 3).unwrap().to_string(), "7x3 at (-3, 0)");
    /// assert_eq!(gol_pattern::Bounds::new(-3, 0, 7, 0), None);
    /// ```
    pub fn new<N: Into<BigInt>>(x: N, y: N, width: N, height: N) -> Option<Self> {
        let [x, y, width, height] = [x, y, width, height].map(Into::into);
        let bottom_right = Coordinate::new(&x + width - 1, &y + height - 1);
        let bounds = Self {
            top_left: Coordinate::new(x, y),
            bottom_right,
        };
        (!bounds.is_empty()).then_some(bounds)
    }

    /// The number of columns.
    pub fn width(&self) -> BigUint {
        self.length(Axis::X)
    }

    /// The number of rows.
    pub fn height(&self) -> BigUint {
        self.length(Axis::Y)
    }

    fn length(&self, axis: Axis) -> BigUint {
        BigUint::try_from(&self.bottom_right[axis] - &self.top_left[axis] + 1u32)
            .unwrap_or_default()
    }
}

/// Such as `7x3 at (-3, 0)`.
impl Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {}", self.width(), self.height(), self.top_left)
    }
}

impl Rectangle {
    /// The smallest rectangle around some cells, if there are any.
    #[inline]
    pub fn around(cells: impl IntoIterator<Item = Coordinate>) -> Option<Self> {
        cells
            .into_iter()
            .map(|cell| Self::with_corners(cell, cell))
            .reduce(Self::union)
    }

    /// The number of columns, up to `u64::MAX`.
    pub fn width(self) -> u64 {
        length(self.top_left.x, self.bottom_right.x)
    }

    /// The number of rows, up to `u64::MAX`.
    pub fn height(self) -> u64 {
        length(self.top_left.y, self.bottom_right.y)
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// With `margin` more cells on every side, or fewer if it is negative. A side stops at the end
    /// of `i64`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i64) -> Self {
        let margin = Coordinate::new(margin, margin);
        Self::with_corners(
            each_axis(self.top_left, margin, i64::saturating_sub),
            each_axis(self.bottom_right, margin, i64::saturating_add),
        )
    }

    /// Moved right by `shift.x` and down by `shift.y`. A side stops at the end of `i64`.
    #[inline]
    #[must_use]
    pub fn shifted(self, shift: Coordinate) -> Self {
        Self::with_corners(
            each_axis(self.top_left, shift, i64::saturating_add),
            each_axis(self.bottom_right, shift, i64::saturating_add),
        )
    }

    /// Whether this ever overlaps `other`, now or later, as it glides by `shift` every `period`
    /// generations. If both move, `shift` is the difference of their shifts.
    ///
    /// Time is counted in whole generations, so a miss by less than one may count as a meeting.
    #[inline]
    pub fn meets(self, other: Self, shift: Coordinate, period: u64) -> bool {
        let mut earliest = 0;
        let mut latest = i128::MAX;
        for axis in Axis::BOTH {
            let along = |cell: Coordinate| i128::from(cell[axis]);
            // They overlap on this axis while `low <= speed * generations <= high`.
            let low =
                (along(other.top_left) - along(self.bottom_right)).saturating_mul(period.into());
            let high =
                (along(other.bottom_right) - along(self.top_left)).saturating_mul(period.into());
            let (low, high, speed) = match along(shift) {
                speed @ 0.. => (low, high, speed),
                speed => (high.saturating_neg(), low.saturating_neg(), -speed),
            };
            if high < 0 || (speed == 0 && low > 0) {
                return false;
            }
            if speed > 0 {
                (earliest, latest) = (earliest.max(low / speed), latest.min(high / speed));
            }
        }
        earliest <= latest
    }
}

fn length(first: i64, last: i64) -> u64 {
    if last < first {
        0
    } else {
        last.abs_diff(first).saturating_add(1)
    }
}

#[inline]
fn each_axis<T>(
    one: Coordinate<T>,
    other: Coordinate<T>,
    combine: impl Fn(T, T) -> T,
) -> Coordinate<T> {
    Coordinate::new(combine(one.x, other.x), combine(one.y, other.y))
}
