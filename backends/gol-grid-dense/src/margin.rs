//! Keeps an empty margin between the alive cells and the edges of the board, on an infinite grid.
//!
//! A pattern spreads by at most one cell in a generation. So a margin of `n` cells is safe for `n`
//! generations, and only then needs to be measured again. If it has become too narrow, the pattern
//! is moved to a new board.
//!
//! The *board* is the rectangle of cells that is stored. A *pass* runs the whole board for
//! several generations. The board's rows are cut into *bands*, and a *slab* is the bands that one
//! thread works on together. See [`crate::layout`].

use gol_core::{Block, Control, Coordinate, Error};
use rayon::prelude::*;

use crate::board::{ALWAYS_SAFE, Board};
use crate::layout::{BLOCK_SIDE, Layout, MAX_GENERATIONS_PER_PASS};

/// A margin of this many cells is wide enough for any pass. A board with less is replaced.
const MIN_MARGIN: u64 = MAX_GENERATIONS_PER_PASS as u64;

/// The top left cells and the contents of some blocks of 64x64 cells.
type BlockList = Vec<(Coordinate, Block)>;

impl Board {
    /// Makes sure that the margin is wide enough for one pass, by moving to a new board if needed.
    pub(crate) fn ensure_margin(&mut self, control: &Control) -> Result<(), Error> {
        let longest_pass = self.layout.max_generations_per_pass() as u64;
        if self.safe_generations >= longest_pass {
            return Ok(());
        }
        // `safe_generations` assumed the fastest possible growth, so the true margin may be wider.
        self.safe_generations = self.measure_margin();
        if self.safe_generations < MIN_MARGIN {
            *self = self.copy_to_new_board(control)?;
            self.safe_generations = self.measure_margin();
        }
        Ok(())
    }

    /// The distance in cells from the alive cells to the nearest edge of the board that is not also
    /// an edge of the grid. Returns [`ALWAYS_SAFE`] if there is no such edge, or no alive cell.
    fn measure_margin(&self) -> u64 {
        let Some(alive) = self.bounding_box() else {
            return ALWAYS_SAFE;
        };
        let layout = &self.layout;
        let last_column = layout.width as isize - 1;
        let last_row = layout.height as isize - 1;
        let board_bottom_right = layout.board_to_grid(last_column, last_row);

        let mut margin = ALWAYS_SAFE;
        let is_infinitely_wide = layout.topology.columns().is_none();
        if is_infinitely_wide {
            let left = alive.top_left.x - layout.top_left.x;
            let right = board_bottom_right.x - alive.bottom_right.x;
            margin = margin.min(left.min(right) as u64);
        }
        let is_infinitely_tall = layout.topology.rows().is_none();
        if is_infinitely_tall {
            let top = alive.top_left.y - layout.top_left.y;
            let bottom = board_bottom_right.y - alive.bottom_right.y;
            margin = margin.min(top.min(bottom) as u64);
        }
        margin
    }

    /// Returns a board with the same alive cells, and a fresh margin around them.
    fn copy_to_new_board(&self, control: &Control) -> Result<Self, Error> {
        let old_layout = &self.layout;
        let new_layout = Layout::new(
            old_layout.topology,
            self.bounds().as_ref(),
            old_layout.instruction_set,
            control,
        )?;
        let reading_threads = control.threads().min(old_layout.slab_count) as u128;
        let copying_bytes =
            old_layout.snapshot_bytes() + reading_threads * old_layout.read_buffer_bytes();
        control
            .check_memory(old_layout.board_bytes() + copying_bytes + new_layout.board_bytes())?;

        let blocks_by_slab = self.read_all_slabs(control);
        let list_blocks = || {
            let blocks = blocks_by_slab.iter().flatten();
            Ok(blocks.map(|(top_left, block)| (*top_left, block)))
        };
        let mut new_board = Self::empty(new_layout)?;
        // The move cannot be cancelled: it takes only as long as a few passes, and to stop halfway
        // would waste that work. It needs no memory limit, because its memory was checked above.
        let uninterruptible = Control::new()
            .with_threads(control.threads())
            .with_memory_limit(u64::MAX);
        new_board.fill(list_blocks, &uninterruptible)?;
        Ok(new_board)
    }

    fn read_all_slabs(&self, control: &Control) -> Vec<BlockList> {
        let slabs = 0..self.layout.slab_count;
        let read_one = |slab| self.read_slab(slab);
        self.layout.with_threads(control, |is_in_pool| {
            if is_in_pool {
                slabs.into_par_iter().map(read_one).collect()
            } else {
                slabs.map(read_one).collect()
            }
        })
    }

    fn read_slab(&self, slab: usize) -> BlockList {
        let layout = &self.layout;
        let max_blocks_per_band =
            layout.width.div_ceil(BLOCK_SIDE) * layout.band_height.div_ceil(BLOCK_SIDE);
        let mut blocks = Vec::with_capacity(max_blocks_per_band * layout.bands_per_slab());
        blocks.extend(self.blocks_of_slab(slab));
        blocks
    }
}
