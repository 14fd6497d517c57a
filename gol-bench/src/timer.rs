//! Measures how long one run takes, with the `criterion` benchmarking crate.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::bench_support::name_filter;
use crate::results::{Entry, MAX_RUN_TIME, WhyNotTimed};

// These are far below criterion's defaults, because a comparison has over a hundred cases. Larger
// values would give steadier times, but a longer benchmark.
const SAMPLE_COUNT: usize = 10;
const BOOTSTRAP_RESAMPLE_COUNT: usize = 2000;
const WARM_UP_TIME: Duration = Duration::from_millis(100);
const MEASUREMENT_TIME: Duration = Duration::from_millis(400);

/// The code to be timed. It repeats its work the given number of times, and returns the total time.
pub(crate) type Routine<'a> = Box<dyn Fn(u64) -> Result<Duration, WhyNotTimed> + 'a>;

/// Selects and times the cases of a comparison. It is a trait so that tests can use a fake.
pub(crate) trait Timer {
    /// Returns false if the filter in `cargo bench -- FILTER` excludes this case. A filter that is
    /// a regular expression is applied only later, so true does not promise that the case is timed.
    fn may_be_selected(&self, workload: &str, backend: &str) -> bool;

    /// Measures the time for one repetition of the routine.
    fn time(&mut self, workload: &str, backend: &str, routine: &Routine<'_>) -> Entry;
}

/// The timer of a real benchmark.
pub(crate) struct CriterionTimer {
    criterion: Criterion,
    /// A copy of criterion's filter, if that is plain text. A case's result is verified before
    /// criterion sees the case. This copy avoids verifying the cases that criterion would skip.
    filter: Option<String>,
}

impl CriterionTimer {
    /// A timer that follows the program's command-line arguments.
    pub(crate) fn from_arguments() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLE_COUNT)
            .nresamples(BOOTSTRAP_RESAMPLE_COUNT)
            .warm_up_time(WARM_UP_TIME)
            .measurement_time(MEASUREMENT_TIME)
            .configure_from_args();
        Self {
            criterion,
            filter: name_filter(),
        }
    }
}

impl Timer for CriterionTimer {
    fn may_be_selected(&self, workload: &str, backend: &str) -> bool {
        match &self.filter {
            Some(filter) => format!("{workload}/{backend}").contains(filter),
            None => true,
        }
    }

    /// Criterion does not return its measurements. So this method records each batch of repetitions
    /// that criterion asks for, including those of the warm-up, and takes the median.
    fn time(&mut self, workload: &str, backend: &str, routine: &Routine<'_>) -> Entry {
        let mut samples = Vec::new();
        let mut failure = None;
        let mut run_batch = |repetitions: u64| match routine(repetitions) {
            Ok(total) => {
                samples.push(total.div_f64(repetitions as f64));
                total
            }
            Err(reason) => {
                failure = Some(reason);
                // Criterion must still be given a time. A long time makes it stop repeating sooner.
                MAX_RUN_TIME
            }
        };
        self.criterion
            .benchmark_group(workload)
            .sampling_mode(SamplingMode::Flat)
            .bench_function(backend, |bencher| bencher.iter_custom(&mut run_batch));

        if let Some(reason) = failure {
            return Entry::NotTimed(reason);
        }
        if samples.is_empty() {
            // Criterion's own filter excluded this case.
            return Entry::Blank;
        }
        samples.sort_unstable();
        let median = samples[samples.len() / 2];
        Entry::Time(median)
    }
}
