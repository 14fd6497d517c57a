//! Describes many patterns on several threads, and delivers the results in order.
//!
//! Each worker thread takes the next pattern from the list, and works on it within an equal share
//! of the memory limit. A pattern that needs more is tried again alone, with all of the memory. So
//! no result depends on which other patterns are in the list.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;

use gol::Control;

use super::description::Description;
use crate::failure::{CommandResult, Failure};
use crate::input::is_standard_stream;
use crate::output::is_special_file;

/// The *backlog* is the results that are waiting to be printed. While it takes more memory than
/// this, workers start no more patterns. 2 MiB is enough for a few hundred typical results.
const MAX_BACKLOG_BYTES: usize = 2 << 20;

/// The memory that a result takes besides its text, as measured on the JSON of `gol run`.
const OVERHEAD_BYTES_PER_RESULT: usize = 4096;

/// Calls `describe` on each pattern, in parallel. On the calling thread, passes each pattern's
/// index and result to `deliver`, in order. An error from `deliver` stops the work.
pub(super) fn describe_all(
    patterns: &[PathBuf],
    control: &Control,
    describe: impl Fn(&Path, &Control) -> CommandResult<Description> + Sync,
    mut deliver: impl FnMut(usize, CommandResult<Description>) -> CommandResult,
) -> CommandResult {
    let worker_count = control.threads().min(patterns.len());
    let batch = &Batch {
        patterns,
        describe: &describe,
        control,
        worker_count,
        threads_per_worker: control.threads() / worker_count,
        bytes_per_worker: control.memory_left() / worker_count as u64,
        next_index: AtomicUsize::new(0),
        memory_lock: RwLock::new(()),
        backlog: Backlog::default(),
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..worker_count {
            let sender = sender.clone();
            thread::Builder::new().spawn_scoped(scope, move || batch.work(&sender))?;
        }
        // The loop below ends when every sender has been dropped.
        drop(sender);

        let mut undelivered = BTreeMap::new();
        let mut index_to_deliver = 0;
        for finished in receiver {
            undelivered.insert(finished.index, finished);
            while let Some(next) = undelivered.remove(&index_to_deliver) {
                deliver(next.index, next.result)?;
                index_to_deliver += 1;
            }
        }
        Ok(())
    })
}

type DescribeFn<'a> = dyn Fn(&Path, &Control) -> CommandResult<Description> + Sync + 'a;

/// Everything that the workers share.
struct Batch<'a> {
    patterns: &'a [PathBuf],
    describe: &'a DescribeFn<'a>,
    /// The limits on threads and memory for all the workers together.
    control: &'a Control,
    worker_count: usize,
    threads_per_worker: usize,
    bytes_per_worker: u64,
    /// The index of the first pattern that no worker has taken.
    next_index: AtomicUsize,
    /// A worker holds the read lock to use its share of the memory, and the write lock to use all
    /// of the memory.
    memory_lock: RwLock<()>,
    backlog: Backlog,
}

/// The result for one pattern, on its way from a worker to be printed.
struct FinishedPattern<'a> {
    index: usize,
    result: CommandResult<Description>,
    /// Counts this result as part of the backlog, until the result has been delivered.
    _backlog_entry: BacklogEntry<'a>,
}

impl Batch<'_> {
    /// A worker's loop. It ends when no patterns are left, or when the receiver has gone.
    fn work<'a>(&'a self, sender: &Sender<FinishedPattern<'a>>) {
        loop {
            // A worker must wait before it takes a pattern, and not after. Otherwise it might wait
            // while holding the pattern that is to be printed next, and the backlog would never
            // shrink.
            self.backlog.wait_for_room();
            let index = self.next_index.fetch_add(1, Ordering::Relaxed);
            let Some(pattern) = self.patterns.get(index) else {
                return;
            };

            let result = self.describe_one(pattern);
            let text_bytes = match &result {
                Ok(description) => description.to_string().len(),
                Err(_) => 0,
            };
            let finished = FinishedPattern {
                index,
                result,
                _backlog_entry: self.backlog.add(OVERHEAD_BYTES_PER_RESULT + text_bytes),
            };
            if sender.send(finished).is_err() {
                return;
            }
        }
    }

    /// Tries a pattern within one worker's share of the memory, and then alone if it needs more.
    fn describe_one(&self, pattern: &Path) -> CommandResult<Description> {
        // A stream cannot be read a second time, so its first try gets all of the memory.
        let is_stream = is_standard_stream(pattern) || is_special_file(pattern);
        if self.worker_count > 1 && !is_stream {
            let result = self.describe_within_share(pattern);
            let has_reached_limit = result.as_ref().is_err_and(Failure::is_limit);
            if !has_reached_limit {
                return result;
            }
        }
        self.describe_alone(pattern)
    }

    fn describe_within_share(&self, pattern: &Path) -> CommandResult<Description> {
        let _shared_access = self
            .memory_lock
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        let share = self
            .control
            .clone()
            .with_memory_limit(self.bytes_per_worker)
            .with_threads(self.threads_per_worker);
        (self.describe)(pattern, &share)
    }

    fn describe_alone(&self, pattern: &Path) -> CommandResult<Description> {
        let _sole_access = self
            .memory_lock
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        (self.describe)(pattern, self.control)
    }
}

/// Counts the memory of the results that wait to be printed. They pile up when an earlier pattern
/// is slow, or when the program that reads the output is slow.
#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    has_shrunk: Condvar,
}

impl Backlog {
    fn wait_for_room(&self) {
        let is_full = |bytes: &mut usize| *bytes > MAX_BACKLOG_BYTES;
        let _guard = self.has_shrunk.wait_while(self.lock_bytes(), is_full);
    }

    /// Counts `bytes` as part of the backlog, until the returned entry is dropped.
    fn add(&self, bytes: usize) -> BacklogEntry<'_> {
        *self.lock_bytes() += bytes;
        BacklogEntry {
            backlog: self,
            bytes,
        }
    }

    fn lock_bytes(&self) -> MutexGuard<'_, usize> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct BacklogEntry<'a> {
    backlog: &'a Backlog,
    bytes: usize,
}

impl Drop for BacklogEntry<'_> {
    fn drop(&mut self) {
        *self.backlog.lock_bytes() -= self.bytes;
        self.backlog.has_shrunk.notify_all();
    }
}
