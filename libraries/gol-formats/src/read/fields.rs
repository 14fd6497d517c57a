//! The fields of an RLE header, such as `y = 3`, however they were spaced or wrapped.

use super::text::{Text, is_margin};

pub(super) fn is_separator(symbol: char) -> bool {
    is_margin(symbol) || symbol == ',' || symbol == ';'
}

/// What follows `name =`, with any comma before it and any line breaks within it.
pub(super) fn field<'a>(text: Text<'a>, name: &str) -> Option<Text<'a>> {
    let start = text.trim_start_by(is_separator);
    let after_name = (0..name.len()).try_fold(start, |rest, at| {
        rest.trim_start_by(is_margin).after(&name[at..=at])
    })?;
    let sign = after_name.trim_start_by(is_margin);
    Some(
        sign.after("=")
            .or(sign.after(":").filter(|_| name == "rule"))?
            .trim_start_by(|symbol| symbol == ' ' || symbol == '\t'),
    )
}

pub(super) fn digits(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let text = text.trim_start_by(is_margin);
    text.split_at_offset(
        text.after("-")
            .unwrap_or(text)
            .trim_start_by(|symbol| symbol.is_ascii_digit())
            .offset,
    )
}

/// Skips fields that some programs add, such as `, h = -3`.
pub(super) fn skip_other_fields(mut text: Text<'_>) -> Text<'_> {
    while let Some(rest) = ["h", "v", "gen", "color", "fps", "skip"]
        .iter()
        .find_map(|name| field(text, name))
    {
        text = rest.trim_start_by(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-');
    }
    text
}
