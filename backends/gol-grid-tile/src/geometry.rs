//! Converts between the positions of cells and the positions of the 24x24 tiles that hold them.
//!
//! Throughout the crate, a row of cells is a `u64` whose lowest bit is the leftmost cell.

use gol_core::{Coordinate, Rectangle};
use gol_kernel::SmallTile;

/// The width and height of a tile, in cells.
pub(crate) const TILE_SIDE: i64 = SmallTile::SIDE as i64;

/// The furthest that a change can spread in one step, in cells. A step is at most four generations.
/// A tile is said to *see* the cells within this distance, since they can affect its next step.
pub(crate) const REACH: i64 = SmallTile::MAX_GENERATIONS as i64;

/// The width and height of a [`Block`](gol_core::Block), in cells.
pub(crate) const BLOCK_SIDE: usize = 64;

/// The position of a tile, counted in tiles. The top left cell of tile (0, 0) is cell (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TilePosition {
    pub(crate) column: i64,
    pub(crate) row: i64,
}

impl TilePosition {
    /// The position of the tile that holds `cell`.
    #[inline]
    pub(crate) fn containing(cell: Coordinate) -> Self {
        Self {
            column: cell.x.div_euclid(TILE_SIDE),
            row: cell.y.div_euclid(TILE_SIDE),
        }
    }

    /// The positions of all the tiles that overlap `cells`, in reading order.
    pub(crate) fn overlapping(cells: Rectangle) -> impl Iterator<Item = Self> {
        let first = Self::containing(cells.top_left);
        let last = Self::containing(cells.bottom_right);
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Self { column, row })
        })
    }

    /// The position that is `columns` tiles to the right and `rows` tiles down.
    #[inline]
    pub(crate) fn offset(self, columns: i64, rows: i64) -> Self {
        Self {
            column: self.column + columns,
            row: self.row + rows,
        }
    }

    /// The tile's top left cell.
    #[inline]
    pub(crate) fn top_left(self) -> Coordinate {
        Coordinate::new(self.column * TILE_SIDE, self.row * TILE_SIDE)
    }

    /// The rectangle of the tile's cells.
    #[inline]
    pub(crate) fn cells(self) -> Rectangle {
        let top_left = self.top_left();
        let bottom_right = Coordinate::new(top_left.x + TILE_SIDE - 1, top_left.y + TILE_SIDE - 1);
        Rectangle::with_corners(top_left, bottom_right)
    }

    /// The tile's *window*: the rectangle of all the cells that it sees, including its own.
    #[inline]
    pub(crate) fn window(self) -> Rectangle {
        self.cells().grown(REACH)
    }
}

/// Whether `cell` is alive, given the rows of the tile that contains it.
#[inline]
pub(crate) fn is_alive_in(tile_rows: &[u64; SmallTile::SIDE], cell: Coordinate) -> bool {
    let x = cell.x.rem_euclid(TILE_SIDE);
    let y = cell.y.rem_euclid(TILE_SIDE);
    (tile_rows[y as usize] >> x) & 1 == 1
}

/// A row with a bit set for each column in which any of `rows` has an alive cell.
#[inline]
pub(crate) fn occupied_columns(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |columns, row| columns | row)
}

/// The smallest rectangle around the alive cells of `rows`, or `None` if there are none. `top_left`
/// is the position of the first cell of the first row.
pub(crate) fn bounding_box(top_left: Coordinate, rows: &[u64]) -> Option<Rectangle> {
    let top = rows.iter().position(|&row| row != 0)? as i64;
    let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
    let columns = occupied_columns(rows);
    let left = i64::from(columns.trailing_zeros());
    let right = i64::from(columns.ilog2());
    Some(Rectangle::with_corners(
        Coordinate::new(top_left.x + left, top_left.y + top),
        Coordinate::new(top_left.x + right, top_left.y + bottom),
    ))
}

/// Enlarges `bounds` so that it includes `cells`. `None` stands for an empty rectangle.
#[inline]
pub(crate) fn grow_to_include(bounds: &mut Option<Rectangle>, cells: Rectangle) {
    *bounds = match *bounds {
        Some(previous) => Some(previous.union(cells)),
        None => Some(cells),
    };
}
