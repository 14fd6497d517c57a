//! Where `auto` gets the time from.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Tells the time since some fixed moment.
#[derive(Clone)]
pub(super) struct Clock(Arc<dyn Fn() -> Duration + Send + Sync>);

impl Clock {
    pub(super) fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub(super) fn seconds(&self) -> f64 {
        (self.0)().as_secs_f64()
    }
}

impl Default for Clock {
    fn default() -> Self {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            // There is no system clock. A running engine has this one read about once a
            // millisecond, so count that.
            let readings = AtomicU64::new(0);
            return Self::new(move || {
                Duration::from_millis(readings.fetch_add(1, Ordering::Relaxed))
            });
        }
        let start = Instant::now();
        Self::new(move || start.elapsed())
    }
}
