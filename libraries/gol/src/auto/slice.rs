//! Times the *slices* in which the `auto` backend runs a pattern.
//!
//! A slice is a short period of running, after which `auto` decides whether to change backend. It
//! ends when its time is up, so it may cover part of one long call of `advance`, or many short
//! calls.

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use gol_core::{BigUint, Control};

use super::clock::Clock;
use super::workload::approximate;

/// How far a slice got, and how long it took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slice {
    pub(super) generations: f64,
    pub(super) seconds: f64,
    /// HashLife covers many generations in one step, and may be stopped within a step. This is how
    /// many generations into a step it was when the slice ended. They count in `generations`, but
    /// are lost if the pattern moves to another backend.
    pub(super) unfinished_generations: f64,
}

/// Adds up the generations and the time of the slice that is in progress. The user may supply a
/// clock that goes backwards, so a negative time counts as 0.
#[derive(Default)]
pub(super) struct SliceMeter {
    slice: Slice,
    /// The time that the caller's queries have taken since the engine last ran.
    query_seconds: Cell<f64>,
}

impl SliceMeter {
    /// The seconds that the slice has taken so far.
    pub(super) fn seconds(&self) -> f64 {
        self.slice.seconds
    }

    /// Records the time of a query, such as a count of the population.
    pub(super) fn add_query(&self, seconds: f64) {
        self.query_seconds.update(|total| total + seconds.max(0.0));
    }

    /// Records that the engine ran for `seconds`. Its cells advanced by `finished` generations, and
    /// it did `unfinished` generations of its next step before it was stopped.
    ///
    /// The unfinished generations count as progress, because HashLife caches the results of a step
    /// that is stopped halfway, and does not have to compute them again.
    pub(super) fn add_run(&mut self, finished: &BigUint, unfinished: &BigUint, seconds: f64) {
        let unfinished = approximate(unfinished);
        let already_counted = self.slice.unfinished_generations;
        let progress = approximate(finished) + unfinished - already_counted;
        self.slice.generations += progress.max(0.0);
        self.slice.seconds += seconds.max(0.0) + self.query_seconds.take();
        self.slice.unfinished_generations = unfinished;
    }

    /// Returns the slice, and starts the next one.
    pub(super) fn finish_slice(&mut self) -> Slice {
        let finished = self.slice;
        self.slice.generations = 0.0;
        self.slice.seconds = 0.0;
        finished
    }
}

/// Makes `control` also cancel the work when `clock` reaches `deadline_seconds`.
pub(super) fn with_deadline(control: Control, clock: &Clock, deadline_seconds: f64) -> Control {
    let clock = clock.clone();
    control.with_stop_when(move || clock.seconds() >= deadline_seconds)
}

/// Remembers the last generation that an engine has reported as its progress.
pub(super) struct ProgressRecorder {
    latest: Arc<Mutex<BigUint>>,
}

impl ProgressRecorder {
    pub(super) fn new(start: BigUint) -> Self {
        Self {
            latest: Arc::new(Mutex::new(start)),
        }
    }

    /// Makes `control` also send each progress report to this recorder.
    pub(super) fn attach_to(&self, control: Control) -> Control {
        let original_control = control.clone();
        let latest = Arc::clone(&self.latest);
        control.with_progress(move |generation| {
            original_control.report(|| generation.clone());
            let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
            latest.clone_from(generation);
        })
    }

    /// The last reported generation minus `generation`, or 0 if that would be negative.
    pub(super) fn generations_past(&self, generation: &BigUint) -> BigUint {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if *latest > *generation {
            &*latest - generation
        } else {
            BigUint::ZERO
        }
    }
}
