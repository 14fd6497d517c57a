//! What the tables hold: branches, and squares that are a few plain words.

use std::array::from_fn;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use gol_kernel::prefetch;

use super::atomics::Atomic;

/// A square's place in the table of its size.
pub(crate) type Id = u32;

/// On every level, the square with no alive cell.
pub(crate) const EMPTY: Id = 0;
/// In place of a result that has not been asked for.
pub(crate) const UNKNOWN: Id = Id::MAX;
/// In place of a result that some thread is working out.
pub(crate) const PENDING: Id = Id::MAX - 1;

#[allow(unsafe_code)]
// SAFETY: it is `repr(C)`, with two atomics of eight bytes and then two of four.
unsafe impl Atomic for Branch {}

/// Something that is stored once, and found by its contents: `N` words that never change while it
/// is shared.
pub(crate) trait Square<const N: usize>: Atomic {
    fn words(&self) -> &[AtomicU64; N];

    /// Makes it a new square, of which nothing else is known.
    #[inline]
    fn fill(&self, contents: &[u64; N]) {
        self.words()
            .iter()
            .zip(contents)
            .for_each(|(word, &value)| word.store(value, Relaxed));
    }

    #[inline]
    fn contents(&self) -> [u64; N] {
        from_fn(|at| self.words()[at].load(Relaxed))
    }

    #[inline]
    fn copy_to(&self, contents: &mut [u64; N]) {
        contents
            .iter_mut()
            .zip(self.words())
            .for_each(|(value, word)| *value = word.load(Relaxed));
    }

    #[inline]
    fn holds(&self, contents: &[u64; N]) -> bool {
        self.words()
            .iter()
            .zip(contents)
            .fold(0, |differences, (word, value)| {
                differences | word.load(Relaxed) ^ value
            })
            == 0
    }
}

impl<const N: usize> Square<N> for [AtomicU64; N] {
    #[inline]
    fn words(&self) -> &Self {
        self
    }
}

/// A square that is made of four smaller ones. All zeroes is the empty one, which is its own
/// result.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Branch {
    quadrants: [AtomicU64; 2],
    /// The middle half of the square, a quarter of its width in generations later.
    pub(crate) result: Link,
    /// Its [`Traffic`](crate::streams::Traffic).
    pub(crate) traffic: Link,
}

impl Branch {
    /// In reading order, unless it is an [`Overlay`](crate::streams::Overlay).
    #[inline]
    pub(crate) fn quadrants(&self) -> [Id; 4] {
        bytemuck::cast(self.contents())
    }
}

impl Square<2> for Branch {
    #[inline]
    fn words(&self) -> &[AtomicU64; 2] {
        &self.quadrants
    }

    #[inline]
    fn fill(&self, contents: &[u64; 2]) {
        self.quadrants.fill(contents);
        self.result.0.store(UNKNOWN, Relaxed);
        self.traffic.0.store(UNKNOWN, Relaxed);
    }
}

/// An id that one thread finds and any may read. Whoever reads it can also see the square that it
/// names.
#[derive(Debug)]
#[repr(transparent)]
pub(crate) struct Link(AtomicU32);

impl Link {
    #[inline]
    pub(crate) fn get(&self) -> Id {
        self.0.load(Acquire)
    }

    #[inline]
    pub(crate) fn set(&self, id: Id) {
        self.0.store(id, Release);
    }

    /// Makes it [`PENDING`] if it is [`UNKNOWN`], and returns whether it was.
    #[inline]
    pub(crate) fn claim(&self, is_shared: bool) -> bool {
        let id = self.0.load(Relaxed);
        if is_shared {
            return id == UNKNOWN
                && self
                    .0
                    .compare_exchange(UNKNOWN, PENDING, Relaxed, Relaxed)
                    .is_ok();
        }
        self.0.store(id.min(PENDING), Relaxed);
        id == UNKNOWN
    }
}

/// Both ends, because a square may lie across two cache lines.
#[inline(always)]
pub(crate) fn prefetch_square<S: Square<N>, const N: usize>(squares: &[S], id: Id) {
    // The first square's words give the table's start, and any offset from them is harmless.
    let start = &squares[0].words()[..];
    let words = size_of::<S>() / size_of::<u64>();
    prefetch(start, id as usize * words);
    prefetch(start, id as usize * words + words - 1);
}

/// Digits of pi, made odd: any bits that look random would do.
const SALTS: [u64; 3] = [
    0x243F_6A88_85A3_08D3,
    0x1319_8A2E_0370_7345,
    0xA409_3822_299F_31D1,
];

/// It is 0 for the empty square.
#[inline]
pub(crate) fn hash<const N: usize>(contents: &[u64; N]) -> u32 {
    // Ids differ in their low bits, which one product spreads upwards. Cells may differ only in the
    // high ones.
    let mixed = if let [north, south] = contents[..] {
        north
            .wrapping_mul(SALTS[0])
            .wrapping_add(south.wrapping_mul(SALTS[2]))
    } else {
        let products = contents
            .iter()
            .zip((1u64..).step_by(2))
            .map(|(&word, place)| {
                let product =
                    u128::from(word) * u128::from(SALTS[1].wrapping_mul(place).swap_bytes() | 1);
                product as u64 ^ (product >> 64) as u64
            });
        products.fold(0, u64::wrapping_add).wrapping_mul(SALTS[2])
    };
    (mixed >> 32) as u32
}
