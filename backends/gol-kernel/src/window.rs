//! The *window*: 32x32 cells that are advanced in four SIMD registers.
//!
//! Small tiles and boards are both advanced one window at a time. Nothing is known of the cells
//! outside a window, so each generation makes one more ring of cells at its border invalid. After
//! four generations the *inner* 24x24 cells are still valid, and the *margin* around them is not.
//!
//! A register has eight lanes of 32 bits. Each lane is a row of cells, with the low bit leftmost.
//! The rows are dealt out to the registers in turn, so row `r` is in register `r % 4`, lane
//! `r / 4`:
//!
//! ```text
//!              margin |        inner rows       | margin
//! lane            0   |  1   2   3   4   5   6  |   7
//! register 0      0   |  4   8  12  16  20  24  |  28
//! register 1      1   |  5   9  13  17  21  25  |  29
//! register 2      2   |  6  10  14  18  22  26  |  30
//! register 3      3   |  7  11  15  19  23  27  |  31
//! ```
//!
//! So the rows above and below a row are in the same lane, in the previous and the next register.
//! Only the first and the last register have to get a neighbouring row from another lane.

/// The number of registers that hold a window.
pub(crate) const REGISTERS: usize = 4;
/// The number of rows in a register.
pub(crate) const LANES: usize = 8;
/// The width of the margin in cells, which is also the most generations that a window can advance.
pub(crate) const MARGIN: usize = 4;
/// The width and height of the inner square, in cells.
pub(crate) const INNER_SIDE: usize = 24;

/// The lane that holds the top four inner rows.
pub(crate) const FIRST_INNER_LANE: usize = 1;
/// The lane that holds the bottom four inner rows.
pub(crate) const LAST_INNER_LANE: usize = 6;
/// The number of lanes that hold inner rows.
pub(crate) const INNER_LANES: usize = LAST_INNER_LANE - FIRST_INNER_LANE + 1;

/// A mask of the inner columns of a row.
pub(crate) const INNER_COLUMNS: u32 = 0x0FFF_FFF0;
/// A mask of the four leftmost inner columns. The neighbouring window to the west has these cells
/// in its margin.
pub(crate) const WEST_COLUMNS: u32 = 0x0000_00F0;
/// A mask of the four rightmost inner columns. The neighbouring window to the east has these cells
/// in its margin.
pub(crate) const EAST_COLUMNS: u32 = 0x0F00_0000;
/// A mask of the inner cells of a register.
pub(crate) const INNER_CELLS: [u32; LANES] = [
    0,
    INNER_COLUMNS,
    INNER_COLUMNS,
    INNER_COLUMNS,
    INNER_COLUMNS,
    INNER_COLUMNS,
    INNER_COLUMNS,
    0,
];

/// A window in SIMD registers of type `R`.
pub(crate) type Window<R> = [R; REGISTERS];
/// A window in memory, indexed by register and then by lane.
pub(crate) type StoredWindow = [[u32; LANES]; REGISTERS];
