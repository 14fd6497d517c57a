//! Keeps the part of a pattern that lies in a rectangle, without listing its cells.

use num_bigint::{BigInt, BigUint};

use super::{Id, Pattern};
use crate::block::CENTRE_ROW;
use crate::{Block, Bounds, Control, Error, Quadtree};

impl Pattern {
    /// The cells that are within `bounds`, each where it was.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit.
    pub fn cropped(&self, bounds: &Bounds, control: &Control) -> Result<Self, Error> {
        let half = BigInt::from(1) << (self.level() - 1);
        let first = &bounds.top_left;
        let last = &bounds.bottom_right;
        let sides = [
            &half + &first.x,
            &half + &first.y - CENTRE_ROW,
            &half - &last.x - 1,
            &half - &last.y - 1 + CENTRE_ROW,
        ];
        let cuts = sides.map(|cut| BigUint::try_from(cut).unwrap_or_default());
        if cuts.iter().any(|cut| cut.bits() > self.level().into()) {
            return Ok(Self::default());
        }
        Self::from_quadtree(&Crop { source: self, cuts }, control)
    }
}

/// A pattern, less some columns and rows along the sides of its root.
struct Crop<'a> {
    source: &'a Pattern,
    /// How many are cut from the left, the top, the right and the bottom.
    cuts: [BigUint; 4],
}

impl Quadtree for Crop<'_> {
    /// A square of the source, and which of the cuts end within it. The low bits of a cut say how
    /// far in.
    type Square = (Id, [bool; 4]);

    fn level(&self) -> u32 {
        self.source.level()
    }

    fn root(&self) -> Option<Self::Square> {
        Some((self.source.root()?, [true; 4]))
    }

    fn quadrants(&self, level: u32, (square, is_cut): Self::Square) -> [Option<Self::Square>; 4] {
        let quadrants = self.source.quadrants(level, square);
        std::array::from_fn(|at| {
            let is_along = [at % 2 == 0, at / 2 == 0, at % 2 == 1, at / 2 == 1];
            let mut still_cut = [false; 4];
            for side in (0..4).filter(|&side| is_cut[side]) {
                let passes_the_middle = self.cuts[side].bit(u64::from(level - 1));
                if passes_the_middle && is_along[side] {
                    return None;
                }
                still_cut[side] = passes_the_middle || is_along[side];
            }
            Some((quadrants[at]?, still_cut))
        })
    }

    fn block(&self, (square, is_cut): Self::Square) -> Block {
        let low_bits = |cut: &BigUint| cut.iter_u32_digits().next().unwrap_or(0) as usize % 64;
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| {
            if is_cut[side] {
                low_bits(&self.cuts[side])
            } else {
                0
            }
        });
        let rows = self.source.rows(square);
        let columns = (u64::MAX << left) & (u64::MAX >> right);
        std::array::from_fn(|y| {
            if (top..64 - bottom).contains(&y) {
                rows[y] & columns
            } else {
                0
            }
        })
    }
}
