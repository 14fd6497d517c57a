//! A pattern's bounding box, in big integers.

use std::fmt::{self, Display};

use num_bigint::{BigInt, BigUint};

use crate::Coordinate;

/// A rectangle of at least one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    top_left: Coordinate<BigInt>,
    bottom_right: Coordinate<BigInt>,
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
        (bottom_right.x >= x && bottom_right.y >= y).then(|| Self { top_left: Coordinate::new(x, y), bottom_right })
    }

    pub(crate) fn between(one: Coordinate<BigInt>, other: Coordinate<BigInt>) -> Self {
        Self {
            top_left: Coordinate::new((&one.x).min(&other.x).clone(), (&one.y).min(&other.y).clone()),
            bottom_right: Coordinate::new(one.x.max(other.x), one.y.max(other.y)),
        }
    }

    /// The smallest rectangle that holds both rectangles.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            top_left: Self::between(self.top_left.clone(), other.top_left.clone()).top_left,
            bottom_right: Self::between(self.bottom_right.clone(), other.bottom_right.clone()).bottom_right,
        }
    }

    /// The first cell inside.
    pub fn top_left(&self) -> &Coordinate<BigInt> {
        &self.top_left
    }

    /// The last cell inside.
    pub fn bottom_right(&self) -> &Coordinate<BigInt> {
        &self.bottom_right
    }

    /// The number of columns.
    pub fn width(&self) -> BigUint {
        (&self.bottom_right.x - &self.top_left.x).magnitude() + 1u32
    }

    /// The number of rows.
    pub fn height(&self) -> BigUint {
        (&self.bottom_right.y - &self.top_left.y).magnitude() + 1u32
    }
}

/// Such as `7x3 at (-3, 0)`.
impl Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {}", self.width(), self.height(), self.top_left)
    }
}
