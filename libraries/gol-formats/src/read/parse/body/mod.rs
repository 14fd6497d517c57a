//! Parses the *body* of an RLE or MCell file, which lists the cells in *runs*.
//!
//! A run is an optional count and a cell, so the glider `b2o$2o$bo!` starts with one dead cell and
//! two alive ones.
//!
//! | Symbol                    | Meaning                                          |
//! |---------------------------|--------------------------------------------------|
//! | `b`, `o`                  | a dead cell and an alive cell                    |
//! | `.`, `A` to `X`           | the *lettered* states: 0, and 1 to 24            |
//! | `pA` to `pX`, `qA`, ...   | states 25 to 48, 49 and so on, with a *prefix*   |
//! | `$`                       | the end of a row, which may have a count too     |
//! | `!`                       | the end of the pattern                           |
//!
//! This file reads a symbol at a time. Most of a large two-state body is read by [`fast_path`]
//! instead. An *index* counts bytes from the start of the body, and an *offset* from the start of
//! the file's text.

mod fast_path;
mod layered_canvas;
mod run_writer;

use gol_core::Coordinate;

use crate::FileError;
use crate::read::draft::{Draft, Size};
use crate::read::text::{Text, is_margin};
use layered_canvas::LayeredCanvas;
use run_writer::{MAX_SIDE, RunWriter};

/// The number of letters from `A` to `X`. Each further prefix adds this much to a state.
const STATES_PER_PREFIX: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Rle,
    /// Each line starts with `#L`, and there is no `!`.
    MCell {
        /// Whether the letters `a` to `j` are prefixes, as they are in a file with more than 24
        /// colours.
        has_prefixes: bool,
    },
}

/// A body that has been parsed.
pub(super) struct Body {
    pub(super) canvas: LayeredCanvas,
    /// The length of the longest row and the number of rows, dead cells included.
    pub(super) size: Size,
    /// The number of cells in the last row, dead ones included.
    pub(super) last_row_length: u64,
    /// The offset just after the `!`, if there is one.
    pub(super) end_offset: Option<usize>,
}

/// Reads runs up to a `!` or the end of the text. The first cell goes at `corner`.
pub(super) fn read(
    text: Text<'_>,
    dialect: Dialect,
    corner: Coordinate,
    draft: &mut Draft<'_>,
) -> Result<Body, FileError> {
    let canvas = LayeredCanvas::new(draft.rules.file_state_count(), draft.control);
    let mut writer = RunWriter::new(corner, canvas);
    let mut parser = BodyParser::new(text, dialect, draft.rules.has_lettered_states());
    while parser.index < text.len() && parser.end_offset.is_none() {
        if parser.can_use_fast_path() {
            parser.use_fast_path(&mut writer)?;
        }
        parser.read_symbol(&mut writer, draft)?;
    }

    if let Some(count) = parser.count {
        let cause = "the pattern ends early, in the middle of a run. Copy it again";
        return Err(FileError::invalid(cause).at_offset(count.offset));
    }
    // Under a two-state rule, `B` is read as a dead cell. But if the body also has lettered states,
    // as in `.AB`, the `B` must have meant state 2. `cell_state` is called only for its error,
    // which says that the rule has no such state.
    if parser.has_seen_lettered_state
        && let Some(offset) = parser.first_capital_b_offset
    {
        draft.cell_state(2, offset)?;
    }
    let last_row_length = writer.row_length();
    let (canvas, size) = writer.finish()?;
    Ok(Body {
        canvas,
        size,
        last_row_length,
        end_offset: parser.end_offset,
    })
}

/// The count of a run.
#[derive(Clone, Copy)]
struct Count {
    value: u64,
    /// Where the run starts.
    offset: usize,
}

/// The state of the parser between symbols. Its methods are all inlined, so that its fields can
/// stay in registers.
struct BodyParser<'a> {
    text: Text<'a>,
    dialect: Dialect,
    /// Whether the rule has more than two states. With only two, `B` and `O` in an RLE mean the
    /// same as `b` and `o`.
    rule_has_lettered_states: bool,
    /// The index of the next byte to read.
    index: usize,
    /// The fast path is not tried again before this index.
    fast_path_resume_index: usize,
    /// The count of the current run, from the digits that have been read so far.
    count: Option<Count>,
    /// The offset just after the `!`, once that has been read.
    end_offset: Option<usize>,
    /// The offset of the first `B` that was read as a dead cell.
    first_capital_b_offset: Option<usize>,
    /// Whether a `.` or a capital letter has been read as a lettered state.
    has_seen_lettered_state: bool,
}

