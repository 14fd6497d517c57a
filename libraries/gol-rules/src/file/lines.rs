//! Splits the text of a rule file into lines, and a line into its entries.

use crate::ParseRuleError;
use crate::cell::MAX_STATE_COUNT;
use crate::parse_error::quoted;

/// A line of a rule file, or a part of a line.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// The line's number in the file, counted from 1.
    pub(super) line_number: usize,
    /// The text, without any `#` comment or any whitespace at either end.
    pub(super) text: &'a str,
}

impl Line<'_> {
    /// An error that points at this line.
    pub(super) fn error(self, message: impl Into<String>) -> ParseRuleError {
        ParseRuleError::in_line(self.line_number, message)
    }

    /// If the line sets `name`, as `n_states:4` and `num_states = 4` do, returns the part of the
    /// line that is the value. The case of the name is ignored.
    pub(super) fn value_of_setting(self, name: &str) -> Option<Self> {
        let (start, rest) = self.text.split_at_checked(name.len())?;
        if !start.eq_ignore_ascii_case(name) {
            return None;
        }
        let value = rest.trim_start().strip_prefix([':', '='])?;
        Some(Self {
            line_number: self.line_number,
            text: value.trim(),
        })
    }
}

/// The lines of a text, except those that are blank or hold only a comment.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines()
        .enumerate()
        .map(|(index, line)| Line {
            line_number: index + 1,
            text: without_comment(line).trim(),
        })
        .filter(|line| !line.text.is_empty())
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        Some((before_comment, _)) => before_comment,
        None => line,
    }
}

/// The parts of a line that are separated by commas or whitespace.
pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| symbol == ',' || symbol.is_whitespace())
        .filter(|entry| !entry.is_empty())
}

/// Reads the value of the setting that gives a rule's number of states.
pub(super) fn parse_state_count(text: &str) -> Result<u16, String> {
    match text.parse() {
        Ok(state_count @ 2..=MAX_STATE_COUNT) => Ok(state_count),
        _ => Err(format!(
            "a rule has from 2 to 256 states, and not {}",
            quoted(text)
        )),
    }
}
