//! The checks behind [`engine_conformance!`](crate::engine_conformance). Each takes an engine and
//! its capabilities, and returns the first [`Failure`] that it finds.

mod answers;
mod driver;
mod states;
mod streams;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use gol_core::{BigInt, BigUint, Control, Coordinate, Engine, Error, Universe, Viewport};

use self::driver::{Driver, run, universe};
pub use self::states::{long_range, many_states};
pub use self::streams::opposite_streams;
use crate::assertion::same_patterns;
use crate::capability::{needed_for, unless_refused};
use crate::cases::*;
use crate::fault::{Fault, broken_rule, require, same, same_cells};
use crate::oracle::{self, Cells, Rule, Shape, Space};
use crate::shrink::try_and_shrink;
use crate::watch::watched;
use crate::{Capability, Failure};

/// The seconds that a call gets. The first may have to find a device, and compile for it.
const PATIENCE: u32 = 20;

type Check<'a> = dyn Fn(&mut dyn Engine) -> Result<(), Failure> + 'a;

/// What the macro calls. `on_new_engines` makes each variant of the engine, and passes it to the
/// check.
#[doc(hidden)]
pub fn every_check(
    capabilities: &[Capability],
    on_new_engines: fn(&Check<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let capabilities = capabilities.to_vec();
    watched(PATIENCE, move || {
        let checks = [
            known_patterns,
            rules_and_grids,
            populations,
            views,
            interruptions,
            limits,
            large_soups,
            escaping_ships,
            opposite_streams,
            many_states,
            long_range,
        ];
        checks
            .iter()
            .try_for_each(|check| on_new_engines(&|engine| check(engine, &capabilities)))
    })
}

/// Still lifes, oscillators, spaceships and methuselahs do what is published of them.
pub fn known_patterns(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run("known_patterns", engine, |driver| {
        driver.holds(&Cells::new(), "A new engine is not empty")?;
        for (name, picture, period, (dx, dy)) in PERIODIC {
            driver.load(&drawn(picture), &default_space(capabilities, 40))?;
            driver.advance(0)?;
            driver.advance(5 * u64::from(period))?;
            driver.holds(
                &moved(&drawn(picture), (5 * dx, 5 * dy)),
                format!("The {name} at generation {}", 5 * period),
            )?;
        }
        driver.load(&drawn(DIEHARD), &default_space(capabilities, 64))?;
        driver.advance(129)?;
        same(
            driver.population()?,
            2u32.into(),
            "Diehard's population at generation 129",
        )?;
        driver.advance(1)?;
        driver.holds(&Cells::new(), "Diehard at generation 130")?;
        if capabilities.contains(&Capability::Unbounded) {
            driver.load(&drawn(R_PENTOMINO), &Space::UNBOUNDED)?;
            driver.advance(1103)?;
            same(
                driver.population()?,
                116u32.into(),
                "The R-pentomino's population at generation 1103",
            )?;
        }
        Ok(())
    })
}

fn any_rule(random: &mut Rng) -> Rule {
    let table = Vec::from_iter((0..512).map(|_| random.u8(..10) < 3));
    let birth = random.u16(..512);
    let survival = random.u16(..512);
    match random.u8(..10) {
        0 | 1 => Rule::conway(),
        2..6 => Rule::counting(birth, survival, ""),
        6 => Rule::counting(birth, survival, "H"),
        7 => Rule::counting(birth, survival, "V"),
        8 => Rule::isotropic(&table),
        _ => Rule::map(table),
    }
}

/// Random rules of each family, B0 included, run on each kind of grid as the oracle does, or are
/// refused.
pub fn rules_and_grids(
    engine: &mut dyn Engine,
    capabilities: &[Capability],
) -> Result<(), Failure> {
    let (cases, longest) = if capabilities.contains(&Capability::Fast) {
        (160, 36)
    } else {
        (48, 4)
    };
    run("rules_and_grids", engine, |driver| {
        random_cases(cases, &Space::UNBOUNDED).try_for_each(|mut random| {
            let (space, cells) = populated_space(&mut random);
            let rule = any_rule(&mut random);
            let start = random.u64(..2);
            let steps = Vec::from_iter((0..random.u8(1..3)).map(|_| random.u64(1..longest)));
            driver.control = Control::new().with_threads(random.usize(1..4));
            let needed = [
                Some(needed_for(&space)),
                (!rule.is_life_like()).then_some(Capability::AllRules),
            ];
            let needed = Vec::from_iter(needed.into_iter().flatten());
            let mut follow = |cells: &Cells, steps: &[u64]| {
                let seed = universe(cells, &rule, &space)?.with_generation(start);
                if unless_refused(
                    driver.try_load(&seed, cells, &space)?,
                    &needed,
                    capabilities,
                )?
                .is_none()
                {
                    return Ok(());
                }
                let mut later = cells.clone();
                let mut generation = start;
                for step in steps {
                    driver.advance(*step)?;
                    later = answers::run(&later, &rule, &space, generation..generation + step);
                    generation += step;
                    driver.holds(
                        &later,
                        format!("{rule:?}, from generation {start} to {generation}"),
                    )?;
                }
                let snapshot = driver.snapshot()?;
                let expected = universe(&later, &rule, &space)?;
                same(
                    snapshot.rule_string(),
                    expected.rule_string(),
                    "The snapshot's rule and topology",
                )?;
                same(
                    snapshot.generation(),
                    &generation.into(),
                    "The snapshot's generation",
                )
            };
            let Err(first) = follow(&cells, &steps) else {
                return Ok(());
            };
            // One generation is the simpler report, if it goes wrong too.
            try_and_shrink(&cells, &space, |cells| follow(cells, &[1])).map_err(|fault| {
                let wrong = fault
                    .figure
                    .as_ref()
                    .and_then(|figure| Some((figure.focus, figure.before.as_ref()?)));
                let wrong = wrong.filter(|_| rule.is_life_like() && !rule.lives(false, 0));
                wrong
                    .map(|(cell, before)| broken_rule(cell, before, &rule, &space))
                    .into_iter()
                    .fold(fault, Fault::saying)
            })?;
            try_and_shrink(&cells, &space, |cells| follow(cells, &steps))?;
            Err(first.saying("It went wrong once, and came out right when run again."))
        })
    })
}

/// A run that counts gives the population of every generation, and ends with the same cells.
pub fn populations(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run("populations", engine, |driver| {
        let space = default_space(capabilities, 64);
        random_cases(4, &space).try_for_each(|mut random| {
            let mut cells = soup(&mut random, &space);
            driver.load(&cells, &space)?;
            for generations in [random.u64(..4), random.u64(16..24)] {
                let expected = Vec::from_iter((0..generations).map(|_| {
                    cells = answers::run(&cells, &Rule::conway(), &space, 0..1);
                    BigUint::from(cells.len())
                }));
                same(
                    driver.advance_counting(generations)?,
                    expected,
                    "The list from `advance_counting`",
                )?;
                driver.holds(&cells, "After `advance_counting`")?;
            }
            Ok(())
        })
    })
}

/// A raster lights exactly the pixels that cover an alive cell, at any scale.
pub fn views(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run("views", engine, |driver| {
        let space = default_space(capabilities, 160);
        random_cases(48, &space).try_for_each(|mut random| {
            let soup = soup(&mut random, &space);
            let scale = random.u32(..9);
            let x = random.i64(-100..10);
            let y = random.i64(-100..10);
            let viewport = Viewport::new(&Coordinate::new(x.into(), y.into()), scale, 70, 90);
            let (left, top) = cell(&viewport.corner());
            require(
                ((x - left) >> scale, (y - top) >> scale) == (0, 0),
                "The first pixel does not cover the corner.",
            )?;
            try_and_shrink(&(&moved(&soup, (-50, 60)) | &soup), &space, |cells| {
                driver.load(cells, &space)?;
                let raster = driver.ask("raster", |engine, control| {
                    engine.raster(&viewport, control)
                })?;
                let pixels = cells
                    .iter()
                    .map(|(x, y)| ((x - left) >> scale, (y - top) >> scale));
                let expected = pixels
                    .filter(|(x, y)| (0..70).contains(x) && (0..90).contains(y))
                    .collect();
                let what = format!(
                    "The pixels of a raster from {:?}, at scale {scale}",
                    (left, top)
                );
                same_cells(
                    &lit_pixels(&raster),
                    &expected,
                    None,
                    &Space::UNBOUNDED,
                    what,
                )
            })
        })
    })
}

/// A cancelled engine stands at a whole generation, and goes on from there.
pub fn interruptions(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run("interruptions", engine, |driver| {
        // The glider goes round the torus, or on for ever.
        let glider = drawn(GLIDER);
        let space = default_space(capabilities, 16);
        let start = BigUint::from(10u32).pow(30);
        driver.try_load(
            &universe(&glider, &Rule::conway(), &space)?.with_generation(start.clone()),
            &glider,
            &space,
        )??;
        let stop = Arc::new(AtomicBool::new(false));
        let is_stopped = stop.clone();
        let control = Control::new()
            .with_stop_when(move || is_stopped.load(Ordering::Relaxed))
            .with_progress(move |_| stop.store(true, Ordering::Relaxed));
        for _ in 0..2 {
            let was_cancelled = matches!(
                driver.advance_until_cancelled(&control)?,
                Err(Error::Cancelled)
            );
            require(
                was_cancelled,
                "A long run was not cancelled. A run reports progress, and stops when cancelled.",
            )?;
        }
        let reached = BigInt::from(driver.ask("generation", |engine, _| Ok(engine.generation()))?)
            - BigInt::from(start);
        let reached = u64::try_from(reached)
            .map_err(|_| Fault::new("A cancelled run ended outside its generations."))?;
        let more = 4 - reached % 4;
        driver.advance(more)?;
        let distance = ((reached + more) / 4) as i64;
        let expected = folded(&moved(&glider, (distance, distance)), &space);
        driver.holds(
            &expected,
            format!("The glider, interrupted after {reached} generations and run {more} more"),
        )
    })
}

/// What is too far or too large runs correctly or is refused, and a refusal leaves the engine as it
/// was.
pub fn limits(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run("limits", engine, |driver| {
        let glider = pattern(&drawn(GLIDER))?;
        let control = Control::new().with_memory_limit(256 << 20);
        driver.control = control.clone();
        let takes = |driver: &mut Driver<'_>, seed, picture, needed| {
            driver.load(&drawn(DIEHARD), &default_space(capabilities, 64))?;
            let attempt =
                driver.try_load(&Universe::new(seed), &drawn(picture), &Space::UNBOUNDED)?;
            if unless_refused(attempt, &[Capability::Unbounded, needed], capabilities)?.is_some() {
                return Ok(true);
            }
            driver
                .holds(&drawn(DIEHARD), "The cells changed after a refusal")
                .map(|()| false)
        };
        for at in [
            BigInt::from(i64::MAX) - 3,
            BigInt::from(i64::MIN),
            BigInt::from(10).pow(100),
        ] {
            if takes(
                driver,
                glider.shifted(at.clone(), at.clone(), &control)?,
                GLIDER,
                Capability::HugeCoordinates,
            )? {
                driver.advance(40)?;
                let expected = glider.shifted(&at + 10, &at + 10, &control)?;
                same_patterns(
                    driver.snapshot()?.pattern(),
                    &expected,
                    "A far glider went wrong. ",
                )?;
            }
        }
        // 2^40 blinkers: only a tree can hold them.
        let mut field = pattern(&drawn("OOO"))?;
        for doubling in 0..40 {
            let apart = BigInt::from(64) << (doubling / 2);
            let (dx, dy) = if doubling % 2 == 0 {
                (&apart, &BigInt::ZERO)
            } else {
                (&BigInt::ZERO, &apart)
            };
            field = field.union(&field.shifted(dx.clone(), dy.clone(), &control)?, &control)?;
        }
        if takes(driver, field, "OOO", Capability::HugePopulations)? {
            driver.advance(3)?;
            same(
                driver.population()?,
                (3u64 << 40).into(),
                "The population of a field of 2^40 blinkers",
            )?;
        }
        Ok(())
    })
}

