//! Prints results to standard output, and notes, warnings and errors to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::AnsiColor;
use gol::text::printable;

use crate::failure::{CommandResult, Failure};

/// Prints a result, and a newline.
pub(crate) fn print(lines: impl Display) -> CommandResult {
    wait_until_writable(io::stdout())?;
    writeln!(io::stdout(), "{lines}")?;
    Ok(())
}

/// Prints a result to standard error, for when a pattern is being written to standard output.
pub(crate) fn print_to_stderr(lines: impl Display) -> CommandResult {
    wait_until_writable(io::stderr())?;
    writeln!(io::stderr(), "{lines}")?;
    Ok(())
}

/// Prints `note: message`.
pub(crate) fn note(message: impl Display) {
    print_labelled("note", AnsiColor::Cyan, message);
}

/// Prints `warning: message`.
pub(crate) fn warn(message: impl Display) {
    print_labelled("warning", AnsiColor::Yellow, message);
}

/// Prints what went wrong, and any advice on what to do about it. A closed pipe needs no message.
pub(crate) fn print_failure(failure: &Failure) {
    if failure.is_closed_pipe() {
        return;
    }
    print_labelled("error", AnsiColor::Red, failure);
    if let Some(advice) = failure.advice() {
        print_labelled("help", AnsiColor::Cyan, advice);
    }
}

fn print_labelled(label: &str, colour: AnsiColor, message: impl Display) {
    // Errors are ignored here: if standard error has failed, there is nowhere left to say so.
    if wait_until_writable(io::stderr()).is_err() {
        return;
    }
    // The message may quote a file, whose control characters must not reach the terminal.
    let message = printable(&message.to_string());
    // `{style}` turns the style on, and `{style:#}` turns it off.
    let style = colour.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// Waits until `stream` has room for a write, or fails if a signal comes first.
///
/// A write to a full pipe cannot be interrupted, so it could keep the command from saving its work
/// after a signal.
///
/// This function returns at once if there is no work to save. A signal then ends the whole process,
/// even during a write.
#[cfg(unix)]
fn wait_until_writable(stream: impl std::os::fd::AsFd) -> Result<(), gol::Error> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::Errno;

    use crate::interrupt;

    // The timeout is a fraction of the time that the user may be kept waiting after a signal.
    let timeout = Timespec::try_from(interrupt::GRACE_PERIOD / 4).expect("the timeout is short");
    while interrupt::is_work_protected() {
        let ready_streams = poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&timeout));
        // `Ok(0)` is a timeout, and `INTR` is a signal. The write itself reports any other error.
        let must_keep_waiting = matches!(ready_streams, Ok(0) | Err(Errno::INTR));
        if !must_keep_waiting {
            break;
        }
        if interrupt::was_signalled() {
            return Err(gol::Error::Cancelled);
        }
    }
    Ok(())
}

/// Only Unix can poll a stream, so elsewhere the write itself does the waiting.
#[cfg(not(unix))]
fn wait_until_writable(_stream: impl Write) -> Result<(), gol::Error> {
    Ok(())
}
