//! Rotates and reflects a pattern, without listing its cells.

use super::{Id, Pattern};
use crate::block::CENTRE_ROW;
use crate::{Block, Control, Error, Orientation, Quadtree};

impl Pattern {
    /// The cells, rotated or reflected about (0, 0). `Universe::turned` also sees to the
    /// rule and the grid.
    ///
    /// ```
    /// use gol_pattern::{Control, Pattern};
    /// use gol_rules::Orientation;
    ///
    /// let hook: Pattern = "OOO\nO..".parse()?;
    /// assert_eq!(hook.turned(Orientation::ROTATE_90, &Control::new())?.to_string(), "OO\n.O\n.O\n");
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn turned(&self, turn: Orientation, control: &Control) -> Result<Self, Error> {
        if turn == Orientation::UPRIGHT {
            return Ok(self.clone());
        }
        let turned = Self::from_quadtree(&Turned { source: self, turn }, control)?;
        // A tree turns about a corner of the cell (0, 1), so the origin has moved, and is put back.
        let origin = turn.in_order([0, -CENTRE_ROW]);
        let [x, y] = [0, 1].map(|axis| {
            if turn.negates()[axis] {
                -1 - origin[axis]
            } else {
                origin[axis]
            }
        });
        turned.shifted(-x, -y - CENTRE_ROW, control)
    }
}

/// A pattern, turned about the centre of its root. Each square is named by the one that it was.
struct Turned<'a> {
    source: &'a Pattern,
    turn: Orientation,
}

impl Quadtree for Turned<'_> {
    type Square = Id;

    fn level(&self) -> u32 {
        self.source.level()
    }

    fn root(&self) -> Option<Id> {
        self.source.root()
    }

    fn quadrants(&self, level: u32, square: Id) -> [Option<Id>; 4] {
        let quadrants = self.source.quadrants(level, square);
        let [flips_x, flips_y] = self.turn.negates().map(usize::from);
        std::array::from_fn(|at| {
            let [x, y] = self.turn.in_order([(at % 2) ^ flips_x, (at / 2) ^ flips_y]);
            quadrants[2 * y + x]
        })
    }

    fn block(&self, square: Id) -> Block {
        let mut rows = self.source.block(square);
        if self.turn.swaps_axes() {
            transpose(&mut rows);
        }
        if self.turn.negates()[1] {
            rows.reverse();
        }
        if self.turn.negates()[0] {
            rows.map(u64::reverse_bits)
        } else {
            rows
        }
    }
}

/// Swaps the north-east and south-west quarters of the block, then those of each quarter, and so
/// on.
fn transpose(rows: &mut Block) {
    for half in [32, 16, 8, 4, 2, 1] {
        let western = u64::MAX / ((1 << half) + 1);
        for y in (0..64).filter(|y| y & half == 0) {
            let differences = ((rows[y] >> half) ^ rows[y + half]) & western;
            rows[y] ^= differences << half;
            rows[y + half] ^= differences;
        }
    }
}
