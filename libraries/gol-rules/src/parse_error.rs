//! The error for a rule that cannot be read.
//!
//! The fault may be in a rule string such as `B3/S23`, in the grid suffix after it such as
//! `:T64,64`, or in a rule file.

use std::error::Error;
use std::fmt;

/// The most characters of the user's input that a message repeats. That is enough to show any
/// ordinary rule whole, and keeps a huge input from flooding the message.
const MAX_QUOTED_CHARS: usize = 100;

/// Why a rule, a grid suffix or a rule file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseRuleError {
    message: String,
    line: Option<usize>,
}

impl ParseRuleError {
    /// The number of the faulty line, counted from 1, if the fault is in a rule file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message that says what is wrong, without the line number.
    pub fn reason(&self) -> &str {
        &self.message
    }

    /// The error for a rule string or a rule's name. `reason` continues the sentence that begins
    /// `the rule "TEXT"`, so it starts with a verb: for example, `is unknown`.
    pub(crate) fn rule(text: &str, reason: &str) -> Self {
        Self {
            message: format!("the rule {} {reason}", quoted(text)),
            line: None,
        }
    }

    /// The error for an invalid grid suffix. A suffix is the part of a rule string like `:T64,64`.
    pub fn grid(suffix: &str, reason: &str) -> Self {
        Self {
            message: format!("the grid {} is not valid: {reason}", quoted(suffix)),
            line: None,
        }
    }

    /// The error for one line of a rule file.
    pub(crate) fn in_line(line_number: usize, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            line: Some(line_number),
        }
    }
}

impl fmt::Display for ParseRuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl Error for ParseRuleError {}

/// Prepares untrusted text for a message: shortens it, escapes its control characters, and puts it
/// in double quotes.
pub(crate) fn quoted(text: &str) -> String {
    let shortened: String = text.trim().chars().take(MAX_QUOTED_CHARS).collect();
    format!("{shortened:?}")
}
