//! Helpers for short lists of alive cells: sorting, moving and packing them, and finding the cells
//! that are near each other.
//!
//! A sorted list is in *reading order*: row by row from the top, and from left to right in a row.

use gol::{Canvas, Control, Coordinate, Error, Pattern, Rectangle};

/// Two cells *touch* if they are at most this far apart on both axes. They then share a neighbour,
/// so they may affect each other.
pub const TOUCHING_DISTANCE: i64 = 2;

/// A list of cells in reading order, with no duplicates.
pub type Cells = Vec<Coordinate>;
/// Cells packed into bits. In an entry `(start, bits)`, bit `i` is the cell that is `i` columns to
/// the right of `start`. No alive cell is in two entries.
pub type PackedRows = Vec<(Coordinate, u64)>;

/// Sorts the cells into reading order, and removes duplicates.
pub fn sorted(cells: impl IntoIterator<Item = Coordinate>) -> Cells {
    let mut cells: Cells = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Returns `cell + shift`. A *shift* is a [`Coordinate`] that is used as a displacement.
#[inline]
pub fn shifted(cell: Coordinate, shift: Coordinate) -> Coordinate {
    Coordinate::new(cell.x + shift.x, cell.y + shift.y)
}

/// Returns `cell - origin`.
#[inline]
pub fn relative_to(cell: Coordinate, origin: Coordinate) -> Coordinate {
    Coordinate::new(cell.x - origin.x, cell.y - origin.y)
}

/// Returns `shift * factor`.
#[inline]
pub fn scaled(shift: Coordinate, factor: i64) -> Coordinate {
    Coordinate::new(shift.x * factor, shift.y * factor)
}

/// The smallest rectangle around the cells, or around the origin if there are none.
pub fn bounding_box(cells: impl IntoIterator<Item = Coordinate>) -> Rectangle {
    Rectangle::around(cells).unwrap_or_default()
}

/// Calls `visit` with the indices of each pair of cells that are at most `max_distance` apart on
/// both axes. The cells must be sorted. Each pair is visited once, with its lower index first.
pub fn for_each_near_pair(
    cells: &[Coordinate],
    max_distance: i64,
    mut visit: impl FnMut(usize, usize),
) {
    for (index, cell) in cells.iter().enumerate() {
        let mut other_index = index + 1;
        while let Some(other) = cells.get(other_index)
            && other.y <= cell.y + max_distance
        {
            if (other.x - cell.x).abs() <= max_distance {
                visit(index, other_index);
                other_index += 1;
            } else if starts_a_long_row(&cells[other_index..]) {
                // Skip to the next cell that could be near.
                let is_rest_of_row_too_far = other.x > cell.x;
                let y = if is_rest_of_row_too_far {
                    other.y + 1
                } else {
                    other.y
                };
                let target = Coordinate::new(cell.x - max_distance, y);
                other_index += cells[other_index..].partition_point(|&later| later < target);
            } else {
                other_index += 1;
            }
        }
    }
}

/// Whether the list starts with many cells in one row. A binary search then skips them faster than
/// a scan would.
#[inline]
fn starts_a_long_row(cells: &[Coordinate]) -> bool {
    /// The most cells that are scanned one by one. The value affects only speed.
    const MAX_CELLS_TO_SCAN: usize = 8;
    cells.len() > MAX_CELLS_TO_SCAN && cells[MAX_CELLS_TO_SCAN].y == cells[0].y
}

/// The positions of the bits that are set, from the lowest. For a word of [`PackedRows`], these are
/// the distances of its alive cells from the starting cell.
#[inline]
pub fn set_bits(bits: u64) -> impl Iterator<Item = i64> {
    gol::set_bits(bits).map(i64::from)
}

/// Packs a sorted list of cells into [`PackedRows`].
pub fn rows_of_cells(cells: &Cells) -> PackedRows {
    let mut rows = PackedRows::new();
    for &cell in cells {
        match rows.last_mut() {
            Some((start, bits)) if start.y == cell.y && cell.x - start.x < 64 => {
                *bits |= 1 << (cell.x - start.x);
            }
            _ => rows.push((cell, 1)),
        }
    }
    rows
}

/// Builds the pattern that has the cells of these [`PackedRows`].
pub fn pattern_of_rows(rows: &[(Coordinate, u64)], control: &Control) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(control);
    for &(start, bits) in rows {
        canvas.draw(start, &[bits])?;
    }
    canvas.finish()
}
