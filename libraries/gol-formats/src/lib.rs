//! Reads and writes Game of Life pattern files.
//!
//! A [`Reader`] accepts files as people really save and paste them. It recognises the [`Format`] by
//! the content, never by the extension. A broken file gives an error with the line, the column and
//! the cause, and never a partial pattern. A [`Writer`] saves a file whole or not at all.
//!
//! This crate prints nothing. Whatever a user should be told is returned as a [`Warning`].
//!
//! ```
//! use gol_formats::{Format, Reader, Writer};
//!
//! let pasted = "Try this!\n[code]x = 3, y = 3, rule = 23/3\nb2o$2o$bo![/code]";
//! let file = Reader::new().read_bytes(pasted)?.file;
//! assert_eq!(file.universe.pattern().population(), 5u32.into());
//!
//! let mut rle = Vec::new();
//! let warnings = Writer::new(Format::Rle).write(&file, &mut rle)?;
//! assert_eq!(rle, b"x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n");
//! assert!(warnings.is_empty());
//! # Ok::<(), gol_formats::FileError>(())
//! ```

mod access;
mod apgcode;
mod atomic;
mod embedding;
mod error;
mod file;
mod format;
mod read;
mod unfinished;
mod warning;
mod write;

pub use access::create_like;
pub use apgcode::{Apgcode, ObjectKind};
pub use atomic::{is_non_empty_file, replace_file, require_writable};
pub use error::FileError;
pub use file::{PatternFile, Remarks};
pub use format::Format;
pub use read::{Loaded, Reader};
pub use unfinished::abandon_saves;
pub use warning::Warning;
pub use write::Writer;

/// The largest size of a pattern file, before or after decompression: 4 GiB. The writers obey this
/// limit too, so that whatever is written can be read back.
const MAX_FILE_BYTES: u64 = 4 << 30;
