//! Finds the first generation whose population is outside a range.
//!
//! A population can leave the range and be back in it one generation later, so in general every
//! generation has to be counted. From time to time the search tries two *shortcuts*:
//!
//! - If the pattern has entered a cycle, its population will never leave the range.
//! - If the range has only a maximum, and the pattern is far too small to reach it soon, some
//!   generations can be skipped.
//!
//! The *age* of a generation is the number of generations since the seed, where the search started.

use std::ops::Range;

use gol_core::{BigUint, Bounds, Error, Universe};

use crate::repeats::CycleDetector;
use crate::rewindable::Rewindable;

/// The interval between tries of the shortcuts is a multiple of this many generations. The number
/// is a multiple of the common periods, such as 2, 3, 4, 8, 15 and 30, so that a cycle is noticed
/// soon.
const SHORTCUT_INTERVAL_UNIT: u32 = 240;
/// The interval between tries of the shortcuts is about the age divided by this. More tries would
/// notice a cycle sooner, but each may copy the cells.
const SHORTCUT_INTERVAL_DIVISOR: u32 = 16;

/// The cycle detector saves a new generation to compare with each time that the age has grown by a
/// third. Saving more often notices a short cycle sooner, and a long cycle later.
const CYCLE_GROWTH_DIVISOR: u32 = 3;

/// The shortest skip that is worth making. The shortcuts are tried again after each skip, which
/// costs more than counting a few generations.
const MIN_GENERATIONS_TO_SKIP: u32 = 32;

/// Generations are counted in batches, which are a whole number of *steps* of this many
/// generations. The `tile` backend runs one such step at a time.
const GENERATIONS_PER_STEP: u32 = 4;
/// The first batches are short, because a batch may run past the answer, and that work is wasted.
const MIN_STEPS_PER_BATCH: u32 = 4;
/// Batches grow by one step each time that the age grows by this many generations.
const AGE_PER_EXTRA_STEP: u32 = 32;
/// A cap on the batches, which limits both the wasted generations and the list of populations.
const MAX_STEPS_PER_BATCH: u32 = 1024;

/// The populations at which the run goes on. Both ends are included.
pub(super) struct PopulationRange {
    min: BigUint,
    max: Option<BigUint>,
}

impl PopulationRange {
    pub(super) fn at_least(min: BigUint) -> Self {
        Self { min, max: None }
    }

    pub(super) fn at_most(max: BigUint) -> Self {
        Self {
            min: BigUint::ZERO,
            max: Some(max),
        }
    }

    fn contains(&self, population: &BigUint) -> bool {
        *population >= self.min && self.max.as_ref().is_none_or(|max| population <= max)
    }

    fn contains_everything(&self) -> bool {
        self.min == BigUint::ZERO && self.max.is_none()
    }
}

/// A search for the first generation whose population is outside a [`PopulationRange`].
pub(super) struct PopulationSearch {
    range: PopulationRange,
    seed: Universe,
    /// The generation at which the shortcuts are tried next.
    next_shortcut_try: BigUint,
    cycle_detector: CycleDetector,
    /// True once it is known that the population will never leave the range.
    stays_in_range: bool,
}

impl PopulationSearch {
    pub(super) fn new(range: PopulationRange, seed: &Universe) -> Self {
        Self {
            stays_in_range: range.contains_everything(),
            range,
            seed: seed.clone(),
            next_shortcut_try: seed.generation().clone(),
            cycle_detector: CycleDetector::new(seed.generation().clone(), CYCLE_GROWTH_DIVISOR),
        }
    }

    /// Returns the first generation from `first_unchecked` to `end` whose population is outside the
    /// range. `first_unchecked` is updated on the way, so the search can be resumed after an error.
    pub(super) fn check(
        &mut self,
        run: &mut Rewindable,
        first_unchecked: &mut BigUint,
        end: &BigUint,
    ) -> Result<Option<BigUint>, Error> {
        // A batch starts just after a checked generation, so no batch can include the seed.
        if first_unchecked == self.seed.generation() {
            if !self.range.contains(&self.seed.pattern().population()) {
                return Ok(Some(first_unchecked.clone()));
            }
            *first_unchecked += 1u32;
        }
        while *first_unchecked <= *end && !self.stays_in_range {
            let last_checked = &*first_unchecked - 1u32;
            if last_checked >= self.next_shortcut_try {
                let skippable = self.try_shortcuts(run, &last_checked)?;
                if skippable >= MIN_GENERATIONS_TO_SKIP.into() {
                    *first_unchecked += skippable;
                    continue;
                }
                self.next_shortcut_try = &last_checked + self.shortcut_interval(&last_checked);
            }

            let batch_length = self.batch_length(&last_checked, end);
            let mut populations = Vec::new();
            // If this fails partway, the generations that it did count are still checked.
            let outcome =
                run.append_populations_after(&last_checked, batch_length, &mut populations);
            let first_outside = populations
                .iter()
                .position(|population| !self.range.contains(population));
            if let Some(offset) = first_outside {
                return Ok(Some(&*first_unchecked + offset));
            }
            *first_unchecked += populations.len();
            outcome?;
        }
        Ok(None)
    }

