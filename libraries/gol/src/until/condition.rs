//! The conditions at which a run can be told to stop, and how they are written as text.

use std::fmt::{self, Display};
use std::str::FromStr;

use gol_core::BigUint;

use crate::text;

/// What [`Simulation::advance_until`](crate::Simulation::advance_until) waits for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// No cell is alive. A rule such as LifeHistory has extra states that only mark dead cells, and
    /// cells in those states count as dead.
    Dies,
    /// The cells are those of an earlier generation of the run, in the same place or shifted. On a
    /// torus the shift may take them across the edges.
    Repeats,
    /// The population is greater than this number.
    PopulationAbove(BigUint),
    /// The population is less than this number.
    PopulationBelow(BigUint),
}

/// Writes the condition as `gol run --until` takes it, such as `population>100`.
impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dies => f.write_str("dies"),
            Self::Repeats => f.write_str("repeats"),
            Self::PopulationAbove(threshold) => write!(f, "population>{threshold}"),
            Self::PopulationBelow(threshold) => write!(f, "population<{threshold}"),
        }
    }
}

/// Reads `dies`, `repeats`, `population>N` or `population<N`, ignoring case and spaces. The error
/// says what to write instead.
impl FromStr for Condition {
    type Err = String;

    fn from_str(input: &str) -> Result<Self, String> {
        const USAGE: &str = "write dies, repeats, population>N or population<N";

        let without_spaces: String = input.split_whitespace().collect();
        let input = without_spaces.to_ascii_lowercase();
        if let Some(threshold) = input.strip_prefix("population>") {
            return parse_threshold(threshold).map(Self::PopulationAbove);
        }
        if let Some(threshold) = input.strip_prefix("population<") {
            return parse_threshold(threshold).map(Self::PopulationBelow);
        }
        match input.as_str() {
            "dies" => Ok(Self::Dies),
            "repeats" => Ok(Self::Repeats),
            // This is what is left of `population>100` when a shell reads `>` as a redirection.
            "population" => Err(format!(
                "{USAGE}. A shell reads > and < as redirections, so put the condition in quotes"
            )),
            _ => Err(USAGE.into()),
        }
    }
}

fn parse_threshold(input: &str) -> Result<BigUint, String> {
    text::parse_count(input).map_err(|cause| format!("after population> or population<, {cause}"))
}
