//! The *memos*: caches for the results that a square has no field of its own for.
//!
//! A square's *result* is its middle, some generations later. A [`Branch`](super::Branch) has room
//! for one result: that of a [full step](StepLength::Full), with no edge of the grid nearby. All
//! other results are in the hash maps here, and so is each [`History`].

use std::sync::Arc;

use gol_core::BigUint;
use hashbrown::HashMap;

use super::id::Id;

/// How many generations a square is advanced by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum StepLength {
    /// No generations. The result is just the middle of the square.
    #[default]
    Zero,
    /// The most generations that are possible: a quarter of the square's width.
    Full,
    /// More than zero generations, but fewer than a full step.
    Partial(PartialStepId),
}

/// Stands for the number of generations in a partial step, which may be too large for 64 bits.
/// [`PartialStepIds`](crate::leap::PartialStepIds) assigns these ids.
pub(crate) type PartialStepId = u32;

/// The number of columns or rows by which a square sticks out past each *dead edge* of a bounded
/// grid. Past a dead edge, cells never come alive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Overhang {
    pub(crate) left: BigUint,
    pub(crate) top: BigUint,
    pub(crate) right: BigUint,
    pub(crate) bottom: BigUint,
}

/// Everything that decides the result of a square that lies across a dead edge.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct DeadEdgeKey {
    pub(crate) square: Id,
    pub(crate) overhang: Overhang,
    pub(crate) step: StepLength,
}

/// The population of a square's middle after one generation, after two, and so on. It is an `Arc`
/// and not an `Rc` so that the store can move to another thread.
pub(crate) type History = Arc<[u64]>;

/// The cached results for the squares of one level.
#[derive(Debug, Default)]
pub(crate) struct LevelMemo {
    /// The results of partial steps. The step is part of the key, so that steps of different
    /// lengths never overwrite each other's results.
    pub(crate) partial_results: HashMap<(Id, PartialStepId), Id>,
    /// The results of squares that lie across a dead edge.
    pub(crate) dead_edge_results: HashMap<DeadEdgeKey, Id>,
    /// The histories that have been counted. The key is the square and the history's length.
    pub(crate) histories: HashMap<(Id, usize), History>,
    /// The memory that the histories take outside their map.
    history_bytes: usize,
}

impl LevelMemo {
    pub(crate) fn insert_history(&mut self, square: Id, history: History) {
        /// The counters of an `Arc`, and the allocator's own header.
        const OVERHEAD_BYTES: usize = 32;
        self.history_bytes += size_of_val(&*history) + OVERHEAD_BYTES;
        self.histories.insert((square, history.len()), history);
    }

    fn heap_bytes(&self) -> usize {
        self.partial_results.allocation_size()
            + self.dead_edge_results.allocation_size()
            + self.histories.allocation_size()
            + self.history_bytes
    }
}

/// The cached results for all levels.
#[derive(Debug, Default)]
pub(crate) struct Memos {
    /// The memo of each level, starting with the squares of 64x64 cells.
    pub(super) levels: Vec<LevelMemo>,
}

impl Memos {
    /// The memo of one level, which is created if it does not exist yet.
    pub(crate) fn for_level(&mut self, level_index: usize) -> &mut LevelMemo {
        if self.levels.len() <= level_index {
            self.levels.resize_with(level_index + 1, LevelMemo::default);
        }
        &mut self.levels[level_index]
    }

    pub(crate) fn bytes(&self) -> usize {
        let map_bytes: usize = self.levels.iter().map(LevelMemo::heap_bytes).sum();
        size_of_val(self.levels.as_slice()) + map_bytes
    }
}
