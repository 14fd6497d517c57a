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

/// The topology that a backend is given for `space`. A backend that is a board of fixed size
/// supplies its own edges, so it is given the unbounded plane.
pub(crate) fn to_topology(space: &Space) -> Result<Topology, Fault> {
    space.suffix().parse().map_err(Fault::from_message)
}

/// The position as a pair of `i64`s. A coordinate that does not fit becomes `i64::MAX`, whatever
/// its sign. No check expects a cell there, so the cell is reported as wrong.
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
