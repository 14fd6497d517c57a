//! Estimates the memory that lists of cells take, and checks it against the memory limit.

use gol::{Control, Error};

/// This much memory may be used under any limit. It is enough to separate an ordinary settled
/// pattern into its objects.
pub(crate) const BYTES_ALWAYS_ALLOWED: usize = 8 << 20;
/// An estimate of the memory for one cell, in its list and in the sets that it is grouped into.
pub const BYTES_PER_CELL: usize = 128;

/// Fails if the work has been cancelled, or if `bytes` would exceed the memory limit. Up to 8 MiB
/// is always allowed.
pub fn check_memory(bytes: usize, control: &Control) -> Result<(), Error> {
    control.check_cancelled()?;
    if bytes <= BYTES_ALWAYS_ALLOWED {
        Ok(())
    } else {
        control.check_memory(bytes)
    }
}

/// Turns a memory limit error into `Ok(None)`. This is for optional work, which only adds detail to
/// an answer, and so can be left out if there is no memory for it.
pub fn none_at_memory_limit<T>(result: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::MemoryLimit { .. }) => Ok(None),
        other => other,
    }
}
