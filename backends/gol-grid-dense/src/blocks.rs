//! Copies cells between a board and a pattern.
//!
//! A pattern is made of *blocks* of 64x64 cells. A *board* is one rectangle of cells, made of
//! horizontal *bands*, which are grouped into *slabs* (see [`crate::layout`]). Blocks and bands
//! need not line up, so one block may be spread over several bands.

use std::borrow::Borrow;

use gol_core::{Block, Canvas, Control, Coordinate, Error, Pattern, Topology};
use gol_kernel::{Bands, InstructionSet};
use rayon::prelude::*;

use crate::board::Board;
use crate::layout::{BLOCK_SIDE, Layout};

const EMPTY_BLOCK: Block = [0; BLOCK_SIDE];

impl Board {
    /// Makes a board for a pattern that a user supplied. Its coordinates must be within ±2^62.
    pub(crate) fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        let board =
            Self::from_pattern_without_range_check(pattern, topology, instruction_set, control)?;
        // This check comes last, so a pattern that is both too large and too far out is reported as
        // too large.
        pattern.require_range::<Coordinate>()?;
        Ok(board)
    }

    /// Like [`from_pattern`](Self::from_pattern), but also accepts cells past ±2^62. A later
    /// generation of a pattern may have drifted that far.
    pub(crate) fn from_pattern_without_range_check(
        pattern: &Pattern,
        topology: Topology,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        topology.require_fit(pattern)?;
        let bounds = pattern.bounds();
        let layout = Layout::new(topology, bounds.as_ref(), instruction_set, control)?;
        let mut board = Self::empty(layout)?;
        board.fill(|| pattern.blocks::<Coordinate>(), control)?;
        Ok(board)
    }

    /// Draws blocks on an empty board. `list_blocks` returns the top left cell and the contents of
    /// every block. Each slab calls it separately, so that the slabs can be filled in parallel.
    pub(crate) fn fill<B, Blocks>(
        &mut self,
        list_blocks: impl Fn() -> Result<Blocks, Error> + Sync,
        control: &Control,
    ) -> Result<(), Error>
    where
        B: Borrow<Block>,
        Blocks: Iterator<Item = (Coordinate, B)>,
    {
        let layout = self.layout;
        let fill_one = |(slab, bands)| fill_slab(&layout, slab, bands, list_blocks()?, control);
        layout.with_threads(control, |is_in_pool| {
            if is_in_pool {
                self.slabs.par_iter_mut().enumerate().try_for_each(fill_one)
            } else {
                self.slabs.iter_mut().enumerate().try_for_each(fill_one)
            }
        })
    }

    pub(crate) fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let mut canvas = Canvas::new(control);
        for (top_left, block) in self.blocks() {
            canvas.draw(top_left, &block)?;
        }
        canvas.finish()
    }

    /// The board cut into blocks, each with the position of its top left cell. Every alive cell is
    /// in exactly one block.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Coordinate, Block)> {
        (0..self.layout.slab_count).flat_map(|slab| self.blocks_of_slab(slab))
    }

    /// Those of the [`blocks`](Self::blocks) that come from one slab.
    pub(crate) fn blocks_of_slab(&self, slab: usize) -> impl Iterator<Item = (Coordinate, Block)> {
        (0..self.layout.band_height)
            .step_by(BLOCK_SIDE)
            .flat_map(move |first_row| self.blocks_from_row(slab, first_row))
    }

    /// Cuts 64 rows of each band of a slab into blocks, and gives the blocks that are not empty.
    /// The rows start at `first_row`, and are fewer if the band ends sooner.
    fn blocks_from_row(
        &self,
        slab: usize,
        first_row: usize,
    ) -> impl Iterator<Item = (Coordinate, Block)> {
        let layout = &self.layout;
        let band_count = layout.bands_per_slab();
        let row_count = (layout.band_height - first_row).min(BLOCK_SIDE);

        // The rows are read into a buffer of words. In each row, the word at `word_index` holds 64
        // cells of band `word_index % band_count`, starting at x =
        // `64 * (word_index / band_count)`. So the words at one `word_index`, taken from every row,
        // make a block.
        let words_per_row = layout.width.div_ceil(BLOCK_SIDE) * band_count;
        let mut buffer = vec![0; row_count * words_per_row];
        for (row, words) in (first_row..).zip(buffer.chunks_mut(words_per_row)) {
            self.slabs[slab].read_row(row, words);
        }

        (0..words_per_row).filter_map(move |word_index| {
            let band = word_index % band_count;
            // The layout makes the last bands overlap earlier ones, so that they fit on the board.
            // The shared rows belong to the earlier band, and are left out here.
            let first_owned_row = layout.first_owned_row(slab, band);
            let skipped_rows = first_owned_row.saturating_sub(first_row).min(row_count);
            let mut block = EMPTY_BLOCK;
            for (block_row, buffer_row) in block.iter_mut().zip(skipped_rows..row_count) {
                *block_row = buffer[buffer_row * words_per_row + word_index];
            }
            if block == EMPTY_BLOCK {
                return None;
            }
            let x = (word_index / band_count) * BLOCK_SIDE;
            let y = layout.band_top(slab, band) + first_row + skipped_rows;
            Some((layout.board_to_grid(x as isize, y as isize), block))
        })
    }
}

/// Goes through all the `blocks`, and draws the rows that fall in the `bands` of one slab.
fn fill_slab<B: Borrow<Block>>(
    layout: &Layout,
    slab: usize,
    bands: &mut Bands,
    blocks: impl Iterator<Item = (Coordinate, B)>,
    control: &Control,
) -> Result<(), Error> {
    for (top_left, block) in blocks {
        control.check_cancelled()?;
        let x_on_board = top_left.x - layout.top_left.x;
        let y_on_board = top_left.y - layout.top_left.y;
        for band in 0..layout.bands_per_slab() {
            // These three are counted in rows from the top of the band.
            let block_top = y_on_board - layout.band_top(slab, band) as i64;
            let overlap_start = block_top.max(0);
            let overlap_end = (block_top + BLOCK_SIDE as i64).min(layout.band_height as i64);
            if overlap_start < overlap_end {
                let start_in_block = (overlap_start - block_top) as usize;
                let end_in_block = (overlap_end - block_top) as usize;
                let rows = &block.borrow()[start_in_block..end_in_block];
                bands.draw(band, overlap_start as usize, x_on_board as isize, rows);
            }
        }
    }
    // This converts what was drawn into the order of bits that the kernel works on.
    bands.finish_drawing();
    Ok(())
}
