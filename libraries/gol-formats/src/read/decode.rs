//! Turns the bytes of a file, gzipped or not, into text with `\n` line ends and ordinary spaces.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use flate2::bufread::GzDecoder;
use gol_core::Control;
use memchr::memchr3;

use super::input;
use crate::{FileError, Warning};

/// The first bytes of gzipped data.
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// A file may be gzipped twice, since a web server can compress one that is compressed already.
const MAX_GZIP_LAYERS: usize = 2;

/// The byte that ended a text file in DOS.
const CTRL_Z: u8 = 0x1a;

/// The first bytes of files that people open by mistake. Each comes with a description, which
/// follows the words "this is" in the error.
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
    (GZIP_MAGIC, "gzipped several times over. Unpack it first"),
    (
        b"version https://git-lfs",
        "a Git LFS pointer, not the pattern that it points to",
    ),
];

/// The text of a file, and any warnings about how it was stored.
pub(super) struct Decoded<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) warnings: Vec<Warning>,
}

/// Decompresses the bytes if they are gzipped, and decodes them as text.
pub(super) fn decode<'a>(
    mut bytes: Cow<'a, [u8]>,
    control: &Control,
) -> Result<Decoded<'a>, FileError> {
    let mut has_trailing_junk = false;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(GZIP_MAGIC) {
            let gunzipped = gunzip(&bytes, control)?;
            bytes = Cow::Owned(gunzipped.contents);
            has_trailing_junk |= gunzipped.has_trailing_junk;
        }
    }
    let mut decoded = decode_uncompressed(bytes, control)?;
    if has_trailing_junk {
        decoded.warnings.push(Warning::JunkAfterGzip);
    }
    Ok(decoded)
}

struct Gunzipped {
    contents: Vec<u8>,
    /// Whether anything but padding followed the compressed data.
    has_trailing_junk: bool,
}

/// Decompresses gzipped data. As the `gzip` command does, it joins any gzip streams that follow one
/// another, and allows padding after the last.
fn gunzip(compressed: &[u8], control: &Control) -> Result<Gunzipped, FileError> {
    let _compressed_memory = control.reserve(compressed.len() as u64);
    let mut contents = Vec::new();
    let mut remaining = compressed;
    // If the data was cut off one byte into a stream, that byte must give an error, and not be
    // taken for junk. So it is passed to the decoder too.
    let cut_off_magic = &GZIP_MAGIC[..1];
    while remaining.starts_with(GZIP_MAGIC) || remaining == cut_off_magic {
        let stream = GzDecoder::new(&mut remaining);
        input::append_to_end(stream, &mut contents, control, gzip_error)?;
    }
    contents.shrink_to_fit();
    let is_padding = remaining
        .iter()
        .all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    Ok(Gunzipped {
        contents,
        has_trailing_junk: !is_padding,
    })
}

fn gzip_error(error: io::Error) -> FileError {
    if error.kind() == ErrorKind::UnexpectedEof {
        return FileError::invalid("the compressed data ends early. Download the file again");
    }
    FileError::invalid(format!(
        "the compressed data is damaged ({error}). Download the file again"
    ))
}

/// Decodes bytes as UTF-8, or as UTF-16 if they start with its byte order mark.
pub(super) fn decode_uncompressed<'a>(
    bytes: Cow<'a, [u8]>,
    control: &Control,
) -> Result<Decoded<'a>, FileError> {
    for (magic, description) in NOT_PATTERNS {
        if bytes.starts_with(magic) {
            return Err(FileError::invalid(format!("this is {description}")));
        }
    }
    let mut warnings = Vec::new();

    // The usual file needs no change, and so no copy.
    if is_normalised_ascii(&bytes) {
        let text = match bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(str::from_utf8(bytes).expect("it is ASCII")),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8(bytes).expect("it is ASCII")),
        };
        return Ok(Decoded { text, warnings });
    }

    // The bytes and two copies are held at once: one from decoding, and one from normalising. In
    // each copy, a byte that is not ASCII may become the three bytes of the replacement character.
    let non_ascii_count = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let max_copy_size = bytes.len() + 3 * non_ascii_count;
    control.check_memory(bytes.len() + 2 * max_copy_size)?;

    // Despite its name, this decoder switches to UTF-16 if it finds that byte order mark.
    let (raw_text, _encoding, has_invalid_bytes) = encoding_rs::UTF_8.decode(&bytes);
    let text = Cow::from(normalise(&raw_text));
    if text.contains('\0') {
        return Err(FileError::invalid(
            "this is binary data, or UTF-16 with no byte order mark. Save a pattern as UTF-8",
        ));
    }
    if has_invalid_bytes {
        warnings.push(Warning::NotUtf8);
    }
    Ok(Decoded { text, warnings })
}

/// Whether the bytes are ASCII with no carriage return, zero or Ctrl-Z.
fn is_normalised_ascii(bytes: &[u8]) -> bool {
    /// Each chunk is scanned twice, so it is small enough to stay in the processor's cache.
    const CHUNK_BYTES: usize = 1 << 15;
    bytes
        .chunks(CHUNK_BYTES)
        .all(|chunk| chunk.is_ascii() && memchr3(b'\r', 0, CTRL_Z, chunk).is_none())
}

/// Turns each kind of line end into `\n` and each unusual space into a plain one, and drops
/// invisible characters.
fn normalise(text: &str) -> String {
    // Some programs pad a text with zeros.
    let unpadded = text.trim_end_matches([char::from(CTRL_Z), '\0']);
    let mut symbols = unpadded.chars();
    let mut normalised = String::with_capacity(text.len());
    while let Some(symbol) = symbols.next() {
        let rest = symbols.as_str();
        match symbol {
            // Only the "\n" is kept from a Windows line end, which is "\r\n", or "\r\r\n" if the
            // file was converted twice.
            '\r' if rest.starts_with('\n') || rest.starts_with("\r\n") => {}
            // These are a lone carriage return, and Unicode's next line, line separator and
            // paragraph separator.
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => normalised.push('\n'),
            // These are the byte order mark, zero-width space, word joiner and soft hyphen.
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => {}
            _ if !symbol.is_ascii() && symbol.is_whitespace() => normalised.push(' '),
            _ => normalised.push(symbol),
        }
    }
    normalised
}
