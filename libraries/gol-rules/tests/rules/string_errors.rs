//! An invalid rule string is refused, with a message that names the cause.
//!
//! `docs/rules.md` describes the notations.

use gol_core::{Error, Rule, RuleString};

use crate::helpers::rule;

/// Checks that `text` is refused with a message that contains `cause`. The text is a rule string,
/// and may end in a grid suffix.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = text.parse::<RuleString>().expect_err(text).to_string();
    assert!(message.contains(cause), "{text}: {message}");
}

#[test]
fn invalid_counts_and_letters_are_refused() {
    assert_refused("B3/S239", "9 is not a possible neighbour count");
    assert_refused("B5/S1V", "5 is not a possible neighbour count");
    assert_refused("B1a/S", "'a' is not a Hensel letter");
    assert_refused("B2-/S", "'-' is not a Hensel letter");
    assert_refused("B3é/S", "not a Hensel letter");
    assert_refused("B2a/S2m34H", "'a' is not a hexagonal letter");
    assert_refused("B2a/S1V", "not supported on the von Neumann neighbourhood");
    assert_refused("B3/S2,3", "',' cannot follow");
}

#[test]
fn a_count_that_is_listed_twice_in_conflicting_ways_is_refused() {
    assert_refused("B2-a2-c/S1", "lists 2 twice");
    assert_refused("B2a2/S1", "lists 2 twice");
    assert_refused("B3/S22a", "lists 2 twice");
}

#[test]
fn an_unsupported_family_is_named() {
    assert_refused("B45/S34L", "triangular");
    assert_refused("B2/S2HT", "tripod");
    assert_refused("B3/S23|B36/S23", "alternating");
    assert_refused("LifeInvestigator", "Investigator");
    assert_refused("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus");
}

#[test]
fn an_unknown_name_is_refused() {
    // A final `L` marks a triangular rule, but these two must not be mistaken for such rules.
    assert_refused("Sl", "is unknown");
    assert_refused("Rule30l", "is unknown");

    assert_refused("Blorp", "The supported rules are Life-like");
    assert_refused("", "unknown");
}

#[test]
fn invalid_history_rules_are_refused() {
    assert_refused(
        "B03/S23History",
        "survive when all its neighbours are alive",
    );
    assert_refused("345/2/4History", "a rule of two states");
}

#[test]
fn invalid_generations_rules_are_refused() {
    assert_refused("345/2/257", "from 2 to 256 states");
    assert_refused("345/2/1", "from 2 to 256 states");
    assert_refused("345/02/4", "has B0");
}

#[test]
fn invalid_one_dimensional_rules_are_refused() {
    assert_refused("W31", "even number");
    assert_refused("W256", "even number");
}

#[test]
fn a_map_of_the_wrong_length_is_refused() {
    // The message lists the valid lengths.
    assert_refused("MAPabc", "86 or 6");
}

#[test]
fn invalid_larger_than_life_fields_are_refused() {
    assert_refused("R501,C0,M1,S1..2,B3..4,NM", "from 1 to 500");
    assert_refused("R2,C257,M1,S1..2,B3..4,NM", "at most 256 states");
    assert_refused(
        "R2,C0,M0,S1..25,B3..4,NM",
        "25 is not a possible count (0 to 24)",
    );
    assert_refused(
        "R2,C0,M1,S1..14,B3..4,NN",
        "14 is not a possible count (0 to 13)",
    );
    assert_refused("R2,C0,M1,S4..3,B3..4,NM", "above the second");
    assert_refused("R2,C0,M2,S1..2,B3..4,NM", "M is 1");
    assert_refused("R2,C0,S1..2", "is written like");
    assert_refused("R2,C2,S1,,2,B3", "\"\" cannot be read as a number");
}

#[test]
fn invalid_or_unsupported_larger_than_life_shapes_are_refused() {
    assert_refused("R2,C2,S2,B3,NW0010003330130310333000100", "weighted");
    assert_refused("R2,C2,S2,B3,NG", "Gaussian");
    assert_refused("R2,C2,S2,B3,NL", "triangular");
    assert_refused("R2,C2,S2,B3,N@ff", "6 hexadecimal digits");
    assert_refused("R2,C2,S2,B3,NQ", "N must be followed by");
}

#[test]
fn larger_than_life_is_refused_on_a_twisted_or_shifted_grid() {
    assert_refused("5,34,45,34,58:K40,40", "only on a torus");
    assert_refused("5,34,45,34,58:T40+1,40", "only on a torus");
}

#[test]
fn invalid_grid_suffixes_are_refused() {
    assert_refused("B3/S23:S9,9", "one size");
    assert_refused("B3/S23:K0,9", "infinite");
    assert_refused("B3/S23:P9+1,9", "shift");
    assert_refused("B3/S23:T9+1,9+1", "one size");
    assert_refused("B3/S23:K8+1,8*", "twisted size");
    assert_refused("B3/S23:T2000000001", "2,000,000,000");
    assert_refused("B3/S23:Q4", "P, T, K, C or S");
}

#[test]
fn parsing_a_bare_rule_refuses_a_grid_suffix() {
    let message = "B3/S23:T32,32".parse::<Rule>().unwrap_err().to_string();
    assert!(message.contains("names the grid :T32,32"), "{message}");
}

#[test]
fn a_common_name_may_have_its_own_punctuation_but_no_other() {
    assert_eq!("conway's life".parse(), Ok(Rule::default()));
    for name in ["Conway--", "Life+", "HighLife!"] {
        assert!(name.parse::<Rule>().is_err(), "{name}");
    }
}

/// `B3/S23`, with its last digit repeated until the text has this length.
fn life_padded_to(length: usize) -> String {
    let start = "B3/S2";
    format!("{start}{}", "3".repeat(length - start.len()))
}

#[test]
fn a_rule_string_may_have_up_to_two_thousand_characters() {
    assert_eq!(life_padded_to(2000).parse(), Ok(Rule::default()));
    for length in [2001, 5000] {
        let error = life_padded_to(length).parse::<Rule>().unwrap_err();
        assert!(error.to_string().contains("2,000 characters"), "{error}");
    }
}

#[test]
fn a_custom_neighbourhood_of_range_31_is_within_the_length_limit() {
    // Each hexadecimal digit covers four of the cells around the centre.
    let side = 2 * 31 + 1;
    let digit_count = (side * side - 1) / 4;
    let text = format!("R31,C2,S2-3,B3,N@{}", "a".repeat(digit_count));
    assert_eq!(rule(&text).to_string(), text);
}

#[test]
fn a_backend_that_refuses_a_rule_names_its_family() {
    for (rule_string, family) in [
        ("B36/S23", "Life-like"),
        ("B03/S23", "B0"),
        ("B2/S13V", "von Neumann"),
        ("B02/S34H", "hexagonal"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("B2n3/S23-q", "isotropic non-totalistic"),
        ("W30", "one-dimensional"),
        ("MAPABb+6A", "MAP"),
        ("345/2/4", "Generations"),
        ("WireWorld", "many-state"),
    ] {
        let message = Error::UnsupportedRule(rule(rule_string)).to_string();
        let expected = format!("run {family} rules");
        assert!(message.contains(&expected), "{message}");
    }
}
