//! Works back from any repeat of a pattern to its first repeat.
//!
//! Suppose that generation 1,000 is known to come again 120 generations later. The true period
//! divides 120, so it is found by dividing out prime factors. A binary search then finds the start
//! of the cycle, which is the first generation that comes again one period later.

use gol_core::{BigInt, BigUint, Control, Coordinate, Error, Universe};

use super::shift::shift_between;
use super::sweep::Recurrence;
use crate::rewindable::{Rewindable, bisect};

/// How a pattern first repeats: generation `start + period` is generation `start`, moved by
/// `shift`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Repeat {
    /// The first generation whose cells come again.
    pub start: BigUint,
    /// The number of generations until they do.
    pub period: BigUint,
    /// How far the cells move in one period.
    pub shift: Coordinate<BigInt>,
}

/// Finds the first repeat of a run that started at `seed_generation`, given some `recurrence`.
///
/// The caller must know that no generation before `first_unchecked` repeats an earlier one.
pub(super) fn locate_first_repeat(
    run: &mut Rewindable,
    recurrence: &Recurrence,
    seed_generation: &BigUint,
    first_unchecked: &BigUint,
) -> Result<Repeat, Error> {
    let control = &run.working_control().clone();
    let in_cycle = &recurrence.in_cycle;
    let period = shortest_period(run, recurrence, control)?;
    let one_period_later = run.advance_from(in_cycle, &period)?;
    let shift = shift_between(in_cycle, &one_period_later, control)?
        .expect("the cells were seen to repeat with this period");
    // This copy would otherwise count against the memory limit for the rest of the search.
    drop(one_period_later);

    // The last checked generation repeats no earlier one. So the cycle had not yet started one
    // period before it, and the search for the start can begin there.
    let earliest = if *first_unchecked > seed_generation + &period {
        let last_checked = first_unchecked - 1u32;
        last_checked - &period
    } else {
        seed_generation.clone()
    };
    let start = find_cycle_start(run, earliest, in_cycle.generation(), &period, control)?;
    Ok(Repeat {
        start,
        period,
        shift,
    })
}

/// Finds the period from a known multiple of it. Tries dividing by each prime factor in turn, and
/// keeps the quotient if the cells still repeat after that many generations. For example, 120 may
/// become 60 and then 30.
fn shortest_period(
    run: &mut Rewindable,
    recurrence: &Recurrence,
    control: &Control,
) -> Result<BigUint, Error> {
    let mut period = recurrence.period_multiple.clone();
    for factor in prime_factors(period.clone()) {
        let shorter_period = &period / factor;
        let later = run.advance_from(&recurrence.in_cycle, &shorter_period)?;
        if shift_between(&recurrence.in_cycle, &later, control)?.is_some() {
            period = shorter_period;
        }
    }
    Ok(period)
}

/// The first generation from `earliest` to `known_in_cycle` whose cells come again after `period`.
fn find_cycle_start(
    run: &mut Rewindable,
    earliest: BigUint,
    known_in_cycle: &BigUint,
    period: &BigUint,
    control: &Control,
) -> Result<BigUint, Error> {
    let earlier = run.snapshot_at(&earliest)?;
    let later = run.advance_from(&earlier, period)?;
    let mut pair = PeriodApart { earlier, later };

    let start = if pair.is_in_cycle(control)? {
        earliest
    } else {
        // `pair` is always the latest pair that is known to be before the cycle. Each step of the
        // search runs on from there, so that no step has to start from the beginning.
        bisect(earliest + 1u32, known_in_cycle.clone(), |generation| {
            let moved_pair = pair.advanced_to(generation, period, run)?;
            let is_in_cycle = moved_pair.is_in_cycle(control)?;
            if !is_in_cycle {
                pair = moved_pair;
            }
            Ok(is_in_cycle)
        })?
    };

    // The caller is likely to go to the cycle's start or to its first repeat. Saving the pair as
    // checkpoints makes both quick to reach.
    run.add_checkpoint(pair.earlier);
    run.add_checkpoint(pair.later);
    Ok(start)
}

/// Two generations that are one period apart.
struct PeriodApart {
    earlier: Universe,
    later: Universe,
}

impl PeriodApart {
    fn is_in_cycle(&self, control: &Control) -> Result<bool, Error> {
        Ok(shift_between(&self.earlier, &self.later, control)?.is_some())
    }

    /// The pair that consists of `generation` and the generation one period after it.
    fn advanced_to(
        &self,
        generation: &BigUint,
        period: &BigUint,
        run: &mut Rewindable,
    ) -> Result<Self, Error> {
        let distance = generation - self.earlier.generation();
        let earlier = run.advance_from(&self.earlier, &distance)?;
        // The new `later` can be reached from the new `earlier` or from the old `later`. Take the
        // way with fewer generations to run.
        let later = if *period <= distance {
            run.advance_from(&earlier, period)?
        } else {
            run.advance_from(&self.later, &distance)?
        };
        Ok(Self { earlier, later })
    }
}

/// The prime factors of `number`, with repeats. For 12 they are 2, 2 and 3.
fn prime_factors(mut number: BigUint) -> Vec<BigUint> {
    let mut factors = Vec::new();
    let mut factor = BigUint::from(2u32);
    while &factor * &factor <= number {
        if &number % &factor == BigUint::ZERO {
            number /= &factor;
            factors.push(factor.clone());
        } else {
            factor += 1u32;
        }
    }
    if number > 1u32.into() {
        factors.push(number);
    }
    factors
}
