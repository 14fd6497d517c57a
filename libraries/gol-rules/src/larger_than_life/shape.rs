//! The shapes of Larger than Life's neighbourhoods, which a rule string gives after `N`.
//!
//! A shape is either named by one symbol, as in `NM`, or spelt out cell by cell, as in `N@5a`. Its
//! size comes from the rule's *range*, which is how far it reaches along each axis. An *offset*
//! `(dx, dy)` is the cell `dx` to the right of the centre and `dy` below it.

use std::fmt;

use super::named_shape::NamedShape;
use crate::Orientation;

/// Each hexadecimal digit of a custom shape covers four cells.
const CELLS_PER_DIGIT: usize = 4;
const HIGHEST_BIT_OF_DIGIT: u8 = 0b1000;

/// Which of the cells within range are neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum NeighbourhoodShape {
    Named(NamedShape),
    /// A list of hexadecimal digits, each from 0 to 15. The list has one bit for each cell except
    /// the centre. The cells are in reading order, and each digit is read from its highest bit.
    Custom(Vec<u8>),
}

impl NeighbourhoodShape {
    pub(super) const SQUARE: Self = Self::Named(NamedShape::Square);

    /// Reads the upper-case text that follows `N`. An error is the rest of a sentence that begins
    /// with "the rule".
    pub(super) fn parse(text: &str, range: u16) -> Result<Self, String> {
        if let Some(shape) = NamedShape::from_symbol(text) {
            return Ok(Self::Named(shape));
        }
        if let Some(kind) = unsupported_kind(text) {
            return Err(format!(
                "has a {kind} neighbourhood, which is not supported"
            ));
        }
        let Some(digits) = text.strip_prefix('@') else {
            let reason = "is not valid: N must be followed by one of M N C 2 + X * # B D H A 3, \
                or by @ and hexadecimal digits";
            return Err(reason.into());
        };
        // A final `H` only asks for the cells to be drawn as hexagons.
        let digits = digits.strip_suffix('H').unwrap_or(digits);
        Self::parse_custom(digits, range)
    }

    fn parse_custom(text: &str, range: u16) -> Result<Self, String> {
        let side = 2 * usize::from(range) + 1;
        let digit_count = (side * side - 1) / CELLS_PER_DIGIT;
        match parse_hexadecimal_digits(text) {
            Some(digits) if digits.len() == digit_count => Ok(Self::Custom(digits)),
            _ => Err(format!(
                "is not valid: at range {range}, N@ takes {digit_count} hexadecimal digits"
            )),
        }
    }

    /// Builds a custom shape from a flag for each cell but the centre, in reading order.
    fn custom_from_flags(flags: &[bool]) -> Self {
        let mut digits = vec![0; flags.len() / CELLS_PER_DIGIT];
        for (index, &is_neighbour) in flags.iter().enumerate() {
            if is_neighbour {
                digits[index / CELLS_PER_DIGIT] |= bit_within_digit(index);
            }
        }
        Self::Custom(digits)
    }

    /// Whether the shape includes an offset, which must be within range and not the centre.
    #[inline]
    pub(super) fn contains(&self, dx: i32, dy: i32, range: i32) -> bool {
        match self {
            Self::Named(shape) => shape.contains(dx, dy, range),
            Self::Custom(digits) => {
                let index = index_of_offset(dx, dy, range);
                digits[index / CELLS_PER_DIGIT] & bit_within_digit(index) != 0
            }
        }
    }

    /// The number of neighbours that the shape has at this range.
    pub(super) fn count_cells(&self, range: i32) -> u32 {
        offsets(range)
            .filter(|&(dx, dy)| self.contains(dx, dy, range))
            .count() as u32
    }

    /// The shape, rotated or reflected. If the turn changes nothing, the shape is returned as it
    /// is. Otherwise the result is a named shape if one has the right cells, and a custom shape if
    /// none has.
    pub(super) fn turned(&self, turn: Orientation, range: i32) -> Self {
        if self.turns_into(self, turn, range) {
            return self.clone();
        }
        for shape in NamedShape::ALL.map(Self::Named) {
            if self.turns_into(&shape, turn, range) {
                return shape;
            }
        }
        let flags: Vec<bool> = offsets(range)
            .map(|offset| self.contains_when_turned(offset, turn, range))
            .collect();
        Self::custom_from_flags(&flags)
    }

    /// Whether this shape, once turned, has the same cells as `other`.
    fn turns_into(&self, other: &Self, turn: Orientation, range: i32) -> bool {
        offsets(range).all(|(dx, dy)| {
            other.contains(dx, dy, range) == self.contains_when_turned((dx, dy), turn, range)
        })
    }

    fn contains_when_turned(&self, offset: (i32, i32), turn: Orientation, range: i32) -> bool {
        let (original_dx, original_dy) = turn.inverse().of_offset(offset);
        self.contains(original_dx, original_dy, range)
    }
}

/// Prints the text that follows `N` in a rule string.
impl fmt::Display for NeighbourhoodShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(shape) => f.write_str(shape.symbol()),
            Self::Custom(digits) => {
                f.write_str("@")?;
                for digit in digits {
                    write!(f, "{digit:x}")?;
                }
                Ok(())
            }
        }
    }
}

/// Names the kind of neighbourhood, if it is one that other programs have and this crate lacks.
fn unsupported_kind(text: &str) -> Option<&'static str> {
    let is_custom_triangular = text.starts_with('@') && text.ends_with('L');
    if text.starts_with('W') {
        Some("weighted")
    } else if text == "G" {
        Some("Gaussian")
    } else if text == "L" || is_custom_triangular {
        Some("triangular")
    } else {
        None
    }
}

/// The value of each digit. Returns `None` if any character is not a hexadecimal digit.
fn parse_hexadecimal_digits(text: &str) -> Option<Vec<u8>> {
    let mut digits = Vec::new();
    for symbol in text.chars() {
        digits.push(symbol.to_digit(16)? as u8);
    }
    Some(digits)
}

/// Every offset within range, except the centre, in reading order.
fn offsets(range: i32) -> impl Iterator<Item = (i32, i32)> {
    let row = move |dy| (-range..=range).map(move |dx| (dx, dy));
    (-range..=range)
        .flat_map(row)
        .filter(|&offset| offset != (0, 0))
}

/// The index at which [`offsets`] yields an offset.
#[inline]
fn index_of_offset(dx: i32, dy: i32, range: i32) -> usize {
    let side = 2 * range + 1;
    let index_in_square = ((dy + range) * side + (dx + range)) as usize;
    // The centre is left out, so each cell after it has an index that is one lower.
    let is_after_centre = dy > 0 || (dy == 0 && dx > 0);
    if is_after_centre {
        index_in_square - 1
    } else {
        index_in_square
    }
}

/// The bit that stands for the cell with this index, within the digit that covers the cell.
#[inline]
fn bit_within_digit(index: usize) -> u8 {
    HIGHEST_BIT_OF_DIGIT >> (index % CELLS_PER_DIGIT)
}
