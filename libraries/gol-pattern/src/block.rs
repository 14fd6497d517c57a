//! The block of 64x64 cells, which is the smallest square of a quadtree.

/// A square of 64x64 cells: one word a row from the top, low bit leftmost.
pub type Block = [u64; 64];

/// A block is 2^6 cells across.
pub const BLOCK_LEVEL: u32 = 6;

/// The south-east quarter of every root starts at (0, 1), as in macrocell files. They then load
/// with no translation, and patterns built on a power-of-two lattice stay aligned with HashLife's
/// squares.
pub(crate) const CENTRE_ROW: i64 = 1;

/// The places of the set bits, from the lowest. In a row, they are the columns of the alive cells.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}
