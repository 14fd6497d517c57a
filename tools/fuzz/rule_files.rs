//! Fuzzes the parser of rule files, which define a rule by a table or a tree of its transitions.
//! Any text must be either rejected, or parsed into a rule that is consistent with itself.
#![no_main]

use gol_core::Rule;

const RULE_NAME: &str = "Fuzzed";

/// This limit keeps the test of each input quick.
const MAX_NEIGHBOURHOODS_TO_CHECK: usize = 200;

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

fn check(text: &str) {
    let Ok(rule) = Rule::from_rule_file(RULE_NAME, text) else {
        return;
    };

    // The text that the rule keeps must parse to the same rule.
    let reparsed = Rule::from_rule_file(RULE_NAME, rule.rule_file().unwrap());
    assert_eq!(reparsed.as_ref(), Ok(&rule));

    // If the rule has colours, it must have one for each state.
    let state_count = rule.number_of_states();
    if let Some(colours) = rule.colours() {
        assert_eq!(colours.len(), usize::from(state_count));
    }

    // Every next state must be one of the rule's states. The bytes of `text` are reused as a source
    // of arbitrary neighbourhoods of 3x3 cells.
    let transition = rule.as_transition().unwrap();
    let windows = text.as_bytes().array_windows::<9>();
    for bytes in windows.take(MAX_NEIGHBOURHOODS_TO_CHECK) {
        let neighbourhood = bytes.map(|byte| (u16::from(byte) % state_count) as u8);
        let next_state = transition.next(neighbourhood);
        assert!(u16::from(next_state) < state_count);
    }
}
