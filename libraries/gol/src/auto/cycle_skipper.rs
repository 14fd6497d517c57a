//! Lets the `auto` backend skip ahead on a bounded grid, once the cells repeat.
//!
//! The run is *sampled* at intervals, and each sample is compared with a saved earlier generation,
//! the *reference*. If generation 1,920 is the same as generation 960, then the cells repeat every
//! 960 generations, and the run can skip as many of those cycles as fit before its end.
//!
//! On a torus a shifted copy counts as a repeat too, so a lone spaceship need not go all the way
//! round.

use gol_core::{Axis, BigInt, BigUint, Control, Edges, Error, Topology, Universe};
use num_integer::Integer;

use super::storage::Storage;
use crate::repeats::{Cycle, CycleDetector, doubled_up_to};

/// The interval between samples is this many generations, times a power of two. The number is a
/// multiple of the common periods, such as 2, 3, 4, 8, 15 and 30. It must be even, because under
/// some rules empty space is alive in odd generations and dead in even ones.
const MIN_SAMPLE_INTERVAL: u32 = 960;

/// A sample costs as much as dozens of generations, so none is taken unless at least this many
/// intervals are left to run. A shorter run has too little to gain from skipping.
const MIN_REMAINING_INTERVALS: u32 = 8;

/// The interval grows with the run, so that the run so far is about this many intervals long. A
/// longer interval suits HashLife, which is faster in long steps, but a cycle is then noticed
/// later.
const INTERVALS_PER_RUN: u32 = 8;

/// The reference is replaced when the run has grown by `1 / divisor` of its length. So a divisor of
/// 1 replaces it each time that the run doubles in length.
const REFERENCE_GROWTH_DIVISOR: u32 = 1;

/// The common spaceships move one cell in 2 or 4 generations, and this is a multiple of both.
const SPACESHIP_GENERATIONS_PER_CELL: u64 = 4;

/// Chooses which generations to sample, and remembers the cycle once one is found.
pub(super) struct CycleSkipper {
    topology: Topology,
    /// The generation that was loaded.
    start: BigUint,
    detector: CycleDetector,
    cycle: Option<Cycle>,
}

impl CycleSkipper {
    /// Returns `None` for a grid that is infinite and has no joined edges. On such a grid HashLife
    /// can take steps of any length, so skipping would gain nothing.
    pub(super) fn new(seed: &Universe) -> Option<Self> {
        let topology = seed.topology();
        let has_joined_edges = Axis::BOTH
            .iter()
            .any(|&axis| topology.edges_along(axis) == Edges::Joined);
        if !topology.is_finite() && !has_joined_edges {
            return None;
        }
        let start = seed.generation().clone();
        Some(Self {
            topology,
            detector: CycleDetector::new(start.clone(), REFERENCE_GROWTH_DIVISOR),
            start,
            cycle: None,
        })
    }

    /// The bytes that the reference takes.
    pub(super) fn memory_used(&self) -> u64 {
        match self.detector.reference() {
            Some(reference) => reference.states().memory_used(),
            None => 0,
        }
    }

    /// A copy of `control` in which the reference counts against the memory limit.
    pub(super) fn with_reference_counted(&self, control: &Control) -> Control {
        match self.detector.reference() {
            Some(reference) => control.counting(reference.states()),
            None => control.clone(),
        }
    }

    pub(super) fn has_reference(&self) -> bool {
        self.detector.reference().is_some()
    }

    /// Frees the reference. The next sample becomes the new one.
    pub(super) fn drop_reference(&mut self) {
        self.detector.drop_reference();
    }

