//! Sets glibc's allocator for a small memory limit.
//!
//! Left alone, it keeps freed blocks of up to 32 MiB for reuse, which adds half again to a limit of
//! 100 MiB. It also reserves 64 MiB of addresses for each thread, which `ulimit -v` counts. The
//! tests in `memory.rs` measure both. Only `mallopt` changes that in a program that is running, and
//! it has no safe form.
#![allow(unsafe_code)]

use rustix::process::{Resource, getrlimit};

/// From this limit on, what glibc keeps is within the margin that the docs allow.
const ROOMY: u64 = 1 << 30;

/// It must come before any thread is started.
pub(crate) fn configure_for(limit: u64) {
    if limit >= ROOMY {
        return;
    }
    set(libc::M_MMAP_THRESHOLD, 128 << 10);
    set(libc::M_TRIM_THRESHOLD, 2 << 20);
    if getrlimit(Resource::As).current.is_some() {
        set(libc::M_ARENA_MAX, 1);
    }
}

fn set(parameter: libc::c_int, value: libc::c_int) {
    // SAFETY: it takes no pointer, and refuses a value that it cannot use.
    unsafe { libc::mallopt(parameter, value) };
}
