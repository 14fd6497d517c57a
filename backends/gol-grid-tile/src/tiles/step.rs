//! Takes one *step*, which advances all the tiles by up to four generations.
//!
//! The cells are stored three times, in a ring of [*phases*](super::phase). Each phase has its own
//! list of the tiles that are awake.
//!
//! 1. Each awake tile is [*visited*](super::visiting): its next cells are computed from the current
//!    phase, and written to the next phase.
//! 2. The memory limit is checked, since the changed cells may need new tiles around them.
//! 3. The visited tiles go to sleep in the current phase. Every tile that can be affected by a
//!    changed cell is woken in the next phase.
//! 4. The next phase becomes the current phase.
//!
//! *Boundary tiles*, which are near an edge of the grid, are handled apart from the *inner tiles*.

use gol_kernel::{GenerationSpan, Kernel, TileUpdate};

use super::Tiles;
use super::links::{CENTRE_SLOT, FIRST_REAL_TILE, SlotSet, TileId};
use super::phase::PHASES;
use super::visiting::BoundaryVisit;
use crate::spans::is_full_step;

/// The least work for which a step of four generations uses several threads. In a smaller step,
/// handing out the work costs more than it saves. One unit of work is a visit under Conway's rule.
const MIN_WORK_FOR_THREADS: usize = 1024;

/// The tiles are divided into this many batches for each thread, because the awake tiles are not
/// spread evenly. More batches would balance better, but each batch reads the whole awake list.
const BATCHES_PER_THREAD: usize = 2;

/// A step with no more awake tiles than this does not check the memory limit. The tiles that it can
/// add take too little memory to matter before the engine's next check.
const MAX_AWAKE_TILES_WITHOUT_MEMORY_CHECK: usize = 128;

/// A visit can make it necessary to add each of the tile's eight neighbours.
const MAX_NEW_TILES_PER_VISIT: usize = 8;

/// The tiles that a step wakes can be listed one by one, or found afterwards by searching all the
/// tiles. The search is cheaper if there are fewer than this many tiles for each awake one.
const MAX_TILES_PER_AWAKE_TILE_FOR_SEARCH: usize = 200;

/// Lists that a step fills. They are kept between steps so that their memory is reused.
#[derive(Debug, Default)]
pub(crate) struct StepBuffers {
    /// The visits to inner tiles, in one list for each batch.
    inner_visits: Vec<Vec<TileUpdate>>,
    boundary_visits: Vec<BoundaryVisit>,
}

impl StepBuffers {
    pub(crate) fn bytes_used(&self) -> usize {
        self.inner_visits
            .iter()
            .map(|visits| visits.capacity() * size_of::<TileUpdate>())
            .sum()
    }
}

impl Tiles {
    /// Whether every tile sleeps through steps of `span`, in every phase. Such steps would only go
    /// round the three phases, without computing anything.
    pub(crate) fn is_settled(&self, span: GenerationSpan) -> bool {
        self.phases
            .iter()
            .all(|phase| phase.awake_ids().is_empty() && phase.has_awake_list_for(span))
    }

    /// Takes `steps` steps at once. The tiles must be [settled](Self::is_settled).
    pub(crate) fn skip_steps(&mut self, steps: usize) {
        self.current_phase_index = (self.current_phase_index + steps) % PHASES;
    }

    /// Roughly how many tiles a step of `span` would visit.
    pub(crate) fn estimated_visits(&self, span: GenerationSpan) -> usize {
        if self.current_phase().may_need_missing_tiles(span) {
            // In this case the step calls `switch_to_span`, which wakes every tile that has cells.
            self.len()
        } else {
            self.awake_count()
        }
    }

    /// Whether a step of `span` has enough work to be faster on several threads.
    pub(crate) fn is_worth_parallelising(&self, kernel: &Kernel, span: GenerationSpan) -> bool {
        // Much of a visit is loading and storing, so a short step costs about half of a full one.
        let min_work = if is_full_step(span) {
            MIN_WORK_FOR_THREADS
        } else {
            2 * MIN_WORK_FOR_THREADS
        };
        self.estimated_visits(span) * kernel.relative_cost() >= min_work
    }

