//! The base case of HashLife, which stores a pattern as a quadtree with *leaves* of 32x32 cells.
//!
//! Four leaves make a block of 64x64 cells. A change spreads by at most one cell in a generation,
//! so the block determines the 32x32 cells at its centre for up to 16 generations:
//!
//! ```text
//! +-------+-------+
//! | 0     |     1 |
//! |   +---+---+   |
//! +---+ centre+---+
//! |   +---+---+   |
//! | 2     |     3 |
//! +-------+-------+
//! ```

use bytemuck::Zeroable;

use crate::block::{BLOCK_SIDE, MAX_VECTORS_PER_BLOCK, advance_block_vectors, vectors_per_block};
use crate::circuit::{Circuit, ThreeLines, west_centre_east};
use crate::kernel::CircuitJob;
use crate::vector::Vector;
use crate::{GenerationSpan, Kernel};

/// 32x32 cells, as one word for each row from the top. The low bit of a word is the leftmost cell.
pub type Leaf = [u32; 32];

/// The width and height of a leaf, in cells.
const LEAF_SIDE: usize = 32;
/// The number of cells between the edge of a block and its centre. So it is also the most
/// generations by which the centre can be advanced.
const MARGIN: usize = 16;

impl Kernel {
    /// Advances the block that four leaves make up, and writes its middle 32x32 cells to `centre`.
    /// The leaves are in the order north-west, north-east, south-west, south-east.
    ///
    /// # Panics
    /// If the span is more than 16 generations.
    #[inline]
    pub fn advance_leaves(&self, quadrants: [&Leaf; 4], span: GenerationSpan, centre: &mut Leaf) {
        assert!(span.generations() <= MARGIN);
        self.run(AdvanceOneBlock {
            quadrants,
            span,
            centre,
        });
    }

    /// Does what [`advance_leaves`](Self::advance_leaves) does for each of many blocks, but faster.
    ///
    /// # Panics
    /// If the span is more than 16 generations, or there is not one centre for each block.
    pub fn advance_leaf_batch(
        &self,
        blocks: &[[Leaf; 4]],
        span: GenerationSpan,
        centres: &mut [Leaf],
    ) {
        assert!(span.generations() <= MARGIN && blocks.len() == centres.len());
        let batched_count = count_worth_batching(blocks.len(), self.instruction_set().lanes());
        let (batched_blocks, single_blocks) = blocks.split_at(batched_count);
        let (batched_centres, single_centres) = centres.split_at_mut(batched_count);
        if !batched_blocks.is_empty() {
            self.run(AdvanceBatches {
                blocks: batched_blocks,
                span,
                centres: batched_centres,
            });
        }
        for (quadrants, centre) in single_blocks.iter().zip(single_centres) {
            self.advance_leaves(quadrants.each_ref(), span, centre);
        }
    }
}

/// How many of `block_count` blocks to advance in batches, with one block in each SIMD lane.
///
/// A block in a full batch takes about three quarters of the time that it takes alone. But an empty
/// lane takes as long as a full one, so a batch is used only if at most a quarter of it is empty.
#[inline]
fn count_worth_batching(block_count: usize, lanes: usize) -> usize {
    let max_empty_lanes = lanes / 4;
    // This rounds up if the last batch has few enough empty lanes, and otherwise rounds down.
    let batch_count = (block_count + max_empty_lanes) / lanes;
    let room_in_batches = batch_count * lanes;
    room_in_batches.min(block_count)
}

/// The index of the western leaf that holds row `y` of a block. The eastern leaf is the next one.
#[inline(always)]
fn west_quadrant(y: usize) -> usize {
    2 * (y / LEAF_SIDE)
}

/// Joins two leaves that are side by side, and loads one row into each lane, from `first_row` down.
#[inline(always)]
fn load_rows<V: Vector>(west: &Leaf, east: &Leaf, first_row: usize) -> V {
    let west_halves = V::load_low_halves(&west[first_row..]);
    let east_halves = V::load_low_halves(&east[first_row..]);
    west_halves | east_halves.shl(LEAF_SIDE as u32)
}

/// Stores the middle 32 cells of each lane as a row of `leaf`, from `first_row` down.
#[inline(always)]
fn store_middles<V: Vector>(rows: V, leaf: &mut Leaf, first_row: usize) {
    let middles = rows.shr(MARGIN as u32);
    middles.store_low_halves(&mut leaf[first_row..]);
}

