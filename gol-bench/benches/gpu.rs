//! The GPU beside the dense backend, on tori full of soup. The two populations must agree.
//!
//! `cargo bench -p gol-bench --features gpu --bench gpu [-- SIDE...]`
#![allow(clippy::print_stdout)]

use gol::Control;
use gol::engines::{Adapter, DenseEngine, GpuEngine, InstructionSet};
use gol_bench::{Table, time_run, torus};

const SIDES: [u32; 5] = [4096, 8192, 16384, 32768, 65536];
/// A run is long enough to take a card about a tenth of a second, or a software driver a few
/// seconds.
const UPDATES: (f64, f64) = (4e12, 1e10);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let asked: Vec<u32> = std::env::args()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    let adapter = Adapter::find()?;
    let control = &Control::new();
    println!(
        "gpu: {adapter}\ndense: {} threads of {}\n",
        control.threads(),
        InstructionSet::best()
    );
    let mut table = Table::new([
        "torus",
        "generations",
        "population",
        "gpu, 10^12/s",
        "dense, 10^12/s",
        "ratio",
    ]);
    let mut gpu = GpuEngine::new();
    for &side in if asked.is_empty() { &SIDES[..] } else { &asked } {
        let seed = torus(side, side)?;
        let cells = f64::from(side).powi(2);
        let wanted = if adapter.is_discrete() {
            UPDATES.0
        } else {
            UPDATES.1
        };
        let generations = ((wanted / cells) as u64)
            .clamp(1, 1 << 15)
            .next_multiple_of(8);
        // The first run compiles the kernel and raises the card's clock.
        let (first, _) = time_run(&mut gpu, &seed, generations, control)?;
        let (second, population) = time_run(&mut gpu, &seed, generations, control)?;
        let (dense, expected) = time_run(&mut DenseEngine::new(), &seed, generations, control)?;
        assert_eq!(
            population, expected,
            "the populations differ on the torus of side {side}"
        );
        let [gpu, dense] = [first.min(second), dense]
            .map(|time| cells * generations as f64 / time.as_secs_f64() / 1e12);
        let rates = [
            format!("{gpu:.3}"),
            format!("{dense:.3}"),
            format!("{:.2}", gpu / dense),
        ];
        table.add(
            [
                format!("{side}x{side}"),
                generations.to_string(),
                population.to_string(),
            ]
            .into_iter()
            .chain(rates),
        );
    }
    println!("{table}");
    Ok(())
}
