//! Checks an engine on random rules that have more than two states. `docs/rules.md` describes these
//! families of rules. The expected cells come from the [oracle](crate::states), this crate's own
//! slow and obvious implementation of them.

use fastrand::Rng;
use gol_core::Engine;

use super::driver::run_check;
use super::state_case::StateCase;
use crate::cases::random::random_space_with_soup;
use crate::oracle::{Cell, Cells, Space, Surface};
use crate::states::{self, StateMap, StateRule};
use crate::{Capability, Failure};

/// Makes a random rule of one family.
type RandomRule = fn(&mut Rng) -> StateRule;

/// The families other than rule tables. The cases cycle through this list, so a family that is
/// listed twice gets twice as many cases.
const OTHER_FAMILIES: [RandomRule; 5] = [
    states::random_generations_rule,
    states::random_history_or_super_rule,
    states::random_tree_rule,
    states::random_history_or_super_rule,
    states::random_generations_rule,
];

/// The number of cases whose rule is not a rule table. The exact number is arbitrary, but more
/// would make the suite slower.
const OTHER_RULE_COUNT: usize = 44;

/// Among those cases, the two that run WireWorld instead of a random rule. The indices are
/// arbitrary.
const WIRE_WORLD_INDICES: [usize; 2] = [20, 40];

/// Under rules with many states, the engine agrees with the oracle on each kind of grid. It may
/// instead refuse a case that needs a capability that it has not declared.
///
/// The rules are WireWorld, random Generations, History and Super rules, and random rule tables and
/// rule trees.
pub fn many_states(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let (table_count, other_rule_count) = if capabilities.contains(&Capability::ManyStates) {
        (states::table_kind_count(), OTHER_RULE_COUNT)
    } else {
        // One case of each family is enough to show that the engine refuses it properly.
        (1, OTHER_FAMILIES.len())
    };

    run_check("many_states", engine, |driver| {
        for index in 0..table_count + other_rule_count {
            let mut random = Rng::with_seed(index as u64);
            let rule = if index < table_count {
                states::random_table_rule(index, &mut random)
            } else {
                rule_other_than_a_table(index - table_count, &mut random)
            };
            random_case(index, rule, &mut random).check(driver, capabilities)?;
        }
        Ok(())
    })
}

fn rule_other_than_a_table(index: usize, random: &mut Rng) -> StateRule {
    if WIRE_WORLD_INDICES.contains(&index) {
        return states::wire_world();
    }
    let random_rule = OTHER_FAMILIES[index % OTHER_FAMILIES.len()];
    random_rule(random)
}

/// A run of `rule` on a random grid that is covered with cells in random states.
fn random_case(index: usize, rule: StateRule, random: &mut Rng) -> StateCase {
    let (mut space, mut cells) = random_space_with_soup(random);
    // A rule that fills empty space would make infinitely many cells on an infinite grid.
    if rule.fills_empty_space() && !space.is_finite() {
        // With the fixed random seeds of `many_states`, every soup that gets here fits this size.
        space = Space::new(Surface::Plane, 130, 110);
    }
    // Every third case keeps only small patches of cells. An engine may skip the empty areas
    // between them, and must then notice when cells spread into those areas.
    if index.is_multiple_of(3) {
        cells.retain(|&cell| is_in_patch(cell));
    }
    let starting_states = with_random_states(cells, &rule, random);

    let short_step = random.u64(1..4);
    let long_step = random.u64(8..20);
    StateCase {
        rule,
        space,
        starting_states,
        steps: [short_step, long_step],
        capability: Capability::ManyStates,
    }
}

/// Whether a cell is in one of the square patches that repeat across the whole grid.
fn is_in_patch((x, y): Cell) -> bool {
    const PATCH_SIDE: i64 = 12;
    const PATCH_SPACING: i64 = 50;
    // One column of patches starts here, so it has cells on both sides of x = 0.
    const PATCH_LEFT: i64 = -9;
    let is_in_patch_column = (x - PATCH_LEFT).rem_euclid(PATCH_SPACING) < PATCH_SIDE;
    let is_in_patch_row = y.rem_euclid(PATCH_SPACING) < PATCH_SIDE;
    is_in_patch_column && is_in_patch_row
}

/// Puts about half of the cells in state 1, and each of the others in any state but 0.
fn with_random_states(cells: Cells, rule: &StateRule, random: &mut Rng) -> StateMap {
    // In half of the cases, under any rule, use only the states up to 6, which a History rule has.
    // An engine may have faster code for a Super pattern that keeps to those states.
    const HIGHEST_HISTORY_STATE: u8 = 6;
    let highest_state = if random.bool() {
        rule.highest_state()
    } else {
        rule.highest_state().min(HIGHEST_HISTORY_STATE)
    };
    let mut states = StateMap::new();
    for cell in cells {
        let state = if random.bool() {
            1
        } else {
            random.u8(1..=highest_state)
        };
        states.insert(cell, state);
    }
    states
}
