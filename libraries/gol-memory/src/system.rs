//! Asks the operating system how much memory this process may use. Each question is asked once, and
//! the answer is cached.
//!
//! Three things limit the memory: what the machine has free, the process's cgroups (which
//! containers and job schedulers set on Linux), and `ulimit`.
//!
//! The *headroom* is the `ulimit`, less the memory in use, less a margin of 4 MiB. A budget gets at
//! most 2/3 of the headroom, and threads get at most 1/8. The rest is spare.

use std::sync::LazyLock;

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

/// The free memory that is assumed if the system is not asked or does not answer. It is a guess at
/// an ordinary computer.
const ASSUMED_FREE_BYTES: u64 = 8 * GIB;

/// The size of a thread's stack, by Rust's default.
const STACK_BYTES: u64 = 2 * MIB;

/// The address space that glibc reserves for each thread's heap, whether or not it is used.
const RESERVED_HEAP_BYTES: u64 = 64 * MIB;

/// The address space that each thread uses, which `ulimit -v` limits. The 6 MiB are a margin.
const ADDRESS_SPACE_BYTES_PER_THREAD: u64 = STACK_BYTES + RESERVED_HEAP_BYTES + 6 * MIB;

/// The memory for data that each thread uses, which `ulimit -d` limits: the stack, and an estimated
/// 2 MiB of heap in use. Space that is only reserved does not count.
const DATA_BYTES_PER_THREAD: u64 = STACK_BYTES + 2 * MIB;

/// How many more bytes the process may use under each of two limits, `ulimit -v` and `ulimit -d`.
/// Past either limit an allocation fails, which aborts the program. A field is `None` if its limit
/// is not set.
#[derive(Default)]
struct UlimitHeadroom {
    /// The headroom under `ulimit -v`.
    address_space: Option<u64>,
    /// The headroom under `ulimit -d`.
    data: Option<u64>,
}

static ULIMIT_HEADROOM: LazyLock<UlimitHeadroom> = LazyLock::new(query::ulimit_headroom);

static FREE_BYTES_IN_MACHINE_AND_CGROUPS: LazyLock<u64> =
    LazyLock::new(|| query::free_bytes().unwrap_or(ASSUMED_FREE_BYTES));

/// The memory that is free in the machine and in the process's cgroups, or the headroom under
/// `ulimit` if that is less.
pub(crate) fn available_bytes() -> u64 {
    let free = *FREE_BYTES_IN_MACHINE_AND_CGROUPS;
    let within_ulimits = ulimit_headroom_bytes().unwrap_or(u64::MAX);
    let available = free.min(within_ulimits);
    // Rust cannot allocate more than this at once. The cap matters only on 32-bit machines.
    let largest_allocation = isize::MAX as u64;
    available.min(largest_allocation)
}

/// The headroom: how many more bytes `ulimit` lets the process use, or `None` if it sets no
/// limit.
pub(crate) fn ulimit_headroom_bytes() -> Option<u64> {
    min_of_known(ULIMIT_HEADROOM.address_space, ULIMIT_HEADROOM.data)
}

/// How many threads `ulimit` leaves room for, or `u64::MAX` if it sets no limit. Threads may take
/// an eighth of the memory that `ulimit` still allows the process.
pub fn max_threads() -> u64 {
    let headroom = &*ULIMIT_HEADROOM;
    let by_address_space = threads_within(headroom.address_space, ADDRESS_SPACE_BYTES_PER_THREAD);
    let by_data = threads_within(headroom.data, DATA_BYTES_PER_THREAD);
    by_address_space.min(by_data)
}

fn threads_within(headroom_bytes: Option<u64>, bytes_per_thread: u64) -> u64 {
    let Some(headroom_bytes) = headroom_bytes else {
        return u64::MAX;
    };
    let bytes_for_threads = headroom_bytes / 8;
    bytes_for_threads / bytes_per_thread
}

/// The smaller of two amounts, ignoring any that is `None`.
fn min_of_known(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    [a, b].into_iter().flatten().min()
}

/// The calls to the operating system.
#[cfg(all(feature = "system", any(unix, windows)))]
mod query {
    use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    use super::{UlimitHeadroom, min_of_known};

    /// The smaller of the free memory of the machine and that of the process's cgroups.
    pub(super) fn free_bytes() -> Option<u64> {
        let mut system = System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let free_in_machine = match system.available_memory() {
            0 => None, // The system gave no figure.
            bytes => Some(bytes),
        };
        min_of_known(free_bytes_in_cgroups(), free_in_machine)
    }

    fn free_bytes_in_cgroups() -> Option<u64> {
        let limits = inspect_this_process(Process::cgroup_limits).flatten()?;
        // A cgroup's own figure for free memory is too low: it counts cached files as used, though
        // the kernel would evict them. So only the resident memory (`rss`) is subtracted here.
        Some(limits.total_memory.saturating_sub(limits.rss))
    }

    #[cfg(unix)]
    pub(super) fn ulimit_headroom() -> UlimitHeadroom {
        UlimitHeadroom {
            address_space: headroom_bytes(rlimit::Resource::AS, Process::virtual_memory),
            // `sysinfo` gives no data size, so resident memory stands in for it.
            data: headroom_bytes(rlimit::Resource::DATA, Process::memory),
        }
    }

    /// Windows has no `ulimit`.
    #[cfg(windows)]
    pub(super) fn ulimit_headroom() -> UlimitHeadroom {
        UlimitHeadroom::default()
    }

    /// How many more bytes of `resource` the process may use, or `None` if there is no limit.
    /// `bytes_in_use` reads how much of the resource a process uses already.
    #[cfg(unix)]
    fn headroom_bytes(
        resource: rlimit::Resource,
        bytes_in_use: fn(&Process) -> u64,
    ) -> Option<u64> {
        /// A fixed margin for the stack, buffers and tables that no budget counts. Under a tight
        /// `ulimit`, the spare part of the headroom would be too small for them.
        ///
        /// If the margin is too small, the program can abort. If it is too large, work that would
        /// fit is refused.
        const UNCOUNTED_BYTES: u64 = 4 * super::MIB;

        let limit = resource.get_soft().ok()?;
        if limit == rlimit::INFINITY {
            return None;
        }
        let used = inspect_this_process(bytes_in_use).unwrap_or(0);
        Some(limit.saturating_sub(used + UNCOUNTED_BYTES))
    }

    /// Loads the current memory statistics of this process, and returns what `read` takes from
    /// them. Returns `None` if the system does not give them.
    fn inspect_this_process<T>(read: impl FnOnce(&Process) -> T) -> Option<T> {
        let mut system = System::new().ok()?;
        let pid = sysinfo::get_current_pid().ok()?;
        let only_this_process = ProcessesToUpdate::Some(&[pid]);
        let remove_dead_processes = false;
        let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(only_this_process, remove_dead_processes, only_memory);
        system.process(pid).map(read)
    }
}

/// Replaces the calls to the operating system, in builds that do not make them.
#[cfg(not(all(feature = "system", any(unix, windows))))]
mod query {
    use super::UlimitHeadroom;

    pub(super) fn free_bytes() -> Option<u64> {
        None
    }

    pub(super) fn ulimit_headroom() -> UlimitHeadroom {
        UlimitHeadroom::default()
    }
}
