//! Drives the search for the first generation at which a [`Condition`] holds.
//!
//! Testing every generation would be slow. So the run goes in *stretches* of generations, which get
//! longer as it goes on, and each stretch is checked when it ends. If the condition held within a
//! stretch, the run rewinds to a saved copy, called a *checkpoint*, to find exactly where.
//!
//! The *age* of a generation is the number of generations since the search started.

use gol_core::{BigUint, Error, Universe};

use super::condition::Condition;
use super::death::DeathSearch;
use super::population::{PopulationRange, PopulationSearch};
use super::walled::WalledSearch;
use crate::repeats::{Repeat, RepeatSearch};
use crate::rewindable::Rewindable;

/// The length of the first stretches, in generations. A stretch ends with a copy of the cells,
/// which costs as much as some dozens of generations, so shorter stretches would spend most of
/// their time on copying.
const MIN_STRETCH_LENGTH: u32 = 128;

/// Stretches grow faster after the age 2^32. In practice only HashLife gets that far, and it takes
/// long steps cheaply.
const FAST_GROWTH_AGE_LOG2: u64 = 32;

/// The state of a search. The search can be interrupted at any point, and resumed later.
pub(crate) struct ConditionSearch {
    method: Method,
    /// The generation at which the search started.
    start: BigUint,
    /// The condition does not hold at any generation before this one.
    first_unchecked: BigUint,
    /// The end of a stretch whose check was interrupted, and must be finished first.
    pending_stretch_end: Option<BigUint>,
    /// The first generation at which the condition holds, once that is known.
    found_generation: Option<BigUint>,
    /// The repeat that was found, if the condition is [`Condition::Repeats`].
    repeat: Option<Repeat>,
}

/// The way in which a condition is checked.
enum Method {
    Death(DeathSearch),
    Repeat {
        search: Box<RepeatSearch>,
        /// A grid with *walls*, which are dead or twisted edges, needs this second search as well.
        walled: Option<Box<WalledSearch>>,
    },
    Population(Box<PopulationSearch>),
}

impl Method {
    fn new(condition: &Condition, seed: &Universe) -> Self {
        // `DeathSearch` is the quickest method, but it needs a dead pattern to stay dead.
        let death_is_final = !seed.rule().fills_empty_space();
        let one = BigUint::from(1u32);
        match condition {
            Condition::Dies if death_is_final => Self::Death(DeathSearch {
                ignores_markings: seed.rule().as_history().is_some(),
            }),
            Condition::Dies => Self::until_population_leaves(PopulationRange::at_least(one), seed),
            // This is almost `Dies`. But under a History rule, dead cells can have *markings*, and
            // marked cells count in the population.
            Condition::PopulationBelow(min) if *min == one && death_is_final => {
                Self::Death(DeathSearch {
                    ignores_markings: false,
                })
            }
            Condition::PopulationBelow(min) => {
                Self::until_population_leaves(PopulationRange::at_least(min.clone()), seed)
            }
            Condition::PopulationAbove(max) => {
                Self::until_population_leaves(PopulationRange::at_most(max.clone()), seed)
            }
            Condition::Repeats => Self::repeat(seed),
        }
    }

    fn until_population_leaves(range: PopulationRange, seed: &Universe) -> Self {
        Self::Population(Box::new(PopulationSearch::new(range, seed)))
    }

    fn repeat(seed: &Universe) -> Self {
        let walled = if seed.topology().is_translation_invariant() {
            None
        } else {
            Some(Box::new(WalledSearch::new(seed.generation())))
        };
        let search = Box::new(RepeatSearch::new(seed.clone()));
        Self::Repeat { search, walled }
    }
}

impl ConditionSearch {
    /// Starts a search from `seed`, which must be a checkpoint of the run that is searched.
    pub(crate) fn new(condition: &Condition, seed: &Universe) -> Self {
        Self {
            method: Method::new(condition, seed),
            start: seed.generation().clone(),
            first_unchecked: seed.generation().clone(),
            pending_stretch_end: None,
            found_generation: None,
            repeat: None,
        }
    }

    /// The repeat that a search for [`Condition::Repeats`] has found.
    pub(super) fn into_repeat(self) -> Option<Repeat> {
        self.repeat
    }

    /// Moves `run` to the first generation at which the condition holds, and returns `true`. If
    /// there is none up to `end`, moves `run` to `end` and returns `false`.
    pub(crate) fn advance_to(
        &mut self,
        run: &mut Rewindable,
        end: &BigUint,
    ) -> Result<bool, Error> {
        let outcome = self.search_to(run, end);
        if let Err(error) = &outcome {
            // A check may have run past `end` before it failed. If so, go back to a checkpoint.
            let last_allowed = self.last_generation_allowed_after(error, end);
            if run.engine().generation() > last_allowed {
                let checkpoint = run
                    .last_checkpoint_up_to(&last_allowed)
                    .expect("the seed is always a checkpoint")
                    .clone();
                // The run's own control may be cancelled or out of memory, but this load must not
                // fail.
                let control = run.control().for_saving();
                run.engine_mut().load(&checkpoint, &control)?;
            }
        }
        outcome
    }

