//! A rule that a file defines, by a table or by a tree.

use std::hash::{Hash, Hasher};

use super::matching::Table;
use super::tree::Tree;
use crate::Orientation;

/// A rule that a file defines.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Defined {
    pub(crate) name: String,
    pub(super) definition: Definition,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Definition {
    Table(Table),
    Tree(Tree),
}

impl Hash for Defined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Defined {
    pub(crate) fn states(&self) -> u16 {
        match &self.definition {
            Definition::Table(table) => table.states,
            Definition::Tree(tree) => tree.states,
        }
    }

    fn places(&self) -> &'static [usize] {
        match &self.definition {
            Definition::Table(table) => table.places,
            Definition::Tree(tree) => tree.places,
        }
    }

    pub(crate) fn neighbours(&self) -> u16 {
        self.places()
            .iter()
            .filter(|&&at| at != 4)
            .map(|at| 256 >> at)
            .sum()
    }

    /// Whether a turn can be shown to leave the rule as it is.
    pub(crate) fn is_kept_by(&self, turn: Orientation) -> bool {
        /// Trying so many neighbourhoods takes a fraction of a second.
        const MAX_TRIED: u32 = 1 << 20;
        if turn.of_neighbourhood(self.neighbours()) != self.neighbours() {
            return false;
        } else if matches!(&self.definition, Definition::Table(table) if table.declares(turn)) {
            return true;
        }
        let states = u32::from(self.states());
        let places = self.places();
        let is_kept = |mut case: u32| {
            let mut cells = [0; 9];
            let mut turned = [0; 9];
            for &at in places {
                (cells[at], case) = ((case % states) as u8, case / states);
                turned[turn.of_place(at)] = cells[at];
            }
            self.next(cells) == self.next(turned)
        };
        states
            .checked_pow(places.len() as u32)
            .is_some_and(|cases| cases <= MAX_TRIED && (0..cases).all(is_kept))
    }

    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        match &self.definition {
            Definition::Table(table) => table.next(cells),
            Definition::Tree(tree) => tree.next(cells),
        }
    }
}
