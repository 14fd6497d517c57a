//! [`SnapshotPair`]: a growing pattern at two times, between which each of its parts has repeated.

use gol::{Control, Error, Universe};

use crate::run::advanced;

/// A pattern at two times. Every part is in the same phase at both, so the two differ only in where
/// the parts are and in what has been made meanwhile.
pub(super) struct SnapshotPair {
    pub(super) earlier: Universe,
    pub(super) later: Universe,
    /// The number of generations between the two, which is a multiple of the period of every part.
    pub(super) generations: u64,
}

impl SnapshotPair {
    /// Whether `earlier` really evolves into `later`. That may fail once cells have been removed
    /// from both.
    pub(super) fn is_consistent(&self, control: &Control) -> Result<bool, Error> {
        let evolved = advanced(&self.earlier, self.generations, control)?;
        Ok(evolved.states() == self.later.states())
    }
}
