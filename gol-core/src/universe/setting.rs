//! `Setting`: all of a universe but its cells.

use num_bigint::BigUint;

use crate::{Rule, Topology};

/// All of a [`Universe`](crate::Universe) but its cells. An engine stores the cells in its own way,
/// and keeps a `Setting` beside them.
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
