//! Where tiles lie. A tile's place is its column and row, counted in tiles.

use gol_core::{Coordinate, Rectangle};
use gol_kernel::SmallTile;

pub(crate) const SIDE: i64 = SmallTile::SIDE as i64;
/// The most that any pattern spreads in one step, and so how far a tile sees past its sides.
pub(crate) const REACH: i64 = SmallTile::MAX_GENERATIONS as i64;

/// The place of the tile that holds a cell.
pub(crate) fn place_of(cell: Coordinate) -> Coordinate {
    Coordinate::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))
}

/// The top left cell of the tile at a place.
pub(crate) fn corner_of(place: Coordinate) -> Coordinate {
    Coordinate::new(place.x * SIDE, place.y * SIDE)
}

/// The cells of the tile at a place.
pub(crate) fn cells_of(place: Coordinate) -> Rectangle {
    let first = corner_of(place);
    Rectangle::with_corners(
        first,
        Coordinate::new(first.x + SIDE - 1, first.y + SIDE - 1),
    )
}

/// The places of the tiles that hold some of these cells.
pub(crate) fn places_under(cells: Rectangle) -> impl Iterator<Item = Coordinate> {
    let first = place_of(cells.top_left);
    let last = place_of(cells.bottom_right);
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Coordinate::new(x, y)))
}

/// The rectangle around the alive cells in some rows of 64, whose first cell is `corner`.
pub(crate) fn bounding_box(corner: Coordinate, rows: &[u64]) -> Option<Rectangle> {
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows.iter().fold(0, |all, row| all | row);
    let at = |x: u32, y: usize| Coordinate::new(corner.x + i64::from(x), corner.y + y as i64);
    Some(Rectangle::with_corners(
        at(columns.trailing_zeros(), top),
        at(columns.ilog2(), bottom),
    ))
}

/// The rectangle around `more`, and around the earlier one if there is one.
pub(crate) fn including(earlier: Option<Rectangle>, more: Rectangle) -> Option<Rectangle> {
    Some(earlier.map_or(more, |earlier| earlier.union(more)))
}
