//! Larger than Life: rules that count the alive cells within some range.
//!
//! In a rule string, `R` is the range, `C` the number of states, `S` and `B` the survival and birth
//! counts, and `N` the shape of the neighbourhood. `M1` means that a cell counts itself.

use gol_core::{Orientation, Rule};

use crate::helpers::{canonical, rule};

/// The symbol of each named shape, and its neighbours at range 3.
#[rustfmt::skip]
const SHAPES: [(char, [&str; 7]); 13] = [
    ('M', [
        "OOOOOOO",
        "OOOOOOO",
        "OOOOOOO",
        "OOO.OOO",
        "OOOOOOO",
        "OOOOOOO",
        "OOOOOOO",
    ]),
    ('N', [
        "...O...",
        "..OOO..",
        ".OOOOO.",
        "OOO.OOO",
        ".OOOOO.",
        "..OOO..",
        "...O...",
    ]),
    ('C', [
        "..OOO..",
        ".OOOOO.",
        "OOOOOOO",
        "OOO.OOO",
        "OOOOOOO",
        ".OOOOO.",
        "..OOO..",
    ]),
    ('2', [
        "...O...",
        ".OOOOO.",
        ".OOOOO.",
        "OOO.OOO",
        ".OOOOO.",
        ".OOOOO.",
        "...O...",
    ]),
    ('+', [
        "...O...",
        "...O...",
        "...O...",
        "OOO.OOO",
        "...O...",
        "...O...",
        "...O...",
    ]),
    ('X', [
        "O.....O",
        ".O...O.",
        "..O.O..",
        ".......",
        "..O.O..",
        ".O...O.",
        "O.....O",
    ]),
    ('*', [
        "O..O..O",
        ".O.O.O.",
        "..OOO..",
        "OOO.OOO",
        "..OOO..",
        ".O.O.O.",
        "O..O..O",
    ]),
    ('#', [
        "..O.O..",
        "..O.O..",
        "OOOOOOO",
        "..O.O..",
        "OOOOOOO",
        "..O.O..",
        "..O.O..",
    ]),
    ('B', [
        ".O.O.O.",
        "O.O.O.O",
        ".O.O.O.",
        "O.O.O.O",
        ".O.O.O.",
        "O.O.O.O",
        ".O.O.O.",
    ]),
    ('D', [
        "O.O.O.O",
        ".O.O.O.",
        "O.O.O.O",
        ".O...O.",
        "O.O.O.O",
        ".O.O.O.",
        "O.O.O.O",
    ]),
    ('H', [
        "OOOO...",
        "OOOOO..",
        "OOOOOO.",
        "OOO.OOO",
        ".OOOOOO",
        "..OOOOO",
        "...OOOO",
    ]),
    ('A', [
        "O..O...",
        ".O.O...",
        "..OO...",
        "OOO.OOO",
        "...OO..",
        "...O.O.",
        "...O..O",
    ]),
    ('3', [
        "...O...",
        "...O...",
        "...O...",
        "OOO....",
        "....O..",
        ".....O.",
        "......O",
    ]),
];

/// Draws a rule's neighbourhood in rows from the top, with `O` for each neighbour. Also checks that
/// cells just out of range are not neighbours.
fn draw_neighbourhood(rule: &Rule) -> Vec<String> {
    let range = i32::from(rule.range());
    let rule = rule.as_larger_than_life().unwrap();
    assert!(!rule.is_neighbour(range + 1, 0));
    assert!(!rule.is_neighbour(0, -range - 1));

    let mut rows = Vec::new();
    for dy in -range..=range {
        let row: String = (-range..=range)
            .map(|dx| if rule.is_neighbour(dx, dy) { 'O' } else { '.' })
            .collect();
        rows.push(row);
    }
    rows
}

#[test]
fn each_named_shape_has_its_neighbours() {
    for (symbol, picture) in SHAPES {
        let rule = rule(&format!("R3,C2,S,B,N{symbol}"));
        assert_eq!(draw_neighbourhood(&rule), picture, "{symbol}");
    }
}

/// The hexadecimal number after `N@` has a bit for each cell but the centre, in reading order. So
/// `89`, which is 1000 1001 in binary, gives the rows 100, 0_1 and 001.
#[test]
fn a_custom_shape_is_read_row_by_row() {
    #[rustfmt::skip]
    let small = [
        "O..",
        "..O",
        "..O",
    ];
    assert_eq!(draw_neighbourhood(&rule("R1,C2,S,B1,N@89")), small);

    #[rustfmt::skip]
    let large = [
        "O....",
        "O....",
        ".O.O.",
        ".....",
        "...OO",
    ];
    assert_eq!(draw_neighbourhood(&rule("R2,C2,S,B1,N@841803")), large);
}

#[test]
fn rotating_a_rule_rotates_its_custom_shape() {
    let rotated = rule("R2,C2,S,B1,N@841803").turned(Orientation::ROTATE_90);
    #[rustfmt::skip]
    let expected = [
        "...OO",
        "..O..",
        ".....",
        "O.O..",
        "O....",
    ];
    assert_eq!(draw_neighbourhood(&rotated.unwrap()), expected);
}

#[test]
fn reflecting_a_rule_reflects_its_named_shape() {
    let reflected = rule("R1,C2,S,B1,N3").turned(Orientation::FLIP_X);
    #[rustfmt::skip]
    let expected = [
        ".O.",
        "..O",
        "O..",
    ];
    assert_eq!(draw_neighbourhood(&reflected.unwrap()), expected);
}

#[test]
fn a_shape_that_a_rotation_does_not_change_keeps_its_spelling() {
    let custom = rule("R1,C2,S,B1,N@5a").turned(Orientation::ROTATE_90);
    assert_eq!(custom.unwrap().to_string(), "R1,C2,S,B1,N@5a");

    let hexagon = rule("R2,C2,S,B1,NH").turned(Orientation::ROTATE_180);
    assert_eq!(hexagon.unwrap().to_string(), "R2,C2,S,B1,NH");
}

#[test]
fn a_rule_cannot_be_reflected_if_its_rule_string_would_be_too_long() {
    // The reflected shape has no name, so it would need `N@` and, at range 45, 2,070 digits.
    assert_eq!(rule("R45,C2,S,B1,N3").turned(Orientation::FLIP_X), None);
}

#[test]
fn the_counts_leave_out_the_cell_itself_in_every_notation() {
    for text in [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R5,C0,M0,S33..57,B34..45,NM",
        "R5,C2,S33-57,B34-45",
    ] {
        let rule = rule(text);
        let larger_than_life = rule.as_larger_than_life().unwrap();
        assert_eq!(rule.range(), 5, "{text}");
        assert_eq!(larger_than_life.birth(), [34..=45], "{text}");
        assert_eq!(larger_than_life.survival(), [33..=57], "{text}");
    }
}

#[test]
fn counts_that_include_the_cell_itself_print_as_they_were_written() {
    let text = "R1,C0,M1,S0..9,B9..9,NM";
    assert_eq!(canonical(text), text);
}

#[test]
fn a_grid_side_shorter_than_twice_the_range_is_lengthened() {
    assert_eq!(
        canonical("R5,C2,S33-57,B34-45:T4,30"),
        "R5,C2,S33-57,B34-45:T10,30"
    );
}
