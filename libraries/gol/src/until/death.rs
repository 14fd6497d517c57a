//! Finds the generation at which a pattern dies out.
//!
//! A pattern that has died stays dead. So it is enough to test the last of a range of generations,
//! and to do a binary search of the range if the pattern is dead there.

use gol_core::{BigUint, Error};

use crate::rewindable::{Rewindable, bisect};

/// The fewest generations between two *checkpoints*, which are saved copies that a run can rewind
/// to. Making a copy takes as long as running some dozens of generations, so closer checkpoints
/// would cost more time than they save.
const MIN_CHECKPOINT_INTERVAL: u32 = 128;

/// A search for the first generation that has no cells.
pub(super) struct DeathSearch {
    /// Rules such as LifeHistory have *markings*: extra states that dead cells can be in. If this
    /// is true, a pattern that has only markings left counts as dead.
    pub(super) ignores_markings: bool,
}

impl DeathSearch {
    /// The first generation from `start` to `end` inclusive at which the pattern is dead.
    pub(super) fn check(
        &self,
        run: &mut Rewindable,
        start: &BigUint,
        end: &BigUint,
    ) -> Result<Option<BigUint>, Error> {
        if !self.is_dead_at(run, end)? {
            // The next check may have to rewind to `end`. So save a checkpoint there, unless there
            // is a recent one already.
            if let Some(checkpoint) = run.last_checkpoint_up_to(end)
                && end - checkpoint.generation() >= MIN_CHECKPOINT_INTERVAL.into()
            {
                run.add_checkpoint_at(end)?;
            }
            return Ok(None);
        }
        let first_dead = bisect(start.clone(), end.clone(), |generation| {
            let is_dead = self.is_dead_at(run, generation)?;
            if !is_dead {
                // Every later probe comes after this generation, so a checkpoint here saves work.
                run.add_checkpoint_at(generation)?;
            }
            Ok(is_dead)
        })?;
        Ok(Some(first_dead))
    }

    fn is_dead_at(&self, run: &mut Rewindable, generation: &BigUint) -> Result<bool, Error> {
        if self.ignores_markings {
            let universe = run.snapshot_at(generation)?;
            let alive_cells = universe.alive_cells(run.working_control())?;
            Ok(alive_cells.pattern().is_empty())
        } else {
            Ok(run.population_at(generation)? == BigUint::ZERO)
        }
    }
}
