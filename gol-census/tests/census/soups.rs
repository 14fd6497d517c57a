//! Censuses of soups: their counts, their shards and their file.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use gol::{Control, Soup, Universe};
use gol_census::{Census, CensusError, Identity, Shard, identify};

fn taken(mut census: Census, threads: usize) -> Census {
    census.run(&Control::new().with_threads(threads)).unwrap();
    census
}

fn shard(index: u32, count: u32) -> Census {
    taken(Census::new(5, 100).with_shard(Shard::new(index, count).unwrap()), 1)
}

fn findings(census: &Census) -> Vec<(&str, u64, &[u64])> {
    census.objects().map(|(code, count)| (code, count, census.samples(code))).collect()
}

/// Each share must be within four standard errors. Objects come in clusters, such as four blinkers, which doubles the error.
fn agrees_with_catagolue(soups: u64) {
    let census = taken(Census::new(0, soups), 0);
    let total = census.objects().map(|(_, count)| count).sum::<u64>() as f64;
    for (apgcode, percent) in [
        ("xs4_33", 30.89),
        ("xp2_7", 28.68),
        ("xs6_696", 16.37),
        ("xq4_153", 8.78),
        ("xs7_2596", 4.83),
        ("xs5_253", 4.46),
        ("xs6_356", 3.08),
        ("xs4_252", 0.972),
        ("xs8_6996", 0.946),
        ("xp2_7e", 0.219),
        ("xs12_g8o653z11", 0.159),
        ("xp2_318c", 0.068),
    ] {
        let (share, found) = (percent / 100.0, census.count(apgcode) as f64 / total);
        assert!((found - share).abs() < 4.0 * (2.0 * share * (1.0 - share) / total).sqrt(), "{apgcode}: {found}");
    }
}

#[test]
fn a_small_census_has_catagolues_shares() {
    agrees_with_catagolue(1500);
}

#[test]
#[ignore = "slow without --release"]
fn a_large_census_has_catagolues_shares() {
    agrees_with_catagolue(100_000);
}

#[test]
fn a_census_is_the_sum_of_its_soups_identities() {
    let (control, mut expected) = (&Control::new(), BTreeMap::<String, u64>::new());
    for seed in (0..25).map(|index| Soup::seed_in_series(9, index)) {
        let soup = Universe::new(Soup::new(16, 16).with_seed(seed).to_pattern(control).unwrap());
        if let Identity::Settles { objects, .. } = identify(&soup, None, control).unwrap() {
            objects.into_iter().for_each(|(code, count)| *expected.entry(code).or_default() += count);
        }
    }
    let census = taken(Census::new(9, 25), 1);
    assert_eq!(BTreeMap::from_iter(census.objects().map(|(code, count)| (code.to_owned(), count))), expected);
}

#[test]
fn threads_shards_and_interruptions_change_nothing() {
    let whole = shard(0, 1);
    assert_eq!(taken(Census::new(5, 100), 3), whole);

    let mut merged = shard(2, 3);
    merged.merge(&shard(0, 3)).unwrap();
    assert_eq!(Vec::from_iter(merged.missing_shards()), [Shard::new(1, 3).unwrap()]);
    merged.merge(&shard(1, 3)).unwrap();
    assert_eq!((merged.soups(), merged.missing_shards().count(), findings(&merged)), (100, 0, findings(&whole)));

    let (stop, mut first) = (Arc::new(AtomicBool::new(false)), Census::new(5, 100));
    let control = Control::new().with_threads(1).with_cancel_flag(stop.clone());
    assert!(first.run(&control.with_progress(move |_| stop.store(true, Ordering::Relaxed))).is_err());
    assert!((1..100).contains(&first.soups()));
    let mut second = Census::new(5, 100);
    second.resume_from(Census::from_json(first.to_json()).unwrap()).unwrap();
    assert_eq!(taken(second, 2), whole);
}

#[test]
fn a_census_stops_within_a_soup_and_leaves_no_gap() {
    let after = |looks: u32| {
        let count = AtomicU32::new(0);
        Control::new().with_threads(3).with_stop_when(move || count.fetch_add(1, Ordering::Relaxed) > looks)
    };
    let mut slow = Census::new(0, 100).with_rule("B23/S2V".parse().unwrap());
    assert!(slow.run(&after(30)).is_err() && slow.soups() == 0);

    let (mut census, mut stops) = (Census::new(5, 100), 0);
    while census.run(&after(600 + 100 * stops)).is_err() {
        assert_eq!(findings(&census), findings(&taken(Census::new(5, census.soups()), 1)));
        stops += 1;
    }
    assert!(stops > 2 && census == shard(0, 1));
}

#[test]
fn overlaps_and_other_settings_are_refused() {
    let part = |census: Census, shard: &str| census.with_shard(shard.parse().unwrap());
    let mut ours = part(Census::new(5, 100), "0/2");
    assert!(matches!(ours.merge(&ours.clone()), Err(CensusError::Overlap(_))));
    for (theirs, name) in [
        (part(Census::new(6, 100), "1/2"), "seed"),
        (part(Census::new(5, 101), "1/2"), "number of soups"),
        (part(Census::new(5, 100), "1/3"), "number of shards"),
        (part(Census::new(5, 100).with_rule("HighLife".parse().unwrap()), "1/2"), "rule"),
    ] {
        assert!(matches!(ours.merge(&theirs), Err(CensusError::Mismatch { setting, .. }) if setting == name));
    }
    assert!(["2/2", "0/0", "1", "-1/2"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn a_soup_that_explodes_is_listed() {
    let census = taken(Census::new(1, 2).with_rule("Seeds".parse().unwrap()), 1);
    let mut seeds = [0, 1].map(|index| Soup::seed_in_series(1, index));
    seeds.sort_unstable();
    assert_eq!((Vec::from_iter(census.unsettled()), census.objects().count()), (seeds.to_vec(), 0));
}

/// A released version wrote this file. Never change it.
const SAVED: &str = include_str!("../saved/version-1.json");

#[test]
fn the_saved_file_opens_whole_and_its_soups_count_the_same_today() {
    let today = taken(Census::new(1, 20).with_shard("1/2".parse().unwrap()), 1);
    assert_eq!(Census::from_json(SAVED).unwrap(), today);
}

#[test]
fn a_damaged_or_later_file_is_refused() {
    for (old, new) in
        [("\"version\":1", "\"version\":2"), ("\"soups\":\"10\"", "\"soups\":\"9\""), ("\"47\"", "\"-4\""), ("}\n", "")]
    {
        assert!(matches!(Census::from_json(SAVED.replace(old, new)), Err(CensusError::Unreadable(_))), "{new}");
    }
}

#[test]
fn a_file_whose_parts_disagree_is_refused() {
    use serde_json::{Value, json};
    let saved: Value = serde_json::from_str(SAVED).unwrap();
    let sample = &saved["samples"]["xs4_33"][0];
    for (field, value, cause) in [
        ("/objects", json!({}), "samples of"),
        ("/unsettled", Value::from_iter((0..11).map(|seed| seed.to_string())), "more unsettled soups than soups"),
        ("/unsettled", json!(["7", "7"]), "twice"),
        ("/unsettled", json!([sample]), "damaged"),
        ("/objects/xs4_33", json!("0"), "damaged"),
        ("/samples/xs4_33", json!([sample, sample]), "damaged"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(field).unwrap() = value;
        assert!(Census::from_json(damaged.to_string()).unwrap_err().to_string().contains(cause), "{field}");
    }
}
