//! Functions and constants that several test modules share.

use gol_core::{Rule, RuleString, RuleTable};

/// The three settings that start a rule table of four states and four neighbours.
pub(crate) const TABLE_SETTINGS: &str = "n_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

/// Parses a rule string that must be valid.
pub(crate) fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Parses the text of a rule file that must be valid, and calls the rule "Test".
pub(crate) fn rule_from_file(text: &str) -> Rule {
    Rule::from_rule_file("Test", text).unwrap_or_else(|error| panic!("{error}"))
}

/// Parses a rule string, with any grid suffix, and prints it again.
pub(crate) fn canonical(text: &str) -> String {
    let parsed: RuleString = text.parse().unwrap_or_else(|error| panic!("{error}"));
    parsed.to_string()
}

/// The 3x3 neighbourhoods, as nine-bit numbers, for which a table makes the centre cell alive.
pub(crate) fn neighbourhoods_giving_life(table: &RuleTable) -> Vec<u16> {
    (0..512)
        .filter(|&neighbourhood| table.next(neighbourhood).is_alive())
        .collect()
}
