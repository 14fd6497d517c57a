//! Finds out how the cells of one *block* of 64x64 cells move.
//!
//! The block is run for one *period* of four generations, and compared with shifted copies of
//! itself. That needs no list of known spaceships, so it works under any rule that the two-state
//! kernel runs.
//!
//! The cells outside the block are unknown. So each generation makes one more ring of cells at the
//! block's border invalid, and those cells are ignored.

use std::ops::Range;

use gol_core::Block;
use gol_kernel::{GenerationSpan, Kernel, WHOLE_BLOCK};

use super::axis::{SPACESHIP_PERIOD, StreamAxis, Velocity};
use super::directions::Directions;
use super::glider_lanes::GliderLanes;
use crate::leaf::BLOCK_WIDTH;

const EMPTY_BLOCK: Block = [0; BLOCK_WIDTH];

/// A block at the start and at the end of one period.
pub(super) struct BlockMotion<'a> {
    kernel: &'a Kernel,
    before: Block,
    after: Block,
}

/// The evidence for motion each way along an axis. A cell that rules out one direction is taken to
/// move in the opposite direction.
struct MotionEvidence {
    /// The cells whose new state cannot be explained by the block having moved backwards.
    rules_out_backwards: Block,
    /// The cells whose new state cannot be explained by the block having moved forwards.
    rules_out_forwards: Block,
}

impl<'a> BlockMotion<'a> {
    pub(super) fn new(cells: Block, kernel: &'a Kernel) -> Self {
        Self {
            kernel,
            before: cells,
            after: advance(
                cells,
                kernel,
                GenerationSpan::starting_even(SPACESHIP_PERIOD),
            ),
        }
    }

    /// The directions of the block's spaceships, if motion along exactly one axis explains how the
    /// block changes. The answer is `NOT_STREAMS` if no axis does, and `NONE_KNOWN` if several do.
    pub(super) fn directions(&self) -> Directions {
        let mut found = None;
        for axis in StreamAxis::ALL {
            let Some(evidence) = self.motion_evidence(axis) else {
                continue;
            };
            if found.is_some() {
                // Two axes fit, so the block shows too little of a spaceship to tell.
                return Directions::NONE_KNOWN;
            }
            let mut directions = Directions::NONE_KNOWN;
            if evidence.rules_out_backwards != EMPTY_BLOCK {
                directions = directions.union(Directions::forwards(axis));
            }
            if evidence.rules_out_forwards != EMPTY_BLOCK {
                directions = directions.union(Directions::backwards(axis));
            }
            found = Some(directions);
        }
        found.unwrap_or(Directions::NOT_STREAMS)
    }

    /// Which [glider lanes](super::glider_lanes) along `axis` are occupied, and which way the cells
    /// on them move.
    pub(super) fn glider_lanes(&self, axis: StreamAxis) -> GliderLanes {
        let Some(evidence) = self.motion_evidence(axis) else {
            return GliderLanes::NOT_STREAMS;
        };
        GliderLanes::new(
            axis.glider_lanes_near(&self.cells_ever_alive()),
            axis.glider_lanes_near(&evidence.rules_out_backwards),
            axis.glider_lanes_near(&evidence.rules_out_forwards),
        )
    }

    /// The cells that are alive in any generation of the period.
    fn cells_ever_alive(&self) -> Block {
        let mut ever_alive = self.before;
        let mut cells = self.before;
        for generation in 1..SPACESHIP_PERIOD {
            let previous_generation = generation - 1;
            let starts_odd = previous_generation % 2 == 1;
            cells = advance(cells, self.kernel, GenerationSpan::new(1, starts_odd));
            for y in valid_rows(generation) {
                ever_alive[y] |= cells[y] & valid_columns_mask(generation);
            }
        }
        ever_alive
    }

    /// Compares the block after one period with copies that are shifted each way along `axis`.
    /// Returns `None` if any cell matches neither copy.
    fn motion_evidence(&self, axis: StreamAxis) -> Option<MotionEvidence> {
        let Velocity { dx, dy } = axis.forward_velocity();
        let valid_columns = valid_columns_mask(SPACESHIP_PERIOD);
        let mut rules_out_backwards = EMPTY_BLOCK;
        let mut rules_out_forwards = EMPTY_BLOCK;
        for y in valid_rows(SPACESHIP_PERIOD) {
            // The lowest bit is the leftmost cell, so `<<` moves cells to the right. A forward
            // velocity never has a negative `dx`.
            let shifted_forwards = self.before[y.wrapping_add_signed(-dy)] << dx;
            let shifted_backwards = self.before[y.wrapping_add_signed(dy)] >> dx;
            let differs_from_backwards = (self.after[y] ^ shifted_backwards) & valid_columns;
            let differs_from_forwards = (self.after[y] ^ shifted_forwards) & valid_columns;
            rules_out_backwards[y] = differs_from_backwards;
            rules_out_forwards[y] = differs_from_forwards;
            if differs_from_backwards & differs_from_forwards != 0 {
                return None;
            }
        }
        Some(MotionEvidence {
            rules_out_backwards,
            rules_out_forwards,
        })
    }
}

fn advance(mut cells: Block, kernel: &Kernel, span: GenerationSpan) -> Block {
    kernel.advance_block(&mut cells, span, WHOLE_BLOCK);
    cells
}

/// The rows of a block that are still valid after `generations`.
fn valid_rows(generations: usize) -> Range<usize> {
    generations..BLOCK_WIDTH - generations
}

/// The bits of a row that are still valid after `generations`.
fn valid_columns_mask(generations: usize) -> u64 {
    (u64::MAX << generations) & (u64::MAX >> generations)
}
