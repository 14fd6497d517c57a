//! Collects a writer's output in memory, without exceeding the memory limit.

use std::io::{self, Write};

use gol::Control;

use crate::failure::Failure;

/// The output is held twice: once in the buffer, and once in the Python object made from it.
const COPIES_HELD: usize = 2;

/// Calls `write` with a buffer that keeps to the memory limit of `control`. Returns the bytes that
/// were written, and the result of `write`.
pub(crate) fn write_to_memory<T, E: Into<Failure>>(
    control: &Control,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<(Vec<u8>, T), Failure> {
    let mut buffer = LimitedBuffer {
        bytes: Vec::new(),
        control,
        limit_error: None,
    };
    let result = write(&mut buffer);
    // If the limit was reached, `write` saw only a general I/O error. The buffer kept the error
    // that says how much memory was needed.
    if let Some(error) = buffer.limit_error {
        return Err(error.into());
    }
    let value = result.map_err(Into::into)?;
    Ok((buffer.bytes, value))
}

/// A `Vec<u8>` that refuses to grow past the memory limit of `control`.
struct LimitedBuffer<'a> {
    bytes: Vec<u8>,
    control: &'a Control,
    /// Why a write was refused. Once this is set, every later write is refused too.
    limit_error: Option<gol::Error>,
}

impl Write for LimitedBuffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.limit_error.is_some() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let new_length = self.bytes.len() + bytes.len();
        if let Err(error) = self.control.check_memory(COPIES_HELD * new_length) {
            self.limit_error = Some(error);
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
