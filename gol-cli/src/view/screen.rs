//! Lays out and draws the viewer's screen.
//!
//! ```text
//! +------------------------------------------------+
//! |                                                |  the cells, and any box of text over them
//! |                                                |
//! | generation 0  population 5  B3/S23  auto  15/s |  the status line
//! | paused  Space play  n step  ? keys  q quit     |  the prompt: a question, a message or a hint
//! +------------------------------------------------+
//! ```

use std::iter;

use gol::BigUint;
use gol::text::{printable, with_commas};
use gol_editor::{Mode, Question, Speed, State};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::keys::{EDITING_KEYS, WATCHING_KEYS};
use super::picture::{self, CellStyle};

/// A long question or message wraps onto at most this many rows, which hide the lowest cells.
const MAX_PROMPT_ROWS: usize = 4;

/// A rule's name is cut to this length, so that it leaves room for the rest of the status line.
const MAX_RULE_CHARACTERS: usize = 30;

/// A number with more digits than this is shown with an exponent.
const MAX_DIGITS_IN_FULL: usize = 9;

/// The columns that a box adds to its text: a border and a space on each side.
const BOX_EXTRA_COLUMNS: u16 = 4;
/// The rows that a box adds to its text: a border above and below.
const BOX_EXTRA_ROWS: u16 = 2;

/// Draws the whole screen.
pub(super) fn draw(state: &State, style: CellStyle, frame: &mut Frame<'_>) {
    let prompt_lines = wrapped_prompt(state, frame.area().width);
    let prompt_rows = prompt_lines.len().max(1) as u16;
    let layout = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(prompt_rows),
    ]);
    let [cell_area, status_area, prompt_area] = layout.areas(frame.area());

    frame.render_widget(Text::from(picture::lines(state, style)), cell_area);
    frame.render_widget(Paragraph::new(status_line(state)).reversed(), status_area);
    frame.render_widget(Paragraph::new(text_of(prompt_lines)), prompt_area);

    match &state.mode {
        Mode::Help => draw_box(" Keys ", help_lines(), cell_area, frame),
        // The user has asked to identify the pattern, and is reading the result.
        Mode::ShowingIdentity(description) => {
            let lines = wrap_for_box(description, cell_area);
            draw_box(" What it is ", lines, cell_area, frame);
        }
        _ => show_cursor(state, frame),
    }
}

fn text_of(lines: Vec<String>) -> Text<'static> {
    lines.into_iter().collect()
}

fn show_cursor(state: &State, frame: &mut Frame<'_>) {
    if let Some(cursor) = &state.cursor
        && let Some(position) = state.camera.screen_position_of(cursor)
    {
        frame.set_cursor_position(position);
    }
}

/// The two lists of keys, side by side.
fn help_lines() -> Vec<String> {
    let mut lines = Vec::new();
    for (left, right) in iter::zip(WATCHING_KEYS, EDITING_KEYS) {
        let (left_key, left_meaning) = left;
        let (right_key, right_meaning) = right;
        lines.push(format!(
            "{left_key:<8}{left_meaning:<30}{right_key:<10}{right_meaning}"
        ));
    }
    lines
}

/// Wraps `text` so that a box around it is no wider than `area`.
fn wrap_for_box(text: &str, area: Rect) -> Vec<String> {
    let width = usize::from(area.width.saturating_sub(BOX_EXTRA_COLUMNS));
    text.lines()
        .flat_map(|line| textwrap::wrap(line, width))
        .map(|line| printable(&line))
        .collect()
}

/// Draws `lines` in a box in the middle of `area`.
fn draw_box(title: &str, mut lines: Vec<String>, area: Rect, frame: &mut Frame<'_>) {
    let max_lines = usize::from(area.height.saturating_sub(BOX_EXTRA_ROWS)).max(1);
    if lines.len() > max_lines {
        // The last line is needed to say how many lines are hidden.
        let shown_count = max_lines - 1;
        let hidden_count = lines.len() - shown_count;
        lines.truncate(shown_count);
        lines.push(format!(
            "and {hidden_count} more lines, which a taller terminal shows"
        ));
    }

    let text = text_of(lines);
    let width = text.width() as u16 + BOX_EXTRA_COLUMNS;
    let height = text.height() as u16 + BOX_EXTRA_ROWS;
    let box_area = area.centered(Constraint::Length(width), Constraint::Length(height));
    let border = Block::bordered()
        .title(title)
        .padding(Padding::horizontal(1));
    frame.render_widget(Clear, box_area);
    frame.render_widget(Paragraph::new(text).block(border), box_area);
}

