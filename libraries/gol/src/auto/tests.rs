//! Tests when the `auto` backend switches between backends. The backends here are fakes, whose
//! only work is to advance a fake clock.
//!
//! A backend with [`Cost::Stepping`] is chosen by its estimated cost. A backend with
//! [`Cost::Unknown`], such as HashLife, is given trial runs. It keeps the pattern for as long as it
//! is the faster one.

use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gol_core::{BigUint, Control, Engine, Error, Soup, Universe};

use super::AutoEngine;
use super::candidates::{Candidate, Cost, MeasuredEngine, Statistics, with_statistics};
use super::part_skipper::PartSkipper;

thread_local! {
    /// The fake clock. Each test has its own, because it has its own thread.
    static CLOCK_SECONDS: Cell<f64> = const { Cell::new(0.0) };
}

/// The length of every run.
const GENERATIONS: u64 = 100_000;

// These are the seconds that a fake engine takes for one generation. At the normal speed, a whole
// run takes ten seconds.
const FAST: f64 = 1e-6;
const NORMAL: f64 = 1e-4;
const SLOW: f64 = 1e-3;
const VERY_SLOW: f64 = 1e-2;
/// In place of a time, this makes a fake engine fail with a size limit.
const FAILS: f64 = f64::INFINITY;

/// An engine that counts generations, and leaves the cells as they are.
struct FakeEngine {
    universe: Universe,
    /// How long the engine takes to advance from a given generation to the next.
    seconds_at: fn(u64) -> f64,
    /// How many awake (changing) tiles the engine reports at a given generation.
    awake_tiles_at: fn(u64) -> f64,
}

impl FakeEngine {
    fn current_generation(&self) -> u64 {
        u64::try_from(self.universe.generation()).unwrap()
    }
}