impl<'a> BodyParser<'a> {
    #[inline(always)]
    fn new(text: Text<'a>, dialect: Dialect, rule_has_lettered_states: bool) -> Self {
        Self {
            text,
            dialect,
            rule_has_lettered_states,
            index: 0,
            // The fast path needs a byte before its first one.
            fast_path_resume_index: 1,
            count: None,
            end_offset: None,
            first_capital_b_offset: None,
            has_seen_lettered_state: false,
        }
    }

    #[inline(always)]
    fn can_use_fast_path(&self) -> bool {
        self.index >= self.fast_path_resume_index
            && self.count.is_none()
            && self.dialect == Dialect::Rle
    }

    #[inline(always)]
    fn use_fast_path(&mut self, writer: &mut RunWriter) -> Result<(), FileError> {
        let start_offset = self.text.offset + self.index;
        self.index = fast_path::read_common_runs(self.text.as_bytes(), self.index, writer)
            .map_err(|error| FileError::from(error).at_offset(start_offset))?;
        // The fast path could not read the next chunk, so it is not tried again within that chunk.
        self.fast_path_resume_index = self.index + fast_path::CHUNK_BYTES;
        Ok(())
    }

    /// Reads the next symbol, if the fast path has left any.
    #[inline(always)]
    fn read_symbol(
        &mut self,
        writer: &mut RunWriter,
        draft: &mut Draft<'_>,
    ) -> Result<(), FileError> {
        let index = self.index;
        let Some(&symbol) = self.text.as_bytes().get(index) else {
            return Ok(());
        };
        let offset = self.text.offset + index;
        self.index += 1;
        match symbol {
            b'0'..=b'9' => self.add_digit_to_count(symbol - b'0', offset)?,
            // `\x0c` is a form feed.
            b'\n' | b' ' | b'\t' | b'\x0c' => {}
            // In a quoted reply, each line starts with one or more `>`.
            b'>' if is_in_margin_after_line_end(self.text, index) => {
                self.index += self.text.skip(self.index).margin_length();
            }
            b'#' => self.read_hash_sign(index, draft)?,
            b'!' => {
                // A count just before the `!` has nothing to repeat, and is ignored.
                self.count = None;
                self.end_offset = Some(offset + 1);
            }
            b'$' => {
                let count = self.take_count(offset)?;
                writer
                    .end_rows(count.value)
                    .map_err(|error| error.at_offset(count.offset))?;
            }
            _ => {
                let Some(file_state) = self.read_state(symbol, offset) else {
                    let expected =
                        "a count, a cell (b or o), the end of a row ($) or of the pattern (!)";
                    return Err(self.text.unexpected_character(index, expected));
                };
                let count = self.take_count(offset)?;
                let state = draft.cell_state(file_state, offset)?;
                writer
                    .add_run(state, count.value, draft.control)
                    .map_err(|error| error.at_offset(count.offset))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_digit_to_count(&mut self, digit: u8, offset: usize) -> Result<(), FileError> {
        let mut count = self.count.unwrap_or(Count { value: 0, offset });
        count.value = count.value.saturating_mul(10).saturating_add(digit.into());
        if count.value > MAX_SIDE {
            let cause = "the run count is too large: the limit is 2^62";
            return Err(FileError::invalid(cause).at_offset(count.offset));
        }
        self.count = Some(count);
        Ok(())
    }

    /// The count of the run that ends with the symbol at `offset`. It is 1 if no digits came first.
    #[inline(always)]
    fn take_count(&mut self, offset: usize) -> Result<Count, FileError> {
        match self.count.take() {
            None => Ok(Count { value: 1, offset }),
            Some(count) if count.value == 0 => {
                let cause = "a run count of 0 is ambiguous. Remove the run";
                Err(FileError::invalid(cause).at_offset(count.offset))
            }
            Some(count) => Ok(count),
        }
    }

    /// Reads the `#` at `hash_index`. In an RLE it starts a comment. In MCell, `#L` introduces more
    /// cells, and any other line that starts with `#` is skipped.
    #[inline(always)]
    fn read_hash_sign(
        &mut self,
        hash_index: usize,
        draft: &mut Draft<'_>,
    ) -> Result<(), FileError> {
        let line = self.text.skip(hash_index).first_line();
        let skipped_bytes = if self.dialect == Dialect::Rle {
            draft.add_hash_comment(line.trimmed())?;
            line.len()
        } else if line.starts_with_ignore_case("#L") {
            "#L".len()
        } else if is_in_margin(self.text, hash_index) {
            line.len()
        } else {
            let expected = "a count, a cell or the end of a row ($)";
            return Err(self.text.unexpected_character(hash_index, expected));
        };
        self.index = hash_index + skipped_bytes;
        // The fast path looks one byte back, so it must not resume just yet: it would mistake a
        // digit at the end of a comment for a count.
        self.fast_path_resume_index = self.index + 1;
        Ok(())
    }

    /// The state that a symbol stands for, or `None` if it is not a cell. If the symbol is a
    /// prefix, the letter after it is read too.
    #[inline(always)]
    fn read_state(&mut self, symbol: u8, offset: usize) -> Option<u32> {
        let is_rle = self.dialect == Dialect::Rle;
        let is_two_state_rle = is_rle && !self.rule_has_lettered_states;
        match symbol {
            b'p'..=b'y'
                if let Some(letter) = letter_after_prefix(self.text, self.index)
                    // With two states, B, O and X are cells on their own, and take no prefix.
                    && (self.rule_has_lettered_states || !b"BOX".contains(&letter.symbol)) =>
            {
                self.index = letter.index + 1;
                Some(prefixed_state(symbol - b'p', letter.symbol))
            }
            b'a'..=b'j'
                if matches!(self.dialect, Dialect::MCell { has_prefixes: true })
                    && let Some(letter) = letter_after_prefix(self.text, self.index) =>
            {
                self.index = letter.index + 1;
                Some(prefixed_state(symbol - b'a', letter.symbol))
            }
            b'B' if is_two_state_rle => {
                self.first_capital_b_offset.get_or_insert(offset);
                Some(0)
            }
            // These are the alive cells `o`, `x`, `y` and `z`, typed in capitals.
            b'O' | b'X' | b'Y' | b'Z' if is_two_state_rle => Some(1),
            b'.' => {
                self.has_seen_lettered_state = true;
                Some(0)
            }
            b'A'..=b'X' => {
                self.has_seen_lettered_state = true;
                Some(state_of_letter(symbol))
            }
            // In MCell, an `a` that is not a prefix is read as `A`.
            b'a' if !is_rle => Some(1),
            b'b' if is_rle => Some(0),
            // Besides `o`, the letters `p` to `z` are accepted as alive cells.
            b'o'..=b'z' if is_rle => Some(1),
            _ => None,
        }
    }
}

/// The state of a letter from `A`, which is 1, to `X`.
#[inline]
fn state_of_letter(letter: u8) -> u32 {
    u32::from(letter - b'A') + 1
}

/// The state of a letter that has a prefix. `prefix_number` is 0 for the first prefix, so `pA` is
/// 25.
#[inline]
fn prefixed_state(prefix_number: u8, letter: u8) -> u32 {
    (u32::from(prefix_number) + 1) * STATES_PER_PREFIX + state_of_letter(letter)
}

/// The letter that completes a state such as `pA`.
struct Letter {
    symbol: u8,
    index: usize,
}

/// Finds the letter for a prefix that ends at `index`. The line may have been wrapped between the
/// prefix and its letter, so whitespace, `>` and `#L` are skipped.
#[inline]
fn letter_after_prefix(text: Text<'_>, index: usize) -> Option<Letter> {
    let mut rest = &text.as_bytes()[index..];
    loop {
        match rest {
            [b'#', b'L', after @ ..] | [b'\n' | b' ' | b'\t' | b'>', after @ ..] => rest = after,
            &[symbol @ b'A'..=b'X', ..] => {
                let index = text.len() - rest.len();
                return Some(Letter { symbol, index });
            }
            _ => return None,
        }
    }
}

/// The text before `index`, with any *margin* trimmed from its end. A margin is whitespace and `>`
/// marks within one line, such as the `> > ` of a quoted reply.
fn text_before_margin(text: Text<'_>, index: usize) -> &str {
    let before = &text.as_str()[..index];
    before.trim_end_matches(|symbol| symbol != '\n' && is_margin(symbol))
}

/// Like [`is_in_margin`], but false on the first line of the text.
fn is_in_margin_after_line_end(text: Text<'_>, index: usize) -> bool {
    text_before_margin(text, index).ends_with('\n')
}

/// Whether only whitespace and `>` marks come before `index` on its line.
fn is_in_margin(text: Text<'_>, index: usize) -> bool {
    let before = text_before_margin(text, index);
    before.is_empty() || before.ends_with('\n')
}
