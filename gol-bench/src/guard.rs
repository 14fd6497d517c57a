//! Keeps a backend that panics from ending the race, and one that never returns from hanging it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use crate::results::NoTime;

/// A trial gives up after a second, but only between two calls.
const LONGEST_TRIAL: Duration = Duration::from_secs(60);

pub(crate) fn unless_it_panics<T>(call: impl FnOnce() -> Result<T, NoTime>) -> Result<T, NoTime> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err(NoTime::Wrong("it panics".into())))
}

/// A call cannot be stopped, so one that is stuck ends the program.
#[allow(clippy::print_stderr)]
pub(crate) fn guarded<T>(
    backend: &str,
    workload: &str,
    call: impl FnOnce() -> Result<T, NoTime>,
) -> Result<T, NoTime> {
    let give_up = || {
        eprintln!(
            "error: {backend} has been stuck on {workload} for {LONGEST_TRIAL:?}. \
             If a loop never ends, `gol_conformance::conformance!` shows where."
        );
        process::exit(1)
    };
    with_alarm(LONGEST_TRIAL, give_up, || unless_it_panics(call))
}

fn with_alarm<T>(after: Duration, alarm: impl FnOnce() + Send, call: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_dropped_at_the_end, ending) = mpsc::channel::<()>();
        scope.spawn(move || {
            (ending.recv_timeout(after) == Err(RecvTimeoutError::Timeout)).then(alarm)
        });
        call()
    })
}

#[test]
fn the_alarm_sounds_only_for_a_call_that_is_stuck() {
    let (release, stuck) = mpsc::channel();
    assert_eq!(
        with_alarm(
            Duration::ZERO,
            move || _ = release.send("released"),
            || stuck.recv()
        ),
        Ok("released")
    );
    assert_eq!(
        with_alarm(Duration::from_secs(3600), || panic!("a false alarm"), || 1),
        1
    );
}
