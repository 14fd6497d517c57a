//! Finds the fields of an RLE header, however they were spaced or wrapped.
//!
//! The header `x = 3, y = 3, rule = B3/S23` has three fields. Each is a name, `=` and a value. A
//! header that was pasted from an email may have a line break anywhere, even within a name, and the
//! next line may then have a *margin* of indentation and `>` marks.

use super::text::{Text, is_margin};

/// The names of the fields that some programs add to `x`, `y` and `rule`.
const EXTRA_FIELD_NAMES: [&str; 6] = ["h", "v", "gen", "color", "fps", "skip"];

/// Whether a character can stand between two fields.
pub(super) fn is_separator(symbol: char) -> bool {
    is_margin(symbol) || symbol == ',' || symbol == ';'
}

/// If the text starts with the field of this name, returns all that follows the field's `=`.
///
/// For the text `, y = 3, rule = Life` and the name `y`, the result is `3, rule = Life`.
pub(super) fn after_field_name<'a>(text: Text<'a>, name: &str) -> Option<Text<'a>> {
    let mut rest = text.trim_start_by(is_separator);
    // The name is matched a letter at a time, since a line break may follow any letter.
    for index in 0..name.len() {
        let letter = &name[index..=index];
        rest = rest.strip_prefix_ignore_case(letter)?.without_margin();
    }
    // The rule field may have a colon in place of `=`, as in `rule: B3/S23`.
    let has_delimiter = rest.starts_with('=') || (name == "rule" && rest.starts_with(':'));
    if !has_delimiter {
        return None;
    }
    let after_delimiter = rest.skip(1);
    Some(after_delimiter.trim_start_by(|symbol| symbol == ' ' || symbol == '\t'))
}

/// Splits a text into the integer at its start, which may be empty, and the rest.
pub(super) fn split_integer(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let text = text.without_margin();
    let unsigned = text.strip_prefix_ignore_case("-").unwrap_or(text);
    let rest = unsigned.trim_start_by(|symbol| symbol.is_ascii_digit());
    text.split_at_offset(rest.offset)
}

/// Skips any fields that some programs add, such as `, h = -3`.
pub(super) fn skip_extra_fields(mut text: Text<'_>) -> Text<'_> {
    while let Some(value) = after_extra_field_name(text) {
        text = value.trim_start_by(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-');
    }
    text
}

fn after_extra_field_name(text: Text<'_>) -> Option<Text<'_>> {
    EXTRA_FIELD_NAMES
        .iter()
        .find_map(|name| after_field_name(text, name))
}
