//! The `serde` feature: the forms that values are stored in, and what is refused.

use std::fmt::Debug;

use gol::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[track_caller]
fn stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(serde_json::to_value(&value).unwrap(), form);
    assert_eq!(serde_json::from_value::<T>(form).unwrap(), value);
}

#[track_caller]
fn refused<T: DeserializeOwned + Debug>(form: Value, cause: &str) {
    let error = serde_json::from_value::<T>(form).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

/// The cell (0, 1): the first bit of the south-east block.
fn dot() -> Value {
    json!({ "branches": [[[0, 0, 0, 1]]], "blocks": [format!("AQ{}=", "A".repeat(681))] })
}

/// What users have stored must keep opening: add forms here, and never change one.
#[test]
fn each_value_has_its_form() -> Result<(), FileError> {
    let near = Coordinate::new(-1, 2);
    let far = Coordinate::new(BigInt::from(10).pow(20), BigInt::from(3));
    let far_form = json!({ "x": "100000000000000000000", "y": "3" });
    stored_as(CellState::Alive, json!("alive"));
    stored_as(near, json!({ "x": -1, "y": 2 }));
    stored_as(far.clone(), far_form.clone());
    stored_as(
        Rectangle::with_corners(near, near),
        json!({ "top_left": { "x": -1, "y": 2 }, "bottom_right": { "x": -1, "y": 2 } }),
    );
    stored_as(
        Bounds::with_corners(near.to_big(), near.to_big())
            .union(Bounds::with_corners(far.clone(), far.clone())),
        json!({ "top_left": { "x": "-1", "y": "2" }, "bottom_right": far_form }),
    );
    stored_as("HighLife".parse::<Rule>()?, json!("B36/S23"));
    stored_as(LifeLike::conway(), json!("B3/S23"));
    stored_as(RuleTable::from(LifeLike::conway()), json!("B3/S23"));
    stored_as(Topology::UNBOUNDED, json!(""));
    stored_as("B3/S23:K8*,6".parse::<RuleString>()?, json!("B3/S23:K8*,6"));
    stored_as(
        Soup::new(4, 3).with_seed(7),
        json!({ "width": 4, "height": 3, "seed": 7, "density": 0.5 }),
    );
    stored_as(Format::Life105, json!("life105"));
    stored_as(
        Pattern::default(),
        json!({ "branches": [[]], "blocks": [] }),
    );

    let universe = Universe::new(Pattern::from_cells(
        [Coordinate::new(0, 1)],
        &Control::new(),
    )?);
    let mut file = PatternFile::from(
        universe
            .with_topology(Topology::torus(8, 6)?)?
            .with_generation(5u32),
    );
    (file.name, file.comments) = (Some("dot".into()), vec!["It dies.".into()]);
    let universe =
        json!({ "pattern": dot(), "rule": "B3/S23", "topology": ":T8,6", "generation": "5" });
    stored_as(
        file,
        json!({ "universe": universe, "name": "dot", "author": null, "comments": ["It dies."] }),
    );
    Ok(())
}

#[test]
fn states_are_layers_and_a_rule_file_goes_with_its_name() -> Result<(), FileError> {
    let text = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    let rule = Rule::from_rule_file("Still", text)?;
    let cells = [(Coordinate::new(0, 1), 2)];
    let cells = StatePattern::from_cells(cells, &Control::new())?;
    stored_as(cells.clone(), json!([dot(), dot()]));
    stored_as(
        RuleString::new(rule.clone(), Topology::torus(8, 6)?),
        json!(format!("Still:T8,6\n{text}")),
    );
    let mut form = json!({ "pattern": dot(), "rule": format!("Still\n{text}"), "topology": "", "generation": "0", "layers": [dot()] });
    stored_as(
        Universe::default().with_rule(rule)?.with_states(cells)?,
        form.clone(),
    );
    form["rule"] = json!("Life");
    refused::<Universe>(form, "state 2");
    Ok(())
}

#[test]
fn more_cells_than_memory_could_list_are_stored_small() -> Result<(), FileError> {
    let mut gun = Simulation::open("gosper-gun")?;
    gun.advance(3 << 50)?;
    let file = gun.snapshot()?;
    let text = serde_json::to_string(&file).unwrap();
    assert!(text.len() < 200_000, "{}", text.len());
    assert_eq!(serde_json::from_str::<PatternFile>(&text).unwrap(), file);
    Ok(())
}

#[test]
fn what_could_not_be_built_is_not_read() {
    let block = dot()["blocks"][0].clone();
    refused::<Rule>(json!("B9/S"), "B9/S");
    refused::<LifeLike>(json!("B2/S34H"), "not a Life-like rule");
    refused::<Bounds>(
        json!({ "top_left": { "x": "1", "y": "0" }, "bottom_right": { "x": "0", "y": "0" } }),
        "before",
    );
    refused::<Universe>(
        json!({ "pattern": dot(), "rule": "Life", "topology": ":T1,1", "generation": "0" }),
        "fit",
    );
    refused::<Pattern>(json!({ "branches": [], "blocks": [] }), "the root");
    refused::<Pattern>(
        json!({ "branches": [[[0, 0, 0, 2]]], "blocks": [block] }),
        "list 0",
    );
    refused::<Pattern>(
        json!({ "branches": [[[0, 0, 0, 1]]], "blocks": [block, block] }),
        "list 0",
    );
    refused::<Pattern>(
        json!({ "branches": [[[0, 0, 0, 1]]], "blocks": ["AQ=="] }),
        "1 bytes",
    );
    refused::<Pattern>(
        json!({ "branches": vec![[[1, 0, 0, 0]]; 5000], "blocks": [block] }),
        "the limit",
    );
}
