//! The base case of the HashLife recursion, where a *kernel* applies the rule to the cells. It is
//! the only part of the recursion that depends on the rule.
//!
//! A *block* is four *leaves* of cells, two by two. Its *result* is the leaf in its middle, some
//! generations later:
//!
//! ```text
//!   +-------+-------+
//!   |   +---|---+   |
//!   +---| result|---+
//!   |   +---|---+   |
//!   +-------+-------+
//! ```
//!
//! Under a rule with two states, a leaf is 32x32 cells. Under a rule with more, it is only 4x4. The
//! rest of the crate still treats a leaf as 32x32. So under a rule with more states, every length
//! and every number of generations in the quadtree is *scaled up* to 8 times the real one: see
//! [`leaf`](crate::leaf).

use std::array::from_fn;

use gol_core::{Coordinate, Error, LifeLike, Rectangle, Rule};
use gol_kernel::{GenerationSpan, InstructionSet, Kernel, Leaf, StateKernel};

use crate::leaf::{
    LeafWords, MULTI_STATE_LEAF_WIDTH, MULTI_STATE_SCALE_LOG2, block_from_leaves, middle_of_block,
    pack_states, unpack_states,
};

/// The width in cells of a block with more than two states.
const MULTI_STATE_BLOCK_WIDTH: usize = 2 * MULTI_STATE_LEAF_WIDTH;

/// The kernel that advances blocks under one rule.
#[derive(Debug)]
pub(crate) enum BaseCase {
    TwoState(Kernel),
    MultiState(StateKernel),
}

impl BaseCase {
    /// Chooses the two-state kernel if it can run `rule`, and otherwise the multi-state kernel.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] if the rule [fills empty space](Rule::fills_empty_space), or if
    /// neither kernel can run it.
    pub(crate) fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        if rule.fills_empty_space() {
            return Err(Error::UnsupportedRule(rule.clone()));
        }
        if let Ok(kernel) = Kernel::new(rule, instruction_set) {
            return Ok(Self::TwoState(kernel));
        }
        Ok(Self::MultiState(StateKernel::new(rule)?))
    }

    pub(crate) fn life_like(rule: LifeLike, instruction_set: InstructionSet) -> Self {
        Self::TwoState(Kernel::life_like(rule, instruction_set))
    }

    pub(crate) fn two_state_kernel(&self) -> Option<&Kernel> {
        match self {
            Self::TwoState(kernel) => Some(kernel),
            Self::MultiState(_) => None,
        }
    }

    /// Lengths and generations in the quadtree are the real ones times 2 to this power.
    pub(crate) fn scale_log2(&self) -> u32 {
        match self {
            Self::TwoState(_) => 0,
            Self::MultiState(_) => MULTI_STATE_SCALE_LOG2,
        }
    }

    /// Whether even and odd generations follow different rules. That is how the kernel runs some
    /// rules with B0, in which a cell with no alive neighbours is born.
    pub(crate) fn alternates(&self) -> bool {
        self.two_state_kernel()
            .is_some_and(Kernel::has_alternating_rules)
    }

    /// The rough cost of advancing one block, where a block under Conway's rule costs 1.
    #[inline]
    pub(crate) fn work_per_block(&self) -> usize {
        match self {
            Self::TwoState(kernel) => kernel.relative_cost(),
            Self::MultiState(_) => 1,
        }
    }

    /// The heap memory that the kernel takes.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::TwoState(_) => 0,
            Self::MultiState(_) => StateKernel::CACHE_BYTES,
        }
    }

    /// Advances `blocks` by the generations in `span`, and writes their middles to `results`.
    #[inline]
    pub(crate) fn advance_blocks(
        &self,
        blocks: &[[LeafWords; 4]],
        span: GenerationSpan,
        results: &mut [LeafWords],
    ) {
        match self {
            Self::TwoState(kernel) => {
                let blocks: &[[Leaf; 4]] = bytemuck::cast_slice(blocks);
                let results: &mut [Leaf] = bytemuck::cast_slice_mut(results);
                kernel.advance_leaf_batch(blocks, span, results);
            }
            Self::MultiState(kernel) => {
                for (result, block) in results.iter_mut().zip(blocks) {
                    let no_grid_edges = None;
                    *result = advance_multi_state_block(kernel, block, span, no_grid_edges);
                }
            }
        }
    }

    /// Advances one block by the generations in `span`, and returns its middle. `on_grid` is the
    /// part of the block that lies on a bounded grid. No cell outside that part comes alive.
    pub(crate) fn advance_block_within(
        &self,
        block: &[LeafWords; 4],
        span: GenerationSpan,
        on_grid: Rectangle,
    ) -> LeafWords {
        match self {
            Self::TwoState(kernel) => {
                let leaves: [Leaf; 4] = bytemuck::cast(*block);
                let mut cells = block_from_leaves(&leaves);
                kernel.advance_block(&mut cells, span, on_grid);
                middle_of_block(&cells)
            }
            Self::MultiState(kernel) => {
                let top_left = real_coordinate(on_grid.top_left);
                let bottom_right = real_coordinate(on_grid.bottom_right);
                let real_on_grid = Rectangle::with_corners(top_left, bottom_right);
                advance_multi_state_block(kernel, block, span, Some(real_on_grid))
            }
        }
    }
}

/// Undoes the scaling of a coordinate under a rule with more than two states.
fn real_coordinate(scaled: Coordinate) -> Coordinate {
    Coordinate::new(
        scaled.x >> MULTI_STATE_SCALE_LOG2,
        scaled.y >> MULTI_STATE_SCALE_LOG2,
    )
}

/// Advances a block of 8x8 cells, and returns its middle. The generations in `span` are scaled up,
/// so their number is a multiple of 8. The coordinates in `real_on_grid` are not scaled.
#[inline]
fn advance_multi_state_block(
    kernel: &StateKernel,
    block: &[LeafWords; 4],
    span: GenerationSpan,
    real_on_grid: Option<Rectangle>,
) -> LeafWords {
    let [nw, ne, sw, se] = block.each_ref().map(unpack_states);
    let mut cells = [[0; MULTI_STATE_BLOCK_WIDTH]; MULTI_STATE_BLOCK_WIDTH];
    for y in 0..MULTI_STATE_LEAF_WIDTH {
        // Each cast joins two rows of four cells into one row of eight.
        cells[y] = bytemuck::cast([nw[y], ne[y]]);
        cells[MULTI_STATE_LEAF_WIDTH + y] = bytemuck::cast([sw[y], se[y]]);
    }

    let real_generations = span.generations() >> MULTI_STATE_SCALE_LOG2;
    kernel.advance_8x8(&mut cells, real_generations, real_on_grid);

    let margin = MULTI_STATE_LEAF_WIDTH / 2;
    let middle = from_fn(|y| from_fn(|x| cells[margin + y][margin + x]));
    pack_states(middle)
}
