//! Checks that the number of threads does not change an engine's result. The case is a **soup**, a
//! patch of random cells, that is large enough for an engine to share among threads.

use std::sync::LazyLock;

use fastrand::Rng;
use gol_core::{Control, Engine};

use super::driver::{Driver, run_check, to_universe};
use crate::capability::capability_for;
use crate::cases::random::soup_in;
use crate::convert::to_pattern;
use crate::fault::CheckResult;
use crate::oracle::{self, Cells, Region, Rule, Space, Surface};
use crate::require::require_same_patterns;
use crate::{Capability, Failure};

const GENERATIONS: u64 = 19;
const MAX_THREADS: usize = 3;

struct LargeCase {
    space: Space,
    soup: Cells,
    /// The cells after [`GENERATIONS`], according to the oracle: the suite's own simple Life.
    expected: Cells,
}

/// Two cases with the same soup: on the unbounded plane, and on a torus that the soup fills. The
/// oracle is slow, so its results are computed once and shared by all engines.
static CASES: LazyLock<[LargeCase; 2]> = LazyLock::new(|| {
    // The sides are odd, so that they do not divide evenly into tiles. A test in `tests/suite`
    // checks that this size is enough to be shared among threads.
    let torus = Space::new(Surface::Torus, 1701, 1501);
    let whole_torus = Region::new(
        torus.columns().expect("the torus is finite"),
        torus.rows().expect("the torus is finite"),
    );
    let density_in_eighths = 2;
    let soup = soup_in(&whole_torus, density_in_eighths, &mut Rng::with_seed(1));
    [Space::UNBOUNDED, torus].map(|space| LargeCase {
        space,
        soup: soup.clone(),
        expected: oracle::run(&soup, &Rule::conway(), &space, 0..GENERATIONS),
    })
});

/// For [`Capability::Fast`]: a random pattern that is large enough to be shared among threads gives
/// the right cells on one, two and three threads.
pub fn large_soups(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    if !capabilities.contains(&Capability::Fast) {
        return Ok(());
    }
    run_check("large_soups", engine, |driver| {
        for case in CASES.iter() {
            if capabilities.contains(&capability_for(&case.space)) {
                check_each_thread_count(driver, case)?;
            }
        }
        Ok(())
    })
}

fn check_each_thread_count(driver: &mut Driver<'_>, case: &LargeCase) -> CheckResult {
    let start = to_universe(&case.soup, &Rule::conway(), &case.space)?;
    let expected = to_pattern(&case.expected)?;
    for threads in 1..=MAX_THREADS {
        driver.control = Control::new().with_threads(threads);
        driver.load_universe(&start, &case.soup, &case.space)?;
        driver.advance(GENERATIONS)?;
        let grid = case.space.suffix();
        let prefix = format!("A large soup on {grid} went wrong on {threads} threads. ");
        require_same_patterns(driver.snapshot()?.pattern(), &expected, &prefix)?;
    }
    Ok(())
}
