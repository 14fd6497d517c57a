//! An invalid rule file is refused, with the number of the faulty line and a message that names the
//! cause.

use gol_core::Rule;

use crate::helpers::TABLE_SETTINGS;

/// A valid tree. Lines 5 to 9 are its nodes 0 to 4. Each has a level and then two entries, which
/// are states on level 1 and node numbers on the higher levels.
const TREE: &str = "\
@TREE
num_states=2
num_neighbors=4
num_nodes=5
1 0 1
2 0 0
3 1 1
4 2 2
5 3 3";

/// A table of four states and four neighbours, in which `lines` starts at line 4. A row of such a
/// table has six entries: the cell, its neighbours, and its next state.
fn table_with(lines: &str) -> String {
    format!("{TABLE_SETTINGS}{lines}")
}

/// Checks that a file is refused at this line, with a message that contains `cause`.
#[track_caller]
fn assert_refused_at_line(line_number: usize, text: &str, cause: &str) {
    let error = Rule::from_rule_file("Test", text).expect_err(cause);
    assert_eq!(error.line(), Some(line_number), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn a_row_of_the_wrong_length_is_refused() {
    let too_short = table_with("0,1,0,0,0");
    assert_refused_at_line(4, &too_short, "has 6 entries, and this has 5");

    let for_eight_neighbours = table_with("0,1,0,0,0,0,0,0,0,1");
    assert_refused_at_line(4, &for_eight_neighbours, "has 6 entries, and this has 10");

    let without_commas = table_with("0100010000");
    assert_refused_at_line(4, &without_commas, "has 6 entries, and this has 10");
}

#[test]
fn too_few_digits_for_a_row_are_read_as_one_state() {
    // Without commas, a row needs six digits.
    assert_refused_at_line(4, &table_with("01000"), "state 1000");
}

#[test]
fn a_row_with_an_unknown_state_or_variable_is_refused() {
    let after_blank_line = table_with("\n0,1,0,0,0,4");
    assert_refused_at_line(5, &after_blank_line, "state 4, and the rule has only 4");

    let undefined = table_with("0,x,0,0,0,1");
    assert_refused_at_line(4, &undefined, "\"x\" is neither a state nor a variable");
}

#[test]
fn a_variable_that_is_only_the_next_state_is_refused() {
    let text = table_with("var a={1,2}\n0,1,0,0,0,a");
    assert_refused_at_line(5, &text, "not among the inputs");
}

#[test]
fn an_empty_variable_is_refused() {
    let example_in_message = "var a={0,1,2}";
    assert_refused_at_line(4, &table_with("var a={}"), example_in_message);
}

#[test]
fn a_setting_cannot_change_after_the_first_row() {
    let new_neighbourhood = table_with("010001\nneighborhood:Moore");
    assert_refused_at_line(5, &new_neighbourhood, "cannot change");

    let new_state_count = table_with("010001\nn_states:3");
    assert_refused_at_line(5, &new_state_count, "cannot change");
}

#[test]
fn an_invalid_table_setting_is_refused() {
    let too_many_states = TABLE_SETTINGS.replace("n_states:4", "n_states:257");
    assert_refused_at_line(1, &too_many_states, "from 2 to 256 states");

    let unknown_neighbourhood = TABLE_SETTINGS.replace("vonNeumann", "Margolus");
    assert_refused_at_line(2, &unknown_neighbourhood, "not vonNeumann, Moore");

    let impossible_symmetry = TABLE_SETTINGS.replace("rotate4", "rotate8");
    assert_refused_at_line(3, &impossible_symmetry, "not a symmetry of vonNeumann");
}

#[test]
fn a_row_before_the_settings_are_complete_is_refused() {
    let text = "@RULE Test\n@TABLE\nn_states:2\n010001";
    assert_refused_at_line(4, text, "must set neighborhood");
}

#[test]
fn a_table_of_more_than_250_000_rows_is_refused() {
    let text = table_with(&"010001\n".repeat(250_001));
    assert_refused_at_line(250_004, &text, "250,000");
}

#[test]
fn a_table_under_a_misspelt_heading_is_refused() {
    let text = format!("@TABEL\n{TABLE_SETTINGS}");
    assert_refused_at_line(2, &text, "no @TABLE or @TREE above");
}

#[test]
fn a_file_that_only_colours_an_unknown_rule_is_refused() {
    assert_refused_at_line(1, "@RULE Test\n@COLORS\n1 0 0 0", "no @TABLE or @TREE");
}

#[test]
fn a_colour_that_is_out_of_range_is_refused() {
    let text = format!("@TABLE\n{TABLE_SETTINGS}@COLORS\n1 257 0 0");
    assert_refused_at_line(6, &text, "from 0 to 255");
}

/// The tests below each break this tree in one way.
#[test]
fn the_unbroken_tree_is_valid() {
    assert!(Rule::from_rule_file("Test", TREE).is_ok());
}

#[test]
fn an_invalid_or_missing_tree_setting_is_refused() {
    let six_neighbours = TREE.replace("num_neighbors=4", "num_neighbors=6");
    assert_refused_at_line(3, &six_neighbours, "4 or 8 neighbours");

    let wrong_node_count = TREE.replace("num_nodes=5", "num_nodes=99999999999");
    assert_refused_at_line(4, &wrong_node_count, "the tree has 5");

    let no_node_count = TREE.replace("num_nodes=5\n", "");
    assert_refused_at_line(4, &no_node_count, "must set num_nodes");
}

#[test]
fn an_invalid_node_is_refused() {
    let unknown_state = TREE.replace("1 0 1", "1 0 2");
    assert_refused_at_line(5, &unknown_state, "state 2");

    let refers_to_itself = TREE.replace("2 0 0", "2 0 1");
    assert_refused_at_line(6, &refers_to_itself, "node 1 before it is defined");

    let missing_entry = TREE.replace("3 1 1", "3 1");
    assert_refused_at_line(7, &missing_entry, "2 entries");

    let skips_a_level = TREE.replace("4 2 2", "4 2 1");
    assert_refused_at_line(8, &skips_a_level, "level 2, but must be on level 3");

    let root_too_low = TREE.replace("5 3 3", "4 2 2");
    assert_refused_at_line(9, &root_too_low, "the root");
}
