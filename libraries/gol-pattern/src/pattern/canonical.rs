//! Turns any quadtree into a [`Pattern`], by putting it in the canonical form that [`Storage`]
//! describes: empty squares are removed, equal squares are merged, and the root is made as small as
//! it can be.
//!
//! [`crate::quadtree::id`] explains branches, and the ids by which they refer to their quadrants.

use std::hash::{BuildHasher, Hash};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::storage::Storage;
use super::{BYTES_PER_BLOCK, Pattern, max_level_error};
use crate::block::EMPTY_BLOCK;
use crate::quadtree::id::{Branch, EMPTY_BRANCH, EMPTY_ID, SquareId, id_at, index_of};
use crate::quadtree::{DynTree, quadrant};
use crate::{Block, Control, Error, Quadtree};

impl Pattern {
    /// Copies any quadtree. The time depends on how many distinct squares the tree has, and not on
    /// how many cells.
    ///
    /// # Errors
    /// If the work is cancelled, or the pattern would exceed the memory limit or
    /// [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn from_quadtree(tree: &impl Quadtree, control: &Control) -> Result<Self, Error> {
        let distinct = DynTree::of(tree).distinct_squares(control)?;
        control.check_memory(distinct.bytes() + distinct.block_ids.len() * BYTES_PER_BLOCK)?;
        let blocks = distinct
            .block_ids
            .iter()
            .map(|&id| tree.block(id))
            .collect();
        Self::from_distinct_squares(distinct.branches_by_depth, blocks, control)
    }

    /// Makes a pattern from the two fields of a
    /// [`DistinctSquares`](crate::quadtree::DistinctSquares). `branches` has a list for each level,
    /// from the root down, and `blocks` has the cells of each block. The lists are changed in
    /// place, to avoid holding a second copy.
    pub(super) fn from_distinct_squares(
        mut branches: Vec<Vec<Branch>>,
        mut blocks: Vec<Block>,
        control: &Control,
    ) -> Result<Self, Error> {
        // Work from the blocks up, since merging the squares of one level can make their parents
        // equal or empty too.
        branches.reverse();
        let mut new_ids = deduplicate(&mut blocks, &EMPTY_BLOCK);
        for level in &mut branches {
            renumber_quadrants(level, &new_ids);
            new_ids = deduplicate(level, &EMPTY_BRANCH);
        }
        if blocks.is_empty() {
            return Ok(Self::default());
        }

        shrink_root(&mut branches);
        let pattern = Self::from_storage(Storage::new(blocks, branches, control));
        if pattern.level() > Self::MAX_LEVEL {
            return Err(max_level_error());
        }
        Ok(pattern)
    }
}

/// Removes the squares that are empty, or equal to an earlier square. Returns the new id of each of
/// the original squares, in their original order.
fn deduplicate<T: Copy + Eq + Hash>(squares: &mut Vec<T>, empty: &T) -> Vec<SquareId> {
    let hasher = DefaultHashBuilder::default();
    // The distinct squares are moved to the front of `squares`. The table holds only their ids, so
    // that no square is stored twice.
    let mut distinct_ids: HashTable<SquareId> = HashTable::with_capacity(squares.len());
    let mut distinct_count = 0;
    let mut new_ids = vec![EMPTY_ID; squares.len()];
    for (index, new_id) in new_ids.iter_mut().enumerate() {
        let square = &squares[index];
        if square == empty {
            continue;
        }
        let square_with_id = |id: SquareId| &squares[index_of(id)];
        let is_same_square = |&id: &SquareId| square_with_id(id) == square;
        let rehash = |&id: &SquareId| hasher.hash_one(square_with_id(id));
        match distinct_ids.entry(hasher.hash_one(square), is_same_square, rehash) {
            Entry::Occupied(entry) => *new_id = *entry.get(),
            Entry::Vacant(entry) => {
                if distinct_count < index {
                    squares[distinct_count] = squares[index];
                }
                *new_id = id_at(distinct_count);
                entry.insert(*new_id);
                distinct_count += 1;
            }
        }
    }
    squares.truncate(distinct_count);
    squares.shrink_to_fit();
    new_ids
}

/// Updates branches to the ids that [`deduplicate`] gave to the squares of the level below.
fn renumber_quadrants(branches: &mut [Branch], new_ids: &[SquareId]) {
    for id in branches.as_flattened_mut() {
        if *id != EMPTY_ID {
            *id = new_ids[index_of(*id)];
        }
    }
}

/// Replaces the root with its centre, for as long as the centre holds every alive cell. `levels`
/// runs from just above the blocks up to the root.
fn shrink_root(levels: &mut Vec<Vec<Branch>>) {
    while let [.., level_below_root, root_level] = levels.as_slice() {
        let Some(centre) = centre_if_rest_is_empty(root_level[0], level_below_root) else {
            return;
        };
        // The centre is the size of a quadrant of the root, so it replaces the top two levels.
        levels.truncate(levels.len() - 2);
        levels.push(vec![centre]);
    }
}

/// The centre of the root. Each of the root's quadrants contributes its own innermost quadrant.
/// Returns `None` if there are alive cells outside the centre.
///
/// ```text
/// . . | . .
/// . a | b .          a b
/// ----+----    ->    c d
/// . c | d .
/// . . | . .
/// ```
fn centre_if_rest_is_empty(root: Branch, level_below_root: &[Branch]) -> Option<Branch> {
    let mut centre = EMPTY_BRANCH;
    for (corner, id) in root.into_iter().enumerate() {
        if id == EMPTY_ID {
            continue;
        }
        let mut branch = level_below_root[index_of(id)];
        let innermost = quadrant::opposite(corner);
        centre[corner] = branch[innermost];
        branch[innermost] = EMPTY_ID;
        if branch != EMPTY_BRANCH {
            return None;
        }
    }
    Some(centre)
}
