//! Generations rules: a two-state rule, whose dying cells fade through more states.

use crate::notation;

/// The two-state rule and the number of states, from such as `345/2/4`, `B2/S34/C3H`, `g4b2s345` or
/// `MAP.../4`.
pub(crate) fn split_off_states(text: &str) -> Result<(String, u16), String> {
    fn digits_first(text: &str) -> (&str, &str) {
        text.split_at(
            text.find(|symbol: char| !symbol.is_ascii_digit())
                .unwrap_or(text.len()),
        )
    }
    let before = text
        .strip_prefix(['g', 'G'])
        .map(digits_first)
        .filter(|(_, rule)| rule.starts_with(['b', 'B']));
    let after = text.rsplit_once('/').and_then(|(rule, last)| {
        let (states, neighbourhood) = digits_first(last.trim_start_matches(['c', 'C', 'g', 'G']));
        let is_whole = match notation::after_map(rule) {
            Some(table) => notation::is_a_maps_length(table),
            None => rule.contains('/') || (rule.contains(['b', 'B']) && rule.contains(['s', 'S'])),
        };
        let is_last = ["", "h", "v"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(neighbourhood));
        (is_whole && is_last).then(|| (states, format!("{rule}{neighbourhood}")))
    });
    let is_map = notation::after_map(text).is_some_and(notation::is_a_maps_length);
    match before
        .map(|(states, rule)| (states, rule.into()))
        .or(after)
        .filter(|(states, _)| !states.is_empty())
    {
        Some((states, rule)) if !is_map => match states.parse() {
            Ok(states @ 2..=256) => Ok((rule, states)),
            _ => Err(format!(
                "is not valid: a Generations rule has from 2 to 256 states, and not {states}"
            )),
        },
        _ => Ok((text.into(), 2)),
    }
}
