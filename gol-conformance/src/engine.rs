//! The checks behind [`engine_conformance!`](crate::engine_conformance). Each takes an engine and its
//! capabilities, and returns the first [`Failure`] that it finds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use gol_core::{BigInt, BigUint, Bounds, Control, Coordinate, Engine, Error, Universe, Viewport};
use proptest::prelude::*;

use crate::cases::*;
use crate::oracle::{self, Cells, Rule, Shape, Space};
use crate::{Capability, Failure};

fn universe(cells: &Cells, rule: &Rule, space: &Space) -> Result<Universe, Failure> {
    let rule = rule.name.parse().map_err(|error| Failure(format!("{error}")))?;
    Ok(Universe::new(pattern(cells)?).with_rule(rule).with_topology(topology(space)?)?)
}

fn load(engine: &mut dyn Engine, cells: &Cells, space: &Space) -> Outcome {
    Ok(engine.load(&universe(cells, &Rule::conway(), space)?, &Control::new())?)
}

fn advance(engine: &mut dyn Engine, generations: u64) -> Outcome {
    Ok(engine.advance(&generations.into(), &Control::new())?)
}

fn holds(engine: &dyn Engine, expected: &Cells, what: impl std::fmt::Display) -> Outcome {
    let control = Control::new();
    let found = engine.snapshot(&control)?.pattern().cells::<Coordinate>()?.map(|place| (place.x, place.y)).collect();
    same_cells(&found, expected, &what)?;
    same(engine.population(&control)?, expected.len().into(), format!("{what}: population"))?;
    let (columns, rows) = Space::UNBOUNDED.reach(expected, 0);
    let bounds =
        Bounds::spanning(&Coordinate::new(columns.start, rows.start), &Coordinate::new(columns.end - 1, rows.end - 1));
    same(engine.bounds(&control)?, (!expected.is_empty()).then_some(bounds), format!("{what}: bounds"))
}

/// Still lifes, oscillators, spaceships and methuselahs do what is published of them.
pub fn known_patterns(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    holds(engine, &Cells::new(), "a new engine")?;
    for (name, picture, period, (dx, dy)) in PERIODIC {
        load(engine, &drawn(picture), &home(capabilities, 40))?;
        advance(engine, 0)?;
        advance(engine, 5 * u64::from(period))?;
        holds(engine, &moved(&drawn(picture), (5 * dx, 5 * dy)), name)?;
    }
    load(engine, &drawn(DIEHARD), &home(capabilities, 64))?;
    advance(engine, 129)?;
    same(engine.population(&Control::new())?, 2u32.into(), "diehard at 129")?;
    advance(engine, 1)?;
    holds(engine, &Cells::new(), "diehard at 130")?;
    if capabilities.contains(&Capability::Unbounded) {
        load(engine, &drawn(R_PENTOMINO), &Space::UNBOUNDED)?;
        advance(engine, 1103)?;
        same(engine.population(&Control::new())?, 116u32.into(), "the R-pentomino at 1103")?;
    }
    Ok(())
}

/// Random rules of each family, B0 included, run on each kind of grid as the oracle does, or are refused.
pub fn rules_and_grids(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let table = || prop::collection::vec(prop::bool::weighted(0.3), 512);
    let counts = |kind| (0..512u16, 0..512u16).prop_map(move |(birth, survival)| Rule::counting(birth, survival, kind));
    let rules = prop_oneof![
        2 => Just(Rule::conway()),
        4 => counts(""),
        1 => counts("H"),
        1 => counts("V"),
        1 => table().prop_map(|table| Rule::isotropic(&table)),
        1 => table().prop_map(Rule::map),
    ];
    let (cases, longest) = if capabilities.contains(&Capability::Fast) { (160, 36u64) } else { (48, 4) };
    let runs = (populated_spaces(), rules, 0..2u64, prop::collection::vec(1..longest, 1..3), 1..4usize);
    for_all(cases, runs, |((space, mut cells), rule, start, steps, threads)| {
        let control = Control::new().with_threads(threads);
        let seed = universe(&cells, &rule, &space)?.with_generation(start);
        let mut needed = vec![needed_for(&space)];
        if !rule.is_life_like() {
            needed.push(Capability::AllRules);
        }
        let Some(()) = unless_refused(engine.load(&seed, &control), &needed, capabilities)? else { return Ok(()) };
        let mut generation = start;
        for step in steps {
            engine.advance(&step.into(), &control)?;
            cells = oracle::run(&cells, &rule, &space, generation..generation + step);
            generation += step;
            holds(engine, &cells, format!("{rule:?}{} at {generation}", space.suffix()))?;
        }
        same(engine.snapshot(&control)?, universe(&cells, &rule, &space)?.with_generation(generation), "the snapshot")
    })
}

