//! The distinct squares of one size, shared by all threads.
//!
//! Squares are appended to a list, so those made together stay together in the cache, and a
//! square's id is its place in the list. An open-addressed index finds a square by its contents.
//! Looking one up is likely to miss the cache twice, so lookups come in batches whose misses
//! overlap.
//!
//! Each thread appends to an [`Allotment`] of its own, and then shows the square to the others by
//! putting it in the index. Places that are never filled stay zero.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crossbeam_utils::CachePadded;
use gol_core::Error;
use gol_kernel::prefetch;

use super::atomics::Atomics;
use super::lock::wait_until;
use super::square::{EMPTY, Id, Square, hash, prefetch_square};

/// Probing starts at a multiple of so many slots, which are all looked at together.
const BUCKET: usize = 2;
const MAX_SQUARES: usize = 1 << 30;
/// An index for fewer squares fits in the caches. Threads that filled it together would only pass
/// it to and fro.
const WORTH_INDEXING_TOGETHER: usize = if cfg!(test) { 1 << 10 } else { 1 << 21 };
/// The squares that a thread takes at a time, when all help to fill a new index.
const INDEXED_AT_ONCE: usize = 1 << 13;

/// Ids that one thread may give out.
pub(crate) type Allotment = Range<Id>;

#[derive(Debug)]
pub(crate) struct Table<S, const N: usize> {
    squares: Atomics<S>,
    /// See [`Index`].
    slots: Atomics<AtomicU32>,
    /// The most squares that have been in `squares`, and so have real memory.
    touched: usize,
    /// How many squares there were when the index was last emptied.
    to_index: usize,
    counts: CachePadded<Counts>,
}

#[derive(Debug, Default)]
struct Counts {
    allotted: AtomicUsize,
    /// Of the squares to index, how many some thread has taken on, and how many are done.
    indexing: AtomicUsize,
    indexed: AtomicUsize,
}

impl<S: Square<N>, const N: usize> Table<S, N> {
    /// A table of just the empty square.
    pub(crate) fn new() -> Self {
        let (squares, slots) = Atomics::zeroed(8)
            .ok()
            .zip(Atomics::zeroed(16).ok())
            .expect("small buffers cannot fail");
        let counts = Counts {
            allotted: 1.into(),
            ..Counts::default()
        }
        .into();
        Self {
            squares,
            slots,
            touched: 0,
            to_index: 0,
            counts,
        }
    }

    /// By id. There are zeroes after the last.
    #[inline]
    pub(crate) fn squares(&self) -> &[S] {
        &self.squares
    }

    pub(crate) fn len(&self) -> usize {
        self.counts.allotted.load(Relaxed)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.squares.resident_bytes(self.len().max(self.touched))
            + self.slots.resident_bytes(self.slots.len())
    }

    /// Writes the id of each of `batch` to `ids`, adding the squares that are new. Returns `false`
    /// if the table must [grow](Self::grow) first. Other threads may do the same if it `is_shared`.
    #[inline]
    pub(crate) fn intern_all(
        &self,
        batch: &[[u64; N]],
        ids: &mut [Id],
        allotment: &mut Allotment,
        is_shared: bool,
    ) -> bool {
        let squares = &self.squares[..self.capacity()];
        let index = Index::new(&self.slots);
        for (contents, id) in batch.iter().zip(&mut *ids) {
            *id = hash(contents);
            prefetch(index.slots, index.home(*id));
        }
        for id in &mut *ids {
            let guess = index.guess(*id);
            *id = select_unpredictable((guess as usize) < squares.len(), guess, EMPTY);
            prefetch_square(squares, *id);
        }
        // Most squares exist, and are in their home bucket. Which are not is too irregular to
        // predict.
        for (batch, ids) in batch.chunks(64).zip(ids.chunks_mut(64)) {
            let is_wrong = |(contents, &id): (_, &Id)| !squares[id as usize].holds(contents);
            for place in places_where(batch.iter().zip(&*ids).map(is_wrong)) {
                let Some(id) =
                    self.find_or_add(squares, index, &batch[place], allotment, is_shared)
                else {
                    return false;
                };
                ids[place] = id;
            }
        }
        true
    }

