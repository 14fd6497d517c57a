//! From bytes to text with `\n` line ends and ordinary spaces.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use flate2::bufread::GzDecoder;
use gol_core::Control;

use crate::{FileError, MAX_BYTES, Warning};

const GZIP: &[u8] = b"\x1f\x8b";
/// A server can compress a file that is compressed already.
const MAX_LAYERS: usize = 2;
const BYTES_PER_CHECK: usize = 1 << 16;

/// What people are given when they wanted a pattern, by its first bytes.
const NOT_PATTERNS: [(&[u8], &str); 12] = [
    (
        b"\x89PNG",
        "a PNG image, not a pattern. Look for the RLE beside the picture",
    ),
    (
        b"GIF8",
        "a GIF image, not a pattern. Look for the RLE beside the picture",
    ),
    (
        b"\xff\xd8\xff",
        "a JPEG image, not a pattern. Look for the RLE beside the picture",
    ),
    (b"%PDF", "a PDF document, not a pattern"),
    (b"{\\rtf", "a rich text document. Save it as plain text"),
    (
        b"PK\x03\x04",
        "a zip archive within another file. Unpack it first",
    ),
    (b"BZh9", "compressed with bzip2. Unpack it first"),
    (b"\xfd7zXZ", "compressed with xz. Unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd. Unpack it first"),
    (b"\xff\xfe\0\0", "UTF-32 text. Save it as UTF-8"),
    (GZIP, "gzipped several times over. Unpack it first"),
    (
        b"version https://git-lfs",
        "a Git LFS pointer, not the pattern that it points to",
    ),
];

/// All of a stream. `expected` is its size, if that is known for a fact.
pub(super) fn gather(
    source: impl Read,
    expected: u64,
    control: &Control,
) -> Result<Vec<u8>, FileError> {
    check_size(expected, control)?;
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(expected as usize + BYTES_PER_CHECK)
        .map_err(|_| no_memory())?;
    append(source, &mut bytes, control, FileError::from)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

pub(super) fn append(
    mut source: impl Read,
    bytes: &mut Vec<u8>,
    control: &Control,
    explain: fn(std::io::Error) -> FileError,
) -> Result<(), FileError> {
    loop {
        // Doubling could reserve far more than the limit, and `ulimit -v` counts what is reserved.
        if bytes.capacity() - bytes.len() < BYTES_PER_CHECK {
            bytes
                .try_reserve_exact(bytes.len() / 4 + BYTES_PER_CHECK)
                .map_err(|_| no_memory())?;
        }
        if source
            .by_ref()
            .take(BYTES_PER_CHECK as u64)
            .read_to_end(bytes)
            .map_err(explain)?
            == 0
        {
            return Ok(());
        }
        control.check_cancelled()?;
        check_size(bytes.len() as u64, control)?;
    }
}

pub(super) fn check_size(bytes: u64, control: &Control) -> Result<(), FileError> {
    if bytes > MAX_BYTES {
        return Err(FileError::too_large(
            "the text is longer than 4 GiB, which is the limit",
        ));
    }
    Ok(control.check_memory(bytes)?)
}

fn no_memory() -> FileError {
    FileError::too_large("the system has no memory for text this long")
}

/// The contents, and whether junk follows them.
fn gunzip(mut packed: &[u8], control: &Control) -> Result<(Vec<u8>, bool), FileError> {
    let explain = |error: std::io::Error| match error.kind() {
        ErrorKind::UnexpectedEof => {
            FileError::invalid("the compressed data ends early. Download the file again")
        }
        _ => FileError::invalid(format!(
            "the compressed data is damaged ({error}). Download the file again"
        )),
    };
    let _packed = control.reserve(packed.len() as u64);
    let mut bytes = Vec::new();
    // As `gzip` does, this joins members, even one that is cut short, and lets padding follow the
    // last.
    while packed.starts_with(GZIP) || packed == &GZIP[..1] {
        append(GzDecoder::new(&mut packed), &mut bytes, control, explain)?;
    }
    bytes.shrink_to_fit();
    Ok((
        bytes,
        !packed
            .iter()
            .all(|&byte| byte == 0 || byte.is_ascii_whitespace()),
    ))
}

pub(super) fn decode<'a>(
    mut bytes: Cow<'a, [u8]>,
    control: &Control,
) -> Result<(Cow<'a, str>, Vec<Warning>), FileError> {
    let mut has_junk = false;
    for _ in 0..MAX_LAYERS {
        if bytes.starts_with(GZIP) {
            let (contents, is_followed_by_junk) = gunzip(&bytes, control)?;
            bytes = contents.into();
            has_junk |= is_followed_by_junk;
        }
    }
    let (text, warning) = text_of(bytes, control)?;
    Ok((
        text,
        warning
            .into_iter()
            .chain(has_junk.then_some(Warning::JunkAfterGzip))
            .collect(),
    ))
}

/// For bytes that are not compressed. They are UTF-8, unless a byte order mark says that they are
/// UTF-16.
pub(super) fn text_of<'a>(
    bytes: Cow<'a, [u8]>,
    control: &Control,
) -> Result<(Cow<'a, str>, Option<Warning>), FileError> {
    if let Some((_, what)) = NOT_PATTERNS
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
    {
        return Err(FileError::invalid(format!("this is {what}")));
    }
    // The usual file needs no change, and so no copy. A piece at a time, the second look finds it
    // in the cache.
    if bytes
        .chunks(1 << 15)
        .all(|piece| piece.is_ascii() && memchr::memchr3(b'\r', 0, 0x1a, piece).is_none())
    {
        let text = match bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(str::from_utf8(bytes).expect("it is ASCII")),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8(bytes).expect("it is ASCII")),
        };
        return Ok((text, None));
    }
    // Two more copies, in which a byte that is not ASCII may become three.
    control
        .check_memory(3 * bytes.len() + 6 * bytes.iter().filter(|byte| !byte.is_ascii()).count())?;
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    let text = tidy(&text);
    if text.contains('\0') {
        return Err(FileError::invalid(
            "this is binary data, or UTF-16 with no byte order mark. Save a pattern as UTF-8",
        ));
    }
    Ok((Cow::Owned(text), has_errors.then_some(Warning::NotUtf8)))
}

fn tidy(text: &str) -> String {
    // DOS ended text with Ctrl-Z, and some programs pad it with zeros.
    let mut symbols = text.trim_end_matches(['\x1a', '\0']).chars();
    let mut tidy = String::with_capacity(text.len());
    while let Some(symbol) = symbols.next() {
        match symbol {
            // Line ends that were converted twice are "\r\r\n".
            '\r' if symbols.as_str().starts_with('\n') || symbols.as_str().starts_with("\r\n") => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => {}
            _ if !symbol.is_ascii() && symbol.is_whitespace() => tidy.push(' '),
            _ => tidy.push(symbol),
        }
    }
    tidy
}

pub(super) fn require_short(bytes: u64) -> Result<(), FileError> {
    if bytes > gol_core::Rule::MAX_RULE_FILE_BYTES as u64 {
        return Err(FileError::too_large(
            "the rule file is longer than 16 MiB, which is the limit",
        ));
    }
    Ok(())
}
