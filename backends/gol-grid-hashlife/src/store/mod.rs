//! The store: every distinct square that is known, and the root square that is the universe.
//!
//! These terms are used throughout the crate:
//!
//! | Term | Meaning |
//! |---|---|
//! | square | A node of the quadtree. A square of *level* n is 2^n cells across. |
//! | leaf | A square of level 5. It holds cells: see [`leaf`](crate::leaf). |
//! | branch | Any larger square. It holds the ids of its four *quadrants*. |
//! | block | A branch of level 6, whose quadrants are leaves. |
//! | level index | A branch's level, counted from the blocks: the level minus 6. |
//! | id | A square's position in the table of its level. |
//! | intern | To find the id of a square from its contents, adding the square if it is new. |
//! | result | The middle of a branch, half as wide as the branch, some generations later. |
//! | history | The population of a branch's middle in each of its next generations. |
//! | memo | A hash map for results that are not stored in the branch itself: see [`Memos`]. |

mod branch;
mod collect;
mod entry;
mod hash_index;
mod id;
mod levels;
mod marks;
mod memo;
mod multi_state;
mod quadrants;
mod table;
mod tables;
mod true_positions;
mod two_state;

use gol_core::{Control, Error};

use crate::streams::StreamDetector;

pub(crate) use branch::Branch;
use collect::CachedResults;
pub(crate) use collect::{Collector, HeldSquare, fail_if_collection_is_due};
pub(crate) use entry::prefetch_entry;
pub(crate) use id::{EMPTY, Id, PENDING, UNKNOWN, is_known};
pub(crate) use levels::{BLOCK_LEVEL, BLOCK_LEVEL_INDEX, index_of_level, level_at_index};
pub(crate) use memo::{DeadEdgeKey, History, Memos, Overhang, PartialStepId, StepLength};
pub(crate) use quadrants::{QUADRANT_OFFSETS, Quadrants, SubQuadrants};
pub(crate) use tables::Tables;
pub(crate) use true_positions::TruePositions;

/// The root of a [`Quadtree`](gol_core::Quadtree) is always larger than a block.
const MIN_ROOT_LEVEL: u32 = BLOCK_LEVEL + 1;

/// The quadtree of the universe, together with all other squares and results that are cached.
#[derive(Debug)]
pub(crate) struct Store {
    pub(crate) tables: Tables,
    pub(crate) memos: Memos,
    /// The square that holds the whole pattern. As in every [`Quadtree`](gol_core::Quadtree), the
    /// top left cell of its south-east quadrant is at (0, 1).
    pub(crate) root: HeldSquare,
    /// The number of squares that have been computed in this store. It measures *work*.
    pub(crate) work: u64,
    pub(crate) stream_detector: StreamDetector,
}

impl Store {
    /// A store whose root is empty.
    pub(crate) fn new() -> Self {
        Self {
            tables: Tables::default(),
            memos: Memos::default(),
            root: HeldSquare {
                level: MIN_ROOT_LEVEL,
                id: EMPTY,
            },
            work: 0,
            stream_detector: StreamDetector::default(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tables.bytes() + self.memos.bytes()
    }

    /// Surrounds the root with empty space, doubling its width each time, until it reaches `level`.
    pub(crate) fn pad_root(&mut self, level: u32) -> Result<(), Error> {
        let tables = &mut self.tables;
        tables.add_levels_up_to(index_of_level(level));
        while self.root.level < level {
            let level_index = index_of_level(self.root.level);
            let root_quadrants = tables.quadrants_of(level_index, self.root.id)?;
            // The old quadrants become the middle four of 4x4 squares, and the others are empty.
            let padded = SubQuadrants::empty_around(root_quadrants);
            let new_quadrants = Quadrants {
                nw: tables.intern_branch(level_index, padded.nw)?,
                ne: tables.intern_branch(level_index, padded.ne)?,
                sw: tables.intern_branch(level_index, padded.sw)?,
                se: tables.intern_branch(level_index, padded.se)?,
            };
            self.root.id = tables.intern_branch(level_index + 1, new_quadrants)?;
            self.root.level += 1;
        }
        Ok(())
    }

    /// Replaces the root by its middle again and again, until that would lose a cell.
    ///
    /// With multi-state leaves, lengths in the tree are 2^`scale_log2` times the real ones: see
    /// [`leaf`](crate::leaf). The root's real size must stay larger than a block.
    pub(crate) fn trim_root(&mut self, scale_log2: u32) -> Result<(), Error> {
        let tables = &mut self.tables;
        while self.root.level > MIN_ROOT_LEVEL + scale_log2 {
            let level_index = index_of_level(self.root.level);
            let sub_quadrants = tables.sub_quadrants_of(level_index, self.root.id)?;
            let middle = sub_quadrants.middle();
            let has_empty_border = sub_quadrants == SubQuadrants::empty_around(middle);
            if !has_empty_border {
                break;
            }
            self.root.id = tables.intern_branch(level_index - 1, middle)?;
            self.root.level -= 1;
        }
        Ok(())
    }

    /// Collects garbage if the store is near the memory limit, and fails if that frees too little.
    pub(crate) fn keep_within_limit(&mut self, control: &Control) -> Result<(), Error> {
        self.collector().keep_within_limit(control)
    }

    /// Frees every square that is not part of the root.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.collector().collect(CachedResults::Discard);
    }

    /// A garbage collector that keeps only the root.
    fn collector(&mut self) -> Collector<'_> {
        Collector {
            tables: &mut self.tables,
            memos: &mut self.memos,
            root: &mut self.root,
            held: &mut [],
            frames: &mut [],
        }
    }
}

/// Fails if loading a pattern into `tables` was cancelled, or has reached the memory limit.
fn check_while_loading(tables: &Tables, memos: &Memos, control: &Control) -> Result<(), Error> {
    control.check_cancelled()?;
    control.check_memory(tables.bytes() + memos.bytes())
}
