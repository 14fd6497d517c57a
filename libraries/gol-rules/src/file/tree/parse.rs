//! Reads and checks a rule file's `@TREE`: three settings, and then one node on each line.
//!
//! A node is its level and then one entry for each state. [The parent module](super) has an
//! example.

use std::iter::Peekable;

use super::decision_tree::Tree;
use crate::ParseRuleError;
use crate::cell::MAX_STATE_COUNT;
use crate::file::lines::{Line, entries, parse_state_count};
use crate::neighbourhood::{
    CENTRE, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};
use crate::parse_error::quoted;

// The cells that a tree tests, from the root down.
const POSITIONS_WITH_4_NEIGHBOURS: &[usize] = &[NORTH, WEST, EAST, SOUTH, CENTRE];
const POSITIONS_WITH_8_NEIGHBOURS: &[usize] = &[
    NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH, WEST, EAST, SOUTH, CENTRE,
];

/// A level, and an entry for each state.
const MAX_NUMBERS_PER_NODE: usize = 1 + MAX_STATE_COUNT as usize;

/// Reads the lines of a `@TREE` section, which starts at the line `start_line_number`.
pub(in crate::file) fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    start_line_number: usize,
) -> Result<Tree, ParseRuleError> {
    let mut lines = lines.peekable();
    let settings = read_settings(&mut lines, start_line_number)?;
    let positions = parse_positions(settings.neighbour_count)?;
    let state_count = parse_state_count(settings.state_count.text)
        .map_err(|message| settings.state_count.error(message))?;

    let mut builder = TreeBuilder::new(state_count, positions);
    let mut last_line = settings.node_count;
    for line in lines {
        builder
            .add_node(line.text)
            .map_err(|message| line.error(message))?;
        last_line = line;
    }
    builder
        .check_node_count(settings.node_count.text)
        .map_err(|message| settings.node_count.error(message))?;
    builder.finish().map_err(|message| last_line.error(message))
}

/// The values of a tree's settings, not yet parsed.
struct Settings<'a> {
    state_count: Line<'a>,
    neighbour_count: Line<'a>,
    node_count: Line<'a>,
}

/// Consumes the settings at the start of a tree, which may come in any order.
fn read_settings<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    start_line_number: usize,
) -> Result<Settings<'a>, ParseRuleError> {
    let mut state_count = None;
    let mut neighbour_count = None;
    let mut node_count = None;
    while let Some(&line) = lines.peek() {
        if let Some(value) = line.value_of_setting("num_states") {
            state_count = Some(value);
        } else if let Some(value) = line.value_of_setting("num_neighbors") {
            neighbour_count = Some(value);
        } else if let Some(value) = line.value_of_setting("num_nodes") {
            node_count = Some(value);
        } else {
            break;
        }
        lines.next();
    }

    let error_line_number = match lines.peek() {
        Some(first_node) => first_node.line_number,
        None => start_line_number,
    };
    let missing = |name: &str| {
        let message = format!("a tree must set {name} before its nodes");
        ParseRuleError::in_line(error_line_number, message)
    };
    Ok(Settings {
        state_count: state_count.ok_or_else(|| missing("num_states"))?,
        neighbour_count: neighbour_count.ok_or_else(|| missing("num_neighbors"))?,
        node_count: node_count.ok_or_else(|| missing("num_nodes"))?,
    })
}

/// The cells that a tree tests, given the value of its `num_neighbors` setting.
fn parse_positions(neighbour_count: Line<'_>) -> Result<&'static [usize], ParseRuleError> {
    match neighbour_count.text {
        "4" => Ok(POSITIONS_WITH_4_NEIGHBOURS),
        "8" => Ok(POSITIONS_WITH_8_NEIGHBOURS),
        other => {
            let message = format!("a tree has 4 or 8 neighbours, and not {}", quoted(other));
            Err(neighbour_count.error(message))
        }
    }
}

/// A tree whose nodes are still being read.
struct TreeBuilder {
    tree: Tree,
    /// The level of each node that has been added.
    node_levels: Vec<u32>,
}

impl TreeBuilder {
    fn new(state_count: u16, positions: &'static [usize]) -> Self {
        Self {
            tree: Tree {
                state_count,
                positions,
                entries: Vec::new(),
            },
            node_levels: Vec::new(),
        }
    }

    /// The highest level. Levels count up from 1, and there is one for each cell that the tree
    /// tests.
    fn root_level(&self) -> u32 {
        self.tree.positions.len() as u32
    }

    fn add_node(&mut self, text: &str) -> Result<(), String> {
        let numbers = parse_numbers(text)?;
        let state_count = self.tree.state_count;
        if numbers.len() != 1 + usize::from(state_count) {
            return Err(format!(
                "a node is its level and then {state_count} entries, one for each state"
            ));
        }
        let level = numbers[0];
        let node_entries = &numbers[1..];

        let root_level = self.root_level();
        if !(1..=root_level).contains(&level) {
            return Err(format!(
                "a level is from 1 to {root_level}, and not {level}"
            ));
        }
        // On level 1 an entry is the cell's next state. On a higher level it is the number of a
        // node.
        for &entry in node_entries {
            if level == 1 {
                self.check_state(entry)?;
            } else {
                self.check_child(entry, level - 1)?;
            }
        }
        self.tree.entries.extend(node_entries);
        self.node_levels.push(level);
        Ok(())
    }

    fn check_state(&self, state: u32) -> Result<(), String> {
        let state_count = self.tree.state_count;
        if state >= u32::from(state_count) {
            return Err(format!(
                "the tree uses state {state}, and the rule has only {state_count} states"
            ));
        }
        Ok(())
    }

    /// Checks that the node numbered `child` has been added, and is on the expected level.
    fn check_child(&self, child: u32, expected_level: u32) -> Result<(), String> {
        let Some(&level) = self.node_levels.get(child as usize) else {
            return Err(format!("this line uses node {child} before it is defined"));
        };
        if level != expected_level {
            return Err(format!(
                "node {child} is on level {level}, but must be on level {expected_level}"
            ));
        }
        Ok(())
    }

    /// Checks the value of the `num_nodes` setting against the nodes that have been added.
    fn check_node_count(&self, declared_count: &str) -> Result<(), String> {
        let actual_count = self.node_levels.len();
        if declared_count.parse() != Ok(actual_count) {
            return Err(format!(
                "num_nodes is {}, but the tree has {actual_count}",
                quoted(declared_count)
            ));
        }
        Ok(())
    }

    fn finish(self) -> Result<Tree, String> {
        let root_level = self.root_level();
        if self.node_levels.last() != Some(&root_level) {
            return Err(format!(
                "the last node is the root, and must be on level {root_level}"
            ));
        }
        Ok(self.tree)
    }
}

/// Reads the numbers on a node's line.
fn parse_numbers(text: &str) -> Result<Vec<u32>, String> {
    let mut numbers = Vec::new();
    // One number past the limit is enough to show that the line is too long.
    for entry in entries(text).take(MAX_NUMBERS_PER_NODE + 1) {
        let Ok(number) = entry.parse() else {
            return Err(format!("{} is not a number", quoted(entry)));
        };
        numbers.push(number);
    }
    Ok(numbers)
}
