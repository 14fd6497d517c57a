//! A progress bar on standard error, which appears only on a terminal and only for slow work.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gol::text::with_commas;
use gol::{BigUint, Control};
use indicatif::{ProgressBar, ProgressStyle};

/// The bar appears after this long, so that it does not flash up during quick work.
const DELAY_BEFORE_SHOWING: Duration = Duration::from_millis(300);

/// The amount of work may not fit in a `u64`, so the bar counts thousandths of it.
const BAR_STEPS: u32 = 1000;

/// A progress bar. Its clones all control the same bar.
#[derive(Clone)]
pub(crate) struct Progress {
    shared: Arc<SharedProgress>,
}

struct SharedProgress {
    /// The bar is created when it is first shown.
    bar: OnceLock<ProgressBar>,
    started: Instant,
    is_enabled: bool,
    unit: &'static str,
    start: BigUint,
    length: BigUint,
}

impl Progress {
    /// A bar for work that counts from `start` to `start + length`. The `unit` is what is counted,
    /// such as "generation". If `length` is zero, the bar is never shown.
    pub(crate) fn new(unit: &'static str, start: BigUint, length: BigUint) -> Self {
        let shared = SharedProgress {
            bar: OnceLock::new(),
            started: Instant::now(),
            is_enabled: io::stderr().is_terminal() && length != BigUint::ZERO,
            unit,
            start,
            length,
        };
        Self {
            shared: Arc::new(shared),
        }
    }

    /// Returns `control`, changed so that the work which runs under it moves this bar.
    pub(crate) fn attach_to(&self, control: Control) -> Control {
        if !self.shared.is_enabled {
            return control;
        }
        let progress = self.clone();
        control.with_progress(move |count| progress.show(count))
    }

    /// Shows that the work has reached `count`.
    pub(crate) fn show(&self, count: &BigUint) {
        let shared = &self.shared;
        if !shared.is_enabled || shared.started.elapsed() < DELAY_BEFORE_SHOWING {
            return;
        }
        // `max` keeps the unsigned subtraction from going below zero.
        let units_done = count.max(&shared.start) - &shared.start;
        let steps_done = units_done * BAR_STEPS / &shared.length;

        let bar = shared.bar.get_or_init(|| new_bar(shared.started.elapsed()));
        bar.set_position(u64::try_from(steps_done).unwrap_or(u64::MAX));
        bar.set_message(format!("{} {}", shared.unit, with_commas(count)));
    }

    /// Takes the bar off the screen while `print` runs.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.shared.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Takes the bar off the screen for good.
    pub(crate) fn clear(&self) {
        if let Some(bar) = self.shared.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(elapsed: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(u64::from(BAR_STEPS))
        .with_elapsed(elapsed)
        .with_style(style)
}
