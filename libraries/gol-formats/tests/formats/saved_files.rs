//! Tests of the files in `tests/saved`, which released versions of this program wrote. Every later
//! version must be able to open them, so never change one of those files.

use std::collections::BTreeSet;

use gol::{Control, Coordinate, Pattern, PatternFile, Simulation, Universe};

use crate::open_sample;

fn open_saved(name: &str) -> PatternFile {
    open_sample(&format!("saved/{name}")).file
}

/// The glider that was saved in every format, as `glider.rle`, `glider.mc` and so on.
fn saved_glider() -> Pattern {
    let cells = [(-4, 7), (-3, 8), (-5, 9), (-4, 9), (-3, 9)].map(Coordinate::from);
    Pattern::from_cells(cells, &Control::new()).unwrap()
}

#[test]
fn a_saved_glider_has_its_shape_and_any_generation_that_its_format_holds() {
    let picture = saved_glider().to_string();
    for (name, generation) in [
        ("glider.rle", 12u32),
        ("glider.mc", 12),
        ("glider.mc.gz", 12),
        ("glider.lif", 0),
        ("glider.l106", 0),
        ("glider.cells", 0),
    ] {
        let universe = open_saved(name).universe;
        assert_eq!(universe.pattern().to_string(), picture, "{name}");
        assert_eq!(*universe.generation(), generation.into(), "{name}");
    }
}

#[test]
fn a_saved_glider_has_its_position_rule_and_grid_except_in_plaintext() {
    for name in [
        "glider.rle",
        "glider.mc",
        "glider.mc.gz",
        "glider.lif",
        "glider.l106",
    ] {
        let universe = open_saved(name).universe;
        assert_eq!(*universe.pattern(), saved_glider(), "{name}");
        let rule = universe.rule_string().to_string();
        assert_eq!(rule, "B36/S23:T40,30", "{name}");
    }
}

#[test]
fn a_saved_glider_has_its_name_author_and_comment_except_in_life_106() {
    for name in [
        "glider.rle",
        "glider.mc",
        "glider.mc.gz",
        "glider.lif",
        "glider.cells",
    ] {
        let file = open_saved(name);
        assert_eq!(file.name.as_deref(), Some("Glider"), "{name}");
        assert_eq!(file.author.as_deref(), Some("Richard K. Guy"), "{name}");
        assert_eq!(file.comments, ["The smallest spaceship."], "{name}");
    }
}

/// A cell's `(x, y)` and its state.
type CellWithState = ((i64, i64), u8);

/// Asserts that the saved file `name` has this rule, this generation and exactly these cells.
#[track_caller]
fn assert_saved(name: &str, rule: &str, generation: u32, cells: &[CellWithState]) {
    let universe = open_saved(name).universe;
    assert_eq!(universe.rule_string().to_string(), rule, "{name}");
    assert_eq!(*universe.generation(), generation.into(), "{name}");

    let mut found_cells = BTreeSet::new();
    for cell in universe.pattern().cells::<Coordinate>().unwrap() {
        let state = universe.states().at(&cell);
        found_cells.insert(((cell.x, cell.y), state));
    }
    let expected_cells: BTreeSet<_> = cells.iter().copied().collect();
    assert_eq!(found_cells, expected_cells, "{name}");
}

#[test]
fn saved_files_with_many_states_open() {
    // The last number of the rule `345/2/200` is its number of states.
    let cells = [((-3, 5), 1), ((-1, 5), 25), ((-1, 6), 2), ((0, 6), 199)];
    assert_saved("many-states.rle", "345/2/200", 12, &cells);
    assert_saved("many-states.mc", "345/2/200", 12, &cells);

    let cells = [((0, 0), 1), ((1, 0), 2), ((2, 0), 6)];
    assert_saved("history.rle", "LifeHistory", 0, &cells);

    let cells = [((-1, 0), 1), ((1, 0), 2)];
    assert_saved(
        "larger-than-life.rle",
        "R2,C3,S4-7,B5-6,NH:T20,10",
        0,
        &cells,
    );
}

