//! Tests that `identify` says correctly whether known patterns repeat, die, settle or do none of
//! those.
//!
//! A pattern's *lifespan* is the generation at which it dies or settles. A *methuselah* is a small
//! pattern with a long lifespan. An *apgcode* is the standard code for an object in Catagolue, the
//! online census.

use gol::{BigUint, Control, Rule, Simulation, Soup, Universe};
use gol_identify::{Identity, Trend, common_name, identify, identify_small};

use crate::helpers::{arrange, identity_of, identity_within, load};

/// What is left when a pattern has settled.
struct Settled {
    lifespan: u64,
    population: BigUint,
    /// A list such as `4 blinker, 6 glider`, in the order of the objects' apgcodes.
    objects: String,
}

/// Runs a pattern under Conway's rule until it settles.
fn settle(pattern: &str) -> Settled {
    let max_generations = 100_000;
    let Identity::Settles {
        lifespan,
        population,
        objects,
        ..
    } = identity_within(pattern, "Life", max_generations)
    else {
        panic!("{pattern} does not settle")
    };
    let mut descriptions = Vec::new();
    for (apgcode, count) in &objects {
        let name = common_name(apgcode, &Rule::default()).unwrap_or(apgcode);
        descriptions.push(format!("{count} {name}"));
    }
    Settled {
        lifespan,
        population,
        objects: descriptions.join(", "),
    }
}

#[test]
fn periodic_patterns_have_their_period_speed_and_apgcode() {
    let max_generations = 1000;
    for (pattern, rule, period, speed, expected_apgcode) in [
        ("block", "Life", 1, "stationary", "xs4_33"),
        ("pentadecathlon", "Life", 15, "stationary", "xp15_4r4z4r4"),
        ("glider", "Life", 4, "c/4 diagonal", "xq4_153"),
        ("glider", "B3/S23:T20,20", 4, "c/4 diagonal", "xq4_153"),
        ("glider", "AntiLife", 4, "c/4 diagonal", "xq4_153"),
        ("lwss", "Life", 4, "c/2 orthogonal", "xq4_6frc"),
        ("bo$o$o$bo!", "Seeds", 1, "c orthogonal", "xq1_69"),
    ] {
        let Identity::Periodic {
            motion, apgcode, ..
        } = identity_within(pattern, rule, max_generations)
        else {
            panic!("{pattern} is not periodic under {rule}")
        };
        assert_eq!(motion.period, period, "{pattern}, {rule}");
        assert_eq!(motion.to_string(), speed, "{pattern}, {rule}");
        assert_eq!(apgcode, expected_apgcode, "{pattern}, {rule}");
    }
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    let r_pentomino = settle("r-pentomino");
    assert_eq!(r_pentomino.lifespan, 1103);
    assert_eq!(r_pentomino.population, 116u32.into());
    assert_eq!(
        r_pentomino.objects,
        "4 blinker, 6 glider, 8 block, 1 boat, 1 ship, 4 beehive, 1 loaf"
    );

    let acorn = settle("acorn");
    assert_eq!(acorn.lifespan, 5206);
    assert_eq!(acorn.population, 633u32.into());
    assert!(acorn.objects.contains("13 glider"));

    let max_generations = 1000;
    let diehard = identity_within("diehard", "Life", max_generations);
    assert!(matches!(diehard, Identity::Dies { lifespan: 130, .. }));
}

#[test]
fn methuselahs_have_their_published_peak_populations() {
    let max_generations = 10_000;
    for (pattern, population, generation) in [("r-pentomino", 319u32, 821), ("acorn", 1057, 4408)] {
        let Identity::Settles { peak, .. } = identity_within(pattern, "Life", max_generations)
        else {
            panic!("{pattern} does not settle")
        };
        let peak = peak.unwrap();
        assert_eq!(peak.population, population.into());
        assert_eq!(peak.generation, generation);
    }
}

#[test]
fn objects_are_separated_as_catagolue_does() {
    // The cells are run-length encoded: `o` is alive, `b` is dead, and `$` ends a row.
    let two_adjacent_blocks = "2ob2o$2ob2o";
    let ring_of_blinkers = "2b3o2$o5bo$o5bo$o5bo2$2b3o";
    let two_touching_ships = "2o$obo$b2o$3b2o$3bobo$4b2o";
    let pulsar = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
                  2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o";
    // This cell dies at once, so that each pattern settles at generation 1.
    let lone_cell_far_below = "20$o!";

    for (cells, expected_objects) in [
        (two_adjacent_blocks, "2 block"),
        (ring_of_blinkers, "4 blinker"),
        (two_touching_ships, "1 ship-tie"),
        (pulsar, "1 pulsar"),
    ] {
        let settled = settle(&format!("{cells}{lone_cell_far_below}"));
        assert_eq!(settled.lifespan, 1);
        assert_eq!(settled.objects, expected_objects);
    }
}

#[test]
fn a_glider_that_will_hit_something_has_not_settled() {
    // The block is about 1,000 cells away, which takes the glider about 4,000 generations.
    let glider_aimed_at_block = "bo$2bo$3o998$999b2o$999b2o!";

    let too_few_generations = 3000;
    let before_crash = identity_within(glider_aimed_at_block, "Life", too_few_generations);
    let Identity::Unknown { generations, .. } = before_crash else {
        panic!("the pattern is said to be {before_crash:?}")
    };
    assert_eq!(generations, too_few_generations);

    let enough_generations = 20_000;
    let after_crash = identity_within(glider_aimed_at_block, "Life", enough_generations);
    let (Identity::Dies { lifespan, .. } | Identity::Settles { lifespan, .. }) = after_crash else {
        panic!("the crash was not seen")
    };
    let shortly_before_crash = 3980;
    assert!(lifespan > shortly_before_crash);
}

