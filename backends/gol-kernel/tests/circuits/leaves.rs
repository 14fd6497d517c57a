//! Tests HashLife's base case, in which four leaves of 32x32 cells give the leaf at their centre.

use std::array;

use gol_core::LifeLike;
use gol_kernel::{Kernel, Leaf};

use crate::common::{Board, advance, instruction_sets, kernels, random_board, span};

const EMPTY_LEAF: Leaf = [0; 32];

/// Cuts a square of 32x32 cells out of `board`. Its top left corner is at (`left`, `top`).
fn cut_leaf(board: &Board, left: usize, top: usize) -> Leaf {
    array::from_fn(|y| (board[top + y] >> left) as u32)
}

/// Like [`cut_leaf`], but cuts out a *block* of 64x64 cells, as four leaves.
fn cut_quadrants(board: &Board, left: usize, top: usize) -> [Leaf; 4] {
    [
        cut_leaf(board, left, top),
        cut_leaf(board, left + 32, top),
        cut_leaf(board, left, top + 32),
        cut_leaf(board, left + 32, top + 32),
    ]
}

#[test]
fn any_number_of_leaves_come_out_as_the_rule_table_says() {
    for (case, (kernel, table)) in kernels().into_iter().enumerate() {
        // The cases cycle through 16 generations (the maximum), 0 and 5.
        let generations = [16, 0, 5][case % 3];
        // The kernel advances blocks in batches. Counts from 1 to 19 give full batches, part-filled
        // batches, and blocks that are advanced alone.
        let block_count = 1 + case % 19;
        let before = random_board(case as u64);
        let after = advance(before, &table, generations);

        // Each block is cut from a slightly different place on the same board.
        let mut blocks = Vec::new();
        let mut expected = Vec::new();
        for index in 0..block_count {
            let left = index % 7;
            let top = index / 7;
            blocks.push(cut_quadrants(&before, left, top));
            expected.push(cut_leaf(&after, left + 16, top + 16));
        }

        // The centres do not start empty, to check that they are overwritten.
        let mut centres = vec![[1; 32]; block_count];
        kernel.advance_leaf_batch(&blocks, span(generations), &mut centres);
        assert!(centres == expected, "{kernel:?}");
    }
}

/// A leaf with a glider whose top left corner is (`offset`, `offset`). The glider moves one cell
/// south-east every four generations.
///
/// ```text
/// .O.
/// ..O
/// OOO
/// ```
fn leaf_with_glider(offset: usize) -> Leaf {
    let mut leaf = EMPTY_LEAF;
    // The low bit is the leftmost cell, so these rows are the mirror image of the picture.
    leaf[offset] = 0b010 << offset;
    leaf[offset + 1] = 0b100 << offset;
    leaf[offset + 2] = 0b111 << offset;
    leaf
}

#[test]
fn a_glider_crosses_from_one_leaf_to_the_next() {
    for instruction_set in instruction_sets() {
        let kernel = Kernel::life_like(LifeLike::conway(), instruction_set);
        let north_west = leaf_with_glider(29);
        let quadrants = [&north_west, &EMPTY_LEAF, &EMPTY_LEAF, &EMPTY_LEAF];
        let mut centre = EMPTY_LEAF;
        kernel.advance_leaves(quadrants, span(16), &mut centre);

        // The glider has moved to (33, 33), and the centre leaf starts at (16, 16).
        assert_eq!(centre, leaf_with_glider(17));
    }
}
