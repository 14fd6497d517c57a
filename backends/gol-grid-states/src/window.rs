//! [`Window`]: a tile, and all the cells around it that can affect its next step.
//!
//! A window is described as a list of parts of tiles. Usually these are the tile itself and the
//! nearest parts of its eight neighbours. Near a joined edge of the grid, some parts come from the
//! far side of the grid.
//!
//! Under rules of range 1, tiles are 48x48 and a step is at most 8 generations. A window then fits
//! exactly in a [`Block`] of 64x64 cells:
//!
//! ```text
//!   +---+--------+---+
//!   |   |        |   |  8
//!   +---+--------+---+
//!   |   |  tile  |   |  48
//!   +---+--------+---+
//!   |   |        |   |  8
//!   +---+--------+---+
//! ```

use gol_core::{Block, Coordinate, Rectangle};

use crate::geometry::column_mask;

/// The width and height of a tile under a rule of range 1, in cells.
pub(crate) const TILE_SIDE: usize = 48;

/// The number of cells by which the window of a 48x48 tile reaches past each side of the tile.
pub(crate) const MARGIN: usize = 8;

/// The shift from a position in a 48x48 tile to the same cell in the block that holds its window.
pub(crate) const TILE_TO_BLOCK: Coordinate = Coordinate::new(MARGIN as i64, MARGIN as i64);

/// One bit for each cell of a 48x48 tile, in rows from the top. The lowest bit is leftmost.
pub(crate) type TileBits = [u64; TILE_SIDE];

pub(crate) const NO_BITS: TileBits = [0; TILE_SIDE];

/// The cells that one tile's next step depends on. That tile is the *centre* tile, and all
/// positions are counted from its top left cell.
pub(crate) struct Window<'a, Tile> {
    /// The centre tile, unless it is empty and so is not stored.
    pub(crate) centre: Option<&'a Tile>,
    /// The parts of stored tiles that appear in the window, including the centre tile.
    pub(crate) parts: Vec<WindowPart<'a, Tile>>,
    /// The cells of the centre tile that are on the grid.
    pub(crate) on_grid: Rectangle,
    /// The cells of `on_grid` that are near enough to a change to be affected by it.
    pub(crate) affected: Rectangle,
    /// Cells outside this rectangle must stay in state 0. It is the grid's rectangle if the window
    /// crosses an edge and the grid has edges that are not joined. Otherwise it is the whole plane.
    pub(crate) clip_area: Rectangle,
}

/// A rectangular part of a tile that appears in a window.
pub(crate) struct WindowPart<'a, Tile> {
    pub(crate) tile: &'a Tile,
    /// Where the part appears in the window.
    pub(crate) cells: Rectangle,
    /// Where the tile's top left cell would appear. This may be outside the window.
    pub(crate) tile_top_left: Coordinate,
}

/// These methods are only for tiles of 48x48 cells.
impl<Tile> Window<'_, Tile> {
    /// ORs one bit for each cell of the window into `block`. A tile may have several arrays of
    /// bits, such as one for each binary digit of the states. `bits_of` picks one of those arrays.
    #[inline(always)]
    pub(crate) fn draw_bits(&self, bits_of: impl Fn(&Tile) -> &TileBits, block: &mut Block) {
        for part in &self.parts {
            let in_block = part.cells.shifted(TILE_TO_BLOCK);
            let columns = column_mask(in_block.top_left.x, in_block.bottom_right.x);
            let tile_left_in_block = part.tile_top_left.x + TILE_TO_BLOCK.x;
            // One of these two shifts is 0. Applying both to each row avoids a branch. The lowest
            // bit is the leftmost cell, so `<<` moves cells to the right.
            let columns_to_move_right = tile_left_in_block.max(0);
            let columns_to_move_left = (-tile_left_in_block).max(0);

            let first_row_in_tile = (part.cells.top_left.y - part.tile_top_left.y) as usize;
            let source = &bits_of(part.tile)[first_row_in_tile..];
            let target = &mut block[in_block.top_left.y as usize..];
            let mut draw_rows = |count: usize| {
                for (target_row, row) in target[..count].iter_mut().zip(&source[..count]) {
                    *target_row |=
                        ((row << columns_to_move_right) >> columns_to_move_left) & columns;
                }
            };
            // The usual heights get arms of their own, so that the compiler unrolls their loops.
            match part.cells.height() as usize {
                MARGIN => draw_rows(MARGIN),
                TILE_SIDE => draw_rows(TILE_SIDE),
                height => draw_rows(height),
            }
        }
    }

    /// Copies the bits of the centre tile from `block` to `bits`, which must be all zero. Cells
    /// that are off the grid are left out.
    #[inline(always)]
    pub(crate) fn copy_centre_bits(&self, block: &Block, bits: &mut TileBits) {
        let columns = column_mask(self.on_grid.top_left.x, self.on_grid.bottom_right.x);
        let start = self.on_grid.top_left.y as usize;
        let end = self.on_grid.bottom_right.y as usize + 1;
        let block_rows = &block[MARGIN..][start..end];
        for (row, block_row) in bits[start..end].iter_mut().zip(block_rows) {
            *row = (block_row >> MARGIN) & columns;
        }
    }
}