#[test]
fn an_explosion_has_a_trend_of_ever_faster_growth() {
    let max_generations = 1000;
    let Identity::Unknown { trend, .. } = identity_within("acorn", "Seeds", max_generations) else {
        panic!("the acorn does not keep growing under Seeds")
    };
    assert_eq!(trend, Trend::FasterGrowth);
}

/// Identifies one cell that grows into a solid square, and returns how many generations were run.
fn generations_run_for_growing_square(limit: Option<u64>) -> u64 {
    let always_grow_never_die = "B12345678/S012345678".parse().unwrap();
    let one_cell = Universe::new("O".parse().unwrap());
    let one_cell = one_cell.with_rule(always_grow_never_die).unwrap();

    let identity = identify(&one_cell, limit, &Control::new()).unwrap();
    let Identity::Unknown {
        generations,
        population,
        ..
    } = identity
    else {
        panic!("the square is said to be {identity:?}")
    };
    let side = 2 * generations + 1;
    assert_eq!(population, (side * side).into());
    generations
}

#[test]
fn an_explosion_is_given_up_early_unless_there_is_a_limit() {
    // With no limit, `identify` gives up once a pattern has gained about a million cells. The
    // square has done so by generation 512.
    let without_limit = generations_run_for_growing_square(None);
    assert!((512..1000).contains(&without_limit));
    assert_eq!(generations_run_for_growing_square(Some(1000)), 1000);
}

#[test]
fn a_period_is_even_if_empty_space_flashes() {
    // Every dead cell is born and every alive cell dies. So the shape that differs from the
    // background never changes, but the background takes two generations to come back.
    let max_generations = 100;
    let identity = identity_within("glider", "B012345678/S", max_generations);
    let Identity::Periodic { motion, .. } = identity else {
        panic!("the pattern is not periodic")
    };
    assert_eq!(motion.period, 2);
    assert!(!motion.moves());
}

#[test]
fn a_pattern_is_periodic_even_if_the_limit_is_shorter_than_its_period() {
    for (pattern, period) in [("glider", 4), ("pulsar", 3), ("pentadecathlon", 15)] {
        for limit in 0..period {
            let Identity::Periodic { motion, .. } = identity_within(pattern, "Life", limit) else {
                panic!("{pattern} is not periodic with a limit of {limit}")
            };
            assert_eq!(motion.period, period);
        }
    }
}

#[test]
fn a_collection_of_oscillators_lists_its_objects_however_long_its_period_is() {
    let oscillators = [
        "tumbler",
        "worker-bee",
        "figure-eight",
        "fumarole",
        "eureka",
        "twin-bees-shuttle",
        "gabriels-p138",
        "gourmet",
    ];
    // A grid of 10 rows and 16 columns has 20 copies of each oscillator.
    let spacing = 45;
    let mut placements = Vec::new();
    for row in 0..10 {
        for column in 0..16 {
            let oscillator = oscillators[column as usize % oscillators.len()];
            placements.push((oscillator, column * spacing, row * spacing));
        }
    }

    let Identity::Periodic {
        motion,
        apgcode,
        objects,
        ..
    } = identity_of(&arrange(&placements))
    else {
        panic!("the collection is not periodic")
    };
    // This is the least common multiple of the periods 14, 9, 8, 5, 30, 46, 138 and 32.
    assert_eq!(motion.period, 231_840);
    // `ov` marks a pattern that is too large to encode.
    assert_eq!(apgcode, "ov_p231840");
    assert_eq!(objects.len(), 8);
    for (apgcode, &count) in &objects {
        assert_eq!(count, 20, "{apgcode}");
        assert!(gol::name_of_apgcode(apgcode).is_some(), "{apgcode}");
    }
}

/// A random 3x3 pattern that has been run for up to 15 generations.
fn small_random_pattern(rule: &str, seed: u64) -> Universe {
    let soup = Soup::new(3, 3).with_seed(seed);
    let cells = soup.to_pattern(&Control::new()).unwrap();
    let universe = Universe::new(cells)
        .with_rule(rule.parse().unwrap())
        .unwrap();
    let mut simulation = Simulation::new(universe).unwrap();
    simulation.advance(seed % 16).unwrap();
    simulation.into_file().unwrap().universe
}

#[test]
fn identify_small_agrees_with_identify_whenever_it_has_an_answer() {
    let rules = [
        "Life",
        "B2-a/S12",
        "B2/S34H",
        "B026/S1",
        "B0123478/S01234678",
        "B2/S3V",
        "W4",
    ];
    for rule in rules {
        let mut answer_count = 0;
        for seed in 0..150 {
            let pattern = small_random_pattern(rule, seed);
            let Some(quick_answer) = identify_small(&pattern) else {
                continue;
            };
            let Identity::Periodic {
                motion, apgcode, ..
            } = identity_of(&pattern)
            else {
                panic!("the pattern of seed {seed} is not periodic under {rule}")
            };
            assert_eq!(quick_answer, (motion, apgcode), "{rule}, seed {seed}");
            answer_count += 1;
        }
        assert!(answer_count > 0, "{rule}");
    }
}

#[test]
fn identify_small_has_no_answer_for_a_pattern_that_is_not_periodic() {
    assert_eq!(identify_small(&load("acorn", "Life")), None);
    assert_eq!(identify_small(&load("gosper-gun", "Life")), None);
}

#[test]
fn identify_small_has_no_answer_on_a_bounded_grid() {
    let life_on_8x8_grid = "B3/S23:P8,8";
    assert_eq!(identify_small(&load("glider", life_on_8x8_grid)), None);
}
