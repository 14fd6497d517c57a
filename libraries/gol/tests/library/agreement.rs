//! Tiles, HashLife and `auto` against the dense board, on seeded random runs. Streams are too large
//! for a board, so there HashLife is held to the tiles.
//!
//! The runs are long enough for ships to escape, wrap and come back. They are cut into calls of any
//! length, which are cancelled at random and held to memory limits that make HashLife collect
//! garbage in mid-leap.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use gol::engines::{AutoEngine, DenseEngine, HashLifeEngine, TileEngine};
use gol::{
    BigUint, CellState, Control, Coordinate, Engine, Error, Pattern, Reader, Rule, RuleTable, Soup,
    Topology, Universe,
};

/// Rules in which soups settle and leave spaceships. The last three have B0.
const WITH_SHIPS: [&str; 10] = [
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

/// The glider and the lightweight spaceship, and how far each goes in four generations.
const SHIPS: [(&str, (i64, i64)); 2] = [
    (".O.\n..O\nOOO", (1, 1)),
    (".O..O\nO....\nO...O\nOOOO.", (-2, 0)),
];

fn any_rule(random: &mut Rng) -> Rule {
    let digits = |random: &mut Rng| String::from_iter(('0'..='8').filter(|_| random.u8(..3) == 0));
    match random.u8(..3) {
        0 => RuleTable::from_fn(|_| CellState::from(random.u8(..4) == 0)).into(),
        _ => format!("B{}/S{}", digits(random), digits(random))
            .parse()
            .unwrap(),
    }
}

fn any_grid(random: &mut Rng, largest: u32) -> Topology {
    let width = random.u32(20..largest);
    let height = random.u32(20..largest);
    let shift = random.i32(-30..30);
    let suffix = match random.u8(..14) {
        0..3 => String::new(),
        3..6 => format!("T{width},{height}"),
        6 | 7 => format!("P{width},{height}"),
        8 => random
            .choice([format!("T0,{height}"), format!("T{width},0")])
            .unwrap(),
        9 => random
            .choice([format!("P0,{height}"), format!("P{width},0")])
            .unwrap(),
        10 => format!("T{width}{shift:+},{height}"),
        11 => random
            .choice([
                format!("K{width}*,{height}"),
                format!("K{width},{height}*+1"),
            ])
            .unwrap(),
        12 => format!("C{width},{height}"),
        _ => format!("S{width}"),
    };
    suffix.parse().unwrap()
}

/// Small soups and spaceships, anywhere on the grid.
fn any_cells(random: &mut Rng, grid: Topology) -> Result<Pattern, Error> {
    let control = Control::new();
    let mut cells = Pattern::default();
    for _ in 0..random.u8(1..5) {
        let part = match random.choice(["glider", "lwss", "soup", "soup"]).unwrap() {
            "soup" => Soup::new(random.u32(4..24), random.u32(4..24))
                .with_seed(random.u64(..))
                .to_pattern(&control)?,
            name => gol::load(name, &Reader::new())
                .unwrap()
                .file
                .universe
                .pattern()
                .clone(),
        };
        let [x, y] =
            [grid.columns(), grid.rows()].map(|range| random.i64(range.unwrap_or(-150..150)) - 4);
        cells = cells.union(&part.shifted(x, y, &control)?, &control)?;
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
    let mut memory = random
        .choice([2 << 10, 10 << 10, 40 << 10, 1 << 30])
        .unwrap();
    while engine.generation() < *end {
        let looks = AtomicU32::new(0);
        let most_looks = random.u32(..2 * patience);
        let control = Control::new()
            .with_threads(random.usize(1..4))
            .with_memory_limit(memory);
        let control =
            control.with_stop_when(move || looks.fetch_add(1, Ordering::Relaxed) >= most_looks);
        match engine.advance(&(end - engine.generation()), &control) {
            Ok(()) => assert_eq!(engine.generation(), *end),
            Err(Error::Cancelled) => {
                (stops.cancelled, patience) = (stops.cancelled + 1, patience + patience / 4 + 1);
            }
            Err(Error::MemoryLimit { .. }) => {
                (stops.out_of_memory, memory) = (stops.out_of_memory + 1, 2 * memory);
            }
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
    let control = Control::new();
    let mut stops = <[Stops; 3]>::default();
    for case in cases {
        let random = &mut Rng::with_seed(case);
        let (rule, grid) = setting(random);
        let seed = Universe::new(any_cells(random, grid)?)
            .with_rule(rule)?
            .with_generation(random.u8(..2))
            .with_topology(grid)?;
        // Time passes quickly on this clock, so `auto` hands the pattern over often, and alike on
        // every machine.
        let readings = AtomicU64::new(0);
        let tick = Duration::from_micros(random.u64(20..2000));
        let auto = AutoEngine::new()
            .with_clock(move || tick * readings.fetch_add(1, Ordering::Relaxed) as u32);
        let mut engines: [(&str, Box<dyn Engine>); 3] = [
            ("tile", Box::new(TileEngine::new())),
            ("hashlife", Box::new(HashLifeEngine::new())),
            ("auto", Box::new(auto)),
        ];
        let mut dense = DenseEngine::new();
        dense.load(&seed, &control)?;
        engines
            .iter_mut()
            .try_for_each(|(_, engine)| engine.load(&seed, &control))?;
        // The same few lengths come round again, as when the population is printed every so often.
        let lengths = [
            random.u32(1..20),
            random.u32(1..longest / 10),
            random.u32(1..longest),
        ];
        for _ in 0..random.u8(3..12) {
            dense.advance(&random.choice(lengths).unwrap().into(), &control)?;
            let expected = dense.snapshot(&control)?;
            for ((name, engine), stops) in engines.iter_mut().zip(&mut stops) {
                struggle_to(&mut **engine, expected.generation(), random, stops);
                let place = format!(
                    "case {case}: {name}, {} at {}",
                    seed.rule_string(),
                    expected.generation()
                );
                assert!(engine.snapshot(&control)? == expected, "{place}");
                assert_eq!(
                    engine.population(&control)?,
                    expected.pattern().population(),
                    "{place}"
                );
            }
            if expected.generation() > &longest.into() {
                break;
            }
        }
    }
    assert!(
        stops
            .iter()
            .all(|stops| stops.cancelled > 0 && stops.out_of_memory > 0),
        "{stops:?}"
    );
    Ok(())
}

/// Streams that run both ways along one axis, on lanes of any distance, with now and then a block
/// in the way.
fn any_streams(random: &mut Rng) -> Result<Pattern, Error> {
    let (ship, (dx, dy)) = random.choice(SHIPS).unwrap();
    let ship = Vec::from_iter(ship.parse::<Pattern>()?.cells::<Coordinate>()?);
    let mut cells = Vec::new();
    let is_turned = random.bool();
    let spread = random.choice([12, 30, 80, 1200]).unwrap();
    for way in [1, -1, 1, -1].into_iter().take(random.usize(2..=4)) {
        let lane = random.i64(-spread..spread);
        let mut behind = random.i64(-500..300);
        for _ in 0..random.u8(1..25) {
            behind += random.i64(7..70);
            cells.extend(ship.iter().map(|cell| {
                (
                    way * (cell.x - behind * dx),
                    lane + way * (cell.y - behind * dy),
                )
            }));
        }
    }
    for _ in 0..random.u8(..3) {
        let along = random.i64(-1000..1000);
        let lane = random.i64(-spread..spread);
        cells.extend(
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| (x + along * dx, y + lane + along * dy)),
        );
    }
    let left = random.i64(..) >> 54;
    let top = random.i64(..) >> 54;
    let placed = |(x, y)| {
        if is_turned {
            Coordinate::new(left - y, top + x)
        } else {
            Coordinate::new(left + x, top + y)
        }
    };
    Pattern::from_cells(cells.into_iter().map(placed), &Control::new())
}

#[test]
fn streams_that_pass_graze_and_collide() -> Result<(), Error> {
    let control = Control::new();
    let mut stops = Stops::default();
    // One engine for all, since it keeps its results from one load to the next.
    let mut hashlife = HashLifeEngine::new();
    let mut tiles = TileEngine::new();
    for case in 0..60 {
        let random = &mut Rng::with_seed(case);
        let grid = random
            .choice(["", "", "", "P9000,9000", "T9000,9000"])
            .unwrap()
            .parse()
            .unwrap();
        let seed = Universe::new(any_streams(random)?).with_topology(grid)?;
        tiles.load(&seed, &control)?;
        hashlife.load(&seed, &control)?;
        for _ in 0..3 {
            tiles.advance(&random.u32(1..3000).into(), &control)?;
            let expected = tiles.snapshot(&control)?;
            match random.bool() {
                true => struggle_to(&mut hashlife, expected.generation(), random, &mut stops),
                false => {
                    hashlife.advance(&(expected.generation() - hashlife.generation()), &control)?;
                }
            }
            assert!(
                hashlife.snapshot(&control)? == expected,
                "case {case}, at {}",
                expected.generation()
            );
            assert_eq!(
                hashlife.population(&control)?,
                expected.pattern().population(),
                "case {case}"
            );
        }
    }
    assert!(stops.cancelled > 0 && stops.out_of_memory > 0, "{stops:?}");
    Ok(())
}

/// HashLife sorts ships into lanes, and must not be fooled when the border between two lanes falls
/// between them.
#[test]
fn two_ships_that_barely_touch_or_miss_wherever_they_are() -> Result<(), Error> {
    let control = Control::new();
    let mut engines = [
        &mut HashLifeEngine::new() as &mut dyn Engine,
        &mut TileEngine::new(),
    ];
    for ((ship, (dx, dy)), gaps) in SHIPS.into_iter().zip([5..10, 8..13]) {
        let ship = Vec::from_iter(ship.parse::<Pattern>()?.cells::<Coordinate>()?);
        for (gap, case) in gaps.flat_map(|gap| (0..32).map(move |case| (gap, case))) {
            let lane = case % 16;
            let behind = 100 + case / 16;
            let one = ship
                .iter()
                .map(|cell| Coordinate::new(cell.x - 100 * dx, lane + cell.y - 100 * dy));
            let other = ship.iter().map(|cell| {
                Coordinate::new(behind * dx - cell.x, lane + gap + behind * dy - cell.y)
            });
            let seed = Universe::new(Pattern::from_cells(one.chain(other), &control)?);
            let [found, expected] = engines.each_mut().map(|engine| {
                engine.load(&seed, &control)?;
                engine.advance(&512u32.into(), &control)?;
                engine.snapshot(&control)
            });
            assert!(found? == expected?, "{ship:?}, gap {gap}, case {case}");
        }
    }
    Ok(())
}

/// The tiles lift the ship that goes north at once. The other then comes across the joined edge,
/// and runs into it.
#[test]
fn a_ship_that_has_been_lifted_is_hit_from_across_an_edge() -> Result<(), Error> {
    let control = Control::new();
    let mut engines: [Box<dyn Engine>; 2] =
        [Box::new(TileEngine::new()), Box::new(DenseEngine::new())];
    let ship = Vec::from_iter(SHIPS[1].0.parse::<Pattern>()?.cells::<Coordinate>()?);
    for (gap, lane) in (0..12).flat_map(|gap| (2..10).map(move |lane| (gap, lane))) {
        let westwards = ship
            .iter()
            .map(|cell| Coordinate::new(cell.x - 117 + gap, cell.y));
        let northwards = ship
            .iter()
            .map(|cell| Coordinate::new(111 - cell.y, lane + cell.x));
        let cells = Pattern::from_cells(westwards.chain(northwards), &control)?;
        let seed = Universe::new(cells).with_topology("T240,240".parse().unwrap())?;
        let [found, expected] = engines.each_mut().map(|engine| {
            engine.load(&seed, &control)?;
            engine.advance(&60u32.into(), &control)?;
            engine.snapshot(&control)
        });
        assert!(found? == expected?, "gap {gap}, lane {lane}");
    }
    Ok(())
}

fn with_spaceships(random: &mut Rng) -> (Rule, Topology) {
    (
        random.choice(WITH_SHIPS).unwrap().parse().unwrap(),
        any_grid(random, 400),
    )
}

fn with_any_rule(random: &mut Rng) -> (Rule, Topology) {
    (any_rule(random), any_grid(random, 200))
}

#[test]
fn under_rules_with_spaceships() -> Result<(), Error> {
    compare(0..30, 2000, with_spaceships)
}

#[test]
fn under_any_rule() -> Result<(), Error> {
    compare(0..50, 150, with_any_rule)
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn in_twice_as_many_other_cases() -> Result<(), Error> {
    compare(30..90, 2000, with_spaceships)?;
    compare(50..150, 150, with_any_rule)
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn for_long_enough_that_cycles_are_skipped() -> Result<(), Error> {
    compare(0..24, 30_000, |random| {
        let grid = std::iter::repeat_with(|| any_grid(random, 60))
            .find(Topology::is_finite)
            .unwrap();
        (random.choice(WITH_SHIPS).unwrap().parse().unwrap(), grid)
    })
}
