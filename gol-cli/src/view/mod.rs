//! `gol view`: one [`State`], a list of [`Action`]s, a pure [`reduce`], and a [`screen`] that is a function of the state.
//!
//! ```text
//! keys -> Action -> reduce -> State -> screen
//!           ^         |
//!           |       Order
//!           +---- worker (the simulation, on its own thread)
//! ```
//!
//! The worker sends each generation as a quadtree. So panning and zooming never wait for it, and
//! drawing costs what the screen does, whatever the population.

mod camera;
mod glyphs;
mod keys;
mod screen;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod timeline;
mod worker;

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use gol::Control;

use crate::failure::{Failure, Outcome};
use crate::interrupt;
use crate::options::{BackendChoice, Limits, Reading};
pub(crate) use glyphs::Glyphs;
use state::{Action, Mode, State, reduce};
use terminal::RawTerminal;
use timeline::Timeline;
use worker::Worker;

/// How long a key is waited for before the worker's news is looked at.
const GLANCE: Duration = Duration::from_millis(10);

#[derive(Debug, Args)]
pub(crate) struct View {
    /// A file, - for standard input, an apgcode, or a name from `gol patterns` [default: an empty grid]
    #[arg(value_hint = ValueHint::FilePath)]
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
        let reading = self.reading.to_show(&self.choice)?;
        let reader = reading.reader(&control)?;
        let seed = match &self.pattern {
            Some(pattern) => reading.load(pattern, &control)?,
            None => reader.read_bytes("x = 0, y = 0\n!")?,
        };
        let worker = Worker::start(Timeline::new(seed.file, self.choice, control.clone())?, reader)?;
        let mut state = State::new(self.emoji);
        // Warnings that were printed are about to be covered.
        state.message = seed.warnings.first().map(ToString::to_string);

        let kept = interrupt::keep();
        let shown = show(RawTerminal::new()?, state, &worker, &kept.stoppable(control));
        // The terminal is as it was by now, so Ctrl-C is a signal again.
        let saved = worker.finish_saving();
        saved.and(shown)
    }
}

fn show(mut terminal: RawTerminal, mut state: State, worker: &Worker, control: &Control) -> Outcome {
    let size = terminal.screen.size()?;
    let mut actions = vec![Action::Resize(size.width, size.height)];
    while !state.has_quit {
        control.check_cancelled()?;
        actions.extend(worker.news()?);
        if !actions.is_empty() {
            for action in actions.drain(..) {
                state = apply(state, action, worker);
            }
            terminal.screen.draw(|frame| screen::draw(&state, frame))?;
        }
        let mut events = terminal.events(GLANCE)?;
        if cfg!(windows) && state.mode == Mode::Watching {
            events = keys::with_paste_restored(events);
        }
        for event in events {
            // What a key means depends on the keys before it, so each is applied before the next is looked at.
            if !state.has_quit
                && let Some(action) = keys::action(&state.mode, event)
            {
                state = apply(state, action, worker);
                actions = vec![Action::Redraw];
            }
        }
    }
    Ok(())
}

fn apply(state: State, action: Action, worker: &Worker) -> State {
    let (state, order) = reduce(state, action);
    if let Some(order) = order {
        worker.send(order);
    }
    state
}
