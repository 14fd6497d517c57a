//! Parses a rule string without looking for any rule file, so only built-in rules are understood.
//!
//! A History or Super rule, such as `LifeHistory`, is a two-state rule with extra states that mark
//! cells. Its *plain form* is that two-state rule, for which the odd states count as alive.

use gol_core::{ParseRuleError, RuleString};

/// The longest possible rule string: up to 2,000 characters for the rule, and 200 more for a grid
/// such as `:T64,64` and for whitespace.
pub(super) const MAX_RULE_STRING_BYTES: usize = 2200;

/// A huge rule string is cut to this length, because parsing makes copies of it. The cut must not
/// turn it into a valid rule. A character has at most four bytes, so what is left still has too
/// many characters for the parser.
const TRUNCATED_RULE_STRING_BYTES: usize = 4 * MAX_RULE_STRING_BYTES;

/// The suffixes of the History and Super rules, each with the number of states that it gives.
const MARKED_RULE_SUFFIXES: [(&str, u32); 2] = [("history", 7), ("super", 26)];

/// A built-in rule and its grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct BuiltInRule {
    /// The rule itself, or the plain form of a History or Super rule.
    pub(super) plain: RuleString,
    /// The number of states of a History or Super rule. It is `None` for any other rule.
    pub(super) marked_state_count: Option<u32>,
}

impl BuiltInRule {
    pub(super) fn parse(text: &str) -> Result<Self, ParseRuleError> {
        let text = trim_rule_string(text);
        if let Some(rule) = Self::parse_history_or_super(text) {
            return Ok(rule);
        }
        Ok(Self {
            plain: text.parse()?,
            marked_state_count: None,
        })
    }

    /// Parses a rule such as `LifeHistory` by removing its suffix and parsing the rest.
    ///
    /// The usual parser would refuse the whole name if the rule has `B0` (birth with no
    /// neighbours), because such a History or Super rule cannot be run. But its plain form can.
    fn parse_history_or_super(text: &str) -> Option<Self> {
        let grid_start = text.find(':').unwrap_or(text.len());
        let (name, grid) = text.split_at(grid_start);
        let lowercase_name = name.trim_end().to_ascii_lowercase();
        for (suffix, state_count) in MARKED_RULE_SUFFIXES {
            let Some(lowercase_stem) = lowercase_name.strip_suffix(suffix) else {
                continue;
            };
            let stem = &name[..lowercase_stem.len()];
            let plain: RuleString = format!("{stem}{grid}").parse().ok()?;
            // Only a two-state rule on the 3x3 neighbourhood has a History or Super form.
            let can_be_marked = plain.rule.as_table().is_some();
            return can_be_marked.then_some(Self {
                plain,
                marked_state_count: Some(state_count),
            });
        }
        None
    }

    /// Whether the plain form is Conway's rule, on the unbounded plane.
    pub(super) fn is_conway(&self) -> bool {
        self.plain == RuleString::default()
    }
}

pub(super) fn is_built_in_rule(text: &str) -> bool {
    BuiltInRule::parse(text).is_ok()
}

/// The plain form of a built-in rule, or `None` if the text is not such a rule.
pub(super) fn parse_plain_rule(text: &str) -> Option<RuleString> {
    let rule = BuiltInRule::parse(text).ok()?;
    Some(rule.plain)
}

/// Removes the whitespace around a rule string, and the comma that may end a header's field. A huge
/// text is also truncated.
pub(super) fn trim_rule_string(text: &str) -> &str {
    let text = text.trim().trim_end_matches(',');
    &text[..text.floor_char_boundary(TRUNCATED_RULE_STRING_BYTES)]
}
