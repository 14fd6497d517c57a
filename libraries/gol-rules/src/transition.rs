//! Any rule that looks no further than 3x3 cells, as a function from their states to the next
//! state.

use crate::families::Family;
use crate::table::{NEIGHBOURS, VON_NEUMANN};

/// A rule of any number of states that looks only at a cell and at the eight around it.
///
/// It is written to be read, and is slow. An engine remembers what it answers.
///
/// ```
/// let wire_world = "WireWorld".parse::<gol_rules::Rule>()?.as_transition().unwrap();
/// // A wire, 3, beside the head of an electron, 1, becomes its head.
/// assert_eq!(wire_world.next([0, 0, 0, 1, 3, 3, 0, 0, 0]), 1);
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transition(Family);

impl Transition {
    pub(crate) fn of(family: &Family) -> Option<Self> {
        (family.range() == 1).then(|| Self(family.clone()))
    }

    /// The next state of the middle one of nine cells, which are in reading order. If one of them
    /// is in a state that the rule lacks, the result is some state that it has.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let states = self.0.states();
        self.0
            .next(cells.map(|state| if u16::from(state) < states { state } else { 0 }))
    }

    /// The neighbours that can matter, each as its bit in a [`RuleTable`](crate::RuleTable).
    pub fn neighbours(&self) -> u16 {
        match &self.0 {
            Family::History(rule) => rule.neighbours,
            Family::VonNeumann(_) => VON_NEUMANN,
            Family::File(rule) => rule.neighbours(),
            Family::TwoState(_)
            | Family::Generations { .. }
            | Family::LargerThanLife(_)
            | Family::WireWorld => NEIGHBOURS,
        }
    }
}

impl Family {
    /// How far a cell looks for neighbours.
    pub(crate) fn range(&self) -> u16 {
        match self {
            Self::LargerThanLife(rule) => rule.range(),
            Self::TwoState(_)
            | Self::Generations { .. }
            | Self::History(_)
            | Self::WireWorld
            | Self::VonNeumann(_)
            | Self::File(_) => 1,
        }
    }

    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        let alive = cells
            .iter()
            .fold(0, |alive, &cell| 2 * alive + u16::from(cell == 1));
        let decayed = |lives: bool| match cells[4] {
            0 | 1 if lives => 1,
            0 => 0,
            cell => ((u16::from(cell) + 1) % self.states()) as u8,
        };
        match self {
            Self::TwoState(table) | Self::Generations { table, .. } => {
                decayed(table.next(alive).is_alive())
            }
            Self::LargerThanLife(rule) => {
                let is_counted = |&at: &i32| {
                    cells[at as usize] == 1 && rule.is_neighbour(at % 3 - 1, at / 3 - 1)
                };
                let count = (0..9).filter(is_counted).count() as u32;
                let wanted = if cells[4] == 1 {
                    rule.survival()
                } else {
                    rule.birth()
                };
                decayed(wanted.iter().any(|counts| counts.contains(&count)))
            }
            Self::History(rule) => rule.next(cells),
            Self::WireWorld => match (cells[4], (alive & NEIGHBOURS).count_ones()) {
                (0, _) => 0,     // empty
                (1, _) => 2,     // the head of an electron becomes its tail
                (3, 1 | 2) => 1, // a wire beside one or two heads becomes a head
                _ => 3,
            },
            Self::VonNeumann(rule) => rule.next(cells),
            Self::File(rule) => rule.next(cells),
        }
    }
}
