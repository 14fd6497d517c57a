//! Memory for large boards and hash tables.
//!
//! A small buffer is an ordinary `Vec`. A large buffer is mapped directly from the operating
//! system, so that it can use *huge pages*: pages of 2 MiB, in place of the usual 4 KiB.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::{fmt, io};

use bytemuck::{Pod, Zeroable};
use gol_core::Error;
use memmap2::MmapMut;
#[cfg(target_os = "linux")]
use memmap2::{Advice, RemapOptions};

const BYTES_PER_MIB: usize = 1 << 20;
const HUGE_PAGE_BYTES: usize = 2 * BYTES_PER_MIB;
/// A buffer of this size or more is mapped. For such a buffer, one whole huge page is cheaper than
/// the page faults of many small pages.
const MIN_MAPPED_BYTES: usize = HUGE_PAGE_BYTES / 2;
/// No allocation in Rust can be larger than this.
const MAX_BYTES: usize = isize::MAX as usize;

/// The unit in which a small buffer is allocated. It has the alignment of the widest SIMD vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// A slice that starts as zeroes, is aligned for any SIMD vector, and can grow.
///
/// On Linux a large buffer asks for huge pages, and grows without copying. That avoids most page
/// faults and address translations, which otherwise dominate HashLife's running time.
pub struct Buffer<T> {
    memory: Memory,
    /// The number of items. All memory past the last item is zero.
    len: usize,
    items: PhantomData<T>,
}

enum Memory {
    Heap(Vec<CacheLine>),
    Mapped(MmapMut),
}

impl<T: Pod> Buffer<T> {
    /// A buffer of `len` items that are all zero.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the system refuses the memory.
    pub fn zeroed(len: usize) -> Result<Self, Error> {
        let mut buffer = Self::default();
        buffer.grow(len)?;
        Ok(buffer)
    }

    /// Appends zeroes until there are at least `len` items. On failure the buffer is unchanged.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the system refuses the memory.
    pub fn grow(&mut self, len: usize) -> Result<(), Error> {
        let len = len.max(self.len);
        // Capping the size keeps it from overflowing when it is rounded up to whole pages. A capped
        // request still fails, because the system refuses `MAX_BYTES`.
        let bytes = len.saturating_mul(size_of::<T>()).min(MAX_BYTES);
        if let Err(error) = self.grow_memory(bytes) {
            let mebibytes = bytes / BYTES_PER_MIB;
            return Err(Error::SizeLimit(format!(
                "the system refused {mebibytes} MiB of memory: {error}"
            )));
        }
        self.len = len;
        Ok(())
    }

    /// Makes the memory at least `bytes` long, and keeps the items.
    fn grow_memory(&mut self, bytes: usize) -> io::Result<()> {
        match &mut self.memory {
            Memory::Heap(lines) if bytes < MIN_MAPPED_BYTES => {
                let line_count = bytes.div_ceil(size_of::<CacheLine>());
                lines.reserve_exact(line_count - lines.len());
                lines.resize(line_count, CacheLine::zeroed());
            }
            Memory::Mapped(mapping) if bytes <= mapping.len() => {}
            #[cfg(target_os = "linux")]
            Memory::Mapped(mapping) => resize_mapping(mapping, bytes)?,
            // The buffer has outgrown the heap, or has outgrown a mapping that cannot be resized.
            _ => {
                let mut mapping = new_mapping(bytes)?;
                let contents: &[u8] = bytemuck::cast_slice(self);
                mapping[..contents.len()].copy_from_slice(contents);
                self.memory = Memory::Mapped(mapping);
            }
        }
        Ok(())
    }

    /// Keeps the first `len` items, and frees the memory of the rest. If the system refuses, the
    /// buffer is unchanged.
    pub fn truncate(&mut self, len: usize) {
        let len = len.min(self.len);

        #[cfg(target_os = "linux")]
        if let Memory::Mapped(mapping) = &mut self.memory {
            let bytes = len * size_of::<T>();
            if bytes >= MIN_MAPPED_BYTES {
                if resize_mapping(mapping, bytes).is_ok() {
                    // `grow` relies on the memory past the last item being zero.
                    mapping[bytes..].fill(0);
                    self.len = len;
                }
                return;
            }
        }

        // In every other case, the items are copied to a new buffer.
        if let Ok(mut smaller) = Self::zeroed(len) {
            smaller.copy_from_slice(&self[..len]);
            *self = smaller;
        }
    }

    /// The bytes of physical memory that the buffer takes, assuming that no item past the first
    /// `used_len` has ever been accessed. A mapped page takes no memory until it is accessed.
    pub fn resident_bytes(&self, used_len: usize) -> usize {
        match &self.memory {
            Memory::Heap(lines) => lines.len() * size_of::<CacheLine>(),
            Memory::Mapped(_) => (used_len * size_of::<T>()).next_multiple_of(HUGE_PAGE_BYTES),
        }
    }
}

/// Maps at least `bytes` of zeroed memory, as a whole number of huge pages.
fn new_mapping(bytes: usize) -> io::Result<MmapMut> {
    let mapping = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE_BYTES))?;
    // A failure is ignored, because without huge pages the buffer is only slower.
    #[cfg(target_os = "linux")]
    let _ = mapping.advise(Advice::HugePage);
    Ok(mapping)
}

/// Changes a mapping's size to `bytes`, rounded up to whole huge pages, without copying it.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "there is no safe way to resize a mapping")]
fn resize_mapping(mapping: &mut MmapMut, bytes: usize) -> io::Result<()> {
    let rounded_bytes = bytes.next_multiple_of(HUGE_PAGE_BYTES);
    let options = RemapOptions::new().may_move(true);
    // SAFETY: remapping is unsafe only past the end of a file, and this mapping has no file.
    unsafe { mapping.remap(rounded_bytes, options) }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self {
            memory: Memory::Heap(Vec::new()),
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
            Memory::Heap(lines) => bytemuck::cast_slice(lines),
            Memory::Mapped(mapping) => mapping,
        };
        bytemuck::cast_slice(&bytes[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        let bytes: &mut [u8] = match &mut self.memory {
            Memory::Heap(lines) => bytemuck::cast_slice_mut(lines),
            Memory::Mapped(mapping) => mapping,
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

#[cfg(test)]
mod tests {
    use super::*;

    /// An item of 20 bytes, which divides neither a cache line nor a page.
    type Item = [u32; 5];
    const ZERO: Item = [0; 5];

    #[test]
    fn a_buffer_grows_and_shrinks_as_a_vec_does() {
        let mut buffer = Buffer::<Item>::default();
        let mut expected = Vec::new();

        // At 60,000 items the buffer is large enough to be mapped. Growing from 1000 items to 10
        // must change nothing.
        for len in [0, 3, 1000, 10, 60_000, 70_000, 400_000] {
            buffer.grow(len).unwrap();
            expected.resize(len.max(expected.len()), ZERO);
            assert!(*buffer == expected);
            assert_eq!(buffer.as_ptr().addr() % 64, 0);

            // Later changes of size must keep these values.
            for index in (0..len).step_by(7) {
                buffer[index][index % 5] = len as u32;
                expected[index][index % 5] = len as u32;
            }
        }

        let error = buffer.grow(usize::MAX).unwrap_err();
        assert!(error.is_limit());
        assert!(*buffer == expected);

        // Items that were cut off must come back as zeroes.
        for len in [300_000, 299_990, 10] {
            buffer.truncate(len);
            buffer.grow(len + 1000).unwrap();
            expected.truncate(len);
            expected.resize(len + 1000, ZERO);
            assert!(*buffer == expected);
        }
    }
}
