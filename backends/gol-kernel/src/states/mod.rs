//! The kernel for any rule on the 3x3 neighbourhood, with a byte for the state of each cell.
//!
//! A rule can define as many as 256^9 neighbourhoods, but a pattern meets only thousands of them.
//! So nothing is tabulated beforehand. The rule is asked about each neighbourhood when it first
//! occurs, and a [cache] keeps the answers.

mod cache;

use std::fmt;
use std::sync::Arc;

use gol_core::{Block, Error, Rectangle, Rule, StateBlock};

use crate::block::{BLOCK_SIDE, block_mask};
use cache::{TransitionCache, is_neighbour};

const CELLS_PER_BLOCK: usize = BLOCK_SIDE * BLOCK_SIDE;
/// The number of cells between the edge of a block and the middle 48x48 cells that are advanced.
const BLOCK_MARGIN: usize = 8;
/// The positions of the four diagonal neighbours in the 3x3 square, in reading order.
const DIAGONAL_POSITIONS: [usize; 4] = [0, 2, 6, 8];

/// A rule on the 3x3 neighbourhood with any number of states, ready to run.
///
/// ```
/// // In WireWorld an electron has a head (1) and a tail (2), and travels along a wire (3).
/// let kernel = gol_kernel::StateKernel::new(&"WireWorld".parse()?)?;
/// let rows = [[0, 0, 0, 0], [2, 1, 3, 3], [0, 0, 0, 0], [0, 0, 0, 0]];
/// assert_eq!(kernel.next_middle(rows), [[2, 1], [0, 0]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct StateKernel {
    cache: Arc<TransitionCache>,
    /// Whether the rule depends on any diagonal neighbour.
    has_diagonals: bool,
}

impl StateKernel {
    /// The bytes of memory that a kernel's cache takes. Kernels for the same rule may share one.
    pub const CACHE_BYTES: usize = TransitionCache::BYTES;

    /// The kernel for a rule that has a [`Transition`](gol_core::Transition).
    ///
    /// Some rules make cells appear in empty space. For those, [`Kernel`](crate::Kernel) works on
    /// each cell's difference from the background, but this kernel always works on the true states.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other rule.
    pub fn new(rule: &Rule) -> Result<Self, Error> {
        let Some(transition) = rule.as_transition() else {
            return Err(Error::UnsupportedRule(rule.clone()));
        };
        let has_diagonals = DIAGONAL_POSITIONS
            .into_iter()
            .any(|position| is_neighbour(&transition, position));
        Ok(Self {
            cache: TransitionCache::shared(transition),
            has_diagonals,
        })
    }

    /// Whether the rule depends on the cell that is `dx` to the right of a cell and `dy` below it.
    /// Both must be -1, 0 or 1. A cell always depends on itself.
    pub fn depends_on(&self, dx: isize, dy: isize) -> bool {
        let position = 3 * (dy + 1) + (dx + 1);
        (dx, dy) == (0, 0) || is_neighbour(self.cache.rule(), position as usize)
    }

    /// Advances a square of 4x4 cells by one generation, and returns the 2x2 cells in its middle.
    #[inline]
    pub fn next_middle(&self, cells: [[u8; 4]; 4]) -> [[u8; 2]; 2] {
        let rows = cells.map(u32::from_le_bytes);
        let next_state = |left: usize, top: usize| {
            // This shift brings column `left` into the low byte.
            let row = |y: usize| rows[y] >> (8 * left);
            self.cache.next_state(row(top), row(top + 1), row(top + 2))
        };
        [
            [next_state(0, 0), next_state(1, 0)],
            [next_state(0, 1), next_state(1, 1)],
        ]
    }

    /// Advances the middle 48x48 cells of a 64x64 block in place, by up to 8 generations. The other
    /// cells become invalid. Cells outside `bounds` do not change. In `bounds`, the block's top
    /// left cell is (0, 0).
    ///
    /// On entry, `changed` must have the cells that changed in the previous generation, because
    /// only those cells and their neighbours are computed. On return, it has the cells that changed
    /// in the last generation that was run.
    ///
    /// # Panics
    /// If there are more than 8 generations.
    pub fn advance_block(
        &self,
        cells: &mut StateBlock,
        changed: &mut Block,
        generations: usize,
        bounds: Rectangle,
    ) {
        assert!(generations <= BLOCK_MARGIN);
        let cells = cells.as_flattened_mut();
        let in_bounds = block_mask(bounds);
        let mut index_buffer = [0u16; CELLS_PER_BLOCK];
        let mut next_states = [0u8; CELLS_PER_BLOCK];

        // Each generation skips a border that is one cell wider than the previous one. The last
        // generation must compute just the middle, so its border is `BLOCK_MARGIN`.
        let first_border = BLOCK_MARGIN + 1 - generations;
        for border in first_border..=BLOCK_MARGIN {
            let indices = self.list_candidates(changed, &in_bounds, border, &mut index_buffer);
            for (&index, next_state) in indices.iter().zip(&mut next_states) {
                *next_state = self.next_state_in_block(cells, usize::from(index));
            }
            store_states(cells, indices, &next_states, changed);
        }
    }

