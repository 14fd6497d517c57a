//! Generates random pattern files for property tests, under a rule of every family.
//!
//! `docs/rules.md` describes the families. A "rule file" is a text that defines a rule with a
//! `@TABLE` or a `@TREE` section, or that gives a rule colours with a `@COLORS` section.

use std::collections::BTreeMap;

use gol_core::{Control, Coordinate, StatePattern};
use gol_formats::{PatternFile, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::{collection, option};

/// A rule with three states. Each line of numbers gives a cell's state, its four neighbours'
/// states, and its next state.
const THREE_STATE_TABLE: &str = "\
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
0,0,0,0,2,2
0,1,0,0,0,1
1,a,0,0,0,2
2,0,0,0,0,0
";

/// A dead cell is born if it has exactly two alive neighbours, and no cell ever dies.
const TWO_STATE_TABLE: &str = "\
@TABLE
n_states:2
neighborhood:Moore
symmetries:permute
0,1,1,0,0,0,0,0,0,1
";

/// A cell flips its state if its southern neighbour is alive.
const TREE: &str = "\
@TREE
num_states=2
num_neighbors=4
num_nodes=6
1 0 1
1 1 0
2 0 1
3 2 2
4 3 3
5 4 4
";

/// Gives state 1 the colour whose red, green and blue are 10, 20 and 30.
const COLOURS: &str = "@COLORS\n1 10 20 30\n";

/// The name of each rule, with the sections of its rule file if it has one.
pub(crate) const RULES: [(&str, Option<&str>); 22] = [
    // Life-like. Under the last two, which have B0, empty space comes alive.
    ("B3/S23", None),
    ("B36/S23", None),
    ("B03/S23", None),
    ("B0123478/S34678", None),
    // Isotropic, hexagonal, isotropic hexagonal, von Neumann, MAP and Generations.
    ("B2n3/S23-q", None),
    ("B2/S34H", None),
    ("B2o/S2m34H", None),
    ("B13/S012V", None),
    ("MAPABb+6A", None),
    ("345/2/4", None),
    // Larger than Life.
    ("R2,C2,S5-9,B6-8", None),
    ("R2,C2,S0-3,B0,2-4,N+", None),
    ("R2,C3,S4-7,B5-6,NH", None),
    // Other built-in rules with many states.
    ("LifeHistory", None),
    ("B36/S23Super", None),
    ("WireWorld", None),
    ("JvN29", None),
    // Rules that a file defines.
    ("Mine", Some(THREE_STATE_TABLE)),
    ("Pairs", Some(TWO_STATE_TABLE)),
    ("Toggle", Some(TREE)),
    // Files that redefine or colour a built-in rule.
    ("HighLife", Some(TWO_STATE_TABLE)),
    ("Life", Some(COLOURS)),
];

/// Suffixes for a rule: the unbounded plane (twice as likely as each of the others), a torus, a
/// bounded plane and a Klein bottle.
const GRIDS: [&str; 5] = ["", "", ":T20,16", ":P16,20", ":K20*,16"];

/// An ordinary comment, and a comment that could be mistaken for RLE.
const COMMENTS: [&str; 2] = ["Found in 1970.", "x = 3, y = 1, rule = B2/S 3o!"];

/// A small file with a random rule, grid, cells, generation and comment.
pub(crate) fn any_file() -> impl Strategy<Value = PatternFile> {
    let rule = select(&RULES[..]);
    let grid = select(&GRIDS[..]);
    // These coordinates fit on every grid, the narrowest of which is 16 cells across.
    let cells = collection::btree_map((-7..7i64, -7..7i64), any::<u8>(), 0..60);
    let generation = 0..4u32;
    let comment = option::of(select(&COMMENTS[..]));
    (rule, grid, cells, generation, comment).prop_filter_map(
        "the rule has no such grid",
        |((rule_name, sections), grid, cells, generation, comment)| {
            let mut file = empty_file(rule_name, sections, grid)?;
            let states = state_pattern(cells, file.universe.rule().number_of_states());
            let universe = file.universe.with_states(states).unwrap();
            file.universe = universe.with_generation(generation);
            if let Some(comment) = comment {
                file.comments.push(comment.to_owned());
            }
            Some(file)
        },
    )
}

/// A file with no cells, or `None` if the rule cannot run on this grid.
fn empty_file(rule_name: &str, sections: Option<&str>, grid: &str) -> Option<PatternFile> {
    let mut text = format!("x = 0, y = 0, rule = {rule_name}{grid}\n!\n");
    if let Some(sections) = sections {
        text += &format!("@RULE {rule_name}\n{sections}");
    }
    let loaded = Reader::new().read_bytes(text).ok()?;
    Some(loaded.file)
}

/// Turns the random byte of each cell into one of the rule's states other than 0.
fn state_pattern(random_bytes: BTreeMap<(i64, i64), u8>, number_of_states: u16) -> StatePattern {
    let highest_state = number_of_states - 1;
    let cells = random_bytes.into_iter().map(|(position, byte)| {
        let state = 1 + u16::from(byte) % highest_state;
        (Coordinate::from(position), state as u8)
    });
    StatePattern::from_cells(cells, &Control::new()).unwrap()
}
