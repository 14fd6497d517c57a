//! Compares the parts' arithmetic with backends that compute the whole pattern.

use std::cell::Cell;

use fastrand::Rng;
use gol_core::{Control, Engine, Soup, Universe};

use super::RepeatingParts;
use crate::engines::{HashLifeEngine, StatesEngine};
use crate::{Orientation, Reader};

fn built_in(name: &str) -> Universe {
    crate::load(name, &Reader::new()).unwrap().file.universe
}

fn advanced(mut engine: impl Engine, seed: &Universe, generations: u64) -> Universe {
    let control = &Control::new();
    engine.load(seed, control).unwrap();
    engine.advance(&generations.into(), control).unwrap();
    engine.snapshot(control).unwrap()
}

/// The parts of `whole`, if they are found within a few thousand generations in all.
fn parts_of(whole: &Universe) -> Option<RepeatingParts> {
    let generations_run = Cell::new(0);
    let should_give_up = |_| generations_run.replace(generations_run.get() + 1) > 2000;
    let engine = &mut StatesEngine::new();
    RepeatingParts::find(whole.clone(), engine, should_give_up, &Control::new()).unwrap()
}

/// What the parts say that their pattern becomes after `generations`.
fn jumped(parts: &RepeatingParts, generations: u64) -> Universe {
    let end = parts.whole().generation() + generations;
    parts
        .at(&end, &mut StatesEngine::new(), &Control::new())
        .unwrap()
}

/// A few objects near each other, in any phase and orientation. Many of them will collide.
fn random_collection(random: &mut Rng) -> Universe {
    const NAMES: [&str; 9] = [
        "block",
        "blinker",
        "pulsar",
        "pentadecathlon",
        "queen-bee-shuttle",
        "glider",
        "lwss",
        "loafer",
        "schick-engine",
    ];
    let control = &Control::new();
    let mut collection = Universe::default();
    for _ in 0..random.u8(2..5) {
        let object = built_in(random.choice(NAMES).unwrap());
        let phase = advanced(StatesEngine::new(), &object, random.u64(..30));
        let orientation = random.choice(Orientation::ALL).unwrap();
        let turned = phase.pattern().turned(orientation, control).unwrap();
        let placed = turned
            .shifted(random.i64(-30..30), random.i64(-30..30), control)
            .unwrap();
        collection = collection.union(&Universe::new(placed), control).unwrap();
    }
    collection
}

#[test]
fn objects_are_advanced_on_their_own_only_if_they_never_meet() {
    let random = &mut Rng::with_seed(1);
    let case_count = 150;
    let mut split_count = 0;
    for case in 0..case_count {
        let collection = random_collection(random);
        if let Some(parts) = parts_of(&collection) {
            split_count += 1;
            let generations = random.u64(1..1 << 40);
            let expected = advanced(HashLifeEngine::new(), &collection, generations);
            assert!(jumped(&parts, generations) == expected, "case {case}");
        }
    }
    assert!(
        (case_count / 5..case_count * 4 / 5).contains(&split_count),
        "{split_count}"
    );
}

#[test]
fn a_glider_that_hits_a_block_after_a_long_time_is_not_skipped_past_it() {
    let control = &Control::new();
    let glider = Universe::new(".O.\n..O\nOOO".parse().unwrap());
    let with_block_at = |x: i64, y: i64| {
        let block = built_in("block").placed_at(x, y, control).unwrap();
        glider.union(&block, control).unwrap()
    };
    assert!(parts_of(&with_block_at(1_000_000, 1_000_000)).is_none());
    assert!(parts_of(&with_block_at(1_000_020, 1_000_000)).is_some());
}

#[test]
fn what_a_soup_leaves_is_advanced_rightly_under_each_kind_of_rule_and_grid() {
    const RULES: [&str; 9] = [
        "B3/S2-i34q",
        "B2/S34H",
        "B013468/S02",
        "23/3/3",
        "LifeHistory",
        "R5,C0,M1,S34..58,B34..45,NM",
        "B3/S23:T40,31",
        "B3/S23:P20,20",
        "B3/S23:K20*,20",
    ];
    let control = &Control::new();
    let random = &mut Rng::with_seed(2);
    for rule in RULES {
        let reader = Reader::new().with_rule(rule.parse().unwrap());
        let empty = reader.read_bytes("x = 0, y = 0\n!").unwrap().file.universe;
        let mut split_count = 0;
        for seed in 0..12 {
            let soup = Soup::new(16, 16)
                .with_seed(seed)
                .to_pattern(control)
                .unwrap();
            let soup = soup.shifted(-8, -8, control).unwrap();
            let soup = Universe::of(empty.setting().clone(), soup).unwrap();
            let remains = advanced(StatesEngine::new(), &soup, random.u64(500..510));
            if let Some(parts) = parts_of(&remains) {
                split_count += usize::from(parts.len() > 0);
                let generations = random.u64(1..1000);
                let expected = advanced(StatesEngine::new(), &remains, generations);
                assert!(
                    jumped(&parts, generations) == expected,
                    "{rule}, soup {seed}"
                );
            }
        }
        assert!(split_count > 0, "no soup under {rule} was split");
    }
}
