//! Von Neumann's 29-state rule for self-replicating machines, and Nobili's and Hutton's 32-state
//! extensions of it.
//!
//! A cell has four neighbours: east, north, west and south. Its states are:
//!
//! | States | Name | Role |
//! |---|---|---|
//! | 0 | ground | empty space |
//! | 1 to 8 | under construction | turns into an arrow or a junction as signals arrive |
//! | 9 to 24 | arrow | carries a signal to the cell that it points at |
//! | 25 to 28 | junction | joins and splits signals |
//! | 29 to 31 | crossing | lets two signals cross; only in the 32-state rules |
//!
//! [`states`] says more about each. [`original`], [`nobili`] and [`hutton`] are the three rules.

mod hutton;
mod neighbours;
mod nobili;
mod original;
mod states;

use crate::neighbourhood::CENTRE;
use neighbours::Neighbours;

/// Von Neumann's rule, or one of its extensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VonNeumannRule {
    JvN29,
    Nobili32,
    Hutton32,
}

impl VonNeumannRule {
    /// The rule that has this name, ignoring upper and lower case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        [Self::JvN29, Self::Nobili32, Self::Hutton32]
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::JvN29 => "JvN29",
            Self::Nobili32 => "Nobili32",
            Self::Hutton32 => "Hutton32",
        }
    }

    #[inline]
    pub(crate) fn state_count(self) -> u16 {
        match self {
            Self::JvN29 => 29,
            Self::Nobili32 | Self::Hutton32 => 32,
        }
    }

    /// The next state of the centre of nine cells, which are in reading order.
    pub(crate) fn next(self, cells: [u8; 9]) -> u8 {
        let state = cells[CENTRE];
        let neighbours = Neighbours::new(cells);
        match self {
            Self::JvN29 => original::next_state(state, &neighbours),
            Self::Nobili32 => nobili::next_state(state, &neighbours),
            Self::Hutton32 => hutton::next_state(state, &neighbours),
        }
    }
}
