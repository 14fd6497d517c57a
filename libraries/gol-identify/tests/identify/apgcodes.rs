//! Tests of the codes and names that objects get.
//!
//! An *apgcode* is the standard code for an object in Catagolue, the online census. For example,
//! `xs4_33` is a still life of 4 cells. An object that is too large to encode has a code that
//! starts with `ov_`.

use gol::Rule;
use gol_identify::{Identity, common_name};

use crate::helpers::{arrange, identity_of, identity_within, load};

/// The apgcode of a pattern that must be periodic.
fn apgcode_of(identity: Identity) -> String {
    match identity {
        Identity::Periodic { apgcode, .. } => apgcode,
        other => panic!("the pattern is not periodic: {other:?}"),
    }
}

/// The apgcode of a line of `count` blocks, each `dx` to the right of the previous one and `dy`
/// below it.
fn apgcode_of_blocks(count: i64, dx: i64, dy: i64) -> String {
    let placements: Vec<_> = (0..count)
        .map(|index| ("block", index * dx, index * dy))
        .collect();
    apgcode_of(identity_of(&arrange(&placements)))
}

fn name_under(apgcode: &str, rule: &str) -> Option<&'static str> {
    common_name(apgcode, &rule.parse().unwrap())
}

#[test]
fn a_pattern_that_covers_too_large_an_area_is_oversized() {
    assert_eq!(apgcode_of_blocks(2, 5, 0), "xs8_33x33");
    // The limit is 40,000 cells, with a border of one cell. These two blocks cover 206x404.
    assert_eq!(apgcode_of_blocks(2, 202, 400), "ov_s8");
}

#[test]
fn a_pattern_that_needs_over_1280_characters_is_oversized() {
    // A block and the gap after it take 4 characters, so 320 blocks just fit. The number after `s`
    // is the population, which is also 4 for each block.
    assert!(apgcode_of_blocks(320, 10, 0).starts_with("xs1280_"));
    assert_eq!(apgcode_of_blocks(321, 10, 0), "ov_s1284");
}

#[test]
fn an_object_of_a_hexagonal_rule_has_the_same_code_in_every_orientation() {
    // On a hexagonal grid, two adjacent cells can lie in three directions.
    let horizontal = "2o!";
    let vertical = "o$o!";
    let diagonal = "o$bo!";
    let max_generations = 10;
    for pattern in [horizontal, vertical, diagonal] {
        let identity = identity_within(pattern, "B2/S34H", max_generations);
        assert_eq!(apgcode_of(identity), "xp2_3");
    }
}

#[test]
fn every_built_in_object_has_a_common_name_that_loads_it() {
    let max_generations = 200;
    let mut object_count = 0;
    for built_in in gol::built_ins() {
        let name = built_in.name();
        let Identity::Periodic { apgcode, .. } = identity_within(name, "Life", max_generations)
        else {
            continue;
        };
        let Some(common_name) = common_name(&apgcode, &Rule::default()) else {
            panic!("{name} is {apgcode}, which has no common name")
        };
        let reloaded = identity_within(common_name, "Life", max_generations);
        assert_eq!(apgcode_of(reloaded), apgcode);
        object_count += 1;
    }
    assert_eq!(object_count, 121);
}

#[test]
fn an_abbreviation_loads_the_same_object_as_the_full_name() {
    assert_eq!(load("MWSS", "Life"), load("middleweight spaceship", "Life"));
}

#[test]
fn an_object_has_its_name_under_exactly_the_rules_in_which_it_behaves_as_in_life() {
    assert_eq!(name_under("xp2_7", "B36/S23"), Some("blinker"));
    // `xp2_111` is not the standard code, but describes the blinker's horizontal phase.
    assert_eq!(name_under("xp2_111", "B3/S23-a"), Some("blinker"));
    assert_eq!(name_under("xs4_33", "B/S3"), Some("block"));

    // This oscillator has a dead cell with six neighbours, which would be born under B36.
    let pentadecathlon = "xp15_4r4z4r4";
    assert_eq!(name_under(pentadecathlon, "B36/S23"), None);
}
