//! Moves patterns with more than two states into the [`Store`], and reads them back.
//!
//! Such a pattern has leaves of 4x4 cells, which the store treats as if they were 32x32: see
//! [`leaf`](crate::leaf). So the level of a square in the store is [`MULTI_STATE_SCALE_LOG2`] more
//! than its *real level*, which is the level that it has in the pattern. A [`StateBlock`] of 64x64
//! cells becomes a small tree of 256 leaves, in 16 rows of 16.

use std::array::from_fn;

use gol_core::{Block, Control, Error, Quadtree, StateBlock, StatePattern};

use super::{
    BLOCK_LEVEL, BLOCK_LEVEL_INDEX, EMPTY, Id, QUADRANT_OFFSETS, Quadrants, Store, Tables,
    check_while_loading, index_of_level,
};
use crate::leaf::{
    BLOCK_WIDTH, MULTI_STATE_LEAF_WIDTH, MULTI_STATE_SCALE_LOG2, MultiStateLeaf, pack_states,
    unpack_states,
};

/// The number of leaves along one side of a [`StateBlock`].
const LEAVES_PER_SIDE: usize = BLOCK_WIDTH / MULTI_STATE_LEAF_WIDTH;

/// The level index of the branches whose quadrants are leaves. The store calls them blocks, but
/// here they are really only 8x8 cells.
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
        let root = tree.fold_states(
            tables,
            |tables, states| {
                check_while_loading(tables, &self.memos, control)?;
                intern_state_block(tables, states)
            },
            |tables, real_level, quadrants| {
                let quadrants = Quadrants::from_options(quadrants);
                tables.intern_branch(stored_level_index(real_level), quadrants)
            },
            control,
        )?;
        self.root.id = root.unwrap_or(EMPTY);
        self.root.level = tree.level() + MULTI_STATE_SCALE_LOG2;
        Ok(())
    }

    /// The root, for reading its cells. The store must hold a pattern with more than two states.
    pub(crate) fn multi_state_view(&self) -> MultiStateView<'_> {
        MultiStateView {
            tables: &self.tables,
            root: self.root.id,
            real_level: self.root.level - MULTI_STATE_SCALE_LOG2,
        }
    }
}

/// Adds the tree for a block of states to the tables, and returns the id of its top square.
fn intern_state_block(tables: &mut Tables, states: &StateBlock) -> Result<Id, Error> {
    // `ids` is a grid of squares, row by row. Each round joins every 2x2 group of squares into a
    // branch, until only one square is left.
    let mut ids = intern_leaves(tables, states)?;
    let mut grid_width = LEAVES_PER_SIDE;
    let mut level_index = LOWEST_LEVEL_INDEX;
    while grid_width > 1 {
        let mut branches = Vec::with_capacity(ids.len() / 4);
        for y in (0..grid_width).step_by(2) {
            for x in (0..grid_width).step_by(2) {
                branches.push(Quadrants::from_grid(&ids, grid_width, x, y));
            }
        }
        // The ids of the new branches overwrite the old grid.
        ids.truncate(branches.len());
        tables.intern_branches(level_index, &branches, &mut ids)?;
        grid_width /= 2;
        level_index += 1;
    }
    Ok(ids[0])
}

/// Cuts a block of states into leaves, and returns their ids row by row.
fn intern_leaves(tables: &mut Tables, states: &StateBlock) -> Result<Vec<Id>, Error> {
    let mut ids = vec![EMPTY; LEAVES_PER_SIDE * LEAVES_PER_SIDE];
    for (position, id) in ids.iter_mut().enumerate() {
        let leaf_column = position % LEAVES_PER_SIDE;
        let leaf_row = position / LEAVES_PER_SIDE;
        let leaf = cut_leaf(states, leaf_column, leaf_row);
        let is_empty = leaf == MultiStateLeaf::default();
        if !is_empty {
            *id = tables.leaves.intern(&pack_states(leaf))?;
        }
    }
    Ok(ids)
}

/// The states of one leaf of a block. The column and the row are counted in leaves.
fn cut_leaf(states: &StateBlock, leaf_column: usize, leaf_row: usize) -> MultiStateLeaf {
    let top = leaf_row * MULTI_STATE_LEAF_WIDTH;
    from_fn(|y| {
        let (row_in_pieces, _) = states[top + y].as_chunks::<MULTI_STATE_LEAF_WIDTH>();
        row_in_pieces[leaf_column]
    })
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
        /// A [`StatePattern`] is stored as layers of one bit for each cell. In this layer, the bit
        /// is set if the cell is occupied.
        const OCCUPIED_LAYER: usize = 0;

        let states = self.state_block(square);
        from_fn(|y| StatePattern::row_of_layer(&states[y], OCCUPIED_LAYER))
    }
}