/// A raster lights exactly the pixels that cover an alive cell, at any scale.
pub fn views(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    for_all(48, (soups(), 0..9u32, -100..10i64, -100..10i64), |(soup, scale, x, y)| {
        let cells = &moved(&soup, (-50, 60)) | &soup;
        load(engine, &cells, &home(capabilities, 160))?;
        let viewport = Viewport::new(&Coordinate::new(x.into(), y.into()), scale, 70, 90);
        let raster = engine.raster(&viewport, &Control::new())?;
        let lit = raster
            .rows()
            .zip(0..)
            .flat_map(|(row, y)| (0..).zip(row).filter(|(_, lit)| **lit).map(move |(x, _)| (x, y)));
        let (left, top) = cell(&viewport.corner());
        require(((x - left) >> scale, (y - top) >> scale) == (0, 0), "the first pixel covers the corner")?;
        let pixels = cells.iter().map(|(x, y)| ((x - left) >> scale, (y - top) >> scale));
        same_cells(
            &lit.collect(),
            &pixels.filter(|(x, y)| (0..70).contains(x) && (0..90).contains(y)).collect(),
            "pixels",
        )
    })
}

/// A cancelled engine stands at a whole generation, and goes on from there.
pub fn interruptions(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    // The glider goes round the torus, or on for ever; the soup's end is not known, and is far away.
    let (space, start) = (home(capabilities, 16), BigUint::from(10u32).pow(30));
    let seed = universe(&drawn(GLIDER), &Rule::conway(), &space)?.with_generation(start.clone());
    engine.load(&seed, &Control::new())?;
    let stop = Arc::new(AtomicBool::new(false));
    let control =
        Control::new().with_cancel_flag(stop.clone()).with_progress(move |_| stop.store(true, Ordering::Relaxed));
    for _ in 0..2 {
        let outcome = engine.advance(&(1u64 << 40).into(), &control);
        require(matches!(outcome, Err(Error::Cancelled)), "a run reports progress, and stops when cancelled")?;
    }
    let reached = u64::try_from(engine.generation() - start).map_err(|_| Failure("it went too far".into()))?;
    let more = 4 - reached % 4;
    advance(engine, more)?;
    let distance = ((reached + more) / 4) as i64;
    let wrap = |at: i64| if space == Space::UNBOUNDED { at } else { (at + 8) % 16 - 8 };
    let expected = moved(&drawn(GLIDER), (distance, distance)).into_iter().map(|(x, y)| (wrap(x), wrap(y))).collect();
    holds(engine, &expected, format!("the glider, interrupted at {reached}"))
}

