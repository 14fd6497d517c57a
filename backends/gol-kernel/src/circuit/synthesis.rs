//! Finds a short list of steps that computes any table from some signals.
//!
//! The list is found backwards. Its last step settles some cases, or flips them, and leaves a
//! smaller [`Problem`] to the steps before it. Each time, the step is taken that leaves the least
//! to say about the remaining cases. Where no step helps enough, the cases are split by a signal,
//! as in a decision tree.

use std::array::from_fn;
use std::collections::BTreeMap;

use gol_core::{RuleTable, Soup};

use super::signals::{MAX_SIGNALS, Signals};
use super::step::Gate::{self, *};
use super::step::Step;
use crate::vector::Portable;

/// The search starts again with other luck until it has weighed this many words of cases: under a
/// millisecond.
const EFFORT: usize = 150_000;
/// A step that tells fewer bits than this is worse than a split, which costs two steps and tells
/// nothing.
const MIN_GAIN: f32 = 2.5;
/// The most, in bits, that luck adds to a step's gain.
const LUCK: f32 = 3.0;

/// `None` if the signals do not decide the table.
pub(super) fn synthesise(table: &RuleTable, signals: Signals) -> Option<Vec<Step>> {
    let mut cases = BTreeMap::new();
    for (cells, values) in (0..).zip(values_of(signals)) {
        let is_alive = table.next(cells).is_alive();
        if *cases.entry(values).or_insert(is_alive) != is_alive {
            return None;
        }
    }
    let cases = Vec::from_iter(cases);
    Some(if cases.len() <= 128 {
        search::<2>(&cases, signals.len())
    } else {
        search::<8>(&cases, signals.len())
    })
}

/// For each neighbourhood, a bit for each signal.
fn values_of(signals: Signals) -> [u16; 512] {
    let mut values = [0; 512];
    for (values, first) in values.chunks_mut(128).zip((0..).step_by(128)) {
        let cell = |at: usize| {
            (0..128).fold(0u128, |bits, bit| {
                bits | ((((first + bit) >> (8 - at)) & 1) << bit)
            })
        };
        let cells: [[Portable; 3]; 3] = from_fn(|y| from_fn(|x| bytemuck::cast(cell(3 * y + x))));
        signals.find(cells, u16::MAX, |signal, bits| {
            let bits: u128 = bytemuck::cast(bits);
            values
                .iter_mut()
                .zip(0..)
                .for_each(|(value, bit)| *value |= u16::from((bits >> bit) & 1 == 1) << signal);
        });
    }
    values
}

/// A set of cases.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cases<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cases<WORDS> {
    fn with(self, other: Self, gate: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|at| gate(self.0[at], other.0[at])))
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// The cases that must come out alive, and those that must come out dead. The others are settled by
/// later steps.
#[derive(Clone, Copy)]
struct Problem<const WORDS: usize> {
    alive: Cases<WORDS>,
    dead: Cases<WORDS>,
}

impl<const WORDS: usize> Problem<WORDS> {
    /// The part of it among these cases, and the rest.
    fn split(self, cases: Cases<WORDS>) -> [Self; 2] {
        let part = |gate: fn(u64, u64) -> u64| Self {
            alive: self.alive.with(cases, gate),
            dead: self.dead.with(cases, gate),
        };
        [
            part(|own, cases| own & cases),
            part(|own, cases| own & !cases),
        ]
    }
}

/// The cases that two signals pick out, and the gates that set, clear, keep and flip those.
struct Term<const WORDS: usize> {
    cases: Cases<WORDS>,
    gates: [Gate; 4],
    x: u8,
    y: u8,
}

struct Search<const WORDS: usize> {
    signals: Vec<Cases<WORDS>>,
    terms: Vec<Term<WORDS>>,
    /// The base 2 logarithm of each factorial.
    factorials: Vec<f32>,
    /// The words of cases that have been weighed. It is also the source of luck.
    effort: usize,
    /// The last step comes first.
    steps: Vec<Step>,
}

fn search<const WORDS: usize>(cases: &[(u16, bool)], signals: usize) -> Vec<Step> {
    let set = |holds: &dyn Fn(u16, bool) -> bool| {
        let mut words = [0; WORDS];
        cases.iter().zip(0..).for_each(|(&(values, is_alive), at)| {
            words[at / 64] |= u64::from(holds(values, is_alive)) << (at % 64);
        });
        Cases(words)
    };
    let signals =
        Vec::from_iter((0..signals).map(|signal| set(&|values, _| (values >> signal) & 1 == 1)));
    let factorials = (0..=cases.len()).scan(0.0, |sum, number| {
        *sum += (number.max(1) as f32).log2();
        Some(*sum)
    });
    let problem = Problem {
        alive: set(&|_, is_alive| is_alive),
        dead: set(&|_, is_alive| !is_alive),
    };
    let mut search = Search {
        terms: terms_of(&signals),
        signals,
        factorials: factorials.collect(),
        effort: 0,
        steps: Vec::new(),
    };
    let mut best = search.attempt(problem, 0.0);
    while search.effort < EFFORT && best.len() > 1 {
        best = std::cmp::min_by_key(best, search.attempt(problem, LUCK), Vec::len);
    }
    best
}

fn terms_of<const WORDS: usize>(signals: &[Cases<WORDS>]) -> Vec<Term<WORDS>> {
    let mut terms = Vec::new();
    for (&one, x) in signals.iter().zip(0..) {
        for (&other, y) in signals.iter().zip(0..) {
            let mut add = |gates, gate: fn(u64, u64) -> u64| {
                terms.push(Term {
                    cases: one.with(other, gate),
                    gates,
                    x,
                    y,
                });
            };
            if x <= y {
                add([SetBoth, ClearBoth, KeepBoth, FlipBoth], |x, y| x & y);
            }
            if x != y {
                add([SetOnly, ClearOnly, KeepOnly, FlipOnly], |x, y| x & !y);
            }
            if x < y {
                add([SetEither, ClearEither, KeepEither, FlipEither], |x, y| {
                    x | y
                });
                add([SetOne, ClearOne, KeepOne, FlipOne], |x, y| x ^ y);
            }
        }
    }
    terms
}

