//! The reducer, the screen and the worker, with no terminal.

mod editing;

use gol::{Control, Reader};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use gol_editor::{
    Action, Cell, Edit, Mode, Order, Player, Pointer, Question, Speed, State, reduce,
};

use super::host::Computer;
use super::picture::Style;
use super::worker::Worker;
use super::{keys, screen};

fn player(pattern: &str) -> Player {
    let seed = gol::load(pattern, &Reader::new()).unwrap().file;
    Player::new(
        seed,
        Computer::with(*gol::backend("auto").unwrap()),
        Reader::new(),
        Control::new(),
    )
    .unwrap()
}

fn showing(pattern: &str, style: Style, (columns, rows): (u16, u16)) -> State {
    let actions = [keys::resize(columns, rows)]
        .into_iter()
        .chain(player(pattern).open());
    actions.fold(State::new(style.camera()), |state, action| {
        reduce(state, action).0
    })
}

fn press(mut state: State, typed: &str) -> (State, Vec<Order>) {
    let mut orders = Vec::new();
    for symbol in typed.chars() {
        let key = if symbol == '\n' {
            KeyCode::Enter
        } else {
            KeyCode::Char(symbol)
        };
        let (action, order);
        action = keys::action(&state.mode, Event::Key(key.into())).unwrap();
        (state, order) = reduce(state, action);
        orders.extend(order);
    }
    (state, orders)
}

fn drawn(state: &State) -> Vec<String> {
    drawn_in(state, Style::Blocks)
}

fn drawn_in(state: &State, style: Style) -> Vec<String> {
    let columns = state.camera.size.0;
    let rows = state.camera.size.1 + 2;
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    terminal
        .draw(|frame| screen::draw(state, style, frame))
        .unwrap();
    let buffer = terminal.backend().buffer();
    (0..rows)
        .map(|y| {
            (0..columns)
                .map(|x| buffer[(x, y)].symbol())
                .collect::<String>()
                .trim()
                .into()
        })
        .collect()
}

#[test]
fn it_opens_paused_and_the_keys_give_orders() {
    let state = showing("glider", Style::Blocks, (80, 24));
    assert!(!state.is_playing);
    let (state, orders) = press(state, " ++ n+b r");
    let [slow, faster, fast, fastest] = [-1, 0, 1, 2].map(|speed| Order::Play(Speed(speed)));
    assert_eq!(
        orders,
        [
            slow,
            faster,
            fast,
            Order::Pause,
            Order::Step,
            Order::StepBack,
            fastest,
            Order::Reset
        ]
    );
    assert!(!state.is_playing && press(state, "q").0.has_quit);
    let control_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    assert_eq!(
        keys::action(&Mode::Asking(Question::FileName, String::new()), control_c),
        Some(Action::Quit)
    );
}

#[test]
fn a_glider_is_drawn_in_each_kind_of_glyph() {
    let cells = |state: &State| {
        drawn(state)[..state.camera.size.1.into()]
            .join("/")
            .trim_matches('/')
            .to_owned()
    };
    let state = showing("glider", Style::Blocks, (60, 6));
    assert_eq!(cells(&state), "▄/▄▄█");
    assert_eq!(
        drawn(&state)[4],
        "generation 0  population 5  B3/S23  auto  15/s"
    );
    assert_eq!(cells(&press(state.clone(), "o").0), "⡀/⠐⠚");
    assert_eq!(cells(&press(state, "i").0).matches("██").count(), 5);
    let emoji = drawn_in(&showing("glider", Style::Emoji, (6, 5)), Style::Emoji);
    assert_eq!(
        emoji[..3].join("/").replace(' ', ""),
        "💀🦠💀/💀💀🦠/🦠🦠🦠"
    );
}

#[test]
fn fit_shows_all_of_a_pattern_on_any_screen() {
    for size in [(80, 24), (200, 60), (9, 4)] {
        let state = showing("gosper-gun", Style::Blocks, size);
        let bounds = state.scene.bounds.as_ref().unwrap();
        assert!(
            state
                .camera
                .place_of(&bounds.top_left)
                .and(state.camera.place_of(&bounds.bottom_right))
                .is_some()
        );
    }
    for (columns, rows) in [0, 1, 2, 3, 80]
        .into_iter()
        .flat_map(|columns| (0..5).map(move |rows| (columns, rows)))
    {
        for keys in ["", "?", "vl", "gsoon\n"] {
            let state = press(showing("gosper-gun", Style::Blocks, (columns, rows)), keys).0;
            let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
            assert!(
                terminal
                    .draw(|frame| screen::draw(&state, Style::Blocks, frame))
                    .is_ok()
            );
        }
    }
}

