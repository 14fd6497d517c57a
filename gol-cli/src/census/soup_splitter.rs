//! Splits a stream of text into the texts of separate soups, for `gol census --stdin`.
//!
//! A soup is a starting pattern, in one of two forms. *RLE* may have comments and a header, and
//! ends at `!`. An *apgcode* is a one-word code for an object, and ends with its line. This input
//! has four soups:
//!
//! ```text
//! #C A comment belongs to the soup after it.
//! x = 3, y = 3
//! bo$2bo$3o!
//! xq4_153
//! 3o! 2o$2o!
//! ```

use std::io::{self, BufRead, Read};
use std::mem;

use crate::failure::{CommandResult, Failure};

/// A soup whose text reaches 4 MiB is refused as having no end, so that endless input cannot fill
/// the memory.
const MAX_BYTES_PER_SOUP: usize = 4 << 20;

/// Some editors put this invisible character at the start of a file.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The text of one soup.
pub(super) struct SoupText {
    /// The number of the input line on which the text starts, counting from 1.
    pub(super) first_line: u64,
    pub(super) text: Vec<u8>,
}

/// Reads the text of one soup at a time from `R`.
pub(super) struct SoupSplitter<R> {
    input: R,
    lines_read: u64,
    /// The text after the last soup's `!`, if another soup starts on the same line. Otherwise
    /// empty.
    rest_of_line: Vec<u8>,
}

impl<R: BufRead> SoupSplitter<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            lines_read: 0,
            rest_of_line: Vec::new(),
        }
    }

    /// Returns the next soup's text, or `None` if only comments and blank lines are left.
    pub(super) fn next_soup(&mut self) -> CommandResult<Option<SoupText>> {
        let mut next_line = self.next_non_blank_line()?;
        let first_line = self.lines_read;
        let mut text = Vec::new();
        // A soup starts at its header or its first cells. Comments before those do not count.
        let mut has_started = false;

        while let Some(line) = next_line {
            let is_start_of_another_soup = has_started && (is_apgcode(&line) || is_header(&line));
            if is_start_of_another_soup || text.len() >= MAX_BYTES_PER_SOUP {
                return Err(soup_has_no_end(first_line));
            }

            let rle_end = end_of_rle(&line);
            let (own_part, rest) = line.split_at(rle_end.unwrap_or(line.len()));
            text.extend_from_slice(own_part);
            text.push(b'\n');
            if is_another_soup(rest.trim_ascii()) {
                self.rest_of_line = rest.to_vec();
            }
            if rle_end.is_some() || is_apgcode(&line) {
                return Ok(Some(SoupText { first_line, text }));
            }

            if !line.is_empty() && !is_comment(&line) {
                has_started = true;
            }
            next_line = self.next_line()?;
        }

        if has_started {
            return Err(soup_has_no_end(first_line));
        }
        Ok(None)
    }

    fn next_non_blank_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        while let Some(line) = self.next_line()? {
            if !line.is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Returns the rest of the current line, or else the next line, with the spaces trimmed from
    /// its ends. Returns `None` at the end of the input.
    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let line = if self.rest_of_line.is_empty() {
            self.read_raw_line()?
        } else {
            mem::take(&mut self.rest_of_line)
        };
        // Even a blank line has its line ending, so `line` is empty only at the end of the input.
        if line.is_empty() {
            return Ok(None);
        }
        // The input may be several files joined together, so any line may start with a byte order
        // mark.
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
        Ok(Some(line.trim_ascii().to_vec()))
    }

    /// Reads one line, which may end in `\n`, `\r` or `\r\n`. The result includes the first byte of
    /// that ending, so it is empty only at the end of the input.
    fn read_raw_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        for byte in self.input.by_ref().take(MAX_BYTES_PER_SOUP as u64).bytes() {
            let byte = byte?;
            line.push(byte);
            if byte == b'\n' || byte == b'\r' {
                break;
            }
        }
        if line.ends_with(b"\r") && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.lines_read += 1;
        Ok(line)
    }
}

fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"#")
}

/// Whether `line` is the header of RLE, such as `x = 3, y = 3`.
fn is_header(line: &[u8]) -> bool {
    line.starts_with(b"x") && line.contains(&b'=')
}

/// Whether `text` starts as an apgcode does: with `xs`, `xp` or `xq`, and then a digit.
fn is_apgcode(text: &[u8]) -> bool {
    matches!(text, [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..])
}

/// The index just after the `!` that ends RLE, if `line` has one.
fn end_of_rle(line: &[u8]) -> Option<usize> {
    if is_comment(line) {
        return None;
    }
    let index = line.iter().position(|&byte| byte == b'!')?;
    Some(index + 1)
}

/// Whether the text that follows a `!` on the same line is another soup, and not a remark.
fn is_another_soup(text: &[u8]) -> bool {
    let has_only_rle_characters = text
        .iter()
        .all(|byte| byte.is_ascii_digit() || b"bo$! ".contains(byte));
    let has_row_or_pattern_end = text.contains(&b'$') || text.contains(&b'!');
    let is_rle = has_only_rle_characters && has_row_or_pattern_end;
    let starts_with_header = text.starts_with(b"x =") || text.starts_with(b"x=");
    is_rle || starts_with_header || is_apgcode(text)
}

fn soup_has_no_end(first_line: u64) -> Failure {
    Failure::new(format!("the soup at line {first_line} has no end"))
        .with_advice("give each soup as RLE that ends in !, or as an apgcode on a line of its own")
}
