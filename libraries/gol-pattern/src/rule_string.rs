//! A rule string, such as `B3/S23:T64,48`: a [`Rule`] and a [`Topology`] (the shape of the grid),
//! joined by a colon.

use std::fmt::{self, Display};
use std::str::FromStr;

use gol_rules::LargerThanLife;

use crate::{Axis, Edges, ParseRuleError, Rule, Topology};

/// A rule and a grid, which pattern files name together. For example, `B3/S23:T64,48` is Conway's
/// rule on a torus of 64x48 cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RuleString {
    /// The rule, which comes before the colon.
    pub rule: Rule,
    /// The grid, which comes after the colon. With no colon it is the unbounded plane.
    pub topology: Topology,
}

impl RuleString {
    /// Pairs a rule with a grid.
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology }
    }
}

impl FromStr for RuleString {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let suffix_start = text.find(':').unwrap_or(text.len());
        let (rule_text, suffix) = text.split_at(suffix_start);
        let rule: Rule = rule_text.parse()?;
        let mut topology: Topology = suffix.parse()?;
        if let Some(larger_than_life) = rule.as_larger_than_life() {
            topology = grid_for_larger_than_life(larger_than_life, topology)?;
        }
        Ok(Self::new(rule, topology))
    }
}

impl Display for RuleString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.topology)
    }
}

/// The grid that a Larger than Life rule runs on, given the grid that its rule string requests.
/// Under such a rule, a cell's neighbours are all the cells within the rule's range.
///
/// This follows the program Golly. A bounded grid must be a plane, or a torus with no shift. A side
/// that is infinite, or shorter than twice the range, becomes twice the range.
fn grid_for_larger_than_life(
    rule: &LargerThanLife,
    requested: Topology,
) -> Result<Topology, ParseRuleError> {
    if requested.is_unbounded() {
        return Ok(requested);
    }
    if requested.is_skewed() {
        return Err(ParseRuleError::grid(
            &requested.to_string(),
            "Larger than Life runs only on a torus with no shift (T) or a plane (P)",
        ));
    }

    let min_length = 2 * u32::from(rule.range());
    let [width, height] = Axis::BOTH.map(|axis| match requested.range(axis) {
        Some(positions) => {
            let length = (positions.end - positions.start) as u32;
            length.max(min_length)
        }
        None => min_length,
    });
    // A strip with joined edges, such as `:T0,20`, becomes a torus, because its infinite side is
    // now finite.
    let has_joined_edges =
        requested.left_and_right() == Edges::Joined || requested.top_and_bottom() == Edges::Joined;
    if has_joined_edges {
        Topology::torus(width, height)
    } else {
        Topology::bounded_plane(width, height)
    }
}
