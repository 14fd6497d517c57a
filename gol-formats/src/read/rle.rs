//! RLE: the comments, the header and the place. [`body`] reads the runs.

use gol_core::{BigInt, Coordinate, Pattern};

use super::body::{self, Body, Dialect};
use super::draft::{Draft, StatedRule};
use super::header::{self, Header, RLE_SYMBOLS};
use super::recognise::Found;
use super::text::Text;
use crate::{FileError, Warning};

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<Pattern, FileError> {
    let mut position = None;
    for line in found.above.lines() {
        remark(line, &mut position, draft)?;
    }
    let has_header = found.pattern.after("x").is_some_and(|rest| rest.trim_start().starts_with('='));
    let (size, text) = if has_header {
        let header = choose(header::readings(found.pattern)?, draft)?;
        if let Some((rule, offset)) = &header.rule {
            draft.state_rule(rule, *offset)?;
        }
        (Some(header.size), header.body)
    } else {
        if let Some(rule) =
            found.above.lines().filter(|line| !line.starts_with('#')).filter_map(header::stray_rule).last()
        {
            draft.state_rule(&rule, rule.offset)?;
        }
        (None, found.pattern)
    };
    let first_run = text.lines().find(|line| !line.is_empty() && !line.starts_with('#') && !is_script(*line));
    let (between, text) = text.split_at_offset(first_run.map_or(text.end(), |line| line.offset));
    for line in between.lines() {
        remark(line, &mut position, draft)?;
    }

    let near = |at: &BigInt| i64::try_from(at).ok().filter(|at| at.unsigned_abs() < 1 << 60);
    let corner = match &position {
        Some(position) => near(&position.x).zip(near(&position.y)).map(Coordinate::from),
        None => Some(draft.default_corner(size)),
    };
    let body = runs_before_chatter(text, corner.unwrap_or_default(), draft)?;
    match (body.end, size) {
        (Some(end), _) => tail(text.split_at_offset(end).1, draft)?,
        (None, Some((_, height))) if body.size.1 < height || first_run.is_none() => {
            let cause = format!(
                "the pattern ends early, after {} of its {height} rows and with no \"!\". \
                 Copy it again, or add the \"!\" if nothing is missing",
                body.size.1
            );
            return Err(FileError::invalid(cause).at(text.trimmed().end()));
        }
        (None, _) => {}
    }
    draft.moved(body.canvas, &position.filter(|_| corner.is_none()).unwrap_or_default())
}

/// Takes a line above the body. One with no `#` is a title or chatter.
fn remark(line: Text<'_>, position: &mut Option<Coordinate<BigInt>>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    if let Some(fields) = line.after("#CXRLE") {
        let value = |name: &str| {
            let at = fields.to_ascii_lowercase().find(name)?;
            let value = fields.skip(at + name.len()).trimmed().after("=")?;
            Some(
                value.slice(0..value.find(|c: char| !c.is_ascii_digit() && !" ,+-".contains(c)).unwrap_or(value.len())),
            )
        };
        if let Some(place) = value("pos") {
            let comma =
                place.find(',').ok_or_else(|| place.error("a position is two whole numbers, as in Pos=-5,7"))?;
            let [x, y] = [place.slice(0..comma), place.skip(comma + 1)].map(|at| at.trimmed().number("a coordinate"));
            *position = Some(Coordinate::new(x?, y?));
        }
        if let Some(generation) = value("gen") {
            draft.generation = generation.trimmed().number("a generation")?;
        }
        return Ok(());
    }
    let pair =
        |text: Text<'_>| match text.words().take(3).map(|word| word.number("").ok()).collect::<Option<Vec<BigInt>>>() {
            Some(numbers) => <[BigInt; 2]>::try_from(numbers).ok().map(|[x, y]| Coordinate::new(x, y)),
            None => None,
        };
    if let Some(place) = line.after("#P").or(line.after("#R")).and_then(pair) {
        position.get_or_insert(place);
    } else if let Some(rule) = line.after("#R ").map(Text::trimmed) {
        draft.state_rule(&rule, rule.offset)?;
    } else if line.starts_with('#') {
        draft.hash_comment(line)?;
    } else if is_script(line) {
        draft.comment(&line)?;
    }
    Ok(())
}

fn is_script(line: Text<'_>) -> bool {
    line.starts_with("[[") && line.ends_with("]]")
}

/// The one reading of a header that agrees with the body.
fn choose<'a>(mut readings: Vec<Header<'a>>, draft: &mut Draft<'_>) -> Result<Header<'a>, FileError> {
    if readings.len() == 1 {
        return Ok(readings.remove(0));
    }
    let place = readings[0].rule.as_ref().map_or(0, |(_, offset)| *offset);
    readings.retain(|header| {
        let mut trial = draft.trial();
        let stated = header.rule.as_ref().is_some_and(|(rule, offset)| trial.state_rule(rule, *offset).is_ok());
        let body = || body::read(header.body, Dialect::Rle, Coordinate::default(), &mut trial);
        stated.then(body).is_some_and(|body| body.is_ok_and(|body| body.size == header.size))
    });
    let is_conway = |header: &Header<'_>| {
        header.rule.as_ref().is_some_and(|(rule, _)| StatedRule::parse(rule).is_ok_and(|rule| rule.is_conway()))
    };
    let chosen = readings.iter().position(is_conway).or((readings.len() == 1).then_some(0)).ok_or_else(|| {
        FileError::invalid("the rule runs straight into the cells, so its end is ambiguous. Put a line break after it")
            .at(place)
    })?;
    draft.warn(Warning::RuleJoinedToBody);
    Ok(readings.swap_remove(chosen))
}

/// With no `!` to end it, a body ends at the first line of prose, unless more runs follow that.
fn runs_before_chatter(text: Text<'_>, corner: Coordinate, draft: &mut Draft<'_>) -> Result<Body, FileError> {
    let comments = draft.file.clone();
    let error = match body::read(text, Dialect::Rle, corner, draft) {
        Ok(body) => return Ok(body),
        Err(error) => error,
    };
    let Some(offset) = error.mistake() else { return Err(error) };
    let line_start = text.split_at_offset(offset).0.rfind('\n').map_or(0, |end| end + 1);
    let is_runs = |line: Text<'_>| line.contains('$') || line.is_mostly(RLE_SYMBOLS, 60);
    if line_start == 0 || text.skip(line_start).lines().any(is_runs) {
        return Err(error);
    }
    draft.file = comments;
    body::read(text.slice(0..line_start), Dialect::Rle, corner, draft)
}

/// What follows the `!` is commentary. Comments and viewer scripts in it are kept.
fn tail(text: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    if text.lines().any(|line| !line.starts_with('#') && header::find(text, line).is_some()) {
        draft.warn(Warning::FurtherPattern);
        return Ok(());
    }
    let mut in_script = false;
    for line in text.lines().take_while(|line| !line.starts_with("@RULE")) {
        in_script |= line.starts_with("[[");
        if line.starts_with('#') {
            draft.hash_comment(line)?;
        } else if in_script {
            draft.comment(&line)?;
        }
        in_script &= !line.ends_with("]]");
    }
    Ok(())
}
