//! Protects a comparison from a backend that panics or never returns.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use crate::results::WhyNotTimed;

/// A backend that has not returned after this long is taken to be stuck.
///
/// A slow run is normally cancelled after a second. But a grid can be cancelled only between calls,
/// so this limit leaves plenty of time for one slow call.
const HANG_TIMEOUT: Duration = Duration::from_secs(60);

/// Runs an operation, and reports a panic as a wrong result.
pub(crate) fn catch_panic<T>(
    operation: impl FnOnce() -> Result<T, WhyNotTimed>,
) -> Result<T, WhyNotTimed> {
    match panic::catch_unwind(AssertUnwindSafe(operation)) {
        Ok(result) => result,
        Err(_) => Err(WhyNotTimed::Wrong("it panics".into())),
    }
}

/// Like [`catch_panic`], but also ends the program if the operation is stuck, since there is no
/// other way to stop it. The error message names the backend, and the task that it was stuck on.
pub(crate) fn catch_panic_or_hang<T>(
    backend_name: &str,
    task_name: &str,
    operation: impl FnOnce() -> Result<T, WhyNotTimed>,
) -> Result<T, WhyNotTimed> {
    let on_timeout = || exit_because_stuck(backend_name, task_name);
    with_watchdog(HANG_TIMEOUT, on_timeout, || catch_panic(operation))
}

#[expect(
    clippy::print_stderr,
    reason = "the stuck thread cannot return an error"
)]
fn exit_because_stuck(backend_name: &str, task_name: &str) {
    eprintln!(
        "error: {backend_name} has been stuck on {task_name} for {HANG_TIMEOUT:?}. \
         If a loop never ends, `gol_conformance::conformance!` shows where."
    );
    process::exit(1);
}

/// Runs an operation. If it is still running after `timeout`, another thread calls `on_timeout`.
fn with_watchdog<T>(
    timeout: Duration,
    on_timeout: impl FnOnce() + Send,
    operation: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        // Nothing is ever sent. The sender is dropped when the operation ends, and that wakes the
        // watchdog thread.
        let (_sender, receiver) = mpsc::channel::<()>();
        scope.spawn(move || {
            if receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
                on_timeout();
            }
        });
        operation()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watchdog_fires_when_an_operation_is_stuck() {
        // The operation blocks until the watchdog sends it a message.
        let (sender, receiver) = mpsc::channel();
        let on_timeout = move || sender.send("released").unwrap();
        let result = with_watchdog(Duration::ZERO, on_timeout, || receiver.recv());
        assert_eq!(result, Ok("released"));
    }

    #[test]
    fn the_watchdog_does_not_fire_when_an_operation_ends_in_time() {
        let on_timeout = || panic!("a false alarm");
        let result = with_watchdog(Duration::from_secs(3600), on_timeout, || "finished");
        assert_eq!(result, "finished");
    }
}
