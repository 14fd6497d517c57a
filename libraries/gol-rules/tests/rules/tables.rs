//! What the `@TABLE` of a rule file means.
//!
//! A row of a table lists a cell, its neighbours clockwise from the north, and its next state. The
//! tests list cells in the same order. `var a={1,2}` defines a variable that matches either state.

use gol_core::Orientation;

use crate::helpers::{TABLE_SETTINGS, rule_from_file};

// For each cell that a row of a table lists, its position in the 3x3 square:
//
//     0 1 2
//     3 4 5
//     6 7 8
const POSITIONS_WITH_4_NEIGHBOURS: &[usize] = &[4, 1, 5, 7, 3];
const POSITIONS_WITH_8_NEIGHBOURS: &[usize] = &[4, 1, 2, 5, 8, 7, 6, 3, 0];

/// The next state that a table gives to a cell with four or eight neighbours.
fn next_state(table: &str, cells: &[u8]) -> u8 {
    let positions = match cells.len() {
        5 => POSITIONS_WITH_4_NEIGHBOURS,
        _ => POSITIONS_WITH_8_NEIGHBOURS,
    };
    let mut reading_order = [0; 9];
    for (&position, &state) in positions.iter().zip(cells) {
        reading_order[position] = state;
    }
    let transition = rule_from_file(table).as_transition().unwrap();
    transition.next(reading_order)
}

/// Makes a table from `lines`, and checks the next state that it gives for `cells`. The table has
/// four states, four neighbours and the symmetry `rotate4`. In every use, `expected` is the state
/// that Golly gives.
#[track_caller]
fn assert_next_state(lines: &[&str], cells: [u8; 5], expected: u8) {
    let table = format!("{TABLE_SETTINGS}{}", lines.join("\n"));
    assert_eq!(next_state(&table, &cells), expected, "{lines:?}");
}

#[test]
fn rotate4_matches_a_rotation_but_not_a_reflection() {
    assert_next_state(&["0,1,2,0,0,3"], [0, 0, 1, 2, 0], 3);
    assert_next_state(&["0,1,2,0,0,3"], [0, 2, 1, 0, 0], 0);
}

#[test]
fn a_row_may_have_spaces_or_no_separators() {
    assert_next_state(&["012003 # one digit for each"], [0, 1, 2, 0, 0], 3);
    assert_next_state(&["0 1 2 0 0 3 and more"], [0, 1, 2, 0, 0], 3);
}

#[test]
fn text_after_a_row_is_ignored() {
    assert_next_state(&["0,1,0,0,0,3,0"], [0, 1, 0, 0, 0], 3);
    assert_next_state(&["0,1,0,0,0,3 where a=b"], [0, 1, 0, 0, 0], 3);
}

#[test]
fn the_first_row_that_matches_wins() {
    assert_next_state(&["0,1,0,0,0,2", "0,1,0,0,0,3"], [0, 1, 0, 0, 0], 2);
}

#[test]
fn a_cell_that_matches_no_row_stays_as_it_is() {
    assert_next_state(&["1,1,0,0,0,2"], [3, 1, 0, 0, 0], 3);
}

#[test]
fn a_variable_has_the_same_value_throughout_one_row() {
    assert_next_state(&["var a={1,2}", "0,a,0,a,0,3"], [0, 1, 0, 2, 0], 0);
}

#[test]
fn a_variable_may_be_defined_by_another() {
    let lines = ["var a={1,2}", "var b={a}", "0,a,0,b,0,b"];
    assert_next_state(&lines, [0, 1, 0, 1, 0], 1);
}

/// The row can match with `a` as 1 and `b` as 2, or the other way round, and its result is `a`. The
/// name `b` sorts last, so the winning match is the one in which `b` has the value that its `var`
/// line lists first.
#[test]
fn the_variable_whose_name_sorts_last_changes_slowest() {
    let cells = [3, 1, 1, 2, 2];
    assert_next_state(&["var a={1,2}", "var b={1,2}", "3,a,a,b,b,a"], cells, 2);
    assert_next_state(&["var a={2,1}", "var b={2,1}", "3,a,a,b,b,a"], cells, 1);
}

#[test]
fn a_variable_needs_no_equals_sign() {
    assert_next_state(&["var a{1,2}", "0,a,0,0,0,a"], [0, 2, 0, 0, 0], 2);
}

#[test]
fn a_variable_named_by_a_number_hides_that_state() {
    assert_next_state(&["var 1={2,3}", "0,1,0,0,0,1"], [0, 3, 0, 0, 0], 3);
}

