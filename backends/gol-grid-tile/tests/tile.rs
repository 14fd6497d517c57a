//! Tests `TileGrid` with the shared conformance suite, and tests the shortcuts and limits of
//! `TileEngine`. The engine runs the suite in `gol-conformance/tests/suite/engines.rs`.
//!
//! A tile is *asleep* if the engine has no need to compute it, because its cells are repeating.

use gol_core::{BigUint, Control, Coordinate, Engine, Error, Pattern, Universe};
use gol_grid_tile::{TileEngine, TileGrid};

gol_conformance::conformance!(TileGrid, [Unbounded, Finite, AllGrids]);

/// The R-pentomino settles at generation 1103 into 116 cells, which include six escaping gliders.
const R_PENTOMINO: &str = "\
.OO
OO.
.O.";

const GLIDER: &str = "\
.O.
..O
OOO";

/// The pulsar is an oscillator of period 3. Its three phases have 48, 56 and 72 cells.
const PULSAR: &str = "\
..OOO...OOO..
.............
O....O.O....O
O....O.O....O
O....O.O....O
..OOO...OOO..
.............
..OOO...OOO..
O....O.O....O
O....O.O....O
O....O.O....O
.............
..OOO...OOO..";

#[test]
fn settled_tiles_sleep_while_escaped_gliders_move_until_out_of_range() -> Result<(), Error> {
    let control = Control::new();
    let mut engine = TileEngine::new();
    engine.load(&Universe::new(R_PENTOMINO.parse()?), &control)?;
    let long_after_settling = BigUint::from(4000u32);
    engine.advance(&long_after_settling, &control)?;
    assert_eq!(engine.awake_tiles(), 0);

    let too_many_to_simulate = BigUint::from(1u64 << 60);
    engine.advance(&too_many_to_simulate, &control)?;
    assert_eq!(engine.population(&control)?, 116u32.into());

    let too_many_for_the_coordinates = BigUint::from(10u32).pow(100);
    let result = engine.advance(&too_many_for_the_coordinates, &control);
    assert!(matches!(result, Err(Error::OutOfRange(_))));
    assert_eq!(engine.population(&control)?, 116u32.into());
    Ok(())
}

#[test]
fn an_oscillator_whose_period_divides_twelve_sleeps() -> Result<(), Error> {
    let control = Control::new();
    // The pulsar is 13 cells across, and is centred on the origin, where four tiles meet.
    let mut cells = Vec::new();
    for (row, y) in PULSAR.lines().zip(-6..=6) {
        for (character, x) in row.chars().zip(-6..=6) {
            if character == 'O' {
                cells.push(Coordinate::new(x, y));
            }
        }
    }
    let pulsar = Pattern::from_cells(cells, &control)?;

    let mut engine = TileEngine::new();
    engine.load(&Universe::new(pulsar.clone()), &control)?;
    engine.advance(&100u32.into(), &control)?;
    assert_eq!(engine.awake_tiles(), 0);
    // Generation 100 is one past a multiple of the period.
    assert_eq!(engine.population(&control)?, 56u32.into());

    let huge_multiple_of_period = BigUint::from(3u32).pow(50);
    let generations_to_go = huge_multiple_of_period - 100u32;
    engine.advance(&generations_to_go, &control)?;
    assert!(*engine.snapshot(&control)?.pattern() == pulsar);
    Ok(())
}

/// A 20x20 array of pairs of cells, each in the middle of its own tile, under a rule that spreads
/// as fast as possible. All the pairs reach their eight neighbouring tiles in the same step. That
/// step therefore needs far more memory than the step before.
fn pairs_that_spread_together(control: &Control) -> Result<Universe, Error> {
    const TILE_SIDE: i64 = 24;
    /// The pairs are too far apart to meet during the test.
    const SPACING: i64 = 20 * TILE_SIDE;
    let mut cells = Vec::new();
    for row in 0..20 {
        for column in 0..20 {
            let middle_x = column * SPACING + TILE_SIDE / 2;
            let middle_y = row * SPACING + TILE_SIDE / 2;
            cells.push(Coordinate::new(middle_x - 1, middle_y));
            cells.push(Coordinate::new(middle_x, middle_y));
        }
    }
    Universe::new(Pattern::from_cells(cells, control)?).with_rule("B1/S".parse().unwrap())
}

#[test]
fn a_step_that_would_pass_the_memory_limit_is_not_taken() -> Result<(), Error> {
    let limit_in_bytes = 1 << 20;
    let default_limit = Control::new();
    let low_limit = Control::new().with_memory_limit(limit_in_bytes);
    let seed = pairs_that_spread_together(&default_limit)?;

    let mut interrupted = TileEngine::new();
    interrupted.load(&seed, &default_limit)?;
    let result = interrupted.advance(&40u32.into(), &low_limit);
    assert!(result.is_err_and(|error| error.is_limit()));
    assert!(interrupted.memory_used() < limit_in_bytes);
    assert!(interrupted.generation() > 0u32.into());

    // The run can go on, with a short step and then with full steps of four generations.
    interrupted.advance(&3u32.into(), &default_limit)?;
    interrupted.advance(&24u32.into(), &default_limit)?;

    let mut uninterrupted = TileEngine::new();
    uninterrupted.load(&seed, &default_limit)?;
    uninterrupted.advance(&interrupted.generation(), &default_limit)?;
    assert!(interrupted.snapshot(&default_limit)? == uninterrupted.snapshot(&default_limit)?);
    Ok(())
}

/// Coordinates go up to 2^62. A glider moves one cell in four generations, so it reaches that limit
/// at about generation 2^64. In 100 generations it moves about the width of one tile.
#[test]
fn a_glider_gets_within_a_tile_of_the_coordinate_limit_before_the_run_fails() -> Result<(), Error> {
    let control = Control::new();
    let mut engine = TileEngine::new();
    engine.load(&Universe::new(GLIDER.parse()?), &control)?;

    let far_past_the_limit = BigUint::from(1u128 << 66);
    let result = engine.advance(&far_past_the_limit, &control);
    assert!(matches!(result, Err(Error::OutOfRange(_))));
    let one_tile_before_the_limit = BigUint::from((1u128 << 64) - 100);
    assert!(engine.generation() >= one_tile_before_the_limit);
    Ok(())
}
