//! Tiles that store each cell's state as a byte. They can run any rule in which a cell depends only
//! on its eight neighbours, such as one that a rule file defines.
//!
//! [`StateKernel`] looks up the next state of one cell at a time, which is slow. But a cell can
//! change only if it or a neighbour changed in the generation before. So a tile also records which
//! cells changed last, and only those cells and their neighbours are looked up.
//!
//! A tile is loaded and read in *layers*, which have one bit for each cell. Layer 0, the *occupied*
//! layer, has the cells that are not in state 0. Layers 1, 2, 3 and so on have the bits of
//! `state - 1`, from the lowest.

use std::ops::BitXorAssign;

use gol_core::{Coordinate, Rectangle, StateBlock, StatePattern};
use gol_kernel::{GenerationSpan, StateKernel};

use super::{OCCUPIED_LAYER, TileChange, TileKind};
use crate::geometry::{
    BLOCK_SIDE, bounding_box_of_bits, columns_with_set_bits, count_bits, displacement, union_of,
};
use crate::window::{MARGIN, NO_BITS, TILE_SIDE, TILE_TO_BLOCK, TileBits, Window, WindowPart};

/// An estimate of the time that it takes to advance one tile by one step.
const NANOSECONDS_PER_VISIT: u64 = 4000;

/// The length of one row of [`TileStates`], in `u64`s.
const WORDS_PER_ROW: usize = TILE_SIDE / size_of::<u64>();

/// The state of each cell of a tile, in rows from the top.
type TileStates = [[u8; TILE_SIDE]; TILE_SIDE];

pub(crate) struct ByteKind {
    pub(crate) kernel: StateKernel,
    /// Whether the rule can change a cell in state 0 whose neighbours are all in state 0 too.
    pub(crate) fills_empty_space: bool,
}

pub(crate) struct ByteTile {
    states: TileStates,
    /// The cells that changed in the last generation. After loading, these are all the cells that
    /// are not in state 0.
    last_changed: TileBits,
}

const EMPTY_TILE: ByteTile = ByteTile {
    states: [[0; TILE_SIDE]; TILE_SIDE],
    last_changed: NO_BITS,
};

/// Positions are counted from the tile's top left cell.
impl ByteTile {
    /// The first cell and the states of each row that has a cell in any state but 0.
    pub(crate) fn occupied_rows(&self) -> impl Iterator<Item = (Coordinate, &[u8])> {
        (0..)
            .zip(&self.states)
            .filter(|(_, row)| **row != [0; TILE_SIDE])
            .map(|(y, row)| (Coordinate::new(0, y), row.as_slice()))
    }

    /// The cells that changed in the last generation.
    pub(crate) fn changed_cells(&self) -> impl Iterator<Item = Coordinate> {
        Coordinate::new(0, 0).cells_in_rows(self.last_changed)
    }

    pub(crate) fn change_count(&self) -> usize {
        count_bits(&self.last_changed) as usize
    }
}

impl TileKind for ByteKind {
    type Tile = Box<ByteTile>;
    /// An update replaces the whole tile.
    type Update = Self::Tile;

    fn tile_bytes(&self) -> u64 {
        size_of::<ByteTile>() as u64
    }

    fn scratch_bytes(&self, _threads: usize) -> u64 {
        StateKernel::CACHE_BYTES as u64
    }

    fn nanoseconds_per_visit(&self) -> u64 {
        NANOSECONDS_PER_VISIT
    }

    fn empty_tile(&self) -> Self::Tile {
        Box::new(EMPTY_TILE)
    }

