//! The nodes of a macrocell file in memory, and how to read cells from them.
//!
//! A *node* of *level* n is a square 2^n cells across. A *branch* is a node that lists its four
//! quadrants, and a *leaf* is a node that holds its cells. Quadrants are always in this order:
//!
//! ```text
//! 0 1
//! 2 3
//! ```

use gol_core::{Block, Quadtree, StateBlock};

/// The level of the largest leaf, which is 8x8 cells.
pub(super) const LEAF_LEVEL: u32 = 3;
/// A leaf's cells are a `u64` with this many bits for each row, however small the leaf is. The top
/// left cell is the lowest bit.
pub(super) const BITS_PER_LEAF_ROW: u32 = 8;
/// The node number that stands for an empty square of any level.
pub(super) const EMPTY: u32 = 0;

/// A branch or a leaf. A node whose level is at most [`LEAF_LEVEL`] is held as a leaf, unless one
/// of its cells has a state above 1.
///
/// This is not an enum, so that it takes only 20 bytes. A file may have many millions of nodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    level: u16,
    /// Whether a later node has this one as a quadrant.
    pub(super) is_used: bool,
    pub(super) is_leaf: bool,
    /// - In a branch above level 1: the node numbers of the four quadrants.
    /// - In a branch of level 1: the states of the four cells.
    /// - In a leaf: the low and high halves of its `u64` of cells, and then two zeros.
    parts: [u32; 4],
}

impl Node {
    #[inline]
    pub(super) fn branch(level: u32, quadrants: [u32; 4]) -> Self {
        Self {
            level: level as u16,
            is_used: false,
            is_leaf: false,
            parts: quadrants,
        }
    }

    #[inline]
    pub(super) fn leaf(level: u32, cells: u64) -> Self {
        let low = cells as u32;
        let high = (cells >> 32) as u32;
        Self {
            level: level as u16,
            is_used: false,
            is_leaf: true,
            parts: [low, high, 0, 0],
        }
    }

    /// A single cell, as a node of level 0. This node is never stored: the parser uses it to see
    /// whether the parent can be a leaf. A leaf has one bit for each cell, so `is_leaf` is true
    /// only for states 0 and 1.
    #[inline]
    pub(super) fn cell(state: u8) -> Self {
        Self {
            is_leaf: state <= 1,
            ..Self::leaf(0, state.into())
        }
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.level.into()
    }

    /// The cells of a leaf, or 0 for the [`EMPTY`] node.
    #[inline]
    pub(super) fn leaf_cells(&self) -> u64 {
        let [low, high, ..] = self.parts;
        u64::from(low) | (u64::from(high) << 32)
    }
}

pub(super) struct Tree {
    /// Each node, at the index of its number. The first is [`EMPTY`], and the last is the root.
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    /// A tree that has only the [`EMPTY`] node.
    pub(super) fn with_capacity(max_nodes: usize) -> Self {
        let mut nodes = Vec::with_capacity(max_nodes);
        nodes.push(Node::default());
        Self { nodes }
    }

    pub(super) fn root_number(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    pub(super) fn has_states_above_one(&self) -> bool {
        // A node of level 1 is held as a branch only if it has a state above 1.
        self.nodes
            .iter()
            .any(|node| node.level == 1 && !node.is_leaf)
    }

    /// The states of the cells of a node that is at most 64x64.
    pub(super) fn states(&self, number: u32) -> StateBlock {
        let mut states = [[0; 64]; 64];
        self.visit_lowest_nodes(number, 0, 0, &mut |node, left, top| {
            if node.is_leaf {
                copy_leaf_states(node, left, top, &mut states);
            } else {
                // The node is a branch of level 1, whose parts are states.
                let [nw, ne, sw, se] = node.parts;
                states[top][left] = nw as u8;
                states[top][left + 1] = ne as u8;
                states[top + 1][left] = sw as u8;
                states[top + 1][left + 1] = se as u8;
            }
        });
        states
    }

    /// Calls `visit` with each leaf and each branch of level 1 within node `number`, and with the
    /// column and row at which that piece starts. Node `number` starts at `left` and `top`.
    fn visit_lowest_nodes(
        &self,
        number: u32,
        left: usize,
        top: usize,
        visit: &mut impl FnMut(&Node, usize, usize),
    ) {
        let node = &self.nodes[number as usize];
        // Level 0 is included for the `EMPTY` node, which is not marked as a leaf.
        if node.is_leaf || node.level <= 1 {
            visit(node, left, top);
            return;
        }
        let half_side = 1 << (node.level - 1);
        for (index, &quadrant) in node.parts.iter().enumerate() {
            if quadrant != EMPTY {
                let quadrant_left = left + (index % 2) * half_side;
                let quadrant_top = top + (index / 2) * half_side;
                self.visit_lowest_nodes(quadrant, quadrant_left, quadrant_top, visit);
            }
        }
    }
}

#[inline]
fn copy_leaf_states(leaf: &Node, left: usize, top: usize, states: &mut StateBlock) {
    let side = 1 << leaf.level;
    let cells = leaf.leaf_cells();
    for y in 0..side {
        for x in 0..side {
            let bit = y * BITS_PER_LEAF_ROW as usize + x;
            states[top + y][left + x] = ((cells >> bit) & 1) as u8;
        }
    }
}

impl Quadtree for Tree {
    /// A node's number.
    type Square = u32;

    fn level(&self) -> u32 {
        self.nodes.last().map_or(0, Node::level)
    }

    fn root(&self) -> Option<u32> {
        Some(self.root_number())
    }

    fn quadrants(&self, _level: u32, number: u32) -> [Option<u32>; 4] {
        let quadrants = self.nodes[number as usize].parts;
        quadrants.map(|quadrant| (quadrant != EMPTY).then_some(quadrant))
    }

    /// The alive cells of a 64x64 node. The tree must have no state above 1, because this takes
    /// every lowest node to be a leaf.
    fn block(&self, number: u32) -> Block {
        let mut block = [0; 64];
        self.visit_lowest_nodes(number, 0, 0, &mut |leaf, left, top| {
            // There are always eight rows. A small leaf's unused rows are zero, and change nothing.
            let leaf_rows = leaf.leaf_cells().to_le_bytes();
            for (block_row, leaf_row) in block[top..].iter_mut().zip(leaf_rows) {
                *block_row |= u64::from(leaf_row) << left;
            }
        });
        block
    }
}
