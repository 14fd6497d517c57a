//! Random pattern files, under a rule of every family.

use gol_core::{Control, Coordinate, StatePattern};
use gol_formats::{PatternFile, Reader};
use proptest::prelude::*;
use proptest::sample::select;

const TABLE: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\nvar a={0,1,2}\n\
                     0,0,0,0,2,2\n0,1,0,0,0,1\n1,a,0,0,0,2\n2,0,0,0,0,0\n";
const TWO_STATE_TABLE: &str =
    "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n0,1,1,0,0,0,0,0,0,1\n";
/// Every cell takes the opposite of its own state, if its southern neighbour is alive.
const TREE: &str =
    "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 1\n1 1 0\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n";
const COLOURS: &str = "@COLORS\n1 10 20 30\n";

/// Each name, with the sections of its rule file if it has one.
pub(crate) const RULES: [(&str, &str); 22] = [
    ("B3/S23", ""),
    ("B36/S23", ""),
    ("B03/S23", ""),
    ("B0123478/S34678", ""),
    ("B2n3/S23-q", ""),
    ("B2/S34H", ""),
    ("B2o/S2m34H", ""),
    ("B13/S012V", ""),
    ("MAPABb+6A", ""),
    ("345/2/4", ""),
    ("R2,C2,S5-9,B6-8", ""),
    ("R2,C2,S0-3,B0,2-4,N+", ""),
    ("R2,C3,S4-7,B5-6,NH", ""),
    ("LifeHistory", ""),
    ("B36/S23Super", ""),
    ("WireWorld", ""),
    ("JvN29", ""),
    ("Mine", TABLE),
    ("Pairs", TWO_STATE_TABLE),
    ("Toggle", TREE),
    ("HighLife", TWO_STATE_TABLE),
    ("Life", COLOURS),
];

pub(crate) fn any_file() -> impl Strategy<Value = PatternFile> {
    let cells = prop::collection::btree_map((-7..7i64, -7..7i64), any::<u8>(), 0..60);
    let grid = select(&["", "", ":T20,16", ":P16,20", ":K20*,16"][..]);
    let comment = prop::option::of(select(
        &["Found in 1970.", "x = 3, y = 1, rule = B2/S 3o!"][..],
    ));
    (select(&RULES[..]), grid, cells, 0..4u32, comment).prop_filter_map(
        "the rule has no such grid",
        |((name, sections), grid, cells, generation, comment)| {
            let rule_file = if sections.is_empty() {
                String::new()
            } else {
                format!("@RULE {name}\n{sections}")
            };
            let mut file = Reader::new()
                .read_bytes(format!("x = 0, y = 0, rule = {name}{grid}\n!\n{rule_file}"))
                .ok()?
                .file;
            let highest = file.universe.rule().number_of_states() - 1;
            let state = |number: u8| 1 + (u16::from(number) % highest) as u8;
            let cells = cells
                .into_iter()
                .map(|(place, number)| (Coordinate::from(place), state(number)));
            let cells = StatePattern::from_cells(cells, &Control::new()).unwrap();
            file.universe = file
                .universe
                .with_states(cells)
                .unwrap()
                .with_generation(generation);
            file.comments.extend(comment.map(String::from));
            Some(file)
        },
    )
}
