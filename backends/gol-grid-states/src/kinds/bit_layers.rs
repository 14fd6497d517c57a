//! Tiles for two-state, Generations and History rules, which store each cell as a few bits.
//!
//! A Generations or History rule is a two-state rule with a little extra, such as a count of how
//! long a cell has been dying. So [`LayerKernel`] can run all three kinds with logic gates, on
//! whole rows at once.
//!
//! A tile is 48x48 cells, in *layers* of one bit for each cell. Layer 0 has the cells that are not
//! in state 0, and the other layers have the bits of `state - 1`.

use gol_core::{Coordinate, Rectangle, Rule};
use gol_kernel::{GenerationSpan, LayerKernel};

use super::{OCCUPIED_LAYER, TileChange, TileKind};
use crate::geometry::{BLOCK_SIDE, bounding_box_of_bits};
use crate::window::{NO_BITS, TILE_SIDE, TILE_TO_BLOCK, TileBits, Window};

/// An estimate of the time that one call of `advance` takes.
const NANOSECONDS_PER_VISIT: u64 = 1000;

pub(crate) struct BitLayerKind {
    pub(crate) kernel: LayerKernel,
}

impl TileKind for BitLayerKind {
    /// The bits of each layer.
    type Tile = Box<[TileBits]>;
    /// An update replaces the whole tile.
    type Update = Self::Tile;

    fn layer_count(&self, _: &Rule) -> usize {
        self.kernel.layer_count()
    }

    fn alternates(&self) -> bool {
        self.kernel.has_alternating_rules()
    }

    fn tile_bytes(&self) -> u64 {
        (self.kernel.layer_count() * size_of::<TileBits>()) as u64
    }

    fn scratch_bytes(&self, _threads: usize) -> u64 {
        0
    }

    fn nanoseconds_per_visit(&self) -> u64 {
        NANOSECONDS_PER_VISIT
    }

    fn empty_tile(&self) -> Self::Tile {
        vec![NO_BITS; self.kernel.layer_count()].into_boxed_slice()
    }

    fn add_to_layer(&self, tile: &mut Self::Tile, layer: usize, offset: Coordinate, rows: &[u64]) {
        let tile_rows = &mut tile[layer][offset.y as usize..];
        for (tile_row, row) in tile_rows.iter_mut().zip(rows) {
            *tile_row |= row << offset.x;
        }
    }

    fn for_each_strip(
        &self,
        tile: &Self::Tile,
        layer: usize,
        mut action: impl FnMut(Coordinate, &[u64]),
    ) {
        // Each row of a tile fits in one word, so the whole tile is a single strip.
        action(Coordinate::new(0, 0), &tile[layer]);
    }

    fn bounding_box(&self, tile: &Self::Tile) -> Option<Rectangle> {
        bounding_box_of_bits(&tile[OCCUPIED_LAYER])
    }

    fn advance(
        &self,
        window: &Window<'_, Self::Tile>,
        span: GenerationSpan,
    ) -> Option<TileChange<Self::Tile>> {
        // The tile and its surroundings are run in one block of 64x64 cells for each layer.
        let mut blocks = vec![[0; BLOCK_SIDE]; self.kernel.layer_count()];
        for (layer, block) in blocks.iter_mut().enumerate() {
            window.draw_bits(|tile| &tile[layer], block);
        }
        let clip_area = window.clip_area.shifted(TILE_TO_BLOCK);
        self.kernel.advance_block(&mut blocks, span, clip_area);

        let mut new_tile = self.empty_tile();
        let mut changed_cells = NO_BITS;
        for (layer, new_bits) in new_tile.iter_mut().enumerate() {
            window.copy_centre_bits(&blocks[layer], new_bits);
            let old_bits = match window.centre {
                Some(old_tile) => &old_tile[layer],
                None => &NO_BITS,
            };
            for y in 0..TILE_SIDE {
                changed_cells[y] |= new_bits[y] ^ old_bits[y];
            }
        }
        // If no cell has changed, there is no bounding box, and the result is `None`.
        let changed_area = bounding_box_of_bits(&changed_cells)?;
        Some(TileChange {
            update: new_tile,
            changed_area,
        })
    }

    fn apply(&self, _old_tile: Option<Self::Tile>, new_tile: Self::Tile) -> Option<Self::Tile> {
        let is_empty = new_tile[OCCUPIED_LAYER] == NO_BITS;
        if is_empty { None } else { Some(new_tile) }
    }
}
