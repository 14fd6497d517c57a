//! Results to standard output; notes, warnings and errors to standard error.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;
use gol::text::printable;

use crate::failure::{Failure, Outcome};

pub(crate) fn print(lines: impl Display) -> Outcome {
    await_reader(std::io::stdout())?;
    Ok(writeln!(std::io::stdout(), "{lines}")?)
}

/// For results, when standard output is taken by a pattern.
pub(crate) fn print_aside(lines: impl Display) -> Outcome {
    await_reader(std::io::stderr())?;
    Ok(writeln!(std::io::stderr(), "{lines}")?)
}

/// A write to a full pipe cannot be interrupted. So while there is work to save, this does the
/// waiting, and gives up after a signal.
#[cfg(unix)]
fn await_reader(stream: impl std::os::fd::AsFd) -> Result<(), gol::Error> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let wait = Timespec::try_from(crate::interrupt::GRACE_PERIOD / 4).expect("it is short");
    while crate::interrupt::is_keeping()
        && matches!(
            poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&wait)),
            Ok(0) | Err(rustix::io::Errno::INTR)
        )
    {
        if crate::interrupt::was_signalled() {
            return Err(gol::Error::Cancelled);
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn await_reader(_: impl Write) -> Result<(), gol::Error> {
    Ok(())
}

/// Text for a picture, with nothing left in it that XML forbids.
pub(crate) fn drawable(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // If standard error has failed, there is nowhere left to say so.
    if await_reader(std::io::stderr()).is_ok() {
        let _ = writeln!(
            anstream::stderr(),
            "{style}{label}:{style:#} {}",
            printable(&message.to_string())
        );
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
