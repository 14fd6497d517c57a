//! Checks an engine on patterns that are too far away for 64-bit coordinates, or have too many
//! cells to list.

use gol_core::{BigInt, Control, Engine, Error, Pattern, Universe};

use super::driver::{Driver, run_check};
use crate::capability::is_allowed_refusal;
use crate::cases::known::{
    BLINKER, DIEHARD, DIEHARD_TORUS_SIDE, GLIDER, GLIDER_PERIOD, parse_picture,
};
use crate::cases::placement::unbounded_or_torus;
use crate::convert::to_pattern;
use crate::fault::{CheckResult, Fault};
use crate::oracle::{Cells, Space};
use crate::require::{require_equal, require_same_patterns};
use crate::{Capability, Failure};

/// An engine that tries to list every cell of a huge pattern is stopped at this limit, before it
/// uses up the machine's memory.
const MEMORY_LIMIT_BYTES: u64 = 256 << 20;

/// A pattern that is very far away or very large either runs correctly or is refused. A refusal
/// leaves the engine as it was.
pub fn limits(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    run_check("limits", engine, |driver| {
        driver.control = Control::new().with_memory_limit(MEMORY_LIMIT_BYTES);
        let far_positions = [
            // The glider is 3 cells wide, so it starts within `i64` and then flies out of it.
            BigInt::from(i64::MAX) - 3,
            BigInt::from(i64::MIN),
            BigInt::from(10).pow(100),
        ];
        for position in &far_positions {
            check_far_glider(driver, position, capabilities)?;
        }
        check_huge_population(driver, capabilities)
    })
}

/// Runs a glider that starts at (`position`, `position`).
fn check_far_glider(
    driver: &mut Driver<'_>,
    position: &BigInt,
    capabilities: &[Capability],
) -> CheckResult {
    const PERIODS: u64 = 10;
    let cells = parse_picture(GLIDER);
    let glider = to_pattern(&cells)?;
    let seed = glider.shifted(position.clone(), position.clone(), &driver.control)?;
    let is_loaded = load_or_refuse(
        driver,
        seed,
        &cells,
        Capability::HugeCoordinates,
        capabilities,
    )?;
    if !is_loaded {
        return Ok(());
    }
    // A glider moves one cell diagonally in each period.
    driver.advance(PERIODS * GLIDER_PERIOD)?;
    let expected = glider.shifted(position + PERIODS, position + PERIODS, &driver.control)?;
    require_same_patterns(
        driver.snapshot()?.pattern(),
        &expected,
        "A far glider went wrong. ",
    )
}

/// Runs 2^40 blinkers, which an engine can hold only by storing identical parts once.
fn check_huge_population(driver: &mut Driver<'_>, capabilities: &[Capability]) -> CheckResult {
    const DOUBLINGS_PER_AXIS: u32 = 20;
    let blinker = parse_picture(BLINKER);
    let field = square_of_copies(&blinker, DOUBLINGS_PER_AXIS, &driver.control)?;
    let is_loaded = load_or_refuse(
        driver,
        field,
        &blinker,
        Capability::HugePopulations,
        capabilities,
    )?;
    if !is_loaded {
        return Ok(());
    }
    // A blinker has three cells in every generation, so the population must not change.
    driver.advance(3)?;
    let blinker_count = 1u64 << (2 * DOUBLINGS_PER_AXIS);
    let population = blinker_count * blinker.len() as u64;
    require_equal(
        driver.population()?,
        population.into(),
        "The population of a field of 2^40 blinkers",
    )
}

/// Copies of `cells`, 64 cells apart, in a square that has 2^`doublings` copies along each side.
fn square_of_copies(cells: &Cells, doublings: u32, control: &Control) -> Result<Pattern, Error> {
    const SPACING: u32 = 64;
    let mut field = to_pattern(cells)?;
    for doubling in 0..doublings {
        let side = BigInt::from(SPACING) << doubling;
        let right_half = field.shifted(side.clone(), BigInt::ZERO, control)?;
        field = field.union(&right_half, control)?;
        let bottom_half = field.shifted(BigInt::ZERO, side, control)?;
        field = field.union(&bottom_half, control)?;
    }
    Ok(field)
}

/// Tries to load `seed`, and returns whether the engine accepted it.
///
/// An engine may refuse if it has not `declared` the `needed` capability, but it must then keep the
/// cells that it had. The seed is too distant or too large to draw, so a failure report shows
/// `cells_to_draw` instead.
fn load_or_refuse(
    driver: &mut Driver<'_>,
    seed: Pattern,
    cells_to_draw: &Cells,
    needed: Capability,
    declared: &[Capability],
) -> Result<bool, Fault> {
    // Any pattern will do here, as long as the engine has some cells to keep.
    let previous_cells = parse_picture(DIEHARD);
    driver.load(
        &previous_cells,
        &unbounded_or_torus(declared, DIEHARD_TORUS_SIDE),
    )?;

    let attempt = driver.try_load(&Universe::new(seed), cells_to_draw, &Space::UNBOUNDED)?;
    if is_allowed_refusal(&attempt, &[Capability::Unbounded, needed], declared) {
        driver.require_cells(&previous_cells, "The cells changed after a refusal")?;
        return Ok(false);
    }
    attempt?;
    Ok(true)
}
