//! Lets the `auto` backend jump to the end of a run, once the pattern is made of
//! [`RepeatingParts`].
//!
//! Most patterns never are, so a search for the parts is usually wasted. The searches are therefore
//! ever further apart, and each may take only a fraction of the time that the run has taken.

use std::mem;

use gol_core::{BigUint, Control, Error, Universe};

use super::candidates::new_stepping_engine;
use super::clock::Clock;
use super::policy::RunTimes;
use super::runner::{Config, Runner};
use super::storage::Storage;
use super::workload::approximate;
use crate::repeats::RepeatingParts;

/// The first search comes after the run has taken this long. A shorter run has nothing to gain.
const SECONDS_BEFORE_FIRST_SEARCH: f64 = 0.0005;
/// The next search comes when the run has become this many times as long.
const RUN_GROWTH_PER_SEARCH: f64 = 4.0;
/// A search may take this fraction of the time so far.
const MAX_FRACTION_OF_TIME_SO_FAR: f64 = 1.0 / 6.0;
/// It may also take only this fraction of the time that the rest of the run is expected to take.
const MAX_FRACTION_OF_TIME_LEFT: f64 = 1.0 / 32.0;
/// A search gets this much more time for each part that it finds with a period above 4. It is about
/// what finding such a part costs, so a search through a collection goes on to its end. Gliders
/// earn nothing, because a machine has thousands that turn out to meet something.
const EXTRA_SECONDS_PER_PART: f64 = 0.000_25;
/// About how long it takes to sort one cell into a part.
const SECONDS_PER_CELL: f64 = 50e-9;
/// The memory that one cell takes meanwhile.
const BYTES_PER_CELL: u32 = 64;
/// About how long it takes to cut out one part, load it and put it back.
const SECONDS_PER_PART_MOVED: f64 = 20e-6;
/// A pattern is still growing, or dying down, if its population is this factor beyond every earlier
/// one that was seen. It is not searched then.
const MIN_POPULATION_TREND: f64 = 1.25;
/// Nor is it searched if the time left has shrunk by this factor since the last search. HashLife is
/// then taking ever longer steps, and will soon finish.
const MIN_SPEED_UP_TO_WAIT: f64 = 100.0;

/// Chooses when to search for the parts, and remembers them once they are found.
#[derive(Default)]
pub(super) struct PartSkipper {
    next_search_seconds: f64,
    seconds_left_at_last_search: f64,
    min_population: f64,
    max_population: f64,
    parts: Option<RepeatingParts>,
}

impl PartSkipper {
    /// A skipper for a pattern that starts with this population.
    pub(super) fn new(population: f64) -> Self {
        Self {
            next_search_seconds: SECONDS_BEFORE_FIRST_SEARCH,
            min_population: population,
            max_population: population,
            ..Self::default()
        }
    }

    /// A skipper that never searches.
    #[cfg(test)]
    pub(super) fn disabled() -> Self {
        Self {
            next_search_seconds: f64::INFINITY,
            ..Self::default()
        }
    }

    /// The bytes that the parts take.
    pub(super) fn memory_used(&self) -> u64 {
        match &self.parts {
            Some(parts) => parts.whole().states().memory_used(),
            None => 0,
        }
    }

    /// Frees the parts. A later search may find them again.
    pub(super) fn drop_parts(&mut self) {
        self.parts = None;
    }

    /// Runs to generation `stop`, as part of a run that goes on to `end`. If the pattern turns out
    /// to be made of parts that repeat, this jumps straight to `end`.
    pub(super) fn advance_to(
        &mut self,
        runner: &mut Runner,
        stop: &BigUint,
        end: &BigUint,
        config: &Config,
        control: &Control,
    ) -> Result<(), Error> {
        while runner.generation() < *stop {
            let times = runner.run_times(end);
            if self.is_due(times) {
                let jump = runner.with_spare_memory(control, |storage, control| {
                    self.jump(storage, end, times, &config.clock, control)
                });
                match jump {
                    Ok(Some(at_end)) => {
                        let reason = "the pattern repeats, and whole periods were skipped";
                        runner.jump_to(at_end, reason, config, control);
                        break;
                    }
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    // After a limit on memory or size, the run goes on without the shortcut.
                    Ok(None) | Err(_) => {}
                }
            }
            runner.advance_one_slice(stop, end, config, control)?;
        }
        Ok(())
    }

