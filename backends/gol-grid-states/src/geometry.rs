//! Small helpers for rectangles, and for rows of cells.
//!
//! Throughout the crate, a row of up to 64 cells is a `u64` whose lowest bit is the leftmost cell.

use gol_core::{Coordinate, Rectangle};

/// The width and height of a [`Block`](gol_core::Block), in cells.
pub(crate) const BLOCK_SIDE: usize = 64;

/// The rectangle of `side` by `side` cells that starts at `top_left`.
#[inline]
pub(crate) fn square_at(top_left: Coordinate, side: usize) -> Rectangle {
    let last = side as i64 - 1;
    let bottom_right = Coordinate::new(top_left.x + last, top_left.y + last);
    Rectangle::with_corners(top_left, bottom_right)
}

/// Cuts a rectangle along the sides of the tiles, which are squares `tile_side` cells wide. Calls
/// `action` with the top left cell of each tile that the rectangle overlaps, and with the overlap.
#[inline(always)]
pub(crate) fn for_each_tile_part(
    cells: Rectangle,
    tile_side: usize,
    mut action: impl FnMut(Coordinate, Rectangle),
) {
    let side = tile_side as i64;
    let first = cells.top_left;
    let last = cells.bottom_right;
    let first_tile_x = first.x - first.x.rem_euclid(side);
    let first_tile_y = first.y - first.y.rem_euclid(side);

    let mut tile_y = first_tile_y;
    while tile_y <= last.y {
        let mut tile_x = first_tile_x;
        while tile_x <= last.x {
            let overlap = Rectangle::with_corners(
                Coordinate::new(first.x.max(tile_x), first.y.max(tile_y)),
                Coordinate::new(last.x.min(tile_x + side - 1), last.y.min(tile_y + side - 1)),
            );
            action(Coordinate::new(tile_x, tile_y), overlap);
            tile_x += side;
        }
        tile_y += side;
    }
}

/// A row in which the bits of the columns `first..=last` are set. Both must be in `0..64`.
#[inline]
pub(crate) fn column_mask(first: i64, last: i64) -> u64 {
    let from_first = u64::MAX << first;
    let up_to_last = u64::MAX >> (63 - last);
    from_first & up_to_last
}

/// A row with a bit set for each column in which any of `rows` has a bit set.
#[inline]
pub(crate) fn columns_with_set_bits(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |columns, row| columns | row)
}

#[inline]
pub(crate) fn count_bits(rows: &[u64]) -> u64 {
    rows.iter().map(|row| u64::from(row.count_ones())).sum()
}

/// The smallest rectangle around the set bits of `rows`, or `None` if there are none. The lowest
/// bit of the first row is at (0, 0).
pub(crate) fn bounding_box_of_bits(rows: &[u64]) -> Option<Rectangle> {
    let columns = columns_with_set_bits(rows);
    if columns == 0 {
        return None;
    }
    let left = i64::from(columns.trailing_zeros());
    let right = i64::from(columns.ilog2()); // The highest set bit.
    let top = rows.iter().position(|&row| row != 0)? as i64;
    let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
    Some(Rectangle::with_corners(
        Coordinate::new(left, top),
        Coordinate::new(right, bottom),
    ))
}

/// The smallest rectangle around all the `rectangles`. `None` stands for an empty rectangle.
pub(crate) fn union_of(
    rectangles: impl IntoIterator<Item = Option<Rectangle>>,
) -> Option<Rectangle> {
    rectangles.into_iter().flatten().reduce(Rectangle::union)
}

#[inline]
pub(crate) fn add(position: Coordinate, shift: Coordinate) -> Coordinate {
    Coordinate::new(position.x + shift.x, position.y + shift.y)
}

/// The shift that moves `from` to `to`.
#[inline]
pub(crate) fn displacement(from: Coordinate, to: Coordinate) -> Coordinate {
    Coordinate::new(to.x - from.x, to.y - from.y)
}

#[inline]
pub(crate) fn negate(shift: Coordinate) -> Coordinate {
    Coordinate::new(-shift.x, -shift.y)
}
