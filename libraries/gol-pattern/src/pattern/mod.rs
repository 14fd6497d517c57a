//! [`Pattern`]: a set of alive cells, as a [`Quadtree`] in which equal squares are stored once.
//!
//! The documentation of [`Quadtree`] defines squares, levels and blocks. [`crate::quadtree::id`]
//! defines ids and branches.
//!
//! Most operations, such as moving, cropping or combining patterns, have a file of their own. Each
//! defines a `Quadtree` that computes the squares of the result on demand, and then copies that
//! tree with [`Pattern::from_quadtree`].

mod assemble;
mod canonical;
mod canvas;
mod cells;
mod combine;
mod crop;
mod density;
mod matches;
mod padded;
mod states;
mod storage;
mod translate;
mod turn;

use std::sync::Arc;

use num_bigint::BigUint;

pub use self::canvas::Canvas;
pub use self::states::{StateBlock, StatePattern, StateTree};

use self::storage::Storage;
use crate::block::{BLOCK_LEVEL, EMPTY_BLOCK, block_population};
use crate::quadtree::fold::{fold_levels, sum_over_blocks_with_repeats};
use crate::quadtree::id::{
    Branch, EMPTY_BRANCH, EMPTY_ID, ROOT_ID, SquareId, index_of, none_if_empty,
};
use crate::{Block, Bounds, CellState, Control, Error, Position, Quadtree, Viewport};

/// The memory that a block takes while a pattern is being built: its cells, and an allowance of 96
/// bytes for its entries in hash tables and lists.
const BYTES_PER_BLOCK: usize = size_of::<Block>() + 96;

/// A finite set of alive cells, anywhere on the plane.
///
/// A pattern is an immutable [`Quadtree`] in which equal squares are stored once, so it can hold
/// far more cells than would fit in memory as a list. Equal sets of cells are equal patterns, and a
/// clone is O(1).
///
/// ```
/// use gol_pattern::{Control, Coordinate, Pattern};
///
/// let blinker: Pattern = "OOO".parse()?;
/// let moved = blinker.shifted(10, -1, &Control::new())?;
/// assert_eq!(moved.population(), 3u32.into());
/// assert_eq!(
///     moved.cells::<Coordinate>()?.min(),
///     Some(Coordinate::new(10, -1))
/// );
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    storage: Arc<Storage>,
}

impl Pattern {
    /// No pattern is more than 2^`MAX_LEVEL` cells across, which is about 10^1233.
    pub const MAX_LEVEL: u32 = 4096;

    fn from_storage(storage: Storage) -> Self {
        Self {
            storage: Arc::new(storage),
        }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.storage.blocks.is_empty()
    }

    /// The number of alive cells.
    pub fn population(&self) -> BigUint {
        Quadtree::population(self)
    }

