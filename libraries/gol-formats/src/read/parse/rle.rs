//! RLE: the comments, the header and the place. [`body`] reads the runs.

use gol_core::{BigInt, Coordinate, Position, StatePattern};

use super::body::{self, Body, Dialect};
use super::header::{self, Header};
use crate::read::draft::Draft;
use crate::read::looks::{self, Runs};
use crate::read::marks;
use crate::read::recognise::Found;
use crate::read::stated_rule::StatedRule;
use crate::read::text::Text;
use crate::read::unused::Unused;
use crate::{FileError, Warning};

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    let has_header = found
        .pattern
        .after("x")
        .is_some_and(|rest| rest.trim_start().starts_with('='));
    let (size, text) = if has_header {
        take_header(found.pattern, draft)?
    } else {
        (None, found.pattern)
    };
    let is_remark = |line: Text<'_>| line.starts_with('#') || looks::is_viewer_script(line);
    let first_run = text
        .lines()
        .find(|&line| !line.is_empty() && !is_remark(line));
    let (between, text) = text.split_at_offset(first_run.map_or(text.end(), |line| line.offset));
    for line in found
        .above
        .lines()
        .chain(between.lines())
        .filter(|&line| is_remark(line))
    {
        if line.starts_with('#') {
            marks::obey(line, draft)?;
        } else {
            draft.comment(line)?;
        }
    }
    draft.take_titles(found.above, is_remark)?;

    let position = draft.take_position();
    // A file that was not made for its grid has no reason to start in the grid's corner.
    let is_centred_later = position.is_none()
        && draft.is_grid_replaced()
        && draft.centred(size.unwrap_or_default()).is_none();
    let near = |at: &BigInt| {
        i64::try_from(at)
            .ok()
            .filter(|at| at.unsigned_abs() < 1 << 60)
    };
    let corner = match &position {
        Some(position) => near(&position.x)
            .zip(near(&position.y))
            .map(Coordinate::from),
        None => (!is_centred_later).then(|| draft.default_corner(size.unwrap_or_default())),
    };
    let (body, runs) = runs_before_chatter(text, corner.unwrap_or_default(), draft)?;
    if let Some((_, height)) = size
        .filter(|&(_, height)| body.end.is_none() && (body.size.1 < height || first_run.is_none()))
    {
        let cause = format!(
            "the pattern ends early, after {} of its {height} rows and with no \"!\". \
             Copy it again, or add the \"!\" if nothing is missing",
            body.size.1
        );
        return Err(FileError::invalid(cause).at(text.trimmed().end()));
    }
    check_first_line(runs, has_header, draft);
    check_last_lines(
        runs,
        size.is_some_and(|(width, _)| body.size.0 <= width),
        draft,
    )?;
    if body.end.is_none() && stops_within_a_row(found, runs, &body, size) {
        let cause = "the pattern ends early, with no \"!\": it was cut short. Copy it again, or add the \"!\" if \
                     nothing is missing";
        return Err(FileError::invalid(cause).at(runs.trimmed().end()));
    }
    draft.commentary(text.split_at_offset(runs.end()).1)?;
    let shift = match corner {
        Some(_) => Coordinate::default(),
        None => position.unwrap_or_else(|| draft.default_corner(body.size).to_big()),
    };
    draft.moved(&body.layers.finish()?, &shift)
}

/// Whether runs with no `!` stop in the middle of a line, or where a line was wrapped in the middle
/// of a row.
fn stops_within_a_row(
    found: &Found<'_>,
    runs: Text<'_>,
    body: &Body,
    size: Option<(u64, u64)>,
) -> bool {
    /// Lines are wrapped at 70 characters, before a run of up to 21.
    const LENGTHS_OF_A_WRAPPED_LINE: std::ops::RangeInclusive<usize> = 50..=70;
    let last_line = runs
        .trimmed()
        .lines_from_the_end()
        .next()
        .unwrap_or_default();
    let has_room_for_more = size.is_some_and(|(width, _)| body.last_row_length < width);
    found.is_end_of_file(last_line.end())
        || (has_room_for_more && LENGTHS_OF_A_WRAPPED_LINE.contains(&last_line.len()))
}

/// The size that the header gives, and what follows it.
fn take_header<'a>(
    text: Text<'a>,
    draft: &mut Draft<'_>,
) -> Result<(Option<(u64, u64)>, Text<'a>), FileError> {
    let header = choose(header::readings(text)?, draft)?;
    if let Some((rule, offset)) = &header.rule {
        draft.state_rule(rule, *offset)?;
    }
    for fields in header.other_fields {
        let words = Vec::from_iter(
            fields
                .split(|symbol: char| !symbol.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty()),
        );
        for [name, _] in words.array_windows().filter(|[_, value]| *value != "0") {
            match name.to_ascii_lowercase().as_str() {
                "h" | "v" => draft.unused.note(fields.offset, Unused::Position),
                "gen" => draft.unused.note(fields.offset, Unused::Generation),
                _ => {}
            }
        }
    }
    Ok((Some(header.size), header.body))
}

