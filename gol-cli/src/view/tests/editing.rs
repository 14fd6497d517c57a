//! The editor, driven by keys and the mouse through the reducer and the worker.

use std::collections::VecDeque;

use gol::{Control, Reader, Universe};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::super::next_action;
use super::{Action, Cell, Mode, Order, State, Style, Worker, drawn, keys, player, reduce};

const EATER: &str = "2o$obo$2bo$2b2o!";

struct Viewer {
    state: State,
    worker: Worker,
    clipboard: Option<String>,
}

impl Viewer {
    fn of(pattern: &str) -> Self {
        let state = reduce(State::new(Style::Blocks.camera()), keys::resize(80, 24)).0;
        let worker = Worker::start(player(pattern));
        let mut viewer = Self {
            state,
            worker: worker.unwrap(),
            clipboard: None,
        };
        viewer.take([]);
        viewer
    }

    /// Returns when the worker has done all that they ask.
    fn take(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        let mut events = VecDeque::from_iter(events);
        let mut news = Vec::new();
        let mut is_asked = false;
        loop {
            news.extend(self.worker.news().unwrap());
            while let Some(action) = next_action(&self.state, &mut news, &mut events) {
                if is_asked
                    && matches!(&action, Action::NotSaved(reason) if reason.contains("extension"))
                {
                    return self;
                }
                let order;
                (self.state, order) = reduce(self.state.clone(), action);
                match order {
                    Some(Order::FillClipboard(text)) => self.clipboard = Some(text),
                    Some(order) => self.worker.send(order),
                    None => {}
                }
            }
            // Orders are obeyed in turn, so the answer to this one comes after all the rest.
            let is_busy = self.state.is_waiting || self.state.is_playing;
            if !is_asked
                && !is_busy
                && !self
                    .state
                    .message
                    .as_ref()
                    .is_some_and(|words| words.starts_with("identifying"))
            {
                self.worker.send(Order::Save {
                    name: String::new(),
                    may_replace: false,
                });
                is_asked = true;
            }
            std::thread::yield_now();
        }
    }

    fn keys(&mut self, typed: &str) -> &mut Self {
        let key = |symbol| match symbol {
            '\n' => KeyCode::Enter,
            '\x1b' => KeyCode::Esc,
            '\x7f' => KeyCode::Delete,
            symbol => KeyCode::Char(symbol),
        };
        self.take(typed.chars().map(|symbol| Event::Key(key(symbol).into())))
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.take([Event::Paste(text.into())])
    }

    /// Presses at the first cell, and drags through the rest.
    fn drag(&mut self, cells: &[(i64, i64)]) -> &mut Self {
        let event = |(at, &(x, y)): (usize, &(i64, i64))| {
            let (column, row) = self
                .state
                .camera
                .place_of(&Cell::new(x.into(), y.into()))
                .unwrap();
            let kind = if at == 0 {
                MouseEventKind::Down(MouseButton::Left)
            } else {
                MouseEventKind::Drag(MouseButton::Left)
            };
            Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            })
        };
        let events = Vec::from_iter(cells.iter().enumerate().map(event));
        self.take(events)
    }

    fn universe(&self) -> Universe {
        self.state.scene.cells.whole(&Control::new()).unwrap()
    }

    fn picture(&self) -> String {
        self.universe()
            .pattern()
            .to_string()
            .trim_end()
            .replace('\n', "/")
    }

    fn generation_and_population(&self) -> (u64, u64) {
        let scene = &self.state.scene;
        (
            scene.cells.base.generation().try_into().unwrap(),
            (&scene.population).try_into().unwrap(),
        )
    }
}

#[test]
fn an_eater_is_pasted_beside_a_gun_and_each_step_is_undone_and_redone() {
    let folder = tempfile::tempdir().unwrap();
    let viewer = &mut Viewer::of("gosper-gun");
    viewer.paste(EATER).keys(">|_>LJlllljjjj");
    assert_eq!(
        (
            viewer.generation_and_population(),
            viewer.state.floating().unwrap().bounds.to_string()
        ),
        ((0, 36), "4x4 at (30, 16)".into())
    );
    let with_eater = viewer.keys("\n").universe();
    viewer.keys("g3000\n");
    assert!(
        matches!(&viewer.keys("w").state.mode, Mode::Reading(words) if words.starts_with("oscillator of period 30"))
    );
    assert_eq!(viewer.keys("\x1bu").universe(), with_eater);
    assert_eq!(viewer.keys("u").generation_and_population(), (0, 36));
    assert_eq!(
        viewer.keys("u").state.message.as_deref(),
        Some("there is nothing to undo")
    );
    assert_eq!(viewer.keys("UU").generation_and_population().0, 3000);
    let path = folder.path().join("gun.rle");
    viewer.keys(&format!("us{}\n", path.display()));
    assert_eq!(Reader::new().open(path).unwrap().file.universe, with_eater);
}

