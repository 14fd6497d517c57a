//! A table that stores each distinct square of one size once.
//!
//! Entries are appended to a list, so those that are made together stay together in the processor's
//! cache. An entry's *id* is its position in the list. To *intern* an entry is to find its id
//! through the [`HashIndex`], adding the entry if it is new. A lookup is likely to miss the cache
//! twice, once in the index and once in the list, so lookups are done in batches, which lets the
//! processor wait for many misses at once.

use std::hint::select_unpredictable;

use gol_core::Error;
use gol_kernel::Buffer;

use super::entry::{TableEntry, hash_contents, prefetch_entry};
use super::hash_index::{HashIndex, SLOTS_PER_BUCKET, VACANT};
use super::id::{EMPTY, Id};
use super::true_positions::TruePositions;

/// A new table is tiny, because there is a table for every level and most hold few entries.
const INITIAL_CAPACITY: usize = 16;
/// The most entries in one table. Ids must stay below 2^31, because higher numbers have special
/// meanings, such as "this result is unknown".
const MAX_ENTRIES: usize = 1 << 30;
/// The index has at least this many slots for each entry, which keeps probes short.
const MIN_SLOTS_PER_ENTRY: usize = 2;
/// A buffer with fewer items than this grows by a larger factor, since its spare room costs little.
/// A higher limit would waste more memory, and a lower one would make tables grow more often.
const SMALL_BUFFER_ITEMS: usize = 1 << 14;

/// A set of entries of type `E`, each identified by `N` words of contents.
#[derive(Debug)]
pub(crate) struct Table<E, const N: usize> {
    /// The first `len` entries are in use. The first of all is zero, and its id is [`EMPTY`].
    entries: Buffer<E>,
    len: usize,
    /// The slots of the [`HashIndex`].
    slots: Buffer<u32>,
    /// The number of entries that fit before either buffer must grow.
    capacity: usize,
    /// The number of entries that occupied physical memory after the last garbage collection. If
    /// the system refused to shrink the buffer, this includes entries that were discarded.
    touched_entries: usize,
}

impl<E: TableEntry<N>, const N: usize> Table<E, N> {
    /// A table that holds only the all-zero entry.
    pub(super) fn new() -> Self {
        let entries = Buffer::zeroed(INITIAL_CAPACITY);
        let slots = Buffer::zeroed(INITIAL_CAPACITY * MIN_SLOTS_PER_ENTRY);
        Self {
            entries: entries.expect("small buffers cannot fail"),
            len: 1,
            slots: slots.expect("small buffers cannot fail"),
            capacity: INITIAL_CAPACITY,
            touched_entries: 0,
        }
    }

    /// The entries, indexed by id. The slice may end with unused entries.
    #[inline]
    pub(crate) fn entries(&self) -> &[E] {
        &self.entries
    }

