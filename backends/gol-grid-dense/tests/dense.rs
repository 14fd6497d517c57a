//! Tests `DenseGrid` with the shared conformance suite, and tests two special cases of
//! `DenseEngine`. The suite is run on the engine by `gol-conformance/tests/suite/engines.rs`.

use std::sync::atomic::{AtomicU32, Ordering};

use gol_core::{Control, Engine, Error, Universe};
use gol_grid_dense::{DenseEngine, DenseGrid};

gol_conformance::conformance!(DenseGrid, [Unbounded, Finite, AllGrids]);

#[test]
fn a_still_life_never_needs_a_new_board() -> Result<(), Error> {
    let block = Universe::new("OO\nOO".parse()?);
    let mut engine = DenseEngine::new();
    engine.load(&block, &Control::new())?;

    // Under this limit, any attempt to allocate a new board would fail.
    let no_memory = Control::new().with_memory_limit(0);
    engine.advance(&1000u32.into(), &no_memory)
}

#[test]
fn counting_the_populations_of_an_empty_board_can_be_cancelled() {
    let checks_so_far = AtomicU32::new(0);
    let cancel_after_500_checks =
        Control::new().with_stop_when(move || checks_so_far.fetch_add(1, Ordering::Relaxed) > 500);
    let mut engine = DenseEngine::new();
    let mut populations = Vec::new();

    let result = engine.advance_counting(u64::MAX, &mut populations, &cancel_after_500_checks);

    assert!(matches!(result, Err(Error::Cancelled)));
    assert!(!populations.is_empty());
    assert_eq!(engine.generation(), populations.len().into());
}