    /// The next generation to [`sample`](Self::sample), which is later than `current`. Returns
    /// `None` if a cycle is already known, or if `end` is too near for a sample to pay off.
    pub(super) fn next_sample(&self, current: &BigUint, end: &BigUint) -> Option<BigUint> {
        let reference_generation = match self.detector.reference() {
            Some(reference) => reference.generation(),
            None => &self.start,
        };
        let interval = self.sample_interval(reference_generation);
        let is_near_end = end - current < &interval * MIN_REMAINING_INTERVALS;
        if self.cycle.is_some() || is_near_end {
            return None;
        }

        // A pattern that has spaceships among other objects repeats only when the spaceships have
        // gone round the grid. So there is a second series of samples. Its interval is the fewest
        // whole round trips that last longer than the regular interval.
        let round_trip = self.round_trip_generations();
        let round_trips = &interval / &round_trip + 1u32;
        let spaceship_interval = round_trips * round_trip;

        let next_regular = next_in_series(reference_generation, &interval, current);
        let next_for_spaceships =
            next_in_series(reference_generation, &spaceship_interval, current);
        Some(next_regular.min(next_for_spaceships))
    }

    /// The number of generations between regular samples.
    fn sample_interval(&self, reference_generation: &BigUint) -> BigUint {
        let run_length = reference_generation - &self.start;
        // The interval in generations is capped at the grid's longer side in cells. A longer
        // interval would not make HashLife faster, and unusual periods would take longer to find.
        let longest_side = self.finite_sides().max().unwrap_or(1);
        let target = (run_length / INTERVALS_PER_RUN).min(longest_side.into());
        doubled_up_to(MIN_SAMPLE_INTERVAL, &target)
    }

    /// Compares the current generation with the reference, and remembers the cycle if they match.
    pub(super) fn sample(&mut self, storage: &Storage, control: &Control) -> Result<(), Error> {
        let control = &self.with_reference_counted(control);
        let population = storage.population(control)?;
        let snapshot = || storage.snapshot(control);
        self.cycle = self
            .detector
            .sample(&storage.generation(), population, snapshot, control)?;
        Ok(())
    }

    /// The pattern as it will be after as many whole cycles as fit before `end`. Returns `None` if
    /// no cycle is known, or if not even one fits.
    pub(super) fn after_whole_cycles(
        &self,
        storage: &Storage,
        end: &BigUint,
        control: &Control,
    ) -> Result<Option<Universe>, Error> {
        let Some(cycle) = &self.cycle else {
            return Ok(None);
        };
        let cycle_count = (end - storage.generation()) / &cycle.generations;
        if cycle_count == BigUint::ZERO {
            return Ok(None);
        }
        let current = storage.snapshot(control)?;
        let signed_count = BigInt::from(cycle_count.clone());
        let dx = &cycle.shift.x * &signed_count;
        let dy = &cycle.shift.y * &signed_count;
        let shifted = current.shifted(dx, dy, control)?;
        let generation = current.generation() + cycle_count * &cycle.generations;
        Ok(Some(shifted.with_generation(generation)))
    }

    /// The number of generations after which the common spaceships are back where they started.
    fn round_trip_generations(&self) -> BigUint {
        // A diagonal spaceship is back when it has travelled a multiple of both the width and the
        // height.
        let distance = self
            .finite_sides()
            .fold(1, |multiple, side| multiple.lcm(&side));
        // A twisted edge reflects a spaceship, and a second crossing reflects it back.
        let crossings = if self.topology.is_skewed() { 2u32 } else { 1 };
        BigUint::from(distance) * SPACESHIP_GENERATIONS_PER_CELL * crossings
    }

    /// The grid's width and height in cells. An infinite side is left out.
    fn finite_sides(&self) -> impl Iterator<Item = u64> {
        [self.topology.columns(), self.topology.rows()]
            .into_iter()
            .flatten()
            .map(|range| range.end.abs_diff(range.start))
    }
}

/// The first of `origin + interval`, `origin + 2 * interval` and so on that is after `current`.
fn next_in_series(origin: &BigUint, interval: &BigUint, current: &BigUint) -> BigUint {
    let intervals_passed = (current - origin) / interval;
    origin + (intervals_passed + 1u32) * interval
}
