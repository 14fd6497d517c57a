//! A table that stores each distinct square of one size once, and that all threads share.
//!
//! Entries are appended to a list, so those that are made together stay together in the processor's
//! cache. An entry's *id* is its position in the list. To *intern* an entry is to find its id
//! through the [`HashIndex`], adding the entry if it is new. A lookup is likely to miss the cache
//! twice, once in the index and once in the list, so lookups are done in batches, which lets the
//! processor wait for many misses at once.
//!
//! Each thread writes new entries at ids that it has reserved, and then publishes each entry by
//! putting its id in the index. Entries that are reserved but never used stay zero.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crossbeam_utils::CachePadded;
use gol_core::Error;

use super::atomic_buffer::AtomicBuffer;
use super::backoff::wait_until;
use super::entry::{TableEntry, hash_contents, prefetch_entry};
use super::hash_index::{HashIndex, SLOTS_PER_BUCKET, VACANT};
use super::id::{EMPTY, Id};
use super::threading::Threading;
use super::true_positions::TruePositions;

/// A new table is tiny, because there is a table for every level and most hold few entries.
const INITIAL_CAPACITY: usize = 8;
/// The most entries in one table. Ids must stay below 2^31, because higher numbers have special
/// meanings, such as "this result is unknown".
const MAX_ENTRIES: usize = 1 << 30;
/// The index has at least this many slots for each entry, which keeps probes short.
const MIN_SLOTS_PER_ENTRY: usize = 2;
/// A buffer with fewer items than this grows by a larger factor, since its spare room costs little.
/// A higher limit would waste more memory, and a lower one would make tables grow more often.
const SMALL_BUFFER_ITEMS: usize = 1 << 14;

/// A thread reserves 1/128 of the capacity at a time, within the two limits below. Reserving fewer
/// ids makes threads contend for `next_id`, and reserving more leaves larger unused gaps.
const RESERVATIONS_PER_TABLE: usize = 128;
const MIN_IDS_PER_RESERVATION: usize = 8;
const MAX_IDS_PER_RESERVATION: usize = 512;

/// An index for fewer entries than this is rebuilt by one thread. Such an index fits in the caches,
/// so several threads would only pass its cache lines back and forth. The unit tests use a lower
/// value so that they reach the parallel code.
const MIN_ENTRIES_TO_INDEX_IN_PARALLEL: usize = if cfg!(test) { 1 << 10 } else { 1 << 21 };
/// The number of entries that a thread takes at a time while the index is rebuilt. Smaller tasks
/// divide the work more evenly, but make threads contend for `indexing_started`.
const ENTRIES_PER_INDEXING_TASK: usize = 1 << 13;

/// Ids that one thread has reserved for new entries, and has not used yet.
pub(super) type ReservedIds = Range<Id>;

/// A set of entries of type `E`, each identified by `N` words of contents.
#[derive(Debug)]
pub(crate) struct Table<E, const N: usize> {
    entries: AtomicBuffer<E>,
    /// The slots of the [`HashIndex`].
    slots: AtomicBuffer<AtomicU32>,
    /// The number of entries that occupied physical memory after the last garbage collection. If
    /// the system refused to shrink the buffer, this includes entries that were discarded.
    touched_entries: usize,
    /// The table's length when the index was last cleared. That many entries must be put back.
    entries_to_index: usize,
    counters: CachePadded<Counters>,
}

/// The counters that threads update concurrently.
#[derive(Debug, Default)]
struct Counters {
    /// The first id that no thread has reserved.
    next_id: AtomicUsize,
    /// While the index is rebuilt, the number of entries that some thread has started to index.
    indexing_started: AtomicUsize,
    /// While the index is rebuilt, the number of entries that are back in the index.
    indexing_finished: AtomicUsize,
}

impl<E: TableEntry<N>, const N: usize> Table<E, N> {
    /// A table that holds only the all-zero entry, whose id is [`EMPTY`].
    pub(super) fn new() -> Self {
        let entries = AtomicBuffer::zeroed(INITIAL_CAPACITY);
        let slots = AtomicBuffer::zeroed(INITIAL_CAPACITY * MIN_SLOTS_PER_ENTRY);
        Self {
            entries: entries.expect("small buffers cannot fail"),
            slots: slots.expect("small buffers cannot fail"),
            touched_entries: 0,
            entries_to_index: 0,
            counters: CachePadded::new(Counters {
                next_id: AtomicUsize::new(EMPTY as usize + 1),
                ..Counters::default()
            }),
        }
    }

    /// The entries, indexed by id. The slice ends with unused entries, which are zero.
    #[inline]
    pub(crate) fn entries(&self) -> &[E] {
        &self.entries
    }

    /// The number of ids that are used or reserved.
    pub(super) fn len(&self) -> usize {
        self.counters.next_id.load(Relaxed)
    }

    /// The number of entries that fit before the table must grow.
    fn capacity(&self) -> usize {
        let index_capacity = self.slots.len() / MIN_SLOTS_PER_ENTRY;
        self.entries.len().min(index_capacity)
    }

