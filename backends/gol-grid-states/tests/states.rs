//! The engine has Golly's populations, sleeps and keeps to its limits.
//!
//! It passes the suite in `gol-conformance/tests/suite/engines.rs`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gol_core::{BigUint, Control, Coordinate, Engine, Error, Rule, Soup, StatePattern, Universe};
use gol_grid_states::StatesEngine;

fn soup(rule: &str, side: u32) -> Result<Universe, Error> {
    Universe::new(
        Soup::new(side, side)
            .with_seed(1)
            .to_pattern(&Control::new())?,
    )
    .with_rule(rule.parse().unwrap())
}

fn after(
    generations: impl Into<BigUint>,
    seed: &Universe,
    control: &Control,
) -> Result<Universe, Error> {
    let mut engine = StatesEngine::new();
    engine.load(seed, control)?;
    engine.advance(&generations.into(), control)?;
    engine.snapshot(control)
}

/// The populations are Golly's. The soups are many tiles across, and the last falls into blobs that
/// lie between them.
#[test]
fn large_soups_have_gollys_populations_on_any_number_of_threads() -> Result<(), Error> {
    let cases = [
        ("345/2/4", 512, 512u32, 112_911u32),
        ("LifeHistory", 512, 1024, 336_814),
        ("R5,C0,M1,S34..58,B34..45,NM", 1024, 200, 43_676),
    ];
    for ((rule, side, generations, population), threads) in cases.into_iter().zip([2, 1, 3]) {
        let later = after(
            generations,
            &soup(rule, side)?,
            &Control::new().with_threads(threads),
        )?;
        assert_eq!(later.pattern().population(), population.into(), "{rule}");
    }
    Ok(())
}

/// An electron goes round this loop of eight cells in eight generations.
#[test]
fn what_repeats_within_a_step_sleeps_and_is_skipped() -> Result<(), Error> {
    let ring = [
        (1, 0),
        (2, 0),
        (3, 0),
        (4, 1),
        (3, 2),
        (2, 2),
        (1, 2),
        (0, 1),
    ]
    .map(Coordinate::from);
    let with_head_at = |head: usize| {
        let cells = (0..8).map(|ahead| (ring[(head + ahead) % 8], [1, 3, 3, 3, 3, 3, 3, 2][ahead]));
        StatePattern::from_cells(cells, &Control::new())
    };
    let seed = Universe::default()
        .with_rule("WireWorld".parse().unwrap())?
        .with_states(with_head_at(0)?)?;
    let later = after(BigUint::from(10u32).pow(100) + 3u32, &seed, &Control::new())?;
    assert_eq!(*later.states(), with_head_at(3)?);
    Ok(())
}

#[test]
fn a_rule_that_fills_empty_space_needs_a_finite_grid_and_room_for_it() -> Result<(), Error> {
    let table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,0,0,2";
    for rule in [
        Rule::from_rule_file("Flood", table).unwrap(),
        "R2,C3,M0,S0..24,B0..0,NM".parse().unwrap(),
    ] {
        let on = |grid: &str| {
            let seed = Universe::default()
                .with_rule(rule.clone())?
                .with_topology(grid.parse().unwrap())?;
            after(5u32, &seed, &Control::new().with_memory_limit(64 << 20))
                .map(|later| later.pattern().population())
        };
        assert_eq!(on(":P300,70")?, 21_000u32.into());
        assert!(matches!(on(":T0,70"), Err(Error::FillsEmptySpace(_))));
        assert!(on(":T2000000000").is_err_and(|error| error.is_limit()));
    }
    Ok(())
}

#[test]
fn at_the_memory_limit_it_stands_at_a_whole_generation_that_can_be_saved() -> Result<(), Error> {
    for rule in ["/2/3", "R3,C3,S0-48,B1-48"] {
        let seed = soup(rule, 30)?;
        let tight = &Control::new().with_memory_limit(1 << 20).with_threads(1);
        let mut engine = StatesEngine::new();
        engine.load(&seed, tight)?;
        assert!(
            engine
                .advance(&1_000_000u32.into(), tight)
                .is_err_and(|error| error.is_limit())
        );
        let reached = engine.snapshot(&tight.with_memory_held(engine.memory_used()))?;
        assert!(
            engine.generation() > 0u32.into()
                && reached == after(engine.generation(), &seed, &Control::new())?
        );
    }
    Ok(())
}

/// No cell is born or survives, and each is in a tile of its own.
#[test]
fn a_long_step_can_be_stopped_and_goes_on_where_it_was() -> Result<(), Error> {
    let cells = |state| {
        StatePattern::from_cells(
            (0..4).map(|at| (Coordinate::new(4096 * at, 0), state)),
            &Control::new(),
        )
    };
    let seed = Universe::default()
        .with_rule("R400,C3,S,B500000,NC".parse().unwrap())?
        .with_states(cells(1)?)?;
    let mut engine = StatesEngine::new();
    let is_due = AtomicBool::new(false);
    engine.load(&seed, &Control::new())?;
    let at_every_other_look = Control::new()
        .with_threads(1)
        .with_stop_when(move || is_due.fetch_not(Relaxed));
    let stops = (0..100)
        .take_while(|_| engine.advance(&1u32.into(), &at_every_other_look).is_err())
        .count();
    assert!((3..100).contains(&stops), "{stops}");
    assert_eq!(*engine.snapshot(&Control::new())?.states(), cells(2)?);
    Ok(())
}
