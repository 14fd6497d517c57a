//! Pieces of text that remember where they came from, so that errors can name the place.

use std::ops::{Deref, Range};
use std::str::FromStr;

use crate::FileError;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Text<'a> {
    text: &'a str,
    /// Bytes from the start of the file.
    pub(super) offset: usize,
}

/// What can stand before a line's contents: indentation, and the marks of a quoted reply.
pub(super) fn is_margin(symbol: char) -> bool {
    symbol.is_ascii_whitespace() || symbol == '>'
}

impl<'a> Text<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub(super) fn as_str(self) -> &'a str {
        self.text
    }

    pub(super) fn end(self) -> usize {
        self.offset + self.len()
    }

    pub(super) fn slice(self, range: Range<usize>) -> Self {
        Self {
            offset: self.offset + range.start,
            text: &self.text[range],
        }
    }

    pub(super) fn skip(self, bytes: usize) -> Self {
        self.slice(bytes..self.len())
    }

    /// What comes before and after a place, which is counted from the start of the file.
    pub(super) fn split_at_offset(self, offset: usize) -> (Self, Self) {
        (
            self.slice(0..offset - self.offset),
            self.skip(offset - self.offset),
        )
    }

    pub(super) fn trim_start_by(self, unwanted: impl Fn(char) -> bool) -> Self {
        self.skip(self.len() - self.text.trim_start_matches(unwanted).len())
    }

    pub(super) fn trimmed(self) -> Self {
        Self {
            text: self.text.trim_ascii_end(),
            ..self
        }
        .trim_start_by(|symbol| symbol.is_ascii_whitespace())
    }

    /// What follows `start`, in either letter case.
    pub(super) fn after(self, start: &str) -> Option<Self> {
        self.text
            .get(..start.len())
            .filter(|own| own.eq_ignore_ascii_case(start))
            .map(|_| self.skip(start.len()))
    }

    /// The first line, and what follows its line end.
    pub(super) fn split_line(self) -> (Self, Self) {
        match memchr::memchr(b'\n', self.as_bytes()) {
            Some(end) => (self.slice(0..end), self.skip(end + 1)),
            None => (self, self.skip(self.len())),
        }
    }

    /// Each line as it stands.
    pub(super) fn raw_lines(mut self) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let line;
            (line, self) = (!self.is_empty()).then(|| self.split_line())?;
            Some(line)
        })
    }

    /// Each line, without its margin and its trailing blanks.
    pub(super) fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.raw_lines()
            .map(|line| line.trim_start_by(is_margin).trimmed())
    }

    /// As [`lines`](Self::lines), the last first.
    pub(super) fn lines_from_the_end(self) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let line_end = memchr::memrchr(b'\n', text.as_bytes());
            rest = line_end.map(|end| text.slice(0..end));
            Some(
                text.skip(line_end.map_or(0, |end| end + 1))
                    .trim_start_by(is_margin)
                    .trimmed(),
            )
        })
    }

    /// How many bytes come before the first line that starts with these words, after any margin.
    pub(super) fn find_line(self, words: &str) -> Option<usize> {
        memchr::memmem::find_iter(self.as_bytes(), words)
            .find(|&start| self.is_start_of_line(start))
    }

    /// Whether only a margin, or a forum's tag, stands before this many bytes on their line.
    pub(super) fn is_start_of_line(self, bytes: usize) -> bool {
        let before = self.text[..bytes].trim_end_matches([' ', '\t', '>']);
        before.is_empty() || before.ends_with(['\n', ']'])
    }

    /// The line, from 1, that holds a place.
    pub(super) fn line_number(self, offset: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.as_bytes()[..offset - self.offset]).count() + 1
    }

    pub(super) fn words(mut self) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let rest = self.trim_start_by(|symbol| symbol.is_ascii_whitespace());
            let length = rest
                .bytes()
                .position(|byte| byte.is_ascii_whitespace())
                .unwrap_or(rest.len());
            self = rest.skip(length);
            (length > 0).then(|| rest.slice(0..length))
        })
    }

    /// A number of at most 25,000 digits. Longer ones are past every limit, and slow to convert.
    pub(super) fn number<N: FromStr>(self, what: &str) -> Result<N, FileError> {
        let parsed = Some(self.text)
            .filter(|text| text.len() <= 25_000 && !text.contains('_'))
            .and_then(|text| text.parse().ok());
        parsed.ok_or_else(|| self.error(format!("{} is not {what}", self.quoted())))
    }

    pub(super) fn quoted(self) -> String {
        format!("{:?}", self.chars().take(40).collect::<String>())
    }

    pub(super) fn error(self, cause: impl Into<String>) -> FileError {
        FileError::invalid(cause).at(self.offset)
    }

    /// An error for the character `at` bytes in.
    pub(super) fn unexpected(self, at: usize, expected: &str) -> FileError {
        let rest = self.skip(self.floor_char_boundary(at));
        rest.error(format!(
            "{:?} is not {expected}",
            rest.chars().next().unwrap_or(' ')
        ))
    }

    /// Whether at least `percent` of the characters other than blanks are among `symbols`.
    pub(super) fn is_mostly(self, symbols: &str, percent: usize) -> bool {
        let sample = self
            .bytes()
            .take(1 << 12)
            .filter(|byte| !byte.is_ascii_whitespace());
        let (among, all) = sample.fold((0, 0), |(among, all), byte| {
            (
                among + usize::from(symbols.as_bytes().contains(&byte)),
                all + 1,
            )
        });
        all > 0 && 100 * among >= percent * all
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}
