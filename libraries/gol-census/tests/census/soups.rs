//! Censuses of soups: their counts, their records and their shards.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use gol::{Control, Coordinate, Soup, Universe};
use gol_census::{Census, CensusError, Identity, Recipe, Record, Shard, Symmetry, identify};
use sha2::{Digest, Sha256};

use crate::{findings, taken};

fn shard(index: u32, count: u32) -> Census {
    taken(
        Census::new(5, 100).with_shard(Shard::new(index, count).unwrap()),
        1,
    )
}

/// Each share must be within four standard errors. Objects come in clusters, such as four blinkers,
/// which doubles the error.
fn agrees_with_catagolue(census: &Census) {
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
        let share = percent / 100.0;
        let found = census.count(apgcode) as f64 / total;
        assert!(
            (found - share).abs() < 4.0 * (2.0 * share * (1.0 - share) / total).sqrt(),
            "{apgcode}: {found}"
        );
    }
}

#[test]
fn a_small_census_has_catagolues_shares() {
    agrees_with_catagolue(&taken(Census::new(0, 1500), 0));
}

#[test]
fn a_census_is_the_sum_of_its_soups_identities() {
    let (control, mut expected) = (&Control::new(), BTreeMap::<String, u64>::new());
    for seed in (0..25).map(|index| Soup::seed_in_series(9, index)) {
        let soup = Universe::new(
            Soup::new(16, 16)
                .with_seed(seed)
                .to_pattern(control)
                .unwrap(),
        );
        if let Identity::Settles { objects, .. } = identify(&soup, None, control).unwrap() {
            objects
                .into_iter()
                .for_each(|(code, count)| *expected.entry(code).or_default() += count);
        }
    }
    let census = taken(Census::new(9, 25), 1);
    assert_eq!(
        BTreeMap::from_iter(
            census
                .objects()
                .map(|(code, count)| (code.to_owned(), count))
        ),
        expected
    );
}

#[test]
fn threads_shards_and_interruptions_change_nothing() {
    let whole = shard(0, 1);
    assert_eq!(taken(Census::new(5, 100), 3), whole);

    let mut merged = shard(2, 3);
    merged.merge(&shard(0, 3)).unwrap();
    assert_eq!(
        Vec::from_iter(merged.missing_shards()),
        [Shard::new(1, 3).unwrap()]
    );
    merged.merge(&shard(1, 3)).unwrap();
    assert_eq!(
        (
            merged.soups(),
            merged.missing_shards().count(),
            findings(&merged)
        ),
        (100, 0, findings(&whole))
    );
    assert_eq!(
        [merged.longest_lived(), merged.largest()],
        [whole.longest_lived(), whole.largest()]
    );

    let stop = Arc::new(AtomicBool::new(false));
    let mut first = Census::new(5, 100);
    let is_stopped = stop.clone();
    let control = Control::new()
        .with_threads(1)
        .with_stop_when(move || is_stopped.load(Ordering::Relaxed));
    assert!(
        first
            .run(&control.with_progress(move |_| stop.store(true, Ordering::Relaxed)))
            .is_err()
    );
    assert!((1..100).contains(&first.soups()));
    let mut second = Census::new(5, 100);
    second
        .resume_from(Census::from_json(first.to_json()).unwrap())
        .unwrap();
    assert_eq!(taken(second, 2), whole);
}

#[test]
fn a_census_stops_within_a_soup_and_leaves_no_gap() {
    let after = |looks: u32| {
        let count = AtomicU32::new(0);
        Control::new()
            .with_threads(3)
            .with_stop_when(move || count.fetch_add(1, Ordering::Relaxed) > looks)
    };
    let mut slow = Census::new(0, 100).with_rule("B23/S2V".parse().unwrap());
    assert!(slow.run(&after(30)).is_err() && slow.soups() == 0);

    let mut census = Census::new(5, 100);
    let mut stops = 0;
    while census.run(&after(600 + 100 * stops)).is_err() {
        assert_eq!(
            findings(&census),
            findings(&taken(Census::new(5, census.soups()), 1))
        );
        stops += 1;
    }
    assert!(stops > 2 && census == shard(0, 1));
}

#[test]
fn overlaps_and_other_settings_are_refused() {
    let part = |census: Census, shard: &str| census.with_shard(shard.parse().unwrap());
    let mut ours = part(Census::new(5, 100), "0/2");
    assert!(matches!(
        ours.merge(&ours.clone()),
        Err(CensusError::Overlap(_))
    ));
    for (theirs, name) in [
        (part(Census::new(6, 100), "1/2"), "seed"),
        (part(Census::new(5, 101), "1/2"), "number of soups"),
        (part(Census::new(5, 100), "1/3"), "number of shards"),
        (
            part(
                Census::new(5, 100).with_rule("HighLife".parse().unwrap()),
                "1/2",
            ),
            "rule",
        ),
        (
            part(Census::from_root("5", Symmetry::default(), 100), "1/2"),
            "source of soups",
        ),
    ] {
        assert!(
            matches!(ours.merge(&theirs), Err(CensusError::Mismatch { setting, .. }) if setting == name)
        );
    }
    assert!(
        ["2/2", "0/0", "1", "-1/2"]
            .iter()
            .all(|text| text.parse::<Shard>().is_err())
    );
}

