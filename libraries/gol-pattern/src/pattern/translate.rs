//! Moves a pattern by any distance, without listing its cells.
//!
//! Think of looking at the original pattern, the *source*, through a square *window*. If the window
//! slides three cells to the left, the pattern in it seems to move three cells to the right. The
//! result is a copy of what the window then shows.
//!
//! The window is a [`Quadtree`] too. Each of its squares overlaps a 2x2 group of the source's
//! squares of the same size:
//!
//! ```text
//! +-------+-------+
//! |    +--|----+  |
//! +----|--+----|--+
//! |    +--|----+  |
//! +-------+-------+
//! ```
//!
//! The offset into the group is the same for all squares of a level. So the ids of the four source
//! squares identify a square of the window, and a group that repeats is worked out only once.

use num_bigint::BigInt;

use super::padded::PaddedPattern;
use super::{Pattern, max_level_error};
use crate::block::offset_in_block;
use crate::quadtree::id::{EMPTY_ID, ROOT_ID, SquareId};
use crate::quadtree::quadrant;
use crate::{Block, Control, Error, Quadtree};

impl Pattern {
    /// The same cells, moved `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit or
    /// [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn shifted(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let dx: BigInt = dx.into();
        let dy: BigInt = dy.into();
        let stays_in_place = dx == BigInt::ZERO && dy == BigInt::ZERO;
        if stays_in_place || self.is_empty() {
            return Ok(self.clone());
        }
        let distance_bits = dx.bits().max(dy.bits());
        if distance_bits > Self::MAX_LEVEL.into() {
            return Err(max_level_error());
        }
        let min_level = 0;
        Self::from_quadtree(&Window::new(self, &dx, &dy, min_level), control)
    }
}

/// The ids of a 2x2 group of the source's squares, in reading order.
pub(super) type SquareGroup = [SquareId; 4];

pub(super) const EMPTY_GROUP: SquareGroup = [EMPTY_ID; 4];

/// A square view into the source. The source is padded with empty space until its root is twice as
/// wide as the window.
pub(super) struct Window {
    source: PaddedPattern,
    /// The number of cells from the left side of the source's root to that of the window.
    offset_x: BigInt,
    /// The number of cells from the top of the source's root to that of the window.
    offset_y: BigInt,
}

impl Window {
    /// A window that shows the whole of `pattern`, moved by `dx` and `dy`. The level of its root is
    /// at least `min_level`.
    pub(super) fn new(pattern: &Pattern, dx: &BigInt, dy: &BigInt, min_level: u32) -> Self {
        // A root of level `k` reaches 2^(k - 1) cells from its centre.
        let level_that_covers_move = dx.bits().max(dy.bits()) as u32 + 1;
        // The window must reach as far as the pattern and the move added together. Twice the larger
        // of them is enough, which is one level more.
        let needed_level = pattern.level().max(level_that_covers_move) + 1;
        let level = needed_level.max(min_level);

        // With no move, the window is centred in the source, which is twice as wide. That leaves
        // half of the window's width on each side.
        let centred_offset = BigInt::from(1) << (level - 1);
        Self {
            source: PaddedPattern::new(pattern, level + 1),
            offset_x: &centred_offset - dx,
            offset_y: centred_offset - dy,
        }
    }

    /// The cells of a group of the source's blocks.
    pub(super) fn blocks_of(&self, group: SquareGroup) -> BlockGroup<'_> {
        BlockGroup {
            blocks: group.map(|id| self.source.block_by_id(id)),
        }
    }
}

impl Quadtree for Window {
    type Square = SquareGroup;

    fn level(&self) -> u32 {
        self.source.level() - 1
    }

    fn root(&self) -> Option<SquareGroup> {
        // The window overlaps the four quadrants of the source's root.
        Some(self.source.branch_by_id(self.source.level(), ROOT_ID))
    }

    fn quadrants(&self, level: u32, group: SquareGroup) -> [Option<SquareGroup>; 4] {
        // Split the 2x2 group into a 4x4 grid of squares of the next level down.
        let [nw, ne, sw, se] = group.map(|id| self.source.branch_by_id(level, id));
        let grid = [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ];
        // One bit of each offset says whether the window's square starts in column 0 or 1 of the
        // grid, and in row 0 or 1.
        let bit_index = u64::from(level - 1);
        let first_column = usize::from(self.offset_x.bit(bit_index));
        let first_row = usize::from(self.offset_y.bit(bit_index));

        std::array::from_fn(|index| {
            let x = first_column + quadrant::column(index);
            let y = first_row + quadrant::row(index);
            let group = [
                grid[y][x],
                grid[y][x + 1],
                grid[y + 1][x],
                grid[y + 1][x + 1],
            ];
            (group != EMPTY_GROUP).then_some(group)
        })
    }

    fn block(&self, group: SquareGroup) -> Block {
        let left = offset_in_block(&self.offset_x);
        let top = offset_in_block(&self.offset_y);
        let blocks = self.blocks_of(group);
        std::array::from_fn(|y| blocks.row_starting_at(left, top + y))
    }
}

/// The 128x128 cells of a 2x2 group of blocks.
pub(super) struct BlockGroup<'a> {
    /// The blocks in reading order.
    blocks: [&'a Block; 4],
}

impl BlockGroup<'_> {
    /// The 64 cells of row `y` that start at column `x`, with the lowest bit leftmost. `x` is below
    /// 64, and `y` is below 128.
    #[inline]
    pub(super) fn row_starting_at(&self, x: usize, y: usize) -> u64 {
        let block_row = y / 64;
        let west_block = self.blocks[quadrant::index(0, block_row)];
        let east_block = self.blocks[quadrant::index(1, block_row)];
        let west_cells = u128::from(west_block[y % 64]);
        let east_cells = u128::from(east_block[y % 64]);
        let whole_row = (east_cells << 64) | west_cells;
        (whole_row >> x) as u64
    }
}
