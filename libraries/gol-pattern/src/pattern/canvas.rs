//! Builds a pattern from cells that come in any order.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{BYTES_PER_BLOCK, Id, Pattern, too_deep};
use crate::block::{BLOCK_LEVEL, CENTRE_ROW};
use crate::position::sealed::Sealed;
use crate::quadtree::tree_of;
use crate::{Block, Control, Coordinate, Error, Position};

impl Pattern {
    /// The pattern with these cells alive. Order and repeats do not matter.
    ///
    /// # Errors
    /// If it would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn from_cells<P: Position>(
        cells: impl IntoIterator<Item = P>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut canvas = Canvas::new(control);
        cells
            .into_iter()
            .try_for_each(|cell| canvas.draw_cell(&cell))?;
        canvas.finish()
    }
}

/// Collects alive cells in any order, 64 at a time, and turns them into a [`Pattern`].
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
    blocks: Vec<Block>,
    /// Blocks by their place, counted in blocks from the centre of a quadtree.
    near: HashMap<Coordinate, Id>,
    /// The same for blocks too far out for `near`.
    far: HashMap<Coordinate<BigInt>, Id>,
    control: Control,
}

impl Canvas {
    /// The most bytes that a canvas takes for each block of 64x64 cells that is drawn on, finishing
    /// included.
    pub const BYTES_PER_BLOCK: usize = BYTES_PER_BLOCK;

    /// An empty canvas, which keeps to the control's memory limit.
    pub fn new(control: &Control) -> Self {
        Self {
            blocks: Vec::new(),
            near: HashMap::new(),
            far: HashMap::new(),
            control: control.clone(),
        }
    }

    /// Makes cells alive: rows of 64, low bit leftmost, with their first cell at `corner`.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    #[inline(always)]
    pub fn draw(&mut self, corner: Coordinate, mut rows: &[u64]) -> Result<(), Error> {
        let column = corner.x >> BLOCK_LEVEL;
        let shift = corner.x & 63;
        let top = i128::from(corner.y) - i128::from(CENTRE_ROW);
        let mut row = (top >> BLOCK_LEVEL) as i64;
        let mut inset = (top & 63) as usize;
        while !rows.is_empty() {
            let part;
            (part, rows) = rows.split_at(rows.len().min(64 - inset));
            let columns = part.iter().fold(0, |all, bits| all | bits);
            if columns << shift != 0 {
                let block = self.block(Coordinate::new(column, row))?;
                block[inset..]
                    .iter_mut()
                    .zip(part)
                    .for_each(|(cells, bits)| *cells |= bits << shift);
            }
            if shift != 0 && columns >> (64 - shift) != 0 {
                let block = self.block(Coordinate::new(column + 1, row))?;
                block[inset..]
                    .iter_mut()
                    .zip(part)
                    .for_each(|(cells, bits)| *cells |= bits >> (64 - shift));
            }
            (row, inset) = (row + 1, 0);
        }
        Ok(())
    }

    /// Makes one cell alive, however far out.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit or [`Pattern::MAX_LEVEL`].
    pub fn draw_cell(&mut self, cell: &impl Position) -> Result<(), Error> {
        if let Some(cell) = cell.to_small() {
            return self.draw(cell, &[1]);
        }
        let Coordinate { x, y } = cell.to_big();
        let y = y - CENTRE_ROW;
        if x.bits().max(y.bits()) > Pattern::MAX_LEVEL.into() {
            return Err(too_deep());
        }
        let place = Coordinate::new(&x >> BLOCK_LEVEL, &y >> BLOCK_LEVEL);
        let [x, y] =
            [x, y].map(|at| usize::try_from(at & BigInt::from(63)).expect("it is below 64"));
        let block = match place.to_small() {
            Some(place) => self.block(place)?,
            None => {
                let places = self.far.len() as u64
                    * (2 * size_of_val(&place) as u64 + place.x.bits().max(place.y.bits()));
                let _places = self.control.reserve(places);
                find_or_add(&mut self.far, place, &mut self.blocks, &self.control)?
            }
        };
        block[y] |= 1 << x;
        Ok(())
    }

