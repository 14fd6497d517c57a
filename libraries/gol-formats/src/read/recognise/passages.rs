//! Cuts a pasted post or web page into *passages*, at the tags that mark code. A pattern lies
//! within one passage.
//!
//! For example, `Try:[code]3o![/code]Thanks` has the passages `Try:`, `3o!` and `Thanks`. A text
//! with no tags is one passage.

use std::iter;
use std::ops::Range;

use memchr::memchr3;

use crate::read::looks;
use crate::read::text::Text;

/// The names of the tags that cut a text. Each may be a forum's, as in `[code]`, or HTML, as in
/// `<pre>`.
const TAG_NAMES: [&str; 7] = [
    "code", "pre", "quote", "spoiler", "tt", "nowiki", "textarea",
];

// These three limits keep the searches short in a huge file.

/// A tag must close within this many bytes after its name.
const MAX_TAG_ATTRIBUTE_BYTES: usize = 200;
/// A longer word after a Markdown fence is not taken for the name of a language.
const MAX_LANGUAGE_NAME_BYTES: usize = 20;
/// Only this many lines of a passage are searched for a forum's label `Code: Select all`.
const MAX_LINES_BEFORE_LABEL: usize = 200;

/// The passages of a text, in order. None is empty.
pub(super) fn passages(whole_text: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    split_at_tags(whole_text)
        .flat_map(split_after_code_label)
        .filter(|passage| !passage.is_empty())
}

/// The parts of a text that lie between its tags.
fn split_at_tags(whole_text: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    let mut remaining = Some(whole_text);
    iter::from_fn(move || {
        let text = remaining.take()?;
        let Some(tag) = find_tag(text) else {
            return Some(text);
        };
        remaining = Some(text.skip(tag.end));
        Some(text.slice(0..tag.start))
    })
}

/// Splits a text just after `Code: Select all`. A forum shows that label above a block of code, and
/// a copy of the page often has the label and the code on one line. The second part is empty if
/// there is no label.
fn split_after_code_label(text: Text<'_>) -> [Text<'_>; 2] {
    let mut first_lines = text.lines().take(MAX_LINES_BEFORE_LABEL);
    let label_end = match first_lines.find_map(after_code_label) {
        Some(code) => code.offset,
        None => text.end_offset(),
    };
    [text.up_to(label_end), text.starting_at(label_end)]
}

fn after_code_label(line: Text<'_>) -> Option<Text<'_>> {
    let rest = line.strip_prefix_ignore_case("Code:")?;
    rest.trimmed().strip_prefix_ignore_case("Select all")
}

/// Finds the first tag that is not in a comment, and returns its range of bytes. A group of
/// backticks counts as a tag.
fn find_tag(text: Text<'_>) -> Option<Range<usize>> {
    let mut search_start = 0;
    loop {
        let unsearched = &text.as_bytes()[search_start..];
        let index = search_start + memchr3(b'[', b'<', b'`', unsearched)?;
        let candidate = text.skip(index);
        let Some(length) = tag_length(candidate) else {
            search_start = index + 1;
            continue;
        };
        if !is_in_comment(text, candidate.offset) {
            return Some(index..index + length);
        }
        // The rest of the line is part of the same comment.
        search_start = index + candidate.first_line().len();
    }
}

fn is_in_comment(text: Text<'_>, tag_offset: usize) -> bool {
    let line_start = text.line_start_offset(tag_offset);
    let line = text.starting_at(line_start).without_margin();
    // In `![/code]`, the `!` ends an RLE and does not start a comment.
    let is_second_character = tag_offset == line.offset + 1;
    looks::is_comment(line) && !is_second_character
}

/// The length in bytes of the tag at the start of a text, if there is one. The text starts with
/// `[`, `<` or a backtick.
fn tag_length(text: Text<'_>) -> Option<usize> {
    if text.starts_with('`') {
        return Some(backticks_length(text));
    }
    let after_bracket = text.skip(1);
    let name = after_bracket
        .strip_prefix_ignore_case("/")
        .unwrap_or(after_bracket);
    let after_name = name.strip_any_prefix_ignore_case(&TAG_NAMES)?;
    let is_whole_name = after_name.starts_with([']', '>', '=', ' ']);
    if !is_whole_name {
        return None;
    }
    for (index, byte) in after_name.bytes().take(MAX_TAG_ATTRIBUTE_BYTES).enumerate() {
        match byte {
            b']' | b'>' => {
                let after_tag = after_name.skip(index + 1);
                return Some(after_tag.offset - text.offset);
            }
            b'\n' => return None,
            _ => {}
        }
    }
    None
}

/// The length in bytes of the backticks at the start of a text. Three or more are a Markdown fence.
/// If the rest of a fence's line is the name of a language, the length includes that name.
fn backticks_length(text: Text<'_>) -> usize {
    let after_backticks = text.trim_start_by(|symbol| symbol == '`');
    let backtick_count = text.len() - after_backticks.len();
    let language_length = after_backticks
        .bytes()
        .take(MAX_LANGUAGE_NAME_BYTES)
        .take_while(u8::is_ascii_alphanumeric)
        .count();
    let is_fence = backtick_count >= 3;
    if is_fence && after_backticks.skip(language_length).starts_with('\n') {
        backtick_count + language_length
    } else {
        backtick_count
    }
}
