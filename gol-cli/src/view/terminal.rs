//! The viewer's terminal: takes it over, draws on it, reads its events, and restores it.

use std::io::{self, IsTerminal, stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use ratatui::crossterm::execute;
use ratatui::layout::Size;
use ratatui::{DefaultTerminal, Frame};

use crate::failure::{CommandResult, Failure};

/// Events that follow each other within this time are read as one batch.
///
/// On Windows a paste arrives in pieces, and the time must be long enough to join them. Elsewhere
/// the time is as short as possible. It cannot be zero, because macOS would then find no events.
const MAX_GAP_WITHIN_BATCH: Duration = Duration::from_millis(if cfg!(windows) { 10 } else { 1 });

/// A terminal in raw mode, in which each key arrives at once and is not echoed. Dropping this value
/// restores the terminal, even after an error or a panic.
pub(super) struct RawTerminal {
    /// This is never dropped, because its `drop` would panic if the terminal had closed.
    screen: ManuallyDrop<DefaultTerminal>,
    event_batches: Receiver<io::Result<Vec<Event>>>,
}

impl RawTerminal {
    pub(super) fn new() -> io::Result<Self> {
        let screen = match ratatui::try_init() {
            Ok(screen) => ManuallyDrop::new(screen),
            Err(error) => {
                ratatui::restore();
                return Err(error);
            }
        };
        let (sender, event_batches) = mpsc::channel();
        // From here on, an early return drops `terminal`, which undoes the settings.
        let terminal = Self {
            screen,
            event_batches,
        };
        execute!(stdout(), EnableMouseCapture)?;
        // Bracketed paste makes pasted text arrive as one event. That does not work on Windows,
        // where pasted text always arrives as key presses.
        if !cfg!(windows) {
            execute!(stdout(), EnableBracketedPaste)?;
        }
        // A read from a terminal that has closed never returns, so reading gets its own thread.
        thread::Builder::new().spawn(move || forward_events(&sender))?;
        Ok(terminal)
    }

    pub(super) fn size(&self) -> io::Result<Size> {
        self.screen.size()
    }

    /// Redraws the screen with what `render` puts in the frame.
    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.screen.draw(render)?;
        Ok(())
    }

    /// Returns the next batch of events, or no events if none arrive within `timeout`.
    pub(super) fn wait_for_events(&self, timeout: Duration) -> CommandResult<Vec<Event>> {
        match self.event_batches.recv_timeout(timeout) {
            Ok(batch) => Ok(batch?),
            // A timeout is normal. `is_terminal` turns false only if the terminal has closed.
            Err(_) if stdout().is_terminal() => Ok(Vec::new()),
            Err(_) => Err(Failure::new("the terminal has closed")),
        }
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        // Errors are ignored: if the terminal has closed, there is nothing to restore.
        let _ = self.screen.show_cursor();
        let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}

/// Asks the terminal to put `text` on the system's clipboard, which works over SSH too. A terminal
/// that cannot do so ignores the request.
pub(super) fn copy_to_clipboard(text: &str) -> io::Result<()> {
    execute!(stdout(), CopyToClipboard::to_clipboard_from(text))
}

/// Reads batches of events and sends them on, until the receiver has gone.
fn forward_events(sender: &Sender<io::Result<Vec<Event>>>) {
    loop {
        let batch = read_event_batch();
        if sender.send(batch).is_err() {
            return;
        }
    }
}

/// Waits for an event, and returns it with any that closely follow it.
fn read_event_batch() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while event::poll(MAX_GAP_WITHIN_BATCH)? {
        events.push(event::read()?);
    }
    Ok(events)
}
