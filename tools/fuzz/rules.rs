//! Any text is refused, or is a rule whose canonical form reads back.
#![no_main]

use gol_core::RuleString;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<RuleString>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
});
