//! `Hutton32`, which is von Neumann's rule with crossings and with a different way to construct.
//!
//! Here an arrow also reacts to its *target*, the cell that it points at. A newly built arrow is
//! turned to suit the direction of the signal that built it.
//!
//! [`super::states`] describes arrows, junctions and the other states. An *input* is an arrow that
//! points at the cell, a *signal* is an excited input, and an *outlet* is any other neighbouring
//! arrow.
//!
//! The states 1 to 8 are the stages of construction, and the code writes them as bare numbers. The
//! rule defines what happens at each stage case by case, and the code lists those cases.

use super::neighbours::Neighbours;
use super::nobili::step_crossing;
use super::original::step_junction;
use super::states::ArrowKind::{Ordinary, Special};
use super::states::{
    Arrow, EAST, FIRST_CROSSING, FIRST_JUNCTION, FIRST_UNDER_CONSTRUCTION, GROUND, IDLE_JUNCTION,
    LAST_UNDER_CONSTRUCTION, NORTH, SOUTH, WEST, construct, opposite,
};

#[inline]
pub(super) fn next_state(state: u8, neighbours: &Neighbours) -> u8 {
    if let Some(arrow) = Arrow::from_state(state) {
        match arrow.kind {
            Ordinary => step_ordinary_arrow(arrow, neighbours),
            Special => step_special_arrow(arrow, neighbours),
        }
    } else if state < FIRST_JUNCTION {
        step_construction(state, neighbours)
    } else if neighbours.signals(Special).any() {
        // A special signal destroys a junction or a crossing.
        GROUND
    } else if acts_as_crossing(state, neighbours) {
        step_crossing(neighbours)
    } else {
        step_junction(state, neighbours)
    }
}

/// Whether a cell is a crossing, or is an idle junction with two ways in and two ways out.
#[inline]
fn acts_as_crossing(state: u8, neighbours: &Neighbours) -> bool {
    if state >= FIRST_CROSSING {
        return true;
    }
    state == IDLE_JUNCTION && neighbours.inputs.count() == 2 && neighbours.outlets.count() == 2
}

fn step_ordinary_arrow(arrow: Arrow, neighbours: &Neighbours) -> u8 {
    if neighbours.signals(Special).any() {
        return GROUND;
    }
    let front = arrow.direction;
    let target = neighbours.state(front);
    let has_signal = neighbours.signals(Ordinary).any_except(front);
    let is_fired_at = neighbours.firing_junctions.any_except(front);

    if has_signal || is_fired_at {
        return match target {
            4 if arrow.is_excited => GROUND,
            5 if !arrow.is_excited => GROUND,
            7 if arrow.is_excited => FIRST_UNDER_CONSTRUCTION,
            8 => GROUND,
            _ if is_unexcited_special_arrow(target) => GROUND,
            _ => arrow.excited().to_state(),
        };
    }
    if arrow.is_excited && target == 7 {
        GROUND
    } else if arrow.is_excited && is_building(arrow, target) {
        Arrow::new(front, Special).excited().to_state()
    } else {
        Arrow::new(front, Ordinary).to_state()
    }
}

fn step_special_arrow(arrow: Arrow, neighbours: &Neighbours) -> u8 {
    let front = arrow.direction;
    let target = neighbours.state(front);
    let has_ordinary_signal = neighbours.signals(Ordinary).any();
    let has_special_signal = neighbours.signals(Special).any_except(front);
    let is_fired_at = neighbours.firing_junctions.any_except(front);
    let target_is_under_construction =
        (FIRST_UNDER_CONSTRUCTION..=LAST_UNDER_CONSTRUCTION).contains(&target);

    if arrow.is_excited && target_is_under_construction && neighbours.ordinary_inputs().any() {
        let ordinary_arrow = Arrow::new(front, Ordinary);
        return match (is_building(arrow, target), has_ordinary_signal) {
            (true, true) => ordinary_arrow.excited().to_state(),
            (true, false) => arrow.to_state(),
            (false, true) => GROUND,
            (false, false) => ordinary_arrow.to_state(),
        };
    }
    if arrow.is_excited && target == GROUND {
        arrow.excited_if(has_special_signal).to_state()
    } else if has_ordinary_signal {
        GROUND
    } else {
        let will_be_excited = has_special_signal || is_fired_at;
        arrow.excited_if(will_be_excited).to_state()
    }
}

fn is_unexcited_special_arrow(state: u8) -> bool {
    Arrow::from_state(state).is_some_and(|arrow| arrow.kind == Special && !arrow.is_excited)
}

/// Whether an arrow's target is in the early stages of construction, or is about to enter them.
fn is_building(arrow: Arrow, target: u8) -> bool {
    match target {
        GROUND => arrow.is_excited,
        1..=3 => true,
        4 => arrow.kind == Special,
        _ => false,
    }
}

/// The next state of a cell that is the ground or is under construction.
fn step_construction(state: u8, neighbours: &Neighbours) -> u8 {
    // If there are several signals, the first in this order decides the direction.
    let signals = neighbours.all_signals();
    let Some(signal_side) = [WEST, SOUTH, EAST, NORTH]
        .into_iter()
        .find(|&side| signals.contains(side))
    else {
        return step_construction_without_signal(state);
    };
    let signal_direction = opposite(signal_side);

    // Construction reads one bit in each generation. Only an ordinary signal counts as a 1. A
    // special signal counts as a 0, though it still gives a direction.
    let has_ordinary_signal = neighbours.signals(Ordinary).any();
    if state == GROUND && !has_ordinary_signal {
        return Arrow::new(signal_direction, Ordinary).to_state();
    }
    if state == 5 && has_ordinary_signal && neighbours.signals(Special).contains(signal_side) {
        // The direction chooses among the four states of a junction.
        return FIRST_JUNCTION + signal_direction;
    }

    let built = construct(state, has_ordinary_signal);
    match Arrow::from_state(built) {
        // `construct` assumes that the signal travels east, which is direction 0. So turn the arrow
        // by the signal's real direction.
        Some(mut arrow) => {
            arrow.direction = (arrow.direction + signal_direction) % 4;
            arrow.to_state()
        }
        None => built,
    }
}

/// Without a signal, stages 5 to 8 differ from von Neumann's rule, which [`construct`] follows.
fn step_construction_without_signal(state: u8) -> u8 {
    match state {
        5 => 7,
        6 => Arrow::new(EAST, Special).to_state(),
        7 => Arrow::new(WEST, Ordinary).excited().to_state(),
        8 => 8,
        _ => {
            let has_signal = false;
            construct(state, has_signal)
        }
    }
}
