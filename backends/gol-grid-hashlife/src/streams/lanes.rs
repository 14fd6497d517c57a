//! Which way the ships in a square move, and on which lanes.
//!
//! A *lane* is a strip 16 cells wide along an [`Axis`]. Lanes are counted from the square's first
//! cell, modulo 64, so a set of them is one word. Far lanes that share a number only cost a
//! shortcut.

use gol_core::Block;

/// Narrower lanes tell closer streams apart, but their numbers repeat sooner, which costs more.
const LANE_WIDTH: u32 = 16;
/// Two cells with a neighbour in common are at most twice this far apart, measured across any axis.
const REACH: u32 = 2;

/// A line along which ships move: forwards, or backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Axis(pub(super) u8);

impl Axis {
    pub(super) const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// How far a ship moves forwards in four generations.
    pub(super) fn velocity(self) -> (i32, i32) {
        [(1, 1), (1, -1), (2, 0), (0, 2)][usize::from(self.0)]
    }

    /// The lane of a cell.
    #[inline]
    pub(super) fn lane(self, x: u32, y: u32) -> u32 {
        lane_of(self.across(x, y))
    }

    #[inline]
    fn across(self, x: u32, y: u32) -> u32 {
        [x.wrapping_sub(y), x.wrapping_add(y), y, x][usize::from(self.0)]
    }

    /// The lane of the cell that is `x` and `y` times 2^`level` cells from the first.
    #[inline]
    pub(super) fn lane_at(self, level: u32, x: u32, y: u32) -> u32 {
        self.lane(x.unbounded_shl(level), y.unbounded_shl(level))
    }

    /// The lanes within reach of the alive cells. If two sets of cells share none, no cell has a
    /// neighbour in both.
    pub(super) fn lanes_of(self, cells: &Block) -> u64 {
        let mut lanes = 0;
        for (mut row, y) in cells.iter().copied().zip(0..) {
            while row != 0 {
                let across = self.across(row.trailing_zeros(), y);
                lanes |= (1 << lane_of(across.wrapping_sub(REACH)))
                    | (1 << lane_of(across.wrapping_add(REACH)));
                row &= row - 1;
            }
        }
        lanes
    }
}

#[inline]
fn lane_of(across: u32) -> u32 {
    across / LANE_WIDTH % u64::BITS
}

/// A first guess at the ways that a square's ships go: two bits for each axis. It is cheap enough
/// for every square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Headings(pub(crate) u8);

impl Headings {
    /// Of a square that holds more than ships on one axis.
    pub(super) const JAMMED: Self = Self(u8::MAX);

    pub(super) fn new(axis: Axis, forward: bool, backward: bool) -> Self {
        Self((u8::from(forward) | (u8::from(backward) << 1)) << (2 * axis.0))
    }

    #[inline]
    pub(super) fn with(self, other: Self) -> Self {
        let both = self.0 | other.0;
        let axes = (both | (both >> 1)) & 0b0101_0101;
        if axes & axes.wrapping_sub(1) != 0 {
            Self::JAMMED
        } else {
            Self(both)
        }
    }

    /// The axis, if ships go both ways along it.
    #[inline]
    pub(super) fn two_way(self) -> Option<Axis> {
        (self != Self::JAMMED && self.0 & (self.0 >> 1) != 0)
            .then(|| Axis(self.0.trailing_zeros() as u8 / 2))
    }
}

/// How a square moves along one axis.
///
/// If no lane is `backward`, it is *proved* that four generations move the whole square forwards,
/// but for a border of four cells; and likewise the other way. Lanes that go both ways are only a
/// hint, of how to split the square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lanes {
    /// Those on which any cell is alive, in any of those generations.
    pub(super) occupied: u64,
    /// Those on which something does not move backwards.
    pub(super) forward: u64,
    /// Those on which something does not move forwards.
    pub(super) backward: u64,
}

impl Lanes {
    /// Of a square that holds more than ships on this axis, or whose ships may touch.
    pub(super) const JAMMED: Self = Self {
        occupied: u64::MAX,
        forward: u64::MAX,
        backward: u64::MAX,
    };

    pub(super) fn new(occupied: u64, forward: u64, backward: u64) -> Self {
        if forward & backward == 0 {
            Self {
                occupied,
                forward,
                backward,
            }
        } else {
            Self::JAMMED
        }
    }

    /// As they are stored, with their axis.
    pub(super) fn to_words(self, axis: Axis) -> [u64; 4] {
        [self.occupied, self.forward, self.backward, axis.0.into()]
    }

    /// `None` if they were stored for another axis.
    #[inline]
    pub(super) fn from_words(
        [occupied, forward, backward, along]: [u64; 4],
        axis: Axis,
    ) -> Option<Self> {
        (along == u64::from(axis.0)).then_some(Self {
            occupied,
            forward,
            backward,
        })
    }

    pub(super) fn is_two_way(self) -> bool {
        self.forward != 0 && self.backward != 0
    }

    /// The lanes whose cells are taken to go backwards, when the square is split.
    pub(super) fn of_second_layer(self) -> u64 {
        (self.backward | self.backward.rotate_left(1) | self.backward.rotate_right(1))
            & !self.forward
    }

    /// With those of a smaller square, whose first cell is on this lane.
    pub(super) fn with(self, part: Self, first: u32) -> Self {
        let [occupied, forward, backward] =
            [part.occupied, part.forward, part.backward].map(|set| set.rotate_left(first));
        Self::new(
            self.occupied | occupied,
            self.forward | forward,
            self.backward | backward,
        )
    }
}
