//! The distinct squares of one size.
//!
//! Squares are appended to a list, so those made together stay together in the cache, and a square's
//! id is its place in the list. An open-addressed index finds a square by its contents. Looking one up
//! is likely to miss the cache twice, so lookups come in batches whose misses overlap.

use bytemuck::Pod;
use gol_core::Error;
use gol_kernel::{Buffer, Leaf, prefetch};

pub(crate) type Id = u32;

/// On every level, the square with no alive cell.
pub(crate) const EMPTY: Id = 0;
/// In place of a result that has not been asked for.
pub(crate) const UNKNOWN: Id = Id::MAX;
/// In place of a result that is being worked out.
pub(crate) const PENDING: Id = Id::MAX - 1;

/// A slot is 0 if vacant. Otherwise this bit is set, an id is in the low bits, and bits of the
/// square's hash are between, so that a probe seldom has to fetch the wrong square.
const TAKEN: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Branch {
    /// In reading order.
    pub(crate) quadrants: [Id; 4],
    /// The middle half of the square, a quarter of its width in generations later.
    pub(crate) result: Id,
}

pub(crate) trait Square: Pod {
    type Contents: Pod + Eq;

    fn new(contents: Self::Contents) -> Self;
    fn contents(&self) -> &Self::Contents;
    fn hash(contents: &Self::Contents) -> u64;
}

#[inline]
fn fold_multiply(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    product as u64 ^ (product >> 64) as u64
}

/// Digits of pi: any bits that look random would do.
const SALTS: [u64; 3] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344, 0xA409_3822_299F_31D1];

impl Square for Branch {
    type Contents = [Id; 4];

    #[inline]
    fn new(quadrants: [Id; 4]) -> Self {
        Self { quadrants, result: UNKNOWN }
    }

    #[inline]
    fn contents(&self) -> &[Id; 4] {
        &self.quadrants
    }

    #[inline]
    fn hash(quadrants: &[Id; 4]) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(*quadrants);
        fold_multiply(north ^ SALTS[0], south ^ SALTS[1]).wrapping_mul(SALTS[2])
    }
}

impl Square for Leaf {
    type Contents = Self;

    #[inline]
    fn new(rows: Self) -> Self {
        rows
    }

    #[inline]
    fn contents(&self) -> &Self {
        self
    }

    #[inline]
    fn hash(rows: &Self) -> u64 {
        let quarters: [[u64; 2]; 8] = bytemuck::cast(*rows);
        let mixed = quarters.iter().zip(1u64..).map(|([one, other], place)| {
            fold_multiply(one ^ SALTS[0].wrapping_mul(place), other ^ SALTS[1].wrapping_mul(place))
        });
        mixed.fold(0, u64::wrapping_add).wrapping_mul(SALTS[2])
    }
}

#[derive(Debug)]
pub(crate) struct Table<S> {
    squares: Buffer<S>,
    len: usize,
    /// The most squares that have been in `squares`, and so have real memory.
    touched: usize,
    /// A power of two of them.
    slots: Buffer<u32>,
    hashes: Vec<u64>,
}

impl<S: Square> Table<S> {
    /// A table of just the empty square, which is its own result.
    pub(crate) fn new() -> Self {
        let (squares, slots) = Buffer::zeroed(8).ok().zip(Buffer::zeroed(16).ok()).expect("small buffers cannot fail");
        let mut table = Self { squares, len: 1, touched: 0, slots, hashes: Vec::new() };
        table.fill_slots();
        table
    }

    #[inline]
    pub(crate) fn squares(&self) -> &[S] {
        &self.squares[..self.len]
    }

    #[inline]
    pub(crate) fn squares_mut(&mut self) -> &mut [S] {
        &mut self.squares[..self.len]
    }

    pub(crate) fn bytes(&self) -> usize {
        let squares = self.squares.resident_bytes(self.len.max(self.touched));
        squares + self.slots.resident_bytes(self.slots.len()) + self.hashes.capacity() * size_of::<u64>()
    }

    pub(crate) fn intern(&mut self, contents: S::Contents) -> Result<Id, Error> {
        let mut id = [EMPTY];
        self.intern_all(&[contents], &mut id)?;
        Ok(id[0])
    }

