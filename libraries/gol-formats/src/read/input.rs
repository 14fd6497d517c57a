//! Reads streams into memory, within the limits on a file's size and on memory.

use std::io::{self, Read};

use gol_core::{Control, Rule};

use crate::{FileError, MAX_FILE_BYTES};

/// The limits and cancellation are checked after each chunk of this size. Smaller chunks would mean
/// more checks, and larger ones would let reading go further past a limit.
const CHUNK_BYTES: usize = 1 << 16;

/// Reads a stream to its end. `known_size` is its size in bytes, or 0 if that is unknown. That much
/// memory is allocated at once, so `known_size` must not be merely what a header claims.
pub(super) fn read_to_end(
    source: impl Read,
    known_size: u64,
    control: &Control,
) -> Result<Vec<u8>, FileError> {
    check_size(known_size, control)?;
    let mut bytes = Vec::new();
    reserve(&mut bytes, known_size as usize + CHUNK_BYTES)?;
    append_to_end(source, &mut bytes, control, FileError::from)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Reads a stream to its end, and appends it to `bytes`. `convert_error` is applied to any error
/// from the stream itself.
pub(super) fn append_to_end(
    mut source: impl Read,
    bytes: &mut Vec<u8>,
    control: &Control,
    convert_error: fn(io::Error) -> FileError,
) -> Result<(), FileError> {
    loop {
        // The buffer grows by a quarter. Doubling it could reserve far more than the memory limit,
        // and a system limit such as `ulimit -v` counts memory that is reserved but not yet used.
        let spare_capacity = bytes.capacity() - bytes.len();
        if spare_capacity < CHUNK_BYTES {
            reserve(bytes, bytes.len() / 4 + CHUNK_BYTES)?;
        }
        let mut chunk = source.by_ref().take(CHUNK_BYTES as u64);
        let bytes_read = chunk.read_to_end(bytes).map_err(convert_error)?;
        if bytes_read == 0 {
            return Ok(());
        }
        control.check_cancelled()?;
        check_size(bytes.len() as u64, control)?;
    }
}

fn reserve(buffer: &mut Vec<u8>, additional_bytes: usize) -> Result<(), FileError> {
    buffer
        .try_reserve_exact(additional_bytes)
        .map_err(|_| FileError::too_large("the system has no memory for text this long"))
}

/// Refuses a size in bytes that is past the limit for any file, or past the memory limit.
pub(super) fn check_size(size: u64, control: &Control) -> Result<(), FileError> {
    if size > MAX_FILE_BYTES {
        return Err(FileError::too_large(
            "the text is longer than 4 GiB, which is the limit",
        ));
    }
    Ok(control.check_memory(size)?)
}

/// Refuses a size in bytes that is past the limit for a rule file.
pub(super) fn check_rule_file_size(size: u64) -> Result<(), FileError> {
    if size > Rule::MAX_RULE_FILE_BYTES as u64 {
        return Err(FileError::too_large(
            "the rule file is longer than 16 MiB, which is the limit",
        ));
    }
    Ok(())
}
