//! The hash index of a table, which finds the id of an entry from the hash of its contents.
//!
//! The index is an array of 32-bit *slots*, with open addressing and linear probing. A vacant slot
//! is 0. The number of slots is a power of two. With 2^10 slots, for example, the bits are used
//! like this:
//!
//! ```text
//!   a hash:   | position: 10 bits |         tag: 22 bits         |
//!   a slot:   |         tag: 22 bits         |    id: 10 bits    |
//! ```
//!
//! The *position* says where probing starts. The *tag* is the rest of the hash. It is stored with
//! the id, so that a probe seldom has to fetch an entry that turns out to be the wrong one.
//!
//! One XOR, `slot ^ tag`, both checks the tag and extracts the id. If the tags match, they cancel
//! and leave the id. Otherwise some high bit stays set, and the number is too large to be an id.
//!
//! The empty square needs no slot. Its hash is 0, so its tag matches any vacant slot. The id in a
//! vacant slot is 0 too, which is the empty square's id.

use gol_kernel::prefetch;

use super::id::Id;

/// The value of a slot that holds no id.
pub(super) const VACANT: u32 = 0;

/// Probing starts at the first slot of a *bucket*, whose slots [`HashIndex::guess_id`] reads
/// together. A larger bucket makes the guess right more often, but makes every guess cost more.
pub(super) const SLOTS_PER_BUCKET: usize = 2;

/// A table's slots, borrowed for lookups and insertions.
pub(super) struct HashIndex<'a> {
    slots: &'a mut [u32],
}

impl<'a> HashIndex<'a> {
    #[inline(always)]
    pub(super) fn new(slots: &'a mut [u32]) -> Self {
        Self { slots }
    }

    /// Shifts `hash` left, so that the position is in the high 32 bits and the tag is in the low
    /// 32. The number of slots is a power of two, so multiplying by it is that shift.
    #[inline(always)]
    fn position_and_tag(&self, hash: u32) -> u64 {
        u64::from(hash) * self.slots.len() as u64
    }

    /// The tag of `hash`, shifted into the high bits, where a slot stores it.
    #[inline(always)]
    pub(super) fn tag(&self, hash: u32) -> u32 {
        self.position_and_tag(hash) as u32
    }

    /// The position at which probing starts, rounded down to the start of a bucket.
    #[inline(always)]
    pub(super) fn first_position(&self, hash: u32) -> usize {
        let position = (self.position_and_tag(hash) >> 32) as usize;
        position - position % SLOTS_PER_BUCKET
    }

    /// The position to probe after `position`. The last slot is followed by the first.
    #[inline(always)]
    pub(super) fn next_position(&self, position: usize) -> usize {
        let position_mask = self.slots.len() - 1;
        (position + 1) & position_mask
    }

    #[inline(always)]
    pub(super) fn slot(&self, position: usize) -> u32 {
        self.slots[position]
    }

    /// Starts loading the first bucket for `hash` into the processor's cache.
    #[inline(always)]
    pub(super) fn prefetch_bucket(&self, hash: u32) {
        prefetch(self.slots, self.first_position(hash));
    }

    /// Probes only the first bucket for `hash`, and returns the id from a slot with a matching tag.
    /// If no tag matches, it returns a number that is too large to be an id.
    #[inline(always)]
    pub(super) fn guess_id(&self, hash: u32) -> Id {
        let (buckets, _) = self.slots.as_chunks::<SLOTS_PER_BUCKET>();
        let bucket = &buckets[self.first_position(hash) / SLOTS_PER_BUCKET];
        let tag = self.tag(hash);
        // A matching tag gives the smallest number, so `min` picks it without an `if`.
        let mut guess = Id::MAX;
        for slot in bucket {
            guess = guess.min(slot ^ tag);
        }
        guess
    }

    #[inline(always)]
    pub(super) fn set_slot(&mut self, position: usize, value: u32) {
        self.slots[position] = value;
    }

    /// Adds the id of an entry that is known not to be in the index yet.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u32, id: Id) {
        let mut position = self.first_position(hash);
        while self.slots[position] != VACANT {
            position = self.next_position(position);
        }
        self.slots[position] = self.tag(hash) | id;
    }
}
