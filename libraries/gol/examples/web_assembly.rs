//! Runs patterns with no clock, threads, files or console, as in a browser. It cannot print, so it
//! panics if a result is wrong.
//!
//! `cargo build -p gol --example web_assembly --target wasm32-unknown-unknown`

use gol::{BigUint, FileError, Reader, Simulation};

/// `rle` is the text of a pattern file in run-length encoding.
fn population_after(rle: &str, generations: u64) -> Result<BigUint, FileError> {
    let file = Reader::new().read_bytes(rle)?.file;
    let mut simulation = Simulation::new(file)?;
    simulation.advance(generations)?;
    Ok(simulation.population()?)
}

fn main() {
    // The R-pentomino ends as 116 cells. A run this long finishes only if the library chooses a
    // suitable backend, which it has to do here without a clock.
    let r_pentomino = "x = 3, y = 3\nb2o$2o$bo!";
    let population = population_after(r_pentomino, u64::MAX).unwrap();
    assert_eq!(population, 116u32.into());

    let glider_on_a_torus = "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!";
    let population = population_after(glider_on_a_torus, u64::MAX).unwrap();
    assert_eq!(population, 5u32.into());
}
