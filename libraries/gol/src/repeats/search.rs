//! Finds the first generation that repeats an earlier one, while examining few generations.
//!
//! This is the baby-step giant-step method:
//!
//! ```text
//! marks   |   |   |     |     |     |        |        |
//! sweep                                                 ::::::::::
//!         -------------------- generations --------------------->
//! ```
//!
//! A [`Mark`] is a small fingerprint of one generation. Marks are made at *gaps* of about the
//! square root of the run's *age*, which is the number of generations since the *seed*, or
//! starting pattern.
//!
//! To check whether the pattern has repeated by some generation, a [`Sweep`] runs on from that
//! generation for a little longer than the widest gap. It compares each generation with the marks.
//! Whatever the period is, one of those generations is a whole number of periods after a mark.
//!
//! There is also a shortcut for a pattern that keeps spreading, such as a gun. A pattern that has
//! repeated never gets larger than it has already been, so a new largest size, or *record*,
//! proves that it has not repeated. The *size* of a pattern is its width plus its height.

use gol_core::{BigUint, Bounds, Error, Universe};

use super::first_repeat::{Repeat, locate_first_repeat};
use super::interval::doubled_up_to;
use super::mark::{
    LAST_POPULATION_OFFSET, Mark, POPULATION_OFFSETS, comparable_bounds_at, hash_populations,
};
use super::sweep::{GENERATIONS_AFTER_GAP, Recurrence, Sweep};
use crate::rewindable::Rewindable;

/// A gap is this many generations, times a power of two. The number is a multiple of the commonest
/// periods. It is also 16 + 8, so HashLife, whose steps are powers of two, covers a gap in two
/// steps.
const MIN_GAP: u32 = 24;

/// An estimate of the memory that one mark takes.
const BYTES_PER_MARK: usize = 160;

/// The shortcut for a spreading pattern is tried only after this age. It gets no second chance once
/// it has failed, and while a pattern is young, marks are cheap anyway.
const MIN_AGE_FOR_SHORTCUT: u32 = 1 << 13;

/// The shortcut samples the size at most this many times in search of a record, before it gives up.
/// More samples would notice slower growth, but take longer.
const MAX_SIZE_SAMPLES: u32 = 128;

/// The interval between samples of the size is `age / SIZE_SAMPLES_PER_AGE`, raised to the next
/// power of two. So [`MAX_SIZE_SAMPLES`] samples look ahead by a quarter to a half of the age.
const SIZE_SAMPLES_PER_AGE: u32 = 4 * MAX_SIZE_SAMPLES;

/// A search for the first generation of a run that has the same cells as an earlier one, in the
/// same place or [shifted](crate::shift_between). From then on the pattern repeats for ever.
///
/// Use this if the run has other work to do on its way. Otherwise
/// [`first_repeat`](crate::first_repeat) is simpler.
#[derive(Debug)]
pub struct RepeatSearch {
    seed: Universe,
    /// The marks, in order of generation.
    marks: Vec<Mark>,
    /// No generation before this one repeats an earlier generation.
    first_unchecked: BigUint,
    /// An upper bound on the size of every generation that the marks or the shortcut have covered.
    max_size: BigUint,
    /// Starts as true on the infinite plane. Becomes false when the shortcut finds no record size.
    may_be_spreading: bool,
}

impl RepeatSearch {
    /// A search in the run that starts from `seed`.
    pub fn new(seed: Universe) -> Self {
        Self {
            marks: Vec::new(),
            first_unchecked: seed.generation().clone(),
            max_size: BigUint::ZERO,
            may_be_spreading: seed.topology().is_unbounded(),
            seed,
        }
    }

    fn age_at(&self, generation: &BigUint) -> BigUint {
        generation - self.seed.generation()
    }

