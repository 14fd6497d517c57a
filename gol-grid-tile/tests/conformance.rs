//! The shared suite, as a grid and as an engine on every kernel.

use gol_core::{BigUint, Control, Engine, Error, Universe};
use gol_grid_tile::{InstructionSet, TileEngine, TileGrid};

gol_conformance::conformance!(TileGrid, [Unbounded, Finite, AllGrids]);
gol_conformance::engine_conformance!(
    engine,
    TileEngine::with_instruction_set(set),
    [Unbounded, Finite, AllGrids, AllRules, Fast],
    for set in InstructionSet::available()
);

#[test]
fn ash_sleeps_and_escaped_gliders_are_moved_by_arithmetic_up_to_the_edge() -> Result<(), Error> {
    let (mut engine, control) = (TileEngine::new(), Control::new());
    engine.load(&Universe::new(".OO\nOO.\n.O.".parse()?), &control)?;
    engine.advance(&4000u32.into(), &control)?;
    assert_eq!(engine.awake_tiles(), 0);
    engine.advance(&(1u64 << 60).into(), &control)?;
    assert_eq!(engine.population(&control)?, 116u32.into());
    assert!(matches!(engine.advance(&BigUint::from(10u32).pow(100), &control), Err(Error::OutOfRange(_))));
    assert_eq!(engine.population(&control)?, 116u32.into());
    Ok(())
}
