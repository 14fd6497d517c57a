//! `Setting`: all of a universe but its cells.

use num_bigint::BigUint;

use crate::{Rule, Topology};

/// All of a [`Universe`](crate::Universe) but its cells. An engine keeps one beside its own form of
/// them.
///
/// The default is generation 0 of Conway's rule, on the unbounded plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    /// How cells change.
    pub rule: Rule,
    /// The shape of the grid.
    pub topology: Topology,
    /// The generation's number.
    pub generation: BigUint,
}
