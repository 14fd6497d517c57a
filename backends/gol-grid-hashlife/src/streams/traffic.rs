//! What a square remembers of its ships.

use super::lanes::Headings;
use crate::store::{EMPTY, Id, Link, UNKNOWN};

/// What a square remembers of its ships, in one word.
#[derive(Clone, Copy)]
pub(crate) struct Traffic {
    pub(crate) headings: Headings,
    /// In the table of lanes, or [`EMPTY`] if they are not known.
    pub(crate) lanes: Id,
}

impl Traffic {
    pub(super) const JAMMED: Self = Self {
        headings: Headings::JAMMED,
        lanes: EMPTY,
    };
    /// The word has no room for more.
    pub(super) const MAX_LANES: Id = (1 << 24) - 1;

    #[inline]
    pub(crate) fn read(link: &Link) -> Option<Self> {
        let word = link.get();
        (word != UNKNOWN).then_some(Self {
            headings: Headings(word as u8),
            lanes: word >> 8,
        })
    }

    #[inline]
    pub(crate) fn write(self, link: &Link) {
        link.set((self.lanes << 8) | Id::from(self.headings.0));
    }
}
