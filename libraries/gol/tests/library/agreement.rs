//! Checks that the `tile`, `hashlife` and `auto` backends agree with `dense`, the simplest fast
//! backend, on seeded random patterns, rules and grids.
//!
//! The runs are long enough for spaceships to escape, wrap round the grid and come back. They are
//! cut into calls of random lengths. The calls are cancelled at random, and have memory limits that
//! make HashLife collect garbage in the middle of a step.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use fastrand::Rng;
use gol::engines::{DenseEngine, HashLifeEngine, StatesEngine, TileEngine};
use gol::{CellState, Control, Engine, Error, Pattern, Rule, RuleTable, Soup, Topology, Universe};

use crate::support::{
    Interruptions, advance_with_interruptions, auto_with_fake_clock, built_in, empty_universe,
    one_time_in,
};

/// Rules under which random patterns settle down and send out spaceships. The last three start with
/// `B0`: a cell with no neighbours is born, so empty space comes alive.
const RULES_WITH_SPACESHIPS: [&str; 10] = [
    "B3/S23",
    "B36/S23",
    "B368/S245",
    "B3678/S34678",
    "B3/S2-i34q",
    "B2n3/S23-q",
    "B2-a/S12",
    "B0123478/S01234678",
    "B01245/S0125",
    "B013468/S02",
];

fn random_rule_with_spaceships(random: &mut Rng) -> Rule {
    let rule = random.choice(RULES_WITH_SPACESHIPS).unwrap();
    rule.parse().unwrap()
}

/// One time in three, the rule is a random table in which a quarter of the 3x3 neighbourhoods give
/// an alive cell. Otherwise it has random numbers of neighbours for birth and for survival.
fn random_rule(random: &mut Rng) -> Rule {
    if one_time_in(3, random) {
        return RuleTable::from_fn(|_| CellState::from(one_time_in(4, random))).into();
    }
    let births = random_neighbour_counts(random);
    let survivals = random_neighbour_counts(random);
    format!("B{births}/S{survivals}").parse().unwrap()
}

/// About a third of the digits from 0 to 8.
fn random_neighbour_counts(random: &mut Rng) -> String {
    let mut digits = String::new();
    for digit in '0'..='8' {
        if one_time_in(3, random) {
            digits.push(digit);
        }
    }
    digits
}

/// Any kind of grid. Its finite sides are shorter than `side_limit`.
fn random_topology(random: &mut Rng, side_limit: u32) -> Topology {
    let width = random.u32(20..side_limit);
    let height = random.u32(20..side_limit);
    let shift = random.i32(-30..30);

    // A side of 0 is infinite.
    let tubes = [format!("T0,{height}"), format!("T{width},0")];
    let strips = [format!("P0,{height}"), format!("P{width},0")];
    // `*` marks the pair of edges that is joined with a twist, and `+1` shifts that join by a cell.
    let klein_bottles = [
        format!("K{width}*,{height}"),
        format!("K{width},{height}*+1"),
    ];
    let text = match random.u8(..14) {
        0..3 => String::new(),                // the infinite plane
        3..6 => format!("T{width},{height}"), // a torus
        6..8 => format!("P{width},{height}"), // a plane with dead edges
        8 => random.choice(tubes).unwrap(),
        9 => random.choice(strips).unwrap(),
        10 => format!("T{width}{shift:+},{height}"), // a shifted torus
        11 => random.choice(klein_bottles).unwrap(),
        12 => format!("C{width},{height}"), // a cross-surface
        _ => format!("S{width}"),           // a sphere
    };
    text.parse().unwrap()
}

/// A few spaceships and small soups, which are patches of random cells, anywhere on the grid.
fn random_pattern(random: &mut Rng, topology: Topology) -> Result<Pattern, Error> {
    /// Along an infinite axis, the parts are placed within this range.
    const NEAR_ORIGIN: Range<i64> = -150..150;
    /// A part may start this far outside the grid, and is then clipped.
    const OVERHANG: i64 = 4;

    let control = Control::new();
    let mut pattern = Pattern::default();
    for _ in 0..random.u8(1..5) {
        let part = match random.choice(["glider", "lwss", "soup", "soup"]).unwrap() {
            "soup" => Soup::new(random.u32(4..24), random.u32(4..24))
                .with_seed(random.u64(..))
                .to_pattern(&control)?,
            spaceship => built_in(spaceship).pattern().clone(),
        };
        let x = random.i64(topology.columns().unwrap_or(NEAR_ORIGIN)) - OVERHANG;
        let y = random.i64(topology.rows().unwrap_or(NEAR_ORIGIN)) - OVERHANG;
        pattern = pattern.union(&part.shifted(x, y, &control)?, &control)?;
    }
    topology.clip(&pattern, &control)
}

