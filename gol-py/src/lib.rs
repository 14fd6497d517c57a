//! `gol._gol`, the private, compiled half of the Python package. The public half is in
//! `python/gol`: it has the names, the types and the docs, and checks the arguments. This half only
//! passes them to the library, off Python's lock.

mod arrays;
mod cells;
mod census;
mod failure;
mod files;
mod numbers;
mod pictures;
mod search;
mod simulation;
mod work;

#[pyo3::pymodule]
mod _gol {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{Places, from_places, from_rows, places, require_memory, window},
        cells::{Cells, hashsoup, soup},
        census::Census,
        files::{open, pickled, read, read_bytes, read_text, rle, save, unpickled, with_rule},
        pictures::{render, save_picture, thumbnail},
        search::{find, identify, identify_small},
        simulation::Simulation,
        work::{limits, memory_size, set_limits},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn backends() -> Vec<(&'static str, &'static str)> {
        gol::backends()
            .iter()
            .map(|backend| (backend.name(), backend.summary()))
            .collect()
    }

    #[pyfunction]
    fn patterns() -> Vec<(&'static str, &'static str)> {
        gol::built_ins()
            .iter()
            .map(|pattern| (pattern.name(), pattern.summary()))
            .collect()
    }

    #[pyfunction]
    fn command(arguments: Vec<OsString>) -> u8 {
        let code = gol_cli::main(arguments);
        // A Rust program does this as it ends, and Python does not know to.
        let _ = std::io::stdout().flush();
        code
    }
}
