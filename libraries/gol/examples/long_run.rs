//! Loads a pattern, runs it for 10^9 generations with progress reports and a time limit, and saves
//! the result.
//!
//! `cargo run --release --example long_run -- gosper-gun far.mc`
#![expect(
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "the example prints its progress and its result"
)]

use std::env;
use std::time::{Duration, Instant};

use gol::{Control, Error, Simulation};

const GENERATIONS: u64 = 1_000_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(60);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [pattern, output_path] = arguments.as_slice() else {
        return Err("give a pattern and a file to save, such as: gosper-gun far.mc".into());
    };
    let mut simulation = Simulation::open(pattern)?;
    for warning in simulation.warnings() {
        eprintln!("warning: {warning}");
    }

    let start_time = Instant::now();
    let control = Control::new()
        .with_stop_when(move || start_time.elapsed() > TIME_LIMIT)
        .with_progress(|generation| eprint!("\rgeneration {generation} "));
    simulation.set_control(control);

    match simulation.advance(GENERATIONS) {
        Ok(()) => eprintln!(),
        // A cancelled run stops at a complete generation, which can still be saved.
        Err(Error::Cancelled) => eprintln!("\nout of time"),
        Err(error) => return Err(error.into()),
    }
    let save_warnings = simulation.save(output_path)?;
    for warning in save_warnings {
        eprintln!("warning: {warning}");
    }
    let population = simulation.population()?;
    let generation = simulation.generation();
    println!("{population} cells at generation {generation}");
    Ok(())
}
