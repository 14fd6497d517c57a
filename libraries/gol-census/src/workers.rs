//! Runs a list of soups on several threads, until all are counted or the work is stopped.
//!
//! A soup is named here by its *position* in the list. Each thread repeatedly claims the next
//! *batch* of positions, runs those soups, and hands in a [`Tally`] of what they left.
//!
//! A census must count the first soups of the list with no gap, so that it can be resumed. But
//! batches finish out of order, and a thread that is stopped abandons its soup at once. So finished
//! batches are joined into ranges, and only the range that starts at position 0 is counted:
//!
//! ```text
//! 0              40         55            80
//! |== finished ==|  running  |== finished ==|  running or unclaimed ...
//!     counted                   waiting
//! ```

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use gol::{Control, Error, Rule};

use crate::runner::SoupRunner;
use crate::series::Series;
use crate::tally::{RecordThresholds, TALLY_BYTES_ALWAYS_ALLOWED, Tally};

/// Batches are sized to take about this long. With shorter ones, more time would go on merging
/// tallies. With longer ones, more work would be lost when the census is stopped.
const TARGET_BATCH_TIME: Duration = Duration::from_millis(4);
/// No more threads than this are started, however many are asked for.
const MAX_THREADS: usize = 1024;
/// The memory that one thread needs for the hardest soups. The number of threads is at most the
/// memory limit divided by this.
const BYTES_PER_THREAD: u64 = 24 << 20;
/// The tallies may take a quarter of the memory limit. The threads share the rest.
const TALLY_MEMORY_DIVISOR: usize = 4;
/// Measuring the tallies means scanning them, so it is done only once in this many soups.
const SOUPS_PER_MEMORY_CHECK: u64 = 1024;

/// The state that the threads share.
pub(crate) struct Workers<'a> {
    rule: &'a Rule,
    series: &'a Series,
    /// The position of the first soup that no thread has claimed.
    first_unclaimed: AtomicU64,
    /// The position after the last soup.
    end: u64,
    finished: Mutex<FinishedRanges>,
}

/// The finished ranges of soups, by the position at which each starts. There is always one at 0.
type FinishedRanges = BTreeMap<u64, FinishedRange>;

struct FinishedRange {
    /// The position after the range's last soup.
    end: u64,
    tally: Tally,
}

impl<'a> Workers<'a> {
    /// Prepares to run the soups at `positions`. `earlier_tally` has the results of all the soups
    /// before those.
    pub(crate) fn new(
        rule: &'a Rule,
        series: &'a Series,
        positions: Range<u64>,
        earlier_tally: Tally,
    ) -> Self {
        let earlier_range = FinishedRange {
            end: positions.start,
            tally: earlier_tally,
        };
        Self {
            rule,
            series,
            first_unclaimed: AtomicU64::new(positions.start),
            end: positions.end,
            finished: Mutex::new(BTreeMap::from([(0, earlier_range)])),
        }
    }

    /// Runs the soups, on the calling thread and on as many others as `control` allows.
    ///
    /// `soup_id` converts a position to the id of a soup in the series. `report_progress` is called
    /// after each batch, with the number of soups that are counted.
    pub(crate) fn run(
        &self,
        soup_id: impl Fn(u64) -> u64 + Sync,
        report_progress: impl Fn(u64) + Sync,
        control: &Control,
    ) -> Result<(), Error> {
        let memory_limit = control.memory_left();
        let max_threads = control.threads().min(MAX_THREADS) as u64;
        let thread_count = (memory_limit / BYTES_PER_THREAD).clamp(1, max_threads);
        let bytes_for_tallies = memory_limit / TALLY_MEMORY_DIVISOR as u64;
        let bytes_per_thread = (memory_limit - bytes_for_tallies) / thread_count;

        run_on_threads(thread_count, || {
            self.run_batches(&soup_id, &report_progress, bytes_per_thread, control)
        })
    }

    /// Returns how many soups are counted, from position 0 with no gap, and their tally.
    pub(crate) fn into_results(self) -> (u64, Tally) {
        let first_range = self.lock_finished().remove(&0);
        let first_range = first_range.expect("there is always a range that starts at 0");
        (first_range.end, first_range.tally)
    }

