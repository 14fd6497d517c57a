//! Computes the next cells of the tiles that are awake. Computing one tile is called a *visit*.
//!
//! A [*phase*](super::phase) holds the cells of all the tiles at one step. A visit reads the
//! current phase, and writes the tile in the next phase. There are two kinds of tile:
//!
//! - An *inner tile* depends only on its eight neighbours. Inner tiles are divided into *batches*,
//!   which can run on different threads. Each batch has its own range of tile ids, so that it can
//!   write to its own slice of the next phase.
//! - A *boundary tile* is near an edge of the grid. These go through [`crate::boundary`], one at a
//!   time.

use std::mem;

use gol_kernel::{GenerationSpan, Kernel, SmallTile, TileUpdate};
use rayon::prelude::*;

use super::Tiles;
use super::links::{Links, TileId};
use super::phase::Phase;
use super::populations::{ALL_ZERO, PopulationChanges, StepPopulations, TilePopulations};

/// The result of a visit to a boundary tile.
#[derive(Debug)]
pub(super) struct BoundaryVisit {
    pub(super) id: TileId,
    /// The cells that differ from what the next phase held before the visit.
    pub(super) changed_cells: SmallTile,
}

impl Tiles {
    /// Visits the inner tiles that are awake. `batches` has one list for each batch. Each list is
    /// cleared, and then filled with that batch's visits.
    pub(super) fn visit_inner_tiles(
        &mut self,
        kernel: &Kernel,
        span: GenerationSpan,
        batches: &mut [Vec<TileUpdate>],
    ) {
        for visits in batches.iter_mut() {
            visits.clear();
        }
        let indices = [self.current_phase_index, self.next_phase_index()];
        let [current, next] = self
            .phases
            .get_disjoint_mut(indices)
            .expect("the current and next phases differ");
        let runner = BatchRunner {
            kernel,
            span,
            current,
            links: &self.links,
            ids_per_batch: self.links.len().div_ceil(batches.len()),
        };
        // Populations are counted only in steps that have the span they were requested for.
        if let Some(populations) = &mut self.populations
            && populations.span == span
        {
            let populations = &mut populations.by_phase[self.current_phase_index];
            runner.run_all_counting(batches, &mut next.cells, populations);
        } else {
            runner.run_all(batches, &mut next.cells);
        }
    }

    /// Visits the boundary tiles that are awake. The results replace the contents of `visits`.
    pub(super) fn visit_boundary_tiles(
        &mut self,
        kernel: &Kernel,
        span: GenerationSpan,
        visits: &mut Vec<BoundaryVisit>,
    ) {
        visits.clear();
        if self.boundary_ids.is_empty() {
            return;
        }
        // The loop uses an index because each visit needs `&mut self`.
        for index in 0..self.awake_count() {
            let id = self.current_phase().awake_ids()[index];
            if self.links[id as usize].is_on_boundary {
                visits.push(self.visit_boundary_tile(id, kernel, span));
            }
        }
    }

    fn visit_boundary_tile(
        &mut self,
        id: TileId,
        kernel: &Kernel,
        span: GenerationSpan,
    ) -> BoundaryVisit {
        // If populations are being counted, `advance_tile` writes one here for each generation.
        let mut tile_populations = self.is_counting(span).then_some(ALL_ZERO);
        let new_cells = self.boundary.advance_tile(
            self.links[id as usize].position,
            |position| self.get(position),
            kernel,
            span,
            tile_populations.as_mut(),
        );
        if let Some(tile_populations) = tile_populations
            && let Some(populations) = &mut self.populations
        {
            populations.by_phase[self.current_phase_index].set_tile(id, tile_populations);
        }

        let new_rows = new_cells.rows();
        let stored_cells = &mut self.phases[self.next_phase_index()].cells[id as usize];
        let old_cells = mem::replace(stored_cells, new_cells);

        // Toggling the new cells in the old ones leaves the cells in which they differ.
        let mut changed_cells = old_cells;
        for (y, row) in new_rows.into_iter().enumerate() {
            changed_cells.toggle(y, row);
        }
        BoundaryVisit { id, changed_cells }
    }
}

