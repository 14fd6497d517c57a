//! What `identify` says of known patterns.

use gol::{Control, Coordinate, Pattern, Soup, Universe};
use gol_identify::{Identity, Trend, common_name, identify, identify_small};

use crate::{identity, placed, seed};

/// The lifespan, the population then, and the objects in the order of their apgcodes.
fn ash(pattern: &str, rule: &str) -> (u64, String, String) {
    let Identity::Settles {
        lifespan,
        population,
        objects,
        ..
    } = identity(pattern, rule, 100_000)
    else {
        panic!("{pattern} does not settle")
    };
    let named = |(code, count): (&String, _)| {
        format!(
            "{count} {}",
            common_name(code, &Default::default()).unwrap_or(code)
        )
    };
    (
        lifespan,
        population.to_string(),
        Vec::from_iter(objects.iter().map(named)).join(", "),
    )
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
        let Identity::Periodic {
            motion, apgcode, ..
        } = identity(pattern, rule, 1000)
        else {
            panic!("{pattern}")
        };
        assert_eq!(
            (motion.period, &*motion.to_string(), &*apgcode),
            (period, speed, code),
            "{pattern}, {rule}"
        );
    }
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    let objects = "4 blinker, 6 glider, 8 block, 1 boat, 1 ship, 4 beehive, 1 loaf";
    assert_eq!(
        ash("r-pentomino", "Life"),
        (1103, "116".into(), objects.into())
    );
    assert!(
        matches!(ash("acorn", "Life"), (5206, cells, objects) if cells == "633" && objects.contains("13 glider"))
    );
    assert!(matches!(
        identity("diehard", "Life", 1000),
        Identity::Dies { lifespan: 130, .. }
    ));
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
    assert!(matches!(
        identity(aimed, "Life", 3000),
        Identity::Unknown {
            generations: 3000,
            ..
        }
    ));
    let (Identity::Dies { lifespan, .. } | Identity::Settles { lifespan, .. }) =
        identity(aimed, "Life", 20_000)
    else {
        panic!("the crash was not seen")
    };
    assert!(lifespan > 3980);
}

#[test]
fn an_explosion_is_given_up_early_unless_a_limit_is_named() {
    assert!(matches!(
        identity("acorn", "Seeds", 1000),
        Identity::Unknown {
            trend: Trend::FasterGrowth,
            ..
        }
    ));
    let square = gol::Universe::new("O".parse().unwrap())
        .with_rule("B12345678/S012345678".parse().unwrap())
        .unwrap();
    let generations = |limit| match identify(&square, limit, &Control::new()).unwrap() {
        Identity::Unknown {
            generations,
            population,
            ..
        } if population == (2 * generations + 1).pow(2).into() => generations,
        other => panic!("{other:?}"),
    };
    assert!((512..1000).contains(&generations(None)) && generations(Some(1000)) == 1000);
}

#[test]
fn under_b0_a_period_is_even() {
    // Every dead cell is born and every alive one dies, so the cells that differ from the
    // background never change.
    let Identity::Periodic { motion, .. } = identity("glider", "B012345678/S", 100) else {
        panic!()
    };
    assert_eq!((motion.period, motion.moves()), (2, false));
}

#[test]
fn a_methuselah_has_its_published_peak() {
    for (pattern, expected) in [("r-pentomino", (319u32, 821)), ("acorn", (1057, 4408))] {
        let Identity::Settles {
            peak: Some(peak), ..
        } = identity(pattern, "Life", 10_000)
        else {
            panic!("{pattern}")
        };
        assert_eq!(
            (peak.population, peak.generation),
            (expected.0.into(), expected.1)
        );
    }
}

#[test]
fn a_periodic_pattern_does_not_settle_when_the_limit_is_shorter_than_its_period() {
    for (pattern, period) in [("glider", 4), ("pulsar", 3), ("pentadecathlon", 15)] {
        for limit in 0..period {
            assert!(
                matches!(identity(pattern, "Life", limit), Identity::Periodic { motion, .. } if motion.period == period)
            );
        }
    }
}

#[test]
fn a_spaceship_is_the_same_wherever_it_is_on_a_torus() {
    let on_torus = |cells: &[(i64, i64)], x: i64, y: i64| {
        let cells = cells
            .iter()
            .map(|(right, down)| Coordinate::new((x + right) % 16 - 8, (y + down) % 16 - 8));
        let pattern = Pattern::from_cells(cells, &Control::new()).unwrap();
        identify(
            &seed("block", "B3/S23:T16,16")
                .with_pattern(pattern)
                .unwrap(),
            None,
            &Control::new(),
        )
        .unwrap()
    };
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let two_gliders = [glider, glider.map(|(x, y)| (x + 8, y + 8))].concat();
    // Each blinker becomes the other, half of the torus away. That is no move.
    let blinkers = [(0, 1), (1, 1), (2, 1), (9, 8), (9, 9), (9, 10)];
    for (x, y) in (11..17).flat_map(|x| (11..17).map(move |y| (x, y))) {
        assert_eq!(
            on_torus(&glider, x, y),
            identity("glider", "Life", 10),
            "{x}, {y}"
        );
        for (cells, expected) in [
            (&two_gliders[..], (4, 1, 1, "xq4_153")),
            (&blinkers, (2, 0, 0, "xp2_7")),
        ] {
            let Identity::Periodic {
                motion, objects, ..
            } = on_torus(cells, x, y)
            else {
                panic!("{x}, {y}")
            };
            assert_eq!(
                (motion.period, motion.dx, motion.dy, objects[expected.3]),
                (expected.0, expected.1, expected.2, 2)
            );
        }
    }
}

