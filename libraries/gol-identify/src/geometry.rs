//! Arithmetic on cells and shifts. A *shift* is a [`Coordinate`] that is used as a displacement.

use gol::{Coordinate, Rectangle};
use gol_objects::cells::{Cells, moved};
use gol_objects::cluster::Cluster;

/// The shift of something that stays in place.
pub(crate) const NO_SHIFT: Coordinate = Coordinate::new(0, 0);

/// Returns `cell + shift`.
#[inline]
pub(crate) fn shifted(cell: Coordinate, shift: Coordinate) -> Coordinate {
    moved(cell, shift, 1)
}

/// Returns `cell - origin`.
#[inline]
pub(crate) fn relative_to(cell: Coordinate, origin: Coordinate) -> Coordinate {
    moved(cell, origin, -1)
}

/// Returns `shift * factor`.
#[inline]
pub(crate) fn scaled(shift: Coordinate, factor: i64) -> Coordinate {
    moved(NO_SHIFT, shift, factor)
}

/// Whether `cell` is inside `area`.
#[inline]
pub(crate) fn is_inside(cell: Coordinate, area: Rectangle) -> bool {
    area.contains(Rectangle::with_corners(cell, cell))
}

/// Whether the sorted `cells` include all the current cells of `cluster`, moved by `shift`.
pub(crate) fn has_shifted_copy(cluster: &Cluster, shift: Coordinate, cells: &Cells) -> bool {
    cluster
        .at(0)
        .all(|cell| cells.binary_search(&shifted(cell, shift)).is_ok())
}
