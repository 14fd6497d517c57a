//! Turns the terminal's events (keys, clicks and pastes) into the viewer's actions.
//!
//! What a key means depends on the [`Mode`]. In `Watching`, the usual mode, keys play and edit the
//! pattern. In every other mode, a question or a box of text is on the screen.
//!
//! Cells that are pasted, or *lifted* to be moved, *float* above the pattern until they *land*.

use std::collections::HashSet;

use gol::Orientation;
use gol_editor::{Action, Edit, Mode, Pointer, Question, SelectionAction};
use ratatui::crossterm::event::KeyCode::{
    Backspace, Char, Delete, Down, Enter, Esc, Left, Right, Tab, Up,
};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// The rows under the cells: one for the status, and one for a hint or a message.
pub(super) const FOOTER_ROWS: u16 = 2;

/// How far the cursor moves for a capital `H`, `J`, `K` or `L`. A pixel is one cell, unless the
/// view is zoomed far out.
const LONG_MOVE_PIXELS: i64 = 10;

/// If this many different characters arrive with no pause between them, they were pasted. Two are
/// not enough, as they can be typed by pressing one key while another is held down.
const MIN_DISTINCT_CHARACTERS_IN_PASTE: usize = 3;

const ZOOM_IN: Action = Action::ZoomOut(-1);
const ZOOM_OUT: Action = Action::ZoomOut(1);
const DOUBLE_SPEED: Action = Action::ChangeSpeed(1);
const HALVE_SPEED: Action = Action::ChangeSpeed(-1);

/// The left half of the help: each key, and what it does. The two halves together must fit a
/// terminal of 80x24.
pub(super) const WATCHING_KEYS: [(&str, &str); 17] = [
    ("Space", "play or pause"),
    ("n  b", "step forward, back"),
    ("+  -", "faster, slower"),
    ("g", "go to a generation"),
    ("r", "reset to the last edit"),
    ("arrows", "pan"),
    ("i  o", "zoom in, out (or the wheel)"),
    ("f", "fit to the screen"),
    ("F", "follow the pattern"),
    ("w", "identify all, or a selection"),
    ("R", "change the rule and grid"),
    ("x", "replace with random cells"),
    ("u", "undo an edit or a run"),
    ("U", "redo (or Ctrl-R)"),
    ("s", "save"),
    ("?", "show these keys"),
    ("q", "quit (or Ctrl-C)"),
];

/// The right half of the help.
pub(super) const EDITING_KEYS: [(&str, &str); 17] = [
    ("h j k l", "move the cursor"),
    ("H J K L", "move the cursor by ten"),
    ("t  Enter", "toggle a cell"),
    // Where one character shows two cells, the right button draws on the lower of the two.
    ("drag", "draw; right-drag: lower cell"),
    ("[  ]", "choose the state to draw"),
    ("v", "select (or Ctrl/Alt-drag)"),
    ("a", "select all"),
    ("c  d", "copy, cut"),
    ("Delete", "clear the selection"),
    ("m", "lift to move or rotate"),
    ("p", "paste what was copied"),
    ("paste", "paste a pattern as text"),
    ("arrows", "move the floating cells"),
    (">  <", "rotate them"),
    ("|  _", "flip left-right, up-down"),
    ("Enter", "land them"),
    ("Esc", "cancel, or deselect"),
];

/// What `event` means in `mode`, or `None` if it means nothing there.
pub(super) fn action_for_event(mode: &Mode, event: Event) -> Option<Action> {
    if is_ctrl_c(&event) {
        return Some(Action::Quit);
    }
    match event {
        Event::Resize(columns, rows) => Some(resize_action(columns, rows)),
        Event::Key(key) if key.is_release() => None,
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match (mode, key.code) {
            (Mode::Watching, Char('r')) => Some(Action::Redo),
            _ => None,
        },
        Event::Key(key) => action_for_key(mode, key.code),
        Event::Paste(text) => match mode {
            Mode::Asking(..) => Some(Action::Type(text.trim().to_owned())),
            Mode::Watching => Some(Action::Edit(Edit::PasteText(text))),
            _ => None,
        },
        Event::Mouse(mouse) if *mode == Mode::Watching => action_for_mouse(mouse),
        _ => None,
    }
}

/// The action that tells the viewer how much room for cells a terminal of this size has.
pub(super) fn resize_action(columns: u16, rows: u16) -> Action {
    Action::Resize(columns, rows.saturating_sub(FOOTER_ROWS))
}

pub(super) fn is_ctrl_c(event: &Event) -> bool {
    let Some(key) = event.as_key_press_event() else {
        return false;
    };
    key.modifiers == KeyModifiers::CONTROL && key.code == Char('c')
}

fn action_for_mouse(mouse: MouseEvent) -> Option<Action> {
    let pointer = |button| Pointer {
        column: mouse.column,
        row: mouse.row,
        is_right_button: button == MouseButton::Right,
        has_modifier: !mouse.modifiers.is_empty(),
    };
    match mouse.kind {
        MouseEventKind::Down(button) => Some(Action::Edit(Edit::Press(pointer(button)))),
        MouseEventKind::Drag(button) => Some(Action::Edit(Edit::Drag(pointer(button)))),
        MouseEventKind::ScrollUp => Some(ZOOM_IN),
        MouseEventKind::ScrollDown => Some(ZOOM_OUT),
        _ => None,
    }
}

