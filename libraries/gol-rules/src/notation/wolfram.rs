//! Reads and writes Wolfram's one-dimensional rules, such as `W30`.
//!
//! On the plane, such a rule makes a row of cells draw its own history downwards. Alive cells never
//! die. For a dead cell, the three cells above it are read as a binary number `n`, from 0 to 7. The
//! cell is born if bit `n` of the rule's number is set. For example, 30 is `0b0001_1110`, so under
//! `W30` a cell is born below `..O`, `.O.`, `.OO` and `O..`.

use crate::CellState::{self, Alive};
use crate::RuleTable;
use crate::neighbourhood::CENTRE_MASK;

/// The top row of a neighbourhood is the highest three of its nine bits.
const TOP_ROW_SHIFT: u16 = 6;

/// Reads the number that follows `W`. An error is the rest of a sentence that begins with "the
/// rule".
pub(super) fn parse(digits: &str) -> Result<RuleTable, String> {
    match digits.parse::<u8>() {
        // Odd numbers are refused: with bit 0 set, cells would be born below `...`, in empty space.
        Ok(rule_number) if rule_number % 2 == 0 => Ok(table_of(rule_number)),
        _ => Err("is not valid: W must be followed by an even number from 0 to 254".into()),
    }
}

fn table_of(rule_number: u8) -> RuleTable {
    RuleTable::from_fn(|neighbourhood| {
        if neighbourhood & CENTRE_MASK != 0 {
            return Alive;
        }
        let top_row = neighbourhood >> TOP_ROW_SHIFT;
        let is_born = (rule_number >> top_row) & 1 == 1;
        CellState::from(is_born)
    })
}

/// Writes `W` and the rule's number. The result is meaningful only if the table is a
/// one-dimensional rule.
pub(super) fn format(table: &RuleTable) -> String {
    let mut rule_number: u8 = 0;
    for top_row in 0..8 {
        if table.next(top_row << TOP_ROW_SHIFT).is_alive() {
            rule_number |= 1 << top_row;
        }
    }
    format!("W{rule_number}")
}
