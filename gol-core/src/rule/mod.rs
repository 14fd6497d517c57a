//! Rules other than Conway's, and the strings that name them.

mod hensel;
mod life_like;
mod names;
mod notation;
mod table;

use std::fmt::{self, Display};
use std::str::FromStr;

pub use life_like::LifeLike;
pub use table::RuleTable;

use crate::{CellState, Topology};

/// How cells change from one generation to the next. The default is Conway's rule.
///
/// A rule is read through views, such as [`as_life_like`](Self::as_life_like). A view gives `None`
/// for a family that it cannot express, so an engine refuses a family that was added after it.
///
/// Rules that do the same are equal, and print the same.
///
/// ```
/// use gol_core::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life, "HighLife".parse()?);
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("b2n3s23-q".parse::<Rule>()?.as_life_like(), None);
/// # Ok::<(), gol_core::ParseRuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: RuleTable,
}

impl Rule {
    /// The rule as birth and survival counts, if only the number of alive neighbours matters.
    pub fn as_life_like(&self) -> Option<LifeLike> {
        self.table.as_life_like()
    }

    /// The next state of every 3x3 neighbourhood, if the rule has two states and looks no further.
    pub fn as_table(&self) -> Option<RuleTable> {
        Some(self.table)
    }

    pub(crate) fn background(&self, odd_generation: bool) -> CellState {
        self.table.background(odd_generation)
    }

    pub(crate) fn family(&self) -> &'static str {
        notation::Notation::of(&self.table).family()
    }
}

impl Default for Rule {
    fn default() -> Self {
        static CONWAY: std::sync::LazyLock<Rule> = std::sync::LazyLock::new(|| LifeLike::conway().into());
        CONWAY.clone()
    }
}

impl From<LifeLike> for Rule {
    fn from(rule: LifeLike) -> Self {
        Self { table: rule.into() }
    }
}

impl From<RuleTable> for Rule {
    fn from(table: RuleTable) -> Self {
        Self { table }
    }
}

/// Reads a rule with no grid suffix. [`RuleString`] reads both.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let compact: String = text.split_whitespace().collect();
        notation::parse(names::look_up(&compact).unwrap_or(&compact))
            .map(Self::from)
            .map_err(|reason| ParseRuleError { message: format!("the rule {} {reason}", quoted(text)) })
    }
}

/// The canonical spelling.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&notation::Notation::of(&self.table).spell(&self.table))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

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
        Ok(Self::new(rule.parse()?, suffix.parse()?))
    }
}

impl Display for RuleString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.topology)
    }
}

/// Why a rule or a grid suffix was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseRuleError {
    message: String,
}

impl ParseRuleError {
    pub(crate) fn grid(suffix: &str, reason: &str) -> Self {
        Self { message: format!("the grid {} is not valid: {reason}", quoted(suffix)) }
    }
}

/// Someone else's text, made safe and short enough for a message.
fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(100).collect::<String>())
}
