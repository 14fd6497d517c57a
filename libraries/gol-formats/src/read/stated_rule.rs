//! A rule as a file states it, judged without looking for any rule file.

use gol_core::{ParseRuleError, RuleString};

/// No rule string is longer than this, with its grid and its blanks.
pub(super) const LONGEST_RULE: usize = 2200;

/// A rule that is built in. Of a History or Super rule it keeps the plain form, in which the odd
/// states are alive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct StatedRule {
    pub(super) plain: RuleString,
    /// The number of states of the History or Super form, if that is what was stated.
    pub(super) marked_states: Option<u32>,
}

/// Without the comma that may end a header's field. Parsing makes copies, so a huge text is also
/// truncated, to a length that the parser still refuses.
pub(super) fn tidied(text: &str) -> &str {
    let text = text.trim().trim_end_matches(',');
    &text[..text.floor_char_boundary(4 * LONGEST_RULE)]
}

impl StatedRule {
    pub(super) fn parse(text: &str) -> Result<Self, ParseRuleError> {
        let text = tidied(text);
        let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
        // The plain form may have a B0 that the other cannot.
        for (suffix, states) in [("history", 7), ("super", 26)] {
            let length = name
                .trim_end()
                .to_ascii_lowercase()
                .strip_suffix(suffix)
                .map(str::len);
            let plain = length.and_then(|length| {
                format!("{}{grid}", &name[..length])
                    .parse::<RuleString>()
                    .ok()
            });
            if let Some(plain) = plain.filter(|plain| plain.rule.as_table().is_some()) {
                return Ok(Self {
                    plain,
                    marked_states: Some(states),
                });
            }
        }
        Ok(Self {
            plain: text.parse()?,
            marked_states: None,
        })
    }

    pub(super) fn is_conway(&self) -> bool {
        self.plain == RuleString::default()
    }
}
