//! Turns a pattern, which means to rotate or reflect it, without listing its cells.
//!
//! Every turn is done in two steps: it may swap the x and y axes, and it may then flip either axis
//! or both. In a [`Quadtree`], those steps are applied to the four quadrants of each square, and to
//! the cells of each 64x64 block.

use super::Pattern;
use crate::block::CENTRE_ROW;
use crate::quadtree::id::SquareId;
use crate::quadtree::quadrant;
use crate::{Block, Control, Coordinate, Error, Orientation, Quadtree};

impl Pattern {
    /// The cells, rotated or reflected about the cell (0, 0). To turn the rule and the grid with
    /// them, use `Universe::turned` in `gol-core`.
    ///
    /// ```
    /// use gol_pattern::{Control, Pattern};
    /// use gol_rules::Orientation;
    ///
    /// let hook: Pattern = "OOO\nO..".parse()?;
    /// let rotated = hook.turned(Orientation::ROTATE_90, &Control::new())?;
    /// assert_eq!(rotated.to_string(), "OO\n.O\n.O\n");
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work is cancelled, or the result would exceed the memory limit or
    /// [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn turned(&self, turn: Orientation, control: &Control) -> Result<Self, Error> {
        if turn == Orientation::UPRIGHT {
            return Ok(self.clone());
        }
        let turned = Self::from_quadtree(&TurnedTree { source: self, turn }, control)?;
        // The tree has turned about its own centre, which moved the cell (0, 0). Move it back.
        let origin = origin_after_turning_tree(turn);
        turned.shifted(-origin.x, -origin.y, control)
    }
}

/// Where the cell (0, 0) goes when a tree is turned about its centre. The tree's centre is the
/// top left corner of the cell (0, `CENTRE_ROW`).
fn origin_after_turning_tree(turn: Orientation) -> Coordinate {
    let origin_from_centre = [0, -CENTRE_ROW];
    let [mut x, mut y] = turn.permute_axes(origin_from_centre);
    // The centre lies between cells, so a flip swaps 0 with -1, 1 with -2, and so on.
    let [flips_x, flips_y] = turn.negated_axes();
    if flips_x {
        x = -1 - x;
    }
    if flips_y {
        y = -1 - y;
    }
    Coordinate::new(x, y + CENTRE_ROW)
}

/// A view of `source`, turned about the centre of its root. A turned square keeps the id that it
/// has in `source`.
struct TurnedTree<'a> {
    source: &'a Pattern,
    turn: Orientation,
}

impl TurnedTree<'_> {
    /// The index that a quadrant had before the turn, given its index after the turn.
    fn index_before_turn(&self, index: usize) -> usize {
        // Undo the flips, and then the swap.
        let mut column = quadrant::column(index);
        let mut row = quadrant::row(index);
        let [flips_x, flips_y] = self.turn.negated_axes();
        if flips_x {
            column = 1 - column;
        }
        if flips_y {
            row = 1 - row;
        }
        let [source_column, source_row] = self.turn.permute_axes([column, row]);
        quadrant::index(source_column, source_row)
    }
}

impl Quadtree for TurnedTree<'_> {
    type Square = SquareId;

    fn level(&self) -> u32 {
        self.source.level()
    }

    fn root(&self) -> Option<SquareId> {
        self.source.root()
    }

    fn quadrants(&self, level: u32, id: SquareId) -> [Option<SquareId>; 4] {
        let source_quadrants = self.source.quadrants(level, id);
        std::array::from_fn(|index| source_quadrants[self.index_before_turn(index)])
    }

    fn block(&self, id: SquareId) -> Block {
        let mut rows = self.source.block(id);
        if self.turn.swaps_axes() {
            transpose(&mut rows);
        }
        let [flips_x, flips_y] = self.turn.negated_axes();
        if flips_y {
            rows.reverse();
        }
        if flips_x {
            rows = rows.map(u64::reverse_bits);
        }
        rows
    }
}

/// Swaps the rows of a block with its columns.
///
/// The first pass swaps the north-east and south-west quarters of the whole block. The second pass
/// does the same within each quarter, and so on down to squares of 2x2 cells.
fn transpose(rows: &mut Block) {
    // For each pass: half the width of a square, and a mask of the western half of every square.
    const PASSES: [(usize, u64); 6] = [
        (32, 0x0000_0000_FFFF_FFFF),
        (16, 0x0000_FFFF_0000_FFFF),
        (8, 0x00FF_00FF_00FF_00FF),
        (4, 0x0F0F_0F0F_0F0F_0F0F),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ];
    for (half_width, western_columns) in PASSES {
        let northern_rows = (0..64).filter(|y| (y & half_width) == 0);
        for north in northern_rows {
            let south = north + half_width;
            // To swap two sets of bits, find where they differ, and flip both sets there.
            let north_east_moved_west = rows[north] >> half_width;
            let differences = (north_east_moved_west ^ rows[south]) & western_columns;
            rows[north] ^= differences << half_width;
            rows[south] ^= differences;
        }
    }
}
