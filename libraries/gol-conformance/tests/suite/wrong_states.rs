//! Shows that the checks `many_states` and `long_range` can fail. Each is given an engine that is
//! wrong in one way.

use std::convert::identity;

use gol_conformance::Capability::{self, AllGrids, Finite, LongRange, ManyStates, Unbounded};
use gol_conformance::engine;
use gol_core::{BigUint, Control, Engine, Error, Universe};
use gol_grid_states::StatesEngine;
use gol_grid_tile::TileEngine;

use crate::reports::assert_fails_saying;

const CAPABILITIES: &[Capability] = &[Unbounded, Finite, AllGrids, ManyStates, LongRange];

/// A correct engine, except that each universe is altered as it is loaded, or as it is read back.
struct FlawedEngine {
    inner: StatesEngine,
    on_load: fn(Universe) -> Universe,
    on_snapshot: fn(Universe) -> Universe,
}

impl Engine for FlawedEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let altered = (self.on_load)(universe.clone());
        self.inner.load(&altered, control)
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.inner.advance(generations, control)
    }

    fn generation(&self) -> BigUint {
        self.inner.generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.inner.snapshot(control).map(self.on_snapshot)
    }
}

/// Puts every cell that is not empty into state 1.
fn forget_states(universe: Universe) -> Universe {
    let occupied_cells = universe.pattern().clone();
    universe.with_pattern(occupied_cells).unwrap()
}

/// Changes a Larger than Life rule's neighbourhood from a diamond (`NN`) to a square (`NM`).
fn replace_diamond_with_square(universe: Universe) -> Universe {
    let rule_text = universe.rule().to_string().replace(",NN", ",NM");
    universe.with_rule(rule_text.parse().unwrap()).unwrap()
}

#[test]
fn cells_in_the_wrong_state_are_caught() {
    let mut flawed = FlawedEngine {
        inner: StatesEngine::new(),
        on_load: identity,
        on_snapshot: forget_states,
    };
    assert_fails_saying(engine::many_states(&mut flawed, CAPABILITIES), "in state");
}

#[test]
fn a_neighbourhood_of_the_wrong_shape_is_caught() {
    let mut flawed = FlawedEngine {
        inner: StatesEngine::new(),
        on_load: replace_diamond_with_square,
        on_snapshot: identity,
    };
    // The report names the rule, whose string ends in `,NN`.
    assert_fails_saying(
        engine::long_range(&mut flawed, CAPABILITIES),
        ",NN, at generation 1",
    );
}

#[test]
fn a_false_claim_to_many_states_fails() {
    // `TileEngine` runs only rules with two states.
    let result = engine::many_states(&mut TileEngine::new(), CAPABILITIES);
    assert_fails_saying(result, "does not run");
}

#[test]
fn a_false_claim_to_long_range_fails() {
    // `TileEngine` runs only rules that look at 3x3 cells.
    let result = engine::long_range(&mut TileEngine::new(), CAPABILITIES);
    assert_fails_saying(result, "does not run Larger than Life");
}
