//! Races `gol run` and `gol census`, with no tuning flags, against each peer at its best settings.
//!
//! `cargo run --release --bin race [GROUP or ROW...]` installs the peers, checks every population, and prints one
//! table. Each time is the least of several interleaved rounds.
#![allow(clippy::print_stdout, clippy::print_stderr)]

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use gol_bench::Table;
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/race");
const GOLLYS_PATTERNS: &str = "/usr/share/golly/Patterns";
const GOLLYS_RULES: &str = "/usr/share/golly/Rules/";
const ROUNDS: usize = 3;
/// In seconds. The parallel engine of gol_engines sometimes never ends.
const PATIENCE: &str = "20";

struct Row<'a> {
    group: &'a str,
    name: &'a str,
    /// The size of a soup with seed 1, a file in this folder, or a path among Golly's patterns. In a census it is
    /// the root, generations are soups, and the population is the number of objects.
    pattern: &'a str,
    rule: &'a str,
    generations: &'a str,
    population: &'a str,
    peers: &'a str,
}

impl Row<'_> {
    fn is_named(&self, name: &str) -> bool {
        [self.group, self.name].contains(&name)
    }
}

#[derive(Clone, Copy)]
struct Timing {
    whole: f64,
    stepping: f64,
    mebibytes: f64,
}

struct Track {
    gol: String,
    runners: String,
    folder: tempfile::TempDir,
}

