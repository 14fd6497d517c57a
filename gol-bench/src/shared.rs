//! What this crate's own benchmarks share: seeds and a stopwatch.

use std::time::{Duration, Instant};

use gol::{Backend, BigUint, Control, Engine, Error, Soup, Topology, Universe};

/// A soup of half alive cells, centred on the origin. Its seed is 1.
///
/// # Errors
/// At the memory limit.
pub fn soup(width: u32, height: u32) -> Result<Universe, Error> {
    let (control, [dx, dy]) = (&Control::new(), [width, height].map(|side| (-i64::from(side / 2)).into()));
    Ok(Universe::new(Soup::new(width, height).with_seed(1).to_pattern(control)?.translated(&dx, &dy, control)?))
}

/// The same soup, filling a torus.
///
/// # Errors
/// At the memory limit.
pub fn torus(width: u32, height: u32) -> Result<Universe, Box<dyn std::error::Error>> {
    Ok(soup(width, height)?.with_topology(Topology::torus(width, height)?)?)
}

/// A seed's cells on a grid: the unbounded plane if the backend has one, or else a plane with a dead border.
///
/// # Panics
/// If the seed is empty, or the backend can hold neither.
pub fn grid_of<G: Backend>(seed: &Universe) -> G {
    let (pattern, control) = (seed.pattern(), &Control::new());
    let grid = G::from_pattern(pattern, Topology::UNBOUNDED, control).or_else(|_| {
        let bounds = pattern.bounds().expect("the seed has cells");
        let plane = format!(":P{},{}", bounds.width() + 4u32, bounds.height() + 4u32);
        G::from_pattern(pattern, plane.parse().expect("the seed is small"), control)
    });
    grid.expect("the backend holds the seed")
}

/// Whether `cargo bench` is running, with no filter or with one that is part of this name.
pub fn is_wanted(name: &str) -> bool {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    std::env::args().any(|argument| argument == "--bench") && filter.is_none_or(|filter| name.contains(&filter))
}

/// Loads a seed and runs it. Returns the time of the run alone, and the population at its end.
///
/// # Errors
/// Those of the engine.
pub fn time_run(
    engine: &mut dyn Engine,
    seed: &Universe,
    generations: u64,
    control: &Control,
) -> Result<(Duration, BigUint), Error> {
    engine.load(seed, control)?;
    let started = Instant::now();
    engine.advance(&generations.into(), control)?;
    Ok((started.elapsed(), engine.population(control)?))
}
