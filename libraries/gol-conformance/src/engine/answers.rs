//! Remembers the oracle's answers. Every engine and every kernel is given the same cases, and the
//! oracle is far slower than they are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use crate::oracle::{self, Cells, Rule, Space};
use crate::states::{self, StateRule, States};

/// The cells, the rule, the grid and the generations.
type Question<T> = (T, String, String, [u64; 2]);
type Answers<T> = Mutex<BTreeMap<Question<T>, Arc<OnceLock<T>>>>;

/// As [`oracle::run`].
pub(super) fn run(cells: &Cells, rule: &Rule, space: &Space, generations: Range<u64>) -> Cells {
    static ANSWERS: Answers<Cells> = Mutex::new(BTreeMap::new());
    let question = (
        cells.clone(),
        rule.name.clone(),
        space.suffix(),
        [generations.start, generations.end],
    );
    answer(&ANSWERS, question, || {
        oracle::run(cells, rule, space, generations)
    })
}

/// As [`states::run`].
pub(super) fn run_states(
    cells: &States,
    rule: &StateRule,
    space: &Space,
    generations: Range<u64>,
) -> States {
    static ANSWERS: Answers<States> = Mutex::new(BTreeMap::new());
    let question = (
        cells.clone(),
        rule.text.clone(),
        space.suffix(),
        [generations.start, generations.end],
    );
    answer(&ANSWERS, question, || {
        states::run(cells, rule, space, generations)
    })
}

fn answer<T: Clone + Ord>(
    answers: &Answers<T>,
    question: Question<T>,
    work_out: impl FnOnce() -> T,
) -> T {
    let answer = answers
        .lock()
        .expect("no holder panics")
        .entry(question)
        .or_default()
        .clone();
    answer.get_or_init(work_out).clone()
}