#[test]
fn a_drag_draws_an_unbroken_line_in_the_pens_state_and_is_one_step() {
    let viewer = &mut Viewer::of("x = 1, y = 1, rule = WireWorld\nA!");
    viewer.keys("i]]").drag(&[(1, 0), (4, 0), (6, 2)]);
    assert_eq!(viewer.picture(), "OOOOO../.....O./......O");
    assert_eq!(
        Vec::from_iter(viewer.universe().states().populations()),
        [(1, 1u32.into()), (3, 6u32.into())]
    );
    // From a cell in the pen's state, it erases.
    assert_eq!(viewer.drag(&[(2, 0), (0, 0)]).picture(), "OO../..O./...O");
    assert_eq!(viewer.keys("uu").picture(), "O");
    assert_eq!(viewer.keys("U").generation_and_population(), (0, 7));
}

#[test]
fn a_selection_is_copied_cut_cleared_and_moved() {
    let viewer = &mut Viewer::of("3o3b2o$o5b2o!");
    viewer.keys("iv").drag(&[(-1, -1), (3, 2)]).keys("c");
    assert_eq!(
        viewer.clipboard.as_deref(),
        Some("x = 3, y = 2, rule = B3/S23\n3o$o!\n")
    );
    assert_eq!(
        viewer.keys("p>").drag(&[(11, 1)]).keys("\n").picture(),
        "OOO...OO..OO/O.....OO...O/...........O"
    );
    assert_eq!(
        viewer
            .keys("v")
            .drag(&[(5, 0), (8, 1)])
            .keys("mj\n")
            .picture(),
        "OOO.......OO/O.....OO...O/......OO...O"
    );
    assert_eq!(
        viewer
            .keys("v")
            .drag(&[(0, 0), (7, 1)])
            .keys("\x7f")
            .picture(),
        "....OO/.....O/OO...O"
    );
    assert_eq!(viewer.keys("ad").generation_and_population(), (0, 0));
    assert_eq!(viewer.keys("p\x1buuuu").picture(), "OOO...OO/O.....OO");
}

#[test]
fn lifted_cells_stay_in_the_pattern_until_they_land() {
    let folder = tempfile::tempdir().unwrap();
    let viewer = &mut Viewer::of("gosper-gun");
    let (gun, path) = (viewer.universe(), folder.path().join("gun.rle"));
    for keys in ["amlll\x1b", "amlv\x1b", "am>l\nu", "amlnu"] {
        assert_eq!(
            (viewer.keys(keys).universe(), viewer.state.floating()),
            (gun.clone(), None),
            "{keys}"
        );
    }
    assert_eq!(
        viewer
            .keys("aml")
            .paste("2o$2o!")
            .keys("KK\n")
            .generation_and_population(),
        (0, 40)
    );
    viewer.keys(&format!("uamJs{}\n", path.display()));
    assert!(
        viewer
            .state
            .message
            .as_ref()
            .unwrap()
            .contains("without what is floating")
            && !viewer.keys("q").state.has_quit
    );
    assert_eq!(Reader::new().open(path).unwrap().file.universe, gun);
}

#[test]
fn it_goes_to_any_generation_since_the_last_edit_and_a_reset_goes_back_to_that() {
    let viewer = &mut Viewer::of("r-pentomino");
    assert_eq!(
        viewer.keys("g1e12\n").generation_and_population(),
        (1_000_000_000_000, 116)
    );
    assert_eq!(
        viewer.keys("g100\n").generation_and_population(),
        (100, 121)
    );
    let edited = viewer.keys("t").universe();
    assert!(
        viewer
            .keys("g99\n")
            .state
            .message
            .as_ref()
            .unwrap()
            .contains("edited at generation 100")
    );
    assert!(
        viewer
            .keys("gsoon\n")
            .state
            .message
            .as_ref()
            .unwrap()
            .contains("whole number")
    );
    assert_eq!(viewer.keys("nnnr").universe(), edited);
    assert_eq!(viewer.keys("u").generation_and_population().0, 103);
}

