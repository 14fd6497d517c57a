//! The colours in which a rule's states are drawn.

use crate::families::Family;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

const EMPTY: Colour = [48, 48, 48];
const RED: Colour = [255, 0, 0];
const YELLOW: Colour = [255, 255, 0];

/// Alive, once alive, marked and alive, marked, alive from the start, and wall.
const HISTORY: [Colour; 6] = [
    [0, 255, 0],
    [0, 0, 128],
    [216, 255, 216],
    RED,
    YELLOW,
    [96, 96, 96],
];
/// Each of Super's further odd states has one of these, and the even state after it is darker.
const SUPER: [Colour; 10] = [
    [255, 105, 180],
    [64, 224, 255],
    [255, 160, 48],
    [176, 128, 255],
    [200, 255, 96],
    [96, 255, 192],
    [255, 200, 160],
    [128, 168, 255],
    [255, 96, 255],
    [240, 240, 240],
];
/// Head, tail and wire.
const WIRE_WORLD: [Colour; 3] = [[0, 128, 255], [255, 255, 255], [255, 128, 0]];

/// A line of a rule file's `@COLORS`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Painted {
    State(usize, Colour),
    /// From state 1 to the last.
    Gradient(Colour, Colour),
}

pub(crate) fn of(family: &Family, from_file: &[Painted]) -> Option<Vec<Colour>> {
    let last = usize::from(family.states()) - 1;
    if last == 1 && from_file.is_empty() {
        return None;
    }
    let between = |first: Colour, end: Colour, state: usize| {
        let gone = state as i32 - 1;
        let steps = (last as i32 - 1).max(1);
        [0, 1, 2].map(|at| {
            (i32::from(first[at]) + (i32::from(end[at]) - i32::from(first[at])) * gone / steps)
                as u8
        })
    };
    let usual = |state: usize| match (family, state) {
        (_, 0) => EMPTY,
        (Family::History(_), ..=6) => HISTORY[state - 1],
        (Family::History(_), _) => {
            SUPER[(state - 7) / 2].map(|light| if state % 2 == 1 { light } else { light / 2 })
        }
        (Family::WireWorld, _) => WIRE_WORLD[state - 1],
        (Family::VonNeumann(_), _) => of_a_constructor(state as u8),
        (Family::LargerThanLife(_), _) => between(YELLOW, RED, state),
        (Family::TwoState(_), _) => [255; 3],
        (Family::Generations { .. } | Family::File(_), _) => between(RED, YELLOW, state),
    };
    let mut colours = Vec::from_iter((0..=last).map(usual));
    for painted in from_file {
        match *painted {
            Painted::State(state, colour) if state <= last => colours[state] = colour,
            Painted::State(..) => {}
            Painted::Gradient(first, end) => {
                (1..=last).for_each(|state| colours[state] = between(first, end, state));
            }
        }
    }
    Some(colours)
}

/// The four directions of an arrow are shades of one colour.
fn of_a_constructor(state: u8) -> Colour {
    let shade = 16 * (state.saturating_sub(1) % 4);
    match state {
        ..=8 => [255, 255 - 12 * state, 255 - 24 * state],
        9..=12 => [64 + shade, 96 + shade, 255],
        13..=16 => [32 + shade, 255, 64 + shade],
        17..=20 => [224, 48 + shade, 48 + shade],
        21..=24 => [255, 64 + shade, 255],
        25..=28 => [255, 160 + 31 * (shade / 16), 0],
        _ => [64 + 2 * shade, 255, 255],
    }
}
