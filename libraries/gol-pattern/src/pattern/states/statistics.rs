//! Finds the highest state in a [`StateTree`], and the population of each state.
//!
//! Both work on whole rows of bits, and visit each distinct block of 64x64 cells once. They rely on
//! [the encoding of states](super::encoding): layer 0 has the occupied cells, and the *bit layers*
//! after it hold the bits of `state - 1`.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::encoding::layer_weight;
use super::tree::{LayerIds, StateTree};
use crate::block::{EMPTY_BLOCK, block_population};
use crate::quadtree::id::{EMPTY_ID, index_of};
use crate::quadtree::{DistinctSquares, DynTree};
use crate::{Block, Control, Error};

/// The facts that `StatePattern::from_layers` needs, to refuse a state above 255 and to add any
/// cells that layer 0 lacks.
pub(super) struct BitLayerSummary {
    /// The largest number that the bit layers hold for any cell.
    pub(super) highest_state_minus_one: u8,
    /// Whether a bit layer has a cell that is not in layer 0.
    pub(super) has_bits_outside_layer_0: bool,
}

pub(super) fn summarise_bit_layers(
    tree: &StateTree,
    control: &Control,
) -> Result<BitLayerSummary, Error> {
    let block_ids = DynTree::of(tree).distinct_squares(control)?.block_ids;
    let highest_state_minus_one = block_ids
        .iter()
        .map(|&block_id| largest_number_in_block(tree, block_id))
        .max()
        .unwrap_or(0);
    let has_bits_outside_layer_0 = block_ids
        .iter()
        .any(|&block_id| block_has_bits_outside_layer_0(tree, block_id));
    Ok(BitLayerSummary {
        highest_state_minus_one,
        has_bits_outside_layer_0,
    })
}

/// The largest number that the bit layers hold for any cell of a block.
fn largest_number_in_block(tree: &StateTree, block_id: LayerIds) -> u8 {
    // The bits of the result are found from the highest down. The candidates are the cells that
    // have all the bits found so far. The result has the next bit if any candidate has it.
    let mut largest = 0;
    let mut candidates: Block = [u64::MAX; 64];
    for layer in (1..tree.layer_count()).rev() {
        let candidates_with_bit = intersection(&candidates, tree.block_of_layer(block_id, layer));
        if candidates_with_bit != EMPTY_BLOCK {
            largest |= layer_weight(layer);
            candidates = candidates_with_bit;
        }
    }
    largest
}

/// Whether a bit layer has a cell in this block that is not in layer 0.
fn block_has_bits_outside_layer_0(tree: &StateTree, block_id: LayerIds) -> bool {
    let occupied = tree.block_of_layer(block_id, 0);
    (1..tree.layer_count())
        .any(|layer| difference(tree.block_of_layer(block_id, layer), occupied) != EMPTY_BLOCK)
}

/// The number of cells in each state. State 0 is left out, and so are states with no cells.
pub(super) fn populations(tree: &StateTree) -> BTreeMap<u8, BigUint> {
    let distinct = DynTree::of(tree).distinct_squares_without_memory_limit();
    let occurrences_of_blocks = count_occurrences_of_blocks(&distinct);

    let mut populations: BTreeMap<u8, BigUint> = BTreeMap::new();
    for (&block_id, occurrences) in distinct.block_ids.iter().zip(&occurrences_of_blocks) {
        let mut record = |state: u8, count: u32| {
            *populations.entry(state).or_default() += occurrences * count;
        };
        let occupied_cells = CellGroup {
            cells: tree.block_of_layer(block_id, 0),
            next_layer: 1,
            state_so_far: 1,
        };
        count_by_state(tree, block_id, occupied_cells, &mut record);
    }
    populations
}

/// The number of times that each distinct block occurs in the tree.
fn count_occurrences_of_blocks(distinct: &DistinctSquares<LayerIds>) -> Vec<BigUint> {
    // A *branch* is a square above the blocks, stored as the ids of its four quadrants. The root
    // occurs once. Each time that a branch occurs, so does each of its quadrants.
    let mut occurrences = vec![BigUint::from(1u32)];
    for (depth, branches) in distinct.branches_by_depth.iter().enumerate() {
        let square_count_below = match distinct.branches_by_depth.get(depth + 1) {
            Some(branches_below) => branches_below.len(),
            None => distinct.block_ids.len(),
        };
        let mut occurrences_below = vec![BigUint::ZERO; square_count_below];
        for (branch, parent_occurrences) in branches.iter().zip(&occurrences) {
            for &quadrant_id in branch {
                if quadrant_id != EMPTY_ID {
                    occurrences_below[index_of(quadrant_id)] += parent_occurrences;
                }
            }
        }
        occurrences = occurrences_below;
    }
    occurrences
}

/// Some cells of a block that are alike in every layer before `next_layer`.
struct CellGroup<'a> {
    cells: &'a Block,
    next_layer: usize,
    /// What the layers before `next_layer` add to the state of each of the cells.
    state_so_far: u8,
}

/// Splits a group of cells by each remaining layer in turn, until the cells of each group are all
/// in one state. Calls `record` with the state and the size of each such group that is not empty.
fn count_by_state(
    tree: &StateTree,
    block_id: LayerIds,
    group: CellGroup<'_>,
    record: &mut impl FnMut(u8, u32),
) {
    if *group.cells == EMPTY_BLOCK {
        return;
    }
    let layer = group.next_layer;
    if layer == tree.layer_count() {
        record(group.state_so_far, block_population(group.cells));
        return;
    }

    let cells_in_layer = tree.block_of_layer(block_id, layer);
    let without_bit = CellGroup {
        cells: &difference(group.cells, cells_in_layer),
        next_layer: layer + 1,
        state_so_far: group.state_so_far,
    };
    count_by_state(tree, block_id, without_bit, record);

    let with_bit = CellGroup {
        cells: &intersection(group.cells, cells_in_layer),
        next_layer: layer + 1,
        // Only state 256 would overflow. No cell has that state, so its group is empty and ignored.
        state_so_far: group.state_so_far.wrapping_add(layer_weight(layer)),
    };
    count_by_state(tree, block_id, with_bit, record);
}

/// The cells that are in both blocks.
fn intersection(a: &Block, b: &Block) -> Block {
    std::array::from_fn(|y| a[y] & b[y])
}

/// The cells of `a` that are not in `b`.
fn difference(a: &Block, b: &Block) -> Block {
    std::array::from_fn(|y| a[y] & !b[y])
}