/// The one reading of a header that agrees with the body.
fn choose<'a>(
    mut readings: Vec<Header<'a>>,
    draft: &mut Draft<'_>,
) -> Result<Header<'a>, FileError> {
    if readings.len() == 1 {
        return Ok(readings.remove(0));
    }
    let place = readings[0].rule.as_ref().map_or(0, |(_, offset)| *offset);
    readings.retain(|header| {
        let mut trial = draft.trial();
        let stated = header
            .rule
            .as_ref()
            .is_some_and(|(rule, offset)| trial.state_rule(rule, *offset).is_ok());
        let body = || body::read(header.body, Dialect::Rle, Coordinate::default(), &mut trial);
        stated
            .then(body)
            .is_some_and(|body| body.is_ok_and(|body| body.size == header.size))
    });
    let is_conway = |header: &Header<'_>| {
        header
            .rule
            .as_ref()
            .is_some_and(|(rule, _)| StatedRule::parse(rule).is_ok_and(|rule| rule.is_conway()))
    };
    let chosen = readings.iter().position(is_conway).or((readings.len() == 1).then_some(0)).ok_or_else(|| {
        FileError::invalid("the rule runs straight into the cells, so its end is ambiguous. Put a line break after it")
            .at(place)
    })?;
    draft.warn(Warning::RuleJoinedToBody);
    Ok(readings.swap_remove(chosen))
}

/// The body, and its text. With no `!` to end it, it ends at the first line of prose, unless more
/// runs follow that.
fn runs_before_chatter<'a>(
    text: Text<'a>,
    corner: Coordinate,
    draft: &mut Draft<'_>,
) -> Result<(Body, Text<'a>), FileError> {
    let remarks = draft.file.clone();
    let error = match body::read(text, Dialect::Rle, corner, draft) {
        Ok(body @ Body { end, .. }) => {
            return Ok((body, text.split_at_offset(end.unwrap_or(text.end())).0));
        }
        Err(error) => error,
    };
    let Some(offset) = error.syntax_error_offset() else {
        return Err(error);
    };
    let line_start = text
        .split_at_offset(offset)
        .0
        .rfind('\n')
        .map_or(0, |end| end + 1);
    let may_be_runs = |line: Text<'_>| {
        looks::runs(line) >= Runs::Possible
            || (draft.setting.has_lettered_states()
                && line.is_mostly(looks::LETTERED_RUN_SYMBOLS, 90))
    };
    if line_start == 0 || text.skip(line_start).lines().any(may_be_runs) {
        return Err(error);
    }
    draft.file = remarks;
    Ok((
        body::read(text.slice(0..line_start), Dialect::Rle, corner, draft)?,
        text.slice(0..line_start),
    ))
}

/// With no header, a title such as `2024` reads as runs. It is too short to be the first line of
/// wrapped ones.
fn check_first_line(runs: Text<'_>, has_header: bool, draft: &mut Draft<'_>) {
    let mut lines = runs
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    if let (false, Some(first), Some(second)) = (has_header, lines.next(), lines.next())
        && !first.contains('$')
        && 2 * first.len() < second.len()
    {
        draft.guess(format!(
            "the first line, {}, was read as cells and not as a title",
            first.quoted()
        ));
    }
}

/// Many words read as runs, so a name below the pattern would be added to its last row. It gives
/// itself away by symbols that the lines above have not used.
fn check_last_lines(
    runs: Text<'_>,
    fits_the_header: bool,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    let last_row = runs.skip(memchr::memrchr(b'$', runs.as_bytes()).unwrap_or(0));
    let (earlier, below) = runs.split_at_offset(last_row.split_line().1.offset);
    let mut is_known = [false; 256];
    let mut is_new = |symbol: u8| {
        let alike = [*b"bo", *b"BO", *b".A"]
            .into_iter()
            .find(|pair| pair.contains(&symbol))
            .unwrap_or([symbol; 2]);
        is_known[usize::from(symbol)] |= !(symbol.is_ascii_alphabetic() || symbol == b'.');
        if !is_known[usize::from(symbol)] {
            is_known[usize::from(symbol)] =
                memchr::memchr2(alike[0], alike[1], earlier.as_bytes()).is_some();
        }
        !is_known[usize::from(symbol)]
    };
    let is_ended = runs.ends_with('!');
    for line in below
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let is_sure = is_ended
            && (draft.setting.has_lettered_states() || !looks::is_a_name(line))
            && (fits_the_header || !is_word(line));
        // A body that was wrapped very narrowly has not shown its symbols yet.
        if !is_sure && earlier.contains(char::is_alphabetic) && line.bytes().any(&mut is_new) {
            let cause = format!(
                "{} could be cells or words. Put a \"!\" after the last cell",
                line.quoted()
            );
            return Err(line.error(cause));
        }
        if !is_ended && is_word(line) {
            draft.guess(format!(
                "with no \"!\" before it, the line {} was read as cells",
                line.quoted()
            ));
            break;
        }
    }
    Ok(())
}

fn is_word(line: Text<'_>) -> bool {
    line.len() > 2 && !line.contains(|symbol: char| symbol.is_ascii_digit())
}
