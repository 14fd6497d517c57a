//! Checks an engine against the published behaviour of well-known patterns.

use gol_core::Engine;

use super::driver::{Driver, run_check};
use crate::cases::known::{
    DIEHARD, DIEHARD_LIFESPAN, DIEHARD_TORUS_SIDE, PERIODIC_PATTERNS, PeriodicPattern, R_PENTOMINO,
    R_PENTOMINO_FINAL_POPULATION, R_PENTOMINO_LIFESPAN, parse_picture,
};
use crate::cases::placement::unbounded_or_torus;
use crate::fault::CheckResult;
use crate::oracle::{Cells, Space, shifted};
use crate::require::require_equal;
use crate::{Capability, Failure};

/// The side of the torus on which the periodic patterns run, if the engine does not support the
/// unbounded plane. It is large enough that the spaceships stay clear of the edges.
const PERIODIC_TORUS_SIDE: i64 = 40;

/// Still lifes, oscillators, spaceships and two long-lived patterns behave as published.
pub fn known_patterns(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run_check("known_patterns", engine, |driver| {
        driver.require_cells(&Cells::new(), "A new engine is not empty")?;
        let space = unbounded_or_torus(capabilities, PERIODIC_TORUS_SIDE);
        for pattern in &PERIODIC_PATTERNS {
            check_periodic_pattern(driver, pattern, &space)?;
        }
        check_diehard(
            driver,
            &unbounded_or_torus(capabilities, DIEHARD_TORUS_SIDE),
        )?;
        // On a torus, the R-pentomino's gliders would wrap round and hit the objects that it leaves
        // behind.
        if capabilities.contains(&Capability::Unbounded) {
            check_r_pentomino(driver)?;
        }
        Ok(())
    })
}

fn check_periodic_pattern(
    driver: &mut Driver<'_>,
    pattern: &PeriodicPattern,
    space: &Space,
) -> CheckResult {
    const PERIODS: i64 = 5;
    let seed = parse_picture(pattern.picture);
    let generations = PERIODS as u64 * pattern.period;
    driver.load(&seed, space)?;
    // A run of zero generations must change nothing.
    driver.advance(0)?;
    driver.advance(generations)?;

    let (dx, dy) = pattern.displacement;
    let expected = shifted(&seed, (PERIODS * dx, PERIODS * dy));
    let heading = format!("The {} at generation {generations}", pattern.name);
    driver.require_cells(&expected, &heading)
}

/// Diehard is down to two cells in its last generation, and then vanishes.
fn check_diehard(driver: &mut Driver<'_>, space: &Space) -> CheckResult {
    let last_generation = DIEHARD_LIFESPAN - 1;
    driver.load(&parse_picture(DIEHARD), space)?;
    driver.advance(last_generation)?;
    let subject = format!("Diehard's population at generation {last_generation}");
    require_equal(driver.population()?, 2u32.into(), subject)?;

    driver.advance(1)?;
    driver.require_cells(
        &Cells::new(),
        &format!("Diehard at generation {DIEHARD_LIFESPAN}"),
    )
}

fn check_r_pentomino(driver: &mut Driver<'_>) -> CheckResult {
    driver.load(&parse_picture(R_PENTOMINO), &Space::UNBOUNDED)?;
    driver.advance(R_PENTOMINO_LIFESPAN)?;
    require_equal(
        driver.population()?,
        R_PENTOMINO_FINAL_POPULATION.into(),
        format!("The R-pentomino's population at generation {R_PENTOMINO_LIFESPAN}"),
    )
}
