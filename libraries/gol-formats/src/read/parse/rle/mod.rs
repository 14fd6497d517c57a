//! Parses RLE (run-length encoding), which is the usual format for Life patterns:
//!
//! ```text
//! #N Glider                        comments, and lines that set a position or a generation
//! x = 3, y = 3, rule = B3/S23      the header, which may be missing
//! b2o$2o$bo!                       the body: runs of cells, with $ after a row and ! at the end
//! ```
//!
//! [`header`] reads the header, [`body`] reads the runs, and [`checks`] looks for a body that was
//! cut short or has words in it. This file joins those steps, and decides where the cells go.

mod checks;
mod header;
mod rule_end;

use gol_core::{BigInt, Coordinate, Position, StatePattern};

use super::body::{self, Body, Dialect};
use crate::FileError;
use crate::read::draft::{Draft, Size};
use crate::read::recognise::FoundPattern;
use crate::read::text::Text;
use crate::read::{directives, looks};

/// A body is drawn in place only if its position is nearer to the origin than this, on both axes.
/// Even the largest body then stays within the range of an `i64`.
const DIRECT_COORDINATE_LIMIT: u64 = 1 << 60;

/// Under a rule with more than two states, a line may be runs if at least this percentage of its
/// characters can occur in runs. The bar is high, because prose in capitals has the same letters.
const MIN_PERCENT_FOR_LETTERED_RUNS: usize = 90;

pub(super) fn read(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    let (header_size, after_header) = if header::starts_with_header(found.pattern) {
        let (size, after_header) = header::read(found.pattern, draft)?;
        (Some(size), after_header)
    } else {
        (None, found.pattern)
    };
    let (below_header, from_first_run) = split_at_first_run(after_header);
    read_comments(found.above, draft)?;
    read_comments(below_header, draft)?;
    // The lines above the pattern that are not comments are its titles.
    draft.read_titles(found.above, is_comment)?;

    let placement = choose_placement(header_size, draft);
    let corner = match placement {
        Placement::DrawAt(corner) => corner,
        Placement::MoveTo(_) | Placement::CentreAfterDrawing => Coordinate::default(),
    };
    let (body, runs) = read_body(from_first_run, corner, draft)?;
    checks::require_all_rows(&body, header_size, from_first_run)?;
    checks::check_runs(found, runs, &body, header_size, draft)?;
    let after_runs = from_first_run.starting_at(runs.end_offset());
    draft.add_surrounding_text(after_runs)?;

    let shift = match placement {
        Placement::DrawAt(_) => Coordinate::default(),
        Placement::MoveTo(position) => position,
        Placement::CentreAfterDrawing => draft.default_corner(body.size).to_big(),
    };
    draft.shifted(&body.canvas.finish()?, &shift)
}

fn is_comment(line: Text<'_>) -> bool {
    line.starts_with('#') || looks::is_viewer_script(line)
}

/// Splits the text after the header into any comments, and the rest. The rest is empty if there are
/// only comments.
fn split_at_first_run(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let offset = match text.non_empty_lines().find(|&line| !is_comment(line)) {
        Some(line) => line.offset,
        None => text.end_offset(),
    };
    text.split_at_offset(offset)
}

/// Reads the lines of a text that start with `#` or are scripts for LifeViewer.
fn read_comments(text: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    for line in text.lines() {
        if line.starts_with('#') {
            directives::read_hash_line(line, draft)?;
        } else if looks::is_viewer_script(line) {
            draft.add_comment(line)?;
        }
    }
    Ok(())
}

/// How the body is put in its place on the grid. Each coordinate is that of its top left cell.
enum Placement {
    /// The body is drawn in place, which saves moving it.
    DrawAt(Coordinate),
    /// The position is too far out to draw at, so the body is drawn at the origin and then moved.
    MoveTo(Coordinate<BigInt>),
    /// The body is drawn at the origin, and centred on the grid once its true size is known.
    CentreAfterDrawing,
}

fn choose_placement(header_size: Option<Size>, draft: &mut Draft<'_>) -> Placement {
    if let Some(position) = draft.take_position() {
        return match (small_coordinate(&position.x), small_coordinate(&position.y)) {
            (Some(x), Some(y)) => Placement::DrawAt(Coordinate::new(x, y)),
            _ => Placement::MoveTo(position),
        };
    }
    // A pattern with no position is centred, using the size in its header. If that size is missing
    // or too large, `default_corner` gives the grid's top left corner, as Golly does. But if the
    // caller replaced the file's grid, the pattern's true size is used to centre it.
    let size = header_size.unwrap_or_default();
    if draft.rules.is_grid_replaced() && draft.centred_corner(size).is_none() {
        return Placement::CentreAfterDrawing;
    }
    Placement::DrawAt(draft.default_corner(size))
}

/// The x or y of a position, if it is within [`DIRECT_COORDINATE_LIMIT`].
fn small_coordinate(value: &BigInt) -> Option<i64> {
    let value = i64::try_from(value).ok()?;
    (value.unsigned_abs() < DIRECT_COORDINATE_LIMIT).then_some(value)
}

/// Parses the body at the start of a text, and returns it with the part of the text that it took.
///
/// A body with no `!` ends at the first line of prose, unless more runs follow that line.
fn read_body<'a>(
    text: Text<'a>,
    corner: Coordinate,
    draft: &mut Draft<'_>,
) -> Result<(Body, Text<'a>), FileError> {
    let file_before_body = draft.file.clone();
    match body::read(text, Dialect::Rle, corner, draft) {
        Ok(body) => {
            let end_offset = body.end_offset.unwrap_or(text.end_offset());
            Ok((body, text.up_to(end_offset)))
        }
        Err(error) => {
            let Some(runs) = runs_above_prose(text, &error, draft) else {
                return Err(error);
            };
            // Forget the comments that the failed attempt collected, or they would be added twice.
            draft.file = file_before_body;
            let body = body::read(runs, Dialect::Rle, corner, draft)?;
            Ok((body, runs))
        }
    }
}

/// If a syntax error only marks where the runs end and prose begins, returns the lines above it.
///
/// Returns `None` if there are no such lines, or if any line from the error on may be runs.
fn runs_above_prose<'a>(text: Text<'a>, error: &FileError, draft: &Draft<'_>) -> Option<Text<'a>> {
    let error_offset = error.syntax_error_offset()?;
    let (runs, rest) = text.split_at_offset(text.line_start_offset(error_offset));
    if runs.is_empty() || rest.lines().any(|line| may_be_runs(line, draft)) {
        return None;
    }
    Some(runs)
}

fn may_be_runs(line: Text<'_>, draft: &Draft<'_>) -> bool {
    if looks::is_possibly_runs(line) {
        return true;
    }
    draft.rules.has_lettered_states()
        && line.has_percentage_of(looks::LETTERED_RUN_SYMBOLS, MIN_PERCENT_FOR_LETTERED_RUNS)
}
