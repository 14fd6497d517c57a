//! A run stops where a look at every generation says that it should.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use gol::engines::{AutoEngine, DenseEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, Condition, Control, Coordinate, Engine, Error, Simulation, Soup, Universe};

use crate::{after, named, setting, soup};

/// Each generation up to this one, on the dense board if that runs the rule.
fn history(seed: &Universe, last: usize) -> Vec<Universe> {
    let engine: Box<dyn Engine> = if seed.rule().as_table().is_some() {
        Box::new(DenseEngine::new())
    } else {
        Box::new(AutoEngine::new())
    };
    let mut simulation = Simulation::on(engine, seed.clone(), Control::new()).unwrap();
    let next = |_| {
        simulation
            .advance(1)
            .and_then(|()| simulation.snapshot())
            .unwrap()
            .universe
    };
    [seed.clone()]
        .into_iter()
        .chain((0..last).map(next))
        .collect()
}

/// The least of all the ways to put one of its cells at the origin.
fn shape(universe: &Universe) -> (Vec<(i64, i64, u8)>, bool) {
    let cells = Vec::from_iter(universe.pattern().cells::<Coordinate>().unwrap());
    let has_states = universe.states().highest_state() > 1;
    let states = Vec::from_iter(cells.iter().map(|cell| {
        if has_states {
            universe.states().at(cell)
        } else {
            1
        }
    }));
    let torus = universe.topology().as_torus();
    let from = |origin: &Coordinate| {
        let steps = cells
            .iter()
            .map(|cell| (cell.x - origin.x, cell.y - origin.y));
        let steps = steps.map(|(x, y)| {
            torus.map_or((x, y), |(wide, high)| {
                (x.rem_euclid(wide.into()), y.rem_euclid(high.into()))
            })
        });
        let mut shape = Vec::from_iter(steps.zip(&states).map(|((x, y), &state)| (x, y, state)));
        shape.sort_unstable();
        shape
    };
    let least = if torus.is_some() {
        cells.iter().map(from).min()
    } else {
        cells.iter().min().map(from)
    };
    (least.unwrap_or_default(), universe.background().is_alive())
}

fn first_where(condition: &Condition, history: &[Universe]) -> Option<usize> {
    let mut seen = HashSet::new();
    history.iter().position(|cells| match condition {
        Condition::Dies => cells.pattern().is_empty(),
        Condition::PopulationAbove(most) => cells.pattern().population() > *most,
        Condition::PopulationBelow(least) => cells.pattern().population() < *least,
        _ => !seen.insert(shape(cells)),
    })
}

/// In calls of random lengths, some of which are cancelled.
fn run_until(
    seed: &Universe,
    condition: &Condition,
    most: usize,
    random: &mut Rng,
) -> (Universe, bool) {
    let mut simulation = Simulation::new(seed.clone()).unwrap();
    let end = seed.generation() + most;
    let longest = [1 << 20, 1 << 20, 300, 7][random.usize(..4)];
    let mut checks_allowed = [u64::MAX, 5][random.usize(..2)];
    loop {
        let checks = AtomicU64::new(0);
        simulation.set_control(
            Control::new()
                .with_stop_when(move || checks.fetch_add(1, Ordering::Relaxed) > checks_allowed),
        );
        match simulation.advance_until_big(
            condition,
            &(&end - simulation.generation()).min(random.u32(..=longest).into()),
        ) {
            Err(Error::Cancelled) => checks_allowed *= 2,
            Ok(false) if simulation.generation() < end => {}
            outcome => return (simulation.snapshot().unwrap().universe, outcome.unwrap()),
        }
    }
}

#[test]
fn each_condition_stops_at_the_first_generation_where_it_holds() {
    let random = &mut Rng::with_seed(1);
    let mut outcomes = HashSet::new();
    let rules = [
        "B3/S23",
        "B3/S23:T12,10",
        "B36/S23:T17,16",
        "B3/S23:P14,11",
        "B3/S23:P7,6",
        "B3/S23:K12*,9",
        "B013468/S02:T9,8",
        "/2/3:T9,11",
    ];
    for rule in rules.repeat(8) {
        let seed = soup(&setting(rule), random.i64(1..5), random).with_generation(random.u32(..3));
        let history = history(&seed, random.usize(..500));
        let populations = || history.iter().map(|cells| cells.pattern().population());
        let least = populations().min().unwrap();
        let most = populations().max().unwrap();
        let near = [
            Condition::PopulationBelow(&least + random.u32(..2)),
            Condition::PopulationAbove(most.max(1u32.into()) - random.u32(..2)),
        ];
        for (kind, condition) in [Condition::Dies, Condition::Repeats]
            .iter()
            .chain(&near)
            .enumerate()
        {
            let first = first_where(condition, &history);
            let expected = (
                history[first.unwrap_or(history.len() - 1)].clone(),
                first.is_some(),
            );
            assert_eq!(
                run_until(&seed, condition, history.len() - 1, random),
                expected,
                "{rule} until {condition}"
            );
            outcomes.insert((kind, first.is_some()));
        }
    }
    assert_eq!(outcomes.len(), 8);
}

