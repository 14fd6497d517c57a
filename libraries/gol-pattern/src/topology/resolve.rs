//! Finds which cell of a grid a coordinate stands for, when the coordinate is past an edge.
//!
//! For example, one step past the right edge of a torus is the leftmost cell of the same row.

use super::{Edges, Surface, Topology};
use crate::Coordinate;
use crate::coordinate::NEIGHBOUR_OFFSETS;

impl Topology {
    /// Whether the cell is on the grid.
    pub fn contains(&self, cell: Coordinate) -> bool {
        self.overshoot_x(cell.x) == 0 && self.overshoot_y(cell.y) == 0
    }

    /// How far `x` is outside the grid's columns: negative to the left, and positive to the right.
    #[inline]
    fn overshoot_x(&self, x: i64) -> i64 {
        // The top and bottom edges span the columns.
        self.top_and_bottom_pair.overshoot(x)
    }

    /// How far `y` is outside the grid's rows: negative above, and positive below.
    #[inline]
    fn overshoot_y(&self, y: i64) -> i64 {
        self.left_and_right_pair.overshoot(y)
    }

    /// Wraps a cell onto the grid, from any distance past [joined](Edges::Joined) edges. Along an
    /// axis with any other kind of edges, the cell stays where it is.
    pub fn wrapped(&self, cell: Coordinate) -> Coordinate {
        Coordinate::from_fn(|axis| match self.range(axis) {
            Some(range) if self.edges_along(axis) == Edges::Joined => {
                let length = range.end - range.start;
                let offset = cell[axis] - range.start;
                range.start + offset.rem_euclid(length)
            }
            _ => cell[axis],
        })
    }

    /// The cell of the grid that a position stands for. A position on the grid stands for itself,
    /// and a position one step past an edge stands for the cell that is joined there.
    ///
    /// Returns `None` past a dead edge, and for a position that is more than one step off the grid.
    pub fn resolve(&self, position: Coordinate) -> Option<Coordinate> {
        let Coordinate { x, y } = position;
        let overshoot_x = self.overshoot_x(x);
        let overshoot_y = self.overshoot_y(y);
        if overshoot_x == 0 && overshoot_y == 0 {
            return Some(position);
        }
        let touches_grid = (-1..=1).contains(&overshoot_x) && (-1..=1).contains(&overshoot_y);
        if !touches_grid {
            return None;
        }

        let is_past_corner = overshoot_x != 0 && overshoot_y != 0;
        let nearest_cell = Coordinate::new(x - overshoot_x, y - overshoot_y);
        match self.surface {
            Surface::Plane => None,
            // On these surfaces, a diagonal step off a corner leads back to the same corner cell.
            Surface::CrossSurface | Surface::Sphere if is_past_corner => Some(nearest_cell),
            // Each edge of a sphere is joined to its mirror image in the main diagonal.
            Surface::Sphere => Some(Coordinate::new(nearest_cell.y, nearest_cell.x)),
            Surface::Torus | Surface::KleinBottle | Surface::CrossSurface => {
                // An overshoot in `y` crosses the top or bottom edge, whose twist or shift changes
                // `x`. An overshoot in `x` does the same to `y`.
                let new_x = self
                    .top_and_bottom_pair
                    .position_after_crossing(x, overshoot_y);
                let new_y = self
                    .left_and_right_pair
                    .position_after_crossing(y, overshoot_x);
                Some(Coordinate::new(new_x, new_y))
            }
        }
    }

    /// The cells of the grid that are the eight neighbours of a cell. On a small grid, the same
    /// neighbour may come more than once. A cell that is not on the grid has no neighbours.
    pub fn neighbours(&self, cell: Coordinate) -> impl Iterator<Item = Coordinate> + use<> {
        let topology = *self;
        let is_on_grid = self.contains(cell);
        NEIGHBOUR_OFFSETS.into_iter().filter_map(move |(dx, dy)| {
            if !is_on_grid {
                return None;
            }
            let x = cell.x.checked_add(dx)?;
            let y = cell.y.checked_add(dy)?;
            topology.resolve(Coordinate::new(x, y))
        })
    }
}
