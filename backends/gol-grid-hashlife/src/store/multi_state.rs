//! Moves patterns into the [`Store`] as multi-state leaves, and reads them back.
//!
//! A multi-state leaf is 2x2 cells, but the store treats it as if it were 32x32: see
//! [`leaf`](crate::leaf). So the level of a square in the store is [`MULTI_STATE_SCALE_LOG2`] more
//! than its *real level*, which is the level that it has in the pattern. A [`StateBlock`] of 64x64
//! cells becomes a small tree of 1,024 leaves.

use std::array::from_fn;

use gol_core::{Block, Control, Error, Quadtree, StateBlock, StatePattern};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::{
    BLOCK_LEVEL, BLOCK_LEVEL_INDEX, EMPTY, Id, QUADRANT_OFFSETS, Quadrants, Store, Tables,
    check_while_loading, index_of_level,
};
use crate::leaf::{
    BLOCK_WIDTH, MULTI_STATE_LEAF_WIDTH, MULTI_STATE_SCALE_LOG2, MultiStateLeaf, pack_states,
    unpack_states,
};

/// The level index of the branches whose quadrants are leaves. The store calls them blocks, but
/// here they are really only 4x4 cells.
const LOWEST_LEVEL_INDEX: usize = BLOCK_LEVEL_INDEX;

/// The level index in the store of a square whose real level is `real_level`.
fn stored_level_index(real_level: u32) -> usize {
    index_of_level(real_level + MULTI_STATE_SCALE_LOG2)
}

impl Store {
    /// Makes `pattern` the root. On failure the root is unchanged.
    pub(crate) fn load_multi_state(
        &mut self,
        pattern: &StatePattern,
        control: &Control,
    ) -> Result<(), Error> {
        let tree = pattern.tree();
        // The pattern's own memory counts against the limit too.
        let control = &control.counting(pattern);
        let tables = &mut self.tables;
        tables.add_levels_up_to(stored_level_index(tree.level()));
        let mut loader = Loader {
            tables,
            leaf_ids: HashMap::new(),
        };
        let store_block = |loader: &mut Loader<'_>, states: &StateBlock| {
            check_while_loading(loader.tables, &self.memos, control)?;
            loader.intern_block(states)
        };
        let store_branch = |loader: &mut Loader<'_>, real_level, quadrants: [Option<&Id>; 4]| {
            let level_index = stored_level_index(real_level);
            let quadrants = Quadrants::from_options(quadrants);
            loader.tables.intern_branch(level_index, quadrants)
        };
        let root = tree.fold_states(&mut loader, store_block, store_branch, control)?;
        self.root.id = root.unwrap_or(EMPTY);
        self.root.level = tree.level() + MULTI_STATE_SCALE_LOG2;
        Ok(())
    }

    /// The root, for reading its cells. The store must hold multi-state leaves.
    pub(crate) fn multi_state_view(&self) -> MultiStateView<'_> {
        MultiStateView {
            tables: &self.tables,
            root: self.root.id,
            real_level: self.root.level - MULTI_STATE_SCALE_LOG2,
        }
    }
}

/// Adds the trees for blocks of states to the tables.
struct Loader<'a> {
    tables: &'a mut Tables,
    /// The ids of the leaves that have been interned so far. They are few, and this map is quicker
    /// than the table of leaves, whose entries are as large as a two-state leaf.
    leaf_ids: HashMap<MultiStateLeaf, Id>,
}

impl Loader<'_> {
    fn intern_block(&mut self, states: &StateBlock) -> Result<Id, Error> {
        let occupied = occupied_cells(states);
        let left = 0;
        let top = 0;
        self.intern_square(states, &occupied, left, top, BLOCK_WIDTH)
    }

    /// Interns the square of `states` that is `width` cells across, from column `left` and row
    /// `top`. `occupied` lets it skip the empty squares, which are most of them.
    fn intern_square(
        &mut self,
        states: &StateBlock,
        occupied: &Block,
        left: usize,
        top: usize,
        width: usize,
    ) -> Result<Id, Error> {
        let half = width / 2;
        let first_columns = u64::MAX >> (BLOCK_WIDTH - half);
        let mut quadrants = [EMPTY; 4];
        for (quadrant, (column, row)) in quadrants.iter_mut().zip(QUADRANT_OFFSETS) {
            let x = left + column * half;
            let y = top + row * half;
            let occupied_columns = occupied[y..y + half].iter().fold(0, |all, row| all | row);
            let is_empty = ((occupied_columns >> x) & first_columns) == 0;
            if is_empty {
                continue;
            }
            *quadrant = if half == MULTI_STATE_LEAF_WIDTH {
                self.intern_leaf(from_fn(|dy| from_fn(|dx| states[y + dy][x + dx])))?
            } else {
                self.intern_square(states, occupied, x, y, half)?
            };
        }
        let level_index = stored_level_index(width.ilog2());
        self.tables
            .intern_branch(level_index, Quadrants::from_array(quadrants))
    }

    #[inline]
    fn intern_leaf(&mut self, leaf: MultiStateLeaf) -> Result<Id, Error> {
        match self.leaf_ids.entry(leaf) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(vacant) => {
                let id = self.tables.leaves.intern(&pack_states(leaf))?;
                vacant.insert(id);
                Ok(id)
            }
        }
    }
}

