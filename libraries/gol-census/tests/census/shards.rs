//! Tests that a census has the same results however its work is divided: among threads, among
//! shards, or between an interrupted run and a resumed one.
//!
//! Shard `I/N` of a census has the soups whose number is `I` modulo `N`.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use gol::Control;
use gol_census::{Census, CensusError, Shard, Symmetry};

use crate::{findings, finished, finished_on_threads, only_shard};

const SEED: u64 = 5;
const SOUPS: u64 = 100;

/// The census that most of these tests divide up, with no soups run yet.
fn new_census() -> Census {
    Census::new(SEED, SOUPS)
}

fn finished_shard(shard: &str) -> Census {
    finished(only_shard(new_census(), shard))
}

#[test]
fn the_number_of_threads_changes_nothing() {
    assert_eq!(finished_on_threads(new_census(), 3), finished_shard("0/1"));
}

#[test]
fn merged_shards_have_the_results_of_the_whole_census() {
    let mut merged = finished_shard("2/3");
    merged.merge(&finished_shard("0/3")).unwrap();
    let missing: Vec<Shard> = merged.missing_shards().collect();
    assert_eq!(missing, [Shard::new(1, 3).unwrap()]);

    merged.merge(&finished_shard("1/3")).unwrap();
    let whole = finished(new_census());
    assert_eq!(merged.soups(), SOUPS);
    assert_eq!(merged.missing_shards().count(), 0);
    assert_eq!(findings(&merged), findings(&whole));
    assert_eq!(merged.longest_lived(), whole.longest_lived());
    assert_eq!(merged.largest(), whole.largest());
}

#[test]
fn many_shards_merged_at_once_have_the_objects_of_the_whole_census() {
    let seed = 1;
    let soups = 40;
    let shard_count = 20;
    let shard = |index| {
        let shard = Shard::new(index, shard_count).unwrap();
        finished(Census::new(seed, soups).with_shard(shard))
    };
    let other_shards = (1..shard_count).map(|index| Ok(shard(index)));
    let convert_error = |_index, error: CensusError| -> Box<dyn Error> { error.into() };
    let merged = shard(0).merge_all(other_shards, convert_error, &Control::new());

    let whole = finished(Census::new(seed, soups));
    assert_eq!(findings(&merged.unwrap()), findings(&whole));
}

/// A control for one thread, which cancels the work as soon as any progress is reported.
fn stop_at_first_progress() -> Control {
    let has_progressed = Arc::new(AtomicBool::new(false));
    let should_stop = has_progressed.clone();
    Control::new()
        .with_threads(1)
        .with_stop_when(move || should_stop.load(Ordering::Relaxed))
        .with_progress(move |_| has_progressed.store(true, Ordering::Relaxed))
}

#[test]
fn an_interrupted_census_that_is_saved_and_resumed_has_the_same_results() {
    let mut interrupted = new_census();
    assert!(interrupted.run(&stop_at_first_progress()).is_err());
    assert!((1..SOUPS).contains(&interrupted.soups()));

    let saved = Census::from_json(interrupted.to_json()).unwrap();
    let mut resumed = new_census();
    resumed.resume_from(saved).unwrap();
    assert_eq!(finished_on_threads(resumed, 2), finished(new_census()));
}

/// A control for three threads, which cancels the work once it has been asked more than `max_polls`
/// times whether to stop.
fn stop_after_polls(max_polls: u32) -> Control {
    let polls = AtomicU32::new(0);
    Control::new()
        .with_threads(3)
        .with_stop_when(move || polls.fetch_add(1, Ordering::Relaxed) > max_polls)
}

#[test]
fn a_census_can_stop_in_the_middle_of_a_soup() {
    let rule_with_slow_soups = "B23/S2V".parse().unwrap();
    let seed = 0;
    let mut census = Census::new(seed, SOUPS).with_rule(rule_with_slow_soups);
    let too_few_polls_for_one_soup = 30;
    let result = census.run(&stop_after_polls(too_few_polls_for_one_soup));
    assert!(result.is_err());
    assert_eq!(census.soups(), 0);
}

#[test]
fn a_stopped_census_has_counted_its_first_soups_with_no_gap() {
    let mut census = new_census();
    let mut stops = 0;
    // Each run is allowed longer than the last, so that even the slowest soup gets finished.
    while census.run(&stop_after_polls(600 + 100 * stops)).is_err() {
        let first_soups = finished(Census::new(SEED, census.soups()));
        assert_eq!(findings(&census), findings(&first_soups));
        stops += 1;
    }
    assert!(stops > 2, "the census was hardly interrupted");
    assert_eq!(census, finished(new_census()));
}

#[test]
fn a_shard_cannot_be_merged_twice() {
    let mut census = only_shard(new_census(), "0/2");
    let same_shard = census.clone();
    let result = census.merge(&same_shard);
    assert!(matches!(result, Err(CensusError::Overlap(_))));
}

#[test]
fn a_shard_with_other_settings_cannot_be_merged() {
    let mut ours = only_shard(new_census(), "0/2");
    let under_highlife = new_census().with_rule("HighLife".parse().unwrap());
    let from_hashed_text = Census::from_root("5", Symmetry::default(), SOUPS);
    for (theirs, shard, expected_setting) in [
        (Census::new(SEED + 1, SOUPS), "1/2", "seed"),
        (Census::new(SEED, SOUPS + 1), "1/2", "number of soups"),
        (new_census(), "1/3", "number of shards"),
        (under_highlife, "1/2", "rule"),
        (from_hashed_text, "1/2", "source of soups"),
    ] {
        let result = ours.merge(&only_shard(theirs, shard));
        let Err(CensusError::Mismatch { setting, .. }) = result else {
            panic!("expected a mismatch of the {expected_setting}, but got {result:?}")
        };
        assert_eq!(setting, expected_setting);
    }
}

#[test]
fn text_that_is_not_a_shard_is_refused() {
    for text in ["2/2", "0/0", "1", "-1/2"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}