impl<const WORDS: usize> Search<WORDS> {
    fn attempt(&mut self, problem: Problem<WORDS>, luck: f32) -> Vec<Step> {
        self.solve(problem, luck, 0);
        self.steps.drain(..).rev().collect()
    }

    /// Roughly the bits that it takes to say which of so many cases are alive. A result starts
    /// dead, so with no alive case the problem is solved, and that beats any other.
    fn bits(&self, alive: usize, dead: usize) -> f32 {
        if alive == 0 {
            return -2.0 * (MIN_GAIN + LUCK);
        }
        self.factorials[alive + dead] - self.factorials[alive] - self.factorials[dead]
    }

    /// `depth` is the number of results that are set aside meanwhile.
    fn solve(&mut self, mut problem: Problem<WORDS>, luck: f32, depth: u8) {
        while problem.alive.len() > 0 {
            problem = self
                .take_a_step(problem, luck)
                .unwrap_or_else(|| self.split(problem, luck, depth));
        }
    }

    /// Returns the problem that is left.
    fn take_a_step(&mut self, problem: Problem<WORDS>, luck: f32) -> Option<Problem<WORDS>> {
        let alive = problem.alive.len();
        let dead = problem.dead.len();
        let now = self.bits(alive, dead);
        let mut best = None;
        let mut most = 0.0;
        let mut chance = Soup::seed_in_series(0, self.effort as u64);
        for term in &self.terms {
            let [inside, _] = problem.split(term.cases);
            let alive_inside = inside.alive.len();
            let dead_inside = inside.dead.len();
            let alive_outside = alive - alive_inside;
            let dead_outside = dead - dead_inside;
            let (action, left) = match (alive_inside, dead_inside, alive_outside) {
                (_, 0, _) => (0, self.bits(alive_outside, dead)),
                (0, _, _) => (1, self.bits(alive, dead_outside)),
                (_, _, 0) => (2, self.bits(alive, dead_inside)),
                _ => (
                    3,
                    self.bits(alive_outside + dead_inside, dead_outside + alive_inside),
                ),
            };
            if now - left >= MIN_GAIN {
                chance = chance.rotate_left(7).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let gain = now - left + luck * f32::from((chance >> 56) as u8) / 256.0;
                if gain > most {
                    (most, best) = (gain, Some((term, action)));
                }
            }
        }
        self.effort += self.terms.len() * WORDS;
        let (&Term { cases, gates, x, y }, action) = best?;
        self.steps.push(Step {
            gate: gates[action],
            x,
            y,
        });
        let [inside, outside] = problem.split(cases);
        let either = |one: Cases<WORDS>, other| one.with(other, |one, other| one | other);
        Some(match action {
            0 | 1 => outside,
            2 => inside,
            _ => Problem {
                alive: either(outside.alive, inside.dead),
                dead: either(outside.dead, inside.alive),
            },
        })
    }

    /// Solves the cases in which some signal holds, and returns the rest.
    fn split(&mut self, problem: Problem<WORDS>, luck: f32, depth: u8) -> Problem<WORDS> {
        let sizes = |part: Problem<WORDS>| (part.alive.len(), part.dead.len());
        let halves = self
            .signals
            .iter()
            .zip(0..)
            .map(|(&signal, x)| (problem.split(signal), x));
        let halves = halves.filter(|(halves, _)| halves.iter().all(|&half| sizes(half) != (0, 0)));
        let bits = |halves: &[Problem<WORDS>; 2]| {
            halves
                .map(sizes)
                .map(|(alive, dead)| self.bits(alive, dead))
                .iter()
                .sum::<f32>()
        };
        let best = halves.min_by(|(one, _), (other, _)| bits(one).total_cmp(&bits(other)));
        let ([inside, outside], x) =
            best.expect("two cases differ in a signal, and one alive case is set by a step");
        let y = MAX_SIGNALS as u8 + depth;
        self.steps.push(Step { gate: Select, x, y });
        self.solve(inside, luck, depth + 1);
        self.steps.push(Step {
            gate: SetAside,
            x,
            y,
        });
        outside
    }
}

#[cfg(test)]
mod tests {
    use gol_core::Rule;

    use super::*;

    /// Hensel's notation has 51 neighbourhoods, each round a dead cell or an alive one.
    #[test]
    fn the_isotropic_signals_tell_apart_exactly_what_turning_and_reflecting_cannot_match() {
        let values = values_of(Signals::Isotropic);
        assert_eq!(std::collections::BTreeSet::from(values).len(), 102);
        for cells in 0..512 {
            let moved = |from: fn(usize) -> usize| {
                (0..9).fold(0, |moved, at| moved | (((cells >> from(at)) & 1) << at))
            };
            assert_eq!(values[moved(|at| at % 3 * 3 + at / 3)], values[cells]);
            assert_eq!(values[moved(|at| at / 3 * 3 + 2 - at % 3)], values[cells]);
        }
    }

    #[test]
    fn a_rule_with_few_letters_takes_few_steps() {
        for rule in ["B2-a/S12", "B2n3/S23-q", "B3/S2-i34q"] {
            let steps = synthesise(
                &rule.parse::<Rule>().unwrap().as_table().unwrap(),
                Signals::Isotropic,
            )
            .unwrap();
            assert!(steps.len() <= 8, "{rule}: {steps:?}");
        }
    }
}
