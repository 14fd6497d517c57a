//! A whole viewer for tests: it has a real worker thread, but no terminal.

use std::collections::VecDeque;
use std::path::Path;
use std::thread;

use gol::{BigInt, Control, Universe};
use gol_editor::{Action, Cell, Order, State};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::helpers::{USUAL_SIZE, key_event, key_events, player_for};
use crate::view::picture::CellStyle;
use crate::view::worker::Worker;
use crate::view::{apply, keys, next_action};

/// A viewer that tests can type at. Each input method waits for the worker to finish the work that
/// the input causes.
pub(super) struct TestViewer {
    pub(super) state: State,
    /// The text that was last sent to the system's clipboard.
    pub(super) clipboard: Option<String>,
    worker: Worker,
}

impl TestViewer {
    /// Opens `pattern`, which is a built-in name or RLE text.
    pub(super) fn open(pattern: &str) -> Self {
        let mut viewer = Self {
            state: State::new(CellStyle::Blocks.initial_camera()),
            clipboard: None,
            worker: Worker::start(player_for(pattern)).unwrap(),
        };
        let (columns, rows) = USUAL_SIZE;
        viewer.handle_action(keys::resize_action(columns, rows));
        // With no events, this only waits for the worker to show the pattern.
        viewer.handle_events(Vec::new());
        viewer
    }

    /// Presses a key for each character of `typed`. A newline stands for Enter.
    pub(super) fn type_keys(&mut self, typed: &str) {
        self.handle_events(key_events(typed));
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        self.handle_events(vec![key_event(key)]);
    }

    /// Pastes `text`, as the terminal does from the system's clipboard.
    pub(super) fn paste(&mut self, text: &str) {
        self.handle_events(vec![Event::Paste(text.to_owned())]);
    }

    pub(super) fn go_to_generation(&mut self, generation: &str) {
        self.type_keys(&format!("g{generation}\n"));
    }

    pub(super) fn change_rule(&mut self, rule: &str) {
        self.type_keys(&format!("R{rule}\n"));
    }

    pub(super) fn save_as(&mut self, path: &Path) {
        self.type_keys(&format!("s{}\n", path.display()));
    }

    /// Presses the left mouse button on the first of `cells`, and drags through the rest.
    pub(super) fn drag(&mut self, cells: &[(i64, i64)]) {
        let mut events = Vec::new();
        for (index, &(x, y)) in cells.iter().enumerate() {
            let cell = Cell::new(BigInt::from(x), BigInt::from(y));
            let (column, row) = self.state.camera.screen_position_of(&cell).unwrap();
            let kind = if index == 0 {
                MouseEventKind::Down(MouseButton::Left)
            } else {
                MouseEventKind::Drag(MouseButton::Left)
            };
            events.push(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }));
        }
        self.handle_events(events);
    }

    /// Handles `events`, and waits until the worker has nothing left to do.
    ///
    /// To find out when that is, this sends the worker a *marker*: an order that is sure to fail.
    /// The worker takes orders in turn, so its reply to the marker comes after all its others.
    fn handle_events(&mut self, events: Vec<Event>) {
        let mut events = VecDeque::from(events);
        let mut replies = VecDeque::new();
        let mut is_marker_sent = false;
        loop {
            replies.extend(self.worker.take_replies().unwrap());
            while let Some(action) = next_action(&self.state, &mut replies, &mut events) {
                if is_marker_sent && is_reply_to_marker(&action) {
                    return;
                }
                self.handle_action(action);
            }
            // An order cancels playing or identifying, so wait for those to end before sending the
            // marker.
            if !is_marker_sent && !self.is_worker_busy() {
                self.worker.send(marker());
                is_marker_sent = true;
            }
            thread::yield_now();
        }
    }

    fn handle_action(&mut self, action: Action) {
        match apply(action, &mut self.state, CellStyle::Blocks) {
            Some(Order::FillClipboard(text)) => self.clipboard = Some(text),
            Some(order) => self.worker.send(order),
            None => {}
        }
    }

    fn is_worker_busy(&self) -> bool {
        let is_identifying = self.message().starts_with("identifying");
        self.state.is_waiting || self.state.is_playing || is_identifying
    }

    /// The message under the cells, which is empty if there is none.
    pub(super) fn message(&self) -> &str {
        self.state.message.as_deref().unwrap_or_default()
    }

    pub(super) fn universe(&self) -> Universe {
        self.state.scene.cells.merged(&Control::new()).unwrap()
    }

    /// The rows of the pattern, with `O` for a cell and `.` for an empty place.
    pub(super) fn picture(&self) -> Vec<String> {
        let text = self.universe().pattern().to_string();
        text.trim_end().lines().map(String::from).collect()
    }

    pub(super) fn generation(&self) -> u64 {
        u64::try_from(self.state.scene.generation()).unwrap()
    }

    pub(super) fn population(&self) -> u64 {
        u64::try_from(&self.state.scene.population).unwrap()
    }
}

/// An order to save under an empty name. The worker refuses it, since the name has no extension.
fn marker() -> Order {
    Order::Save {
        name: String::new(),
        may_replace: false,
    }
}

fn is_reply_to_marker(action: &Action) -> bool {
    matches!(action, Action::NotSaved(reason) if reason.contains("extension"))
}
