//! The stages that the HashLife [`recursion`](super::recursion) takes a batch of squares through.
//!
//! A square's *result* is its middle, some generations later. It is found by advancing nine
//! overlapping half-size squares, and then four that are made of their results. The nine are named
//! after where they lie:
//!
//! ```text
//!   nw    north   ne
//!   west  centre  east
//!   sw    south   se
//! ```
//!
//! Each stage builds the smaller squares for the whole batch, and then *interns* them together,
//! which finds their ids. The recursion ends at *blocks*, which are squares of four leaves. A
//! *kernel* advances their cells directly. [`store`](crate::store) defines the other terms for the
//! quadtree.

use std::mem;

use gol_core::Error;
use gol_kernel::GenerationSpan;

use crate::base_case::BaseCase;
use crate::leaf::{LeafWords, WORDS_PER_LEAF};
use crate::store::{BLOCK_LEVEL_INDEX, EMPTY, Id, Quadrants, SubQuadrants, Tables, prefetch_entry};

/// The number of blocks that are passed to the kernel at once. It is a multiple of every kernel's
/// number of SIMD lanes, and small enough for the cells to stay in the first-level cache.
const BLOCKS_PER_KERNEL_CALL: usize = 16;

const LEAVES_PER_BLOCK: usize = 4;
const EMPTY_LEAF: LeafWords = [0; WORDS_PER_LEAF];

/// The inputs, outputs and working space of the stages. They are reused, so that a stage does not
/// need to allocate.
#[derive(Default)]
pub(super) struct StageBuffers {
    /// The squares for the next call of the recursion to advance.
    pub(super) requested: Vec<Id>,
    /// The ids of the squares that were interned last. After a final stage, they are the results.
    pub(super) ids: Vec<Id>,
    /// The quadrants of each square in the batch.
    quadrants: Vec<Quadrants>,
    /// The quadrants of those quadrants. There are four items for each square in the batch.
    sub_quadrants: Vec<Quadrants>,
    /// The branches that are about to be interned.
    new_branches: Vec<Quadrants>,
    /// The kernel's input: the four leaves of each block.
    block_cells: Vec<[LeafWords; LEAVES_PER_BLOCK]>,
    /// The kernel's output: the leaves that are about to be interned.
    new_leaves: Vec<LeafWords>,
}

impl StageBuffers {
    /// Makes `square` the only square in `requested`.
    #[inline]
    pub(super) fn request_one(&mut self, square: Id) {
        self.requested.clear();
        self.requested.push(square);
    }

    /// The first stage: fills `requested` with nine overlapping squares for each of `squares`,
    /// which are at `level_index`.
    #[inline]
    pub(super) fn request_nine_squares(
        &mut self,
        tables: &mut Tables,
        level_index: usize,
        squares: &[Id],
    ) -> Result<(), Error> {
        // Four of the nine are the quadrants, which have ids already. Only the five squares between
        // them need to be built.
        self.list_sub_quadrants(tables, level_index, squares)?;
        let sub_quadrants: &[SubQuadrants] = bytemuck::cast_slice(&self.sub_quadrants);
        refill(
            &mut self.new_branches,
            sub_quadrants.iter(),
            SubQuadrants::squares_between_quadrants,
        );
        self.intern_new_branches(tables, level_index - 1)?;

        // The nine parts of each square stay next to each other in the list.
        let (groups_of_five, _) = self.ids.as_chunks::<5>();
        let groups = self.quadrants.iter().zip(groups_of_five);
        refill(&mut self.requested, groups, |(quadrants, between)| {
            nine_in_reading_order(*quadrants, *between)
        });
        Ok(())
    }

    /// The second stage: joins each group of nine `results` into four overlapping squares at
    /// `level_index`, and fills `requested` with those squares.
    #[inline]
    pub(super) fn request_four_squares(
        &mut self,
        tables: &mut Tables,
        level_index: usize,
        results: &[Id],
    ) -> Result<(), Error> {
        let (groups_of_nine, _) = results.as_chunks::<9>();
        refill(
            &mut self.new_branches,
            groups_of_nine.iter(),
            four_overlapping_squares,
        );
        self.intern_new_branches(tables, level_index)?;
        mem::swap(&mut self.requested, &mut self.ids);
        Ok(())
    }

    /// The final stage: joins each group of four `results` into one square at `level_index`, and
    /// fills `ids` with those squares.
    #[inline]
    pub(super) fn join_four_results(
        &mut self,
        tables: &mut Tables,
        level_index: usize,
        results: &[Id],
    ) -> Result<(), Error> {
        let (groups_of_four, _) = results.as_chunks::<4>();
        let joined = groups_of_four.iter().copied().map(Quadrants::from_array);
        self.new_branches.clear();
        self.new_branches.extend(joined);
        self.intern_new_branches(tables, level_index)
    }

