//! Five generations of a glider. To swap the backend, change the one line that names it.
#![allow(clippy::print_stdout)]

use gol_core::{Backend, Error, generations};
use gol_grid_set::SetGrid as Life;

fn main() -> Result<(), Error> {
    for generation in generations(Life::from_picture(".O.\n..O\nOOO")?).take(5) {
        println!("{}", generation.picture());
    }
    Ok(())
}
