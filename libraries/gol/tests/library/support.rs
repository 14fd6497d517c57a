//! Functions that several modules of tests use to make, run and inspect patterns.
//!
//! A *rule string* names a rule and may add a grid. For example, `B3/S23:T12,10` is Conway's rule
//! on a torus of 12x10 cells. `docs/rules.md` has the full notation.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use gol::engines::{AutoEngine, DenseEngine};
use gol::{
    BigUint, Control, Coordinate, Engine, Error, Reader, RuleString, Simulation, StatePattern,
    Universe,
};

/// The state of each cell that is not in state 0.
pub(crate) type Cells = BTreeMap<Coordinate, u8>;

pub(crate) fn cells_of(universe: &Universe) -> Cells {
    let positions = universe.pattern().cells().unwrap();
    positions
        .map(|cell| (cell, universe.states().at(&cell)))
        .collect()
}

/// A universe with this rule and grid, and no cells.
pub(crate) fn empty_universe(rule_string: &str) -> Universe {
    let RuleString { rule, topology, .. } = rule_string.parse().unwrap();
    Universe::default()
        .with_rule(rule)
        .unwrap()
        .with_topology(topology)
        .unwrap()
}

/// A copy of `universe` whose cells are replaced by these pairs of a position and a state.
pub(crate) fn with_cells(
    universe: &Universe,
    cells: impl IntoIterator<Item = (Coordinate, u8)>,
) -> Universe {
    let states = StatePattern::from_cells(cells, &Control::new()).unwrap();
    universe.with_states(states).unwrap()
}

/// Returns `true` with a probability of 1 / `times`.
pub(crate) fn one_time_in(times: u8, random: &mut Rng) -> bool {
    random.u8(..times) == 0
}

/// A *soup*, which is a square of random cells, under the rule and on the grid of `empty`. It
/// extends `radius` cells from the origin each way, or to the edge of the grid.
pub(crate) fn random_soup(empty: &Universe, radius: i64, random: &mut Rng) -> Universe {
    let highest_state = (empty.rule().number_of_states() - 1) as u8;
    let mut cells = Vec::new();
    for y in -radius..=radius {
        for x in -radius..=radius {
            let cell = Coordinate::new(x, y);
            if empty.topology().contains(cell) {
                cells.push((cell, random_state(highest_state, random)));
            }
        }
    }
    with_cells(empty, cells)
}

/// Three cells in five are dead, one is in state 1, and one is in any state except 0.
fn random_state(highest_state: u8, random: &mut Rng) -> u8 {
    let any_state = random.u8(1..=highest_state);
    match random.usize(..5) {
        0..3 => 0,
        3 => 1,
        _ => any_state,
    }
}

/// The built-in pattern with this name.
pub(crate) fn built_in(name: &str) -> Universe {
    gol::load(name, &Reader::new()).unwrap().file.universe
}

/// The built-in pattern with this name, under another rule or on another grid.
pub(crate) fn built_in_under(name: &str, rule_string: &str) -> Universe {
    let reader = Reader::new().with_rule(rule_string.parse().unwrap());
    gol::load(name, &reader).unwrap().file.universe
}

/// What `universe` becomes after `generations`, on the default backend.
pub(crate) fn advanced(universe: &Universe, generations: u64) -> Universe {
    let mut simulation = Simulation::new(universe.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.into_file().unwrap().universe
}

/// The seed and each of the `generations` after it, computed one at a time. This uses the simple
/// `dense` backend if that supports the rule.
pub(crate) fn history_of(seed: &Universe, generations: usize) -> Vec<Universe> {
    let dense_supports_rule = seed.rule().as_table().is_some();
    let engine: Box<dyn Engine> = if dense_supports_rule {
        Box::new(DenseEngine::new())
    } else {
        Box::new(AutoEngine::new())
    };
    let mut simulation = Simulation::on(engine, seed.clone(), Control::new()).unwrap();
    let mut history = vec![seed.clone()];
    for _ in 0..generations {
        simulation.advance(1).unwrap();
        history.push(simulation.snapshot().unwrap().universe);
    }
    history
}

/// An `auto` engine with a fake clock, which advances by `time_per_read` whenever it is read. The
/// engine then chooses the same backends on every machine.
pub(crate) fn auto_with_fake_clock(time_per_read: Duration) -> AutoEngine {
    let reads = AtomicU32::new(0);
    AutoEngine::new().with_clock(move || time_per_read * reads.fetch_add(1, Ordering::Relaxed))
}

/// A record of the backends that an `auto` engine has used.
#[derive(Default)]
pub(crate) struct BackendLog {
    names: Arc<Mutex<Vec<&'static str>>>,
}

impl BackendLog {
    /// An `auto` engine with a fake clock, which writes to this log.
    pub(crate) fn new_auto_engine(&self) -> AutoEngine {
        let names = Arc::clone(&self.names);
        auto_with_fake_clock(Duration::from_millis(1))
            .with_observer(move |switch| names.lock().unwrap().push(switch.backend))
    }

    /// The names of the backends, in the order in which they were used.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.names.lock().unwrap().clone()
    }
}

/// How many calls ended early, for each of two reasons. A test checks that both have occurred.
#[derive(Debug, Default)]
pub(crate) struct Interruptions {
    cancelled: u32,
    out_of_memory: u32,
}

impl Interruptions {
    pub(crate) fn has_both_kinds(&self) -> bool {
        self.cancelled > 0 && self.out_of_memory > 0
    }
}

/// Advances `engine` to generation `end`, in calls that are cancelled at random or run out of
/// memory. Each interruption loosens the limit that caused it, so the run finishes in the end.
pub(crate) fn advance_with_interruptions(
    engine: &mut dyn Engine,
    end: &BigUint,
    random: &mut Rng,
    interruptions: &mut Interruptions,
) {
    const KIB: u64 = 1 << 10;
    const GIB: u64 = 1 << 30;

    // An engine *polls* its control to ask whether to stop. Each call is cancelled after a random
    // number of polls.
    let mut average_polls = random.choice([1, 2, 4, 8, 16, 32, 64, 128]).unwrap();
    let mut memory_limit = random.choice([2 * KIB, 10 * KIB, 40 * KIB, GIB]).unwrap();
    while engine.generation() < *end {
        let polls = AtomicU32::new(0);
        let max_polls = random.u32(..2 * average_polls);
        let control = Control::new()
            .with_threads(random.usize(1..4))
            .with_memory_limit(memory_limit)
            .with_stop_when(move || polls.fetch_add(1, Ordering::Relaxed) >= max_polls);
        match engine.advance(&(end - engine.generation()), &control) {
            Ok(()) => assert_eq!(engine.generation(), *end),
            Err(Error::Cancelled) => {
                interruptions.cancelled += 1;
                // Allow a quarter more polls, and at least one more.
                average_polls += average_polls / 4 + 1;
            }
            Err(Error::MemoryLimit { .. }) => {
                interruptions.out_of_memory += 1;
                memory_limit *= 2;
            }
            Err(error) => panic!("{error}"),
        }
    }
    assert_eq!(engine.generation(), *end);
}
