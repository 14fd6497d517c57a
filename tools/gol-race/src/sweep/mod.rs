//! The *sweep*: races `gol` against Golly on every pattern in a folder, so that nobody chooses the
//! rows.

mod contest;

use gol_bench::Table;

use crate::programs::{AnyResult, Programs, stdout_of};
use crate::ratios::{format_ratio, geometric_mean};
use contest::Outcome;

/// The endings of the files that are raced.
const EXTENSIONS: [&str; 6] = [".rle", ".rle.gz", ".mc", ".mc.gz", ".mcl", ".lif"];
const WORST_ROW_COUNT: usize = 10;
/// The project aims to be this many times as fast as its peers on every pattern.
const TARGET_RATIO: f64 = 2.0;

/// Races every pattern in `folder` and its subfolders, and prints the results.
pub(crate) fn run(folder: &str, programs: &Programs) -> AnyResult<()> {
    let listing = stdout_of(&["find", folder, "-type", "f"])?;
    let mut files: Vec<&str> = listing
        .lines()
        .filter(|file| EXTENSIONS.iter().any(|ending| file.ends_with(ending)))
        .collect();
    files.sort_unstable();

    let mut outcomes = Vec::new();
    for file in files {
        if let Some(outcome) = contest::run(file, programs)? {
            eprintln!("{:>7}  {}", format_ratio(outcome.ratio()), outcome.name);
            outcomes.push(outcome);
        }
    }
    if outcomes.is_empty() {
        return Err(format!("no pattern in {folder} could be timed").into());
    }
    outcomes.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    println!("{}", summary_table(&outcomes));
    println!("{}", worst_patterns_table(&outcomes));
    Ok(())
}

/// One line for each of Golly's algorithms that was its best on some pattern, and one for all.
fn summary_table(outcomes: &[Outcome]) -> Table {
    let mut table = Table::new(["Golly's best", "patterns", "mean", "under 2x", "lost"]);
    for algorithm in contest::ALGORITHMS_BY_FAMILY.concat() {
        let on_algorithm = outcomes
            .iter()
            .filter(|outcome| outcome.algorithm == algorithm);
        let ratios: Vec<f64> = on_algorithm.map(Outcome::ratio).collect();
        if !ratios.is_empty() {
            table.add(summary_cells(algorithm, &ratios));
        }
    }
    let all_ratios: Vec<f64> = outcomes.iter().map(Outcome::ratio).collect();
    table.add(summary_cells("all", &all_ratios));
    table
}

fn summary_cells(label: &str, ratios: &[f64]) -> [String; 5] {
    let count_below = |limit: f64| ratios.iter().filter(|&&ratio| ratio < limit).count();
    [
        label.into(),
        ratios.len().to_string(),
        format_ratio(geometric_mean(ratios)),
        count_below(TARGET_RATIO).to_string(),
        count_below(1.0).to_string(),
    ]
}

/// `outcomes` must be sorted, with the worst first.
fn worst_patterns_table(outcomes: &[Outcome]) -> Table {
    let mut table = Table::new([
        "pattern",
        "generations",
        "gol, s",
        "Golly's best",
        "its s",
        "whole",
    ]);
    for outcome in outcomes.iter().take(WORST_ROW_COUNT) {
        table.add([
            outcome.name.clone(),
            format!("2^{}", outcome.generations.ilog2()),
            format!("{:.3}", outcome.gol_seconds),
            outcome.algorithm.into(),
            format!("{:.3}", outcome.golly_seconds),
            format!("{:.2}x", outcome.ratio()),
        ]);
    }
    table
}
