//! Counts the population in every generation of a leap, without visiting each generation.
//!
//! A square's *result* is its middle, some generations later. In the same way, its *history* is the
//! population of its middle in each of those generations, and is cached too.
//!
//! For example, take a square of 128x128 cells, whose history is 32 generations long. Its middle is
//! covered by the middles of four squares of 64x64, so their histories add up to its first 16
//! generations. The [recursion](super::recursion) then gives the same four squares as they are 16
//! generations later, and their histories add up to the other 16.
//!
//! The garbage collector must not run meanwhile, because ids are kept in local variables.

use gol_core::Error;

use super::state::Recursion;
use crate::store::{BLOCK_LEVEL_INDEX, EMPTY, History, Id, StepLength, level_at_index};

/// Four populations below this can be added without overflow.
const MAX_POPULATION: u64 = 1 << 62;

impl Recursion<'_> {
    /// The population of the middle of `square` in each of the next `generations`, which must be a
    /// power of two. If that is more than the square's full step, the history ends with that step.
    pub(super) fn history(
        &mut self,
        level_index: usize,
        square: Id,
        generations: usize,
    ) -> Result<History, Error> {
        // A full step is a quarter of the square's real width.
        let full_step_log2 = level_at_index(level_index) - 2 - self.base_case.scale_log2();
        let length = 1 << generations.ilog2().min(full_step_log2);
        let memo = self.memos.for_level(level_index);
        if let Some(history) = memo.histories.get(&(square, length)) {
            return Ok(history.clone());
        }

        self.count_work(level_index, 1)?;
        let populations = if level_index == BLOCK_LEVEL_INDEX {
            let leaves = self.tables.branch(level_index, square).quadrants.to_array();
            let block = leaves.map(|leaf| self.tables.leaf_words(leaf));
            self.base_case.populations_of_middle(&block, length)
        } else if length.ilog2() == full_step_log2 {
            let half = length / 2;
            let mut populations = self.sum_of_four(level_index, square, StepLength::Zero, half)?;
            let second_half = self.sum_of_four(level_index, square, StepLength::Full, half)?;
            populations.extend(second_half);
            populations
        } else {
            self.sum_of_four(level_index, square, StepLength::Zero, length)?
        };

        let history = History::from(populations);
        self.memos
            .for_level(level_index)
            .insert_history(square, history.clone());
        Ok(history)
    }

    /// Adds up the histories of the four half-size squares whose middles cover the middle of
    /// `square`. The histories start after `step`, which is a step of the level below.
    fn sum_of_four(
        &mut self,
        level_index: usize,
        square: Id,
        step: StepLength,
        generations: usize,
    ) -> Result<Vec<u64>, Error> {
        let mut sums = vec![0; generations];
        for part in self.four_squares_after(level_index, square, step)? {
            if part == EMPTY {
                continue;
            }
            let history = self.history(level_index - 1, part, generations)?;
            for (sum, population) in sums.iter_mut().zip(&*history) {
                *sum += population;
            }
        }
        // The limit is a power of two, so the OR of the sums reaches it only if one of them does.
        let all_bits = sums.iter().fold(0, |bits, sum| bits | sum);
        if all_bits >= MAX_POPULATION {
            return Err(Error::SizeLimit("too many cells to count at once".into()));
        }
        Ok(sums)
    }
}
