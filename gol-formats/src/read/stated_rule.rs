//! A rule as a file states it, which may be the History or Super form of a plain one.

use gol_core::{ParseRuleError, RuleString};

/// A two-state rule, or its History or Super form, in which the odd states are alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StatedRule {
    pub(super) plain: RuleString,
    pub(super) states: u32,
}

impl Default for StatedRule {
    fn default() -> Self {
        Self { plain: RuleString::default(), states: 2 }
    }
}

impl StatedRule {
    pub(super) fn parse(text: &str) -> Result<Self, ParseRuleError> {
        let text = text.trim().trim_end_matches(',');
        // No rule is nearly this long, and parsing makes copies.
        let text = &text[..text.floor_char_boundary(1000)];
        let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
        for (suffix, states) in [("history", 7), ("super", 26)] {
            let length = name.trim_end().to_ascii_lowercase().strip_suffix(suffix).map(str::len);
            if let Some(plain) = length.and_then(|length| format!("{}{grid}", &name[..length]).parse().ok()) {
                return Ok(Self { plain, states });
            }
        }
        Ok(Self { plain: text.parse()?, states: 2 })
    }

    pub(super) fn is_conway(&self) -> bool {
        self.plain == RuleString::default()
    }
}
