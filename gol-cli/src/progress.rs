//! The progress bar.

use std::io::IsTerminal;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gol::text::grouped;
use gol::{BigUint, Control};
use indicatif::{ProgressBar, ProgressStyle};

/// Work that is quicker than this shows no bar.
const SLOW: Duration = Duration::from_millis(300);
const BAR_STEPS: u32 = 1000;

/// A bar on the terminal, once the work has turned out to be slow.
#[derive(Clone)]
pub(crate) struct Progress(Arc<Meter>);

struct Meter {
    bar: OnceLock<ProgressBar>,
    started: Instant,
    is_shown: bool,
    unit: &'static str,
    start: BigUint,
    length: BigUint,
}

impl Progress {
    pub(crate) fn new(unit: &'static str, start: BigUint, length: BigUint) -> Self {
        let is_shown = std::io::stderr().is_terminal() && length != BigUint::ZERO;
        Self(Arc::new(Meter {
            bar: OnceLock::new(),
            started: Instant::now(),
            is_shown,
            unit,
            start,
            length,
        }))
    }

    /// A control whose reports move the bar.
    pub(crate) fn following(&self, control: Control) -> Control {
        let progress = self.clone();
        if self.0.is_shown {
            control.with_progress(move |reached| progress.show(reached))
        } else {
            control
        }
    }

    fn show(&self, reached: &BigUint) {
        let Meter {
            bar,
            started,
            is_shown,
            unit,
            start,
            length,
        } = &*self.0;
        if !is_shown || started.elapsed() < SLOW {
            return;
        }
        let bar = bar.get_or_init(|| {
            let style =
                ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}");
            let bar = ProgressBar::new(BAR_STEPS.into()).with_elapsed(started.elapsed());
            bar.with_style(style.expect("the template is valid"))
        });
        bar.set_position(
            u64::try_from((reached.max(start) - start) * BAR_STEPS / length).unwrap_or(u64::MAX),
        );
        bar.set_message(format!("{unit} {}", grouped(reached)));
    }

    /// Takes the bar off the screen while something else is printed.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(crate) fn clear(&self) {
        if let Some(bar) = self.0.bar.get() {
            bar.finish_and_clear();
        }
    }
}
