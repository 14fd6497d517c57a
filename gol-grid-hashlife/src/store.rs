//! All the squares that are known, and the one that is the universe.

use std::cell::Cell;

use gol_core::{Block, Control, Error, Pattern, Quadtree};
use gol_kernel::Leaf;

use crate::level::Level;
use crate::table::{EMPTY, Id, Table};

/// A leaf is 2^5 cells across. The kernel runs four of them, one block, for 16 generations.
pub(crate) const BLOCK_LEVEL: u32 = 6;
/// While loading, the [`Control`] is looked at after so many blocks or branches.
const SQUARES_PER_CHECK: usize = 256;
/// Few runs have a deeper tree.
const USUAL_LEVELS: usize = 64;
const LEAST_ROOT_LEVEL: u32 = 7;

#[derive(Debug)]
pub(crate) struct Store {
    pub(crate) leaves: Table<Leaf>,
    /// From the blocks up.
    pub(crate) levels: Vec<Level>,
    /// Centred as every [`Quadtree`]'s root is.
    pub(crate) root: Id,
    pub(crate) root_level: u32,
    /// Squares that are in use outside any frame, each after its level. The collector keeps and renumbers them.
    pub(crate) held: Vec<(u32, Id)>,
}

/// Where a level is in [`Store::levels`].
#[inline]
pub(crate) fn index(level: u32) -> usize {
    (level - BLOCK_LEVEL) as usize
}

impl Store {
    pub(crate) fn new() -> Self {
        let levels = (BLOCK_LEVEL..=LEAST_ROOT_LEVEL).map(|_| Level::new()).collect();
        Self { leaves: Table::new(), levels, root: EMPTY, root_level: LEAST_ROOT_LEVEL, held: Vec::new() }
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes_from = |first| self.levels.iter().skip(first).map(Level::bytes).sum::<usize>();
        // Hundreds of small tables, all growing and shrinking, leave holes in the heap as large as themselves.
        self.leaves.bytes() + bytes_from(0) + bytes_from(USUAL_LEVELS)
    }

    /// Makes the pattern the root. On failure the root is as it was.
    pub(crate) fn load(&mut self, pattern: &Pattern, control: &Control) -> Result<(), Error> {
        let (control, loaded) = (&control.with_memory_held(pattern.memory_used()), Cell::new(0));
        let check = |store: &Self| {
            loaded.update(|squares| squares + 1);
            if loaded.get() % SQUARES_PER_CHECK == 0 {
                control.check_cancelled()?;
                control.check_memory(store.bytes())?;
            }
            Ok::<(), Error>(())
        };
        let block = |store: &mut Self, block: &Block| {
            let leaf = |at: usize| std::array::from_fn(|y| (block[at / 2 * 32 + y] >> (at % 2 * 32)) as u32);
            let mut leaves = [EMPTY; 4];
            store.leaves.intern_all(&[0, 1, 2, 3].map(leaf), &mut leaves)?;
            check(store)?;
            store.branch(BLOCK_LEVEL, leaves)
        };
        let branch = |store: &mut Self, level, quadrants: [Option<&Id>; 4]| {
            check(store)?;
            store.branch(level, quadrants.map(|quadrant| quadrant.map_or(EMPTY, |&id| id)))
        };
        let root = pattern.fold(self, block, branch, control)?;
        (self.root, self.root_level) = (root.unwrap_or(EMPTY), pattern.level());
        Ok(())
    }

    pub(crate) fn branch(&mut self, level: u32, quadrants: [Id; 4]) -> Result<Id, Error> {
        while self.levels.len() <= index(level) {
            self.levels.push(Level::new());
        }
        self.levels[index(level)].table.intern(quadrants)
    }

    #[inline]
    pub(crate) fn parts(&self, level: u32, square: Id) -> [Id; 4] {
        self.levels[index(level)].table.squares()[square as usize].quadrants
    }

    /// Doubles the root's width, around the same cells.
    pub(crate) fn pad_root(&mut self) -> Result<(), Error> {
        let (mut quadrants, level) = (self.parts(self.root_level, self.root), self.root_level);
        for (corner, quadrant) in quadrants.iter_mut().enumerate() {
            *quadrant =
                self.branch(level, std::array::from_fn(|at| if at == 3 - corner { *quadrant } else { EMPTY }))?;
        }
        (self.root, self.root_level) = (self.branch(level + 1, quadrants)?, level + 1);
        Ok(())
    }

    /// Halves the root's width for as long as that loses no cell.
    pub(crate) fn trim_root(&mut self) -> Result<(), Error> {
        while self.root_level > LEAST_ROOT_LEVEL {
            let parts =
                self.parts(self.root_level, self.root).map(|quadrant| self.parts(self.root_level - 1, quadrant));
            if (0..16).any(|at| at % 4 != 3 - at / 4 && parts[at / 4][at % 4] != EMPTY) {
                break;
            }
            self.root = self.branch(self.root_level - 1, std::array::from_fn(|corner| parts[corner][3 - corner]))?;
            self.root_level -= 1;
        }
        Ok(())
    }
}

impl Quadtree for Store {
    type Square = Id;

    fn level(&self) -> u32 {
        self.root_level
    }

    fn root(&self) -> Option<Id> {
        (self.root != EMPTY).then_some(self.root)
    }

    #[inline]
    fn quadrants(&self, level: u32, square: Id) -> [Option<Id>; 4] {
        self.parts(level, square).map(|id| (id != EMPTY).then_some(id))
    }

    #[inline]
    fn block(&self, square: Id) -> Block {
        let leaves = self.parts(BLOCK_LEVEL, square).map(|leaf| &self.leaves.squares()[leaf as usize]);
        std::array::from_fn(|y| u64::from(leaves[y / 32 * 2][y % 32]) | u64::from(leaves[y / 32 * 2 + 1][y % 32]) << 32)
    }
}
