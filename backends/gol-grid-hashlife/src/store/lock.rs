//! A read-write lock for readers that hold it nearly all the time.
//!
//! With an ordinary lock, a writer would wait for ever. Here the writer announces that it is
//! waiting. Each reader polls for that, and then releases the lock and takes it again.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, TryLockError};

use crossbeam_utils::CachePadded;

use super::backoff::{Backoff, wait_until};

/// A [`RwLock`] whose readers can see that a writer is waiting. It ignores poisoning.
#[derive(Debug, Default)]
pub(crate) struct YieldingLock<T> {
    lock: RwLock<T>,
    /// The number of threads that are waiting to write, or are writing.
    writer_count: CachePadded<AtomicUsize>,
}

impl<T> YieldingLock<T> {
    /// Whether a reader should release the lock, so that a writer can take it.
    #[inline]
    pub(crate) fn has_waiting_writer(&self) -> bool {
        self.writer_count.load(Relaxed) > 0
    }

    /// Takes the read lock, after any waiting writers have finished.
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, T> {
        wait_until(|| !self.has_waiting_writer());
        self.lock.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for all readers to release the lock, and then calls `action` with the value.
    pub(crate) fn write<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        let _guard = WriterCountGuard::new(&self.writer_count);
        let mut backoff = Backoff::default();
        loop {
            match self.lock.try_write() {
                Ok(mut value) => return action(&mut value),
                Err(TryLockError::Poisoned(poisoned)) => return action(&mut poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => backoff.wait(),
            }
        }
    }
}

/// Counts one writer until it is dropped, so that the count stays right if the writer panics.
struct WriterCountGuard<'a> {
    writer_count: &'a AtomicUsize,
}

impl<'a> WriterCountGuard<'a> {
    fn new(writer_count: &'a AtomicUsize) -> Self {
        writer_count.fetch_add(1, Relaxed);
        Self { writer_count }
    }
}

impl Drop for WriterCountGuard<'_> {
    fn drop(&mut self) {
        self.writer_count.fetch_sub(1, Relaxed);
    }
}
