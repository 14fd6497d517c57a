//! A 3x3 neighbourhood as nine bits, which is how a [`RuleTable`](gol::RuleTable) is indexed.
//!
//! Each alive cell sets the bit that is shown in its position:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

use gol::Coordinate;

/// The number of different neighbourhoods.
pub(crate) const NEIGHBOURHOOD_COUNT: u16 = 1 << 9;
/// The bits of the left and the middle column.
pub(crate) const LEFT_TWO_COLUMNS: u16 = 0b110_110_110;
/// The bit of each cell in the right column, from the top down.
pub(crate) const RIGHT_COLUMN_BITS: [u16; 3] = [64, 8, 1];
const TOP_LEFT_BIT: u16 = 256;

/// The bit of the cell at `offset` from the centre. Both coordinates must be -1, 0 or 1.
#[inline]
pub(crate) fn neighbourhood_bit(offset: Coordinate) -> u16 {
    let row = offset.y + 1;
    let column = offset.x + 1;
    TOP_LEFT_BIT >> (3 * row + column)
}
