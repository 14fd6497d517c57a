//! A *branch*: a square of the quadtree that is made of four smaller squares, with the values that
//! are cached for it.

use bytemuck::{Pod, Zeroable};

use super::entry::TableEntry;
use super::id::{Id, UNKNOWN};
use super::quadrants::Quadrants;

/// The number of 64-bit words that the ids of four quadrants take.
pub(super) const WORDS_PER_BRANCH: usize = 2;

/// A square that is made of four smaller ones.
///
/// Zeroed memory is a valid empty square: its quadrants and its result all have id 0, which is
/// [`EMPTY`](super::EMPTY).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Branch {
    /// An [`Overlay`](crate::streams::Overlay), which is a square made of two streams of
    /// spaceships, is also stored as a branch. It has its own fields here, and not quadrants.
    pub(crate) quadrants: Quadrants,
    /// The id of the square's future: for a square of width `w`, the central square of width `w/2`,
    /// after `w/4` generations. It is [`UNKNOWN`] until it is computed.
    pub(crate) result: Id,
    /// A packed [`StreamInfo`](crate::streams::StreamInfo), which says how the square's spaceships
    /// move. It is [`UNKNOWN`] until it is computed.
    pub(crate) stream_info: u32,
}

impl TableEntry<WORDS_PER_BRANCH> for Branch {
    #[inline]
    fn with_contents(contents: &[u64; WORDS_PER_BRANCH]) -> Self {
        Self {
            quadrants: bytemuck::cast(*contents),
            result: UNKNOWN,
            stream_info: UNKNOWN,
        }
    }

    #[inline]
    fn contents(&self) -> &[u64; WORDS_PER_BRANCH] {
        bytemuck::cast_ref(&self.quadrants)
    }
}
