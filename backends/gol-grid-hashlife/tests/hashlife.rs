//! Runs the conformance suite on `HashLifeGrid`, and tests what is special to `HashLifeEngine`:
//! garbage collection, the shortcut for passing streams of gliders, and the limits on memory and
//! size.
//!
//! The engine's own conformance tests are in `gol-conformance/tests/suite/engines.rs`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gol_core::{BigUint, Control, Coordinate, Engine, Error, Pattern, Soup, Universe};
use gol_grid_hashlife::{HashLifeEngine, HashLifeGrid};

gol_conformance::conformance!(HashLifeGrid, [Unbounded, HugeCoordinates]);

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// A glider that moves south-east, by one cell in each direction every four generations.
const GLIDER: &str = "\
.O.
..O
OOO";
/// The column and row of each alive cell in [`GLIDER`].
const GLIDER_CELLS: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The acorn, which takes long to settle. With no memory limit, running it takes several megabytes.
const ACORN: &str = "\
.O.....
...O...
OO..OOO";
/// The published generation at which the acorn settles.
const ACORN_LIFESPAN: u32 = 5206;
/// The published population of the acorn at that generation.
const ACORN_FINAL_POPULATION: u32 = 633;

/// Far less than the acorn takes with no limit, so that garbage must be collected many times.
const TIGHT_LIMIT_FOR_ACORN: u64 = 200 * KIB;

#[test]
fn collecting_garbage_changes_no_result() -> Result<(), Error> {
    let acorn = Universe::new(ACORN.parse()?);
    let mut engine = HashLifeEngine::new();
    let control = Control::new().with_memory_limit(TIGHT_LIMIT_FOR_ACORN);
    engine.load(&acorn, &control)?;
    engine.advance(&ACORN_LIFESPAN.into(), &control)?;

    let population = engine.population(&Control::new())?;
    assert_eq!(population, ACORN_FINAL_POPULATION.into());
    // Without garbage collection, the engine would hold several megabytes by now.
    assert!(engine.memory_used() < MIB);
    Ok(())
}

#[test]
fn a_run_with_no_cells_can_be_cancelled() {
    let cancelled = Control::new().with_stop_when(|| true);
    let outcome = HashLifeEngine::new().advance(&1u32.into(), &cancelled);
    assert_eq!(outcome, Err(Error::Cancelled));
}

#[test]
fn a_run_can_continue_after_the_progress_callback_has_panicked() -> Result<(), Error> {
    let mut engine = HashLifeEngine::new();
    let control = Control::new().with_memory_limit(TIGHT_LIMIT_FOR_ACORN);
    engine.load(&Universe::new(ACORN.parse()?), &control)?;

    let panics_at_generation_1000 = control
        .clone()
        .with_progress(|generation| assert!(*generation < 1000u32.into()));
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        engine.advance(&ACORN_LIFESPAN.into(), &panics_at_generation_1000)
    }));
    assert!(outcome.is_err());

    let remaining_generations = ACORN_LIFESPAN - engine.generation();
    engine.advance(&remaining_generations, &control)?;
    assert_eq!(engine.population(&control)?, ACORN_FINAL_POPULATION.into());
    Ok(())
}

const GLIDERS_PER_STREAM: i64 = 1000;

/// A diagonal line of irregularly spaced gliders, after each has moved `distance` cells to the
/// south-east. The first glider starts nearest to the origin, and the others follow it. `seed`
/// chooses the spacing.
fn glider_stream(seed: u64, distance: i64) -> Vec<Coordinate> {
    const AVERAGE_SPACING: i64 = 200;
    const MAX_JITTER: u64 = 150;
    /// Keeps the stream off the main diagonal, so that two opposite streams miss each other.
    const SIDEWAYS_OFFSET: i64 = 20;

    let mut cells = Vec::new();
    for glider in 0..GLIDERS_PER_STREAM {
        let jitter = Soup::seed_in_series(seed, glider as u64) % MAX_JITTER;
        let start = -(AVERAGE_SPACING * glider + jitter as i64);
        let position = start + distance;
        for (x, y) in GLIDER_CELLS {
            cells.push(Coordinate::new(
                position + x,
                position + y + SIDEWAYS_OFFSET,
            ));
        }
    }
    cells
}