/// For [`Capability::Fast`]: soups large enough to be shared among threads come out the same on any
/// number.
pub fn large_soups(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    const GENERATIONS: u64 = 19;
    static RUNS: LazyLock<[(Space, Cells, Cells); 2]> = LazyLock::new(|| {
        let soup = scattered(-850..851, -750..751, &mut Rng::with_seed(1), 2);
        [
            Space::UNBOUNDED,
            Space {
                shape: Shape::Torus(0, 0),
                width: 1701,
                height: 1501,
            },
        ]
        .map(|space| {
            (
                space,
                soup.clone(),
                oracle::run(&soup, &Rule::conway(), &space, 0..GENERATIONS),
            )
        })
    });
    if !capabilities.contains(&Capability::Fast) {
        return Ok(());
    }
    run("large_soups", engine, |driver| {
        for (space, soup, later) in RUNS
            .iter()
            .filter(|(space, ..)| capabilities.contains(&needed_for(space)))
        {
            let seed = universe(soup, &Rule::conway(), space)?;
            let expected = pattern(later)?;
            for threads in 1..=3 {
                driver.control = Control::new().with_threads(threads);
                driver.try_load(&seed, soup, space)??;
                driver.advance(GENERATIONS)?;
                let what = format!(
                    "A large soup on {} went wrong on {threads} threads. ",
                    space.suffix()
                );
                same_patterns(driver.snapshot()?.pattern(), &expected, &what)?;
            }
        }
        Ok(())
    })
}