/// The work of [`Kernel::advance_leaves`], compiled for each instruction set.
struct AdvanceOneBlock<'a> {
    quadrants: [&'a Leaf; 4],
    span: GenerationSpan,
    centre: &'a mut Leaf,
}

impl CircuitJob for AdvanceOneBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut scratch = Zeroable::zeroed();
        let mut rows = [V::splat(0); MAX_VECTORS_PER_BLOCK];
        for (index, vector) in rows[..vectors_per_block::<V>()].iter_mut().enumerate() {
            let y = index * V::LANES;
            let west = self.quadrants[west_quadrant(y)];
            let east = self.quadrants[west_quadrant(y) + 1];
            *vector = load_rows(west, east, y % LEAF_SIDE);
        }

        advance_block_vectors(&mut rows, self.span, circuits, &mut scratch);

        let vectors_in_margin = MARGIN / V::LANES;
        for index in 0..LEAF_SIDE / V::LANES {
            let vector = rows[vectors_in_margin + index];
            store_middles(vector, self.centre, index * V::LANES);
        }
    }
}

/// The job that advances blocks in batches, with one block in each lane.
struct AdvanceBatches<'a> {
    blocks: &'a [[Leaf; 4]],
    span: GenerationSpan,
    centres: &'a mut [Leaf],
}

impl CircuitJob for AdvanceBatches<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut scratch = Zeroable::zeroed();
        let mut rows = [V::splat(0); BLOCK_SIDE];
        // This many rows at the top, and at the bottom, are too far away to affect the centre.
        let unneeded_rows = MARGIN - self.span.generations();
        let block_batches = self.blocks.chunks(V::LANES);
        let centre_batches = self.centres.chunks_mut(V::LANES);
        for (blocks, centres) in block_batches.zip(centre_batches) {
            load_batch(blocks, &mut rows);
            for generation in 0..self.span.generations() {
                // Each generation needs one row fewer at the top, and one fewer at the bottom.
                let skipped = unneeded_rows + generation;
                let mut needed_rows = BatchRows(&mut rows[skipped..BLOCK_SIDE - skipped]);
                let circuit = self.span.rule_for(circuits, generation);
                circuit.sweep(&mut needed_rows, &mut scratch);
            }
            store_centres(&mut rows, centres);
        }
    }
}

/// Loads a batch of blocks, so that lane `i` of `rows[y]` is row `y` of block `i`. If there are
/// fewer blocks than lanes, the spare lanes hold leftover values, whose results are never stored.
#[inline(always)]
fn load_batch<V: Vector>(blocks: &[[Leaf; 4]], rows: &mut [V; BLOCK_SIDE]) {
    for y in (0..BLOCK_SIDE).step_by(V::LANES) {
        // Each vector is loaded with several rows of one block. After the transposition, each
        // vector has one row of every block.
        let matrix = &mut rows[y..y + V::LANES];
        for (vector, quadrants) in matrix.iter_mut().zip(blocks) {
            let west = &quadrants[west_quadrant(y)];
            let east = &quadrants[west_quadrant(y) + 1];
            *vector = load_rows(west, east, y % LEAF_SIDE);
        }
        V::transpose(matrix);
    }
}

/// Writes the centre of the block in lane `i` to `centres[i]`, and leaves `rows` scrambled.
#[inline(always)]
fn store_centres<V: Vector>(rows: &mut [V; BLOCK_SIDE], centres: &mut [Leaf]) {
    for y in (0..LEAF_SIDE).step_by(V::LANES) {
        let matrix = &mut rows[MARGIN + y..MARGIN + y + V::LANES];
        V::transpose(matrix);
        for (&vector, centre) in matrix.iter().zip(&mut *centres) {
            store_middles(vector, centre, y);
        }
    }
}

/// Consecutive rows of a batch of blocks. A sweep advances all but the first and the last row.
struct BatchRows<'a, V>(&'a mut [V]);

impl<V: Vector> ThreeLines<V> for BatchRows<'_, V> {
    // The sweep goes down the rows. For each cell it reads three columns: west, centre and east.
    const SWEEPS_EAST: bool = false;

    #[inline(always)]
    fn output_count(&self) -> usize {
        self.0.len() - 2
    }

    #[inline(always)]
    fn read(&self, position: usize) -> [V; 3] {
        west_centre_east(self.0[position])
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: V) {
        // The first row is not advanced, so output 0 is the second row.
        self.0[index + 1] = cells;
    }
}