    /// Whether it is time to call [`jump`](Self::jump).
    fn is_due(&self, times: RunTimes) -> bool {
        match &self.parts {
            Some(parts) => is_jump_quicker(parts, times),
            None => times.seconds_so_far >= self.next_search_seconds,
        }
    }

    /// The pattern at generation `end`, if its parts are known or can be found now.
    fn jump(
        &mut self,
        storage: &Storage,
        end: &BigUint,
        times: RunTimes,
        clock: &Clock,
        control: &Control,
    ) -> Result<Option<Universe>, Error> {
        let parts = match self.parts.take() {
            Some(parts) => Some(parts),
            None => self.search(storage, times, clock, control)?,
        };
        let Some(parts) = parts else {
            return Ok(None);
        };
        // If this fails, the parts are not put back, so it is not tried again at once.
        let mut at_end = None;
        if is_jump_quicker(&parts, times) {
            at_end = Some(parts.at(end, &mut *new_stepping_engine(parts.whole()), control)?);
        }
        self.parts = Some(parts);
        Ok(at_end)
    }

    fn search(
        &mut self,
        storage: &Storage,
        times: RunTimes,
        clock: &Clock,
        control: &Control,
    ) -> Result<Option<RepeatingParts>, Error> {
        self.next_search_seconds = RUN_GROWTH_PER_SEARCH * times.seconds_so_far;
        let start_time = clock.seconds();
        let max_seconds = MAX_FRACTION_OF_TIME_LEFT * times.seconds_left;
        let usual_seconds = MAX_FRACTION_OF_TIME_SO_FAR * times.seconds_so_far;

        let left_before = mem::replace(&mut self.seconds_left_at_last_search, times.seconds_left);
        if left_before > MIN_SPEED_UP_TO_WAIT * times.seconds_left {
            return Ok(None);
        }
        // The last population that was seen tells whether even a count is affordable.
        let is_affordable = |cells: f64| cells * SECONDS_PER_CELL < usual_seconds.min(max_seconds);
        if !is_affordable(times.population) {
            return Ok(None);
        }
        let population = storage.population(control)?;
        let is_steady = self.record_population(approximate(&population));
        if !is_steady || !is_affordable(approximate(&population)) {
            return Ok(None);
        }
        control.check_memory(population * BYTES_PER_CELL)?;

        let should_give_up = |long_period_count: usize| {
            let extra_seconds = long_period_count as f64 * EXTRA_SECONDS_PER_PART;
            clock.seconds() - start_time > (usual_seconds + extra_seconds).min(max_seconds)
        };
        let whole = storage.snapshot(control)?;
        let mut engine = new_stepping_engine(&whole);
        RepeatingParts::find(whole, &mut *engine, should_give_up, control)
    }

    /// Returns whether the population is near to those that were seen before.
    fn record_population(&mut self, population: f64) -> bool {
        let lowest_steady = self.min_population / MIN_POPULATION_TREND;
        let highest_steady = self.max_population * MIN_POPULATION_TREND;
        self.min_population = self.min_population.min(population);
        self.max_population = self.max_population.max(population);
        (lowest_steady..=highest_steady).contains(&population)
    }
}

fn is_jump_quicker(parts: &RepeatingParts, times: RunTimes) -> bool {
    let part_count = parts.len().max(1) as f64;
    let mean_period = parts.total_period() as f64 / part_count;
    let jump_seconds =
        part_count * SECONDS_PER_PART_MOVED + mean_period * times.seconds_per_generation;
    jump_seconds < times.seconds_left
}
