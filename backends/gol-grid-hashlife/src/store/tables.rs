//! All the tables of the store: one for the leaves, one for the branches of each level, and one
//! that the search for streams of spaceships uses.
//!
//! The [parent module](super) defines leaf, block, branch and level index.

use std::sync::atomic::AtomicU64;

use gol_core::{Block, Error};
use gol_kernel::Leaf;

use super::branch::{Branch, WORDS_PER_BRANCH};
use super::entry::TableEntry;
use super::id::Id;
use super::levels::BLOCK_LEVEL_INDEX;
use super::quadrants::{Quadrants, SubQuadrants};
use super::table::{ReservedIds, Table};
use super::threading::Threading;
use crate::leaf::{LeafWords, WORDS_PER_LEAF, block_from_leaves};

// The tables have different types, so code that may mean any of them uses a *table number*. The
// branches at level index `i` have the number `FIRST_BRANCH_TABLE + i`.
pub(super) const LEAF_TABLE: usize = 0;
pub(super) const GLIDER_LANE_TABLE: usize = 1;
pub(super) const FIRST_BRANCH_TABLE: usize = 2;

/// Few runs have a tree with more levels than this. [`Tables::bytes`] counts any higher levels
/// twice, to allow for a fragmented heap.
const USUAL_MAX_LEVELS: usize = 64;

/// A table of entries that are just `N` words.
type WordTable<const N: usize> = Table<[AtomicU64; N], N>;
type BranchTable = Table<Branch, WORDS_PER_BRANCH>;

#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) leaves: WordTable<WORDS_PER_LEAF>,
    /// Records of which *glider lanes* of a square are occupied, for the shortcut in
    /// [`streams`](crate::streams). A glider lane is a strip of cells along which spaceships move.
    /// Each entry is a `GliderLanes` in four words.
    pub(crate) glider_lanes: WordTable<4>,
    /// The branches, by level index.
    pub(super) levels: Vec<BranchTable>,
    /// The number of the table that grew last. Growing can clear a table's hash index, so this is
    /// the only table whose hash index may be incomplete.
    last_grown_table: usize,
}

impl Default for Tables {
    /// Empty tables for the two levels of branches that every tree has: 64x64 and 128x128.
    fn default() -> Self {
        Self {
            leaves: Table::new(),
            glider_lanes: Table::new(),
            levels: vec![Table::new(), Table::new()],
            last_grown_table: LEAF_TABLE,
        }
    }
}

impl Tables {
    /// The branches of one level, indexed by id.
    #[inline]
    pub(crate) fn branches(&self, level_index: usize) -> &[Branch] {
        self.levels[level_index].entries()
    }

    #[inline]
    pub(crate) fn branch(&self, level_index: usize, id: Id) -> &Branch {
        &self.branches(level_index)[id as usize]
    }

    /// The quadrants of each of four squares, which are at `level_index`. None of the squares may
    /// be an [`Overlay`](crate::streams::Overlay), since an overlay does not store its quadrants.
    #[inline]
    pub(crate) fn quadrants_of_each(&self, level_index: usize, squares: Quadrants) -> SubQuadrants {
        let branches = self.branches(level_index);
        SubQuadrants {
            nw: branches[squares.nw as usize].quadrants(),
            ne: branches[squares.ne as usize].quadrants(),
            sw: branches[squares.sw as usize].quadrants(),
            se: branches[squares.se as usize].quadrants(),
        }
    }

    /// The cells of a two-state block.
    #[inline]
    pub(crate) fn block_cells(&self, block: Id) -> Block {
        let leaves = self.branch(BLOCK_LEVEL_INDEX, block).quadrants().to_array();
        block_from_leaves(&leaves.map(|leaf| self.leaf_cells(leaf)))
    }

    /// The cells of a two-state leaf.
    #[inline]
    pub(crate) fn leaf_cells(&self, leaf: Id) -> Leaf {
        bytemuck::cast(self.leaf_words(leaf))
    }

    #[inline]
    pub(crate) fn leaf_words(&self, leaf: Id) -> LeafWords {
        self.leaves.entries()[leaf as usize].contents()
    }

    /// An estimate of the memory that the tables take.
    pub(crate) fn bytes(&self) -> usize {
        let table_bytes = |table: &BranchTable| size_of_val(table) + table.bytes();
        let branch_bytes: usize = self.levels.iter().map(table_bytes).sum();
        // A very deep tree has hundreds of small tables. As they grow and shrink, they leave holes
        // in the heap that are as large as themselves, so those tables are counted a second time.
        let unusually_high_levels = self.levels.iter().skip(USUAL_MAX_LEVELS);
        let hole_bytes: usize = unusually_high_levels.map(table_bytes).sum();
        self.leaves.bytes() + self.glider_lanes.bytes() + branch_bytes + hole_bytes
    }

    /// Completes the hash index of the table that grew last. See [`Table::rebuild_index`].
    pub(super) fn rebuild_index(&self, threading: Threading) {
        match self.last_grown_table {
            LEAF_TABLE => self.leaves.rebuild_index(threading),
            GLIDER_LANE_TABLE => self.glider_lanes.rebuild_index(threading),
            number => self.levels[number - FIRST_BRANCH_TABLE].rebuild_index(threading),
        }
    }

    /// Makes room in one table. See [`Table::grow`].
    pub(super) fn grow(&mut self, table_number: usize) -> Result<(), Error> {
        // `last_grown_table` is about to be overwritten, so complete that table's hash index first.
        self.rebuild_index(Threading::Single);
        self.last_grown_table = table_number;
        match table_number {
            LEAF_TABLE => self.leaves.grow(),
            GLIDER_LANE_TABLE => self.glider_lanes.grow(),
            number => self.levels[number - FIRST_BRANCH_TABLE].grow(),
        }
    }

    /// Gives unused ids back to one table. See [`Table::release_ids`].
    pub(super) fn release_ids(&self, table_number: usize, unused: ReservedIds) {
        match table_number {
            LEAF_TABLE => self.leaves.release_ids(unused),
            GLIDER_LANE_TABLE => self.glider_lanes.release_ids(unused),
            number => self.levels[number - FIRST_BRANCH_TABLE].release_ids(unused),
        }
    }
}
