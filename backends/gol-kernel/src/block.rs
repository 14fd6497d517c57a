//! Advances a [`Block`]: a square of 64x64 cells, stored as one word for each row.
//!
//! Nothing is known of the cells outside the block, so each generation makes one more ring of cells
//! at its border invalid. After 8 generations the middle 48x48 cells are still valid, and after 16
//! generations the middle 32x32.

use bytemuck::Zeroable;
use gol_core::{Block, Coordinate, Rectangle};

use crate::circuit::{Circuit, ThreeLines, west_centre_east};
use crate::kernel::CircuitJob;
use crate::vector::Vector;
use crate::{GenerationSpan, Kernel};

/// The width and height of a block, in cells.
pub(crate) const BLOCK_SIDE: usize = 64;
/// The most SIMD vectors that a block can need. A lane holds one row, and the narrowest vector has
/// two lanes.
pub(crate) const MAX_VECTORS_PER_BLOCK: usize = BLOCK_SIDE / 2;
/// Every cell of a block, with the top left cell at (0, 0).
pub const WHOLE_BLOCK: Rectangle =
    Rectangle::with_corners(Coordinate::new(0, 0), Coordinate::new(63, 63));

/// The rows of a block, one in each lane. Only the first [`vectors_per_block`] vectors are used.
pub(crate) type BlockVectors<V> = [V; MAX_VECTORS_PER_BLOCK];

#[inline(always)]
pub(crate) const fn vectors_per_block<V: Vector>() -> usize {
    BLOCK_SIDE / V::LANES
}

impl Kernel {
    /// Advances a block of 64x64 cells in place. Each generation makes one more ring of cells at
    /// the block's border invalid.
    ///
    /// Cells outside `bounds` are dead after each generation, as they are past the edge of a
    /// bounded plane. In `bounds`, the block's top left cell is (0, 0).
    pub fn advance_block(&self, cells: &mut Block, span: GenerationSpan, bounds: Rectangle) {
        let mask = if bounds.contains(WHOLE_BLOCK) {
            None
        } else {
            Some(&block_mask(bounds))
        };
        self.run(AdvanceBlock { cells, span, mask });
    }
}

/// A block in which exactly the cells inside `bounds` are set.
pub(crate) fn block_mask(bounds: Rectangle) -> Block {
    let mut mask = [0; BLOCK_SIDE];
    if let Some(overlap) = bounds.intersection(WHOLE_BLOCK) {
        let from_left_edge = u64::MAX << overlap.top_left.x;
        let up_to_right_edge = u64::MAX >> (63 - overlap.bottom_right.x);
        let rows = overlap.top_left.y as usize..=overlap.bottom_right.y as usize;
        mask[rows].fill(from_left_edge & up_to_right_edge);
    }
    mask
}

/// The work of [`Kernel::advance_block`], compiled for each instruction set.
struct AdvanceBlock<'a> {
    cells: &'a mut Block,
    span: GenerationSpan,
    /// The cells that may be alive, or `None` if all of them may.
    mask: Option<&'a Block>,
}

impl CircuitJob for AdvanceBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Self { cells, span, mask } = self;
        let mut scratch = Zeroable::zeroed();
        let mut rows = [V::splat(0); MAX_VECTORS_PER_BLOCK];
        let vector_count = vectors_per_block::<V>();
        for (index, vector) in rows[..vector_count].iter_mut().enumerate() {
            *vector = V::load(&cells[index * V::LANES..]);
        }

        // A mask must be applied after every generation, so the loop below runs once for each.
        // With no mask, the loop runs just once, for the whole span.
        let generations_at_once = if mask.is_some() {
            1
        } else {
            // The span may be empty, and `step_by` below needs at least 1.
            span.generations().max(1)
        };
        for offset in (0..span.generations()).step_by(generations_at_once) {
            let subspan = span.subspan(offset, generations_at_once);
            advance_block_vectors(&mut rows, subspan, circuits, &mut scratch);
            if let Some(mask) = mask {
                for (index, vector) in rows[..vector_count].iter_mut().enumerate() {
                    *vector = *vector & V::load(&mask[index * V::LANES..]);
                }
            }
        }

        for (index, vector) in rows[..vector_count].iter().enumerate() {
            vector.store(&mut cells[index * V::LANES..]);
        }
    }
}

