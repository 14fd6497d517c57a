//! Tests [`Engine::advance_counting`], which lists the population of every generation that it runs.
//! The fast engines advance several generations in one step, and must still count each of them.

use std::iter;

use fastrand::Rng;
use gol::engines::{AutoEngine, DenseEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, Control, Engine, Soup, Universe};

use crate::support::{built_in, empty_universe, history_of, one_time_in, random_soup};

/// A starting pattern, or *seed*, and the populations that an engine should report for it.
struct Case {
    seed: Universe,
    /// The population of the seed, and then of each generation up to the end of the run.
    populations: Vec<BigUint>,
}

impl Case {
    fn new(seed: Universe, generations: usize) -> Self {
        let populations = history_of(&seed, generations)
            .iter()
            .map(|universe| universe.pattern().population())
            .collect();
        Self { seed, populations }
    }

    /// Runs the case, with a random number of generations in each call. One call in five is a plain
    /// `advance`.
    fn check_on(&self, mut engine: impl Engine, random: &mut Rng) {
        let control = &Control::new().with_threads(2);
        engine.load(&self.seed, control).unwrap();
        let last_generation = self.populations.len() - 1;
        let mut generation = 0;
        while generation < last_generation {
            let step_size = random_step_size(random).min(last_generation - generation);
            if one_time_in(5, random) {
                engine.advance(&step_size.into(), control).unwrap();
            } else {
                let mut counted = Vec::new();
                engine
                    .advance_counting(step_size as u64, &mut counted, control)
                    .unwrap();
                let expected = &self.populations[generation + 1..=generation + step_size];
                let rule = self.seed.rule_string();
                assert_eq!(counted, expected, "{rule} from {generation}");
            }
            generation += step_size;
        }
    }

    fn check_on_tile_dense_and_auto(&self, random: &mut Rng) {
        self.check_on(TileEngine::new(), random);
        self.check_on(DenseEngine::new(), random);
        self.check_on(AutoEngine::new(), random);
    }
}

/// A number of generations from 1 to 300. Small numbers are the most common.
fn random_step_size(random: &mut Rng) -> usize {
    const MAX_STEP_SIZES: [usize; 3] = [3, 30, 300];
    let max_step_size = random.choice(MAX_STEP_SIZES).unwrap();
    random.usize(1..=max_step_size)
}

#[test]
fn the_random_step_sizes_include_small_medium_and_large_ones() {
    let random = &mut Rng::with_seed(1);
    let step_sizes: Vec<usize> = iter::repeat_with(|| random_step_size(random))
        .take(1000)
        .collect();
    for range in [1..=1, 2..=10, 11..=20, 21..=200, 201..=300] {
        let is_covered = step_sizes.iter().any(|size| range.contains(size));
        assert!(is_covered, "no step size is in {range:?}");
    }
}

#[test]
fn every_generation_of_a_small_soup_is_counted_under_any_rule_and_on_any_grid() {
    // A colon adds a bounded grid: `T` is a torus, `P` a plane with dead edges, `K` a Klein bottle.
    const RULES: [&str; 6] = [
        "B3/S23",
        "B3/S23:T170,131",
        "B36/S23:P99,150",
        "B013468/S02:T100,100",
        "B3/S2-i34q",
        "B3/S23:K100*,100",
    ];

    let random = &mut Rng::with_seed(2);
    for rule in RULES.repeat(2) {
        let radius = random.i64(8..45);
        let soup = random_soup(&empty_universe(rule), radius, random);
        Case::new(soup, 900).check_on_tile_dense_and_auto(random);
    }
}

#[test]
fn every_generation_of_a_large_soup_is_counted() {
    let random = &mut Rng::with_seed(3);
    let soup = Soup::new(1100, 1100).to_pattern(&Control::new()).unwrap();
    Case::new(Universe::new(soup), 40).check_on_tile_dense_and_auto(random);
}

#[test]
fn hashlife_counts_every_generation_under_each_kind_of_rule() {
    // HashLife cannot count ahead on the torus, so there it takes one generation at a time.
    const RULES: [&str; 6] = [
        "B3/S23",
        "B3/S2-i34q",
        "23/3/3",
        "WireWorld",
        "B013468/S02",
        "B3/S23:T70,51",
    ];

    let random = &mut Rng::with_seed(5);
    for rule in RULES {
        let soup = random_soup(&empty_universe(rule), 12, random);
        Case::new(soup, 900).check_on(HashLifeEngine::new(), random);
    }
}

#[test]
fn hashlife_counts_in_long_leaps_and_under_a_limit_that_makes_it_collect_garbage() {
    let gun = Case::new(built_in("gosper-gun"), 2500);
    for memory_limit in [1 << 30, 200 << 10] {
        let control = &Control::new().with_memory_limit(memory_limit);
        let mut engine = HashLifeEngine::new();
        engine.load(&gun.seed, control).unwrap();
        let mut counted = Vec::new();
        engine
            .advance_counting(2500, &mut counted, control)
            .unwrap();
        assert_eq!(counted, gun.populations[1..]);
    }
}

/// The diehard vanishes after 130 generations.
#[test]
fn every_generation_is_counted_after_the_pattern_has_died() {
    let random = &mut Rng::with_seed(4);
    let diehard = Case::new(built_in("diehard"), 600);
    diehard.check_on_tile_dense_and_auto(random);
    diehard.check_on(HashLifeEngine::new(), random);
}
