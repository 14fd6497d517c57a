//! The *oracle*, or source of expected results, for rules that have more than two states or look
//! further than 3x3 cells. It makes random rules of each such family, and runs them the slow and
//! obvious way.
//!
//! Like the [two-state oracle](crate::oracle), it uses nothing from `gol-core`. `docs/rules.md`
//! describes the families.

mod families;
mod larger_than_life;
mod rule;
mod rule_table;
mod rule_tree;
mod super_states;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use families::{random_generations_rule, random_history_or_super_rule, wire_world};
pub(crate) use larger_than_life::random_larger_than_life_rule;
pub(crate) use rule::StateRule;
pub(crate) use rule_table::{random_table_rule, table_kind_count};
pub(crate) use rule_tree::random_tree_rule;

use crate::oracle::{Cell, Cells, Space};

/// The state of each cell that is not in state 0.
///
/// Under a two-state rule that has births with no alive neighbours (B0), empty space can be alive.
/// While it is, the states are stored inverted. So the map always lists the cells that differ from
/// empty space.
pub(crate) type StateMap = BTreeMap<Cell, u8>;

/// The cells that are listed in `states`, whatever their state.
pub(crate) fn occupied_cells(states: &StateMap) -> Cells {
    states.keys().copied().collect()
}

/// Advances `states` from generation `generations.start` to generation `generations.end`.
pub(crate) fn run(
    states: &StateMap,
    rule: &StateRule,
    space: &Space,
    generations: Range<u64>,
) -> StateMap {
    let mut states = states.clone();
    for generation in generations {
        states = next_generation(&states, generation, rule, space);
    }
    states
}

fn next_generation(
    states: &StateMap,
    generation: u64,
    rule: &StateRule,
    space: &Space,
) -> StateMap {
    // The background is the state of empty space. Usually it is 0, and `^ background` does nothing.
    // Under B0 it can be 1, and then `^` converts between the stored states and the true ones.
    let background = rule.background(generation);
    let next_background = rule.background(generation + 1);

    // A rule that looks far reads each state many times, so all the states are looked up first.
    let may_change = space.reachable_region(&occupied_cells(states), rule.range);
    let visible = may_change.widened(rule.range);
    let visible_states: Vec<u8> = visible
        .cells_by_row()
        .map(|position| stored_state(states, position, space) ^ background)
        .collect();

    let mut next_states = StateMap::new();
    for (x, y) in may_change.cells_by_row() {
        let state_at = |(dx, dy): Cell| visible_states[visible.index_of((x + dx, y + dy))];
        let state = (rule.next_state)(&state_at) ^ next_background;
        if state != 0 {
            next_states.insert((x, y), state);
        }
    }
    next_states
}

/// The state that is stored for `position`, which may be past an edge of the grid.
fn stored_state(states: &StateMap, position: Cell, space: &Space) -> u8 {
    match space.resolve(position) {
        Some(cell) => states.get(&cell).copied().unwrap_or(0),
        None => 0,
    }
}
