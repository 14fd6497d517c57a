//! Parses the *header* of an RLE, such as `x = 3, y = 3, rule = B3/S23`, even if line breaks have
//! been added or lost.
//!
//! The *body*, which has the cells, follows the header. If the line break between them was lost, as
//! in `rule = B3/S232o$2o!`, the end of the rule is ambiguous. The header then has several
//! *readings*. The parser chooses the reading that gives the body the size that the header states.

use gol_core::Coordinate;

use super::rule_end::{join_lines, possible_rule_ends};
use crate::read::built_in_rule::BuiltInRule;
use crate::read::draft::{Draft, Size};
use crate::read::fields::{after_field_name, skip_extra_fields, split_integer};
use crate::read::parse::body::{self, Dialect};
use crate::read::text::Text;
use crate::read::unused::Unused;
use crate::{FileError, Warning};

/// One reading of a header.
struct Header<'a> {
    /// The stated size. It is only a hint, since real files have it wrong.
    size: Size,
    rule: Option<RuleField>,
    /// The fields that other programs add, such as `h = -3`, as
    /// `[before the rule, after the rule]`.
    extra_fields: [Text<'a>; 2],
    /// All the text after the header.
    body: Text<'a>,
}

struct RuleField {
    /// The rule string, without any line breaks.
    text: String,
    /// Where the rule string starts, in bytes from the start of the file's text.
    offset: usize,
}

pub(super) fn starts_with_header(text: Text<'_>) -> bool {
    let after_x = text.strip_prefix_ignore_case("x");
    after_x.is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Reads the header at the start of a text, and sets the draft's rule. Returns the stated size, and
/// the text after the header.
pub(super) fn read<'a>(
    text: Text<'a>,
    draft: &mut Draft<'_>,
) -> Result<(Size, Text<'a>), FileError> {
    let mut readings = all_readings(text)?;
    let header = if readings.len() == 1 {
        readings.remove(0)
    } else {
        choose_reading(readings, draft)?
    };
    if let Some(rule) = &header.rule {
        draft.set_rule(&rule.text, rule.offset)?;
    }
    for fields in header.extra_fields {
        record_unused_fields(fields, draft);
    }
    Ok((header.size, header.body))
}

/// Every way to read the header. There is at least one.
fn all_readings(text: Text<'_>) -> Result<Vec<Header<'_>>, FileError> {
    let (width, rest) = split_size_field(text, "x")?;
    let (height, rest) = split_size_field(rest, "y")?;
    let size = Size { width, height };
    let (fields_before_rule, rest) = split_extra_fields(rest);

    let rule_value = after_field_name(rest, "rule").or_else(|| after_field_name(rest, "rules"));
    let Some(rule_value) = rule_value else {
        return Ok(vec![Header::new(size, fields_before_rule, None, rest)]);
    };
    let mut readings = Vec::new();
    for rule_end in possible_rule_ends(rule_value) {
        let (rule, after_rule) = rule_value.split_at_offset(rule_end);
        let rule = RuleField::new(rule);
        readings.push(Header::new(size, fields_before_rule, rule, after_rule));
    }
    Ok(readings)
}

/// Reads the field `x` or `y`, and returns its value and the text after it. A value that is
/// negative or too large becomes 0, which means unknown.
fn split_size_field<'a>(text: Text<'a>, name: &str) -> Result<(u64, Text<'a>), FileError> {
    if let Some((number, rest)) = after_field_name(text, name).map(split_integer)
        && !number.is_empty()
    {
        return Ok((number.parse().unwrap_or(0), rest));
    }
    Err(text.error("the header should read like \"x = 3, y = 3, rule = B3/S23\""))
}

/// Splits a text into any extra fields at its start, and the rest.
fn split_extra_fields(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let rest = skip_extra_fields(text);
    text.split_at_offset(rest.offset)
}

impl RuleField {
    /// Returns `None` if the field has no value.
    fn new(value: Text<'_>) -> Option<Self> {
        let text = join_lines(value);
        if text.is_empty() {
            return None;
        }
        let offset = value.without_margin().offset;
        Some(Self { text, offset })
    }
}

impl<'a> Header<'a> {
    fn new(
        size: Size,
        fields_before_rule: Text<'a>,
        rule: Option<RuleField>,
        after_rule: Text<'a>,
    ) -> Self {
        let (fields_after_rule, rest) = split_extra_fields(after_rule);
        Self {
            size,
            rule,
            extra_fields: [fields_before_rule, fields_after_rule],
            body: rest.trim_start_by(|symbol| symbol == ',' || symbol == ' '),
        }
    }

    /// Whether this reading has a valid rule, and a valid body of exactly the stated size.
    fn agrees_with_body(&self, draft: &Draft<'_>) -> bool {
        let Some(rule) = &self.rule else {
            return false;
        };
        let mut trial = draft.for_trial();
        if trial.set_rule(&rule.text, rule.offset).is_err() {
            return false;
        }
        let body = body::read(self.body, Dialect::Rle, Coordinate::default(), &mut trial);
        body.is_ok_and(|body| body.size == self.size)
    }

    fn has_conways_rule(&self) -> bool {
        let Some(rule) = &self.rule else {
            return false;
        };
        BuiltInRule::parse(&rule.text).is_ok_and(|rule| rule.is_conway())
    }
}

/// Chooses the reading that agrees with the body. If several agree, chooses the first of them that
/// has Conway's rule. Fails if that leaves no reading.
fn choose_reading<'a>(
    mut readings: Vec<Header<'a>>,
    draft: &mut Draft<'_>,
) -> Result<Header<'a>, FileError> {
    let rule_offset = readings[0].rule.as_ref().map_or(0, |rule| rule.offset);
    readings.retain(|reading| reading.agrees_with_body(draft));
    let index = if readings.len() == 1 {
        0
    } else if let Some(index) = readings.iter().position(Header::has_conways_rule) {
        index
    } else {
        let cause = "the rule runs straight into the cells, so its end is ambiguous. \
                     Put a line break after it";
        return Err(FileError::invalid(cause).at_offset(rule_offset));
    };
    draft.warn(Warning::RuleJoinedToBody);
    Ok(readings.swap_remove(index))
}

/// Records a warning for each extra field that matters but is not obeyed. Those are `h` and `v`
/// (the position) and `gen` (the generation), if their value is not 0.
fn record_unused_fields(fields: Text<'_>, draft: &mut Draft<'_>) {
    let words: Vec<&str> = fields
        .split(|symbol: char| !symbol.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    for &[name, value] in words.array_windows() {
        if value == "0" {
            continue;
        }
        match name.to_ascii_lowercase().as_str() {
            "h" | "v" => draft.unused.record(fields.offset, Unused::Position),
            "gen" => draft.unused.record(fields.offset, Unused::Generation),
            _ => {}
        }
    }
}
