//! Tests of what a census reports for its own random soups.

use std::collections::BTreeMap;

use gol::{Control, Soup, Universe};
use gol_census::{Census, Identity, Shard, Symmetry, identify};

use crate::{BLOCK, BLOCK_LAYING_SWITCH_ENGINE, finished};

#[test]
fn a_census_counts_the_same_objects_as_identifying_each_of_its_soups() {
    let control = &Control::new();
    let series_seed = 9;
    let soup_count = 25;

    let mut expected: BTreeMap<String, u64> = BTreeMap::new();
    for number in 0..soup_count {
        let seed = Soup::seed_in_series(series_seed, number);
        let soup = Soup::new(16, 16)
            .with_seed(seed)
            .to_pattern(control)
            .unwrap();
        let identity = identify(&Universe::new(soup), None, control).unwrap();
        if let Identity::Settles { objects, .. } = identity {
            for (apgcode, count) in objects {
                *expected.entry(apgcode).or_default() += count;
            }
        }
    }

    let census = finished(Census::new(series_seed, soup_count));
    let counts: BTreeMap<String, u64> = census
        .objects()
        .map(|(apgcode, count)| (apgcode.to_owned(), count))
        .collect();
    assert_eq!(counts, expected);
}

#[test]
fn a_soup_that_explodes_is_listed_as_unsettled() {
    let explosive_rule = "Seeds".parse().unwrap();
    let series_seed = 1;
    let soup_count = 2;
    let census = finished(Census::new(series_seed, soup_count).with_rule(explosive_rule));

    // A soup's id is its own seed.
    let mut soup_ids = [0, 1].map(|number| Soup::seed_in_series(series_seed, number));
    soup_ids.sort_unstable();
    let unsettled: Vec<u64> = census.unsettled().collect();
    assert_eq!(unsettled, soup_ids);
    assert_eq!(census.objects().count(), 0);
}

#[test]
fn a_soup_that_grows_is_counted_without_what_it_has_made() {
    // Each of these soups makes a block-laying switch engine, which grows for ever.
    for soup_number in [95_146, 190_306] {
        // There are more shards than soups, so this shard has only the one soup.
        let soup_count = soup_number + 1;
        let shard_count = 1 << 20;
        let shard = Shard::new(soup_number as u32, shard_count).unwrap();
        let census = Census::from_root("k_test", Symmetry::default(), soup_count);
        let census = finished(census.with_shard(shard));

        assert_eq!(census.count(BLOCK_LAYING_SWITCH_ENGINE), 1);
        assert_eq!(census.samples(BLOCK_LAYING_SWITCH_ENGINE), [soup_number]);
        // The switch engine lays a block every 36 generations, so it has made thousands of
        // blocks. They must not be counted.
        assert!(census.count(BLOCK) < 100);
    }
}
