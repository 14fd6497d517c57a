//! What this crate's own benchmarks share: seeds and a stopwatch.

use std::time::{Duration, Instant};

use gol::{BigUint, Control, Engine, Error, Soup, Topology, Universe};

/// A soup of half alive cells, centred on the origin. Its seed is 1.
///
/// # Errors
/// At the memory limit.
pub fn soup(width: u32, height: u32) -> Result<Universe, Error> {
    let control = &Control::new();
    let [dx, dy] = [width, height].map(|side| -i64::from(side / 2));
    Ok(Universe::new(
        Soup::new(width, height)
            .with_seed(1)
            .to_pattern(control)?
            .shifted(dx, dy, control)?,
    ))
}

/// The same soup, filling a torus.
///
/// # Errors
/// At the memory limit.
pub fn torus(width: u32, height: u32) -> Result<Universe, Box<dyn std::error::Error>> {
    Ok(soup(width, height)?.with_topology(Topology::torus(width, height)?)?)
}

/// Whether `cargo bench` is running, with no filter or with one that is part of this name.
pub fn is_wanted(name: &str) -> bool {
    std::env::args().any(|argument| argument == "--bench")
        && filter().is_none_or(|filter| name.contains(&filter))
}

/// The first argument, if it is plain text. A later one may be the value of one of criterion's
/// flags.
pub(crate) fn filter() -> Option<String> {
    let is_plain = |text: &String| {
        !text.starts_with('-')
            && text
                .chars()
                .all(|c| c.is_alphanumeric() || " -_/".contains(c))
    };
    std::env::args().nth(1).filter(is_plain)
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
