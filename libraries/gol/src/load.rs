//! [`load`], which reads a pattern from whatever a user may type to name one.
//!
//! | Argument | Example |
//! |---|---|
//! | the path of a file | `far.mc` |
//! | the name of a built-in pattern | `acorn` |
//! | an *apgcode*, which is the standard code for an object | `xq4_153` |
//! | the text of a pattern, such as *RLE* (run-length encoding) | `bo$2bo$3o!` |

use std::io::ErrorKind;
use std::path::Path;

use gol_formats::{Apgcode, FileError, Loaded, Reader};

use crate::built_in::find_built_in;
#[cfg(feature = "fast")]
use crate::stated_period::check_period;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Reads a pattern, given its path, its [built-in](crate::built_ins) name, its apgcode (such as
/// `xq4_153`) or its text.
///
/// - If a file of that name exists, the file is read.
/// - In a built-in name, case, spaces, hyphens and apostrophes make no difference.
/// - The argument is taken as a pattern's text if it has several lines, ends in `!`, or consists
///   only of rows of RLE. Otherwise it is taken as the name of a missing file.
///
/// ```
/// let reader = gol::Reader::new();
/// let glider = gol::load("xq4_153", &reader)?.file.universe;
/// assert_eq!(glider.pattern().population(), 5u32.into());
/// let blinker = gol::load("3o!", &reader)?.file.universe;
/// assert_eq!(blinker.pattern().to_string(), "OOO\n");
/// # Ok::<(), gol::FileError>(())
/// ```
///
/// An apgcode includes a period. There is a warning if the pattern does not have that period.
///
/// # Errors
/// The same as for [`Reader::open`].
pub fn load(pattern: impl AsRef<Path>, reader: &Reader) -> Result<Loaded, FileError> {
    let path = pattern.as_ref();
    // A file takes priority over a built-in name or a pattern's text that is spelled the same.
    let name_or_text = if may_be_a_file(path) {
        None
    } else {
        path.to_str()
    };
    if let Some(name) = name_or_text
        && let Some(built_in) = find_built_in(name)
    {
        return reader.read_bytes(built_in.file_text());
    }
    let loaded = match name_or_text {
        Some(text) if is_apgcode(text) || is_pattern_text(text) => {
            reader.read_bytes(with_line_end(text))?
        }
        _ => reader.open(path)?,
    };
    #[cfg(feature = "fast")]
    let loaded = check_period(loaded);
    Ok(loaded)
}

/// Whether there is a file at `path`, or an error such as a denied permission may be hiding one.
fn may_be_a_file(path: &Path) -> bool {
    match path.metadata() {
        Ok(metadata) => !metadata.is_dir(),
        Err(error) => !matches!(
            error.kind(),
            ErrorKind::NotFound | ErrorKind::InvalidFilename | ErrorKind::InvalidInput
        ),
    }
}

fn is_apgcode(argument: &str) -> bool {
    let looks_like_a_path = argument.contains(['.', '/', '\\']);
    // The prefix must end in a population or a period, as the 4 in `xq4` does.
    let has_numbered_prefix = Apgcode::parse(argument).is_some_and(|code| code.number.is_some());
    has_numbered_prefix && !looks_like_a_path
}

fn is_pattern_text(argument: &str) -> bool {
    // In RLE, `b` is a dead cell, `o` is an alive one, `$` ends a row and `!` ends the pattern.
    let is_rle_symbol = |symbol: char| symbol.is_ascii_digit() || "bo$ ".contains(symbol);
    let is_rle_rows = argument.contains('$') && argument.chars().all(is_rle_symbol);
    let has_rle_end = argument.trim_end().ends_with('!');
    let has_several_lines = argument.trim().contains(LINE_ENDS);
    is_rle_rows || has_rle_end || has_several_lines
}

/// Adds a line end to text that has none. A typed line is complete without one, but the reader
/// would warn that it may have been cut short.
fn with_line_end(text: &str) -> String {
    if text.contains(LINE_ENDS) {
        text.into()
    } else {
        format!("{text}\n")
    }
}

/// What to call an argument of [`load`] in a message. That is the argument itself, except that the
/// text of a pattern is shortened to the start of its first line.
pub fn display_name(pattern: &Path) -> String {
    /// Half of an 80-column line, which leaves the other half for the rest of the message.
    const MAX_CHARS_SHOWN: usize = 40;

    let argument = pattern.to_string_lossy();
    let beginning: String = argument
        .trim()
        .chars()
        .take_while(|symbol| !symbol.is_control())
        .take(MAX_CHARS_SHOWN)
        .collect();
    // This accepts more than `is_pattern_text` does, so that malformed text is shortened too.
    let looks_like_text =
        is_pattern_text(&argument) || argument.contains('$') || argument.contains(LINE_ENDS);
    let was_shortened = beginning != argument.trim();
    if looks_like_text && was_shortened && !pattern.exists() {
        beginning + "..."
    } else {
        argument.into()
    }
}