    /// The entries, for writing their cached values. Their contents must not be changed.
    #[inline]
    pub(super) fn entries_mut(&mut self) -> &mut [E] {
        &mut self.entries
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The resident memory of the table.
    pub(super) fn bytes(&self) -> usize {
        let resident_entries = self.len.max(self.touched_entries);
        self.entries.resident_bytes(resident_entries) + self.slots.resident_bytes(self.slots.len())
    }

    /// Returns the id of the entry that has these contents, and adds the entry if it is new.
    #[inline]
    pub(crate) fn intern(&mut self, contents: &[u64; N]) -> Result<Id, Error> {
        self.reserve(1)?;
        let mut index = HashIndex::new(&mut self.slots);
        let entries = &mut self.entries;
        Ok(find_or_add(entries, &mut self.len, &mut index, contents))
    }

    /// Interns each item of `batch`, and writes its id to `ids`.
    #[inline]
    pub(crate) fn intern_batch(&mut self, batch: &[[u64; N]], ids: &mut [Id]) -> Result<(), Error> {
        self.reserve(batch.len())?;
        let entries = &mut self.entries[..self.capacity];
        let mut index = HashIndex::new(&mut self.slots);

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
                ids[position] = find_or_add(entries, &mut self.len, &mut index, &chunk[position]);
            }
        }
        Ok(())
    }

    /// Makes room for `count` more entries.
    #[inline]
    fn reserve(&mut self, count: usize) -> Result<(), Error> {
        if self.len + count > self.capacity {
            self.grow(self.len + count)?;
        }
        Ok(())
    }

    /// Enlarges the list of entries, the index or both, so that `min_capacity` entries fit.
    #[cold]
    fn grow(&mut self, min_capacity: usize) -> Result<(), Error> {
        if min_capacity > MAX_ENTRIES {
            return Err(Error::SizeLimit(
                "HashLife holds at most 2^30 squares of one size".into(),
            ));
        }
        if min_capacity > self.entries.len() {
            // A small list doubles, and a large one grows by a quarter.
            let is_small = min_capacity < SMALL_BUFFER_ITEMS;
            let spare_entries = if is_small { self.len } else { self.len / 4 };
            self.entries.grow(min_capacity + spare_entries)?;
        }
        let old_slot_count = self.slots.len();
        let min_slot_count = slots_for(min_capacity);
        if min_slot_count > old_slot_count {
            let is_small = old_slot_count < SMALL_BUFFER_ITEMS;
            let growth_factor = if is_small { 4 } else { 2 };
            // The old slots are reused, since clearing memory costs less than getting new pages.
            self.slots
                .grow(min_slot_count.max(old_slot_count * growth_factor))?;
            self.slots[..old_slot_count].fill(VACANT);
            self.fill_index();
        }
        self.update_capacity();
        Ok(())
    }

    fn update_capacity(&mut self) {
        let index_capacity = self.slots.len() / MIN_SLOTS_PER_ENTRY;
        self.capacity = self.entries.len().min(index_capacity);
    }

    /// Puts every entry in the index, whose slots must all be vacant.
    fn fill_index(&mut self) {
        /// While one entry is indexed, the bucket for the entry this far ahead is prefetched.
        const PREFETCH_DISTANCE: usize = 32;

        let entries = &self.entries[..self.len];
        let mut index = HashIndex::new(&mut self.slots);
        // The empty square needs no slot.
        for (id, entry) in entries.iter().enumerate().skip(1) {
            if let Some(upcoming) = entries.get(id + PREFETCH_DISTANCE) {
                index.prefetch_bucket(hash_contents(upcoming.contents()));
            }
            index.insert(hash_contents(entry.contents()), id as Id);
        }
    }

    /// Moves the entries with `kept_ids`, which must be ascending, to the front of the table, and
    /// frees the rest. Each entry is passed through `renumber` as it is moved.
    ///
    /// This cannot fail, because a half-collected store would be unusable. If the system refuses to
    /// shrink a buffer, the table keeps the larger buffer.
    pub(super) fn retain(&mut self, kept_ids: impl Iterator<Item = Id>, renumber: impl Fn(E) -> E) {
        let old_len = self.len;
        let entries = &mut self.entries[..];
        self.len = 0;
        for id in kept_ids {
            entries[self.len] = renumber(entries[id as usize]);
            self.len += 1;
        }
        self.entries.truncate(self.len);
        let touched_before_shrinking = self.touched_entries.max(old_len);
        self.touched_entries = touched_before_shrinking.min(self.entries.len());

        self.slots.truncate(slots_for(self.len));
        self.slots.fill(VACANT);
        self.fill_index();
        self.update_capacity();
    }
}

/// The fewest slots that an index of `entry_count` entries may have.
fn slots_for(entry_count: usize) -> usize {
    (MIN_SLOTS_PER_ENTRY * entry_count)
        .next_power_of_two()
        .max(SLOTS_PER_BUCKET)
}

/// Probes for `contents`, and adds an entry at the first vacant slot. There must be room for it.
///
/// The parts of the table are passed separately, so that a loop over a batch can keep them in
/// registers.
#[inline(always)]
fn find_or_add<E: TableEntry<N>, const N: usize>(
    entries: &mut [E],
    len: &mut usize,
    index: &mut HashIndex<'_>,
    contents: &[u64; N],
) -> Id {
    /// How far ahead of a new entry to prefetch, for the entries that will be added next.
    const PREFETCH_DISTANCE: Id = 8;

    let hash = hash_contents(contents);
    let tag = index.tag(hash);
    let mut position = index.first_position(hash);
    loop {
        // A slot holds `tag | id`, where the tag is some bits of the hash. If the tags match, the
        // XOR leaves the id. Otherwise it leaves a number that is out of range.
        let slot = index.slot(position);
        let candidate = slot ^ tag;
        if (candidate as usize) < *len && entries[candidate as usize].has_contents(contents) {
            return candidate;
        }
        if slot == VACANT {
            break;
        }
        position = index.next_position(position);
    }

    let new_id = *len as Id;
    prefetch_entry(entries, new_id + PREFETCH_DISTANCE);
    entries[*len] = E::with_contents(contents);
    *len += 1;
    index.set_slot(position, tag | new_id);
    new_id
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use gol_core::Soup;

    use super::*;

    #[test]
    fn equal_contents_get_one_id_however_they_are_batched() {
        // The list has 40,000 different random entries, then half of them again, and then the
        // empty entry.
        let random_entry = |number: u64| [Soup::seed_in_series(1, number % 40_000), 0];
        let mut contents: Vec<[u64; 2]> = (0..60_000).map(random_entry).collect();
        contents.push([0, 0]);

        for batch_size in [1, 70, 5000] {
            let mut table = Table::<[u64; 2], 2>::new();
            let mut ids = vec![EMPTY; contents.len()];
            for (batch, ids) in contents.chunks(batch_size).zip(ids.chunks_mut(batch_size)) {
                table.intern_batch(batch, ids).unwrap();
            }

            let mut first_ids = HashMap::from([([0, 0], EMPTY)]);
            for (&entry, &id) in contents.iter().zip(&ids) {
                assert_eq!(id, *first_ids.entry(entry).or_insert(id));
                assert_eq!(table.entries()[id as usize], entry);
            }
            assert_eq!(table.len(), 40_001);
        }
    }
}
