//! Reads *directives*: the `#` lines that set a pattern's rule, position or generation.
//!
//! | Line                     | Sets                                             |
//! |--------------------------|--------------------------------------------------|
//! | `#R B36/S23`             | the rule                                         |
//! | `#P 5 -7` or `#R 5 -7`   | the position                                     |
//! | `#G 77`                  | the generation                                   |
//! | `#CXRLE Pos=5,-7 Gen=77` | the position and the generation, in Golly's form |
//!
//! The `#` and its letter are the line's *mark*. Each mark means the same in every format, and the
//! space after it is optional. Any other `#` line is a comment.

use gol_core::{BigInt, Coordinate};

use super::draft::{CxrleProgress, Draft};
use super::looks;
use super::text::{DIGITS, Text};
use super::unused::Unused;
use crate::{FileError, Format};

/// Records a `#` line in `draft`, either as a directive or as a comment.
pub(super) fn read_hash_line(line: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    if let Some(fields) = line.strip_prefix_ignore_case("#CXRLE") {
        return read_cxrle_line(line, fields, draft);
    }
    // Any other `#` line ends a group of consecutive `#CXRLE` lines.
    if draft.cxrle_progress == CxrleProgress::Inside {
        draft.cxrle_progress = CxrleProgress::After;
    }

    if let Some(position) = position_in(line) {
        draft.set_position_if_absent(position, line.offset);
        return Ok(());
    }
    if let Some(value) = line.strip_prefix_ignore_case("#G").map(Text::trimmed) {
        if value.consists_of(DIGITS) {
            draft.set_generation(value.parse_number("a generation")?, line.offset);
            return Ok(());
        }
        // The macrocell format defines `#G`, so there the line cannot be a comment.
        if draft.format == Format::Macrocell && looks::has_space_after_mark(line) {
            return Err(value.error(format!("{} is not a generation", value.quoted())));
        }
    }
    match rule_in(line, draft) {
        Some(rule) => draft.set_rule(&rule, rule.offset),
        None => draft.add_hash_comment(line),
    }
}

/// The position in a line such as `#P 5 -7`.
fn position_in(line: Text<'_>) -> Option<Coordinate<BigInt>> {
    let value = line.strip_any_prefix_ignore_case(&["#P", "#R"])?;
    let [x, y] = value.two_words()?;
    parse_coordinate(x, y).ok()
}

/// Parses the two numbers of a coordinate, which may be of any size.
pub(super) fn parse_coordinate(x: Text<'_>, y: Text<'_>) -> Result<Coordinate<BigInt>, FileError> {
    let x = x.parse_number("a coordinate")?;
    let y = y.parse_number("a coordinate")?;
    Ok(Coordinate::new(x, y))
}

/// The text after `#R` or `#Rule`, if that text is meant as a rule.
///
/// An unknown rule is returned too, so that setting it gives an error. There are two exceptions:
/// the line may be prose, or a later line states another rule. Then the result is `None`, and the
/// line is recorded for a possible warning.
fn rule_in<'a>(line: Text<'a>, draft: &mut Draft<'_>) -> Option<Text<'a>> {
    let rule_after_label = if line.starts_with_ignore_case("#Rule") {
        let after_hash = line.skip(1);
        looks::stray_rule(after_hash)
    } else {
        None
    };
    let rule = match rule_after_label {
        Some(rule) => rule,
        None => line.strip_prefix_ignore_case("#R")?.trimmed(),
    };
    if rule.is_empty() {
        return None;
    }
    if draft.rules.is_known_rule(&rule) {
        return Some(rule);
    }

    // A comment may just happen to start with an R, as `#Rediscovered in 1990` does.
    let is_notation = looks::starts_with_rule_notation(rule);
    let is_meant_as_rule =
        is_notation || looks::has_space_after_mark(line) || rule_after_label.is_some();
    if !is_meant_as_rule {
        return None;
    }
    // These formats define the mark `#R`. In the others it may start a remark.
    let format_defines_mark = matches!(
        draft.format,
        Format::Macrocell | Format::Life105 | Format::Life106
    );
    let may_be_prose = !format_defines_mark && !is_notation && rule.words().count() > 1;
    if may_be_prose || draft.has_rule_after(line.offset) {
        let unknown_rule = Unused::RuleMention(None);
        draft.unused.record(line.offset, unknown_rule);
        return None;
    }
    Some(rule)
}

/// Reads a line such as `#CXRLE Pos=5,-7 Gen=77`. `fields` is the part after the mark.
fn read_cxrle_line(
    line: Text<'_>,
    fields: Text<'_>,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    let position_field = find_cxrle_field(fields, "pos");
    let generation_field = find_cxrle_field(fields, "gen");

    // Golly obeys only the first group of consecutive `#CXRLE` lines, and so does this reader.
    if draft.cxrle_progress == CxrleProgress::After {
        let content = match position_field {
            Some(_) => Unused::Position,
            None => Unused::Generation,
        };
        draft.unused.record(line.offset, content);
        return Ok(());
    }
    draft.cxrle_progress = CxrleProgress::Inside;

    if let Some(field) = position_field {
        let position = parse_cxrle_position(cxrle_value(field)?)?;
        draft.set_position(position, line.offset);
    }
    if let Some(field) = generation_field {
        let generation = cxrle_value(field)?.trimmed().parse_number("a generation")?;
        draft.set_generation(generation, line.offset);
    }
    Ok(())
}

/// Finds `name`, ignoring case, and returns the text from there to the end of the line.
fn find_cxrle_field<'a>(fields: Text<'a>, name: &str) -> Option<Text<'a>> {
    let mut windows = fields.as_bytes().windows(name.len());
    let index = windows.position(|window| window.eq_ignore_ascii_case(name.as_bytes()))?;
    Some(fields.skip(index))
}

/// The text between the `=` and the next field or comment. For `Pos=5,-7 Gen=77`, that is `5,-7`.
fn cxrle_value(field: Text<'_>) -> Result<Text<'_>, FileError> {
    let after_name = field.trim_start_by(|symbol| symbol.is_ascii_alphabetic());
    let Some(after_sign) = after_name.trimmed().strip_prefix_ignore_case("=") else {
        return Err(field.error("this should read like Pos=-5,7 Gen=12"));
    };
    for word in after_sign.words() {
        if word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '#') {
            return Ok(after_sign.up_to(word.offset));
        }
    }
    Ok(after_sign)
}

/// Parses a value such as `5,-7`.
fn parse_cxrle_position(value: Text<'_>) -> Result<Coordinate<BigInt>, FileError> {
    let Some(comma) = value.find(',') else {
        return Err(value.error("a position is two whole numbers, as in Pos=-5,7"));
    };
    let x = value.slice(0..comma).trimmed();
    let y = value.skip(comma + 1).trimmed();
    parse_coordinate(x, y)
}
