//! Tests of reading census files: those that earlier versions wrote, and damaged ones.
//!
//! Version 2 of the format added lists of the longest-lived and the largest soups. Soups from a
//! file of version 1 lack those figures, and are called *unmeasured*. Version 3 marks a census
//! whose soups are mirrored to match those of Catagolue, the online census.
//!
//! A *root* is the text that starts every seed of a Catagolue census, such as `k_test`.

use gol::Control;
use gol_census::{Census, CensusError, Recipe, Symmetry};
use serde_json::{Value, json};

use crate::{findings, finished, only_shard};

// Released versions of gol wrote these files. Never change them.

/// Shard 1/2 of 20 soups with the seed 1. The shard has ten soups.
const VERSION_1: &str = include_str!("../saved/version-1.json");
/// 40 soups with the seed 0, under the hexagonal rule.
const VERSION_1_HEXAGONAL: &str = include_str!("../saved/version-1-hexagonal.json");
/// Four soups, of which one grows for ever, and is listed as unsettled.
const VERSION_1_GROWING: &str = include_str!("../saved/version-1-growing.json");
/// Six soups with the root `k_test` and the symmetry `D2_x`.
const VERSION_2_ROOT: &str = include_str!("../saved/version-2-root.json");
/// Three soups with the root `k_test`, under the hexagonal rule. They are not mirrored.
const VERSION_2_HEXAGONAL: &str = include_str!("../saved/version-2-hexagonal.json");
/// Two soups that were given by the caller: the R-pentomino and a glider.
const VERSION_2_GIVEN: &str = include_str!("../saved/version-2-given.json");
/// Three soups with the root `k_test`, under the hexagonal rule, and mirrored to match Catagolue's.
const VERSION_3_HEXAGONAL: &str = include_str!("../saved/version-3.json");

const HEXAGONAL_RULE: &str = "B2/S34H";
const R_PENTOMINO: &str = "b2o$2o$bo!";

/// Reads a census from a file's text. Also asserts that the census can be written and read back
/// with nothing lost.
fn open(text: &str) -> Census {
    let census = Census::from_json(text).unwrap();
    assert_eq!(Census::from_json(census.to_json()).unwrap(), census);
    census
}

/// The error message for a damaged file.
fn error_message(text: &str) -> String {
    Census::from_json(text).unwrap_err().to_string()
}

/// A new census with the settings of [`VERSION_2_HEXAGONAL`] and [`VERSION_3_HEXAGONAL`].
fn hexagonal_census(soups: u64) -> Census {
    let census = Census::from_root("k_test", Symmetry::default(), soups);
    census.with_rule(HEXAGONAL_RULE.parse().unwrap())
}

#[test]
fn a_file_of_version_1_has_the_objects_of_a_new_census() {
    let expected = finished(only_shard(Census::new(1, 20), "1/2"));
    assert_eq!(findings(&open(VERSION_1)), findings(&expected));
}

#[test]
fn a_file_of_version_1_can_be_resumed() {
    let longer_census = only_shard(Census::new(1, 50), "1/2");
    let mut resumed = longer_census.clone();
    resumed.resume_from(open(VERSION_1)).unwrap();
    let resumed = finished(resumed);
    assert_eq!(findings(&resumed), findings(&finished(longer_census)));
    assert_eq!(resumed.unmeasured(), 10);
}

#[test]
fn a_file_of_version_1_can_be_merged() {
    let mut merged = finished(only_shard(Census::new(1, 20), "0/2"));
    merged.merge(&open(VERSION_1)).unwrap();
    assert_eq!(findings(&merged), findings(&finished(Census::new(1, 20))));
    assert_eq!(merged.unmeasured(), 10);
}

#[test]
fn the_different_codes_that_version_1_gave_to_one_hexagonal_object_are_combined() {
    let census = open(VERSION_1_HEXAGONAL);
    let expected = finished(Census::new(0, 40).with_rule(HEXAGONAL_RULE.parse().unwrap()));
    assert_eq!(findings(&census), findings(&expected));
    // The file has 90 of `xp2_3`, and 52 of `xp2_12`, which is the same object rotated.
    assert_eq!(census.count("xp2_3"), 90 + 52);
    assert_eq!(census.count("xp2_12"), 0);
}

#[test]
fn an_unsettled_soup_of_version_1_is_run_again() {
    let mut census = open(VERSION_1_GROWING);
    assert_eq!(census.unsettled().len(), 1);

    // A run that is cancelled at once changes nothing.
    let cancelled = Control::new().with_stop_when(|| true);
    assert!(census.run(&cancelled).is_err());
    assert_eq!(census, open(VERSION_1_GROWING));

    let census = finished(census);
    // These are the file's settings. The shard has four of the million soups.
    let expected = finished(only_shard(Census::new(0, 1_000_000), "97344/250000"));
    assert_eq!(findings(&census), findings(&expected));
    assert_eq!(census.unsettled().len(), 0);
}