    /// Lists the cells that may change in this generation: those that have just changed, and their
    /// neighbours. Cells within `border` of the block's edge, or not `in_bounds`, are left out.
    ///
    /// Each cell is given as the index `64 * y + x`. The list is the start of `buffer`.
    #[inline(always)]
    fn list_candidates<'a>(
        &self,
        changed: &Block,
        in_bounds: &Block,
        border: usize,
        buffer: &'a mut [u16; CELLS_PER_BLOCK],
    ) -> &'a [u16] {
        let diagonal_mask = if self.has_diagonals { u64::MAX } else { 0 };
        let inner_columns = (u64::MAX << border) & (u64::MAX >> border);
        let mut count = 0;
        for y in border..BLOCK_SIDE - border {
            let above_or_below = changed[y - 1] | changed[y + 1];
            // A change in this row also affects the cells to its left and right. A change in the
            // row above or below does so only if the rule has diagonal neighbours.
            let spreads_sideways = changed[y] | (above_or_below & diagonal_mask);
            let affected = above_or_below
                | spreads_sideways
                | (spreads_sideways << 1)
                | (spreads_sideways >> 1);
            let mut remaining = affected & inner_columns & in_bounds[y];
            while remaining != 0 {
                let x = remaining.trailing_zeros() as u16;
                // The `%` changes nothing, but it removes a bounds check.
                buffer[count % CELLS_PER_BLOCK] = (BLOCK_SIDE * y) as u16 + x;
                count += 1;
                // Clear the lowest set bit.
                remaining &= remaining - 1;
            }
        }
        &buffer[..count]
    }

    /// The next state of `cells[index]`. `cells` holds one or more 64x64 blocks, row by row.
    ///
    /// # Panics
    /// May panic if the cell is on the edge of its block, where the answer has no meaning.
    #[inline(always)]
    pub fn next_state_in_block(&self, cells: &[u8], index: usize) -> u8 {
        /// The number of cells from a cell's north-west neighbour to its south-east neighbour.
        const NEARBY_LEN: usize = 2 * BLOCK_SIDE + 3;

        let north_west = index - (BLOCK_SIDE + 1);
        let nearby: &[u8; NEARBY_LEN] = cells[north_west..]
            .first_chunk()
            .expect("the cell is not on the edge");
        let above = read_four_cells(nearby, 0);
        let middle = read_four_cells(nearby, BLOCK_SIDE);
        // Each read takes four cells, though only three are needed. In the row below, the fourth
        // could be past the end of the block. So this read starts one cell early, and the shift
        // drops its first cell.
        let below = read_four_cells(nearby, 2 * BLOCK_SIDE - 1) >> 8;
        self.cache.next_state(above, middle, below)
    }
}

/// The states of the four cells from `start` on, with the first in the low byte.
#[inline(always)]
fn read_four_cells(cells: &[u8], start: usize) -> u32 {
    let states = cells[start..].first_chunk().expect("four cells are left");
    u32::from_le_bytes(*states)
}

/// Gives the cell at each of the `indices` its next state, and sets `changed` to exactly those
/// cells whose state is different.
#[inline(always)]
fn store_states(cells: &mut [u8], indices: &[u16], next_states: &[u8], changed: &mut Block) {
    *changed = [0; BLOCK_SIDE];
    for (&index, &next_state) in indices.iter().zip(next_states) {
        // The `%` changes nothing, but it removes the bounds checks.
        let index = usize::from(index) % CELLS_PER_BLOCK;
        let has_changed = cells[index] != next_state;
        cells[index] = next_state;
        // An `if` here would often be mispredicted.
        changed[index / BLOCK_SIDE] |= u64::from(has_changed) << (index % BLOCK_SIDE);
    }
}

impl fmt::Debug for StateKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateKernel").finish_non_exhaustive()
    }
}
