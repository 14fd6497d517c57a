//! Tests the `serde` feature: the form in which each type is stored, and which forms are refused.
//!
//! What users have stored must stay readable. So add new forms here, but never change one.
//!
//! A `Pattern` is stored as a quadtree. `blocks` lists its leaves, which are squares of 64x64 bits
//! in base64. `branches` has one list for each level above those, from the root down. A branch
//! gives its four quadrants as numbers: 0 is empty, and n is the nth item of the level below.

use std::fmt::Debug;

use gol::{
    BigInt, Bounds, CellState, Control, Coordinate, FileError, Format, LifeLike, Pattern,
    PatternFile, Position, Rectangle, Rule, RuleString, RuleTable, Simulation, Soup, StatePattern,
    Topology, Universe,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Checks that `value` is written as `form`, and that `form` is read back as `value`.
#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(serde_json::to_value(&value).unwrap(), form);
    assert_eq!(serde_json::from_value::<T>(form).unwrap(), value);
}

/// Checks that `form` cannot be read as a `T`, and that the error contains `expected_words`.
#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(form: Value, expected_words: &str) {
    let error = serde_json::from_value::<T>(form).unwrap_err().to_string();
    assert!(error.contains(expected_words), "{error}");
}

/// The form of a pattern whose only cell is (0, 1). The tree is centred on that cell, which makes
/// it the first bit of the south-east block. So the block is a byte of 1 and then 511 bytes of 0.
/// In base64 those 512 bytes are `AQ`, then 681 times `A`, and then `=` as padding.
fn one_cell_form() -> Value {
    json!({ "branches": [[[0, 0, 0, 1]]], "blocks": [format!("AQ{}=", "A".repeat(681))] })
}

#[test]
fn coordinates_and_rectangles_are_stored_with_big_integers_as_strings() {
    let near = Coordinate::new(-1, 2);
    let far = Coordinate::new(BigInt::from(10).pow(20), BigInt::from(3));
    let far_form = json!({ "x": "100000000000000000000", "y": "3" });
    assert_stored_as(near, json!({ "x": -1, "y": 2 }));
    assert_stored_as(far.clone(), far_form.clone());
    assert_stored_as(
        Rectangle::with_corners(near, near),
        json!({ "top_left": { "x": -1, "y": 2 }, "bottom_right": { "x": -1, "y": 2 } }),
    );

    let around_near = Bounds::with_corners(near.to_big(), near.to_big());
    let around_far = Bounds::with_corners(far.clone(), far);
    assert_stored_as(
        around_near.union(around_far),
        json!({ "top_left": { "x": "-1", "y": "2" }, "bottom_right": far_form }),
    );
}

#[test]
fn cell_states_rules_topologies_and_formats_are_stored_as_text() -> Result<(), FileError> {
    assert_stored_as(CellState::Alive, json!("alive"));
    assert_stored_as("HighLife".parse::<Rule>()?, json!("B36/S23"));
    assert_stored_as(LifeLike::conway(), json!("B3/S23"));
    assert_stored_as(RuleTable::from(LifeLike::conway()), json!("B3/S23"));
    assert_stored_as(Topology::UNBOUNDED, json!(""));
    assert_stored_as("B3/S23:K8*,6".parse::<RuleString>()?, json!("B3/S23:K8*,6"));
    assert_stored_as(Format::Life105, json!("life105"));
    Ok(())
}

#[test]
fn a_random_soup_is_stored_as_its_parameters() {
    assert_stored_as(
        Soup::new(4, 3).with_seed(7),
        json!({ "width": 4, "height": 3, "seed": 7, "density": 0.5 }),
    );
}

#[test]
fn an_empty_pattern_is_stored_with_no_root() {
    assert_stored_as(
        Pattern::default(),
        json!({ "branches": [[]], "blocks": [] }),
    );
}

