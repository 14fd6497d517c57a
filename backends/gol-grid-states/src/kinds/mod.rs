//! [`TileKind`]: what a square tile of cells holds, and how it is advanced. The rule picks the
//! kind.
//!
//! | Kind | Rules |
//! |---|---|
//! | [`BitLayerKind`] | two states, Generations and History |
//! | [`ByteKind`] | any other rule in which a cell depends only on its eight neighbours |
//! | [`LongRangeKind`] | Larger than Life, in which a cell counts neighbours further away |
//!
//! A *step* advances all the tiles by one or more generations. Computing one tile's step is a
//! *visit*, and the cells in and around the tile that a visit reads are its *window*. A cell is
//! *occupied* if it is not in state 0.
//!
//! Whatever a tile holds, cells go in and come out in *layers* of one bit for each cell, as in a
//! [`StatePattern`]. Layer 0 has the occupied cells, and the other layers have the bits of
//! `state - 1`.

mod bit_layers;
mod bytes;
mod long_range;
mod strips;

use gol_core::{Coordinate, Rectangle, Rule, StatePattern};
use gol_kernel::GenerationSpan;

pub(crate) use bit_layers::BitLayerKind;
pub(crate) use bytes::ByteKind;
pub(crate) use long_range::LongRangeKind;

use crate::window::{MARGIN, TILE_SIDE, Window};

/// The layer that has a bit set for each cell that is not in state 0.
pub(crate) const OCCUPIED_LAYER: usize = 0;

/// The result of a visit that changes a tile.
pub(crate) struct TileChange<Update> {
    pub(crate) update: Update,
    /// A rectangle around all the cells that change.
    pub(crate) changed_area: Rectangle,
}

/// One way to store and advance tiles. All positions are counted from a tile's top left cell.
///
/// The provided methods suit rules in which a cell depends only on its eight neighbours.
pub(crate) trait TileKind: Send + Sync {
    type Tile: Send + Sync;

    /// The new contents of a tile, or of a part of it. A step visits all its tiles before it
    /// [applies](Self::apply) any update, because a visit reads the neighbouring tiles.
    type Update: Send + Sync;

    /// A change spreads one cell in each generation, and a window reaches only [`MARGIN`] cells
    /// past its tile. So a longer step would depend on cells outside the window.
    const MAX_GENERATIONS_PER_STEP: usize = MARGIN;

    /// The width and height of a tile, in cells.
    fn side(&self) -> usize {
        TILE_SIDE
    }

    /// The distance in cells that a change can spread in a step of `generations`.
    fn reach(&self, generations: usize) -> usize {
        generations
    }

    /// The number of layers that are needed for all the states of `rule`.
    fn layer_count(&self, rule: &Rule) -> usize {
        let highest_state = (rule.number_of_states() - 1) as u8;
        StatePattern::layers_for(highest_state)
    }

    /// Whether even and odd generations follow different rules. They can if the rule has B0, which
    /// is birth with no alive neighbours.
    fn alternates(&self) -> bool {
        false
    }

    /// The memory that the cells of one tile take.
    fn tile_bytes(&self) -> u64;

    /// The working memory that visits on this many threads need, besides the tiles.
    fn scratch_bytes(&self, threads: usize) -> u64;

    /// A rough estimate of the time that one visit takes. It decides when to use threads and when
    /// to check for cancellation, and has no effect on the cells.
    fn nanoseconds_per_visit(&self) -> u64;

    fn empty_tile(&self) -> Self::Tile;

    /// Adds cells to one layer of a tile. The lowest bit of the first row is the cell at `offset`.
    fn add_to_layer(&self, tile: &mut Self::Tile, layer: usize, offset: Coordinate, rows: &[u64]);

    /// Goes through all the cells in one layer of a tile, in *strips* of up to 64 columns. Calls
    /// `action` with the top left cell and the rows of each strip.
    fn for_each_strip(
        &self,
        tile: &Self::Tile,
        layer: usize,
        action: impl FnMut(Coordinate, &[u64]),
    );

    /// The smallest rectangle around the tile's occupied cells, or `None` if it has none.
    fn bounding_box(&self, tile: &Self::Tile) -> Option<Rectangle>;

    /// A rectangle around the tile's cells that could cause a change in the next step, whatever the
    /// length of that step. Returns `None` if there are no such cells.
    fn active_area(&self, tile: &Self::Tile) -> Option<Rectangle> {
        self.bounding_box(tile)
    }

    /// Visits the tile in the centre of `window`: computes what the generations of `span` do to it.
    /// Returns `None` if the tile does not change.
    fn advance(
        &self,
        window: &Window<'_, Self::Tile>,
        span: GenerationSpan,
    ) -> Option<TileChange<Self::Update>>;

    /// Returns `tile` with `update` applied. In both the argument and the result, `None` is an
    /// empty tile, which need not be stored.
    fn apply(&self, tile: Option<Self::Tile>, update: Self::Update) -> Option<Self::Tile>;
}
