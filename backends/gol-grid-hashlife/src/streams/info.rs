//! What a square caches about the spaceships in it: which way they move, and on which
//! [glider lanes](super::glider_lanes).
//!
//! The two parts are packed into the 32 bits of [`Branch::stream_info`]:
//!
//! ```text
//!   | glider_lanes_id: 24 bits | directions: 8 bits |
//! ```

use super::directions::Directions;
use crate::store::{Branch, EMPTY, Id, UNKNOWN};

const DIRECTION_BITS: u32 = u8::BITS;
const GLIDER_LANES_ID_BITS: u32 = u32::BITS - DIRECTION_BITS;

/// The unpacked form of [`Branch::stream_info`].
#[derive(Clone, Copy)]
pub(crate) struct StreamInfo {
    pub(super) directions: Directions,
    /// The id of the square's [`GliderLanes`](super::glider_lanes::GliderLanes) in their table, or
    /// [`EMPTY`] if they have not been computed.
    pub(crate) glider_lanes_id: Id,
}

impl StreamInfo {
    /// The value for a square that holds anything other than streams of spaceships on one axis.
    pub(super) const NOT_STREAMS: Self = Self {
        directions: Directions::NOT_STREAMS,
        glider_lanes_id: EMPTY,
    };

    /// `glider_lanes_id` must be less than this, so that it fits in its bits and the packed value
    /// is never [`UNKNOWN`], which has every bit set.
    pub(super) const GLIDER_LANES_ID_LIMIT: Id = (1 << GLIDER_LANES_ID_BITS) - 1;

    /// Reads the value that is cached in `branch`, if there is one.
    #[inline]
    pub(crate) fn load(branch: &Branch) -> Option<Self> {
        let packed = branch.stream_info;
        if packed == UNKNOWN {
            return None;
        }
        Some(Self {
            directions: Directions::from_bits(packed as u8),
            glider_lanes_id: packed >> DIRECTION_BITS,
        })
    }

    /// Caches this value in `branch`.
    #[inline]
    pub(crate) fn store(self, branch: &mut Branch) {
        let packed = (self.glider_lanes_id << DIRECTION_BITS) | u32::from(self.directions.bits());
        branch.stream_info = packed;
    }
}
