//! Caches the results of the *oracles*, the slow implementations of Life that give the expected
//! cells. Every engine in a test program is given the same cases, so each slow result needs to be
//! computed only once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use crate::oracle::{self, Cells, Rule, Space};
use crate::states::{self, StateMap, StateRule};

/// Everything that the result of a run depends on. `P` is the type of a pattern.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<P> {
    seed: P,
    rule_text: String,
    grid_suffix: String,
    first_generation: u64,
    last_generation: u64,
}

impl<P: Clone> Key<P> {
    fn new(seed: &P, rule_text: &str, space: &Space, generations: &Range<u64>) -> Self {
        Self {
            seed: seed.clone(),
            rule_text: rule_text.to_string(),
            grid_suffix: space.suffix(),
            first_generation: generations.start,
            last_generation: generations.end,
        }
    }
}

/// Each result is in a `OnceLock` of its own, so that it is computed without holding the mutex, and
/// only the threads that want the same result wait for it.
type Cache<P> = Mutex<BTreeMap<Key<P>, Arc<OnceLock<P>>>>;

/// [`oracle::run`], cached.
pub(super) fn run(cells: &Cells, rule: &Rule, space: &Space, generations: Range<u64>) -> Cells {
    static CACHE: Cache<Cells> = Mutex::new(BTreeMap::new());
    let key = Key::new(cells, &rule.name, space, &generations);
    get_or_compute(&CACHE, key, || oracle::run(cells, rule, space, generations))
}

/// [`states::run`], cached.
pub(super) fn run_states(
    seed: &StateMap,
    rule: &StateRule,
    space: &Space,
    generations: Range<u64>,
) -> StateMap {
    static CACHE: Cache<StateMap> = Mutex::new(BTreeMap::new());
    let key = Key::new(seed, &rule.text, space, &generations);
    get_or_compute(&CACHE, key, || states::run(seed, rule, space, generations))
}

fn get_or_compute<P: Clone + Ord>(cache: &Cache<P>, key: Key<P>, compute: impl FnOnce() -> P) -> P {
    let mut entries = cache
        .lock()
        .expect("no thread panics while it holds this lock");
    let entry = Arc::clone(entries.entry(key).or_default());
    drop(entries);
    entry.get_or_init(compute).clone()
}
