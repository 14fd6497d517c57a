//! Reading and writing cells under rules with more than two states.
//!
//! In RLE, `.` is state 0, `A` to `X` are states 1 to 24, `pA` is state 25, and so on up to `yO`,
//! which is state 255. MCell is similar, but state 25 is `aA`.
//!
//! A rule such as `/2/256` is a Generations rule, whose last number is its number of states. Under
//! a History or Super rule, the odd states are alive, and the states above 1 also serve as
//! markings.

use std::collections::BTreeMap;

use gol_core::{Control, Coordinate, StatePattern, Universe};
use gol_formats::{Format, PatternFile, Reader, Warning, Writer};
use proptest::collection::btree_map;
use proptest::prelude::*;

use crate::{read, read_universe, seeded_runner, warnings_when_written_as, written_as};

/// The states of the five cells from (0, `y`) to (4, `y`).
fn states_in_row(universe: &Universe, y: i64) -> [u8; 5] {
    [0, 1, 2, 3, 4].map(|x| universe.states().at(&Coordinate::new(x, y)))
}

/// Asserts that `universe` has this rule, and that its row 0 starts with these states.
#[track_caller]
fn assert_rule_and_states(universe: &Universe, rule: &str, states: [u8; 5]) {
    assert_eq!(universe.rule_string().to_string(), rule);
    assert_eq!(states_in_row(universe, 0), states);
}

#[track_caller]
fn read_with(reader: &Reader, text: &str) -> Universe {
    reader.read_bytes(text).unwrap().file.universe
}

#[test]
fn rle_gives_its_states() {
    let universe = read_universe("x = 5, y = 1, rule = /2/256\nA.X2pA!");
    assert_rule_and_states(&universe, "/2/256", [1, 0, 24, 25, 25]);

    // The two-state symbols `b` and `o` may be mixed with the letters.
    let universe = read_universe("x = 5, y = 1, rule = /2/256\nboyOB!");
    assert_rule_and_states(&universe, "/2/256", [0, 1, 255, 2, 0]);

    // The cells may follow the rule on the same line.
    let universe = read_universe("x = 4, y = 1, rule = jvn-29 IpD2M!");
    assert_rule_and_states(&universe, "JvN29", [9, 28, 13, 13, 0]);

    let universe = read_universe("#R WireWorld\nBA2C$C!");
    assert_rule_and_states(&universe, "WireWorld", [2, 1, 3, 3, 0]);
}

/// The line `1 2 1 0 0` is a node of level 1, whose four cells have the states 2, 1, 0 and 0. Both
/// files have a node of level 1 at the top left of the root's south-east quadrant. That corner is
/// the cell (0, 1), so the test looks at row 1.
#[test]
fn macrocell_gives_its_states() {
    let states_only = "[M2]\n#R /2/3\n1 2 1 0 0\n2 0 0 0 1";
    let with_two_state_leaf = "[M2]\n#R /2/3\n.*$\n1 2 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 0 0 4";
    for (text, states) in [
        (states_only, [2, 1, 0, 0, 0]),
        (with_two_state_leaf, [2, 0, 0, 0, 0]),
    ] {
        let universe = read_universe(text);
        assert_eq!(universe.rule_string().to_string(), "/2/3", "{text}");
        assert_eq!(states_in_row(&universe, 1), states, "{text}");
    }
}

#[test]
fn mcell_gives_its_states() {
    let universe = read_universe("#MCell 4\n#GAME Generations\n#RULE 345/2/40\n#L .BaA2C");
    assert_rule_and_states(&universe, "345/2/40", [0, 2, 25, 3, 3]);

    let rule = "R2,C3,M1,S3..4,B3..3,NN";
    let universe = read_universe(format!(
        "#MCell 4\n#GAME Larger than Life\n#RULE {rule}\n#L AB"
    ));
    assert_rule_and_states(&universe, rule, [1, 2, 0, 0, 0]);

    // A `#GOLLY` line names the rule, and overrides the table in the `#RULE` line.
    let text = "#MCell 4\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L ABC";
    assert_rule_and_states(&read_universe(text), "WireWorld", [1, 2, 3, 0, 0]);
}

