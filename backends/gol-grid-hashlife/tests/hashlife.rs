//! The grid passes the shared suite. The engine collects garbage, separates streams and keeps to
//! its limits.
//!
//! It passes the suite in `gol-conformance/tests/suite/engines.rs`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gol_core::{BigUint, Control, Coordinate, Engine, Error, Pattern, Soup, Universe};
use gol_grid_hashlife::{HashLifeEngine, HashLifeGrid};

gol_conformance::conformance!(HashLifeGrid, [Unbounded, HugeCoordinates]);

#[test]
fn collecting_garbage_changes_no_result() -> Result<(), Error> {
    // Acorn's published figure. Unlimited, this run holds several megabytes.
    let acorn = Universe::new(".O.....\n...O...\nOO..OOO".parse()?);
    for threads in 1..=4 {
        let mut engine = HashLifeEngine::new();
        let control = Control::new().with_memory_limit(200 << 10);
        engine.load(&acorn, &control)?;
        engine.advance(&5206u32.into(), &control.with_threads(threads))?;
        assert_eq!(engine.population(&Control::new())?, 633u32.into());
        assert!(engine.memory_used() < 1 << 20);
    }
    Ok(())
}

#[test]
fn a_run_goes_on_after_the_callers_callback_has_panicked() -> Result<(), Error> {
    let mut engine = HashLifeEngine::new();
    let control = Control::new().with_memory_limit(200 << 10).with_threads(3);
    engine.load(
        &Universe::new(".O.....\n...O...\nOO..OOO".parse()?),
        &control,
    )?;
    let failing = control
        .clone()
        .with_progress(|generation| assert!(*generation < 1000u32.into()));
    assert!(
        catch_unwind(AssertUnwindSafe(
            || engine.advance(&5206u32.into(), &failing)
        ))
        .is_err()
    );
    engine.advance(&(5206u32 - engine.generation()), &control)?;
    assert_eq!(engine.population(&control)?, 633u32.into());
    Ok(())
}

/// Run together, the two streams would make hundreds of megabytes of squares.
#[test]
fn streams_that_pass_cost_no_more_than_their_ships() -> Result<(), Error> {
    const DISTANCE: i64 = 1 << 18;
    let control = Control::new();
    let stream = |seed: u64, way: i64, flown: i64| {
        let places = (0..1000)
            .map(move |ship| 200 * ship + (Soup::seed_in_series(seed, ship as u64) % 150) as i64);
        let glider = move |at: i64| {
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (x + flown - at, y + flown - at))
        };
        places
            .flat_map(glider)
            .map(move |(x, y)| Coordinate::new(way * x, way * (y + 20)))
    };
    let both =
        |flown| Pattern::from_cells(stream(1, 1, flown).chain(stream(2, -1, flown)), &control);
    for threads in [1, 3] {
        let mut engine = HashLifeEngine::new();
        engine.load(&Universe::new(both(0)?), &control)?;
        engine.advance(
            &(2 * DISTANCE as u64).into(),
            &control.clone().with_threads(threads),
        )?;
        let halfway = both(DISTANCE / 2)?;
        assert!(*engine.snapshot(&control)?.pattern() == halfway);
        assert_eq!(
            (engine.population(&control)?, engine.bounds(&control)?),
            (10_000u32.into(), halfway.bounds())
        );
        engine.advance(
            &(2 * DISTANCE as u64).into(),
            &control.clone().with_threads(threads),
        )?;
        assert!(*engine.snapshot(&control)?.pattern() == both(DISTANCE)?);
        assert!(engine.memory_used() < 64 << 20, "{}", engine.memory_used());
    }
    Ok(())
}

#[test]
fn a_pattern_that_outgrows_the_limit_stops_at_a_whole_generation_and_can_go_on() -> Result<(), Error>
{
    let seeds = Universe::new(Soup::new(64, 64).to_pattern(&Control::new())?)
        .with_rule("B2/S".parse().unwrap())?;
    let [mut limited, mut free] = [HashLifeEngine::new(), HashLifeEngine::new()];
    limited.load(&seeds, &Control::new())?;
    free.load(&seeds, &Control::new())?;
    let outcome = limited.advance(
        &10_000u32.into(),
        &Control::new().with_memory_limit(100 << 10),
    );
    assert!(
        matches!(outcome, Err(Error::MemoryLimit { .. })) && limited.generation() > BigUint::ZERO
    );
    limited.advance(&50u32.into(), &Control::new())?;
    free.advance(&limited.generation(), &Control::new())?;
    assert_eq!(
        limited.snapshot(&Control::new())?,
        free.snapshot(&Control::new())?
    );
    Ok(())
}

#[test]
fn the_deepest_leap_fits_the_stack_and_a_deeper_one_is_refused() -> Result<(), Error> {
    let mut engine = HashLifeEngine::new();
    let control = Control::new();
    engine.load(&Universe::new(".O.\n..O\nOOO".parse()?), &control)?;
    engine.advance(&(BigUint::from(1u32) << 4000), &control)?;
    assert_eq!(
        engine.bounds(&control)?.unwrap().top_left.y,
        (BigUint::from(1u32) << 3998u32).into()
    );
    assert!(
        engine
            .advance(&(BigUint::from(1u32) << 5000), &control)
            .is_err_and(|error| error.is_limit())
    );
    Ok(())
}

#[test]
fn a_pattern_past_the_limit_is_refused_however_its_squares_are_numbered() {
    let soup = gol_core::Soup::new(8192, 8192)
        .to_pattern(&Control::new())
        .unwrap();
    let limit = soup.memory_used() + (1 << 20);
    for limit in [1 << 20, limit] {
        let outcome = HashLifeEngine::new().load(
            &Universe::new(soup.clone()),
            &Control::new().with_memory_limit(limit),
        );
        assert!(matches!(outcome, Err(Error::MemoryLimit { .. })));
    }
}
