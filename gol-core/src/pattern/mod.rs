//! The cells that backends and file formats exchange.

mod canvas;
mod measure;
mod quadtree;
mod translate;

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};
use num_bigint::{BigInt, BigUint};

pub use canvas::Canvas;
pub use quadtree::Quadtree;

use crate::{Bounds, CellState, Control, Coordinate, Error, Picture, Position, Viewport};

/// A square of 64x64 cells: one word a row from the top, low bit leftmost.
pub type Block = [u64; 64];

/// A block is 2^6 cells across.
const BLOCK_LEVEL: u32 = 6;

/// The south-east quarter of every root starts at (0, 1), as in macrocell files. They then load with
/// no translation, and patterns built on a power-of-two lattice stay aligned with HashLife's squares.
pub(crate) const CENTRE_ROW: i64 = 1;

/// Within a square of this level, offsets are plain integers.
const SMALL_LEVEL: u32 = 61;

/// Indexes a level of a [`Pattern`]. The empty square is 0 on every level.
type Id = u32;

/// A finite set of alive cells, anywhere on the plane.
///
/// It is an immutable [`Quadtree`] in which equal squares are stored once, so it can hold far more
/// cells than memory could list. Equal sets of cells are equal patterns, and a clone is O(1).
///
/// ```
/// use gol_core::{Control, Coordinate, Pattern};
///
/// let blinker: Pattern = "OOO".parse()?;
/// let moved = blinker.translated(&10.into(), &(-1).into(), &Control::new())?;
/// assert_eq!(moved.population(), 3u32.into());
/// assert_eq!(moved.cells::<Coordinate>()?.min(), Some(Coordinate::new(10, -1)));
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    // The form is canonical: the root is as small as can be, and each level lists its squares in
    // the order in which the level above first names them. Square `id` is at index `id - 1`.
    blocks: Arc<Vec<Block>>,
    /// From the level above the blocks up to the root's, which is empty only in the empty pattern.
    branches: Arc<Vec<Vec<[Id; 4]>>>,
}

impl Pattern {
    /// No pattern is more than 2^`MAX_LEVEL` cells across, which is about 10^1233.
    pub const MAX_LEVEL: u32 = 4096;

    /// The pattern with these cells alive. Order and repeats do not matter.
    ///
    /// # Errors
    /// If it would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn from_cells<P: Position>(cells: impl IntoIterator<Item = P>, control: &Control) -> Result<Self, Error> {
        let mut canvas = Canvas::new(control);
        cells.into_iter().try_for_each(|cell| canvas.draw_cell(&cell))?;
        canvas.finish()
    }

    /// Copies any quadtree, in one step for each of its distinct squares.
    ///
    /// # Errors
    /// If cancelled, or it would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn from_quadtree(tree: &impl Quadtree, control: &Control) -> Result<Self, Error> {
        let outline = quadtree::Outline::of(tree, control)?;
        control.check_memory(outline.blocks.len() * size_of::<Block>())?;
        let (blocks, mut ids) = distinct(outline.blocks.iter().map(|&square| tree.block(square)), &[0; 64]);
        let mut branches = Vec::new();
        for level in outline.branches.iter().rev() {
            let below = |quadrant: u32| quadrant.checked_sub(1).map_or(0, |index| ids[index as usize]);
            let (squares, above) = distinct(level.iter().map(|quadrants| quadrants.map(below)), &[0; 4]);
            branches.push(squares);
            ids = above;
        }
        if blocks.is_empty() {
            return Ok(Self::default());
        }
        shrink_root(&mut branches);
        let pattern = Self { blocks: Arc::new(blocks), branches: Arc::new(branches) };
        if pattern.level() > Self::MAX_LEVEL { Err(too_deep()) } else { Ok(pattern) }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The number of alive cells.
    pub fn population(&self) -> BigUint {
        Quadtree::population(self)
    }

    /// The smallest rectangle around the alive cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        Quadtree::bounds(self)
    }

    /// The state of one cell.
    pub fn at(&self, cell: &impl Position) -> CellState {
        self.raster(&Viewport::new(&cell.to_big(), 0, 1, 1)).is_lit(0, 0).into()
    }

    /// How many items [`blocks`](Self::blocks) yields. Check this before expanding a pattern.
    pub fn block_count(&self) -> BigUint {
        measure::total(self, |_| 1)
    }

    /// How many of those blocks differ from each other. It is what the pattern costs in memory.
    pub fn distinct_block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The gate through which a backend with coordinates `P` takes a pattern.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `P` is of fixed width and a cell is beyond ±2^62.
    pub fn require_range<P: Position>(&self) -> Result<(), Error> {
        self.far_corners().try_for_each(|corner| P::from_big(&corner).map(drop))
    }

    /// The corners of the bounds, unless the root is too small to reach any limit.
    fn far_corners(&self) -> impl Iterator<Item = Coordinate<BigInt>> {
        let bounds = (self.level() > SMALL_LEVEL).then(|| self.bounds()).flatten();
        bounds.into_iter().flat_map(|bounds| [bounds.top_left().clone(), bounds.bottom_right().clone()])
    }

    /// Each block that has alive cells, after the place of its top left cell. Blocks do not overlap,
    /// and lie on one lattice.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `P` cannot name every cell.
    pub fn blocks<P: Position>(&self) -> Result<impl Iterator<Item = (P, Block)> + use<P>, Error> {
        for corner in self.far_corners() {
            // Squares start one row after a multiple of their size, so the lowest `y` of all is in none.
            let above = Coordinate::new(corner.x.clone(), &corner.y - CENTRE_ROW);
            let (lowest, highest) = (P::exactly(&above), P::exactly(&corner));
            lowest.and(highest).ok_or(Error::OutOfRange(corner))?;
        }
        let pattern = self.clone();
        let half = BigInt::from(1) << (self.level() - 1);
        let corner = Coordinate::new(-&half, CENTRE_ROW - half);
        let mut large = Vec::from_iter(self.root().map(|root| (self.level(), root, corner)));
        let mut small: Vec<(u32, Id, P)> = Vec::new();
        Ok(std::iter::from_fn(move || {
            loop {
                if let Some((level, square, corner)) = small.pop() {
                    if level == BLOCK_LEVEL {
                        return Some((corner, pattern.block(square)));
                    }
                    for (east, south, quadrant) in quadtree::placed(pattern.quadrants(level, square)).rev() {
                        let corner = corner.offset(east << (level - 1), south << (level - 1));
                        small.push((level - 1, quadrant, corner.expect("the range was checked")));
                    }
                    continue;
                }
                let (level, square, corner) = large.pop()?;
                if level <= SMALL_LEVEL {
                    small.push((level, square, P::exactly(&corner).expect("the range was checked")));
                    continue;
                }
                for (east, south, quadrant) in quadtree::placed(pattern.quadrants(level, square)).rev() {
                    let (dx, dy) = (BigInt::from(east) << (level - 1), BigInt::from(south) << (level - 1));
                    large.push((level - 1, quadrant, Coordinate::new(&corner.x + dx, &corner.y + dy)));
                }
            }
        }))
    }

    /// Each alive cell once. Check the [population](Self::population) before collecting them.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `P` cannot name every cell.
    pub fn cells<P: Position>(&self) -> Result<impl Iterator<Item = P> + use<P>, Error> {
        Ok(self.blocks::<P>()?.flat_map(|(corner, block)| {
            let occupied = (0..64).fold(0, |rows, y| rows | u64::from(block[y] != 0) << y);
            let offsets = set_bits(occupied).flat_map(move |y| set_bits(block[y as usize]).map(move |x| (x, y)));
            offsets.filter_map(move |(x, y)| corner.offset(x.into(), y.into()))
        }))
    }

    /// The cells, to be shown as text.
    pub fn picture(&self) -> Picture {
        Picture::of(Ok(self.clone()))
    }
}

