//! Times the dense backend on one core, with each kernel and several kinds of rule. A *kernel* is
//! the backend's inner loop, compiled for one instruction set such as AVX2.
//!
//! `cargo bench --bench kernels`
//!
//! Speed is in cell updates per second. A cell update is one cell advanced by one generation.
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

use std::error::Error;
use std::time::Duration;

use gol::engines::{DenseEngine, InstructionSet};
use gol::{BigUint, Control, Universe};
use gol_bench::{Table, is_wanted, time_run, torus};

/// Each time is the best of this many runs.
const RUN_COUNT: usize = 3;

/// A run on a square torus that is filled with random cells.
struct Case {
    rule: &'static str,
    side: u32,
    generations: u64,
}

/// A case with a larger torus or a slower rule has fewer generations, to keep its run short.
const CASES: [Case; 5] = [
    // Conway's rule.
    Case {
        rule: "B3/S23",
        side: 4096,
        generations: 512,
    },
    // Conway's rule, on ten times the area.
    Case {
        rule: "B3/S23",
        side: 12952,
        generations: 64,
    },
    // Another rule that depends only on the number of alive neighbours.
    Case {
        rule: "B3678/S34678",
        side: 4096,
        generations: 256,
    },
    // Two rules that also depend on how the neighbours are arranged.
    Case {
        rule: "B3/S2-i34q",
        side: 4096,
        generations: 32,
    },
    Case {
        rule: "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        side: 4096,
        generations: 32,
    },
];

const BENCHMARK_NAME: &str = "kernels";

fn main() -> Result<(), Box<dyn Error>> {
    if !is_wanted(BENCHMARK_NAME) {
        return Ok(());
    }
    let mut headings = vec!["10^9 cell updates/s".to_owned()];
    headings.extend(InstructionSet::available().map(|set| set.to_string()));
    let mut table = Table::new(headings);
    for case in CASES {
        table.add(measure_row(case)?);
    }
    println!("{table}");
    Ok(())
}

/// Times one case with each instruction set, and returns its row of the table.
fn measure_row(case: Case) -> Result<Vec<String>, Box<dyn Error>> {
    let Case {
        rule,
        side,
        generations,
    } = case;
    let soup = torus(side, side)?.with_rule(rule.parse()?)?;
    let cell_updates = f64::from(side).powi(2) * generations as f64;

    // In a rule string, the suffix `:T4096` means a torus of 4096x4096 cells.
    let mut row = vec![format!("{rule}:T{side}")];
    let mut populations = Vec::new();
    for instruction_set in InstructionSet::available() {
        let (time, population) = fastest_run(instruction_set, &soup, generations)?;
        let billions_per_second = cell_updates / time.as_secs_f64() / 1e9;
        row.push(format!("{billions_per_second:.1}"));
        populations.push(population);
    }
    for population in &populations {
        assert_eq!(
            *population, populations[0],
            "the kernels disagree on {rule}"
        );
    }
    Ok(row)
}

/// The time and the final population of the fastest of several runs.
fn fastest_run(
    instruction_set: InstructionSet,
    soup: &Universe,
    generations: u64,
) -> Result<(Duration, BigUint), gol::Error> {
    let mut engine = DenseEngine::with_instruction_set(instruction_set);
    let control = Control::new().with_threads(1);
    let mut runs = Vec::new();
    for _ in 0..RUN_COUNT {
        runs.push(time_run(&mut engine, soup, generations, &control)?);
    }
    let fastest = runs.into_iter().min_by_key(|(time, _)| *time);
    Ok(fastest.expect("there is at least one run"))
}
