//! The state of one call of the HashLife recursion.
//!
//! A call is given a list of squares of one size, and finds their *results*: the middle of each
//! square, some generations later. Many results are cached already. The call *claims* each square
//! that has none, by setting its result to [`PENDING`], and then computes the claimed squares. So a
//! square that is listed several times is computed only once.
//!
//! A *full step* advances a square by a quarter of its width in generations, and a *partial step*
//! by fewer. The two kinds of result are cached in different places.

use std::ops::Range;

use hashbrown::hash_map::Entry;

use crate::store::{
    Branch, EMPTY, Id, Memos, PENDING, PartialStepId, StepLength, Tables, TruePositions, UNKNOWN,
    is_known,
};

/// The number of claimed squares that are computed together. A larger batch lets the processor
/// fetch more data from memory at once. But the memory that a batch touches must still fit in the
/// processor's cache.
pub(super) const SQUARES_PER_BATCH: usize = 512;

/// A call in progress. The ids of its squares are kept here, and not on the stack, so that the
/// garbage collector can find and renumber them.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// The size of the squares: 0 for 64x64 cells, 1 for 128x128, and so on.
    pub(crate) level_index: usize,
    /// How far the squares are advanced.
    pub(crate) step: StepLength,
    /// The result of each requested square, or the placeholder [`UNKNOWN`] or [`PENDING`] where the
    /// result is not known yet.
    pub(crate) results: Vec<Id>,
    /// The placeholders in `results` that must still be filled in.
    pub(super) missing: Vec<MissingResult>,
    /// The squares whose results this call must compute, without duplicates.
    pub(super) claimed: Vec<Id>,
    /// The number of squares at the front of `claimed` that are finished or in progress.
    pub(super) started_count: usize,
}

/// A requested square whose result was not in the cache.
#[derive(Debug)]
pub(super) struct MissingResult {
    /// The position in [`Frame::results`] where the result belongs.
    pub(super) position: u32,
    pub(super) square: Id,
}

impl Frame {
    pub(crate) fn bytes(&self) -> usize {
        let id_count = self.results.capacity() + self.claimed.capacity();
        id_count * size_of::<Id>() + self.missing.capacity() * size_of::<MissingResult>()
    }

    /// All the squares that this call needs a result for. A square may be listed more than once.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Id> {
        let missing = self.missing.iter().map(|missing| missing.square);
        missing.chain(self.claimed.iter().copied())
    }

    /// The same squares as [`squares`](Self::squares), for the garbage collector to renumber.
    pub(crate) fn squares_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        let missing = self.missing.iter_mut().map(|missing| &mut missing.square);
        missing.chain(&mut self.claimed)
    }

    /// Looks up the results of a full step, and claims each square that has no result.
    /// `branches` has an entry for each square of this size, and that entry caches the square's
    /// result.
    #[inline]
    pub(super) fn look_up_full_results(&mut self, requested: &[Id], branches: &mut [Branch]) {
        const CHUNK_SIZE: usize = TruePositions::MAX_CONDITIONS;

        self.clear_lists();
        let cached_results = requested
            .iter()
            .map(|&square| branches[square as usize].result);
        self.results.extend(cached_results);

        // Whether a result is missing is unpredictable, so an `if` for each result would often be
        // mispredicted. `TruePositions` avoids that by gathering the answers as the bits of one
        // word. A word has only 64 bits, so the results are taken in chunks.
        for (chunk_index, chunk) in self.results.chunks(CHUNK_SIZE).enumerate() {
            let is_missing = chunk.iter().map(|&result| !is_known(result));
            for position_in_chunk in TruePositions::new(is_missing) {
                let position = chunk_index * CHUNK_SIZE + position_in_chunk;
                let square = requested[position];
                self.missing.push(MissingResult {
                    position: position as u32,
                    square,
                });
                let result = &mut branches[square as usize].result;
                if *result == UNKNOWN {
                    *result = PENDING;
                    self.claimed.push(square);
                }
            }
        }
    }

    /// Looks up the results of a partial step, which are cached in `memos`, and claims each square
    /// that has no result.
    pub(super) fn look_up_partial_results(
        &mut self,
        requested: &[Id],
        step_id: PartialStepId,
        memos: &mut Memos,
    ) {
        let cache = &mut memos.for_level(self.level_index).partial_results;
        self.clear_lists();
        for (position, &square) in (0..).zip(requested) {
            // Empty space stays empty, so its result is not worth a place in the cache.
            if square == EMPTY {
                self.results.push(EMPTY);
                continue;
            }
            let result = match cache.entry((square, step_id)) {
                Entry::Occupied(cached) => *cached.get(),
                Entry::Vacant(vacant) => {
                    vacant.insert(PENDING);
                    self.claimed.push(square);
                    PENDING
                }
            };
            if result == PENDING {
                self.missing.push(MissingResult { position, square });
            }
            self.results.push(result);
        }
    }

    #[inline]
    fn clear_lists(&mut self) {
        self.results.clear();
        self.missing.clear();
        self.claimed.clear();
    }

    /// Whether any claimed square has not been started yet.
    #[inline]
    pub(super) fn has_unstarted_squares(&self) -> bool {
        self.started_count < self.claimed.len()
    }

    /// Counts the next batch of squares as started, and returns their positions in `claimed`.
    #[inline]
    pub(super) fn start_batch(&mut self) -> Range<usize> {
        let first = self.started_count;
        self.started_count = self.claimed.len().min(first + SQUARES_PER_BATCH);
        first..self.started_count
    }

    /// Gives up the claims of an interrupted call, so that no result stays [`PENDING`] for ever.
    pub(super) fn abandon(&self, tables: &mut Tables, memos: &mut Memos) {
        for &square in &self.claimed {
            if let StepLength::Partial(step_id) = self.step {
                let cache = &mut memos.for_level(self.level_index).partial_results;
                cache.remove(&(square, step_id));
            } else {
                let result = &mut tables.branch_mut(self.level_index, square).result;
                if *result == PENDING {
                    *result = UNKNOWN;
                }
            }
        }
    }
}