fn action_for_key(mode: &Mode, key: KeyCode) -> Option<Action> {
    match (mode, key) {
        (Mode::Watching, _) => action_while_watching(key),
        (Mode::Asking(..), _) => action_while_typing(key),
        // The question is whether to replace a file.
        (Mode::ConfirmingReplace(_), Char('y')) => Some(Action::Accept),
        // The question is whether to quit with unsaved edits.
        (Mode::ConfirmingQuit, Char('y')) => Some(Action::Quit),
        (Mode::ConfirmingQuit, Char('s')) => Some(Action::Ask(Question::FileName)),
        (_, Char('q')) => Some(Action::Quit),
        // Any other key closes the question or the box of text.
        _ => Some(Action::Dismiss),
    }
}

fn action_while_typing(key: KeyCode) -> Option<Action> {
    match key {
        Char(character) => Some(Action::Type(character.to_string())),
        Backspace => Some(Action::Erase),
        Enter => Some(Action::Accept),
        Esc => Some(Action::Dismiss),
        _ => None,
    }
}

fn action_while_watching(key: KeyCode) -> Option<Action> {
    let action = match key {
        Char(' ') => Action::PlayOrPause,
        Char('n') => Action::Step,
        Char('b') => Action::StepBack,
        // On many keyboards, `=` is the `+` key without Shift.
        Char('+' | '=') => DOUBLE_SPEED,
        Char('-') => HALVE_SPEED,
        Char('g') => Action::Ask(Question::Generation),
        Char('R') => Action::Ask(Question::Rule),
        Char('s') => Action::Ask(Question::FileName),
        Left => Action::Pan(-1, 0),
        Right => Action::Pan(1, 0),
        Up => Action::Pan(0, -1),
        Down => Action::Pan(0, 1),
        Char('i') => ZOOM_IN,
        Char('o') => ZOOM_OUT,
        Char('f') => Action::Fit,
        Char('F') => Action::Follow,
        Char('w') => Action::Identify,
        Char('r') => Action::Reset,
        Char('u') => Action::Undo,
        Char('U') => Action::Redo,
        Char('x') => Action::Soup,
        Char('?') => Action::Help,
        Char('q') => Action::Quit,
        Esc => Action::Dismiss,
        _ => return edit_for_key(key).map(Action::Edit),
    };
    Some(action)
}

fn edit_for_key(key: KeyCode) -> Option<Edit> {
    let edit = match key {
        Char('h') => Edit::Move(-1, 0),
        Char('l') => Edit::Move(1, 0),
        Char('k') => Edit::Move(0, -1),
        Char('j') => Edit::Move(0, 1),
        Char('H') => Edit::Move(-LONG_MOVE_PIXELS, 0),
        Char('L') => Edit::Move(LONG_MOVE_PIXELS, 0),
        Char('K') => Edit::Move(0, -LONG_MOVE_PIXELS),
        Char('J') => Edit::Move(0, LONG_MOVE_PIXELS),
        Char('t') | Enter => Edit::Apply,
        // The pen is the cell state that the user draws with.
        Char('[') => Edit::ChangePen(-1),
        Char(']') => Edit::ChangePen(1),
        Char('v') => Edit::Select,
        Char('a') => Edit::SelectAll,
        Char('c') => Edit::UseSelection(SelectionAction::Copy),
        Char('d') => Edit::UseSelection(SelectionAction::Cut),
        Char('m') => Edit::UseSelection(SelectionAction::Lift),
        Delete | Backspace => Edit::UseSelection(SelectionAction::Clear),
        Char('p') => Edit::PasteClipboard,
        Char('>') => Edit::Turn(Orientation::ROTATE_90),
        Char('<') => Edit::Turn(Orientation::ROTATE_270),
        Char('|') => Edit::Turn(Orientation::FLIP_X),
        Char('_') => Edit::Turn(Orientation::FLIP_Y),
        _ => return None,
    };
    Some(edit)
}

/// Takes events that arrived with no pause between them. If the keys among them look like pasted
/// text, replaces those keys with one paste event.
///
/// This is needed on Windows, where a paste arrives as keys. Without it, each key would be taken
/// for a command. For example, a pattern in RLE starts with `x`, which replaces the cells with
/// random ones.
pub(super) fn detect_paste(mut events: Vec<Event>) -> Vec<Event> {
    let text: String = events.iter().filter_map(typed_character).collect();
    let distinct_characters: HashSet<char> = text.chars().collect();
    if distinct_characters.len() >= MIN_DISTINCT_CHARACTERS_IN_PASTE {
        events.retain(|event| typed_character(event).is_none());
        events.push(Event::Paste(text));
    }
    events
}

/// The character that `event` would add to a text, if any.
fn typed_character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match key.code {
        Enter => Some('\n'),
        Tab => Some('\t'),
        Char(character) if key.modifiers != KeyModifiers::CONTROL => Some(character),
        _ => None,
    }
}
