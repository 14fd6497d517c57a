//! The rim of a bounded grid: the tiles that can see past one of its edges.
//!
//! A grid's size need not be a multiple of a tile's, so what such a tile sees is pieced together
//! from wherever it lies. Cells outside the grid are always dead.
//!
//! ```text
//!   +------+------+--+          On this torus, tile C is cut short by the edge. C sees the first
//!   |  A   |  B   |C |          columns of A to its right. So does B, if C is narrow enough.
//!   +------+------+--+
//! ```

use gol_core::{Block, Coordinate, Edges, Rectangle, Topology};
use gol_kernel::{Kernel, SmallTile, Span};

use crate::places::{REACH, SIDE, cells_of, corner_of, place_of, places_under};

const EVERYWHERE: Rectangle = Rectangle::with_corners(
    Coordinate::new(i64::MIN, i64::MIN),
    Coordinate::new(i64::MAX, i64::MAX),
);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rim {
    pub(crate) topology: Topology,
    /// The grid's cells.
    pub(crate) grid: Rectangle,
    /// Past a skewed edge only the first cell is defined, so cells near one go a generation at a
    /// time.
    pub(crate) is_skewed: bool,
}

impl Rim {
    pub(crate) fn new(topology: Topology) -> Self {
        Self {
            topology,
            grid: topology.rectangle(),
            is_skewed: topology.is_skewed(),
        }
    }

    /// Whether the tile at this place is on the rim.
    pub(crate) fn has(&self, place: Coordinate) -> bool {
        !self.grid.contains(cells_of(place).grown(REACH))
    }

    /// What becomes of the tile at this place. `counts` gets its population after each generation.
    pub(crate) fn advance<'a>(
        &self,
        place: Coordinate,
        tile_at: impl Fn(Coordinate) -> &'a SmallTile,
        kernel: &Kernel,
        span: Span,
        counts: Option<&mut [u16; SmallTile::MAX_GENERATIONS]>,
    ) -> SmallTile {
        let window = cells_of(place).grown(REACH);
        let mut view = self.view(window, tile_at);
        let into_view = Coordinate::new(-window.top_left.x, -window.top_left.y);
        let is_walled = [
            self.topology.left_and_right(),
            self.topology.top_and_bottom(),
        ]
        .contains(&Edges::Dead);
        let within = if is_walled {
            self.grid.shifted(into_view)
        } else {
            EVERYWHERE
        };
        let (rows, columns) = cells_of(place)
            .intersection(self.grid)
            .map_or((0..0, 0), |kept| {
                let Rectangle {
                    top_left: first,
                    bottom_right: last,
                } = kept.shifted(into_view);
                (
                    first.y as usize..last.y as usize + 1,
                    (u64::MAX << first.x) & (u64::MAX >> (63 - last.x)),
                )
            });
        if let Some(counts) = counts {
            let from_odd = span == Span::new(span.generations(), true);
            for (generation, count) in counts.iter_mut().enumerate().take(span.generations()) {
                kernel.advance_block(
                    &mut view,
                    Span::new(1, from_odd != (generation % 2 == 1)),
                    within,
                );
                *count = view[rows.clone()]
                    .iter()
                    .map(|row| (row & columns).count_ones() as u16)
                    .sum();
            }
        } else {
            kernel.advance_block(&mut view, span, within);
        }

        let mut next = SmallTile::EMPTY;
        rows.for_each(|y| next.toggle(y - REACH as usize, (view[y] & columns) >> REACH));
        next
    }

    /// The places of the tiles that can see some of these cells. They may repeat.
    pub(crate) fn places_that_see(&self, cells: Rectangle) -> impl Iterator<Item = Coordinate> {
        let near = self
            .topology
            .parts_within(cells.grown(REACH))
            .flat_map(|(part, _)| places_under(part));
        let across = self
            .topology
            .past_skewed_edges(cells.grown(1))
            .map(|(_, cell)| place_of(cell));
        let mut latest = None;
        near.chain(across.filter(move |&place| latest.replace(place) != Some(place)))
    }

    /// What is seen in a window, at the top left of a block.
    fn view<'a>(&self, window: Rectangle, tile_at: impl Fn(Coordinate) -> &'a SmallTile) -> Block {
        let mut view = [0; 64];
        let origin = window.top_left;
        for (part, shift) in self.topology.parts_within(window) {
            for place in places_under(part) {
                let tile = tile_at(place);
                if tile.is_empty() {
                    continue;
                }
                let corner = corner_of(place);
                let left = corner.x + shift.x - origin.x;
                let top = corner.y + shift.y - origin.y;
                let to = top.max(0) as usize;
                let from = (-top).max(0) as usize;
                for (seen, row) in view[to..].iter_mut().zip(&tile.rows()[from..]) {
                    *seen |= row << left.max(0) >> (-left).max(0);
                }
            }
        }
        // Cells that show side by side are nearly always of one tile.
        let mut latest = None;
        let mut rows = [0; SmallTile::SIDE];
        for (at, cell) in self.topology.past_skewed_edges(window) {
            let place = place_of(cell);
            if latest.replace(place) != Some(place) {
                rows = tile_at(place).rows();
            }
            let row = rows[cell.y.rem_euclid(SIDE) as usize];
            view[(at.y - origin.y) as usize] |=
                ((row >> cell.x.rem_euclid(SIDE)) & 1) << (at.x - origin.x);
        }
        view
    }
}
