//! What each key, click and paste means.

use std::collections::HashSet;

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};

use super::state::{Action, Mode};

pub(super) const HELP: [(&str, &str); 16] = [
    ("Space", "play or pause"),
    ("n  b", "one generation on, or back"),
    ("+  -", "faster, slower"),
    ("arrows", "pan"),
    ("i  o  wheel", "zoom in, out"),
    ("f", "fit the pattern to the screen"),
    ("r", "reset to the start or the last edit"),
    ("x", "a random soup"),
    ("h  j  k  l", "move the cursor"),
    ("t  Enter", "toggle the cell at the cursor"),
    ("click", "toggle a cell (right: the lower half)"),
    ("paste", "load the pasted pattern"),
    ("u", "undo an edit, paste, soup or reset"),
    ("s", "save"),
    ("?", "these keys"),
    ("q  Ctrl-C", "quit"),
];

pub(super) fn action(mode: &Mode, event: Event) -> Option<Action> {
    match event {
        Event::Resize(columns, rows) => Some(Action::Resize(columns, rows)),
        Event::Key(key) if key.is_release() => None,
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
            (key.code == KeyCode::Char('c')).then_some(Action::Quit)
        }
        Event::Key(key) => key_action(mode, key.code),
        _ if *mode != Mode::Watching => None,
        Event::Paste(text) => Some(Action::Paste(text)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(button) => {
                Some(Action::Click { column: mouse.column, row: mouse.row, is_right: button == MouseButton::Right })
            }
            MouseEventKind::ScrollUp => Some(Action::ZoomOut(-1)),
            MouseEventKind::ScrollDown => Some(Action::ZoomOut(1)),
            _ => None,
        },
        _ => None,
    }
}

/// On Windows a paste arrives as keys, and the `x` that starts an RLE pattern would make a soup. Three different
/// keys with no pause between them were not typed, so these events become one paste.
pub(super) fn with_paste_restored(events: Vec<Event>) -> Vec<Event> {
    let symbol = |event: &Event| match event.as_key_press_event()? {
        key if key.code == KeyCode::Enter => Some('\n'),
        key if key.code == KeyCode::Tab => Some('\t'),
        key => key.code.as_char().filter(|_| key.modifiers != KeyModifiers::CONTROL),
    };
    let text: String = events.iter().filter_map(symbol).collect();
    if text.chars().collect::<HashSet<_>>().len() < 3 {
        return events;
    }
    events.into_iter().filter(|event| symbol(event).is_none()).chain([Event::Paste(text)]).collect()
}

fn key_action(mode: &Mode, key: KeyCode) -> Option<Action> {
    use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};
    Some(match (mode, key) {
        (Mode::Naming(_), Char(symbol)) => Action::Type(symbol),
        (Mode::Naming(_), Backspace) => Action::Erase,
        (Mode::Naming(_), Enter) | (Mode::Confirming(_), Char('y')) => Action::Accept,
        (Mode::Naming(_), Esc) => Action::Dismiss,
        (Mode::Naming(_), _) => return None,
        (_, Char('q')) | (Mode::Leaving, Char('y')) => Action::Quit,
        (Mode::Leaving, Char('s')) => Action::Save,
        (Mode::Help | Mode::Confirming(_) | Mode::Leaving, _) => Action::Dismiss,
        (_, Char(' ')) => Action::PlayOrPause,
        (_, Char('n')) => Action::Step,
        (_, Char('b')) => Action::StepBack,
        (_, Char('+' | '=')) => Action::Faster(1),
        (_, Char('-')) => Action::Faster(-1),
        (_, Left) => Action::Pan(-1, 0),
        (_, Right) => Action::Pan(1, 0),
        (_, Up) => Action::Pan(0, -1),
        (_, Down) => Action::Pan(0, 1),
        (_, Char('i')) => Action::ZoomOut(-1),
        (_, Char('o')) => Action::ZoomOut(1),
        (_, Char('f')) => Action::Fit,
        (_, Char('r')) => Action::Reset,
        (_, Char('u')) => Action::Undo,
        (_, Char('x')) => Action::Soup,
        (_, Char('h')) => Action::MoveCursor(-1, 0),
        (_, Char('l')) => Action::MoveCursor(1, 0),
        (_, Char('k')) => Action::MoveCursor(0, -1),
        (_, Char('j')) => Action::MoveCursor(0, 1),
        (_, Char('t') | Enter) => Action::ToggleAtCursor,
        (_, Char('s')) => Action::Save,
        (_, Char('?')) => Action::Help,
        _ => return None,
    })
}
