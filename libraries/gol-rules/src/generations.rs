//! Finds the number of states in the rule string of a Generations rule.
//!
//! A *Generations* rule is a two-state rule with extra states, through which a dying cell fades.
//! Its rule string is that of the two-state rule, with the number of states added:
//!
//! | Rule string | Two-state rule | States |
//! |---|---|---|
//! | `345/2/4` | `345/2` | 4 |
//! | `B2/S34/C3H` | `B2/S34H` | 3 |
//! | `g4b2s345` | `b2s345` | 4 |
//! | `MAPABb+6A/4` | `MAPABb+6A` | 4 |

use crate::cell::MAX_STATE_COUNT;
use crate::notation::map;

/// Splits a rule string into its two-state rule and its number of states. The number is 2 if the
/// string does not give one.
///
/// An error is the rest of a sentence that begins with "the rule".
pub(crate) fn split_off_state_count(text: &str) -> Result<(String, u16), String> {
    let Some((two_state_rule, digits)) = find_state_count(text) else {
        return Ok((text.to_owned(), 2));
    };
    match digits.parse() {
        Ok(state_count @ 2..=MAX_STATE_COUNT) => Ok((two_state_rule, state_count)),
        _ => Err(format!(
            "is not valid: a Generations rule has from 2 to 256 states, and not {digits}"
        )),
    }
}

/// Returns the two-state rule and the digits of the number of states, if the text has that number.
fn find_state_count(text: &str) -> Option<(String, &str)> {
    // A MAP rule is a table in base64, where `/` is a digit. So a MAP with nothing added can end in
    // what looks like a number of states.
    let is_whole_map = map::strip_prefix(text).is_some_and(map::has_valid_length);
    if is_whole_map {
        return None;
    }
    let (two_state_rule, digits) =
        split_count_at_start(text).or_else(|| split_count_at_end(text))?;
    if digits.is_empty() {
        return None;
    }
    Some((two_state_rule, digits))
}

/// Splits a rule such as `g4b2s345` into `b2s345` and `4`.
fn split_count_at_start(text: &str) -> Option<(String, &str)> {
    let after_prefix = text.strip_prefix(['g', 'G'])?;
    let (digits, two_state_rule) = split_leading_digits(after_prefix);
    if !two_state_rule.starts_with(['b', 'B']) {
        return None;
    }
    Some((two_state_rule.to_owned(), digits))
}

/// Splits a rule such as `B2/S34/C3H` into `B2/S34H` and `3`.
fn split_count_at_end(text: &str) -> Option<(String, &str)> {
    let (rule, last_field) = text.rsplit_once('/')?;
    let last_field = last_field.trim_start_matches(['c', 'C', 'g', 'G']);
    let (digits, suffix) = split_leading_digits(last_field);

    let suffix_is_valid = matches!(suffix, "" | "h" | "H" | "v" | "V");
    if !suffix_is_valid || !is_whole_two_state_rule(rule) {
        return None;
    }
    Some((format!("{rule}{suffix}"), digits))
}

/// Whether the text is a whole MAP, or has both a birth part and a survival part. This is how the
/// `4` in `345/2/4` is known to be a number of states, while the `3` in `23/3` is a birth count.
fn is_whole_two_state_rule(text: &str) -> bool {
    if let Some(encoded) = map::strip_prefix(text) {
        return map::has_valid_length(encoded);
    }
    let has_both_letters = text.contains(['b', 'B']) && text.contains(['s', 'S']);
    text.contains('/') || has_both_letters
}

/// Splits a text into the digits that it starts with, which may be none, and the rest.
fn split_leading_digits(text: &str) -> (&str, &str) {
    let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
    text.split_at(digit_count)
}
