//! Plans how far the squares of each level are advanced, so that the root is advanced by any number
//! of generations at once. One such advance of the root is a *leap*.
//!
//! A *full step* advances a square by a quarter of its width, and anything shorter is a *partial
//! step*. Each step of a square is made of two steps of half-size squares, which are on the *level*
//! below.
//!
//! To divide a partial step, take one full step of the level below, if it fits. The generations
//! that remain are the partial step of that level. For example, a leap of 84 generations is divided
//! like this:
//!
//! | Width | Full step | Partial step | Made of, on the level below |
//! |---|---|---|---|
//! | 512 | 128 | 84 | a full step of 64, and a partial step of 20 |
//! | 256 | 64 | 20 | no step, and a partial step of 20 |
//! | 128 | 32 | 20 | a full step of 16, and a partial step of 4 |
//! | 64 | 16 | 4 | (the kernel runs these squares, called *blocks*, directly) |
//!
//! So each level has only one length of partial step: the leap's length modulo that level's full
//! step.

use gol_core::BigUint;
use gol_kernel::GenerationSpan;
use hashbrown::HashMap;

use crate::base_case::BaseCase;
use crate::store::{BLOCK_LEVEL, PartialStepId, StepLength, level_at_index};

/// The number of generations in a full step of a block.
const FULL_BLOCK_STEP: usize = 1 << full_step_log2(BLOCK_LEVEL);

/// A square is 2^`level` cells across, so its full step is 2^(`level` - 2) generations.
const fn full_step_log2(level: u32) -> u32 {
    level - 2
}

/// Gives each distinct partial step a small id, under which its results are cached. The ids are
/// kept from one leap to the next.
#[derive(Debug, Default)]
pub(crate) struct PartialStepIds {
    ids: HashMap<PartialStep, PartialStepId>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct PartialStep {
    generations: BigUint,
    /// Whether the step starts at an odd generation, under a rule for which that matters.
    starts_odd: bool,
}

impl PartialStepIds {
    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    /// Forgets all the ids. The caller must also discard the results that are cached under them.
    pub(crate) fn clear(&mut self) {
        self.ids.clear();
    }

    /// The [`StepLength`] for a number of generations that is less than a full step.
    fn step_length(&mut self, generations: BigUint, starts_odd: bool) -> StepLength {
        if generations == BigUint::ZERO {
            return StepLength::Zero;
        }
        let unused_id = self.ids.len() as PartialStepId;
        let step = PartialStep {
            generations,
            starts_odd,
        };
        let id = *self.ids.entry(step).or_insert(unused_id);
        StepLength::Partial(id)
    }
}

/// The lengths of the steps in one leap.
pub(super) struct Plan<'a> {
    /// The generation at which the leap starts.
    start_generation: &'a BigUint,
    /// The length of the leap, in real generations.
    generations: &'a BigUint,
    /// The tree counts each real generation as 2^`scale_log2` generations. This field is 0 unless
    /// the leaves are multi-state: see [`leaf`](crate::leaf).
    scale_log2: u32,
    /// The partial step of each level, starting with the blocks. It is `Zero` if the leap's length
    /// is a multiple of that level's full step.
    partial_steps: Vec<StepLength>,
    /// The partial step of the blocks, in the form that the kernel takes.
    partial_block_span: GenerationSpan,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        start_generation: &'a BigUint,
        generations: &'a BigUint,
        base_case: &BaseCase,
        root_level: u32,
        step_ids: &mut PartialStepIds,
    ) -> Self {
        // An odd start matters only if odd and even generations follow different rules.
        let starts_odd = base_case.alternates() && start_generation.bit(0);
        let scale_log2 = base_case.scale_log2();
        let scaled_generations = generations << scale_log2;

        let block_remainder = modulo_full_step(&scaled_generations, BLOCK_LEVEL);
        let block_remainder = usize::try_from(block_remainder).expect("a block's step is short");
        let partial_steps = (BLOCK_LEVEL..=root_level)
            .map(|level| modulo_full_step(&scaled_generations, level))
            .map(|remainder| step_ids.step_length(remainder, starts_odd))
            .collect();
        Self {
            start_generation,
            generations,
            scale_log2,
            partial_steps,
            partial_block_span: GenerationSpan::new(block_remainder, starts_odd),
        }
    }

    /// The partial step of one level. For the root's level, this is the whole leap.
    pub(super) fn partial_step(&self, level_index: usize) -> StepLength {
        self.partial_steps[level_index]
    }

    /// The two steps on the level below that make up `step`, which must not be `Zero`.
    pub(super) fn split_step(
        &self,
        level_index: usize,
        step: StepLength,
    ) -> (StepLength, StepLength) {
        let StepLength::Partial(_) = step else {
            return (StepLength::Full, StepLength::Full);
        };
        let index_below = level_index - 1;
        // A full step is a power of two, so one bit of the leap's length says whether a full step
        // fits. In the example at the top of this file, 84 = 64 + 16 + 4, so full steps of 64 and
        // 16 fit, and one of 32 does not.
        let full_step_bit = full_step_log2(level_at_index(index_below)) - self.scale_log2;
        let first_step = if self.generations.bit(full_step_bit.into()) {
            StepLength::Full
        } else {
            StepLength::Zero
        };
        (first_step, self.partial_step(index_below))
    }

    /// The generation that is `fraction` of the way through the leap, for progress reports.
    pub(super) fn generation_after(&self, fraction: f32) -> BigUint {
        // A big integer cannot be multiplied by a float, so the fraction is written as n / 65536.
        // The leap has not finished, so n is at most 65535.
        let numerator = (fraction.min(1.0) * f32::from(u16::MAX)) as u32;
        let generations_done = (self.generations * numerator) >> u16::BITS;
        self.start_generation + generations_done
    }

    /// The generations that the kernel must run for a block to take `step`.
    pub(super) fn block_span(&self, step: StepLength) -> GenerationSpan {
        match step {
            StepLength::Zero => GenerationSpan::starting_even(0),
            StepLength::Full => GenerationSpan::starting_even(FULL_BLOCK_STEP),
            StepLength::Partial(_) => self.partial_block_span,
        }
    }
}

/// What is left of `generations` after taking out as many full steps of `level` as fit.
fn modulo_full_step(generations: &BigUint, level: u32) -> BigUint {
    let full_step = BigUint::from(1u32) << full_step_log2(level);
    let low_bits_mask = full_step - 1u32;
    generations & low_bits_mask
}
