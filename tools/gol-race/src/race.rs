//! Races `gol` against its peers, the other Life programs, on one row of `workloads.tsv`.
//!
//! A [runner] is one program with one choice of settings. The runners take turns for
//! several rounds, so that a change in the machine's load affects them all alike.

use crate::input;
use crate::programs::{AnyResult, Programs};
use crate::rows::Row;
use crate::runner::{self, Measurement};

const ROUND_COUNT: usize = 3;

const GOL_ON_ALL_CORES: &str = "gol:all";
const GOL_ON_ONE_CORE: &str = "gol:1";

/// The results of one row. For each runner, this keeps the shortest times and the largest peak
/// memory of all the rounds.
pub(crate) struct RowResults {
    pub(crate) gol_on_all_cores: Measurement,
    pub(crate) gol_on_one_core: Measurement,
    /// The peers that gave the correct result in at least one round.
    pub(crate) peers: Vec<RunnerResult>,
}

/// One runner's result over all the rounds.
#[derive(Clone, Copy)]
pub(crate) struct RunnerResult {
    pub(crate) runner: &'static str,
    pub(crate) measurement: Measurement,
}

impl RowResults {
    /// The peer with the shortest time from start to exit.
    pub(crate) fn fastest_peer(&self) -> Option<&RunnerResult> {
        let seconds = |peer: &RunnerResult| peer.measurement.whole_seconds;
        self.peers
            .iter()
            .min_by(|a, b| seconds(a).total_cmp(&seconds(b)))
    }

    /// Among the peers that use only one core, the shortest time spent advancing the pattern.
    pub(crate) fn best_one_core_peer_seconds(&self) -> Option<f64> {
        self.peers
            .iter()
            .filter(|peer| runner::peer_uses_one_core(peer.runner))
            .map(|peer| peer.measurement.stepping_seconds)
            .reduce(f64::min)
    }
}

/// Runs the row, and logs each runner's result to standard error. A failure of a peer is only
/// logged, but a failure of `gol` is an error.
pub(crate) fn run(row: &Row, programs: &Programs) -> AnyResult<RowResults> {
    let input = input::prepare(row, programs)?;
    let mut runners = vec![GOL_ON_ALL_CORES, GOL_ON_ONE_CORE];
    runners.extend(row.peers.split(' '));

    let mut rounds_by_runner = vec![Vec::new(); runners.len()];
    for _ in 0..ROUND_COUNT {
        for (runner, rounds) in runners.iter().zip(&mut rounds_by_runner) {
            match runner::measure(runner, row, &input, programs) {
                Ok(measurement) => rounds.push(measurement),
                Err(error) if runner.starts_with("gol:") => return Err(error),
                Err(error) => eprintln!("not counted: {error}"),
            }
        }
    }

    let mut results = Vec::new();
    for (runner, rounds) in runners.into_iter().zip(rounds_by_runner) {
        if let Some(measurement) = rounds.into_iter().reduce(combine_rounds) {
            log_result(row, runner, measurement);
            results.push(RunnerResult {
                runner,
                measurement,
            });
        }
    }
    let [on_all_cores, on_one_core, peers @ ..] = results.as_slice() else {
        unreachable!("a failure of either runner of gol has already returned an error");
    };
    Ok(RowResults {
        gol_on_all_cores: on_all_cores.measurement,
        gol_on_one_core: on_one_core.measurement,
        peers: peers.to_vec(),
    })
}

fn combine_rounds(a: Measurement, b: Measurement) -> Measurement {
    Measurement {
        whole_seconds: a.whole_seconds.min(b.whole_seconds),
        stepping_seconds: a.stepping_seconds.min(b.stepping_seconds),
        peak_mib: a.peak_mib.max(b.peak_mib),
    }
}

fn log_result(row: &Row, runner: &str, measurement: Measurement) {
    eprintln!(
        "{:14} {runner:21} whole {:6.3} s  stepping {:6.3} s  {:4.0} MiB",
        row.name, measurement.whole_seconds, measurement.stepping_seconds, measurement.peak_mib
    );
}
