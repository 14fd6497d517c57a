//! Tiles, HashLife and `auto` against the dense board, on seeded random runs.
//!
//! The runs are long enough for ships to escape, wrap and come back. They are cut into calls of any length, which
//! are cancelled at random and held to memory limits that make HashLife collect garbage in mid-leap.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use gol::engines::{AutoEngine, DenseEngine, HashLifeEngine, TileEngine};
use gol::{BigUint, CellState, Control, Engine, Error, Pattern, Reader, Rule, RuleTable, Soup, Topology, Universe};

/// Rules in which soups settle and leave spaceships. The last three have B0.
const WITH_SHIPS: [&str; 9] = [
    "B3/S23",
    "B36/S23",
    "B368/S245",
    "B3678/S34678",
    "B3/S2-i34q",
    "B2n3/S23-q",
    "B0123478/S01234678",
    "B01245/S0125",
    "B013468/S02",
];

fn any_rule(random: &mut Rng) -> Rule {
    let digits = |random: &mut Rng| String::from_iter(('0'..='8').filter(|_| random.u8(..3) == 0));
    match random.u8(..3) {
        0 => RuleTable::from_fn(|_| CellState::from(random.u8(..4) == 0)).into(),
        _ => format!("B{}/S{}", digits(random), digits(random)).parse().unwrap(),
    }
}

fn any_grid(random: &mut Rng, largest: u32) -> Topology {
    let (width, height, shift) = (random.u32(20..largest), random.u32(20..largest), random.i32(-30..30));
    let suffix = match random.u8(..14) {
        0..3 => String::new(),
        3..6 => format!("T{width},{height}"),
        6 | 7 => format!("P{width},{height}"),
        8 => random.choice([format!("T0,{height}"), format!("T{width},0")]).unwrap(),
        9 => random.choice([format!("P0,{height}"), format!("P{width},0")]).unwrap(),
        10 => format!("T{width}{shift:+},{height}"),
        11 => random.choice([format!("K{width}*,{height}"), format!("K{width},{height}*+1")]).unwrap(),
        12 => format!("C{width},{height}"),
        _ => format!("S{width}"),
    };
    suffix.parse().unwrap()
}

/// Small soups and spaceships, anywhere on the grid.
fn any_cells(random: &mut Rng, grid: Topology) -> Result<Pattern, Error> {
    let (control, mut cells) = (Control::new(), Pattern::default());
    for _ in 0..random.u8(1..5) {
        let part = match random.choice(["glider", "lwss", "soup", "soup"]).unwrap() {
            "soup" => Soup::new(random.u32(4..24), random.u32(4..24)).with_seed(random.u64(..)).to_pattern(&control)?,
            name => gol::load(name, &Reader::new()).unwrap().file.universe.pattern().clone(),
        };
        let [x, y] = [grid.columns(), grid.rows()].map(|range| random.i64(range.unwrap_or(-150..150)) - 4);
        cells = cells.union(&part.translated(&x.into(), &y.into(), &control)?, &control)?;
    }
    grid.clip(&cells, &control)
}

/// How often calls ended early, which shows that the runs test what they are meant to.
#[derive(Debug, Default)]
struct Stops {
    cancelled: u32,
    out_of_memory: u32,
}

/// Takes an engine to generation `end`, in calls that may be cancelled or run out of memory.
fn struggle_to(engine: &mut dyn Engine, end: &BigUint, random: &mut Rng, stops: &mut Stops) {
    let mut patience = 1 << random.u32(..8);
    let mut memory = random.choice([2 << 10, 10 << 10, 40 << 10, 1 << 30]).unwrap();
    while engine.generation() < *end {
        let (looks, most_looks) = (AtomicU32::new(0), random.u32(..2 * patience));
        let control = Control::new().with_threads(random.usize(1..3)).with_memory_limit(memory);
        let control = control.with_stop_when(move || looks.fetch_add(1, Ordering::Relaxed) >= most_looks);
        match engine.advance(&(end - engine.generation()), &control) {
            Ok(()) => assert_eq!(engine.generation(), *end),
            Err(Error::Cancelled) => (stops.cancelled, patience) = (stops.cancelled + 1, patience + patience / 4 + 1),
            Err(Error::MemoryLimit { .. }) => (stops.out_of_memory, memory) = (stops.out_of_memory + 1, 2 * memory),
            Err(error) => panic!("{error}"),
        }
    }
    assert_eq!(engine.generation(), *end);
}

fn compare(
    cases: std::ops::Range<u64>,
    longest: u32,
    setting: impl Fn(&mut Rng) -> (Rule, Topology),
) -> Result<(), Error> {
    let (control, mut stops) = (Control::new(), <[Stops; 3]>::default());
    for case in cases {
        let random = &mut Rng::with_seed(case);
        let (rule, grid) = setting(random);
        let seed = Universe::new(any_cells(random, grid)?)
            .with_rule(rule)
            .with_generation(random.u8(..2))
            .with_topology(grid)?;
        // Time passes quickly on this clock, so `auto` hands the pattern over often, and alike on every machine.
        let (readings, tick) = (AtomicU64::new(0), Duration::from_micros(random.u64(20..2000)));
        let auto = AutoEngine::new().with_clock(move || tick * readings.fetch_add(1, Ordering::Relaxed) as u32);
        let mut engines: [(&str, Box<dyn Engine>); 3] = [
            ("tile", Box::new(TileEngine::new())),
            ("hashlife", Box::new(HashLifeEngine::new())),
            ("auto", Box::new(auto)),
        ];
        let mut dense = DenseEngine::new();
        dense.load(&seed, &control)?;
        engines.iter_mut().try_for_each(|(_, engine)| engine.load(&seed, &control))?;
        // The same few lengths come round again, as when the population is printed every so often.
        let lengths = [random.u32(1..20), random.u32(1..longest / 10), random.u32(1..longest)];
        for _ in 0..random.u8(3..12) {
            dense.advance(&random.choice(lengths).unwrap().into(), &control)?;
            let expected = dense.snapshot(&control)?;
            for ((name, engine), stops) in engines.iter_mut().zip(&mut stops) {
                struggle_to(&mut **engine, expected.generation(), random, stops);
                let place = format!("case {case}: {name}, {} at {}", seed.rule_string(), expected.generation());
                assert!(engine.snapshot(&control)? == expected, "{place}");
                assert_eq!(engine.population(&control)?, expected.pattern().population(), "{place}");
            }
            if expected.generation() > &longest.into() {
                break;
            }
        }
    }
    assert!(stops.iter().all(|stops| stops.cancelled > 0 && stops.out_of_memory > 0), "{stops:?}");
    Ok(())
}

#[test]
fn under_rules_with_spaceships() -> Result<(), Error> {
    compare(0..90, 2000, |random| (random.choice(WITH_SHIPS).unwrap().parse().unwrap(), any_grid(random, 400)))
}

#[test]
fn under_any_rule() -> Result<(), Error> {
    compare(0..150, 150, |random| (any_rule(random), any_grid(random, 200)))
}

#[test]
fn for_long_enough_that_cycles_are_skipped() -> Result<(), Error> {
    compare(0..24, 30_000, |random| {
        let grid = std::iter::repeat_with(|| any_grid(random, 60)).find(Topology::is_finite).unwrap();
        (random.choice(WITH_SHIPS).unwrap().parse().unwrap(), grid)
    })
}
