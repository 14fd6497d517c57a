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

    /// Runs the case in calls of random lengths. One call in five is a plain `advance`.
    fn check_on(&self, mut engine: impl Engine, random: &mut Rng) {
        let control = &Control::new().with_threads(2);
        engine.load(&self.seed, control).unwrap();
        let last_generation = self.populations.len() - 1;
        let mut generation = 0;
        while generation < last_generation {
            let length = random_call_length(random).min(last_generation - generation);
            if one_time_in(5, random) {
                engine.advance(&length.into(), control).unwrap();
            } else {
                let mut counted = Vec::new();
                engine
                    .advance_counting(length as u64, &mut counted, control)
                    .unwrap();
                let expected = &self.populations[generation + 1..=generation + length];
                let rule = self.seed.rule_string();
                assert_eq!(counted, expected, "{rule} from {generation}");
            }
            generation += length;
        }
    }

    fn check_on_tile_dense_and_auto(&self, random: &mut Rng) {
        self.check_on(TileEngine::new(), random);
        self.check_on(DenseEngine::new(), random);
        self.check_on(AutoEngine::new(), random);
    }
}

/// A length from 1 to 300. Short lengths are the most common.
fn random_call_length(random: &mut Rng) -> usize {
    const MAX_LENGTHS: [usize; 3] = [3, 30, 300];
    let max_length = random.choice(MAX_LENGTHS).unwrap();
    random.usize(1..=max_length)
}

#[test]
fn the_random_calls_have_short_medium_and_long_lengths() {
    let random = &mut Rng::with_seed(1);
    let lengths: Vec<usize> = iter::repeat_with(|| random_call_length(random))
        .take(1000)
        .collect();
    for range in [1..=1, 2..=10, 11..=20, 21..=200, 201..=300] {
        let is_covered = lengths.iter().any(|length| range.contains(length));
        assert!(is_covered, "no length is in {range:?}");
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

/// The diehard vanishes after 130 generations. HashLife is slow on random cells, so this is the
/// only pattern that it is given.
#[test]
fn every_generation_is_counted_after_the_pattern_has_died() {
    let random = &mut Rng::with_seed(4);
    let diehard = Case::new(built_in("diehard"), 600);
    diehard.check_on_tile_dense_and_auto(random);
    diehard.check_on(HashLifeEngine::new(), random);
}
