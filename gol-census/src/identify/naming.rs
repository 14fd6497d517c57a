//! `apgcode`: names a periodic pattern, without the measuring that `identify` does.

use gol::{Control, Error, Universe};

use crate::objects::apgcode::canonical;
use crate::objects::cells::sorted;
use crate::objects::list_rule::ListRule;
use crate::objects::orbit::Orbit;
use crate::{Identity, identify};

/// The cells, over all generations, that are stepped as a list before [`identify`] is asked.
const QUICK_WORK: u64 = 1 << 15;

/// Catagolue's name for a still life, an oscillator or a spaceship. It is the one that [`identify`] gives, and for a
/// small pattern it is found much sooner. Any other pattern has none, nor has any under a rule of more than two states
/// or of a longer range.
///
/// ```
/// let glider = gol::Universe::new(".O.\n..O\nOOO".parse()?);
/// assert_eq!(gol_census::apgcode(&glider, &gol::Control::new())?.as_deref(), Some("xq4_153"));
/// # Ok::<(), gol::Error>(())
/// ```
///
/// # Errors
/// As `identify`.
pub fn apgcode(seed: &Universe, control: &Control) -> Result<Option<String>, Error> {
    let Ok(rule) = ListRule::new(seed.rule()) else { return Ok(None) };
    if let Some(orbit) = small_orbit(seed, &rule) {
        return Ok(Some(canonical(&orbit, &rule)));
    }
    Ok(match identify(seed, None, control)? {
        Identity::Periodic { apgcode, .. } => Some(apgcode),
        _ => None,
    })
}

fn small_orbit(seed: &Universe, rule: &ListRule) -> Option<Orbit> {
    let (pattern, mut work) = (seed.pattern(), QUICK_WORK);
    let is_near = gol::Quadtree::level(pattern) < 60;
    if !(seed.topology().is_unbounded() && is_near && pattern.population() <= work.into()) {
        return None;
    }
    let start = u64::from(rule.is_odd(seed.generation().bit(0).into()));
    Orbit::find(&sorted(pattern.cells().ok()?), start, rule, &mut work, |_| Ok(())).ok()
}
