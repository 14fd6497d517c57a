//! Configures glibc's allocator to suit the memory limit.
//!
//! Under a large limit, the heap asks for *huge pages* of 2 MiB. That saves so many page faults and
//! address translations that a short HashLife run takes a sixth less time.
//!
//! Under a small limit, the allocator's defaults cause two problems, which
//! `tests/command/memory.rs` measures:
//!
//! - It keeps freed blocks of up to 32 MiB for reuse. Under a limit of 100 MiB, those blocks add
//!   50% to the memory that the process holds.
//! - It reserves 64 MiB of address space for each thread, which counts against `ulimit -v`.
#![expect(
    unsafe_code,
    reason = "the calls that configure a running program's allocator have no safe form"
)]

use std::hint::black_box;

use libc::c_int;
use rustix::process::{Resource, getrlimit};

/// The process may exceed its memory limit by a quarter, plus 16 MiB. With a limit of 1 GiB or
/// more, the freed blocks that glibc keeps fit within that margin.
const MIN_LARGE_LIMIT_BYTES: u64 = 1 << 30;

const HUGE_PAGE_BYTES: usize = 2 << 20;
/// This much of the heap uses huge pages. A run that needs more keeps most of it in large buffers,
/// which ask for huge pages themselves.
const HUGE_HEAP_BYTES: c_int = 30 << 20;

/// A block of 128 KiB or more gets its own mapping, which goes back to the system when it is freed.
/// glibc starts with the same threshold, but raises it over time unless it has been set explicitly.
const MMAP_THRESHOLD_BYTES: c_int = 128 << 10;

/// Free space at the end of the heap is returned to the system when it reaches 2 MiB. A smaller
/// threshold would cost more system calls, and a larger one would cost more memory.
const TRIM_THRESHOLD_BYTES: c_int = 2 << 20;

/// Configures the allocator for a memory limit in bytes. Call this before starting any thread.
pub(crate) fn configure_for(memory_limit: u64) {
    if memory_limit >= MIN_LARGE_LIMIT_BYTES {
        ask_for_huge_pages();
        return;
    }
    set_option(libc::M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES);
    set_option(libc::M_TRIM_THRESHOLD, TRIM_THRESHOLD_BYTES);

    let is_address_space_limited = getrlimit(Resource::As).current.is_some();
    if is_address_space_limited {
        // All threads then share one heap, which glibc calls an arena.
        set_option(libc::M_ARENA_MAX, 1);
    }
}

fn ask_for_huge_pages() {
    // The heap must serve a block of this size, and must not shrink when the block is freed.
    set_option(libc::M_MMAP_THRESHOLD, HUGE_HEAP_BYTES + 1024);
    set_option(libc::M_TRIM_THRESHOLD, 2 * HUGE_HEAP_BYTES);

    // The block makes the heap grow. Its memory is never touched, and later blocks reuse it.
    let mut block = black_box(Vec::<u8>::with_capacity(HUGE_HEAP_BYTES as usize));
    let memory = block.spare_capacity_mut();
    let first_page_offset = memory.as_ptr().align_offset(HUGE_PAGE_BYTES);
    let pages = &mut memory[first_page_offset..];
    // SAFETY: the memory belongs to `block`, and this advice does not change its contents.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), pages.len(), libc::MADV_HUGEPAGE) };
}

fn set_option(option: c_int, value: c_int) {
    // SAFETY: `mallopt` takes no pointer, and refuses a value that it cannot use.
    unsafe { libc::mallopt(option, value) };
}
