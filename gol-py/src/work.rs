//! Does the library's work off Python's lock, within the limits, and stops it at Ctrl-C.
//!
//! Python hears of a signal only on its main thread, and only when that asks. So long work goes to
//! a thread of its own while the caller's keeps asking. Starting a thread costs more than most
//! small calls do, so those are first tried where they are, for a moment.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gol::{Control, ErrorKind};
use pyo3::prelude::*;

use crate::failure::{Failure, Outcome};

/// How long small work may go on before it is given a thread.
const MOMENT: Duration = Duration::from_millis(5);
/// Between looks for a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// After a signal, work that has not stopped in this time is left to stop by itself.
const GRACE_PERIOD: Duration = Duration::from_millis(500);
/// As a program's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// Work on no more than this comes to a check for cancellation, or to its end, in a few
/// milliseconds.
pub(crate) const FEW_BYTES: u64 = 1 << 20;

// In each, 0 stands for the library's default. They are not behind a lock, which a fork could copy
// while it was held.
static THREADS: AtomicUsize = AtomicUsize::new(0);
static MEMORY: AtomicU64 = AtomicU64::new(0);

/// Threads and bytes of memory, each in place of what `set_limits` has set.
pub(crate) type Limits = (Option<usize>, Option<u64>);
pub(crate) const USUAL: Limits = (None, None);

#[pyfunction]
pub(crate) fn limits() -> Limits {
    (
        Some(THREADS.load(Relaxed)).filter(|&it| it > 0),
        Some(MEMORY.load(Relaxed)).filter(|&it| it > 0),
    )
}

#[pyfunction]
pub(crate) fn set_limits(limits: Limits) {
    THREADS.store(limits.0.unwrap_or(0), Relaxed);
    MEMORY.store(limits.1.unwrap_or(0), Relaxed);
}

#[pyfunction]
pub(crate) fn memory_size(text: &str) -> Outcome<u64> {
    gol::text::bytes(text).map_err(|cause| Failure::input(cause).about("memory"))
}

pub(crate) fn control((threads, memory): Limits) -> Control {
    let control = Control::new().with_threads(threads.unwrap_or(THREADS.load(Relaxed)));
    match memory.unwrap_or(MEMORY.load(Relaxed)) {
        0 => control,
        bytes => control.with_memory_limit(bytes),
    }
}

/// For work that may well be over in a moment, if it `is_small`. If it is not over, it is cancelled
/// and called once more, to start again or go on.
pub(crate) fn brief<T: Send + 'static>(
    py: Python<'_>,
    is_small: bool,
    limits: Limits,
    mut work: impl FnMut(&Control) -> Outcome<T> + Send + 'static,
) -> PyResult<T> {
    if is_small {
        let end = Instant::now() + MOMENT;
        match py.detach(|| {
            without_panics(|| work(&control(limits).with_stop_when(move || Instant::now() > end)))
        }) {
            // A failure after the moment may only be the cancellation in other words.
            Err(failure) if failure.kind == ErrorKind::Cancelled || Instant::now() > end => {}
            outcome => return Ok(outcome?),
        }
    }
    long(py, limits, work)
}

pub(crate) fn long<T: Send + 'static>(
    py: Python<'_>,
    limits: Limits,
    work: impl FnOnce(&Control) -> Outcome<T> + Send + 'static,
) -> PyResult<T> {
    let cancel = Arc::new(AtomicBool::new(false));
    let (sender, receiver) = mpsc::channel();
    let is_cancelled = cancel.clone();
    let control = control(limits).with_stop_when(move || is_cancelled.load(Relaxed));
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread
        .spawn(move || drop(sender.send(without_panics(|| work(&control)))))
        .map_err(|error| {
            Failure::new(ErrorKind::Limit, error).about("the system refused a thread")
        })?;
    let receiver: Mutex<Receiver<Outcome<T>>> = Mutex::new(receiver);
    let wait = |time| py.detach(|| receiver.lock().ok()?.recv_timeout(time).ok());
    loop {
        if let Some(outcome) = wait(POLL_INTERVAL) {
            return Ok(outcome?);
        }
        py.check_signals().inspect_err(|_| {
            cancel.store(true, Relaxed);
            wait(GRACE_PERIOD);
        })?;
    }
}

fn without_panics<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Failure::new(ErrorKind::Fault, text.unwrap_or_default()).about("this is a bug in gol"))
    })
}
