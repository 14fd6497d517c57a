//! Moves a pattern by any distance, without listing its cells.

use num_bigint::BigInt;

use super::padded::Padded;
use super::{Id, Pattern, too_deep};
use crate::{Block, Control, Error, Quadtree};

impl Pattern {
    /// The same cells, `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn shifted(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let dx: BigInt = dx.into();
        let dy: BigInt = dy.into();
        let reach = dx.bits().max(dy.bits());
        if reach == 0 || self.is_empty() {
            return Ok(self.clone());
        }
        if reach > Self::MAX_LEVEL.into() {
            return Err(too_deep());
        }
        Self::from_quadtree(&Window::new(self, &dx, &dy, 0), control)
    }
}

/// The half-size square of `source` whose corner is `left` and `top` cells into it. Each of its
/// squares lies across four of the source's, always at the same offset, and is named by them.
pub(super) struct Window {
    source: Padded,
    left: BigInt,
    top: BigInt,
}

impl Window {
    /// The one that shows all of a pattern, moved by `dx` and `dy`. It is of at least this level.
    pub(super) fn new(pattern: &Pattern, dx: &BigInt, dy: &BigInt, least_level: u32) -> Self {
        let level = least_level.max(pattern.level().max(dx.bits().max(dy.bits()) as u32 + 1) + 1);
        let half = BigInt::from(1) << (level - 1);
        Self {
            source: Padded::new(pattern, level + 1),
            left: &half - dx,
            top: half - dy,
        }
    }

    /// Gives each of the 128 rows of the four blocks that a block lies across.
    pub(super) fn rows_under(&self, square: [Id; 4]) -> impl Fn(usize) -> u128 {
        let blocks = square.map(|square| self.source.rows(square));
        move |y| {
            (u128::from(blocks[y / 64 * 2 + 1][y % 64]) << 64)
                | u128::from(blocks[y / 64 * 2][y % 64])
        }
    }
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
        let [left, top] =
            [&self.left, &self.top].map(|offset| usize::from(offset.bit(u64::from(level - 1))));
        [0, 1, 2, 3].map(|at| {
            let x = left + at % 2;
            let y = top + at / 2;
            Some([
                part(x, y),
                part(x + 1, y),
                part(x, y + 1),
                part(x + 1, y + 1),
            ])
            .filter(|&under| under != [0; 4])
        })
    }

    fn block(&self, square: [Id; 4]) -> Block {
        let [left, top] = [&self.left, &self.top]
            .map(|at| at.iter_u32_digits().next().unwrap_or(0) as usize % 64);
        let row = self.rows_under(square);
        std::array::from_fn(|y| (row(y + top) >> left) as u64)
    }
}
