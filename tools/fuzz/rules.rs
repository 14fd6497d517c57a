//! Fuzzes the parser of rule strings, such as `B3/S23`. Any text must be either rejected, or parsed
//! into a rule that is the same after it has been printed and parsed again.
#![no_main]

use gol_core::RuleString;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<RuleString>() {
        let printed = rule.to_string();
        assert_eq!(printed.parse(), Ok(rule));
    }
});
