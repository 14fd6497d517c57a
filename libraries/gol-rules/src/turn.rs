//! The rule under which a turned pattern does what it did before.

use std::array::from_fn;
use std::sync::Arc;

use crate::Orientation;
use crate::families::{Family, LONGEST};
use crate::{Rule, RuleTable};

impl Rule {
    /// The rule under which a turned pattern does, turned, what it did under this one. For Conway's
    /// rule, and any other that treats all directions alike, that is the same rule.
    ///
    /// ```
    /// use gol_rules::{Orientation, Rule};
    ///
    /// let hexagonal: Rule = "B2/S34H".parse()?;
    /// assert_eq!(hexagonal.turned(Orientation::ROTATE_180).as_ref(), Some(&hexagonal));
    /// assert!(hexagonal.turned(Orientation::FLIP_X).unwrap().to_string().starts_with("MAP"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// `None` if no rule string names the result. That is so of von Neumann's rules, of a hexagonal
    /// History rule whose neighbours would change, and of a rule file of more than two states,
    /// unless that is shown to stay the same: by the symmetries that it declares, or by trying all
    /// of up to 2^20 neighbourhoods.
    pub fn turned(&self, turn: Orientation) -> Option<Self> {
        let family = match &self.family {
            _ if turn == Orientation::UPRIGHT => return Some(self.clone()),
            Family::TwoState(table) => Some(Family::TwoState(table.turned(turn))),
            &Family::Generations { table, states } => Some(Family::Generations {
                table: table.turned(turn),
                states,
            }),
            Family::History(rule) => rule
                .turned(turn)
                .map(|rule| Family::History(Arc::new(rule))),
            Family::LargerThanLife(rule) => {
                Some(Family::LargerThanLife(Arc::new(rule.turned(turn))))
            }
            Family::WireWorld => Some(Family::WireWorld),
            Family::VonNeumann(_) => None,
            Family::File(rule) if rule.is_kept_by(turn) => return Some(self.clone()),
            Family::File(_) => self
                .as_table()
                .map(|table| Family::TwoState(table.turned(turn))),
        };
        match family {
            Some(family) if family == self.family => Some(self.clone()),
            Some(family) if family.spell().len() <= LONGEST => Some(Self { family, file: None }),
            _ => None,
        }
    }
}

impl RuleTable {
    pub(crate) fn turned(&self, turn: Orientation) -> Self {
        // Each row of a neighbourhood turns by itself.
        let rows: [[u16; 8]; 3] = from_fn(|row| {
            from_fn(|cells| turn.inverse().of_neighbourhood((cells as u16) << (3 * row)))
        });
        Self::from_fn(|cells| {
            self.next(
                (0..3)
                    .map(|row| rows[row][(usize::from(cells) >> (3 * row)) & 7])
                    .sum(),
            )
        })
    }
}