#[test]
fn redefining_a_variable_affects_only_later_rows() {
    let lines = ["var a={1}", "0,a,0,0,0,a", "var a={2}", "0,a,0,0,0,3"];
    assert_next_state(&lines, [0, 2, 0, 0, 0], 3);
}

#[test]
fn the_neighbourhood_may_change_before_the_first_row_and_be_repeated_after_it() {
    let lines = [
        "neighborhood:Moore",
        "neighborhood:vonNeumann",
        "010003",
        "neighborhood:vonNeumann",
    ];
    assert_next_state(&lines, [0, 1, 0, 0, 0], 3);
}

#[test]
fn the_last_symmetry_applies_to_the_whole_table() {
    assert_next_state(&["0,1,2,0,0,3", "symmetries:none"], [0, 0, 1, 2, 0], 0);
}

/// Expanded into single cases, this table would have more than 10^20 rows.
#[test]
fn permute_with_many_variables_is_never_expanded() {
    let all_states: Vec<String> = (0..=255).map(|state: u8| state.to_string()).collect();
    let all_states = all_states.join(",");
    let mut table = String::from("n_states:256\nneighborhood:Moore\nsymmetries:permute\n");
    for name in 'a'..='h' {
        table += &format!("var {name}={{{all_states}}}\n");
    }
    // To match the row, three neighbours must be equal (`a`), and so must two others (`b`).
    table += "0,a,a,a,b,b,c,d,e,a";

    assert_eq!(next_state(&table, &[0, 9, 200, 7, 200, 9, 1, 200, 2]), 200);
    assert_eq!(next_state(&table, &[0, 9, 200, 7, 200, 8, 1, 200, 2]), 0);
}

/// Makes a table with this symmetry and one row, which has a 1 to the north and a 2 to the
/// north-east. Lists every placement of the 1 and the 2 that the table matches.
///
/// A placement is two digits: where the 1 is, and where the 2 is. Each is counted clockwise from 0
/// in the north, so the row itself is `01`.
fn matching_placements(symmetry: &str) -> String {
    let table =
        format!("n_states:4\nneighborhood:Moore\nsymmetries:{symmetry}\n0,1,2,0,0,0,0,0,0,3");
    let mut placements = Vec::new();
    for place_of_1 in 0..8 {
        for place_of_2 in 0..8 {
            let mut cells = [0; 9];
            let neighbours = &mut cells[1..];
            neighbours[place_of_1] = 1;
            neighbours[place_of_2] = 2;
            if next_state(&table, &cells) == 3 {
                placements.push(format!("{place_of_1}{place_of_2}"));
            }
        }
    }
    placements.join(" ")
}

#[test]
fn each_symmetry_has_its_rotations_and_reflections() {
    for (symmetry, expected) in [
        ("none", "01"),
        ("reflect_horizontal", "01 07"),
        ("rotate4", "01 23 45 67"),
        ("rotate4reflect", "01 07 21 23 43 45 65 67"),
        ("rotate8", "01 12 23 34 45 56 67 70"),
    ] {
        assert_eq!(matching_placements(symmetry), expected, "{symmetry}");
    }
}

/// The rotations and reflections that leave a table unchanged. The table has just the one `row`,
/// for a cell with four neighbours.
fn turns_that_keep_table(state_count: u32, symmetry: &str, row: &str) -> Vec<Orientation> {
    let rule = rule_from_file(&format!(
        "@TABLE\nn_states:{state_count}\nneighborhood:vonNeumann\nsymmetries:{symmetry}\n{row}"
    ));
    Orientation::ALL
        .into_iter()
        .filter(|&turn| rule.turned(turn).as_ref() == Some(&rule))
        .collect()
}

/// With 200 states, there are too many neighbourhoods to try them all.
#[test]
fn a_large_table_is_unchanged_by_the_turns_that_it_declares() {
    // A cell is born with a 1 to its north and a 2 to its east.
    let row = "0,1,2,0,0,1";
    let rotations = &Orientation::ALL[..4];
    assert_eq!(turns_that_keep_table(200, "rotate4", row), rotations);
    assert_eq!(
        turns_that_keep_table(200, "rotate4reflect", row),
        Orientation::ALL
    );
}

#[test]
fn a_small_table_is_also_unchanged_by_symmetries_that_it_does_not_declare() {
    // A cell is born with only a 1 to its north.
    let row = "0,1,0,0,0,1";
    assert_eq!(
        turns_that_keep_table(3, "none", row),
        [Orientation::UPRIGHT, Orientation::FLIP_X]
    );
    assert_eq!(turns_that_keep_table(3, "rotate4", row), Orientation::ALL);
}
