//! The list of pattern file formats. `docs/formats.md` describes them.
//!
//! To add a format:
//!
//! 1. Give it a variant here and a parser in `read/parse/`. The compiler then shows each `match`
//!    that needs an arm for it.
//! 2. Teach `read/recognise/` to recognise it, by its first line if that is distinctive, or else by
//!    the rest of its content. Add its extension to `read/bundle.rs`, which picks the pattern out
//!    of a zip file.
//! 3. If it is to be written too, add a module to `write/`, and update `Writer::for_path` and
//!    `Writer::holds_everything`. If Golly, the most widely used Life program, would misread the
//!    result, add a warning to `write/golly.rs`.
//! 4. Add a sample to `tests/saved`, name it in `tests/formats/saved_files.rs`, and describe it in
//!    `docs/formats.md`.
//! 5. Add it to each message that lists the formats. A search for `MCell`, `.l106` and `.mc` finds
//!    those messages.

use std::fmt;

/// A pattern file format. All can be read, and all but MCell and apgcodes can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's `#CXRLE` line for the position and the generation: `.rle`.
    Rle,
    /// A picture made of characters, with `!` before each comment: `.cells` or `.txt`. The similar
    /// format of the program dblife is also read as plaintext.
    Plaintext,
    /// Life 1.05, a list of small pictures that each have a position: `.lif` or `.life`.
    Life105,
    /// Life 1.06, a list of the coordinates of the alive cells: `.l106`.
    Life106,
    /// A quadtree that stores repeated parts once, for huge patterns: `.mc`.
    Macrocell,
    /// The format of the program Mirek's Cellebration.
    MCell,
    /// The name that the online census Catagolue gives to an object, such as `xq4_153`.
    Apgcode,
}

impl Format {
    /// The usual extension of a file in this format, with its dot.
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
