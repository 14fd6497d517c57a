//! Lines that start with a mark, such as `#R` for a rule, `#G` for a generation or `#C` for a
//! comment.
//!
//! Each means the same in every format, and a blank after the mark is optional.

use gol_core::{BigInt, Coordinate};

use super::draft::Draft;
use super::looks::{self, is_spaced};
use super::text::Text;
use super::unused::Unused;
use crate::embedding::{END_MARK, START_MARK};
use crate::{FileError, Format};

/// Takes a `#` line that stands where it can still set the rule, the position or the generation.
pub(super) fn obey(line: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    if let Some(fields) = line.after("#CXRLE") {
        return extended_rle(line, fields, draft);
    }
    draft.is_past_extended_lines |= draft.has_extended_line;
    let generation = line.after("#G").map(Text::trimmed);
    if let Some(place) = line.after("#P").or(line.after("#R")).and_then(position) {
        draft.suggest_position(place, line.offset);
    } else if let Some(generation) = generation.filter(|number| number.is_mostly("0123456789", 100))
    {
        draft.state_generation(generation.number("a generation")?, line.offset);
    } else if let Some(generation) =
        generation.filter(|_| draft.format == Format::Macrocell && is_spaced(line))
    {
        return Err(generation.error(format!("{} is not a generation", generation.quoted())));
    } else if let Some(rule) = rule_of(line, draft) {
        draft.state_rule(&rule, rule.offset)?;
    } else {
        draft.marked_comment(line)?;
    }
    Ok(())
}

/// Refuses a text that announces a line at its end, and lacks it.
pub(super) fn require_announced_end(whole: Text<'_>) -> Result<(), FileError> {
    match whole.find_line(START_MARK) {
        Some(start) if whole.skip(start).find_line(END_MARK).is_none() => {
            let cause = format!(
                "the file ends early, before its last line {END_MARK:?}. Copy it again. If you took the end away on \
                 purpose, delete this line too"
            );
            Err(FileError::invalid(cause).at(start))
        }
        _ => Ok(()),
    }
}

fn position(text: Text<'_>) -> Option<Coordinate<BigInt>> {
    let numbers = text
        .words()
        .take(3)
        .map(|word| word.number("").ok())
        .collect::<Option<Vec<BigInt>>>()?;
    <[BigInt; 2]>::try_from(numbers)
        .ok()
        .map(|[x, y]| Coordinate::new(x, y))
}

/// What follows `#R`, if it is meant as a rule. Where the format does not define that mark, it may
/// be prose.
fn rule_of<'a>(line: Text<'a>, draft: &mut Draft<'_>) -> Option<Text<'a>> {
    let labelled = line
        .after("#Rule")
        .and_then(|_| looks::stray_rule(line.skip(1)));
    let rule = labelled
        .or(line.after("#R").map(Text::trimmed))
        .filter(|rule| !rule.is_empty())?;
    if draft.setting.is_understood(&rule) {
        return Some(rule);
    }
    let has_its_shape = rule
        .words()
        .next()
        .is_some_and(|word| looks::has_a_rules_shape(&word));
    let is_meant = has_its_shape || is_spaced(line) || labelled.is_some();
    let is_official = matches!(
        draft.format,
        Format::Macrocell | Format::Life105 | Format::Life106
    );
    let may_be_prose = !is_official && !has_its_shape && rule.words().count() > 1;
    if is_meant && (may_be_prose || draft.has_rule_after(line.offset)) {
        draft.unused.note(line.offset, Unused::Hint(None));
        return None;
    }
    is_meant.then_some(rule)
}

/// Golly's line for the position and the generation. It obeys those that stand together, and a
/// later one is stale.
fn extended_rle(line: Text<'_>, fields: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    let start_of = |name: &[u8; 3]| {
        fields
            .as_bytes()
            .windows(3)
            .position(|word| word.eq_ignore_ascii_case(name))
    };
    let place = start_of(b"pos");
    let generation = start_of(b"gen");
    if draft.is_past_extended_lines {
        draft.unused.note(
            line.offset,
            if place.is_some() {
                Unused::Position
            } else {
                Unused::Generation
            },
        );
        return Ok(());
    }
    draft.has_extended_line = true;
    // A value runs up to the next field.
    let value = |start: usize| {
        let name = fields.skip(start);
        let value = name
            .trim_start_by(|symbol| symbol.is_ascii_alphabetic())
            .trimmed()
            .after("=");
        let value = value.ok_or_else(|| name.error("this should read like Pos=-5,7 Gen=12"))?;
        let next = value.words().find(|word| {
            word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '#')
        });
        Ok::<_, FileError>(
            value
                .split_at_offset(next.map_or(value.end(), |word| word.offset))
                .0,
        )
    };
    if let Some(place) = place.map(value).transpose()? {
        let comma = place
            .find(',')
            .ok_or_else(|| place.error("a position is two whole numbers, as in Pos=-5,7"))?;
        let [x, y] = [place.slice(0..comma), place.skip(comma + 1)]
            .map(|at| at.trimmed().number("a coordinate"));
        draft.state_position(Coordinate::new(x?, y?), line.offset);
    }
    if let Some(generation) = generation.map(value).transpose()? {
        draft.state_generation(generation.trimmed().number("a generation")?, line.offset);
    }
    Ok(())
}
