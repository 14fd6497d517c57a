//! The population of each generation within a step, for a run that asks for them all.
//!
//! A visit counts its tile after each generation. A tile that sleeps would do just what it did
//! three steps ago, so its counts stand. It may be empty after every step and not in between, so it
//! is not freed while it has any.

use gol_kernel::{SmallTile, Span};

use super::phase::PHASES;

pub(super) const STEP: usize = SmallTile::MAX_GENERATIONS;

/// What a visit has added to each generation of a step, or taken from it.
pub(super) type Changes = [i64; STEP];

#[derive(Clone, Debug)]
pub(super) struct Counts {
    /// The steps that are counted. Shorter ones leave the counts as they are.
    pub(super) span: Span,
    /// For the step from each phase: each tile's counts, and their sums.
    pub(super) by_tile: [Vec<[u16; STEP]>; PHASES],
    pub(super) totals: [[u64; STEP]; PHASES],
}

impl Counts {
    pub(super) fn add(&mut self, phase: usize, changes: Changes) {
        for (total, change) in self.totals[phase].iter_mut().zip(changes) {
            *total = total.strict_add_signed(change);
        }
    }

    pub(super) fn replace(&mut self, phase: usize, id: u32, counts: [u16; STEP]) {
        let old = std::mem::replace(&mut self.by_tile[phase][id as usize], counts);
        self.add(
            phase,
            std::array::from_fn(|at| i64::from(counts[at]) - i64::from(old[at])),
        );
    }

    pub(super) fn has_any(&self, id: u32) -> bool {
        self.by_tile.iter().any(|counts| {
            counts
                .get(id as usize)
                .is_some_and(|counts| *counts != [0; STEP])
        })
    }
}
