//! Finds a period in which the population always gains the same.
//!
//! Each generation of the period can have a gain of its own, since all the spaceships of a stream
//! may swell at once.

use gol::{Control, Error, Universe};

use super::far::FarRun;
use crate::run::Run;

/// Generations between counts. That is one step of the tiles, and hides the swelling of the
/// commonest spaceships.
const STEP: u64 = 4;
/// Cells that may be counted, in all counts together. That takes about a second.
const MAX_CELLS: i128 = 1 << 28;
/// A count costs at least this many cells' worth.
const MIN_CELLS: i128 = 1000;
/// A period must give the latest so many counts from the earlier ones, and every later sample of
/// the far run, of which there must be so many.
const OVERLAP: usize = 64;
const MIN_SAMPLES: usize = 8;

pub(super) struct PeriodSearch<'a> {
    far: &'a FarRun,
    /// The age at which the counts start.
    start: u64,
    run: Run,
    counts: Vec<i128>,
    cells_left: i128,
    /// In steps. Shorter periods have been given.
    shortest: usize,
}

impl<'a> PeriodSearch<'a> {
    pub(super) fn new(
        far: &'a FarRun,
        (start, grown): &(u64, Universe),
        control: &Control,
    ) -> Result<Self, Error> {
        Ok(Self {
            far,
            start: *start,
            run: Run::stepping(grown, control)?,
            counts: Vec::new(),
            cells_left: MAX_CELLS,
            shortest: 1,
        })
    }

    /// The pattern in its steady growth, and the next period that fits its population.
    pub(super) fn next(&mut self) -> Result<Option<(Universe, u64)>, Error> {
        while self.cells_left > 0 {
            for _ in 0..OVERLAP.max(self.counts.len() / 16) {
                let count = self
                    .run
                    .go_to(self.counts.len() as u64 * STEP)?
                    .population()?;
                self.cells_left -= count.max(MIN_CELLS);
                self.counts.push(count);
            }
            if let Some(steps) =
                (self.shortest..=(self.counts.len() - OVERLAP) / 2).find(|&steps| self.fits(steps))
            {
                self.shortest = 4 * steps + 1;
                return Ok(Some((self.run.snapshot()?, steps as u64 * STEP)));
            }
        }
        Ok(None)
    }

    fn fits(&self, steps: usize) -> bool {
        let counts = &self.counts;
        let start = self.start;
        let gain = |at: usize| counts[at] - counts[at - steps];
        let last_period = counts.len() - steps;
        let foretells = |&(age, population): &(u64, i128)| {
            let ahead = (age - start) / STEP - last_period as u64;
            let at = last_period + (ahead % steps as u64) as usize;
            population == counts[at] + i128::from(ahead / steps as u64) * gain(at)
        };
        let mut later = self
            .far
            .samples
            .iter()
            .filter(|&&(age, _)| age > start + self.run.age());
        (counts.len() - OVERLAP..counts.len())
            .all(|at| gain(at) > 0 && gain(at) == gain(at - steps))
            && later.clone().count() >= MIN_SAMPLES
            && later.all(foretells)
    }
}
