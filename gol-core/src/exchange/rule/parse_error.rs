//! The error for any part of a rule string that cannot be read: the rule, or the topology after it.

/// Why a rule or a grid suffix was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseRuleError {
    message: String,
}

impl ParseRuleError {
    pub(super) fn rule(text: &str, reason: &str) -> Self {
        Self { message: format!("the rule {} {reason}", quoted(text)) }
    }

    pub(crate) fn grid(suffix: &str, reason: &str) -> Self {
        Self { message: format!("the grid {} is not valid: {reason}", quoted(suffix)) }
    }
}

/// Someone else's text, made safe and short enough for a message.
fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(100).collect::<String>())
}
