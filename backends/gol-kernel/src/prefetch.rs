//! A hint to the processor that some memory will soon be read.

#[cfg(target_arch = "aarch64")]
use std::arch::asm;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

/// Starts loading `items[index]` into the processor's cache. An index that is out of bounds is
/// harmless. On processors other than x86-64 and 64-bit ARM, this does nothing.
#[inline(always)]
#[allow(unsafe_code, reason = "the targets that can prefetch need it")]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);

    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the
    // address.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }

    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM processor has this instruction, and it never faults, whatever the
    // address. It changes no register and no memory.
    unsafe {
        asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags),
        );
    }

    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Buffer;

    #[test]
    fn an_index_far_out_of_bounds_is_harmless() {
        // The first three buffers are on the heap. The others are large enough to get memory
        // mappings of their own.
        for len in [0, 3, 1000, 60_000, 70_000, 400_000] {
            let items = Buffer::<[u32; 5]>::zeroed(len).unwrap();
            prefetch(&items, usize::MAX / 64);
        }
    }
}