    /// The last generation at which the run may be left when a search to `end` fails with `error`.
    fn last_generation_allowed_after(&self, error: &Error, end: &BigUint) -> BigUint {
        let is_repeat_search = matches!(self.method, Method::Repeat { .. });
        if !is_repeat_search || matches!(error, Error::Cancelled) {
            return end.clone();
        }
        // Any other error, such as the memory limit, could recur and keep the check from finishing.
        // An unchecked generation might be past the first repeat, so the run must be left at a
        // checked one.
        let last_safe = match &self.found_generation {
            Some(found) => found.clone(),
            None if self.first_unchecked > self.start => &self.first_unchecked - 1u32,
            None => self.start.clone(),
        };
        last_safe.min(end.clone())
    }

    /// As [`advance_to`](Self::advance_to), but an error may leave `run` at any generation.
    fn search_to(&mut self, run: &mut Rewindable, end: &BigUint) -> Result<bool, Error> {
        self.check_up_to(run, end)?;
        match &self.found_generation {
            Some(found) if found <= end => {
                run.go_to(found)?;
                Ok(true)
            }
            _ => {
                run.go_to(end)?;
                Ok(false)
            }
        }
    }

    /// Checks one stretch after another, until the condition is found or `end` has been checked.
    fn check_up_to(&mut self, run: &mut Rewindable, end: &BigUint) -> Result<(), Error> {
        while self.found_generation.is_none() {
            let stretch_end = match &self.pending_stretch_end {
                Some(pending) => pending.clone(),
                None if self.first_unchecked > *end => break,
                None => self.next_stretch_end(run.engine().generation(), end),
            };
            match &mut self.method {
                Method::Population(search) => {
                    // This search divides up the generations itself, so it ignores `stretch_end`.
                    self.found_generation = search.check(run, &mut self.first_unchecked, end)?;
                    break;
                }
                Method::Death(search) => {
                    run.go_to(&stretch_end)?;
                    self.pending_stretch_end = Some(stretch_end.clone());
                    self.found_generation =
                        search.check(run, &self.first_unchecked, &stretch_end)?;
                }
                Method::Repeat { search, walled } => {
                    let outcome = find_repeat(run, &stretch_end, search, walled.as_deref_mut());
                    // If the check failed after running to `stretch_end`, the next call must finish
                    // this same stretch, even if its `end` is earlier. A checkpoint at
                    // `stretch_end` shows that the check ran that far.
                    let has_reached_end = run.checkpoint_at(&stretch_end).is_some();
                    self.pending_stretch_end = has_reached_end.then(|| stretch_end.clone());
                    self.repeat = outcome?;
                    if let Some(repeat) = &self.repeat {
                        self.found_generation = Some(&repeat.start + &repeat.period);
                    }
                }
            }
            self.first_unchecked = stretch_end + 1u32;
            self.pending_stretch_end = None;
        }
        Ok(())
    }

    /// The last generation of the next stretch.
    ///
    /// Ideally, stretches end at the ages 128, 256, 384, 512, 768, 1024, 1536 and so on. Those are
    /// the powers of two and the points halfway between, which HashLife reaches in the fewest
    /// steps.
    fn next_stretch_end(&self, engine_generation: BigUint, end: &BigUint) -> BigUint {
        let age = &self.first_unchecked - &self.start;
        let length = stretch_length(&age);
        let next_multiple_of_length = (age / &length + 1u32) * length;
        let ideal_end = &self.start + next_multiple_of_length;

        // If the engine is already further on, the stretch is extended to there.
        let extended_end = ideal_end.max(engine_generation);

        let mut latest_end = end.clone();
        if let Method::Repeat { search, .. } = &self.method {
            // A very short check for a repeat is wasteful, so it is better to run past `end`.
            let min_length = search.min_check_length(&self.first_unchecked);
            latest_end = latest_end.max(&self.first_unchecked + min_length);
        }
        extended_end.min(latest_end)
    }
}

/// The usual length of a stretch at this age: half of the largest power of two up to `age`. For
/// example, it is 512 at the ages from 1024 to 2047.
fn stretch_length(age: &BigUint) -> BigUint {
    let age_log2 = age.bits().saturating_sub(1);
    let usual_length_log2 = age_log2.saturating_sub(1);
    // At a very great age, the length doubles again for each further bit of the age.
    let extra_doublings = age.bits().saturating_sub(FAST_GROWTH_AGE_LOG2);
    let length = BigUint::from(1u32) << (usual_length_log2 + extra_doublings);
    length.max(MIN_STRETCH_LENGTH.into())
}

/// Returns the first repeat if it happens by generation `end`. A repeat that is a little later may
/// be returned too.
fn find_repeat(
    run: &mut Rewindable,
    end: &BigUint,
    search: &mut RepeatSearch,
    walled: Option<&mut WalledSearch>,
) -> Result<Option<Repeat>, Error> {
    // Between walls, a pattern may repeat at a new position and later hit a wall. `search` misses
    // such a repeat. So it is used only if none can occur in the generations that it runs, which go
    // a little past `end`.
    if let Some(walled) = walled
        && walled.may_have_shifted_copy(run, &search.last_generation_swept(end))?
    {
        return walled.compare_every_generation(run, end);
    }
    search.check_with_shortcut(run, end)
}
