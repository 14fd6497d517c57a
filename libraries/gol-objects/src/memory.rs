//! What lists of cells cost, and what happens at the memory limit.

use gol::{Control, Error};

/// Ordinary ash is cut up within this many bytes, which are allowed under any memory limit.
pub const MIN_ROOM: usize = 8 << 20;
/// What a listed cell costs, in the list and in the sets that it is sorted into.
pub const BYTES_PER_CELL: usize = 128;

/// Whether so many bytes can be taken.
pub fn require_room(bytes: usize, control: &Control) -> Result<(), Error> {
    control.check_cancelled()?;
    if bytes <= MIN_ROOM {
        Ok(())
    } else {
        control.check_memory(bytes)
    }
}

/// For work that only adds to an answer: at the memory limit, there is nothing to add.
pub fn within_memory<T>(outcome: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::MemoryLimit { .. }) => Ok(None),
        outcome => outcome,
    }
}
