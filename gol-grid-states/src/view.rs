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
    /// One layer of all that is seen, for a tile of [`SIDE`].
    #[inline]
    pub(crate) fn block(&self, rows: impl Fn(&T) -> &Rows) -> Block {
        let mut block = [0; 64];
        for Piece { tile, cells, corner } in &self.pieces {
            let (shown, left) = (cells.translated(INTO_BLOCK), corner.x + INTO_BLOCK.x);
            let (columns, first) = (columns_of(shown), (cells.top_left.y - corner.y) as usize);
            let seen = &mut block[shown.top_left.y as usize..=shown.bottom_right.y as usize];
            for (seen, row) in seen.iter_mut().zip(&rows(tile)[first..]) {
                *seen |= row << left.max(0) >> (-left).max(0) & columns;
            }
        }
        block
    }

    /// The tile's own part of such a block.
    #[inline]
    pub(crate) fn middle(&self, block: &Block) -> Rows {
        let (mut rows, columns) = ([0; SIDE], columns_of(self.on_grid));
        for y in self.on_grid.top_left.y as usize..=self.on_grid.bottom_right.y as usize {
            rows[y] = block[y + REACH] >> REACH & columns;
        }
        rows
    }
}

/// For a rectangle within 64 columns.
fn columns_of(cells: Rectangle) -> u64 {
    u64::MAX << cells.top_left.x & u64::MAX >> (63 - cells.bottom_right.x)
}

/// The rectangle around the set bits of some rows.
pub(crate) fn around_bits(rows: &[u64]) -> Option<Rectangle> {
    let columns = std::num::NonZero::new(rows.iter().fold(0, |all, row| all | row))?;
    let (top, bottom) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
    Some(rectangle([columns.trailing_zeros() as usize, top], [columns.ilog2() as usize, bottom]))
}

pub(crate) fn rectangle([left, top]: [usize; 2], [right, bottom]: [usize; 2]) -> Rectangle {
    Rectangle::new(Coordinate::new(left as i64, top as i64), Coordinate::new(right as i64, bottom as i64))
}

/// The rectangle around those that there are.
pub(crate) fn around_all(rectangles: impl IntoIterator<Item = Option<Rectangle>>) -> Option<Rectangle> {
    rectangles.into_iter().flatten().reduce(Rectangle::union)
}

pub(crate) fn reversed(shift: Coordinate) -> Coordinate {
    Coordinate::new(-shift.x, -shift.y)
}
