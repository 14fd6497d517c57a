//! Finds how symmetric a pattern is, by testing which rotations and reflections leave its shape the
//! same. [`Symmetry`] explains the names, such as `D4_+2`.

use gol::Coordinate;
use gol_objects::cells::{bounding_box, sorted};
use gol_objects::orbit::shift_between;

use super::Symmetry;
use super::definitions::{
    ANTI_TRANSPOSE, FLIP_X_ABOUT_CELL, FLIP_Y_ABOUT_CELL, HALF_TURN_ABOUT_CELL,
    QUARTER_TURN_ABOUT_CELL, TRANSPOSE, Transform,
};

impl Symmetry {
    /// The greatest symmetry of some sorted cells, wherever they are and whichever way they face.
    pub(crate) fn of(cells: &[Coordinate]) -> Self {
        let has_quarter_turn = keeps_shape(QUARTER_TURN_ABOUT_CELL, cells);
        let has_half_turn = keeps_shape(HALF_TURN_ABOUT_CELL, cells);
        let has_vertical_mirror = keeps_shape(FLIP_X_ABOUT_CELL, cells);
        let has_horizontal_mirror = keeps_shape(FLIP_Y_ABOUT_CELL, cells);
        let has_diagonal_mirror =
            keeps_shape(TRANSPOSE, cells) || keeps_shape(ANTI_TRANSPOSE, cells);

        let bounds = bounding_box(cells.iter().copied());
        let middle_columns = cells_in_middle(bounds.width());
        let middle_rows = cells_in_middle(bounds.height());
        let centre_cells = middle_columns * middle_rows;

        let name = if has_quarter_turn && has_vertical_mirror {
            format!("D8_{centre_cells}")
        } else if has_quarter_turn {
            format!("C4_{centre_cells}")
        } else if has_half_turn && has_vertical_mirror {
            format!("D4_+{centre_cells}")
        } else if has_half_turn && has_diagonal_mirror {
            format!("D4_x{centre_cells}")
        } else if has_half_turn {
            format!("C2_{centre_cells}")
        } else if has_vertical_mirror {
            format!("D2_+{middle_columns}")
        } else if has_horizontal_mirror {
            format!("D2_+{middle_rows}")
        } else if has_diagonal_mirror {
            "D2_x".to_owned()
        } else {
            "C1".to_owned()
        };
        // There is no `D8_2`, `C4_2` or `D4_x2`, but those names cannot arise. A pattern with a
        // quarter turn or a diagonal mirror is as wide as it is tall, so its centre is 1 or 4
        // cells.
        name.parse().expect("every possible name is a symmetry")
    }
}

/// Whether `transform` turns the cells into the same shape, in any position.
fn keeps_shape(transform: Transform, cells: &[Coordinate]) -> bool {
    if cells.is_empty() {
        return true;
    }
    let image = sorted(cells.iter().map(|cell| transform(cell.x, cell.y).into()));
    shift_between(cells, &image).is_some()
}

/// The number of cells in the middle of a line that is `length` cells long.
fn cells_in_middle(length: u64) -> u64 {
    if length.is_multiple_of(2) { 2 } else { 1 }
}
