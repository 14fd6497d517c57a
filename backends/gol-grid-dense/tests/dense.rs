//! The grid passes the shared suite. The engine keeps its board, and can be stopped.
//!
//! It passes the suite in `gol-conformance/tests/suite/engines.rs`.

use gol_core::{Control, Engine, Error, Universe};
use gol_grid_dense::{DenseEngine, DenseGrid};

gol_conformance::conformance!(DenseGrid, [Unbounded, Finite, AllGrids]);

#[test]
fn a_still_life_never_needs_a_new_board() -> Result<(), Error> {
    let mut engine = DenseEngine::new();
    engine.load(&Universe::new("OO\nOO".parse()?), &Control::new())?;
    engine.advance(&1000u32.into(), &Control::new().with_memory_limit(0))
}

#[test]
fn counting_an_empty_board_can_be_stopped() {
    use gol_core::{Control, Engine, Error};
    let checks = std::sync::atomic::AtomicU32::new(0);
    let mut populations = Vec::new();
    let control = Control::new()
        .with_stop_when(move || checks.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 500);
    let mut engine = gol_grid_dense::DenseEngine::new();
    assert!(matches!(
        engine.advance_counting(u64::MAX, &mut populations, &control),
        Err(Error::Cancelled)
    ));
    assert!(!populations.is_empty() && engine.generation() == populations.len().into());
}