/// What is too far or too large runs correctly or is refused, and a refusal leaves the engine as it was.
pub fn limits(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let (glider, control) = (pattern(&drawn(GLIDER))?, Control::new().with_memory_limit(256 << 20));
    for at in [BigInt::from(i64::MAX) - 3, BigInt::from(i64::MIN), BigInt::from(10).pow(100)] {
        load(engine, &drawn(DIEHARD), &home(capabilities, 64))?;
        let attempt = engine.load(&Universe::new(glider.translated(&at, &at, &control)?), &control);
        if unless_refused(attempt, &[Capability::Unbounded, Capability::HugeCoordinates], capabilities)?.is_none() {
            holds(engine, &drawn(DIEHARD), "after a refusal")?;
            continue;
        }
        advance(engine, 40)?;
        let expected = glider.translated(&(&at + 10), &(&at + 10), &control)?;
        same(engine.snapshot(&control)?.pattern(), &expected, "a far glider")?;
    }
    // 2^40 blinkers: only a tree can hold them.
    let mut field = pattern(&drawn("OOO"))?;
    for doubling in 0..40 {
        let apart = BigInt::from(64) << (doubling / 2);
        let (dx, dy) = if doubling % 2 == 0 { (&apart, &BigInt::ZERO) } else { (&BigInt::ZERO, &apart) };
        field = field.union(&field.translated(dx, dy, &control)?, &control)?;
    }
    load(engine, &drawn(DIEHARD), &home(capabilities, 64))?;
    let attempt = engine.load(&Universe::new(field), &control);
    if unless_refused(attempt, &[Capability::Unbounded, Capability::HugePopulations], capabilities)?.is_none() {
        return holds(engine, &drawn(DIEHARD), "after a refusal");
    }
    engine.advance(&3u32.into(), &control)?;
    same(engine.population(&control)?, (3u64 << 40).into(), "a field of blinkers")
}

/// For [`Capability::Fast`]: soups large enough to be shared among threads come out the same on any number.
pub fn large_soups(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    const GENERATIONS: u64 = 19;
    static RUNS: LazyLock<[(Space, Cells, Cells); 2]> = LazyLock::new(|| {
        let soup = scattered(-850..851, -750..751, 1, 2);
        [Space::UNBOUNDED, Space { shape: Shape::Torus(0, 0), width: 1701, height: 1501 }]
            .map(|space| (space, soup.clone(), oracle::run(&soup, &Rule::conway(), &space, 0..GENERATIONS)))
    });
    if !capabilities.contains(&Capability::Fast) {
        return Ok(());
    }
    for (space, soup, later) in RUNS.iter().filter(|(space, ..)| capabilities.contains(&needed_for(space))) {
        let (seed, expected) = (universe(soup, &Rule::conway(), space)?, pattern(later)?);
        for threads in 1..=3 {
            let control = Control::new().with_threads(threads);
            engine.load(&seed, &control)?;
            engine.advance(&GENERATIONS.into(), &control)?;
            same(engine.snapshot(&control)?.pattern(), &expected, format!("{} on {threads} threads", space.suffix()))?;
        }
    }
    Ok(())
}

/// For [`Capability::Fast`] on the plane: ships that fly apart, and ships that meet long after they
/// set out, come out the same in one long run as one generation at a time.
pub fn escaping_ships(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    if !(capabilities.contains(&Capability::Fast) && capabilities.contains(&Capability::Unbounded)) {
        return Ok(());
    }
    let (glider, lightweight) = (drawn(GLIDER), drawn(PERIODIC[7].1));
    for_all(6, (-6..6i64, -6..6i64), |(dx, dy)| {
        // A spaceship runs down a glider; another glider strays near an R-pentomino that is still spreading.
        let parts = [
            (&glider, (0, 0)),
            (&lightweight, (450 + dx, 150 + dy)),
            (&glider, (-150 + dx, -290)),
            (&drawn(R_PENTOMINO), (-100, -300 + dy)),
        ];
        let cells = parts.iter().flat_map(|(cells, by)| moved(cells, *by)).collect();
        load(engine, &cells, &Space::UNBOUNDED)?;
        (0..1200).try_for_each(|_| advance(engine, 1))?;
        let expected = engine.snapshot(&Control::new())?;
        load(engine, &cells, &Space::UNBOUNDED)?;
        advance(engine, 1200)?;
        same(engine.snapshot(&Control::new())?, expected, "one long run")
    })
}