    /// As [`intern_all`](Self::intern_all), for one square.
    #[inline]
    pub(crate) fn intern(
        &self,
        contents: &[u64; N],
        allotment: &mut Allotment,
        is_shared: bool,
    ) -> Option<Id> {
        self.find_or_add(
            &self.squares[..self.capacity()],
            Index::new(&self.slots),
            contents,
            allotment,
            is_shared,
        )
    }

    /// The table's own `squares` and `index` are passed in, so that a batch keeps them in
    /// registers.
    #[inline(always)]
    fn find_or_add(
        &self,
        squares: &[S],
        index: Index<'_>,
        contents: &[u64; N],
        allotment: &mut Allotment,
        is_shared: bool,
    ) -> Option<Id> {
        let hash = hash(contents);
        let mut at = index.home(hash);
        let tag = index.tag(hash);
        loop {
            let slot = index.slots[at].load(Acquire);
            if squares
                .get((slot ^ tag) as usize)
                .is_some_and(|square| square.holds(contents))
            {
                return Some(slot ^ tag);
            }
            if slot != 0 {
                at = index.after(at);
                continue;
            }
            if allotment.start == allotment.end && !self.allot(allotment) {
                return None;
            }
            let fresh = allotment.start;
            prefetch_square(squares, fresh + 8);
            squares[fresh as usize].fill(contents);
            if take(&index.slots[at], tag | fresh, is_shared) {
                allotment.start += 1;
                return Some(fresh);
            }
            squares[fresh as usize].words().fill(&[0; N]);
        }
    }

    /// The most squares that fit. Probes stay short while at most half of the slots are taken.
    fn capacity(&self) -> usize {
        self.squares.len().min(self.slots.len() / 2)
    }

    /// Returns whether there was room.
    #[cold]
    fn allot(&self, allotment: &mut Allotment) -> bool {
        let capacity = self.capacity();
        let size = (self.capacity() / 128).clamp(8, 512);
        let end = |start: usize| capacity.min(start + size);
        let taken = self
            .counts
            .allotted
            .fetch_update(Acquire, Relaxed, |start| {
                (start < capacity).then(|| end(start))
            });
        taken
            .map(|start| *allotment = start as Id..end(start) as Id)
            .is_ok()
    }

    /// Takes back what is left of an allotment, unless a later one has been made.
    pub(crate) fn give_back(&self, Range { start, end }: Allotment) {
        _ = self
            .counts
            .allotted
            .compare_exchange(end as usize, start as usize, Release, Relaxed);
    }

    /// Makes room, if the table is full. [`fill_index`](Self::fill_index) must come before the next
    /// lookup.
    pub(crate) fn grow(&mut self) -> Result<(), Error> {
        let len = self.len();
        if len == MAX_SQUARES {
            return Err(Error::SizeLimit(
                "HashLife holds at most 2^30 squares of one size".into(),
            ));
        }
        if len == self.squares.len() {
            self.squares
                .grow(len + if len < 1 << 14 { len.max(8) } else { len / 4 })?;
        }
        if len == self.slots.len() / 2 {
            let used = self.slots.len();
            self.slots.grow(used * if used < 1 << 14 { 4 } else { 2 })?;
            // Clearing a page costs less than being given a new one.
            self.empty_index(used);
            if len < WORTH_INDEXING_TOGETHER {
                self.fill_index(false);
            }
        }
        Ok(())
    }

    fn empty_index(&mut self, used: usize) {
        self.slots.clear(0..used);
        self.to_index = self.len();
        (self.counts.indexing, self.counts.indexed) = Default::default();
    }