/// Advances a block whose rows are in their natural order: the first vector has the top rows.
///
/// `circuits` is the rule as logic gates, for even generations and for odd ones.
#[inline(always)]
pub(crate) fn advance_block_vectors<V: Vector, C: Circuit>(
    rows: &mut BlockVectors<V>,
    span: GenerationSpan,
    circuits: &[C; 2],
    scratch: &mut C::Scratch<V>,
) {
    let mut block = InterleavedBlock {
        vectors: [V::splat(0); MAX_VECTORS_PER_BLOCK],
        above_first: V::splat(0),
        below_last: V::splat(0),
    };
    block.load(rows);
    for generation in 0..span.generations() {
        block.above_first = block.vectors[vectors_per_block::<V>() - 1].previous_lanes();
        block.below_last = block.vectors[0].next_lanes();
        let circuit = span.rule_for(circuits, generation);
        circuit.sweep(&mut block, scratch);
    }
    block.unload(rows);
}

/// A block whose rows are dealt out to the vectors in turn. With four lanes, the rows are:
///
/// ```text
/// vector  0:   0  16  32  48
/// vector  1:   1  17  33  49
/// ...
/// vector 15:  15  31  47  63
/// ```
///
/// The row above any row is then in the same lane of the previous vector, and the row below is in
/// the same lane of the next vector. Only the first and the last vector need values moved between
/// lanes. For example, the row above row 16 is row 15, which is in the previous lane of the last
/// vector.
struct InterleavedBlock<V> {
    vectors: BlockVectors<V>,
    /// The rows above those of the first vector.
    above_first: V,
    /// The rows below those of the last vector.
    below_last: V,
}

impl<V: Vector> InterleavedBlock<V> {
    /// The vectors are rearranged in groups of `V::LANES`, each of which is a square matrix.
    const MATRIX_COUNT: usize = vectors_per_block::<V>() / V::LANES;

    /// Fills the block from rows that are in their natural order.
    ///
    /// With four lanes, the first matrix is made from the vectors that start with rows 0, 16, 32
    /// and 48. Transposing that matrix gives vectors 0 to 3 of the interleaved block.
    #[inline(always)]
    fn load(&mut self, rows: &BlockVectors<V>) {
        for matrix_index in 0..Self::MATRIX_COUNT {
            let matrix = &mut self.vectors[matrix_index * V::LANES..][..V::LANES];
            for lane in 0..V::LANES {
                matrix[lane] = rows[lane * Self::MATRIX_COUNT + matrix_index];
            }
            V::transpose(matrix);
        }
    }

    /// Writes out the rows in their natural order, and leaves the block scrambled.
    #[inline(always)]
    fn unload(&mut self, rows: &mut BlockVectors<V>) {
        for matrix_index in 0..Self::MATRIX_COUNT {
            let matrix = &mut self.vectors[matrix_index * V::LANES..][..V::LANES];
            V::transpose(matrix);
            for lane in 0..V::LANES {
                rows[lane * Self::MATRIX_COUNT + matrix_index] = matrix[lane];
            }
        }
    }
}

impl<V: Vector> ThreeLines<V> for InterleavedBlock<V> {
    // The sweep goes down the block. For each row, the three lines are the cells' western
    // neighbours, the cells themselves and their eastern neighbours.
    const SWEEPS_EAST: bool = false;

    #[inline(always)]
    fn output_count(&self) -> usize {
        vectors_per_block::<V>()
    }

    #[inline(always)]
    fn read(&self, position: usize) -> [V; 3] {
        // Positions 1 to `output_count` are the block's vectors, with one more at each end.
        let rows = if position == 0 {
            self.above_first
        } else if position > self.output_count() {
            self.below_last
        } else {
            self.vectors[position - 1]
        };
        west_centre_east(rows)
    }

    #[inline(always)]
    fn write(&mut self, index: usize, cells: V) {
        self.vectors[index] = cells;
    }
}
