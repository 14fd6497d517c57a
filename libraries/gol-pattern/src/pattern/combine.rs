//! Combines two patterns as sets of cells: their union, intersection and differences.
//!
//! The two [`Quadtree`]s are walked together, so the time depends on the number of distinct pairs
//! of squares, not of cells.

use super::Pattern;
use super::padded::PaddedPattern;
use crate::quadtree::id::{EMPTY_ID, SquareId};
use crate::{Block, Control, Error, Quadtree};

/// A bitwise operation, which combines a row of 64 cells from each of two patterns.
type RowOperation = fn(u64, u64) -> u64;

impl Pattern {
    /// The cells that are alive in exactly one of the two patterns. This toggles each cell of
    /// `other` in this pattern.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit.
    pub fn symmetric_difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |a, b| a ^ b, control)
    }

    /// The cells that are alive in either pattern.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit.
    pub fn union(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |a, b| a | b, control)
    }

    /// The cells that are alive in both patterns. Only the squares in which both patterns have
    /// cells are visited.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit.
    pub fn intersection(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |a, b| a & b, control)
    }

    /// The cells of this pattern that are not in the other.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit.
    pub fn difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |a, b| a & !b, control)
    }

    fn combined(
        &self,
        other: &Self,
        operation: RowOperation,
        control: &Control,
    ) -> Result<Self, Error> {
        // To find out what the operation does, try it on a cell that is alive only in `self`.
        let keeps_unshared_cells_of_self = operation(1, 0) == 1;
        if other.is_empty() && keeps_unshared_cells_of_self {
            return Ok(self.clone());
        }
        let level = self.level().max(other.level());
        let tree = CombinedTree {
            first: PaddedPattern::new(self, level),
            second: PaddedPattern::new(other, level),
            operation,
        };
        Self::from_quadtree(&tree, control)
    }
}

/// Two patterns, padded so that their roots have the same level, and combined cell by cell.
struct CombinedTree {
    first: PaddedPattern,
    second: PaddedPattern,
    operation: RowOperation,
}

/// The ids of the squares that the first and the second pattern have in the same place.
type SquarePair = [SquareId; 2];

impl CombinedTree {
    /// Whether combining the two squares can give any alive cell.
    fn may_have_cells(&self, [first_id, second_id]: SquarePair) -> bool {
        let first_has_cells = first_id != EMPTY_ID;
        let second_has_cells = second_id != EMPTY_ID;
        if first_has_cells && second_has_cells {
            return true;
        }
        // At least one square is empty, so the operation treats all the alive cells of the other
        // square alike. So one cell is enough to test the operation.
        let first_cell = u64::from(first_has_cells);
        let second_cell = u64::from(second_has_cells);
        (self.operation)(first_cell, second_cell) == 1
    }
}

impl Quadtree for CombinedTree {
    type Square = SquarePair;

    fn level(&self) -> u32 {
        self.first.level()
    }

    fn root(&self) -> Option<SquarePair> {
        Some([self.first.root_id(), self.second.root_id()])
    }

    fn quadrants(&self, level: u32, [first_id, second_id]: SquarePair) -> [Option<SquarePair>; 4] {
        let first_quadrants = self.first.branch_by_id(level, first_id);
        let second_quadrants = self.second.branch_by_id(level, second_id);
        std::array::from_fn(|index| {
            let pair = [first_quadrants[index], second_quadrants[index]];
            self.may_have_cells(pair).then_some(pair)
        })
    }

    fn block(&self, [first_id, second_id]: SquarePair) -> Block {
        let first_rows = self.first.block_by_id(first_id);
        let second_rows = self.second.block_by_id(second_id);
        std::array::from_fn(|y| (self.operation)(first_rows[y], second_rows[y]))
    }
}
