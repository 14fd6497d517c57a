//! The colours in which a rule's states are drawn.
//!
//! Each family of rules has default colours, which the `@COLORS` section of a rule file can
//! override.

use crate::families::Family;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

const DARK_GREY: Colour = [48, 48, 48];
const RED: Colour = [255, 0, 0];
const YELLOW: Colour = [255, 255, 0];
const WHITE: Colour = [255, 255, 255];

/// The colours of states 1 to 6 of a History or Super rule.
const HISTORY_COLOURS: [Colour; 6] = [
    [0, 255, 0],     // alive
    [0, 0, 128],     // once alive
    [216, 255, 216], // marked and alive
    RED,             // marked and dead
    YELLOW,          // alive since the start
    [96, 96, 96],    // wall
];

/// The first state that a Super rule has and a History rule lacks.
const FIRST_SUPER_STATE: usize = 7;

/// The colours of a Super rule's odd states, 7 to 25.
const SUPER_COLOURS: [Colour; 10] = [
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

/// The colours of states 1 to 3 of WireWorld.
const WIRE_WORLD_COLOURS: [Colour; 3] = [
    [0, 128, 255], // the head of an electron
    WHITE,         // the tail of an electron
    [255, 128, 0], // wire
];

/// What one line of a rule file's `@COLORS` section sets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ColourOverride {
    /// The colour of one state.
    State { state: usize, colour: Colour },
    /// The colours of all states but 0, as a steady blend from `first` to `last`.
    Gradient { first: Colour, last: Colour },
}

/// The colour of each state of a rule. Returns `None` for a two-state rule with no overrides.
pub(crate) fn palette(family: &Family, overrides: &[ColourOverride]) -> Option<Vec<Colour>> {
    let state_count = usize::from(family.state_count());
    if state_count == 2 && overrides.is_empty() {
        return None;
    }
    let mut colours: Vec<Colour> = (0..state_count)
        .map(|state| default_colour(family, state))
        .collect();
    for &colour_override in overrides {
        apply_override(colour_override, &mut colours);
    }
    Some(colours)
}

fn apply_override(colour_override: ColourOverride, colours: &mut [Colour]) {
    let state_count = colours.len();
    match colour_override {
        ColourOverride::State { state, colour } => {
            // A colour for a state that the rule does not have is ignored.
            if state < state_count {
                colours[state] = colour;
            }
        }
        ColourOverride::Gradient { first, last } => {
            for (state, colour) in colours.iter_mut().enumerate().skip(1) {
                *colour = gradient_colour(first, last, state, state_count);
            }
        }
    }
}

fn default_colour(family: &Family, state: usize) -> Colour {
    if state == 0 {
        return DARK_GREY;
    }
    let state_count = usize::from(family.state_count());
    match family {
        Family::TwoState(_) => WHITE,
        Family::Generations { .. } | Family::File(_) => {
            gradient_colour(RED, YELLOW, state, state_count)
        }
        Family::LargerThanLife(_) => gradient_colour(YELLOW, RED, state, state_count),
        Family::History(_) => history_colour(state),
        Family::WireWorld => WIRE_WORLD_COLOURS[state - 1],
        Family::VonNeumann(_) => von_neumann_colour(state as u8),
    }
}

/// The colour of `state` in a gradient. State 1 has the colour `first`, and the highest state
/// `last`.
fn gradient_colour(first: Colour, last: Colour, state: usize, state_count: usize) -> Colour {
    let last_state = state_count as i32 - 1;
    let steps_taken = state as i32 - 1;
    // With only two states there are no steps. The minimum of 1 avoids dividing by zero.
    let total_steps = (last_state - 1).max(1);
    [0, 1, 2].map(|channel| {
        let start = i32::from(first[channel]);
        let end = i32::from(last[channel]);
        (start + (end - start) * steps_taken / total_steps) as u8
    })
}

/// The colour of any state but 0 under a History or Super rule.
fn history_colour(state: usize) -> Colour {
    if state < FIRST_SUPER_STATE {
        return HISTORY_COLOURS[state - 1];
    }
    // An even state has the colour of the odd state before it, at half the brightness.
    let bright = SUPER_COLOURS[(state - FIRST_SUPER_STATE) / 2];
    if state % 2 == 1 {
        bright
    } else {
        bright.map(|channel| channel / 2)
    }
}

/// The colour of any state but 0 under von Neumann's rule and its extensions. The states are
/// described in [`crate::von_neumann`].
fn von_neumann_colour(state: u8) -> Colour {
    // From 9 on, the states come in groups of four, and each group has shades of one colour.
    let index_in_group = (state - 1) % 4;
    let shade = 16 * index_in_group;
    match state {
        // States under construction go from white to orange.
        ..=8 => [255, 255 - 12 * state, 255 - 24 * state],
        // Ordinary arrows are blue, or green when excited.
        9..=12 => [64 + shade, 96 + shade, 255],
        13..=16 => [32 + shade, 255, 64 + shade],
        // Special arrows are red, or magenta when excited.
        17..=20 => [224, 48 + shade, 48 + shade],
        21..=24 => [255, 64 + shade, 255],
        // Junctions go from orange to yellow, and crossings are cyan.
        25..=28 => [255, 160 + 31 * index_in_group, 0],
        _ => [64 + 2 * shade, 255, 255],
    }
}
