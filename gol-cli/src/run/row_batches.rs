//! Makes the rows of `gol run --every 1` in *batches* of many generations.
//!
//! A backend can count several generations in one step, and one write can print many rows. A batch
//! grows only while it is quick, so the rows of a slow pattern still appear one by one.

use std::fmt::Write;
use std::time::{Duration, Instant};

use gol::BigUint;

use super::args::RunArgs;
use super::driver::SimulationDriver;
use crate::failure::CommandResult;

/// Longer batches than this would be no faster.
const MAX_BATCH_GENERATIONS: u64 = 1024;
/// A batch that takes longer than this is shortened, before a user would notice the wait.
const MAX_BATCH_TIME: Duration = Duration::from_millis(50);
/// Once a text is this long, the next row starts another. A pipe that is ready takes 4096 bytes
/// without blocking, and a blocked write would keep a signal from stopping the run.
const FULL_TEXT_BYTES: usize = 3000;

/// The length of the next batch.
pub(super) struct RowBatches {
    generations: u64,
}

impl RowBatches {
    /// Returns `None` unless the flags ask for every population, and for nothing else on the way.
    pub(super) fn for_flags(args: &RunArgs) -> Option<Self> {
        let wants_only_populations = !args.json_flag.json
            && !args.numbered
            && args.until.is_none()
            && args.checkpoint.is_none();
        let wants_every_generation = args.every == Some(BigUint::from(1u32));
        (wants_only_populations && wants_every_generation).then_some(Self { generations: 1 })
    }

    /// Advances by one batch, but not past `end`. Returns the rows as a few texts, even if the
    /// advance failed on the way.
    pub(super) fn advance(
        &mut self,
        driver: &mut SimulationDriver<'_>,
        end: &BigUint,
    ) -> (Vec<String>, CommandResult) {
        let start = driver.generation();
        let remaining = u64::try_from(end - &start).unwrap_or(u64::MAX);
        let mut populations = Vec::new();
        let started = Instant::now();
        let result = driver.advance_counting(self.generations.min(remaining), &mut populations);

        self.generations = if started.elapsed() > MAX_BATCH_TIME {
            self.generations.div_ceil(2)
        } else {
            MAX_BATCH_GENERATIONS.min(2 * self.generations)
        };
        (rows_after(start, &populations), result)
    }
}

/// The rows for the generations after `generation`. No text ends with a newline.
fn rows_after(mut generation: BigUint, populations: &[BigUint]) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    for population in populations {
        generation += 1u32;
        match texts.last_mut() {
            Some(text) if text.len() < FULL_TEXT_BYTES => {
                write!(text, "\n{generation},{population}").expect("a string takes any text");
            }
            _ => texts.push(format!("{generation},{population}")),
        }
    }
    texts
}