#[test]
fn a_pattern_file_is_stored_with_its_universe_and_its_remarks() -> Result<(), FileError> {
    let pattern = Pattern::from_cells([Coordinate::new(0, 1)], &Control::new())?;
    let universe = Universe::new(pattern)
        .with_topology(Topology::torus(8, 6)?)?
        .with_generation(5u32);
    let mut file = PatternFile::from(universe);
    file.name = Some("dot".into());
    file.comments = vec!["It dies.".into()];

    let universe_form = json!({
        "pattern": one_cell_form(),
        "rule": "B3/S23",
        "topology": ":T8,6",
        "generation": "5"
    });
    let file_form = json!({
        "universe": universe_form,
        "name": "dot",
        "author": null,
        "comments": ["It dies."]
    });
    assert_stored_as(file, file_form);
    Ok(())
}

#[test]
fn states_are_stored_as_layers_and_a_rule_file_is_stored_in_full() -> Result<(), FileError> {
    let text = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    let rule = Rule::from_rule_file("Still", text)?;
    assert_stored_as(
        RuleString::new(rule.clone(), Topology::torus(8, 6)?),
        json!(format!("Still:T8,6\n{text}")),
    );

    // The first layer has the cells that are not in state 0. Each other layer holds one bit of
    // `state - 1`. So a cell in state 2 is in the first two layers.
    let cell_in_state_2 = (Coordinate::new(0, 1), 2);
    let states = StatePattern::from_cells([cell_in_state_2], &Control::new())?;
    assert_stored_as(states.clone(), json!([one_cell_form(), one_cell_form()]));

    let universe = Universe::default().with_rule(rule)?.with_states(states)?;
    let mut form = json!({
        "pattern": one_cell_form(),
        "rule": format!("Still\n{text}"),
        "topology": "",
        "generation": "0",
        "layers": [one_cell_form()]
    });
    assert_stored_as(universe, form.clone());

    // The same cells are refused under a rule that has no state 2.
    form["rule"] = json!("Life");
    assert_refused::<Universe>(form, "state 2");
    Ok(())
}

#[test]
fn a_huge_regular_pattern_is_stored_in_little_space() -> Result<(), FileError> {
    let mut gun = Simulation::open("gosper-gun")?;
    gun.advance(3 << 50)?;
    let file = gun.snapshot()?;
    let text = serde_json::to_string(&file).unwrap();
    // The gun has made about 10^14 gliders, so a list of the cells would take petabytes.
    assert!(text.len() < 200_000, "{}", text.len());
    assert_eq!(serde_json::from_str::<PatternFile>(&text).unwrap(), file);
    Ok(())
}

#[test]
fn a_value_that_could_not_be_built_is_refused() {
    assert_refused::<Rule>(json!("B9/S"), "B9/S");
    assert_refused::<LifeLike>(json!("B2/S34H"), "not a Life-like rule");

    let corners_swapped =
        json!({ "top_left": { "x": "1", "y": "0" }, "bottom_right": { "x": "0", "y": "0" } });
    assert_refused::<Bounds>(corners_swapped, "before");

    let cell_outside_the_grid = json!({
        "pattern": one_cell_form(),
        "rule": "Life",
        "topology": ":T1,1",
        "generation": "0"
    });
    assert_refused::<Universe>(cell_outside_the_grid, "fit");
}

#[test]
fn a_malformed_quadtree_is_refused() {
    // In the messages, "list 0" is the first list in `branches`.
    let block = one_cell_form()["blocks"][0].clone();

    let no_levels = json!({ "branches": [], "blocks": [] });
    assert_refused::<Pattern>(no_levels, "the root");

    // Only one block is listed, so there is no block 2.
    let missing_block = json!({ "branches": [[[0, 0, 0, 2]]], "blocks": [block] });
    assert_refused::<Pattern>(missing_block, "list 0");

    let unused_block = json!({ "branches": [[[0, 0, 0, 1]]], "blocks": [block, block] });
    assert_refused::<Pattern>(unused_block, "list 0");

    let short_block = json!({ "branches": [[[0, 0, 0, 1]]], "blocks": ["AQ=="] });
    assert_refused::<Pattern>(short_block, "1 bytes");

    // A pattern may have at most 4096 levels.
    let too_many_levels = json!({ "branches": vec![[[1, 0, 0, 0]]; 5000], "blocks": [block] });
    assert_refused::<Pattern>(too_many_levels, "the limit");
}
