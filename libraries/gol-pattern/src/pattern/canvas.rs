//! [`Canvas`]: builds a pattern from cells that come in any order.
//!
//! A canvas divides the plane into [`Block`]s of 64x64 cells, and allocates each block when it is
//! first drawn on. The *position* of a block is its column and row, counted in blocks. The block at
//! (0, 0) starts at the cell (0, [`CENTRE_ROW`]), so that blocks line up with the squares of a
//! quadtree.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::assemble::{IdsByPosition, assemble};
use super::{BYTES_PER_BLOCK, Pattern, max_level_error};
use crate::block::{BLOCK_LEVEL, CENTRE_ROW, EMPTY_BLOCK, occupied_columns};
use crate::position::sealed::Sealed;
use crate::quadtree::id::{SquareId, index_of};
use crate::{Block, Control, Coordinate, Error, Position};

/// Once a canvas's list of blocks is this long (2 MiB), it grows by a quarter at a time. Doubling
/// could reserve far more than the memory limit, and `ulimit -v` counts memory that is only
/// reserved. A shorter list still doubles, which wastes little and copies less often.
const MIN_BLOCKS_FOR_SLOW_GROWTH: usize = 4096;

impl Pattern {
    /// The pattern with these cells alive. Order and repeats do not matter.
    ///
    /// # Errors
    /// If the work is cancelled, or the pattern would exceed the memory limit or
    /// [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn from_cells<P: Position>(
        cells: impl IntoIterator<Item = P>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut canvas = Canvas::new(control);
        for cell in cells {
            canvas.draw_cell(&cell)?;
        }
        canvas.finish()
    }
}

/// Collects alive cells in any order, and turns them into a [`Pattern`]. It takes single cells, or
/// rows of 64 cells at a time.
///
/// ```
/// use gol_pattern::{Canvas, Control, Coordinate};
///
/// let mut canvas = Canvas::new(&Control::new());
/// canvas.draw(Coordinate::new(-1, 0), &[0b010, 0b100, 0b111])?;
/// assert_eq!(canvas.finish()?.to_string(), ".O.\n..O\nOOO\n");
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Debug)]
pub struct Canvas {
    /// The blocks that have been drawn on. The id of a block is its index here plus one.
    blocks: Vec<Block>,
    /// The ids of the blocks whose positions fit in 64 bits.
    near_ids: IdsByPosition<i64>,
    /// The ids of all the other blocks.
    far_ids: IdsByPosition<BigInt>,
    control: Control,
}

impl Canvas {
    /// The most bytes that a canvas takes for each block of 64x64 cells that is drawn on, including
    /// what [`finish`](Self::finish) needs.
    pub const BYTES_PER_BLOCK: usize = BYTES_PER_BLOCK;

    /// An empty canvas, which keeps to the control's memory limit.
    pub fn new(control: &Control) -> Self {
        Self {
            blocks: Vec::new(),
            near_ids: HashMap::new(),
            far_ids: HashMap::new(),
            control: control.clone(),
        }
    }

    /// Makes a cell alive for each set bit in `rows`. Each word is a row of 64 cells, with the
    /// lowest bit leftmost. The top left cell is at `corner`.
    ///
    /// # Errors
    /// If the work is cancelled, or would exceed the memory limit.
    #[inline(always)]
    pub fn draw(&mut self, corner: Coordinate, rows: &[u64]) -> Result<(), Error> {
        // Rows of blocks are counted from `CENTRE_ROW`.
        let top = i128::from(corner.y) - i128::from(CENTRE_ROW);
        let block_x = corner.x >> BLOCK_LEVEL;
        let mut block_y = (top >> BLOCK_LEVEL) as i64;
        // Where the first cell lies within its block.
        let offset_x = corner.x & 63;
        let mut offset_y = (top & 63) as usize;

        let mut remaining = rows;
        while !remaining.is_empty() {
            // `band` is the rows that fall in the current row of blocks.
            let rows_left_in_block = 64 - offset_y;
            let band_height = remaining.len().min(rows_left_in_block);
            let (band, rest) = remaining.split_at(band_height);

            // Unless `offset_x` is 0, the band lies across two blocks. A block is allocated only if
            // it gets an alive cell. The lowest bit is leftmost, so `<<` moves cells to the right.
            let columns = occupied_columns(band);
            if (columns << offset_x) != 0 {
                let west_block = self.near_block(Coordinate::new(block_x, block_y))?;
                for (target, row) in west_block[offset_y..].iter_mut().zip(band) {
                    *target |= row << offset_x;
                }
            }
            let columns_in_west_block = 64 - offset_x;
            if offset_x != 0 && (columns >> columns_in_west_block) != 0 {
                let east_block = self.near_block(Coordinate::new(block_x + 1, block_y))?;
                for (target, row) in east_block[offset_y..].iter_mut().zip(band) {
                    *target |= row >> columns_in_west_block;
                }
            }

            remaining = rest;
            block_y += 1;
            offset_y = 0;
        }
        Ok(())
    }

