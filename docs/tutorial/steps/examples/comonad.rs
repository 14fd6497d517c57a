//! The rules, said a second way: say what becomes of one cell, and ask that of every cell.
#![expect(clippy::print_stdout, reason = "an example shows its result")]

use gol_core::{Backend, CellState, Topology, tick};
use gol_grid_focused::{FocusedGrid, conway_step};

/// `cargo run --release -p steps --example comonad`
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A focused grid is a finite grid in which one cell is singled out as the *focus*. This one is
    // a torus of 8x8 cells: each edge is joined to the opposite one.
    let torus = Topology::torus(8, 8)?;
    let blinker = FocusedGrid::<CellState>::builder()
        .picture("OOO")
        .topology(torus)
        .build()?;

    // `conway_step` gives the next state of the cell in focus. `coflat_map` puts each cell in focus
    // in turn, and collects the answers in a new grid.
    let next = blinker.coflat_map(conway_step);
    assert_eq!(next, tick(&blinker));

    print!("The blinker\n{blinker}becomes\n{next}");
    Ok(())
}
