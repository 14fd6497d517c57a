//! A [`Buffer`] of atomic integers, so that threads can share huge pages.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, AtomicU64};

use gol_core::Error;
use gol_kernel::Buffer;

/// A type that is nothing but atomic integers.
///
/// # Safety
/// It has no other field and no padding, and is aligned to at most 64 bytes.
pub(crate) unsafe trait Atomic: Sync {}

// SAFETY: it is one atomic integer.
unsafe impl Atomic for AtomicU32 {}
// SAFETY: an array has no padding.
unsafe impl<const N: usize> Atomic for [AtomicU64; N] {}

#[derive(Debug)]
pub(crate) struct Atomics<T> {
    bytes: Buffer<u8>,
    /// The same memory. It is taken anew after each `&mut` use of `bytes`.
    items: NonNull<[T]>,
}

// SAFETY: the pointer leads only into `bytes`, which moves with it.
unsafe impl<T: Atomic> Send for Atomics<T> {}
// SAFETY: a shared reference gives only `&[T]`, and `T` is `Sync`.
unsafe impl<T: Atomic> Sync for Atomics<T> {}

impl<T: Atomic> Atomics<T> {
    /// `len` zeroes.
    pub(crate) fn zeroed(len: usize) -> Result<Self, Error> {
        let items = NonNull::slice_from_raw_parts(NonNull::dangling(), 0);
        let mut atomics = Self {
            bytes: Buffer::default(),
            items,
        };
        atomics.grow(len)?;
        Ok(atomics)
    }

    /// As [`Buffer::grow`].
    pub(crate) fn grow(&mut self, len: usize) -> Result<(), Error> {
        self.change(|bytes| bytes.grow(len.saturating_mul(size_of::<T>())))
    }

    /// As [`Buffer::truncate`].
    pub(crate) fn truncate(&mut self, len: usize) {
        self.change(|bytes| bytes.truncate(len * size_of::<T>()));
    }

    /// Sets these items to zero.
    pub(crate) fn clear(&mut self, items: std::ops::Range<usize>) {
        self.change(|bytes| {
            bytes[items.start * size_of::<T>()..items.end * size_of::<T>()].fill(0);
        });
    }

    /// As [`Buffer::resident_bytes`].
    pub(crate) fn resident_bytes(&self, used: usize) -> usize {
        self.bytes.resident_bytes(used * size_of::<T>())
    }

    fn change<R>(&mut self, change: impl FnOnce(&mut Buffer<u8>) -> R) -> R {
        let outcome = change(&mut self.bytes);
        let len = self.bytes.len() / size_of::<T>();
        self.items = NonNull::slice_from_raw_parts(NonNull::from(&mut self.bytes[..]).cast(), len);
        outcome
    }
}

impl<T: Atomic> Deref for Atomics<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: a buffer is aligned to 64 bytes, and any bytes are valid atomic integers. The
        // pointer came from a `&mut`, so it may be written through, and `bytes` is asked only for
        // its size until this borrow ends.
        unsafe { self.items.as_ref() }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn atomics_grow_shrink_and_clear_as_a_vec_does() {
        let mut atomics = Atomics::<[AtomicU64; 3]>::zeroed(0).unwrap();
        let mut twin = Vec::new();
        for len in [5, 1000, 200_000, 300_000, 100_000, 10, 0, 70] {
            if len > twin.len() {
                atomics.grow(len).unwrap();
            } else {
                atomics.truncate(len);
            }
            twin.resize(len, [0; 3]);
            std::thread::scope(|scope| {
                for word in 0..3 {
                    let atomics = &atomics;
                    scope.spawn(move || {
                        atomics
                            .iter()
                            .for_each(|item| _ = item[word].fetch_add(len as u64, Relaxed));
                    });
                }
            });
            twin.as_flattened_mut()
                .iter_mut()
                .for_each(|word| *word += len as u64);
            atomics.clear(len / 3..len / 2);
            twin[len / 3..len / 2].fill([0; 3]);
            assert!(
                atomics
                    .iter()
                    .map(|item| item.each_ref().map(|word| word.load(Relaxed)))
                    .eq(twin.iter().copied())
            );
        }
    }
}
