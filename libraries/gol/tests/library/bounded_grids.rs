//! Tests `auto` on bounded grids. Most of these runs end only if it skips empty space and cycles.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gol::engines::{AutoEngine, DenseEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, Control, Coordinate, Engine, Error, Pattern, Reader, Simulation, Universe};

fn seed(name: &str, grid: &str) -> Universe {
    gol::load(
        name,
        &Reader::new().with_rule(format!("B3/S23:{grid}").parse().unwrap()),
    )
    .unwrap()
    .file
    .universe
}

/// Within 64 MiB, which is too little for a board of 24,000 cells a side.
fn after(
    engine: impl Engine + 'static,
    seed: &Universe,
    generations: impl Into<BigUint>,
) -> Pattern {
    let control = Control::new().with_memory_limit(64 << 20).with_threads(1);
    let mut simulation = Simulation::on(Box::new(engine), seed.clone(), control).unwrap();
    let generations = generations.into();
    simulation.advance_big(&generations).unwrap();
    assert_eq!(simulation.generation(), generations);
    simulation.snapshot().unwrap().universe.pattern().clone()
}

#[test]
fn a_glider_comes_home_round_a_torus_of_a_million_cells_a_side() {
    let glider = seed("glider", "T1000000,1000000");
    assert_eq!(
        after(AutoEngine::new(), &glider, 4_000_000u32),
        *glider.pattern()
    );
    assert_eq!(
        after(TileEngine::new(), &glider, 4_000_000u32),
        *glider.pattern()
    );
    assert_eq!(
        after(HashLifeEngine::new(), &glider, 4_000_000u32),
        *glider.pattern()
    );
}

#[test]
fn a_lone_spaceship_is_where_arithmetic_puts_it() -> Result<(), Error> {
    // A glider moves one cell right and down in four generations. Some of these end across an edge.
    for (width, height) in [(1_000_000, 999_983), (14, 10), (0, 100), (1999, 0)] {
        for distance in [
            10i64.pow(17) + 6,
            10i64.pow(17) + 49,
            10i64.pow(17) + 499_999,
        ] {
            let glider = seed("glider", &format!("T{width},{height}"));
            let wrap = |at: i64, size: i64| {
                if size == 0 {
                    at
                } else {
                    (at + size / 2) % size - size / 2
                }
            };
            let cells = glider.pattern().cells::<Coordinate>()?;
            let moved = cells.map(|cell| {
                Coordinate::new(
                    wrap(cell.x + distance, width),
                    wrap(cell.y + distance, height),
                )
            });
            assert_eq!(
                after(AutoEngine::new(), &glider, 4 * distance as u64),
                Pattern::from_cells(moved, &Control::new())?
            );
        }
    }
    Ok(())
}

#[test]
fn cycles_are_skipped_on_every_kind_and_size_of_finite_grid() {
    for grid in [
        "T1025,1025",
        "P2000,2000",
        "T2000000000,17",
        "T5000+3,5000",
        "K99999*,20",
        "C100001,100001",
        "S100000",
    ] {
        for (name, period) in [
            ("block", 1u64),
            ("blinker", 2),
            ("pulsar", 3),
            ("pentadecathlon", 15),
        ] {
            let oscillator = seed(name, grid);
            let generations = 10u64.pow(18) + 1;
            let expected = after(
                DenseEngine::new(),
                &oscillator
                    .clone()
                    .with_topology(gol::Topology::UNBOUNDED)
                    .unwrap(),
                generations % period,
            );
            assert_eq!(
                after(AutoEngine::new(), &oscillator, generations),
                expected,
                "{name} on {grid}"
            );
        }
    }
}

#[test]
fn a_glider_that_passes_a_block_repeats_with_its_lap() -> Result<(), Error> {
    // The side is prime, so no stride that suits oscillators would find this cycle in a million
    // looks.
    let glider = seed("glider", "T999983,999983");
    let control = Control::new();
    let block = seed("block", "T999983,999983")
        .pattern()
        .shifted(1000, -1000, &control)?;
    let both = glider.with_pattern(glider.pattern().union(&block, &control)?)?;
    assert_eq!(
        after(AutoEngine::new(), &both, 4 * 999_983 * 10u64.pow(12)),
        *both.pattern()
    );
    Ok(())
}

#[test]
fn a_glider_ends_in_the_corner_of_the_largest_plane_as_in_that_of_a_small_one() -> Result<(), Error>
{
    let small = after(DenseEngine::new(), &seed("glider", "P20,20"), 100u32);
    let shift = 1_000_000_000 - 10;
    let large = seed("glider", "P2000000000,2000000000");
    let expected = small.shifted(shift, shift, &Control::new())?;
    assert_eq!(expected.population(), 4u32.into());
    assert_eq!(after(AutoEngine::new(), &large, 10u128.pow(30)), expected);
    assert_eq!(after(TileEngine::new(), &large, 10u128.pow(30)), expected);
    assert_eq!(
        after(HashLifeEngine::new(), &large, 10u128.pow(30)),
        expected
    );
    Ok(())
}

#[test]
fn a_pattern_moves_to_a_board_as_it_fills_the_grid_and_back_when_it_comes_to_rest()
-> Result<(), Error> {
    // Four hundred acorns, at uneven distances.
    let acorn = seed("acorn", "T1000,1000");
    let places = (0..400).map(|at| {
        (
            at % 20 * 48 + at * at % 17 - 490,
            at / 20 * 48 + at * at % 23 - 490,
        )
    });
    let cells = Vec::from_iter(acorn.pattern().cells::<Coordinate>()?);
    let cells = places.flat_map(|(x, y)| {
        cells
            .iter()
            .map(move |cell| Coordinate::new(cell.x + x, cell.y + y))
    });
    let acorns = acorn.with_pattern(Pattern::from_cells(cells, &Control::new())?)?;
    let used = Arc::new(Mutex::new(Vec::new()));
    let readings = AtomicU64::new(0);
    let heard = used.clone();
    let auto = AutoEngine::new()
        .with_clock(move || Duration::from_millis(readings.fetch_add(1, Ordering::Relaxed)))
        .with_observer(move |switch| heard.lock().unwrap().push(switch.backend));
    assert!(after(auto, &acorns, 7000u32) == after(DenseEngine::new(), &acorns, 7000u32));
    let mut steppers = used.lock().unwrap().clone();
    steppers.retain(|&backend| backend != "hashlife");
    steppers.dedup();
    assert_eq!(steppers, ["tile", "dense", "tile"]);
    Ok(())
}

#[test]
fn a_dead_board_is_not_stepped() {
    assert!(
        after(
            DenseEngine::new(),
            &seed("diehard", "T64,64"),
            10u64.pow(18)
        )
        .is_empty()
    );
    assert!(after(DenseEngine::new(), &seed("diehard", "P0,0"), 10u64.pow(18)).is_empty());
}
