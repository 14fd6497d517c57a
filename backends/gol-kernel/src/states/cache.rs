//! A cache of a rule's answers: for a 3x3 neighbourhood of states, the centre cell's next state.
//!
//! The states of the eight neighbours are packed into one word, and that word is hashed. The top 16
//! bits of the hash, mixed with the centre cell's state, choose a *bucket* of two entries. An entry
//! is a single atomic word, so threads share the cache with no lock:
//!
//! ```text
//! bits 63..16                     bits 15..8           bits 7..0
//! the other 48 bits of the hash | the centre's state | its next state
//! \_______________________ key ______________________/
//! ```
//!
//! The hash is reversible, so a bucket and a key together identify one neighbourhood. An entry
//! whose key matches is therefore always the right answer. An entry of 0 is empty.

use std::cell::RefCell;
use std::iter::repeat_with;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use gol_core::Transition;

/// The number of bits of the hash that choose a bucket. Those bits need not be stored, which is
/// what leaves room in an entry for two states.
const BUCKET_BITS: u32 = 16;
const BUCKET_COUNT: usize = 1 << BUCKET_BITS;
/// 2^64 divided by the golden ratio. It is odd, so multiplying by it is reversible.
const HASH_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
/// For each byte of the packed neighbours, the neighbour's position in the 3x3 square, in reading
/// order. The row above comes first, then the row below, and then west and east.
const NEIGHBOUR_POSITIONS: [usize; 8] = [0, 1, 2, 6, 7, 8, 3, 5];

#[derive(Debug, Default)]
struct Bucket {
    newer: AtomicU64,
    older: AtomicU64,
}

/// A rule, and the answers that it has recently given.
pub(super) struct TransitionCache {
    rule: Transition,
    /// A mask of those bytes of the packed neighbours that the rule depends on.
    neighbour_mask: u64,
    buckets: Box<[Bucket; BUCKET_COUNT]>,
}

impl TransitionCache {
    /// The size of the cache on the heap.
    pub(super) const BYTES: usize = BUCKET_COUNT * size_of::<Bucket>();

    /// The cache that this thread used last, if it is for the same rule, or else a new one.
    ///
    /// Making and filling a cache takes as long as running a small pattern for thousands of
    /// generations. So each thread keeps its last cache for the next pattern that it loads.
    pub(super) fn shared(rule: Transition) -> Arc<Self> {
        thread_local! {
            static LAST_USED: RefCell<Option<Arc<TransitionCache>>> = const { RefCell::new(None) };
        }
        LAST_USED.with_borrow_mut(|last_used| {
            last_used.take_if(|cache| cache.rule != rule);
            Arc::clone(last_used.get_or_insert_with(|| Arc::new(Self::new(rule))))
        })
    }

    pub(super) fn rule(&self) -> &Transition {
        &self.rule
    }

    fn new(rule: Transition) -> Self {
        let mut mask_bytes = [0; 8];
        for (byte, position) in mask_bytes.iter_mut().zip(NEIGHBOUR_POSITIONS) {
            if is_neighbour(&rule, position) {
                *byte = u8::MAX;
            }
        }
        // The buckets are too large to be built on the stack and then moved into a box.
        let buckets: Box<[Bucket]> = repeat_with(Bucket::default).take(BUCKET_COUNT).collect();
        Self {
            rule,
            neighbour_mask: u64::from_le_bytes(mask_bytes),
            buckets: buckets.try_into().expect("the slice has the right length"),
        }
    }

    /// The next state of the centre of 3x3 cells. Each argument is a row of three states, one in
    /// each byte, with the leftmost in the lowest byte. The high byte is ignored.
    #[inline(always)]
    pub(super) fn next_state(&self, above: u32, middle: u32, below: u32) -> u8 {
        let neighbours = pack_neighbours(above, middle, below) & self.neighbour_mask;
        // The centre's state is in bits 8 to 15 of `middle`, and of an entry too.
        let centre = u64::from(middle) & 0xFF00;
        // Without the added 1, a neighbourhood that is all in state 0 could have the entry 0, which
        // means that the entry is empty.
        let hash = neighbours.wrapping_add(1).wrapping_mul(HASH_MULTIPLIER);
        let top_bits_of_hash = hash >> (u64::BITS - BUCKET_BITS);
        // Without `centre`, cells that differ only in their own state would compete for a bucket.
        let bucket_index = top_bits_of_hash ^ centre;
        let bucket = &self.buckets[bucket_index as usize];
        let key = (hash << BUCKET_BITS) | centre;

        let entry = bucket.newer.load(Relaxed);
        if has_key(entry, key) {
            entry as u8
        } else {
            self.next_state_after_miss(bucket, key, neighbours)
        }
    }

    /// Tries the bucket's older entry. If that misses too, asks the rule and caches the answer.
    #[cold]
    fn next_state_after_miss(&self, bucket: &Bucket, key: u64, neighbours: u64) -> u8 {
        let entry = bucket.older.load(Relaxed);
        if has_key(entry, key) {
            return entry as u8;
        }

        let centre_state = (key >> 8) as u8;
        let mut cells = [centre_state; 9];
        let neighbour_states = neighbours.to_le_bytes();
        for (position, state) in NEIGHBOUR_POSITIONS.into_iter().zip(neighbour_states) {
            cells[position] = state;
        }
        let next_state = self.rule.next(cells);

        bucket.older.store(bucket.newer.load(Relaxed), Relaxed);
        bucket.newer.store(key | u64::from(next_state), Relaxed);
        next_state
    }
}

/// Whether a rule depends on the neighbour at a position of the 3x3 square, in reading order.
pub(super) fn is_neighbour(rule: &Transition, position: usize) -> bool {
    const TOP_LEFT_NEIGHBOUR: u16 = 1 << 8;
    rule.neighbours() & (TOP_LEFT_NEIGHBOUR >> position) != 0
}

/// Packs the states of the eight neighbours into a word, in the order of [`NEIGHBOUR_POSITIONS`].
#[inline(always)]
fn pack_neighbours(above: u32, middle: u32, below: u32) -> u64 {
    const THREE_BYTES: u64 = 0xFF_FFFF;
    let above = u64::from(above) & THREE_BYTES;
    let below = u64::from(below) & THREE_BYTES;
    let west = u64::from(middle) & 0xFF;
    let east = (u64::from(middle) >> 16) & 0xFF;
    above | (below << 24) | (west << 48) | (east << 56)
}

/// Whether an entry is in use, and equals `key` in all but its low byte.
#[inline(always)]
fn has_key(entry: u64, key: u64) -> bool {
    let differences = entry ^ key;
    differences <= 0xFF && entry != 0
}
