//! The clock that the `auto` backend uses to time the other backends. Tests pass in a fake one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Tells the time since some fixed moment.
#[derive(Clone)]
pub(super) struct Clock {
    now: Arc<dyn Fn() -> Duration + Send + Sync>,
}

impl Clock {
    pub(super) fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { now: Arc::new(now) }
    }

    /// The seconds that have passed since the fixed moment.
    pub(super) fn seconds(&self) -> f64 {
        (self.now)().as_secs_f64()
    }

    fn system() -> Self {
        let start = Instant::now();
        Self::new(move || start.elapsed())
    }

    /// A stand-in for a real clock. It advances by a tenth of a millisecond each time that it is
    /// read, which is about how often a running engine checks its deadline.
    fn counting_reads() -> Self {
        let reads = AtomicU64::new(0);
        Self::new(move || Duration::from_micros(100 * reads.fetch_add(1, Ordering::Relaxed)))
    }
}

impl Default for Clock {
    fn default() -> Self {
        let lacks_system_clock = cfg!(all(target_family = "wasm", target_os = "unknown"));
        if lacks_system_clock {
            Self::counting_reads()
        } else {
            Self::system()
        }
    }
}
