//! Finds a small network of multiplexers that computes any table. A multiplexer picks one of two signals by a third.
//!
//! The table is split on one input after another, as in a decision diagram, but a part that agrees with
//! any earlier signal, on the cases that can reach it, takes that signal. The bits of the total are
//! inputs too. A rule that is Life-like but for a few of Hensel's letters then needs about twenty steps.

use std::array::from_fn;

use gol_core::RuleTable;

/// Signals 0 and 1 are dead and alive. Then come the nine cells in reading order, the four bits of
/// their total from the lowest, and the steps.
pub(super) const FIRST_CELL: usize = 2;
pub(super) const FIRST_BIT: usize = FIRST_CELL + 9;
pub(super) const FIRST_STEP: usize = FIRST_BIT + 4;

/// Orders in which to split, counted from the first cell. Which is best depends on the rule.
const ORDERS: [&[usize]; 4] = [
    &[12, 11, 10, 9, 4, 1, 7, 3, 5, 0, 8, 2, 6],
    &[4, 11, 10, 9, 12, 1, 3, 5, 7, 0, 2, 6, 8],
    &[4, 1, 3, 5, 7, 0, 2, 6, 8],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
];

/// One bit for each of the 512 neighbourhoods.
type Truth = [u64; 8];

pub(super) struct Network {
    /// Each is a multiplexer: the signals of a condition, of what to take where it holds, and of what to take elsewhere.
    pub(super) steps: Vec<[usize; 3]>,
    /// The last step, if there is any.
    pub(super) result: usize,
}

fn truth(holds: impl Fn(u16) -> bool) -> Truth {
    from_fn(|word| (0..64).fold(0, |bits, bit| bits | u64::from(holds(word as u16 * 64 + bit)) << bit))
}

pub(super) fn multiplexer_network(table: &RuleTable) -> Network {
    let cells = (0..9).map(|cell| truth(|cells| cells >> (8 - cell) & 1 == 1));
    let bits = (0..4).map(|bit| truth(|cells| cells.count_ones() >> bit & 1 == 1));
    let inputs = Vec::from_iter([[0; 8], [u64::MAX; 8]].into_iter().chain(cells).chain(bits));
    let target = truth(|cells| table.next(cells).is_alive());
    let attempts = ORDERS.iter().map(|order| {
        let mut search = Search { target, signals: inputs.clone(), steps: Vec::new() };
        Network { result: search.build([u64::MAX; 8], order), steps: search.steps }
    });
    attempts.min_by_key(|attempt| attempt.steps.len()).expect("there are orders")
}

struct Search {
    target: Truth,
    signals: Vec<Truth>,
    steps: Vec<[usize; 3]>,
}

impl Search {
    /// A signal that equals the target in these cases.
    fn known(&self, cases: Truth) -> Option<usize> {
        self.signals.iter().position(|signal| (0..8).all(|at| (signal[at] ^ self.target[at]) & cases[at] == 0))
    }

    fn split(&self, cases: Truth, condition: usize) -> [Truth; 2] {
        [0, u64::MAX].map(|flip| from_fn(|at| cases[at] & (self.signals[condition][at] ^ flip)))
    }

    /// As `known`, adding steps where there is none.
    fn build(&mut self, cases: Truth, order: &[usize]) -> usize {
        if let Some(signal) = self.known(cases) {
            return signal;
        }
        let finishes = |&input: &usize| self.split(cases, input).iter().all(|&half| self.known(half).is_some());
        let divides = |&input: &usize| !self.split(cases, input).contains(&[0; 8]);
        let condition = (FIRST_CELL..FIRST_STEP).find(finishes);
        let condition = condition.or_else(|| order.iter().map(|input| FIRST_CELL + input).find(divides));
        let condition = condition.expect("a single case is dead or alive, and two differ in some cell");
        let [holds, fails] = self.split(cases, condition).map(|half| self.build(half, order));
        let [mask, one, other] = [condition, holds, fails].map(|signal| self.signals[signal]);
        self.signals.push(from_fn(|at| mask[at] & one[at] | !mask[at] & other[at]));
        self.steps.push([condition, holds, fails]);
        self.signals.len() - 1
    }
}
