//! Finds out whether a backend has a board of fixed size, such as an array of 40x30 cells.
//!
//! A backend does not declare its size. So this asks it to store single cells at various distances
//! from the origin, and sees which it accepts.

use gol::{Backend, Coordinate, Rectangle, Topology, tick};

/// No cell is tried further from the origin than this, because an unbounded backend may allocate
/// all the space up to the cell. A board that reaches this far in every direction is taken to be
/// unbounded.
const MAX_PROBE_DISTANCE: i64 = 1 << 13;

/// The board of a backend whose size is fixed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FixedBoard {
    /// The cells of the board, in the backend's own coordinates.
    pub(crate) bounds: Rectangle,
    /// Whether opposite edges are joined, which makes the board a torus.
    wraps: bool,
}

impl FixedBoard {
    /// Measures the board of `G`. Returns `None` if `G` is unbounded, or needs a topology to give
    /// it a size.
    pub(crate) fn detect<G: Backend>() -> Option<Self> {
        // A backend that needs a topology refuses every cell here, even the origin.
        if !can_store_cell::<G>(0, 0) {
            return None;
        }
        let left = distance_to_edge::<G>(-1, 0);
        let up = distance_to_edge::<G>(0, -1);
        let right = distance_to_edge::<G>(1, 0);
        let down = distance_to_edge::<G>(0, 1);
        if [left, up, right, down] == [MAX_PROBE_DISTANCE; 4] {
            return None;
        }
        let top_left = Coordinate::new(-left, -up);
        let bottom_right = Coordinate::new(right, down);
        let bounds = Rectangle::with_corners(top_left, bottom_right);
        Some(Self {
            bounds,
            wraps: edges_are_joined::<G>(bounds),
        })
    }

    /// The width and the height, in cells.
    pub(crate) fn size(&self) -> (u32, u32) {
        (self.bounds.width() as u32, self.bounds.height() as u32)
    }

    /// A topology of the same size and wrapping, for the built-in backends. Its origin is in the
    /// middle, so its coordinates may be shifted from the board's.
    pub(crate) fn topology(&self) -> Topology {
        let (width, height) = self.size();
        let topology = if self.wraps {
            Topology::torus(width, height)
        } else {
            Topology::bounded_plane(width, height)
        };
        topology.expect("the probe distance limits the size")
    }
}

/// Whether `G` accepts an alive cell at this position, and then reports the same cell.
fn can_store_cell<G: Backend>(x: i64, y: i64) -> bool {
    match G::from_alive_cells([G::cell(x, y)]) {
        Ok(grid) => grid.alive_cells().eq([G::cell(x, y)]),
        Err(_) => false,
    }
}

/// How many cells `G` has beyond the origin in the direction `(dx, dy)`, by binary search.
fn distance_to_edge<G: Backend>(dx: i64, dy: i64) -> i64 {
    let distances: Vec<i64> = (1..=MAX_PROBE_DISTANCE).collect();
    let is_on_board = |distance: &i64| can_store_cell::<G>(dx * distance, dy * distance);
    distances.partition_point(is_on_board) as i64
}

/// Puts a vertical line of three cells on the left edge. One tick turns it into a horizontal line,
/// which reaches the right edge only if the two edges are joined.
fn edges_are_joined<G: Backend>(bounds: Rectangle) -> bool {
    let left = bounds.top_left.x;
    let top = bounds.top_left.y;
    let right = bounds.bottom_right.x;
    let middle_of_line = top + 1;
    let vertical_line = (top..top + 3).map(|y| G::cell(left, y));
    match G::from_alive_cells(vertical_line) {
        Ok(grid) => tick(&grid).is_alive(right, middle_of_line),
        Err(_) => false,
    }
}