    /// The number of generations from a mark at `generation` to the next mark. Wider gaps mean
    /// fewer marks but a longer sweep. The total cost is least when the gap is near the square root
    /// of the age, times a factor for how much more a mark costs than a generation of a sweep.
    fn gap_after(&self, generation: &BigUint) -> BigUint {
        /// The factor suits HashLife, on which a mark costs as much as sweeping 100 generations.
        const MAX_WIDENING: u32 = 8;
        /// A gap is widened only up to the age divided by this. So the sweeps add little to the
        /// time of a backend that computes every generation.
        const MIN_GAPS_PER_AGE: u32 = 128;

        let age = self.age_at(generation);
        let narrowest = (&age / 2u32).sqrt();
        let widest = &narrowest * MAX_WIDENING;
        let target = (age / MIN_GAPS_PER_AGE).clamp(narrowest, widest);
        doubled_up_to(MIN_GAP, &target)
    }

    /// The fewest generations after `start` that are worth one call of [`check`](Self::check).
    /// Every check has to run some way past its end, so very short checks would waste most of their
    /// work.
    pub(crate) fn min_check_length(&self, start: &BigUint) -> BigUint {
        /// A check by the shortcut covers at least the age divided by this number.
        const MAX_SHORTCUT_CHECKS_PER_AGE: u32 = 16;
        /// A sweep is about one gap long, so it adds about an eighth to a check of this many gaps.
        const MIN_GAPS_PER_CHECK: u32 = 8;

        if self.can_try_shortcut(start) {
            self.age_at(start) / MAX_SHORTCUT_CHECKS_PER_AGE
        } else {
            self.gap_after(start) * MIN_GAPS_PER_CHECK
        }
    }

    /// How far the sweep runs when [`check`](Self::check) is called with this `end`.
    pub(crate) fn last_generation_swept(&self, end: &BigUint) -> BigUint {
        end + self.gap_after(end) + GENERATIONS_AFTER_GAP
    }

    fn can_try_shortcut(&self, generation: &BigUint) -> bool {
        self.may_be_spreading && self.age_at(generation) > MIN_AGE_FOR_SHORTCUT.into()
    }

    /// Returns the first repeat if it happens by generation `end`. A repeat that is a little later
    /// may be returned too. `run` may be left at any generation.
    ///
    /// # Errors
    /// If the work is cancelled, or reaches a limit on memory or size.
    pub fn check(&mut self, run: &mut Rewindable, end: &BigUint) -> Result<Option<Repeat>, Error> {
        self.mark_up_to(run, end)?;
        // The sweep runs past `end`, so save a checkpoint to come back to.
        run.add_checkpoint_at(end)?;
        let Some(recurrence) = self.sweep(run, end)? else {
            self.first_unchecked = end + 1u32;
            return Ok(None);
        };
        let seed_generation = self.seed.generation();
        let repeat = locate_first_repeat(run, &recurrence, seed_generation, &self.first_unchecked)?;
        Ok(Some(repeat))
    }

    /// As [`check`](Self::check), but tries the shortcut for a spreading pattern first. The
    /// shortcut needs no marks, so HashLife can take long steps.
    pub(crate) fn check_with_shortcut(
        &mut self,
        run: &mut Rewindable,
        end: &BigUint,
    ) -> Result<Option<Repeat>, Error> {
        if self.can_try_shortcut(&self.first_unchecked) {
            if self.reaches_record_size_after(run, end)? {
                self.first_unchecked = end + 1u32;
                return Ok(None);
            }
            self.may_be_spreading = false;
        }
        self.check(run, end)
    }