    fn add_to_layer(&self, tile: &mut Self::Tile, layer: usize, offset: Coordinate, rows: &[u64]) {
        // The occupied layer adds 1 to a cell's state. The other layers add the bits of
        // `state - 1`, which are worth 1, 2, 4 and so on.
        let weight: u8 = if layer == OCCUPIED_LAYER {
            1
        } else {
            1 << (layer - 1)
        };
        let left = offset.x as usize;
        let top = offset.y as usize;
        for (y, &row) in (top..).zip(rows) {
            tile.last_changed[y] |= row << left;
            let states = &mut tile.states[y];
            let mut remaining_cells = row;
            while remaining_cells != 0 {
                let x = left + remaining_cells.trailing_zeros() as usize;
                states[x] += weight;
                // This clears the lowest set bit.
                remaining_cells &= remaining_cells - 1;
            }
        }
    }

    fn for_each_strip(
        &self,
        tile: &Self::Tile,
        layer: usize,
        mut action: impl FnMut(Coordinate, &[u64]),
    ) {
        // A strip has one `u64` for each row, so one strip covers the whole tile.
        let rows = tile.states.each_ref().map(|row| row_of_layer(row, layer));
        action(Coordinate::new(0, 0), &rows);
    }

    fn bounding_box(&self, tile: &Self::Tile) -> Option<Rectangle> {
        bounding_box_of_non_zero(&tile.states)
    }

    fn active_area(&self, tile: &Self::Tile) -> Option<Rectangle> {
        bounding_box_of_bits(&tile.last_changed)
    }

    fn advance(
        &self,
        window: &Window<'_, Self::Tile>,
        span: GenerationSpan,
    ) -> Option<TileChange<Self::Tile>> {
        // The window is the tile and its surroundings, which together fill a block of 64x64 cells.
        // If the rule fills empty space, every cell must be looked up, so all count as changed.
        let assumed_changes = if self.fills_empty_space { u64::MAX } else { 0 };
        let mut last_changed = [assumed_changes; BLOCK_SIDE];
        window.draw_bits(|tile| &tile.last_changed, &mut last_changed);
        let changed_columns = columns_with_set_bits(&last_changed);
        if changed_columns == 0 {
            return None;
        }
        let mut states = [[0; BLOCK_SIDE]; BLOCK_SIDE];
        for part in &window.parts {
            draw_states(part, &mut states);
        }
        self.kernel.advance_block(
            &mut states,
            &mut last_changed,
            span.generations(),
            window.clip_area.shifted(TILE_TO_BLOCK),
        );

        let mut new_tile = self.empty_tile();
        copy_centre_states(&states, window.on_grid, &mut new_tile.states);
        window.copy_centre_bits(&last_changed, &mut new_tile.last_changed);
        let old_tile = match window.centre {
            Some(old_tile) => old_tile,
            None => &EMPTY_TILE,
        };
        let changed_area = bounding_box_of_changes(old_tile, &new_tile)?;
        Some(TileChange {
            update: new_tile,
            changed_area,
        })
    }

    fn apply(&self, _old_tile: Option<Self::Tile>, new_tile: Self::Tile) -> Option<Self::Tile> {
        // A tile that has only just become empty is kept, because its neighbours need its
        // `last_changed`.
        let is_empty = new_tile.last_changed == NO_BITS && new_tile.states == EMPTY_TILE.states;
        if is_empty { None } else { Some(new_tile) }
    }
}

/// Copies the states of one part of a window to where they appear in `block`.
fn draw_states(part: &WindowPart<'_, Box<ByteTile>>, block: &mut StateBlock) {
    let first_in_tile = displacement(part.tile_top_left, part.cells.top_left);
    let last_in_tile = displacement(part.tile_top_left, part.cells.bottom_right);
    let first_in_block = part.cells.shifted(TILE_TO_BLOCK).top_left;
    let tile_rows = &part.tile.states[first_in_tile.y as usize..=last_in_tile.y as usize];
    let block_rows = &mut block[first_in_block.y as usize..];

    let mut copy_columns = |count: usize| {
        for (block_row, tile_row) in block_rows.iter_mut().zip(tile_rows) {
            let source = &tile_row[first_in_tile.x as usize..][..count];
            block_row[first_in_block.x as usize..][..count].copy_from_slice(source);
        }
    };
    // The arms do the same thing, but a copy of constant length compiles to a few instructions
    // instead of a call.
    match part.cells.width() as usize {
        MARGIN => copy_columns(MARGIN),
        TILE_SIDE => copy_columns(TILE_SIDE),
        width => copy_columns(width),
    }
}

