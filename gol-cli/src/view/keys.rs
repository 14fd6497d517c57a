//! What each key, click and paste means.

use std::collections::HashSet;

use gol::Orientation;
use gol_editor::{Action, Edit, Mode, Pointer, Question, SelectionAction};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// Rows under the cells: the status, and a hint or a message.
const FOOTER: u16 = 2;

/// The keys for watching, and beside them those for editing. They fit a terminal of 80x24.
pub(super) const HELP: [[(&str, &str); 17]; 2] = [
    [
        ("Space", "play or pause"),
        ("n  b", "one generation on, back"),
        ("+  -", "faster, slower"),
        ("g", "go to a generation"),
        ("r", "reset to the last edit"),
        ("arrows", "pan"),
        ("i  o", "zoom in, out; or the wheel"),
        ("f", "fit to the screen"),
        ("F", "follow the pattern"),
        ("w", "identify it, or a selection"),
        ("R", "change the rule"),
        ("x", "a random soup"),
        ("u", "undo an edit or a run"),
        ("U", "redo; or Ctrl-R"),
        ("s", "save"),
        ("?", "these keys"),
        ("q", "quit; or Ctrl-C"),
    ],
    [
        ("h j k l", "move the cursor"),
        ("H J K L", "move it by ten"),
        ("t  Enter", "toggle a cell"),
        ("drag", "draw; right: the lower half"),
        ("[  ]", "choose the state to draw"),
        ("v", "select, by cursor or drag"),
        ("a", "select all"),
        ("c  d", "copy, cut"),
        ("Delete", "clear the selection"),
        ("m", "lift it, to move or turn"),
        ("p", "paste what was copied"),
        ("paste", "paste RLE from elsewhere"),
        ("arrows", "move what is floating"),
        (">  <", "rotate it"),
        ("|  _", "flip it across, or down"),
        ("Enter", "land it"),
        ("Esc", "drop it, or the selection"),
    ],
];

pub(super) fn action(mode: &Mode, event: Event) -> Option<Action> {
    match event {
        Event::Resize(columns, rows) => Some(resize(columns, rows)),
        Event::Key(key) if key.is_release() => None,
        _ if is_control_c(&event) => Some(Action::Quit),
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
            (key.code == KeyCode::Char('r') && *mode == Mode::Watching).then_some(Action::Redo)
        }
        Event::Key(key) => key_action(mode, key.code),
        Event::Paste(text) if matches!(mode, Mode::Asking(..)) => {
            Some(Action::Type(text.trim().into()))
        }
        _ if *mode != Mode::Watching => None,
        Event::Paste(text) => Some(Action::Edit(Edit::PasteText(text))),
        Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers,
        }) => {
            let with = |button| Pointer {
                column,
                row,
                is_right: button == MouseButton::Right,
                selects: !modifiers.is_empty(),
            };
            match kind {
                MouseEventKind::Down(button) => Some(Action::Edit(Edit::Press(with(button)))),
                MouseEventKind::Drag(button) => Some(Action::Edit(Edit::Drag(with(button)))),
                MouseEventKind::ScrollUp => Some(Action::ZoomOut(-1)),
                MouseEventKind::ScrollDown => Some(Action::ZoomOut(1)),
                _ => None,
            }
        }
        _ => None,
    }
}

pub(super) fn is_control_c(event: &Event) -> bool {
    event
        .as_key_press_event()
        .is_some_and(|key| (key.modifiers, key.code) == (KeyModifiers::CONTROL, KeyCode::Char('c')))
}

/// On Windows a paste arrives as keys, and the `x` that starts an RLE pattern would make a soup.
/// Three different keys with no pause between them were not typed, so these events become one
/// paste.
pub(super) fn with_paste_restored(events: Vec<Event>) -> Vec<Event> {
    let symbol = |event: &Event| match event.as_key_press_event()? {
        key if key.code == KeyCode::Enter => Some('\n'),
        key if key.code == KeyCode::Tab => Some('\t'),
        key => key
            .code
            .as_char()
            .filter(|_| key.modifiers != KeyModifiers::CONTROL),
    };
    let text: String = events.iter().filter_map(symbol).collect();
    if text.chars().collect::<HashSet<_>>().len() < 3 {
        return events;
    }
    events
        .into_iter()
        .filter(|event| symbol(event).is_none())
        .chain([Event::Paste(text)])
        .collect()
}

