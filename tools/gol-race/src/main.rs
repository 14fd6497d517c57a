//! Races `gol run` and `gol census` against their *peers*, which are other Life programs. `gol`
//! gets no tuning flags, and each peer gets its best settings.
//!
//! ```text
//! cargo run --release --bin race [GROUP or ROW...]
//! cargo run --release --bin race sweep [FOLDER]
//! ```
//!
//! The first form installs the peers, runs the rows of `workloads.tsv`, checks every final
//! population, and prints one table. Each time is the best of several rounds. The second runs the
//! [sweep], by default on Golly's own patterns. `docs/performance.md` explains the tables.
#![expect(
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "the race prints its progress and results"
)]

mod golly;
mod input;
mod programs;
mod race;
mod ratios;
mod rows;
mod runner;
mod sweep;

use std::env;

use gol_bench::Table;

use programs::{AnyResult, CRATE_FOLDER, Programs};
use race::{RowResults, RunnerResult};
use ratios::{format_ratio, geometric_mean};
use rows::{Row, all_rows};

const HEADINGS: [&str; 10] = [
    "row",
    "generations",
    // Seconds from start to exit, for `gol` and then for the fastest peer.
    "gol, s",
    "fastest peer",
    "its s",
    // How many times as fast `gol` is as that peer, from start to exit.
    "whole",
    // How many times as fast `gol` steps on one core as the one-core peer that steps fastest. That
    // need not be the peer that the row names.
    "one core",
    // How many times as fast `gol` steps on all cores as on one.
    "threads",
    // Peak memory, for `gol` and then for the fastest peer.
    "MiB",
    "its MiB",
];

/// The result of one row.
struct Speedup {
    /// The group of rows that the row belongs to.
    group: &'static str,
    /// The fastest peer's time divided by `gol`'s. Both are *whole* times, from start to exit.
    ratio: f64,
}

fn main() -> AnyResult<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["sweep"] => sweep::run(golly::PATTERNS_FOLDER, &Programs::install()?),
        ["sweep", folder] => sweep::run(folder, &Programs::install()?),
        _ => race_rows(&rows_named(&arguments)?, &Programs::install()?),
    }
}

/// Races each row, and prints the results.
fn race_rows(rows: &[Row], programs: &Programs) -> AnyResult<()> {
    let mut table = Table::new(HEADINGS);
    let mut speedups = Vec::new();
    for row in rows {
        let results = race::run(row, programs)?;
        let Some(peer) = results.fastest_peer() else {
            eprintln!("{} is left out: no peer finished it", row.name);
            continue;
        };
        table.add(table_cells(row, &results, peer));
        speedups.push(Speedup {
            group: row.group,
            ratio: peer.measurement.whole_seconds / results.gol_on_all_cores.whole_seconds,
        });
    }

    println!("{table}");
    for group_speedups in speedups.chunk_by(|a, b| a.group == b.group) {
        let group = group_speedups[0].group;
        let ratios: Vec<f64> = group_speedups.iter().map(|speedup| speedup.ratio).collect();
        let mean = geometric_mean(&ratios);
        println!("{group}: gol is {mean:.1}x as fast from start to exit (geometric mean)");
    }
    Ok(())
}

/// The rows and groups that have these names, or all the rows if there are no names.
fn rows_named(names: &[&str]) -> AnyResult<Vec<Row>> {
    let mut rows = all_rows();
    for name in names {
        if !rows.iter().any(|row| row.is_named(name)) {
            let file = format!("{CRATE_FOLDER}/workloads.tsv");
            return Err(format!("no row or group is named {name}: see {file}").into());
        }
    }
    if !names.is_empty() {
        rows.retain(|row| names.iter().any(|name| row.is_named(name)));
    }
    Ok(rows)
}

/// One line of the table, in the order of [`HEADINGS`].
fn table_cells(row: &Row, results: &RowResults, fastest_peer: &RunnerResult) -> [String; 10] {
    let gol = results.gol_on_all_cores;
    let gol_on_one_core = results.gol_on_one_core;
    let peer = fastest_peer.measurement;
    // For example, `golly:RuleLoader:32` is shown as `golly RuleLoader`.
    let program_and_engine: Vec<&str> = fastest_peer.runner.split(':').take(2).collect();
    // Unlike the whole time, the stepping time leaves out starting up and loading the file.
    let one_core_speedup = match results.best_one_core_peer_seconds() {
        Some(peer_seconds) => format_ratio(peer_seconds / gol_on_one_core.stepping_seconds),
        None => "-".into(),
    };
    let whole_speedup = format_ratio(peer.whole_seconds / gol.whole_seconds);
    let speedup_from_threads =
        format_ratio(gol_on_one_core.stepping_seconds / gol.stepping_seconds);
    [
        row.name.into(),
        row.generations.into(),
        format!("{:.3}", gol.whole_seconds),
        program_and_engine.join(" "),
        format!("{:.3}", peer.whole_seconds),
        whole_speedup,
        one_core_speedup,
        speedup_from_threads,
        format!("{:.0}", gol.peak_mib),
        format!("{:.0}", peer.peak_mib),
    ]
}
