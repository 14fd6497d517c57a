//! Loads a pattern, runs it for 10^9 generations with progress and a deadline, and saves it.
//!
//! `cargo run --release --example long_run -- gosper-gun far.mc`
#![allow(clippy::print_stdout, clippy::print_stderr)]

use std::time::{Duration, Instant};

use gol::{Control, Error, Simulation};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, pattern, output] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a pattern and a file to save, such as: gosper-gun far.mc".into());
    };
    let mut simulation = Simulation::open(pattern)?;
    simulation
        .warnings()
        .iter()
        .for_each(|warning| eprintln!("warning: {warning}"));

    let started = Instant::now();
    let control =
        Control::new().with_stop_when(move || started.elapsed() > Duration::from_secs(60));
    simulation
        .set_control(control.with_progress(|generation| eprint!("\rgeneration {generation} ")));

    match simulation.advance(1_000_000_000) {
        Ok(()) => eprintln!(),
        Err(Error::Cancelled) => eprintln!("\nout of time"),
        Err(error) => return Err(error.into()),
    }
    simulation.save(output)?;
    println!(
        "{} cells at generation {}",
        simulation.population()?,
        simulation.generation()
    );
    Ok(())
}
