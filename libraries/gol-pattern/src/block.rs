//! The block of 64x64 cells, which is the smallest square of a [`Quadtree`](crate::Quadtree), and
//! helpers for rows of cells that are held as bits.

use num_bigint::BigInt;

/// A square of 64x64 cells. Each word is a row, starting with the top row. The lowest bit of a word
/// is the leftmost cell, and a set bit is an alive cell.
pub type Block = [u64; 64];

/// The level of a block in a quadtree. A square of level `k` is 2^`k` cells across, and a block is
/// 2^6 = 64 cells across.
pub const BLOCK_LEVEL: u32 = 6;

pub(crate) const EMPTY_BLOCK: Block = [0; 64];

/// The row at which the southern half of every quadtree starts. The south-east quadrant of the root
/// has its top left cell at (0, 1), and not at (0, 0).
///
/// Macrocell files, which store quadtrees, have this convention. Following it lets those files load
/// without being shifted. So a pattern whose parts are spaced by powers of two stays aligned with
/// the tree's squares, and HashLife relies on that alignment for its speed.
pub(crate) const CENTRE_ROW: i64 = 1;

/// The indices of the set bits, from the lowest. In a row of a [`Block`], these are the columns of
/// the alive cells.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros();
        bits &= bits - 1; // Clears the lowest set bit.
        Some(lowest)
    })
}

/// The number of alive cells in a block.
#[inline]
pub(crate) fn block_population(block: &Block) -> u32 {
    block.iter().map(|row| row.count_ones()).sum()
}

/// A mask in which bit `x` is set if any of the rows has an alive cell in column `x`.
#[inline]
pub(crate) fn occupied_columns(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |mask, row| mask | row)
}

/// A mask in which bit `y` is set if row `y` of the block has an alive cell.
#[inline]
pub(crate) fn occupied_rows(block: &Block) -> u64 {
    let mut mask = 0;
    for (y, &row) in block.iter().enumerate() {
        let is_occupied = row != 0;
        mask |= u64::from(is_occupied) << y;
    }
    mask
}

/// `distance % 64`, where 64 is the width of a block. The distance must not be negative.
#[inline]
pub(crate) fn offset_in_block(distance: &BigInt) -> usize {
    let low_32_bits = distance.iter_u32_digits().next().unwrap_or(0);
    low_32_bits as usize % 64
}
