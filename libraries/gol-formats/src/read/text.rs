//! [`Text`]: a string slice that knows where it is in its file, so that errors can name the line.
//!
//! Throughout the reader, an *offset* counts bytes from the start of the file's decoded text, and
//! an *index* counts bytes from the start of the slice at hand.
//!
//! The *margin* of a line is its indentation, together with any `>` marks of a quoted email or
//! post.

use std::iter;
use std::ops::{Deref, Range};
use std::str::FromStr;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use crate::FileError;

/// The decimal digits, as a set of symbols for [`Text::consists_of`].
pub(super) const DIGITS: &str = "0123456789";

/// If a format's symbols make up at least this percentage of a line, the line counts as data,
/// perhaps damaged, and not as prose. A higher percentage would let more damaged data pass as
/// comments, and a lower one would refuse more prose as broken data.
const MIN_PERCENT_FOR_DATA: usize = 60;
/// [`Text::has_percentage_of`] looks at only this many bytes, so that a huge line is judged
/// quickly.
pub(super) const SAMPLE_BYTES: usize = 4096;
/// A number with more digits is refused unparsed, since converting it would be slow. The
/// coordinates of the largest possible pattern have fewer digits than this.
const MAX_DIGITS: usize = 25_000;
/// The most characters of the file that a message quotes, so that the message stays short.
pub(super) const MAX_QUOTED_CHARACTERS: usize = 40;

/// A slice of a file's text. It dereferences to `str`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Text<'a> {
    text: &'a str,
    /// The offset of the slice's first byte.
    pub(super) offset: usize,
}

/// Whether a character can be part of a margin. A line end counts too, so skipping these characters
/// also skips empty lines.
pub(super) fn is_margin(symbol: char) -> bool {
    symbol.is_ascii_whitespace() || symbol == '>'
}

/// Slicing and trimming.
impl<'a> Text<'a> {
    /// The whole text of a file.
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub(super) fn as_str(self) -> &'a str {
        self.text
    }

    /// The offset just past the last byte.
    pub(super) fn end_offset(self) -> usize {
        self.offset + self.len()
    }

    pub(super) fn slice(self, indices: Range<usize>) -> Self {
        Self {
            offset: self.offset + indices.start,
            text: &self.text[indices],
        }
    }

    pub(super) fn skip(self, byte_count: usize) -> Self {
        self.slice(byte_count..self.len())
    }

    /// The part before an offset.
    pub(super) fn up_to(self, offset: usize) -> Self {
        self.slice(0..offset - self.offset)
    }

    /// The part from an offset to the end.
    pub(super) fn starting_at(self, offset: usize) -> Self {
        self.skip(offset - self.offset)
    }

    pub(super) fn split_at_offset(self, offset: usize) -> (Self, Self) {
        (self.up_to(offset), self.starting_at(offset))
    }

    pub(super) fn trim_start_by(self, is_unwanted: impl Fn(char) -> bool) -> Self {
        let remaining = self.text.trim_start_matches(is_unwanted);
        self.skip(self.len() - remaining.len())
    }

    #[inline]
    pub(super) fn without_trailing_whitespace(self) -> Self {
        Self {
            text: self.text.trim_ascii_end(),
            offset: self.offset,
        }
    }

    /// The text without ASCII whitespace at either end.
    pub(super) fn trimmed(self) -> Self {
        self.without_trailing_whitespace()
            .trim_start_by(|symbol| symbol.is_ascii_whitespace())
    }

    #[inline]
    pub(super) fn without_margin(self) -> Self {
        self.trim_start_by(is_margin)
    }

    /// The length of the margin, in bytes.
    pub(super) fn margin_length(self) -> usize {
        self.len() - self.without_margin().len()
    }

    /// A line without its margin and its trailing whitespace.
    #[inline]
    pub(super) fn contents(self) -> Self {
        self.without_margin().trimmed()
    }

    pub(super) fn strip_prefix_ignore_case(self, prefix: &str) -> Option<Self> {
        if self.starts_with_ignore_case(prefix) {
            Some(self.skip(prefix.len()))
        } else {
            None
        }
    }

    /// What follows the first of the prefixes that matches.
    pub(super) fn strip_any_prefix_ignore_case(self, prefixes: &[&str]) -> Option<Self> {
        prefixes
            .iter()
            .find_map(|prefix| self.strip_prefix_ignore_case(prefix))
    }
}

