//! Recognises the rule strings of families that this crate cannot run, so that the error can name
//! the family.

use crate::notation::{split_birth_and_survival, starts_with_digit};

/// The endings that mark a rule on a grid of triangles, as in `B45/S34L`.
const TRIANGULAR_SUFFIXES: [&str; 5] = ["l", "le", "lv", "li", "lo"];

/// The ending that marks a hexagonal rule with only three neighbours, as in `B2/S2HT`.
const TRIPOD_SUFFIX: &str = "ht";

/// Describes the unsupported family that a rule string seems to belong to, if any. The description
/// is a phrase such as "a triangular rule".
pub(crate) fn describe_family(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    let has_neighbour_counts = has_digit && split_birth_and_survival(&text).is_some();
    let has_triangular_suffix = TRIANGULAR_SUFFIXES
        .iter()
        .any(|suffix| text.ends_with(suffix));

    if text.contains('|') {
        Some("an alternating rule (two rules in turn)")
    } else if text.ends_with("investigator") {
        Some("an Investigator rule")
    } else if looks_like_margolus(&text) {
        Some("a Margolus rule (on blocks of 2x2 cells)")
    } else if has_neighbour_counts && has_triangular_suffix {
        Some("a triangular rule")
    } else if has_neighbour_counts && text.ends_with(TRIPOD_SUFFIX) {
        Some("a tripod rule")
    } else {
        None
    }
}

/// Whether the text is `m` and a list of numbers, such as `m0,8,4,3`.
fn looks_like_margolus(text: &str) -> bool {
    text.strip_prefix('m').is_some_and(starts_with_digit) && text.contains(',')
}
