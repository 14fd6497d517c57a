//! Results to standard output; progress, warnings and errors to standard error.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use gol::{BigUint, Control};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Outcome};

/// Work that is quicker than this shows no bar.
const SLOW: Duration = Duration::from_millis(300);
const BAR_STEPS: u32 = 1000;

pub(crate) fn print(lines: impl Display) -> Outcome {
    await_reader(std::io::stdout())?;
    Ok(writeln!(std::io::stdout(), "{lines}")?)
}

/// For results, when standard output is taken by a pattern.
pub(crate) fn print_aside(lines: impl Display) -> Outcome {
    await_reader(std::io::stderr())?;
    Ok(writeln!(std::io::stderr(), "{lines}")?)
}

/// A write to a full pipe cannot be interrupted. So while there is work to save, this does the waiting, and gives up
/// after a signal.
#[cfg(unix)]
fn await_reader(stream: impl std::os::fd::AsFd) -> Result<(), gol::Error> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let wait = Timespec::try_from(crate::interrupt::PATIENCE / 4).expect("it is short");
    while crate::interrupt::is_keeping()
        && matches!(
            poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&wait)),
            Ok(0) | Err(rustix::io::Errno::INTR)
        )
    {
        if crate::interrupt::is_asked() {
            return Err(gol::Error::Cancelled);
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn await_reader(_: impl Write) -> Result<(), gol::Error> {
    Ok(())
}

/// Someone else's text, with nothing left in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "\u{fffd}")
}

/// Text for a picture, with nothing left in it that XML forbids.
pub(crate) fn drawable(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // If standard error has failed, there is nowhere left to say so.
    if await_reader(std::io::stderr()).is_ok() {
        let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&message.to_string()));
    }
}

pub(crate) fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

pub(crate) fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Says what went wrong and what to do about it, and gives the exit code.
pub(crate) fn report(failure: Failure) -> u8 {
    if !failure.is_closed_pipe() {
        tell("error", AnsiColor::Red, &failure);
        if let Some(advice) = failure.advice() {
            tell("help", AnsiColor::Cyan, advice);
        }
    }
    failure.exit_code()
}

/// Such as `1,103`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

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
        Self(Arc::new(Meter { bar: OnceLock::new(), started: Instant::now(), is_shown, unit, start, length }))
    }

    /// A control whose reports move the bar.
    pub(crate) fn following(&self, control: Control) -> Control {
        let progress = self.clone();
        if self.0.is_shown { control.with_progress(move |reached| progress.show(reached)) } else { control }
    }

    fn show(&self, reached: &BigUint) {
        let Meter { bar, started, is_shown, unit, start, length } = &*self.0;
        if !is_shown || started.elapsed() < SLOW {
            return;
        }
        let bar = bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}");
            let bar = ProgressBar::new(BAR_STEPS.into()).with_elapsed(started.elapsed());
            bar.with_style(style.expect("the template is valid"))
        });
        bar.set_position(u64::try_from((reached.max(start) - start) * BAR_STEPS / length).unwrap_or(u64::MAX));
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
