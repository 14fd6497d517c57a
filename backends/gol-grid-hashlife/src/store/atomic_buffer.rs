//! A growable array of atomic integers that threads can share.
//!
//! It is built on a [`Buffer`] rather than a `Vec`, because a large `Buffer` uses huge pages. A
//! `Buffer` holds only plain data, so its bytes are reinterpreted as atomics here.
#![expect(unsafe_code, reason = "no safe cast turns bytes into atomics")]

use std::ops::{Deref, Range};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, AtomicU64};

use gol_core::Error;
use gol_kernel::Buffer;

/// A type that is nothing but atomic integers.
///
/// # Safety
/// The type must have no other field and no padding, and must be aligned to at most 64 bytes.
pub(crate) unsafe trait OnlyAtomics: Sync {}

// SAFETY: the type is one atomic integer.
unsafe impl OnlyAtomics for AtomicU32 {}
// SAFETY: the items are atomic integers, and an array has no padding.
unsafe impl<const N: usize> OnlyAtomics for [AtomicU64; N] {}

/// An array of `T` whose new items are zero. It dereferences to a slice.
#[derive(Debug)]
pub(super) struct AtomicBuffer<T> {
    bytes: Buffer<u8>,
    /// Points to the memory of `bytes`. Any `&mut` use of `bytes` invalidates the pointer, so all
    /// such uses go through [`modify_bytes`](Self::modify_bytes), which renews it.
    items: NonNull<[T]>,
}

// SAFETY: `items` points only into memory that `bytes` owns, and the two are sent together.
unsafe impl<T: OnlyAtomics> Send for AtomicBuffer<T> {}
// SAFETY: a shared reference gives only `&[T]`, and `T` is `Sync`.
unsafe impl<T: OnlyAtomics> Sync for AtomicBuffer<T> {}

impl<T: OnlyAtomics> AtomicBuffer<T> {
    /// A buffer of `len` items that are all zero.
    pub(super) fn zeroed(len: usize) -> Result<Self, Error> {
        let mut buffer = Self {
            bytes: Buffer::default(),
            items: NonNull::slice_from_raw_parts(NonNull::dangling(), 0),
        };
        buffer.grow(len)?;
        Ok(buffer)
    }

    /// Adds zeroed items until there are `len`. On failure the buffer is unchanged.
    pub(super) fn grow(&mut self, len: usize) -> Result<(), Error> {
        self.modify_bytes(|bytes| bytes.grow(len.saturating_mul(size_of::<T>())))
    }

    /// Keeps the first `len` items and frees the rest. If the system refuses, nothing changes.
    pub(super) fn truncate(&mut self, len: usize) {
        self.modify_bytes(|bytes| bytes.truncate(len * size_of::<T>()));
    }

    /// Sets the items in `range` to zero.
    pub(super) fn clear(&mut self, range: Range<usize>) {
        let start_byte = range.start * size_of::<T>();
        let end_byte = range.end * size_of::<T>();
        self.modify_bytes(|bytes| bytes[start_byte..end_byte].fill(0));
    }

    /// The physical memory that the buffer takes, if no item past the first `used_items` was
    /// touched.
    pub(super) fn resident_bytes(&self, used_items: usize) -> usize {
        self.bytes.resident_bytes(used_items * size_of::<T>())
    }

    /// Calls `modify` on the bytes, and then renews the pointer in `items`.
    fn modify_bytes<R>(&mut self, modify: impl FnOnce(&mut Buffer<u8>) -> R) -> R {
        let outcome = modify(&mut self.bytes);
        let len = self.bytes.len() / size_of::<T>();
        let first_item = NonNull::from(&mut self.bytes[..]).cast();
        self.items = NonNull::slice_from_raw_parts(first_item, len);
        outcome
    }
}

impl<T: OnlyAtomics> Deref for AtomicBuffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: a `Buffer` is aligned to 64 bytes, and any bytes are valid atomic integers.
        // Atomics are written through `&T`, which is allowed here because the pointer came from a
        // `&mut`. While this borrow lasts, `bytes` is used only to read its size.
        unsafe { self.items.as_ref() }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;
    use std::thread;

    use super::*;

    const WORDS_PER_ITEM: usize = 3;
    type Item = [AtomicU64; WORDS_PER_ITEM];

    /// Adds `amount` to every word. Each thread takes one word of every item.
    fn add_in_parallel(items: &AtomicBuffer<Item>, amount: u64) {
        thread::scope(|scope| {
            for word_index in 0..WORDS_PER_ITEM {
                scope.spawn(move || {
                    for item in items.iter() {
                        item[word_index].fetch_add(amount, Relaxed);
                    }
                });
            }
        });
    }

    fn load_item(item: &Item) -> [u64; WORDS_PER_ITEM] {
        item.each_ref().map(|word| word.load(Relaxed))
    }

    #[test]
    fn the_buffer_grows_shrinks_and_clears_as_a_vec_does() {
        let mut buffer = AtomicBuffer::<Item>::zeroed(0).unwrap();
        let mut expected = Vec::new();
        // The lengths go up and down, through sizes both below and above that of a huge page.
        for len in [5, 1000, 200_000, 300_000, 100_000, 10, 0, 70] {
            if len > expected.len() {
                buffer.grow(len).unwrap();
            } else {
                buffer.truncate(len);
            }
            expected.resize(len, [0; WORDS_PER_ITEM]);

            let amount = len as u64;
            add_in_parallel(&buffer, amount);
            for word in expected.as_flattened_mut() {
                *word += amount;
            }

            let cleared = len / 3..len / 2;
            buffer.clear(cleared.clone());
            expected[cleared].fill([0; WORDS_PER_ITEM]);

            let actual: Vec<_> = buffer.iter().map(load_item).collect();
            assert!(actual == expected, "the items differ at length {len}");
        }
    }
}
