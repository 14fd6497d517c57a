//! Tests very long runs on bounded grids, mostly with the `auto` backend. Most of these runs can
//! finish only if the backend skips empty space and whole cycles.
//!
//! A grid is written as a letter and a size, such as `T14,10`. `T` is a torus, `P` a plane with
//! dead edges, `K` a Klein bottle, `C` a cross-surface and `S` a sphere. A side of 0 is infinite.
//! After a side, `*` marks the twisted edges and `+3` shifts the join by three cells. The origin is
//! at the grid's centre.

use gol::engines::{AutoEngine, DenseEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, Control, Coordinate, Engine, Error, Pattern, Simulation, Topology, Universe};

use crate::support::{BackendLog, built_in_under};

/// At one bit for each cell, this holds a grid of about 23,000 by 23,000 cells. So a run on a
/// larger grid fails if its backend stores the empty space.
const MEMORY_LIMIT_BYTES: u64 = 64 << 20;

/// A glider moves one cell right and one cell down in this many generations.
const GLIDER_PERIOD: u64 = 4;

/// The built-in pattern with this name, on this grid.
fn on_grid(name: &str, grid: &str) -> Universe {
    built_in_under(name, &format!("B3/S23:{grid}"))
}

/// The cells of `seed` after `generations` on `engine`.
fn run_on(
    engine: impl Engine + 'static,
    seed: &Universe,
    generations: impl Into<BigUint>,
) -> Pattern {
    let control = Control::new()
        .with_memory_limit(MEMORY_LIMIT_BYTES)
        .with_threads(1);
    let mut simulation = Simulation::on(Box::new(engine), seed.clone(), control).unwrap();
    let generations = generations.into();
    simulation.advance_big(&generations).unwrap();
    assert_eq!(simulation.generation(), generations);
    simulation.snapshot().unwrap().universe.pattern().clone()
}

#[test]
fn a_glider_returns_to_its_start_on_a_torus_of_a_million_cells_a_side() {
    let glider = on_grid("glider", "T1000000,1000000");
    let start = glider.pattern();
    let round_trip = GLIDER_PERIOD * 1_000_000;
    assert_eq!(run_on(AutoEngine::new(), &glider, round_trip), *start);
    assert_eq!(run_on(TileEngine::new(), &glider, round_trip), *start);
    assert_eq!(run_on(HashLifeEngine::new(), &glider, round_trip), *start);
}

/// Wraps a positive coordinate round a torus that is centred on 0. A `side` of 0 is infinite.
fn wrap(position: i64, side: i64) -> i64 {
    if side == 0 {
        return position;
    }
    let half = side / 2;
    (position + half) % side - half
}

#[test]
fn a_lone_spaceship_is_where_arithmetic_puts_it() -> Result<(), Error> {
    const FAR: i64 = 10i64.pow(17);

    for (width, height) in [(1_000_000, 999_983), (14, 10), (0, 100), (1999, 0)] {
        // Some of these distances leave the glider lying across an edge.
        for distance in [FAR + 6, FAR + 49, FAR + 499_999] {
            let glider = on_grid("glider", &format!("T{width},{height}"));
            let moved_cells = glider.pattern().cells::<Coordinate>()?.map(|cell| {
                let x = wrap(cell.x + distance, width);
                let y = wrap(cell.y + distance, height);
                Coordinate::new(x, y)
            });
            let expected = Pattern::from_cells(moved_cells, &Control::new())?;
            let generations = GLIDER_PERIOD * distance as u64;
            assert_eq!(run_on(AutoEngine::new(), &glider, generations), expected);
        }
    }
    Ok(())
}

#[test]
fn cycles_are_skipped_on_every_kind_and_size_of_finite_grid() -> Result<(), Error> {
    const GENERATIONS: u64 = 10u64.pow(18) + 1;

    for grid in [
        "T1025,1025",     // a torus
        "P2000,2000",     // a plane with dead edges
        "T2000000000,17", // a long, thin torus
        "T5000+3,5000",   // a shifted torus
        "K99999*,20",     // a Klein bottle
        "C100001,100001", // a cross-surface
        "S100000",        // a sphere
    ] {
        for (name, period) in [
            ("block", 1),
            ("blinker", 2),
            ("pulsar", 3),
            ("pentadecathlon", 15),
        ] {
            let oscillator = on_grid(name, grid);
            let on_the_plane = oscillator.clone().with_topology(Topology::UNBOUNDED)?;
            let expected = run_on(DenseEngine::new(), &on_the_plane, GENERATIONS % period);
            let actual = run_on(AutoEngine::new(), &oscillator, GENERATIONS);
            assert_eq!(actual, expected, "{name} on {grid}");
        }
    }
    Ok(())
}

