//! From bytes to text with `\n` line ends and ordinary spaces.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::bufread::GzDecoder;
use gol_core::Control;

use crate::{FileError, MOST_BYTES, Warning};

const GZIP: &[u8] = b"\x1f\x8b";
/// A server can compress a file that is compressed already.
const MOST_LAYERS: usize = 2;
const BYTES_PER_CHECK: usize = 1 << 16;

/// What people are given when they wanted a pattern, by its first bytes.
const NOT_PATTERNS: [(&[u8], &str); 12] = [
    (b"\x89PNG", "a PNG image, not a pattern. Look for the RLE beside the picture"),
    (b"GIF8", "a GIF image, not a pattern. Look for the RLE beside the picture"),
    (b"\xff\xd8\xff", "a JPEG image, not a pattern. Look for the RLE beside the picture"),
    (b"%PDF", "a PDF document, not a pattern"),
    (b"{\\rtf", "a rich text document. Save it as plain text"),
    (b"PK\x03\x04", "a zip archive within another file. Unpack it first"),
    (b"BZh9", "compressed with bzip2. Unpack it first"),
    (b"\xfd7zXZ", "compressed with xz. Unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd. Unpack it first"),
    (b"\xff\xfe\0\0", "UTF-32 text. Save it as UTF-8"),
    (GZIP, "gzipped several times over. Unpack it first"),
    (b"version https://git-lfs", "a Git LFS pointer, not the pattern that it points to"),
];

/// All of a stream. `expected` is its size, if that is known for a fact.
pub(super) fn gather(source: impl Read, expected: u64, control: &Control) -> Result<Vec<u8>, FileError> {
    check_size(expected, control)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected as usize + BYTES_PER_CHECK).map_err(|_| no_memory())?;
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
            bytes.try_reserve_exact(bytes.len() / 4 + BYTES_PER_CHECK).map_err(|_| no_memory())?;
        }
        if source.by_ref().take(BYTES_PER_CHECK as u64).read_to_end(bytes).map_err(explain)? == 0 {
            return Ok(());
        }
        control.check_cancelled()?;
        check_size(bytes.len() as u64, control)?;
    }
}

pub(super) fn check_size(bytes: u64, control: &Control) -> Result<(), FileError> {
    if bytes > MOST_BYTES {
        return Err(FileError::too_large("the text is longer than 4 GiB, which is the limit"));
    }
    Ok(control.check_memory(bytes)?)
}

fn no_memory() -> FileError {
    FileError::too_large("the system has no memory for text this long")
}

/// The contents, and whether junk follows them.
fn gunzip(mut packed: &[u8], control: &Control) -> Result<(Vec<u8>, bool), FileError> {
    let explain = |error: std::io::Error| match error.kind() {
        ErrorKind::UnexpectedEof => FileError::invalid("the compressed data ends early. Download the file again"),
        _ => FileError::invalid(format!("the compressed data is damaged ({error}). Download the file again")),
    };
    let (mut bytes, control) = (Vec::new(), &control.with_memory_held(packed.len() as u64));
    // As `gzip` does, this joins members, even one that is cut short, and lets padding follow the last.
    while packed.starts_with(GZIP) || packed == &GZIP[..1] {
        append(GzDecoder::new(&mut packed), &mut bytes, control, explain)?;
    }
    bytes.shrink_to_fit();
    Ok((bytes, !packed.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace())))
}

pub(super) fn decode<'a>(
    mut bytes: Cow<'a, [u8]>,
    control: &Control,
) -> Result<(Cow<'a, str>, Option<Warning>), FileError> {
    let mut warning = None;
    for _ in 0..MOST_LAYERS {
        if bytes.starts_with(GZIP) {
            let (contents, has_junk) = gunzip(&bytes, control)?;
            (bytes, warning) = (contents.into(), warning.or(has_junk.then_some(Warning::JunkAfterGzip)));
        }
    }
    Ok((text_of(bytes, control)?, warning))
}

/// For bytes that are not compressed.
pub(super) fn text_of<'a>(bytes: Cow<'a, [u8]>, control: &Control) -> Result<Cow<'a, str>, FileError> {
    if let Some((_, what)) = NOT_PATTERNS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(FileError::invalid(format!("this is {what}")));
    }
    // The usual file needs no change, and so no copy. A piece at a time, the second look finds it in the cache.
    if bytes.chunks(1 << 15).all(|piece| piece.is_ascii() && memchr::memchr3(b'\r', 0, 0x1a, piece).is_none()) {
        let text = match bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(str::from_utf8(bytes).expect("it is ASCII")),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8(bytes).expect("it is ASCII")),
        };
        return Ok(text);
    }
    // Two more copies, in which a byte that is not ASCII may become three.
    control.check_memory(3 * bytes.len() + 6 * bytes.iter().filter(|byte| !byte.is_ascii()).count())?;
    let text = tidy(&characters(&bytes)?);
    if text.contains('\0') {
        return Err(FileError::invalid("this is binary data, not a pattern"));
    }
    Ok(Cow::Owned(text))
}

/// `encoding_rs` decodes, by the byte order mark if there is one. Two kinds of file that no library tells apart must
/// also keep opening: UTF-16 with no mark, and Latin-1, which may be mixed with UTF-8.
fn characters(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    let unmarked = match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    };
    match unmarked.decode(bytes) {
        (text, _, false) => return Ok(text),
        (_, encoding, true) if encoding != UTF_8 => {
            return Err(FileError::invalid("this UTF-16 text is damaged or cut short"));
        }
        _ => {}
    }
    let latin1 = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    Ok(bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), latin1(chunk.invalid())]).collect::<String>().into())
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
