//! Tests `StatesEngine` on large patterns, on patterns that repeat, and at its limits. The engine
//! runs the shared conformance suite in `gol-conformance/tests/suite/engines.rs`.
//!
//! The engine stores cells in square *tiles*, and advances them in *steps* of up to 8 generations.
//! `docs/rules.md` explains the rule strings.

use std::sync::atomic::{AtomicBool, Ordering};

use gol_core::{BigUint, Control, Coordinate, Engine, Error, Rule, Soup, StatePattern, Universe};
use gol_grid_states::StatesEngine;

/// A square of random cells, which are the same on every run.
fn soup(rule: &str, side: u32) -> Result<Universe, Error> {
    let cells = Soup::new(side, side)
        .with_seed(1)
        .to_pattern(&Control::new())?;
    Universe::new(cells).with_rule(rule.parse().unwrap())
}

/// Runs `seed` on a new engine.
fn run(
    seed: &Universe,
    generations: impl Into<BigUint>,
    control: &Control,
) -> Result<Universe, Error> {
    let mut engine = StatesEngine::new();
    engine.load(seed, control)?;
    engine.advance(&generations.into(), control)?;
    engine.snapshot(control)
}

/// The expected populations come from Golly, another Life program. Each soup is many tiles across.
/// The three rules are from the families Generations, History and Larger than Life. Each case uses
/// a different number of threads.
#[test]
fn large_soups_have_the_same_populations_as_in_golly() -> Result<(), Error> {
    struct Case {
        rule: &'static str,
        side: u32,
        generations: u32,
        threads: usize,
        population: u32,
    }
    let star_wars = Case {
        rule: "Star Wars",
        side: 512,
        generations: 512,
        threads: 2,
        population: 112_911,
    };
    let life_history = Case {
        rule: "LifeHistory",
        side: 512,
        generations: 1024,
        threads: 1,
        population: 336_814,
    };
    // This rule has a range of 5. Its soup breaks up into blobs that lie across tiles' borders.
    let boscos_rule = Case {
        rule: "R5,C0,M1,S34..58,B34..45,NM",
        side: 1024,
        generations: 200,
        threads: 3,
        population: 43_676,
    };

    for case in [star_wars, life_history, boscos_rule] {
        let seed = soup(case.rule, case.side)?;
        let control = Control::new().with_threads(case.threads);
        let population = run(&seed, case.generations, &control)?
            .pattern()
            .population();
        assert_eq!(population, case.population.into(), "{}", case.rule);
    }
    Ok(())
}

/// A loop of wire under the rule WireWorld, with one electron that moves a cell in each generation.
/// The electron's head is in the cell `head_index`, and its tail is in the cell before:
///
/// ```text
/// . 0 1 2 .
/// 7 . . . 3
/// . 6 5 4 .
/// ```
fn wire_loop(head_index: usize) -> Result<StatePattern, Error> {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    #[rustfmt::skip]
    let positions = [(1, 0), (2, 0), (3, 0), (4, 1), (3, 2), (2, 2), (1, 2), (0, 1)];
    let mut states = [HEAD, WIRE, WIRE, WIRE, WIRE, WIRE, WIRE, TAIL];
    states.rotate_right(head_index);
    let cells = positions.map(Coordinate::from).into_iter().zip(states);
    StatePattern::from_cells(cells, &Control::new())
}

#[test]
fn a_pattern_whose_period_divides_the_step_is_skipped_ahead() -> Result<(), Error> {
    let seed = Universe::default()
        .with_rule("WireWorld".parse().unwrap())?
        .with_states(wire_loop(0)?)?;
    // The loop has period 8, which divides 10^100.
    let huge_multiple_of_period = BigUint::from(10u32).pow(100);

    let later = run(&seed, huge_multiple_of_period + 3u32, &Control::new())?;

    assert_eq!(*later.states(), wire_loop(3)?);
    Ok(())
}

/// Runs an empty grid for five generations, in 64 MiB. `topology` is the suffix of a rule string.
fn population_from_empty_grid(rule: &Rule, topology: &str) -> Result<BigUint, Error> {
    let seed = Universe::default()
        .with_rule(rule.clone())?
        .with_topology(topology.parse().unwrap())?;
    let control = Control::new().with_memory_limit(64 << 20);
    Ok(run(&seed, 5u32, &control)?.pattern().population())
}

