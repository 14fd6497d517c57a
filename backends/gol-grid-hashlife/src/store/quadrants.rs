//! The geometry of the quadtree: a square's four quadrants, and its sixteen *sub-quadrants*, which
//! are the quadrants of those quadrants.
//!
//! ```text
//!     quadrants               sub-quadrants
//!
//!   +-----+-----+     +-------------+-------------+
//!   | nw  | ne  |     | nw.nw nw.ne | ne.nw ne.ne |
//!   |     |     |     | nw.sw nw.se | ne.sw ne.se |
//!   +-----+-----+     +-------------+-------------+
//!   | sw  | se  |     | sw.nw sw.ne | se.nw se.ne |
//!   |     |     |     | sw.sw sw.se | se.sw se.se |
//!   +-----+-----+     +-------------+-------------+
//! ```

use bytemuck::{Pod, Zeroable};

use super::id::{EMPTY, Id};

/// The column and row of each quadrant, in the order of [`Quadrants::to_array`].
pub(crate) const QUADRANT_OFFSETS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// The ids of the four quadrants of a square.
///
/// A hash table stores the four ids as two 64-bit words, and the alignment allows that cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(8))]
pub(crate) struct Quadrants {
    pub(crate) nw: Id,
    pub(crate) ne: Id,
    pub(crate) sw: Id,
    pub(crate) se: Id,
}

impl Quadrants {
    pub(crate) const EMPTY: Self = Self::new(EMPTY, EMPTY, EMPTY, EMPTY);

    #[inline(always)]
    pub(crate) const fn new(nw: Id, ne: Id, sw: Id, se: Id) -> Self {
        Self { nw, ne, sw, se }
    }

    #[inline(always)]
    pub(crate) fn from_array([nw, ne, sw, se]: [Id; 4]) -> Self {
        Self { nw, ne, sw, se }
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [Id; 4] {
        [self.nw, self.ne, self.sw, self.se]
    }

    /// The 2x2 group of ids that starts at column `x` and row `y` of `grid`, which is stored row by
    /// row.
    #[inline]
    pub(crate) fn from_grid(grid: &[Id], grid_width: usize, x: usize, y: usize) -> Self {
        let nw = y * grid_width + x;
        let sw = nw + grid_width;
        Self::new(grid[nw], grid[nw + 1], grid[sw], grid[sw + 1])
    }

    /// Converts quadrants in which `None` stands for the empty square.
    #[inline]
    pub(super) fn from_options(quadrants: [Option<&Id>; 4]) -> Self {
        Self::from_array(quadrants.map(|quadrant| quadrant.copied().unwrap_or(EMPTY)))
    }
}

/// The ids of the sixteen sub-quadrants of a square, grouped by quadrant.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SubQuadrants {
    pub(crate) nw: Quadrants,
    pub(crate) ne: Quadrants,
    pub(crate) sw: Quadrants,
    pub(crate) se: Quadrants,
}

impl SubQuadrants {
    /// The number of ids in each row of [`to_grid`](Self::to_grid).
    pub(crate) const GRID_WIDTH: usize = 4;

    /// The square that has `middle` in its middle, and is empty elsewhere.
    pub(super) fn empty_around(middle: Quadrants) -> Self {
        let mut square = Self {
            nw: Quadrants::EMPTY,
            ne: Quadrants::EMPTY,
            sw: Quadrants::EMPTY,
            se: Quadrants::EMPTY,
        };
        square.nw.se = middle.nw;
        square.ne.sw = middle.ne;
        square.sw.ne = middle.sw;
        square.se.nw = middle.se;
        square
    }

    /// The half-size square in the middle.
    #[inline(always)]
    pub(crate) fn middle(&self) -> Quadrants {
        Quadrants::new(self.nw.se, self.ne.sw, self.sw.ne, self.se.nw)
    }

    /// The five half-size squares that lie across the borders between the quadrants. Together with
    /// the quadrants, they are the nine overlapping squares of the HashLife recursion.
    #[inline]
    pub(crate) fn squares_between_quadrants(&self) -> [Quadrants; 5] {
        let Self { nw, ne, sw, se } = self;
        let north = Quadrants::new(nw.ne, ne.nw, nw.se, ne.sw);
        let west = Quadrants::new(nw.sw, nw.se, sw.nw, sw.ne);
        let east = Quadrants::new(ne.sw, ne.se, se.nw, se.ne);
        let south = Quadrants::new(sw.ne, se.nw, sw.se, se.sw);
        [north, west, self.middle(), east, south]
    }

    /// The sixteen ids, row by row.
    #[inline]
    #[rustfmt::skip]
    pub(crate) fn to_grid(self) -> [Id; 16] {
        let Self { nw, ne, sw, se } = self;
        [
            nw.nw, nw.ne, ne.nw, ne.ne,
            nw.sw, nw.se, ne.sw, ne.se,
            sw.nw, sw.ne, se.nw, se.ne,
            sw.sw, sw.se, se.sw, se.se,
        ]
    }
}