/// For [`Capability::Fast`] on the plane: ships that fly apart, and ships that meet long after they
/// set out, come out the same in one long run as one generation at a time.
pub fn escaping_ships(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    if !(capabilities.contains(&Capability::Fast) && capabilities.contains(&Capability::Unbounded))
    {
        return Ok(());
    }
    let glider = drawn(GLIDER);
    let lightweight = drawn(LIGHTWEIGHT);
    run("escaping_ships", engine, |driver| {
        random_cases(6, &Space::UNBOUNDED).try_for_each(|mut random| {
            let dx = random.i64(-6..6);
            let dy = random.i64(-6..6);
            // A spaceship runs down a glider; another glider strays near an R-pentomino that is
            // still spreading.
            let parts = [
                (&glider, (0, 0)),
                (&lightweight, (450 + dx, 150 + dy)),
                (&glider, (-150 + dx, -290)),
                (&drawn(R_PENTOMINO), (-100, -300 + dy)),
            ];
            let cells = parts
                .iter()
                .flat_map(|(cells, by)| moved(cells, *by))
                .collect();
            driver.load(&cells, &Space::UNBOUNDED)?;
            (0..1200).try_for_each(|_| driver.advance(1))?;
            let expected = driver.snapshot()?;
            driver.load(&cells, &Space::UNBOUNDED)?;
            driver.advance(1200)?;
            let found = driver.snapshot()?;
            same_patterns(
                found.pattern(),
                expected.pattern(),
                "1200 short runs differ from one long run. ",
            )?;
            same(
                found.generation(),
                expected.generation(),
                "The generation after one long run",
            )
        })
    })
}
