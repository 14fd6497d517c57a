//! Tests of the hand-overs, on made-up backends whose work takes time on a fake clock.

use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gol_core::{BigUint, Control, Engine, Error, Soup, Universe};

use super::AutoEngine;
use super::candidates::{Candidate, Cost, Readings, measured};

thread_local! {
    static SECONDS: Cell<f64> = const { Cell::new(0.0) };
}

/// Leaves the cells as they are. It takes as long over each generation as `seconds_at` says, and
/// meets a limit at one for which that is infinite.
struct Fake {
    universe: Universe,
    seconds_at: fn(u64) -> f64,
}

impl Engine for Fake {
    fn load(&mut self, universe: &Universe, _: &Control) -> Result<(), Error> {
        self.universe = universe.clone();
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let start = u64::try_from(self.universe.generation()).unwrap();
        for generation in start..start + u64::try_from(generations).unwrap() {
            control.check_cancelled()?;
            let seconds = (self.seconds_at)(generation);
            if seconds.is_infinite() {
                return Err(Error::SizeLimit(format!("no further than {generation}")));
            }
            SECONDS.set(SECONDS.get() + seconds);
            self.universe = self.universe.clone().with_generation(generation + 1);
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.universe.generation().clone()
    }

    fn snapshot(&self, _: &Control) -> Result<Universe, Error> {
        Ok(self.universe.clone())
    }
}

macro_rules! fake {
    ($name:literal, $cost:expr, $seconds_at:expr) => {
        fake!($name, $cost, $seconds_at, |_| Some(1.0))
    };
    ($name:literal, $cost:expr, $seconds_at:expr, $awake_tiles_at:expr) => {
        Candidate {
            name: $name,
            runs: |_| true,
            cost: $cost,
            suits: "it is a test",
            new: || {
                measured(
                    Fake {
                        universe: Universe::default(),
                        seconds_at: $seconds_at,
                    },
                    |fake| {
                        let awake_tiles_at: fn(u64) -> Option<f64> = $awake_tiles_at;
                        Readings {
                            awake_tiles: awake_tiles_at(fake.generation().try_into().unwrap()),
                            remembered_bytes: None,
                        }
                    },
                )
            },
        }
    };
}

const GENERATIONS: u64 = 100_000;
/// It takes ten seconds over the whole run.
const STEPPER: Candidate = fake!("stepper", Cost::Stepping(|_| 1.0), |_| 1e-4);

struct Outcome {
    /// Each backend in turn, after the generation at which it took over.
    turns: Vec<(u64, &'static str)>,
    seconds: f64,
    result: Result<(), Error>,
    engine: AutoEngine,
}

impl Outcome {
    fn names(&self) -> Vec<&str> {
        self.turns.iter().map(|&(_, name)| name).collect()
    }
}

/// Runs in calls of `generations_per_call`.
fn run(candidates: &'static [Candidate], seed: Universe, generations_per_call: u64) -> Outcome {
    SECONDS.set(0.0);
    let turns = Arc::new(Mutex::new(Vec::new()));
    let heard = turns.clone();
    let mut engine = AutoEngine::new()
        .with_clock(|| Duration::from_secs_f64(SECONDS.get()))
        .with_observer(move |switch| {
            heard
                .lock()
                .unwrap()
                .push((u64::try_from(&switch.generation).unwrap(), switch.backend));
        });
    engine.setup.candidates = candidates;
    engine.load(&seed, &Control::new()).unwrap();
    let mut calls = 0..GENERATIONS / generations_per_call;
    let result =
        calls.try_for_each(|_| engine.advance(&generations_per_call.into(), &Control::new()));
    assert!(result.is_err() || engine.generation() == GENERATIONS.into());
    Outcome {
        turns: turns.lock().unwrap().clone(),
        seconds: SECONDS.get(),
        result,
        engine,
    }
}

fn small_seed() -> Universe {
    Universe::new(Soup::new(64, 64).to_pattern(&Control::new()).unwrap())
}

#[test]
fn a_faster_backend_gets_the_pattern_early_and_keeps_it() {
    for generations_per_call in [GENERATIONS, 1] {
        let outcome = run(
            &[STEPPER, fake!("fast", Cost::Unknown, |_| 1e-6)],
            small_seed(),
            generations_per_call,
        );
        assert_eq!(outcome.names(), ["stepper", "fast"]);
        assert!(outcome.seconds < 0.2, "{}", outcome.seconds);
    }
}

#[test]
fn a_slower_backend_is_tried_a_few_times_and_loses_a_bounded_share() {
    let outcome = run(
        &[STEPPER, fake!("slow", Cost::Unknown, |_| 1e-3)],
        small_seed(),
        GENERATIONS,
    );
    assert!(
        (3..20).contains(&outcome.turns.len()),
        "{:?}",
        outcome.turns
    );
    assert_eq!(outcome.names().last(), Some(&"stepper"));
    assert!(outcome.seconds < 12.5, "{}", outcome.seconds);
}

#[test]
fn a_backend_that_is_slow_until_it_has_warmed_up_is_given_the_time() {
    const TABLE: &[Candidate] = &[
        STEPPER,
        fake!("warming", Cost::Unknown, |at| if at < 2000 {
            1e-3
        } else {
            1e-6
        }),
    ];
    let outcome = run(TABLE, small_seed(), GENERATIONS);
    assert_eq!(outcome.names().last(), Some(&"warming"));
    assert!(outcome.seconds < 3.0, "{}", outcome.seconds);
}

#[test]
fn a_backend_that_stops_being_faster_gives_the_pattern_back() {
    const TABLE: &[Candidate] = &[
        STEPPER,
        fake!("tiring", Cost::Unknown, |at| if at < 50_000 {
            1e-6
        } else {
            1e-2
        }),
    ];
    let outcome = run(TABLE, small_seed(), GENERATIONS);
    assert_eq!(outcome.names()[..3], ["stepper", "tiring", "stepper"]);
    assert!(
        (50_000..50_100).contains(&outcome.turns[2].0),
        "{:?}",
        outcome.turns
    );
}

#[test]
fn a_cooling_pattern_is_tried_later_than_a_steady_one() {
    const COOLING: Candidate = fake!("stepper", Cost::Stepping(|_| 1.0), |_| 1e-4, |at| Some(
        1e6 / (at + 1) as f64
    ));
    const FAST: Candidate = fake!("fast", Cost::Unknown, |_| 1e-6);
    let first_trial = |table| run(table, small_seed(), GENERATIONS).turns[1].0;
    assert!(first_trial(&[COOLING, FAST]) > 5 * first_trial(&[STEPPER, FAST]));
}

#[test]
fn the_pattern_follows_the_cheapest_stepper_there_and_back() {
    const AWAKE: fn(u64) -> Option<f64> = |at| {
        Some(if (20_000..50_000).contains(&at) {
            1000.0
        } else {
            1.0
        })
    };
    const TABLE: &[Candidate] = &[
        fake!(
            "sparse",
            Cost::Stepping(|workload| workload.awake_tiles),
            |_| 1e-4,
            AWAKE
        ),
        fake!("flat", Cost::Stepping(|_| 500.0), |_| 1e-4, AWAKE),
    ];
    let outcome = run(TABLE, small_seed(), GENERATIONS);
    assert_eq!(outcome.names(), ["sparse", "flat", "sparse"]);
    // A slice is a quarter of the time since the last hand-over.
    assert!(
        (20_000..25_100).contains(&outcome.turns[1].0)
            && (50_000..57_600).contains(&outcome.turns[2].0)
    );
}

#[test]
fn a_stepper_that_is_only_a_little_cheaper_is_not_worth_a_hand_over() {
    const TABLE: &[Candidate] = &[
        fake!(
            "first",
            Cost::Stepping(|workload| workload.awake_tiles),
            |_| 1e-4,
            |_| Some(110.0)
        ),
        fake!("second", Cost::Stepping(|_| 100.0), |_| 1e-4),
    ];
    assert_eq!(run(TABLE, small_seed(), GENERATIONS).names(), ["first"]);
}

#[test]
fn one_more_entry_is_all_that_a_candidate_needs() {
    const TABLE: &[Candidate] = &[
        STEPPER,
        Candidate {
            runs: |_| false,
            ..fake!("unsuitable", Cost::Stepping(|_| 0.01), |_| 1e-9)
        },
        fake!("slow", Cost::Unknown, |_| 1e-3),
        fake!("new", Cost::Unknown, |_| 1e-6),
    ];
    assert_eq!(
        run(TABLE, small_seed(), GENERATIONS).names(),
        ["stepper", "slow", "stepper", "new"]
    );
}

#[test]
fn a_seed_of_repeated_parts_starts_on_trial() {
    let line = Universe::new("O".repeat(64 * 300).parse().unwrap());
    assert_eq!(
        run(
            &[STEPPER, fake!("fast", Cost::Unknown, |_| 1e-6)],
            line,
            GENERATIONS
        )
        .names(),
        ["fast"]
    );
}

#[test]
fn a_large_seed_starts_on_trial_under_a_rule_for_machines() {
    let soup = Universe::new(
        gol_core::Soup::new(64 * 300, 2)
            .to_pattern(&Control::new())
            .unwrap(),
    );
    for (rule, first) in [
        ("WireWorld", "fast"),
        ("LifeHistory", STEPPER.name),
        ("B3/S23", STEPPER.name),
    ] {
        let seed = soup.clone().with_rule(rule.parse().unwrap()).unwrap();
        assert_eq!(
            run(
                &[STEPPER, fake!("fast", Cost::Unknown, |_| 1e-6)],
                seed,
                GENERATIONS
            )
            .names()[0],
            first
        );
    }
}

#[test]
fn a_limit_leads_to_each_other_backend_that_has_a_hope_and_then_to_the_error() {
    const TABLE: &[Candidate] = &[
        fake!("first", Cost::Stepping(|_| 1.0), |at| if at < 5 {
            1e-6
        } else {
            f64::INFINITY
        }),
        fake!("hopeless", Cost::Stepping(|_| 100.0), |_| 1e-6),
        fake!("second", Cost::Stepping(|_| 2.0), |at| if at < 9 {
            1e-6
        } else {
            f64::INFINITY
        }),
    ];
    let outcome = run(TABLE, small_seed(), GENERATIONS);
    assert_eq!(outcome.turns, [(0, "first"), (5, "second")]);
    assert_eq!(outcome.result.unwrap_err().to_string(), "no further than 9");
    assert_eq!(
        outcome.engine.snapshot(&Control::new()).unwrap(),
        small_seed().with_generation(9u32)
    );
}
