//! Tests that the simple backends refuse a run that would exceed the memory limit.

use gol::grids::{BigIntGrid, ListGrid, SetGrid};
use gol::{Backend, Control, Engine, Error, Stepper, Universe, tick};

/// Cells that are far apart. Such cells take the most memory to tick, since they share no
/// neighbours.
fn isolated_cells<G: Backend>(population: i64) -> G {
    let diagonal = (0..population).map(|index| (16 * index, 16 * index));
    G::from_cells(diagonal).unwrap()
}

/// Measures the memory that one tick really takes, and checks that the engine refuses to tick under
/// a limit of one byte less.
fn check_that_too_low_a_limit_is_refused<G: Backend>() -> Result<(), Error> {
    // These populations span a factor of two, so a hash table doubles somewhere among them.
    for population in (4000..8000).step_by(250) {
        let allocations = allocation_counter::measure(|| {
            let grid: G = isolated_cells(population);
            drop(tick(&grid));
        });
        let peak_bytes = allocations.bytes_max;

        let pattern = isolated_cells::<G>(population).to_pattern(&Control::new())?;
        let mut engine = Stepper::<G>::new();
        engine.load(&Universe::new(pattern), &Control::new())?;
        let control = Control::new().with_memory_limit(peak_bytes - 1);
        let outcome = engine.advance(&1u32.into(), &control);
        assert!(
            matches!(outcome, Err(Error::MemoryLimit { .. })),
            "{population} cells took {peak_bytes} bytes"
        );
    }
    Ok(())
}

#[test]
fn the_set_grid_refuses_a_limit_below_what_a_tick_takes() -> Result<(), Error> {
    check_that_too_low_a_limit_is_refused::<SetGrid>()
}

#[test]
fn the_list_grid_refuses_a_limit_below_what_a_tick_takes() -> Result<(), Error> {
    check_that_too_low_a_limit_is_refused::<ListGrid>()
}

#[test]
fn the_big_integer_grid_refuses_a_limit_below_what_a_tick_takes() -> Result<(), Error> {
    check_that_too_low_a_limit_is_refused::<BigIntGrid>()
}
