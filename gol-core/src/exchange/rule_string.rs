//! A rule string, such as `B3/S23:T64,48`: a rule and a topology, joined by a colon.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{ParseRuleError, Rule, Topology};

/// A rule and a grid, as pattern files name them together: `B3/S23:T64,48`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RuleString {
    /// What comes before the colon.
    pub rule: Rule,
    /// What comes after it.
    pub topology: Topology,
}

impl RuleString {
    /// This rule on this grid.
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology }
    }
}

impl FromStr for RuleString {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let (rule, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let (rule, named): (Rule, _) = (rule.parse()?, suffix.parse()?);
        let topology = rule.as_larger_than_life().map_or(Ok(named), |rule| rule.grid(named))?;
        Ok(Self::new(rule, topology))
    }
}

impl Display for RuleString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.topology)
    }
}
