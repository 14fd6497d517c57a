//! Searches for a short list of [steps](super::step) that computes a rule.
//!
//! The steps read one-bit facts about a neighbourhood, called *signals*, and update one result bit
//! that starts as 0. A *case* is one combination of signal values. After the last step, the result
//! must be 1 in exactly the cases where the rule makes the cell alive.
//!
//! A step applies an *action*, such as `|=`, in the cases where a *term*, such as `x & y`, is true.
//! A step can also save the result in a numbered *slot*, for a later step to use.
//!
//! The list is built backwards. Suppose that the cell comes out alive in every case where signals
//! `x` and `y` are both set. Then `result |= x & y` can be the last step, and the earlier steps are
//! left with a smaller [`Problem`], because they may give any result in those cases.
//!
//! The search is greedy. It measures a problem by its [entropy](Search::entropy), in bits, and
//! takes the step that lowers the entropy most. That reduction is the step's *gain*. If no step
//! gains enough, the search splits the cases in two by one signal, as a decision tree does. The
//! whole search is then repeated with random noise added to the gains, and the shortest list wins.

use gol_core::{RuleTable, Soup};

use super::cases::{Case, CaseSet, list_cases};
use super::signals::SignalSet;
use super::step::{FIRST_SAVE_SLOT, Opcode, ProgramStep};
use super::terms::{Action, Term};

/// The search is repeated until it has done this much work, counted in the 64-bit words of the
/// [`CaseSet`]s that it examines. That takes under a millisecond. A higher limit may find shorter
/// programs, but delays the start of a run.
const MAX_WORDS_EXAMINED: usize = 150_000;
/// If no step gains this much, the problem is split instead. A lower value accepts long runs of
/// steps that each do little. A higher value makes more splits, each of which costs two steps.
const MIN_GAIN_BITS: f32 = 2.5;
/// The most noise that is added to a step's gain. With less, the repeats of the search differ less
/// from each other. With more, they take worse steps.
const MAX_NOISE_BITS: f32 = 3.0;
/// The entropy that is given to a solved problem. It is far below 0, so that a step that solves the
/// problem always has the highest gain, whatever the noise.
const SOLVED_ENTROPY_BITS: f32 = -2.0 * (MIN_GAIN_BITS + MAX_NOISE_BITS);

/// Finds steps that compute a rule from a set of signals. Returns `None` if those signals do not
/// determine the rule.
pub(super) fn synthesise(table: &RuleTable, signal_set: SignalSet) -> Option<Vec<ProgramStep>> {
    let cases = list_cases(table, signal_set)?;
    // The 102 isotropic cases fit in sets of two words. The 512 general cases need eight words.
    let steps = if cases.len() <= 2 * 64 {
        find_shortest_steps::<2>(&cases, signal_set)
    } else {
        find_shortest_steps::<8>(&cases, signal_set)
    };
    Some(steps)
}

fn find_shortest_steps<const WORDS: usize>(
    cases: &[Case],
    signal_set: SignalSet,
) -> Vec<ProgramStep> {
    let problem = Problem::<WORDS> {
        alive: CaseSet::matching(cases, |case| case.is_alive),
        dead: CaseSet::matching(cases, |case| !case.is_alive),
    };
    let mut search = Search::new(cases, signal_set);
    let mut shortest = search.find_steps(problem);

    search.max_noise_bits = MAX_NOISE_BITS;
    while search.words_examined < MAX_WORDS_EXAMINED && shortest.len() > 1 {
        let steps = search.find_steps(problem);
        if steps.len() < shortest.len() {
            shortest = steps;
        }
    }
    shortest
}

/// The cases in which the result must be 1 (`alive`), and those in which it must be 0 (`dead`). In
/// any other case the result does not matter, because later steps will overwrite it.
#[derive(Clone, Copy)]
struct Problem<const WORDS: usize> {
    alive: CaseSet<WORDS>,
    dead: CaseSet<WORDS>,
}

impl<const WORDS: usize> Problem<WORDS> {
    /// The part of the problem that is among `cases`.
    #[inline]
    fn inside(self, cases: CaseSet<WORDS>) -> Self {
        Self {
            alive: self.alive.intersection(cases),
            dead: self.dead.intersection(cases),
        }
    }

    /// The part of the problem that is not among `cases`.
    #[inline]
    fn outside(self, cases: CaseSet<WORDS>) -> Self {
        Self {
            alive: self.alive.difference(cases),
            dead: self.dead.difference(cases),
        }
    }

