//! `Workers`: threads that work through a series of soups until they are done or are stopped.
//!
//! A census counts the first soups of its series, with no gap. Threads finish out of order, and a
//! stopped one drops its soup at once. So finished stretches wait until they join those before, and
//! only the first stretch counts.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gol::{Control, Error, Rule};

use crate::runner::SoupRunner;
use crate::series::Series;
use crate::tally::{Tally, Thresholds};

/// A thread takes about this much work at once. Less would be spent on adding up, and more would be
/// lost at a stop.
const BATCH: Duration = Duration::from_millis(4);
/// There is a thread for each so many bytes of the memory limit. The hardest soups need about that.
const BYTES_PER_THREAD: u64 = 24 << 20;
/// The counts may take this share of the limit, past their first 4 MiB. They are weighed once in so
/// many soups.
const SHARE_FOR_COUNTS: usize = 4;
const SOUPS_PER_WEIGHING: u64 = 1024;

/// For each finished stretch, by its first soup, where it ends and what it left.
type Stretches = BTreeMap<u64, (u64, Tally)>;

pub(crate) struct Workers {
    /// The first soup that no thread has taken.
    next: AtomicU64,
    end: u64,
    finished: Mutex<Stretches>,
}

impl Workers {
    /// `earlier` is what the soups before these have left.
    pub(crate) fn new(soups: Range<u64>, earlier: Tally) -> Self {
        Self {
            next: soups.start.into(),
            end: soups.end,
            finished: Mutex::new([(0, (soups.start, earlier))].into()),
        }
    }

    /// `report` is told how many soups are counted.
    pub(crate) fn work(
        &self,
        rule: &Rule,
        series: &Series,
        id_at: impl Fn(u64) -> u64 + Sync,
        report: impl Fn(u64) + Sync,
        control: &Control,
    ) -> Result<(), Error> {
        let limit = control.memory_limit();
        let threads = (limit / BYTES_PER_THREAD).clamp(1, control.threads().min(1024) as u64);
        let each = (limit - limit / SHARE_FOR_COUNTS as u64) / threads;
        let work = || {
            let alone = control.share(each).with_threads(1).with_progress(|_| {});
            let mut runner = SoupRunner::new(rule, series)?;
            let mut size = 1;
            let mut thresholds = self.stretches()[&0].1.raise(Thresholds::default());
            while let Some(soups) = self.claim(size) {
                let mut tally = Tally::default();
                let mut reached = soups.start;
                let started = Instant::now();
                let mut count = |place| runner.count(id_at(place), &mut tally, thresholds, &alone);
                let outcome = soups
                    .clone()
                    .try_for_each(|place| count(place).map(|()| reached += 1));
                size = if started.elapsed() < BATCH {
                    size + size.div_ceil(2)
                } else {
                    size.div_ceil(2)
                };
                let counted;
                (counted, thresholds) = self.hand_in(soups.start..reached, tally);
                report(counted);
                // No later soup can be counted after an error, so the other threads take no more.
                outcome
                    .and_then(|()| self.weigh(soups, control))
                    .inspect_err(|_| self.next.store(self.end, Ordering::Relaxed))?;
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let helpers = (1..threads)
                .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok());
            let helpers: Vec<_> = helpers.collect();
            let own = work();
            let joined = helpers.into_iter().map(|helper| {
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.fold(own, Result::and)
        })
    }

    /// How many soups are counted, and what they left.
    pub(crate) fn end(self) -> (u64, Tally) {
        self.stretches()
            .remove(&0)
            .expect("the first stretch is always there")
    }

    fn claim(&self, size: u64) -> Option<Range<u64>> {
        let after =
            |first: u64| (first < self.end).then(|| self.end.min(first.saturating_add(size)));
        let first = self
            .next
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, after)
            .ok()?;
        Some(first..after(first)?)
    }

    fn stretches(&self) -> MutexGuard<'_, Stretches> {
        self.finished.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Joins a stretch to those on either side. Returns where the first stretch now ends, and what
    /// beats its records. Those of a later stretch may yet be dropped.
    fn hand_in(&self, soups: Range<u64>, mut tally: Tally) -> (u64, Thresholds) {
        let mut stretches = self.stretches();
        let mut end = soups.end;
        if !soups.is_empty() {
            if let Some((later_end, later)) = stretches.remove(&end) {
                tally.absorb(&later);
                end = later_end;
            }
            match stretches.range_mut(..=soups.start).next_back() {
                Some((_, (earlier_end, earlier))) if *earlier_end == soups.start => {
                    earlier.absorb(&tally);
                    *earlier_end = end;
                }
                _ => _ = stretches.insert(soups.start, (end, tally)),
            }
        }
        let (counted, tally) = &stretches[&0];
        (*counted, tally.raise(Thresholds::default()))
    }

    fn weigh(&self, soups: Range<u64>, control: &Control) -> Result<(), Error> {
        if soups.start / SOUPS_PER_WEIGHING == soups.end / SOUPS_PER_WEIGHING {
            return Ok(());
        }
        let bytes: usize = self
            .stretches()
            .values()
            .map(|(_, tally)| tally.bytes())
            .sum();
        control.check_memory(bytes.saturating_sub(4 << 20) * SHARE_FOR_COUNTS)
    }
}
