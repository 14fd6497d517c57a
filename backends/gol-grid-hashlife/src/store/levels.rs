//! The sizes of squares, and where each is kept.

/// A leaf is 2^5 cells across. The kernel runs four of them, one block, for 16 generations.
pub(crate) const BLOCK_LEVEL: u32 = gol_core::BLOCK_LEVEL;

/// Where a level is in `Tables::levels`.
#[inline]
pub(crate) fn index(level: u32) -> usize {
    (level - BLOCK_LEVEL) as usize
}
