//! Runs to the first generation at which a condition holds.
//!
//! The run goes in ever longer stretches, and each is checked when it ends. If the condition held
//! within one, that stretch is run again from a copy of its start.

mod condition;
mod population;
mod walled;

use gol_core::{BigUint, Control, Error, Universe};

pub use condition::Condition;
use population::PopulationSearch;
use walled::WalledSearch;

use crate::engines::AutoEngine;
use crate::repeats::{Repeat, RepeatSearch};
use crate::rewindable::{Rewindable, bisect};

/// A stretch ends with a copy of the cells, which costs as much as some dozens of generations.
const FIRST_STRETCH: u32 = 128;
/// Only a backend that leaps gets past an age of so many bits, and each stretch can then be many
/// times the last.
const LEAPING_BITS: u64 = 32;

/// How far a search has got. It can be stopped anywhere, and goes on from there.
pub(crate) struct Watch {
    search: Search,
    start: BigUint,
    /// The condition holds at no generation before this.
    unchecked: BigUint,
    /// The end of a stretch whose check has begun.
    due: Option<BigUint>,
    found: Option<BigUint>,
    repeat: Option<Repeat>,
}

enum Search {
    /// Once no cell is left, none ever is. The same holds of the alive cells among markings.
    Death {
        ignores_markings: bool,
    },
    /// With a second search, on a grid with walls or twists.
    Repeats(Box<RepeatSearch>, Option<Box<WalledSearch>>),
    Population(Box<PopulationSearch>),
}

impl Watch {
    /// The seed is the one that the run keeps.
    pub(crate) fn new(condition: &Condition, seed: &Universe) -> Self {
        let population = |least: &BigUint, most| {
            Search::Population(PopulationSearch::new(least.clone(), most, seed).into())
        };
        let one = BigUint::from(1u32);
        let search = match condition {
            Condition::Dies if seed.rule().fills_empty_space() => population(&one, None),
            Condition::PopulationBelow(least)
                if *least != one || seed.rule().fills_empty_space() =>
            {
                population(least, None)
            }
            Condition::Dies => Search::Death {
                ignores_markings: seed.rule().as_history().is_some(),
            },
            Condition::PopulationBelow(_) => Search::Death {
                ignores_markings: false,
            },
            Condition::PopulationAbove(most) => population(&BigUint::ZERO, Some(most.clone())),
            Condition::Repeats => {
                let has_walls = !seed.topology().is_the_same_everywhere();
                let walled = has_walls.then(|| WalledSearch::new(seed.generation()).into());
                Search::Repeats(RepeatSearch::new(seed.clone()).into(), walled)
            }
        };
        let start = seed.generation().clone();
        Self {
            search,
            unchecked: start.clone(),
            start,
            due: None,
            found: None,
            repeat: None,
        }
    }

    /// Leaves the engine at `end`, or before it at the first generation where the condition holds,
    /// and says which.
    pub(crate) fn advance_to(
        &mut self,
        run: &mut Rewindable,
        end: &BigUint,
    ) -> Result<bool, Error> {
        let outcome = self.search_to(run, end);
        // After a limit there may be no way to finish the check, and a cycle that was entered looks
        // like any other run.
        let last = match (&outcome, &self.search) {
            (Ok(_), _) => return outcome,
            (Err(error), Search::Repeats(..)) if !matches!(error, Error::Cancelled) => {
                let checked = if self.unchecked > self.start {
                    &self.unchecked - 1u32
                } else {
                    self.start.clone()
                };
                self.found.as_ref().unwrap_or(&checked).min(end).clone()
            }
            _ => end.clone(),
        };
        if run.engine().generation() > last {
            let kept = run
                .last_kept_up_to(&last)
                .expect("the seed is always kept")
                .clone();
            let control = run.control().for_saving();
            run.engine_mut().load(&kept, &control)?;
        }
        outcome
    }