#[test]
fn mcells_table_for_life_history_is_recognised() {
    // MCell has no name for LifeHistory, so its files spell the rule out as this table.
    let table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    let universe = read_universe(format!("#MCell 4\n#GAME Rules table\n#RULE {table}\n#L AB"));
    assert_rule_and_states(&universe, "LifeHistory", [1, 2, 0, 0, 0]);

    // With a longer table, MCell numbers the markings differently: 3, 5 and 8 become 5, 3 and 4.
    let universe = read_universe(format!(
        "#MCell 4\n#GAME Rules table\n#RULE {table},4\n#L CEH"
    ));
    assert_rule_and_states(&universe, "LifeHistory", [5, 3, 4, 0, 0]);
}

/// One cell of each of the states 1 to 5, under a History rule.
const HISTORY_RLE: &str = "x = 5, y = 1, rule = B36/S23History\nABCDE!";

fn alive_cells_reader() -> Reader {
    Reader::new().with_all_states(false)
}

#[test]
fn markings_are_kept_unless_only_the_alive_cells_are_asked_for() {
    let all_states = read_universe(HISTORY_RLE);
    assert_rule_and_states(&all_states, "B36/S23History", [1, 2, 3, 4, 5]);

    let alive_cells = alive_cells_reader().read_bytes(HISTORY_RLE).unwrap();
    assert_rule_and_states(&alive_cells.file.universe, "B36/S23", [1, 0, 1, 0, 1]);
    assert_eq!(alive_cells.warnings, []);
}

#[test]
fn markings_are_kept_under_another_rule_only_if_that_rule_has_them() {
    let under_super = read_with(&Reader::new().with_rule_named("LifeSuper"), HISTORY_RLE);
    assert_rule_and_states(&under_super, "LifeSuper", [1, 2, 3, 4, 5]);

    let under_life = read_with(&Reader::new().with_rule_named("Life"), HISTORY_RLE);
    assert_eq!(states_in_row(&under_life, 0), [1, 0, 1, 0, 1]);
}

/// `F` is state 6, a wall, which kills the cells beside it.
#[test]
fn dropping_a_wall_gives_a_warning() {
    let with_wall = "x = 5, y = 1, rule = B36/S23History\nABCDF!";
    let loaded = alive_cells_reader().read_bytes(with_wall).unwrap();
    assert_eq!(loaded.warnings, [Warning::WallsDropped]);
}

/// Under `B03/S23`, empty space "flashes": it is alive in every other generation. There is no
/// History form of such a rule.
#[test]
fn only_the_alive_cells_can_be_read_under_a_flashing_history_rule() {
    let text = "x = 5, y = 1, rule = B03/S23History\nABCDE!";
    assert!(Reader::new().read_bytes(text).is_err());
    let universe = read_with(&alive_cells_reader(), text);
    assert_rule_and_states(&universe, "B03/S23", [1, 0, 1, 0, 1]);
}

