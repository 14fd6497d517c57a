//! The kinds of tile: what each holds, and how it is advanced.

mod counted;
mod layered;
mod looked_up;

use gol_core::{Rectangle, Rule, StatePattern};
use gol_kernel::Span;

pub(crate) use counted::Counted;
pub(crate) use layered::Layered;
pub(crate) use looked_up::LookedUp;

use crate::view::{REACH, SIDE, View};

/// Places count from a tile's top left cell. Cells come and go as the layers of a [`StatePattern`].
pub(crate) trait Kind: Send + Sync {
    type Tile: Send + Sync;
    /// What a visit finds. All visits of a step come before any tile changes.
    type Change: Send + Sync;

    /// In one step.
    const MAX_GENERATIONS: usize = REACH;

    fn side(&self) -> usize {
        SIDE
    }

    /// How far a cell sees in so many generations.
    fn reach(&self, generations: usize) -> usize {
        generations
    }

    fn layers(&self, rule: &Rule) -> usize {
        StatePattern::layers_for((rule.number_of_states() - 1) as u8)
    }

    /// Whether even and odd generations follow different rules.
    fn alternates(&self) -> bool {
        false
    }

    fn tile_bytes(&self) -> u64;

    /// What so many threads need besides the tiles.
    fn working_bytes(&self, threads: usize) -> u64;

    /// Roughly, in nanoseconds.
    fn visit_cost(&self) -> u64;

    fn empty(&self) -> Self::Tile;

    /// Adds cells to a layer: rows that start at `corner`, low bit leftmost.
    fn add(&self, tile: &mut Self::Tile, layer: usize, corner: [usize; 2], rows: &[u64]);

    /// Calls `visit` with a corner and the rows that start there, until it has seen every cell of
    /// the layer.
    fn for_each_piece(
        &self,
        tile: &Self::Tile,
        layer: usize,
        visit: impl FnMut([usize; 2], &[u64]),
    );

    /// The smallest rectangle around its cells.
    fn occupied(&self, tile: &Self::Tile) -> Option<Rectangle>;

    /// A rectangle around the cells near which anything can happen, in a step of any length.
    fn unsettled(&self, tile: &Self::Tile) -> Option<Rectangle> {
        self.occupied(tile)
    }

    /// What a step does to the tile, and a rectangle around that, unless it does nothing.
    fn advance(&self, view: &View<'_, Self::Tile>, span: Span)
    -> Option<(Self::Change, Rectangle)>;

    /// The tile afterwards, unless it can be forgotten.
    fn apply(&self, tile: Option<Self::Tile>, change: Self::Change) -> Option<Self::Tile>;
}
