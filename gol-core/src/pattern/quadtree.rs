use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{BLOCK_LEVEL, Block, measure};
use crate::{Bounds, Control, Error, Raster, Viewport};

/// Cells as nested squares. Whatever has this shape crosses to and from a [`Pattern`](crate::Pattern)
/// in one step for each distinct square, never for each cell.
///
/// A square of level `k` is 2^`k` cells across. Those of level 6 are [`Block`]s, and each larger one has four
/// quadrants. The root's south-east quadrant starts at the cell (0, 1), as in macrocell files.
///
/// # Requirements for implementors
///
/// A square with no alive cell is `None`. ([`Pattern::from_quadtree`](crate::Pattern::from_quadtree) does not
/// depend on this.)
pub trait Quadtree: Sized {
    /// Names a square within its level. Equal names have equal cells.
    type Square: Copy + Eq + Hash;

    /// The root's level, 7 or more.
    fn level(&self) -> u32;

    /// The square that holds every alive cell.
    fn root(&self) -> Option<Self::Square>;

    /// The north-west, north-east, south-west and south-east quadrants of a square of level 7 or more.
    ///
    /// # Panics
    /// May panic if this tree did not give `square` for that level.
    fn quadrants(&self, level: u32, square: Self::Square) -> [Option<Self::Square>; 4];

    /// The cells of a square of level 6.
    ///
    /// # Panics
    /// May panic if this tree did not give `square` for that level.
    fn block(&self, square: Self::Square) -> Block;

    /// The number of alive cells.
    fn population(&self) -> BigUint {
        measure::total(self, |square| self.block(square).iter().map(|row| row.count_ones()).sum())
    }

    /// The smallest rectangle around the alive cells, if there are any.
    fn bounds(&self) -> Option<Bounds> {
        measure::bounds(self)
    }

    /// What the viewport shows. The cost follows the number of pixels, not of cells.
    fn raster(&self, viewport: &Viewport) -> Raster {
        measure::raster(self, viewport)
    }

    /// Builds a value from the blocks up, visiting each distinct square once and smaller ones first.
    /// `branch` is given a level and the quadrants' values. The result is the root's value.
    ///
    /// # Errors
    /// If cancelled, at the memory limit, or when a closure fails.
    fn fold<T, C, E: From<Error>>(
        &self,
        context: &mut C,
        block: impl Fn(&mut C, &Block) -> Result<T, E>,
        branch: impl Fn(&mut C, u32, [Option<&T>; 4]) -> Result<T, E>,
        control: &Control,
    ) -> Result<Option<T>, E> {
        let outline = Outline::of(self, control)?;
        let blocks = outline.blocks.iter().map(|&square| block(context, &self.block(square)));
        let mut values = blocks.collect::<Result<Vec<T>, E>>()?;
        for (squares, level) in outline.branches.iter().rev().zip(BLOCK_LEVEL + 1..) {
            control.check_cancelled()?;
            let value = |quadrant: u32| quadrant.checked_sub(1).map(|index| &values[index as usize]);
            let above = squares.iter().map(|quadrants| branch(context, level, quadrants.map(value)));
            values = above.collect::<Result<_, E>>()?;
        }
        Ok(values.pop())
    }
}

/// A tree's distinct squares, level by level. Walking it needs no recursion, however deep the tree.
pub(super) struct Outline<S> {
    /// From the root down. A quadrant is 0 if empty, or else its index on the next level plus one.
    pub(super) branches: Vec<Vec<[u32; 4]>>,
    pub(super) blocks: Vec<S>,
}

impl<S: Copy + Eq + Hash> Outline<S> {
    pub(super) fn of(tree: &impl Quadtree<Square = S>, control: &Control) -> Result<Self, Error> {
        let mut squares = Vec::from_iter(tree.root());
        let mut branches = Vec::new();
        let mut numbers = HashMap::new();
        let mut bytes = 0;
        for level in (BLOCK_LEVEL + 1..=tree.level()).rev() {
            control.check_cancelled()?;
            bytes += squares.len() * size_of::<[u32; 4]>();
            control.check_memory(bytes + squares.len() * 4 * size_of::<(S, u32)>())?;
            if squares.len() >= 1 << 30 {
                return Err(Error::SizeLimit("the pattern has more than 2^30 distinct squares of one size".into()));
            }
            let mut below = Vec::new();
            numbers.clear();
            let mut number = |quadrant: S| {
                *numbers.entry(quadrant).or_insert_with(|| {
                    below.push(quadrant);
                    below.len() as u32
                })
            };
            let numbered = |&square: &S| tree.quadrants(level, square).map(|quadrant| quadrant.map_or(0, &mut number));
            branches.push(squares.iter().map(numbered).collect());
            squares = below;
        }
        Ok(Self { branches, blocks: squares })
    }
}

/// The quadrants that are not empty, each after its column and row, 0 or 1.
pub(super) fn placed<S>(quadrants: [Option<S>; 4]) -> impl DoubleEndedIterator<Item = (i64, i64, S)> {
    quadrants.into_iter().enumerate().filter_map(|(at, quadrant)| Some((at as i64 & 1, at as i64 >> 1, quadrant?)))
}