    /// The number of generations from a try of the shortcuts at `generation` to the next try.
    fn shortcut_interval(&self, generation: &BigUint) -> BigUint {
        let age = generation - self.seed.generation();
        let ideal_interval = age / SHORTCUT_INTERVAL_DIVISOR;
        // Adding 1 rounds up, so that the interval is never 0.
        let units = ideal_interval / SHORTCUT_INTERVAL_UNIT + 1u32;
        units * SHORTCUT_INTERVAL_UNIT
    }

    /// The number of generations after `last_checked` to count in one go.
    fn batch_length(&self, last_checked: &BigUint, end: &BigUint) -> u64 {
        let age = last_checked - self.seed.generation();
        let steps = age / AGE_PER_EXTRA_STEP + MIN_STEPS_PER_BATCH;
        let full_length = steps.min(MAX_STEPS_PER_BATCH.into()) * GENERATIONS_PER_STEP;
        let next_stop = end.min(&self.next_shortcut_try);
        let length = full_length.min(next_stop - last_checked);
        u64::try_from(length).expect("a batch has at most `MAX_STEPS_PER_BATCH` steps")
    }

    /// Returns how many generations after `generation` need not be counted. Also sets
    /// `stays_in_range`, if it turns out that no more counting is needed at all.
    fn try_shortcuts(
        &mut self,
        run: &mut Rewindable,
        generation: &BigUint,
    ) -> Result<BigUint, Error> {
        let population = run.population_at(generation)?;
        self.check_for_cycle(run, generation, population.clone())?;
        let bounds = run.bounds_at(generation)?;
        let Some(max) = &self.range.max else {
            // A population can fall by any amount at once, so a minimum allows no skipping.
            return Ok(BigUint::ZERO);
        };

        let topology = self.seed.topology();
        if let Some(columns) = topology.columns()
            && let Some(rows) = topology.rows()
            && length_of(&columns) * length_of(&rows) <= *max
        {
            // Even a full grid would not have too many cells.
            self.stays_in_range = true;
        }

        // Cells can appear far outside the bounds if they cross a twisted or shifted edge, or if
        // the rule brings empty space to life.
        let grows_only_outwards = !topology.is_skewed() && !self.seed.rule().fills_empty_space();
        match bounds {
            Some(bounds) if grows_only_outwards => {
                Ok(self.safe_generations(max, &population, &bounds))
            }
            _ => Ok(BigUint::ZERO),
        }
    }

    fn check_for_cycle(
        &mut self,
        run: &mut Rewindable,
        generation: &BigUint,
        population: BigUint,
    ) -> Result<(), Error> {
        let control = run.working_control().clone();
        let snapshot = || run.snapshot_at(generation);
        let cycle = self
            .cycle_detector
            .sample(generation, population, snapshot, &control)?;
        if cycle.is_some() {
            // Every generation of the cycle has been found to be in the range.
            self.stays_in_range = true;
        }
        // The detector's copy of the cells is also a good generation to rewind to.
        if let Some(reference) = self.cycle_detector.reference() {
            run.add_checkpoint(reference.clone());
        }
        Ok(())
    }

    /// For how many generations a pattern with this population and these bounds is certain to have
    /// at most `max` cells. The result is a power of two, or 0.
    fn safe_generations(&self, max: &BigUint, population: &BigUint, bounds: &Bounds) -> BigUint {
        let mut safe_generations = BigUint::ZERO;
        // On a finite grid the `break` may never come, so the exponent needs a limit.
        for exponent in 0..=max.bits() {
            let generations = BigUint::from(1u32) << exponent;
            if self.max_population_after(&generations, population, bounds) > *max {
                break;
            }
            safe_generations = generations;
        }
        safe_generations
    }

    /// An upper bound on the population that a pattern can reach within `generations`.
    fn max_population_after(
        &self,
        generations: &BigUint,
        population: &BigUint,
        bounds: &Bounds,
    ) -> BigUint {
        // In one generation, the pattern can spread on each side by the distance from a cell to its
        // furthest neighbour.
        let neighbour_distance = u32::from(self.seed.rule().range());
        let growth = generations * 2u32 * neighbour_distance;

        // The width and the height each increase by at most `growth`.
        let topology = self.seed.topology();
        let width = limited_to_grid(bounds.width() + &growth, topology.columns());
        let height = limited_to_grid(bounds.height() + &growth, topology.rows());
        let limit_by_area = width * height;

        // Also, each present cell can spread to at most a square around itself.
        let square_side = growth + 1u32;
        let limit_by_population = population * square_side.pow(2);

        limit_by_area.min(limit_by_population)
    }
}

/// Limits a width or a height to that of the grid. `grid_side` is `None` if that is infinite.
fn limited_to_grid(length: BigUint, grid_side: Option<Range<i64>>) -> BigUint {
    match grid_side {
        Some(grid_side) => length.min(length_of(&grid_side)),
        None => length,
    }
}

fn length_of(range: &Range<i64>) -> BigUint {
    range.end.abs_diff(range.start).into()
}
