//! Reads and writes MAP rules, such as `MAPABb+6A`, which spell out a rule's whole table.
//!
//! After `MAP` comes a string of bits in base64. There is one bit, the cell's next state, for each
//! combination of a cell and its neighbours. The combinations are in rising order of their masks
//! (see [`crate::neighbourhood`]), and each byte is filled from its highest bit. The length of the
//! text shows whether a cell has eight, six or four neighbours.
//!
//! Each error message here is worded to follow "the rule", as in "is not valid base64".

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::neighbourhood::{CENTRE_MASK, HEXAGONAL_MASK, MOORE_MASK, VON_NEUMANN_MASK, subsets_of};
use crate::{CellState, RuleTable};

const PREFIX: &str = "MAP";

/// The base64 of MAP rules, which is written without `=` padding, and read with or without it.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const HIGHEST_BIT: u8 = 0b1000_0000;

/// Whether to read a MAP on the hexagonal neighbourhood.
///
/// For a two-state rule, Golly's engines disagree on the order of the six neighbours, so such a MAP
/// is refused. Only one of its engines runs Generations rules, so there the order is not in doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HexagonalMap {
    Accept,
    Refuse,
}

/// The text after `MAP`, if the text starts with those letters in any case.
pub(crate) fn strip_prefix(text: &str) -> Option<&str> {
    let (start, encoded) = text.split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(encoded)
}

/// Whether the text after `MAP` is exactly as long as a whole table.
pub(crate) fn has_valid_length(encoded: &str) -> bool {
    neighbour_mask_for_length(unpadded_length(encoded)).is_some()
}

fn unpadded_length(encoded: &str) -> usize {
    encoded.trim_end_matches('=').len()
}

/// The mask of a cell's neighbours, in a MAP of `length` characters. Each character holds six bits.
fn neighbour_mask_for_length(length: usize) -> Option<u16> {
    match length {
        86 => Some(MOORE_MASK),      // 512 bits
        22 => Some(HEXAGONAL_MASK),  // 128 bits
        6 => Some(VON_NEUMANN_MASK), // 32 bits
        _ => None,
    }
}

/// Reads the text after `MAP`. Returns the rule's table and the mask of its neighbours.
pub(super) fn parse(
    encoded: &str,
    hexagonal_map: HexagonalMap,
) -> Result<(RuleTable, u16), String> {
    let length = unpadded_length(encoded);
    let Some(neighbour_mask) = neighbour_mask_for_length(length) else {
        return Err(format!(
            "has {length} characters after MAP, but needs 86 or 6"
        ));
    };
    if neighbour_mask == HEXAGONAL_MASK && hexagonal_map == HexagonalMap::Refuse {
        let reason = "is a hexagonal MAP, and programs disagree about the order of its cells. \
            Use the 86-character form";
        return Err(reason.into());
    }
    let bytes = BASE64
        .decode(encoded)
        .map_err(|error| format!("is not valid base64 after MAP: {error}"))?;

    let relevant_cells = neighbour_mask | CENTRE_MASK;
    let combinations: Vec<u16> = subsets_of(relevant_cells).collect();
    let table = RuleTable::from_fn(|neighbourhood| {
        let index = combinations
            .binary_search(&(neighbourhood & relevant_cells))
            .expect("every combination of the relevant cells is listed");
        let is_alive = bytes[index / 8] & (HIGHEST_BIT >> (index % 8)) != 0;
        CellState::from(is_alive)
    });
    Ok((table, neighbour_mask))
}

/// Writes a rule as a MAP that covers the cell and the neighbours in `neighbour_mask`.
pub(super) fn format(table: &RuleTable, neighbour_mask: u16) -> String {
    let combinations: Vec<u16> = subsets_of(neighbour_mask | CENTRE_MASK).collect();
    let mut bytes = vec![0; combinations.len() / 8];
    for (index, &combination) in combinations.iter().enumerate() {
        if table.next(combination).is_alive() {
            bytes[index / 8] |= HIGHEST_BIT >> (index % 8);
        }
    }
    format!("{PREFIX}{}", BASE64.encode(bytes))
}
