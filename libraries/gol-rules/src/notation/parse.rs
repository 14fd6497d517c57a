//! Reads the rule string of a two-state rule, such as `B3/S23`, `W30` or `MAPABb+6A`.
//!
//! Each error is a phrase such as "is unknown", which the caller puts after "the rule …".

use super::map::{self, HexagonalMap};
use super::{SUPPORTED_NOTATIONS, counts, wolfram};
use crate::neighbourhood::{CENTRE_MASK, HEXAGONAL_MASK, MOORE_MASK, VON_NEUMANN_MASK};
use crate::{CellState, RuleTable};

/// What the rule string of a two-state rule says.
pub(crate) struct ParsedTable {
    pub(crate) table: RuleTable,
    /// The cells that the rule string treats as neighbours, with one bit for each. See
    /// [`crate::neighbourhood`].
    pub(crate) neighbour_mask: u16,
}

/// Reads a rule string that has no whitespace in it. `hexagonal_map` says whether to accept a `MAP`
/// rule with six neighbours.
pub(crate) fn parse(text: &str, hexagonal_map: HexagonalMap) -> Result<ParsedTable, String> {
    // A `MAP` rule is in base64, which is case-sensitive, so it is read before the case is lowered.
    if let Some(encoded) = map::strip_prefix(text) {
        let (table, neighbour_mask) = map::parse(encoded, hexagonal_map)?;
        return Ok(ParsedTable {
            table,
            neighbour_mask,
        });
    }
    let text = text.to_ascii_lowercase();
    if let Some(rule_number) = text.strip_prefix('w')
        && starts_with_digit(rule_number)
    {
        return Ok(ParsedTable {
            table: wolfram::parse(rule_number)?,
            neighbour_mask: MOORE_MASK,
        });
    }
    parse_birth_and_survival(&text)
}

/// Reads a rule such as `b3/s23` or `b2/s34h`, in lower case.
fn parse_birth_and_survival(text: &str) -> Result<ParsedTable, String> {
    let (counts_text, neighbour_mask) = split_off_neighbourhood(text);
    let Some((birth_list, survival_list)) = split_birth_and_survival(counts_text) else {
        return Err(format!("is unknown. {SUPPORTED_NOTATIONS}"));
    };
    let is_born = counts::parse(birth_list, neighbour_mask)?;
    let survives = counts::parse(survival_list, neighbour_mask)?;

    let table = RuleTable::from_fn(|neighbourhood| {
        let centre_is_alive = neighbourhood & CENTRE_MASK != 0;
        let arrangement = usize::from(neighbourhood & neighbour_mask);
        if centre_is_alive {
            CellState::from(survives[arrangement])
        } else {
            CellState::from(is_born[arrangement])
        }
    });
    Ok(ParsedTable {
        table,
        neighbour_mask,
    })
}

/// Removes a final `h` or `v`, which chooses the neighbourhood. Returns the remaining text, and the
/// mask of the neighbours.
fn split_off_neighbourhood(text: &str) -> (&str, u16) {
    if let Some(rest) = text.strip_suffix('h') {
        (rest, HEXAGONAL_MASK)
    } else if let Some(rest) = text.strip_suffix('v') {
        (rest, VON_NEUMANN_MASK)
    } else {
        (text, MOORE_MASK)
    }
}

/// Splits a lower-case rule into its list of birth counts and its list of survival counts. Each of
/// `b3/s23`, `s23b3` and `23/3` gives `("3", "23")`.
///
/// Returns `None` if the text looks like a word rather than a rule.
pub(crate) fn split_birth_and_survival(text: &str) -> Option<(&str, &str)> {
    let (first, second) = split_in_two(text)?;
    // If neither part has its letter, survival comes first.
    let birth_is_first = first.starts_with('b') || second.starts_with('s');
    let (birth_part, survival_part) = if birth_is_first {
        (first, second)
    } else {
        (second, first)
    };
    let birth_list = birth_part.strip_prefix('b').unwrap_or(birth_part);
    let survival_list = survival_part.strip_prefix('s').unwrap_or(survival_part);

    if looks_like_counts(birth_list) && looks_like_counts(survival_list) {
        Some((birth_list, survival_list))
    } else {
        None
    }
}

/// Splits a rule at its `/` or `_`. A rule with neither is split before its second part's letter,
/// so `b3s23` gives `("b3", "s23")`.
fn split_in_two(text: &str) -> Option<(&str, &str)> {
    if let Some(parts) = text.split_once(['/', '_']) {
        return Some(parts);
    }
    let second_letter = match text.chars().next() {
        Some('b') => 's',
        Some('s') => 'b',
        _ => return None,
    };
    let second_start = text.find(second_letter).unwrap_or(text.len());
    Some(text.split_at(second_start))
}

fn looks_like_counts(text: &str) -> bool {
    text.is_empty() || starts_with_digit(text)
}

/// Whether the first character of the text is an ASCII digit.
pub(crate) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}
