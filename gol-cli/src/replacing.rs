//! The rules for when the command may replace an existing file, and the check for the first rule.
//!
//! 1. A finished result replaces the file that the user named. The exception is when that file is
//!    also the input, and part of it was not read: see [`require_no_unread_text_lost`].
//! 2. An unfinished run replaces only an earlier generation of the same run. Otherwise it is saved
//!    beside the file, under another name: see `run/partial_files.rs`.
//! 3. A new census replaces an old one only if it includes all the old one's soups: see
//!    `Census::require_safe_to_replace`.
//! 4. The viewer replaces a file only after the user has agreed.

use std::path::Path;

use crate::failure::{CommandResult, Failure};
use crate::input::is_standard_stream;

/// Whether two paths lead to the same existing file, after following any symbolic links.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.canonicalize(), b.canonicalize()) {
        (Ok(a), Ok(b)) => a == b,
        _ => false,
    }
}

/// Refuses to let `output` overwrite the file `source`, if only part of `source` was read. The
/// unread part might be a second pattern, or a forum post that the pattern is quoted in.
pub(crate) fn require_no_unread_text_lost(
    output: &Path,
    source: &Path,
    was_read_whole: bool,
) -> CommandResult {
    // Standard input may have been redirected from the output file.
    let source = if is_standard_stream(source) {
        Path::new("/dev/stdin")
    } else {
        source
    };
    if was_read_whole || !is_same_file(output, source) {
        return Ok(());
    }
    let failure = Failure::new("not all of it was read, so replacing it would lose the rest")
        .context(output.display())
        .with_advice("save the result under another name");
    Err(failure)
}
