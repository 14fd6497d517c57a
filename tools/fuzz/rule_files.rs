//! Any text is refused, or is a rule file whose own text reads back, and whose rule gives only
//! states that it has.
#![no_main]

use gol_core::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = Rule::from_rule_file("Fuzzed", text) else {
        return;
    };
    assert_eq!(
        Rule::from_rule_file("Fuzzed", rule.rule_file().unwrap()).as_ref(),
        Ok(&rule)
    );
    let states = rule.number_of_states();
    let transition = rule.as_transition().unwrap();
    assert!(
        rule.colours()
            .is_none_or(|colours| colours.len() == usize::from(states))
    );
    for cells in text.as_bytes().array_windows::<9>().take(200) {
        assert!(
            u16::from(transition.next(cells.map(|byte| (u16::from(byte) % states) as u8))) < states
        );
    }
});