    /// The smallest rectangle around the alive cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Quadtree::bounds(self)
    }

    /// The state of one cell.
    pub fn at(&self, cell: &impl Position) -> CellState {
        // Draw a picture of one pixel, at the scale where a pixel is one cell.
        let scale = 0;
        let one_pixel = Viewport::new(&cell.to_big(), scale, 1, 1);
        let is_alive = self.raster(&one_pixel).is_lit(0, 0);
        CellState::from(is_alive)
    }

    /// The number of items that [`blocks`](Self::blocks) yields, which can be huge. Check it before
    /// iterating over the blocks or the cells.
    pub fn block_count(&self) -> BigUint {
        let one_for_each_block = std::iter::repeat_n(1, self.storage.blocks.len());
        sum_over_blocks_with_repeats(one_for_each_block, self.storage.branches.iter())
    }

    /// The number of different non-empty blocks in the pattern. Each is stored once.
    pub fn distinct_block_count(&self) -> usize {
        self.storage.blocks.len()
    }

    /// The number of bytes that the pattern holds. Its clones share that memory.
    pub fn memory_used(&self) -> u64 {
        self.storage.bytes()
    }

    /// Computes a value for each distinct square, from the blocks up, and returns the value of the
    /// root. Returns `None` for the empty pattern.
    ///
    /// `block` computes a block's value from its cells. `branch` computes a larger square's value
    /// from its level and the values of its quadrants, where an empty quadrant is `None`. Both
    /// closures are also given `context`, so that they can share mutable state.
    ///
    /// # Errors
    /// If the work is cancelled, or a closure fails.
    pub fn fold<T, C, E: From<Error>>(
        &self,
        context: &mut C,
        block: impl Fn(&mut C, &Block) -> Result<T, E>,
        branch: impl Fn(&mut C, u32, [Option<&T>; 4]) -> Result<T, E>,
        control: &Control,
    ) -> Result<Option<T>, E> {
        let mut block_values = Vec::with_capacity(self.storage.blocks.len());
        for cells in &self.storage.blocks {
            block_values.push(block(context, cells)?);
        }
        fold_levels(
            block_values,
            self.storage.branches.iter(),
            |level, quadrants| branch(context, level, quadrants),
            control,
        )
    }

    /// The id of the root, which is [`EMPTY_ID`] in the empty pattern.
    fn root_id(&self) -> SquareId {
        self.root().unwrap_or(EMPTY_ID)
    }

    /// The ids of the quadrants of a square of this level. The square may be empty.
    fn branch_by_id(&self, level: u32, id: SquareId) -> Branch {
        if id == EMPTY_ID {
            EMPTY_BRANCH
        } else {
            self.branches_of_level(level)[index_of(id)]
        }
    }

    /// The cells of a block, which may be empty.
    fn block_by_id(&self, id: SquareId) -> &Block {
        if id == EMPTY_ID {
            &EMPTY_BLOCK
        } else {
            &self.storage.blocks[index_of(id)]
        }
    }

    #[inline]
    fn branches_of_level(&self, level: u32) -> &[Branch] {
        const LOWEST_BRANCH_LEVEL: u32 = BLOCK_LEVEL + 1;
        &self.storage.branches[(level - LOWEST_BRANCH_LEVEL) as usize]
    }
}

impl Control {
    /// A copy of this control that counts the memory of `pattern` against its limit exactly once.
    /// [`counting`](Self::counting) does the same for a pattern with more than two states.
    #[must_use]
    pub fn counting_pattern(&self, pattern: &Pattern) -> Self {
        self.clone()
            .not_counting_pattern(pattern)
            .with_memory_held(pattern.memory_used())
    }

    fn not_counting_pattern(self, pattern: &Pattern) -> Self {
        self.without_reservation(&pattern.storage.reservation)
    }
}

impl Quadtree for Pattern {
    type Square = SquareId;

    fn level(&self) -> u32 {
        BLOCK_LEVEL + self.storage.branches.len() as u32
    }

    fn root(&self) -> Option<SquareId> {
        if self.is_empty() { None } else { Some(ROOT_ID) }
    }

    #[inline]
    fn quadrants(&self, level: u32, id: SquareId) -> [Option<SquareId>; 4] {
        self.branches_of_level(level)[index_of(id)].map(none_if_empty)
    }

    #[inline]
    fn block(&self, id: SquareId) -> Block {
        self.storage.blocks[index_of(id)]
    }

    // The trait's default method would spend memory on listing the distinct squares, but a pattern
    // already stores them in lists.
    fn population(&self) -> BigUint {
        let block_populations = self.storage.blocks.iter().map(block_population);
        sum_over_blocks_with_repeats(block_populations, self.storage.branches.iter())
    }
}

/// The empty pattern.
impl Default for Pattern {
    fn default() -> Self {
        Self::from_storage(Storage::empty())
    }
}

/// The error for a pattern that would exceed [`Pattern::MAX_LEVEL`].
fn max_level_error() -> Error {
    Error::SizeLimit(format!(
        "the pattern is more than 2^{} cells across, which is the limit",
        Pattern::MAX_LEVEL
    ))
}
