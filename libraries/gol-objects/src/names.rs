//! The common names of objects, such as "glider", by apgcode.

use gol::{Apgcode, ObjectKind, Rule};

use crate::apgcode;
use crate::list_rule::ListRule;
use crate::orbit::Orbit;

/// Cell updates allowed for an object's phases. That is enough for any that has a name.
const WORK: u64 = 1 << 15;

/// The name by which people know an object, if it has one. [`gol::load`] opens it by that name.
///
/// A still life keeps its name under any rule. What moves or blinks keeps it wherever it goes
/// through the same phases as under Conway's.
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
    if *rule == Rule::default()
        || (Apgcode::is_of(apgcode, ObjectKind::StillLife) && name.is_some())
    {
        return name;
    }
    // Under a rule with other symmetries, an object can have another code.
    let cells = apgcode::decode(apgcode)?;
    let orbit_under =
        |rule: &ListRule| Orbit::find(&cells, 0, rule, &mut { WORK }, |_| Ok(())).ok();
    let conway = ListRule::new(&Rule::default()).ok()?;
    let orbit = orbit_under(&conway)?;
    let name = gol::name_of_apgcode(&apgcode::canonical(&orbit, &conway))?;
    let own = orbit_under(&ListRule::new(rule).ok()?)?;
    ((own.phases, own.shift) == (orbit.phases, orbit.shift)).then_some(name)
}
