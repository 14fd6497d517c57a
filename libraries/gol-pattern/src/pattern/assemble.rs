//! Builds a quadtree over loose blocks of cells, which are in no particular order.
//!
//! The *position* of a square here is its column and row, counted in squares of its own size from
//! the centre of the tree. So the four squares around the centre are at -1 and 0 on each axis, and
//! halving the position of a square gives the position of its parent.
//!
//! [`crate::quadtree::id`] explains branches, and the ids by which they refer to their quadrants.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::Pattern;
use super::storage::Storage;
use crate::block::EMPTY_BLOCK;
use crate::quadtree::id::{Branch, EMPTY_BRANCH, EMPTY_ID, SquareId, id_at, index_of};
use crate::quadtree::{DistinctSquares, DynTree, quadrant};
use crate::{Block, Control, Coordinate, Error};

/// The ids of the non-empty squares of one level, by their positions.
pub(super) type IdsByPosition<T> = HashMap<Coordinate<T>, SquareId>;

/// An integer type for the column or row of a square: `i64` or `BigInt`.
pub(super) trait Halve: Eq + Hash + From<i8> {
    /// Divides by 2, rounding down. Returns the quotient, and the remainder of 0 or 1.
    fn halve(&self) -> (Self, usize);
}

impl Halve for i64 {
    #[inline]
    fn halve(&self) -> (Self, usize) {
        (self >> 1, (self & 1) as usize)
    }
}

impl Halve for BigInt {
    fn halve(&self) -> (Self, usize) {
        (self >> 1, usize::from(self.bit(0)))
    }
}

/// Makes a pattern from blocks and their positions. The ids in `block_ids` refer to `blocks`.
pub(super) fn assemble<T: Halve>(
    mut blocks: Vec<Block>,
    block_ids: IdsByPosition<T>,
    control: &Control,
) -> Result<Pattern, Error> {
    let levels = build_levels(block_ids, control)?;
    let distinct = in_walk_order(levels, &blocks, control)?;
    reorder(&mut blocks, distinct.block_ids);
    Pattern::from_distinct_squares(distinct.branches_by_depth, blocks, control)
}

/// Groups squares into their parents, level after level, until only the four squares around the
/// centre are left. Returns the branches of each level, from just above the blocks up to the root.
fn build_levels<T: Halve>(
    mut squares: IdsByPosition<T>,
    control: &Control,
) -> Result<Vec<Vec<Branch>>, Error> {
    const AROUND_CENTRE: [(i8, i8); 4] = [(-1, -1), (0, -1), (-1, 0), (0, 0)];
    let root_quadrants = AROUND_CENTRE.map(|(x, y)| Coordinate::new(T::from(x), T::from(y)));

    let mut levels = Vec::new();
    let mut branch_bytes = 0;
    loop {
        let root: Branch = root_quadrants
            .each_ref()
            .map(|position| squares.get(position).copied().unwrap_or(EMPTY_ID));
        let squares_in_root = root.iter().filter(|&&id| id != EMPTY_ID).count();
        if squares_in_root == squares.len() {
            levels.push(vec![root]);
            return Ok(levels);
        }

        // At worst, each square has a parent to itself.
        branch_bytes += squares.len() * size_of::<Branch>();
        control.check_memory(branch_bytes + squares.allocation_size())?;
        control.check_cancelled()?;
        let (branches, parents) = group_into_parents(squares);
        levels.push(branches);
        squares = parents;
    }
}

/// Builds the level above some squares. Returns its branches, and their ids by position.
fn group_into_parents<T: Halve>(squares: IdsByPosition<T>) -> (Vec<Branch>, IdsByPosition<T>) {
    let mut branches = Vec::new();
    let mut parents = HashMap::new();
    for (position, id) in squares {
        let (parent_x, column) = position.x.halve();
        let (parent_y, row) = position.y.halve();
        let parent_position = Coordinate::new(parent_x, parent_y);
        let parent_id = *parents.entry(parent_position).or_insert_with(|| {
            let new_id = id_at(branches.len());
            branches.push(EMPTY_BRANCH);
            new_id
        });
        branches[index_of(parent_id)][quadrant::index(column, row)] = id;
    }
    (branches, parents)
}

/// Lists the squares of `levels` in the order that a pattern needs, which is the order in which a
/// walk from the root first meets them.
fn in_walk_order(
    levels: Vec<Vec<Branch>>,
    blocks: &[Block],
    control: &Control,
) -> Result<DistinctSquares<SquareId>, Error> {
    // To walk the levels, wrap them in a temporary `Pattern`. A pattern with no blocks counts as
    // empty, but the walk reads no cells, so one placeholder block is enough.
    let placeholder_blocks = if blocks.is_empty() {
        Vec::new()
    } else {
        vec![EMPTY_BLOCK]
    };
    let unordered = Pattern::from_storage(Storage::new(placeholder_blocks, levels, control));
    DynTree::of(&unordered).distinct_squares(control)
}

/// Rearranges the blocks in place, so that `blocks[index]` becomes the block that had the id
/// `order[index]`. It follows one cycle of the permutation at a time.
fn reorder(blocks: &mut [Block], mut order: Vec<SquareId>) {
    /// Marks an entry of `order` whose block is in place. No block has this id.
    const DONE: SquareId = EMPTY_ID;

    for cycle_start in 0..order.len() {
        let mut target = cycle_start;
        while order[target] != DONE {
            let source = index_of(order[target]);
            order[target] = DONE;
            if source == cycle_start {
                // The swaps have carried the cycle's first block to `target`, where it belongs.
                break;
            }
            blocks.swap(target, source);
            target = source;
        }
    }
}
