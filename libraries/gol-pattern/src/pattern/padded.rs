//! Gives a pattern a larger root, so that its quadtree lines up level by level with another.
//!
//! Every root has the same centre. So to double the root, each of its quadrants is put in a new
//! square of twice the width, its *wrapper*. The quadrant takes the wrapper's corner that touches
//! the centre:
//!
//! ```text
//!              . . | . .
//! a b          . a | b .
//! c d    ->    ----+----
//!              . c | d .
//!              . . | . .
//! ```
//!
//! A *branch* is a square that is stored as the ids of its four quadrants. [`crate::quadtree::id`]
//! explains those ids.

use super::Pattern;
use crate::quadtree::id::{Branch, EMPTY_BRANCH, EMPTY_ID, SquareId, id_at, index_of};
use crate::quadtree::quadrant;
use crate::{Block, Quadtree};

/// A pattern with empty space around it. It shares the pattern's storage, and adds only a few
/// squares for each new level.
#[derive(Clone, Debug)]
pub(super) struct PaddedPattern {
    pattern: Pattern,
    /// The branches of each level, from the level of the pattern's root up to the new root. The
    /// first list is used instead of the pattern's own root.
    upper_levels: Vec<Vec<Branch>>,
}

impl PaddedPattern {
    /// Pads a pattern until the level of its root is at least `min_level`.
    pub(super) fn new(pattern: &Pattern, min_level: u32) -> Self {
        let mut root = pattern.branch_by_id(pattern.level(), pattern.root_id());
        let mut upper_levels = Vec::new();
        for _ in pattern.level()..min_level {
            let mut wrappers = vec![EMPTY_BRANCH; 4];
            let mut new_root = EMPTY_BRANCH;
            for (corner, id) in root.into_iter().enumerate() {
                if id != EMPTY_ID {
                    wrappers[corner][quadrant::opposite(corner)] = id;
                    new_root[corner] = id_at(corner);
                }
            }
            upper_levels.push(wrappers);
            root = new_root;
        }
        upper_levels.push(vec![root]);
        Self {
            pattern: pattern.clone(),
            upper_levels,
        }
    }

    /// The level of the new root.
    pub(super) fn level(&self) -> u32 {
        let added_levels = self.upper_levels.len() as u32 - 1;
        self.pattern.level() + added_levels
    }

    /// The id of the new root. A root is the only square of its level, so padding does not change
    /// its id.
    pub(super) fn root_id(&self) -> SquareId {
        self.pattern.root_id()
    }

    /// The ids of the quadrants of a square of this level. The square may be empty.
    pub(super) fn branch_by_id(&self, level: u32, id: SquareId) -> Branch {
        if id == EMPTY_ID {
            EMPTY_BRANCH
        } else if level < self.pattern.level() {
            self.pattern.branch_by_id(level, id)
        } else {
            let levels_above_pattern = (level - self.pattern.level()) as usize;
            self.upper_levels[levels_above_pattern][index_of(id)]
        }
    }

    /// The cells of a block, which may be empty.
    pub(super) fn block_by_id(&self, id: SquareId) -> &Block {
        self.pattern.block_by_id(id)
    }
}