/// The block stays still, so the pair repeats only when the glider has gone all the way round. A
/// search for oscillators would miss this cycle: the side of the torus is prime, so the search's
/// usual intervals would need about a million samples.
#[test]
fn a_cycle_is_found_that_lasts_for_a_whole_round_trip_of_a_glider() -> Result<(), Error> {
    const SIDE: u64 = 999_983;

    let control = Control::new();
    let torus = format!("T{SIDE},{SIDE}");
    let glider = on_grid("glider", &torus);
    let block = on_grid("block", &torus)
        .pattern()
        .shifted(1000, -1000, &control)?;
    let both = glider.with_pattern(glider.pattern().union(&block, &control)?)?;
    let generations = GLIDER_PERIOD * SIDE * 10u64.pow(12);
    assert_eq!(
        run_on(AutoEngine::new(), &both, generations),
        *both.pattern()
    );
    Ok(())
}

#[test]
fn a_glider_hits_the_corner_of_a_huge_plane_as_it_does_a_small_one() -> Result<(), Error> {
    let on_small_plane = on_grid("glider", "P20,20");
    let remains = run_on(DenseEngine::new(), &on_small_plane, 100u32);
    // Both planes are centred on the origin, so each one's corner is at x = y = side / 2.
    let distance_between_corners = 2_000_000_000 / 2 - 20 / 2;
    let expected = remains.shifted(
        distance_between_corners,
        distance_between_corners,
        &Control::new(),
    )?;
    // The glider turns into a block.
    assert_eq!(expected.population(), 4u32.into());

    let glider = on_grid("glider", "P2000000000,2000000000");
    let generations = 10u128.pow(30);
    assert_eq!(run_on(AutoEngine::new(), &glider, generations), expected);
    assert_eq!(run_on(TileEngine::new(), &glider, generations), expected);
    assert_eq!(
        run_on(HashLifeEngine::new(), &glider, generations),
        expected
    );
    Ok(())
}

/// A torus with 20 rows of 20 acorns. An acorn is a tiny pattern that grows for thousands of
/// generations, so these fill the torus before they settle.
fn field_of_acorns() -> Result<Universe, Error> {
    const ACORNS_PER_ROW: i64 = 20;
    const SPACING: i64 = 48;
    const FIRST_POSITION: i64 = -490;

    let acorn = on_grid("acorn", "T1000,1000");
    let mut cells = Vec::new();
    for index in 0..ACORNS_PER_ROW * ACORNS_PER_ROW {
        let column = index % ACORNS_PER_ROW;
        let row = index / ACORNS_PER_ROW;
        // Uneven distances keep the acorns from all doing the same thing. The formulas are
        // arbitrary, and only need to give irregular numbers.
        let jitter_x = index * index % 17;
        let jitter_y = index * index % 23;
        let left = FIRST_POSITION + column * SPACING + jitter_x;
        let top = FIRST_POSITION + row * SPACING + jitter_y;
        for cell in acorn.pattern().cells::<Coordinate>()? {
            cells.push(Coordinate::new(left + cell.x, top + cell.y));
        }
    }
    acorn.with_pattern(Pattern::from_cells(cells, &Control::new())?)
}

#[test]
fn a_pattern_moves_to_dense_as_it_fills_the_grid_and_back_as_it_settles() -> Result<(), Error> {
    let acorns = field_of_acorns()?;
    let log = BackendLog::default();
    let actual = run_on(log.new_auto_engine(), &acorns, 7000u32);
    let expected = run_on(DenseEngine::new(), &acorns, 7000u32);
    assert!(actual == expected);

    // `auto` may try HashLife at any time, so those tries are ignored.
    let mut backends = log.names();
    backends.retain(|&backend| backend != "hashlife");
    backends.dedup();
    assert_eq!(backends, ["tile", "dense", "tile"]);
    Ok(())
}

/// The diehard vanishes after 130 generations. Computing the rest would take for ever.
#[test]
fn dense_stops_computing_once_the_pattern_has_died() {
    let generations = 10u64.pow(18);
    let on_a_torus = on_grid("diehard", "T64,64");
    assert!(run_on(DenseEngine::new(), &on_a_torus, generations).is_empty());
    let on_the_infinite_plane = on_grid("diehard", "P0,0");
    assert!(run_on(DenseEngine::new(), &on_the_infinite_plane, generations).is_empty());
}
