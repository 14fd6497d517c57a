//! Tests of what `identify` says about patterns that grow.
//!
//! A *source* is a part of a pattern that repeats and keeps making objects. A *gun* is a source
//! that stays in place, a *puffer* moves and leaves debris, and a *rake* moves and makes only
//! spaceships.

use gol::{Control, Rule, Universe};
use gol_identify::{Growth, Identity, Source, Trend, common_name, identify};

use crate::helpers::{arrange, identity_of, identity_within, load};

/// A well-known puffer: two lightweight spaceships, with a B-heptomino between them.
const PUFFER_TRAIN: &str = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
/// A well-known rake, which makes a glider every 20 generations.
const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$\
                          7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$\
                          o3bo12bo2bo$b4o!";

/// The growth that `identify` reports. Panics if the pattern repeats, dies or settles within
/// `limit` generations.
fn growth_of(universe: &Universe, limit: u64) -> Option<Growth> {
    let identity = identify(universe, Some(limit), &Control::new()).unwrap();
    let Identity::Unknown {
        growth,
        generations,
        ..
    } = identity
    else {
        panic!("the pattern is said to be {identity:?}")
    };
    assert_eq!(generations, limit);
    growth
}

/// A description of each source of a pattern. Panics if the growth is not linear.
fn sources_of(universe: &Universe) -> Vec<String> {
    let Some(Growth::Linear { sources, .. }) = growth_of(universe, 100) else {
        panic!("the growth is not linear")
    };
    sources
        .iter()
        .map(|source| describe(source, universe.rule()))
        .collect()
}

/// A source's period, speed, kind and products, as in `p30 stationary gun, 1 glider`.
fn describe(source: &Source, rule: &Rule) -> String {
    let period = source.motion.period;
    let speed = source.motion.to_string();
    let mut description = format!("p{period} {speed} {}", source.kind);
    for (apgcode, count) in &source.products {
        let name = common_name(apgcode, rule).unwrap_or(apgcode);
        description += &format!(", {count} {name}");
    }
    description
}

#[test]
fn guns_puffers_and_rakes_have_their_published_periods_and_products() {
    let gun = sources_of(&load("gosper-gun", "Life"));
    assert_eq!(gun, ["p30 stationary gun, 1 glider"]);

    let rake = sources_of(&load(SPACE_RAKE, "Life"));
    assert_eq!(rake, ["p20 c/2 orthogonal rake, 1 glider"]);

    let switch_engine = sources_of(&load("block-laying switch engine", "Life"));
    assert_eq!(switch_engine, ["p288 c/12 diagonal puffer, 8 block"]);

    let puffer_train = sources_of(&load(PUFFER_TRAIN, "Life"));
    assert!(puffer_train[0].starts_with("p140 c/2 orthogonal puffer, "));
}

#[test]
fn a_well_known_growing_pattern_can_be_named_from_its_apgcode() {
    for name in [
        "Gosper glider gun",
        "block-laying switch engine",
        "glider-producing switch engine",
    ] {
        let Some(Growth::Linear { apgcode, .. }) = growth_of(&load(name, "Life"), 0) else {
            panic!("the growth of the {name} is not linear")
        };
        assert_eq!(common_name(&apgcode.unwrap(), &Rule::default()), Some(name));
    }
}

#[test]
fn the_reported_growth_does_not_depend_on_the_limit() {
    let gun = load("gosper-gun", "Life");
    let expected = growth_of(&gun, 0);
    assert!(expected.is_some());
    for limit in [1, 1000, 99_999, 1 << 36, 1 << 50] {
        assert_eq!(growth_of(&gun, limit), expected, "limit {limit}");
    }
}

#[test]
fn without_a_limit_a_gun_is_run_for_100_000_generations() {
    let gun = load("gosper-gun", "Life");
    let Identity::Unknown {
        generations, trend, ..
    } = identity_of(&gun)
    else {
        panic!("the gun does not keep growing")
    };
    assert_eq!(generations, 100_000);
    assert_eq!(trend, Trend::SteadyGrowth);
}

#[test]
fn spaceships_and_oscillators_beside_a_gun_are_not_sources() {
    let gun_with_debris = arrange(&[
        ("gosper-gun", 0, 0),
        ("copperhead", -90, 0),
        ("figure eight", 200, -200),
        ("mwss", -200, -90),
    ]);
    assert_eq!(
        sources_of(&gun_with_debris),
        ["p30 stationary gun, 1 glider"]
    );
}

#[test]
fn two_sources_with_different_velocities_are_both_listed() {
    let gun_and_rake = arrange(&[("gosper-gun", -2000, 0), (SPACE_RAKE, 0, -4000)]);
    let mut sources = sources_of(&gun_and_rake);
    sources.sort();
    assert_eq!(
        sources,
        [
            "p20 c/2 orthogonal rake, 1 glider",
            "p30 stationary gun, 1 glider"
        ]
    );
}

#[test]
fn growth_that_will_end_is_not_reported() {
    // The spaceship destroys the gun after two million generations.
    let doomed_gun = arrange(&[("gosper-gun", 0, 0), ("lwss", 1_000_000, 3)]);
    assert_eq!(growth_of(&doomed_gun, 5000), None);
}

#[test]
fn a_cell_that_becomes_a_solid_square_grows_quadratically() {
    let one_cell = load("o!", "B12345678/S012345678");
    let growth = growth_of(&one_cell, 10);
    assert!(matches!(growth, Some(Growth::Quadratic { .. })));
}

#[test]
fn a_pattern_that_copies_itself_has_no_regular_growth() {
    let highlife_replicator = load("2b3o$bo2bo$o3bo$o2bo$3o!", "HighLife");
    assert_eq!(growth_of(&highlife_replicator, 10), None);

    // Under this rule, every pattern copies itself.
    let one_cell = load("o!", "B1357/S1357");
    assert_eq!(growth_of(&one_cell, 10), None);
}

#[test]
fn a_gun_is_found_under_a_rule_of_another_family() {
    let life_in_larger_than_life_notation = "R1,C2,M0,S2..3,B3..3,NM";
    let sources = sources_of(&load("gosper-gun", life_in_larger_than_life_notation));
    assert_eq!(sources.len(), 1);
    assert!(sources[0].starts_with("p30 stationary gun"));
}

#[test]
fn a_pattern_with_a_large_neighbourhood_is_run_to_the_limit_but_not_far_ahead() {
    // One cell becomes a square that gains two cells on each side in each generation.
    let generations = 10;
    let identity = identity_within("o!", "R2,C2,S0-24,B1-24", generations);
    let Identity::Unknown {
        population, growth, ..
    } = identity
    else {
        panic!("the square is said to be {identity:?}")
    };
    assert_eq!(growth, None);
    let side = 1 + 4 * generations;
    assert_eq!(population, (side * side).into());
}
