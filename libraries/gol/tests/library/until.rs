//! Tests that a run until a [`Condition`] stops at the right generation. The expected generation
//! mostly comes from the slow and obvious method of testing every generation in turn.

use std::collections::HashSet;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use gol::{BigUint, Condition, Control, Coordinate, Error, Orientation, Simulation, Universe};

use crate::support::{advanced, built_in, empty_universe, history_of, random_soup};

/// A generation's cells, moved to a standard position. Shifted copies have the same form.
#[derive(PartialEq, Eq, Hash)]
struct CanonicalForm {
    /// The position and the state of each cell, in sorted order.
    cells: Vec<(Coordinate, u8)>,
    /// Under a rule that starts with `B0`, empty space is alive in some generations.
    is_background_alive: bool,
}

impl CanonicalForm {
    fn of(universe: &Universe) -> Self {
        let cells = cells_with_states(universe);
        let torus_size = universe.topology().as_torus();
        let positions = cells.iter().map(|(position, _)| position);
        let with_origin_at = |origin| relative_to(origin, &cells, torus_size);
        let canonical_cells = if torus_size.is_some() {
            // After a shift any cell may come first, so try each one and take the smallest result.
            positions.map(with_origin_at).min()
        } else {
            // A shift does not change which cell comes first, so put that cell at the origin.
            positions.min().map(with_origin_at)
        };
        Self {
            cells: canonical_cells.unwrap_or_default(),
            is_background_alive: universe.background().is_alive(),
        }
    }
}

/// The position and the state of each cell. Looking up states is slow, so it is skipped if every
/// cell is in state 1.
fn cells_with_states(universe: &Universe) -> Vec<(Coordinate, u8)> {
    let states = universe.states();
    let positions = universe.pattern().cells::<Coordinate>().unwrap();
    if states.highest_state() > 1 {
        positions.map(|cell| (cell, states.at(&cell))).collect()
    } else {
        positions.map(|cell| (cell, 1)).collect()
    }
}

/// Moves `cells` so that `origin` is at (0, 0), and sorts them. On a torus they wrap.
fn relative_to(
    origin: &Coordinate,
    cells: &[(Coordinate, u8)],
    torus_size: Option<(u32, u32)>,
) -> Vec<(Coordinate, u8)> {
    let mut moved = Vec::new();
    for &(cell, state) in cells {
        let mut x = cell.x - origin.x;
        let mut y = cell.y - origin.y;
        if let Some((width, height)) = torus_size {
            x = x.rem_euclid(width.into());
            y = y.rem_euclid(height.into());
        }
        moved.push((Coordinate::new(x, y), state));
    }
    moved.sort_unstable();
    moved
}

/// The index of the first generation in `history` at which `condition` holds.
fn first_index_where(condition: &Condition, history: &[Universe]) -> Option<usize> {
    let mut earlier_forms = HashSet::new();
    for (index, universe) in history.iter().enumerate() {
        let holds = match condition {
            Condition::Dies => universe.pattern().is_empty(),
            Condition::PopulationAbove(threshold) => universe.pattern().population() > *threshold,
            Condition::PopulationBelow(threshold) => universe.pattern().population() < *threshold,
            Condition::Repeats => {
                let is_new = earlier_forms.insert(CanonicalForm::of(universe));
                !is_new
            }
            _ => panic!("no test for {condition}"),
        };
        if holds {
            return Some(index);
        }
    }
    None
}

/// Runs `seed` until `condition`, in calls of random lengths, some of which are cancelled. Returns
/// the generation at which the run stopped, and whether the condition held there.
fn run_until(
    seed: &Universe,
    condition: &Condition,
    max_generations: usize,
    random: &mut Rng,
) -> (Universe, bool) {
    // Half of the runs have calls so long that one is enough.
    const MAX_CALL_LENGTHS: [u32; 4] = [1 << 20, 1 << 20, 300, 7];
    // A call is cancelled after this many polls of its control. Half of the runs are never
    // cancelled.
    const MAX_POLL_COUNTS: [u64; 2] = [u64::MAX, 5];

    let mut simulation = Simulation::new(seed.clone()).unwrap();
    let end = seed.generation() + max_generations;
    let max_call_length = random.choice(MAX_CALL_LENGTHS).unwrap();
    let mut max_polls = random.choice(MAX_POLL_COUNTS).unwrap();
    let has_held = loop {
        let polls = AtomicU64::new(0);
        let should_cancel = move || polls.fetch_add(1, Ordering::Relaxed) > max_polls;
        simulation.set_control(Control::new().with_stop_when(should_cancel));
        let remaining = &end - simulation.generation();
        let call_length = remaining.min(random.u32(..=max_call_length).into());
        match simulation.advance_until_big(condition, &call_length) {
            Ok(true) => break true,
            Ok(false) if simulation.generation() >= end => break false,
            Ok(false) => {}
            // Allow more polls each time, so that the run finishes in the end.
            Err(Error::Cancelled) => max_polls *= 2,
            Err(error) => panic!("{error}"),
        }
    };
    (simulation.snapshot().unwrap().universe, has_held)
}

/// One condition of each kind. Each population threshold is only just crossed or only just missed.
fn conditions_for(history: &[Universe], random: &mut Rng) -> [Condition; 4] {
    let populations = history
        .iter()
        .map(|universe| universe.pattern().population());
    let lowest = populations.clone().min().unwrap();
    // This is at least 1, so that 1 can be subtracted from it.
    let highest = populations.max().unwrap().max(1u32.into());
    [
        Condition::Dies,
        Condition::Repeats,
        Condition::PopulationBelow(lowest + random.u32(..2)),
        Condition::PopulationAbove(highest - random.u32(..2)),
    ]
}