#[test]
fn a_file_of_version_2_equals_a_new_census() {
    let symmetry: Symmetry = "D2_x".parse().unwrap();
    let expected = finished(Census::from_root("k_test", symmetry, 6));
    assert_eq!(open(VERSION_2_ROOT), expected);
}

#[test]
fn a_file_of_version_2_has_the_cells_of_its_given_soups() {
    let census = open(VERSION_2_GIVEN);
    let longest_lived = census.longest_lived()[0].soup;
    let expected = Recipe::Rle(R_PENTOMINO.into());
    assert_eq!(census.recipe(longest_lived), Some(expected));
}

#[test]
fn a_file_of_version_2_is_written_back_unchanged() {
    for text in [VERSION_2_ROOT, VERSION_2_GIVEN, VERSION_2_HEXAGONAL] {
        assert_eq!(open(text).to_json() + "\n", text);
    }
}

#[test]
fn a_hexagonal_census_of_version_2_continues_with_unmirrored_soups() {
    let mut resumed = hexagonal_census(6);
    resumed.resume_from(open(VERSION_2_HEXAGONAL)).unwrap();
    let resumed = finished(resumed);

    let counts_from_gol_0_5 = [
        ("xp2_3", 27),
        ("xp2_142", 3),
        ("xp2_145", 2),
        ("xp4_29", 2),
        ("xp3_356", 1),
    ];
    let counts: Vec<_> = resumed.objects().collect();
    assert_eq!(counts, counts_from_gol_0_5);
    assert!(!resumed.has_catagolues_layout());
}

#[test]
fn mirrored_and_unmirrored_soups_cannot_be_merged() {
    let mut mirrored = open(VERSION_3_HEXAGONAL);
    let error = mirrored.merge(&open(VERSION_2_HEXAGONAL)).unwrap_err();
    assert!(error.to_string().contains("layout"));
}

#[test]
fn a_file_of_version_3_equals_a_new_census() {
    let census = open(VERSION_3_HEXAGONAL);
    assert_eq!(census, finished(hexagonal_census(3)));
    assert!(census.has_catagolues_layout());
}

#[test]
fn damage_to_a_file_with_a_root_is_refused() {
    for (original, replacement, cause) in [
        (
            r#"["k_test3""#,
            r#"["j_test3""#,
            "does not start with its root",
        ),
        ("k_test5", "k_test6", "not among its soups"),
        ("D2_x", "D3", "no symmetry"),
        (r#""root""#, r#""seed":"1","root""#, "must have a seed"),
    ] {
        let damaged = VERSION_2_ROOT.replace(original, replacement);
        assert!(error_message(&damaged).contains(cause), "{replacement}");
    }
}

#[test]
fn damage_to_the_cells_of_a_given_soup_is_refused() {
    let with_shell_code = VERSION_2_GIVEN.replace(R_PENTOMINO, "'; rm");
    assert!(error_message(&with_shell_code).contains("cells of its soup"));

    let without_first_soup = VERSION_2_GIVEN.replace(r#""0":"b2o$2o$bo!","#, "");
    assert!(error_message(&without_first_soup).contains("lacks the cells"));
}

#[test]
fn a_damaged_file_or_one_of_a_later_version_is_refused() {
    for (damage, original, replacement) in [
        ("a later version", r#""version":1"#, r#""version":4"#),
        ("a wrong total", r#""soups":"10""#, r#""soups":"9""#),
        ("a negative count", r#""47""#, r#""-4""#),
        ("a missing end", "}\n", ""),
    ] {
        let result = Census::from_json(VERSION_1.replace(original, replacement));
        assert!(
            matches!(result, Err(CensusError::Unreadable(_))),
            "{damage}"
        );
    }
}

#[test]
fn a_file_whose_parts_disagree_is_refused() {
    let saved: Value = serde_json::from_str(VERSION_1).unwrap();
    // A soup that left a block, whose code is `xs4_33`.
    let sample = &saved["samples"]["xs4_33"][0];
    // The file has counted only ten soups.
    let eleven_soups: Value = (0..11).map(|seed| seed.to_string()).collect();
    for (field, new_value, cause) in [
        ("/objects", json!({}), "samples of"),
        ("/rule", json!("WireWorld"), "under its rule"),
        (
            "/unsettled",
            eleven_soups,
            "more unsettled soups than soups",
        ),
        ("/unsettled", json!(["7", "7"]), "twice"),
        // A soup that left an object must have settled.
        ("/unsettled", json!([sample]), "damaged"),
        ("/objects/xs4_33", json!("0"), "damaged"),
        ("/samples/xs4_33", json!([sample, sample]), "damaged"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(field).unwrap() = new_value;
        let message = error_message(&damaged.to_string());
        assert!(message.contains(cause), "{field}");
    }
}
