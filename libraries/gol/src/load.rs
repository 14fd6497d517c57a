//! `load`, which takes a path, a built-in name, an apgcode or text.

use std::io::ErrorKind;
use std::path::Path;

use gol_formats::{Apgcode, FileError, Loaded, Reader};

use crate::built_in::{built_ins, find};

/// Reads a pattern by its path, its [built-in](built_ins) name or its apgcode, or from its own
/// text. A file of that name wins. In a built-in name, case, spaces, hyphens and apostrophes make
/// no difference. Text is told from the name of a missing file by having several lines, by ending
/// in `!`, or by being only rows of RLE.
///
/// ```
/// let glider = gol::load("xq4_153", &gol::Reader::new())?;
/// assert_eq!(glider.file.universe.pattern().population(), 5u32.into());
/// assert_eq!(gol::load("3o!", &gol::Reader::new())?.file.universe.pattern().to_string(), "OOO\n");
/// # Ok::<(), gol::FileError>(())
/// ```
///
/// An apgcode that has not the period that it states gets a warning.
///
/// # Errors
/// Those of [`Reader::open`].
pub fn load(pattern: impl AsRef<Path>, reader: &Reader) -> Result<Loaded, FileError> {
    let path = pattern.as_ref();
    let is_file = match path.metadata() {
        Ok(found) => !found.is_dir(),
        Err(error) => !matches!(
            error.kind(),
            ErrorKind::NotFound | ErrorKind::InvalidFilename | ErrorKind::InvalidInput
        ),
    };
    let name = path.to_str().filter(|_| !is_file).unwrap_or_default();
    if let Some(built_in) = (!is_file).then(|| find(name, built_ins())).flatten() {
        return reader.read_bytes(built_in.text());
    }
    let is_apgcode = Apgcode::parse(name).is_some_and(|code| code.number.is_some())
        && !name.contains(['.', '/', '\\']);
    let loaded = if is_apgcode || is_text(name) {
        // A line that was typed has no line end, though it is whole.
        reader.read_bytes(if name.contains(['\n', '\r']) {
            name.into()
        } else {
            format!("{name}\n")
        })?
    } else {
        reader.open(path)?
    };
    #[cfg(feature = "fast")]
    let loaded = crate::check_period(loaded);
    Ok(loaded)
}

fn is_text(name: &str) -> bool {
    let is_rows = name.contains('$')
        && name
            .chars()
            .all(|symbol| symbol.is_ascii_digit() || "bo$ ".contains(symbol));
    is_rows || name.trim_end().ends_with('!') || name.trim().contains(['\n', '\r'])
}

/// What to call an argument of [`load`] in a message. Of a pattern's own text, that is only the
/// start.
pub fn name_of(pattern: &Path) -> String {
    const LONGEST_TEXT: usize = 40;
    let name = pattern.to_string_lossy();
    let start: String = name
        .trim()
        .chars()
        .take_while(|symbol| !symbol.is_control())
        .take(LONGEST_TEXT)
        .collect();
    let is_own_text = (is_text(&name) || name.contains(['$', '\n', '\r'])) && !pattern.exists();
    if is_own_text && start != name.trim() {
        start + "..."
    } else {
        name.into()
    }
}
