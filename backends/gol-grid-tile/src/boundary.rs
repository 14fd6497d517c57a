//! Advances the tiles that lie near an edge of a bounded grid.
//!
//! A tile's next step depends on its *window*: its own cells, and four more on every side. The tile
//! is said to *see* those cells. A *boundary tile* is one whose window crosses an edge of the grid.
//! A grid's size need not be a multiple of a tile's, so such a window cannot be read from the eight
//! neighbouring tiles. It is pieced together from wherever its cells lie:
//!
//! ```text
//!   +------+------+--+          On this torus, tile C is cut short by the edge. C sees the first
//!   |  A   |  B   |C |          columns of A to its right. If C is narrow, B sees them too.
//!   +------+------+--+
//! ```
//!
//! The cells of a tile that lie outside the grid are always stored as dead.
//!
//! An edge is [*skewed*](Edges::Skewed) if it is shifted or twisted where it joins another edge.

use std::ops::Range;

use gol_core::{Block, Coordinate, Edges, Rectangle, Topology};
use gol_kernel::{GenerationSpan, Kernel, SmallTile};

use crate::geometry::{BLOCK_SIDE, REACH, TilePosition, is_alive_in};
use crate::spans::GENERATIONS_PER_FULL_STEP;

const WHOLE_PLANE: Rectangle = Rectangle::with_corners(
    Coordinate::new(i64::MIN, i64::MIN),
    Coordinate::new(i64::MAX, i64::MAX),
);

/// Where the edges of the grid are, and what lies past them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boundary {
    pub(crate) topology: Topology,
    /// The rectangle of the grid's cells. Along an infinite axis it spans the whole of `i64`.
    pub(crate) grid: Rectangle,
    /// Whether any edge is skewed. Only the cells directly beside such an edge have a defined
    /// neighbour across it, so cells near the edge must advance one generation at a time.
    pub(crate) is_skewed: bool,
}

impl Boundary {
    pub(crate) fn new(topology: Topology) -> Self {
        Self {
            topology,
            grid: topology.rectangle(),
            is_skewed: topology.is_skewed(),
        }
    }

    pub(crate) fn is_boundary_tile(&self, position: TilePosition) -> bool {
        !self.grid.contains(position.window())
    }

    /// Returns the cells of the tile at `position` after the generations of `span`.
    ///
    /// `tile_at` looks up the current cells of any tile. If `populations` is given, it receives the
    /// tile's population after each generation.
    pub(crate) fn advance_tile<'a>(
        &self,
        position: TilePosition,
        tile_at: impl Fn(TilePosition) -> &'a SmallTile,
        kernel: &Kernel,
        span: GenerationSpan,
        populations: Option<&mut [u16; GENERATIONS_PER_FULL_STEP]>,
    ) -> SmallTile {
        // The window is run in the top left corner of a block of 64x64 cells.
        let window = position.window();
        let mut block = [0; BLOCK_SIDE];
        self.draw_window(window, &tile_at, &mut block);
        self.draw_cells_past_skewed_edges(window, &tile_at, &mut block);

        let shift_to_block = Coordinate::new(-window.top_left.x, -window.top_left.y);
        // The kernel keeps the cells outside `clip_area` dead. Past a joined edge, the window shows
        // real cells from elsewhere on the grid, so nothing may be clipped there. No grid has both
        // dead and joined edges, so one test is enough.
        let clip_area = if self.has_dead_edges() {
            self.grid.shifted(shift_to_block)
        } else {
            WHOLE_PLANE
        };
        let own_cells = match position.cells().intersection(self.grid) {
            Some(on_grid) => BlockRegion::new(on_grid.shifted(shift_to_block)),
            None => BlockRegion::EMPTY,
        };

        if let Some(populations) = populations {
            // The generations are run one at a time, so that each can be counted.
            let mut is_odd = span.starts_odd();
            for population in populations.iter_mut().take(span.generations()) {
                kernel.advance_block(&mut block, GenerationSpan::new(1, is_odd), clip_area);
                *population = own_cells.population(&block);
                is_odd = !is_odd;
            }
        } else {
            kernel.advance_block(&mut block, span, clip_area);
        }

        // The tile's corner is `REACH` cells from the top and from the left of the block.
        let mut tile = SmallTile::EMPTY;
        for y in own_cells.rows {
            let row = (block[y] & own_cells.column_mask) >> REACH;
            // The tile starts empty, so toggling sets the cells.
            tile.toggle(y - REACH as usize, row);
        }
        tile
    }

    /// The positions of the tiles that see any of `cells`. A position may be listed more than once.
    pub(crate) fn tiles_that_see(&self, cells: Rectangle) -> impl Iterator<Item = TilePosition> {
        // A tile sees these cells if it is within `REACH` of them. Across a skewed edge a tile sees
        // only one cell deep, because a step there is one generation.
        let within_reach = self
            .topology
            .parts_within(cells.grown(REACH))
            .flat_map(|(part, _shift)| TilePosition::overlapping(part));
        let across_skewed_edges = self
            .topology
            .past_skewed_edges(cells.grown(1))
            .map(|(_off_grid, cell)| TilePosition::containing(cell));
        within_reach.chain(without_consecutive_repeats(across_skewed_edges))
    }

    fn has_dead_edges(&self) -> bool {
        self.topology.left_and_right() == Edges::Dead
            || self.topology.top_and_bottom() == Edges::Dead
    }

    /// Draws every tile that appears in `window`, directly or across an edge that is not skewed.
    /// The window's top left cell is drawn at the top left of `block`.
    fn draw_window<'a>(
        &self,
        window: Rectangle,
        tile_at: impl Fn(TilePosition) -> &'a SmallTile,
        block: &mut Block,
    ) {
        // `shift` moves a part of the grid to where it appears in the window.
        for (part, shift) in self.topology.parts_within(window) {
            for position in TilePosition::overlapping(part) {
                let tile = tile_at(position);
                if tile.is_empty() {
                    continue;
                }
                let left = position.top_left().x + shift.x - window.top_left.x;
                let top = position.top_left().y + shift.y - window.top_left.y;
                draw_tile(tile, Coordinate::new(left, top), block);
            }
        }
    }

    /// Draws the cells that appear in `window` just past a skewed edge, one cell at a time.
    fn draw_cells_past_skewed_edges<'a>(
        &self,
        window: Rectangle,
        tile_at: impl Fn(TilePosition) -> &'a SmallTile,
        block: &mut Block,
    ) {
        // Consecutive cells nearly always come from the same tile, so its rows are cached.
        let mut cached_position = None;
        let mut cached_rows = [0; SmallTile::SIDE];
        for (appears_at, cell) in self.topology.past_skewed_edges(window) {
            let position = TilePosition::containing(cell);
            if cached_position != Some(position) {
                cached_position = Some(position);
                cached_rows = tile_at(position).rows();
            }
            let x = appears_at.x - window.top_left.x;
            let y = appears_at.y - window.top_left.y;
            let cell_bit = u64::from(is_alive_in(&cached_rows, cell));
            block[y as usize] |= cell_bit << x;
        }
    }
}

