//! What a run can be told to stop at, and how that is written.

use std::fmt::{self, Display};

use gol_core::BigUint;

/// What [`Simulation::advance_until`](crate::Simulation::advance_until) waits for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// No cell is left, but for the markings of a History or Super pattern.
    Dies,
    /// The cells are, up to a shift, those of an earlier generation of the run. On a torus the shift may take them
    /// across the edges.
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
