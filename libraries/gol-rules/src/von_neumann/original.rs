//! `JvN29`, which is von Neumann's original rule for self-replicating machines.
//!
//! Arrows, junctions and construction are described in [`super::states`]. A *signal* is an excited
//! arrow that points at the cell.

use super::neighbours::Neighbours;
use super::states::ArrowKind::Special;
use super::states::{
    Arrow, CHARGED_JUNCTION, FIRING_AND_CHARGED_JUNCTION, FIRING_JUNCTION, FIRST_JUNCTION, GROUND,
    IDLE_JUNCTION, construct,
};

#[inline]
pub(super) fn next_state(state: u8, neighbours: &Neighbours) -> u8 {
    if let Some(arrow) = Arrow::from_state(state) {
        step_arrow(arrow, neighbours)
    } else if state < FIRST_JUNCTION {
        // The cell is the ground, or is under construction.
        let has_signal = neighbours.all_signals().any();
        construct(state, has_signal)
    } else if neighbours.signals(Special).any() {
        // A special signal destroys a junction.
        GROUND
    } else {
        step_junction(state, neighbours)
    }
}

/// The next state of an arrow.
#[inline]
fn step_arrow(arrow: Arrow, neighbours: &Neighbours) -> u8 {
    // A special signal destroys an ordinary arrow, and an ordinary signal destroys a special one.
    let is_destroyed = neighbours.signals(arrow.kind.other()).any();
    if is_destroyed {
        return GROUND;
    }
    // An arrow cannot be excited by the cell that it points at.
    let front = arrow.direction;
    let has_signal = neighbours.signals(arrow.kind).any_except(front);
    let is_fired_at = neighbours.firing_junctions.any_except(front);
    arrow.excited_if(has_signal || is_fired_at).to_state()
}

/// The next state of a junction that is not destroyed.
///
/// A junction is charged for one generation before it fires, so it delays a signal by one more
/// generation than an arrow does.
#[inline]
pub(super) fn step_junction(state: u8, neighbours: &Neighbours) -> u8 {
    let will_fire = matches!(state, CHARGED_JUNCTION | FIRING_AND_CHARGED_JUNCTION);
    let will_be_charged = neighbours.would_charge_junction();
    match (will_fire, will_be_charged) {
        (false, false) => IDLE_JUNCTION,
        (false, true) => CHARGED_JUNCTION,
        (true, false) => FIRING_JUNCTION,
        (true, true) => FIRING_AND_CHARGED_JUNCTION,
    }
}
