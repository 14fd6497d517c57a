//! A rule file's `@TREE`: a decision tree that finds a cell's next state.
//!
//! ```text
//! num_states=2
//! num_neighbors=4
//! num_nodes=5
//! 1 0 1
//! 2 0 0
//! 3 1 1
//! 4 2 2
//! 5 3 3
//! ```
//!
//! After the three settings, each line is a *node*: its level, and then one entry for each state.
//! The nodes are numbered from 0, and the last is the root. Each level tests one cell, whose state
//! picks an entry. Above level 1, the entry is the number of a node on the level below. On level 1,
//! which tests the centre cell, the entry is the result. The tree above leaves every cell as it is.

mod decision_tree;
mod parse;

pub(super) use decision_tree::Tree;
pub(super) use parse::parse;
