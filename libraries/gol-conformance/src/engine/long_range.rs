//! Checks an engine on random Larger than Life rules. Such a rule counts the alive cells up to a
//! distance that is called its **range**. The expected cells come from the [oracle](crate::states),
//! this crate's own slow and obvious implementation of these rules.

use std::ops::Range;

use fastrand::Rng;
use gol_core::Engine;

use super::driver::run_check;
use super::state_case::StateCase;
use crate::cases::random::choose;
use crate::oracle::{Region, Space, Surface};
use crate::states::{StateMap, StateRule, random_larger_than_life_rule};
use crate::{Capability, Failure};

/// The first cases have short ranges, and take each of the 13 shapes of neighbourhood twice.
const SHORT_RANGE_CASES: usize = 26;

// The indices of the last two cases. Their neighbourhoods are large, to catch an engine that keeps
// its counts in 8 bits or in 16 bits.
const CASE_BEYOND_8_BITS: usize = SHORT_RANGE_CASES;
const CASE_BEYOND_16_BITS: usize = SHORT_RANGE_CASES + 1;

/// Checks that the engine agrees with the oracle under Larger than Life rules.
///
/// The cases cover each shape of neighbourhood, and two or more states. They run on the unbounded
/// plane, a torus and a bounded plane. The engine may refuse a case that needs a capability that is
/// not in `capabilities`.
pub fn long_range(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let case_count = if capabilities.contains(&Capability::LongRange) {
        CASE_BEYOND_16_BITS + 1
    } else {
        // One case is enough to show that the engine refuses these rules properly.
        1
    };
    run_check("long_range", engine, |driver| {
        for index in 0..case_count {
            let mut random = Rng::with_seed(index as u64);
            random_case(index, &mut random).check(driver, capabilities)?;
        }
        Ok(())
    })
}

/// A random rule, and a rectangle of random cells. As `index` grows, the cases take each kind of
/// grid in turn.
fn random_case(index: usize, random: &mut Rng) -> StateCase {
    // Even a wide grid has fewer rows than this, to save the oracle's time.
    const HEIGHT_LIMIT: i64 = 40;
    let (rule, side_lengths) = random_rule_and_side_lengths(index, random);
    let width = random.i64(side_lengths.clone());
    let height = random.i64(side_lengths.start..side_lengths.end.min(HEIGHT_LIMIT));

    let bounded_plane = Space::new(Surface::Plane, width, height);
    let space = match index % 3 {
        0 => Space::new(Surface::Torus, width, height),
        // A rule that fills empty space would make infinitely many cells on the unbounded plane.
        1 if !rule.fills_empty_space() => Space::UNBOUNDED,
        _ => bounded_plane,
    };

    // On any kind of grid, the random cells fill the area that the bounded plane would cover.
    let left = bounded_plane.left();
    let top = bounded_plane.top();
    let rectangle = Region::new(left..left + width, top..top + height);
    StateCase {
        starting_states: random_states_in(&rectangle, &rule, random),
        rule,
        space,
        steps: [1, 3],
        capability: Capability::LongRange,
    }
}

/// The rule for a case, and the possible lengths for the sides of its grid.
fn random_rule_and_side_lengths(index: usize, random: &mut Rng) -> (StateRule, Range<i64>) {
    // Variant 0 of the rule has a square neighbourhood, which is the largest shape.
    const SQUARE_VARIANT: usize = 0;
    // A square of range 9 has 19x19 = 361 cells, and one of range 128 has 257x257 = 66,049.
    const RANGE_BEYOND_8_BITS: i64 = 9;
    const RANGE_BEYOND_16_BITS: i64 = 128;

    // The longer the range, the smaller the grid, so that the oracle finishes in good time.
    let (variant, range, side_lengths) = match index {
        CASE_BEYOND_8_BITS => (SQUARE_VARIANT, RANGE_BEYOND_8_BITS, 18..60),
        CASE_BEYOND_16_BITS => (SQUARE_VARIANT, RANGE_BEYOND_16_BITS, 3..9),
        _ => {
            // Every fourth case may have rows that are several machine words long.
            let is_wide = index % 4 == 1;
            let side_lengths = if is_wide { 12..300 } else { 12..70 };
            let short_range = random.i64(2..6);
            (index, short_range, side_lengths)
        }
    };
    let rule = random_larger_than_life_rule(variant, range, random);
    (rule, side_lengths)
}

/// Leaves about half of the region empty, makes a third alive, and puts a sixth in any state but 0.
fn random_states_in(region: &Region, rule: &StateRule, random: &mut Rng) -> StateMap {
    const EMPTY: u8 = 0;
    const ALIVE: u8 = 1;
    let mut states = StateMap::new();
    for cell in region.cells_by_column() {
        let any_state = random.u8(1..=rule.highest_state());
        let state = choose(&[ALIVE, ALIVE, any_state, EMPTY, EMPTY, EMPTY], random);
        if state != EMPTY {
            states.insert(cell, state);
        }
    }
    states
}
