//! Tests [`Simulation`] with the real backends, both through `auto` and through the registry.

use gol::engines::TileEngine;
use gol::{
    BigUint, Control, Coordinate, Engine, Error, FileError, Simulation, Soup, Universe, Viewport,
};

use crate::support::{BackendLog, built_in_under};

/// What `seed` becomes after `generations` on `engine`.
fn run_on(
    engine: impl Engine + 'static,
    seed: &Universe,
    generations: u64,
) -> Result<Universe, Error> {
    let control = Control::new().with_threads(1);
    let mut simulation = Simulation::on(Box::new(engine), seed.clone(), control)?;
    simulation.advance(generations)?;
    Ok(simulation.snapshot()?.universe)
}

#[test]
fn switching_backends_during_a_run_does_not_change_the_result() -> Result<(), Error> {
    let soup = Soup::new(1600, 1600).with_seed(3);
    let seed = Universe::new(soup.to_pattern(&Control::new())?);
    let log = BackendLog::default();
    let actual = run_on(log.new_auto_engine(), &seed, 3001)?;
    let expected = run_on(TileEngine::new(), &seed, 3001)?;
    assert!(actual == expected);

    // The soup starts out changing everywhere, which suits `dense`, and then calms down.
    let backends = log.names();
    assert_eq!(backends[0], "dense", "{backends:?}");
    assert!(backends.len() > 1, "{backends:?}");
    Ok(())
}

#[test]
fn a_gun_runs_for_more_generations_than_could_be_computed_one_by_one() -> Result<(), FileError> {
    // The gun has 36 cells, and makes a glider of 5 cells every 30 generations.
    let mut gun = Simulation::open("gosper-gun")?;
    let gliders = BigUint::from(10u32).pow(30);
    gun.advance_big(&(&gliders * 30u32))?;
    assert_eq!(gun.population()?, gliders * 5u32 + 36u32);
    Ok(())
}

#[test]
fn the_diehard_dies_at_generation_130_on_every_backend() -> Result<(), Error> {
    for backend in gol::backends() {
        let name = backend.name();
        // The `focused` backend supports only finite grids, such as this 64x64 plane.
        let rule = if name == "focused" {
            "B3/S23:P64,64"
        } else {
            "B3/S23"
        };
        let seed = built_in_under("diehard", rule);
        let mut diehard = Simulation::on(backend.engine(), seed, Control::new())?;
        diehard.advance(129)?;
        assert_ne!(diehard.population()?, BigUint::ZERO, "{name}");
        diehard.advance(1)?;
        assert_eq!(diehard.bounds()?, None, "{name}");
    }
    Ok(())
}

#[test]
fn a_raster_past_the_memory_limit_is_an_error_on_every_backend() -> Result<(), Error> {
    let on_the_plane = Universe::new("OOO".parse()?);
    let on_a_torus = on_the_plane
        .clone()
        .with_topology(":T8,8".parse().unwrap())?;
    // At scale 0, each cell is one pixel.
    let scale = 0;
    let huge_viewport = Viewport::new(&Coordinate::default(), scale, u32::MAX, u32::MAX);
    for backend in gol::backends() {
        let name = backend.name();
        // The `gpu` backend needs a graphics card, which the computer may not have.
        if name == "gpu" {
            continue;
        }
        let load = |seed: &Universe| Simulation::on(backend.engine(), seed.clone(), Control::new());
        // Some backends do not support a torus, so they get the plane instead.
        let simulation = load(&on_a_torus).or_else(|_| load(&on_the_plane))?;
        let outcome = simulation.raster(&huge_viewport);
        assert!(outcome.is_err_and(|error| error.is_limit()), "{name}");
    }
    Ok(())
}
