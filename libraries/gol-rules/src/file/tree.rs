//! A rule file's `@TREE`: a decision tree that asks for the state of each cell in turn.

use super::lines::{Line, entries, number_of_states, setting};
use crate::ParseRuleError;
use crate::parse_error::quoted;

const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Tree {
    pub(super) states: u16,
    /// The cells that are asked about, as places in reading order.
    pub(super) places: &'static [usize],
    /// For each node, an entry for each state: another node, or on the last level the result. The
    /// root is last.
    entries: Vec<u32>,
}

impl Tree {
    pub(super) fn next(&self, cells: [u8; 9]) -> u8 {
        let (states, follow) = (usize::from(self.states), |start: usize, at: usize| {
            start + usize::from(cells[at])
        });
        let root = self.entries.len() / states - 1;
        self.places.iter().fold(root, |node, &at| {
            self.entries[follow(node * states, at)] as usize
        }) as u8
    }
}

pub(super) fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    heading: usize,
) -> Result<Tree, ParseRuleError> {
    let mut lines = lines.peekable();
    let mut settings = [None; 3];
    while let Some(&(number, line)) = lines.peek()
        && let Some((at, value)) = (0..3).find_map(|at| Some((at, setting(line, SETTINGS[at])?)))
    {
        settings[at] = Some((number, value));
        lines.next();
    }
    let [Some(states), Some(neighbours), Some(nodes)] = settings else {
        let missing = SETTINGS[settings
            .iter()
            .position(Option::is_none)
            .unwrap_or_default()];
        let place = lines.next().map_or(heading, |(number, _)| number);
        return Err(ParseRuleError::in_line(
            place,
            format!("a tree needs {missing}= before its nodes"),
        ));
    };
    let places: &[usize] = match neighbours.1 {
        "4" => &[1, 3, 5, 7, 4],
        "8" => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
        other => {
            let cause = format!("a tree has 4 or 8 neighbours, and not {}", quoted(other));
            return Err(ParseRuleError::in_line(neighbours.0, cause));
        }
    };
    let states =
        number_of_states(states.1).map_err(|cause| ParseRuleError::in_line(states.0, cause))?;
    let mut tree = Tree {
        states,
        places,
        entries: Vec::new(),
    };
    let mut levels = Vec::new();
    let mut last = nodes.0;
    for (number, line) in lines {
        let level = add_node(&mut tree, &levels, line)
            .map_err(|cause| ParseRuleError::in_line(number, cause))?;
        levels.push(level);
        last = number;
    }
    if nodes.1.parse() != Ok(levels.len()) {
        let cause = format!(
            "num_nodes is {}, but the tree has {}",
            quoted(nodes.1),
            levels.len()
        );
        return Err(ParseRuleError::in_line(nodes.0, cause));
    } else if levels.last() != Some(&(places.len() as u32)) {
        let cause = format!(
            "the last node is the root, and must be of level {}",
            places.len()
        );
        return Err(ParseRuleError::in_line(last, cause));
    }
    Ok(tree)
}

/// Returns its level.
fn add_node(tree: &mut Tree, levels: &[u32], line: &str) -> Result<u32, String> {
    let number = |entry: &str| {
        entry
            .parse()
            .map_err(|_| format!("{} is not a number", quoted(entry)))
    };
    let numbers = entries(line)
        .take(258)
        .map(number)
        .collect::<Result<Vec<u32>, _>>()?;
    let states = tree.states;
    let (&level, entries) = numbers
        .split_first()
        .filter(|(_, entries)| entries.len() == states.into())
        .ok_or_else(|| {
            format!("a node is its level and then {states} entries, one for each state")
        })?;
    if !(1..=tree.places.len() as u32).contains(&level) {
        return Err(format!(
            "a level is from 1 to {}, and not {level}",
            tree.places.len()
        ));
    }
    for &entry in entries {
        match levels.get(entry as usize) {
            _ if level == 1 && entry < states.into() => {}
            _ if level == 1 => {
                return Err(format!(
                    "this is state {entry}, and the rule has only {states} states"
                ));
            }
            Some(&below) if below + 1 == level => {}
            Some(below) => {
                return Err(format!(
                    "node {entry} is of level {below}, where {} is needed",
                    level - 1
                ));
            }
            None => return Err(format!("this line uses node {entry} before it is defined")),
        }
    }
    tree.entries.extend(entries);
    Ok(level)
}
