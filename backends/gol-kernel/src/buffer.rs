//! Memory for large boards and tables.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use gol_core::Error;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
/// From this size a whole huge page is cheaper than the faults of small ones.
const LARGE: usize = HUGE_PAGE / 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// A slice of zeroed memory that is aligned for any vector, and that can grow.
///
/// A large one asks for huge pages where the system has them, and grows there without copying. That
/// spares most page faults and address translations, which otherwise dominate HashLife.
pub struct Buffer<T> {
    memory: Memory,
    len: usize,
    items: PhantomData<T>,
}

enum Memory {
    Small(Vec<CacheLine>),
    Large(MmapMut),
}

impl<T: Pod> Buffer<T> {
    /// `len` zeroes.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the system refuses the memory.
    pub fn zeroed(len: usize) -> Result<Self, Error> {
        let mut buffer = Self::default();
        buffer.grow(len)?;
        Ok(buffer)
    }

    /// Adds zeroes until there are `len` items. On failure the buffer is as it was.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the system refuses the memory.
    pub fn grow(&mut self, len: usize) -> Result<(), Error> {
        let len = len.max(self.len);
        let bytes = len.saturating_mul(size_of::<T>()).min(isize::MAX as usize);
        let refused = |error| {
            Error::SizeLimit(format!(
                "the system refused {} MiB of memory: {error}",
                bytes >> 20
            ))
        };
        match &mut self.memory {
            Memory::Small(lines) if bytes < LARGE => {
                lines.reserve_exact(bytes.div_ceil(64) - lines.len());
                lines.resize(bytes.div_ceil(64), CacheLine::zeroed());
            }
            Memory::Large(map) if bytes <= map.len() => {}
            #[cfg(target_os = "linux")]
            Memory::Large(map) => resize(map, bytes).map_err(refused)?,
            _ => {
                let mut map =
                    MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).map_err(refused)?;
                // Only a hint: without huge pages the buffer is slower, and no less right.
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                map[..size_of_val(&**self)].copy_from_slice(bytemuck::cast_slice(self));
                self.memory = Memory::Large(map);
            }
        }
        self.len = len;
        Ok(())
    }

    /// Keeps the first `len` items, and gives back the memory of the rest, if the system allows.
    pub fn truncate(&mut self, len: usize) {
        let len = len.min(self.len);
        #[cfg(target_os = "linux")]
        if let (Memory::Large(map), bytes @ LARGE..) = (&mut self.memory, len * size_of::<T>()) {
            if resize(map, bytes).is_ok() {
                // Growing again must find zeroes.
                map[bytes..].fill(0);
                self.len = len;
            }
            return;
        }
        if let Ok(mut smaller) = Self::zeroed(len) {
            smaller.copy_from_slice(&self[..len]);
            *self = smaller;
        }
    }

    /// The bytes of real memory that it takes while only its first `used` items have been touched.
    pub fn resident_bytes(&self, used: usize) -> usize {
        match &self.memory {
            Memory::Small(lines) => lines.len() * size_of::<CacheLine>(),
            Memory::Large(_) => (used * size_of::<T>()).next_multiple_of(HUGE_PAGE),
        }
    }
}

/// Changes a mapping's size with no copy.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn resize(map: &mut MmapMut, bytes: usize) -> std::io::Result<()> {
    // SAFETY: remapping is unsafe only past the end of a file, and this mapping has no file.
    unsafe {
        map.remap(
            bytes.next_multiple_of(HUGE_PAGE),
            memmap2::RemapOptions::new().may_move(true),
        )
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self {
            memory: Memory::Small(Vec::new()),
            len: 0,
            items: PhantomData,
        }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        let bytes: &[u8] = match &self.memory {
            Memory::Small(lines) => bytemuck::cast_slice(lines),
            Memory::Large(map) => map,
        };
        bytemuck::cast_slice(&bytes[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        let bytes: &mut [u8] = match &mut self.memory {
            Memory::Small(lines) => bytemuck::cast_slice_mut(lines),
            Memory::Large(map) => map,
        };
        bytemuck::cast_slice_mut(&mut bytes[..self.len * size_of::<T>()])
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer")
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

/// Starts fetching `items[index]` into the cache, where the processor takes such a hint. Any index
/// is harmless.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the
    // address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the same holds of this one. It changes no register and no memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_grows_and_shrinks_as_a_vec_does() {
        let mut buffer = Buffer::<[u32; 5]>::default();
        let mut twin = Vec::new();
        for len in [0, 3, 1000, 10, 60_000, 70_000, 400_000] {
            buffer.grow(len).unwrap();
            twin.resize(len.max(twin.len()), [0; 5]);
            prefetch(&buffer, usize::MAX / 64);
            assert!(*buffer == twin && buffer.as_ptr().addr() % 64 == 0);
            for at in (0..len).step_by(7) {
                (buffer[at][at % 5], twin[at][at % 5]) = (len as u32, len as u32);
            }
        }
        assert!(buffer.grow(usize::MAX).is_err_and(|error| error.is_limit()));
        assert!(*buffer == twin);
        for len in [300_000, 299_990, 10] {
            buffer.truncate(len);
            buffer.grow(len + 1000).unwrap();
            twin.truncate(len);
            twin.resize(len + 1000, [0; 5]);
            assert!(*buffer == twin);
        }
    }
}
