//! The `Position` trait, which lets one piece of code work with both sizes of `Coordinate`.

use std::fmt::Debug;
use std::hash::Hash;

use num_bigint::BigInt;

use crate::block::set_bits;
use crate::coordinate::NEIGHBOUR_OFFSETS;
use crate::{Bounds, Coordinate, Error, Rectangle};

/// Fixed-width backends start within this distance of the origin. A pattern grows by at most one
/// cell a tick, so overflow is 2^62 ticks away, and `tick` need not be able to fail.
const RANGE: i64 = 1 << 62;

/// A coordinate type that a backend can use: `Coordinate<i64>` or `Coordinate<BigInt>`.
pub trait Position: Clone + Ord + Hash + Debug + Send + Sync + sealed::Sealed + 'static {
    /// The same place, in this type.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the type is of fixed width and the place is beyond ±2^62.
    fn from_big(coordinate: &Coordinate<BigInt>) -> Result<Self, Error>;

    /// The cell in column `x` and row `y`.
    fn from_small(x: i64, y: i64) -> Self;

    /// The same place, in big integers.
    fn to_big(&self) -> Coordinate<BigInt>;

    /// The place `dx` to the right and `dy` down, if this type can name it.
    fn offset(&self, dx: i64, dy: i64) -> Option<Self>;

    /// The column, as a plain integer.
    ///
    /// # Errors
    /// If the place is too far out for 64 bits. [`to_big`](Self::to_big) always works.
    fn x(&self) -> Result<i64, Error> {
        Ok(small(self)?.x)
    }

    /// The row, as a plain integer.
    ///
    /// # Errors
    /// As [`x`](Self::x).
    fn y(&self) -> Result<i64, Error> {
        Ok(small(self)?.y)
    }
}

fn small(place: &impl Position) -> Result<Coordinate, Error> {
    place.to_small().ok_or_else(|| {
        Error::SizeLimit(format!(
            "the cell {place} is too far out for 64-bit integers"
        ))
    })
}

pub(crate) mod sealed {
    use super::{BigInt, Coordinate};

    pub trait Sealed: Sized + std::fmt::Display {
        /// As `from_big`, but with no safety margin.
        fn exactly(coordinate: &Coordinate<BigInt>) -> Option<Self>;
        fn to_small(&self) -> Option<Coordinate>;
    }
}

impl sealed::Sealed for Coordinate {
    fn exactly(coordinate: &Coordinate<BigInt>) -> Option<Self> {
        coordinate.to_small()
    }

    fn to_small(&self) -> Option<Coordinate> {
        Some(*self)
    }
}

impl Position for Coordinate {
    #[inline]
    fn from_small(x: i64, y: i64) -> Self {
        Self::new(x, y)
    }

    fn from_big(coordinate: &Coordinate<BigInt>) -> Result<Self, Error> {
        sealed::Sealed::to_small(coordinate)
            .ok_or_else(|| Error::OutOfRange(coordinate.clone()))?
            .within_range()
    }

    fn to_big(&self) -> Coordinate<BigInt> {
        Coordinate::new(self.x.into(), self.y.into())
    }

    #[inline]
    fn offset(&self, dx: i64, dy: i64) -> Option<Self> {
        Some(Self::new(self.x.checked_add(dx)?, self.y.checked_add(dy)?))
    }
}

impl sealed::Sealed for Coordinate<BigInt> {
    fn exactly(coordinate: &Coordinate<BigInt>) -> Option<Self> {
        Some(coordinate.clone())
    }

    fn to_small(&self) -> Option<Coordinate> {
        Some(Coordinate::new(
            i64::try_from(&self.x).ok()?,
            i64::try_from(&self.y).ok()?,
        ))
    }
}

impl Position for Coordinate<BigInt> {
    fn from_small(x: i64, y: i64) -> Self {
        Self::new(x.into(), y.into())
    }

    fn from_big(coordinate: &Coordinate<BigInt>) -> Result<Self, Error> {
        Ok(coordinate.clone())
    }

    fn to_big(&self) -> Coordinate<BigInt> {
        self.clone()
    }

    fn offset(&self, dx: i64, dy: i64) -> Option<Self> {
        Some(Self::new(&self.x + dx, &self.y + dy))
    }
}

impl<T> Coordinate<T>
where
    Self: Position,
{
    /// The eight cells around this one, less any that `T` cannot name.
    pub fn neighbours(&self) -> impl Iterator<Item = Self> + use<T> {
        let centre = self.clone();
        NEIGHBOUR_OFFSETS
            .into_iter()
            .filter_map(move |(dx, dy)| centre.offset(dx, dy))
    }

    /// This cell and its [neighbours](Self::neighbours): the cells that participate if it is alive.
    pub fn neighbourhood(&self) -> impl Iterator<Item = Self> + use<T> {
        std::iter::once(self.clone()).chain(self.neighbours())
    }

    /// For backends: the alive cells in rows of 64, low bit leftmost, whose first cell is this one.
    pub fn cells_of<R: IntoIterator<Item = u64>>(
        self,
        rows: R,
    ) -> impl Iterator<Item = Self> + use<T, R> {
        let offsets = rows
            .into_iter()
            .zip(0..)
            .flat_map(|(row, y)| set_bits(row).map(move |x| (x, y)));
        offsets.filter_map(move |(x, y)| self.offset(x.into(), y))
    }
}

impl Coordinate {
    /// The gate through which a fixed-width backend takes its first cells.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] beyond ±2^62.
    pub fn within_range(self) -> Result<Self, Error> {
        let inside = (-RANGE..=RANGE).contains(&self.x) && (-RANGE..=RANGE).contains(&self.y);
        if inside {
            Ok(self)
        } else {
            Err(Error::OutOfRange(self.to_big()))
        }
    }

    /// The gate of a board of fixed size, whose top left cell is (0, 0): this cell's column and
    /// row, as indices.
    ///
    /// ```
    /// use gol_pattern::Coordinate;
    ///
    /// assert_eq!(Coordinate::new(63, 5).within_board(64, 48)?, (63, 5));
    /// let error = Coordinate::new(-1, 5).within_board(64, 48).unwrap_err();
    /// assert_eq!(error.to_string(), "the cell (-1, 5) is outside this 64x48 board, whose top left cell is (0, 0)");
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutsideBoard`].
    #[inline]
    pub fn within_board(self, width: usize, height: usize) -> Result<(usize, usize), Error> {
        match (usize::try_from(self.x), usize::try_from(self.y)) {
            (Ok(column), Ok(row)) if column < width && row < height => Ok((column, row)),
            _ => Err(Error::OutsideBoard {
                cell: self,
                width,
                height,
            }),
        }
    }
}

impl From<Rectangle> for Bounds {
    fn from(rectangle: Rectangle) -> Self {
        Self::with_corners(rectangle.top_left.to_big(), rectangle.bottom_right.to_big())
    }
}

/// Fails if a corner is too far out for 64 bits.
impl TryFrom<&Bounds> for Rectangle {
    type Error = Error;

    fn try_from(bounds: &Bounds) -> Result<Self, Error> {
        Ok(Self::with_corners(
            small(&bounds.top_left)?,
            small(&bounds.bottom_right)?,
        ))
    }
}
