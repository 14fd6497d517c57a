//! What one tile can see, on any grid.

use gol_core::{Block, Coordinate, Rectangle};

/// A tile and the cells within its reach. All places count from the tile's own top left cell.
pub(crate) struct View<'a, T> {
    pub(crate) own: Option<&'a T>,
    pub(crate) pieces: Vec<Piece<'a, T>>,
    /// The tile's cells that are on the grid.
    pub(crate) on_grid: Rectangle,
    /// Those of them that can see a change.
    pub(crate) stirred: Rectangle,
    /// Past this, cells are always in state 0.
    pub(crate) within_walls: Rectangle,
}

/// Part of a tile.
pub(crate) struct Piece<'a, T> {
    pub(crate) tile: &'a T,
    /// Where the part shows.
    pub(crate) cells: Rectangle,
    /// Where the tile's top left cell would show.
    pub(crate) corner: Coordinate,
}

/// Tiles of this side, with this reach on each side, make a block of 64x64.
pub(crate) const SIDE: usize = 48;
pub(crate) const REACH: usize = 8;
/// From a tile's top left cell to the same cell in its block.
pub(crate) const INTO_BLOCK: Coordinate = Coordinate::new(REACH as i64, REACH as i64);

/// The rows of a tile of [`SIDE`], low bit leftmost.
pub(crate) type Rows = [u64; SIDE];

impl<T> View<'_, T> {
    /// Draws one layer of all that is seen on an empty block, for a tile of [`SIDE`].
    #[inline(always)]
    pub(crate) fn draw(&self, rows: impl Fn(&T) -> &Rows, block: &mut Block) {
        for Piece {
            tile,
            cells,
            corner,
        } in &self.pieces
        {
            let shown = cells.shifted(INTO_BLOCK);
            let left = corner.x + INTO_BLOCK.x;
            let columns = columns_of(shown);
            let up = left.max(0);
            let down = (-left).max(0);
            let from = &rows(tile)[(cells.top_left.y - corner.y) as usize..];
            let to = &mut block[shown.top_left.y as usize..];
            let mut draw = |height: usize| {
                to[..height]
                    .iter_mut()
                    .zip(&from[..height])
                    .for_each(|(seen, row)| *seen |= (row << up >> down) & columns);
            };
            // A length that is known here is unrolled.
            match cells.height() as usize {
                REACH => draw(REACH),
                SIDE => draw(SIDE),
                height => draw(height),
            }
        }
    }

    /// Copies the tile's own part of such a block to empty rows.
    #[inline(always)]
    pub(crate) fn copy_middle(&self, block: &Block, rows: &mut Rows) {
        let columns = columns_of(self.on_grid);
        let on_grid = self.on_grid.top_left.y as usize..self.on_grid.bottom_right.y as usize + 1;
        let seen = &block[REACH..][on_grid.clone()];
        rows[on_grid]
            .iter_mut()
            .zip(seen)
            .for_each(|(row, seen)| *row = (seen >> REACH) & columns);
    }
}

/// For a rectangle within 64 columns.
fn columns_of(cells: Rectangle) -> u64 {
    (u64::MAX << cells.top_left.x) & (u64::MAX >> (63 - cells.bottom_right.x))
}

/// The rectangle around the set bits of some rows.
pub(crate) fn around_bits(rows: &[u64]) -> Option<Rectangle> {
    let columns = std::num::NonZero::new(rows.iter().fold(0, |all, row| all | row))?;
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let cell = |x: u32, y: usize| Coordinate::new(x.into(), y as i64);
    Some(Rectangle::with_corners(
        cell(columns.trailing_zeros(), top),
        cell(columns.ilog2(), bottom),
    ))
}

/// The rectangle around those that there are.
pub(crate) fn around_all(
    rectangles: impl IntoIterator<Item = Option<Rectangle>>,
) -> Option<Rectangle> {
    rectangles.into_iter().flatten().reduce(Rectangle::union)
}

pub(crate) fn reversed(shift: Coordinate) -> Coordinate {
    Coordinate::new(-shift.x, -shift.y)
}
