//! `auto` as an engine, its hand-overs, the registry and the README.

use std::sync::{Arc, Mutex};

use gol::engines::{AutoEngine, DenseEngine, TileEngine};
use gol::{BigUint, Control, Engine, Error, Reader, Simulation, Soup, Universe};

gol_conformance::engine_conformance!(
    engine,
    AutoEngine::new(),
    [Unbounded, Finite, AllGrids, HugeCoordinates, AllRules, Fast]
);

fn seed(name: &str, rule: &str) -> Universe {
    gol::load(name, &Reader::new().with_rule(rule.parse().unwrap())).unwrap().file.universe
}

fn after(engine: impl Engine + 'static, seed: &Universe, generations: u64) -> Result<Universe, Error> {
    let mut simulation = Simulation::on(Box::new(engine), seed.clone(), Control::new())?;
    simulation.advance(generations)?;
    Ok(simulation.snapshot()?.universe)
}

#[test]
fn a_soup_passes_through_several_backends_and_ends_as_on_one() -> Result<(), Error> {
    let soup = Universe::new(Soup::new(1600, 1600).with_seed(3).to_pattern(&Control::new())?);
    let used = Arc::new(Mutex::new(Vec::new()));
    let heard = used.clone();
    let auto = AutoEngine::new().with_observer(move |switch| heard.lock().unwrap().push(switch.backend));
    assert!(after(auto, &soup, 3001)? == after(TileEngine::new(), &soup, 3001)?);
    let used = used.lock().unwrap();
    assert!(used[0] == "dense" && used.len() > 1, "{used:?}");
    Ok(())
}

#[test]
fn a_gun_runs_further_than_any_stepper_could() -> Result<(), gol::FileError> {
    let (mut gun, periods) = (Simulation::open("gosper-gun")?, BigUint::from(10u32).pow(30));
    gun.advance_big(&(&periods * 30u32))?;
    assert_eq!(gun.population()?, periods * 5u32 + 36u32);
    Ok(())
}

#[test]
fn whole_cycles_of_a_finite_grid_are_skipped_exactly() -> Result<(), Error> {
    // A glider goes round a 14x10 torus in 4 x 70 generations.
    let glider = seed("glider", "B3/S23:T14,10");
    let far = after(AutoEngine::new(), &glider, 280_000_000_000_123)?;
    assert_eq!(far.pattern(), after(DenseEngine::new(), &glider, 123)?.pattern());
    Ok(())
}

#[test]
fn a_grid_too_large_for_memory_runs_until_the_pattern_reaches_its_edge() -> Result<(), Error> {
    let mut glider = Simulation::new(seed("glider", "B3/S23:T1000000,1000000"))?;
    glider.set_control(Control::new().with_memory_limit(64 << 20));
    glider.advance(1_000_000)?;
    assert_eq!(glider.bounds()?.unwrap().to_string(), "3x3 at (249999, 249999)");
    assert!(glider.advance(2_000_000).is_err_and(|error| error.is_limit()));
    assert_eq!(
        (glider.population()?, glider.bounds()?.unwrap().bottom_right().y.clone()),
        (5u32.into(), 499_999.into())
    );
    Ok(())
}

#[test]
fn every_registered_backend_kills_diehard_at_130() -> Result<(), Error> {
    for backend in gol::backends() {
        let rule = if backend.name() == "focused" { "B3/S23:P64,64" } else { "B3/S23" };
        let mut diehard = Simulation::on(backend.engine(), seed("diehard", rule), Control::new())?;
        diehard.advance(129)?;
        assert_ne!(diehard.population()?, BigUint::ZERO, "{}", backend.name());
        diehard.advance(1)?;
        assert_eq!(diehard.bounds()?, None, "{}", backend.name());
    }
    Ok(())
}

#[test]
fn the_readme_quotes_the_specification() {
    let readme = include_str!("../../README.md").replace('\r', "");
    let quoted = readme.split("```").find(|block| block.contains("pub fn tick")).unwrap();
    let source = include_str!("../../gol-core/src/tick.rs").replace('\r', "");
    assert!(source.contains(&quoted[quoted.find("pub fn tick").unwrap()..]));
}
