//! How a cell changes state under a Super rule or a History rule. A History rule is the same as a
//! Super rule, but has only the states 0 to 6.
//!
//! An ordinary two-state rule decides which cells are alive. The extra states add marks and trails.
//! Their numbers are fixed by the published rule family:
//!
//! | States | Meaning |
//! |---|---|
//! | odd | alive |
//! | 0 | empty |
//! | 1 and 2 | an ordinary alive cell, and the trail that it leaves |
//! | 3, 5 and 4 | two kinds of marked alive cell, and the mark that they leave |
//! | 6 | a wall, which never changes, and kills the alive cells beside it |
//! | 7 and 8, 9 and 10, 11 and 12 | alive cells in other colours, and what each leaves |
//! | odd from 13 to 25 | alive cells that leave no trail |
//! | even from 14 to 24 | labels, which are dead cells |

use std::collections::BTreeSet;

const WALL: u8 = 6;

pub(super) fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

/// A cell's next state. `is_alive_next` is whether the two-state rule makes the cell alive, and
/// `neighbours` has each state that occurs among the cell's neighbours.
pub(super) fn next_state(state: u8, is_alive_next: bool, neighbours: &BTreeSet<u8>) -> u8 {
    if state == WALL {
        return WALL;
    }
    if neighbours.contains(&WALL)
        && let Some(next_state) = state_beside_wall(state)
    {
        return next_state;
    }
    match (is_alive(state), is_alive_next) {
        (true, true) => state,
        (true, false) => state_after_death(state),
        (false, true) => state_after_birth(state, neighbours),
        (false, false) => state_while_dead(state, neighbours),
    }
}

/// The next state of a cell that touches a wall, or `None` if walls do not affect this state.
fn state_beside_wall(state: u8) -> Option<u8> {
    match state {
        // These alive cells die, and leave their usual trail or mark.
        1 | 3 | 5 | 9 | 11 => Some(state_after_death(state)),
        // These cells vanish.
        7 | 8 | 13.. => Some(0),
        _ => None,
    }
}

/// The trail or mark that an alive cell leaves, or 0 if it leaves nothing.
fn state_after_death(state: u8) -> u8 {
    match state {
        1 | 3 | 7 | 9 | 11 => state + 1,
        5 => 4,
        _ => 0,
    }
}

/// The state of a newborn cell. Unless it is marked, the cell takes its state from its parents,
/// which are its alive neighbours.
fn state_after_birth(state: u8, neighbours: &BTreeSet<u8>) -> u8 {
    // States 4 and 8 are marks that stay with their cell, which comes alive as state 3 or state 7.
    if state == 4 || state == 8 {
        return state - 1;
    }
    // This lists each of the parents' states once, in increasing order.
    let parent_states: Vec<u8> = neighbours
        .iter()
        .copied()
        .filter(|&state| is_alive(state))
        .collect();
    let are_all_7_or_above_12 = parent_states
        .iter()
        .all(|&parent| parent == 7 || parent > 12);
    match parent_states[..] {
        [] => 1,
        // The parents all have the same state, and pass it on.
        [inherited @ 9..=25] => inherited,
        // In these mixtures of two states, the higher state is passed on.
        [3, inherited @ 13..=25] => inherited,
        [7, inherited @ (9 | 11)] => inherited,
        // Any other parents give state 13, which leaves no trail, or state 1, which leaves one.
        _ if are_all_7_or_above_12 => 13,
        _ => 1,
    }
}

/// The next state of a cell that stays dead. Only labels change, when certain states touch them.
fn state_while_dead(state: u8, neighbours: &BTreeSet<u8>) -> u8 {
    let touches = |other: u8| neighbours.contains(&other);
    let touches_alive_cell = neighbours.iter().any(|&other| is_alive(other));
    match state {
        14 => 0,
        16 if touches_alive_cell || touches(14) => 14,
        18 if touches(22) => 22,
        20 if touches(18) => 18,
        22 if touches(20) => 20,
        24 if touches_alive_cell || touches(14) || touches(18) => 18,
        _ => state,
    }
}
