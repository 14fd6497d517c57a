//! How much memory the system has for this process, from which the default limit follows.

use std::sync::LazyLock;

/// Assumed where the system is not asked.
const MODEST: u64 = 8 << 30;
/// The addresses that a thread takes, used or not: its stack, and the 64 MiB that glibc reserves
/// for its heap.
const ADDRESSES_PER_THREAD: u64 = 72 << 20;
/// What counts against `ulimit -d` for each thread: its stack, and a small heap.
const DATA_PER_THREAD: u64 = 4 << 20;

/// What `ulimit -v` and `ulimit -d` leave. Past these an allocation fails, which aborts the
/// program.
#[derive(Default)]
struct Ulimits {
    addresses: Option<u64>,
    data: Option<u64>,
}

static ULIMITS: LazyLock<Ulimits> = LazyLock::new(probe::ulimits);

/// The least of what the machine has free, what the process's cgroups allow, and what `ulimit`
/// leaves.
pub(crate) fn available() -> u64 {
    static FREE: LazyLock<u64> = LazyLock::new(|| probe::free().unwrap_or(MODEST));
    FREE.min(within_ulimits()).min(isize::MAX as u64)
}

/// What `ulimit` leaves, or `u64::MAX` if it sets no limit.
pub(crate) fn within_ulimits() -> u64 {
    ULIMITS
        .addresses
        .into_iter()
        .chain(ULIMITS.data)
        .min()
        .unwrap_or(u64::MAX)
}

/// As many threads as take an eighth of what `ulimit` leaves.
pub fn max_threads() -> u64 {
    let fitting = |bytes: Option<u64>, each: u64| bytes.map_or(u64::MAX, |bytes| bytes / 8 / each);
    fitting(ULIMITS.addresses, ADDRESSES_PER_THREAD).min(fitting(ULIMITS.data, DATA_PER_THREAD))
}

#[cfg(all(feature = "system", any(unix, windows)))]
mod probe {
    use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    use super::Ulimits;

    pub(super) fn free() -> Option<u64> {
        let mut system = System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        // A cgroup's own figure for what is free leaves out cached files, which would make way.
        let in_cgroups = of_this_process(Process::cgroup_limits).flatten();
        let in_cgroups = in_cgroups.map(|limits| limits.total_memory.saturating_sub(limits.rss));
        in_cgroups
            .into_iter()
            .chain(Some(system.available_memory()).filter(|&bytes| bytes > 0))
            .min()
    }

    #[cfg(unix)]
    pub(super) fn ulimits() -> Ulimits {
        /// Left for the stack, buffers and tables that nothing counts.
        const SMALL_THINGS: u64 = 4 << 20;
        let left = |resource: rlimit::Resource, used: fn(&Process) -> u64| {
            let limit = resource
                .get_soft()
                .ok()
                .filter(|&limit| limit != rlimit::INFINITY)?;
            Some(limit.saturating_sub(of_this_process(used).unwrap_or(0) + SMALL_THINGS))
        };
        Ulimits {
            addresses: left(rlimit::Resource::AS, Process::virtual_memory),
            data: left(rlimit::Resource::DATA, Process::memory),
        }
    }

    #[cfg(windows)]
    pub(super) fn ulimits() -> Ulimits {
        Ulimits::default()
    }

    fn of_this_process<T>(look: impl FnOnce(&Process) -> T) -> Option<T> {
        let mut system = System::new().ok()?;
        let id = sysinfo::get_current_pid().ok()?;
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        system.process(id).map(look)
    }
}

#[cfg(not(all(feature = "system", any(unix, windows))))]
mod probe {
    pub(super) fn free() -> Option<u64> {
        None
    }

    pub(super) fn ulimits() -> super::Ulimits {
        super::Ulimits::default()
    }
}
