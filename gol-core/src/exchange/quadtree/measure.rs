//! A quadtree's population, bounds and pixels, found without listing its cells.

use std::hash::Hash;
use std::ops::Add;

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};

use super::walk::{Tree, placed};
use crate::exchange::block::{BLOCK_LEVEL, CENTRE_ROW, set_bits};
use crate::{Bounds, Control, Coordinate, Raster, Viewport};

impl<S: Copy + Eq + Hash> Tree<'_, S> {
    /// The sum of `count` over every block, repeats included.
    pub(crate) fn total(&self, count: impl Fn(S) -> u32) -> BigUint {
        /// A square this many levels above the blocks still has fewer than 2^128 cells.
        const NARROW_LEVELS: usize = 57;
        fn sums<T: Default + for<'a> Add<&'a T, Output = T>>(below: Vec<T>, squares: &[[u32; 4]]) -> Vec<T> {
            let add = |sum: T, &quadrant: &u32| if quadrant == 0 { sum } else { sum + &below[quadrant as usize - 1] };
            squares.iter().map(|quadrants| quadrants.iter().fold(T::default(), add)).collect()
        }
        // The outline is smaller than the tree, which is in memory already.
        let outline = self.outline(&Control::new().with_memory_limit(u64::MAX)).expect("nothing limits it");
        let mut levels = outline.branches.iter().rev().map(Vec::as_slice);
        let counts = outline.blocks.iter().map(|&square| u128::from(count(square))).collect();
        let narrow = levels.by_ref().take(NARROW_LEVELS).fold(counts, sums);
        levels.fold(narrow.into_iter().map(BigUint::from).collect(), sums).pop().unwrap_or_default()
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.root?;
        let half = BigInt::from(1) << (self.level - 1);
        let columns = |block: &[u64; 64]| block.iter().fold(0, |all, row| all | row);
        let rows = |block: &[u64; 64]| (0..64).fold(0, |all, y| all | u64::from(block[y] != 0) << y);
        let left = self.gap([0, 2], |block| columns(block).trailing_zeros());
        let right = self.gap([1, 3], |block| columns(block).leading_zeros());
        let top = self.gap([0, 1], |block| rows(block).trailing_zeros());
        let bottom = self.gap([2, 3], |block| rows(block).leading_zeros());
        let first = Coordinate::new(left - &half, top - &half + CENTRE_ROW);
        Some(Bounds::spanning(&first, &Coordinate::new(&half - 1 - right, half - 1 - bottom + CENTRE_ROW)))
    }

    /// How far the cells keep from the side of the root along which the `near` quadrants lie.
    /// It follows the squares nearest to that side down, a level at a time.
    fn gap(&self, near: [usize; 2], within_block: impl Fn(&[u64; 64]) -> u32) -> BigInt {
        let mut gap = BigInt::ZERO;
        let mut nearest: HashSet<S> = self.root.into_iter().collect();
        for level in (BLOCK_LEVEL + 1..=self.level).rev() {
            let halves = |side: [usize; 2]| -> HashSet<S> {
                let quadrants = nearest.iter().map(|&square| (self.quadrants)(level, square));
                quadrants.flat_map(|quadrants| side.map(|at| quadrants[at])).flatten().collect()
            };
            let mut next = halves(near);
            if next.is_empty() {
                gap.set_bit(u64::from(level - 1), true);
                next = halves(near.map(|at| 3 - at));
            }
            nearest = next;
        }
        gap + nearest.iter().map(|&square| within_block(&(self.block)(square))).min().unwrap_or(0)
    }

    pub(super) fn raster(&self, viewport: &Viewport) -> Raster {
        let mut raster = Raster::new(viewport);
        let Some(root) = self.root else { return raster };
        let (scale, first) = (viewport.scale(), viewport.first_pixel());
        let (width, height) = (i128::from(viewport.width()), i128::from(viewport.height()));

        // Squares are placed relative to the square of their level that holds the first pixel, so the
        // numbers stay small. Going down a level takes one more bit of that pixel's place.
        let mut level = self.level - 1;
        let start = |first: &BigInt| i64::try_from(first >> level.saturating_sub(scale)).map(i128::from);
        let (Ok(left), Ok(top)) = (start(&first.x), start(&first.y)) else { return raster };
        let mut squares: Vec<(i128, i128, S)> = placed((self.quadrants)(level + 1, root))
            .map(|(east, south, square)| (i128::from(east) - 1 - left, i128::from(south) - 1 - top, square))
            .collect();
        loop {
            let pixel_bits = level.saturating_sub(scale).min(64);
            let in_view = |at: i128, pixels: i128| (0..=(pixels >> pixel_bits) + 1).contains(&at);
            squares.retain(|&(x, y, _)| in_view(x, width) && in_view(y, height));
            if level <= scale.max(BLOCK_LEVEL) {
                break;
            }
            let bit = |first: &BigInt| i128::from(first.bit(u64::from(level - 1 - scale)));
            let (left, top) = (bit(&first.x), bit(&first.y));
            let split = |(x, y, square)| {
                placed((self.quadrants)(level, square)).map(move |(east, south, quadrant)| {
                    (2 * x + i128::from(east) - left, 2 * y + i128::from(south) - top, quadrant)
                })
            };
            squares = squares.into_iter().flat_map(split).collect();
            level -= 1;
        }
        if level <= scale {
            for (x, y, _) in squares {
                raster.light(x, y);
            }
            return raster;
        }
        let side = 64 >> scale;
        let inset = |first: &BigInt| i128::try_from(first & BigInt::from(side - 1)).expect("it is below 64");
        let (left, top) = (inset(&first.x), inset(&first.y));
        for (x, y, square) in squares {
            for (rows, dy) in (self.block)(square).chunks(1 << scale).zip(0..) {
                for dx in set_bits(rows.iter().fold(0, |all, row| all | row)) {
                    raster.light(x * side + i128::from(dx >> scale) - left, y * side + dy - top);
                }
            }
        }
        raster
    }
}
