//! Random rule files in the `@TABLE` format.
//!
//! ```text
//! @TABLE
//! n_states:3
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={2, 0}
//! 1,a,0,0,2,a
//! ```
//!
//! The last line here is a **transition**. It lists a cell's state, the states of its neighbours,
//! and then its next state. Each of those **terms** is a digit or a variable, and a variable has
//! the same value wherever it occurs in one transition. A transition also covers the rotations and
//! reflections of its neighbours that `symmetries` names. The first transition that matches a cell
//! gives its next state. If none matches, the cell stays as it is.
//!
//! To find the expected cells, this module expands each transition into every arrangement of states
//! that the transition matches.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::rule::{CENTRE, StateRule};
use crate::cases::random::choose;
use crate::oracle::Cell;

const NORTH: Cell = (0, -1);
const NORTH_EAST: Cell = (1, -1);
const EAST: Cell = (1, 0);
const SOUTH_EAST: Cell = (1, 1);
const SOUTH: Cell = (0, 1);
const SOUTH_WEST: Cell = (-1, 1);
const WEST: Cell = (-1, 0);
const NORTH_WEST: Cell = (-1, -1);

/// One of the neighbourhoods that a table can use.
struct TableNeighbourhood {
    name: &'static str,
    /// The neighbours, in the order in which a transition lists them.
    offsets: &'static [Cell],
    symmetries: &'static [&'static str],
}

const NEIGHBOURHOODS: [TableNeighbourhood; 4] = [
    TableNeighbourhood {
        name: "vonNeumann",
        offsets: &[NORTH, EAST, SOUTH, WEST],
        symmetries: &[
            "none",
            "permute",
            "rotate4",
            "rotate4reflect",
            "reflect_horizontal",
        ],
    },
    TableNeighbourhood {
        name: "Moore",
        offsets: &[
            NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST,
        ],
        symmetries: &[
            "none",
            "permute",
            "rotate4",
            "rotate4reflect",
            "reflect_horizontal",
            "rotate8",
            "rotate8reflect",
        ],
    },
    TableNeighbourhood {
        name: "hexagonal",
        offsets: &[NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST],
        symmetries: &[
            "none",
            "permute",
            "rotate2",
            "rotate3",
            "rotate6",
            "rotate6reflect",
        ],
    },
    TableNeighbourhood {
        name: "oneDimensional",
        offsets: &[WEST, EAST],
        symmetries: &["none", "permute", "reflect"],
    },
];

/// A table has this many variables, named from `a` on. Any number from 9 up lets every input
/// of a transition be a different variable.
const VARIABLE_COUNT: u8 = 12;

/// The states that each term can stand for. A digit stands only for itself.
type TermValues = HashMap<char, Vec<u8>>;

/// A random table. `kind` picks the table's neighbourhood and symmetry, and must be less than
/// [`table_kind_count`].
pub(crate) fn random_table_rule(kind: usize, random: &mut Rng) -> StateRule {
    let (neighbourhood, symmetry) = table_kinds()[kind];
    let TableNeighbourhood { name, offsets, .. } = *neighbourhood;
    // With eight neighbours, a fourth state would make the expanded table much larger.
    let state_count = if offsets.len() == 8 {
        3
    } else {
        random.u8(3..=4)
    };
    let mut text =
        format!("@TABLE\nn_states:{state_count}\nneighborhood:{name}\nsymmetries:{symmetry}\n");

    let mut values: TermValues = (0..state_count)
        .map(|state| (digit(state), vec![state]))
        .collect();
    for variable in (0..VARIABLE_COUNT).map(variable_name) {
        let states = random_states(state_count, random);
        text += &format!("var {variable}={{{}}}\n", join(&states, ", "));
        values.insert(variable, states);
    }

    let mut table = ExpandedTable::new(symmetry);
    let transition_count = random.u8(4..12);
    for _ in 0..transition_count {
        let transition = random_transition(offsets.len(), state_count, random);
        text += &format!("{}\n", join(&transition, ","));
        for states in substitutions(&transition, &values) {
            table.add_transition(&states);
        }
    }

    StateRule {
        text,
        state_count: state_count.into(),
        range: 1,
        next_state: Box::new(move |state_at| {
            let neighbours = offsets.iter().map(|&offset| state_at(offset)).collect();
            table.next_state(state_at(CENTRE), neighbours)
        }),
    }
}

/// How many kinds of table there are: one for each symmetry of each neighbourhood.
pub(crate) fn table_kind_count() -> usize {
    table_kinds().len()
}

/// Each neighbourhood, paired with each of its symmetries in turn.
fn table_kinds() -> Vec<(&'static TableNeighbourhood, &'static str)> {
    let mut kinds = Vec::new();
    for neighbourhood in &NEIGHBOURHOODS {
        for &symmetry in neighbourhood.symmetries {
            kinds.push((neighbourhood, symmetry));
        }
    }
    kinds
}

fn digit(state: u8) -> char {
    char::from(b'0' + state)
}

fn variable_name(index: u8) -> char {
    char::from(b'a' + index)
}

fn join(items: &[impl ToString], separator: &str) -> String {
    let texts: Vec<_> = items.iter().map(ToString::to_string).collect();
    texts.join(separator)
}

/// Two or more different states, in a random order.
fn random_states(state_count: u8, random: &mut Rng) -> Vec<u8> {
    let mut states: Vec<_> = (0..state_count).collect();
    random.shuffle(&mut states);
    states.truncate(random.usize(2..=states.len()));
    states
}

