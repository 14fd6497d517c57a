//! Combines two patterns cell by cell: their union, their intersection, and where they differ.

use super::padded::Padded;
use super::{Id, Pattern};
use crate::{Block, Control, Error, Quadtree};

impl Pattern {
    /// The cells that are alive in exactly one of the two patterns. It adds, removes or toggles
    /// cells.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit.
    pub fn symmetric_difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |one, other| one ^ other, control)
    }

    /// The cells that are alive in either pattern.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit.
    pub fn union(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |one, other| one | other, control)
    }

    /// The cells that are alive in both patterns. It looks only where both have cells.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit.
    pub fn intersection(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |one, other| one & other, control)
    }

    /// The cells of this pattern that are not in the other.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit.
    pub fn difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.combined(other, |one, other| one & !other, control)
    }

    fn combined(
        &self,
        other: &Self,
        combine: fn(u64, u64) -> u64,
        control: &Control,
    ) -> Result<Self, Error> {
        if other.is_empty() && combine(1, 0) == 1 {
            return Ok(self.clone());
        }
        let level = self.level().max(other.level());
        Self::from_quadtree(
            &Combined {
                layers: [self, other].map(|layer| Padded::new(layer, level)),
                combine,
            },
            control,
        )
    }
}

/// Two patterns with roots of one size, combined cell by cell.
struct Combined {
    layers: [Padded; 2],
    combine: fn(u64, u64) -> u64,
}

impl Quadtree for Combined {
    type Square = [Id; 2];

    fn level(&self) -> u32 {
        self.layers[0].level()
    }

    fn root(&self) -> Option<[Id; 2]> {
        Some(self.layers.each_ref().map(Padded::root))
    }

    fn quadrants(&self, level: u32, square: [Id; 2]) -> [Option<[Id; 2]>; 4] {
        let [one, other] = [0, 1].map(|layer| self.layers[layer].parts(level, square[layer]));
        let may_have_cells = |pair: &[Id; 2]| match pair.map(|id| u64::from(id != 0)) {
            [1, 1] => true,
            [one, other] => (self.combine)(one, other) == 1,
        };
        [0, 1, 2, 3].map(|at| Some([one[at], other[at]]).filter(may_have_cells))
    }

    fn block(&self, square: [Id; 2]) -> Block {
        let [one, other] = [0, 1].map(|layer| self.layers[layer].rows(square[layer]));
        std::array::from_fn(|y| (self.combine)(one[y], other[y]))
    }
}