    /// Puts the squares in an index that was emptied, together with any other thread that calls
    /// this.
    pub(crate) fn fill_index(&self, is_shared: bool) {
        let Counts {
            indexing, indexed, ..
        } = &*self.counts;
        while indexing.load(Relaxed) < self.to_index {
            let first = indexing
                .fetch_add(INDEXED_AT_ONCE, Relaxed)
                .min(self.to_index);
            let ids = first..self.to_index.min(first + INDEXED_AT_ONCE);
            self.index(ids.clone(), is_shared);
            indexed.fetch_add(ids.len(), Release);
        }
        wait_until(|| indexed.load(Acquire) == self.to_index);
    }

    fn index(&self, ids: Range<usize>, is_shared: bool) {
        const AHEAD: usize = 32;
        let squares = &self.squares[..ids.end];
        let index = Index::new(&self.slots);
        for id in ids {
            if let Some(later) = squares.get(id + AHEAD) {
                prefetch(index.slots, index.home(hash(&later.contents())));
            }
            let contents = squares[id].contents();
            if contents == [0; N] {
                continue;
            }
            let mut at = index.home(hash(&contents));
            let slot = index.tag(hash(&contents)) | id as Id;
            while index.slots[at].load(Relaxed) != 0 || !take(&index.slots[at], slot, is_shared) {
                at = index.after(at);
            }
        }
    }

    /// Keeps the squares with these ids, in order, and gives back the memory of the rest. `copy`
    /// writes a square to its new place, which may be the same.
    ///
    /// This cannot fail, because a half-collected store would be of no use: if the system refuses
    /// smaller buffers, the old ones serve.
    pub(crate) fn retain(&mut self, kept: impl Iterator<Item = Id>, copy: impl Fn(&S, &S)) {
        let before = self.len();
        let mut len = 0;
        for id in kept {
            copy(&self.squares[id as usize], &self.squares[len]);
            len += 1;
        }
        self.squares.truncate(len);
        self.squares.clear(len..before.min(self.squares.len()));
        (self.counts.allotted, self.touched) =
            (len.into(), self.touched.max(before).min(self.squares.len()));
        self.slots.truncate(
            (2 * len)
                .next_power_of_two()
                .max(BUCKET)
                .min(self.slots.len()),
        );
        self.empty_index(self.slots.len());
        self.fill_index(false);
    }
}

/// The places of the true ones among at most 64 conditions, which are all found before any branch
/// depends on one.
#[inline(always)]
pub(crate) fn places_where(conditions: impl DoubleEndedIterator<Item = bool>) -> Places {
    Places(
        conditions
            .rev()
            .fold(0, |set, holds| 2 * set + u64::from(holds)),
    )
}

pub(crate) struct Places(u64);

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}

/// Fills a slot that was seen to be vacant. Returns `false` if another thread came first.
#[inline(always)]
fn take(slot: &AtomicU32, value: u32, is_shared: bool) -> bool {
    if is_shared {
        return slot.compare_exchange(0, value, Release, Relaxed).is_ok();
    }
    slot.store(value, Relaxed);
    true
}

/// A power of two of slots, each 0 if vacant. Otherwise an id is in the low bits. The bits of its
/// square's hash that did not choose the slot are above, so that a probe seldom has to fetch the
/// wrong square.
///
/// The empty square's hash and id are both 0, so any vacant slot finds it.
#[derive(Clone, Copy)]
struct Index<'a> {
    slots: &'a [AtomicU32],
}

impl<'a> Index<'a> {
    #[inline(always)]
    fn new(slots: &'a [AtomicU32]) -> Self {
        Self { slots }
    }

    #[inline(always)]
    fn home(self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize & !(BUCKET - 1)
    }

    /// The id in the home bucket that has this hash's tag. If none has, it is some large number.
    #[inline(always)]
    fn guess(self, hash: u32) -> Id {
        let bucket = &self.slots.as_chunks::<BUCKET>().0[self.home(hash) / BUCKET];
        bucket.iter().fold(Id::MAX, |least, slot| {
            least.min(slot.load(Acquire) ^ self.tag(hash))
        })
    }

    #[inline(always)]
    fn tag(self, hash: u32) -> u32 {
        (u64::from(hash) * self.slots.len() as u64) as u32
    }

    #[inline(always)]
    fn after(self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }
}
