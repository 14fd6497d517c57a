//! What `identify` says of patterns that grow.

use gol::{Control, Universe};
use gol_identify::{Growth, Identity, Trend, common_name, identify};

use crate::{placed, seed};

fn growth_of(seed: &Universe, limit: u64) -> Option<Growth> {
    match identify(seed, Some(limit), &Control::new()).unwrap() {
        Identity::Unknown {
            growth,
            generations,
            ..
        } if generations == limit => growth,
        other => panic!("{other:?}"),
    }
}

/// Each source in words.
fn sources_of(seed: &Universe) -> Vec<String> {
    let Some(Growth::Linear { sources, .. }) = growth_of(seed, 100) else {
        panic!("its growth is not linear")
    };
    let words = sources.iter().map(|source| {
        let named = |(code, count): (&String, _)| {
            format!(
                ", {count} {}",
                common_name(code, seed.rule()).unwrap_or(code)
            )
        };
        format!(
            "p{} {} {}{}",
            source.motion.period,
            source.motion,
            source.kind,
            String::from_iter(source.products.iter().map(named))
        )
    });
    words.collect()
}

/// Two lightweight spaceships, with a B-heptomino between them.
const PUFFER_TRAIN: &str = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$\
                          11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

#[test]
fn guns_puffers_and_rakes_have_their_published_periods_and_products() {
    assert_eq!(
        sources_of(&seed("gosper-gun", "Life")),
        ["p30 stationary gun, 1 glider"]
    );
    assert_eq!(
        sources_of(&seed(SPACE_RAKE, "Life")),
        ["p20 c/2 orthogonal rake, 1 glider"]
    );
    assert_eq!(
        sources_of(&seed("block-laying switch engine", "Life")),
        ["p288 c/12 diagonal puffer, 8 block"]
    );
    assert!(sources_of(&seed(PUFFER_TRAIN, "Life"))[0].starts_with("p140 c/2 orthogonal puffer, "));
}

#[test]
fn each_named_code_is_that_of_its_pattern() {
    for name in [
        "Gosper glider gun",
        "block-laying switch engine",
        "glider-producing switch engine",
    ] {
        let Some(Growth::Linear {
            apgcode: Some(code),
            ..
        }) = growth_of(&seed(name, "Life"), 0)
        else {
            panic!("{name}")
        };
        assert_eq!(common_name(&code, &Default::default()), Some(name));
    }
}

#[test]
fn a_verdict_does_not_depend_on_the_limit() {
    let gun = seed("gosper-gun", "Life");
    let verdicts = [0, 1, 1000, 99_999, 1 << 36, 1 << 50].map(|limit| growth_of(&gun, limit));
    assert!(verdicts[0].is_some() && verdicts.iter().all(|verdict| *verdict == verdicts[0]));
    let found = identify(&gun, None, &Control::new()).unwrap();
    assert!(matches!(
        found,
        Identity::Unknown {
            generations: 100_000,
            trend: Trend::SteadyGrowth,
            ..
        }
    ));
}

#[test]
fn debris_is_no_source_and_a_second_source_is_listed() {
    let with_debris = placed(&[
        ("gosper-gun", 0, 0),
        ("copperhead", -90, 0),
        ("figure eight", 200, -200),
        ("mwss", -200, -90),
    ]);
    assert_eq!(sources_of(&with_debris), ["p30 stationary gun, 1 glider"]);
    let mut both = sources_of(&placed(&[("gosper-gun", -2000, 0), (SPACE_RAKE, 0, -4000)]));
    both.sort();
    assert_eq!(
        both,
        [
            "p20 c/2 orthogonal rake, 1 glider",
            "p30 stationary gun, 1 glider"
        ]
    );
}

#[test]
fn growth_that_will_end_is_no_growth() {
    // The spaceship wrecks the gun after two million generations.
    assert_eq!(
        growth_of(
            &placed(&[("gosper-gun", 0, 0), ("lwss", 1_000_000, 3)]),
            5000
        ),
        None
    );
}

#[test]
fn a_square_grows_as_the_square_of_time_and_a_replicator_has_no_order() {
    assert!(matches!(
        growth_of(&seed("o!", "B12345678/S012345678"), 10),
        Some(Growth::Quadratic { .. })
    ));
    assert_eq!(
        growth_of(&seed("2b3o$bo2bo$o3bo$o2bo$3o!", "HighLife"), 10),
        None
    );
    assert_eq!(growth_of(&seed("o!", "B1357/S1357"), 10), None);
}

#[test]
fn a_gun_of_more_states_is_a_gun() {
    let [gun] = &sources_of(&seed("gosper-gun", "R1,C2,M0,S2..3,B3..3,NM"))[..] else {
        panic!()
    };
    assert!(gun.starts_with("p30 stationary gun"));
}

/// One cell becomes a square that gains two cells on each side in each generation.
#[test]
fn a_pattern_of_a_longer_range_is_followed_and_not_run_ahead() {
    let identity = gol_identify::identify(
        &seed("o!", "R2,C2,S0-24,B1-24"),
        Some(10),
        &gol::Control::new(),
    )
    .unwrap();
    let gol_identify::Identity::Unknown {
        population,
        growth: None,
        ..
    } = identity
    else {
        panic!("{identity:?}")
    };
    assert_eq!(population, (41u32 * 41).into());
}
