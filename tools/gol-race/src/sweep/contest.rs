//! Races `gol` against Golly on one pattern of the sweep.
//!
//! The run is made four times as long, again and again, until it is long enough to time. Only then
//! are the two programs timed.

use std::time::Instant;

use serde_json::Value;

use crate::golly::{self, GollyRun};
use crate::programs::{AnyResult, Programs, quiet_stdout_of};

/// Golly's algorithms. A pattern is given to the first family that can read it.
pub(super) const ALGORITHMS_BY_FAMILY: [&[&str]; 5] = [
    &["QuickLife", "HashLife"],
    &["Generations"],
    &["Larger than Life"],
    &["JvN"],
    &["RuleLoader"],
];

const MIN_GENERATIONS: u64 = 1 << 6;
const MAX_GENERATIONS: u64 = 1 << 40;
/// A run is long enough once Golly's best algorithm takes this long. An algorithm that is this far
/// behind the best is not tried again.
const LONG_ENOUGH_SECONDS: f64 = 0.1;
/// If both programs finish the longest run within this time, little but their start-up is timed. So
/// the pattern is left out.
const INSTANT_SECONDS: f64 = 0.02;
/// While the length of the run is being chosen, Golly is stopped after this long.
const GOLLY_TIME_LIMIT_SECONDS: &str = "3";
const ROUND_COUNT: usize = 2;

/// The result on one pattern. The times are from start to exit.
pub(super) struct Outcome {
    pub(super) name: String,
    pub(super) generations: u64,
    pub(super) gol_seconds: f64,
    /// Golly's fastest algorithm.
    pub(super) algorithm: &'static str,
    pub(super) golly_seconds: f64,
}

impl Outcome {
    /// How many times as fast `gol` is.
    pub(super) fn ratio(&self) -> f64 {
        self.golly_seconds / self.gol_seconds
    }
}

/// A pattern file that both programs can read.
struct Contest<'a> {
    file: &'a str,
    gol: &'a str,
    /// The generation that the file is at.
    start: u64,
    is_bounded: bool,
}

/// A program's answer, and how long it took.
struct Answer {
    population: String,
    seconds: f64,
}

/// Returns `None` if the pattern is left out, and an error if the programs disagree.
pub(super) fn run(file: &str, programs: &Programs) -> AnyResult<Option<Outcome>> {
    let Some(contest) = Contest::new(file, &programs.gol) else {
        return Ok(None);
    };
    let Some((algorithm, generations)) = contest.choose_run() else {
        return Ok(None);
    };
    let mut outcome = Outcome {
        name: file.rsplit('/').next().unwrap_or(file).into(),
        generations,
        gol_seconds: f64::INFINITY,
        algorithm,
        golly_seconds: f64::INFINITY,
    };
    for _ in 0..ROUND_COUNT {
        let no_time_limit = &[];
        let by_golly = contest
            .run_golly(no_time_limit, algorithm, generations)
            .ok_or(format!("Golly failed on {file}"))?;
        let by_gol = contest
            .run_gol(generations)
            .ok_or(format!("gol failed on {file}"))?;
        if by_gol.population != by_golly.population {
            return Err(format!(
                "the populations of {file} differ after {generations} generations"
            )
            .into());
        }
        outcome.gol_seconds = outcome.gol_seconds.min(by_gol.seconds);
        outcome.golly_seconds = outcome.golly_seconds.min(by_golly.seconds);
    }
    let is_instant = outcome.gol_seconds.max(outcome.golly_seconds) < INSTANT_SECONDS;
    Ok((!is_instant).then_some(outcome))
}

impl<'a> Contest<'a> {
    /// Returns `None` if `gol` cannot read the file, or if a race would be unfair to Golly.
    fn new(file: &'a str, gol: &'a str) -> Option<Self> {
        let stdout = quiet_stdout_of(&[gol, "run", file, "-g", "0", "--json"])?;
        let report: Value = serde_json::from_str(&stdout).ok()?;
        let rule = report["rule"].as_str()?;
        // Only newer versions of Golly have a fast algorithm for these rules.
        if rule.contains("History") || rule.contains("Super") {
            return None;
        }
        Some(Self {
            file,
            gol,
            start: report["generation"].as_str()?.parse().ok()?,
            is_bounded: rule.contains(':'),
        })
    }

    /// Golly's best algorithm, and a number of generations that is long enough to time. Returns
    /// `None` if Golly cannot read the file, or reaches its time limit.
    fn choose_run(&self) -> Option<(&'static str, u64)> {
        let mut generations = MIN_GENERATIONS;
        let mut times = ALGORITHMS_BY_FAMILY
            .iter()
            .map(|family| self.time_algorithms(family, generations))
            .find(|times| !times.is_empty())?;
        loop {
            let &(best, best_seconds) = times.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
            if best_seconds > LONG_ENOUGH_SECONDS || generations == MAX_GENERATIONS {
                return Some((best, generations));
            }
            times.retain(|&(_, seconds)| seconds < best_seconds + LONG_ENOUGH_SECONDS);
            let algorithms: Vec<&str> = times.iter().map(|&(algorithm, _)| algorithm).collect();
            generations *= 4;
            times = self.time_algorithms(&algorithms, generations);
        }
    }

    /// The seconds that each algorithm takes. One that fails is left out.
    fn time_algorithms(
        &self,
        algorithms: &[&'static str],
        generations: u64,
    ) -> Vec<(&'static str, f64)> {
        let time_limit = &["timeout", GOLLY_TIME_LIMIT_SECONDS];
        let time_one = |&algorithm| {
            let answer = self.run_golly(time_limit, algorithm, generations)?;
            Some((algorithm, answer.seconds))
        };
        algorithms.iter().filter_map(time_one).collect()
    }

    /// `prefix` is put before Golly's command.
    fn run_golly(&self, prefix: &[&str], algorithm: &str, generations: u64) -> Option<Answer> {
        let end = (self.start + generations).to_string();
        let whole_run = generations.to_string();
        let run = GollyRun {
            algorithm,
            file: self.file,
            end: &end,
            // One step is fastest, except on a bounded grid.
            step: (!self.is_bounded).then_some(&whole_run),
        };
        timed(&[prefix, &run.command()].concat(), golly::population)
    }

    fn run_gol(&self, generations: u64) -> Option<Answer> {
        let generations = generations.to_string();
        let command = [self.gol, "run", self.file, "-g", &generations, "--json"];
        timed(&command, |stdout| {
            let report: Value = serde_json::from_str(stdout).ok()?;
            Some(report["population"].as_str()?.into())
        })
    }
}

/// Runs a command, and reads the population from its output. Returns `None` if either fails.
fn timed(command: &[&str], read_population: impl Fn(&str) -> Option<String>) -> Option<Answer> {
    let started = Instant::now();
    let stdout = quiet_stdout_of(command)?;
    Some(Answer {
        seconds: started.elapsed().as_secs_f64(),
        population: read_population(&stdout)?,
    })
}