    fn search_to(&mut self, run: &mut Rewindable, end: &BigUint) -> Result<bool, Error> {
        while self.found.is_none() && (self.unchecked <= *end || self.due.is_some()) {
            let to = self
                .due
                .clone()
                .unwrap_or_else(|| self.end_of_stretch(run.engine().generation(), end));
            match &mut self.search {
                Search::Population(search) => {
                    self.found = search.check(run, &mut self.unchecked, end)?;
                    break;
                }
                Search::Death { ignores_markings } => {
                    run.go_to(&to)?;
                    self.due = Some(to.clone());
                    self.found = first_empty(run, &self.unchecked, &to, *ignores_markings)?;
                }
                Search::Repeats(search, walled) => {
                    let outcome = repeat_up_to(run, &to, search, walled.as_deref_mut());
                    // Work that went past the stretch's end cannot be cut shorter.
                    self.due = run.kept_at(&to).map(|_| to.clone());
                    self.repeat = outcome?;
                    self.found = self
                        .repeat
                        .as_ref()
                        .map(|repeat| &repeat.start + &repeat.period);
                }
            }
            (self.unchecked, self.due) = (to + 1u32, None);
        }
        let stop = self.found.as_ref().filter(|&found| found <= end);
        run.go_to(stop.unwrap_or(end))?;
        Ok(stop.is_some())
    }

    /// The next power of two, or half way there from the last, since HashLife leaps best to those.
    /// But it is never behind the engine, nor much past the end.
    fn end_of_stretch(&self, now: BigUint, end: &BigUint) -> BigUint {
        let age = &self.unchecked - &self.start;
        let bits = age.bits().saturating_sub(2) + age.bits().saturating_sub(LEAPING_BITS);
        let step = (BigUint::from(1u32) << bits).max(FIRST_STRETCH.into());
        let furthest = match &self.search {
            Search::Repeats(search, _) => end
                .clone()
                .max(&self.unchecked + search.shortest_stretch(&self.unchecked)),
            _ => end.clone(),
        };
        (&self.start + (age / &step + 1u32) * step)
            .max(now)
            .min(furthest)
    }
}

fn repeat_up_to(
    run: &mut Rewindable,
    to: &BigUint,
    search: &mut RepeatSearch,
    walled: Option<&mut WalledSearch>,
) -> Result<Option<Repeat>, Error> {
    if let Some(walled) = walled
        && walled.may_have_shifted(run, &search.reach(to))?
    {
        return walled.compare_each(run, to);
    }
    search.check_in_leaps(run, to)
}

/// The first generation from `from` to `to` that has no cell.
fn first_empty(
    run: &mut Rewindable,
    from: &BigUint,
    to: &BigUint,
    ignores_markings: bool,
) -> Result<Option<BigUint>, Error> {
    let is_empty = |run: &mut Rewindable, generation: &BigUint| {
        if ignores_markings {
            return Ok(run
                .snapshot_at(generation)?
                .alive_cells(run.room())?
                .pattern()
                .is_empty());
        }
        Ok::<_, Error>(run.population_at(generation)? == BigUint::ZERO)
    };
    if !is_empty(run, to)? {
        // Copies for short stretches would cost more than running them again.
        if run
            .last_kept_up_to(to)
            .is_some_and(|kept| to - kept.generation() >= FIRST_STRETCH.into())
        {
            run.keep_generation(to)?;
        }
        return Ok(None);
    }
    let first = bisect(from.clone(), to.clone(), |generation| {
        let has_died = is_empty(run, generation)?;
        if !has_died {
            run.keep_generation(generation)?;
        }
        Ok(has_died)
    })?;
    Ok(Some(first))
}

/// How a pattern first comes back, up to a shift, if it does so within `most` generations.
///
/// ```
/// use gol::{Control, Universe};
///
/// let glider = Universe::new(".O.\n..O\nOOO".parse()?);
/// let repeat = gol::first_repeat(&glider, 100, &Control::new())?.unwrap();
/// assert_eq!((repeat.start, repeat.period, repeat.shift.to_string()), (0u32.into(), 4u32.into(), "(1, 1)".into()));
/// # Ok::<(), gol::Error>(())
/// ```
///
/// # Errors
/// If cancelled, or at a limit.
pub fn first_repeat(
    seed: &Universe,
    most: u64,
    control: &Control,
) -> Result<Option<Repeat>, Error> {
    let mut run = Rewindable::new(Box::new(AutoEngine::new()), seed, control)?;
    let mut watch = Watch::new(&Condition::Repeats, seed);
    let has_repeated = watch.advance_to(&mut run, &(seed.generation() + most))?;
    Ok(watch.repeat.filter(|_| has_repeated))
}