    /// Makes one cell alive, however far it is from the origin.
    ///
    /// # Errors
    /// If the work is cancelled, or would exceed the memory limit or [`Pattern::MAX_LEVEL`].
    pub fn draw_cell(&mut self, cell: &impl Position) -> Result<(), Error> {
        match cell.to_small() {
            Some(small_cell) => self.draw(small_cell, &[0b1]),
            None => self.draw_big_cell(cell.to_big()),
        }
    }

    /// Makes a cell alive. This is for coordinates that do not fit in 64 bits.
    fn draw_big_cell(&mut self, cell: Coordinate<BigInt>) -> Result<(), Error> {
        let x = cell.x;
        let y = cell.y - CENTRE_ROW;
        if x.bits().max(y.bits()) > Pattern::MAX_LEVEL.into() {
            return Err(max_level_error());
        }
        let position = Coordinate::new(&x >> BLOCK_LEVEL, &y >> BLOCK_LEVEL);
        let block = match position.to_small() {
            Some(small_position) => self.near_block(small_position)?,
            None => self.far_block(position)?,
        };
        block[offset_in_block(y)] |= 1 << offset_in_block(x);
        Ok(())
    }

    /// The pattern of all the cells that were drawn.
    ///
    /// # Errors
    /// If the work is cancelled, or would exceed the memory limit or [`Pattern::MAX_LEVEL`].
    pub fn finish(mut self) -> Result<Pattern, Error> {
        // `assemble` checks only the memory that it adds, so count the blocks while it runs.
        let block_bytes = self.blocks.len() * size_of::<Block>();
        let _reservation = self.control.reserve(block_bytes as u64);
        if self.far_ids.is_empty() {
            return assemble(self.blocks, self.near_ids, &self.control);
        }

        // Some blocks need big integers for their positions, so use those for all of the blocks.
        let near_ids = self.near_ids.into_iter();
        self.far_ids
            .extend(near_ids.map(|(position, id)| (position.to_big(), id)));
        assemble(self.blocks, self.far_ids, &self.control)
    }

    /// The block at a position that fits in 64 bits. It is added if it is new.
    #[inline]
    fn near_block(&mut self, position: Coordinate) -> Result<&mut Block, Error> {
        find_or_add_block(
            &mut self.near_ids,
            position,
            &mut self.blocks,
            &self.control,
        )
    }

    /// The block at a position that needs big integers. It is added if it is new.
    fn far_block(&mut self, position: Coordinate<BigInt>) -> Result<&mut Block, Error> {
        // `find_or_add_block` checks the memory limit, but does not count the big integers that are
        // the keys of `far_ids`. So reserve memory for the keys during that call. The estimate is
        // generous: twice the size of a key's struct, and a whole byte for each bit of its value.
        let bits = position.x.bits().max(position.y.bits());
        let bytes_per_key = 2 * size_of_val(&position) as u64 + bits;
        let key_bytes = self.far_ids.len() as u64 * bytes_per_key;
        let _reservation = self.control.reserve(key_bytes);
        find_or_add_block(&mut self.far_ids, position, &mut self.blocks, &self.control)
    }
}

/// The column or row of a cell within its block, from 0 to 63. `distance` is counted from the
/// top left cell of the block at (0, 0), and may be negative.
fn offset_in_block(distance: BigInt) -> usize {
    usize::try_from(distance & BigInt::from(63)).expect("a six-bit number is below 64")
}

#[inline]
fn find_or_add_block<'a, T: Eq + Hash>(
    ids: &mut IdsByPosition<T>,
    position: Coordinate<T>,
    blocks: &'a mut Vec<Block>,
    control: &Control,
) -> Result<&'a mut Block, Error> {
    if let Some(&id) = ids.get(&position) {
        return Ok(&mut blocks[index_of(id)]);
    }
    let id = add_empty_block(blocks, control)?;
    ids.insert(position, id);
    Ok(&mut blocks[index_of(id)])
}

/// Appends an empty block, and returns its id.
#[cold]
fn add_empty_block(blocks: &mut Vec<Block>, control: &Control) -> Result<SquareId, Error> {
    control.check_cancelled()?;
    control.check_memory((blocks.len() + 1) * BYTES_PER_BLOCK)?;
    let is_full = blocks.len() == blocks.capacity();
    if is_full && blocks.len() >= MIN_BLOCKS_FOR_SLOW_GROWTH {
        blocks.reserve_exact(blocks.len() / 4);
    }
    blocks.push(EMPTY_BLOCK);
    // An id is an index plus one, so the last block's id is the length of the list.
    SquareId::try_from(blocks.len()).map_err(|_| Error::SizeLimit("more than 2^32 blocks".into()))
}
