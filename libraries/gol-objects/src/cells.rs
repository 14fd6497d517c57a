//! A short list of alive cells: sorting it, moving it, and finding the cells in it that are near
//! each other.

use gol::{Canvas, Control, Coordinate, Error, Pattern, Rectangle};

/// Cells this close share a neighbour.
pub const TOUCHING: i64 = 2;

/// In reading order, with no repeats.
pub type Cells = Vec<Coordinate>;
/// Up to 64 cells at a time, low bit leftmost, each after the place of that bit. No cell is there
/// twice.
pub type Rows = Vec<(Coordinate, u64)>;

/// The cells in reading order, each once.
pub fn sorted(cells: impl IntoIterator<Item = Coordinate>) -> Cells {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The cell, after `times` steps of `by`. Negative steps go backwards.
#[inline]
pub fn moved(cell: Coordinate, by: Coordinate, times: i64) -> Coordinate {
    Coordinate::new(cell.x + by.x * times, cell.y + by.y * times)
}

/// The rectangle around some cells, or the origin if there are none.
pub fn bounding_box(cells: impl IntoIterator<Item = Coordinate>) -> Rectangle {
    Rectangle::around(cells).unwrap_or_default()
}

/// Calls `visit` with the indices of each pair of cells that are at most `reach` apart on both
/// axes.
pub fn for_each_near_pair(cells: &[Coordinate], reach: i64, mut visit: impl FnMut(usize, usize)) {
    for (one, cell) in cells.iter().enumerate() {
        let mut other = one + 1;
        while let Some(near) = cells.get(other).filter(|near| near.y <= cell.y + reach) {
            if (near.x - cell.x).abs() <= reach {
                visit(one, other);
            } else if cells.get(other + 8).is_some_and(|later| later.y == near.y) {
                // A long row: go straight to the next cell that could be near.
                let wanted = Coordinate::new(cell.x - reach, near.y + i64::from(near.x > cell.x));
                other += cells[other..].partition_point(|cell| *cell < wanted) - 1;
            }
            other += 1;
        }
    }
}

/// The columns of a row's alive cells.
#[inline]
pub fn set_bits(bits: u64) -> impl Iterator<Item = i64> {
    gol::set_bits(bits).map(i64::from)
}

/// The same cells, packed.
pub fn rows_of_cells(cells: &Cells) -> Rows {
    let mut rows = Rows::new();
    for &cell in cells {
        match rows.last_mut() {
            Some((start, row)) if start.y == cell.y && cell.x - start.x < 64 => {
                *row |= 1 << (cell.x - start.x);
            }
            _ => rows.push((cell, 1)),
        }
    }
    rows
}

/// The same cells, as a pattern.
pub fn pattern_of_rows(rows: &[(Coordinate, u64)], control: &Control) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(control);
    rows.iter()
        .try_for_each(|&(start, cells)| canvas.draw(start, &[cells]))?;
    canvas.finish()
}
