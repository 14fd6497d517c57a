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
//! For the *two-state* kernel, a leaf is 32x32 cells. For the *multi-state* kernel it is only 2x2,
//! but the rest of the crate still treats it as 32x32. So every length and every number of
//! generations in the quadtree is then *scaled up* to 16 times the real one: see
//! [`leaf`](crate::leaf). Some patterns with two states use the multi-state kernel too: see
//! [`prefers_small_leaves`].

use gol_core::{Control, Coordinate, Error, LifeLike, Rectangle, Rule, Universe};
use gol_kernel::{GenerationSpan, InstructionSet, Kernel, Leaf, StateKernel, WHOLE_BLOCK};

use crate::leaf::{
    LeafWords, MULTI_STATE_SCALE_LOG2, MultiStateLeaf, block_from_leaves, middle_of_block,
    pack_states, unpack_states,
};

/// Whether the multi-state kernel suits `universe` better than the two-state kernel.
///
/// A two-state rule that is not Life-like needs a long circuit, which makes each large block slow.
/// On guns and oscillators, small leaves are then up to eight times as fast, because far more of
/// their blocks are found in the cache. On chaos they are up to thirty times as slow, and take much
/// more memory. So they are used only for a pattern that looks built: one that is sparse, and too
/// large to be the mere seed of some chaos.
pub(crate) fn prefers_small_leaves(universe: &Universe, control: &Control) -> bool {
    const MIN_BLOCKS: u32 = 16;
    /// This is a density of a tenth, in a block of 64x64 cells.
    const MAX_MEAN_CELLS_PER_BLOCK: u32 = 400;
    const MIN_MEMORY_BYTES: u64 = 256 << 20;

    let rule = universe.rule();
    if rule.as_table().is_none() {
        return true;
    }
    // The multi-state kernel cannot run a rule with B0, under which empty space comes alive.
    let has_b0 = rule.background(false).is_alive() || rule.background(true).is_alive();
    if rule.as_life_like().is_some() || has_b0 || control.memory_left() < MIN_MEMORY_BYTES {
        return false;
    }
    let pattern = universe.pattern();
    let block_count = pattern.block_count();
    block_count >= MIN_BLOCKS.into()
        && pattern.population() < block_count * MAX_MEAN_CELLS_PER_BLOCK
}

/// The kernel that advances blocks under one rule.
#[derive(Debug)]
pub(crate) enum BaseCase {
    TwoState(Kernel),
    MultiState(StateKernel),
}

impl BaseCase {
    /// The kernel for `rule`. It is the two-state kernel if that can run the rule, unless the
    /// caller [prefers small leaves](prefers_small_leaves).
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] if the rule [fills empty space](Rule::fills_empty_space), or if
    /// neither kernel can run it.
    pub(crate) fn new(
        rule: &Rule,
        prefers_small_leaves: bool,
        instruction_set: InstructionSet,
    ) -> Result<Self, Error> {
        if rule.fills_empty_space() {
            return Err(Error::UnsupportedRule(rule.clone()));
        }
        if !prefers_small_leaves && let Ok(kernel) = Kernel::new(rule, instruction_set) {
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
                    *result = pack_states(advance_multi_state_block(kernel, block, span));
                }
            }
        }
    }

    /// The population of a block's middle in each of the next `generations`, which are not scaled
    /// up. There may be up to 16 of them for the two-state kernel, and exactly one for the
    /// multi-state kernel. If the rule [alternates](Self::alternates), the block must be in an even
    /// generation.
    pub(crate) fn populations_of_middle(
        &self,
        block: &[LeafWords; 4],
        generations: usize,
    ) -> Vec<u64> {
        match self {
            Self::TwoState(kernel) => {
                let mut cells = block_from_leaves(bytemuck::cast_ref(block));
                let population_after = |generation: usize| {
                    let span = GenerationSpan::new(1, generation % 2 == 1);
                    kernel.advance_block(&mut cells, span, WHOLE_BLOCK);
                    let middle = middle_of_block(&cells);
                    middle.iter().map(|word| u64::from(word.count_ones())).sum()
                };
                (0..generations).map(population_after).collect()
            }
            Self::MultiState(kernel) => {
                let span = GenerationSpan::starting_even(1 << MULTI_STATE_SCALE_LOG2);
                let middle = advance_multi_state_block(kernel, block, span);
                let occupied = middle.as_flattened().iter().filter(|&&state| state != 0);
                vec![occupied.count() as u64]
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
                let mut middle = advance_multi_state_block(kernel, block, span);
                clear_cells_outside(on_grid, &mut middle);
                pack_states(middle)
            }
        }
    }
}

/// Advances a block of 4x4 cells, and returns its middle. The generations in `span` are scaled up,
/// so they stand for one real generation or none.
#[inline]
fn advance_multi_state_block(
    kernel: &StateKernel,
    block: &[LeafWords; 4],
    span: GenerationSpan,
) -> MultiStateLeaf {
    let [nw, ne, sw, se] = block.each_ref().map(unpack_states);
    if span.generations() == 0 {
        return [[nw[1][1], ne[1][0]], [sw[0][1], se[0][0]]];
    }
    // The cast joins each pair of short rows into one row of four cells.
    let cells = bytemuck::cast([nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]]);
    kernel.next_middle(cells)
}

/// Puts those cells of a block's `middle` in state 0 that are outside `on_grid`. That rectangle is
/// scaled up, and is counted from the block's top left cell.
fn clear_cells_outside(on_grid: Rectangle, middle: &mut MultiStateLeaf) {
    // The middle starts at column 1 and row 1 of the block.
    for (y, row) in (1..).zip(middle) {
        for (x, state) in (1..).zip(row) {
            let cell = Coordinate::new(x << MULTI_STATE_SCALE_LOG2, y << MULTI_STATE_SCALE_LOG2);
            if !on_grid.contains(Rectangle::with_corners(cell, cell)) {
                *state = 0;
            }
        }
    }
}
