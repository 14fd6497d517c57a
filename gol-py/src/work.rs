//! Runs a job with Python's global interpreter lock (the GIL) released, stops it at Ctrl-C, and
//! turns a panic into an exception.
//!
//! Python handles a signal only on its main thread, and only when that thread checks for one. So a
//! long job runs on a new thread, while the caller's thread keeps checking for signals.
//!
//! Starting a thread takes longer than most small jobs do. So a job with a small input is first
//! tried *inline*, on the caller's thread, for a few milliseconds.
//!
//! Each job is given a [`Control`], which holds its limits and tells it when to stop.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use gol::{Control, ErrorKind};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::limits::ResourceLimits;

/// The largest input that counts as small. Within a few milliseconds, a job on this much data
/// either ends or checks whether it has been cancelled.
pub(crate) const MAX_SMALL_INPUT_BYTES: u64 = 1 << 20;

/// How long a job may run inline before it is moved to a thread. A longer time would waste more
/// work when a job has to restart, and a shorter one would make more jobs pay for a thread.
const MAX_INLINE_TIME: Duration = Duration::from_millis(5);

/// The time between checks for a signal, and so the longest that Ctrl-C goes unnoticed.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How long the caller waits for a job to stop after a signal. If the job takes longer, the
/// exception is raised anyway, and the job is left to stop in the background.
const CANCELLATION_TIMEOUT: Duration = Duration::from_millis(500);

/// The stack size of a job's thread, which matches the usual size for a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// The thread that one call of a job is running on.
#[derive(Clone, Copy)]
pub(crate) enum JobThread {
    /// Python's own thread. It must not wait for a lock, because it has to stay free for Ctrl-C.
    Caller,
    /// A thread that was started for the job, and may wait.
    Worker,
}

/// Runs `job` and returns its result. If the input `is_small`, the job is first tried inline.
///
/// A job that runs out of time inline is cancelled, and then called a second time on a new thread.
/// The second call may start again, or continue from state that the first call saved.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    is_small: bool,
    limits: ResourceLimits,
    mut job: impl FnMut(&Control) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    run_with_job_thread(py, is_small, limits, move |_, control| job(control))
}

/// Like [`run`], but also tells each call of `job` which thread it is on.
pub(crate) fn run_with_job_thread<T: Send + 'static>(
    py: Python<'_>,
    is_small: bool,
    limits: ResourceLimits,
    mut job: impl FnMut(JobThread, &Control) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    if is_small
        && let Some(result) = try_inline(py, limits, |control| job(JobThread::Caller, control))
    {
        return Ok(result?);
    }
    run_on_new_thread(py, limits, move |control| job(JobThread::Worker, control))
}

/// Runs `job` on the caller's thread. Returns `None` if the job must be called again on a new
/// thread, because it ran out of time or cancelled itself to avoid waiting for a lock.
fn try_inline<T: Send>(
    py: Python<'_>,
    limits: ResourceLimits,
    job: impl FnOnce(&Control) -> Result<T, Failure> + Send,
) -> Option<Result<T, Failure>> {
    let deadline = Instant::now() + MAX_INLINE_TIME;
    let is_past_deadline = move || Instant::now() > deadline;
    let result = py.detach(|| {
        catch_panic(|| {
            let control = limits.to_control().with_stop_when(is_past_deadline);
            job(&control)
        })
    });
    match result {
        Err(failure) if failure.kind == ErrorKind::Cancelled => None,
        // A library may report the cancellation as another kind of error, so no failure after the
        // deadline can be trusted.
        Err(_) if is_past_deadline() => None,
        finished => Some(finished),
    }
}

/// Runs `job` on a new thread, and waits for its result.
///
/// If a Python signal handler raises an exception in the meantime, as it does at Ctrl-C, the job is
/// cancelled and that exception is returned.
pub(crate) fn run_on_new_thread<T: Send + 'static>(
    py: Python<'_>,
    limits: ResourceLimits,
    job: impl FnOnce(&Control) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let control = limits.to_control().with_stop_when({
        let is_cancelled = is_cancelled.clone();
        move || is_cancelled.load(Relaxed)
    });
    let mut receiver = spawn(move || catch_panic(|| job(&control)))?;
    loop {
        if let Some(result) = receive_without_gil(py, &mut receiver, SIGNAL_POLL_INTERVAL) {
            return Ok(result?);
        }
        if let Err(exception) = py.check_signals() {
            is_cancelled.store(true, Relaxed);
            // Give the job time to stop, and discard its result.
            receive_without_gil(py, &mut receiver, CANCELLATION_TIMEOUT);
            return Err(exception);
        }
    }
}

/// Starts `job` on a new thread, and returns the channel on which its result will arrive.
fn spawn<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<Receiver<T>, Failure> {
    let (sender, receiver) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let spawned = builder.spawn(move || {
        // Sending fails only if the caller has stopped waiting for the result.
        let _ = sender.send(job());
    });
    match spawned {
        Ok(_) => Ok(receiver),
        Err(error) => {
            Err(Failure::new(ErrorKind::Limit, error).context("a thread could not be started"))
        }
    }
}

/// Waits up to `timeout` for a value, while other Python threads run.
///
/// The reference is mutable because `detach` needs it to be `Send`, and a `&Receiver` is not.
fn receive_without_gil<T: Send>(
    py: Python<'_>,
    receiver: &mut Receiver<T>,
    timeout: Duration,
) -> Option<T> {
    py.detach(move || receiver.recv_timeout(timeout).ok())
}

/// Calls `job`, and turns a panic into a failure.
fn catch_panic<T>(job: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    match catch_unwind(AssertUnwindSafe(job)) {
        Ok(result) => result,
        Err(payload) => {
            let message = panic_message(payload.as_ref());
            Err(Failure::new(ErrorKind::Fault, message).context("this is a bug in gol"))
        }
    }
}

/// The message that was given to `panic!`, or an empty string if there was none. A formatted
/// message is a `String`, and a literal one is a `&str`.
fn panic_message(payload: &(dyn Any + Send)) -> &str {
    if let Some(message) = payload.downcast_ref::<String>() {
        message
    } else if let Some(message) = payload.downcast_ref::<&str>() {
        message
    } else {
        ""
    }
}
