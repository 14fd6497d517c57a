//! Finds which cells of a grid appear in a *window*: a rectangle of the plane that may reach past
//! the grid's edges. This is for backends that advance one part of a grid at a time.
//!
//! Think of a torus as copies of its grid that tile the plane. A window that crosses an edge then
//! shows parts of more than one copy:
//!
//! ```text
//!   copy -1     copy 0      copy 1
//! | a b c d e | a b c d e | a b c d e |
//!                    [d e   a]              the window shows "d e" and "a"
//! ```

use std::ops::RangeInclusive;

use crate::{Axis, Coordinate, Edges, Rectangle, Topology};

impl Topology {
    /// The rectangle of the grid's cells. Along an infinite axis it spans the whole of `i64`.
    #[inline]
    pub fn rectangle(&self) -> Rectangle {
        let (left, right) = self.first_and_last(Axis::X);
        let (top, bottom) = self.first_and_last(Axis::Y);
        Rectangle::with_corners(Coordinate::new(left, top), Coordinate::new(right, bottom))
    }

    #[inline]
    fn first_and_last(&self, axis: Axis) -> (i64, i64) {
        match self.range(axis) {
            Some(range) => (range.start, range.end - 1),
            None => (i64::MIN, i64::MAX),
        }
    }

    /// For backends: the parts of the grid that appear in a window, either directly or across
    /// [joined](Edges::Joined) edges. Each item is a rectangle on the grid, and the shift that
    /// moves that rectangle to where it appears in the window.
    ///
    /// On a [skewed](Self::is_skewed) grid, such as a Klein bottle, this does not look across any
    /// edge. Use [`past_skewed_edges`](Self::past_skewed_edges) to do that.
    #[inline]
    pub fn parts_within(
        &self,
        window: Rectangle,
    ) -> impl Iterator<Item = (Rectangle, Coordinate)> + use<> {
        let grid = self.rectangle();
        let horizontal_copies = self.copies_within(window, Axis::X);
        let vertical_copies = self.copies_within(window, Axis::Y);
        let shifts = vertical_copies.shifts().flat_map(move |dy| {
            horizontal_copies
                .shifts()
                .map(move |dx| Coordinate::new(dx, dy))
        });
        shifts.filter_map(move |shift| {
            let shift_back = Coordinate::new(-shift.x, -shift.y);
            let part = window.shifted(shift_back).intersection(grid)?;
            Some((part, shift))
        })
    }

    /// The copies of the grid that a window overlaps along one axis.
    #[inline]
    fn copies_within(&self, window: Rectangle, axis: Axis) -> GridCopies {
        let wraps_around = self.edges_along(axis) == Edges::Joined && !self.is_skewed();
        match self.range(axis) {
            Some(range) if wraps_around => {
                let spacing = range.end - range.start;
                let first = (window.top_left[axis] - range.start).div_euclid(spacing);
                let last = (window.bottom_right[axis] - range.start).div_euclid(spacing);
                GridCopies {
                    indices: first..=last,
                    spacing,
                }
            }
            _ => GridCopies::ONLY_THE_GRID,
        }
    }

    /// For backends: what lies one step past the edges of a [skewed](Self::is_skewed) grid, within
    /// a window. Each item is a position off the grid, and the cell of the grid that appears there.
    /// A position past a corner comes twice. A grid that is not skewed gives no items.
    #[inline]
    pub fn past_skewed_edges(
        &self,
        window: Rectangle,
    ) -> impl Iterator<Item = (Coordinate, Coordinate)> + use<> {
        let topology = *self;
        let sides = sides_of(self.rectangle().grown(1));
        // An early return would need a second type of iterator, so take none of the sides instead.
        let side_count = if self.is_skewed() { sides.len() } else { 0 };
        let positions = sides
            .into_iter()
            .take(side_count)
            .filter_map(move |side| side.intersection(window))
            .flat_map(positions_in);
        positions.filter_map(move |position| {
            let cell = topology.resolve(position)?;
            Some((position, cell))
        })
    }
}

/// Consecutive copies of a grid along one axis.
struct GridCopies {
    /// The numbers of the copies. Copy 0 is the grid itself.
    indices: RangeInclusive<i64>,
    /// The distance in cells from each copy to the next.
    spacing: i64,
}

impl GridCopies {
    const ONLY_THE_GRID: Self = Self {
        indices: 0..=0,
        spacing: 0,
    };

    /// The distance in cells from the grid to each of the copies.
    #[inline]
    fn shifts(&self) -> impl Iterator<Item = i64> + use<> {
        let spacing = self.spacing;
        self.indices.clone().map(move |index| index * spacing)
    }
}

/// The top row, left column, right column and bottom row of a rectangle.
#[inline]
fn sides_of(rectangle: Rectangle) -> [Rectangle; 4] {
    let top_left = rectangle.top_left;
    let bottom_right = rectangle.bottom_right;
    let top_right = Coordinate::new(bottom_right.x, top_left.y);
    let bottom_left = Coordinate::new(top_left.x, bottom_right.y);
    [
        Rectangle::with_corners(top_left, top_right),
        Rectangle::with_corners(top_left, bottom_left),
        Rectangle::with_corners(top_right, bottom_right),
        Rectangle::with_corners(bottom_left, bottom_right),
    ]
}

/// Every position in a rectangle, in reading order.
#[inline]
fn positions_in(rectangle: Rectangle) -> impl Iterator<Item = Coordinate> {
    let Coordinate { x: left, y: top } = rectangle.top_left;
    let right = rectangle.bottom_right.x;
    let bottom = rectangle.bottom_right.y;
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Coordinate::new(x, y)))
}