/// Copies the tile in the centre of `block` to `states`, which must be all zero. Cells beyond the
/// grid's edges are left out: `on_grid` is the part of the tile to keep, in the tile's coordinates.
#[inline]
fn copy_centre_states(block: &StateBlock, on_grid: Rectangle, states: &mut TileStates) {
    let first = on_grid.top_left;
    let last = on_grid.bottom_right;
    let is_cut_by_edge = on_grid.width() < TILE_SIDE as u64;
    for y in first.y as usize..=last.y as usize {
        states[y].copy_from_slice(&block[MARGIN + y][MARGIN..MARGIN + TILE_SIDE]);
        if is_cut_by_edge {
            states[y][..first.x as usize].fill(0);
            states[y][last.x as usize + 1..].fill(0);
        }
    }
}

/// The smallest rectangle around the cells whose state or `last_changed` bit differs between two
/// tiles, or `None` if the tiles are equal.
#[inline]
fn bounding_box_of_changes(old: &ByteTile, new: &ByteTile) -> Option<Rectangle> {
    // An exclusive "or" is non-zero exactly where its two operands differ.
    let mut states_xor = new.states;
    xor_with(states_xor.as_flattened_mut(), old.states.as_flattened());
    let mut last_changed_xor = new.last_changed;
    xor_with(&mut last_changed_xor, &old.last_changed);
    union_of([
        bounding_box_of_non_zero(&states_xor),
        bounding_box_of_bits(&last_changed_xor),
    ])
}

#[inline(always)]
fn xor_with<T: BitXorAssign + Copy>(items: &mut [T], others: &[T]) {
    for (item, &other) in items.iter_mut().zip(others) {
        *item ^= other;
    }
}

/// The smallest rectangle around the non-zero bytes of `states`, or `None` if there are none.
fn bounding_box_of_non_zero(states: &TileStates) -> Option<Rectangle> {
    // Find the non-empty columns and rows by ORing their bytes together, eight bytes at a time.
    let rows: [[u64; WORDS_PER_ROW]; TILE_SIDE] = bytemuck::cast(*states);
    let mut column_unions = [0; WORDS_PER_ROW];
    let mut row_unions = [0; TILE_SIDE];
    for (row, row_union) in rows.iter().zip(&mut row_unions) {
        for (word, column_union) in row.iter().zip(&mut column_unions) {
            *column_union |= word;
            *row_union |= word;
        }
    }
    // Draw a cell wherever a non-empty row crosses a non-empty column. Those cells have the same
    // bounding box as the non-zero bytes.
    let column_bytes: [u8; TILE_SIDE] = bytemuck::cast(column_unions);
    let non_empty_columns = non_zero_bits(&column_bytes);
    let crossings = row_unions.map(|union| if union == 0 { 0 } else { non_empty_columns });
    bounding_box_of_bits(&crossings)
}

/// A word in which bit `i` is set if byte `i` is not zero.
#[inline]
fn non_zero_bits(bytes: &[u8; TILE_SIDE]) -> u64 {
    // The occupied layer has a bit set for each state that is not 0.
    row_of_layer(bytes, OCCUPIED_LAYER)
}

/// The cells of one row of a tile that are in `layer`, with the lowest bit leftmost.
fn row_of_layer(states: &[u8; TILE_SIDE], layer: usize) -> u64 {
    let mut padded_states = [0; BLOCK_SIDE];
    padded_states[..TILE_SIDE].copy_from_slice(states);
    // An empty row is common, and is quicker to detect than to convert.
    if padded_states == [0; BLOCK_SIDE] {
        return 0;
    }
    StatePattern::row_of_layer(&padded_states, layer)
}