/// Everything that the batches of one step share.
struct BatchRunner<'a> {
    kernel: &'a Kernel,
    span: GenerationSpan,
    current: &'a Phase,
    links: &'a [Links],
    /// The length of each batch's range of ids. The last range may be shorter.
    ids_per_batch: usize,
}

impl BatchRunner<'_> {
    /// Runs every batch, in parallel if there is more than one.
    fn run_all(&self, batches: &mut [Vec<TileUpdate>], next_cells: &mut [SmallTile]) {
        if let [only_batch] = batches {
            let batch_index = 0;
            self.run_batch(batch_index, only_batch, next_cells);
            return;
        }
        let outputs = next_cells.par_chunks_mut(self.ids_per_batch);
        let jobs = (batches, outputs).into_par_iter().enumerate();
        jobs.for_each(|(batch_index, (visits, output))| {
            self.run_batch(batch_index, visits, output);
        });
    }

    /// Like [`run_all`](Self::run_all), and also updates the population of each generation.
    fn run_all_counting(
        &self,
        batches: &mut [Vec<TileUpdate>],
        next_cells: &mut [SmallTile],
        populations: &mut StepPopulations,
    ) {
        populations.by_tile.resize(self.links.len(), ALL_ZERO);
        if let [only_batch] = batches {
            let batch_index = 0;
            let counts = &mut populations.by_tile;
            let changes = self.run_batch_counting(batch_index, only_batch, next_cells, counts);
            populations.add_to_totals(changes);
            return;
        }
        let outputs = next_cells.par_chunks_mut(self.ids_per_batch);
        let counts = populations.by_tile.par_chunks_mut(self.ids_per_batch);
        let changes_by_batch: Vec<PopulationChanges> = (batches, outputs, counts)
            .into_par_iter()
            .enumerate()
            .map(|(batch_index, (visits, output, counts))| {
                self.run_batch_counting(batch_index, visits, output, counts)
            })
            .collect();
        for changes in changes_by_batch {
            populations.add_to_totals(changes);
        }
    }

    /// Visits the awake tiles of one batch. `output` is the batch's slice of the next phase.
    fn run_batch(
        &self,
        batch_index: usize,
        visits: &mut Vec<TileUpdate>,
        output: &mut [SmallTile],
    ) {
        self.list_visits(batch_index, output.len(), visits);
        self.kernel
            .advance_small_tiles(&self.current.cells, visits, self.span, output);
    }

    /// Like [`run_batch`](Self::run_batch), and also updates `counts`, which has an entry for each
    /// tile of `output`.
    fn run_batch_counting(
        &self,
        batch_index: usize,
        visits: &mut Vec<TileUpdate>,
        output: &mut [SmallTile],
        counts: &mut [TilePopulations],
    ) -> PopulationChanges {
        self.list_visits(batch_index, output.len(), visits);
        let input = &self.current.cells;
        self.kernel
            .advance_small_tiles_counting(input, visits, self.span, output, counts)
    }

    /// Appends a visit for each awake inner tile among the `id_count` ids of one batch.
    #[inline]
    fn list_visits(&self, batch_index: usize, id_count: usize, visits: &mut Vec<TileUpdate>) {
        let first_id = (batch_index * self.ids_per_batch) as TileId;
        let links = self.links;
        for &id in self.current.awake_ids() {
            // An id below `first_id` wraps round to a huge index, so one comparison tests both ends
            // of the batch's range.
            let index_in_batch = id.wrapping_sub(first_id);
            let is_in_batch = (index_in_batch as usize) < id_count;
            if is_in_batch && !links[id as usize].is_on_boundary {
                visits.push(TileUpdate::new(
                    links[id as usize].neighbourhood,
                    index_in_batch,
                ));
            }
        }
    }
}