/// The backends under test.
const BACKENDS: [&str; 3] = ["tile", "hashlife", "auto"];

/// An engine for each of [`BACKENDS`].
fn new_engines(random: &mut Rng) -> [Box<dyn Engine>; 3] {
    // Time passes quickly on this clock, so `auto` changes backend often.
    let time_per_read = Duration::from_micros(random.u64(20..2000));
    [
        Box::new(TileEngine::new()),
        Box::new(HashLifeEngine::new()),
        Box::new(auto_with_fake_clock(time_per_read)),
    ]
}

/// Checks each of `cases`, which are the seeds of the random number generator. A run ends once it
/// is past `max_generations`.
fn check_cases(
    cases: Range<u64>,
    max_generations: u32,
    choose_rule_and_topology: impl Fn(&mut Rng) -> (Rule, Topology),
) -> Result<(), Error> {
    let mut interruptions: [Interruptions; 3] = BACKENDS.map(|_| Interruptions::default());
    for case in cases {
        let random = &mut Rng::with_seed(case);
        let (rule, topology) = choose_rule_and_topology(random);
        // Under a B0 rule, it matters whether the first generation is odd or even.
        let start = Universe::new(random_pattern(random, topology)?)
            .with_rule(rule)?
            .with_generation(random.u8(..2))
            .with_topology(topology)?;
        check_one_case(case, &start, max_generations, random, &mut interruptions)?;
    }
    // Each backend has been cancelled at least once, and has run out of memory at least once.
    assert!(
        interruptions.iter().all(Interruptions::has_both_kinds),
        "{interruptions:?}"
    );
    Ok(())
}

/// Runs `start` on every backend, and compares them with `dense` at several generations.
fn check_one_case(
    case: u64,
    start: &Universe,
    max_generations: u32,
    random: &mut Rng,
    interruptions: &mut [Interruptions; 3],
) -> Result<(), Error> {
    let control = Control::new();
    let mut engines = new_engines(random);
    let mut dense = DenseEngine::new();
    dense.load(start, &control)?;
    for engine in &mut engines {
        engine.load(start, &control)?;
    }
    // Reuse three step sizes, as a program that samples at fixed intervals would.
    let step_sizes = [
        random.u32(1..20),
        random.u32(1..max_generations / 10),
        random.u32(1..max_generations),
    ];
    for _ in 0..random.u8(3..12) {
        let generations_to_run = random.choice(step_sizes).unwrap();
        dense.advance(&generations_to_run.into(), &control)?;
        let expected = dense.snapshot(&control)?;
        let generation = expected.generation();
        for (index, engine) in engines.iter_mut().enumerate() {
            let engine = engine.as_mut();
            advance_with_interruptions(engine, generation, random, &mut interruptions[index]);
            let backend = BACKENDS[index];
            let rule = start.rule_string();
            let context = format!("case {case}: {backend}, {rule} at {generation}");
            assert!(engine.snapshot(&control)? == expected, "{context}");
            let population = engine.population(&control)?;
            assert_eq!(population, expected.pattern().population(), "{context}");
        }
        if *generation > max_generations.into() {
            break;
        }
    }
    Ok(())
}

fn check_under_rules_with_spaceships(cases: Range<u64>) -> Result<(), Error> {
    let max_generations = 2000;
    check_cases(cases, max_generations, |random| {
        let rule = random_rule_with_spaceships(random);
        let side_limit = 400;
        (rule, random_topology(random, side_limit))
    })
}

fn check_under_random_rules(cases: Range<u64>) -> Result<(), Error> {
    let max_generations = 150;
    check_cases(cases, max_generations, |random| {
        let rule = random_rule(random);
        let side_limit = 200;
        (rule, random_topology(random, side_limit))
    })
}

