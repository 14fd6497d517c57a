//! [`Tiles`]: the square tiles that hold a pattern. This file loads them and counts their memory.
//!
//! A tile is *awake* if cells in or near it have changed. A [*step*](super::step) advances the
//! pattern by one or more generations, and computes only the awake tiles. Computing one tile is a
//! *visit*.
//!
//! Cells are loaded in *layers*, each of which has one bit for each cell, as in a
//! [`StatePattern`](gol_core::StatePattern).

use gol_core::{Block, Canvas, Control, Coordinate, Error, Rectangle, Topology, Universe};
use gol_kernel::GenerationSpan;
use hashbrown::HashMap;

use crate::geometry::{BLOCK_SIDE, column_mask, displacement, for_each_tile_part, square_at};
use crate::kinds::{TileChange, TileKind};

/// An estimate of the memory for a tile's entries in the hash map and in the lists that a step
/// makes.
const BOOKKEEPING_BYTES_PER_TILE: u64 = 512;

/// All the tiles of a pattern. `K` decides what a tile holds, and how it is advanced.
pub(crate) struct Tiles<K: TileKind> {
    pub(super) kind: K,
    pub(super) topology: Topology,
    /// The rectangle of the grid's cells. Along an infinite axis it spans the whole of `i64`.
    pub(super) grid: Rectangle,
    pub(super) layer_count: usize,
    /// Whether the rule can change a cell in state 0 whose neighbours are all in state 0 too.
    pub(super) fills_empty_space: bool,
    /// The tiles, by the position of their top left cells. Empty tiles are not stored.
    pub(super) tiles: HashMap<Coordinate, K::Tile>,
    /// The tiles that the next step must visit. The list is valid only for a step of the length and
    /// parity in `prepared_span`, and is made again for any other step.
    pub(super) awake: Vec<AwakeTile>,
    /// The step that `awake` was listed for: its number of generations, and whether it starts from
    /// an odd generation. It is `None` before the first step.
    pub(super) prepared_span: Option<GenerationSpan>,
    /// The results of the visits that the current step has made so far, in the order of `awake`. A
    /// result is `None` if the tile does not change.
    pub(super) visit_results: Vec<Option<TileChange<K::Update>>>,
}

/// A tile that the next step must visit. If it is still empty, it is not in [`Tiles::tiles`].
pub(super) struct AwakeTile {
    pub(super) top_left: Coordinate,
    /// The tile's cells that are near enough to a change to be affected, as positions on the grid.
    pub(super) affected: Rectangle,
}

impl<K: TileKind> Tiles<K> {
    pub(crate) fn load(kind: K, universe: &Universe, control: &Control) -> Result<Self, Error> {
        let occupied_cells = universe.pattern();
        // Every new engine loads an empty pattern. Skip the memory check for that pattern, so that
        // making an engine does not have to ask the system how much memory it has.
        if !occupied_cells.is_empty() {
            // This low first estimate rejects a huge pattern before any work is done.
            control.check_memory(occupied_cells.block_count() * size_of::<Block>())?;
        }
        occupied_cells.require_range::<Coordinate>()?;

        let mut tiles = Self::empty(kind, universe);
        for (layer, pattern) in universe.states().layers().enumerate() {
            for (top_left, block) in pattern.blocks::<Coordinate>()? {
                control.check_cancelled()?;
                tiles.add_block(layer, top_left, &block);
                tiles.check_memory_between_steps(control)?;
            }
        }
        Ok(tiles)
    }

    /// No tiles, under the rule and on the grid of `universe`.
    fn empty(kind: K, universe: &Universe) -> Self {
        let rule = universe.rule();
        let topology = universe.topology();
        Self {
            layer_count: kind.layer_count(rule),
            kind,
            topology,
            grid: topology.rectangle(),
            fills_empty_space: rule.fills_empty_space(),
            tiles: HashMap::new(),
            awake: Vec::new(),
            prepared_span: None,
            visit_results: Vec::new(),
        }
    }

    /// Adds a block of 64x64 cells to one layer of the tiles that the block overlaps.
    fn add_block(&mut self, layer: usize, block_top_left: Coordinate, block: &Block) {
        let block_cells = square_at(block_top_left, BLOCK_SIDE);
        for_each_tile_part(block_cells, self.kind.side(), |tile_top_left, overlap| {
            let rows = crop(block, block_top_left, overlap);
            // Empty tiles are not stored, so a part with no cells must not create one.
            let is_part_empty = rows.iter().all(|&row| row == 0);
            if is_part_empty {
                return;
            }
            let tile = self
                .tiles
                .entry(tile_top_left)
                .or_insert_with(|| self.kind.empty_tile());
            let offset = displacement(tile_top_left, overlap.top_left);
            self.kind.add_to_layer(tile, layer, offset, &rows);
        });
    }

    pub(super) fn bytes_per_tile(&self) -> u64 {
        self.kind.tile_bytes() + BOOKKEEPING_BYTES_PER_TILE
    }

    /// Fails unless the memory limit allows the stored tiles, and a snapshot of their cells.
    fn check_memory_between_steps(&self, control: &Control) -> Result<(), Error> {
        let visits = 0;
        let threads = 1;
        self.check_memory(visits, threads, control)
    }

    /// Fails unless the memory limit allows a step, and then a snapshot of the cells as a pattern.
    /// The step visits `visits` tiles on `threads` threads.
    pub(super) fn check_memory(
        &self,
        visits: u128,
        threads: usize,
        control: &Control,
    ) -> Result<(), Error> {
        // Each visit may add a tile.
        let max_tiles = self.tiles.len() as u128 + visits;
        if max_tiles == 0 {
            // Nothing is stored or computed, so not even the kernel's scratch memory is needed.
            return Ok(());
        }
        let bytes_per_tile = u128::from(self.bytes_per_tile());
        let stored_bytes = max_tiles * bytes_per_tile;
        let visit_result_bytes = visits * bytes_per_tile;
        let snapshot_bytes = max_tiles * self.snapshot_bytes_per_tile();
        // The results of the visits are dropped before a snapshot is made, so the two never take
        // memory at once.
        let temporary_bytes = snapshot_bytes.max(visit_result_bytes);
        let scratch_bytes = u128::from(self.kind.scratch_bytes(threads));
        control.check_memory(stored_bytes + temporary_bytes + scratch_bytes)
    }

    /// The memory that one tile's cells take in a pattern, which stores each layer in blocks.
    fn snapshot_bytes_per_tile(&self) -> u128 {
        let cells_per_tile = (self.kind.side() as u128).pow(2);
        let cells_per_block = (BLOCK_SIDE as u128).pow(2);
        let bytes_per_block = (self.layer_count * Canvas::BYTES_PER_BLOCK) as u128;
        cells_per_tile * bytes_per_block / cells_per_block
    }
}

/// The cells of `block` that lie in the rectangle `part`, as one word for each row. Bit 0 is the
/// leftmost column of `part`. `part` and `block_top_left` are both positions on the grid.
fn crop(block: &Block, block_top_left: Coordinate, part: Rectangle) -> Vec<u64> {
    let first = displacement(block_top_left, part.top_left);
    let last = displacement(block_top_left, part.bottom_right);
    let columns = column_mask(first.x, last.x);
    block[first.y as usize..=last.y as usize]
        .iter()
        .map(|row| (row & columns) >> first.x)
        .collect()
}
