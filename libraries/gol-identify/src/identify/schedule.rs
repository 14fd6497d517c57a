//! Decides when to try to divide a running pattern into *clusters*, which are parts that each
//! repeat alone, and how much work to allow for that.
//!
//! An attempt fails unless the pattern has settled, so the population is used to choose promising
//! moments. There are three kinds of attempt, in order of increasing cost:
//!
//! - A *quick* attempt is made when a population recurs, since a settled pattern has a periodic
//!   population.
//! - A *thorough* attempt uses the same method with more work. It is made at the end of the run,
//!   and the first time that the pattern looks like a collection.
//! - An *envelope* attempt groups the cells by the area that they cover over many generations,
//!   which is called their envelope. It is made each time that the pattern looks like a collection.
//!
//! A *collection* is a set of oscillators with many different periods. Its population may take for
//! ever to recur, but stays roughly level.
//!
//! Work is counted in *cell updates*: one alive cell advanced by one generation. An *age* is a
//! number of generations since the start of the run.

use gol::Error;
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;
use gol_objects::memory::none_at_memory_limit;

use super::clustering::{self, MAX_CELL_UPDATES};
use super::history::PopulationHistory;
use crate::Trend;
use crate::growth::LookAhead;
use crate::run::PatternRun;
use crate::trend::Sample;

/// A quick attempt may do (population + age) times this many cell updates. That keeps failed
/// attempts cheap compared with the run itself.
const QUICK_UPDATES_PER_CELL_OR_GENERATION: u64 = 4;
/// A quick attempt may also do this many cell updates, however small and young the pattern is.
const QUICK_BASE_UPDATES: u64 = 1 << 14;
/// A thorough attempt gets four times the usual work if the population is below this. The pattern
/// may be a few large spaceships, whose pieces each run for a long time alone. On a larger pattern,
/// the extra work would only make the attempt fail more slowly.
const SMALL_POPULATION: i128 = 4000;
/// The number of generations that the first envelope covers. An envelope must cover an oscillator's
/// whole period, and its cost is proportional to its length.
const FIRST_ENVELOPE_GENERATIONS: u64 = 400;
/// Each envelope covers this many times as many generations as the previous one.
const ENVELOPE_GROWTH_FACTOR: u64 = 4;
/// After a check for a collection, the next check waits until the age is this many times as great.
const COLLECTION_CHECK_BACKOFF_FACTOR: u64 = 4;

/// Remembers which attempts have been made, and when the next ones are due.
#[derive(Default)]
pub(super) struct ClusteringSchedule {
    next_quick_attempt_age: u64,
    next_collection_check_age: u64,
    /// The number of generations that the latest envelope covered, if one has been tried.
    envelope_generations: Option<u64>,
}

impl ClusteringSchedule {
    /// Makes every attempt that is due, and returns the clusters if one succeeds.
    ///
    /// `run` must be at the age of the latest sample in `history`. `look_ahead` is the result of
    /// running the pattern far into the future, if that has been done.
    pub(super) fn attempt_if_due(
        &mut self,
        run: &PatternRun,
        finder: &mut ClusterFinder,
        history: &PopulationHistory,
        look_ahead: Option<&LookAhead>,
        final_age: u64,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        let Sample { age, population } = history.latest();
        // A pattern that is known to grow later cannot have settled.
        if look_ahead.is_some_and(|look_ahead| look_ahead.shows_growth_long_after(age)) {
            return Ok(None);
        }

        if history.latest_was_seen_before() && age >= self.next_quick_attempt_age {
            // The next quick attempt waits until the run is an eighth longer, so that a long run
            // has few failed attempts.
            self.next_quick_attempt_age = age + age / 8;
            let max_updates = quick_attempt_updates(age, population);
            if let Some(clusters) = clustering::by_proximity(run, finder, max_updates)? {
                return Ok(Some(clusters));
            }
        }

        let is_last_chance = age == final_age;
        let mut looks_like_collection = false;
        // Attempts on a collection are costly. They wait for the look-ahead, which may show that
        // the pattern grows and so make them needless.
        let is_collection_check_due = age >= self.next_collection_check_age || is_last_chance;
        if look_ahead.is_some() && is_collection_check_due {
            looks_like_collection = history.is_level();
            self.next_collection_check_age = COLLECTION_CHECK_BACKOFF_FACTOR * age;
        }

        // `Irregular` is the only trend that is not a kind of growth.
        let ends_without_growth = is_last_chance && history.trend() == Trend::Irregular;
        let has_looked_like_collection_before = self.envelope_generations.is_some();
        let is_new_collection = looks_like_collection && !has_looked_like_collection_before;
        if (ends_without_growth || is_new_collection)
            && let Some(clusters) = thorough_attempt(run, finder, population)?
        {
            return Ok(Some(clusters));
        }

        if looks_like_collection {
            return self.envelope_attempt(run, finder);
        }
        Ok(None)
    }

    /// Tries an envelope that is longer than the previous one. Reaching the memory limit counts as
    /// a failed attempt, and not as an error.
    fn envelope_attempt(
        &mut self,
        run: &PatternRun,
        finder: &mut ClusterFinder,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        let generations = match self.envelope_generations {
            Some(previous) => previous.saturating_mul(ENVELOPE_GROWTH_FACTOR),
            None => FIRST_ENVELOPE_GENERATIONS,
        };
        self.envelope_generations = Some(generations);
        none_at_memory_limit(clustering::by_envelope(run, finder, generations))
    }
}

/// The number of cell updates that a quick attempt may do.
fn quick_attempt_updates(age: u64, population: i128) -> u64 {
    let population = u64::try_from(population).unwrap_or(u64::MAX);
    let updates = population
        .saturating_add(age)
        .saturating_mul(QUICK_UPDATES_PER_CELL_OR_GENERATION)
        .saturating_add(QUICK_BASE_UPDATES);
    updates.min(MAX_CELL_UPDATES)
}

/// Makes a thorough attempt. Reaching the memory limit counts as a failed attempt, and not as an
/// error.
fn thorough_attempt(
    run: &PatternRun,
    finder: &mut ClusterFinder,
    population: i128,
) -> Result<Option<Vec<Cluster>>, Error> {
    let max_updates = if population < SMALL_POPULATION {
        4 * MAX_CELL_UPDATES
    } else {
        MAX_CELL_UPDATES
    };
    none_at_memory_limit(clustering::by_proximity(run, finder, max_updates))
}
