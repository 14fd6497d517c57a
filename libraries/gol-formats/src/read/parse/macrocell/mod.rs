//! Parses macrocell, Golly's format for huge patterns. The file is loaded as a tree, and is never
//! expanded into cells.
//!
//! The pattern is a quadtree with one line for each distinct square, or *node*. A node of *level* n
//! is 2^n cells across. Nodes are numbered from 1 in the order of their lines, 0 means an empty
//! square, and the last node is the root:
//!
//! ```text
//! [M2] (golly 4.2)
//! #R B3/S23
//! .*$..*$***$      Node 1 is a leaf of 8x8 cells: . is dead, * is alive, and $ ends a row.
//! 4 0 0 0 1        Node 2 is a branch of level 4, with node 1 in its south-east quadrant.
//! ```
//!
//! A branch lists its north-west, north-east, south-west and south-east quadrants. A file with more
//! than two states has no leaves. Its branches go down to level 1, whose quadrants are the states
//! of four cells.

mod node_line;
mod tree;
mod truncation;

use gol_core::{BLOCK_LEVEL, Control, Coordinate, Pattern, Quadtree, StatePattern};
use memchr::memchr_iter;

use crate::read::draft::Draft;
use crate::read::recognise::FoundPattern;
use crate::read::{directives, looks};
use crate::{FileError, Warning};
use tree::{Node, Tree};

/// The number of nodes between checks for cancellation. Fewer would cost more checks, and more
/// would delay the stop.
const NODES_PER_CANCELLATION_CHECK: usize = 1 << 16;

pub(super) fn read(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    let text = found.pattern.after_first_line();
    let control = draft.control;
    // Each line may be a node, and there is also node 0.
    let line_count = memchr_iter(b'\n', text.as_bytes()).count() + 1;
    let max_nodes = line_count + 1;
    let tree_bytes = (max_nodes * size_of::<Node>()) as u64;
    control.check_memory(tree_bytes)?;
    let _tree_memory = control.reserve(tree_bytes);

    let mut tree = Tree::with_capacity(max_nodes);
    // A timeline is a series of generations that Golly recorded, each with its own root.
    let mut has_timeline = false;
    for line in text.non_empty_lines().chain(found.below.non_empty_lines()) {
        let node_count = tree.nodes.len();
        if node_count.is_multiple_of(NODES_PER_CANCELLATION_CHECK) {
            control.check_cancelled()?;
        }
        let is_below_pattern = line.offset >= text.end_offset();
        if line.starts_with("#FRAME") {
            has_timeline = true;
        } else if line.starts_with('#') {
            directives::read_hash_line(line, draft)?;
        } else if is_below_pattern {
            draft.add_prose(line)?;
        } else if line.as_bytes()[0].is_ascii_digit() {
            let branch = node_line::parse_branch(line, &mut tree, draft)?;
            tree.nodes.push(branch);
        } else if looks::is_macrocell_node(line) {
            tree.nodes.push(node_line::parse_leaf(line)?);
        } else {
            return Err(line.error(format!("{} is not a macrocell node", line.quoted())));
        }
    }
    draft.add_surrounding_text(found.above)?;

    // The checks for a file that was cut short assume one root, so a timeline is not checked.
    if has_timeline {
        draft.warn(Warning::TimelineDropped);
    } else {
        truncation::check_file_is_whole(&tree, found, draft)?;
    }
    Ok(to_pattern(&tree, control)?)
}

fn to_pattern(tree: &Tree, control: &Control) -> Result<StatePattern, gol_core::Error> {
    if tree.level() <= BLOCK_LEVEL {
        small_tree_to_pattern(tree, control)
    } else if tree.has_states_above_one() {
        StatePattern::from_quadtree(tree, |number| tree.states(number), control)
    } else {
        Ok(Pattern::from_quadtree(tree, control)?.into())
    }
}

/// Converts a tree one cell at a time. This is for a tree of at most 64x64 cells, which is too
/// small to be a [`Quadtree`].
fn small_tree_to_pattern(tree: &Tree, control: &Control) -> Result<StatePattern, gol_core::Error> {
    // In macrocell, the root's south-east quadrant starts at (0, 1).
    let half_side: i64 = (1 << tree.level()) / 2;
    let left = -half_side;
    let top = 1 - half_side;

    let rows = tree.states(tree.root_number());
    let cells = (top..).zip(rows).flat_map(|(y, row)| {
        (left..)
            .zip(row)
            .map(move |(x, state)| (Coordinate::new(x, y), state))
    });
    StatePattern::from_cells(cells, control)
}
