//! Runs to the first generation at which a condition holds.
//!
//! The run goes in ever longer stretches, and each is checked when it ends. If the condition held within one, that
//! stretch is run again from a copy of its start.

mod condition;
mod population;
mod repeats;
mod shape;
mod tape;
mod walled;

use gol_core::{BigUint, Control, Engine, Error, Universe};

pub use condition::Condition;
use population::PopulationSearch;
pub use repeats::Repeat;
use repeats::RepeatSearch;
use tape::{Kept, Tape};

use crate::engines::AutoEngine;

/// A stretch ends with a copy of the cells, which costs as much as some dozens of generations.
const FIRST_STRETCH: u32 = 128;
/// Only a backend that leaps gets past an age of so many bits, and each stretch can then be many times the last.
const LEAPING_BITS: u64 = 32;

/// How far a search has got. It can be stopped anywhere, and goes on from there.
pub(crate) struct Watch {
    search: Search,
    kept: Kept,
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
    Repeats(Box<RepeatSearch>),
    Population(Box<PopulationSearch>),
}

impl Watch {
    pub(crate) fn new(condition: &Condition, seed: Universe) -> Self {
        let population =
            |least: &BigUint, most| Search::Population(PopulationSearch::new(least.clone(), most, &seed).into());
        let one = BigUint::from(1u32);
        let search = match condition {
            Condition::Dies if seed.rule().fills_empty_space() => population(&one, None),
            Condition::PopulationBelow(least) if *least != one || seed.rule().fills_empty_space() => {
                population(least, None)
            }
            Condition::Dies => Search::Death { ignores_markings: seed.rule().as_history().is_some() },
            Condition::PopulationBelow(_) => Search::Death { ignores_markings: false },
            Condition::PopulationAbove(most) => population(&BigUint::ZERO, Some(most.clone())),
            Condition::Repeats => Search::Repeats(RepeatSearch::new(seed.clone()).into()),
        };
        let start = seed.generation().clone();
        let kept = Kept::from([(start.clone(), seed)]);
        Self { search, kept, unchecked: start.clone(), start, due: None, found: None, repeat: None }
    }

    /// Leaves the engine at `end`, or before it at the first generation where the condition holds, and says which.
    pub(crate) fn advance_to(
        &mut self,
        engine: &mut dyn Engine,
        end: &BigUint,
        control: &Control,
    ) -> Result<bool, Error> {
        let outcome = self.search_to(engine, end, control);
        // After a limit there may be no way to finish the check, and a cycle that was entered looks like any other run.
        let last = match (&outcome, &self.search) {
            (Ok(_), _) => return outcome,
            (Err(error), Search::Repeats(_)) if !matches!(error, Error::Cancelled) => {
                let checked = if self.unchecked > self.start { &self.unchecked - 1u32 } else { self.start.clone() };
                self.found.as_ref().unwrap_or(&checked).min(end).clone()
            }
            _ => end.clone(),
        };
        if engine.generation() > last {
            let (_, kept) = self.kept.range(..=last).next_back().expect("the first is always kept");
            engine.load(kept, &Control::new().with_memory_limit(control.memory_limit()))?;
        }
        outcome
    }

    fn search_to(&mut self, engine: &mut dyn Engine, end: &BigUint, control: &Control) -> Result<bool, Error> {
        while self.found.is_none() && (self.unchecked <= *end || self.due.is_some()) {
            let to = self.due.clone().unwrap_or_else(|| self.end_of_stretch(engine.generation(), end));
            let tape = &mut Tape { engine, kept: &mut self.kept, control };
            match &mut self.search {
                Search::Population(search) => {
                    self.found = search.check(tape, &mut self.unchecked, end)?;
                    break;
                }
                Search::Death { ignores_markings } => {
                    tape.go_to(&to)?;
                    self.due = Some(to.clone());
                    self.found = first_empty(tape, &self.unchecked, &to, *ignores_markings)?;
                }
                Search::Repeats(search) => {
                    let outcome = search.check(tape, &self.unchecked, &to);
                    // Work that went past the stretch's end cannot be cut shorter.
                    self.due = tape.kept.contains_key(&to).then(|| to.clone());
                    self.repeat = outcome?;
                    self.found = self.repeat.as_ref().map(|repeat| &repeat.start + &repeat.period);
                }
            }
            (self.unchecked, self.due) = (to + 1u32, None);
        }
        let stop = self.found.as_ref().filter(|&found| found <= end);
        Tape { engine, kept: &mut self.kept, control }.go_to(stop.unwrap_or(end))?;
        Ok(stop.is_some())
    }

    /// The next power of two, or half way there from the last, since HashLife leaps best to those. But it is never
    /// behind the engine, nor much past the end.
    fn end_of_stretch(&self, now: BigUint, end: &BigUint) -> BigUint {
        let age = &self.unchecked - &self.start;
        let bits = age.bits().saturating_sub(2) + age.bits().saturating_sub(LEAPING_BITS);
        let step = (BigUint::from(1u32) << bits).max(FIRST_STRETCH.into());
        let furthest = match &self.search {
            Search::Repeats(search) => end.clone().max(&self.unchecked + search.shortest_stretch(&self.unchecked)),
            _ => end.clone(),
        };
        (&self.start + (age / &step + 1u32) * step).max(now).min(furthest)
    }
}

/// The first generation from `from` to `to` that has no cell.
fn first_empty(
    tape: &mut Tape<'_>,
    from: &BigUint,
    to: &BigUint,
    ignores_markings: bool,
) -> Result<Option<BigUint>, Error> {
    let (mut lowest, mut empty, mut probe) = (from.clone(), None, to.clone());
    loop {
        let is_empty = if ignores_markings {
            tape.snapshot_at(&probe)?.alive_cells(tape.control)?.pattern().is_empty()
        } else {
            tape.population_at(&probe)? == BigUint::ZERO
        };
        if is_empty {
            empty = Some(probe);
        } else {
            // Copies for short stretches would cost more than running them again.
            let last_kept = tape.kept.range(..=&probe).next_back().map(|(generation, _)| &probe - generation);
            if empty.is_some() || last_kept >= Some(FIRST_STRETCH.into()) {
                let kept = tape.snapshot_at(&probe)?;
                tape.keep(kept);
            }
            lowest = probe + 1u32;
        }
        match &empty {
            Some(empty) if lowest < *empty => probe = (&lowest + empty) / 2u32,
            _ => return Ok(empty),
        }
    }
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
pub fn first_repeat(seed: &Universe, most: u64, control: &Control) -> Result<Option<Repeat>, Error> {
    let (mut engine, mut watch) = (AutoEngine::new(), Watch::new(&Condition::Repeats, seed.clone()));
    engine.load(seed, control)?;
    let has_repeated = watch.advance_to(&mut engine, &(seed.generation() + most), control)?;
    Ok(watch.repeat.filter(|_| has_repeated))
}
