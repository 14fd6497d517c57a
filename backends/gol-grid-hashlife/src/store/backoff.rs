//! Waiting for another thread by polling.
//!
//! Most waits are over in microseconds, which is less time than it takes to wake a sleeping thread.
//! So a waiting thread spins at first, and sleeps only if the wait goes on.

use std::time::Duration;
use std::{hint, thread};

/// The number of times that a thread spins before it starts to sleep. That many spins take a
/// millisecond or two.
const MAX_SPINS: u32 = 1 << 16;
/// A thread yields once in this many spins, in case the awaited thread has no core to run on.
/// Each yield costs a system call.
const SPINS_PER_YIELD: u32 = 256;
/// The length of each sleep. A longer sleep would notice the end of the
/// wait later, and a shorter one would use more processor time.
const SLEEP_TIME: Duration = Duration::from_micros(50);

/// The state of one wait.
#[derive(Default)]
pub(crate) struct Backoff {
    /// The number of calls to [`wait`](Self::wait) so far.
    attempts: u32,
}

impl Backoff {
    /// Pauses briefly before the caller polls again.
    pub(crate) fn wait(&mut self) {
        self.attempts = self.attempts.saturating_add(1);
        if self.is_sleeping() {
            thread::sleep(SLEEP_TIME);
        } else if self.attempts.is_multiple_of(SPINS_PER_YIELD) {
            thread::yield_now();
        } else {
            hint::spin_loop();
        }
    }

    /// Whether the wait has gone on for so long that [`wait`](Self::wait) sleeps.
    pub(crate) fn is_sleeping(&self) -> bool {
        self.attempts >= MAX_SPINS
    }
}

/// Polls `condition` until it is true.
pub(super) fn wait_until(condition: impl Fn() -> bool) {
    let mut backoff = Backoff::default();
    while !condition() {
        backoff.wait();
    }
}
