//! The limits on the threads and the memory that a call may use.
//!
//! `gol.set_limits` sets them for the whole process. A simulation or a census can override them.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use gol::Control;
use pyo3::prelude::*;

use crate::failure::Failure;

// The process-wide limits. 0 means that no limit was set, so the library's default applies.
//
// They are atomics, and not behind a lock, because a fork could copy a lock while it was held. The
// child would then wait for that lock for ever.
static MAX_THREADS: AtomicUsize = AtomicUsize::new(0);
static MAX_MEMORY_BYTES: AtomicU64 = AtomicU64::new(0);

/// The limits for one call. Where a field is `None`, the process-wide limit applies.
#[derive(Clone, Copy)]
pub(crate) struct ResourceLimits {
    threads: Option<usize>,
    memory_bytes: Option<u64>,
}

impl ResourceLimits {
    /// The limits from `gol.set_limits`, with neither overridden.
    pub(crate) const PROCESS_WIDE: Self = Self {
        threads: None,
        memory_bytes: None,
    };

    /// A new [`Control`] with these limits. A `Control` tells the libraries their limits, and
    /// whether the call has been cancelled.
    pub(crate) fn to_control(self) -> Control {
        let threads = self.threads.unwrap_or(MAX_THREADS.load(Relaxed));
        let memory_bytes = self.memory_bytes.unwrap_or(MAX_MEMORY_BYTES.load(Relaxed));
        // `with_threads` takes 0 to mean the default, but `with_memory_limit` does not.
        let control = Control::new().with_threads(threads);
        if memory_bytes == 0 {
            control
        } else {
            control.with_memory_limit(memory_bytes)
        }
    }
}

/// Python passes limits as the tuple `(threads, memory_bytes)`.
impl<'py> FromPyObject<'_, 'py> for ResourceLimits {
    type Error = PyErr;

    fn extract(tuple: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (threads, memory_bytes) = tuple.extract()?;
        Ok(Self {
            threads,
            memory_bytes,
        })
    }
}

/// The process-wide limits, as `(threads, memory_bytes)`. `None` means the library's default.
#[pyfunction]
pub(crate) fn process_limits() -> (Option<usize>, Option<u64>) {
    let threads = MAX_THREADS.load(Relaxed);
    let memory_bytes = MAX_MEMORY_BYTES.load(Relaxed);
    (
        (threads > 0).then_some(threads),
        (memory_bytes > 0).then_some(memory_bytes),
    )
}

/// Replaces both process-wide limits. `None` restores the library's default.
#[pyfunction]
pub(crate) fn set_process_limits(limits: ResourceLimits) {
    MAX_THREADS.store(limits.threads.unwrap_or(0), Relaxed);
    MAX_MEMORY_BYTES.store(limits.memory_bytes.unwrap_or(0), Relaxed);
}

/// Converts a size such as `4G` to bytes.
#[pyfunction]
pub(crate) fn parse_memory_size(text: &str) -> Result<u64, Failure> {
    gol::text::parse_bytes(text).map_err(|cause| Failure::bad_input(cause).context("memory"))
}
