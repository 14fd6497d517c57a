//! A rule string, such as `B3/S23:T64,48`: a rule and a topology, joined by a colon.

use std::fmt::{self, Display};
use std::str::FromStr;

use gol_rules::LargerThanLife;

use crate::{Edges, ParseRuleError, Rule, Topology};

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
        let topology = rule
            .as_larger_than_life()
            .map_or(Ok(named), |rule| grid_for(rule, named))?;
        Ok(Self::new(rule, topology))
    }
}

/// As in Golly, the grid of such a rule is a plain torus or plane, and a side of less than twice
/// the range is raised to that.
fn grid_for(rule: &LargerThanLife, named: Topology) -> Result<Topology, ParseRuleError> {
    let sides = [named.columns(), named.rows()]
        .map(|range| range.map_or(0, |range| range.end - range.start));
    let [width, height] = sides.map(|side| (side as u32).max(2 * u32::from(rule.range())));
    match [named.left_and_right(), named.top_and_bottom()] {
        _ if named.is_unbounded() => Ok(named),
        _ if named.is_skewed() => Err(ParseRuleError::grid(
            &named.to_string(),
            "Larger than Life runs only on a torus with no shift (T) or a plane (P)",
        )),
        edges if edges.contains(&Edges::Joined) => Topology::torus(width, height),
        _ => Topology::bounded_plane(width, height),
    }
}

impl Display for RuleString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.topology)
    }
}
