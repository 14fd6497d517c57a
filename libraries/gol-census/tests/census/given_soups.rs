//! Tests of censuses whose soups are given by the caller, which lets known patterns be used.
//!
//! Such a soup's id is its position in the list, counting from 0.

use gol::{Control, Pattern, Reader, Soup, Universe};
use gol_census::{Census, CensusError, Recipe, Record};

use crate::{BLOCK_LAYING_SWITCH_ENGINE, Finding, findings, finished, finished_on_threads};

/// Loads a pattern that is given by its name, or as run-length encoded text.
fn load(name_or_rle: &str) -> Universe {
    let loaded = gol::load(name_or_rle, &Reader::new()).unwrap();
    loaded.file.universe
}

/// A finished census, whose soups are these patterns.
fn census_of(patterns: &[&str], rule: &str) -> Census {
    let soups = patterns.iter().map(|text| load(text).pattern().clone());
    let census = Census::from_patterns(soups).unwrap();
    finished(census.with_rule(rule.parse().unwrap()))
}

/// Asserts that a census of one pattern finds just one object.
fn assert_is_one_object(pattern: &str, rule: &str, apgcode: &str) {
    let expected = Finding {
        apgcode,
        count: 1,
        samples: &[0],
    };
    assert_eq!(findings(&census_of(&[pattern], rule)), [expected]);
}

#[test]
fn objects_far_from_the_path_of_a_growing_pattern_are_counted() {
    const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    const MANGO: &str = "xs8_69ic";
    let control = &Control::new();
    let mut soup = Universe::default();
    for (name, x, y) in [
        ("block-laying-switch-engine", 0, 0),
        ("pulsar", 400, -400),
        ("mango", -400, 400),
    ] {
        let object = load(name).placed_at(x, y, control).unwrap();
        soup = soup.union(&object, control).unwrap();
    }

    let census = finished(Census::from_patterns([soup.pattern().clone()]).unwrap());
    assert_eq!(census.count(BLOCK_LAYING_SWITCH_ENGINE), 1);
    assert_eq!(census.count(PULSAR), 1);
    assert_eq!(census.count(MANGO), 1);
}

#[test]
fn two_growing_patterns_from_one_soup_are_both_counted() {
    // This line, 39 cells long, is from the Life Lexicon.
    let census = census_of(&["8ob5o3b3o6b7ob5o!"], "Life");
    assert_eq!(census.count(BLOCK_LAYING_SWITCH_ENGINE), 2);
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn a_gun_is_counted_without_its_gliders() {
    let apgcode = "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03";
    assert_is_one_object("gosper-gun", "Life", apgcode);
}

#[test]
fn growth_that_is_not_linear_has_a_code_for_how_fast_it_is() {
    let one_cell = "o!";
    let replicator = "2b3o$bo2bo$o3bo$o2bo$3o!";
    assert_is_one_object(one_cell, "B12345678/S012345678", "zz_QUADRATIC");
    assert_is_one_object(replicator, "HighLife", "zz_REPLICATOR");
}

/// The fields of a [`Record`]. A test cannot make a `Record` itself, because it is non-exhaustive.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Figures {
    soup: u64,
    lifespan: u64,
    population: u64,
}

impl Figures {
    fn new(soup: u64, lifespan: u64, population: u64) -> Self {
        Self {
            soup,
            lifespan,
            population,
        }
    }

    fn of_records(records: &[Record]) -> Vec<Self> {
        records
            .iter()
            .map(|record| Self::new(record.soup, record.lifespan, record.population))
            .collect()
    }
}

#[test]
fn long_lived_and_large_soups_have_their_published_records_and_codes() {
    const IWONA: &str = "14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!";
    const T_TETROMINO: &str = "3o$bo!";
    let soups = [
        "diehard",
        "acorn",
        "block",
        IWONA,
        "r-pentomino",
        "glider",
        T_TETROMINO,
    ];
    let census = census_of(&soups, "Life");

    // Each has its position in `soups`, its lifespan, and its final population.
    let diehard = Figures::new(0, 130, 0);
    let acorn = Figures::new(1, 5206, 633);
    let iwona = Figures::new(3, 28_786, 3091);
    let r_pentomino = Figures::new(4, 1103, 116);
    let glider = Figures::new(5, 0, 5);
    let t_tetromino = Figures::new(6, 9, 12);

    let longest_lived = Figures::of_records(census.longest_lived());
    let largest = Figures::of_records(census.largest());
    assert_eq!(longest_lived[..4], [iwona, acorn, r_pentomino, diehard]);
    assert_eq!(largest, [iwona, acorn, r_pentomino, t_tetromino, glider]);

    // Iwona earns both codes: over 3,000 cells (`30h`), and over 28,000 generations (`28k`).
    let notable: Vec<_> = census.notable().collect();
    assert_eq!(notable, [("megasized_30h", 1), ("methuselah_28k", 1)]);
    let methuselah = census.samples("methuselah_28k")[0];
    assert_eq!(census.recipe(methuselah), Some(Recipe::Rle(IWONA.into())));
}

#[test]
fn a_soup_that_dies_out_late_is_notable() {
    // The glider takes 600 generations (`6h`) to reach the block, and then both vanish.
    let glider_and_distant_block = "bo$2bo$3o150$153b2o$153b2o!";
    let census = census_of(&[glider_and_distant_block], "Life");
    let notable: Vec<_> = census.notable().collect();
    assert_eq!(notable, [("messless_6h", 1)]);
    assert_eq!(census.objects().count(), 0);
}

/// A census that is given one random soup for each seed, with none run yet.
fn random_soups(seeds: &[u64]) -> Census {
    let soups = seeds.iter().map(|&seed| {
        let soup = Soup::new(12, 70).with_seed(seed);
        soup.to_pattern(&Control::new()).unwrap()
    });
    Census::from_patterns(soups).unwrap()
}

fn saved_and_opened(census: &Census) -> Census {
    Census::from_json(census.to_json()).unwrap()
}

#[test]
fn a_census_resumes_only_with_a_list_that_starts_with_the_same_soups() {
    let earlier = saved_and_opened(&finished(random_soups(&[1, 2])));

    let mut extended = random_soups(&[1, 2, 3]);
    extended.resume_from(earlier.clone()).unwrap();
    let uninterrupted = finished(random_soups(&[1, 2, 3]));
    assert_eq!(finished_on_threads(extended, 2), uninterrupted);

    let mut reordered = random_soups(&[2, 1, 3]);
    let result = reordered.resume_from(earlier);
    assert!(matches!(result, Err(CensusError::Mismatch { .. })));
}

#[test]
fn a_census_from_a_file_cannot_run_because_it_lacks_the_soups() {
    let mut census = saved_and_opened(&random_soups(&[1]));
    assert!(census.run(&Control::new()).is_err());
}

#[test]
fn a_soup_that_is_too_large_is_refused_and_the_error_gives_its_number() {
    // This soup has about 45,000 cells, and the limit is 20,000.
    let too_large = Soup::new(300, 300).to_pattern(&Control::new()).unwrap();
    let result = Census::from_patterns([Pattern::default(), too_large]);
    assert!(matches!(
        result,
        Err(CensusError::SoupTooLarge { number: 1, .. })
    ));
}