/// Draws `tile` with its top left cell at `top_left` in `block`. If a coordinate is negative, the
/// rows or columns that fall outside the block are left out.
#[inline]
fn draw_tile(tile: &SmallTile, top_left: Coordinate, block: &mut Block) {
    // A positive `y` leaves blank rows above the tile, and a negative `y` clips rows off its top.
    // `x` does the same with columns.
    let blank_rows = top_left.y.max(0) as usize;
    let clipped_rows = (-top_left.y).max(0) as usize;
    let blank_columns = top_left.x.max(0);
    let clipped_columns = (-top_left.x).max(0);
    let tile_rows = &tile.rows()[clipped_rows..];
    for (block_row, tile_row) in block[blank_rows..].iter_mut().zip(tile_rows) {
        *block_row |= (tile_row << blank_columns) >> clipped_columns;
    }
}

fn without_consecutive_repeats(
    positions: impl Iterator<Item = TilePosition>,
) -> impl Iterator<Item = TilePosition> {
    let mut previous = None;
    positions.filter(move |&position| {
        let is_repeat = previous == Some(position);
        previous = Some(position);
        !is_repeat
    })
}

/// A rectangle within a block.
struct BlockRegion {
    rows: Range<usize>,
    /// A bit is set for each column of the rectangle.
    column_mask: u64,
}

impl BlockRegion {
    const EMPTY: Self = Self {
        rows: 0..0,
        column_mask: 0,
    };

    /// The rectangle `cells` must lie within the block, whose top left cell is (0, 0).
    fn new(cells: Rectangle) -> Self {
        let top = cells.top_left.y as usize;
        let bottom = cells.bottom_right.y as usize;
        let last_column = BLOCK_SIDE as i64 - 1;
        let from_left_side = u64::MAX << cells.top_left.x;
        let up_to_right_side = u64::MAX >> (last_column - cells.bottom_right.x);
        Self {
            rows: top..bottom + 1,
            column_mask: from_left_side & up_to_right_side,
        }
    }

    /// The number of alive cells that `block` has in this region.
    fn population(&self, block: &Block) -> u16 {
        block[self.rows.clone()]
            .iter()
            .map(|row| (row & self.column_mask).count_ones() as u16)
            .sum()
    }
}