/// These two formats store the generation number only if it affects the cells. Under `B03/S23` an
/// odd number does, because empty space is alive in odd generations.
#[test]
fn saved_life_105_and_106_files_keep_an_odd_generation() {
    let cells = [((0, 0), 1), ((1, 0), 1), ((2, 0), 1)];
    assert_saved("odd-generation.lif", "B03/S23", 7, &cells);
    assert_saved("odd-generation.l106", "B03/S23", 7, &cells);
}

/// A rule file is a text that defines a rule. It is saved inside the pattern file.
#[test]
fn a_saved_rule_file_has_its_transitions_and_colours() {
    assert_saved("rule-file.rle", "Drift", 0, &[((0, 0), 2), ((2, 0), 1)]);

    let universe = open_saved("rule-file.rle").universe;
    let drift = universe.rule();
    // The nine states of a 3x3 neighbourhood are listed row by row.
    let western_neighbour_has_state_2 = [0, 0, 0, 2, 0, 0, 0, 0, 0];
    let next_state = drift
        .as_transition()
        .unwrap()
        .next(western_neighbour_has_state_2);
    assert_eq!(next_state, 2);
    assert_eq!(drift.colours().unwrap()[2], [10, 20, 30]);
}

#[test]
fn every_saved_form_of_a_rule_file_gives_the_same_pattern() {
    let expected = open_saved("rule-file.rle");
    for name in ["rule-file-with-end.rle", "rule-file.mc"] {
        let loaded = open_sample(&format!("saved/{name}"));
        assert_eq!(loaded.file, expected, "{name}");
        assert_eq!(loaded.warnings, [], "{name}");
        let colours = loaded.file.universe.rule().colours();
        assert_eq!(colours, expected.universe.rule().colours(), "{name}");
    }
}

#[test]
fn a_saved_rule_file_with_only_colours_opens() {
    let universe = open_saved("colours.rle").universe;
    assert_eq!(universe.rule().colours().unwrap()[1], [10, 20, 30]);
}

#[test]
fn a_macrocell_file_opens_with_or_without_the_level_of_its_root() {
    assert_eq!(open_saved("with-level.mc"), open_saved("glider.mc"));
}

#[test]
fn an_empty_macrocell_file_opens_with_or_without_a_root() {
    assert!(open_saved("empty.mc").universe.pattern().is_empty());
    assert_eq!(open_saved("empty-with-root.mc"), open_saved("empty.mc"));
}

#[test]
fn plaintext_with_a_rule_comment_opens_as_the_rle_does() {
    assert_eq!(open_saved("with-rule.cells"), open_saved("glider.rle"));
}

/// Swaps alive and dead throughout a universe whose grid is 12x12 cells.
fn invert_12_by_12(universe: &Universe) -> Universe {
    let control = Control::new();
    let all_cells = (-6..6).flat_map(|y| (-6..6).map(move |x| Coordinate::new(x, y)));
    let full_pattern = Pattern::from_cells(all_cells, &control).unwrap();
    let full = universe.with_pattern(full_pattern).unwrap();
    full.difference(universe, &control).unwrap()
}

/// Under a B0 rule, empty space (the "background") comes alive, and a pattern is the set of cells
/// that differ from the background.
///
/// Under Larger than Life rules, version 0.5 saved the alive cells instead, so the cells of its
/// file have to be inverted. The file has generation 3 on a grid of 12x12 cells. When that version
/// ran it on to generation 7, every cell was alive.
#[test]
fn a_larger_than_life_b0_file_from_version_0_5_evolves_as_it_did_once_inverted() {
    let saved = open_saved("larger-than-life-b0.rle").universe;
    assert_eq!(saved.pattern().population(), 124u32.into());
    assert_eq!(*saved.generation(), 3u32.into());
    assert!(saved.background().is_alive());

    let mut simulation = Simulation::new(invert_12_by_12(&saved)).unwrap();
    simulation.advance(4).unwrap();
    let generation_7 = simulation.snapshot().unwrap().universe;
    // Every cell is alive: the background is alive, and no cell differs from it.
    assert!(generation_7.background().is_alive());
    assert!(generation_7.pattern().is_empty());
}
