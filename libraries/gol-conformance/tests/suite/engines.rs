//! The fast engines pass the suite, on every kernel.
//!
//! They are tested in one program because the oracle is slow, and a program works out each of its
//! answers once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gol::engines::{
    AutoEngine, DenseEngine, HashLifeEngine, InstructionSet, StatesEngine, TileEngine,
};
use gol::{BigUint, Control, Engine, Error, Universe};
use gol_conformance::Capability::{Fast, Unbounded};
use gol_conformance::engine_conformance;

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

/// Notes whether the engine ever works on another thread than its caller's.
struct Watched(TileEngine, Arc<AtomicBool>);

impl Engine for Watched {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        self.0.load(universe, control)
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let caller = std::thread::current().id();
        let has_left = self.1.clone();
        let note = move |_: &BigUint| {
            _ = has_left.fetch_or(std::thread::current().id() != caller, Ordering::Relaxed);
        };
        self.0
            .advance(generations, &control.clone().with_progress(note))
    }

    fn generation(&self) -> BigUint {
        self.0.generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.0.snapshot(control)
    }
}

#[test]
fn the_large_soups_of_the_suite_are_large_enough_for_threads() {
    let mut watched = Watched(TileEngine::new(), Arc::default());
    gol_conformance::engine::large_soups(&mut watched, &[Unbounded, Fast]).unwrap();
    assert!(watched.1.load(Ordering::Relaxed));
}