#[test]
fn a_soup_that_explodes_is_listed() {
    let census = taken(Census::new(1, 2).with_rule("Seeds".parse().unwrap()), 1);
    let mut seeds = [0, 1].map(|index| Soup::seed_in_series(1, index));
    seeds.sort_unstable();
    assert_eq!(
        (Vec::from_iter(census.unsettled()), census.objects().count()),
        (seeds.to_vec(), 0)
    );
}

#[test]
fn catagolues_soups_have_their_published_cells() {
    for (seed, symmetry, population, checksum) in [
        ("k_test0", "C1", 131, "d16096e00339"),
        ("k_test0", "C2_1", 262, "4acbbb95d79d"),
        ("k_test0", "C2_2", 262, "dfde0475efc1"),
        ("k_test0", "C2_4", 262, "4be5d7d059da"),
        ("k_test0", "C4_1", 504, "541473e60944"),
        ("k_test0", "C4_4", 524, "db51fb3aa412"),
        ("k_test0", "D2_+1", 256, "c64864a04156"),
        ("k_test0", "D2_+2", 262, "7be505feb559"),
        ("k_test0", "D2_x", 136, "83e387d7b71d"),
        ("k_test0", "D4_+1", 492, "7828c3f344e3"),
        ("k_test0", "D4_+2", 512, "c64def59e1ce"),
        ("k_test0", "D4_+4", 524, "330db49464be"),
        ("k_test0", "D4_x1", 504, "ab0b6660a5a5"),
        ("k_test0", "D4_x4", 524, "44ed9a650e35"),
        ("k_test0", "D8_1", 520, "125d22b89eec"),
        ("k_test0", "D8_4", 544, "e3aa34d9dbac"),
        ("k_test0", "8x32", 131, "fdc79a8b5d4d"),
        ("k_test0", "4x64", 131, "617902a910d0"),
        ("k_test0", "2x128", 131, "07359dcf3fef"),
        ("k_test0", "1x256", 131, "9b303f9f69c2"),
        ("l_test0", "C2_2", 250, "7f175a13023f"),
    ] {
        let mut cells = Vec::from_iter(
            symmetry
                .parse::<Symmetry>()
                .unwrap()
                .hashsoup(seed)
                .cells::<Coordinate>()
                .unwrap(),
        );
        cells.sort_unstable();
        let listed: String = cells
            .iter()
            .map(|cell| format!("{},{};", cell.x, cell.y))
            .collect();
        assert_eq!(
            (cells.len(), &hex::encode(Sha256::digest(listed))[..12]),
            (population, checksum),
            "{symmetry}"
        );
    }
    assert_eq!(
        ["g2_4", "H8_1"].map(|name| name.parse::<Symmetry>().unwrap().to_string()),
        ["C2_4", "D8_1"]
    );
    assert!(
        "C3".parse::<Symmetry>()
            .unwrap_err()
            .to_string()
            .contains("D4_x1")
    );
}

/// lifelib 2.5.6 gives these, but for some forty more gliders and as many fewer boats. Golly shows
/// those to be boats.
#[test]
#[ignore = "slow, so only CI runs it"]
fn twenty_thousand_of_catagolues_soups_have_their_published_counts() {
    let census = taken(Census::from_root("k_test", Symmetry::default(), 20_000), 0);
    assert_eq!(
        census.objects().map(|(_, count)| count).sum::<u64>(),
        437_713
    );
    assert_eq!(
        ["xs4_33", "xp2_7", "xs6_696"].map(|code| census.count(code)),
        [135_426, 125_456, 71_519]
    );
    assert_eq!(
        census.count("xq4_153") + census.count("xs5_253"),
        38_492 + 19_395
    );
    agrees_with_catagolue(&census);
}

fn loaded(pattern: &str) -> Universe {
    gol::load(pattern, &gol::Reader::new())
        .unwrap()
        .file
        .universe
}

fn of_patterns(patterns: &[&str], rule: &str) -> Census {
    let soups = patterns
        .iter()
        .map(|pattern| loaded(pattern).pattern().clone());
    taken(
        Census::from_patterns(soups)
            .unwrap()
            .with_rule(rule.parse().unwrap()),
        1,
    )
}

