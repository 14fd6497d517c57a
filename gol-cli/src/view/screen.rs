//! The state, drawn.

use gol::BigUint;
use gol::text::{grouped, printable};
use gol_editor::{Mode, Question, Speed, State};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::keys::HELP;
use super::picture::{self, Style};

const MAX_PROMPT_ROWS: usize = 4;

pub(super) fn draw(state: &State, style: Style, frame: &mut Frame<'_>) {
    // A long message takes more rows, and covers the last of the cells.
    let prompt = printable(&prompt(state));
    let width = usize::from(frame.area().width);
    let has_words = state.message.is_some() || state.mode != Mode::Watching;
    let prompt = textwrap::wrap(
        &prompt,
        textwrap::Options::new(width).subsequent_indent(" "),
    );
    let prompt_rows = prompt
        .len()
        .clamp(1, if has_words { MAX_PROMPT_ROWS } else { 1 });
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(prompt_rows as u16),
    ];
    let [cells, status_row, prompt_row] = Layout::vertical(rows).areas(frame.area());
    frame.render_widget(Text::from(picture::lines(state, style)), cells);
    frame.render_widget(Paragraph::new(status(state)).reversed(), status_row);
    frame.render_widget(Paragraph::new(Text::from_iter(prompt)), prompt_row);
    match &state.mode {
        Mode::Help => {
            let line =
                |((keys, does), (more, do_more))| format!("{keys:<8}{does:<30}{more:<10}{do_more}");
            draw_box(
                " Keys ",
                HELP[0].into_iter().zip(HELP[1]).map(line).collect(),
                cells,
                frame,
            );
        }
        Mode::Reading(words) => {
            let lines = words
                .lines()
                .flat_map(|line| textwrap::wrap(line, usize::from(cells.width.saturating_sub(4))));
            draw_box(
                " What it is ",
                lines.map(|line| printable(&line)).collect(),
                cells,
                frame,
            );
        }
        _ => state
            .cursor
            .iter()
            .filter_map(|cursor| state.camera.place_of(cursor))
            .for_each(|at| frame.set_cursor_position(at)),
    }
}

fn draw_box(title: &str, mut lines: Vec<String>, within: Rect, frame: &mut Frame<'_>) {
    let room = usize::from(within.height.saturating_sub(2)).max(1);
    if lines.len() > room {
        let hidden = lines.drain(room - 1..).count();
        lines.push(format!(
            "and {hidden} more lines, which a taller terminal shows"
        ));
    }
    let text = Text::from_iter(lines);
    let area = within.centered(
        Constraint::Length(text.width() as u16 + 4),
        Constraint::Length(text.height() as u16 + 2),
    );
    frame.render_widget(Clear, area);
    frame.render_widget(
        Paragraph::new(text).block(
            Block::bordered()
                .title(title)
                .padding(Padding::horizontal(1)),
        ),
        area,
    );
}

fn status(state: &State) -> String {
    let scene = &state.scene;
    let speed = match state.speed {
        Speed(..=0) => format!("{:.0}/s", 1.0 / state.speed.frame_time().as_secs_f64()),
        speed => format!("{}/frame", brief(&speed.generations())),
    };
    // A MAP rule would leave no room for the rest.
    let rule: String = scene
        .cells
        .base
        .rule_string()
        .to_string()
        .chars()
        .take(30)
        .collect();
    let generation = brief(scene.cells.base.generation());
    let population = brief(&scene.population);
    format!(
        " generation {generation}  population {population}  {rule}  {}  {speed}",
        scene.backend
    )
}

/// In at most 11 characters.
fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() <= 9 {
        grouped(digits)
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..5], digits.len() - 1)
    }
}

fn prompt(state: &State) -> String {
    match (&state.mode, &state.message) {
        (Mode::Asking(Question::FileName, name), _) => {
            format!(" Save as (.rle, .mc, ...; Esc to cancel): {name}_")
        }
        (Mode::Asking(Question::Generation, number), _) => {
            format!(" Go to generation (1000, 1e9, ...): {number}_")
        }
        (Mode::Asking(Question::Rule, name), _) => {
            format!(" Rule and grid (B36/S23, B3/S23:T64,64, ...): {name}_")
        }
        (Mode::Confirming(name), _) => format!(" {name} exists. Press y to replace it"),
        (Mode::Leaving, _) => " Quit, and lose the unsaved edits? y quit  s save  n go back".into(),
        (_, Some(message)) => format!(" {message}"),
        _ => hint(state),
    }
}

fn hint(state: &State) -> String {
    if let Some(floating) = state.floating() {
        return format!(
            " floating {}  arrows move  > < rotate  | _ flip  Enter land  Esc",
            floating.bounds
        );
    } else if let Some(selection) = state.selection() {
        return format!(" selected {selection}  c copy  d cut  m move  w identify  Esc");
    }
    let extras = [
        state.is_following.then(|| "following".into()),
        (state.scene.cells.base.rule().number_of_states() > 2)
            .then(|| format!("pen {}", state.pen)),
        (state.camera.scale() > 0).then(|| format!("a dot is 2^{} cells", state.camera.scale())),
        state
            .cursor
            .as_ref()
            .map(|cursor| format!("cursor {cursor}")),
    ];
    let activity = if state.is_playing {
        "playing  Space pause"
    } else {
        "paused  Space play"
    };
    extras.into_iter().flatten().fold(
        format!(" {activity}  n step  ? keys  q quit"),
        |hint, extra: String| hint + "  " + &extra,
    )
}
