//! `gol view`: the terminal's front end to `gol-editor`.
//!
//! `keys.rs` turns events into actions, and `screen.rs` draws the state. `worker.rs` gives the
//! player its thread.

mod host;
mod keys;
mod picture;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::VecDeque;
use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use gol::Control;
use gol_editor::{Action, Mode, Order, Player, State, reduce};
use ratatui::crossterm::event::Event;

use crate::failure::{Failure, Outcome};
use crate::input::{PATTERN_HELP, Reading};
use crate::options::{BackendChoice, Limits};
use crate::{console, interrupt};
use host::Computer;
use picture::Style;
use terminal::RawTerminal;
use worker::Worker;

/// How long a key is waited for before the worker's news is looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Debug, Args)]
pub(crate) struct View {
    #[arg(help = format!("{PATTERN_HELP} [default: an empty grid]"), value_hint = ValueHint::FilePath)]
    pattern: Option<PathBuf>,
    /// Draw alive as 🦠 and dead as 💀
    #[arg(long)]
    emoji: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    choice: BackendChoice,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl View {
    pub(crate) fn execute(self) -> Outcome {
        if !stdout().is_terminal() {
            return Err(Failure::from("the viewer needs a terminal".to_owned())
                .advising("without one, use `gol render` for a picture or `gol run` for figures"));
        }
        let control = self.limits.control();
        let reading = self.reading;
        let seed = match &self.pattern {
            Some(pattern) => reading.load(pattern, &control)?,
            None => reading.reader(&control)?.read_bytes("x = 0, y = 0\n!")?,
        };
        // The rule can be changed in the viewer, so what is pasted there is not read under --rule.
        let reader = reading.with_no_rule().reader(&control)?;
        let worker = Worker::start(Player::new(
            seed.file,
            Computer::with(self.choice.backend()?),
            reader,
            control.clone(),
        )?)?;
        let style = if self.emoji {
            Style::Emoji
        } else {
            Style::Blocks
        };
        let mut state = State::new(style.camera());
        // Warnings that were printed are about to be covered.
        state.message = seed.warnings.first().map(ToString::to_string);

        let kept = interrupt::keep();
        let shown = show(
            RawTerminal::new()?,
            &mut state,
            style,
            &worker,
            &kept.stoppable(control),
        );
        // A signal, or the loss of the terminal, gives no chance to ask.
        if shown.is_err() && state.may_have_unsaved_edits() {
            worker.send(Order::Rescue);
        }
        // The terminal is as it was by now, so Ctrl-C is a signal again.
        if let Some(message) = worker.finish_saving()? {
            console::note(message);
        }
        shown
    }
}

fn show(
    mut terminal: RawTerminal,
    state: &mut State,
    style: Style,
    worker: &Worker,
    control: &Control,
) -> Outcome {
    let size = terminal.screen.size()?;
    let mut actions = vec![keys::resize(size.width, size.height)];
    let mut events = VecDeque::new();
    while !state.has_quit {
        control.check_cancelled()?;
        actions.extend(worker.news()?);
        let mut has_changed = false;
        // What a key means depends on the keys before it, so each is applied before the next is
        // looked at.
        while let Some(action) = next_action(state, &mut actions, &mut events) {
            let order;
            (*state, order) = reduce(std::mem::replace(state, State::new(style.camera())), action);
            has_changed = true;
            match order {
                Some(Order::FillClipboard(text)) => terminal.fill_clipboard(&text)?,
                Some(order) => worker.send(order),
                None => {}
            }
        }
        if has_changed {
            terminal
                .screen
                .draw(|frame| screen::draw(state, style, frame))?;
        }
        let typed = terminal.events(POLL_INTERVAL)?;
        let is_for_windows = cfg!(windows) && state.mode == Mode::Watching;
        events.extend(if is_for_windows {
            keys::with_paste_restored(typed)
        } else {
            typed
        });
    }
    Ok(())
}

/// The worker's news comes first. While it has yet to answer, only Ctrl-C gets past the keys that
/// wait.
fn next_action(
    state: &State,
    news: &mut Vec<Action>,
    events: &mut VecDeque<Event>,
) -> Option<Action> {
    if !news.is_empty() {
        return Some(news.remove(0));
    } else if state.is_waiting && events.iter().any(keys::is_control_c) {
        events.clear();
        return Some(Action::Quit);
    }
    let is_listening = !state.is_waiting && !state.has_quit;
    std::iter::from_fn(|| events.pop_front_if(|_| is_listening))
        .find_map(|event| keys::action(&state.mode, event))
}
