//! What a run can be told to stop at, and how that is written.

use std::fmt::{self, Display};
use std::str::FromStr;

use gol_core::BigUint;

use crate::text::count;

/// What [`Simulation::advance_until`](crate::Simulation::advance_until) waits for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// No cell is left, but for the markings of a History or Super pattern.
    Dies,
    /// The cells are, up to a shift, those of an earlier generation of the run. On a torus the
    /// shift may take them across the edges.
    Repeats,
    /// There are more cells than this.
    PopulationAbove(BigUint),
    /// There are fewer cells than this.
    PopulationBelow(BigUint),
}

/// As the command takes it, such as `population>100`.
impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dies => f.write_str("dies"),
            Self::Repeats => f.write_str("repeats"),
            Self::PopulationAbove(cells) => write!(f, "population>{cells}"),
            Self::PopulationBelow(cells) => write!(f, "population<{cells}"),
        }
    }
}

/// Reads `dies`, `repeats`, `population>N` or `population<N`. The error says what to write instead.
impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const KNOWN: &str = "write dies, repeats, population>N or population<N";
        let text = String::from_iter(text.split_whitespace()).to_ascii_lowercase();
        let cells = |text| {
            count(text).map_err(|cause| format!("after population> or population<, {cause}"))
        };
        match (
            &text[..],
            text.strip_prefix("population")
                .and_then(|rest| rest.split_at_checked(1)),
        ) {
            ("dies", _) => Ok(Self::Dies),
            ("repeats", _) => Ok(Self::Repeats),
            ("population", _) => Err(format!(
                "{KNOWN}. A shell takes > and < for itself, so put quotes around it"
            )),
            (_, Some((">", most))) => cells(most).map(Self::PopulationAbove),
            (_, Some(("<", least))) => cells(least).map(Self::PopulationBelow),
            _ => Err(KNOWN.into()),
        }
    }
}
