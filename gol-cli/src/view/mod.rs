//! `gol view`: watches and edits a pattern in the terminal.
//!
//! The logic is in the crate `gol-editor`, which knows nothing of terminals. It has a [`State`],
//! which is everything on the screen, and a [`Player`], which runs the pattern. This module
//! connects those two to the terminal and to each other. An [`Action`] changes the state, and an
//! [`Order`] tells the player what to do:
//!
//! ```text
//! terminal --Event--> keys.rs --Action--> reduce() --State--> screen.rs --> terminal
//!                                         |      ^
//!                                   Order |      | Action
//!                                         v      |
//!                              the Player, on a thread in worker.rs
//! ```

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
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use gol::{Control, Loaded, PatternFile};
use gol_editor::{Action, Mode, Order, Player, State, reduce};
use ratatui::crossterm::event::Event;

use crate::failure::{CommandResult, Failure};
use crate::input::{PATTERN_HELP, ReadOptions};
use crate::options::{BackendFlag, Limits};
use crate::{console, interrupt};
use host::CommandHost;
use picture::CellStyle;
use terminal::RawTerminal;
use worker::Worker;

/// How long to wait for input, before checking again for replies from the worker. A longer time
/// would delay frames, and a shorter one would use more CPU while nothing happens.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

const EMPTY_PATTERN_RLE: &str = "x = 0, y = 0\n!";

/// The arguments of `gol view`.
#[derive(Debug, Args)]
pub(crate) struct ViewArgs {
    #[arg(help = format!("{PATTERN_HELP} [default: an empty grid]"))]
    #[arg(id = "pattern", value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    path: Option<PathBuf>,

    /// Draw alive cells as 🦠 and dead cells as 💀
    #[arg(long)]
    emoji: bool,

    #[command(flatten)]
    read_options: ReadOptions,

    #[command(flatten)]
    backend: BackendFlag,

    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl ViewArgs {
    pub(crate) fn execute(self) -> CommandResult {
        if !stdout().is_terminal() {
            let advice = "without one, use `gol render` for a picture or `gol run` for figures";
            return Err(Failure::new("the viewer needs a terminal").with_advice(advice));
        }
        let control = self.limits.control();
        let loaded = self.load(&control)?;
        let worker = self.start_worker(loaded.file, &control)?;

        let style = if self.emoji {
            CellStyle::Emoji
        } else {
            CellStyle::Blocks
        };
        let mut state = State::new(style.initial_camera());
        // The viewer is about to cover the warnings that were printed, so it shows the first one
        // again.
        state.message = loaded.warnings.first().map(ToString::to_string);

        // From here on, a signal cancels `control` instead of ending the process at once.
        let guard = interrupt::protect_work();
        let control = guard.cancel_on_signal(control);
        let terminal = RawTerminal::new()?;
        let result = run_event_loop(terminal, &mut state, style, &worker, &control);

        // After a signal or the loss of the terminal, the user cannot be asked whether to save. So
        // any edits are saved under a new name.
        if result.is_err() && state.may_have_unsaved_edits() {
            worker.send(Order::Rescue);
        }
        // The terminal has left raw mode by this point, so Ctrl-C can interrupt this wait.
        if let Some(message) = worker.finish_saving()? {
            console::note(message);
        }
        result
    }

    fn load(&self, control: &Control) -> CommandResult<Loaded> {
        if let Some(path) = &self.path {
            return self.read_options.load(path, control);
        }
        let reader = self.read_options.reader(control)?;
        Ok(reader.read_bytes(EMPTY_PATTERN_RLE)?)
    }

    fn start_worker(&self, file: PatternFile, control: &Control) -> CommandResult<Worker> {
        // The rule can be changed in the viewer, so `--rule` does not apply to pasted patterns.
        let paste_reader = self.read_options.clone().without_rule().reader(control)?;
        let host = CommandHost::new(self.backend.resolve()?);
        let player = Player::new(file, Box::new(host), paste_reader, control.clone())?;
        Worker::start(player)
    }
}

/// Handles the terminal's events until the user quits or `control` is cancelled, and then restores
/// the terminal.
fn run_event_loop(
    mut terminal: RawTerminal,
    state: &mut State,
    style: CellStyle,
    worker: &Worker,
    control: &Control,
) -> CommandResult {
    let size = terminal.size()?;
    let mut actions = VecDeque::from([keys::resize_action(size.width, size.height)]);
    let mut events = VecDeque::new();

    while !state.has_quit {
        control.check_cancelled()?;
        actions.extend(worker.take_replies()?);

        // What a key means depends on the keys before it, so each action is applied before the next
        // event is interpreted.
        let mut needs_redraw = false;
        while let Some(action) = next_action(state, &mut actions, &mut events) {
            match apply(action, state, style) {
                Some(Order::FillClipboard(text)) => terminal::copy_to_clipboard(&text)?,
                Some(order) => worker.send(order),
                None => {}
            }
            needs_redraw = true;
        }
        if needs_redraw {
            terminal.draw(|frame| screen::draw(state, style, frame))?;
        }

        let mut new_events = terminal.wait_for_events(POLL_INTERVAL)?;
        // On Windows, pasted text arrives as separate keys. With no prompt or box open, those keys
        // would be taken for commands.
        if cfg!(windows) && state.mode == Mode::Watching {
            new_events = keys::detect_paste(new_events);
        }
        events.extend(new_events);
    }
    Ok(())
}

/// Updates `state` for an action, and returns any order that results from it.
fn apply(action: Action, state: &mut State, style: CellStyle) -> Option<Order> {
    // `reduce` takes the state by value, so a placeholder stands in for it meanwhile.
    let placeholder = State::new(style.initial_camera());
    let old_state = mem::replace(state, placeholder);
    let (new_state, order) = reduce(old_state, action);
    *state = new_state;
    order
}

/// Takes the next of the queued `actions`, or else makes an action from the user's `events`.
fn next_action(
    state: &State,
    actions: &mut VecDeque<Action>,
    events: &mut VecDeque<Event>,
) -> Option<Action> {
    if let Some(action) = actions.pop_front() {
        return Some(action);
    }

    // While the state is waiting for a reply from the worker, events stay in their queue. Only
    // Ctrl-C is handled at once.
    if state.is_waiting && events.iter().any(keys::is_ctrl_c) {
        events.clear();
        return Some(Action::Quit);
    }
    if state.is_waiting || state.has_quit {
        return None;
    }

    while let Some(event) = events.pop_front() {
        if let Some(action) = keys::action_for_event(&state.mode, event) {
            return Some(action);
        }
    }
    None
}