#[test]
fn a_new_grid_shows_its_edges_and_takes_only_what_fits() {
    let viewer = &mut Viewer::of("glider");
    viewer.keys("RB3/S23:P6,6\ni");
    let screen = drawn(&viewer.state);
    assert_eq!(
        (screen.concat().matches("· ").count(), screen[0].clone()),
        (36 - 5, "░".repeat(80))
    );
    viewer.paste("3o!").keys("lll\n");
    assert!(
        viewer.state.floating().is_some()
            && viewer
                .state
                .message
                .as_ref()
                .unwrap()
                .contains("does not fit")
    );
    assert!(drawn(&viewer.state)[23].ends_with("centred"));
    // On a torus it comes round. This is the row above the glider.
    assert_eq!(
        viewer.keys("RB3/S23:T6,6\nkkhh\n").picture(),
        "O...OO/....O./.....O/...OOO"
    );
    assert!(viewer.keys("RB9/S\n").state.message.is_some());
    assert_eq!(
        viewer.keys("uuu").universe().rule_string().to_string(),
        "B3/S23"
    );
}

#[test]
fn a_turn_that_would_change_the_rule_is_refused() {
    let viewer = &mut Viewer::of("x = 2, y = 1, rule = B2/S34H\n2o!");
    assert!(
        viewer
            .keys("am>")
            .state
            .message
            .as_ref()
            .unwrap()
            .contains("B2/S34H")
    );
    assert_eq!(viewer.keys("\n").picture(), "OO");
}

#[test]
fn a_paste_into_an_empty_viewer_brings_its_rule_and_lands_when_it_is_run() {
    let viewer = &mut Viewer::of("x = 0, y = 0\n!");
    assert_eq!(
        viewer
            .paste("x = 3, y = 1, rule = B36/S23\r3o!")
            .keys("n")
            .picture(),
        "O/O/O"
    );
    assert_eq!(viewer.universe().rule().to_string(), "B36/S23");
}

#[test]
fn the_camera_follows_a_spaceship_until_it_is_panned() {
    let viewer = &mut Viewer::of("glider");
    let is_in_sight = |viewer: &Viewer| {
        viewer
            .state
            .camera
            .place_of(&viewer.state.scene.bounds.as_ref().unwrap().top_left)
            .is_some()
    };
    assert!(is_in_sight(viewer.keys("Fg1e9\n")));
    assert!(!is_in_sight(
        viewer
            .take([Event::Key(KeyCode::Left.into())])
            .keys("g2e9\n")
    ));
}

#[test]
fn a_rule_file_that_came_with_the_pattern_is_known_to_a_change_of_grid_and_a_paste() {
    let table =
        "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    let mut viewer = Viewer::of(&format!("x = 1, y = 1, rule = Swap\nA!\n{table}"));
    viewer
        .keys("RSwap:T8,8\n")
        .paste("x = 3, y = 1, rule = Swap\nB.B!")
        .keys("\n");
    assert_eq!(viewer.universe().rule_string().to_string(), "Swap:T8,8");
    assert_eq!(viewer.universe().states().populations()[&2], 2u32.into());
}

#[test]
fn quitting_asks_after_each_change_and_not_after_one_that_was_refused() {
    for (keys, is_a_change) in [
        ("t", true),
        ("x", true),
        ("RHighLife\n", true),
        ("RBlorp\n", false),
    ] {
        assert_eq!(
            Viewer::of("block").keys(keys).keys("q").state.has_quit,
            !is_a_change,
            "{keys}"
        );
    }
}

#[test]
fn a_history_pattern_has_its_alive_cells_under_a_plain_rule() {
    assert_eq!(
        Viewer::of("x = 5, y = 1, rule = LifeHistory\nABCDE!")
            .keys("RLife\n")
            .picture(),
        "O.O.O"
    );
}

#[test]
fn a_copy_that_a_terminal_would_drop_is_not_sent_to_it() {
    // Its RLE has 900 kB, which is 1.2 MB in base64.
    let viewer = &mut Viewer::of(&format!("{}!", ("ob".repeat(500) + "$").repeat(890)));
    assert!(viewer.keys("ac").clipboard.is_none());
    assert!(
        viewer
            .state
            .message
            .as_ref()
            .unwrap()
            .contains("too many for the system's clipboard")
    );
}
