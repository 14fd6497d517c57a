//! What the `main` of steps 1 to 5 does.
#![allow(clippy::print_stdout)]

use std::time::Instant;

use gol_core::{Backend, Error};

/// Runs the R-pentomino until it has settled, and prints its population and the time that it took.
///
/// # Errors
/// If the backend has no room for it.
pub fn run_r_pentomino<G: Backend>() -> Result<(), Error> {
    let r_pentomino = G::from_picture(".OO\nOO.\n.O.")?;
    print!("{}", r_pentomino.picture());

    let started = Instant::now();
    let population = r_pentomino.after(1103).population();
    println!("After 1103 generations it has {population} cells. That took {:.1?}.", started.elapsed());
    Ok(())
}
