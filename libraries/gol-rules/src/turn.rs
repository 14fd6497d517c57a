//! Rotates and reflects rules. Rotations and reflections are both called *turns*.
//!
//! Some rules treat directions differently. When a pattern under such a rule is turned, the rule
//! must be turned too, or the pattern would behave differently.

use std::sync::Arc;

use crate::families::{Family, MAX_RULE_STRING_CHARS};
use crate::{Orientation, Rule, RuleTable};

impl Rule {
    /// The rule, rotated or reflected. Turning a pattern and then running it under the turned rule
    /// gives the same cells as running it under this rule and then turning it.
    ///
    /// Conway's rule, and any other that treats all directions alike, is unchanged by every turn.
    ///
    /// ```
    /// use gol_rules::{Orientation, Rule};
    ///
    /// let hexagonal: Rule = "B2/S34H".parse()?;
    /// assert_eq!(
    ///     hexagonal.turned(Orientation::ROTATE_180).as_ref(),
    ///     Some(&hexagonal)
    /// );
    /// assert!(
    ///     hexagonal
    ///         .turned(Orientation::FLIP_X)
    ///         .unwrap()
    ///         .to_string()
    ///         .starts_with("MAP")
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Returns `None` if no rule string can express the result. That happens for:
    ///
    /// - von Neumann's rule `JvN29`, and its extensions;
    /// - a hexagonal History rule, if the turn changes which cells are neighbours;
    /// - a rule whose string would become too long;
    /// - a rule file that has more than two states or [fills empty space](Self::fills_empty_space),
    ///   unless the rule is provably unchanged by the turn. The proof uses the symmetries that the
    ///   file declares, or tries every neighbourhood if there are at most 2^20.
    pub fn turned(&self, turn: Orientation) -> Option<Self> {
        if turn == Orientation::UPRIGHT {
            return Some(self.clone());
        }
        let family = match &self.family {
            Family::TwoState(table) => Family::TwoState(table.turned(turn)),
            Family::Generations { table, state_count } => Family::Generations {
                table: table.turned(turn),
                state_count: *state_count,
            },
            Family::History(rule) => Family::History(Arc::new(rule.turned(turn)?)),
            Family::LargerThanLife(rule) => Family::LargerThanLife(Arc::new(rule.turned(turn))),
            Family::WireWorld => Family::WireWorld,
            Family::VonNeumann(_) => return None,
            Family::File(rule) if rule.is_provably_unchanged_by(turn) => return Some(self.clone()),
            // A file's definition is never rewritten, but a two-state rule can become a table.
            Family::File(_) => Family::TwoState(self.as_table()?.turned(turn)),
        };
        if family == self.family {
            // Cloning keeps any rule file, with its colours.
            return Some(self.clone());
        }
        if family.to_rule_string().len() > MAX_RULE_STRING_CHARS {
            return None;
        }
        Some(Self { family, file: None })
    }
}

impl RuleTable {
    /// The table, rotated or reflected.
    pub(crate) fn turned(&self, turn: Orientation) -> Self {
        // To find an entry of the new table, turn its neighbourhood back and look that up in
        // `self`.
        let turn_back = TurnLookup::new(turn.inverse());
        Self::from_fn(|neighbourhood| self.next(turn_back.apply(neighbourhood)))
    }
}

/// Turns 3x3 neighbourhoods by looking up a whole row at a time, which is less work than moving
/// each cell. A neighbourhood is nine bits, three for each row, and the top row is highest.
struct TurnLookup {
    // For each of the eight values of a row, the bits that its alive cells are moved to.
    top_row: [u16; 8],
    middle_row: [u16; 8],
    bottom_row: [u16; 8],
}

impl TurnLookup {
    fn new(turn: Orientation) -> Self {
        let row_values = [0b000, 0b001, 0b010, 0b011, 0b100, 0b101, 0b110, 0b111];
        Self {
            top_row: row_values.map(|row| turn.of_mask(row << 6)),
            middle_row: row_values.map(|row| turn.of_mask(row << 3)),
            bottom_row: row_values.map(|row| turn.of_mask(row)),
        }
    }

    fn apply(&self, neighbourhood: u16) -> u16 {
        let bits = usize::from(neighbourhood);
        let top = self.top_row[(bits >> 6) & 0b111];
        let middle = self.middle_row[(bits >> 3) & 0b111];
        let bottom = self.bottom_row[bits & 0b111];
        top | middle | bottom
    }
}