    /// The problem that is left to the earlier steps, if the last step applies `action` to `cases`.
    fn before_step(self, action: Action, cases: CaseSet<WORDS>) -> Self {
        let inside = self.inside(cases);
        let outside = self.outside(cases);
        match action {
            Action::Set | Action::Clear => outside,
            // `Keep` clears the result in all the other cases.
            Action::Keep => inside,
            Action::Flip => Self {
                alive: outside.alive.union(inside.dead),
                dead: outside.dead.union(inside.alive),
            },
        }
    }

    #[inline]
    fn size(self) -> ProblemSize {
        ProblemSize {
            alive: self.alive.count(),
            dead: self.dead.count(),
        }
    }
}

/// The numbers of alive cases and of dead cases in a [`Problem`].
#[derive(Clone, Copy)]
struct ProblemSize {
    alive: usize,
    dead: usize,
}

impl ProblemSize {
    fn is_empty(self) -> bool {
        self.alive == 0 && self.dead == 0
    }
}

/// Chooses the action for a term. `inside` is the part of the `whole` problem in which the term is
/// true. Also returns the size of the problem that is left to the earlier steps.
#[inline]
fn choose_action(whole: ProblemSize, inside: ProblemSize) -> (Action, ProblemSize) {
    let outside = ProblemSize {
        alive: whole.alive - inside.alive,
        dead: whole.dead - inside.dead,
    };
    if inside.dead == 0 {
        (Action::Set, outside)
    } else if inside.alive == 0 {
        (Action::Clear, outside)
    } else if outside.alive == 0 {
        (Action::Keep, inside)
    } else {
        let flipped = ProblemSize {
            alive: outside.alive + inside.dead,
            dead: outside.dead + inside.alive,
        };
        (Action::Flip, flipped)
    }
}

/// The state of the search for one rule.
struct Search<const WORDS: usize> {
    /// For each signal, the cases in which it is set.
    signals: Vec<CaseSet<WORDS>>,
    /// Every condition on two signals that a step can use.
    terms: Vec<Term<WORDS>>,
    /// Entry `n` is the base 2 logarithm of `n!`.
    log_factorials: Vec<f32>,
    /// The most noise that is added to a gain. It is 0 for the first attempt.
    max_noise_bits: f32,
    /// The work done so far. It also seeds the noise, so a rule always gets the same program.
    words_examined: usize,
    /// The steps of the current attempt, last step first.
    reversed_steps: Vec<ProgramStep>,
}

impl<const WORDS: usize> Search<WORDS> {
    fn new(cases: &[Case], signal_set: SignalSet) -> Self {
        let signals: Vec<_> = (0..signal_set.signal_count())
            .map(|signal| CaseSet::matching(cases, |case| case.has_signal(signal)))
            .collect();
        let mut log_factorials = vec![0.0; cases.len() + 1];
        for n in 1..=cases.len() {
            log_factorials[n] = log_factorials[n - 1] + (n as f32).log2();
        }
        Self {
            terms: Term::all(&signals),
            signals,
            log_factorials,
            max_noise_bits: 0.0,
            words_examined: 0,
            reversed_steps: Vec::new(),
        }
    }

    /// Makes one attempt at the problem, and returns the steps in the order in which they run.
    fn find_steps(&mut self, problem: Problem<WORDS>) -> Vec<ProgramStep> {
        self.solve(problem, FIRST_SAVE_SLOT as u8);
        self.reversed_steps.drain(..).rev().collect()
    }

    /// Adds steps until the problem is solved. Those steps may save results in `free_slot` and in
    /// the slots after it.
    fn solve(&mut self, mut problem: Problem<WORDS>, free_slot: u8) {
        // The result starts as 0, so a problem with no alive case needs no step.
        while problem.alive.count() > 0 {
            let best_step = self.find_best_step(problem);
            self.words_examined += self.terms.len() * WORDS;
            if let Some((term, action)) = best_step {
                self.reversed_steps.push(term.to_step(action));
                problem = problem.before_step(action, term.cases);
            } else {
                problem = self.solve_half(problem, free_slot);
            }
        }
    }

