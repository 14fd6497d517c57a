//! The terminal: putting it in raw mode and back, and reading its events.

use std::io::{self, IsTerminal, stdout};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use ratatui::crossterm::execute;

use crate::failure::Outcome;

/// Events with no longer gap than this are read together. On Windows it must bridge the pieces of a
/// paste. It is never zero, because on macOS nothing would then be read.
const LULL: Duration = Duration::from_millis(if cfg!(windows) { 10 } else { 1 });

/// It is put back as it was on any return and on a panic.
pub(super) struct RawTerminal {
    /// It is never dropped, because that would panic if the terminal had gone.
    pub(super) screen: std::mem::ManuallyDrop<DefaultTerminal>,
    events: Receiver<io::Result<Vec<Event>>>,
}

impl RawTerminal {
    pub(super) fn new() -> Outcome<Self> {
        let (sender, events) = channel();
        let screen =
            std::mem::ManuallyDrop::new(ratatui::try_init().inspect_err(|_| ratatui::restore())?);
        let terminal = Self { screen, events };
        execute!(stdout(), EnableMouseCapture)?;
        if !cfg!(windows) {
            execute!(stdout(), EnableBracketedPaste)?;
        }
        // A read from a terminal that has closed never returns, so it has a thread to itself.
        std::thread::Builder::new().spawn(move || while sender.send(next_events()).is_ok() {})?;
        Ok(terminal)
    }

    /// The terminal does it, so it works over SSH too. One that cannot says nothing.
    pub(super) fn fill_clipboard(&self, text: &str) -> Outcome {
        Ok(execute!(
            stdout(),
            CopyToClipboard::to_clipboard_from(text)
        )?)
    }

    /// The events that come together next, if they come within this time.
    pub(super) fn events(&self, wait: Duration) -> Outcome<Vec<Event>> {
        match self.events.recv_timeout(wait) {
            Ok(events) => Ok(events?),
            Err(_) if stdout().is_terminal() => Ok(Vec::new()),
            Err(_) => Err("the terminal has closed".to_owned().into()),
        }
    }
}

fn next_events() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while event::poll(LULL)? {
        events.push(event::read()?);
    }
    Ok(events)
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to put back.
        let _ = self.screen.show_cursor();
        let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}
