//! Runs `gol` and its peers on one workload, and times them.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::rows::Row;

pub(crate) type Outcome<T> = Result<T, Box<dyn Error>>;

pub(crate) const HERE: &str = env!("CARGO_MANIFEST_DIR");

const GOLLYS_PATTERNS: &str = "/usr/share/golly/Patterns";
const GOLLYS_RULES: &str = "/usr/share/golly/Rules/";
const ROUNDS: usize = 3;
/// In seconds. The parallel engine of gol_engines sometimes never ends.
const TIME_LIMIT: &str = "20";

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub(crate) whole: f64,
    pub(crate) stepping: f64,
    pub(crate) mebibytes: f64,
}

pub(crate) struct Programs {
    gol: String,
    runners: String,
    folder: tempfile::TempDir,
}

fn output(arguments: &[&str]) -> Outcome<String> {
    let done = Command::new(arguments[0])
        .args(&arguments[1..])
        .stderr(Stdio::inherit())
        .output();
    let done = done.map_err(|error| format!("{}: {error}", arguments[0]))?;
    if !done.status.success() {
        return Err(format!("{} failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

impl Programs {
    pub(crate) fn new() -> Outcome<Self> {
        let manifest = format!("{HERE}/../../gol-cli/Cargo.toml");
        let built = output(&[
            env!("CARGO"),
            "build",
            "--release",
            "--message-format=json",
            "--manifest-path",
            &manifest,
        ])?;
        let mut messages = built
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let gol = messages.find_map(|message| message["executable"].as_str().map(String::from));
        let runners = output(&[&format!("{HERE}/peers/install")])?.trim().into();
        Ok(Self {
            gol: gol.ok_or("cargo built no executable")?,
            runners,
            folder: tempfile::tempdir()?,
        })
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// Writes the pattern as a file that all can read. A grid is left out of it: gol_engines takes
    /// none.
    fn write_pattern(&self, row: &Row<'_>) -> Outcome<String> {
        if row.group == "census" {
            return Ok(row.pattern.into());
        }
        if row.group == "states" && row.pattern.contains('/') {
            return Ok(format!("{GOLLYS_PATTERNS}/{}", row.pattern));
        }
        let file = self.path(
            if row.pattern.contains(".mc") || row.peers.contains("HashLife") {
                "pattern.mc"
            } else {
                "pattern.rle"
            },
        );
        if row.pattern.contains('.') {
            let source = Path::new(if row.pattern.contains('/') {
                GOLLYS_PATTERNS
            } else {
                HERE
            })
            .join(row.pattern);
            self.run(&[
                "bgolly",
                "-a",
                "HashLife",
                "-m",
                "0",
                "-o",
                &file,
                &source.to_string_lossy(),
            ])?;
        } else {
            let rule = row.rule.split(':').next().unwrap_or_default();
            std::fs::write(
                &file,
                output(&[&self.gol, "soup", row.pattern, "--seed", "1"])?.replace("B3/S23", rule),
            )?;
        }
        Ok(file)
    }

    /// Returns what it printed, and the seconds that it took. Its peak memory is left in the file
    /// `peak`.
    fn run(&self, command: &[&str]) -> Outcome<(String, f64)> {
        let mut timed = Command::new("/usr/bin/time");
        let started = Instant::now();
        let done = timed
            .args(["-f", "%M", "-o", &self.path("peak"), "timeout", TIME_LIMIT])
            .args(command)
            .output()?;
        if !done.status.success() {
            let errors = String::from_utf8_lossy(&done.stderr);
            return Err(format!(
                "{} ended with {}. {}",
                command.join(" "),
                done.status,
                errors.trim()
            )
            .into());
        }
        Ok((
            String::from_utf8(done.stdout)?,
            started.elapsed().as_secs_f64(),
        ))
    }

    /// Golly does not time its stepping, so that is taken to be what a run of no generations saves.
    fn gollys_loading(&self, command: &[&str]) -> Outcome<f64> {
        let mut command = command.to_vec();
        let flag = command
            .iter()
            .position(|&argument| argument == "-m")
            .ok_or("Golly is given no generations")?;
        command[flag + 1] = "0";
        Ok(self.run(&command)?.1)
    }

    fn measure(&self, runner: &str, row: &Row<'_>, file: &str) -> Outcome<Timing> {
        let (program, engine) = runner.split_once(':').ok_or("a runner is PROGRAM:ENGINE")?;
        // After another colon comes Golly's step, or lifelib's name for the rule.
        let (engine, setting) = engine.split_once(':').unwrap_or((engine, ""));
        let peer = format!("{}/{program}", self.runners);
        let count = row.generations;
        let golly = [
            "bgolly",
            "-a",
            engine,
            "-m",
            count,
            "-M",
            "4000",
            "-s",
            GOLLYS_RULES,
        ];
        let is_census = row.group == "census";
        let census = [
            &self.gol, "census", "--root", file, "--soups", count, "--json",
        ];
        let command: &[&str] = match (program, engine) {
            ("gol", "all") if is_census => &census,
            ("gol", _) if is_census => &[&census[..], &["--threads", engine]].concat(),
            ("gol", "all") => &[
                &self.gol, "run", file, "-g", count, "--rule", row.rule, "--json",
            ],
            ("gol", _) => &[
                &self.gol,
                "run",
                file,
                "-g",
                count,
                "--rule",
                row.rule,
                "--json",
                "--threads",
                engine,
            ],
            ("golly", "QuickLife") => &["bgolly", "-a", engine, "-m", count, "-i", count, file],
            ("golly", "LtL") => &[
                "bgolly",
                "-a",
                "Larger than Life",
                "-m",
                count,
                "-i",
                count,
                file,
            ],
            ("golly", _) if setting.is_empty() => &[&golly[..], &[file]].concat(),
            ("golly", _) => &[&golly[..], &["-i", setting, file]].concat(),
            _ if setting.is_empty() => &[&peer, engine, file, count],
            _ => &[&peer, engine, file, count, setting],
        };
        let (text, whole) = self.run(command)?;
        let mebibytes = std::fs::read_to_string(self.path("peak"))?
            .trim()
            .parse::<f64>()?
            / 1024.0;
        let last = text.lines().last().unwrap_or_default();
        let (population, stepping) = match (program, last.split_once(' ')) {
            ("gol", _) if is_census => {
                let report: Value = serde_json::from_str(last)?;
                let counts = report["objects"].as_object().into_iter().flatten();
                let objects: u64 = counts
                    .filter_map(|(_, count)| count.as_str()?.parse::<u64>().ok())
                    .sum();
                (objects.to_string(), Some(whole))
            }
            ("gol", _) => {
                let report: Value = serde_json::from_str(last)?;
                (
                    report["population"].as_str().unwrap_or_default().into(),
                    report["seconds"]["run"].as_f64(),
                )
            }
            ("golly", Some((_, population))) => (
                population.replace(',', ""),
                Some(whole - self.gollys_loading(command)?),
            ),
            (_, Some((population, seconds))) => (population.into(), seconds.parse().ok()),
            _ => (String::new(), None),
        };
        let stepping = stepping.filter(|_| population == row.population);
        let stepping = stepping.ok_or_else(|| format!("{runner} gave {last:?} on {}", row.name))?;
        Ok(Timing {
            whole,
            stepping,
            mebibytes,
        })
    }

    /// `gol` on every core, `gol` on one, and then the peers.
    pub(crate) fn race<'a>(&self, row: &Row<'a>) -> Outcome<Vec<(&'a str, Timing)>> {
        let file = self.write_pattern(row)?;
        let unbeaten = Timing {
            whole: f64::MAX,
            stepping: f64::MAX,
            mebibytes: 0.0,
        };
        let mut results = Vec::from_iter(
            ["gol:all", "gol:1"]
                .into_iter()
                .chain(row.peers.split(' '))
                .map(|runner| (runner, unbeaten)),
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
                (best.whole, best.stepping) = (
                    best.whole.min(timing.whole),
                    best.stepping.min(timing.stepping),
                );
                best.mebibytes = best.mebibytes.max(timing.mebibytes);
            }
        }
        results.retain(|(_, best)| best.whole < f64::MAX);
        for (
            runner,
            Timing {
                whole,
                stepping,
                mebibytes,
            },
        ) in &results
        {
            eprintln!(
                "{:14} {runner:21} whole {whole:6.3} s  stepping {stepping:6.3} s  {mebibytes:4.0} MiB",
                row.name
            );
        }
        Ok(results)
    }
}
