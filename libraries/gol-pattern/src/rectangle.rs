//! A rectangle in 64-bit coordinates, and whether two that move, such as spaceships' boxes, will ever meet.

use crate::position::small;
use crate::{Bounds, Coordinate, Error};

/// [`Bounds`] in 64 bits, which can be copied and need no allocation. Both corners are inside.
///
/// ```
/// use gol_pattern::{Coordinate, Rectangle};
///
/// let glider = Rectangle::new(Coordinate::new(0, 0), Coordinate::new(2, 2));
/// let both = glider.union(glider.shifted(Coordinate::new(10, 0)));
/// assert_eq!((both.width(), both.height()), (13, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rectangle {
    /// The first cell inside.
    pub top_left: Coordinate,
    /// The last cell inside.
    pub bottom_right: Coordinate,
}

impl Rectangle {
    /// The rectangle with these corners. It has no cell if the second is above or to the left of the first.
    #[inline]
    pub const fn new(top_left: Coordinate, bottom_right: Coordinate) -> Self {
        Self { top_left, bottom_right }
    }

    /// The smallest rectangle around some cells, if there are any.
    #[inline]
    pub fn around(cells: impl IntoIterator<Item = Coordinate>) -> Option<Self> {
        cells.into_iter().map(|cell| Self::new(cell, cell)).reduce(Self::union)
    }

    /// The number of columns, up to `u64::MAX`.
    pub fn width(self) -> u64 {
        length(self.top_left.x, self.bottom_right.x)
    }

    /// The number of rows, up to `u64::MAX`.
    pub fn height(self) -> u64 {
        length(self.top_left.y, self.bottom_right.y)
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            each_axis(self.top_left, other.top_left, i64::min),
            each_axis(self.bottom_right, other.bottom_right, i64::max),
        )
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let first = each_axis(self.top_left, other.top_left, i64::max);
        let last = each_axis(self.bottom_right, other.bottom_right, i64::min);
        (first.x <= last.x && first.y <= last.y).then_some(Self::new(first, last))
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// With `margin` more cells on every side, or fewer if it is negative. A side stops at the end of `i64`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i64) -> Self {
        let margin = Coordinate::new(margin, margin);
        Self::new(
            each_axis(self.top_left, margin, i64::saturating_sub),
            each_axis(self.bottom_right, margin, i64::saturating_add),
        )
    }

    /// Moved right by `shift.x` and down by `shift.y`. A side stops at the end of `i64`.
    #[inline]
    #[must_use]
    pub fn shifted(self, shift: Coordinate) -> Self {
        Self::new(
            each_axis(self.top_left, shift, i64::saturating_add),
            each_axis(self.bottom_right, shift, i64::saturating_add),
        )
    }

    /// Whether this ever overlaps `other`, now or later, as it glides by `shift` every `period` generations.
    /// If both move, `shift` is the difference of their shifts.
    ///
    /// Time is counted in whole generations, so a miss by less than one may count as a meeting.
    #[inline]
    pub fn meets(self, other: Self, shift: Coordinate, period: u64) -> bool {
        let (mut earliest, mut latest) = (0, i128::MAX);
        for axis in [|cell: Coordinate| i128::from(cell.x), |cell: Coordinate| i128::from(cell.y)] {
            // They overlap on this axis while `low <= speed * generations <= high`.
            let low = (axis(other.top_left) - axis(self.bottom_right)).saturating_mul(period.into());
            let high = (axis(other.bottom_right) - axis(self.top_left)).saturating_mul(period.into());
            let (low, high, speed) = match axis(shift) {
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
    if last < first { 0 } else { last.abs_diff(first).saturating_add(1) }
}

#[inline]
fn each_axis(one: Coordinate, other: Coordinate, combine: impl Fn(i64, i64) -> i64) -> Coordinate {
    Coordinate::new(combine(one.x, other.x), combine(one.y, other.y))
}

impl From<Rectangle> for Bounds {
    fn from(rectangle: Rectangle) -> Self {
        Self::spanning(&rectangle.top_left, &rectangle.bottom_right)
    }
}

/// Fails if a corner is too far out for 64 bits.
impl TryFrom<&Bounds> for Rectangle {
    type Error = Error;

    fn try_from(bounds: &Bounds) -> Result<Self, Error> {
        Ok(Self::new(small(bounds.top_left())?, small(bounds.bottom_right())?))
    }
}
