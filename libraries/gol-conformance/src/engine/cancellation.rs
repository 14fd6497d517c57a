//! Checks that a run can be cancelled, and that the engine is still sound afterwards.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gol_core::{BigInt, BigUint, Control, Engine, Error};

use super::driver::{Driver, run_check, to_universe};
use crate::cases::known::{GLIDER, GLIDER_PERIOD, parse_picture};
use crate::cases::placement::unbounded_or_torus;
use crate::fault::{CheckResult, Fault};
use crate::oracle::{Rule, shifted};
use crate::require::require;
use crate::{Capability, Failure};

/// A cancelled run stops at a whole generation, and the engine can go on from there.
pub fn interruptions(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    // Any torus that holds a glider will do. A glider's position is known at every generation, on a
    // torus as well as on the plane.
    const TORUS_SIDE: i64 = 16;
    let glider = parse_picture(GLIDER);
    let space = unbounded_or_torus(capabilities, TORUS_SIDE);
    // Starting at generation 10^30 catches an engine that counts generations in 64 bits.
    let first_generation = BigUint::from(10u32).pow(30);

    run_check("interruptions", engine, |driver| {
        let seed = to_universe(&glider, &Rule::conway(), &space)?
            .with_generation(first_generation.clone());
        driver.load_universe(&seed, &glider, &space)?;

        let control = cancelling_at_first_progress();
        require_cancelled(driver, &control)?;
        // The control stays cancelled, so this run is cancelled before it starts.
        require_cancelled(driver, &control)?;

        // Finish the glider's current period, which brings it back to its first shape.
        let elapsed = generations_since(driver, first_generation)?;
        let rest_of_period = GLIDER_PERIOD - elapsed % GLIDER_PERIOD;
        driver.advance(rest_of_period)?;

        // In each period, the glider moves one cell right and one cell down.
        let periods = ((elapsed + rest_of_period) / GLIDER_PERIOD) as i64;
        let expected = space.wrap_all(&shifted(&glider, (periods, periods)));
        let heading = format!(
            "The glider, interrupted after {elapsed} generations and run {rest_of_period} more"
        );
        driver.require_cells(&expected, &heading)
    })
}

/// A control that cancels a run as soon as the engine reports any progress.
fn cancelling_at_first_progress() -> Control {
    let has_progressed = Arc::new(AtomicBool::new(false));
    let should_stop = Arc::clone(&has_progressed);
    Control::new()
        .with_stop_when(move || should_stop.load(Ordering::Relaxed))
        .with_progress(move |_| has_progressed.store(true, Ordering::Relaxed))
}

fn require_cancelled(driver: &mut Driver<'_>, control: &Control) -> CheckResult {
    let result = driver.advance_until_cancelled(control)?;
    require(
        matches!(result, Err(Error::Cancelled)),
        "A long run was not cancelled. A run reports progress, and stops when cancelled.",
    )
}

/// How many generations the engine says that it has run since `first_generation`.
fn generations_since(driver: &Driver<'_>, first_generation: BigUint) -> Result<u64, Fault> {
    let generation = driver.query("generation", |engine, _| Ok(engine.generation()))?;
    let elapsed = BigInt::from(generation) - BigInt::from(first_generation);
    u64::try_from(elapsed)
        .map_err(|_| Fault::new("After a cancelled run, `generation` is out of range."))
}
