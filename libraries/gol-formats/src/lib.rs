//! Life pattern files: read as people really save and paste them, and written whole or not at all.
//!
//! A format is recognised by content, never by extension. What is broken is refused with its place
//! and cause, and no partial pattern is ever returned. Nothing here prints: [`Warning`]s are
//! values.
//!
//! ```
//! use gol_formats::{Format, Reader, Writer};
//!
//! let pasted = "Try this!\n[code]x = 3, y = 3, rule = 23/3\nb2o$2o$bo![/code]";
//! let file = Reader::new().read_bytes(pasted)?.file;
//! assert_eq!(file.universe.pattern().population(), 5u32.into());
//!
//! let mut rle = Vec::new();
//! let lost = Writer::new(Format::Rle).write(&file, &mut rle)?;
//! assert_eq!(rle, b"x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n");
//! assert!(lost.is_empty());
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
mod warning;
mod write;

pub use access::create_like;
pub use apgcode::{Apgcode, ObjectKind};
pub use atomic::{abandon_saves, holds_something, replace_file, require_writable};
pub use error::FileError;
pub use file::{PatternFile, Remarks};
pub use format::Format;
pub use read::{Loaded, Reader};
pub use warning::Warning;
pub use write::Writer;

/// The most bytes in a pattern file, before or after decompression. The writers keep to it too, so
/// that whatever is written can be read.
const MAX_BYTES: u64 = 4 << 30;
