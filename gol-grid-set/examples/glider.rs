//! Five generations of a glider. To swap the backend, change the one line that names it.
#![expect(clippy::print_stdout, reason = "an example shows its result")]

use gol_grid_set::{Backend, Error, SetGrid as Life, generations};

fn main() -> Result<(), Error> {
    let glider: Life = ".O.\n..O\nOOO".parse()?;
    for generation in generations(glider).take(5) {
        // Show the 4x4 cells whose top left is (0, 0).
        println!("{}", generation.picture().frame(0, 0, 4, 4));
    }
    Ok(())
}
