//! Runs patterns with no clock, threads, files or console, as in a browser. A wrong result is a
//! panic.
//!
//! `cargo build -p gol --example web_assembly --target wasm32-unknown-unknown`

use gol::{Reader, Simulation};

fn population_after(rle: &str, generations: u64) -> Result<gol::BigUint, gol::FileError> {
    let mut simulation = Simulation::new(Reader::new().read_bytes(rle)?.file)?;
    simulation.advance(generations)?;
    Ok(simulation.population()?)
}

fn main() {
    // The R-pentomino ends as 116 cells. So long a run needs tiles or HashLife, and a choice
    // between them.
    let r_pentomino = "x = 3, y = 3\nb2o$2o$bo!";
    assert_eq!(
        population_after(r_pentomino, u64::MAX).unwrap(),
        116u32.into()
    );
    let glider_on_a_torus = "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!";
    assert_eq!(
        population_after(glider_on_a_torus, u64::MAX).unwrap(),
        5u32.into()
    );
}
