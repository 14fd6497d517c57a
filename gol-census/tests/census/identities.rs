//! What `identify` says of known patterns.

use gol::{Control, Reader};
use gol_census::{Identity, Trend, common_name, identify};

fn identity(pattern: &str, rule: &str, limit: u64) -> Identity {
    let reader = Reader::new().with_rule(rule.parse().unwrap());
    let loaded = if pattern.ends_with('!') { reader.read_bytes(pattern) } else { gol::load(pattern, &reader) };
    identify(&loaded.unwrap().file.universe, Some(limit), &Control::new()).unwrap()
}

/// The lifespan, the population then, and the objects in the order of their apgcodes.
fn ash(pattern: &str, rule: &str) -> (u64, String, String) {
    let Identity::Settles { lifespan, population, objects, .. } = identity(pattern, rule, 100_000) else {
        panic!("{pattern} does not settle")
    };
    let named =
        |(code, count): (&String, _)| format!("{count} {}", common_name(code, &Default::default()).unwrap_or(code));
    (lifespan, population.to_string(), Vec::from_iter(objects.iter().map(named)).join(", "))
}

#[test]
fn periodic_patterns_have_their_period_speed_and_apgcode() {
    for (pattern, rule, period, speed, code) in [
        ("block", "Life", 1, "stationary", "xs4_33"),
        ("pentadecathlon", "Life", 15, "stationary", "xp15_4r4z4r4"),
        ("glider", "Life", 4, "c/4 diagonal", "xq4_153"),
        ("glider", "B3/S23:T20,20", 4, "c/4 diagonal", "xq4_153"),
        ("glider", "AntiLife", 4, "c/4 diagonal", "xq4_153"),
        ("lwss", "Life", 4, "c/2 orthogonal", "xq4_6frc"),
        ("bo$o$o$bo!", "Seeds", 1, "c orthogonal", "xq1_69"),
    ] {
        let Identity::Periodic { motion, apgcode, .. } = identity(pattern, rule, 1000) else { panic!("{pattern}") };
        assert_eq!((motion.period, &*motion.to_string(), &*apgcode), (period, speed, code), "{pattern}, {rule}");
    }
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    let objects = "4 blinker, 6 glider, 8 block, 1 boat, 1 ship, 4 beehive, 1 loaf";
    assert_eq!(ash("r-pentomino", "Life"), (1103, "116".into(), objects.into()));
    assert!(matches!(ash("acorn", "Life"), (5206, cells, objects) if cells == "633" && objects.contains("13 glider")));
    assert!(matches!(identity("diehard", "Life", 1000), Identity::Dies { lifespan: 130, .. }));
}

#[test]
fn objects_are_separated_as_catagolue_does() {
    // A lone cell far away dies, so that each of these settles at generation 1.
    for (objects, expected) in [
        ("2ob2o$2ob2o", "2 block"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o", "4 blinker"),
        ("2o$obo$b2o$3b2o$3bobo$4b2o", "1 ship-tie"),
        (
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o",
            "1 pulsar",
        ),
    ] {
        let (lifespan, _, found) = ash(&format!("{objects}20$o!"), "Life");
        assert_eq!((lifespan, &*found), (1, expected));
    }
}

#[test]
fn a_glider_that_will_hit_something_has_not_settled() {
    let aimed = "bo$2bo$3o998$999b2o$999b2o!";
    assert!(matches!(identity(aimed, "Life", 3000), Identity::Unknown { generations: 3000, .. }));
    let (Identity::Dies { lifespan, .. } | Identity::Settles { lifespan, .. }) = identity(aimed, "Life", 20_000) else {
        panic!("the crash was not seen")
    };
    assert!(lifespan > 3980);
}

#[test]
fn a_gun_is_unknown_with_steady_growth() {
    assert!(matches!(identity("gosper-gun", "Life", 10_000), Identity::Unknown { trend: Trend::SteadyGrowth, .. }));
}

#[test]
fn an_explosion_is_given_up_early_unless_a_limit_is_named() {
    assert!(matches!(identity("acorn", "Seeds", 1000), Identity::Unknown { trend: Trend::FasterGrowth, .. }));
    let square = gol::Universe::new("O".parse().unwrap()).with_rule("B12345678/S012345678".parse().unwrap());
    let generations = |limit| match identify(&square, limit, &Control::new()).unwrap() {
        Identity::Unknown { generations, population, .. } if population == (2 * generations + 1).pow(2).into() => {
            generations
        }
        other => panic!("{other:?}"),
    };
    assert!((512..1000).contains(&generations(None)) && generations(Some(1000)) == 1000);
}

#[test]
fn under_b0_a_period_is_even() {
    // Every dead cell is born and every alive one dies, so the cells that differ from the background never change.
    let Identity::Periodic { motion, .. } = identity("glider", "B012345678/S", 100) else { panic!() };
    assert_eq!((motion.period, motion.moves()), (2, false));
}
