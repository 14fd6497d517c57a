//! Follows a pattern's population, which decides when it is worth trying to cut the pattern into
//! objects.

use gol::{BigUint, Control, Error};
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;
use gol_objects::memory::within_memory;
use hashbrown::HashSet;

use super::cut::{self, WORK};
use crate::Trend;
use crate::growth::Outlook;
use crate::run::Run;

/// A try that a recurring population prompts, at joining what is near, is allowed only this many
/// cell updates for each cell, and for each generation run.
const EARLY_WORK: u64 = 4;
/// Past its first MiB, the record of populations may take this share of the memory limit.
const SHARE_FOR_POPULATIONS: usize = 8;
/// Each sample is in a list and a table, either of which may just have doubled.
const BYTES_PER_SAMPLE: usize = 128;
/// A thorough try at fewer cells gets more work. They may be a few large spaceships, whose parts
/// each run long alone. With more, that would only fail more slowly.
const FEW_CELLS: i128 = 4000;
/// The generations of the first envelope that is tried. The next is four times as long and as late,
/// and so on.
const FIRST_ENVELOPE: u64 = 400;

#[derive(Default)]
pub(super) struct Watch {
    /// Each age, with the population then.
    pub(super) samples: Vec<(u64, i128)>,
    /// The populations of all generations so far, added up.
    pub(super) effort: i128,
    seen: HashSet<i128>,
    has_recurred: bool,
    next_try: u64,
    next_collection: u64,
    /// The generations of the last envelope that was tried.
    envelope: u64,
}

impl Watch {
    pub(super) fn record(
        &mut self,
        age: u64,
        population: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let population = population.try_into().unwrap_or(i128::MAX);
        let before = self.samples.last().map_or(0, |last| last.0);
        self.effort = self
            .effort
            .saturating_add(population.saturating_mul((age - before).into()));
        self.samples.push((age, population));
        self.has_recurred = !self.seen.insert(population);
        control.check_memory(
            (self.samples.len() * BYTES_PER_SAMPLE).saturating_sub(1 << 20) * SHARE_FOR_POPULATIONS,
        )
    }

    /// The clusters of the generation that was last recorded, if a try is due and finds them.
    pub(super) fn try_to_cut(
        &mut self,
        run: &Run,
        finder: &mut ClusterFinder,
        outlook: Option<&Outlook>,
        end: u64,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        let (age, population) = self.samples[self.samples.len() - 1];
        // Ash does not grow later.
        if outlook
            .is_some_and(|outlook| outlook.trend != Trend::Irregular && outlook.reached / 2 > age)
        {
            return Ok(None);
        }
        // A collection's population may take for ever to recur, but it stays level.
        let is_level = |&(_, earlier): &(u64, i128)| (earlier - population).abs() <= population / 4;
        let mut is_collection = false;
        if outlook.is_some() && (age >= self.next_collection || age == end) {
            is_collection = self.samples[self.samples.len() / 2..].iter().all(is_level);
            self.next_collection = 4 * age;
        }
        let mut clusters = None;
        let is_thorough = (age == end && Trend::of(&self.samples) == Trend::Irregular)
            || (is_collection && self.envelope == 0);
        // Settled ash has a periodic population, so a try is wasted until some population recurs.
        if self.has_recurred && age >= self.next_try {
            let size = u64::try_from(population).unwrap_or(WORK).min(WORK) + age.min(WORK) + 4096;
            clusters = cut::by_nearness(run, finder, WORK.min(EARLY_WORK * size))?;
            self.next_try = age + age / 8;
        }
        if clusters.is_none() && is_thorough {
            let work = if population < FEW_CELLS {
                4 * WORK
            } else {
                WORK
            };
            clusters = within_memory(cut::by_nearness(run, finder, work))?;
        }
        if clusters.is_none() && is_collection {
            self.envelope = FIRST_ENVELOPE.max(self.envelope.saturating_mul(4));
            clusters = within_memory(cut::by_envelope(run, finder, self.envelope))?;
        }
        Ok(clusters)
    }
}
