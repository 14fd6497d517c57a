//! Times runs with criterion.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::bench_support::filter;
use crate::contender::Runs;
use crate::results::{Entry, PATIENCE};

pub(crate) trait Timer {
    fn may_want(&self, workload: &str, backend: &str) -> bool;
    fn time(&mut self, workload: &str, backend: &str, runs: &Runs<'_>) -> Entry;
}

pub(crate) struct Stopwatch {
    criterion: Criterion,
    /// Criterion's filter, if it is plain text. Criterion applies it only once a trial has been
    /// paid for.
    filter: Option<String>,
}

impl Stopwatch {
    pub(crate) fn from_arguments() -> Self {
        let criterion = Criterion::default().sample_size(10).nresamples(2000);
        let criterion = criterion
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(400));
        Self {
            criterion: criterion.configure_from_args(),
            filter: filter(),
        }
    }
}

impl Timer for Stopwatch {
    fn may_want(&self, workload: &str, backend: &str) -> bool {
        self.filter
            .as_ref()
            .is_none_or(|filter| format!("{workload}/{backend}").contains(filter))
    }

    /// The median of the batches that criterion asks for, its warm-up included.
    fn time(&mut self, workload: &str, backend: &str, runs: &Runs<'_>) -> Entry {
        let mut samples = Vec::new();
        let mut miss = None;
        self.criterion
            .benchmark_group(workload)
            .sampling_mode(SamplingMode::Flat)
            .bench_function(backend, |bencher| {
                bencher.iter_custom(|count| {
                    let time = runs(count)
                        .map_err(|missed| miss = Some(missed))
                        .unwrap_or(PATIENCE);
                    samples.push(time.div_f64(count as f64));
                    time
                });
            });
        samples.sort_unstable();
        miss.map(Err)
            .or(samples.get(samples.len() / 2).copied().map(Ok))
    }
}