#[test]
fn each_condition_stops_at_the_first_generation_where_it_holds() {
    // After a colon comes a bounded grid: a torus, a plane with dead edges or a Klein bottle.
    const RULES: [&str; 8] = [
        "B3/S23",
        "B3/S23:T12,10",
        "B36/S23:T17,16",
        "B3/S23:P14,11",
        "B3/S23:P7,6",
        "B3/S23:K12*,9",
        "B013468/S02:T9,8",
        "/2/3:T9,11",
    ];

    let random = &mut Rng::with_seed(1);
    let mut outcomes_seen = HashSet::new();
    for rule in RULES.repeat(8) {
        let radius = random.i64(1..5);
        let soup = random_soup(&empty_universe(rule), radius, random);
        let seed = soup.with_generation(random.u32(..3));
        let max_generations = random.usize(..500);
        let history = history_of(&seed, max_generations);
        for condition in conditions_for(&history, random) {
            let first_index = first_index_where(&condition, &history);
            let expected_stop = history[first_index.unwrap_or(max_generations)].clone();
            let should_hold = first_index.is_some();
            assert_eq!(
                run_until(&seed, &condition, max_generations, random),
                (expected_stop, should_hold),
                "{rule} until {condition}"
            );
            outcomes_seen.insert((mem::discriminant(&condition), should_hold));
        }
    }
    // Each of the four kinds of condition has held in some run, and has failed to hold in another.
    assert_eq!(outcomes_seen.len(), 8);
}

#[test]
fn a_long_period_is_found_only_if_the_limit_allows_for_all_of_it() -> Result<(), Error> {
    // The glider moves one cell diagonally in 4 generations, and never comes near the block. As 183
    // is a multiple of 61, the glider is back at its start after 183 cells.
    const PERIOD: u64 = 4 * 183;

    let control = &Control::new();
    let block = built_in("block").shifted(30, 0, control)?;
    let both = built_in("glider").union(&block, control)?;
    // Put the cells of both on a torus.
    let seed = empty_universe("B3/S23:T183,61").with_states(both.states().clone())?;

    let repeat = gol::first_repeat(&seed, PERIOD, control)?.unwrap();
    assert_eq!(repeat.start, 0u32.into());
    assert_eq!(repeat.period, PERIOD.into());
    assert_eq!(gol::first_repeat(&seed, PERIOD - 1, control)?, None);
    Ok(())
}

/// A run of this many generations can finish only if nearly all of them are skipped.
const HUGE_RUN: u64 = 10u64.pow(15);

#[test]
fn a_huge_run_finishes_if_the_condition_never_holds() -> Result<(), Error> {
    // The gun grows for ever, the pulsar has at most 72 cells, and the glider always has 5.
    for (name, condition) in [
        ("gosper-gun", Condition::Repeats),
        ("gosper-gun", Condition::Dies),
        ("pulsar", Condition::PopulationAbove(72u32.into())),
        ("glider", Condition::PopulationBelow(5u32.into())),
    ] {
        let mut simulation = Simulation::open(name).unwrap();
        assert!(!simulation.advance_until(&condition, HUGE_RUN)?);
        let expected = advanced(&built_in(name), HUGE_RUN);
        assert_eq!(simulation.snapshot()?.universe, expected);
    }
    Ok(())
}

/// Two gliders that are `distance` cells apart on a diagonal. They collide, and leave nothing.
fn colliding_gliders(distance: u64) -> Result<Universe, Error> {
    let control = &Control::new();
    let glider = built_in("glider");
    let oncoming = glider.turned(Orientation::ROTATE_180, control)?.placed_at(
        distance,
        distance + 2,
        control,
    )?;
    glider.union(&oncoming, control)
}

/// A distance so short that the gliders can be run one generation at a time until they collide.
const NEARBY: u64 = 10;

/// The generation at which [`colliding_gliders`] vanish, worked out from a nearby pair.
fn generation_of_death(distance: u64) -> Result<u64, Error> {
    let history = history_of(&colliding_gliders(NEARBY)?, 200);
    let nearby_death = first_index_where(&Condition::Dies, &history).unwrap() as u64;
    // Each glider moves one cell in four generations, so the gap shrinks by one cell every two.
    Ok(nearby_death + 2 * (distance - NEARBY))
}

#[test]
fn a_death_is_found_exactly_after_trillions_of_generations() -> Result<(), Error> {
    let distance = NEARBY + (1 << 40);
    let mut simulation = Simulation::new(colliding_gliders(distance)?)?;
    assert!(simulation.advance_until(&Condition::Dies, HUGE_RUN)?);
    let expected = generation_of_death(distance)?;
    assert_eq!(simulation.generation(), BigUint::from(expected));
    Ok(())
}

#[test]
fn a_repeat_is_found_exactly_after_a_long_run() -> Result<(), Error> {
    let distance = NEARBY + (1 << 16);
    let mut simulation = Simulation::new(colliding_gliders(distance)?)?;
    assert!(simulation.advance_until(&Condition::Repeats, HUGE_RUN)?);
    // The first repeat is the second empty generation.
    let expected = generation_of_death(distance)? + 1;
    assert_eq!(simulation.generation(), BigUint::from(expected));
    Ok(())
}