fn output(arguments: &[&str]) -> Outcome<String> {
    let done = Command::new(arguments[0]).args(&arguments[1..]).stderr(Stdio::inherit()).output();
    let done = done.map_err(|error| format!("{}: {error}", arguments[0]))?;
    if !done.status.success() {
        return Err(format!("{} failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

impl Track {
    fn new() -> Outcome<Self> {
        let manifest = format!("{HERE}/../../gol-cli/Cargo.toml");
        let built =
            output(&[env!("CARGO"), "build", "--release", "--message-format=json", "--manifest-path", &manifest])?;
        let mut messages = built.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let gol = messages.find_map(|message| message["executable"].as_str().map(String::from));
        let runners = output(&[&format!("{HERE}/install")])?.trim().into();
        Ok(Self { gol: gol.ok_or("cargo built no executable")?, runners, folder: tempfile::tempdir()? })
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// Writes the pattern as a file that all can read. A grid is left out of it: gol_engines takes none.
    fn lay_out(&self, row: &Row<'_>) -> Outcome<String> {
        if row.group == "census" {
            return Ok(row.pattern.into());
        }
        if row.group == "states" && row.pattern.contains('/') {
            return Ok(format!("{GOLLYS_PATTERNS}/{}", row.pattern));
        }
        let file = self.path(if row.pattern.contains(".mc") || row.peers.contains("HashLife") {
            "pattern.mc"
        } else {
            "pattern.rle"
        });
        if row.pattern.contains('.') {
            let source = Path::new(if row.pattern.contains('/') { GOLLYS_PATTERNS } else { HERE }).join(row.pattern);
            Command::new("bgolly").args(["-a", "HashLife", "-m", "0", "-o", &file]).arg(source).output()?;
        } else {
            let rule = row.rule.split(':').next().unwrap_or_default();
            std::fs::write(&file, output(&[&self.gol, "soup", row.pattern, "--seed", "1"])?.replace("B3/S23", rule))?;
        }
        Ok(file)
    }

    fn measure(&self, runner: &str, row: &Row<'_>, file: &str) -> Outcome<Timing> {
        let (program, engine) = runner.split_once(':').ok_or("a runner is PROGRAM:ENGINE")?;
        // After another colon comes Golly's step, or lifelib's name for the rule.
        let (engine, setting) = engine.split_once(':').unwrap_or((engine, ""));
        let (peak, peer, count) = (self.path("peak"), format!("{}/{program}", self.runners), row.generations);
        let golly = ["bgolly", "-a", engine, "-m", count, "-M", "4000", "-s", GOLLYS_RULES];
        let (is_census, census) =
            (row.group == "census", [&self.gol, "census", "--root", file, "--soups", count, "--json"]);
        let command: &[&str] = match (program, engine) {
            ("gol", "all") if is_census => &census,
            ("gol", _) if is_census => &[&census[..], &["--threads", engine]].concat(),
            ("gol", "all") => &[&self.gol, "run", file, "-g", count, "--rule", row.rule, "--json"],
            ("gol", _) => &[&self.gol, "run", file, "-g", count, "--rule", row.rule, "--json", "--threads", engine],
            ("golly", "QuickLife") => &["bgolly", "-a", engine, "-m", count, "-i", count, file],
            ("golly", "LtL") => &["bgolly", "-a", "Larger than Life", "-m", count, "-i", count, file],
            ("golly", _) if setting.is_empty() => &[&golly[..], &[file]].concat(),
            ("golly", _) => &[&golly[..], &["-i", setting, file]].concat(),
            _ if setting.is_empty() => &[&peer, engine, file, count],
            _ => &[&peer, engine, file, count, setting],
        };
        let started = Instant::now();
        let done = Command::new("/usr/bin/time")
            .args(["-f", "%M", "-o", &peak, "timeout", PATIENCE])
            .args(command)
            .output()?;
        let whole = started.elapsed().as_secs_f64();
        let text = String::from_utf8(done.stdout)?;
        let last = text.lines().last().unwrap_or_default();
        let (population, stepping) = match (program, last.split_once(' ')) {
            ("gol", _) if is_census => {
                let report: Value = serde_json::from_str(last)?;
                let counts = report["objects"].as_object().into_iter().flatten();
                let objects: u64 = counts.filter_map(|(_, count)| count.as_str()?.parse::<u64>().ok()).sum();
                (objects.to_string(), Some(whole))
            }
            ("gol", _) => {
                let report: Value = serde_json::from_str(last)?;
                (report["population"].as_str().unwrap_or_default().into(), report["seconds"]["run"].as_f64())
            }
            ("golly", Some((_, population))) => (population.replace(',', ""), Some(whole)),
            (_, Some((population, seconds))) => (population.into(), seconds.parse().ok()),
            _ => (String::new(), None),
        };
        let stepping = stepping.filter(|_| population == row.population);
        let stepping = stepping.ok_or_else(|| format!("{runner} gave {last:?} on {}", row.name))?;
        Ok(Timing { whole, stepping, mebibytes: std::fs::read_to_string(peak)?.trim().parse::<f64>()? / 1024.0 })
    }

    /// `gol` on every core, `gol` on one, and then the peers.
    fn race<'a>(&self, row: &Row<'a>) -> Outcome<Vec<(&'a str, Timing)>> {
        let file = self.lay_out(row)?;
        let unbeaten = Timing { whole: f64::MAX, stepping: f64::MAX, mebibytes: 0.0 };
        let mut results = Vec::from_iter(
            ["gol:all", "gol:1"].into_iter().chain(row.peers.split(' ')).map(|runner| (runner, unbeaten)),
        );
        for _ in 0..ROUNDS {
            for (runner, best) in &mut results {
                let timing = match self.measure(runner, row, &file) {
                    Err(error) if !runner.starts_with("gol:") => {
                        eprintln!("not counted: {error}");
                        continue;
                    }
                    timing => timing?,
                };
                (best.whole, best.stepping) = (best.whole.min(timing.whole), best.stepping.min(timing.stepping));
                best.mebibytes = best.mebibytes.max(timing.mebibytes);
            }
        }
        results.retain(|(_, best)| best.whole < f64::MAX);
        for (runner, Timing { whole, stepping, mebibytes }) in &results {
            eprintln!(
                "{:14} {runner:21} whole {whole:6.3} s  stepping {stepping:6.3} s  {mebibytes:4.0} MiB",
                row.name
            );
        }
        Ok(results)
    }
}

fn rows() -> impl Iterator<Item = Row<'static>> {
    include_str!("workloads.tsv").lines().skip(1).map(|line| match Vec::from_iter(line.split('\t'))[..] {
        [group, name, pattern, rule, generations, population, peers] => {
            Row { group, name, pattern, rule, generations, population, peers }
        }
        _ => panic!("a workload has seven fields"),
    })
}

fn main() -> Outcome<()> {
    let asked = Vec::from_iter(std::env::args().skip(1));
    if let Some(unknown) = asked.iter().find(|name| rows().all(|row| !row.is_named(name))) {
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
    let (track, mut ratios) = (Track::new()?, Vec::new());
    for row in rows().filter(|row| asked.is_empty() || asked.iter().any(|name| row.is_named(name))) {
        let results = track.race(&row)?;
        let [(_, ours), (_, alone), peers @ ..] = &results[..] else { unreachable!("gol runs twice") };
        let (peer, theirs) =
            peers.iter().min_by(|one, other| one.1.whole.total_cmp(&other.1.whole)).ok_or("no peer")?;
        let one_core = peers.iter().filter(|(runner, _)| !runner.ends_with("parallel"));
        let stepping = one_core.map(|(_, timing)| timing.stepping).fold(f64::MAX, f64::min);
        ratios.push((row.group, theirs.whole / ours.whole));
        table.add([
            row.name.into(),
            row.generations.into(),
            format!("{:.3}", ours.whole),
            Vec::from_iter(peer.split(':').take(2)).join(" "),
            format!("{:.3}", theirs.whole),
            format!("{:.1}x", theirs.whole / ours.whole),
            format!("{:.1}x", stepping / alone.stepping),
            format!("{:.1}x", alone.stepping / ours.stepping),
            format!("{:.0}", ours.mebibytes),
            format!("{:.0}", theirs.mebibytes),
        ]);
    }
    println!("{table}");
    for group in ratios.chunk_by(|one, other| one.0 == other.0) {
        let mean = (group.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / group.len() as f64).exp();
        println!("geometric mean of the {} rows, whole: {mean:.1}x", group[0].0);
    }
    Ok(())
}
