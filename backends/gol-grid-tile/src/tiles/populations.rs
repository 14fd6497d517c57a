//! The population of each generation within a step, for a run that asks for every population.
//!
//! A full step advances the tiles by four generations. Each tile that the step computes is counted
//! after each of those generations. A step skips a tile only if the tile is repeating what it did
//! three steps ago, so the counts from that earlier step are still right. A step's
//! [*phase*](super::phase) is its place in this cycle of three.

use std::{array, mem};

use gol_kernel::GenerationSpan;

use super::links::TileId;
use super::phase::PHASES;
use crate::spans::GENERATIONS_PER_FULL_STEP;

/// The population of one tile after each generation of a step.
pub(super) type TilePopulations = [u16; GENERATIONS_PER_FULL_STEP];

pub(super) const ALL_ZERO: TilePopulations = [0; GENERATIONS_PER_FULL_STEP];

/// For each generation of a step, how much larger the population is than it was three steps ago.
pub(super) type PopulationChanges = [i64; GENERATIONS_PER_FULL_STEP];

/// The populations within the last three steps.
#[derive(Clone, Debug)]
pub(super) struct Populations {
    /// Only steps of this length and starting parity are counted. Other steps leave the counts as
    /// they are.
    pub(super) span: GenerationSpan,
    /// The counts of the step that starts from each phase.
    pub(super) by_phase: [StepPopulations; PHASES],
}

/// The populations within one step.
#[derive(Clone, Debug, Default)]
pub(super) struct StepPopulations {
    /// The counts of each tile, indexed by its id. The newest tiles may have no entry yet.
    pub(super) by_tile: Vec<TilePopulations>,
    /// The sum over all the tiles, for each generation.
    pub(super) totals: [u64; GENERATIONS_PER_FULL_STEP],
}

impl Populations {
    pub(super) fn new(span: GenerationSpan) -> Self {
        Self {
            span,
            by_phase: array::from_fn(|_| StepPopulations::default()),
        }
    }

    /// Whether all the stored counts of the tile `id` are zero.
    pub(super) fn are_all_zero_for(&self, id: TileId) -> bool {
        self.by_phase
            .iter()
            .filter_map(|step| step.by_tile.get(id as usize))
            .all(|counts| *counts == ALL_ZERO)
    }
}

impl StepPopulations {
    pub(super) fn add_to_totals(&mut self, changes: PopulationChanges) {
        for (total, change) in self.totals.iter_mut().zip(changes) {
            *total = total.strict_add_signed(change);
        }
    }

    /// Replaces the counts of the tile `id`, and updates the totals.
    pub(super) fn set_tile(&mut self, id: TileId, new_counts: TilePopulations) {
        let old_counts = mem::replace(&mut self.by_tile[id as usize], new_counts);
        let changes = array::from_fn(|generation| {
            i64::from(new_counts[generation]) - i64::from(old_counts[generation])
        });
        self.add_to_totals(changes);
    }
}
