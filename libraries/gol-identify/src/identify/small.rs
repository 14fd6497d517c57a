//! `identify_small`: the quick part of the answer, for a small periodic pattern.

use gol::{Quadtree, Universe};
use gol_objects::apgcode;
use gol_objects::cells::sorted;
use gol_objects::list_rule::ListRule;
use gol_objects::orbit::Orbit;

use crate::Motion;

/// The cells that may be stepped, over all generations.
const WORK: u64 = 1 << 15;
/// In a tree of up to this level, sums of coordinates cannot overflow.
const MAX_LEVEL: u32 = 60;

/// The motion and the apgcode of a small still life, oscillator or spaceship on the unbounded
/// plane. They are those that [`identify`](crate::identify) gives, and come many times sooner,
/// since nothing is separated or measured.
///
/// It takes about a millisecond at most. `None` says nothing of the pattern: ask `identify`.
///
/// ```
/// let glider = gol::Universe::new(".O.\n..O\nOOO".parse()?);
/// let (motion, apgcode) = gol_identify::identify_small(&glider).unwrap();
/// assert_eq!((motion.period, &apgcode[..]), (4, "xq4_153"));
/// # Ok::<(), gol::Error>(())
/// ```
pub fn identify_small(seed: &Universe) -> Option<(Motion, String)> {
    let pattern = seed.pattern();
    let mut work = WORK;
    if !seed.topology().is_unbounded()
        || pattern.level() > MAX_LEVEL
        || pattern.population() > work.into()
    {
        return None;
    }
    let rule = ListRule::new(seed.rule()).ok()?;
    let start = u64::from(rule.is_odd(seed.generation().bit(0).into()));
    let orbit = Orbit::find(
        &sorted(pattern.cells().ok()?),
        start,
        &rule,
        &mut work,
        |_| Ok(()),
    )
    .ok()?;
    let motion = Motion {
        period: orbit.period() as u64,
        dx: orbit.shift.x,
        dy: orbit.shift.y,
    };
    Some((motion, apgcode::canonical(&orbit, &rule)))
}
