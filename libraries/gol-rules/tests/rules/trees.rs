//! What the `@TREE` of a rule file means.
//!
//! Each line of a tree is a node: its level, and then an entry for each state. Nodes are numbered
//! from 0, and the last is the root. Each level tests one cell, whose state picks an entry. On
//! level 1 the entry is the result, and on higher levels it is the number of a node on the level
//! below.

use gol_core::Transition;

use crate::helpers::rule_from_file;

// The indices of 3x3 cells in reading order.
const NORTH_WEST: usize = 0;
const NORTH: usize = 1;
const NORTH_EAST: usize = 2;
const WEST: usize = 3;
const CENTRE: usize = 4;
const EAST: usize = 5;
const SOUTH_WEST: usize = 6;
const SOUTH: usize = 7;
const SOUTH_EAST: usize = 8;

/// The text of a two-state tree that copies one cell: the cell that is tested on `copied_level`. As
/// in Golly's older files, the text has no `@TREE` heading.
fn tree_that_copies_level(copied_level: usize, neighbour_count: usize) -> String {
    let mut nodes = Vec::new();
    // Below `copied_level` are two chains of nodes, which end in the results 0 and 1. These
    // variables hold the top of each chain so far, starting with the results themselves.
    let mut gives_0 = 0;
    let mut gives_1 = 1;
    for level in 1..copied_level {
        nodes.push(format!("{level} {gives_0} {gives_0}"));
        gives_0 = nodes.len() - 1;
        nodes.push(format!("{level} {gives_1} {gives_1}"));
        gives_1 = nodes.len() - 1;
    }
    // This is the only node whose two entries differ.
    nodes.push(format!("{copied_level} {gives_0} {gives_1}"));

    let root_level = neighbour_count + 1;
    for level in copied_level + 1..=root_level {
        let below = nodes.len() - 1;
        nodes.push(format!("{level} {below} {below}"));
    }
    format!(
        "num_states=2\nnum_neighbors={neighbour_count}\nnum_nodes={}\n{}",
        nodes.len(),
        nodes.join("\n")
    )
}

/// The positions at which a single alive cell makes the centre cell alive.
fn positions_that_give_life(transition: &Transition) -> Vec<usize> {
    let mut positions = Vec::new();
    for position in 0..9 {
        let mut cells = [0; 9];
        cells[position] = 1;
        if transition.next(cells) == 1 {
            positions.push(position);
        }
    }
    positions
}

/// Checks which cell each level of a tree tests, from the root down. `neighbour_mask` has a bit for
/// each of the 3x3 cells that is a neighbour.
fn assert_order_of_cells(positions_from_root: &[usize], neighbour_mask: u16) {
    let root_level = positions_from_root.len();
    let neighbour_count = root_level - 1;
    for (depth, &position) in positions_from_root.iter().enumerate() {
        let tree = tree_that_copies_level(root_level - depth, neighbour_count);
        let transition = rule_from_file(&tree).as_transition().unwrap();
        assert_eq!(positions_that_give_life(&transition), [position]);
        assert_eq!(transition.neighbours(), neighbour_mask);
    }
}

#[test]
fn a_tree_of_four_neighbours_tests_the_cells_in_gollys_order() {
    assert_order_of_cells(&[NORTH, WEST, EAST, SOUTH, CENTRE], 0b010_101_010);
}

#[test]
fn a_tree_of_eight_neighbours_tests_the_corners_first() {
    let positions = [
        NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH, WEST, EAST, SOUTH, CENTRE,
    ];
    assert_order_of_cells(&positions, 0b111_101_111);
}