fn key_action(mode: &Mode, key: KeyCode) -> Option<Action> {
    use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};
    Some(match (mode, key) {
        (Mode::Asking(..), Char(symbol)) => Action::Type(symbol.into()),
        (Mode::Asking(..), Backspace) => Action::Erase,
        (Mode::Asking(..), Enter) | (Mode::Confirming(_), Char('y')) => Action::Accept,
        (_, Esc) => Action::Dismiss,
        (Mode::Asking(..), _) => return None,
        (_, Char('q')) | (Mode::Leaving, Char('y')) => Action::Quit,
        (Mode::Leaving | Mode::Watching, Char('s')) => Action::Ask(Question::FileName),
        (Mode::Help | Mode::Reading(_) | Mode::Confirming(_) | Mode::Leaving, _) => Action::Dismiss,
        (_, Char(' ')) => Action::PlayOrPause,
        (_, Char('n')) => Action::Step,
        (_, Char('b')) => Action::StepBack,
        (_, Char('+' | '=')) => Action::Faster(1),
        (_, Char('-')) => Action::Faster(-1),
        (_, Char('g')) => Action::Ask(Question::Generation),
        (_, Char('R')) => Action::Ask(Question::Rule),
        (_, Left) => Action::Pan(-1, 0),
        (_, Right) => Action::Pan(1, 0),
        (_, Up) => Action::Pan(0, -1),
        (_, Down) => Action::Pan(0, 1),
        (_, Char('i')) => Action::ZoomOut(-1),
        (_, Char('o')) => Action::ZoomOut(1),
        (_, Char('f')) => Action::Fit,
        (_, Char('F')) => Action::Follow,
        (_, Char('w')) => Action::Identify,
        (_, Char('r')) => Action::Reset,
        (_, Char('u')) => Action::Undo,
        (_, Char('U')) => Action::Redo,
        (_, Char('x')) => Action::Soup,
        (_, Char('?')) => Action::Help,
        _ => Action::Edit(key_edit(key)?),
    })
}

fn key_edit(key: KeyCode) -> Option<Edit> {
    use KeyCode::{Backspace, Char, Delete, Enter};
    let far = if key.as_char().is_some_and(char::is_uppercase) {
        10
    } else {
        1
    };
    Some(match key {
        Char('h' | 'H') => Edit::Move(-far, 0),
        Char('l' | 'L') => Edit::Move(far, 0),
        Char('k' | 'K') => Edit::Move(0, -far),
        Char('j' | 'J') => Edit::Move(0, far),
        Char('t') | Enter => Edit::Apply,
        Char('[') => Edit::NextPen(-1),
        Char(']') => Edit::NextPen(1),
        Char('v') => Edit::Select,
        Char('a') => Edit::SelectAll,
        Char('c') => Edit::Take(SelectionAction::Copy),
        Char('d') => Edit::Take(SelectionAction::Cut),
        Char('m') => Edit::Take(SelectionAction::Lift),
        Delete | Backspace => Edit::Take(SelectionAction::Clear),
        Char('p') => Edit::PasteCopy,
        Char('>') => Edit::Turn(Orientation::ROTATE_90),
        Char('<') => Edit::Turn(Orientation::ROTATE_270),
        Char('|') => Edit::Turn(Orientation::FLIP_X),
        Char('_') => Edit::Turn(Orientation::FLIP_Y),
        _ => return None,
    })
}

/// For a terminal of this size.
pub(super) fn resize(columns: u16, rows: u16) -> Action {
    Action::Resize(columns, rows.saturating_sub(FOOTER))
}