    /// The pattern of all that was drawn.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit or [`Pattern::MAX_LEVEL`].
    pub fn finish(mut self) -> Result<Pattern, Error> {
        let control = &self.control;
        let _drawn = control.reserve(size_of_val(&self.blocks[..]) as u64);
        let branches = if self.far.is_empty() {
            stack(self.near, |at| (at >> 1, at & 1 == 1), control)?
        } else {
            self.far.extend(
                self.near
                    .into_iter()
                    .map(|(place, id)| (place.to_big(), id)),
            );
            stack(self.far, |at| (at >> 1, at.bit(0)), control)?
        };
        // A tree of the right shape, but in no order. Only its shape is looked at, so it need not
        // have the blocks.
        let shape = Pattern::of_squares(vec![[0; 64]; self.blocks.len().min(1)], branches, control);
        let mut outline = tree_of(&shape).outline(control)?;
        drop(shape);
        put_in_order(&mut self.blocks, std::mem::take(&mut outline.blocks));
        Pattern::from_outline(outline, self.blocks, control)
    }

    #[inline]
    fn block(&mut self, place: Coordinate) -> Result<&mut Block, Error> {
        find_or_add(&mut self.near, place, &mut self.blocks, &self.control)
    }
}

#[inline]
fn find_or_add<'a, P: Eq + Hash>(
    ids: &mut HashMap<P, Id>,
    place: P,
    blocks: &'a mut Vec<Block>,
    control: &Control,
) -> Result<&'a mut Block, Error> {
    let id = match ids.get(&place) {
        Some(&id) => id,
        None => {
            let id = add_block(blocks, control)?;
            ids.insert(place, id);
            id
        }
    };
    Ok(&mut blocks[id as usize - 1])
}

#[cold]
fn add_block(blocks: &mut Vec<Block>, control: &Control) -> Result<Id, Error> {
    control.check_cancelled()?;
    control.check_memory((blocks.len() + 1) * BYTES_PER_BLOCK)?;
    // Doubling could reserve far more than the limit, and `ulimit -v` counts what is reserved.
    if blocks.len() == blocks.capacity() && blocks.len() >= 1 << 12 {
        blocks.reserve_exact(blocks.len() / 4);
    }
    blocks.push([0; 64]);
    Id::try_from(blocks.len()).map_err(|_| Error::SizeLimit("more than 2^32 blocks".into()))
}

/// Moves the block with the id `order[at]` to `at`, one cycle of the permutation at a time.
fn put_in_order(blocks: &mut [Block], mut order: Vec<Id>) {
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != 0 {
            let from = std::mem::take(&mut order[at]) as usize - 1;
            if from != start {
                blocks.swap(at, from);
                at = from;
            }
        }
    }
}

/// Gathers squares into their parents, level after level, until four around the centre are left.
fn stack<T: Eq + Hash + From<i8>>(
    mut squares: HashMap<Coordinate<T>, Id>,
    halve: impl Fn(&T) -> (T, bool),
    control: &Control,
) -> Result<Vec<Vec<[Id; 4]>>, Error> {
    let centre = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
        .map(|(x, y): (i8, i8)| Coordinate::new(x.into(), y.into()));
    let mut branches = Vec::new();
    let mut bytes = 0;
    loop {
        let root = centre
            .each_ref()
            .map(|place| squares.get(place).copied().unwrap_or(0));
        if root.iter().filter(|&&id| id != 0).count() == squares.len() {
            branches.push(vec![root]);
            return Ok(branches);
        }
        bytes += squares.len() * size_of::<[Id; 4]>();
        control.check_memory(bytes + squares.allocation_size())?;
        control.check_cancelled()?;
        let mut level: Vec<[Id; 4]> = Vec::new();
        let mut parents = HashMap::new();
        for (place, id) in squares {
            let (x, east) = halve(&place.x);
            let (y, south) = halve(&place.y);
            let parent = *parents.entry(Coordinate::new(x, y)).or_insert_with(|| {
                level.push([0; 4]);
                level.len() as Id
            });
            level[parent as usize - 1][2 * usize::from(south) + usize::from(east)] = id;
        }
        branches.push(level);
        squares = parents;
    }
}