    /// The resident memory of the table.
    pub(super) fn bytes(&self) -> usize {
        let resident_entries = self.len().max(self.touched_entries);
        self.entries.resident_bytes(resident_entries) + self.slots.resident_bytes(self.slots.len())
    }

    /// Interns each item of `batch`, and writes its id to `ids`.
    ///
    /// Returns `false` if the table is full. The caller must then [`grow`](Self::grow) the table
    /// and try again.
    #[inline]
    pub(super) fn try_intern_batch(
        &self,
        batch: &[[u64; N]],
        ids: &mut [Id],
        reserved: &mut ReservedIds,
        threading: Threading,
    ) -> bool {
        let entries = &self.entries[..self.capacity()];
        let index = HashIndex::new(&self.slots);

        // The first pass prefetches each item's bucket, which is a group of slots in the index. It
        // uses `ids` as temporary storage for the hashes.
        for (contents, hash) in batch.iter().zip(ids.iter_mut()) {
            *hash = hash_contents(contents);
            index.prefetch_bucket(*hash);
        }

        // The second pass replaces each hash by a guess at the id, and prefetches that entry. Where
        // the bucket has no match, the guess is `EMPTY`, which the third pass can safely read.
        for id in ids.iter_mut() {
            let hash = *id;
            let guess = index.guess_id(hash);
            let is_in_range = (guess as usize) < entries.len();
            *id = select_unpredictable(is_in_range, guess, EMPTY);
            prefetch_entry(entries, *id);
        }

        // The third pass corrects the wrong guesses, which are few but unpredictable.
        // `TruePositions` finds them without an `if` for each guess, but only 64 at a time.
        let chunk_size = TruePositions::MAX_CONDITIONS;
        for (chunk, ids) in batch.chunks(chunk_size).zip(ids.chunks_mut(chunk_size)) {
            let guesses = chunk.iter().zip(ids.iter());
            let is_wrong =
                guesses.map(|(contents, &id)| !entries[id as usize].has_contents(contents));
            for position in TruePositions::new(is_wrong) {
                match self.find_or_add(entries, index, &chunk[position], reserved, threading) {
                    Some(id) => ids[position] = id,
                    None => return false,
                }
            }
        }
        true
    }

    /// Interns one entry. Returns `None` if the table is full.
    #[inline]
    pub(super) fn try_intern(
        &self,
        contents: &[u64; N],
        reserved: &mut ReservedIds,
        threading: Threading,
    ) -> Option<Id> {
        let entries = &self.entries[..self.capacity()];
        let index = HashIndex::new(&self.slots);
        self.find_or_add(entries, index, contents, reserved, threading)
    }

    /// Probes for `contents`, and adds an entry at the first vacant slot. Returns `None` if the
    /// table is full.
    ///
    /// `entries` and `index` are the table's own. They are passed in so that a loop over a batch
    /// can keep them in registers.
    #[inline(always)]
    fn find_or_add(
        &self,
        entries: &[E],
        index: HashIndex<'_>,
        contents: &[u64; N],
        reserved: &mut ReservedIds,
        threading: Threading,
    ) -> Option<Id> {
        /// How far ahead of a new entry to prefetch, for the entries that will be added next.
        const PREFETCH_DISTANCE: Id = 8;

        let hash = hash_contents(contents);
        let mut position = index.first_position(hash);
        let tag = index.tag(hash);
        loop {
            let slot = index.load_slot(position);
            // A slot holds `tag | id`, where the tag is some bits of the hash. If the tags match,
            // the XOR leaves the id. Otherwise it leaves a number that is out of range.
            let candidate = slot ^ tag;
            if let Some(entry) = entries.get(candidate as usize)
                && entry.has_contents(contents)
            {
                return Some(candidate);
            }
            if slot != VACANT {
                position = index.next_position(position);
                continue;
            }

            if reserved.start == reserved.end {
                *reserved = self.reserve_ids()?;
            }
            let new_id = reserved.start;
            prefetch_entry(entries, new_id + PREFETCH_DISTANCE);
            let new_entry = &entries[new_id as usize];
            new_entry.initialise(contents);
            if index.try_fill_slot(position, tag | new_id, threading) {
                reserved.start += 1;
                return Some(new_id);
            }
            // Another thread filled the slot first, perhaps with the same contents. Undo the write,
            // and read that slot again.
            new_entry.words().initialise(&[0; N]);
        }
    }

    /// Reserves some ids for the calling thread. Returns `None` if the table is full.
    #[cold]
    fn reserve_ids(&self) -> Option<ReservedIds> {
        let capacity = self.capacity();
        let count = (capacity / RESERVATIONS_PER_TABLE)
            .clamp(MIN_IDS_PER_RESERVATION, MAX_IDS_PER_RESERVATION);
        let end_for = |start: usize| capacity.min(start + count);
        let next_id_after = |start: usize| (start < capacity).then(|| end_for(start));
        let next_id = &self.counters.next_id;
        let start = next_id.fetch_update(Acquire, Relaxed, next_id_after).ok()?;
        Some(start as Id..end_for(start) as Id)
    }