#[test]
fn backends_agree_under_rules_with_spaceships() -> Result<(), Error> {
    check_under_rules_with_spaceships(0..30)
}

/// Under a rule that is not Life-like, HashLife has small leaves for a large sparse pattern, and
/// large leaves for a small or dense one. One engine gets each kind in turn.
#[test]
fn hashlife_agrees_with_either_size_of_leaf() -> Result<(), Error> {
    let control = &Control::new().with_memory_limit(1 << 30);
    let mut hashlife = HashLifeEngine::new();
    let mut dense = DenseEngine::new();
    for rule in ["B3/S2-i34q", "B2/S34H", "B2n3/S23-q:P700,90"] {
        for (width, height) in [(600, 4), (8, 8), (600, 5), (64, 64)] {
            let soup = Soup::new(width, height)
                .to_pattern(control)?
                .shifted(-320, -32, control)?;
            let soup = Universe::of(empty_universe(rule).setting().clone(), soup)?;
            for engine in [&mut hashlife as &mut dyn Engine, &mut dense] {
                engine.load(&soup, control)?;
                engine.advance(&201u32.into(), control)?;
            }
            assert!(
                hashlife.snapshot(control)? == dense.snapshot(control)?,
                "{rule}, {width}"
            );
        }
    }
    Ok(())
}

/// HashLife's first leap is as long as the pattern is wide. On this soup that is too slow, so it is
/// given up for short leaps.
#[test]
fn hashlife_agrees_after_giving_up_its_first_leap() -> Result<(), Error> {
    let first_leap = 1024u32;
    let soup = Universe::new(Soup::new(1000, 1000).to_pattern(&Control::new())?);
    let control = &Control::new();
    let mut hashlife = HashLifeEngine::new();
    let mut dense = DenseEngine::new();
    for engine in [&mut hashlife as &mut dyn Engine, &mut dense] {
        engine.load(&soup, control)?;
        engine.advance(&(2 * first_leap).into(), control)?;
    }
    assert!(hashlife.snapshot(control)? == dense.snapshot(control)?);
    Ok(())
}

/// HashLife cannot run this rule, so only a jump can shorten the run.
#[test]
fn auto_agrees_after_jumping_to_the_end_of_a_run_that_repeats() -> Result<(), Error> {
    let control = &Control::new();
    let boscos_rule: Rule = "R5,C0,M1,S34..58,B34..45,NM".parse().unwrap();
    let has_jumped = Arc::new(AtomicBool::new(false));
    for seed in 0..10 {
        let soup = Soup::new(16, 16).with_seed(seed).to_pattern(control)?;
        let soup = Universe::new(soup).with_rule(boscos_rule.clone())?;
        let observed = Arc::clone(&has_jumped);
        let mut auto =
            auto_with_fake_clock(Duration::from_micros(5)).with_observer(move |switch| {
                observed.fetch_or(switch.reason.contains("repeats"), Ordering::Relaxed);
            });
        let mut states = StatesEngine::new();
        for engine in [&mut auto as &mut dyn Engine, &mut states] {
            engine.load(&soup, control)?;
            engine.advance(&50_001u32.into(), control)?;
        }
        assert_eq!(auto.snapshot(control)?, states.snapshot(control)?);
    }
    assert!(has_jumped.load(Ordering::Relaxed));
    Ok(())
}

#[test]
fn backends_agree_under_random_rules() -> Result<(), Error> {
    check_under_random_rules(0..50)
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn backends_agree_in_many_more_cases() -> Result<(), Error> {
    check_under_rules_with_spaceships(30..90)?;
    check_under_random_rules(50..150)
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn backends_agree_in_runs_so_long_that_cycles_are_skipped() -> Result<(), Error> {
    let max_generations = 30_000;
    check_cases(0..24, max_generations, |random| {
        // A pattern on a small finite grid soon enters a cycle.
        let side_limit = 60;
        let mut topology = random_topology(random, side_limit);
        while !topology.is_finite() {
            topology = random_topology(random, side_limit);
        }
        (random_rule_with_spaceships(random), topology)
    })
}
