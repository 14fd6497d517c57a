//! Chooses the rule that a pattern is read under. That decides which cell states its file may use.
//!
//! The *stated* rule is the one that the file names. The caller may give a *replacement* for it.
//!
//! A History or Super rule, such as `LifeHistory`, is a two-state rule with extra states, called
//! *markings*. Its *plain form* is that two-state rule. If a pattern with markings is read under
//! any two-state rule, its markings are dropped and only its alive cells are kept.

use gol_core::Topology;

use super::built_in_rule::{BuiltInRule, is_built_in_rule, trim_rule_string};
use super::rules::FoundRule;
use crate::FileError;

/// A function from a rule string to its rule, which may come from a rule file.
type FindRule<'a> = dyn Fn(&str) -> Result<FoundRule, FileError> + 'a;

/// The file's rule and the caller's.
#[derive(Clone)]
pub(super) struct RuleChoice<'a> {
    find_rule: &'a FindRule<'a>,
    /// Whether the caller wants a History or Super pattern to keep its markings.
    keeps_all_states: bool,
    /// The caller's rule, which replaces the file's.
    pub(super) replacement: Option<FoundRule>,
    /// The file's rule, which is Conway's until one is stated. A History or Super rule is reduced
    /// to its plain form if there is a replacement, or if the markings are not wanted.
    pub(super) stated: FoundRule,
    /// The number of states of the file's rule, if that is a History or Super rule.
    marked_state_count: Option<u32>,
}

impl<'a> RuleChoice<'a> {
    pub(super) fn new(
        find_rule: &'a FindRule<'a>,
        replacement: Option<FoundRule>,
        keeps_all_states: bool,
    ) -> Self {
        Self {
            find_rule,
            keeps_all_states,
            replacement,
            stated: FoundRule::default(),
            marked_state_count: None,
        }
    }

    /// Sets the file's rule. If the caller replaces that rule, no rule file is read for it.
    pub(super) fn set_stated(&mut self, rule_text: &str) -> Result<(), FileError> {
        let built_in = BuiltInRule::parse(rule_text);
        let marked_state_count = match &built_in {
            Ok(rule) => rule.marked_state_count,
            Err(_) => None,
        };
        let wants_plain_form = marked_state_count.is_some() && !self.keeps_all_states;
        self.stated = if self.replacement.is_some() || wants_plain_form {
            FoundRule::from(built_in?.plain)
        } else {
            (self.find_rule)(trim_rule_string(rule_text))?
        };
        self.marked_state_count = marked_state_count;
        Ok(())
    }

    /// Whether a rule string names a built-in rule, or a valid rule file that can be found.
    pub(super) fn is_known_rule(&self, rule_text: &str) -> bool {
        is_built_in_rule(rule_text) || (self.find_rule)(trim_rule_string(rule_text)).is_ok()
    }

    /// The rule that the pattern will have: the caller's if there is one, or else the file's.
    pub(super) fn chosen(&self) -> &FoundRule {
        self.replacement.as_ref().unwrap_or(&self.stated)
    }

    /// The grid that the pattern will be on.
    pub(super) fn topology(&self) -> Topology {
        self.chosen().rule_string.topology
    }

    /// Whether the caller has put the pattern on a different grid from the file's.
    pub(super) fn is_grid_replaced(&self) -> bool {
        self.topology() != self.stated.rule_string.topology
    }

    fn stated_state_count(&self) -> u32 {
        self.stated.rule_string.rule.number_of_states().into()
    }

    fn chosen_state_count(&self) -> u32 {
        self.chosen().rule_string.rule.number_of_states().into()
    }

    /// Whether only the alive cells of a History or Super pattern are kept.
    pub(super) fn drops_markings(&self) -> bool {
        self.marked_state_count.is_some() && self.chosen_state_count() == 2
    }

    /// The number of states that the file may use, including any markings that will be dropped.
    pub(super) fn file_state_count(&self) -> u32 {
        match self.marked_state_count {
            Some(count) if self.drops_markings() => count,
            _ => self.chosen_state_count(),
        }
    }

    /// Whether the file may use only dead and alive cells. That is not so if its own rule has more
    /// states, even when the caller replaces that rule with a two-state one.
    pub(super) fn file_has_two_states(&self) -> bool {
        self.file_state_count() == 2 && self.stated_state_count() <= 2
    }

    /// Whether capital letters in an RLE are states (`A` is 1, `B` is 2, and so on). If not, `B`
    /// and `O` are `b` (dead) and `o` (alive) typed in capitals.
    pub(super) fn has_lettered_states(&self) -> bool {
        self.file_state_count() > 2 || self.stated_state_count() > 2
    }
}
