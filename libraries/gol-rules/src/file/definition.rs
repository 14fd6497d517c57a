//! A rule that a rule file defines, by a table or by a decision tree.
//!
//! A *position* is an index among 3x3 cells in reading order, and a *mask* is a set of positions:
//! see [`crate::neighbourhood`].

use std::hash::{Hash, Hasher};

use super::table::Table;
use super::tree::Tree;
use crate::Orientation;
use crate::neighbourhood::{CENTRE, mask_of_position};

/// The most neighbourhoods that are tried one by one, to prove that a rule is symmetric. Trying
/// this many takes a fraction of a second. With a lower limit, fewer rules would be known to be
/// symmetric.
const MAX_NEIGHBOURHOODS_TRIED: u32 = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FileRule {
    pub(crate) name: String,
    pub(super) definition: Definition,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Definition {
    Table(Table),
    Tree(Tree),
}

/// Only the name is hashed, because a definition can be very large.
impl Hash for FileRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl FileRule {
    /// The next state of the centre of nine cells, which are in reading order.
    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        match &self.definition {
            Definition::Table(table) => table.next(cells),
            Definition::Tree(tree) => tree.next(cells),
        }
    }

    #[inline]
    pub(crate) fn state_count(&self) -> u16 {
        match &self.definition {
            Definition::Table(table) => table.state_count,
            Definition::Tree(tree) => tree.state_count,
        }
    }

    /// The positions of the cells that the rule reads, including the centre.
    fn positions(&self) -> &'static [usize] {
        match &self.definition {
            Definition::Table(table) => table.positions,
            Definition::Tree(tree) => tree.positions,
        }
    }

    /// The mask of the cells that the rule reads, without the centre.
    pub(crate) fn neighbour_mask(&self) -> u16 {
        let mut mask = 0;
        for &position in self.positions() {
            if position != CENTRE {
                mask |= mask_of_position(position);
            }
        }
        mask
    }

    /// Whether a rotation or a reflection can be shown to leave the rule as it is. The result is
    /// `false` if the proof would take too long.
    pub(crate) fn is_provably_unchanged_by(&self, turn: Orientation) -> bool {
        let neighbour_mask = self.neighbour_mask();
        if turn.of_mask(neighbour_mask) != neighbour_mask {
            return false;
        }
        if let Definition::Table(table) = &self.definition
            && table.declares_symmetry(turn)
        {
            return true;
        }
        let cell_count = self.positions().len() as u32;
        let Some(neighbourhood_count) = u32::from(self.state_count()).checked_pow(cell_count)
        else {
            return false;
        };
        if neighbourhood_count > MAX_NEIGHBOURHOODS_TRIED {
            return false;
        }
        (0..neighbourhood_count)
            .map(|index| self.nth_neighbourhood(index))
            .all(|cells| self.has_same_result_when_turned(cells, turn))
    }

    /// The neighbourhood with this index. The digits of the index, in a base equal to the number of
    /// states, are the states of the cells that the rule reads.
    fn nth_neighbourhood(&self, index: u32) -> [u8; 9] {
        let base = u32::from(self.state_count());
        let mut cells = [0; 9];
        let mut remaining_digits = index;
        for &position in self.positions() {
            cells[position] = (remaining_digits % base) as u8;
            remaining_digits /= base;
        }
        cells
    }

    fn has_same_result_when_turned(&self, cells: [u8; 9], turn: Orientation) -> bool {
        let mut turned_cells = [0; 9];
        for &position in self.positions() {
            turned_cells[turn.of_position(position)] = cells[position];
        }
        self.next(cells) == self.next(turned_cells)
    }
}
