//! A rule file as a whole: its name, its size, and the text that a rule keeps.

use gol_core::Rule;

use crate::helpers::{TABLE_SETTINGS, rule_from_file};

const MAX_FILE_BYTES: usize = 16 * 1024 * 1024;

/// Conway's rule as a table. Each row is a cell, its eight neighbours in any order, and its next
/// state. The rows are for birth, survival and death. The last row needs eight variables, because a
/// variable that is used twice must have the same value both times.
const LIFE_AS_TABLE: &str = "\
n_states:2
neighborhood:Moore
symmetries:permute
var a={0,1}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
0,1,1,1,0,0,0,0,0,1
1,1,1,a,0,0,0,0,0,1
1,a,b,c,d,e,f,g,h,0";

#[test]
fn a_file_that_defines_life_has_the_same_table_as_life_but_keeps_its_own_name() {
    let rule = Rule::from_rule_file("Mine", LIFE_AS_TABLE).unwrap();
    assert_eq!(rule.as_table(), Rule::default().as_table());
    assert_eq!(rule.to_string(), "Mine");
}

#[test]
fn the_text_that_a_rule_keeps_reads_back_as_the_same_rule() {
    let rule = Rule::from_rule_file("Mine", LIFE_AS_TABLE).unwrap();
    let read_back = Rule::from_rule_file("Mine", rule.rule_file().unwrap());
    assert_eq!(read_back, Ok(rule));
}

#[test]
fn a_second_rule_in_the_text_is_ignored() {
    let first = format!("@RULE Test\n@TABLE\n{TABLE_SETTINGS}");
    let second = " @RULE Other\nWords\n@COLORS\n1 2 3 4";
    let rule = rule_from_file(&format!("{first}{second}"));

    assert_eq!(rule.rule_file(), Some(first.as_str()));
    let default_colour_of_state_1 = [255, 0, 0];
    assert_eq!(rule.colours().unwrap()[1], default_colour_of_state_1);
}

#[test]
fn a_byte_order_mark_does_not_change_whether_a_file_defines_a_rule() {
    let only_colours = "@COLORS\n1 1 2 3";
    let only_description = "@RULE HighLife\nWords";
    let table = format!("@TABLE\n{TABLE_SETTINGS}{only_colours}");
    for (text, has_definition) in [
        (only_colours, false),
        (only_description, false),
        (&table, true),
        (TABLE_SETTINGS, true),
    ] {
        let with_mark = format!("\u{feff}{text}");
        assert_eq!(Rule::file_has_definition(text), has_definition, "{text}");
        assert_eq!(
            Rule::file_has_definition(&with_mark),
            has_definition,
            "{text}"
        );

        let rule = Rule::from_rule_file("HighLife", &with_mark).unwrap();
        assert_eq!(rule.is_defined_by_file(), has_definition, "{text}");
    }
}

fn is_valid_name(name: &str) -> bool {
    Rule::from_rule_file(name, TABLE_SETTINGS).is_ok()
}

#[test]
fn a_name_has_from_1_to_200_bytes() {
    assert!(!is_valid_name(""));
    assert!(is_valid_name(&"x".repeat(200)));
    assert!(!is_valid_name(&"x".repeat(201)));
}

#[test]
fn a_name_has_no_whitespace_colon_or_control_character() {
    for name in ["two words", "Two\nlines", "a:b", "bell\u{7}"] {
        assert!(!is_valid_name(name), "{name:?}");
    }
}

#[test]
fn a_file_of_exactly_16_mib_is_read() {
    // One long comment, which starts with `#`, fills the rest of the file.
    let mut text = format!("{TABLE_SETTINGS}#");
    let comment_length = MAX_FILE_BYTES - text.len();
    text.push_str(&"x".repeat(comment_length));
    assert!(Rule::from_rule_file("Test", &text).is_ok());
}

#[test]
fn a_file_of_more_than_16_mib_is_refused() {
    let text = " ".repeat(MAX_FILE_BYTES + 1);
    let error = Rule::from_rule_file("Test", &text).unwrap_err();
    assert!(error.to_string().contains("16 MiB"), "{error}");
}
