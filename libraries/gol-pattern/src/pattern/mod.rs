//! `Pattern`: a set of alive cells, kept as a quadtree in which equal squares are stored once.

mod canvas;
mod combine;
mod crop;
mod density;
mod matches;
mod padded;
mod states;
mod translate;
mod turn;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};
use num_bigint::{BigInt, BigUint};

pub use canvas::Canvas;
pub use states::{StateBlock, StatePattern, StateTree};

use crate::block::{BLOCK_LEVEL, CENTRE_ROW, set_bits};
use crate::quadtree::{Outline, add_up, fold_up, placed, tree_of};
use crate::{
    Block, Bounds, CellState, Control, Coordinate, Error, Position, Quadtree, Reservation, Viewport,
};

/// Within a square of this level, offsets are plain integers.
const SMALL_LEVEL: u32 = 61;

/// Indexes a level of a [`Pattern`]. The empty square is 0 on every level.
type Id = u32;

/// What a block costs while a pattern is being built: its cells, and its entries in tables.
const BYTES_PER_BLOCK: usize = size_of::<Block>() + 96;

/// A finite set of alive cells, anywhere on the plane.
///
/// It is an immutable [`Quadtree`] in which equal squares are stored once, so it can hold far more
/// cells than memory could list. Equal sets of cells are equal patterns, and a clone is O(1).
///
/// ```
/// use gol_pattern::{Control, Coordinate, Pattern};
///
/// let blinker: Pattern = "OOO".parse()?;
/// let moved = blinker.shifted(10, -1, &Control::new())?;
/// assert_eq!(moved.population(), 3u32.into());
/// assert_eq!(moved.cells::<Coordinate>()?.min(), Some(Coordinate::new(10, -1)));
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern(Arc<Squares>);

/// The form is canonical: the root is as small as can be, and each level lists its squares in the
/// order in which the level above first names them. Square `id` is at index `id - 1`.
struct Squares {
    blocks: Vec<Block>,
    /// From the level above the blocks up to the root's, which is empty only in the empty pattern.
    branches: Vec<Vec<[Id; 4]>>,
    /// Their bytes, in the budget of the control that they were made under.
    reservation: Reservation,
}

impl Squares {
    fn bytes(&self) -> u64 {
        let branches: usize = self
            .branches
            .iter()
            .map(|level| size_of_val(level) + size_of_val(&level[..]))
            .sum();
        (size_of_val(&self.blocks[..]) + branches) as u64
    }
}

impl PartialEq for Squares {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks && self.branches == other.branches
    }
}

impl Eq for Squares {}

impl Hash for Squares {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.blocks, &self.branches).hash(state);
    }
}

impl Pattern {
    /// No pattern is more than 2^`MAX_LEVEL` cells across, which is about 10^1233.
    pub const MAX_LEVEL: u32 = 4096;

