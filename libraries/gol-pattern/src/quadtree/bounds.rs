//! Finds the bounding box of a [`Quadtree`](crate::Quadtree), without listing its cells.
//!
//! For each side of the root square, this measures the *gap*: the number of empty columns or rows
//! between that side and the nearest alive cell.

use std::hash::Hash;

use hashbrown::HashSet;
use num_bigint::BigInt;

use super::erased::DynTree;
use super::quadrant::{self, NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST};
use crate::block::{BLOCK_LEVEL, CENTRE_ROW, occupied_columns, occupied_rows};
use crate::{Block, Bounds, Coordinate};

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// The indices of the two quadrants that lie along this side of a square.
    fn quadrants(self) -> [usize; 2] {
        match self {
            Self::Left => [NORTH_WEST, SOUTH_WEST],
            Self::Right => [NORTH_EAST, SOUTH_EAST],
            Self::Top => [NORTH_WEST, NORTH_EAST],
            Self::Bottom => [SOUTH_WEST, SOUTH_EAST],
        }
    }

    /// The number of empty columns or rows along this side of a block.
    #[inline]
    fn gap_in_block(self, block: &Block) -> u32 {
        match self {
            Self::Left => occupied_columns(block).trailing_zeros(),
            Self::Right => occupied_columns(block).leading_zeros(),
            Self::Top => occupied_rows(block).trailing_zeros(),
            Self::Bottom => occupied_rows(block).leading_zeros(),
        }
    }
}

/// The rectangle of all the cells, dead or alive, in a root of this level.
pub(crate) fn root_bounds(level: u32) -> Bounds {
    // The root's south-east quadrant starts at (0, `CENTRE_ROW`), as in the macrocell file format.
    let half_width = BigInt::from(1) << (level - 1);
    let top_left = Coordinate::new(-&half_width, CENTRE_ROW - &half_width);
    let bottom_right = Coordinate::new(&half_width - 1, CENTRE_ROW + &half_width - 1);
    Bounds::with_corners(top_left, bottom_right)
}

impl<S: Copy + Eq + Hash> DynTree<'_, S> {
    /// The smallest rectangle around the alive cells, or `None` if there are none.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let root = self.root?;
        let whole = root_bounds(self.level);
        let left = whole.top_left.x + self.gap(root, Side::Left);
        let right = whole.bottom_right.x - self.gap(root, Side::Right);
        let top = whole.top_left.y + self.gap(root, Side::Top);
        let bottom = whole.bottom_right.y - self.gap(root, Side::Bottom);
        Some(Bounds::with_corners(
            Coordinate::new(left, top),
            Coordinate::new(right, bottom),
        ))
    }

    /// The number of empty columns or rows along one side of the root.
    ///
    /// This goes down the tree one level at a time, and keeps only the non-empty squares that are
    /// nearest to the side.
    fn gap(&self, root: S, side: Side) -> BigInt {
        let near_half = side.quadrants();
        let far_half = near_half.map(quadrant::opposite);

        let mut gap = BigInt::ZERO;
        let mut nearest = HashSet::from([root]);
        let mut next_nearest = HashSet::new();
        for level in (BLOCK_LEVEL + 1..=self.level).rev() {
            next_nearest.clear();
            self.collect_quadrants(level, &nearest, near_half, &mut next_nearest);
            if next_nearest.is_empty() {
                // The near half of every square is empty, which adds 2^(level - 1) to the gap.
                gap.set_bit(u64::from(level - 1), true);
                self.collect_quadrants(level, &nearest, far_half, &mut next_nearest);
            }
            std::mem::swap(&mut nearest, &mut next_nearest);
        }

        let gaps_in_blocks = nearest
            .iter()
            .map(|&square| side.gap_in_block(&self.block(square)));
        gap + gaps_in_blocks.min().unwrap_or(0)
    }

    /// From each of `squares`, takes the two quadrants at `indices`. Adds those that are not empty
    /// to `output`.
    fn collect_quadrants(
        &self,
        level: u32,
        squares: &HashSet<S>,
        indices: [usize; 2],
        output: &mut HashSet<S>,
    ) {
        for &square in squares {
            let quadrants = self.quadrants(level, square);
            for index in indices {
                if let Some(quadrant) = quadrants[index] {
                    output.insert(quadrant);
                }
            }
        }
    }
}
