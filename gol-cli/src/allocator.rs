//! Configures glibc's allocator so that the process can stay within a small memory limit.
//!
//! The allocator's defaults cause two problems, which `tests/command/memory.rs` measures:
//!
//! - It keeps freed blocks of up to 32 MiB for reuse. Under a limit of 100 MiB, those blocks add
//!   50% to the memory that the process holds.
//! - It reserves 64 MiB of address space for each thread, which counts against `ulimit -v`.
#![expect(
    unsafe_code,
    reason = "only `mallopt` can configure a running program's allocator, and it has no safe form"
)]

use libc::c_int;
use rustix::process::{Resource, getrlimit};

/// The process may exceed its memory limit by a quarter, plus 16 MiB. With a limit of 1 GiB or
/// more, the freed blocks that glibc keeps fit within that margin, so the defaults are left alone.
const MIN_LIMIT_FOR_DEFAULTS_BYTES: u64 = 1 << 30;

/// A block of 128 KiB or more gets its own mapping, which goes back to the system when it is freed.
/// glibc starts with the same threshold, but raises it over time unless it has been set explicitly.
const MMAP_THRESHOLD_BYTES: c_int = 128 << 10;

/// Free space at the end of the heap is returned to the system when it reaches 2 MiB. A smaller
/// threshold would cost more system calls, and a larger one would cost more memory.
const TRIM_THRESHOLD_BYTES: c_int = 2 << 20;

/// Configures the allocator for a memory limit in bytes. Call this before starting any thread.
pub(crate) fn configure_for(memory_limit: u64) {
    if memory_limit >= MIN_LIMIT_FOR_DEFAULTS_BYTES {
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

fn set_option(option: c_int, value: c_int) {
    // SAFETY: `mallopt` takes no pointer, and refuses a value that it cannot use.
    unsafe { libc::mallopt(option, value) };
}
