//! The stream that every format is written to, and the limit on the length of a file.
//!
//! The limit is enforced twice. A writer may estimate the length and call [`check_length`] before
//! it writes anything, and [`LimitedStream`] counts the bytes that are really written.

use std::io::{self, BufWriter, Write};

use gol_core::{BigUint, Control};

use crate::{FileError, Format, MAX_FILE_BYTES};

/// The buffer that a format's writer fills. It is a concrete type so that writing a few bytes needs
/// no dynamic call.
pub(super) type BufferedOutput<'a> = BufWriter<&'a mut dyn Write>;

/// The capacity of a [`BufferedOutput`]. With a smaller buffer the stream is called more often, and
/// with a larger one a cancellation is noticed later.
pub(super) const BUFFER_BYTES: usize = 64 << 10;

/// Fails if a file of this many bytes would be too long to be read back.
pub(super) fn check_length(bytes: &BigUint, format: Format) -> Result<(), FileError> {
    if *bytes <= BigUint::from(MAX_FILE_BYTES) {
        return Ok(());
    }
    // Macrocell is the most compact format, so nothing better can be suggested for it.
    let advice = if format == Format::Macrocell {
        ""
    } else {
        ". Save it as .mc"
    };
    Err(FileError::too_large(format!(
        "written as {format}, this pattern would exceed the limit of 4 GiB{advice}"
    )))
}

/// Passes bytes on to another stream. It fails once there are more than [`MAX_FILE_BYTES`] of them,
/// or once the work is cancelled.
pub(super) struct LimitedStream<'a> {
    inner: &'a mut dyn Write,
    byte_count: u64,
    control: &'a Control,
}

impl<'a> LimitedStream<'a> {
    pub(super) fn new(inner: &'a mut dyn Write, control: &'a Control) -> Self {
        Self {
            inner,
            byte_count: 0,
            control,
        }
    }

    /// The number of bytes written so far, including any that were refused for passing the limit.
    pub(super) fn byte_count(&self) -> u64 {
        self.byte_count
    }
}

impl Write for LimitedStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.check_cancelled().map_err(io::Error::other)?;
        self.byte_count += bytes.len() as u64;
        if self.byte_count > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.inner.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
