//! Moving and combining patterns, each as a quadtree that is worked out on demand.

use std::sync::Arc;

use num_bigint::BigInt;

use super::{BLOCK_LEVEL, Block, Id, Pattern, Quadtree, too_deep};
use crate::{Control, Error};

impl Pattern {
    /// The same cells, `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn translated(&self, dx: &BigInt, dy: &BigInt, control: &Control) -> Result<Self, Error> {
        let reach = dx.bits().max(dy.bits());
        if reach == 0 || self.is_empty() {
            return Ok(self.clone());
        }
        if reach > Self::MAX_LEVEL.into() {
            return Err(too_deep());
        }
        let level = self.level().max(reach as u32 + 1) + 1;
        let half = BigInt::from(1) << (level - 1);
        Self::from_quadtree(&Window { source: self.padded(level + 1), left: &half - dx, top: half - dy }, control)
    }

    /// The cells that are alive in exactly one of the two patterns. It adds, removes or toggles cells.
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

    fn combined(&self, other: &Self, combine: fn(u64, u64) -> u64, control: &Control) -> Result<Self, Error> {
        let level = self.level().max(other.level());
        Self::from_quadtree(&Overlay { layers: [self.padded(level), other.padded(level)], combine }, control)
    }

    /// The same cells under a larger root. That is not canonical, so it stays in this file.
    fn padded(&self, level: u32) -> Self {
        let mut branches = Vec::clone(&self.branches);
        for _ in self.level()..level {
            let root = branches.pop().and_then(|root| root.first().copied()).unwrap_or_default();
            let around = |corner: usize| std::array::from_fn(|at| if at == 3 - corner { root[corner] } else { 0 });
            branches.push((0..4).map(around).collect());
            branches.push(vec![[1, 2, 3, 4]]);
        }
        Self { blocks: self.blocks.clone(), branches: Arc::new(branches) }
    }

    fn parts(&self, level: u32, square: Id) -> [Id; 4] {
        if square == 0 { [0; 4] } else { self.branches[(level - BLOCK_LEVEL - 1) as usize][square as usize - 1] }
    }

    fn rows(&self, square: Id) -> &Block {
        if square == 0 { &[0; 64] } else { &self.blocks[square as usize - 1] }
    }
}

/// The half-size square of `source` whose corner is `left` and `top` cells into it. Each of its
/// squares lies across four of the source's, always at the same offset, and is named by them.
struct Window {
    source: Pattern,
    left: BigInt,
    top: BigInt,
}

impl Quadtree for Window {
    type Square = [Id; 4];

    fn level(&self) -> u32 {
        self.source.level() - 1
    }

    fn root(&self) -> Option<[Id; 4]> {
        Some(self.source.parts(self.source.level(), 1))
    }

    fn quadrants(&self, level: u32, square: [Id; 4]) -> [Option<[Id; 4]>; 4] {
        let parts = square.map(|square| self.source.parts(level, square));
        let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        let [left, top] = [&self.left, &self.top].map(|offset| usize::from(offset.bit(u64::from(level - 1))));
        [0, 1, 2, 3].map(|at| {
            let (x, y) = (left + at % 2, top + at / 2);
            Some([part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)]).filter(|&under| under != [0; 4])
        })
    }

    fn block(&self, square: [Id; 4]) -> Block {
        let [left, top] = [&self.left, &self.top].map(|at| at.iter_u32_digits().next().unwrap_or(0) as usize % 64);
        let blocks = square.map(|square| self.source.rows(square));
        std::array::from_fn(|y| {
            let (west, y) = ((y + top) / 64 * 2, (y + top) % 64);
            ((u128::from(blocks[west + 1][y]) << 64 | u128::from(blocks[west][y])) >> left) as u64
        })
    }
}

/// Two patterns with roots of one size, combined cell by cell.
struct Overlay {
    layers: [Pattern; 2],
    combine: fn(u64, u64) -> u64,
}

impl Quadtree for Overlay {
    type Square = [Id; 2];

    fn level(&self) -> u32 {
        self.layers[0].level()
    }

    fn root(&self) -> Option<[Id; 2]> {
        Some(self.layers.each_ref().map(|layer| layer.root().unwrap_or(0)))
    }

    fn quadrants(&self, level: u32, square: [Id; 2]) -> [Option<[Id; 2]>; 4] {
        let [one, other] = [0, 1].map(|layer| self.layers[layer].parts(level, square[layer]));
        [0, 1, 2, 3].map(|at| Some([one[at], other[at]]).filter(|&pair| pair != [0; 2]))
    }

    fn block(&self, square: [Id; 2]) -> Block {
        let [one, other] = [0, 1].map(|layer| self.layers[layer].rows(square[layer]));
        std::array::from_fn(|y| (self.combine)(one[y], other[y]))
    }
}
