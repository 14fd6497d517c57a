//! The stages of a *step*, which advances all the tiles by the generations of a [`GenerationSpan`].
//!
//! 1. Each tile that is *awake* is *visited*: its next cells are computed, but not yet stored. The
//!    tiles are only read, so the visits can run in parallel, and can be cancelled.
//! 2. The changes are applied to the tiles.
//! 3. The tiles that those changes can affect become the awake tiles of the next step.

use gol_core::{Control, Error, Rectangle};
use gol_kernel::GenerationSpan;
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use rayon::prelude::*;

use super::tiles::{AwakeTile, Tiles};
use crate::geometry::for_each_tile_part;
use crate::kinds::TileKind;

/// Roughly how long each thread makes visits before the step checks for cancellation. A shorter
/// time would answer sooner, but the threads must wait for each other at every check.
const NANOSECONDS_PER_BATCH: u64 = 100_000_000;

impl<K: TileKind> Tiles<K> {
    /// Wakes every tile that a step of `span` could change, whatever the last step was.
    pub(super) fn wake_all(
        &mut self,
        span: GenerationSpan,
        control: &Control,
    ) -> Result<(), Error> {
        if self.fills_empty_space {
            // Any cell of the grid can change. The grid is finite, but may be too large.
            let side = self.kind.side() as u128;
            // Adding 2 allows for a partial tile at each of the two edges.
            let tiles_across = u128::from(self.grid.width()) / side + 2;
            let tiles_down = u128::from(self.grid.height()) / side + 2;
            let threads = 1;
            self.check_memory(tiles_across * tiles_down, threads, control)?;
            self.wake_only_near(vec![self.grid], span);
            return Ok(());
        }
        let mut active_areas = Vec::new();
        for (&top_left, tile) in &self.tiles {
            if let Some(area) = self.kind.active_area(tile) {
                active_areas.push(area.shifted(top_left));
            }
        }
        self.wake_only_near(active_areas, span);
        Ok(())
    }

    /// Visits the awake tiles that have not been visited yet, and adds the results to
    /// `visit_results`. The tiles are taken in batches, with a check for cancellation between them.
    pub(super) fn visit_awake_tiles(
        &mut self,
        span: GenerationSpan,
        threads: usize,
        control: &Control,
    ) -> Result<(), Error> {
        let visits_per_thread = NANOSECONDS_PER_BATCH / self.kind.nanoseconds_per_visit();
        // Each thread makes at least one visit, however slow a visit is.
        let batch_size = (visits_per_thread as usize).max(1) * threads;
        while self.visit_results.len() < self.awake.len() {
            let unvisited = &self.awake[self.visit_results.len()..];
            let batch = &unvisited[..batch_size.min(unvisited.len())];
            let is_last_batch = batch.len() == unvisited.len();

            let visit = |tile| self.kind.advance(&self.window(tile, span), span);
            let mut results = if threads == 1 {
                batch.iter().map(visit).collect()
            } else {
                batch.par_iter().map(visit).collect()
            };
            self.visit_results.append(&mut results);
            // After the last batch, the step is nearly done and is left to finish.
            if !is_last_batch {
                control.check_cancelled()?;
            }
        }
        Ok(())
    }

    /// Stores the results of the visits in the tiles. Returns the bounding box of each tile's
    /// changes, in the grid's coordinates.
    pub(super) fn apply_changes(&mut self) -> Vec<Rectangle> {
        let mut changed_areas = Vec::with_capacity(self.visit_results.len());
        for (awake_tile, result) in self.awake.iter().zip(self.visit_results.drain(..)) {
            let Some(change) = result else {
                continue;
            };
            match self.tiles.entry(awake_tile.top_left) {
                Entry::Occupied(entry) => {
                    // If `apply` returns `None`, this removes the tile.
                    entry.replace_entry_with(|_, tile| self.kind.apply(Some(tile), change.update));
                }
                Entry::Vacant(entry) => {
                    if let Some(tile) = self.kind.apply(None, change.update) {
                        entry.insert(tile);
                    }
                }
            }
            changed_areas.push(change.changed_area.shifted(awake_tile.top_left));
        }
        changed_areas
    }

    /// Wakes the tiles that the cells in `areas` can affect within a step of `span`, and puts all
    /// other tiles to sleep.
    pub(super) fn wake_only_near(&mut self, areas: Vec<Rectangle>, span: GenerationSpan) {
        let reach = self.kind.reach(span.generations()) as i64;
        let mut affected_area_of_tile = HashMap::with_capacity(areas.len());
        for area in areas {
            self.for_each_grid_part(area.grown(reach), |grid_part, _shift| {
                for_each_tile_part(grid_part, self.kind.side(), |tile_top_left, overlap| {
                    affected_area_of_tile
                        .entry(tile_top_left)
                        .and_modify(|affected: &mut Rectangle| *affected = affected.union(overlap))
                        .or_insert(overlap);
                });
            });
        }

        self.awake = affected_area_of_tile
            .into_iter()
            .map(|(top_left, affected)| AwakeTile { top_left, affected })
            .collect();
        // Any results of a cancelled step belong to the old list of awake tiles.
        self.visit_results = Vec::new();
        // In reading order, consecutive visits share neighbours, which are then still in the cache.
        self.awake
            .sort_unstable_by_key(|tile| (tile.top_left.y, tile.top_left.x));
    }
}
