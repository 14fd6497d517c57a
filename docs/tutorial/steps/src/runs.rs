//! What the `main` of steps 1 to 5 does.
#![expect(clippy::print_stdout, reason = "an example shows its result")]

use std::time::Instant;

use gol_core::{Backend, Error};

const R_PENTOMINO: &str = ".OO\nOO.\n.O.";

/// The generation at which the R-pentomino settles.
const R_PENTOMINO_LIFESPAN: u64 = 1103;

/// Bill Gosper's glider gun.
const GUN: &str = "
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................";

/// Runs the R-pentomino until it has settled, and prints its population and the time that it took.
///
/// # Errors
/// If the backend has no room for the R-pentomino.
pub fn run_r_pentomino<G: Backend>() -> Result<(), Error> {
    run::<G>(R_PENTOMINO, R_PENTOMINO_LIFESPAN)
}

/// Runs the gun for three million generations, and prints its population and the time that it took.
/// Steps 1 to 4 would take days.
///
/// # Errors
/// If the backend has no room for the gun.
pub fn run_gun<G: Backend>() -> Result<(), Error> {
    run::<G>(GUN, 3_000_000)
}

fn run<G: Backend>(picture: &str, generations: u64) -> Result<(), Error> {
    let grid = G::from_picture(picture)?;
    print!("{}", grid.picture());

    let started = Instant::now();
    let population = grid.after(generations).population();
    let time = started.elapsed();
    println!("After {generations} generations it has {population} cells. That took {time:.1?}.");
    Ok(())
}
