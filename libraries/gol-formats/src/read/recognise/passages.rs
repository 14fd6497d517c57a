//! Cuts a pasted post or page into passages, at the tags that mark code. A pattern lies within one.

use crate::read::looks::is_comment;
use crate::read::text::{Text, is_margin};

pub(super) fn passages(whole: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    between_tags(whole).flat_map(around_label)
}

/// The stretches between forum tags, HTML tags for code, and Markdown's backticks.
fn between_tags(whole: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    let mut rest = Some(whole);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut from = 0;
        let mut line = 0..0;
        while let Some(at) =
            memchr::memchr3(b'[', b'<', b'`', &text.as_bytes()[from..]).map(|at| from + at)
        {
            from = at + 1;
            let Some(length) = tag_length(text.skip(at)) else {
                continue;
            };
            if at >= line.end {
                line = text[..at].rfind('\n').map_or(0, |end| end + 1)..at + 1;
            }
            let start = text.skip(line.start).trim_start_by(is_margin);
            // "!" and a tag is the end of an RLE. In any other comment, a tag is only words.
            if !is_comment(start) || start.offset + 1 == text.offset + at {
                rest = Some(text.skip(at + length));
                return Some(text.slice(0..at));
            }
            from = at + text.skip(at).split_line().0.len();
        }
        Some(text)
    })
}

/// A forum heads its code with this label, and a copy of the page often joins the two.
fn around_label(passage: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    let labels = passage
        .lines()
        .take(200)
        .find_map(|line| line.after("Code:")?.trimmed().after("Select all"));
    let (before, after) = passage.split_at_offset(labels.map_or(passage.end(), |rest| rest.offset));
    [before, after].into_iter().filter(|part| !part.is_empty())
}

fn tag_length(text: Text<'_>) -> Option<usize> {
    if text.starts_with('`') {
        let ticks = text.len() - text.trim_start_matches('`').len();
        let label = text
            .skip(ticks)
            .bytes()
            .take(20)
            .take_while(u8::is_ascii_alphanumeric)
            .count();
        let is_label = ticks >= 3 && text.skip(ticks + label).starts_with('\n');
        return Some(ticks + if is_label { label } else { 0 });
    }
    let name = text.skip(1).after("/").unwrap_or(text.skip(1));
    let rest = [
        "code", "pre", "quote", "spoiler", "tt", "nowiki", "textarea",
    ]
    .iter()
    .find_map(|tag| name.after(tag))?;
    let close = rest
        .bytes()
        .take(200)
        .position(|byte| matches!(byte, b']' | b'>' | b'\n'))?;
    let is_tag = rest.starts_with([']', '>', '=', ' ']) && rest.as_bytes()[close] != b'\n';
    is_tag.then_some(rest.offset + close + 1 - text.offset)
}
