//! Tests of what keys and clicks do to the viewer's state, and of the orders that they give to the
//! thread that runs the pattern. `docs/viewer.md` lists the keys.

use gol::BigInt;
use gol_editor::{Action, Cell, Edit, Mode, Order, Pointer, Question, Speed, State, reduce};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::helpers::{
    PROMPT_ROW, after_action, after_keys, key_events, open, orders_from_keys, player_for, press,
    screen_rows,
};
use crate::view::keys;
use crate::view::worker::Worker;

fn cell(x: i32, y: i32) -> Cell {
    Cell::new(BigInt::from(x), BigInt::from(y))
}

#[test]
fn the_viewer_opens_paused_and_the_keys_play_step_and_quit() {
    let state = open("glider");
    assert!(!state.is_playing);

    // Space plays or pauses, `+` is faster, `n` steps, `b` steps back, and `r` resets.
    // The speed starts at -1, and each `+` adds 1.
    let (state, orders) = press(&state, " ++ n+b r");
    let expected_orders = [
        Order::Play(Speed(-1)),
        Order::Play(Speed(0)),
        Order::Play(Speed(1)),
        Order::Pause,
        Order::Step,
        // The `+` while paused gives no order, but the next play is faster.
        Order::StepBack,
        Order::Play(Speed(2)),
        Order::Reset,
    ];
    assert_eq!(orders, expected_orders);
    assert!(!state.is_playing);
    assert!(after_keys(&state, "q").has_quit);
}

#[test]
fn ctrl_c_quits_even_while_a_file_name_is_being_typed() {
    let typing = Mode::Asking(Question::FileName, String::new());
    let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    assert_eq!(keys::action_for_event(&typing, ctrl_c), Some(Action::Quit));
}

#[test]
fn a_click_toggles_the_cell_that_is_drawn_there_and_moves_the_cursor_to_it() {
    // The pen is the cell state that the user draws with, and 1 is alive.
    let toggle = |cell| Order::StartStroke { cell, pen: 1 };
    let state = open("glider");

    // A character shows two cells, one above the other. This cell is the lower one, which is
    // toggled by a right click.
    let top_of_glider = cell(1, 0);
    let (column, row) = state.camera.screen_position_of(&top_of_glider).unwrap();
    let right_click = Edit::Press(Pointer {
        column,
        row,
        is_right_button: true,
        has_modifier: false,
    });
    let (state, order) = reduce(state, Action::Edit(right_click));
    assert_eq!(order, Some(toggle(top_of_glider)));

    // The cursor goes right twice and up once, and `t` toggles the cell there.
    let (state, orders) = press(&state, "llkt");
    assert_eq!(orders, [toggle(cell(3, -1))]);

    // After zooming out twice, a pixel is more than one cell, so `t` does nothing.
    assert_eq!(orders_from_keys(&state, "oot"), []);
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    // The name starts with `q`, which must not quit while a name is being typed.
    let name = "q.rle";
    let (state, orders) = press(&open("glider"), &format!("s{name}\n"));
    let save = Order::Save {
        name: name.to_owned(),
        may_replace: false,
    };
    assert_eq!(orders, [Order::Pause, save]);

    let asking = after_action(&state, Action::FileExists(name.to_owned()));
    let replace = Order::Save {
        name: name.to_owned(),
        may_replace: true,
    };
    assert_eq!(orders_from_keys(&asking, "n"), []);
    assert_eq!(orders_from_keys(&asking, "y"), [replace]);
}

#[test]
fn spaces_around_a_typed_file_name_are_ignored() {
    let save = Order::Save {
        name: "my glider.rle".to_owned(),
        may_replace: false,
    };
    let orders = orders_from_keys(&open("glider"), "s my glider.rle \n");
    assert_eq!(orders, [Order::Pause, save]);
}

/// A viewer in which the pattern has been edited, and then `q` has been pressed.
fn quitting_with_unsaved_edits() -> State {
    let edited = after_action(&open("block"), Action::Edited);
    after_keys(&edited, "q")
}

#[test]
fn quitting_with_unsaved_edits_asks_first() {
    let asking = quitting_with_unsaved_edits();
    assert!(!asking.has_quit);
    assert!(screen_rows(&asking)[PROMPT_ROW].contains("unsaved edits"));

    assert!(after_keys(&asking, "y").has_quit);
    assert!(after_keys(&asking, "q").has_quit);
    // After the answer `n`, another `q` asks again.
    assert!(!after_keys(&asking, "nq").has_quit);
}

#[test]
fn quitting_asks_until_the_edits_are_saved() {
    // The answer `s` asks for a file name, and `a.rle` is typed.
    let saving = after_keys(&quitting_with_unsaved_edits(), "sa.rle\n");

    let saved = after_action(&saving, Action::Saved(String::new()));
    assert!(after_keys(&saved, "q").has_quit);

    let saved_and_then_undone = after_keys(&saved, "u");
    assert!(!after_keys(&saved_and_then_undone, "q").has_quit);

    let not_saved = after_action(&saving, Action::NotSaved(String::new()));
    assert!(!after_keys(&not_saved, "q").has_quit);
}

#[test]
fn a_save_that_fails_after_quitting_is_an_error() {
    let worker = Worker::start(player_for("block")).unwrap();
    worker.send(Order::Save {
        name: "absent/block.rle".into(),
        may_replace: false,
    });
    let failure = worker.finish_saving().unwrap_err();
    assert!(failure.to_string().contains("folder does not exist"));
}

#[test]
fn a_paste_that_arrives_as_keys_is_recognised() {
    let rle = "x = 3, y = 1\n3o!";
    let paste = Event::Paste(rle.to_owned());
    assert_eq!(keys::detect_paste(key_events(rle)), [paste]);
}

#[test]
fn a_single_key_or_a_held_key_is_not_taken_for_a_paste() {
    for typed in ["x", "nnnnnnnn", "nnnnb"] {
        assert_eq!(keys::detect_paste(key_events(typed)), key_events(typed));
    }
}
