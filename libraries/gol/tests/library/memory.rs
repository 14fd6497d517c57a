//! The plain backends refuse a run that would pass the memory limit.

use gol::grids::{BigIntGrid, ListGrid, SetGrid};
use gol::{Backend, Control, Engine, Error, Stepper, Universe, tick};

/// Lone cells cost the most, since they share no neighbours. The populations span one doubling of a
/// hash table.
fn refuses_a_limit_below_what_a_tick_takes<G: Backend>() -> Result<(), Error> {
    for population in (4000..8000).step_by(250) {
        let lone_cells =
            || G::from_cells((0..population).map(|index| (16 * index, 16 * index))).unwrap();
        let peak = allocation_counter::measure(|| drop(tick(&lone_cells()))).bytes_max;

        let mut stepper = Stepper::<G>::new();
        stepper.load(
            &Universe::new(lone_cells().to_pattern(&Control::new())?),
            &Control::new(),
        )?;
        let outcome = stepper.advance(&1u32.into(), &Control::new().with_memory_limit(peak - 1));
        assert!(
            matches!(outcome, Err(Error::MemoryLimit { .. })),
            "{population} cells took {peak} bytes"
        );
    }
    Ok(())
}

#[test]
fn the_set_refuses_a_limit_below_what_a_tick_takes() -> Result<(), Error> {
    refuses_a_limit_below_what_a_tick_takes::<SetGrid>()
}

#[test]
fn the_list_refuses_a_limit_below_what_a_tick_takes() -> Result<(), Error> {
    refuses_a_limit_below_what_a_tick_takes::<ListGrid>()
}

#[test]
fn big_integers_refuse_a_limit_below_what_a_tick_takes() -> Result<(), Error> {
    refuses_a_limit_below_what_a_tick_takes::<BigIntGrid>()
}
