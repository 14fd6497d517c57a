//! The two formats of a *leaf*, which is the smallest square in the quadtree.
//!
//! - A *two-state* leaf is 32x32 cells of one bit each.
//! - A *multi-state* leaf is 2x2 cells of one byte each. It is small because patterns such as
//!   WireWorld circuits repeat only in small pieces, and because each cell costs a table lookup.
//!
//! Rules with more than two states use multi-state leaves, and so do some patterns with two states:
//! see [`prefers_small_leaves`](crate::base_case::prefers_small_leaves).
//!
//! The rest of the crate treats every leaf as 32x32. So with multi-state leaves, all lengths and
//! all numbers of generations in the tree are *scaled up*: they are 16 times the real ones.
//!
//! Four leaves, two by two, make a *block*.

use std::array::from_fn;

use gol_core::Block;
use gol_kernel::Leaf;

/// The width in cells of a two-state leaf.
pub(crate) const LEAF_WIDTH: usize = 32;
/// The width in cells of a two-state block.
pub(crate) const BLOCK_WIDTH: usize = 2 * LEAF_WIDTH;

/// The width in cells of a multi-state leaf.
pub(crate) const MULTI_STATE_LEAF_WIDTH: usize = 2;
/// With multi-state leaves, lengths and generations are scaled up by 2^4 = 16, so that a leaf of
/// width 2 counts as one of width 32.
pub(crate) const MULTI_STATE_SCALE_LOG2: u32 = 4;

/// The number of 64-bit words in which a leaf is stored.
pub(crate) const WORDS_PER_LEAF: usize = 16;

/// A leaf of either format, as it is stored. A two-state [`Leaf`] has two rows in each word. A
/// [`MultiStateLeaf`] takes the low half of the first word, and the rest is zero.
pub(crate) type LeafWords = [u64; WORDS_PER_LEAF];

/// The states of a leaf's cells, in rows from the top.
pub(crate) type MultiStateLeaf = [[u8; MULTI_STATE_LEAF_WIDTH]; MULTI_STATE_LEAF_WIDTH];

/// Reads a multi-state leaf from its stored form.
#[inline]
pub(crate) fn unpack_states(words: &LeafWords) -> MultiStateLeaf {
    bytemuck::cast(words[0] as u32)
}

/// Converts a multi-state leaf to its stored form.
#[inline]
pub(crate) fn pack_states(leaf: MultiStateLeaf) -> LeafWords {
    let cells: u32 = bytemuck::cast(leaf);
    let mut words = [0; WORDS_PER_LEAF];
    words[0] = cells.into();
    words
}

/// Joins four two-state leaves into a block. In every row, the lowest bit is the leftmost cell.
#[inline]
pub(crate) fn block_from_leaves([nw, ne, sw, se]: &[Leaf; 4]) -> Block {
    let join_rows = |left: u32, right: u32| u64::from(left) | (u64::from(right) << LEAF_WIDTH);
    let mut block = [0; BLOCK_WIDTH];
    for y in 0..LEAF_WIDTH {
        block[y] = join_rows(nw[y], ne[y]);
        block[LEAF_WIDTH + y] = join_rows(sw[y], se[y]);
    }
    block
}

/// Cuts a two-state block into its north-west, north-east, south-west and south-east leaves.
#[inline]
pub(crate) fn leaves_of_block(block: &Block) -> [LeafWords; 4] {
    [
        cut_leaf(block, 0, 0),
        cut_leaf(block, LEAF_WIDTH, 0),
        cut_leaf(block, 0, LEAF_WIDTH),
        cut_leaf(block, LEAF_WIDTH, LEAF_WIDTH),
    ]
}

/// The 32x32 cells in the middle of a block.
#[inline]
pub(crate) fn middle_of_block(block: &Block) -> LeafWords {
    cut_leaf(block, LEAF_WIDTH / 2, LEAF_WIDTH / 2)
}

/// The 32x32 cells of a block that start at column `left` and row `top`.
#[inline]
fn cut_leaf(block: &Block, left: usize, top: usize) -> LeafWords {
    // The cast to `u32` drops the cells to the right of the leaf.
    let leaf: Leaf = from_fn(|y| (block[top + y] >> left) as u32);
    bytemuck::cast(leaf)
}