    /// The number of bits that it takes to say which cases of a problem are the alive ones. For
    /// example, there are 8 ways to have one alive case among eight, so that takes 3 bits. In
    /// general it is the logarithm of `(alive + dead)! / (alive! * dead!)`.
    #[inline]
    fn entropy(&self, ProblemSize { alive, dead }: ProblemSize) -> f32 {
        if alive == 0 {
            return SOLVED_ENTROPY_BITS;
        }
        self.log_factorials[alive + dead] - self.log_factorials[alive] - self.log_factorials[dead]
    }

    /// The step that has the highest gain once noise is added, or `None` if no step gains enough.
    fn find_best_step(&self, problem: Problem<WORDS>) -> Option<(Term<WORDS>, Action)> {
        let size = problem.size();
        let entropy = self.entropy(size);
        let mut noise = Noise::new(self.words_examined as u64);
        let mut best_step = None;
        let mut best_gain = 0.0;
        for term in &self.terms {
            let size_inside = problem.inside(term.cases).size();
            let (action, remaining) = choose_action(size, size_inside);
            let gain = entropy - self.entropy(remaining);
            if gain < MIN_GAIN_BITS {
                continue;
            }
            let noisy_gain = gain + self.max_noise_bits * noise.next_fraction();
            if noisy_gain > best_gain {
                best_gain = noisy_gain;
                best_step = Some((term, action));
            }
        }
        let (&term, action) = best_step?;
        Some((term, action))
    }

    /// Splits the problem by a signal, and solves the half in which that signal is set. Returns the
    /// other half. The finished program will:
    ///
    /// 1. compute the result for the other half,
    /// 2. save that result in `free_slot`,
    /// 3. compute the result for the half in which the signal is set, and
    /// 4. use the signal to select one of the two results.
    fn solve_half(&mut self, problem: Problem<WORDS>, free_slot: u8) -> Problem<WORDS> {
        let signal = self.find_best_split(problem);
        let cases = self.signals[usize::from(signal)];
        let step_with = |opcode| ProgramStep {
            opcode,
            x: signal,
            y: free_slot,
        };
        // Steps are added in reverse, so these lines add items 4, 3 and 2 of the list above. The
        // caller goes on to add item 1.
        self.reversed_steps.push(step_with(Opcode::Select));
        self.solve(problem.inside(cases), free_slot + 1);
        self.reversed_steps.push(step_with(Opcode::Save));
        problem.outside(cases)
    }

    /// The signal that splits a problem into the two non-empty halves of lowest total entropy.
    fn find_best_split(&self, problem: Problem<WORDS>) -> u8 {
        let mut best_signal = None;
        let mut lowest_entropy = f32::INFINITY;
        for (signal, &cases) in (0..).zip(&self.signals) {
            let inside = problem.inside(cases).size();
            let outside = problem.outside(cases).size();
            if inside.is_empty() || outside.is_empty() {
                continue;
            }
            let entropy = self.entropy(inside) + self.entropy(outside);
            if entropy < lowest_entropy {
                lowest_entropy = entropy;
                best_signal = Some(signal);
            }
        }
        // The problem has at least two cases. A single case is always solved by a step, and so is
        // never split.
        best_signal.expect("any two cases differ in some signal")
    }
}

/// A very cheap pseudo-random number generator.
struct Noise {
    state: u64,
}

impl Noise {
    /// 2^64 divided by the golden ratio, which is a common multiplier for mixing bits.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

    fn new(seed: u64) -> Self {
        // `seed_in_series` serves here as a hash function, so any series will do.
        let series = 0;
        Self {
            state: Soup::seed_in_series(series, seed),
        }
    }

    /// A number that is at least 0 and less than 1.
    #[inline]
    fn next_fraction(&mut self) -> f32 {
        self.state = self.state.rotate_left(7).wrapping_mul(Self::MULTIPLIER);
        let high_byte = (self.state >> 56) as u8;
        f32::from(high_byte) / 256.0
    }
}

#[cfg(test)]
mod tests {
    use gol_core::Rule;

    use super::*;

    #[test]
    fn an_isotropic_rule_with_a_short_name_takes_few_steps() {
        for name in ["B2-a/S12", "B2n3/S23-q", "B3/S2-i34q"] {
            let rule: Rule = name.parse().unwrap();
            let table = rule.as_table().unwrap();
            let steps = synthesise(&table, SignalSet::Isotropic).unwrap();
            assert!(steps.len() <= 8, "{name}: {steps:?}");
        }
    }
}