impl Engine for FakeEngine {
    fn load(&mut self, universe: &Universe, _: &Control) -> Result<(), Error> {
        self.universe = universe.clone();
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let start = self.current_generation();
        let end = start + u64::try_from(generations).unwrap();
        for generation in start..end {
            control.check_cancelled()?;
            let seconds = (self.seconds_at)(generation);
            if seconds == FAILS {
                return Err(Error::SizeLimit(format!("no further than {generation}")));
            }
            CLOCK_SECONDS.set(CLOCK_SECONDS.get() + seconds);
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

/// A fake engine that always reports one awake tile.
fn fake_engine(seconds_at: fn(u64) -> f64) -> Box<dyn MeasuredEngine> {
    fake_engine_with_tiles(seconds_at, |_| 1.0)
}

fn fake_engine_with_tiles(
    seconds_at: fn(u64) -> f64,
    awake_tiles_at: fn(u64) -> f64,
) -> Box<dyn MeasuredEngine> {
    let engine = FakeEngine {
        universe: Universe::default(),
        seconds_at,
        awake_tiles_at,
    };
    with_statistics(engine, |engine| Statistics {
        awake_tiles: Some((engine.awake_tiles_at)(engine.current_generation())),
        cache_bytes: None,
    })
}

const fn candidate(
    name: &'static str,
    cost: Cost,
    new_engine: fn() -> Box<dyn MeasuredEngine>,
) -> Candidate {
    Candidate {
        name,
        can_run: |_| true,
        cost,
        reason: "it is a test",
        new_engine,
    }
}

const UNIT_COST: Cost = Cost::Stepping(|_| 1.0);
const COST_PER_AWAKE_TILE: Cost = Cost::Stepping(|workload| workload.awake_tiles);

const STEPPING_BACKEND: Candidate = candidate("stepper", UNIT_COST, || fake_engine(|_| NORMAL));
const FAST_BACKEND: Candidate = candidate("fast", Cost::Unknown, || fake_engine(|_| FAST));
const SLOW_BACKEND: Candidate = candidate("slow", Cost::Unknown, || fake_engine(|_| SLOW));

/// What happened in a run.
struct RunReport {
    /// The backends that had the pattern, in order.
    backends: Vec<&'static str>,
    /// The generation at which each of `backends` took over.
    switch_generations: Vec<u64>,
    /// The time that the run took on the fake clock.
    seconds: f64,
    result: Result<(), Error>,
    engine: AutoEngine,
}

/// Runs `seed` for [`GENERATIONS`], in one call of `advance`.
fn run(candidates: &'static [Candidate], seed: Universe) -> RunReport {
    run_in_calls(candidates, seed, GENERATIONS)
}

/// Runs `seed` for [`GENERATIONS`], or until the first error.
fn run_in_calls(
    candidates: &'static [Candidate],
    seed: Universe,
    generations_per_call: u64,
) -> RunReport {
    CLOCK_SECONDS.set(0.0);
    let switches = Arc::new(Mutex::new(Vec::new()));
    let observed_switches = Arc::clone(&switches);
    let mut engine = AutoEngine::new()
        .with_clock(|| Duration::from_secs_f64(CLOCK_SECONDS.get()))
        .with_observer(move |switch| observed_switches.lock().unwrap().push(switch.clone()));
    engine.config.candidates = candidates;
    engine.load(&seed, &Control::new()).unwrap();
    // The search for parts uses real engines, which do not advance the fake clock.
    engine.part_skipper = PartSkipper::disabled();

    let mut result = Ok(());
    for _ in 0..GENERATIONS / generations_per_call {
        result = engine.advance(&generations_per_call.into(), &Control::new());
        if result.is_err() {
            break;
        }
    }
    assert!(result.is_err() || engine.generation() == GENERATIONS.into());

    let switches = switches.lock().unwrap();
    RunReport {
        backends: switches.iter().map(|switch| switch.backend).collect(),
        switch_generations: switches
            .iter()
            .map(|switch| u64::try_from(&switch.generation).unwrap())
            .collect(),
        seconds: CLOCK_SECONDS.get(),
        result,
        engine,
    }
}

fn random_pattern(width: u32, height: u32) -> Universe {
    let soup = Soup::new(width, height);
    Universe::new(soup.to_pattern(&Control::new()).unwrap())
}

fn small_seed() -> Universe {
    random_pattern(64, 64)
}

#[test]
fn a_faster_backend_gets_the_pattern_early_and_keeps_it() {
    const TABLE: &[Candidate] = &[STEPPING_BACKEND, FAST_BACKEND];
    for generations_per_call in [GENERATIONS, 1] {
        let report = run_in_calls(TABLE, small_seed(), generations_per_call);
        assert_eq!(report.backends, ["stepper", "fast"]);
        // The fast backend alone would take 0.1 seconds.
        assert!(report.seconds < 0.2, "{}", report.seconds);
    }
}

#[test]
fn a_slower_backend_is_tried_a_few_times_and_adds_under_a_quarter_to_the_time() {
    let report = run(&[STEPPING_BACKEND, SLOW_BACKEND], small_seed());
    let switch_count = report.backends.len();
    assert!((3..20).contains(&switch_count), "{:?}", report.backends);
    assert_eq!(report.backends.last(), Some(&"stepper"));
    // The stepping backend alone would take 10 seconds.
    assert!(report.seconds < 12.5, "{}", report.seconds);
}

#[test]
fn a_backend_that_is_slow_until_it_has_warmed_up_is_given_the_time() {
    const WARMING: Candidate = candidate("warming", Cost::Unknown, || {
        fake_engine(|generation| if generation < 2000 { SLOW } else { FAST })
    });
    let report = run(&[STEPPING_BACKEND, WARMING], small_seed());
    assert_eq!(report.backends.last(), Some(&"warming"));
    // The warming backend alone would take 2.1 seconds, and the stepping backend 10.
    assert!(report.seconds < 3.0, "{}", report.seconds);
}

#[test]
fn a_backend_that_stops_being_faster_gives_the_pattern_back() {
    const SLOWING: Candidate = candidate("slowing", Cost::Unknown, || {
        fake_engine(|generation| if generation < 50_000 { FAST } else { VERY_SLOW })
    });
    let report = run(&[STEPPING_BACKEND, SLOWING], small_seed());
    assert_eq!(report.backends[..3], ["stepper", "slowing", "stepper"]);
    // The backend slows down at generation 50,000. It must lose the pattern within a second, which
    // is 100 of its slow generations.
    let given_back_at = report.switch_generations[2];
    assert!((50_000..50_100).contains(&given_back_at), "{given_back_at}");
}

#[test]
fn a_pattern_that_is_dying_down_loses_less_time_to_trials_than_a_steady_one() {
    const DYING_DOWN: Candidate = candidate("stepper", UNIT_COST, || {
        let ever_fewer_awake_tiles = |generation: u64| 1e6 / (generation + 1) as f64;
        fake_engine_with_tiles(|_| NORMAL, ever_fewer_awake_tiles)
    });
    // The stepping backend alone would take 10 seconds.
    let dying_down = run(&[DYING_DOWN, SLOW_BACKEND], small_seed());
    assert!(dying_down.seconds < 10.4, "{}", dying_down.seconds);
    let steady = run(&[STEPPING_BACKEND, SLOW_BACKEND], small_seed());
    assert!(steady.seconds > 10.8, "{}", steady.seconds);
}

#[test]
fn the_pattern_follows_the_cheapest_stepping_backend_there_and_back() {
    fn busy_in_the_middle() -> Box<dyn MeasuredEngine> {
        let awake_tiles_at = |generation| match generation {
            20_000..50_000 => 1000.0,
            _ => 1.0,
        };
        fake_engine_with_tiles(|_| NORMAL, awake_tiles_at)
    }
    const TABLE: &[Candidate] = &[
        candidate("sparse", COST_PER_AWAKE_TILE, busy_in_the_middle),
        candidate("flat", Cost::Stepping(|_| 500.0), busy_in_the_middle),
    ];
    let report = run(TABLE, small_seed());
    assert_eq!(report.backends, ["sparse", "flat", "sparse"]);
    // The cheaper backend changes at generations 20,000 and 50,000. A change may be noticed late,
    // by up to a quarter of the time since the last switch. That is
    // about 5,000 generations for the first change, and 7,500 for the second.
    assert!((20_000..25_100).contains(&report.switch_generations[1]));
    assert!((50_000..57_600).contains(&report.switch_generations[2]));
}

#[test]
fn a_stepping_backend_that_is_only_a_little_cheaper_is_not_worth_a_switch() {
    const COSTS_110: Candidate = candidate("first", COST_PER_AWAKE_TILE, || {
        fake_engine_with_tiles(|_| NORMAL, |_| 110.0)
    });
    const COSTS_100: Candidate = candidate("second", Cost::Stepping(|_| 100.0), || {
        fake_engine(|_| NORMAL)
    });
    let report = run(&[COSTS_110, COSTS_100], small_seed());
    assert_eq!(report.backends, ["first"]);
}

#[test]
fn a_backend_that_is_added_to_the_table_is_tried_if_it_can_run_the_pattern() {
    const TINY_COST: Cost = Cost::Stepping(|_| 0.01);
    const UNSUITABLE: Candidate = Candidate {
        can_run: |_| false,
        ..candidate("unsuitable", TINY_COST, || fake_engine(|_| FAST))
    };
    const NEW: Candidate = candidate("new", Cost::Unknown, || fake_engine(|_| FAST));
    const TABLE: &[Candidate] = &[STEPPING_BACKEND, UNSUITABLE, SLOW_BACKEND, NEW];
    let report = run(TABLE, small_seed());
    assert_eq!(report.backends, ["stepper", "slow", "stepper", "new"]);
}

/// The width of 300 blocks of 64x64 cells. A seed counts as large if it has more than 256 blocks.
const LARGE_WIDTH: u32 = 64 * 300;

#[test]
fn a_large_seed_of_repeated_parts_starts_with_a_trial() {
    let line = Universe::new("O".repeat(LARGE_WIDTH as usize).parse().unwrap());
    let report = run(&[STEPPING_BACKEND, FAST_BACKEND], line);
    assert_eq!(report.backends, ["fast"]);
}

#[test]
fn a_large_random_seed_starts_with_a_trial_only_under_a_rule_for_machines() {
    // WireWorld is a rule for building circuits, whose small parts repeat, so HashLife suits it.
    let soup = random_pattern(LARGE_WIDTH, 2);
    for (rule, first_backend) in [
        ("WireWorld", "fast"),
        ("LifeHistory", "stepper"),
        ("B3/S23", "stepper"),
    ] {
        let seed = soup.clone().with_rule(rule.parse().unwrap()).unwrap();
        let report = run(&[STEPPING_BACKEND, FAST_BACKEND], seed);
        assert_eq!(report.backends[0], first_backend);
    }
}

#[test]
fn after_a_limit_each_affordable_backend_is_tried_and_then_the_error_is_returned() {
    const FAILS_AT_5: Candidate = candidate("first", UNIT_COST, || {
        fake_engine(|generation| if generation < 5 { FAST } else { FAILS })
    });
    const TOO_COSTLY: Candidate = candidate("too costly", Cost::Stepping(|_| 100.0), || {
        fake_engine(|_| FAST)
    });
    const FAILS_AT_9: Candidate = candidate("second", Cost::Stepping(|_| 2.0), || {
        fake_engine(|generation| if generation < 9 { FAST } else { FAILS })
    });
    let report = run(&[FAILS_AT_5, TOO_COSTLY, FAILS_AT_9], small_seed());
    assert_eq!(report.backends, ["first", "second"]);
    assert_eq!(report.switch_generations, [0, 5]);
    assert_eq!(report.result.unwrap_err().to_string(), "no further than 9");
    assert_eq!(
        report.engine.snapshot(&Control::new()).unwrap(),
        small_seed().with_generation(9u32)
    );
}
