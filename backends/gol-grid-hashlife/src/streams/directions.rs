//! A first guess at the directions in which the spaceships in a square move. It is cheap enough to
//! compute for every square, and rules out most squares before the costlier exact check.

use super::axis::StreamAxis;

const BITS_PER_AXIS: u32 = 2;
const FORWARD_BIT: u8 = 0b01;
const BACKWARD_BIT: u8 = 0b10;
/// The forward bits of all four axes.
const ALL_FORWARD_BITS: u8 = 0b0101_0101;

/// A set of directions. Each of the four axes along which spaceships move has two bits, one for
/// forwards and one for backwards. Axis 0 has the lowest two bits.
///
/// A set holds directions on one axis only. Mixing two axes gives [`Self::NOT_STREAMS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Directions {
    bits: u8,
}

impl Directions {
    /// No direction is known: the square is empty, or shows too little of a spaceship to tell.
    pub(super) const NONE_KNOWN: Self = Self { bits: 0 };
    /// The square holds something other than spaceships on one axis.
    pub(super) const NOT_STREAMS: Self = Self { bits: u8::MAX };

    pub(super) fn forwards(axis: StreamAxis) -> Self {
        Self::on_axis(axis, FORWARD_BIT)
    }

    pub(super) fn backwards(axis: StreamAxis) -> Self {
        Self::on_axis(axis, BACKWARD_BIT)
    }

    pub(super) fn both_ways(axis: StreamAxis) -> Self {
        Self::on_axis(axis, FORWARD_BIT | BACKWARD_BIT)
    }

    fn on_axis(axis: StreamAxis, axis_bits: u8) -> Self {
        Self::from_bits(axis_bits << (BITS_PER_AXIS * axis.number()))
    }

    #[inline]
    pub(super) fn bits(self) -> u8 {
        self.bits
    }

    /// The inverse of [`bits`](Self::bits).
    #[inline]
    pub(super) fn from_bits(bits: u8) -> Self {
        Self { bits }
    }

    /// Makes a set from the bitwise OR of several sets. If they are on different axes, the result
    /// is [`Self::NOT_STREAMS`].
    #[inline]
    pub(super) fn from_merged_bits(bits: u8) -> Self {
        // In `axes`, an axis's forward bit is set if anything moves either way along that axis.
        let axes = (bits | (bits >> 1)) & ALL_FORWARD_BITS;
        // `x & (x - 1)` clears the lowest set bit of `x`.
        let has_at_most_one_axis = (axes & axes.wrapping_sub(1)) == 0;
        if has_at_most_one_axis {
            Self { bits }
        } else {
            Self::NOT_STREAMS
        }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self::from_merged_bits(self.bits | other.bits)
    }

    /// The axis, if spaceships move both ways along it.
    #[inline]
    pub(super) fn two_way_axis(self) -> Option<StreamAxis> {
        // Only one axis has bits, so two adjacent bits must be its two directions.
        let has_adjacent_bits = (self.bits & (self.bits >> 1)) != 0;
        if self == Self::NOT_STREAMS || !has_adjacent_bits {
            return None;
        }
        let axis_number = self.bits.trailing_zeros() / BITS_PER_AXIS;
        Some(StreamAxis::from_number(axis_number))
    }
}
