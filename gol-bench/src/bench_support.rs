//! Helpers that this crate's benchmarks share: random patterns, the name filter and a timed run.

use std::env;
use std::time::{Duration, Instant};

use gol::{BigUint, Control, Engine, Error, Soup, Topology, Universe};

/// A soup: a rectangle of random cells, about half of them alive. It is centred on the origin, and
/// its random seed is always 1.
///
/// # Errors
/// If the soup would exceed the memory limit.
pub fn soup(width: u32, height: u32) -> Result<Universe, Error> {
    let control = &Control::new();
    let cells = Soup::new(width, height).with_seed(1).to_pattern(control)?;
    let dx = -i64::from(width / 2);
    let dy = -i64::from(height / 2);
    Ok(Universe::new(cells.shifted(dx, dy, control)?))
}

/// A [`soup`] that fills a torus.
///
/// # Errors
/// If the soup would exceed the memory limit.
pub fn torus(width: u32, height: u32) -> Result<Universe, Box<dyn std::error::Error>> {
    let universe = soup(width, height)?;
    Ok(universe.with_topology(Topology::torus(width, height)?)?)
}

/// Whether the benchmark with this name should run. It should if `cargo bench` started the program,
/// and either no filter was given or the name contains the filter.
pub fn is_wanted(name: &str) -> bool {
    // `cargo test --all-targets` also starts each benchmark, but without this flag.
    let is_cargo_bench = env::args().any(|argument| argument == "--bench");
    is_cargo_bench && name_filter().is_none_or(|filter| name.contains(&filter))
}

/// The filter in `cargo bench -- FILTER`, if it is plain text and not a regular expression.
///
/// Only the first argument is considered, because a later one may be the value of a flag.
pub(crate) fn name_filter() -> Option<String> {
    let argument = env::args().nth(1)?;
    let is_flag = argument.starts_with('-');
    let is_plain_text = argument
        .chars()
        .all(|c| c.is_alphanumeric() || " -_/".contains(c));
    if is_flag || !is_plain_text {
        return None;
    }
    Some(argument)
}

/// Loads `universe` and advances it. Returns the time taken, not counting the loading, and the
/// final population.
///
/// # Errors
/// If the engine returns an error.
pub fn time_run(
    engine: &mut dyn Engine,
    universe: &Universe,
    generations: u64,
    control: &Control,
) -> Result<(Duration, BigUint), Error> {
    engine.load(universe, control)?;
    let started = Instant::now();
    engine.advance(&generations.into(), control)?;
    let time = started.elapsed();
    Ok((time, engine.population(control)?))
}
