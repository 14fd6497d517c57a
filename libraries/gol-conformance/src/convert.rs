//! Converts between `gol-core`'s types and the plain types of the [oracle](crate::oracle).

use gol_core::{Control, Coordinate, Error, Pattern, Position, Raster, Rectangle, Topology};

use crate::fault::Fault;
use crate::oracle::{Cell, Cells, Space};

pub(crate) fn to_pattern(cells: &Cells) -> Result<Pattern, Error> {
    let coordinates = cells.iter().map(|&cell| Coordinate::from(cell));
    Pattern::from_cells(coordinates, &Control::new())
}

/// The smallest rectangle that holds the cells, or `None` if there are no cells.
pub(crate) fn bounding_rectangle(cells: &Cells) -> Option<Rectangle> {
    Rectangle::around(cells.iter().map(|&cell| Coordinate::from(cell)))
}

/// The topology of the grid. For a board, that is the unbounded plane: the backend keeps its own
/// edges.
pub(crate) fn to_topology(space: &Space) -> Result<Topology, Fault> {
    space.suffix().parse().map_err(Fault::from_message)
}

/// A coordinate that does not fit in an `i64` becomes `i64::MAX`, whatever its sign.
pub(crate) fn to_cell(position: &impl Position) -> Cell {
    let x = position.x().unwrap_or(i64::MAX);
    let y = position.y().unwrap_or(i64::MAX);
    (x, y)
}

/// The column and row of each pixel that covers an alive cell.
pub(crate) fn lit_pixels(raster: &Raster) -> Cells {
    let mut lit = Cells::new();
    for (y, row) in raster.rows().enumerate() {
        for (x, &pixel) in row.iter().enumerate() {
            if pixel != 0 {
                lit.insert((x as i64, y as i64));
            }
        }
    }
    lit
}
