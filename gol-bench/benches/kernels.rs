//! The dense backend on one core, for each instruction set and each family of rule.
//!
//! `cargo bench --bench kernels`
#![allow(clippy::print_stdout)]

use std::error::Error;

use gol::engines::{DenseEngine, InstructionSet};
use gol::{BigUint, Control, Universe};
use gol_bench::{Table, is_wanted, time_run, torus};

/// A rule, the side of its torus, and generations. 12952 is ten times the area of 4096.
const CASES: [(&str, u32, u64); 5] = [
    ("B3/S23", 4096, 512),
    ("B3/S23", 12952, 64),
    ("B3678/S34678", 4096, 256),
    ("B3/S2-i34q", 4096, 32),
    ("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 4096, 32),
];

/// The best of three, in 10^9 cell updates a second, and the population.
fn rate(
    set: InstructionSet,
    seed: &Universe,
    updates: f64,
    generations: u64,
) -> Result<(f64, BigUint), gol::Error> {
    let engine = &mut DenseEngine::with_instruction_set(set);
    let control = &Control::new().with_threads(1);
    let runs = (0..3)
        .map(|_| time_run(engine, seed, generations, control))
        .collect::<Result<Vec<_>, _>>()?;
    let (time, population) = runs.into_iter().min().expect("there are three");
    Ok((updates / time.as_secs_f64() / 1e9, population))
}

fn main() -> Result<(), Box<dyn Error>> {
    if !is_wanted("kernels") {
        return Ok(());
    }
    let mut table = Table::new(
        ["10^9 cell updates/s".into()]
            .into_iter()
            .chain(InstructionSet::available().map(|set| set.to_string())),
    );
    for (rule, side, generations) in CASES {
        let seed = torus(side, side)?.with_rule(rule.parse()?)?;
        let updates = f64::from(side).powi(2) * generations as f64;
        let runs = InstructionSet::available().map(|set| rate(set, &seed, updates, generations));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        assert!(
            runs.iter().all(|(_, population)| *population == runs[0].1),
            "the kernels disagree on {rule}"
        );
        table.add(
            [format!("{rule}:T{side}")]
                .into_iter()
                .chain(runs.iter().map(|(rate, _)| format!("{rate:.1}"))),
        );
    }
    println!("{table}");
    Ok(())
}
