//! Finds *shifted repeats*, in which a pattern has an earlier shape at another position, on a grid
//! with walls. A *wall* is an edge that is dead or twisted.
//!
//! A glider in a box is a shifted copy of itself after four generations, so a run that waits for a
//! repeat must stop there. But the usual [`RepeatSearch`](crate::RepeatSearch) finds only repeats
//! that go on for ever, and this one ends when the glider hits a wall.
//!
//! So on such a grid every generation has to be examined. That is done in two phases:
//!
//! 1. The cheap phase records only each generation's position and its *outline*. An outline is a
//!    population, a width and a height. Most patterns never get past this phase.
//! 2. Once the same outline has been seen at two positions, the cells themselves are compared.

use std::collections::HashMap;

use gol_core::{BigUint, Error, Topology, Universe};

use crate::repeats::{Repeat, hash, hash_ignoring_shift, shift_between};
use crate::rewindable::Rewindable;

/// An estimate of the memory that one entry takes, in either of the maps.
const BYTES_PER_ENTRY: usize = 160;

/// The state of both phases of the search.
pub(super) struct WalledSearch {
    /// Maps the hash of each outline so far to the hash of its position. This becomes `None` when
    /// the first phase ends.
    positions_by_outline: Option<HashMap<u64, u64>>,
    /// The first generation whose outline has not been recorded.
    first_unmeasured: BigUint,
    /// The generations that the second phase has examined, by the hash of their cells.
    generations_by_hash: HashMap<u64, Vec<BigUint>>,
    /// The first generation that the second phase has not examined.
    first_uncompared: BigUint,
}

impl WalledSearch {
    pub(super) fn new(start: &BigUint) -> Self {
        Self {
            positions_by_outline: Some(HashMap::new()),
            first_unmeasured: start.clone(),
            generations_by_hash: HashMap::new(),
            first_uncompared: start.clone(),
        }
    }

    /// The first phase: whether two generations up to `end` have the same outline at different
    /// positions. If not, any repeat so far is in the same position, and so goes on for ever.
    pub(super) fn may_have_shifted_copy(
        &mut self,
        run: &mut Rewindable,
        end: &BigUint,
    ) -> Result<bool, Error> {
        while self.first_unmeasured <= *end
            && let Some(positions) = &mut self.positions_by_outline
        {
            run.working_control()
                .check_memory(positions.len() * BYTES_PER_ENTRY)?;
            if let Some(bounds) = run.bounds_at(&self.first_unmeasured)? {
                let population = run.population_at(&self.first_unmeasured)?;
                let outline = hash((population, bounds.width(), bounds.height()));
                let position = hash(&bounds.top_left);
                let first_position = *positions.entry(outline).or_insert(position);
                if position != first_position {
                    // The outline has moved, which ends the first phase.
                    self.positions_by_outline = None;
                }
            }
            self.first_unmeasured += 1u32;
        }
        let has_first_phase_ended = self.positions_by_outline.is_none();
        Ok(has_first_phase_ended)
    }

    /// The second phase: returns the first repeat, if it happens by generation `end`.
    pub(super) fn compare_every_generation(
        &mut self,
        run: &mut Rewindable,
        end: &BigUint,
    ) -> Result<Option<Repeat>, Error> {
        while self.first_uncompared <= *end {
            let generation = &self.first_uncompared;
            let cells = snapshot_without_walls(run, generation)?;
            run.working_control()
                .check_memory(self.generations_by_hash.len() * BYTES_PER_ENTRY)?;
            let cells_hash = hash_ignoring_shift(&cells, run.working_control())?;
            let with_same_hash = self.generations_by_hash.entry(cells_hash).or_default();
            for earlier in with_same_hash.iter() {
                let earlier_cells = snapshot_without_walls(run, earlier)?;
                if let Some(shift) = shift_between(&earlier_cells, &cells, run.working_control())? {
                    return Ok(Some(Repeat {
                        start: earlier.clone(),
                        period: generation - earlier,
                        shift,
                    }));
                }
            }
            with_same_hash.push(generation.clone());
            if generation == end {
                // This checkpoint tells the caller that the check has reached `end`.
                run.add_checkpoint_at(end)?;
            }
            self.first_uncompared += 1u32;
        }
        Ok(None)
    }
}

/// The cells of a generation, on the infinite plane. On that plane, [`shift_between`] allows any
/// shift.
fn snapshot_without_walls(run: &mut Rewindable, generation: &BigUint) -> Result<Universe, Error> {
    run.snapshot_at(generation)?
        .with_topology(Topology::UNBOUNDED)
}
