//! Step 0: write the rules down, and let any backend run them.
#![expect(clippy::print_stdout, reason = "an example shows its result")]

use gol_core::{Backend, Error, Grid, tick_cell};
use gol_grid_bigint::BigIntGrid;
use gol_grid_list::ListGrid;
use gol_grid_set::SetGrid;

/// The next generation, on any grid.
pub fn tick<G: Grid>(generation: &G) -> G {
    generation.map_participating_cells(|coordinate| {
        let state = generation.at(coordinate);
        let alive_neighbours = generation.number_of_alive_neighbours(coordinate);
        tick_cell(state, alive_neighbours)
    })
}

/// Shows a glider at the start and after four ticks. The trait `Backend` extends `Grid` with ways
/// to build a grid and to show it.
fn fly_a_glider<G: Backend>(name: &str) -> Result<(), Error> {
    let mut glider = G::from_picture(".O.\n..O\nOOO")?;
    // The frame is the 4x4 cells whose top left is (0, 0).
    let before = glider.picture().frame(0, 0, 4, 4);
    for _ in 0..4 {
        glider = tick(&glider);
    }
    let after = glider.picture().frame(0, 0, 4, 4);
    println!("A glider in {name}:\n{before}");
    println!("Four ticks later:\n{after}");
    Ok(())
}

/// `cargo run --release -p steps --example step0_rules`
pub fn main() -> Result<(), Error> {
    fly_a_glider::<SetGrid>("a hash set")?;
    fly_a_glider::<ListGrid>("a linked list")?;
    fly_a_glider::<BigIntGrid>("a set whose coordinates are big integers")
}