/// Asserts that `reader` refuses `text` at this line, with a message that contains `words`.
#[track_caller]
fn assert_refused(reader: &Reader, text: &str, line: usize, words: &str) {
    let error = reader.read_bytes(text).expect_err(text);
    assert_eq!(error.line(), Some(line), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn a_state_that_the_files_own_rule_lacks_is_refused() {
    let reader = Reader::new();
    let rle = "x = 3, y = 2, rule = /2/3\nAB$\n2HG!";
    assert_refused(&reader, rle, 3, "state 8, and the rule has only 3");
    let macrocell = "[M2]\n#R /2/3\n1 0 3 0 0";
    assert_refused(&reader, macrocell, 3, "state 3");
    let mcell = "#MCell 4\n#GAME Generations\n#RULE /2/3\n#L AC";
    assert_refused(&reader, mcell, 4, "state 3");
}

#[test]
fn a_state_that_the_callers_rule_lacks_is_refused() {
    let two_state_reader = Reader::new().with_rule_named("Life");
    let rle = "x = 3, y = 1, rule = /2/3\n3B!";
    assert_refused(&two_state_reader, rle, 2, "state 2");
    let mcell = "#MCell 4\n#GAME Generations\n#RULE /2/3\n#L AB";
    assert_refused(&two_state_reader, mcell, 4, "state 2");

    let three_state_reader = Reader::new().with_rule_named("/2/3");
    let rle = "x = 3, y = 1, rule = LifeHistory\nAD!";
    assert_refused(&three_state_reader, rle, 2, "state 4");
}

/// A file under a rule with 256 states. Each entry of `states` becomes three cells side by side, so
/// that the writers meet runs of equal states.
fn file_with_runs_of_three(states: BTreeMap<(i64, i64), u8>) -> PatternFile {
    let mut cells = Vec::new();
    for ((x, y), state) in states {
        for offset in 0..3 {
            cells.push((Coordinate::new(3 * x + offset, y), state));
        }
    }
    let pattern = StatePattern::from_cells(cells, &Control::new()).unwrap();
    let rule = "23/3/256".parse().unwrap();
    let empty = Universe::default().with_rule(rule).unwrap();
    let universe = empty.with_generation(7u32).with_states(pattern).unwrap();
    PatternFile::from(universe)
}

#[test]
fn random_states_are_read_back_from_rle_and_macrocell() {
    let position = (-70..70i64, -3..70i64);
    // Half of the states are low, so that neighbouring runs often have the same state.
    let state = prop_oneof![1..4u8, 1..=255u8];
    let result = seeded_runner().run(&btree_map(position, state, 0..200), |states| {
        let file = file_with_runs_of_three(states);
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&read(written_as(format, &file)).file, &file);
        }
        Ok(())
    });
    result.unwrap();
}

const MANY_STATES_RLE: &str = "x = 6, y = 2, rule = /2/256\nA2.2pAyO$X!\n";

#[test]
fn rle_is_written_with_the_usual_letters() {
    let file = read(MANY_STATES_RLE).file;
    assert_eq!(written_as(Format::Rle, &file), MANY_STATES_RLE);
}

#[test]
fn two_state_formats_refuse_many_states_before_writing_anything() {
    let file = read(MANY_STATES_RLE).file;
    for format in [Format::Plaintext, Format::Life105, Format::Life106] {
        let mut text = Vec::new();
        let error = Writer::new(format).write(&file, &mut text).unwrap_err();
        assert!(error.to_string().contains("only two states"), "{error}");
        assert!(text.is_empty(), "{format}");
    }
}

#[test]
fn a_rule_that_the_program_golly_could_not_open_gives_a_warning() {
    let isotropic_hexagonal = read("x = 1, y = 1, rule = B2o/S2m34H\no!").file;
    let warnings = warnings_when_written_as(Format::Rle, &isotropic_hexagonal);
    assert_eq!(warnings, [Warning::RuleNotInGolly]);

    let larger_than_life = read("x = 1, y = 1, rule = 5,34,45,34,58\no!").file;
    let warnings = warnings_when_written_as(Format::Macrocell, &larger_than_life);
    assert!(matches!(warnings[..], [Warning::NotForGolly { .. }]));
}

#[test]
fn a_line_can_be_wrapped_between_the_two_letters_of_a_state() {
    let rle = "x = 2, y = 1, rule = /2/256\np\nAq\n> B!";
    let mcell = "#MCell 4\n#GAME Generations\n#RULE /2/256\n#L a\n#L Ab\n#L B";
    for text in [rle, mcell] {
        // The two cells are `pA` and `qB` in RLE, or `aA` and `bB` in MCell.
        let population_by_state = read_universe(text).states().populations();
        let states: Vec<_> = population_by_state.into_keys().collect();
        assert_eq!(states, [25, 50], "{text}");
    }
}
