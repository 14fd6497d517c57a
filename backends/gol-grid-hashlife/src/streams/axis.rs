//! The four axes along which spaceships are detected, and the *glider lanes* along each axis.
//!
//! A glider lane is a strip, 16 cells wide, that runs along an axis. So a spaceship that moves on
//! the axis stays on the same glider lanes. The glider lanes are numbered from the top left cell of
//! a square, modulo 64, so that a set of them fits in one word. Distant glider lanes can thus share
//! a number. That can make two streams seem to touch, which loses a shortcut but never gives a
//! wrong result.

use gol_core::Block;

/// Only spaceships that repeat after this many generations are detected. Under Conway's rule, they
/// include the glider and the lightweight, middleweight and heavyweight spaceships.
pub(super) const SPACESHIP_PERIOD: usize = 4;

/// The width of a glider lane, in cells. Narrower ones would separate streams that are closer
/// together, but their numbers would repeat sooner, which loses more shortcuts than it gains.
const GLIDER_LANE_WIDTH: u32 = 16;
/// Glider lanes are numbered modulo this.
const GLIDER_LANE_COUNT: u32 = GliderLaneSet::BITS;
/// The greatest difference in [`StreamAxis::sideways_position`] between a cell and its neighbour.
/// For example, `x + y` is 2 greater for the neighbour to the south-east.
const NEIGHBOUR_DISTANCE: u32 = 2;

/// A set of glider lanes, in which bit `i` stands for glider lane `i`.
pub(super) type GliderLaneSet = u64;

/// How many cells a spaceship moves right and down in [`SPACESHIP_PERIOD`] generations.
#[derive(Clone, Copy)]
pub(super) struct Velocity {
    pub(super) dx: isize,
    pub(super) dy: isize,
}

impl Velocity {
    pub(super) fn reversed(self) -> Self {
        Self {
            dx: -self.dx,
            dy: -self.dy,
        }
    }
}

/// A line along which spaceships move, either forwards or backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StreamAxis {
    /// Forwards is south-east.
    Diagonal = 0,
    /// Forwards is north-east.
    AntiDiagonal = 1,
    /// Forwards is east.
    Horizontal = 2,
    /// Forwards is south.
    Vertical = 3,
}

impl StreamAxis {
    pub(super) const ALL: [Self; 4] = [
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::Horizontal,
        Self::Vertical,
    ];

    /// The number, from 0 to 3, by which the axis is stored.
    #[inline]
    pub(super) fn number(self) -> u32 {
        self as u32
    }

    /// The inverse of [`number`](Self::number).
    #[inline]
    pub(super) fn from_number(number: u32) -> Self {
        match number {
            0 => Self::Diagonal,
            1 => Self::AntiDiagonal,
            2 => Self::Horizontal,
            _ => Self::Vertical,
        }
    }

    /// The velocity of a glider on a diagonal axis, or of a lightweight spaceship on the others.
    pub(super) fn forward_velocity(self) -> Velocity {
        match self {
            Self::Diagonal => Velocity { dx: 1, dy: 1 },
            Self::AntiDiagonal => Velocity { dx: 1, dy: -1 },
            Self::Horizontal => Velocity { dx: 2, dy: 0 },
            Self::Vertical => Velocity { dx: 0, dy: 2 },
        }
    }

    /// The position of a cell across the axis. Moving along the axis does not change it.
    #[inline]
    fn sideways_position(self, x: u32, y: u32) -> u32 {
        match self {
            Self::Diagonal => x.wrapping_sub(y),
            Self::AntiDiagonal => x.wrapping_add(y),
            Self::Horizontal => y,
            Self::Vertical => x,
        }
    }

    #[inline]
    pub(super) fn glider_lane_of_cell(self, x: u32, y: u32) -> u32 {
        glider_lane_at(self.sideways_position(x, y))
    }

    /// The glider lane of a square's top left cell. The square is 2^`level` cells across, and
    /// `column` and `row` are counted in squares of that size.
    #[inline]
    pub(super) fn glider_lane_at_corner(self, level: u32, column: usize, row: usize) -> u32 {
        // The high bits of the coordinates may be lost, since the answer is modulo a power of two.
        let x = (column as u32).unbounded_shl(level);
        let y = (row as u32).unbounded_shl(level);
        self.glider_lane_of_cell(x, y)
    }

    /// The glider lanes that hold an alive cell or a neighbour of one. If these sets are disjoint
    /// for two blocks, then no cell has an alive neighbour in both blocks.
    pub(super) fn glider_lanes_near(self, cells: &Block) -> GliderLaneSet {
        let mut glider_lanes = 0;
        for (y, &row) in (0..).zip(cells) {
            let mut remaining = row;
            while remaining != 0 {
                let x = remaining.trailing_zeros();
                let position = self.sideways_position(x, y);
                // Glider lanes are wide, so the two outermost neighbours cover everything between.
                glider_lanes |= 1 << glider_lane_at(position.wrapping_sub(NEIGHBOUR_DISTANCE));
                glider_lanes |= 1 << glider_lane_at(position.wrapping_add(NEIGHBOUR_DISTANCE));
                remaining &= remaining - 1; // Clears the lowest set bit.
            }
        }
        glider_lanes
    }
}

#[inline]
fn glider_lane_at(sideways_position: u32) -> u32 {
    (sideways_position / GLIDER_LANE_WIDTH) % GLIDER_LANE_COUNT
}
