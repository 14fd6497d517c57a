//! Tests of what the viewer draws.

use gol_editor::{Action, State};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;

use super::helpers::{
    PROMPT_ROW, after_action, after_keys, draw, open, open_with, rows_of, screen_rows,
};
use crate::view::keys::{EDITING_KEYS, WATCHING_KEYS};
use crate::view::picture::CellStyle;
use crate::view::screen;

const ZOOM_IN_KEY: &str = "i";
const ZOOM_OUT_KEY: &str = "o";

/// The rows of the screen that show the pattern, with a `/` between them and no blank margins.
fn drawn_cells(state: &State) -> String {
    let (_columns, cell_rows) = state.camera.size;
    let rows = &screen_rows(state)[..usize::from(cell_rows)];
    rows.join("/").trim_matches('/').to_owned()
}

#[test]
fn a_glider_is_drawn_in_half_blocks_braille_or_squares_as_the_zoom_changes() {
    let half_blocks = open_with("glider", CellStyle::Blocks, (60, 6));
    assert_eq!(drawn_cells(&half_blocks), "▄/▄▄█");

    let zoomed_out = after_keys(&half_blocks, ZOOM_OUT_KEY);
    assert_eq!(drawn_cells(&zoomed_out), "⡀/⠐⠚");

    // Each of the glider's five cells is a square of two characters.
    let zoomed_in = after_keys(&half_blocks, ZOOM_IN_KEY);
    assert_eq!(drawn_cells(&zoomed_in).matches("██").count(), 5);
}

#[test]
fn a_glider_is_drawn_in_emoji() {
    let state = open_with("glider", CellStyle::Emoji, (6, 5));
    let rows = rows_of(&draw(&state, CellStyle::Emoji));
    // The cells take the first three rows. An emoji is two columns wide, and the second column
    // reads as a space.
    let cells = rows[..3].join("/").replace(' ', "");
    assert_eq!(cells, "💀🦠💀/💀💀🦠/🦠🦠🦠");
}

#[test]
fn the_status_line_shows_the_generation_population_rule_backend_and_speed() {
    let state = open_with("glider", CellStyle::Blocks, (60, 6));
    let [.., status_line, _prompt] = &screen_rows(&state)[..] else {
        panic!("the screen has no footer");
    };
    assert_eq!(
        status_line,
        "generation 0  population 5  B3/S23  auto  15/s"
    );
}

#[test]
fn all_of_a_pattern_is_in_view_when_it_opens_on_any_screen() {
    for size in [(80, 24), (200, 60), (9, 4)] {
        let state = open_with("gosper-gun", CellStyle::Blocks, size);
        let bounds = state.scene.bounds.as_ref().unwrap();
        assert!(state.camera.screen_position_of(&bounds.top_left).is_some());
        assert!(
            state
                .camera
                .screen_position_of(&bounds.bottom_right)
                .is_some()
        );
    }
}

#[test]
fn drawing_works_on_a_tiny_terminal() {
    let key_sequences = [
        "",        // The plain view.
        "?",       // The help.
        "vl",      // A selection.
        "gsoon\n", // An error message, because "soon" is not a generation to go to.
    ];
    for columns in [0, 1, 2, 3, 80] {
        for rows in 0..5 {
            for typed in key_sequences {
                let opened = open_with("gosper-gun", CellStyle::Blocks, (columns, rows));
                let state = after_keys(&opened, typed);
                let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
                let drawn = terminal.draw(|frame| screen::draw(&state, CellStyle::Blocks, frame));
                assert!(drawn.is_ok());
            }
        }
    }
}

#[test]
fn the_help_shows_every_key_on_a_screen_of_the_usual_size() {
    let showing_help = after_keys(&open("glider"), "?");
    let screen_text = screen_rows(&showing_help).concat();
    for (key, meaning) in WATCHING_KEYS.into_iter().chain(EDITING_KEYS) {
        assert!(screen_text.contains(key), "{key}");
        assert!(screen_text.contains(meaning), "{meaning}");
    }
}

#[test]
fn a_message_cannot_send_an_escape_sequence_to_the_terminal() {
    // `ESC [2J` would clear the terminal. Its first character must be replaced with U+FFFD.
    let message = Action::Message("a\x1b[2J".into());
    let state = after_action(&open("glider"), message);
    assert_eq!(screen_rows(&state)[PROMPT_ROW], "a\u{fffd}[2J");
}

#[test]
fn the_states_of_a_rule_are_drawn_in_its_own_colours() {
    let electron_head = Color::Rgb(0, 128, 255);
    let wire = Color::Rgb(255, 128, 0);
    let background = Color::Rgb(48, 48, 48);

    let head_and_wire = open("x = 2, y = 1, rule = WireWorld\nAC!");
    let zoomed_in = after_keys(&head_and_wire, ZOOM_IN_KEY);
    let block_colours: Vec<(Color, Color)> = draw(&zoomed_in, CellStyle::Blocks)
        .content
        .iter()
        .filter(|character| character.symbol() == "█")
        .map(|character| (character.fg, character.bg))
        .collect();

    // Each cell is two characters wide.
    let expected = [
        (electron_head, background),
        (electron_head, background),
        (wire, background),
        (wire, background),
    ];
    assert_eq!(block_colours, expected);
}
