//! Predicts where a spaceship is going, and whether it will run into anything.
//!
//! A spaceship is a pattern that regains its shape in another position. Its motion is measured here
//! in *cycles*. A cycle is three *steps* of four generations each.

use gol_core::{Axis, Coordinate, Rectangle};

use crate::geometry::REACH;
use crate::tiles::PHASES;

/// A spaceship is recognised only if it has the same shape again after this many steps. The tiles
/// keep the cells of the last [`PHASES`] steps, so that is how far back a shape can be compared.
pub(crate) const STEPS_PER_CYCLE: i64 = PHASES as i64;

/// Two groups of cells cannot affect each other within a step if this many cells lie between them,
/// because each group spreads by at most [`REACH`] cells.
const SAFE_DISTANCE: i64 = 2 * REACH;

/// A rectangle that moves at a constant velocity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trajectory {
    /// Where the rectangle is in the current cycle.
    pub(crate) bounds: Rectangle,
    /// How far the rectangle moves in each cycle, in cells.
    pub(crate) velocity: Coordinate,
}

impl Trajectory {
    pub(crate) fn stationary(bounds: Rectangle) -> Self {
        Self {
            bounds,
            velocity: Coordinate::new(0, 0),
        }
    }

    #[inline]
    pub(crate) fn after_cycles(self, cycles: i64) -> Self {
        let shift = Coordinate::new(self.velocity.x * cycles, self.velocity.y * cycles);
        Self {
            bounds: self.bounds.shifted(shift),
            velocity: self.velocity,
        }
    }

    /// Whether the two rectangles come closer than [`SAFE_DISTANCE`], in this cycle or a later one.
    #[inline]
    pub(crate) fn comes_near(&self, other: &Self) -> bool {
        let surroundings = self.bounds.grown(SAFE_DISTANCE);
        if self.velocity == other.velocity {
            // The distance between them never changes.
            return surroundings.intersection(other.bounds).is_some();
        }
        let relative_velocity = Coordinate::new(
            self.velocity.x - other.velocity.x,
            self.velocity.y - other.velocity.y,
        );
        // `meets` takes a shift, and how long that shift takes. Here it takes one cycle.
        let period = 1;
        surroundings.meets(other.bounds, relative_velocity, period)
    }

    /// For how many steps the rectangle stays at a safe distance from the edges of `grid`, counting
    /// from the start of the current cycle. Returns `None` if it never comes near an edge.
    pub(crate) fn steps_to_edge(&self, grid: Rectangle) -> Option<i64> {
        if !grid.contains(self.bounds.grown(SAFE_DISTANCE)) {
            return Some(0);
        }
        Axis::BOTH
            .into_iter()
            .filter_map(|axis| self.steps_to_edge_along(axis, grid))
            .min()
    }

    /// Whether the rectangle is already too close to an edge of `grid` to move for another cycle.
    pub(crate) fn has_reached_edge(&self, grid: Rectangle) -> bool {
        self.steps_to_edge(grid) == Some(0)
    }

    /// The same as [`steps_to_edge`](Self::steps_to_edge), for the motion along one axis.
    fn steps_to_edge_along(&self, axis: Axis, grid: Rectangle) -> Option<i64> {
        let velocity = self.velocity[axis];
        let surroundings = self.bounds.grown(SAFE_DISTANCE);
        let (front, edge_ahead) = if velocity < 0 {
            (surroundings.top_left[axis], grid.top_left[axis])
        } else {
            (surroundings.bottom_right[axis], grid.bottom_right[axis])
        };
        // Along an infinite axis, the grid's rectangle spans the whole of `i64`.
        let is_grid_infinite = edge_ahead == i64::MIN || edge_ahead == i64::MAX;
        if velocity == 0 || is_grid_infinite {
            return None;
        }
        let cycles = (edge_ahead - front) / velocity;
        Some(cycles * STEPS_PER_CYCLE)
    }
}