    /// Whether the pattern reaches a size, soon after `end`, that it cannot have had at any time up
    /// to `end`. If so, it had not repeated by `end`.
    fn reaches_record_size_after(
        &mut self,
        run: &mut Rewindable,
        end: &BigUint,
    ) -> Result<bool, Error> {
        let interval_log2 = (self.age_at(end) / SIZE_SAMPLES_PER_AGE).bits();
        let interval = BigUint::from(1u32) << interval_log2;

        // Find an upper bound on the size, from the last checked generation up to `end`.
        let mut generation = &self.first_unchecked - 1u32;
        while generation < *end {
            let bounds = run.bounds_at(&generation)?;
            self.raise_max_size(bounds.as_ref(), &interval);
            generation += &interval;
        }
        run.add_checkpoint_at(end)?;

        // Look for a later generation that exceeds the bound.
        for sample in 1..=MAX_SIZE_SAMPLES {
            let bounds = run.bounds_at(&(end + &interval * sample))?;
            if width_plus_height(bounds.as_ref()) > self.max_size {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Raises `max_size` to the largest size that a pattern with these bounds can reach within
    /// `generations`.
    fn raise_max_size(&mut self, bounds: Option<&Bounds>, generations: &BigUint) {
        // In one generation, each of the four sides can move outwards by the rule's range, which is
        // the distance to a cell's furthest neighbour.
        let max_growth_per_generation = 4 * u32::from(self.seed.rule().range());
        let reachable_size = width_plus_height(bounds) + generations * max_growth_per_generation;
        if reachable_size > self.max_size {
            self.max_size = reachable_size;
        }
    }

    /// Records what a later [`check`](Self::check) needs to know about the generations up to `end`.
    /// Call this before `run` passes those generations, or the check has to run them again.
    ///
    /// # Errors
    /// If the work is cancelled, or reaches a limit on memory or size.
    pub fn mark_up_to(&mut self, run: &mut Rewindable, end: &BigUint) -> Result<(), Error> {
        loop {
            let generation = match self.marks.last() {
                Some(last) => &last.generation + self.gap_after(&last.generation),
                None => self.seed.generation().clone(),
            };
            // A mark needs the populations of a few generations after its own.
            if &generation + LAST_POPULATION_OFFSET > *end {
                return Ok(());
            }
            run.working_control()
                .check_memory(self.marks.len() * BYTES_PER_MARK)?;
            let bounds = comparable_bounds_at(run, &generation, self.seed.topology())?;
            let mut populations = Vec::new();
            for offset in POPULATION_OFFSETS {
                populations.push(run.population_at(&(&generation + offset))?);
            }
            self.add_mark(generation, hash_populations(&populations), bounds.as_ref());
        }
    }

    fn add_mark(&mut self, generation: BigUint, populations_hash: u64, bounds: Option<&Bounds>) {
        // The size is not measured again until the next mark, so `max_size` must allow for any
        // growth until that mark is complete.
        let generations_covered = self.gap_after(&generation) + LAST_POPULATION_OFFSET;
        self.raise_max_size(bounds, &generations_covered);
        self.marks
            .push(Mark::new(generation, populations_hash, bounds));
    }

    /// Sweeps from generation `start`, and returns any repeat that the sweep finds.
    fn sweep(
        &mut self,
        run: &mut Rewindable,
        start: &BigUint,
    ) -> Result<Option<Recurrence>, Error> {
        let gap = usize::try_from(self.gap_after(start))
            .expect("the marks fill the memory long before a gap gets so large");
        let sweep = Sweep::measure(run, start, gap, self.seed.topology())?;
        let recurrence = sweep.find_recurrence(run, &mut self.marks)?;

        // The sweep has measured enough for two more marks, which saves rewinding for them later.
        for (offset, bounds) in [(0, sweep.bounds_at_start), (gap, sweep.bounds_after_gap)] {
            let generation = start + offset;
            let last_mark = self.marks.last();
            if last_mark.is_none_or(|last| last.generation < generation) {
                let populations_hash = sweep.populations_hashes[offset];
                self.add_mark(generation, populations_hash, bounds.as_ref());
            }
        }
        Ok(recurrence)
    }
}

fn width_plus_height(bounds: Option<&Bounds>) -> BigUint {
    match bounds {
        Some(bounds) => bounds.width() + bounds.height(),
        None => BigUint::ZERO,
    }
}
