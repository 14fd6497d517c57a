//! The checks of many states and of long range can fail: an engine that is wrong in one way is
//! caught.

use gol_conformance::Capability::{AllGrids, Finite, LongRange, ManyStates, Unbounded};
use gol_conformance::engine;
use gol_core::{BigUint, Control, Engine, Error, Universe};
use gol_grid_states::StatesEngine;
use gol_grid_tile::TileEngine;

/// It changes each universe on the way in, or on the way out.
struct Flawed(StatesEngine, [fn(Universe) -> Universe; 2]);

impl Engine for Flawed {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        self.0.load(&self.1[0](universe.clone()), control)
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.0.advance(generations, control)
    }

    fn generation(&self) -> BigUint {
        self.0.generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.0.snapshot(control).map(self.1[1])
    }
}

#[test]
fn each_wrong_engine_fails_for_its_reason() {
    let capabilities = &[Unbounded, Finite, AllGrids, ManyStates, LongRange];
    let flattened = |all: Universe| all.with_pattern(all.pattern().clone()).unwrap();
    let squared = |all: Universe| {
        all.clone()
            .with_rule(
                all.rule()
                    .to_string()
                    .replace(",NN", ",NM")
                    .parse()
                    .unwrap(),
            )
            .unwrap()
    };
    let failures = [
        (
            engine::many_states(
                &mut Flawed(StatesEngine::new(), [|all| all, flattened]),
                capabilities,
            ),
            "in state",
        ),
        (
            engine::long_range(
                &mut Flawed(StatesEngine::new(), [squared, |all| all]),
                capabilities,
            ),
            ",NN, at generation 1",
        ),
        (
            engine::many_states(&mut TileEngine::new(), capabilities),
            "does not run",
        ),
        (
            engine::long_range(&mut TileEngine::new(), capabilities),
            "does not run Larger than Life",
        ),
    ];
    for (outcome, reason) in failures {
        assert!(
            outcome
                .as_ref()
                .is_err_and(|failure| failure.to_string().replace('\n', " ").contains(reason)),
            "{outcome:?}"
        );
    }
}