#[test]
fn a_long_period_is_found_and_so_is_a_limit_just_short_of_it() {
    // The glider goes diagonally, and is home after lcm(61, 183) cells. It never comes near the
    // block.
    let torus = setting("B3/S23:T183,61");
    let control = &Control::new();
    let both = named("glider")
        .union(&named("block").shifted(30, 0, control).unwrap(), control)
        .unwrap();
    let seed = torus.with_states(both.states().clone()).unwrap();
    let repeat = gol::first_repeat(&seed, 4 * 183, control).unwrap().unwrap();
    assert_eq!(
        (repeat.start, repeat.period),
        (0u32.into(), (4 * 183u32).into())
    );
    assert_eq!(
        gol::first_repeat(&seed, 4 * 183 - 1, control).unwrap(),
        None
    );
}

#[test]
fn a_run_that_leaps_is_checked_in_leaps() {
    let far = BigUint::from(10u32).pow(15);
    for (pattern, condition) in [
        ("gosper-gun", Condition::Repeats),
        ("gosper-gun", Condition::Dies),
        ("pulsar", Condition::PopulationAbove(72u32.into())),
        ("glider", Condition::PopulationBelow(5u32.into())),
    ] {
        let mut simulation = Simulation::open(pattern).unwrap();
        assert!(!simulation.advance_until_big(&condition, &far).unwrap());
        assert_eq!(
            simulation.snapshot().unwrap().universe,
            after(&named(pattern), 10u64.pow(15))
        );
    }
    // Two gliders that fly at each other from far apart, and vanish as they would from nearby.
    let control = &Control::new();
    let pair = |gap: u64| {
        let other = named("glider")
            .turned(gol::Orientation::ROTATE_180, control)
            .unwrap();
        named("glider")
            .union(&other.placed_at(gap, gap + 2, control).unwrap(), control)
            .unwrap()
    };
    let nearby = first_where(&Condition::Dies, &history(&pair(10), 200)).unwrap() as u64;
    for (condition, gap, later) in [
        (Condition::Dies, 1 << 40, 0),
        (Condition::Repeats, 1 << 16, 1),
    ] {
        let mut simulation = Simulation::new(pair(10 + gap)).unwrap();
        assert!(simulation.advance_until_big(&condition, &far).unwrap());
        assert_eq!(simulation.generation(), (nearby + 2 * gap + later).into());
    }
}

#[test]
fn each_engine_counts_the_generations_that_it_works_out_together() {
    let random = &mut Rng::with_seed(2);
    let rules = [
        "B3/S23",
        "B3/S23:T170,131",
        "B36/S23:P99,150",
        "B013468/S02:T100,100",
        "B3/S2-i34q",
        "B3/S23:K100*,100",
    ];
    let large = Soup::new(1100, 1100).to_pattern(&Control::new()).unwrap();
    let seeds = Vec::from_iter(
        rules
            .repeat(2)
            .into_iter()
            .map(|rule| (soup(&setting(rule), random.i64(8..45), random), 900)),
    );
    for (seed, length) in seeds
        .into_iter()
        .chain([(Universe::new(large), 40), (named("diehard"), 600)])
    {
        let expected = Vec::from_iter(
            history(&seed, length)
                .iter()
                .map(|cells| cells.pattern().population()),
        );
        let engines: [Box<dyn Engine>; 4] = [
            Box::new(TileEngine::new()),
            Box::new(DenseEngine::new()),
            Box::new(AutoEngine::new()),
            Box::new(HashLifeEngine::new()),
        ];
        for mut engine in engines.into_iter().take(if length == 600 { 4 } else { 3 }) {
            let control = &Control::new().with_threads(2);
            let mut age = 0;
            engine.load(&seed, control).unwrap();
            while age < length {
                let more = random
                    .usize(1..=[3, 30, 300][random.clone().usize(..3)])
                    .min(length - age);
                let mut populations = Vec::new();
                if random.u8(..5) == 0 {
                    engine.advance(&more.into(), control).unwrap();
                } else {
                    engine
                        .advance_counting(more as u64, &mut populations, control)
                        .unwrap();
                    assert_eq!(
                        populations,
                        expected[age + 1..=age + more],
                        "{} from {age}",
                        seed.rule_string()
                    );
                }
                age += more;
            }
        }
    }
}
