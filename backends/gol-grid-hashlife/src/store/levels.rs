//! The sizes of squares in the quadtree.
//!
//! A square of *level* n is 2^n cells across. Most code uses the *level index* instead, which
//! counts from the level of the blocks. It indexes the lists that have one item for each level.
//!
//! | Square | Cells | Level | Level index |
//! |---|---|---|---|
//! | leaf | 32x32 | 5 | none |
//! | block, made of four leaves | 64x64 | 6 | 0 |
//! | branch, made of four blocks | 128x128 | 7 | 1 |

pub(crate) const BLOCK_LEVEL: u32 = gol_core::BLOCK_LEVEL;
pub(crate) const BLOCK_LEVEL_INDEX: usize = 0;
pub(super) const LEAF_LEVEL: u32 = BLOCK_LEVEL - 1;

#[inline]
pub(crate) fn index_of_level(level: u32) -> usize {
    (level - BLOCK_LEVEL) as usize
}

#[inline]
pub(crate) fn level_at_index(level_index: usize) -> u32 {
    BLOCK_LEVEL + level_index as u32
}
