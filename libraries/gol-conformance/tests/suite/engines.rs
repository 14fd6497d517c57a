//! The fast engines pass the conformance suite, with each instruction set that this machine has.
//!
//! They are all tested in one program because the suite's expected results are slow to compute, and
//! a program computes each only once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use gol::engines::{
    AutoEngine, DenseEngine, HashLifeEngine, InstructionSet, StatesEngine, TileEngine,
};
use gol::{BigUint, Control, Engine, Error, Universe};
use gol_conformance::Capability::{Fast, Unbounded};
use gol_conformance::{engine, engine_conformance};

engine_conformance!(
    tile,
    TileEngine::with_instruction_set(set),
    [Unbounded, Finite, AllGrids, AllRules, Fast],
    for set in InstructionSet::available()
);
engine_conformance!(
    dense,
    DenseEngine::with_instruction_set(set),
    [Unbounded, Finite, AllGrids, AllRules, Fast],
    for set in InstructionSet::available()
);
engine_conformance!(
    hashlife,
    HashLifeEngine::with_instruction_set(set),
    [Unbounded, Finite, AllGrids, HugeCoordinates, AllRules, Fast, HugePopulations, ManyStates],
    for set in InstructionSet::available()
);
engine_conformance!(
    states,
    StatesEngine::with_instruction_set(set),
    [Unbounded, Finite, AllGrids, AllRules, Fast, ManyStates, LongRange],
    for set in InstructionSet::available()
);
engine_conformance!(
    auto,
    AutoEngine::new(),
    [
        Unbounded,
        Finite,
        AllGrids,
        HugeCoordinates,
        AllRules,
        Fast,
        HugePopulations,
        ManyStates,
        LongRange
    ]
);

/// Records whether a [`TileEngine`] ever uses a thread pool. The sign of a pool is that progress is
/// reported from a thread other than the caller's.
struct ThreadRecorder {
    inner: TileEngine,
    has_used_another_thread: Arc<AtomicBool>,
}

impl Engine for ThreadRecorder {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        self.inner.load(universe, control)
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let caller = thread::current().id();
        let has_used_another_thread = Arc::clone(&self.has_used_another_thread);
        let recording_control = control.clone().with_progress(move |_| {
            if thread::current().id() != caller {
                has_used_another_thread.store(true, Ordering::Relaxed);
            }
        });
        self.inner.advance(generations, &recording_control)
    }

    fn generation(&self) -> BigUint {
        self.inner.generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.inner.snapshot(control)
    }
}

#[test]
fn the_large_soups_of_the_suite_are_large_enough_for_threads() {
    let mut recorder = ThreadRecorder {
        inner: TileEngine::new(),
        has_used_another_thread: Arc::default(),
    };
    engine::large_soups(&mut recorder, &[Unbounded, Fast]).unwrap();
    assert!(recorder.has_used_another_thread.load(Ordering::Relaxed));
}