#[test]
fn spaceships_that_fill_every_column_of_a_torus_still_move() {
    let gliders = "bo$2bo$3o8$4bo$5bo$3b3o8$7bo$8bo$6b3o!";
    let Identity::Periodic {
        motion, objects, ..
    } = identity(gliders, "B3/S23:T9,40", 1000)
    else {
        panic!()
    };
    assert_eq!(
        (motion.period, motion.dx, motion.dy, objects["xq4_153"]),
        (4, 1, 1, 3)
    );
    // Only some phases of this fill every column. Golly has it back after six generations.
    assert!(matches!(
        identity("3bo$3bo$3o$3bo$3bo!", "B36/S125:T4,6", 100),
        Identity::Periodic { .. }
    ));
}

#[test]
fn a_collection_lists_its_objects_however_long_it_takes_to_come_back() {
    let names = [
        "tumbler",
        "worker-bee",
        "figure-eight",
        "fumarole",
        "eureka",
        "twin-bees-shuttle",
        "gabriels-p138",
        "gourmet",
    ];
    let places =
        Vec::from_iter((0..160).map(|at| (names[at as usize % 8], at % 16 * 45, at / 16 * 45)));
    let Identity::Periodic {
        motion,
        apgcode,
        objects,
        ..
    } = identify(&placed(&places), None, &Control::new()).unwrap()
    else {
        panic!()
    };
    // The least common multiple of 14, 9, 8, 5, 30, 46, 138 and 32.
    assert_eq!((motion.period, &*apgcode), (231_840, "ov_p231840"));
    assert!(
        objects.len() == 8
            && objects
                .iter()
                .all(|(code, &count)| count == 20 && gol::name_of_apgcode(code).is_some())
    );
}

#[test]
fn a_code_has_catagolues_limits() {
    // Each block and its gap is four characters.
    let code = |blocks: i64, gap: i64| {
        let row = placed(&Vec::from_iter(
            (0..blocks).map(|at| ("block", at * (2 + gap), at * (gap / 100 * 200))),
        ));
        let Identity::Periodic { apgcode, .. } = identify(&row, None, &Control::new()).unwrap()
        else {
            panic!()
        };
        apgcode
    };
    assert_eq!([code(2, 3).as_str(), &code(2, 200)], ["xs8_33x33", "ov_s8"]);
    assert_eq!([&code(320, 8)[..7], &code(321, 8)], ["xs1280_", "ov_s1284"]);
}

#[test]
fn a_hexagonal_object_has_one_code_in_all_twelve_orientations() {
    for pattern in ["2o!", "o$o!", "o$bo!"] {
        assert!(
            matches!(identity(pattern, "B2/S34H", 10), Identity::Periodic { apgcode, .. } if apgcode == "xp2_3")
        );
    }
}

#[test]
fn every_named_object_opens_by_its_name_and_has_it() {
    let mut named = 0;
    for name in gol::built_ins().iter().map(|built_in| built_in.name()) {
        let Identity::Periodic { apgcode, .. } = identity(name, "Life", 200) else {
            continue;
        };
        let common = common_name(&apgcode, &Default::default())
            .unwrap_or_else(|| panic!("{name} is {apgcode}"));
        assert!(
            matches!(identity(common, "Life", 200), Identity::Periodic { apgcode: same, .. } if same == apgcode)
        );
        named += 1;
    }
    assert_eq!(named, 121);
    assert_eq!(seed("MWSS", "Life"), seed("middleweight spaceship", "Life"));
}

#[test]
fn an_object_has_its_name_wherever_it_behaves_as_in_life() {
    let name = |code, rule: &str| common_name(code, &rule.parse().unwrap());
    assert_eq!(
        [
            name("xp2_7", "B36/S23"),
            name("xp2_111", "B3/S23-a"),
            name("xs4_33", "B/S3")
        ]
        .map(Option::unwrap),
        ["blinker", "blinker", "block"]
    );
    // The pentadecathlon has a birth on six neighbours.
    assert_eq!(name("xp15_4r4z4r4", "B36/S23"), None);
}

#[test]
fn the_quick_answer_is_identify_s_or_none() {
    let control = &Control::new();
    for rule in [
        "Life",
        "B2-a/S12",
        "B2/S34H",
        "B026/S1",
        "B0123478/S01234678",
        "B2/S3V",
        "W4",
    ] {
        let mut answers = 0;
        for seed in 0..150 {
            let cells = Soup::new(3, 3).with_seed(seed).to_pattern(control).unwrap();
            let mut soup = gol::Simulation::new(
                Universe::new(cells)
                    .with_rule(rule.parse().unwrap())
                    .unwrap(),
            )
            .unwrap();
            soup.advance(seed % 16).unwrap();
            let cells = soup.into_file().unwrap().universe;
            let Some(quick) = identify_small(&cells) else {
                continue;
            };
            let Ok(Identity::Periodic {
                motion, apgcode, ..
            }) = identify(&cells, None, control)
            else {
                panic!("{rule}")
            };
            assert_eq!(quick, (motion, apgcode), "{rule}, seed {seed}");
            answers += 1;
        }
        assert!(answers > 0, "{rule}");
    }
    assert!(
        ["acorn", "gosper-gun"]
            .iter()
            .all(|name| identify_small(&seed(name, "Life")).is_none())
    );
    assert_eq!(identify_small(&seed("glider", "B3/S23:P8,8")), None);
}