impl Quadtree for Pattern {
    type Square = u32;

    fn level(&self) -> u32 {
        BLOCK_LEVEL + self.branches.len() as u32
    }

    fn root(&self) -> Option<u32> {
        (!self.is_empty()).then_some(1)
    }

    #[inline]
    fn quadrants(&self, level: u32, square: u32) -> [Option<u32>; 4] {
        self.branches[(level - BLOCK_LEVEL - 1) as usize][square as usize - 1].map(|id| (id != 0).then_some(id))
    }

    #[inline]
    fn block(&self, square: u32) -> Block {
        self.blocks[square as usize - 1]
    }
}

/// The empty pattern.
impl Default for Pattern {
    fn default() -> Self {
        Self { blocks: Arc::default(), branches: Arc::new(vec![Vec::new()]) }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds() {
            None => f.write_str("Pattern(empty)"),
            Some(bounds) if bounds.width().max(bounds.height()) <= 80u32.into() => {
                write!(f, "Pattern({bounds})\n{self}")
            }
            Some(bounds) => write!(f, "Pattern({bounds}, {} cells)", self.population()),
        }
    }
}

fn too_deep() -> Error {
    Error::SizeLimit(format!("the pattern is more than 2^{} cells across, which is the limit", Pattern::MAX_LEVEL))
}

/// The distinct squares in order of appearance, and the id that each given square has among them.
fn distinct<T: Eq + Hash>(squares: impl ExactSizeIterator<Item = T>, empty: &T) -> (Vec<T>, Vec<Id>) {
    let hasher = DefaultHashBuilder::default();
    let mut kept: Vec<T> = Vec::with_capacity(squares.len());
    let mut index: HashTable<Id> = HashTable::with_capacity(squares.len());
    let ids = squares.map(|square| {
        if square == *empty {
            return 0;
        }
        let stored = |&id: &Id| &kept[id as usize - 1];
        match index.entry(hasher.hash_one(&square), |id| *stored(id) == square, |id| hasher.hash_one(stored(id))) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                kept.push(square);
                *entry.insert(kept.len() as Id).get()
            }
        }
    });
    let ids = ids.collect();
    kept.shrink_to_fit();
    (kept, ids)
}

/// Replaces the root by its centre for as long as that holds every cell.
fn shrink_root(branches: &mut Vec<Vec<[Id; 4]>>) {
    while let [.., quadrants, root] = &branches[..] {
        let mut centre = [0; 4];
        for (corner, &id) in root[0].iter().enumerate().filter(|&(_, &id)| id != 0) {
            let mut parts = quadrants[id as usize - 1];
            centre[corner] = std::mem::take(&mut parts[3 - corner]);
            if parts != [0; 4] {
                return;
            }
        }
        branches.truncate(branches.len() - 2);
        branches.push(vec![centre]);
    }
}

/// The places of the set bits, from the lowest.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}