    /// Copies any quadtree, in one step for each of its distinct squares.
    ///
    /// # Errors
    /// If cancelled, or it would pass the memory limit or [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub fn from_quadtree(tree: &impl Quadtree, control: &Control) -> Result<Self, Error> {
        let outline = tree_of(tree).outline(control)?;
        control.check_memory(outline.bytes() + outline.blocks.len() * BYTES_PER_BLOCK)?;
        let blocks = outline
            .blocks
            .iter()
            .map(|&square| tree.block(square))
            .collect();
        Self::from_outline(outline, blocks, control)
    }

    /// Stores equal squares once, in the memory that it is given. `blocks` has the cells of the
    /// outline's blocks.
    fn from_outline<S>(
        outline: Outline<S>,
        mut blocks: Vec<Block>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut ids = keep_distinct(&mut blocks, &[0; 64]);
        let mut branches = outline.branches;
        branches.reverse();
        for level in &mut branches {
            for quadrant in level
                .as_flattened_mut()
                .iter_mut()
                .filter(|quadrant| **quadrant != 0)
            {
                *quadrant = ids[*quadrant as usize - 1];
            }
            ids = keep_distinct(level, &[0; 4]);
        }
        if blocks.is_empty() {
            return Ok(Self::default());
        }
        shrink_root(&mut branches);
        let pattern = Self::of_squares(blocks, branches, control);
        if pattern.level() > Self::MAX_LEVEL {
            Err(too_deep())
        } else {
            Ok(pattern)
        }
    }

    fn of_squares(blocks: Vec<Block>, branches: Vec<Vec<[Id; 4]>>, control: &Control) -> Self {
        let mut squares = Squares {
            blocks,
            branches,
            reservation: Reservation::default(),
        };
        squares.reservation = control.reserve(squares.bytes());
        Self(Arc::new(squares))
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.0.blocks.is_empty()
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
        self.raster(&Viewport::new(&cell.to_big(), 0, 1, 1))
            .is_lit(0, 0)
            .into()
    }

    /// How many items [`blocks`](Self::blocks) yields. Check this before expanding a pattern.
    pub fn block_count(&self) -> BigUint {
        add_up(self.0.blocks.iter().map(|_| 1), self.0.branches.iter())
    }

    /// How many of those blocks differ from each other.
    pub fn distinct_block_count(&self) -> usize {
        self.0.blocks.len()
    }

    /// The bytes that it holds. Its clones share them.
    pub fn memory_used(&self) -> u64 {
        self.0.bytes()
    }

    /// A control that counts this pattern once, whether or not it was made under `control`.
    pub fn counted_in(&self, control: &Control) -> Control {
        self.uncounted_in(control)
            .with_memory_held(self.memory_used())
    }

    /// A control that does not count this pattern. It is for an engine whose own estimate has room
    /// for a copy.
    pub fn uncounted_in(&self, control: &Control) -> Control {
        control.clone().without(&self.0.reservation)
    }

    /// The gate through which a backend with coordinates `P` takes a pattern.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `P` is of fixed width and a cell is beyond ±2^62.
    pub fn require_range<P: Position>(&self) -> Result<(), Error> {
        self.far_corners()
            .iter()
            .try_for_each(|corner| P::from_big(corner).map(drop))
    }

    /// The corners of the bounds, unless the root is too small to reach any limit.
    fn far_corners(&self) -> Vec<Coordinate<BigInt>> {
        if self.level() > SMALL_LEVEL
            && let Some(bounds) = self.bounds()
        {
            return vec![bounds.top_left.clone(), bounds.bottom_right.clone()];
        }
        Vec::new()
    }

    /// Each block that has alive cells, after the place of its top left cell. Blocks do not
    /// overlap, and lie on one lattice.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `P` cannot name every cell.
    pub fn blocks<P: Position>(&self) -> Result<impl Iterator<Item = (P, Block)> + use<P>, Error> {
        for corner in self.far_corners() {
            // Squares start one row after a multiple of their size, so the lowest `y` of all is in
            // none.
            let above = Coordinate::new(corner.x.clone(), &corner.y - CENTRE_ROW);
            let lowest = P::exactly(&above);
            let highest = P::exactly(&corner);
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
                    for (east, south, quadrant) in placed(pattern.quadrants(level, square)).rev() {
                        let corner = corner.offset(east << (level - 1), south << (level - 1));
                        small.push((level - 1, quadrant, corner.expect("the range was checked")));
                    }
                    continue;
                }
                let (level, square, corner) = large.pop()?;
                if level <= SMALL_LEVEL {
                    small.push((
                        level,
                        square,
                        P::exactly(&corner).expect("the range was checked"),
                    ));
                    continue;
                }
                for (east, south, quadrant) in placed(pattern.quadrants(level, square)).rev() {
                    let dx = BigInt::from(east) << (level - 1);
                    let dy = BigInt::from(south) << (level - 1);
                    large.push((
                        level - 1,
                        quadrant,
                        Coordinate::new(&corner.x + dx, &corner.y + dy),
                    ));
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
            let occupied = (0..64).fold(0, |rows, y| rows | (u64::from(block[y] != 0) << y));
            let offsets = set_bits(occupied)
                .flat_map(move |y| set_bits(block[y as usize]).map(move |x| (x, y)));
            offsets.filter_map(move |(x, y)| corner.offset(x.into(), y.into()))
        }))
    }

    fn parts(&self, level: u32, square: Id) -> [Id; 4] {
        if square == 0 {
            [0; 4]
        } else {
            self.0.branches[(level - BLOCK_LEVEL - 1) as usize][square as usize - 1]
        }
    }

    fn rows(&self, square: Id) -> &Block {
        if square == 0 {
            &[0; 64]
        } else {
            &self.0.blocks[square as usize - 1]
        }
    }

    /// Builds a value from the blocks up, visiting each distinct square once and smaller ones
    /// first. `branch` is given a level and the quadrants' values. The result is the root's value.
    ///
    /// # Errors
    /// If cancelled, or when a closure fails.
    pub fn fold<T, C, E: From<Error>>(
        &self,
        context: &mut C,
        block: impl Fn(&mut C, &Block) -> Result<T, E>,
        branch: impl Fn(&mut C, u32, [Option<&T>; 4]) -> Result<T, E>,
        control: &Control,
    ) -> Result<Option<T>, E> {
        let values = self
            .0
            .blocks
            .iter()
            .map(|cells| block(context, cells))
            .collect::<Result<_, E>>()?;
        fold_up(
            values,
            self.0.branches.iter(),
            |level, quadrants| branch(context, level, quadrants),
            control,
        )
    }
}