    /// The only stage for a step of zero generations: fills `ids` with the middles of `squares`,
    /// which are at `level_index` and are larger than blocks.
    #[inline]
    pub(super) fn find_middles(
        &mut self,
        tables: &mut Tables,
        level_index: usize,
        squares: &[Id],
    ) -> Result<(), Error> {
        self.list_sub_quadrants(tables, level_index, squares)?;
        let sub_quadrants: &[SubQuadrants] = bytemuck::cast_slice(&self.sub_quadrants);
        self.new_branches.clear();
        self.new_branches
            .extend(sub_quadrants.iter().map(SubQuadrants::middle));
        self.intern_new_branches(tables, level_index - 1)
    }

    /// The only stage for blocks: runs the kernel on their cells, and fills `ids` with the results.
    pub(super) fn advance_blocks(
        &mut self,
        tables: &mut Tables,
        base_case: &BaseCase,
        blocks: &[Id],
        span: GenerationSpan,
    ) -> Result<(), Error> {
        tables.list_quadrants(BLOCK_LEVEL_INDEX, blocks, &mut self.quadrants)?;
        let leaf_ids: &[Id] = bytemuck::cast_slice(&self.quadrants);
        let leaf_table = tables.leaves.entries();
        for &leaf in leaf_ids {
            prefetch_entry(leaf_table, leaf);
        }

        let blocks_per_call = BLOCKS_PER_KERNEL_CALL.min(blocks.len());
        ensure_len(&mut self.new_leaves, blocks.len(), EMPTY_LEAF);
        let empty_block = [EMPTY_LEAF; LEAVES_PER_BLOCK];
        ensure_len(&mut self.block_cells, blocks_per_call, empty_block);
        let new_leaves = &mut self.new_leaves[..blocks.len()];

        let input_chunks = leaf_ids.chunks(LEAVES_PER_BLOCK * BLOCKS_PER_KERNEL_CALL);
        let output_chunks = new_leaves.chunks_mut(BLOCKS_PER_KERNEL_CALL);
        for (input_ids, results) in input_chunks.zip(output_chunks) {
            let block_cells = &mut self.block_cells[..results.len()];
            let input_leaves = block_cells.as_flattened_mut();
            for (words, &leaf) in input_leaves.iter_mut().zip(input_ids) {
                *words = leaf_table[leaf as usize];
            }
            base_case.advance_blocks(block_cells, span, results);
        }

        self.ids.resize(blocks.len(), EMPTY);
        tables.leaves.intern_batch(new_leaves, &mut self.ids)
    }

    /// Fills `quadrants` and `sub_quadrants` for `squares`.
    #[inline]
    fn list_sub_quadrants(
        &mut self,
        tables: &mut Tables,
        level_index: usize,
        squares: &[Id],
    ) -> Result<(), Error> {
        tables.list_quadrants(level_index, squares, &mut self.quadrants)?;
        let quadrant_ids: &[Id] = bytemuck::cast_slice(&self.quadrants);
        tables.list_quadrants(level_index - 1, quadrant_ids, &mut self.sub_quadrants)
    }

    /// Fills `ids` with the ids of `new_branches`.
    #[inline]
    fn intern_new_branches(
        &mut self,
        tables: &mut Tables,
        level_index: usize,
    ) -> Result<(), Error> {
        self.ids.resize(self.new_branches.len(), EMPTY);
        tables.intern_branches(level_index, &self.new_branches, &mut self.ids)
    }
}

#[inline(always)]
fn nine_in_reading_order(quadrants: Quadrants, between_quadrants: [Id; 5]) -> [Id; 9] {
    let Quadrants { nw, ne, sw, se } = quadrants;
    let [north, west, centre, east, south] = between_quadrants;
    [nw, north, ne, west, centre, east, sw, south, se]
}

/// The four 2x2 squares within a 3x3 grid.
#[inline(always)]
fn four_overlapping_squares(nine: &[Id; 9]) -> [Quadrants; 4] {
    let [nw, north, ne, west, centre, east, sw, south, se] = *nine;
    [
        Quadrants::new(nw, north, west, centre),
        Quadrants::new(north, ne, centre, east),
        Quadrants::new(west, centre, sw, south),
        Quadrants::new(centre, east, south, se),
    ]
}

/// Replaces the contents of `list` by the `N` values that `expand` gives for each of `inputs`.
#[inline(always)]
fn refill<I, T: Copy, const N: usize>(
    list: &mut Vec<T>,
    inputs: impl ExactSizeIterator<Item = I>,
    expand: impl Fn(I) -> [T; N],
) {
    list.clear();
    list.reserve(N * inputs.len());
    for input in inputs {
        list.extend_from_slice(&expand(input));
    }
}

/// Pads `list` with `filler` if it has fewer than `min_len` items.
#[inline]
fn ensure_len<T: Copy>(list: &mut Vec<T>, min_len: usize, filler: T) {
    if list.len() < min_len {
        list.resize(min_len, filler);
    }
}
