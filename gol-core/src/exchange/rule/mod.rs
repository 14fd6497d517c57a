//! `Rule`: how cells change, under Conway's rule or any other.

mod hensel;
mod life_like;
mod names;
mod notation;
mod parse_error;
mod table;

use std::fmt::{self, Display};
use std::str::FromStr;

pub use life_like::LifeLike;
pub use parse_error::ParseRuleError;
pub use table::RuleTable;

use crate::CellState;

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
        // Whatever refuses such a rule does so for its B0.
        let has_b0 = self.as_life_like().is_some() && self.table.next(0).is_alive();
        if has_b0 { "B0" } else { notation::Notation::of(&self.table).family() }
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

/// Reads a rule with no grid suffix. [`RuleString`](crate::RuleString) reads both.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let compact: String = text.split_whitespace().collect();
        notation::parse(names::look_up(&compact).unwrap_or(&compact))
            .map(Self::from)
            .map_err(|reason| ParseRuleError::rule(text, &reason))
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