    /// Advances the tiles by the generations of `span`. `is_in_pool` says whether the caller is
    /// running in a thread pool that the step may use.
    ///
    /// `check_memory` is given a number of new tiles, and fails if they would not fit. If the tiles
    /// that the step needs do not fit, the step returns that error and the cells stay as they were.
    pub(crate) fn step<E>(
        &mut self,
        kernel: &Kernel,
        span: GenerationSpan,
        is_in_pool: bool,
        buffers: &mut StepBuffers,
        check_memory: impl Fn(&Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.current_phase().has_awake_list_for(span) {
            self.switch_to_span(span);
        }
        let batch_count = if is_in_pool && self.is_worth_parallelising(kernel, span) {
            BATCHES_PER_THREAD * rayon::current_num_threads()
        } else {
            1
        };
        if buffers.inner_visits.len() < batch_count {
            buffers.inner_visits.resize_with(batch_count, Vec::new);
        }
        let inner_visits = &mut buffers.inner_visits[..batch_count];
        self.visit_inner_tiles(kernel, span, inner_visits);
        self.visit_boundary_tiles(kernel, span, &mut buffers.boundary_visits);

        if let Err(error) = self.check_memory_for_new_tiles(inner_visits, check_memory) {
            // Sleeping tiles rely on the next phase, which this abandoned step has partly
            // overwritten. So every tile must be computed again.
            self.forget_history();
            return Err(error);
        }

        self.wake_after_inner_visits(inner_visits);
        self.wake_after_boundary_visits(&buffers.boundary_visits);
        self.phases[self.current_phase_index].clear_awake_list();
        self.current_phase_index = self.next_phase_index();
        Ok(())
    }

    /// Prepares the current phase for a step of `span`, when its awake list is for another span or
    /// is out of date.
    #[cold]
    fn switch_to_span(&mut self, span: GenerationSpan) {
        if self.current_phase().may_need_missing_tiles(span) {
            // Treating every alive cell as changed adds all the tiles that the cells can spread to.
            for id in FIRST_REAL_TILE..self.links.len() as TileId {
                let alive_cells = self.current_phase().cells[id as usize].clone();
                self.wake_tiles_that_see(self.current_phase_index, id, &alive_cells);
            }
        }
        self.phases[self.current_phase_index].switch_to_span(span);
    }

    /// Fails if the tiles that must be added around the visited tiles do not fit in memory.
    fn check_memory_for_new_tiles<E>(
        &self,
        batches: &[Vec<TileUpdate>],
        check_memory: impl Fn(&Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let awake_count = self.awake_count();
        if awake_count <= MAX_AWAKE_TILES_WITHOUT_MEMORY_CHECK {
            return Ok(());
        }
        // The new tiles need not be counted if even the worst case fits.
        if check_memory(self, MAX_NEW_TILES_PER_VISIT * awake_count).is_ok() {
            return Ok(());
        }
        let mut new_tiles = 0;
        for visit in batches.iter().flatten() {
            let links = &self.links[visited_id(visit) as usize];
            let missing_neighbours: SlotSet = links.missing_among(visit.affected_slots);
            new_tiles += missing_neighbours.count_ones() as usize;
        }
        check_memory(self, new_tiles)
    }

    /// In the current phase, puts the visited inner tiles to sleep. In the next phase, wakes the
    /// tiles that their changes can affect.
    #[inline]
    fn wake_after_inner_visits(&mut self, batches: &[Vec<TileUpdate>]) {
        let current = self.current_phase_index;
        let next = self.next_phase_index();
        let is_search_cheaper =
            self.links.len() < MAX_TILES_PER_AWAKE_TILE_FOR_SEARCH * self.awake_count();
        // A list that is already out of date is left for the next step to rebuild.
        let will_rebuild_list = is_search_cheaper && self.phases[next].has_awake_list();

        for visits in batches {
            for visit in visits {
                let id = visited_id(visit);
                // Each of the 3x3 tiles around the visited one has a slot, or bit, in this set.
                let affected_slots: SlotSet = visit.affected_slots;
                let has_changed = affected_slots != 0;
                self.phases[current].put_to_sleep(id, has_changed);
                if will_rebuild_list {
                    self.add_missing_neighbours(id, affected_slots);
                    let neighbourhood = &self.links[id as usize].neighbourhood;
                    self.phases[next].wake_without_listing(neighbourhood, affected_slots);
                } else {
                    self.wake_slots(next, id, affected_slots);
                }
            }
        }
        if will_rebuild_list {
            self.phases[next].rebuild_awake_list();
        }
    }

    /// Like [`wake_after_inner_visits`](Self::wake_after_inner_visits), for the boundary tiles.
    #[inline]
    fn wake_after_boundary_visits(&mut self, visits: &[BoundaryVisit]) {
        for visit in visits {
            let has_changed = !visit.changed_cells.is_empty();
            self.phases[self.current_phase_index].put_to_sleep(visit.id, has_changed);
            self.wake_tiles_that_see(self.next_phase_index(), visit.id, &visit.changed_cells);
        }
    }
}

#[inline]
fn visited_id(visit: &TileUpdate) -> TileId {
    visit.input_indices[CENTRE_SLOT]
}
