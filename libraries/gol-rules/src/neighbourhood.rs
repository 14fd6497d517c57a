//! How this crate numbers the cells of a *neighbourhood*: a cell and the eight cells around it.
//!
//! A *position* is a cell's index in reading order. A *mask* is a set of positions, stored as nine
//! bits of a `u16`.
//!
//! ```text
//! positions    their bits in a mask
//!   0 1 2          256 128  64
//!   3 4 5           32  16   8
//!   6 7 8            4   2   1
//! ```
//!
//! So the three groups of a literal such as `0b010_101_010` are the three rows, from the top.
//!
//! A neighbourhood of dead and alive cells is passed around as the mask of its alive cells. With
//! more states it is a `[u8; 9]`, which holds the state at each position.

pub(crate) const NORTH_WEST: usize = 0;
pub(crate) const NORTH: usize = 1;
pub(crate) const NORTH_EAST: usize = 2;
pub(crate) const WEST: usize = 3;
pub(crate) const CENTRE: usize = 4;
pub(crate) const EAST: usize = 5;
pub(crate) const SOUTH_WEST: usize = 6;
pub(crate) const SOUTH: usize = 7;
pub(crate) const SOUTH_EAST: usize = 8;

/// The number of different masks, which is also the number of two-state neighbourhoods.
pub(crate) const MASK_COUNT: usize = 512;

pub(crate) const EMPTY_MASK: u16 = 0b000_000_000;
pub(crate) const FULL_MASK: u16 = 0b111_111_111;
pub(crate) const CENTRE_MASK: u16 = 0b000_010_000;
/// All eight neighbours.
pub(crate) const MOORE_MASK: u16 = 0b111_101_111;
/// The four neighbours that share an edge with the centre.
pub(crate) const VON_NEUMANN_MASK: u16 = 0b010_101_010;
/// All neighbours but north-east and south-west. These six make a square grid act as a hexagonal
/// grid.
pub(crate) const HEXAGONAL_MASK: u16 = 0b110_101_011;

/// The mask that holds only this position.
#[inline]
pub(crate) fn mask_of_position(position: usize) -> u16 {
    0b100_000_000 >> position
}

/// The mask of the cells whose state passes the test `is_included`.
#[inline]
pub(crate) fn mask_of_cells(cells: [u8; 9], is_included: impl Fn(u8) -> bool) -> u16 {
    let mut mask = 0;
    for state in cells {
        mask = (mask << 1) | u16::from(is_included(state));
    }
    mask
}

/// Whether a mask holds a position.
#[inline]
pub(crate) fn mask_contains(mask: u16, position: usize) -> bool {
    mask & mask_of_position(position) != 0
}

/// The positions that a mask holds, in reading order.
#[inline]
pub(crate) fn positions_in(mask: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |&position| mask_contains(mask, position))
}

/// Every mask that holds no position outside `mask`, in rising order.
pub(crate) fn subsets_of(mask: u16) -> impl Iterator<Item = u16> {
    (EMPTY_MASK..=FULL_MASK).filter(move |subset| subset & !mask == 0)
}

/// How far a position is to the right of the centre, and how far below it. Each is -1, 0 or 1.
#[inline]
pub(crate) fn offset_of_position(position: usize) -> (i32, i32) {
    let column = (position % 3) as i32;
    let row = (position / 3) as i32;
    (column - 1, row - 1)
}

/// The inverse of [`offset_of_position`].
#[inline]
pub(crate) fn position_at_offset(dx: i32, dy: i32) -> usize {
    let column = dx + 1;
    let row = dy + 1;
    (3 * row + column) as usize
}
