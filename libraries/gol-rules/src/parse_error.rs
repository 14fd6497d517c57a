//! The error for a rule that cannot be read: a rule string, the topology after it, or a rule file.

use std::fmt;

/// Why a rule, a grid suffix or a rule file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseRuleError {
    message: String,
    line: Option<usize>,
}

impl ParseRuleError {
    /// In a rule file, the line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn reason(&self) -> &str {
        &self.message
    }

    pub(crate) fn rule(text: &str, reason: &str) -> Self {
        Self {
            message: format!("the rule {} {reason}", quoted(text)),
            line: None,
        }
    }

    /// The error for a grid suffix, such as `:T64,64`, that is not valid for this reason.
    pub fn grid(suffix: &str, reason: &str) -> Self {
        Self {
            message: format!("the grid {} is not valid: {reason}", quoted(suffix)),
            line: None,
        }
    }

    pub(crate) fn in_line(line: usize, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            line: Some(line),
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

impl std::error::Error for ParseRuleError {}

/// Someone else's text, made safe and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(100).collect::<String>())
}
