//! Compares the GPU backend with the dense backend, on tori that are filled with random cells. The
//! two must end with the same population.
//!
//! `cargo bench -p gol-bench --features gpu --bench gpu [-- SIDE...]`
//!
//! Speed is in cell updates per second. A cell update is one cell advanced by one generation.
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

use std::env;
use std::error::Error;

use gol::Control;
use gol::engines::{Adapter, DenseEngine, GpuEngine, InstructionSet};
use gol_bench::{Table, time_run, torus};

const DEFAULT_SIDES: [u32; 5] = [4096, 8192, 16384, 32768, 65536];

/// The work in one run on a discrete GPU, which is a separate graphics card. It is meant to take
/// about a tenth of a second.
const CELL_UPDATES_IF_DISCRETE: f64 = 4e12;
/// The work in one run on an integrated GPU or a software driver. It is meant to take a software
/// driver a few seconds.
const CELL_UPDATES_IF_INTEGRATED: f64 = 1e10;
/// This limit keeps the run short on a small torus.
const MAX_GENERATIONS: u64 = 1 << 15;
/// The GPU backend advances by this many generations at a time, and is slower for any remainder.
const GENERATIONS_PER_PASS: u64 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let adapter = Adapter::find()?;
    let control = &Control::new();
    let threads = control.threads();
    println!("gpu: {adapter}");
    println!("dense: {threads} threads of {}\n", InstructionSet::best());

    let mut table = Table::new([
        "torus",
        "generations",
        "population",
        "gpu, 10^12/s",
        "dense, 10^12/s",
        "ratio",
    ]);
    let mut gpu = GpuEngine::new();
    for side in requested_sides() {
        let generations = generations_for(side, &adapter);
        table.add(measure_row(&mut gpu, side, generations, control)?);
    }
    println!("{table}");
    Ok(())
}

/// The numbers on the command line, or the default sides if there are none.
fn requested_sides() -> Vec<u32> {
    let sides: Vec<u32> = env::args()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    if sides.is_empty() {
        DEFAULT_SIDES.to_vec()
    } else {
        sides
    }
}

/// How many generations give this GPU a suitable amount of work, on a torus with this side.
fn generations_for(side: u32, adapter: &Adapter) -> u64 {
    let cell_updates = if adapter.is_discrete() {
        CELL_UPDATES_IF_DISCRETE
    } else {
        CELL_UPDATES_IF_INTEGRATED
    };
    let generations = (cell_updates / f64::from(side).powi(2)) as u64;
    generations
        .clamp(1, MAX_GENERATIONS)
        .next_multiple_of(GENERATIONS_PER_PASS)
}

/// Times both backends on one torus, and returns its row of the table.
fn measure_row(
    gpu: &mut GpuEngine,
    side: u32,
    generations: u64,
    control: &Control,
) -> Result<[String; 6], Box<dyn Error>> {
    let seed = torus(side, side)?;
    // The GPU runs twice, because its first run has to compile the shader and bring the card up to
    // full clock speed.
    let (first_time, _) = time_run(gpu, &seed, generations, control)?;
    let (second_time, population) = time_run(gpu, &seed, generations, control)?;
    let gpu_time = first_time.min(second_time);
    let (dense_time, expected) = time_run(&mut DenseEngine::new(), &seed, generations, control)?;
    assert_eq!(
        population, expected,
        "the populations differ on the torus of side {side}"
    );

    let cell_updates = f64::from(side).powi(2) * generations as f64;
    let gpu_rate = cell_updates / gpu_time.as_secs_f64() / 1e12;
    let dense_rate = cell_updates / dense_time.as_secs_f64() / 1e12;
    Ok([
        format!("{side}x{side}"),
        generations.to_string(),
        population.to_string(),
        format!("{gpu_rate:.3}"),
        format!("{dense_rate:.3}"),
        format!("{:.2}", gpu_rate / dense_rate),
    ])
}
