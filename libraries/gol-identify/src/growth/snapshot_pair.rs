//! [`SnapshotPair`]: a growing pattern at two times, between which each of its parts has repeated.

use gol::{Control, Error, Universe};

use crate::run::advanced;

/// Two snapshots of a growing pattern. Each part, such as a gun or a spaceship, is in the same
/// phase in both. So the snapshots differ only in where the parts are, and in what was made between
/// them.
pub(super) struct SnapshotPair {
    pub(super) earlier: Universe,
    pub(super) later: Universe,
    /// The number of generations between the snapshots, which is a multiple of the period of every
    /// part.
    pub(super) generations: u64,
}

impl SnapshotPair {
    /// Whether `earlier` really evolves into `later`. A caller keeps only a part of each snapshot,
    /// and then uses this to check that the part does not depend on the cells that were left out.
    pub(super) fn is_consistent(&self, control: &Control) -> Result<bool, Error> {
        let evolved = advanced(&self.earlier, self.generations, control)?;
        Ok(evolved.states() == self.later.states())
    }
}
