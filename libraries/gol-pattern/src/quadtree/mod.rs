//! The `Quadtree` trait: cells as squares of four smaller squares, as in a `Pattern` or in
//! HashLife's store.

mod measure;
mod walk;

use std::hash::Hash;

use num_bigint::BigUint;

pub(crate) use measure::{Seen, add_up};
pub(crate) use walk::{Outline, Tree, fold_up, placed};

use crate::{Block, Bounds, Raster, Viewport};

/// Cells as nested squares. Whatever has this shape crosses to and from a
/// [`Pattern`](crate::Pattern) in one step for each distinct square, never for each cell.
///
/// A square of level `k` is 2^`k` cells across. Those of level 6 are [`Block`]s, and each larger
/// one has four quadrants. The root's south-east quadrant starts at the cell (0, 1), as in
/// macrocell files.
///
/// # Requirements for implementors
///
/// A square with no alive cell is `None`.
/// ([`Pattern::from_quadtree`](crate::Pattern::from_quadtree) does not depend on this.)
pub trait Quadtree: Sized {
    /// Names a square within its level. Equal names have equal cells.
    type Square: Copy + Eq + Hash;

    /// The root's level, 7 or more.
    fn level(&self) -> u32;

    /// The square that holds every alive cell.
    fn root(&self) -> Option<Self::Square>;

    /// The north-west, north-east, south-west and south-east quadrants of a square of level 7 or
    /// more.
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
        tree_of(self).total(|square| self.block(square).iter().map(|row| row.count_ones()).sum())
    }

    /// The smallest rectangle around the alive cells, if there are any.
    fn bounds(&self) -> Option<Bounds> {
        tree_of(self).bounds()
    }

    /// What the viewport shows. The cost follows the number of pixels, not of cells.
    ///
    /// # Panics
    /// As [`Raster::new`].
    fn raster(&self, viewport: &Viewport) -> Raster {
        tree_of(self).raster(viewport)
    }
}

pub(crate) fn tree_of<Q: Quadtree>(tree: &Q) -> Tree<'_, Q::Square> {
    Tree {
        level: tree.level(),
        root: tree.root(),
        quadrants: Box::new(|level, square| tree.quadrants(level, square)),
        block: Box::new(|square| tree.block(square)),
    }
}
