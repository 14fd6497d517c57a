//! Arithmetic on cells and shifts. A *shift* is a [`Coordinate`] that is used as a displacement.

use gol::{Coordinate, Rectangle};
use gol_objects::cells::{Cells, shifted};
use gol_objects::cluster::Cluster;

/// The shift of something that stays in place.
pub(crate) const NO_SHIFT: Coordinate = Coordinate::new(0, 0);

/// Whether `cell` is inside `area`.
#[inline]
pub(crate) fn is_inside(cell: Coordinate, area: Rectangle) -> bool {
    area.contains(Rectangle::with_corners(cell, cell))
}

/// Whether the sorted `cells` include a copy of `cluster`, in its first phase and moved by `shift`.
pub(crate) fn has_shifted_copy(cluster: &Cluster, shift: Coordinate, cells: &Cells) -> bool {
    let age = 0;
    cluster
        .cells_at(age)
        .all(|cell| cells.binary_search(&shifted(cell, shift)).is_ok())
}
