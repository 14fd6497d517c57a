//! Lists the alive cells of a pattern, either one at a time or in [`Block`]s of 64x64 cells.
//!
//! The caller chooses the type `P` of the positions: `Coordinate<i64>` or `Coordinate<BigInt>`.

use num_bigint::BigInt;

use super::Pattern;
use crate::block::{BLOCK_LEVEL, CENTRE_ROW, occupied_rows, set_bits};
use crate::quadtree::id::SquareId;
use crate::quadtree::quadrant;
use crate::{Block, Coordinate, Error, Position, Quadtree};

/// A square up to this level is *small*. It is at most 2^61 cells across, so any distance within it
/// fits easily in an `i64`.
const MAX_SMALL_LEVEL: u32 = 61;

impl Pattern {
    /// Checks that a backend whose coordinates are of type `P` may start with this pattern.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `P` has 64 bits and a cell is beyond ±2^62.
    pub fn require_range<P: Position>(&self) -> Result<(), Error> {
        for corner in self.corners_to_check() {
            P::from_big(&corner)?;
        }
        Ok(())
    }

    /// Each block that has alive cells, paired with the position of its top left cell. The blocks
    /// do not overlap, and their positions differ by multiples of 64.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the coordinates of a cell do not fit in `P`.
    pub fn blocks<P: Position>(&self) -> Result<impl Iterator<Item = (P, Block)> + use<P>, Error> {
        for corner in self.corners_to_check() {
            // The top left cell of each block must fit too. Blocks start at the rows ... -63, 1, 65
            // ..., so the row `i64::MIN` is the last row of a block whose top does not fit. No
            // other row has this problem, so it is enough to check one row above the corner.
            let above_corner = Coordinate::new(corner.x.clone(), &corner.y - 1);
            let both_fit = P::from_big_in_full_range(&above_corner).is_some()
                && P::from_big_in_full_range(&corner).is_some();
            if !both_fit {
                return Err(Error::OutOfRange(corner));
            }
        }
        Ok(BlockIterator::new(self))
    }

    /// Each alive cell, once. Check the [population](Self::population) before collecting the cells.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the coordinates of a cell do not fit in `P`.
    pub fn cells<P: Position>(&self) -> Result<impl Iterator<Item = P> + use<P>, Error> {
        let blocks = self.blocks::<P>()?;
        Ok(blocks.flat_map(|(corner, block)| cells_of_block(corner, block)))
    }

    /// The top left and bottom right corners of the bounding box. If these are in range, so is
    /// every cell. The list is empty if the whole quadtree is small, and so needs no check.
    fn corners_to_check(&self) -> Vec<Coordinate<BigInt>> {
        if self.level() <= MAX_SMALL_LEVEL {
            return Vec::new();
        }
        match self.bounds() {
            Some(bounds) => vec![bounds.top_left, bounds.bottom_right],
            None => Vec::new(),
        }
    }
}

/// The alive cells of a block whose top left cell is at `corner`.
#[inline]
fn cells_of_block<P: Position>(corner: P, block: Block) -> impl Iterator<Item = P> {
    let row_numbers = set_bits(occupied_rows(&block));
    let offsets = row_numbers.flat_map(move |dy| {
        let row = block[dy as usize];
        set_bits(row).map(move |dx| (dx, dy))
    });
    offsets.filter_map(move |(dx, dy)| corner.offset(dx.into(), dy.into()))
}

/// A square that the iterator has yet to visit.
struct PendingSquare<P> {
    level: u32,
    id: SquareId,
    /// The position of the square's top left cell.
    corner: P,
}

/// Walks a pattern's quadtree depth first, and yields its blocks.
///
/// The corner of a large square may not fit in `P`, even if all the alive cells do. So the walk
/// uses big integers at the top of the tree, and changes to `P` when it reaches a small square.
struct BlockIterator<P> {
    pattern: Pattern,
    /// The stack for the top of the tree. It is used only when `small_squares` is empty.
    large_squares: Vec<PendingSquare<Coordinate<BigInt>>>,
    /// The stack for the walk within one small square.
    small_squares: Vec<PendingSquare<P>>,
}

impl<P: Position> BlockIterator<P> {
    /// The caller must have checked that the position of every block fits in `P`.
    fn new(pattern: &Pattern) -> Self {
        let mut large_squares = Vec::new();
        if let Some(id) = pattern.root() {
            let level = pattern.level();
            let half_width = BigInt::from(1) << (level - 1);
            // The root's south-east quadrant starts at (0, `CENTRE_ROW`).
            let corner = Coordinate::new(-&half_width, CENTRE_ROW - half_width);
            large_squares.push(PendingSquare { level, id, corner });
        }
        Self {
            pattern: pattern.clone(),
            large_squares,
            small_squares: Vec::new(),
        }
    }

    /// Pushes the quadrants of a small square in reverse, so that they are popped in reading order.
    #[inline]
    fn split_small(&mut self, parent: &PendingSquare<P>) {
        let level = parent.level - 1;
        let quadrants = self.pattern.quadrants(parent.level, parent.id);
        for quadrant in quadrant::non_empty(quadrants).rev() {
            let dx = quadrant.column << level;
            let dy = quadrant.row << level;
            self.small_squares.push(PendingSquare {
                level,
                id: quadrant.square,
                corner: parent.corner.offset(dx, dy).expect("the range was checked"),
            });
        }
    }

    /// Pushes the quadrants of a large square in reverse, so that they are popped in reading order.
    fn split_large(&mut self, parent: &PendingSquare<Coordinate<BigInt>>) {
        let level = parent.level - 1;
        let quadrants = self.pattern.quadrants(parent.level, parent.id);
        for quadrant in quadrant::non_empty(quadrants).rev() {
            let dx = BigInt::from(quadrant.column) << level;
            let dy = BigInt::from(quadrant.row) << level;
            self.large_squares.push(PendingSquare {
                level,
                id: quadrant.square,
                corner: Coordinate::new(&parent.corner.x + dx, &parent.corner.y + dy),
            });
        }
    }

    /// Converts the corner of a small square to `P`, and pushes the square on `small_squares`.
    fn push_as_small(&mut self, square: &PendingSquare<Coordinate<BigInt>>) {
        self.small_squares.push(PendingSquare {
            level: square.level,
            id: square.id,
            corner: P::from_big_in_full_range(&square.corner).expect("the range was checked"),
        });
    }
}

impl<P: Position> Iterator for BlockIterator<P> {
    type Item = (P, Block);

    #[inline]
    fn next(&mut self) -> Option<(P, Block)> {
        loop {
            while let Some(square) = self.small_squares.pop() {
                if square.level == BLOCK_LEVEL {
                    return Some((square.corner, self.pattern.block(square.id)));
                }
                self.split_small(&square);
            }

            let square = self.large_squares.pop()?;
            if square.level <= MAX_SMALL_LEVEL {
                self.push_as_small(&square);
            } else {
                self.split_large(&square);
            }
        }
    }
}
