//! The state, drawn.

use gol::{BigUint, Quadtree};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::keys::HELP;
use super::state::{Mode, Speed, State};
use crate::console::{grouped, printable};

pub(super) fn draw(state: &State, frame: &mut Frame<'_>) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [cells, status_row, prompt_row] = Layout::vertical(rows).areas(frame.area());
    let (universe, viewport, glyphs) = (&state.scene.universe, &state.camera.viewport(), state.camera.glyphs());
    let picture = match universe.rule().colours() {
        Some(colours) => Text::from(glyphs.coloured_lines(&universe.states().raster(viewport), &colours)),
        None => Text::from_iter(glyphs.lines(&universe.pattern().raster(viewport))),
    };
    frame.render_widget(picture, cells);
    frame.render_widget(Paragraph::new(status(state)).reversed(), status_row);
    frame.render_widget(printable(&prompt(state)), prompt_row);
    if state.mode == Mode::Help {
        let area = cells.centered(Constraint::Length(56), Constraint::Length(HELP.len() as u16 + 2));
        let keys = Text::from_iter(HELP.map(|(keys, meaning)| format!("{keys:<14}{meaning}")));
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(keys).block(Block::bordered().title(" Keys ").padding(Padding::left(1))),
            area,
        );
    } else if let Some(place) = state.cursor.as_ref().and_then(|cursor| state.camera.place_of(cursor)) {
        frame.set_cursor_position(place);
    }
}

fn status(state: &State) -> String {
    let scene = &state.scene;
    let speed = match state.speed {
        Speed(..=0) => format!("{:.0}/s", 1.0 / state.speed.frame_time().as_secs_f64()),
        speed => format!("{}/frame", brief(&speed.generations())),
    };
    // A MAP rule would leave no room for the rest.
    let rule: String = scene.universe.rule_string().to_string().chars().take(30).collect();
    let (generation, population) = (brief(scene.universe.generation()), brief(&scene.population));
    format!(" generation {generation}  population {population}  {rule}  {}  {speed}", scene.backend)
}

/// In at most 11 characters.
fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() <= 9 { grouped(digits) } else { format!("{}.{}e{}", &digits[..1], &digits[1..5], digits.len() - 1) }
}

fn prompt(state: &State) -> String {
    match (&state.mode, &state.message) {
        (Mode::Naming(name), _) => format!(" Save as (.rle, .mc, ...; Esc to cancel): {name}_"),
        (Mode::Confirming(name), _) => format!(" {name} exists. Press y to replace it"),
        (Mode::Leaving, _) => " Quit, and lose the unsaved edits? y quit  s save  n go back".into(),
        (_, Some(message)) => format!(" {message}"),
        _ => {
            let activity = if state.is_playing { "playing  Space pause" } else { "paused  Space play" };
            let scale = match state.camera.scale() {
                0 => String::new(),
                scale => format!("  a dot is 2^{scale} cells"),
            };
            let cursor = state.cursor.as_ref().map(|cursor| format!("  cursor {cursor}")).unwrap_or_default();
            format!(" {activity}  n step  ? keys  q quit{scale}{cursor}")
        }
    }
}
