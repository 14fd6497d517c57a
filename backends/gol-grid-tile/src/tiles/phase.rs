//! [`Phase`]: the cells of all the tiles at one step, and which tiles the next step must compute.
//!
//! The tiles advance in *steps* of up to four generations. The cells of the last three steps are
//! stored, as three *phases* that form a ring. A step reads one phase, and overwrites the next:
//!
//! ```text
//!   phase 0  -->  phase 1  -->  phase 2
//!      ^                           |
//!      +---------------------------+
//! ```
//!
//! A tile *sees* the cells that can affect its next step. If they are all the same as they were
//! three steps ago, then the next phase already holds the result of that step. The tile is then
//! *asleep*, and is not computed. Three steps of four generations make twelve, so every pattern of
//! period 1, 2, 3, 4, 6 or 12 sleeps.
//!
//! To stop at an exact generation, a run may need a shorter step. A step's *span*, or
//! [`GenerationSpan`], is its length and whether it starts in an odd generation. The next phase may
//! hold the right result for one span, but not for another. So each tile has a set of the spans
//! that it is known to *sleep through*. The set is emptied
//! when anything that the tile sees changes.

use std::hint::select_unpredictable;
use std::{iter, mem};

use gol_kernel::{GenerationSpan, SmallTile};

use super::links::{FIRST_REAL_TILE, MISSING_TILE, SLOTS, SlotSet, TileId, contains_slot};
use crate::spans::{ALL_SPANS, GENERATIONS_PER_FULL_STEP, NO_SPANS, SpanSet, set_with_only};

/// The number of phases.
pub(crate) const PHASES: usize = 3;

/// The number of tiles that the search for awake tiles tests together: one for each bit of a `u64`.
const TILES_PER_GROUP: usize = 64;

/// A `Vec` of tiles may double in size only while it is shorter than this. Doubling is faster than
/// growing in small stages, and up to this length it wastes little memory.
const MAX_LENGTH_TO_DOUBLE: usize = 2048;

#[derive(Clone, Debug)]
pub(super) struct Phase {
    /// The cells of each tile, indexed by its id.
    pub(super) cells: Vec<SmallTile>,
    /// For each tile, the spans that it sleeps through. After a step of such a span, the tile would
    /// be exactly as the next phase already has it.
    ///
    /// One tile, [`MISSING_TILE`], stands for all the *missing* tiles, which are empty and are not
    /// stored. Its set is always empty. That tile therefore counts as awake already,
    /// and waking it does not add it to `awake_ids`.
    sleeps_through: Vec<SpanSet>,
    /// The spans of the steps that are known to leave every missing tile empty.
    missing_tiles_sleep_through: SpanSet,
    /// The span that `awake_ids` was made for, which is that of the last step from this phase. It
    /// is stored as a set of one span, or as the empty set if `awake_ids` is out of date.
    listed_span: SpanSet,
    /// The tiles that do not sleep through `listed_span`.
    awake_ids: Vec<TileId>,
}

impl Phase {
    /// A phase that has only the tile [`MISSING_TILE`].
    pub(super) fn new() -> Self {
        Self {
            cells: vec![SmallTile::EMPTY],
            sleeps_through: vec![NO_SPANS],
            missing_tiles_sleep_through: ALL_SPANS,
            listed_span: set_with_only(GenerationSpan::starting_even(GENERATIONS_PER_FULL_STEP)),
            awake_ids: Vec::new(),
        }
    }

    /// Allocates the memory for `count` more tiles.
    pub(super) fn reserve(&mut self, count: usize) {
        self.cells.reserve(count);
        self.sleeps_through.reserve(count);
        self.awake_ids.reserve(count);
    }

    pub(super) fn awake_ids(&self) -> &[TileId] {
        &self.awake_ids
    }

    pub(super) fn is_awake(&self, id: TileId) -> bool {
        (self.sleeps_through[id as usize] & self.listed_span) == NO_SPANS
    }

    /// Whether the list of awake tiles is up to date for some span.
    pub(super) fn has_awake_list(&self) -> bool {
        self.listed_span != NO_SPANS
    }

    /// Whether the list of awake tiles is up to date for a step of `span`.
    pub(super) fn has_awake_list_for(&self, span: GenerationSpan) -> bool {
        self.listed_span == set_with_only(span)
    }

    /// Whether a step of `span` might put cells in a missing tile, even though nothing
    /// near that tile has changed.
    pub(super) fn may_need_missing_tiles(&self, span: GenerationSpan) -> bool {
        (self.missing_tiles_sleep_through & set_with_only(span)) == NO_SPANS
    }

    /// Makes the list of awake tiles for a step of `span`. The caller must first add every tile
    /// that such a step [may need](Self::may_need_missing_tiles).
    pub(super) fn switch_to_span(&mut self, span: GenerationSpan) {
        self.listed_span = set_with_only(span);
        self.missing_tiles_sleep_through |= self.listed_span;
        self.rebuild_awake_list();
    }

    /// Makes the list of awake tiles again, by searching through all the tiles.
    pub(super) fn rebuild_awake_list(&mut self) {
        self.awake_ids.clear();
        let groups = self.sleeps_through[FIRST_REAL_TILE as usize..].chunks(TILES_PER_GROUP);
        let first_ids = (FIRST_REAL_TILE..).step_by(TILES_PER_GROUP);
        for (group, first_id) in groups.zip(first_ids) {
            let mut awake = if let Some(full_group) = group.as_array() {
                awake_mask(full_group, self.listed_span)
            } else {
                // The last group is filled up with tiles that are always asleep.
                let mut padded_group = [ALL_SPANS; TILES_PER_GROUP];
                padded_group[..group.len()].copy_from_slice(group);
                awake_mask(&padded_group, self.listed_span)
            };
            // Given an iterator of known length, `extend` checks the capacity only once.
            let awake_count = awake.count_ones() as usize;
            let ids = iter::repeat_with(|| first_id + take_lowest_bit(&mut awake));
            self.awake_ids.extend(ids.take(awake_count));
        }
    }

