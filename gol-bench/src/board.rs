//! Measures a board of fixed size, by asking it to hold one cell here and there.

use gol::{Backend, Coordinate, Rectangle, Topology, tick};

/// A backend is asked for no cell further out than this, because it may allocate all the way there.
const FURTHEST: i64 = 1 << 13;

/// The cells that a board has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Board {
    pub(crate) cells: Rectangle,
    wraps: bool,
}

impl Board {
    /// `None` for a backend that has the plane, or takes its size from a topology.
    pub(crate) fn of<G: Backend>() -> Option<Self> {
        let holds = |x, y| {
            G::from_alive_cells([G::cell(x, y)])
                .is_ok_and(|grid| grid.alive_cells().eq([G::cell(x, y)]))
        };
        if !holds(0, 0) {
            return None;
        }
        let reach = |dx: i64, dy: i64| {
            let steps = Vec::from_iter(1..=FURTHEST);
            steps.partition_point(|steps| holds(dx * steps, dy * steps)) as i64
        };
        let first = Coordinate::new(-reach(-1, 0), -reach(0, -1));
        let last = Coordinate::new(reach(1, 0), reach(0, 1));
        if [-first.x, -first.y, last.x, last.y] == [FURTHEST; 4] {
            return None;
        }
        // A blinker that stands on the left edge reaches across it.
        let blinker = G::from_alive_cells((0..3).map(|dy| G::cell(first.x, first.y + dy)));
        let wraps = blinker.is_ok_and(|blinker| tick(&blinker).is_alive(last.x, first.y + 1));
        Some(Self {
            cells: Rectangle::with_corners(first, last),
            wraps,
        })
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.cells.width() as u32, self.cells.height() as u32)
    }

    /// The grid that the built-in backends have in its place. Its cells are numbered from the
    /// middle.
    pub(crate) fn topology(&self) -> Topology {
        let (width, height) = self.size();
        let topology = if self.wraps {
            Topology::torus(width, height)
        } else {
            Topology::bounded_plane(width, height)
        };
        topology.expect("no side is longer than was asked about")
    }
}
