//! [`Rectangle`]: the cells between two corners. [`Bounds`] is the same with big integers.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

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
    /// The top left cell, which is inside the rectangle.
    pub top_left: Coordinate<T>,
    /// The bottom right cell, which is inside the rectangle.
    pub bottom_right: Coordinate<T>,
}

/// A rectangle of any size, such as a pattern's bounding box.
pub type Bounds = Rectangle<BigInt>;

impl<T: Ord> Rectangle<T> {
    /// The rectangle with these corners. It is empty if `bottom_right` is above or to the left of
    /// `top_left`.
    #[inline]
    pub const fn with_corners(top_left: Coordinate<T>, bottom_right: Coordinate<T>) -> Self {
        Self {
            top_left,
            bottom_right,
        }
    }

    /// Whether the rectangle has no cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bottom_right.x < self.top_left.x || self.bottom_right.y < self.top_left.y
    }

    /// The smallest rectangle that contains both rectangles, neither of which may be empty.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            top_left: componentwise(self.top_left, other.top_left, T::min),
            bottom_right: componentwise(self.bottom_right, other.bottom_right, T::max),
        }
    }

    /// The cells that are in both rectangles, or `None` if they do not overlap.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let overlap = Self {
            top_left: componentwise(self.top_left, other.top_left, T::max),
            bottom_right: componentwise(self.bottom_right, other.bottom_right, T::min),
        };
        if overlap.is_empty() {
            None
        } else {
            Some(overlap)
        }
    }
}

impl Bounds {
    /// The rectangle of this size whose top left cell is (`x`, `y`), or `None` if the width or the
    /// height is not positive.
    ///
    /// ```
    /// assert_eq!(
    ///     gol_pattern::Bounds::new(-3, 0, 7, 3).unwrap().to_string(),
    ///     "7x3 at (-3, 0)"
    /// );
    /// assert_eq!(gol_pattern::Bounds::new(-3, 0, 7, 0), None);
    /// ```
    pub fn new<N: Into<BigInt>>(x: N, y: N, width: N, height: N) -> Option<Self> {
        let [x, y, width, height] = [x, y, width, height].map(Into::into);
        let bottom_right = Coordinate::new(&x + width - 1, &y + height - 1);
        let bounds = Self {
            top_left: Coordinate::new(x, y),
            bottom_right,
        };
        if bounds.is_empty() {
            None
        } else {
            Some(bounds)
        }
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
        let length = &self.bottom_right[axis] - &self.top_left[axis] + 1u32;
        // The length is negative if the corners are the wrong way round.
        BigUint::try_from(length).unwrap_or(BigUint::ZERO)
    }
}

/// Writes the size and the top left cell, such as `7x3 at (-3, 0)`.
impl Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {}", self.width(), self.height(), self.top_left)
    }
}

impl Rectangle<i64> {
    /// The smallest rectangle around the cells, or `None` if there are no cells.
    #[inline]
    pub fn around(cells: impl IntoIterator<Item = Coordinate>) -> Option<Self> {
        cells
            .into_iter()
            .map(|cell| Self::with_corners(cell, cell))
            .reduce(Self::union)
    }

    /// The number of columns, saturating at `u64::MAX`.
    pub fn width(self) -> u64 {
        inclusive_length(self.top_left.x, self.bottom_right.x)
    }

    /// The number of rows, saturating at `u64::MAX`.
    pub fn height(self) -> u64 {
        inclusive_length(self.top_left.y, self.bottom_right.y)
    }

    /// Whether all of `other`, which must not be empty, is inside this rectangle.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// This rectangle with `margin` more cells on every side, or fewer if `margin` is negative.
    ///
    /// The coordinates saturate at the limits of `i64`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i64) -> Self {
        let margin = Coordinate::new(margin, margin);
        Self::with_corners(
            componentwise(self.top_left, margin, i64::saturating_sub),
            componentwise(self.bottom_right, margin, i64::saturating_add),
        )
    }

    /// This rectangle moved right by `shift.x` and down by `shift.y`. The coordinates saturate at
    /// the limits of `i64`.
    #[inline]
    #[must_use]
    pub fn shifted(self, shift: Coordinate) -> Self {
        Self::with_corners(
            componentwise(self.top_left, shift, i64::saturating_add),
            componentwise(self.bottom_right, shift, i64::saturating_add),
        )
    }

    /// Whether this rectangle overlaps `other` now or at any later time, as it moves steadily by
    /// `shift` every `period` generations. If both rectangles move, pass the difference of their
    /// shifts.
    ///
    /// Times are rounded down to whole generations. So two rectangles that miss each other by less
    /// than a generation may count as meeting.
    #[inline]
    pub fn meets(self, other: Self, shift: Coordinate, period: u64) -> bool {
        self.first_meeting(other, shift, period).is_some()
    }

    /// The first generation in which the rectangles [meet](Self::meets), if they ever do.
    #[inline]
    pub fn first_meeting(self, other: Self, shift: Coordinate, period: u64) -> Option<u128> {
        // The rectangles overlap when their columns and their rows overlap at the same time.
        let mut earliest = 0;
        let mut latest = i128::MAX;
        for axis in Axis::BOTH {
            let generations = self.generations_of_overlap(other, axis, shift, period)?;
            earliest = earliest.max(*generations.start());
            latest = latest.min(*generations.end());
        }
        (earliest <= latest).then_some(earliest.unsigned_abs())
    }

    /// The generations in which the two rectangles overlap along one axis, as this rectangle moves
    /// by `shift` every `period` generations. The range may start in the past. Returns `None` if
    /// they overlap neither now nor later.
    #[inline]
    fn generations_of_overlap(
        self,
        other: Self,
        axis: Axis,
        shift: Coordinate,
        period: u64,
    ) -> Option<RangeInclusive<i128>> {
        // The rectangles overlap while the distance moved is between these two distances.
        let min_distance = i128::from(other.top_left[axis]) - i128::from(self.bottom_right[axis]);
        let max_distance = i128::from(other.bottom_right[axis]) - i128::from(self.top_left[axis]);

        // The distance moved is `step * generations / period`. Multiplying through by `period`
        // gives the condition `low <= step * generations <= high`.
        let mut step = i128::from(shift[axis]);
        let mut low = min_distance.saturating_mul(period.into());
        let mut high = max_distance.saturating_mul(period.into());
        if step < 0 {
            // Negate the whole condition, so that `step` is positive.
            step = -step;
            (low, high) = (high.saturating_neg(), low.saturating_neg());
        }

        let is_already_past = high < 0;
        let never_arrives = step == 0 && low > 0;
        if is_already_past || never_arrives {
            None
        } else if step == 0 {
            Some(0..=i128::MAX)
        } else {
            Some((low / step)..=(high / step))
        }
    }
}

/// The number of integers in `first..=last`, saturating at `u64::MAX`.
fn inclusive_length(first: i64, last: i64) -> u64 {
    if last < first {
        0
    } else {
        last.abs_diff(first).saturating_add(1)
    }
}

/// Combines the two values of `x`, and separately the two values of `y`.
#[inline]
fn componentwise<T>(
    a: Coordinate<T>,
    b: Coordinate<T>,
    combine: impl Fn(T, T) -> T,
) -> Coordinate<T> {
    Coordinate::new(combine(a.x, b.x), combine(a.y, b.y))
}