    /// Writes the id of each of `batch` to `ids`, adding the squares that are new.
    #[inline]
    pub(crate) fn intern_all(&mut self, batch: &[S::Contents], ids: &mut [Id]) -> Result<(), Error> {
        let most = self.len + batch.len();
        if most > self.squares.len() || most > capacity(self.slots.len()) {
            self.reserve(most)?;
        }
        let (squares, slots) = (&mut self.squares[..], &mut self.slots[..]);
        let mask = slots.len() as u32 - 1;
        self.hashes.clear();
        self.hashes.extend(batch.iter().map(|contents| {
            let hash = S::hash(contents);
            prefetch(slots, home(hash, mask));
            hash
        }));
        for &hash in &self.hashes {
            let id = slots[home(hash, mask)] ^ tag(hash, mask);
            prefetch_square(squares, if id <= mask { id } else { EMPTY });
        }
        let mut len = self.len;
        for ((contents, &hash), id) in batch.iter().zip(&self.hashes).zip(ids) {
            let (mut at, tag) = (home(hash, mask), tag(hash, mask));
            *id = loop {
                let (slot, id) = (slots[at], slots[at] ^ tag);
                if id <= mask && squares[id as usize].contents() == contents {
                    break id;
                }
                if slot == 0 {
                    (slots[at], squares[len]) = (tag | len as u32, S::new(*contents));
                    len += 1;
                    break len as Id - 1;
                }
                at = (at + 1) & mask as usize;
            };
        }
        self.len = len;
        Ok(())
    }

    #[cold]
    fn reserve(&mut self, squares: usize) -> Result<(), Error> {
        if squares > capacity(TAKEN as usize) {
            return Err(Error::SizeLimit("HashLife holds at most 2^30 squares of one size".into()));
        }
        if squares > self.squares.len() {
            self.squares.grow(squares + squares / if squares < 1 << 16 { 2 } else { 4 })?;
        }
        if squares > capacity(self.slots.len()) {
            self.reindex(slots_for(squares))?;
        }
        Ok(())
    }

    fn reindex(&mut self, slots: usize) -> Result<(), Error> {
        let used = self.slots.len();
        if slots > used {
            // Clearing a page costs less than being given a new one.
            self.slots.grow(slots)?;
            self.slots[..used].fill(0);
        } else {
            self.slots.truncate(slots);
            self.slots.fill(0);
        }
        self.fill_slots();
        Ok(())
    }

    fn fill_slots(&mut self) {
        const AHEAD: usize = 32;
        let (mask, squares, slots) = (self.slots.len() as u32 - 1, &self.squares[..self.len], &mut self.slots[..]);
        for (square, id) in squares.iter().zip(0..) {
            if let Some(later) = squares.get(id as usize + AHEAD) {
                prefetch(slots, home(S::hash(later.contents()), mask));
            }
            let hash = S::hash(square.contents());
            let mut at = home(hash, mask);
            while slots[at] != 0 {
                at = (at + 1) & mask as usize;
            }
            slots[at] = tag(hash, mask) | id;
        }
    }

    /// Keeps what `keep` returns for each square, in order, and gives back the memory of the rest.
    ///
    /// This cannot fail, because a half-collected store would be of no use: if the system refuses
    /// smaller buffers, the old ones serve.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Id, S) -> Option<S>) {
        let (squares, mut len) = (&mut self.squares[..self.len], 0);
        for id in 0..squares.len() {
            if let Some(square) = keep(id as Id, squares[id]) {
                squares[len] = square;
                len += 1;
            }
        }
        (self.touched, self.len) = (self.touched.max(self.len), len);
        self.hashes = Vec::new();
        self.squares.truncate(len);
        self.touched = self.touched.min(self.squares.len());
        self.reindex(slots_for(len).min(self.slots.len())).expect("it takes no more memory");
    }
}

/// Both ends, because a square may lie across two cache lines.
#[inline(always)]
pub(crate) fn prefetch_square<S: Pod>(squares: &[S], id: Id) {
    let (bytes, start) = (bytemuck::cast_slice::<S, u8>(squares), id as usize * size_of::<S>());
    prefetch(bytes, start);
    prefetch(bytes, start + size_of::<S>() - 1);
}

/// Probes stay short while at most half of the slots are taken.
#[inline]
fn capacity(slots: usize) -> usize {
    slots / 2
}

fn slots_for(squares: usize) -> usize {
    (2 * squares).next_power_of_two()
}

#[inline]
fn home(hash: u64, mask: u32) -> usize {
    ((hash >> 32) as u32 & mask) as usize
}

#[inline]
fn tag(hash: u64, mask: u32) -> u32 {
    (hash as u32 | TAKEN) & !mask
}
