//! The [`Position`] trait, which lets one piece of code work with both sizes of [`Coordinate`]:
//! "small" ones of 64 bits, and "big" ones of any size.
//!
//! This file also has the checks with which a *backend* (a way of storing and advancing cells)
//! refuses a cell that is too far out.

use std::fmt::Debug;
use std::hash::Hash;

use num_bigint::BigInt;

use self::sealed::Sealed;
use crate::block::set_bits;
use crate::coordinate::NEIGHBOUR_OFFSETS;
use crate::{Bounds, Coordinate, Error, Rectangle};

/// A backend with 64-bit coordinates accepts only cells that are within this distance of the origin
/// on each axis. Under a rule such as Conway's, a pattern spreads by at most one cell in a
/// generation. Overflow is then 2^62 generations away, so the backend need not check for it as it
/// runs.
const MAX_START_DISTANCE: i64 = 1 << 62;

/// A coordinate type that a backend can use: `Coordinate<i64>` or `Coordinate<BigInt>`.
pub trait Position: Clone + Ord + Hash + Debug + Send + Sync + Sealed + 'static {
    /// Converts big coordinates to this type.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if this type has 64 bits and the cell is beyond ±2^62.
    fn from_big(coordinate: &Coordinate<BigInt>) -> Result<Self, Error>;

    /// The cell in column `x` and row `y`.
    fn from_i64(x: i64, y: i64) -> Self;

    /// Converts this position to big coordinates.
    fn to_big(&self) -> Coordinate<BigInt>;

    /// The position `dx` to the right and `dy` down, or `None` if that overflows this type.
    fn offset(&self, dx: i64, dy: i64) -> Option<Self>;

    /// The column, as a plain integer.
    ///
    /// # Errors
    /// If the cell does not fit in 64-bit coordinates, even if only its row is too far out.
    /// [`to_big`](Self::to_big) always works.
    fn x(&self) -> Result<i64, Error> {
        Ok(require_small(self)?.x)
    }

    /// The row, as a plain integer.
    ///
    /// # Errors
    /// If the cell does not fit in 64-bit coordinates, even if only its column is too far out.
    fn y(&self) -> Result<i64, Error> {
        Ok(require_small(self)?.y)
    }
}

/// Converts a position to 64-bit coordinates, or gives an error that names the cell.
fn require_small(cell: &impl Position) -> Result<Coordinate, Error> {
    cell.to_small().ok_or_else(|| {
        let message = format!("the cell {cell} is too far out for 64-bit integers");
        Error::SizeLimit(message)
    })
}

pub(crate) mod sealed {
    use std::fmt::Display;

    use num_bigint::BigInt;

    use crate::Coordinate;

    /// Stops other crates from implementing `Position`, and has the conversions that only this
    /// crate needs.
    pub trait Sealed: Sized + Display {
        /// Converts big coordinates to this type, or returns `None` if they overflow it. Unlike
        /// `Position::from_big`, this accepts the whole range of the type.
        fn from_big_in_full_range(coordinate: &Coordinate<BigInt>) -> Option<Self>;

        /// Converts this position to 64-bit coordinates, or returns `None` if it overflows them.
        fn to_small(&self) -> Option<Coordinate>;
    }
}

impl Sealed for Coordinate {
    fn from_big_in_full_range(coordinate: &Coordinate<BigInt>) -> Option<Self> {
        coordinate.to_small()
    }

    fn to_small(&self) -> Option<Coordinate> {
        Some(*self)
    }
}

impl Position for Coordinate {
    #[inline]
    fn from_i64(x: i64, y: i64) -> Self {
        Self::new(x, y)
    }

    fn from_big(coordinate: &Coordinate<BigInt>) -> Result<Self, Error> {
        match coordinate.to_small() {
            Some(small) => small.within_range(),
            None => Err(Error::OutOfRange(coordinate.clone())),
        }
    }

    fn to_big(&self) -> Coordinate<BigInt> {
        Coordinate::new(self.x.into(), self.y.into())
    }

    #[inline]
    fn offset(&self, dx: i64, dy: i64) -> Option<Self> {
        let x = self.x.checked_add(dx)?;
        let y = self.y.checked_add(dy)?;
        Some(Self::new(x, y))
    }
}

impl Sealed for Coordinate<BigInt> {
    fn from_big_in_full_range(coordinate: &Coordinate<BigInt>) -> Option<Self> {
        Some(coordinate.clone())
    }

    fn to_small(&self) -> Option<Coordinate> {
        let x = i64::try_from(&self.x).ok()?;
        let y = i64::try_from(&self.y).ok()?;
        Some(Coordinate::new(x, y))
    }
}

impl Position for Coordinate<BigInt> {
    fn from_i64(x: i64, y: i64) -> Self {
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
    /// The eight cells around this one, except any whose coordinates would overflow `T`.
    pub fn neighbours(&self) -> impl Iterator<Item = Self> + use<T> {
        let centre = self.clone();
        NEIGHBOUR_OFFSETS
            .into_iter()
            .filter_map(move |(dx, dy)| centre.offset(dx, dy))
    }

    /// This cell and its [neighbours](Self::neighbours): the cells whose next state this cell can
    /// affect.
    pub fn neighbourhood(&self) -> impl Iterator<Item = Self> + use<T> {
        std::iter::once(self.clone()).chain(self.neighbours())
    }

    /// For backends: lists the alive cells of a bitmap whose top left cell is at this position.
    /// Each `u64` is a row of 64 cells, with the lowest bit leftmost. Cells whose coordinates would
    /// overflow `T` are left out.
    pub fn cells_in_rows<R: IntoIterator<Item = u64>>(
        self,
        rows: R,
    ) -> impl Iterator<Item = Self> + use<T, R> {
        let numbered_rows = rows.into_iter().zip(0..);
        let offsets = numbered_rows.flat_map(|(row, dy)| set_bits(row).map(move |dx| (dx, dy)));
        offsets.filter_map(move |(dx, dy)| self.offset(dx.into(), dy))
    }
}

impl Coordinate {
    /// Checks that a backend with 64-bit coordinates may start with this cell, and returns the
    /// cell. The limit leaves the pattern room to grow without overflow.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if either coordinate is beyond ±2^62.
    pub fn within_range(self) -> Result<Self, Error> {
        let allowed = -MAX_START_DISTANCE..=MAX_START_DISTANCE;
        if allowed.contains(&self.x) && allowed.contains(&self.y) {
            Ok(self)
        } else {
            Err(Error::OutOfRange(self.to_big()))
        }
    }

    /// For a backend that stores a fixed rectangle of cells, its *board*: checks that this cell is
    /// on the board, whose top left cell is (0, 0). Returns the cell's column and row, as indices.
    ///
    /// ```
    /// use gol_pattern::Coordinate;
    ///
    /// assert_eq!(Coordinate::new(63, 5).within_board(64, 48)?, (63, 5));
    /// let error = Coordinate::new(-1, 5).within_board(64, 48).unwrap_err();
    /// assert_eq!(
    ///     error.to_string(),
    ///     "the cell (-1, 5) is outside this 64x48 board, whose top left cell is (0, 0)"
    /// );
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutsideBoard`] if the cell is not on the board.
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

/// Fails if a corner does not fit in 64 bits.
impl TryFrom<&Bounds> for Rectangle {
    type Error = Error;

    fn try_from(bounds: &Bounds) -> Result<Self, Error> {
        let top_left = require_small(&bounds.top_left)?;
        let bottom_right = require_small(&bounds.bottom_right)?;
        Ok(Self::with_corners(top_left, bottom_right))
    }
}
