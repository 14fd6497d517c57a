//! The exact record of how the cells of a square move along one axis.
//!
//! An *axis* is a line along which spaceships move, forwards or backwards. A *glider lane* is a
//! strip, 16 cells wide, that runs along the axis. [`axis`](super::axis) says how the glider lanes
//! are numbered.

use super::axis::{GliderLaneSet, StreamAxis};

/// Which glider lanes of a square are occupied, and which way the cells on each move.
///
/// The square is run for four generations, and compared with copies of itself that are shifted
/// forwards and backwards. A border of four cells is left out, since it depends on cells outside.
///
/// An empty `backward` proves that the whole square moves forwards, and an empty `forward` proves
/// that it moves backwards. If neither set is empty, they only suggest how to split the square in
/// two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GliderLanes {
    /// The glider lanes on or beside which a cell is alive, in any of the four generations.
    pub(super) occupied: GliderLaneSet,
    /// The glider lanes whose cells seem to move forwards. What is known is only that they do not
    /// move backwards: on these lanes, the square differs from the copy that was shifted backwards.
    forward: GliderLaneSet,
    /// The glider lanes whose cells seem to move backwards, because they do not move forwards.
    backward: GliderLaneSet,
}

impl GliderLanes {
    /// The value for an empty square.
    pub(super) const NONE: Self = Self {
        occupied: 0,
        forward: 0,
        backward: 0,
    };

    /// The value for a square that holds something other than spaceships on this axis, or whose
    /// spaceships may collide.
    pub(super) const NOT_STREAMS: Self = Self {
        occupied: GliderLaneSet::MAX,
        forward: GliderLaneSet::MAX,
        backward: GliderLaneSet::MAX,
    };

    /// Returns [`Self::NOT_STREAMS`] if any glider lane is in both `forward` and `backward`.
    pub(super) fn new(
        occupied: GliderLaneSet,
        forward: GliderLaneSet,
        backward: GliderLaneSet,
    ) -> Self {
        if forward & backward != 0 {
            return Self::NOT_STREAMS;
        }
        Self {
            occupied,
            forward,
            backward,
        }
    }

    /// The form that is stored in a table. It includes the axis that the value was computed for.
    pub(super) fn to_words(self, axis: StreamAxis) -> [u64; 4] {
        [
            self.occupied,
            self.forward,
            self.backward,
            axis.number().into(),
        ]
    }

    /// The inverse of [`to_words`](Self::to_words). Returns `None` if the words are for a different
    /// axis.
    #[inline]
    pub(super) fn from_words(words: [u64; 4], axis: StreamAxis) -> Option<Self> {
        let [occupied, forward, backward, axis_number] = words;
        if axis_number != u64::from(axis.number()) {
            return None;
        }
        Some(Self {
            occupied,
            forward,
            backward,
        })
    }

    /// Whether every cell moves forwards, which is so if no glider lane shows otherwise.
    pub(super) fn proves_forward_motion(self) -> bool {
        self.backward == 0
    }

    /// Whether every cell moves backwards, which is so if no glider lane shows otherwise.
    pub(super) fn proves_backward_motion(self) -> bool {
        self.forward == 0
    }

    /// Whether some cells move forwards and others backwards.
    pub(super) fn is_two_way(self) -> bool {
        self.forward != 0 && self.backward != 0
    }

    /// The glider lanes whose cells are taken to move backwards when the square is split in two.
    /// These are the lanes in or beside `backward`, except for any in `forward`.
    pub(super) fn for_backward_layer(self) -> GliderLaneSet {
        let neighbours = self.backward.rotate_left(1) | self.backward.rotate_right(1);
        (self.backward | neighbours) & !self.forward
    }

    /// Adds the glider lanes of `part`, a smaller square within this one.
    ///
    /// The part numbers its lanes from its own top left cell, which is on lane `offset` of this
    /// square. Lane numbers are modulo 64, so rotating a set's bits adds `offset` to each number.
    pub(super) fn union_with_part(self, part: Self, offset: u32) -> Self {
        Self::new(
            self.occupied | part.occupied.rotate_left(offset),
            self.forward | part.forward.rotate_left(offset),
            self.backward | part.backward.rotate_left(offset),
        )
    }
}
