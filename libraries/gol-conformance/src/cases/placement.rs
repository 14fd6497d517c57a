//! Chooses the grid that a test case runs on, and finds the middle of that grid. A case in the
//! middle is not affected by a backend's mistakes at edges or with negative coordinates.

use std::ops::Range;

use super::known::parse_picture;
use crate::Capability;
use crate::oracle::{Cell, Cells, Space, Surface, shifted};

/// The side of a torus for checks that run small patches of random cells. It is one more than 32,
/// so that a row does not fill a whole number of machine words.
pub(crate) const SOUP_TORUS_SIDE: i64 = 33;

// The coordinates that serve as the middle of an axis that has no edges. They avoid 0, where
// coordinates change sign, and the multiples of 8, where a backend's words or tiles are likely to
// meet.
const UNBOUNDED_MIDDLE_X: i64 = 20;
const UNBOUNDED_MIDDLE_Y: i64 = 12;

/// The unbounded plane if the backend declares it, or else a square torus with the given side.
pub(crate) fn unbounded_or_torus(capabilities: &[Capability], torus_side: i64) -> Space {
    if capabilities.contains(&Capability::Unbounded) {
        Space::UNBOUNDED
    } else {
        Space::new(Surface::Torus, torus_side, torus_side)
    }
}

/// A cell that is far from every edge. Its x and y differ if the grid has room, so that a backend
/// that swaps them is caught.
pub(crate) fn middle(space: &Space) -> Cell {
    let midpoint = |range: Range<i64>| (range.start + range.end) / 2;
    let x = space.columns().map_or(UNBOUNDED_MIDDLE_X, midpoint);
    let y = space.rows().map_or(UNBOUNDED_MIDDLE_Y, midpoint);
    if x == y && space.contains((x + 1, y)) {
        (x + 1, y)
    } else {
        (x, y)
    }
}

/// The cells of a picture such as `"OO O."`, in which a space starts a new row. Its top left is put
/// at the [`middle`] of the grid. Cells that do not fit are wrapped round.
pub(crate) fn picture_at_middle(picture: &str, space: &Space) -> Cells {
    let cells = shifted(&parse_picture(picture), middle(space));
    space.wrap_all(&cells)
}
