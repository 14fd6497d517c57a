//! The grid passes the shared suite. The engine sleeps, lifts spaceships and keeps to its limits.
//!
//! It passes the suite in `gol-conformance/tests/suite/engines.rs`.

use gol_core::{BigUint, Control, Engine, Error, Universe};
use gol_grid_tile::{TileEngine, TileGrid};

gol_conformance::conformance!(TileGrid, [Unbounded, Finite, AllGrids]);

#[test]
fn ash_sleeps_and_escaped_gliders_are_moved_by_arithmetic_up_to_the_edge() -> Result<(), Error> {
    let mut engine = TileEngine::new();
    let control = Control::new();
    engine.load(&Universe::new(".OO\nOO.\n.O.".parse()?), &control)?;
    engine.advance(&4000u32.into(), &control)?;
    assert_eq!(engine.awake_tiles(), 0);
    engine.advance(&(1u64 << 60).into(), &control)?;
    assert_eq!(engine.population(&control)?, 116u32.into());
    assert!(matches!(
        engine.advance(&BigUint::from(10u32).pow(100), &control),
        Err(Error::OutOfRange(_))
    ));
    assert_eq!(engine.population(&control)?, 116u32.into());
    Ok(())
}

/// The pulsar has period 3, and 48, 56 and 72 cells.
#[test]
fn periods_that_divide_twelve_sleep() -> Result<(), Error> {
    let control = Control::new();
    let quarter = ["....OOO", "", "..O....O", "..O....O", "..O....O", "....OOO"]
        .into_iter()
        .zip(0..);
    let cells = quarter.flat_map(|(row, y)| {
        row.match_indices('O')
            .map(move |(x, _)| (8 - x as i64, 6 - y))
    });
    let pulsar = cells
        .flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)].map(gol_core::Coordinate::from));
    let mut engine = TileEngine::new();
    let pulsar = gol_core::Pattern::from_cells(pulsar, &control)?;
    engine.load(&Universe::new(pulsar.clone()), &control)?;
    engine.advance(&100u32.into(), &control)?;
    assert_eq!(
        (engine.awake_tiles(), engine.population(&control)?),
        (0, 56u32.into())
    );
    engine.advance(&(BigUint::from(3u32).pow(50) - 100u32), &control)?;
    assert!(*engine.snapshot(&control)?.pattern() == pulsar);
    Ok(())
}

/// Each seed is alone in its tile, and in one step all of them spread to their eight neighbours.
#[test]
fn a_step_that_would_pass_the_limit_is_not_taken() -> Result<(), gol_core::Error> {
    let roomy = &Control::new();
    let seeds = (0..400).flat_map(|at| {
        [11, 12].map(|x| gol_core::Coordinate::new(at % 20 * 480 + x, at / 20 * 480 + 12))
    });
    let seed = Universe::new(gol_core::Pattern::from_cells(seeds, roomy)?)
        .with_rule("B1/S".parse().unwrap())?;
    let mut limited = TileEngine::new();
    let mut straight = TileEngine::new();
    let limit = 1 << 20;
    limited.load(&seed, roomy)?;
    assert!(
        limited
            .advance(&40u32.into(), &Control::new().with_memory_limit(limit))
            .is_err_and(|error| error.is_limit())
    );
    assert!(limited.memory_used() < limit && limited.generation() > 0u32.into());
    limited.advance(&3u32.into(), roomy)?;
    limited.advance(&24u32.into(), roomy)?;
    straight.load(&seed, roomy)?;
    straight.advance(&limited.generation(), roomy)?;
    assert!(limited.snapshot(roomy)? == straight.snapshot(roomy)?);
    Ok(())
}

#[test]
fn a_glider_is_moved_to_within_a_tile_of_the_edge_before_the_run_is_refused() -> Result<(), Error> {
    let mut engine = TileEngine::new();
    let control = &Control::new();
    engine.load(&Universe::new(".O.\n..O\nOOO".parse()?), control)?;
    assert!(matches!(
        engine.advance(&(1u128 << 66).into(), control),
        Err(Error::OutOfRange(_))
    ));
    assert!(engine.generation() > (u64::MAX - 100).into());
    Ok(())
}
