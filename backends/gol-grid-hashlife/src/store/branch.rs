//! A *branch*: a square of the quadtree that is made of four smaller squares, with the values that
//! are cached for it.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::atomic_buffer::OnlyAtomics;
use super::entry::TableEntry;
use super::id::{PENDING, UNKNOWN};
use super::quadrants::Quadrants;
use super::threading::Threading;

/// The number of 64-bit words that the ids of four quadrants take.
pub(super) const WORDS_PER_BRANCH: usize = 2;

/// A square that is made of four smaller ones.
///
/// Zeroed memory is a valid empty square: its quadrants and its result all have id 0, which is
/// [`EMPTY`](super::EMPTY).
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Branch {
    quadrants: [AtomicU64; WORDS_PER_BRANCH],
    /// The id of the square's future: for a square of width `w`, the central square of width `w/2`,
    /// after `w/4` generations.
    pub(crate) result: CachedValue,
    /// A packed [`StreamInfo`](crate::streams::StreamInfo), which says how the square's spaceships
    /// move.
    pub(crate) stream_info: CachedValue,
}

#[expect(unsafe_code, reason = "the compiler cannot check the layout")]
// SAFETY: `Branch` is `repr(C)`, with two atomics of eight bytes and then two of four.
unsafe impl OnlyAtomics for Branch {}

impl Branch {
    /// The ids of the four quadrants.
    ///
    /// An [`Overlay`](crate::streams::Overlay), which is a square made of two streams of
    /// spaceships, is also stored as a branch. Its four numbers are the overlay's fields, and not
    /// quadrants.
    #[inline]
    pub(crate) fn quadrants(&self) -> Quadrants {
        bytemuck::cast(self.contents())
    }
}

impl TableEntry<WORDS_PER_BRANCH> for Branch {
    #[inline]
    fn words(&self) -> &[AtomicU64; WORDS_PER_BRANCH] {
        &self.quadrants
    }

    #[inline]
    fn initialise(&self, contents: &[u64; WORDS_PER_BRANCH]) {
        self.quadrants.initialise(contents);
        self.result.0.store(UNKNOWN, Relaxed);
        self.stream_info.0.store(UNKNOWN, Relaxed);
    }
}

/// A value that is [`UNKNOWN`] until one thread computes it, after which any thread may read it.
///
/// The value holds the id of a table entry. `set` releases and `get` acquires, so a thread that
/// reads the id also sees that entry's contents.
#[derive(Debug)]
#[repr(transparent)]
pub(crate) struct CachedValue(AtomicU32);

impl CachedValue {
    #[inline]
    pub(crate) fn get(&self) -> u32 {
        self.0.load(Acquire)
    }

    #[inline]
    pub(crate) fn set(&self, value: u32) {
        self.0.store(value, Release);
    }

    /// Changes the value from [`UNKNOWN`] to [`PENDING`], and leaves any other value alone.
    ///
    /// Returns `true` if it made the change. The caller must then compute the value.
    #[inline]
    pub(crate) fn try_claim(&self, threading: Threading) -> bool {
        let value = self.0.load(Relaxed);
        match threading {
            Threading::Multiple => {
                if value != UNKNOWN {
                    return false;
                }
                let exchange = self.0.compare_exchange(UNKNOWN, PENDING, Relaxed, Relaxed);
                exchange.is_ok()
            }
            Threading::Single => {
                // Only `UNKNOWN` is greater than `PENDING`, so `min` changes no other value. This
                // avoids an `if`.
                self.0.store(value.min(PENDING), Relaxed);
                value == UNKNOWN
            }
        }
    }
}
