//! All the tables of the store: one for the leaves, one for the branches of each level, and one
//! that the search for streams of spaceships uses.
//!
//! The [parent module](super) defines leaf, block, branch and level index.

use gol_core::{Block, Error};
use gol_kernel::Leaf;

use super::branch::{Branch, WORDS_PER_BRANCH};
use super::id::Id;
use super::levels::BLOCK_LEVEL_INDEX;
use super::quadrants::{Quadrants, SubQuadrants};
use super::table::Table;
use crate::leaf::{LeafWords, WORDS_PER_LEAF, block_from_leaves};

/// Few runs have a tree with more levels than this. [`Tables::bytes`] counts any higher levels
/// twice, to allow for a fragmented heap.
const USUAL_MAX_LEVELS: usize = 64;

/// A table of entries that are just `N` words.
type WordTable<const N: usize> = Table<[u64; N], N>;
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
}

impl Default for Tables {
    /// Empty tables for the two levels of branches that every tree has: 64x64 and 128x128.
    fn default() -> Self {
        Self {
            leaves: Table::new(),
            glider_lanes: Table::new(),
            levels: vec![Table::new(), Table::new()],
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

    /// The branches of one level, for writing their cached values.
    #[inline]
    pub(crate) fn branches_mut(&mut self, level_index: usize) -> &mut [Branch] {
        self.levels[level_index].entries_mut()
    }

    #[inline]
    pub(crate) fn branch_mut(&mut self, level_index: usize, id: Id) -> &mut Branch {
        &mut self.branches_mut(level_index)[id as usize]
    }

    /// The quadrants of each of four squares, which are at `level_index`. None of the squares may
    /// be an [`Overlay`](crate::streams::Overlay), since an overlay does not store its quadrants.
    #[inline]
    pub(crate) fn quadrants_of_each(&self, level_index: usize, squares: Quadrants) -> SubQuadrants {
        let branches = self.branches(level_index);
        SubQuadrants {
            nw: branches[squares.nw as usize].quadrants,
            ne: branches[squares.ne as usize].quadrants,
            sw: branches[squares.sw as usize].quadrants,
            se: branches[squares.se as usize].quadrants,
        }
    }

    /// The cells of a two-state block.
    #[inline]
    pub(crate) fn block_cells(&self, block: Id) -> Block {
        let leaves = self.branch(BLOCK_LEVEL_INDEX, block).quadrants.to_array();
        block_from_leaves(&leaves.map(|leaf| self.leaf_cells(leaf)))
    }

    /// The cells of a two-state leaf.
    #[inline]
    pub(crate) fn leaf_cells(&self, leaf: Id) -> Leaf {
        bytemuck::cast(self.leaf_words(leaf))
    }

    #[inline]
    pub(crate) fn leaf_words(&self, leaf: Id) -> LeafWords {
        self.leaves.entries()[leaf as usize]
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

    /// Adds any tables that are missing, up to and including `level_index`.
    pub(super) fn add_levels_up_to(&mut self, level_index: usize) {
        if self.levels.len() <= level_index {
            self.levels.resize_with(level_index + 1, Table::new);
        }
    }

    /// Returns the id of the branch with these quadrants, and adds the branch if it is new.
    #[inline]
    pub(crate) fn intern_branch(
        &mut self,
        level_index: usize,
        quadrants: Quadrants,
    ) -> Result<Id, Error> {
        self.levels[level_index].intern(&bytemuck::cast(quadrants))
    }

    /// Interns a batch of branches of one level, and writes their ids to `ids`.
    #[inline]
    pub(crate) fn intern_branches(
        &mut self,
        level_index: usize,
        batch: &[Quadrants],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        self.levels[level_index].intern_batch(bytemuck::cast_slice(batch), ids)
    }
}