/// Lines and words.
impl Text<'_> {
    /// The first line, and what follows its line end.
    pub(super) fn split_line(self) -> (Self, Self) {
        match memchr(b'\n', self.as_bytes()) {
            Some(line_end) => (self.slice(0..line_end), self.skip(line_end + 1)),
            None => (self, self.skip(self.len())),
        }
    }

    /// The first line, untrimmed.
    pub(super) fn first_line(self) -> Self {
        self.split_line().0
    }

    pub(super) fn after_first_line(self) -> Self {
        self.split_line().1
    }

    /// Each line, untrimmed.
    pub(super) fn raw_lines(self) -> impl Iterator<Item = Self> + Clone {
        let mut remaining = self;
        iter::from_fn(move || {
            if remaining.is_empty() {
                return None;
            }
            let (line, rest) = remaining.split_line();
            remaining = rest;
            Some(line)
        })
    }

    /// Each line, without its margin and its trailing whitespace.
    pub(super) fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.raw_lines().map(Self::contents)
    }

    /// As [`lines`](Self::lines), without those that are empty once they are trimmed.
    pub(super) fn non_empty_lines(self) -> impl Iterator<Item = Self> + Clone {
        self.lines().filter(|line| !line.is_empty())
    }

    /// As [`lines`](Self::lines), from the last to the first. If the text ends with a line end, an
    /// empty line comes first.
    pub(super) fn lines_from_the_end(self) -> impl Iterator<Item = Self> {
        let mut remaining = Some(self);
        iter::from_fn(move || {
            let text = remaining.take()?;
            let Some(line_end) = memrchr(b'\n', text.as_bytes()) else {
                return Some(text.contents());
            };
            remaining = Some(text.slice(0..line_end));
            Some(text.skip(line_end + 1).contents())
        })
    }

    pub(super) fn last_non_empty_line(self) -> Option<Self> {
        self.lines_from_the_end().find(|line| !line.is_empty())
    }

    /// The index of the first occurrence of `prefix` that starts a line.
    pub(super) fn find_at_start_of_line(self, prefix: &str) -> Option<usize> {
        memmem::find_iter(self.as_bytes(), prefix).find(|&index| self.is_start_of_line(index))
    }

    /// Whether `index` starts a line, apart from any margin. The position after a forum's tag, such
    /// as `[code]`, also counts as the start of a line.
    pub(super) fn is_start_of_line(self, index: usize) -> bool {
        let before = self.text[..index].trim_end_matches([' ', '\t', '>']);
        before.is_empty() || before.ends_with(['\n', ']'])
    }

    /// Finds the line that contains `offset`, and returns the offset at which that line starts.
    pub(super) fn line_start_offset(self, offset: usize) -> usize {
        match self.up_to(offset).rfind('\n') {
            Some(line_end) => self.offset + line_end + 1,
            None => self.offset,
        }
    }

    /// The number of the line that contains `offset`. The first line is number 1.
    pub(super) fn line_number(self, offset: usize) -> usize {
        let before = &self.as_bytes()[..offset - self.offset];
        memchr_iter(b'\n', before).count() + 1
    }

    /// The pieces between ASCII whitespace.
    pub(super) fn words(self) -> impl Iterator<Item = Self> + Clone {
        let mut remaining = self;
        iter::from_fn(move || {
            let start = remaining.trim_start_by(|symbol| symbol.is_ascii_whitespace());
            let word_end = start.bytes().position(|byte| byte.is_ascii_whitespace());
            let length = word_end.unwrap_or(start.len());
            remaining = start.skip(length);
            (length > 0).then(|| start.slice(0..length))
        })
    }

    pub(super) fn first_word(self) -> Option<Self> {
        self.words().next()
    }

    /// The words, if there are exactly two.
    #[inline]
    pub(super) fn two_words(self) -> Option<[Self; 2]> {
        let mut words = self.words();
        match [words.next(), words.next(), words.next()] {
            [Some(first), Some(second), None] => Some([first, second]),
            _ => None,
        }
    }
}

