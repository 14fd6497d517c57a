//! The rim of a bounded grid: the tiles that can see past one of its edges.
//!
//! A grid's size need not be a multiple of a tile's, so what such a tile sees is pieced together from wherever
//! it lies. Cells outside the grid are always dead.
//!
//! ```text
//!   +------+------+--+          On this torus, tile C is cut short by the edge. C sees the first
//!   |  A   |  B   |C |          columns of A to its right. So does B, if C is narrow enough.
//!   +------+------+--+
//! ```

use std::ops::{Range, RangeInclusive};

use gol_core::{Block, Coordinate, Edges, Rectangle, Topology};
use gol_kernel::{Kernel, SmallTile, Span};

use crate::places::{REACH, SIDE, cells_of, corner_of, place_of, places_under};

const EVERYWHERE: Rectangle = Rectangle::new(Coordinate::new(i64::MIN, i64::MIN), Coordinate::new(i64::MAX, i64::MAX));

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rim {
    pub(crate) topology: Topology,
    /// The grid's cells.
    pub(crate) grid: Rectangle,
    /// Past a skewed edge only the first cell is defined, so cells near one go a generation at a time.
    pub(crate) is_skewed: bool,
}

impl Rim {
    pub(crate) fn new(topology: Topology) -> Self {
        let ends = |range: Option<Range<i64>>| range.map_or((i64::MIN, i64::MAX), |range| (range.start, range.end - 1));
        let ((left, right), (top, bottom)) = (ends(topology.columns()), ends(topology.rows()));
        let grid = Rectangle::new(Coordinate::new(left, top), Coordinate::new(right, bottom));
        Self { topology, grid, is_skewed: topology.is_skewed() }
    }

    /// Whether the tile at this place is on the rim.
    pub(crate) fn has(&self, place: Coordinate) -> bool {
        !self.grid.contains(cells_of(place).grown(REACH))
    }

    /// What becomes of the tile at this place.
    pub(crate) fn advance<'a>(
        &self,
        place: Coordinate,
        tile_at: impl Fn(Coordinate) -> &'a SmallTile,
        kernel: &Kernel,
        span: Span,
    ) -> SmallTile {
        let window = cells_of(place).grown(REACH);
        let mut view = self.view(window, tile_at);
        let into_view = Coordinate::new(-window.top_left.x, -window.top_left.y);
        let is_walled = [self.topology.left_and_right(), self.topology.top_and_bottom()].contains(&Edges::Dead);
        kernel.advance_block(&mut view, span, if is_walled { self.grid.translated(into_view) } else { EVERYWHERE });

        let mut next = SmallTile::EMPTY;
        if let Some(kept) = cells_of(place).intersection(self.grid) {
            let Rectangle { top_left: first, bottom_right: last } = kept.translated(into_view);
            let columns = u64::MAX << first.x & u64::MAX >> (63 - last.x);
            for y in first.y..=last.y {
                next.toggle((y - REACH) as usize, (view[y as usize] & columns) >> REACH);
            }
        }
        next
    }

    /// The places of the tiles that can see some of these cells. They may repeat.
    pub(crate) fn places_that_see(&self, cells: Rectangle) -> impl Iterator<Item = Coordinate> {
        let near = self.parts_within(cells.grown(REACH)).flat_map(|(part, _)| places_under(part));
        let (across, mut latest) = (self.past_skewed_edges(cells.grown(1)).map(|(_, cell)| place_of(cell)), None);
        near.chain(across.filter(move |&place| latest.replace(place) != Some(place)))
    }

    /// What is seen in a window, at the top left of a block.
    fn view<'a>(&self, window: Rectangle, tile_at: impl Fn(Coordinate) -> &'a SmallTile) -> Block {
        let (mut view, origin) = ([0; 64], window.top_left);
        for (part, shift) in self.parts_within(window) {
            for place in places_under(part) {
                let tile = tile_at(place);
                if tile.is_empty() {
                    continue;
                }
                let corner = corner_of(place);
                let (left, top) = (corner.x + shift.x - origin.x, corner.y + shift.y - origin.y);
                let (to, from) = (top.max(0) as usize, (-top).max(0) as usize);
                for (seen, row) in view[to..].iter_mut().zip(&tile.rows()[from..]) {
                    *seen |= row << left.max(0) >> (-left).max(0);
                }
            }
        }
        // Cells that show side by side are nearly always of one tile.
        let (mut latest, mut rows) = (None, [0; SmallTile::SIDE]);
        for (at, cell) in self.past_skewed_edges(window) {
            let place = place_of(cell);
            if latest.replace(place) != Some(place) {
                rows = tile_at(place).rows();
            }
            let row = rows[cell.y.rem_euclid(SIDE) as usize];
            view[(at.y - origin.y) as usize] |= (row >> cell.x.rem_euclid(SIDE) & 1) << (at.x - origin.x);
        }
        view
    }

    /// The parts of the grid that show in a window, on this side of the edges or past joined ones. Each comes
    /// with the shift from where it is to where it shows.
    fn parts_within(&self, window: Rectangle) -> impl Iterator<Item = (Rectangle, Coordinate)> {
        let laps = |edges, range: Option<Range<i64>>, first: i64, last: i64| -> (RangeInclusive<i64>, i64) {
            match range {
                Some(Range { start, end }) if edges == Edges::Joined && !self.is_skewed => {
                    ((first - start).div_euclid(end - start)..=(last - start).div_euclid(end - start), end - start)
                }
                _ => (0..=0, 0),
            }
        };
        let (topology, Rectangle { top_left: first, bottom_right: last }) = (self.topology, window);
        let (across, width) = laps(topology.left_and_right(), topology.columns(), first.x, last.x);
        let (down, height) = laps(topology.top_and_bottom(), topology.rows(), first.y, last.y);
        let shifts = down.flat_map(move |y| across.clone().map(move |x| Coordinate::new(x * width, y * height)));
        shifts.filter_map(move |shift| {
            Some((window.translated(Coordinate::new(-shift.x, -shift.y)).intersection(self.grid)?, shift))
        })
    }

    /// On a skewed grid, each place in a window that is one step past an edge, with the cell that shows there.
    fn past_skewed_edges(&self, window: Rectangle) -> impl Iterator<Item = (Coordinate, Coordinate)> {
        let Rectangle { top_left: first, bottom_right: last } = self.grid.grown(1);
        let sides = [
            Rectangle::new(first, Coordinate::new(last.x, first.y)),
            Rectangle::new(first, Coordinate::new(first.x, last.y)),
            Rectangle::new(Coordinate::new(last.x, first.y), last),
            Rectangle::new(Coordinate::new(first.x, last.y), last),
        ];
        let lines = sides.into_iter().filter(|_| self.is_skewed).filter_map(move |side| side.intersection(window));
        let places = lines.flat_map(|Rectangle { top_left: first, bottom_right: last }| {
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Coordinate::new(x, y)))
        });
        places.filter_map(|place| Some((place, self.topology.resolve(place)?)))
    }
}
