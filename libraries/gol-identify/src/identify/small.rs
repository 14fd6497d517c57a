//! [`identify_small`]: a quick way to get the period, speed and code of a small periodic pattern.
//!
//! It runs the pattern as a plain list of cells, since loading an engine would cost more than the
//! run itself.

use gol::{Quadtree, Universe};
use gol_objects::apgcode;
use gol_objects::cells::sorted;
use gol_objects::list_rule::ListRule;
use gol_objects::orbit::Orbit;

use crate::Motion;
use crate::run::parity;

/// The limit on work, which keeps a call to about a millisecond. A *cell update* advances one alive
/// cell by one generation.
const MAX_CELL_UPDATES: u64 = 1 << 15;
/// A quadtree of level n is 2^n cells wide. Up to this level, sums of coordinates fit in an `i64`.
const MAX_QUADTREE_LEVEL: u32 = 60;

/// The motion and the [apgcode](crate#terms) of a small still life, oscillator or spaceship on the
/// unbounded plane.
///
/// The results are the same as those of [`identify`](crate::identify()), but come many times
/// sooner, since no objects are separated or measured. A call takes about a millisecond at most.
///
/// `None` means only that there is no quick answer. Call `identify` in that case.
///
/// ```
/// let glider = gol::Universe::new(".O.\n..O\nOOO".parse()?);
/// let (motion, apgcode) = gol_identify::identify_small(&glider).unwrap();
/// assert_eq!(motion.period, 4);
/// assert_eq!(apgcode, "xq4_153");
/// # Ok::<(), gol::Error>(())
/// ```
pub fn identify_small(seed: &Universe) -> Option<(Motion, String)> {
    let rule = ListRule::new(seed.rule()).ok()?;
    let orbit = small_orbit(seed, &rule, MAX_CELL_UPDATES)?;
    let motion = Motion::new(orbit.period() as u64, orbit.shift);
    Some((motion, apgcode::canonical(&orbit, &rule)))
}

/// The shapes that `seed` goes through until it repeats. Returns `None` unless it is on the
/// unbounded plane, and repeats within `max_cell_updates`.
pub(super) fn small_orbit(
    seed: &Universe,
    rule: &ListRule,
    max_cell_updates: u64,
) -> Option<Orbit> {
    let pattern = seed.pattern();
    if !seed.topology().is_unbounded()
        || pattern.level() > MAX_QUADTREE_LEVEL
        || pattern.population() > max_cell_updates.into()
    {
        return None;
    }
    let cells = sorted(pattern.cells().ok()?);

    // Under some rules with B0, the background flashes on in odd generations. If it does not flash,
    // odd and even generations behave alike, so the parity is taken to be 0.
    let is_background_flashed_on = rule.is_background_flashed_on(parity(seed.generation()));
    let first_parity = u64::from(is_background_flashed_on);
    Orbit::find_within(&cells, first_parity, rule, max_cell_updates)
}
