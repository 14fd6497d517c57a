//! A quadtree's population, bounds and pixels, found without listing its cells.

use std::hash::Hash;
use std::ops::Add;

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};

use super::walk::{Tree, placed};
use crate::block::{BLOCK_LEVEL, CENTRE_ROW, set_bits};
use crate::{Bounds, Coordinate, Raster, Viewport};

/// The root's sum, from a count for each distinct block and the numbered branches of each level,
/// smallest first.
pub(crate) fn add_up<'a>(
    counts: impl Iterator<Item = u32>,
    levels: impl Iterator<Item = &'a Vec<[u32; 4]>>,
) -> BigUint {
    /// A square this many levels above the blocks still has fewer than 2^128 cells.
    const NARROW_LEVELS: usize = 57;
    fn sums<T: Default + for<'a> Add<&'a T, Output = T>>(
        below: Vec<T>,
        squares: &[[u32; 4]],
    ) -> Vec<T> {
        let add = |sum: T, &quadrant: &u32| {
            if quadrant == 0 {
                sum
            } else {
                sum + &below[quadrant as usize - 1]
            }
        };
        squares
            .iter()
            .map(|quadrants| quadrants.iter().fold(T::default(), add))
            .collect()
    }
    let mut levels = levels.map(Vec::as_slice);
    let narrow = levels
        .by_ref()
        .take(NARROW_LEVELS)
        .fold(counts.map(u128::from).collect(), sums);
    levels
        .fold(narrow.into_iter().map(BigUint::from).collect(), sums)
        .pop()
        .unwrap_or_default()
}

/// A square that is in or near a viewport.
pub(crate) enum Seen<S> {
    /// One of this level, which lies within one pixel.
    Pixel(u32, S),
    /// A block, which is several pixels across.
    Block(S),
}

impl<S: Copy + Eq + Hash> Tree<'_, S> {
    /// The sum of `count` over every block, repeats included.
    pub(crate) fn total(&self, count: impl Fn(S) -> u32) -> BigUint {
        let outline = self.whole_outline();
        add_up(
            outline.blocks.iter().map(|&square| count(square)),
            outline.branches.iter().rev(),
        )
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.root?;
        let half = BigInt::from(1) << (self.level - 1);
        let columns = |block: &[u64; 64]| block.iter().fold(0, |all, row| all | row);
        let rows =
            |block: &[u64; 64]| (0..64).fold(0, |all, y| all | (u64::from(block[y] != 0) << y));
        let left = self.gap([0, 2], |block| columns(block).trailing_zeros());
        let right = self.gap([1, 3], |block| columns(block).leading_zeros());
        let top = self.gap([0, 1], |block| rows(block).trailing_zeros());
        let bottom = self.gap([2, 3], |block| rows(block).leading_zeros());
        let first = Coordinate::new(left - &half, top - &half + CENTRE_ROW);
        Some(Bounds::with_corners(
            first,
            Coordinate::new(&half - 1 - right, half - 1 - bottom + CENTRE_ROW),
        ))
    }

    /// How far the cells keep from the side of the root along which the `near` quadrants lie.
    /// It follows the squares nearest to that side down, a level at a time.
    fn gap(&self, near: [usize; 2], within_block: impl Fn(&[u64; 64]) -> u32) -> BigInt {
        let mut gap = BigInt::ZERO;
        let mut nearest = HashSet::<S>::from_iter(self.root);
        let mut next = HashSet::new();
        for level in (BLOCK_LEVEL + 1..=self.level).rev() {
            let halves = |side: [usize; 2]| {
                let quadrants = nearest
                    .iter()
                    .map(move |&square| (self.quadrants)(level, square));
                quadrants
                    .flat_map(move |quadrants| side.map(|at| quadrants[at]))
                    .flatten()
            };
            next.clear();
            next.extend(halves(near));
            if next.is_empty() {
                gap.set_bit(u64::from(level - 1), true);
                next.extend(halves(near.map(|at| 3 - at)));
            }
            std::mem::swap(&mut nearest, &mut next);
        }
        gap + nearest
            .iter()
            .map(|&square| within_block(&(self.block)(square)))
            .min()
            .unwrap_or(0)
    }

    pub(super) fn raster(&self, viewport: &Viewport) -> Raster {
        let mut raster = Raster::new(viewport);
        let scale = viewport.scale();
        self.look_through(viewport, |x, y, seen| match seen {
            Seen::Pixel(..) => raster.light(x, y),
            Seen::Block(square) => {
                for (rows, dy) in (self.block)(square).chunks(1 << scale).zip(0..) {
                    for dx in set_bits(rows.iter().fold(0, |all, row| all | row)) {
                        raster.light(x + i128::from(dx >> scale), y + dy);
                    }
                }
            }
        });
        raster
    }

    /// Calls `visit` with each square that the viewport may show, after the column and row of its
    /// first pixel.
    pub(crate) fn look_through(
        &self,
        viewport: &Viewport,
        mut visit: impl FnMut(i128, i128, Seen<S>),
    ) {
        let Some(root) = self.root else { return };
        let scale = viewport.scale();
        let first = viewport.first_pixel();
        let width = i128::from(viewport.width());
        let height = i128::from(viewport.height());

        // Squares are placed relative to the square of their level that holds the first pixel, so
        // the numbers stay small. Going down a level takes one more bit of that pixel's place.
        let top_level = self.level - 1;
        let start = |first: &BigInt| {
            i64::try_from(first >> top_level.saturating_sub(scale)).map(i128::from)
        };
        let (Ok(left), Ok(top)) = (start(&first.x), start(&first.y)) else {
            return;
        };
        let mut squares: Vec<(u32, i128, i128, S)> = placed((self.quadrants)(self.level, root))
            .map(|(east, south, square)| {
                (
                    top_level,
                    i128::from(east) - 1 - left,
                    i128::from(south) - 1 - top,
                    square,
                )
            })
            .collect();
        let side = 64 >> scale.min(BLOCK_LEVEL);
        let inset = |first: &BigInt| {
            i128::try_from(first & BigInt::from(side - 1)).expect("it is below 64")
        };
        let inset = Coordinate::new(inset(&first.x), inset(&first.y));
        // Depth first, so that only a few squares of each level are held.
        while let Some((level, x, y, square)) = squares.pop() {
            let pixel_bits = level.saturating_sub(scale).min(64);
            let in_view = |at: i128, pixels: i128| (0..=(pixels >> pixel_bits) + 1).contains(&at);
            if !(in_view(x, width) && in_view(y, height)) {
                continue;
            }
            if level <= scale {
                visit(x, y, Seen::Pixel(level, square));
            } else if level == BLOCK_LEVEL {
                visit(x * side - inset.x, y * side - inset.y, Seen::Block(square));
            } else {
                let bit = |first: &BigInt| i128::from(first.bit(u64::from(level - 1 - scale)));
                let x = 2 * x - bit(&first.x);
                let y = 2 * y - bit(&first.y);
                let quadrants = placed((self.quadrants)(level, square));
                squares.extend(quadrants.map(|(east, south, part)| {
                    (level - 1, x + i128::from(east), y + i128::from(south), part)
                }));
            }
        }
    }
}