#[test]
fn a_click_toggles_the_cell_that_is_drawn_there() {
    let state = showing("glider", Style::Blocks, (80, 24));
    let top = Cell::new(1.into(), 0.into());
    let (column, row) = state.camera.place_of(&top).unwrap();
    let (state, order) = reduce(
        state,
        Action::Edit(Edit::Press(Pointer {
            column,
            row,
            is_right: true,
            selects: false,
        })),
    );
    assert_eq!(order, Some(Order::Toggle { cell: top, pen: 1 }));
    let (state, orders) = press(state, "llkt");
    assert_eq!(
        orders,
        [Order::Toggle {
            cell: Cell::new(3.into(), (-1).into()),
            pen: 1
        }]
    );
    assert_eq!(press(state, "oot").1, []);
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    let (state, orders) = press(showing("glider", Style::Blocks, (80, 24)), "sq.rle\n");
    assert_eq!(
        orders,
        [
            Order::Pause,
            Order::Save {
                name: "q.rle".into(),
                may_replace: false
            }
        ]
    );
    let state = reduce(state, Action::FileExists("q.rle".into())).0;
    assert_eq!(press(state.clone(), "n").1, []);
    assert_eq!(
        press(state, "y").1,
        [Order::Save {
            name: "q.rle".into(),
            may_replace: true
        }]
    );
}

#[test]
fn help_lists_the_keys_and_messages_carry_no_escape() {
    let state = showing("glider", Style::Blocks, (80, 24));
    let help = drawn(&press(state.clone(), "?").0).concat();
    assert!(
        keys::HELP
            .as_flattened()
            .iter()
            .all(|(keys, meaning)| help.contains(keys) && help.contains(meaning))
    );
    assert_eq!(
        drawn(&reduce(state, Action::Said("a\x1b[2J".into())).0)[23],
        "a\u{fffd}[2J"
    );
}

#[test]
fn quitting_asks_until_the_edits_are_saved() {
    let asked = press(
        reduce(showing("block", Style::Blocks, (80, 24)), Action::Edited).0,
        "q",
    )
    .0;
    assert!(!asked.has_quit && drawn(&asked)[23].contains("unsaved edits"));
    assert!(press(asked.clone(), "y").0.has_quit && press(asked.clone(), "q").0.has_quit);
    assert!(!press(asked.clone(), "nq").0.has_quit);
    let saving = press(asked, "sa.rle\n").0;
    assert!(
        press(reduce(saving.clone(), Action::Saved(String::new())).0, "q")
            .0
            .has_quit
    );
    assert!(
        !press(reduce(saving.clone(), Action::Saved(String::new())).0, "uq")
            .0
            .has_quit
    );
    assert!(
        !press(reduce(saving, Action::NotSaved(String::new())).0, "q")
            .0
            .has_quit
    );
}

#[test]
fn a_save_that_fails_after_quitting_is_an_error() {
    let worker = Worker::start(player("block")).unwrap();
    worker.send(Order::Save {
        name: "absent/block.rle".into(),
        may_replace: false,
    });
    assert!(
        worker
            .finish_saving()
            .unwrap_err()
            .to_string()
            .contains("folder does not exist")
    );
}

#[test]
fn a_paste_that_arrives_as_keys_is_a_paste_and_a_held_key_is_not() {
    let typed = |text: &str| {
        let key = |symbol| {
            if symbol == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(symbol)
            }
        };
        Vec::from_iter(text.chars().map(|symbol| Event::Key(key(symbol).into())))
    };
    let pattern = "x = 3, y = 1\n3o!";
    assert_eq!(
        keys::with_paste_restored(typed(pattern)),
        [Event::Paste(pattern.into())]
    );
    for text in ["x", "nnnnnnnn", "nnnnb"] {
        assert_eq!(keys::with_paste_restored(typed(text)), typed(text));
    }
}

#[test]
fn many_states_are_drawn_in_the_rules_colours() {
    let state = showing(
        "x = 2, y = 1, rule = WireWorld\nAC!",
        Style::Blocks,
        (80, 24),
    );
    let (state, _) = press(state, "i");
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal
        .draw(|frame| screen::draw(&state, Style::Blocks, frame))
        .unwrap();
    let blocks = terminal
        .backend()
        .buffer()
        .content
        .iter()
        .filter(|glyph| glyph.symbol() == "█");
    let [head, wire, empty] =
        [[0, 128, 255], [255, 128, 0], [48; 3]].map(ratatui::style::Color::from);
    assert_eq!(
        Vec::from_iter(blocks.map(|glyph| (glyph.fg, glyph.bg))),
        [head, head, wire, wire].map(|own| (own, empty))
    );
}
