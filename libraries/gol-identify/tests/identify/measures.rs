//! The measures of periodic patterns, against LifeWiki's figures and against a plain count.

use std::collections::BTreeSet;

use gol::grids::SetGrid;
use gol::{Backend, Control, Coordinate, LifeLike, Rule, Universe, tick};
use gol_identify::{Identity, Measures, Symmetry, identify};

use crate::{placed, seed};

fn measures_of(seed: &Universe) -> Measures {
    let Identity::Periodic { measures, .. } = identify(seed, None, &Control::new()).unwrap() else {
        panic!()
    };
    *measures.unwrap()
}

#[test]
fn famous_objects_have_their_published_figures() {
    for (name, least, heat, modulus, symmetry) in [
        ("block", 4, "0.0", 1, "D8_4"),
        ("beehive", 6, "0.0", 1, "D4_+2"),
        ("boat", 5, "0.0", 1, "D2_x"),
        ("blinker", 3, "4.0", 1, "D4_+1"),
        ("toad", 6, "8.0", 2, "C2_4"),
        ("beacon", 6, "2.0", 2, "D4_x4"),
        ("clock", 6, "8.0", 1, "C2_4"),
        ("pulsar", 48, "42.7", 3, "D8_1"),
        ("figure eight", 12, "16.5", 8, "D4_x4"),
        ("tumbler", 16, "10.3", 7, "D2_+1"),
        ("pentadecathlon", 12, "22.4", 15, "D4_+2"),
        ("queen bee shuttle", 20, "17.9", 15, "C1"),
        ("glider", 5, "4.0", 2, "C1"),
        ("lwss", 9, "11.0", 2, "C1"),
    ] {
        let found = measures_of(&seed(name, "Life"));
        let figures = (
            found.min_population,
            format!("{:.1}", found.heat()),
            found.modulus,
            found.symmetry,
        );
        assert_eq!(
            figures,
            (least, heat.into(), modulus, symmetry.parse().ok()),
            "{name}"
        );
    }
    let sizes = ["glider", "lwss", "pulsar"]
        .map(|name| measures_of(&seed(name, "Life")))
        .map(|one| (one.width, one.height));
    assert_eq!(sizes, [(3, 3), (5, 4), (15, 15)]);
}

#[test]
fn a_soup_has_its_own_symmetry() {
    for symmetry in Symmetry::all().take(16) {
        let soup = Universe::new(symmetry.hashsoup("k_test0"))
            .with_rule("B/S012345678".parse().unwrap())
            .unwrap();
        assert_eq!(measures_of(&soup).symmetry, Some(symmetry));
    }
}

#[test]
fn a_constellation_has_the_figures_of_its_whole_period() {
    let seed = placed(&[
        ("unix", 0, 0),
        ("mold", 20, 0),
        ("pulsar", 0, 20),
        ("loaf", 20, 20),
        ("beacon", 40, 9),
    ]);
    let generations =
        std::iter::successors(seed.to_grid::<SetGrid>().ok(), |grid| Some(tick(grid)));
    let phases: Vec<BTreeSet<Coordinate>> = generations
        .take(24)
        .map(|grid| grid.alive_cells().collect())
        .collect();
    let ever = BTreeSet::from_iter(phases.iter().flatten().copied());
    let period_of = |cell: &Coordinate| {
        (1..=12).find(|lag| {
            (0..12).all(|at| phases[at].contains(cell) == phases[at + lag].contains(cell))
        })
    };
    let count = |period| {
        ever.iter()
            .filter(|cell| period_of(cell) == Some(period))
            .count() as u64
    };
    let changes: usize = (0..12)
        .map(|at| phases[at].symmetric_difference(&phases[at + 1]).count())
        .sum();
    let populations = phases.iter().map(|phase| phase.len() as u64);

    let found = measures_of(&seed);
    assert_eq!(
        [Some(found.min_population), Some(found.max_population)],
        [populations.clone().min(), populations.max()]
    );
    let activity = found.activity.unwrap();
    assert_eq!(
        (activity.stator, activity.rotor, activity.full_period),
        (count(1), ever.len() as u64 - count(1), count(12))
    );
    assert_eq!(found.heat(), changes as f64 / 12.0);
    // The same from a run of the whole, which is how other families of rules are measured.
    let as_longer_range = measures_of(
        &seed
            .with_rule("R1,C2,M0,S2..3,B3..3,NM".parse().unwrap())
            .unwrap(),
    );
    assert_eq!(
        (as_longer_range.activity, as_longer_range.heat()),
        (found.activity, found.heat())
    );
}

#[test]
fn strict_volatility_leaves_out_cells_of_a_shorter_period() {
    let alone = measures_of(&seed("mold", "Life")).activity.unwrap();
    let with_blinker = measures_of(&placed(&[("mold", 0, 0), ("blinker", 20, 0)]))
        .activity
        .unwrap();
    assert!(
        alone.full_period > 0
            && (with_blinker.rotor, with_blinker.full_period)
                == (alone.rotor + 4, alone.full_period)
    );
    assert!(with_blinker.strict_volatility() < with_blinker.volatility());
}

#[test]
fn a_pattern_works_in_just_the_rules_of_its_range() {
    let range = measures_of(&seed("glider", "Life")).rules.unwrap();
    assert_eq!(
        [range.min.to_string(), range.max.to_string()],
        ["B3/S23", "B3678/S0235678"]
    );
    for name in ["toad", "mwss", "jam"] {
        let seed = seed(name, "Life");
        let control = &Control::new();
        let range = measures_of(&seed).rules.unwrap();
        let [min, max] = [range.min, range.max].map(|rule| rule.as_life_like().unwrap());
        let phases_under = |rule: Rule| {
            let mut engine = gol::backend("set").unwrap().engine();
            let seed = seed.clone().with_rule(rule).unwrap();
            engine.load(&seed, control).unwrap();
            [(); 4].map(|()| {
                engine
                    .advance(&1u32.into(), control)
                    .and_then(|()| engine.snapshot(control))
                    .unwrap()
                    .pattern()
                    .clone()
            })
        };
        for changed in (1..18).map(|at| ((at >= 9).into(), at % 9)) {
            let conway = LifeLike::conway();
            let rule = LifeLike::from_fn(|cell, count| {
                (conway.next(cell, count).is_alive() != ((cell, count) == changed)).into()
            });
            let is_free = min.next(changed.0, changed.1) != max.next(changed.0, changed.1);
            assert_eq!(
                phases_under(rule.into()) == phases_under(Rule::default()),
                is_free,
                "{name}, {changed:?}"
            );
        }
    }
}

#[test]
fn under_a_hexagonal_rule_of_a_longer_range_a_square_has_no_symmetry() {
    let symmetry = |rule| {
        measures_of(&seed("3o$3o$3o!", rule))
            .symmetry
            .map(|symmetry| symmetry.to_string())
    };
    assert_eq!(
        ["R2,C2,S1-18,B,NH", "R2,C2,S1-24,B"].map(symmetry),
        [None, Some("D8_1".into())]
    );
}
