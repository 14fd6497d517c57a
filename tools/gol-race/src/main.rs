//! Races `gol run` and `gol census`, with no tuning flags, against each peer at its best settings.
//!
//! `cargo run --release --bin race [GROUP or ROW...]` installs the peers, checks every population,
//! and prints one table. Each time is the least of several interleaved rounds.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod programs;
mod rows;

use gol_bench::Table;

use programs::{HERE, Outcome, Programs};
use rows::rows;

fn main() -> Outcome<()> {
    let asked = Vec::from_iter(std::env::args().skip(1));
    if let Some(unknown) = asked
        .iter()
        .find(|name| rows().all(|row| !row.is_named(name)))
    {
        return Err(format!("no row or group is named {unknown}: see {HERE}/workloads.tsv").into());
    }
    let mut table = Table::new([
        "row",
        "generations",
        "gol, s",
        "fastest peer",
        "its s",
        "whole",
        "one core",
        "threads",
        "MiB",
        "its MiB",
    ]);
    let programs = Programs::new()?;
    let mut ratios = Vec::new();
    for row in rows().filter(|row| asked.is_empty() || asked.iter().any(|name| row.is_named(name)))
    {
        let results = programs.race(&row)?;
        let [(_, ours), (_, alone), peers @ ..] = &results[..] else {
            unreachable!("gol runs twice")
        };
        let Some((peer, theirs)) = peers
            .iter()
            .min_by(|one, other| one.1.whole.total_cmp(&other.1.whole))
        else {
            eprintln!("{} is left out: no peer finished it", row.name);
            continue;
        };
        let one_core = peers
            .iter()
            .filter(|(runner, _)| !runner.ends_with("parallel"));
        let stepping = one_core.map(|(_, timing)| timing.stepping).reduce(f64::min);
        ratios.push((row.group, theirs.whole / ours.whole));
        table.add([
            row.name.into(),
            row.generations.into(),
            format!("{:.3}", ours.whole),
            Vec::from_iter(peer.split(':').take(2)).join(" "),
            format!("{:.3}", theirs.whole),
            format!("{:.1}x", theirs.whole / ours.whole),
            stepping.map_or("-".into(), |stepping| {
                format!("{:.1}x", stepping / alone.stepping)
            }),
            format!("{:.1}x", alone.stepping / ours.stepping),
            format!("{:.0}", ours.mebibytes),
            format!("{:.0}", theirs.mebibytes),
        ]);
    }
    println!("{table}");
    for group in ratios.chunk_by(|one, other| one.0 == other.0) {
        let mean =
            (group.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / group.len() as f64).exp();
        println!(
            "geometric mean of the {} rows, whole: {mean:.1}x",
            group[0].0
        );
    }
    Ok(())
}
