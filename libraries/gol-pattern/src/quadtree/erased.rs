//! [`DynTree`]: any [`Quadtree`](crate::Quadtree), with its type erased.
//!
//! The algorithms in the files beside this one are methods of `DynTree`. So the `Quadtree` trait
//! can call the algorithms, and their files need not import the trait. The algorithms are also
//! compiled only once for each type of square, and not once for each type of tree.

use crate::Block;

/// Takes a level and a square of that level, and returns the square's quadrants.
type QuadrantsFn<'a, S> = dyn Fn(u32, S) -> [Option<S>; 4] + 'a;

/// Takes a square of the lowest level, and returns its cells.
type BlockFn<'a, S> = dyn Fn(S) -> Block + 'a;

/// The four required methods of a [`Quadtree`](crate::Quadtree), as values. `S` is the tree's type
/// for identifying a square.
pub(crate) struct DynTree<'a, S> {
    /// The level of the root, which is 2^`level` cells across.
    pub(super) level: u32,
    /// The root, or `None` if no cell is alive.
    pub(super) root: Option<S>,
    pub(super) quadrants_fn: Box<QuadrantsFn<'a, S>>,
    pub(super) block_fn: Box<BlockFn<'a, S>>,
}

impl<S> DynTree<'_, S> {
    /// Calls [`Quadtree::quadrants`](crate::Quadtree::quadrants).
    #[inline]
    pub(super) fn quadrants(&self, level: u32, square: S) -> [Option<S>; 4] {
        (self.quadrants_fn)(level, square)
    }

    /// Calls [`Quadtree::block`](crate::Quadtree::block).
    #[inline]
    pub(super) fn block(&self, square: S) -> Block {
        (self.block_fn)(square)
    }
}
