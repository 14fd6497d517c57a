//! What shows in a window on a grid, for backends that work on one part of it at a time.

use std::ops::{Range, RangeInclusive};

use crate::{Coordinate, Edges, Rectangle, Topology};

impl Topology {
    /// The cells of the grid. Along an infinite axis it has every coordinate.
    #[inline]
    pub fn rectangle(&self) -> Rectangle {
        let ends = |range: Option<Range<i64>>| {
            range.map_or((i64::MIN, i64::MAX), |range| (range.start, range.end - 1))
        };
        let (left, right) = ends(self.columns());
        let (top, bottom) = ends(self.rows());
        Rectangle::with_corners(Coordinate::new(left, top), Coordinate::new(right, bottom))
    }

    /// For backends: the parts of the grid that show in a window, on this side of the edges or past
    /// joined ones. Each comes with the shift from where it is to where it shows.
    ///
    /// On a [skewed](Self::is_skewed) grid no edge counts as joined: see
    /// [`past_skewed_edges`](Self::past_skewed_edges).
    #[inline]
    pub fn parts_within(
        &self,
        window: Rectangle,
    ) -> impl Iterator<Item = (Rectangle, Coordinate)> + use<> {
        let laps = |edges,
                    range: Option<Range<i64>>,
                    first: i64,
                    last: i64|
         -> (RangeInclusive<i64>, i64) {
            match range {
                Some(Range { start, end }) if edges == Edges::Joined && !self.is_skewed() => (
                    (first - start).div_euclid(end - start)
                        ..=(last - start).div_euclid(end - start),
                    end - start,
                ),
                _ => (0..=0, 0),
            }
        };
        let grid = self.rectangle();
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = window;
        let (across, width) = laps(self.left_and_right(), self.columns(), first.x, last.x);
        let (down, height) = laps(self.top_and_bottom(), self.rows(), first.y, last.y);
        let shifts = down.flat_map(move |y| {
            across
                .clone()
                .map(move |x| Coordinate::new(x * width, y * height))
        });
        shifts.filter_map(move |shift| {
            Some((
                window
                    .shifted(Coordinate::new(-shift.x, -shift.y))
                    .intersection(grid)?,
                shift,
            ))
        })
    }

    /// For backends: on a skewed grid, each place in a window that is one step past an edge, with
    /// the cell that shows there. A corner comes twice.
    #[inline]
    pub fn past_skewed_edges(
        &self,
        window: Rectangle,
    ) -> impl Iterator<Item = (Coordinate, Coordinate)> + use<> {
        let topology = *self;
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = self.rectangle().grown(1);
        let sides = [
            Rectangle::with_corners(first, Coordinate::new(last.x, first.y)),
            Rectangle::with_corners(first, Coordinate::new(first.x, last.y)),
            Rectangle::with_corners(Coordinate::new(last.x, first.y), last),
            Rectangle::with_corners(Coordinate::new(first.x, last.y), last),
        ];
        let lines = sides.into_iter().take(4 * usize::from(self.is_skewed()));
        let lines = lines.filter_map(move |side| side.intersection(window));
        let places = lines.flat_map(
            |Rectangle {
                 top_left: first,
                 bottom_right: last,
             }| {
                (first.y..=last.y)
                    .flat_map(move |y| (first.x..=last.x).map(move |x| Coordinate::new(x, y)))
            },
        );
        places.filter_map(move |place| Some((place, topology.resolve(place)?)))
    }
}
