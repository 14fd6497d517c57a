//! `Nobili32`, which is von Neumann's rule with two more uses for a junction: it can let two
//! signals cross, and it can store a bit.
//!
//! The states are described in [`super::states`]. An *input* is a neighbouring arrow that points at
//! the cell, and an *outlet* is one that does not. A *signal* is an excited input.

use super::neighbours::{Neighbours, Sides};
use super::original;
use super::states::ArrowKind::{Ordinary, Special};
use super::states::{
    FIRST_CROSSING, FIRST_JUNCTION, GROUND, HORIZONTAL_CROSSING, IDLE_JUNCTION, TWO_WAY_CROSSING,
    VERTICAL_CROSSING,
};

#[inline]
pub(super) fn next_state(state: u8, neighbours: &Neighbours) -> u8 {
    // Only junctions and crossings differ from the original rule.
    if state < FIRST_JUNCTION {
        return original::next_state(state, neighbours);
    }
    // A special signal destroys the cell.
    if neighbours.signals(Special).any() {
        return GROUND;
    }
    // With an input and an outlet on each axis, the cell acts as a crossing.
    if is_on_both_axes(neighbours.ordinary_inputs()) && is_on_both_axes(neighbours.outlets) {
        return step_crossing(neighbours);
    }

    // A crossing that lacks its inputs or its outlets acts as an idle junction.
    let junction = if state >= FIRST_CROSSING {
        IDLE_JUNCTION
    } else {
        state
    };
    // A junction with no outlet keeps its state until it is charged, so it works as a memory.
    if !neighbours.outlets.any() && !neighbours.would_charge_junction() {
        return junction;
    }
    original::step_junction(junction, neighbours)
}

#[inline]
fn is_on_both_axes(sides: Sides) -> bool {
    sides.any_horizontal() && sides.any_vertical()
}

/// The next state of a junction that acts as a crossing. It fires along each axis on which an
/// ordinary signal arrives.
#[inline]
pub(super) fn step_crossing(neighbours: &Neighbours) -> u8 {
    let signals = neighbours.signals(Ordinary);
    match (signals.any_horizontal(), signals.any_vertical()) {
        (false, false) => IDLE_JUNCTION,
        (true, false) => HORIZONTAL_CROSSING,
        (false, true) => VERTICAL_CROSSING,
        (true, true) => TWO_WAY_CROSSING,
    }
}