/// The terms of a transition. Three in four of its inputs are variables.
fn random_transition(neighbour_count: usize, state_count: u8, random: &mut Rng) -> Vec<char> {
    let input_count = 1 + neighbour_count;
    let mut terms = Vec::new();
    for _ in 0..input_count {
        if random.u8(..4) == 0 {
            terms.push(digit(random.u8(..state_count)));
        } else {
            terms.push(variable_name(random.u8(..VARIABLE_COUNT)));
        }
    }
    // The next state is a copy of one of the inputs, or a digit. The format allows a variable here
    // only if that variable is also an input.
    let next_state = if random.bool() {
        choose(&terms, random)
    } else {
        digit(random.u8(..state_count))
    };
    terms.push(next_state);
    terms
}

/// Every way to replace a transition's terms with states, in the order in which a table tries them.
/// For example, if `a` is 2 or 0, then `1,a,a` gives the rows `[1, 2, 2]` and `[1, 0, 0]`.
fn substitutions(transition: &[char], values: &TermValues) -> Vec<Vec<u8>> {
    // Start with one blank row. For each term in turn, replace every row with one copy for each of
    // that term's values.
    let mut rows = vec![vec![0; transition.len()]];
    for term in terms_in_loop_order(transition) {
        let mut next_rows = Vec::new();
        for row in &rows {
            for &value in &values[&term] {
                next_rows.push(substitute(row, transition, term, value));
            }
        }
        rows = next_rows;
    }
    rows
}

/// The transition's distinct terms. Substitution works like nested loops, with one loop over the
/// values of each term, and this list starts with the outermost loop. Terms that occur more than
/// once come first, and then those that occur once. Each group is in reverse alphabetical order.
///
/// The order matters because the first match wins, and a symmetry can make two substitutions match
/// the same cell. This order finds the same match as Golly does.
fn terms_in_loop_order(transition: &[char]) -> Vec<char> {
    let occurrences = |term: char| transition.iter().filter(|&&other| other == term).count();
    let distinct: BTreeSet<char> = transition.iter().copied().collect();
    let (repeated, single): (Vec<_>, Vec<_>) = distinct
        .into_iter()
        .rev()
        .partition(|&term| occurrences(term) > 1);
    [repeated, single].concat()
}

/// A copy of `row`, with `value` at each position where the transition has `term`.
fn substitute(row: &[u8], transition: &[char], term: char, value: u8) -> Vec<u8> {
    let mut row = row.to_vec();
    for (state, &term_here) in row.iter_mut().zip(transition) {
        if term_here == term {
            *state = value;
        }
    }
    row
}

/// A table with no variables left: the next state for each arrangement of states that it covers.
struct ExpandedTable {
    symmetry: &'static str,
    /// The key is a cell's state, and the states of its neighbours.
    next_states: HashMap<(u8, Vec<u8>), u8>,
}

impl ExpandedTable {
    fn new(symmetry: &'static str) -> Self {
        Self {
            symmetry,
            next_states: HashMap::new(),
        }
    }

    /// Adds a transition that has no variables, with its rotations and reflections. Where an
    /// earlier transition already matches, the earlier one is kept.
    fn add_transition(&mut self, states: &[u8]) {
        let [centre, neighbours @ .., next_state] = states else {
            unreachable!("a transition has a centre and a next state");
        };
        for neighbours in rotations_and_reflections(neighbours, self.symmetry) {
            let key = self.key(*centre, neighbours);
            self.next_states.entry(key).or_insert(*next_state);
        }
    }

    fn next_state(&self, centre: u8, neighbours: Vec<u8>) -> u8 {
        let key = self.key(centre, neighbours);
        self.next_states.get(&key).copied().unwrap_or(centre)
    }

    fn key(&self, centre: u8, mut neighbours: Vec<u8>) -> (u8, Vec<u8>) {
        // Under `permute` the order of the neighbours does not matter, so all orders share a key.
        if self.symmetry == "permute" {
            neighbours.sort_unstable();
        }
        (centre, neighbours)
    }
}

/// Each arrangement that `symmetry` treats as the same as `neighbours`, including `neighbours`
/// itself.
fn rotations_and_reflections(neighbours: &[u8], symmetry: &str) -> Vec<Vec<u8>> {
    let mut reflections = vec![neighbours.to_vec()];
    if symmetry.contains("reflect") {
        reflections.push(mirrored(neighbours));
    }
    // A name such as `rotate4reflect` gives the number of rotations as a single digit.
    let rotation_count = match symmetry.strip_prefix("rotate") {
        Some(rest) => rest[..1].parse().expect("a digit follows `rotate`"),
        None => 1,
    };

    let places_per_rotation = neighbours.len() / rotation_count;
    let mut arrangements = Vec::new();
    for mut arrangement in reflections {
        for _ in 0..rotation_count {
            arrangements.push(arrangement.clone());
            arrangement.rotate_left(places_per_rotation);
        }
    }
    arrangements
}

/// The neighbours with left and right swapped.
fn mirrored(neighbours: &[u8]) -> Vec<u8> {
    let mut mirrored = neighbours.to_vec();
    let is_one_dimensional = neighbours.len() == 2;
    if is_one_dimensional {
        mirrored.reverse();
    } else {
        // The neighbours run clockwise from north, and north stays where it is.
        mirrored[1..].reverse();
    }
    mirrored
}