fn status_line(state: &State) -> String {
    let scene = &state.scene;
    let generation = short_number(scene.generation());
    let population = short_number(&scene.population);
    let full_rule = scene.rule_string().to_string();
    let rule: String = full_rule.chars().take(MAX_RULE_CHARACTERS).collect();
    let backend = &scene.backend;
    let speed = speed_text(state.speed);
    format!(" generation {generation}  population {population}  {rule}  {backend}  {speed}")
}

/// A low speed is shown in generations per second, and a high one in generations per frame.
fn speed_text(speed: Speed) -> String {
    let generations_per_frame = speed.generations();
    if generations_per_frame == BigUint::from(1u32) {
        let frames_per_second = 1.0 / speed.frame_time().as_secs_f64();
        format!("{frames_per_second:.0}/s")
    } else {
        format!("{}/frame", short_number(&generations_per_frame))
    }
}

/// Writes a number in at most 11 characters, as in `123,456,789` or `1.2345e12`.
fn short_number(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() <= MAX_DIGITS_IN_FULL {
        return with_commas(digits);
    }
    let first_digit = &digits[..1];
    let decimals = &digits[1..5];
    let exponent = digits.len() - 1;
    format!("{first_digit}.{decimals}e{exponent}")
}

/// The prompt, as lines of at most `width` columns. A hint gets only one line, so that it never
/// hides any cells.
fn wrapped_prompt(state: &State, width: u16) -> Vec<String> {
    let (text, max_rows) = match question_or_message(state) {
        Some(text) => (text, MAX_PROMPT_ROWS),
        None => (hint(state), 1),
    };
    let text = printable(&text);
    let options = textwrap::Options::new(usize::from(width)).subsequent_indent(" ");
    textwrap::wrap(&text, options)
        .into_iter()
        .take(max_rows)
        .map(String::from)
        .collect()
}

fn question_or_message(state: &State) -> Option<String> {
    let text = match (&state.mode, &state.message) {
        (Mode::Asking(question, typed), _) => format!(" {}: {typed}_", question_text(question)),
        (Mode::ConfirmingReplace(file_name), _) => {
            format!(" {file_name} exists. Press y to replace it")
        }
        (Mode::ConfirmingQuit, _) => {
            " Quit, and lose the unsaved edits? y quit  s save  n go back".into()
        }
        (_, Some(message)) => format!(" {message}"),
        (_, None) => return None,
    };
    Some(text)
}

fn question_text(question: &Question) -> &'static str {
    match question {
        Question::FileName => "Save as (.rle, .mc, ...; Esc to cancel)",
        Question::Generation => "Go to generation (1000, 1e9, ...)",
        Question::Rule => "Rule and grid (B36/S23, B3/S23:T64,64, ...)",
    }
}

/// Says what the viewer is doing, and lists the most useful keys for that.
fn hint(state: &State) -> String {
    // A floating pattern has been pasted or picked up, and has not been put down yet.
    if let Some(floating) = state.floating() {
        let bounds = &floating.bounds;
        return format!(" floating {bounds}  arrows move  > < rotate  | _ flip  Enter land  Esc");
    }
    if let Some(selection) = state.selection() {
        return format!(" selected {selection}  c copy  d cut  m move  w identify  Esc");
    }

    let activity = if state.is_playing {
        "playing  Space pause"
    } else {
        "paused  Space play"
    };
    let mut hint = format!(" {activity}  n step  ? keys  q quit");
    if state.is_following {
        hint += "  following";
    }
    if state.scene.rule().number_of_states() > 2 {
        // The pen is the cell state that the user draws with.
        hint += &format!("  pen {}", state.pen);
    }
    if state.camera.scale() > 0 {
        hint += &format!("  a dot is 2^{} cells wide", state.camera.scale());
    }
    if let Some(cursor) = &state.cursor {
        hint += &format!("  cursor {cursor}");
    }
    hint
}
