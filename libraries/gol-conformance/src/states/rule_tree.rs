//! Random rule files in the `@TREE` format.
//!
//! Such a file is a decision tree, whose nodes may be shared. A node has one entry for each state.
//! A lookup starts at the root, and reads the cells of the neighbourhood in turn. Each cell's state
//! picks an entry, which is the index of a node one level down. At level 1, the entry is instead
//! the centre cell's next state.
//!
//! Each line of the file is a node: its level, and then its entries. The root comes last.

use std::iter::repeat_with;

use fastrand::Rng;

use super::rule::{CENTRE, StateAt, StateRule};
use crate::cases::random::choose;
use crate::oracle::Cell;

// A tree reads the corners first, then the sides, and then the centre. A tree with only four
// neighbours skips the corners.
const CORNERS: [Cell; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
const SIDES: [Cell; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

/// Every level but the root's has this many nodes. Any small number would do.
const NODES_PER_LEVEL: usize = 5;

struct Node {
    level: usize,
    entries: Vec<usize>,
}

/// A random tree, with four neighbours or eight, that leaves empty space empty.
pub(crate) fn random_tree_rule(random: &mut Rng) -> StateRule {
    let neighbours = if random.bool() {
        [CORNERS, SIDES].concat()
    } else {
        SIDES.to_vec()
    };
    let state_count = choose(&[2, 3, 7, 40], random);
    let root_level = neighbours.len() + 1;
    let nodes = random_nodes(root_level, state_count, random);
    StateRule {
        text: file_text(&nodes, state_count, neighbours.len()),
        state_count: state_count as u16,
        range: 1,
        next_state: Box::new(move |state_at| next_state(&nodes, &neighbours, state_at)),
    }
}

/// The nodes of every level, from level 1 up to the root.
fn random_nodes(root_level: usize, state_count: usize, random: &mut Rng) -> Vec<Node> {
    let mut nodes = Vec::new();
    // The entries of level 1 are states. Those of any other level are nodes of the level below.
    let mut targets = 0..state_count;
    for level in 1..=root_level {
        let level_start = nodes.len();
        let node_count = if level == root_level {
            1
        } else {
            NODES_PER_LEVEL
        };
        for _ in 0..node_count {
            let entries = repeat_with(|| random.usize(targets.clone()))
                .take(state_count)
                .collect();
            nodes.push(Node { level, entries });
        }
        // Keep empty space empty. Entry 0 of each level's first node leads to the first node of the
        // level below, and at level 1 it gives state 0.
        nodes[level_start].entries[0] = targets.start;
        targets = level_start..nodes.len();
    }
    nodes
}

fn file_text(nodes: &[Node], state_count: usize, neighbour_count: usize) -> String {
    let mut text = format!(
        "@TREE\nnum_states={state_count}\nnum_neighbors={neighbour_count}\nnum_nodes={}\n",
        nodes.len()
    );
    for node in nodes {
        let entries: Vec<_> = node.entries.iter().map(usize::to_string).collect();
        text += &format!("{} {}\n", node.level, entries.join(" "));
    }
    text
}

fn next_state(nodes: &[Node], neighbours: &[Cell], state_at: StateAt<'_>) -> u8 {
    let mut node = nodes.last().expect("the last node is the root");
    for &offset in neighbours {
        let child_index = node.entries[usize::from(state_at(offset))];
        node = &nodes[child_index];
    }
    node.entries[usize::from(state_at(CENTRE))] as u8
}