/// The cells that are in any state but 0.
fn occupied_cells(states: &StateBlock) -> Block {
    /// A [`StatePattern`] is stored as layers of one bit for each cell. In this layer, the bit is
    /// set if the cell is occupied.
    const OCCUPIED_LAYER: usize = 0;
    StatePattern::block_of_layer(states, OCCUPIED_LAYER)
}

/// The root of a [`Store`] at its real size. As a [`Quadtree`], it shows which cells are occupied,
/// meaning in any state but 0.
pub(crate) struct MultiStateView<'a> {
    tables: &'a Tables,
    root: Id,
    real_level: u32,
}

impl MultiStateView<'_> {
    /// Copies the cells, with their states.
    pub(crate) fn to_pattern(&self, control: &Control) -> Result<StatePattern, Error> {
        StatePattern::from_quadtree(self, |square| self.state_block(square), control)
    }

    /// The states of a square that is really 64x64 cells.
    fn state_block(&self, square: Id) -> StateBlock {
        let mut states = [[0; BLOCK_WIDTH]; BLOCK_WIDTH];
        let level_index = stored_level_index(BLOCK_LEVEL);
        let left = 0;
        let top = 0;
        self.draw_branch(level_index, square, left, top, &mut states);
        states
    }

    /// Writes the cells of a branch to `states`, starting at column `left` and row `top`.
    fn draw_branch(
        &self,
        level_index: usize,
        branch: Id,
        left: usize,
        top: usize,
        states: &mut StateBlock,
    ) {
        let quadrants = self.tables.branch(level_index, branch).quadrants;
        // At level index 0 the quadrants are leaves, and each level above that doubles their width.
        let quadrant_width = MULTI_STATE_LEAF_WIDTH << level_index;
        for (quadrant, (column, row)) in quadrants.to_array().into_iter().zip(QUADRANT_OFFSETS) {
            if quadrant == EMPTY {
                continue;
            }
            let quadrant_left = left + column * quadrant_width;
            let quadrant_top = top + row * quadrant_width;
            if level_index == LOWEST_LEVEL_INDEX {
                self.draw_leaf(quadrant, quadrant_left, quadrant_top, states);
            } else {
                self.draw_branch(
                    level_index - 1,
                    quadrant,
                    quadrant_left,
                    quadrant_top,
                    states,
                );
            }
        }
    }

    /// Writes the cells of a leaf to `states`, starting at column `left` and row `top`.
    fn draw_leaf(&self, leaf: Id, left: usize, top: usize, states: &mut StateBlock) {
        let leaf_rows = unpack_states(&self.tables.leaf_words(leaf));
        for (block_row, leaf_row) in states[top..].iter_mut().zip(leaf_rows) {
            block_row[left..left + MULTI_STATE_LEAF_WIDTH].copy_from_slice(&leaf_row);
        }
    }
}

impl Quadtree for MultiStateView<'_> {
    type Square = Id;

    fn level(&self) -> u32 {
        self.real_level
    }

    fn root(&self) -> Option<Id> {
        (self.root != EMPTY).then_some(self.root)
    }

    fn quadrants(&self, real_level: u32, square: Id) -> [Option<Id>; 4] {
        let branch = self.tables.branch(stored_level_index(real_level), square);
        let quadrants = branch.quadrants.to_array();
        quadrants.map(|quadrant| (quadrant != EMPTY).then_some(quadrant))
    }

    fn block(&self, square: Id) -> Block {
        occupied_cells(&self.state_block(square))
    }
}
