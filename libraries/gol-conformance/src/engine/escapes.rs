//! Checks long runs in which spaceships fly far from the other cells.
//!
//! An engine may save time by setting aside a ship that seems to have escaped. These cases catch an
//! engine that does so for a ship that later hits something.

use fastrand::Rng;
use gol_core::Engine;

use super::driver::{Driver, run_check};
use crate::cases::known::{GLIDER, LIGHTWEIGHT_SPACESHIP, R_PENTOMINO, parse_picture};
use crate::cases::random::case_generators;
use crate::fault::CheckResult;
use crate::oracle::{Cells, Space, shifted};
use crate::require::{require_equal, require_same_patterns};
use crate::{Capability, Failure};

const CASES: u64 = 6;

/// The length of each run. It is twice the time that two of the [`scattered_ships`] take to meet.
const GENERATIONS: u64 = 1200;

/// For [`Capability::Fast`] on the unbounded plane: one long run gives the same cells as a run of
/// one generation at a time. The cases have ships that fly apart, and ships that meet long after
/// they set out.
pub fn escaping_ships(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    if !capabilities.contains(&Capability::Fast) || !capabilities.contains(&Capability::Unbounded) {
        return Ok(());
    }
    run_check("escaping_ships", engine, |driver| {
        for mut random in case_generators(CASES, &Space::UNBOUNDED) {
            compare_long_run_with_short_runs(driver, &scattered_ships(&mut random))?;
        }
        Ok(())
    })
}

/// Four objects that lie far apart, with a small random change to where they meet.
fn scattered_ships(random: &mut Rng) -> Cells {
    let dx = random.i64(-6..6);
    let dy = random.i64(-6..6);
    let place = |picture, position| shifted(&parse_picture(picture), position);

    // In 600 generations this glider moves 150 cells right and down, and this spaceship moves 300
    // cells left. So they meet near (150, 150).
    let mut cells = place(GLIDER, (0, 0));
    cells.extend(place(LIGHTWEIGHT_SPACESHIP, (450 + dx, 150 + dy)));
    // This glider passes near the R-pentomino while the R-pentomino is still spreading.
    cells.extend(place(GLIDER, (-150 + dx, -290)));
    cells.extend(place(R_PENTOMINO, (-100, -300 + dy)));
    cells
}

fn compare_long_run_with_short_runs(driver: &mut Driver<'_>, cells: &Cells) -> CheckResult {
    driver.load(cells, &Space::UNBOUNDED)?;
    for _ in 0..GENERATIONS {
        driver.advance(1)?;
    }
    let expected = driver.snapshot()?;

    driver.load(cells, &Space::UNBOUNDED)?;
    driver.advance(GENERATIONS)?;
    let got = driver.snapshot()?;

    let prefix = format!("{GENERATIONS} short runs differ from one long run. ");
    require_same_patterns(got.pattern(), expected.pattern(), &prefix)?;
    require_equal(
        got.generation(),
        expected.generation(),
        "The generation after one long run",
    )
}
