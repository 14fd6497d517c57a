//! The colours of a rule's states: the defaults, and those from a rule file's `@COLORS` section.

use gol_core::{Orientation, Rule};

use crate::helpers::{TABLE_SETTINGS, rule, rule_from_file};

const GREY: [u8; 3] = [48, 48, 48];
const RED: [u8; 3] = [255, 0, 0];
const ORANGE: [u8; 3] = [255, 127, 0];
const YELLOW: [u8; 3] = [255, 255, 0];
const WHITE: [u8; 3] = [255, 255, 255];

#[test]
fn a_two_state_rule_has_no_colours() {
    assert_eq!(Rule::default().colours(), None);
}

#[test]
fn by_default_a_table_goes_from_red_to_yellow() {
    let colours = rule_from_file(TABLE_SETTINGS).colours().unwrap();
    assert_eq!(colours, [GREY, RED, ORANGE, YELLOW]);
}

#[test]
fn by_default_larger_than_life_goes_from_yellow_to_red() {
    let colours = rule("R2,C3,M0,S1..2,B3..4,NM").colours().unwrap();
    assert_eq!(colours, [GREY, YELLOW, RED]);
}

#[test]
fn there_is_a_default_colour_for_every_state() {
    for (rule_string, state_count) in [
        ("JvN29", 29),
        ("Nobili32", 32),
        ("Hutton32", 32),
        ("LifeSuper", 26),
        ("/2/256", 256),
    ] {
        assert_eq!(rule(rule_string).colours().unwrap().len(), state_count);
    }
}

#[test]
fn colours_in_a_file_override_the_defaults() {
    let lines = [
        "@RULE Test",
        "@COLORS",
        "0 0 0 200 100 0", // Two colours, for a gradient over states 1 to 3.
        "0 1 2 3 dark",    // State 0, its colour, and a word that is ignored.
        "9 9 9 9",         // A state that the rule does not have.
        "Words",
        "@TABLE",
        TABLE_SETTINGS,
    ];
    let colours = rule_from_file(&lines.join("\n")).colours().unwrap();
    assert_eq!(colours, [[1, 2, 3], [0, 0, 0], [100, 50, 0], [200, 100, 0]]);
}

#[test]
fn a_file_with_no_table_gives_colours_to_the_rule_of_its_name() {
    // The last line gives state 3 the colour (7, 7, 256).
    let text = "@RULE WireWorld\n@COLORS\n3 7 7 256";
    let wire_world = Rule::from_rule_file("WireWorld", text).unwrap();
    // State 2 keeps its default, and 256 is read as 255.
    assert_eq!(wire_world.colours().unwrap()[2..], [WHITE, [7, 7, 255]]);
}

#[test]
fn reflecting_a_symmetric_rule_keeps_its_colours() {
    // The file gives state 1 the colour (1, 2, 3).
    let high_life = Rule::from_rule_file("HighLife", "@COLORS\n1 1 2 3").unwrap();
    let reflected = high_life.turned(Orientation::FLIP_X).unwrap();
    assert_eq!(reflected.colours().unwrap()[1], [1, 2, 3]);
}