/// Two streams of gliders that pass each other in opposite directions without touching, after each
/// glider has moved `distance` cells.
fn passing_streams(distance: i64, control: &Control) -> Result<Pattern, Error> {
    let rotate_half_turn = |cell: Coordinate| Coordinate::new(-cell.x, -cell.y);
    let [first, second] = [1, 2].map(|seed| glider_stream(seed, distance));
    let south_east_stream = first.into_iter();
    let north_west_stream = second.into_iter().map(rotate_half_turn);
    Pattern::from_cells(south_east_stream.chain(north_west_stream), control)
}

/// Without the shortcut for streams, this run would make hundreds of megabytes of quadtree.
#[test]
fn passing_streams_are_advanced_exactly_and_in_little_memory() -> Result<(), Error> {
    /// Far enough for the streams, each about 200,000 cells long, to pass each other completely.
    const DISTANCE: i64 = 1 << 18;
    const GENERATIONS_PER_CELL: u64 = 4;

    let control = Control::new();
    let population = 2 * GLIDERS_PER_STREAM as usize * GLIDER_CELLS.len();
    let generations_to_halfway = BigUint::from(GENERATIONS_PER_CELL * (DISTANCE / 2) as u64);

    let mut engine = HashLifeEngine::new();
    engine.load(&Universe::new(passing_streams(0, &control)?), &control)?;

    // The patterns are compared with `assert!`, because they are too large to print.
    engine.advance(&generations_to_halfway, &control)?;
    let at_halfway = passing_streams(DISTANCE / 2, &control)?;
    assert!(*engine.snapshot(&control)?.pattern() == at_halfway);
    assert_eq!(engine.population(&control)?, population.into());
    assert_eq!(engine.bounds(&control)?, at_halfway.bounds());

    engine.advance(&generations_to_halfway, &control)?;
    let at_end = passing_streams(DISTANCE, &control)?;
    assert!(*engine.snapshot(&control)?.pattern() == at_end);
    assert!(engine.memory_used() < 64 * MIB, "{}", engine.memory_used());
    Ok(())
}

#[test]
fn a_run_that_hits_the_memory_limit_stops_at_a_whole_generation_and_resumes() -> Result<(), Error> {
    let control = Control::new();
    // Under the rule B2/S, a random soup grows without end.
    let soup = Soup::new(64, 64).to_pattern(&control)?;
    let universe = Universe::new(soup).with_rule("B2/S".parse().unwrap())?;
    let mut interrupted = HashLifeEngine::new();
    let mut uninterrupted = HashLifeEngine::new();
    interrupted.load(&universe, &control)?;
    uninterrupted.load(&universe, &control)?;

    let little_memory = Control::new().with_memory_limit(100 * KIB);
    let outcome = interrupted.advance(&10_000u32.into(), &little_memory);
    assert!(matches!(outcome, Err(Error::MemoryLimit { .. })));
    assert!(interrupted.generation() > BigUint::ZERO);

    // With enough memory the run goes on, and agrees with a run that was never interrupted.
    interrupted.advance(&50u32.into(), &control)?;
    uninterrupted.advance(&interrupted.generation(), &control)?;
    assert_eq!(
        interrupted.snapshot(&control)?,
        uninterrupted.snapshot(&control)?
    );
    Ok(())
}

fn two_to_the(exponent: u32) -> BigUint {
    BigUint::from(1u32) << exponent
}

/// A pattern may be 2^4096 cells across, and the recursion is one call deeper for each doubling.
#[test]
fn the_deepest_recursion_fits_the_stack_and_a_deeper_one_is_refused() -> Result<(), Error> {
    let mut engine = HashLifeEngine::new();
    let control = Control::new();
    engine.load(&Universe::new(GLIDER.parse()?), &control)?;

    engine.advance(&two_to_the(4000), &control)?;
    let bounds = engine.bounds(&control)?.unwrap();
    // A glider moves one cell in four generations.
    assert_eq!(bounds.top_left.y, (two_to_the(4000) / 4u32).into());

    let outcome = engine.advance(&two_to_the(5000), &control);
    assert!(outcome.is_err_and(|error| error.is_limit()));
    Ok(())
}

#[test]
fn loading_fails_if_the_pattern_or_the_engines_copy_exceeds_the_memory_limit() {
    let soup = Soup::new(8192, 8192).to_pattern(&Control::new()).unwrap();
    let less_than_the_pattern = MIB;
    let enough_for_the_pattern_alone = soup.memory_used() + MIB;
    for limit in [less_than_the_pattern, enough_for_the_pattern_alone] {
        let control = Control::new().with_memory_limit(limit);
        let outcome = HashLifeEngine::new().load(&Universe::new(soup.clone()), &control);
        assert!(matches!(outcome, Err(Error::MemoryLimit { .. })));
    }
}
