//! Every way to write a rule, and its grid suffix, prints in one canonical form.
//!
//! `docs/rules.md` describes the notations.

use gol_core::{CellState, Rule, RuleTable};

use crate::helpers::canonical;

/// Checks that each spelling prints as `expected`, and that `expected` itself does too.
#[track_caller]
fn assert_all_print_as(expected: &str, spellings: &[&str]) {
    for spelling in spellings {
        assert_eq!(canonical(spelling), expected, "{spelling}");
    }
    assert_eq!(canonical(expected), expected);
}

#[test]
fn every_spelling_of_life_prints_as_b3_s23() {
    let life_as_map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for life in [
        "b3/s23",
        "S23/B3",
        "B3S23",
        "s23b3",
        "B3/23",
        "B33/S32",
        "23/3",
        "B3 / S2 3",
        "Conway's Life",
        life_as_map,
    ] {
        assert_eq!(canonical(life), "B3/S23");
    }
}

#[test]
fn two_state_rules_print_with_birth_first_and_the_fewest_letters() {
    for (text, expected) in [
        ("3/23", "B23/S3"),
        ("/2", "B2/S"),
        ("B3", "B3/S"),
        ("S23", "B/S23"),
        ("Day & Night", "B3678/S34678"),
        ("b2/s34h", "B2/S34H"),
        ("13/2v", "B2/S13V"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("B4-qjrtwz_S", "B4aceikny/S"),
        ("B2cekain/S1ce", "B2/S1"),
    ] {
        assert_eq!(canonical(text), expected);
    }
}

#[test]
fn letters_for_one_count_may_be_listed_in_parts() {
    assert_eq!(canonical("B2a2c/S1"), "B2ac/S1");
}

#[test]
fn grid_suffixes_print_in_canonical_form() {
    for (text, expected) in [
        ("B3/S23:t30", "B3/S23:T30,30"),
        // A shift of 35 along a side of 30 is a shift of 5.
        ("B3/S23:T30+35,20", "B3/S23:T30+5,20"),
        ("B3/S23:T30,20-2", "B3/S23:T30,20-2"),
        // A star marks the pair of edges that is reversed. By default it follows the second number.
        ("B3/S23:K30,20", "B3/S23:K30,20*"),
        // A Klein bottle's shift is at most 1, and a side of odd length has none.
        ("B3/S23:K30*+7,20", "B3/S23:K30*+1,20"),
        ("B3/S23:K31*+1,20", "B3/S23:K31*,20"),
        ("B3/S23:T0,20", "B3/S23:T0,20"),
        ("B3/S23:S9", "B3/S23:S9"),
    ] {
        assert_eq!(canonical(text), expected);
    }
}

#[test]
fn a_grid_suffix_with_no_size_is_dropped() {
    for text in ["B3/S23:T0,0", "B3/S23:", "B3/S23:T", "B3/S23:K"] {
        assert_eq!(canonical(text), "B3/S23");
    }
}

#[test]
fn generations_rules_print_as_survival_birth_and_states() {
    assert_all_print_as(
        "345/2/4",
        &[
            "B2/S345/4",
            "s345/b2/4",
            "B2/345/4",
            "B2/S345/C4",
            "B2/S345/G4",
            "g4b2s345",
            "B2S345/4",
            "StarWars",
        ],
    );
    assert_all_print_as("/2/3", &["B2/S/3", "Brian's-Brain"]);
    assert_eq!(canonical("//3"), "//3");
    // Survival on 2 neighbours, birth on 1 or 3, and twenty-one states. The `V`, for the von
    // Neumann neighbourhood, goes last.
    assert_all_print_as("2/13/21V", &["2/13V/21", "b13/s2/21v", "g21b13s2v"]);
    // `2-a` is shorter than listing the other five letters.
    assert_all_print_as("2-a/3/5", &["B3/S2cekin/5"]);
    // A map loses its base64 padding. The `/4` after its six digits is the number of states.
    assert_all_print_as("MAPABb+6A/4", &["MAPABb+6A==/4"]);
}

#[test]
fn a_generations_rule_with_two_states_prints_as_a_two_state_rule() {
    for (text, expected) in [
        ("B3/S23/2", "B3/S23"),
        ("23/36/2", "B36/S23"),
        ("B36/S23/C2:T8,8", "B36/S23:T8,8"),
        ("g2b36s23", "B36/S23"),
        ("B2/S34/2H", "B2/S34H"),
        // With only one slash, the 2 is a birth count and not a number of states.
        ("/2", "B2/S"),
    ] {
        assert_eq!(canonical(text), expected);
    }
}

#[test]
fn a_map_may_end_in_what_looks_like_a_number_of_states() {
    // This map needs six base64 digits, so `/4` is part of the map and not a number of states. The
    // `4` prints as `w`, because the two differ only in bits that lie past the end of the table.
    assert_all_print_as("MAPABb+/w", &["MAPABb+/4"]);
}

#[test]
fn history_and_super_rules_print_in_canonical_form() {
    assert_all_print_as(
        "LifeHistory",
        &[
            "lifehistory",
            "B3/S23History",
            "b3s23history",
            "23/3History",
        ],
    );
    assert_all_print_as(
        "B36/S23Super:T9,9",
        &["HighLifeSuper:t9", "B36/S23super:T9,9"],
    );
    assert_eq!(canonical("B/SVHistory"), "B/SVHistory");
}

#[test]
fn hexagonal_letters_print_in_canonical_form() {
    // A count of 2 or 4 has the letters `o`, `m` and `p`. So `2-mp` is `2o`, and `4omp` is `4`.
    assert_all_print_as("B2o/S2m34H", &["b2-mp/s2-op34h"]);
    assert_all_print_as("B2om3op/S4H", &["B2mo3-m/S4ompH"]);
}

#[test]
fn a_one_dimensional_rule_prints_without_leading_zeros() {
    assert_all_print_as("W30", &["w030"]);
}

#[test]
fn rules_that_have_only_a_name_print_their_usual_name() {
    assert_all_print_as("WireWorld", &["wireworld", "Wire-World"]);
    assert_all_print_as("JvN29", &["jvn29", "JvN-29"]);
    assert_all_print_as("Nobili32", &["NOBILI32", "JvN-32"]);
    assert_all_print_as("Hutton32", &["hutton32", "modJvN-32"]);
}

#[test]
fn larger_than_life_rules_print_in_canonical_form() {
    // In Golly's notation, two states print as `C0`.
    assert_all_print_as(
        "R5,C0,M1,S34..58,B34..45,NM",
        &[
            "5,34,45,34,58",
            "r5,c2,m1,s34..58,b34..45,nm",
            "R5,C1,M1,S34..58,B34..45",
        ],
    );
    // The range is 5, so a side of the grid that is shorter than 10 is lengthened to 10.
    assert_all_print_as(
        "R5,C0,M1,S34..58,B34..45,NM:P10,30",
        &["5,34,45,34,58:P0,30", "5,34,45,34,58:P3,30"],
    );
    // In the notation with lists, two states print as `C2`, and overlapping counts are merged.
    assert_all_print_as(
        "R3,C2,S0,7-12,B8,20-27,N2",
        &["R3,C0,S9-12,0,7..9,B8,20-26,27,N2"],
    );
    // Counts are sorted.
    assert_all_print_as("R2,C2,S1,3,B4", &["R2,C2,S3,1,B4"]);
    // `NM`, the Moore neighbourhood, is the default and is left out.
    assert_all_print_as("R2,C5,S,B", &["R2,C5,S,B,NM"]);
    // Hexadecimal digits print in lower case, and a final `H` is dropped.
    assert_all_print_as(
        "R1,C2,S2,B1,N@5a",
        &["R1,C2,S2,B1,N@5A", "R1,C2,S2,B1,N@5aH"],
    );
}

/// A rule with no regular structure, which depends only on the cells in `relevant_cells`. That mask
/// has a bit for each of the 3x3 cells.
fn irregular_rule(relevant_cells: u16, seed: u64) -> Rule {
    Rule::from(RuleTable::from_fn(|neighbourhood| {
        // The constants are arbitrary.
        let scrambled = (u64::from(neighbourhood & relevant_cells) + seed).pow(5) % 7;
        CellState::from(scrambled < 3)
    }))
}

#[test]
fn an_irregular_rule_prints_as_a_map_that_reads_back() {
    let all_nine_cells = 0b111_111_111;
    let centre_and_four_neighbours = 0b010_111_010;
    // A map is "MAP" and then its table in base64: 86 digits for nine cells, or 6 for five cells.
    for (relevant_cells, seed, expected_length) in [
        (all_nine_cells, 3, 89),
        (all_nine_cells, 11, 89),
        (centre_and_four_neighbours, 5, 9),
        (centre_and_four_neighbours, 7, 9),
    ] {
        let rule = irregular_rule(relevant_cells, seed);
        assert_eq!(rule.to_string().len(), expected_length);

        let with_base64_padding = format!("{rule}==");
        assert_eq!(with_base64_padding.parse(), Ok(rule));
    }
}
