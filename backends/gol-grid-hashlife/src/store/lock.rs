//! A lock that readers hold nearly all the time, and leave when a writer asks.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, TryLockError};
use std::time::Duration;

use crossbeam_utils::CachePadded;

#[derive(Debug, Default)]
pub(crate) struct YieldingLock<T> {
    lock: RwLock<T>,
    writers: CachePadded<AtomicUsize>,
}

impl<T> YieldingLock<T> {
    /// Whether a writer is waiting for the readers to leave.
    #[inline]
    pub(crate) fn is_wanted(&self) -> bool {
        self.writers.load(Relaxed) > 0
    }

    /// Comes after any writer that is waiting.
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, T> {
        wait_until(|| !self.is_wanted());
        self.lock.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        struct Wanting<'a>(&'a AtomicUsize);
        impl Drop for Wanting<'_> {
            fn drop(&mut self) {
                self.0.fetch_sub(1, Relaxed);
            }
        }
        self.writers.fetch_add(1, Relaxed);
        let _wanting = Wanting(&self.writers);
        let mut wait = Wait::default();
        loop {
            match self.lock.try_write() {
                Ok(mut value) => return change(&mut value),
                Err(TryLockError::Poisoned(value)) => return change(&mut value.into_inner()),
                Err(TryLockError::WouldBlock) => wait.a_moment(),
            }
        }
    }
}

/// A millisecond or two.
const SPINS: u32 = 1 << 16;

/// A wait for another thread. Most are over in microseconds, which is less than waking a sleeping
/// thread takes.
#[derive(Default)]
pub(crate) struct Wait {
    moments: u32,
}

impl Wait {
    /// Spins at first, now and then making way for a thread that has no core, and then sleeps.
    pub(crate) fn a_moment(&mut self) {
        self.moments = self.moments.saturating_add(1);
        match self.moments {
            SPINS.. => std::thread::sleep(Duration::from_micros(50)),
            moments if moments.is_multiple_of(256) => std::thread::yield_now(),
            _ => std::hint::spin_loop(),
        }
    }

    /// Whether it has gone on for so long that it sleeps.
    pub(crate) fn is_long(&self) -> bool {
        self.moments >= SPINS
    }
}

pub(crate) fn wait_until(is_over: impl Fn() -> bool) {
    let mut wait = Wait::default();
    while !is_over() {
        wait.a_moment();
    }
}