/// Tests of what a text holds.
impl Text<'_> {
    /// Whether the text is empty, or is only ASCII whitespace.
    pub(super) fn is_blank(self) -> bool {
        self.trimmed().is_empty()
    }

    #[inline]
    pub(super) fn starts_with_ignore_case(self, prefix: &str) -> bool {
        let start = self.text.get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    }

    pub(super) fn starts_with_any(self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.starts_with(prefix))
    }

    pub(super) fn starts_with_any_ignore_case(self, prefixes: &[&str]) -> bool {
        self.strip_any_prefix_ignore_case(prefixes).is_some()
    }

    pub(super) fn contains_digit(self) -> bool {
        self.contains(|symbol: char| symbol.is_ascii_digit())
    }

    /// Whether the first [`SAMPLE_BYTES`] have nothing but `symbols` and whitespace. The answer is
    /// false if they are all whitespace.
    pub(super) fn consists_of(self, symbols: &str) -> bool {
        self.has_percentage_of(symbols, 100)
    }

    /// Whether the text has enough of `symbols` to be data, perhaps with a mistake in it.
    pub(super) fn is_mostly(self, symbols: &str) -> bool {
        self.has_percentage_of(symbols, MIN_PERCENT_FOR_DATA)
    }

    /// Whether at least `min_percent` of the bytes other than whitespace are among `symbols`. Only
    /// the first [`SAMPLE_BYTES`] are counted, and the answer is false if those are all whitespace.
    pub(super) fn has_percentage_of(self, symbols: &str, min_percent: usize) -> bool {
        let sample = self.bytes().take(SAMPLE_BYTES);
        let mut total = 0;
        let mut matching = 0;
        for byte in sample.filter(|byte| !byte.is_ascii_whitespace()) {
            total += 1;
            if symbols.as_bytes().contains(&byte) {
                matching += 1;
            }
        }
        total > 0 && 100 * matching >= min_percent * total
    }
}

/// Parsing and errors.
impl Text<'_> {
    /// Parses the whole text as a number. `expected` names it in the error, as in "a generation".
    pub(super) fn parse_number<N: FromStr>(self, expected: &str) -> Result<N, FileError> {
        // Underscores are refused here, because the parser of big integers would accept `1_000`.
        if self.len() <= MAX_DIGITS
            && !self.contains('_')
            && let Ok(number) = self.parse()
        {
            return Ok(number);
        }
        Err(self.error(format!("{} is not {expected}", self.quoted())))
    }

    /// The start of the text, escaped and in quotation marks, for a message.
    pub(super) fn quoted(self) -> String {
        let start: String = self.chars().take(MAX_QUOTED_CHARACTERS).collect();
        format!("{start:?}")
    }

    /// An error that points to the start of this text.
    pub(super) fn error(self, cause: impl Into<String>) -> FileError {
        FileError::invalid(cause).at_offset(self.offset)
    }

    /// An error which says that the character at `index` is not what was `expected`.
    pub(super) fn unexpected_character(self, index: usize, expected: &str) -> FileError {
        let rest = self.skip(self.floor_char_boundary(index));
        let character = rest.chars().next().unwrap_or(' ');
        rest.error(format!("{character:?} is not {expected}"))
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}
