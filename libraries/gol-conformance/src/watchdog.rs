//! Reports a call to a backend that never returns.
//!
//! The checks run on a thread of their own, which keeps its current [`Call`] in a shared variable.
//! The thread that started the checks is the watchdog. It polls that variable, and gives up if any
//! call runs for too long.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, panic, thread};

use crate::Failure;
use crate::call::{Call, SharedCall, publish_calls_in};
use crate::fault::CheckResult;

/// The time between polls. A call's time is counted in polls and not read from a clock, so that a
/// machine that was suspended does not make the call look slow.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The stack size of a thread that calls a backend. It is large because a backend may keep its
/// cells in one big array, of which unoptimised code makes several copies on the stack.
pub(crate) const STACK_BYTES: usize = 256 << 20;

/// Runs `checks` on a new thread, and returns their result.
///
/// Each call to a backend is allowed `default_seconds_per_call`, unless the environment variable
/// `GOL_PATIENCE` gives another number. A call on a large case gets extra time. After a timeout the
/// thread is abandoned, as it cannot be stopped.
pub(crate) fn run_with_timeout(
    default_seconds_per_call: u32,
    checks: impl FnOnce() -> Result<(), Failure> + Send + 'static,
) -> Result<(), Failure> {
    let seconds_per_call = seconds_from_environment()?.unwrap_or(default_seconds_per_call);
    let base_timeout = Duration::from_secs(seconds_per_call.into());

    let shared_call = SharedCall::default();
    let shared_call_for_thread = Arc::clone(&shared_call);
    // Nothing is ever sent. The channel closes when the thread ends, even by a panic, and that
    // wakes the watchdog at once.
    let (sender, receiver) = mpsc::channel::<()>();
    let thread = thread::Builder::new()
        .name("conformance".into())
        .stack_size(STACK_BYTES)
        .spawn(move || {
            let _dropped_when_the_thread_ends = sender;
            publish_calls_in(shared_call_for_thread);
            checks()
        })
        .map_err(|error| Failure(format!("no thread for the checks: {error}")))?;

    while receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        poll(&shared_call, base_timeout)?;
    }
    match thread.join() {
        Ok(result) => result,
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// The seconds for each call that `GOL_PATIENCE` gives, if that variable is set.
fn seconds_from_environment() -> Result<Option<u32>, Failure> {
    let Ok(text) = env::var("GOL_PATIENCE") else {
        return Ok(None);
    };
    match text.trim().parse() {
        Ok(seconds) => Ok(Some(seconds)),
        Err(_) => Err(Failure(format!(
            "GOL_PATIENCE is {text:?}, and not a whole number of seconds"
        ))),
    }
}

/// Counts one more poll against the running call, and fails if the call has used up its time.
fn poll(shared_call: &SharedCall, base_timeout: Duration) -> CheckResult {
    let mut guard = shared_call
        .lock()
        .expect("no thread panics while it holds this lock");
    let Some(running) = guard.as_mut() else {
        return Ok(());
    };
    running.polls += 1;
    let elapsed = POLL_INTERVAL * running.polls;
    let call = &running.call;
    if elapsed <= base_timeout + extra_time_for_size(call) {
        return Ok(());
    }

    let usual_cause = "Likely cause: a loop that never ends.";
    Err(call
        .fault(&format!("did not return within {elapsed:.0?}"))
        .with_hint(call.timeout_hint.as_deref().unwrap_or(usual_cause))
        .with_hint("If it is only slow, set GOL_PATIENCE to the seconds that a call may take."))
}

/// The time that a call is allowed for the size of its case, on top of the base timeout.
///
/// The constants are generous guesses. If they are too small, a slow but correct backend fails. If
/// they are too large, a hang takes long to report.
fn extra_time_for_size(call: &Call) -> Duration {
    const SECONDS_PER_ALIVE_CELL: f64 = 0.005;
    const MAX_SECONDS_FOR_ALIVE_CELLS: f64 = 120.0;
    const SECONDS_PER_BOARD_CELL: f64 = 20e-6;
    // A generation takes some time even when no cell is alive.
    const OVERHEAD_IN_CELLS: usize = 4;

    let generations = call.generations.max(1) as f64;
    let alive_cells = (call.cells.len() + OVERHEAD_IN_CELLS) as f64;
    let mut seconds = generations * SECONDS_PER_ALIVE_CELL * alive_cells;
    seconds = seconds.min(MAX_SECONDS_FOR_ALIVE_CELLS);
    // A backend with a *board* of a fixed size may spend time on its dead cells too.
    if call.space.is_board() {
        let board_cells = (call.space.width * call.space.height) as f64;
        seconds += generations * SECONDS_PER_BOARD_CELL * board_cells;
    }
    Duration::from_secs_f64(seconds)
}
