//! Converts a [`Census`](crate::Census) to and from the text of a census file.
//!
//! The file is one JSON object, whose fields are listed in `docs/json.md`. Its numbers are written
//! as decimal strings, because many JSON readers round numbers above 2^53.
//!
//! - Version 1 has the settings, the counts of objects, and the unsettled soups.
//! - Version 2 adds more fields, such as `longest_lived`, and changes none of version 1's.
//! - Version 3 has the same fields as version 2. It marks a census whose soups are *mirrored*: that
//!   is, reflected to match those of Catagolue, the online census. An earlier release of `gol`
//!   would continue such a census with the wrong soups, so the higher version makes that release
//!   refuse the file. Every other census is still written as version 2, which earlier releases can
//!   read.

mod migrate;
mod read;
mod write;

/// The value of the field `format`.
const FORMAT: &str = "gol-census";
/// The version that is written, unless the soups are mirrored.
const VERSION: u32 = 2;
/// The version that is written if the soups are mirrored.
const MIRRORED_VERSION: u32 = 3;
