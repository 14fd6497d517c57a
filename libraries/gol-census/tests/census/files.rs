//! The census file, and those that earlier versions wrote.

use std::error::Error;

use gol::Control;
use gol_census::{Census, CensusError, Recipe, Shard, Symmetry};

use crate::{findings, taken};

/// Released versions wrote these files. Never change them.
const SAVED: &str = include_str!("../saved/version-1.json");
const HEXAGONAL: &str = include_str!("../saved/version-1-hexagonal.json");
const GROWING: &str = include_str!("../saved/version-1-growing.json");
const ROOT: &str = include_str!("../saved/version-2-root.json");
const UNMIRRORED: &str = include_str!("../saved/version-2-hexagonal.json");
const MIRRORED: &str = include_str!("../saved/version-3.json");
const GIVEN: &str = include_str!("../saved/version-2-given.json");

/// After one more save, since what is migrated is then written in the new version.
fn opened(file: &str) -> Census {
    let census = Census::from_json(file).unwrap();
    assert_eq!(Census::from_json(census.to_json()).unwrap(), census);
    census
}

#[test]
fn a_file_of_version_1_opens_resumes_and_merges_as_its_soups_count_today() {
    let shard = |soups, shard: &str| Census::new(1, soups).with_shard(shard.parse().unwrap());
    assert_eq!(
        findings(&opened(SAVED)),
        findings(&taken(shard(20, "1/2"), 1))
    );

    let mut resumed = shard(50, "1/2");
    resumed.resume_from(opened(SAVED)).unwrap();
    let resumed = taken(resumed, 1);
    assert_eq!(
        (findings(&resumed), resumed.unmeasured()),
        (findings(&taken(shard(50, "1/2"), 1)), 10)
    );

    let mut merged = taken(shard(20, "0/2"), 1);
    merged.merge(&opened(SAVED)).unwrap();
    assert_eq!(
        (findings(&merged), merged.unmeasured()),
        (findings(&taken(Census::new(1, 20), 1)), 10)
    );
}

#[test]
fn the_hexagonal_codes_of_version_1_are_brought_together() {
    let census = opened(HEXAGONAL);
    assert_eq!(
        findings(&census),
        findings(&taken(
            Census::new(0, 40).with_rule("B2/S34H".parse().unwrap()),
            1
        ))
    );
    // The file has 90 of this, and 52 of the same turned.
    assert_eq!((census.count("xp2_3"), census.count("xp2_12")), (142, 0));
}

#[test]
fn an_unsettled_soup_of_version_1_is_tried_again() {
    let mut census = opened(GROWING);
    assert_eq!(census.unsettled().len(), 1);
    assert!(
        census.run(&Control::new().with_stop_when(|| true)).is_err() && census == opened(GROWING)
    );
    let census = taken(census, 1);
    let today = Census::new(0, 1_000_000).with_shard("97344/250000".parse().unwrap());
    assert_eq!(
        (findings(&census), census.unsettled().len()),
        (findings(&taken(today, 1)), 0)
    );
}

#[test]
fn files_of_version_2_open_whole() {
    assert_eq!(
        opened(ROOT),
        taken(
            Census::from_root("k_test", "D2_x".parse::<Symmetry>().unwrap(), 6),
            1
        )
    );
    let given = opened(GIVEN);
    assert_eq!(
        given.recipe(given.longest_lived()[0].soup),
        Some(Recipe::Rle("b2o$2o$bo!".into()))
    );
    assert_eq!(
        [ROOT, GIVEN].map(|file| opened(file).to_json() + "\n"),
        [ROOT, GIVEN]
    );
}

fn hexagonal(soups: u64) -> Census {
    Census::from_root("k_test", Symmetry::default(), soups).with_rule("B2/S34H".parse().unwrap())
}

/// The counts are those that version 0.5 gives for six soups.
#[test]
fn a_hexagonal_census_of_version_2_goes_on_with_the_soups_that_it_began_with() {
    assert_eq!(opened(UNMIRRORED).to_json() + "\n", UNMIRRORED);
    let mut resumed = hexagonal(6);
    resumed.resume_from(opened(UNMIRRORED)).unwrap();
    let resumed = taken(resumed, 1);
    let counts: Vec<_> = resumed.objects().collect();
    assert_eq!(
        counts,
        [
            ("xp2_3", 27),
            ("xp2_142", 3),
            ("xp2_145", 2),
            ("xp4_29", 2),
            ("xp3_356", 1)
        ]
    );
    assert!(!resumed.has_catagolues_layout());
    assert!(
        opened(MIRRORED)
            .merge(&opened(UNMIRRORED))
            .unwrap_err()
            .to_string()
            .contains("layout")
    );
}

#[test]
fn a_file_of_version_3_opens_whole() {
    assert_eq!(opened(MIRRORED), taken(hexagonal(3), 1));
    assert!(opened(MIRRORED).has_catagolues_layout());
}

#[test]
fn many_shards_merge_at_once_as_they_do_one_by_one() {
    let shard = |index| {
        taken(
            Census::new(1, 40).with_shard(Shard::new(index, 20).unwrap()),
            1,
        )
    };
    let others = (1..20).map(|index| Ok(shard(index)));
    let sum = shard(0)
        .merge_all(
            others,
            |_, error| -> Box<dyn Error> { error.into() },
            &Control::new(),
        )
        .unwrap();
    assert_eq!(findings(&sum), findings(&taken(Census::new(1, 40), 1)));
}

#[test]
fn damage_to_what_version_2_added_is_refused() {
    for (file, old, new, cause) in [
        (ROOT, "[\"k_test3\"", "[\"j_test3\"", "not of its root"),
        (ROOT, "k_test5", "k_test6", "not among its soups"),
        (ROOT, "D2_x", "D3", "no symmetry"),
        (
            ROOT,
            "\"root\"",
            "\"seed\":\"1\",\"root\"",
            "must have a seed",
        ),
        (GIVEN, "b2o$2o$bo!", "'; rm", "cells of its soup"),
        (GIVEN, "\"0\":\"b2o$2o$bo!\",", "", "lacks the cells"),
    ] {
        assert!(
            Census::from_json(file.replace(old, new))
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{new}"
        );
    }
}

#[test]
fn a_damaged_or_later_file_is_refused() {
    for (old, new) in [
        ("\"version\":1", "\"version\":4"),
        ("\"soups\":\"10\"", "\"soups\":\"9\""),
        ("\"47\"", "\"-4\""),
        ("}\n", ""),
    ] {
        assert!(
            matches!(
                Census::from_json(SAVED.replace(old, new)),
                Err(CensusError::Unreadable(_))
            ),
            "{new}"
        );
    }
}

#[test]
fn a_file_whose_parts_disagree_is_refused() {
    use serde_json::{Value, json};
    let saved: Value = serde_json::from_str(SAVED).unwrap();
    let sample = &saved["samples"]["xs4_33"][0];
    for (field, value, cause) in [
        ("/objects", json!({}), "samples of"),
        ("/rule", json!("WireWorld"), "under its rule"),
        (
            "/unsettled",
            Value::from_iter((0..11).map(|seed| seed.to_string())),
            "more unsettled soups than soups",
        ),
        ("/unsettled", json!(["7", "7"]), "twice"),
        ("/unsettled", json!([sample]), "damaged"),
        ("/objects/xs4_33", json!("0"), "damaged"),
        ("/samples/xs4_33", json!([sample, sample]), "damaged"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(field).unwrap() = value;
        assert!(
            Census::from_json(damaged.to_string())
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{field}"
        );
    }
}
