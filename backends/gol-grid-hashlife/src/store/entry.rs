//! What a [`Table`](super::table::Table) needs from the entries that it stores: to create,
//! compare and hash their contents.

use bytemuck::Pod;
use gol_kernel::prefetch;

use super::id::Id;

/// A value that is stored once and is looked up by its *contents*, which are `N` words.
///
/// An entry may also have fields that are not part of its contents, such as a cached result.
pub(crate) trait TableEntry<const N: usize>: Pod {
    /// A new entry, for which nothing is cached yet.
    fn with_contents(contents: &[u64; N]) -> Self;

    fn contents(&self) -> &[u64; N];

    /// Compares every word, with no early exit, so that there is no jump to mispredict.
    #[inline]
    fn has_contents(&self, contents: &[u64; N]) -> bool {
        let mut differing_bits = 0;
        for (word, other_word) in self.contents().iter().zip(contents) {
            differing_bits |= word ^ other_word;
        }
        differing_bits == 0
    }
}

/// An array of words is an entry that has nothing but its contents.
impl<const N: usize> TableEntry<N> for [u64; N] {
    #[inline]
    fn with_contents(contents: &Self) -> Self {
        *contents
    }

    #[inline]
    fn contents(&self) -> &Self {
        self
    }
}

/// Starts loading `entries[id]` into the processor's cache. An id that is out of range is harmless.
#[inline(always)]
pub(crate) fn prefetch_entry<E: Pod>(entries: &[E], id: Id) {
    let words: &[u64] = bytemuck::cast_slice(entries);
    let words_per_entry = size_of::<E>() / size_of::<u64>();
    let first_word = id as usize * words_per_entry;
    let last_word = first_word + words_per_entry - 1;
    // An entry may lie across two cache lines, so both ends are fetched.
    prefetch(words, first_word);
    prefetch(words, last_word);
}

// The multipliers are hexadecimal digits of pi, made odd. Any bits that look random would do.
const MULTIPLIER_A: u64 = 0x243F_6A88_85A3_08D3;
const MULTIPLIER_B: u64 = 0x1319_8A2E_0370_7345;
const MULTIPLIER_C: u64 = 0xA409_3822_299F_31D1;

/// Hashes the contents of an entry. The hash of all zeroes is 0, which the hash index relies on.
#[inline]
pub(super) fn hash_contents<const N: usize>(contents: &[u64; N]) -> u32 {
    // An entry of two words is a branch. Each word holds the ids of two of its quadrants.
    let mixed = match contents[..] {
        [north_ids, south_ids] => mix_ids(north_ids, south_ids),
        _ => mix_words(contents),
    };
    // The high bits of a product are the best mixed.
    (mixed >> 32) as u32
}

/// Mixes the ids of a branch's quadrants. Ids differ in their low bits, and one multiplication is
/// enough to spread those upwards.
#[inline(always)]
fn mix_ids(north_ids: u64, south_ids: u64) -> u64 {
    let north = north_ids.wrapping_mul(MULTIPLIER_A);
    let south = south_ids.wrapping_mul(MULTIPLIER_C);
    north.wrapping_add(south)
}

/// Mixes words that may differ only in their high bits, as rows of cells can. A 64-bit product
/// would lose most of that difference, so both halves of a 128-bit product are used.
#[inline(always)]
fn mix_words<const N: usize>(words: &[u64; N]) -> u64 {
    let mut sum: u64 = 0;
    for (position, &word) in words.iter().enumerate() {
        let product = u128::from(word) * u128::from(multiplier_for(position));
        let low_half = product as u64;
        let high_half = (product >> 64) as u64;
        sum = sum.wrapping_add(low_half ^ high_half);
    }
    sum.wrapping_mul(MULTIPLIER_C)
}

/// A different random-looking odd number for each position, so that the order of words matters.
#[inline(always)]
fn multiplier_for(position: usize) -> u64 {
    let odd_number = 2 * position as u64 + 1;
    let scrambled = MULTIPLIER_B.wrapping_mul(odd_number).swap_bytes();
    scrambled | 1
}