impl Quadtree for Pattern {
    type Square = u32;

    fn level(&self) -> u32 {
        BLOCK_LEVEL + self.0.branches.len() as u32
    }

    fn root(&self) -> Option<u32> {
        (!self.is_empty()).then_some(1)
    }

    #[inline]
    fn quadrants(&self, level: u32, square: u32) -> [Option<u32>; 4] {
        self.0.branches[(level - BLOCK_LEVEL - 1) as usize][square as usize - 1]
            .map(|id| (id != 0).then_some(id))
    }

    #[inline]
    fn block(&self, square: u32) -> Block {
        self.0.blocks[square as usize - 1]
    }

    // A pattern lists its distinct squares already, so this needs no memory to find them.
    fn population(&self) -> BigUint {
        add_up(
            self.0
                .blocks
                .iter()
                .map(|block| block.iter().map(|row| row.count_ones()).sum()),
            self.0.branches.iter(),
        )
    }
}

/// The empty pattern.
impl Default for Pattern {
    fn default() -> Self {
        Self(Arc::new(Squares {
            blocks: Vec::new(),
            branches: vec![Vec::new()],
            reservation: Reservation::default(),
        }))
    }
}

fn too_deep() -> Error {
    Error::SizeLimit(format!(
        "the pattern is more than 2^{} cells across, which is the limit",
        Pattern::MAX_LEVEL
    ))
}

/// Keeps the first of each square that is not empty. Returns the id that each given square has
/// among those.
fn keep_distinct<T: Copy + Eq + Hash>(squares: &mut Vec<T>, empty: &T) -> Vec<Id> {
    let hasher = DefaultHashBuilder::default();
    let mut index: HashTable<Id> = HashTable::with_capacity(squares.len());
    let mut ids = vec![0; squares.len()];
    let mut kept = 0;
    for (at, id) in ids.iter_mut().enumerate() {
        let square = &squares[at];
        let stored = |&id: &Id| &squares[id as usize - 1];
        if square == empty {
            continue;
        }
        *id = match index.entry(
            hasher.hash_one(square),
            |id| stored(id) == square,
            |id| hasher.hash_one(stored(id)),
        ) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                if kept < at {
                    squares[kept] = squares[at];
                }
                kept += 1;
                *entry.insert(kept as Id).get()
            }
        };
    }
    squares.truncate(kept);
    squares.shrink_to_fit();
    ids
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
