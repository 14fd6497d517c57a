//! Keeps the part of a pattern that lies in a rectangle, without listing its cells.
//!
//! Cropping makes four *cuts* in the root of the pattern's [`Quadtree`], one from each side. The
//! *width* of a cut is the number of columns or rows that it removes.
//!
//! At each level of the tree, one bit of that number says in which half of a square the cut ends.
//! The *near* half is on the side that the cut comes from. For a cut from the left:
//!
//! ```text
//! the bit is 0    |xxx.....|........|    The cut ends in the near half. The far half is whole.
//! the bit is 1    |xxxxxxxx|xxx.....|    The near half is removed. The cut ends in the far half.
//! ```

use num_bigint::BigInt;

use super::Pattern;
use crate::block::offset_in_block;
use crate::quadtree::bounds::root_bounds;
use crate::quadtree::id::SquareId;
use crate::quadtree::quadrant;
use crate::{Block, Bounds, Control, Error, Quadtree};

/// A value for each side of a square, in the order left, top, right, bottom.
type PerSide<T> = [T; 4];

impl Pattern {
    /// The cells that are within `bounds`. They keep their coordinates.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit.
    pub fn cropped(&self, bounds: &Bounds, control: &Control) -> Result<Self, Error> {
        let root = root_bounds(self.level());
        let left = &bounds.top_left.x - &root.top_left.x;
        let top = &bounds.top_left.y - &root.top_left.y;
        let right = &root.bottom_right.x - &bounds.bottom_right.x;
        let bottom = &root.bottom_right.y - &bounds.bottom_right.y;
        // Where the bounds reach past the root, nothing is cut.
        let cut_widths: PerSide<BigInt> =
            [left, top, right, bottom].map(|width: BigInt| width.max(BigInt::ZERO));

        let root_width = BigInt::from(1) << self.level();
        let removes_whole_root = |cut_width: &BigInt| *cut_width >= root_width;
        if cut_widths.iter().any(removes_whole_root) {
            return Ok(Self::default());
        }
        let tree = CroppedTree {
            source: self,
            cut_widths,
        };
        Self::from_quadtree(&tree, control)
    }
}

/// A pattern, without some columns and rows along the sides of its root.
struct CroppedTree<'a> {
    source: &'a Pattern,
    /// The number of columns or rows that are removed at each side. It is 0 or more.
    cut_widths: PerSide<BigInt>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CroppedSquare {
    /// The square of the original pattern, before cropping.
    id: SquareId,
    /// For each side, whether its cut ends within this square.
    is_cut: PerSide<bool>,
}

impl CroppedTree<'_> {
    /// Which cuts end within one quadrant of `parent`. `level` is the level of `parent`. Returns
    /// `None` if a cut removes the whole quadrant.
    fn cuts_in_quadrant(
        &self,
        level: u32,
        parent: CroppedSquare,
        quadrant_index: usize,
    ) -> Option<PerSide<bool>> {
        let is_west = quadrant::column(quadrant_index) == 0;
        let is_north = quadrant::row(quadrant_index) == 0;
        // Whether the quadrant lies along the left, top, right and bottom side of its parent.
        let is_along_side: PerSide<bool> = [is_west, is_north, !is_west, !is_north];

        let mut is_cut = [false; 4];
        for side in 0..4 {
            if !parent.is_cut[side] {
                continue;
            }
            // Half of the parent is 2^(level - 1) cells wide.
            let ends_in_far_half = self.cut_widths[side].bit(u64::from(level - 1));
            let is_in_near_half = is_along_side[side];
            match (is_in_near_half, ends_in_far_half) {
                (true, true) => return None, // The cut goes right through this quadrant.
                (true, false) | (false, true) => is_cut[side] = true,
                (false, false) => {} // The cut does not reach this quadrant.
            }
        }
        Some(is_cut)
    }
}

impl Quadtree for CroppedTree<'_> {
    type Square = CroppedSquare;

    fn level(&self) -> u32 {
        self.source.level()
    }

    fn root(&self) -> Option<CroppedSquare> {
        Some(CroppedSquare {
            id: self.source.root()?,
            is_cut: [true; 4],
        })
    }

    fn quadrants(&self, level: u32, square: CroppedSquare) -> [Option<CroppedSquare>; 4] {
        let source_quadrants = self.source.quadrants(level, square.id);
        std::array::from_fn(|index| {
            let id = source_quadrants[index]?;
            let is_cut = self.cuts_in_quadrant(level, square, index)?;
            Some(CroppedSquare { id, is_cut })
        })
    }

    fn block(&self, square: CroppedSquare) -> Block {
        // The number of columns or rows that are removed at each side of this block.
        let [left, top, right, bottom] = std::array::from_fn(|side| {
            if square.is_cut[side] {
                offset_in_block(&self.cut_widths[side])
            } else {
                0
            }
        });
        let kept_columns = (u64::MAX << left) & (u64::MAX >> right);
        let kept_rows = top..(64 - bottom);

        let rows = self.source.block_by_id(square.id);
        std::array::from_fn(|y| {
            if kept_rows.contains(&y) {
                rows[y] & kept_columns
            } else {
                0
            }
        })
    }
}