#[test]
fn a_soup_that_grows_is_counted_without_what_it_has_made() {
    const BLOCK_LAYER: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
    for number in [95_146, 190_306] {
        let soup = Census::from_root("k_test", Symmetry::default(), number + 1);
        let census = taken(
            soup.with_shard(Shard::new(number as u32, 1 << 20).unwrap()),
            1,
        );
        assert_eq!(
            (census.count(BLOCK_LAYER), census.samples(BLOCK_LAYER)),
            (1, &[number][..])
        );
        assert!(
            census.count("xs4_33") < 100,
            "it lays one every 36 generations"
        );
    }
    // What stands far from its path is counted.
    let control = &Control::new();
    let mut beside = Universe::default();
    for (name, x, y) in [
        ("block-laying-switch-engine", 0, 0),
        ("pulsar", 400, -400),
        ("mango", -400, 400),
    ] {
        beside = beside
            .union(&loaded(name).placed_at(x, y, control).unwrap(), control)
            .unwrap();
    }
    let census = taken(
        Census::from_patterns([beside.pattern().clone()]).unwrap(),
        1,
    );
    let codes = [
        BLOCK_LAYER,
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xs8_69ic",
    ];
    assert_eq!(codes.map(|code| census.count(code)), [1; 3]);
    // The Life Lexicon's line of 39 cells makes two.
    assert_eq!(
        of_patterns(&["8ob5o3b3o6b7ob5o!"], "Life").count(BLOCK_LAYER),
        2
    );
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn a_gun_is_counted_without_its_gliders() {
    let gun = of_patterns(&["gosper-gun"], "Life");
    assert_eq!(
        findings(&gun),
        [("yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03", 1, &[0][..])]
    );
}

#[test]
fn other_growth_has_a_code_for_how_fast_it_is() {
    assert_eq!(
        findings(&of_patterns(&["o!"], "B12345678/S012345678")),
        [("zz_QUADRATIC", 1, &[0][..])]
    );
    assert_eq!(
        findings(&of_patterns(&["2b3o$bo2bo$o3bo$o2bo$3o!"], "HighLife")),
        [("zz_REPLICATOR", 1, &[0][..])]
    );
}

#[test]
fn long_lived_and_large_soups_have_their_published_records_and_codes() {
    let iwona = "14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!";
    let census = of_patterns(
        &[
            "diehard",
            "acorn",
            "block",
            iwona,
            "r-pentomino",
            "glider",
            "3o$bo!",
        ],
        "Life",
    );
    let figures = |records: &[Record]| {
        Vec::from_iter(
            records
                .iter()
                .map(|one| (one.soup, one.lifespan, one.population)),
        )
    };
    let [iwona_figures, acorn, r_pentomino] = [(3, 28_786, 3091), (1, 5206, 633), (4, 1103, 116)];
    assert_eq!(
        figures(census.longest_lived())[..4],
        [iwona_figures, acorn, r_pentomino, (0, 130, 0)]
    );
    assert_eq!(
        figures(census.largest()),
        [iwona_figures, acorn, r_pentomino, (6, 9, 12), (5, 0, 5)]
    );
    assert_eq!(
        Vec::from_iter(census.notable()),
        [("megasized_30h", 1), ("methuselah_28k", 1)]
    );
    assert_eq!(
        census.recipe(census.samples("methuselah_28k")[0]),
        Some(Recipe::Rle(iwona.into()))
    );
    // A glider that takes 600 generations to reach a block, and takes it away.
    let messless = of_patterns(&["bo$2bo$3o150$153b2o$153b2o!"], "Life");
    assert_eq!(
        (
            Vec::from_iter(messless.notable()),
            messless.objects().count()
        ),
        (vec![("messless_6h", 1)], 0)
    );
}

#[test]
fn given_soups_go_on_only_from_the_same_ones() {
    let soups = |seeds: &[u64]| {
        let soup = |&seed| {
            Soup::new(12, 70)
                .with_seed(seed)
                .to_pattern(&Control::new())
                .unwrap()
        };
        Census::from_patterns(seeds.iter().map(soup)).unwrap()
    };
    let saved = || Census::from_json(taken(soups(&[1, 2]), 1).to_json()).unwrap();
    let mut longer = soups(&[1, 2, 3]);
    longer.resume_from(saved()).unwrap();
    assert_eq!(taken(longer, 2), taken(soups(&[1, 2, 3]), 1));
    assert!(matches!(
        soups(&[2, 1, 3]).resume_from(saved()),
        Err(CensusError::Mismatch { .. })
    ));
    assert!(
        Census::from_json(soups(&[1]).to_json())
            .unwrap()
            .run(&Control::new())
            .is_err()
    );
    let too_large = Census::from_patterns([
        Default::default(),
        Soup::new(300, 300).to_pattern(&Control::new()).unwrap(),
    ]);
    assert!(matches!(
        too_large,
        Err(CensusError::SoupTooLarge { number: 1, .. })
    ));
}