#[test]
fn a_rule_that_fills_empty_space_needs_a_finite_grid_that_fits_in_memory() -> Result<(), Error> {
    // Under both rules, a cell in state 0 changes even if all its neighbours are in state 0.
    // The table's one transition says that state 0 between two cells of state 0 becomes state 2.
    let table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,0,0,2";
    let rule_from_file = Rule::from_rule_file("Flood", table).unwrap();
    // `B0..0` says that a cell with no alive neighbours is born.
    let larger_than_life_rule = "R2,C3,M0,S0..24,B0..0,NM".parse().unwrap();

    for rule in [rule_from_file, larger_than_life_rule] {
        let on_plane_of_300_by_70 = population_from_empty_grid(&rule, ":P300,70")?;
        let every_cell: u32 = 300 * 70;
        assert_eq!(on_plane_of_300_by_70, every_cell.into());

        let on_infinite_strip = population_from_empty_grid(&rule, ":T0,70");
        assert!(matches!(on_infinite_strip, Err(Error::FillsEmptySpace(_))));

        let on_huge_torus = population_from_empty_grid(&rule, ":T2000000000");
        assert!(on_huge_torus.is_err_and(|error| error.is_limit()));
    }
    Ok(())
}

#[test]
fn the_memory_limit_stops_the_engine_at_a_whole_generation_that_can_be_saved() -> Result<(), Error>
{
    let larger_than_life = "R3,C3,S0-48,B1-48";
    let rules_that_grow_for_ever = ["Brian's Brain", larger_than_life];
    for rule in rules_that_grow_for_ever {
        let seed = soup(rule, 30)?;
        let low_limit = Control::new().with_memory_limit(1 << 20).with_threads(1);
        let mut engine = StatesEngine::new();
        engine.load(&seed, &low_limit)?;

        let result = engine.advance(&1_000_000u32.into(), &low_limit);
        assert!(result.is_err_and(|error| error.is_limit()));
        assert!(engine.generation() > 0u32.into());

        // The snapshot must fit within the same limit, together with the engine.
        let saved = engine.snapshot(&low_limit.with_memory_held(engine.memory_used()))?;
        let expected = run(&seed, engine.generation(), &Control::new())?;
        assert!(saved == expected);
    }
    Ok(())
}

/// Four cells in the given state, so far apart that each is in a tile of its own.
fn four_distant_cells(state: u8) -> Result<StatePattern, Error> {
    let cells = (0..4).map(|index| (Coordinate::new(4096 * index, 0), state));
    StatePattern::from_cells(cells, &Control::new())
}

#[test]
fn a_long_step_can_be_cancelled_and_resumes_where_it_stopped() -> Result<(), Error> {
    // A range of 400 makes each tile slow to compute. No cell survives, and a birth needs 500,000
    // alive neighbours. So in one generation the four cells only go from state 1 (alive) to state 2
    // (dying).
    let seed = Universe::default()
        .with_rule("R400,C3,S,B500000,NC".parse().unwrap())?
        .with_states(four_distant_cells(1)?)?;
    let mut engine = StatesEngine::new();
    engine.load(&seed, &Control::new())?;

    // Each check reads this flag and then inverts it.
    let should_cancel = AtomicBool::new(false);
    let cancel_at_every_other_check = Control::new()
        .with_threads(1)
        .with_stop_when(move || should_cancel.fetch_not(Ordering::Relaxed));
    // If each attempt started the step from the beginning, no attempt would ever finish it.
    let max_attempts = 100;
    let mut cancellations = 0;
    for _ in 0..max_attempts {
        let result = engine.advance(&1u32.into(), &cancel_at_every_other_check);
        if result.is_ok() {
            break;
        }
        cancellations += 1;
    }

    // Several cancellations show that the step was stopped part-way, and not only at its start.
    assert!(cancellations >= 3, "only {cancellations} cancellations");
    assert!(cancellations < max_attempts, "the step never finished");
    let later = engine.snapshot(&Control::new())?;
    assert_eq!(*later.states(), four_distant_cells(2)?);
    Ok(())
}