    /// The work of one thread, which may use `max_bytes` of memory for its soups.
    fn run_batches(
        &self,
        soup_id: impl Fn(u64) -> u64,
        report_progress: impl Fn(u64),
        max_bytes: u64,
        control: &Control,
    ) -> Result<(), Error> {
        // Each soup runs on this thread alone. Its progress, in generations, is not reported.
        let soup_control = control
            .share(max_bytes)
            .with_threads(1)
            .with_progress(|_| {});
        let mut runner = SoupRunner::new(self.rule, self.series)?;
        let mut batch_size = 1;
        let mut thresholds = self.lock_finished()[&0].tally.record_thresholds();

        while let Some(batch) = self.claim_batch(batch_size) {
            let started = Instant::now();
            let mut tally = Tally::default();
            let mut finished = batch.start..batch.start;
            let mut result = Ok(());
            for position in batch.clone() {
                result =
                    runner.run_and_tally(soup_id(position), &mut tally, thresholds, &soup_control);
                if result.is_err() {
                    break;
                }
                finished.end += 1;
            }
            batch_size = next_batch_size(batch_size, started.elapsed());

            let (soups_counted, new_thresholds) = self.hand_in(finished, tally);
            thresholds = new_thresholds;
            report_progress(soups_counted);

            if result.is_ok() {
                result = self.check_memory_if_due(batch, control);
            }
            if result.is_err() {
                // No later soup can be counted after an error, so leave none for other threads.
                self.first_unclaimed.store(self.end, Ordering::Relaxed);
                return result;
            }
        }
        Ok(())
    }

    /// Claims the positions of up to `size` soups. Returns `None` if there are none left.
    fn claim_batch(&self, size: u64) -> Option<Range<u64>> {
        let batch_end = |start: u64| start.saturating_add(size).min(self.end);
        let claim_from = |start: u64| (start < self.end).then_some(batch_end(start));
        // This returns the old value of `first_unclaimed`, or an error if nothing was claimed.
        let start = self
            .first_unclaimed
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim_from)
            .ok()?;
        Some(start..batch_end(start))
    }

    fn lock_finished(&self) -> MutexGuard<'_, FinishedRanges> {
        self.finished.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stores the tally of some finished soups. Returns how many soups are now counted, and the
    /// lifespan and population that a soup needs to set a record among them.
    ///
    /// The waiting ranges do not raise those thresholds, because they may never be counted.
    fn hand_in(&self, positions: Range<u64>, tally: Tally) -> (u64, RecordThresholds) {
        let mut ranges = self.lock_finished();
        if !positions.is_empty() {
            insert_and_join(&mut ranges, positions, tally);
        }
        let first_range = &ranges[&0];
        (first_range.end, first_range.tally.record_thresholds())
    }

    /// Checks that the tallies fit in their share of the memory limit, if this batch has reached a
    /// multiple of [`SOUPS_PER_MEMORY_CHECK`].
    fn check_memory_if_due(&self, batch: Range<u64>, control: &Control) -> Result<(), Error> {
        let checks_due_by = |position: u64| position / SOUPS_PER_MEMORY_CHECK;
        let is_due = checks_due_by(batch.end) > checks_due_by(batch.start);
        if !is_due {
            return Ok(());
        }
        let bytes: usize = self
            .lock_finished()
            .values()
            .map(|range| range.tally.bytes())
            .sum();
        let charged_bytes = bytes.saturating_sub(TALLY_BYTES_ALWAYS_ALLOWED);
        // The tallies fit in a quarter of the limit if four times their size fits in the whole.
        let required_limit = charged_bytes * TALLY_MEMORY_DIVISOR;
        control.check_memory(required_limit)
    }
}

/// Adds a finished range, and joins it to the ranges directly before and after it, if they exist.
fn insert_and_join(ranges: &mut FinishedRanges, positions: Range<u64>, tally: Tally) {
    let mut range = FinishedRange {
        end: positions.end,
        tally,
    };
    if let Some(following) = ranges.remove(&range.end) {
        range.append(&following);
    }
    if let Some((_, previous)) = ranges.range_mut(..=positions.start).next_back()
        && previous.end == positions.start
    {
        previous.append(&range);
    } else {
        ranges.insert(positions.start, range);
    }
}

impl FinishedRange {
    /// Extends this range by the one that starts where it ends.
    fn append(&mut self, following: &Self) {
        self.tally.merge(&following.tally);
        self.end = following.end;
    }
}

/// Grows the batch size by half if the last batch was quick, and otherwise halves it.
fn next_batch_size(size: u64, time_taken: Duration) -> u64 {
    let half = size.div_ceil(2);
    if time_taken < TARGET_BATCH_TIME {
        size + half
    } else {
        half
    }
}

/// Calls `work` once on each of `thread_count` threads, one of which is the calling thread. Waits
/// for them all, and returns an error if any of them does.
fn run_on_threads(
    thread_count: u64,
    work: impl Fn() -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    thread::scope(|scope| {
        let mut handles = Vec::new();
        let extra_thread_count = thread_count.saturating_sub(1);
        for _ in 0..extra_thread_count {
            // If the system refuses to start a thread, the other threads do its share.
            if let Ok(handle) = thread::Builder::new().spawn_scoped(scope, &work) {
                handles.push(handle);
            }
        }
        let mut result = work();
        for handle in handles {
            match handle.join() {
                Ok(thread_result) => result = result.and(thread_result),
                Err(payload) => panic::resume_unwind(payload),
            }
        }
        result
    })
}
