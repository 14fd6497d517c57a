//! The rule that a pattern is read under, and what that makes of the states in its file.

use gol_core::{RuleString, Topology};

use super::rules::FoundRule;
use super::stated_rule::{StatedRule, tidied};
use crate::FileError;

/// From a rule string to its rule, which may be in a file.
type Find<'a> = dyn Fn(&str) -> Result<FoundRule, FileError> + 'a;

#[derive(Clone)]
pub(super) struct Setting<'a> {
    find: &'a Find<'a>,
    /// Whether a History or Super pattern keeps its markings.
    keeps_all_states: bool,
    /// The caller's rule, which replaces the file's.
    pub(super) imposed: Option<FoundRule>,
    /// The file's. Of a History or Super rule whose markings are dropped, it is the plain form.
    pub(super) stated: FoundRule,
    /// The number of states of the file's rule, if that is History or Super.
    marked_states: Option<u32>,
}

impl<'a> Setting<'a> {
    pub(super) fn new(
        find: &'a Find<'a>,
        imposed: Option<FoundRule>,
        keeps_all_states: bool,
    ) -> Self {
        Self {
            find,
            keeps_all_states,
            imposed,
            stated: FoundRule::default(),
            marked_states: None,
        }
    }

    /// Takes the file's rule. If the caller replaces it, no file is read for it.
    pub(super) fn set_stated_rule(&mut self, text: &str) -> Result<(), FileError> {
        let built_in = StatedRule::parse(text);
        let marked_states = built_in.as_ref().ok().and_then(|rule| rule.marked_states);
        self.stated = match built_in {
            _ if self.imposed.is_none() && (marked_states.is_none() || self.keeps_all_states) => {
                (self.find)(tidied(text))?
            }
            rule => FoundRule::from(rule?.plain),
        };
        self.marked_states = marked_states;
        Ok(())
    }

    pub(super) fn is_understood(&self, text: &str) -> bool {
        StatedRule::parse(text).is_ok() || (self.find)(tidied(text)).is_ok()
    }

    pub(super) fn in_force(&self) -> &RuleString {
        &self.imposed.as_ref().unwrap_or(&self.stated).setting
    }

    pub(super) fn topology(&self) -> Topology {
        self.in_force().topology
    }

    /// How many states the pattern can have.
    fn states(&self) -> u32 {
        self.in_force().rule.number_of_states().into()
    }

    /// Whether only the alive cells of a History or Super pattern are read.
    pub(super) fn drops_markings(&self) -> bool {
        self.marked_states.is_some() && self.states() == 2
    }

    /// How many states the file may use.
    pub(super) fn states_in_the_file(&self) -> u32 {
        self.marked_states
            .filter(|_| self.drops_markings())
            .unwrap_or(self.states())
    }

    /// Whether capital letters are states, rather than `b` and `o` typed in capitals.
    pub(super) fn has_lettered_states(&self) -> bool {
        self.states_in_the_file() > 2 || self.stated.setting.rule.number_of_states() > 2
    }
}
