//! What some particular rule strings mean: Conway's rule, the hexagonal MAP, and rules with B0.

use gol_core::{LifeLike, Rule, Universe, tick_cell};

use crate::helpers::{neighbourhoods_giving_life, rule};

#[test]
fn the_default_rule_is_the_same_as_tick_cell() {
    assert_eq!(Rule::default(), Rule::from(LifeLike::from_fn(tick_cell)));
}

/// A hexagonal MAP is a table of 128 bits in base64. An index into the table has one bit for each
/// of seven cells. From the highest bit, they are north-west, north, west, the centre, east, south
/// and south-east. In this table only entry 64 (`0b1000000`) is set, so a cell is born if its
/// north-west neighbour alone is alive.
const HEXAGONAL_MAP: &str = "MAPAAAAAAAAAACAAAAAAAAAAA";

#[test]
fn a_hexagonal_map_is_read_as_part_of_a_generations_rule() {
    let with_three_states = rule(&format!("{HEXAGONAL_MAP}/3"));
    let table = with_three_states.as_generations().unwrap();
    // Each group of bits is a row of cells. The north-east and south-west cells make no difference.
    assert_eq!(
        neighbourhoods_giving_life(&table),
        [0b100_000_000, 0b100_000_100, 0b101_000_000, 0b101_000_100]
    );
}

#[test]
fn a_hexagonal_map_with_two_states_is_refused() {
    let with_explicit_states = format!("{HEXAGONAL_MAP}/2");
    for text in [HEXAGONAL_MAP, &with_explicit_states] {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(error.reason().contains("disagree"), "{error}");
    }
}

/// Whether empty space is alive in this generation.
fn background_is_alive(rule_string: &str, generation: u32) -> bool {
    let universe = Universe::default().with_rule(rule(rule_string)).unwrap();
    universe.with_generation(generation).background().is_alive()
}

#[test]
fn without_b0_empty_space_is_always_dead() {
    assert!(!background_is_alive("B3/S23", 0));
    assert!(!background_is_alive("B3/S23", 1));
}

#[test]
fn with_b0_and_without_s8_empty_space_is_alive_in_odd_generations() {
    assert!(!background_is_alive("B03/S23", 0));
    assert!(background_is_alive("B03/S23", 1));
}

#[test]
fn with_b0_and_s8_empty_space_is_always_alive() {
    // AntiLife is B0123478/S01234678.
    assert!(background_is_alive("AntiLife", 0));
    assert!(background_is_alive("AntiLife", 1));
}
