//! Tests the public API: `auto` with the real backends, the registry, and the README's code.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gol::engines::{AutoEngine, TileEngine};
use gol::{BigUint, Control, Engine, Error, Reader, Simulation, Soup, Universe};

fn seed(name: &str, rule: &str) -> Universe {
    gol::load(name, &Reader::new().with_rule(rule.parse().unwrap()))
        .unwrap()
        .file
        .universe
}

fn after(
    engine: impl Engine + 'static,
    seed: &Universe,
    generations: u64,
) -> Result<Universe, Error> {
    let mut simulation = Simulation::on(
        Box::new(engine),
        seed.clone(),
        Control::new().with_threads(1),
    )?;
    simulation.advance(generations)?;
    Ok(simulation.snapshot()?.universe)
}

#[test]
fn a_soup_passes_through_several_backends_and_ends_as_on_one() -> Result<(), Error> {
    let soup = Universe::new(
        Soup::new(1600, 1600)
            .with_seed(3)
            .to_pattern(&Control::new())?,
    );
    let used = Arc::new(Mutex::new(Vec::new()));
    let heard = used.clone();
    // A millisecond passes at each look at this clock, so the hand-overs are the same on every
    // machine.
    let readings = AtomicU64::new(0);
    let auto = AutoEngine::new()
        .with_clock(move || Duration::from_millis(readings.fetch_add(1, Ordering::Relaxed)))
        .with_observer(move |switch| heard.lock().unwrap().push(switch.backend));
    assert!(after(auto, &soup, 3001)? == after(TileEngine::new(), &soup, 3001)?);
    let used = used.lock().unwrap();
    assert!(used[0] == "dense" && used.len() > 1, "{used:?}");
    Ok(())
}

#[test]
fn a_gun_runs_further_than_any_stepper_could() -> Result<(), gol::FileError> {
    let mut gun = Simulation::open("gosper-gun")?;
    let periods = BigUint::from(10u32).pow(30);
    gun.advance_big(&(&periods * 30u32))?;
    assert_eq!(gun.population()?, periods * 5u32 + 36u32);
    Ok(())
}

#[test]
fn every_registered_backend_kills_diehard_at_130() -> Result<(), Error> {
    for backend in gol::backends() {
        let rule = if backend.name() == "focused" {
            "B3/S23:P64,64"
        } else {
            "B3/S23"
        };
        let mut diehard = Simulation::on(backend.engine(), seed("diehard", rule), Control::new())?;
        diehard.advance(129)?;
        assert_ne!(diehard.population()?, BigUint::ZERO, "{}", backend.name());
        diehard.advance(1)?;
        assert_eq!(diehard.bounds()?, None, "{}", backend.name());
    }
    Ok(())
}

#[test]
fn a_raster_past_the_memory_limit_is_an_error_on_every_backend() {
    let seed = gol::Universe::new("OOO".parse().unwrap())
        .with_topology(":T8,8".parse().unwrap())
        .unwrap();
    let viewport = gol::Viewport::new(&Default::default(), 0, u32::MAX, u32::MAX);
    for backend in gol::backends()
        .iter()
        .filter(|backend| backend.name() != "gpu")
    {
        let on = |seed| Simulation::on(backend.engine(), seed, gol::Control::new());
        let simulation = on(seed.clone())
            .or_else(|_| on(gol::Universe::new(seed.pattern().clone())))
            .unwrap();
        assert!(
            simulation
                .raster(&viewport)
                .is_err_and(|error| error.is_limit()),
            "{}",
            backend.name()
        );
    }
}
