//! The [`Quadtree`] trait: cells as a square that is made of four smaller squares, and so on down.
//! A `Pattern` is such a tree, and so is the store of the HashLife backend.

pub(crate) mod bounds;
mod distinct;
mod erased;
pub(crate) mod fold;
pub(crate) mod id;
pub(crate) mod quadrant;
mod visible;

use std::hash::Hash;

use num_bigint::BigUint;

pub(crate) use self::distinct::DistinctSquares;
pub(crate) use self::erased::DynTree;
pub(crate) use self::visible::VisibleSquare;

use self::fold::sum_over_blocks_with_repeats;
use crate::block::block_population;
use crate::{Block, Bounds, Raster, Viewport};

/// Cells as nested squares. A type that implements this can be converted to and from a
/// [`Pattern`](crate::Pattern). The time that takes depends on the number of distinct squares, not
/// on the number of cells.
///
/// A square of level `k` is 2^`k` cells across. The squares of level 6 are [`Block`]s, and each
/// larger square has four quadrants of the next level down. The largest square is the root. The
/// root is centred next to the origin: its south-east quadrant starts at the cell (0, 1), as in the
/// macrocell file format.
///
/// # Requirements for implementors
///
/// [`root`](Self::root) and [`quadrants`](Self::quadrants) must give `None` for a square with no
/// alive cell. [`Pattern::from_quadtree`](crate::Pattern::from_quadtree) tolerates a tree that
/// breaks this rule. Nothing else does.
pub trait Quadtree: Sized {
    /// Identifies a square among those of its level. On one level, equal values must stand for
    /// equal cells.
    type Square: Copy + Eq + Hash;

    /// The level of the root, which is 7 or more.
    fn level(&self) -> u32;

    /// The square that holds every alive cell, or `None` if no cell is alive.
    fn root(&self) -> Option<Self::Square>;

    /// The north-west, north-east, south-west and south-east quadrants of `square`. `level` is the
    /// level of `square` itself, which is 7 or more.
    ///
    /// # Panics
    /// May panic if `square` is not one of this tree's squares of that level.
    fn quadrants(&self, level: u32, square: Self::Square) -> [Option<Self::Square>; 4];

    /// The cells of a square of level 6.
    ///
    /// # Panics
    /// May panic if `square` is not one of this tree's squares of level 6.
    fn block(&self, square: Self::Square) -> Block;

    /// The number of alive cells.
    fn population(&self) -> BigUint {
        // A block that repeats is read only once.
        let distinct = DynTree::of(self).distinct_squares_without_memory_limit();
        let block_populations = distinct
            .block_ids
            .iter()
            .map(|&id| block_population(&self.block(id)));
        // Summing level by level counts a block once for each place where it occurs.
        sum_over_blocks_with_repeats(block_populations, distinct.levels_upwards())
    }

    /// The smallest rectangle around the alive cells, or `None` if there are none.
    fn bounds(&self) -> Option<Bounds> {
        DynTree::of(self).bounds()
    }

    /// The pixels that the viewport shows. The cost depends on the number of pixels, not of cells.
    ///
    /// # Panics
    /// If the system has no memory for the pixels.
    fn raster(&self, viewport: &Viewport) -> Raster {
        DynTree::of(self).raster(viewport)
    }
}

impl<'a, S> DynTree<'a, S> {
    /// Erases the type of `tree`. The result's methods are the algorithms for any quadtree.
    pub(crate) fn of(tree: &'a impl Quadtree<Square = S>) -> Self {
        Self {
            level: tree.level(),
            root: tree.root(),
            quadrants_fn: Box::new(|level, square| tree.quadrants(level, square)),
            block_fn: Box::new(|square| tree.block(square)),
        }
    }
}