    /// Wakes a tile, because cells that it sees have changed.
    #[inline]
    pub(super) fn wake(&mut self, id: TileId) {
        let slept_through = mem::replace(&mut self.sleeps_through[id as usize], NO_SPANS);
        let was_asleep = (slept_through & self.listed_span) != NO_SPANS;
        if was_asleep {
            self.awake_ids.push(id);
        }
    }

    /// Wakes the tiles in the given slots of a 3x3 neighbourhood, but does not list them as awake.
    /// The caller must call [`rebuild_awake_list`](Self::rebuild_awake_list) afterwards.
    #[inline]
    pub(super) fn wake_without_listing(&mut self, neighbourhood: &[TileId; SLOTS], slots: SlotSet) {
        let sleeps_through = self.sleeps_through.as_mut_slice();
        for (slot, &id) in neighbourhood.iter().enumerate() {
            // The processor could not predict a branch here. So for a slot that is not in the set,
            // this wakes `MISSING_TILE`, which has no effect.
            let id_to_wake = select_unpredictable(contains_slot(slots, slot), id, MISSING_TILE);
            sleeps_through[id_to_wake as usize] = NO_SPANS;
        }
    }

    /// Wakes all the tiles, whose ids are `all_ids`, and marks the list of awake tiles as out of
    /// date. This is needed when the next phase can no longer be trusted, as under a new rule.
    pub(super) fn wake_all(&mut self, all_ids: impl Iterator<Item = TileId>) {
        self.listed_span = NO_SPANS;
        self.missing_tiles_sleep_through = NO_SPANS;
        for id in all_ids {
            self.sleeps_through[id as usize] = NO_SPANS;
        }
    }

    /// Puts a tile to sleep, because a step has just computed it. `has_next_phase_changed` says
    /// whether the step replaced the tile's cells in the next phase with different ones.
    #[inline]
    pub(super) fn put_to_sleep(&mut self, id: TileId, has_next_phase_changed: bool) {
        let sleeps_through = &mut self.sleeps_through[id as usize];
        // The tile slept through the spans in this set because the next phase held their result.
        // If that result has been overwritten, the tile must be computed for those spans again.
        let still_valid = if has_next_phase_changed {
            NO_SPANS
        } else {
            *sleeps_through
        };
        *sleeps_through = still_valid | self.listed_span;
    }

    /// Empties the list of awake tiles, once they have all been [put to sleep](Self::put_to_sleep).
    pub(super) fn clear_awake_list(&mut self) {
        self.awake_ids.clear();
    }

    /// Adds an empty tile, which sleeps through the same spans as it did while it was missing. `id`
    /// is either the next unused id, or that of a tile that was freed.
    pub(super) fn add_tile(&mut self, id: TileId) {
        if id as usize == self.cells.len() {
            reserve_without_doubling(&mut self.cells);
            self.cells.push(SmallTile::EMPTY);
            self.sleeps_through.push(NO_SPANS);
        }
        self.sleeps_through[id as usize] = self.missing_tiles_sleep_through;
    }

    /// Removes an empty tile, which becomes one of the missing tiles.
    pub(super) fn free_tile(&mut self, id: TileId) {
        let sleeps_through = &mut self.sleeps_through[id as usize];
        self.missing_tiles_sleep_through &= *sleeps_through;
        // An unused id must never be listed as awake.
        *sleeps_through = ALL_SPANS;
    }
}

/// Returns a mask in which bit `i` is set if `sleeps_through[i]` does not contain `span`, which is
/// a set of one span.
#[inline(always)]
fn awake_mask(sleeps_through: &[SpanSet; TILES_PER_GROUP], span: SpanSet) -> u64 {
    const LOWEST_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const BITS_BELOW_HIGHEST_BYTE: u32 = 56;
    /// Multiplying by this copies the lowest bit of byte `i` to bit `i` of the highest byte.
    const GATHER_INTO_HIGHEST_BYTE: u64 = 0x0102_0408_1020_4080;

    // Each set is one byte, so eight tiles are tested at once. The last eight come first, because
    // each result is shifted up to make room for the next.
    let (chunks, _) = sleeps_through.as_chunks::<8>();
    let mut mask = 0;
    for &eight_tiles in chunks.iter().rev() {
        let awake_for_spans = !u64::from_le_bytes(eight_tiles);
        let index_of_span = span.trailing_zeros();
        let one_byte_each = (awake_for_spans >> index_of_span) & LOWEST_BIT_OF_EACH_BYTE;
        let gathered = one_byte_each.wrapping_mul(GATHER_INTO_HIGHEST_BYTE);
        let one_bit_each = gathered >> BITS_BELOW_HIGHEST_BYTE;
        mask = (mask << 8) | one_bit_each;
    }
    mask
}

/// Clears the lowest set bit of `bits`, and returns its index.
#[inline(always)]
fn take_lowest_bit(bits: &mut u64) -> u32 {
    let index = bits.trailing_zeros();
    *bits &= *bits - 1;
    index
}

/// Grows `items` by a quarter if it is long and full, so that the next `push` does not double it.
///
/// Doubling could reserve far more than the memory limit, and a limit on address space
/// (`ulimit -v`) counts even memory that is never touched.
pub(super) fn reserve_without_doubling<T>(items: &mut Vec<T>) {
    let is_full = items.len() == items.capacity();
    if is_full && items.len() >= MAX_LENGTH_TO_DOUBLE {
        items.reserve_exact(items.len() / 4);
    }
}
