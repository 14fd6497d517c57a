//! Lists the distinct squares of a [`Quadtree`](crate::Quadtree), one level at a time.
//!
//! The lists give the structure of the tree, without the cells of its blocks. A square that occurs
//! a million times is listed once. The lists can be processed without recursion, however deep the
//! tree is. [`super::id`] explains how they refer to each other.

use std::hash::Hash;

use hashbrown::HashMap;

use super::erased::DynTree;
use super::id::{Branch, EMPTY_ID, SquareId, id_at};
use crate::block::BLOCK_LEVEL;
use crate::{Control, Error};

/// A level must have fewer squares than this. The level below may have four times as many, and
/// their ids must fit in 32 bits.
const MAX_SQUARES_PER_LEVEL: usize = 1 << 30;

/// The number of squares that are split between checks of the memory limit and of cancellation. A
/// larger batch makes fewer checks, but each check must assume more memory.
const SQUARES_PER_BATCH: usize = 4096;

/// The distinct squares of a tree. `S` is the tree's own type for identifying a square.
pub(crate) struct DistinctSquares<S> {
    /// The branches of each level, from the root's level down to the level just above the blocks.
    pub(crate) branches_by_depth: Vec<Vec<Branch>>,
    /// The tree's own ids for its blocks. The branches of the lowest level refer to this list.
    pub(crate) block_ids: Vec<S>,
}

impl<S> DistinctSquares<S> {
    /// The memory that the lists take.
    pub(crate) fn bytes(&self) -> usize {
        let branch_count: usize = self.branches_by_depth.iter().map(Vec::len).sum();
        branch_count * size_of::<Branch>() + self.block_ids.len() * size_of::<S>()
    }

    /// The branches of each level, from the level just above the blocks up to the root's.
    pub(crate) fn levels_upwards(&self) -> impl Iterator<Item = &Vec<Branch>> {
        self.branches_by_depth.iter().rev()
    }
}

impl<S: Copy + Eq + Hash> DynTree<'_, S> {
    /// Lists the distinct squares. Fails if the work is cancelled, or would exceed the memory
    /// limit.
    pub(crate) fn distinct_squares(&self, control: &Control) -> Result<DistinctSquares<S>, Error> {
        self.distinct_squares_with_check(|bytes| {
            control.check_cancelled()?;
            control.check_memory(bytes)
        })
    }

    /// Lists the distinct squares with no memory limit. This is safe for a tree that is in memory
    /// already, because the lists are smaller than the tree itself.
    pub(crate) fn distinct_squares_without_memory_limit(&self) -> DistinctSquares<S> {
        self.distinct_squares_with_check(|_bytes| Ok(()))
            .expect("no memory limit was set")
    }

    /// Lists the distinct squares. `check` is called regularly with the number of bytes that are
    /// about to be held, and stops the work by returning an error.
    fn distinct_squares_with_check(
        &self,
        check: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<DistinctSquares<S>, Error> {
        let mut squares: Vec<S> = self.root.into_iter().collect();
        let mut squares_below = SquaresOfLevel::new();
        let mut branches_by_depth = Vec::new();
        let mut branch_bytes = 0;
        for level in (BLOCK_LEVEL + 1..=self.level).rev() {
            if squares.len() >= MAX_SQUARES_PER_LEVEL {
                let message = "the pattern has more than 2^30 distinct squares of one size";
                return Err(Error::SizeLimit(message.into()));
            }
            branch_bytes += squares.len() * size_of::<Branch>();
            check(branch_bytes)?;

            let mut level_branches = Vec::with_capacity(squares.len());
            for batch in squares.chunks(SQUARES_PER_BATCH) {
                let max_new_quadrants = 4 * batch.len();
                check(branch_bytes + squares_below.max_bytes_after_adding(max_new_quadrants))?;
                for &square in batch {
                    let quadrants = self.quadrants(level, square);
                    level_branches.push(quadrants.map(|quadrant| squares_below.intern(quadrant)));
                }
            }
            branches_by_depth.push(level_branches);
            squares = squares_below.take_list();
        }
        Ok(DistinctSquares {
            branches_by_depth,
            block_ids: squares,
        })
    }
}

/// Gives ids to the squares of one level, in the order in which they are first seen.
struct SquaresOfLevel<S> {
    list: Vec<S>,
    ids: HashMap<S, SquareId>,
}

impl<S: Copy + Eq + Hash> SquaresOfLevel<S> {
    fn new() -> Self {
        Self {
            list: Vec::new(),
            ids: HashMap::new(),
        }
    }

    /// Returns the id of a square, after adding the square to the list if it is new.
    #[inline]
    fn intern(&mut self, square: Option<S>) -> SquareId {
        let Some(square) = square else {
            return EMPTY_ID;
        };
        *self.ids.entry(square).or_insert_with(|| {
            let id = id_at(self.list.len());
            self.list.push(square);
            id
        })
    }

    /// The most memory that the list and the table can take after `count` more squares are added.
    fn max_bytes_after_adding(&self, count: usize) -> usize {
        // While a collection grows, it holds its old buffer and a new one of twice the size. That
        // is three entries for every square. At worst, the list and the table both grow at once.
        const COLLECTIONS: usize = 2;
        const ENTRIES_PER_SQUARE: usize = 3 * COLLECTIONS;
        (self.list.len() + count) * ENTRIES_PER_SQUARE * size_of::<(S, SquareId)>()
    }

    /// Returns the list and starts again, keeping the table's memory for the next level.
    fn take_list(&mut self) -> Vec<S> {
        self.ids.clear();
        std::mem::take(&mut self.list)
    }
}
