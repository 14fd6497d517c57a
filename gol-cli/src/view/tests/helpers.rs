//! What the viewer's tests share: ways to open a pattern, press keys, and read the screen.
//!
//! A key gives an [`Action`], which changes the viewer's [`State`] and may give an [`Order`]. An
//! order is work for the [`Player`], which runs the pattern.

use gol::{Control, Reader};
use gol_editor::{Action, Order, Player, State, reduce};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent};

use crate::view::host::CommandHost;
use crate::view::picture::CellStyle;
use crate::view::{keys, screen};

/// The columns and rows of the terminal in most tests.
pub(super) const USUAL_SIZE: (u16, u16) = (80, 24);

/// The last row of that terminal, which shows a question, a message or a hint.
pub(super) const PROMPT_ROW: usize = 23;

/// The character that stands for the Esc key in a string of keys.
pub(super) const ESC: char = '\x1b';

/// A player for `pattern`, which is a built-in name or RLE text.
pub(super) fn player_for(pattern: &str) -> Player {
    let file = gol::load(pattern, &Reader::new()).unwrap().file;
    let host = CommandHost::new(*gol::backend("auto").unwrap());
    Player::new(file, Box::new(host), Reader::new(), Control::new()).unwrap()
}

/// The state of a viewer that has just opened `pattern`, in the usual style and size.
pub(super) fn open(pattern: &str) -> State {
    open_with(pattern, CellStyle::Blocks, USUAL_SIZE)
}

/// The state of a viewer that has just opened `pattern`, in a terminal of the given size.
pub(super) fn open_with(pattern: &str, style: CellStyle, (columns, rows): (u16, u16)) -> State {
    let mut state = State::new(style.initial_camera());
    state = after_action(&state, keys::resize_action(columns, rows));
    for action in player_for(pattern).open() {
        state = after_action(&state, action);
    }
    state
}

/// The state that `action` leads to.
pub(super) fn after_action(state: &State, action: Action) -> State {
    let (new_state, _order) = reduce(state.clone(), action);
    new_state
}

/// Presses a key for each character of `typed`. Returns the new state, and the orders that the keys
/// gave. Nothing carries those orders out.
pub(super) fn press(state: &State, typed: &str) -> (State, Vec<Order>) {
    let mut state = state.clone();
    let mut orders = Vec::new();
    for event in key_events(typed) {
        let action = keys::action_for_event(&state.mode, event).unwrap();
        let (new_state, order) = reduce(state, action);
        state = new_state;
        orders.extend(order);
    }
    (state, orders)
}

/// The state that the keys of `typed` lead to.
pub(super) fn after_keys(state: &State, typed: &str) -> State {
    let (new_state, _orders) = press(state, typed);
    new_state
}

/// The orders that the keys of `typed` give.
pub(super) fn orders_from_keys(state: &State, typed: &str) -> Vec<Order> {
    let (_new_state, orders) = press(state, typed);
    orders
}

/// A key press for each character of `typed`. A newline stands for Enter, and [`ESC`] for Esc.
pub(super) fn key_events(typed: &str) -> Vec<Event> {
    let key_for = |character| match character {
        '\n' => KeyCode::Enter,
        ESC => KeyCode::Esc,
        _ => KeyCode::Char(character),
    };
    typed.chars().map(key_for).map(key_event).collect()
}

pub(super) fn key_event(key: KeyCode) -> Event {
    Event::Key(KeyEvent::from(key))
}

/// The rows of the screen as text, without the spaces at their ends.
pub(super) fn screen_rows(state: &State) -> Vec<String> {
    rows_of(&draw(state, CellStyle::Blocks))
}

/// Draws `state` on a terminal of the size that its camera was given.
pub(super) fn draw(state: &State, style: CellStyle) -> Buffer {
    let (columns, cell_rows) = state.camera.size;
    let backend = TestBackend::new(columns, cell_rows + keys::FOOTER_ROWS);
    let mut terminal = Terminal::new(backend).unwrap();
    terminal
        .draw(|frame| screen::draw(state, style, frame))
        .unwrap();
    terminal.backend().buffer().clone()
}

/// The rows of `buffer` as text, without the spaces at their ends.
pub(super) fn rows_of(buffer: &Buffer) -> Vec<String> {
    let mut rows = Vec::new();
    for y in 0..buffer.area.height {
        let row: String = (0..buffer.area.width)
            .map(|x| buffer[(x, y)].symbol())
            .collect();
        rows.push(row.trim().to_owned());
    }
    rows
}
