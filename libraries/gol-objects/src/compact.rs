//! Advances a compact list of cells by drawing it as a bitmap, on which a whole row of cells is
//! computed at once.

use gol::Coordinate;
use gol_kernel::{GenerationSpan, Kernel, WHOLE_BLOCK};

use crate::cells::{Cells, bounding_box};

/// With fewer cells than this, it is as quick to visit each cell's neighbours.
const MIN_CELLS: usize = 10;
/// The width and the height of the bitmap.
const SIDE: usize = 64;
/// The empty cells on each side of the list. Cells can be born in the inner ring, and the kernel
/// cannot compute the outer one.
const MARGIN: i64 = 2;

/// The generation after the sorted `cells`, or `None` if they are too few or too far apart.
pub(crate) fn next(cells: &[Coordinate], generation: u64, kernel: &Kernel) -> Option<Cells> {
    if cells.len() < MIN_CELLS {
        return None;
    }
    let area = bounding_box(cells.iter().copied()).grown(MARGIN);
    if area.width().max(area.height()) > SIDE as u64 {
        return None;
    }

    let corner = area.top_left;
    let mut rows = [0; SIDE];
    for cell in cells {
        rows[(cell.y - corner.y) as usize] |= 1 << (cell.x - corner.x);
    }
    let span = GenerationSpan::new(1, generation % 2 == 1);
    kernel.advance_block(&mut rows, span, WHOLE_BLOCK);

    let valid_rows = &rows[1..area.height() as usize - 1];
    let valid_columns = !(1 | (1 << (SIDE - 1)));
    let mut next = Vec::with_capacity(2 * cells.len());
    let below_corner = Coordinate::new(corner.x, corner.y + 1);
    let valid_rows = valid_rows.iter().map(|row| row & valid_columns);
    // `for_each` is several times faster than `extend` on a nested iterator.
    below_corner
        .cells_in_rows(valid_rows)
        .for_each(|cell| next.push(cell));
    Some(next)
}
