//! The names of the formats.
//!
//! To add a format:
//!
//! 1. Give it a variant here and a parser in `read/parse/`. Fill in each `match` that the compiler
//!    then shows.
//! 2. Tell it by its content: by its first line in `looks::signature`, or else in
//!    `read/recognise/`. Add its extension to `read/bundle.rs`, which picks the pattern out of a
//!    zip.
//! 3. To write it too, add a module to `write/`, and see to `Writer::for_path` and
//!    `Writer::holds_everything`. If Golly would misread it, say so in `write/golly.rs`.
//! 4. Add a sample to `tests/saved`, name it in `tests/formats/saved.rs`, and describe it in
//!    `docs/formats.md`. To find the messages that list formats, search for `MCell`, `.l106` and
//!    `.mc`.

use std::fmt;

/// A way of writing a pattern down. All are read, and all but MCell and apgcodes are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's line for position and generation: `.rle`.
    Rle,
    /// A picture with `!` comments: `.cells` or `.txt`. When reading, dblife too.
    Plaintext,
    /// Pictures in blocks: `.lif` or `.life`.
    Life105,
    /// One pair of coordinates for each cell: `.l106`.
    Life106,
    /// A quadtree, for huge patterns: `.mc`.
    Macrocell,
    /// Mirek's Cellebration.
    MCell,
    /// Catagolue's name for an object, such as `xq4_153`.
    Apgcode,
}

impl Format {
    /// The usual extension of its files.
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Rle => ".rle",
            Self::Plaintext | Self::Apgcode => ".txt",
            Self::Life105 => ".lif",
            Self::Life106 => ".l106",
            Self::Macrocell => ".mc",
            Self::MCell => ".mcl",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::MCell => "MCell",
            Self::Apgcode => "apgcode",
        })
    }
}
