//! `gol._gol`, the private compiled module behind the Python package.
//!
//! The public API is written in Python, in `python/gol`. That code has the names, types and docs
//! that users see, and checks every argument. This crate only passes the arguments on to the Rust
//! libraries, with Python's global interpreter lock (the GIL) released.

mod arrays;
mod buffer;
mod census;
mod failure;
mod find;
mod identify;
mod limits;
mod numbers;
mod pattern;
mod pickling;
mod pictures;
mod reading;
mod simulation;
mod soups;
mod work;
mod writing;

#[pyo3::pymodule]
mod _gol {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{
            CoordinateList, check_array_memory, from_coordinates, from_state_rows,
            list_coordinates, states_in_window,
        },
        census::NativeCensus,
        find::find,
        identify::{identify, identify_small},
        limits::{parse_memory_size, process_limits, set_process_limits},
        pattern::NativePattern,
        pickling::{deserialise, serialise},
        pictures::{render, save_picture, thumbnail},
        reading::{read_argument, read_bytes, read_file, read_text, with_rule},
        simulation::NativeSimulation,
        soups::{hashsoup, soup},
        writing::{save, to_rle},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The name and summary of each backend.
    #[pyfunction]
    fn backends() -> Vec<(&'static str, &'static str)> {
        gol::backends()
            .iter()
            .map(|backend| (backend.name(), backend.summary()))
            .collect()
    }

    /// The name and summary of each built-in pattern.
    #[pyfunction]
    fn patterns() -> Vec<(&'static str, &'static str)> {
        gol::built_ins()
            .iter()
            .map(|pattern| (pattern.name(), pattern.summary()))
            .collect()
    }

    /// Runs the `gol` command, and returns its exit code. The first argument is the program's name.
    #[pyfunction]
    fn run_command(arguments: Vec<OsString>) -> u8 {
        let exit_code = gol_cli::main(arguments);
        // Rust's stdout is flushed when a Rust program exits, but not when Python does.
        let _ = io::stdout().flush();
        exit_code
    }
}