    /// Makes the `unused` ids available again, if they are the last that were reserved. Otherwise
    /// they remain a gap in the list.
    pub(super) fn release_ids(&self, unused: ReservedIds) {
        let start = unused.start as usize;
        let end = unused.end as usize;
        let next_id = &self.counters.next_id;
        _ = next_id.compare_exchange(end, start, Release, Relaxed);
    }

    /// Enlarges the list of entries if it is full, and the index if it is full.
    ///
    /// The caller must call [`rebuild_index`](Self::rebuild_index) before the next lookup.
    pub(super) fn grow(&mut self) -> Result<(), Error> {
        let len = self.len();
        if len == MAX_ENTRIES {
            return Err(Error::SizeLimit(
                "HashLife holds at most 2^30 squares of one size".into(),
            ));
        }
        if len == self.entries.len() {
            let is_small = len < SMALL_BUFFER_ITEMS;
            // A small list doubles, and a large one grows by a quarter.
            let extra_entries = if is_small {
                len.max(INITIAL_CAPACITY)
            } else {
                len / 4
            };
            self.entries.grow(len + extra_entries)?;
        }
        let old_slot_count = self.slots.len();
        if len == old_slot_count / MIN_SLOTS_PER_ENTRY {
            let is_small = old_slot_count < SMALL_BUFFER_ITEMS;
            let growth_factor = if is_small { 4 } else { 2 };
            // The old slots are reused, since clearing memory costs less than getting new pages.
            self.slots.grow(old_slot_count * growth_factor)?;
            self.clear_index(old_slot_count);
            // A small index is rebuilt now. A large one is left for all the threads to rebuild
            // together when they resume.
            if len < MIN_ENTRIES_TO_INDEX_IN_PARALLEL {
                self.rebuild_index(Threading::Single);
            }
        }
        Ok(())
    }

    /// Empties the index. The slots after the first `used_slots` must be vacant already.
    fn clear_index(&mut self, used_slots: usize) {
        self.slots.clear(0..used_slots);
        self.entries_to_index = self.len();
        self.counters.indexing_started = AtomicUsize::new(0);
        self.counters.indexing_finished = AtomicUsize::new(0);
    }

    /// Puts the entries back in the index if it was cleared, and returns when it is complete.
    /// Threads that call this at the same time share the work.
    pub(super) fn rebuild_index(&self, threading: Threading) {
        let total = self.entries_to_index;
        let started = &self.counters.indexing_started;
        let finished = &self.counters.indexing_finished;
        while started.load(Relaxed) < total {
            let task_start = started.fetch_add(ENTRIES_PER_INDEXING_TASK, Relaxed);
            // The range `first..end` is empty if another thread has just taken the last task.
            let first = task_start.min(total);
            let end = total.min(first + ENTRIES_PER_INDEXING_TASK);
            self.add_to_index(first..end, threading);
            finished.fetch_add(end - first, Release);
        }
        wait_until(|| finished.load(Acquire) == total);
    }

    fn add_to_index(&self, ids: Range<usize>, threading: Threading) {
        /// While one entry is indexed, the bucket for the entry this far ahead is prefetched.
        const PREFETCH_DISTANCE: usize = 32;

        let entries = &self.entries[..ids.end];
        let index = HashIndex::new(&self.slots);
        for id in ids {
            if let Some(upcoming) = entries.get(id + PREFETCH_DISTANCE) {
                index.prefetch_bucket(hash_contents(&upcoming.contents()));
            }
            // The empty square and the unused entries are all zero, and are not indexed.
            let contents = entries[id].contents();
            if contents != [0; N] {
                index.insert(hash_contents(&contents), id as Id, threading);
            }
        }
    }

    /// Moves the entries with `kept_ids`, which must be ascending, to the front of the table, and
    /// frees the rest. `copy(from, to)` moves one entry, and `from` may be the same as `to`.
    ///
    /// This cannot fail, because a half-collected store would be unusable. If the system refuses to
    /// shrink a buffer, the table keeps the larger buffer.
    pub(super) fn retain(&mut self, kept_ids: impl Iterator<Item = Id>, copy: impl Fn(&E, &E)) {
        let old_len = self.len();
        let mut new_len = 0;
        for id in kept_ids {
            copy(&self.entries[id as usize], &self.entries[new_len]);
            new_len += 1;
        }

        self.entries.truncate(new_len);
        // Unused entries must be zero, so clear any that remain because the buffer did not shrink.
        let buffer_len = self.entries.len();
        let stale_entries = new_len..old_len.min(buffer_len);
        self.entries.clear(stale_entries);
        let touched_before_shrinking = self.touched_entries.max(old_len);
        self.touched_entries = touched_before_shrinking.min(buffer_len);
        self.counters.next_id = AtomicUsize::new(new_len);

        let needed_slots = (MIN_SLOTS_PER_ENTRY * new_len)
            .next_power_of_two()
            .max(SLOTS_PER_BUCKET);
        self.slots.truncate(needed_slots.min(self.slots.len()));
        self.clear_index(self.slots.len());
        self.rebuild_index(Threading::Single);
    }
}
