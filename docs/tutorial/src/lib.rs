//! What the steps of `docs/tutorial.md` share. Each is an example, and a module here so that the next can build on it.

extern crate self as tutorial;

mod life;
mod quadtree;
mod tiles;

#[path = "../examples/step1_set.rs"]
pub mod set;

#[path = "../examples/step2_counting.rs"]
pub mod counting;

#[path = "../examples/step3_bits.rs"]
pub mod bits;

#[path = "../examples/step4_sleep.rs"]
pub mod sleep;

#[path = "../examples/step5_hashlife.rs"]
pub mod hashlife;

use std::time::Instant;

use gol_core::{Backend, Error};
pub use life::{Cells, Life, Method};
pub use quadtree::{ALIVE, CORNERS, EMPTY, Quadtree, Square};
pub use tiles::{Tiles, pack, unpack};

/// Runs the R-pentomino until it has settled, and prints its population and the time that it took.
///
/// # Errors
/// If the backend has no room for it.
#[allow(clippy::print_stdout)]
pub fn run_r_pentomino<G: Backend>() -> Result<(), Error> {
    let (seed, started) = (G::from_picture(".OO\nOO.\n.O.")?, Instant::now());
    let population = seed.after(1103).population();
    println!(
        "{}After 1103 generations it has {population} cells. That took {:.1?}.",
        seed.picture(),
        started.elapsed()
    );
    Ok(())
}
