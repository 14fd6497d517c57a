//! Looks up the common name of an object, such as "glider", by its [`apgcode`].

use gol::{Apgcode, ObjectKind, Rule};

use crate::apgcode;
use crate::list_rule::ListRule;
use crate::orbit::Orbit;

/// The limit on the work of finding an object's period. A *cell update* advances one alive cell by
/// one generation. This many are enough for every object that has a name.
const MAX_CELL_UPDATES: u64 = 1 << 15;

/// The name by which people know an object, if it has one. [`gol::load`] accepts that name.
///
/// A still life keeps its name under any rule. An oscillator or a spaceship keeps its name under
/// any rule in which it goes through the same phases as under Conway's.
///
/// ```
/// use gol_objects::names::common_name;
///
/// assert_eq!(common_name("xq4_153", &"HighLife".parse()?), Some("glider"));
/// assert_eq!(common_name("xp2_7", &"B2/S".parse()?), None);
/// # Ok::<(), gol::ParseRuleError>(())
/// ```
pub fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let name = gol::name_of_apgcode(apgcode);
    let is_named_still_life = name.is_some() && Apgcode::has_kind(apgcode, ObjectKind::StillLife);
    if *rule == Rule::default() || is_named_still_life {
        return name;
    }
    name_if_same_as_under_conway(apgcode, rule)
}

/// The object's name under Conway's rule, if it behaves there just as it does under `rule`.
fn name_if_same_as_under_conway(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let cells = apgcode::decode(apgcode)?;

    let first_parity = 0;

    // Names are listed by their codes under Conway's rule. Under a rule with other symmetries the
    // same object can have a different code, so encode the object again.
    let conway = ListRule::new(&Rule::default()).ok()?;
    let conway_orbit = Orbit::find_within(&cells, first_parity, &conway, MAX_CELL_UPDATES)?;
    let conway_apgcode = apgcode::canonical(&conway_orbit, &conway);
    let name = gol::name_of_apgcode(&conway_apgcode)?;

    let rule = ListRule::new(rule).ok()?;
    let orbit = Orbit::find_within(&cells, first_parity, &rule, MAX_CELL_UPDATES)?;
    let behaves_the_same = orbit.phases == conway_orbit.phases && orbit.shift == conway_orbit.shift;
    behaves_the_same.then_some(name)
}
