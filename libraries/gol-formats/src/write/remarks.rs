//! Writes a pattern's "remarks": its name, its author and its comments.
//!
//! A remark can be any text, and no reader may mistake a part of it for cells or for a header. So
//! every line that is written starts with a prefix, such as `#C`, and holds no line break.

use std::io::{self, Write};

use super::output::BufferedOutput;
use crate::PatternFile;

/// The most bytes of a remark that go on one line. Golly, the most widely used Life program, splits
/// a line after 10,000 bytes in macrocell, and after 20,000 in other formats. This limit keeps a
/// line shorter than both, even with its prefix.
const MAX_REMARK_BYTES_PER_LINE: usize = 8000;

/// What a format writes at the start of each kind of remark.
pub(super) struct RemarkPrefixes {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

/// The prefixes of RLE, which macrocell uses too.
pub(super) const RLE_PREFIXES: RemarkPrefixes = RemarkPrefixes {
    name: "#N",
    author: "#O",
    comment: "#C",
};

pub(super) fn write_remarks(
    file: &PatternFile,
    prefixes: &RemarkPrefixes,
    out: &mut BufferedOutput<'_>,
) -> io::Result<()> {
    if let Some(name) = &file.name {
        write_wrapped(prefixes.name, name, prefixes, out)?;
    }
    if let Some(author) = &file.author {
        write_wrapped(prefixes.author, author, prefixes, out)?;
    }
    for comment in &file.comments {
        for line in comment.split(is_line_break) {
            let prefix = comment_prefix(line, prefixes);
            write_wrapped(&prefix, line, prefixes, out)?;
        }
    }
    Ok(())
}

/// The prefix for one line of a comment.
///
/// Some formats write the name as a comment with a label, as in `#D Name: Glider`. A real comment
/// that starts with such a label is indented by a space, so that it is read back as a comment.
fn comment_prefix(line: &str, prefixes: &RemarkPrefixes) -> String {
    // A prefix with a label ends in a colon, as `#D Name:` does and `#N` does not.
    let format_uses_labels = prefixes.name.ends_with(':');
    let starts_with_label = ["name:", "author:"].iter().any(|label| {
        line.get(..label.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(label))
    });
    if format_uses_labels && starts_with_label {
        // This space is the indent. `write_line` adds the usual space too, which makes two.
        format!("{} ", prefixes.comment)
    } else {
        prefixes.comment.to_owned()
    }
}

/// Writes `text` after `first_prefix`. If the text is too long for one line, the rest is written
/// as comments.
fn write_wrapped(
    first_prefix: &str,
    text: &str,
    prefixes: &RemarkPrefixes,
    out: &mut BufferedOutput<'_>,
) -> io::Result<()> {
    let mut prefix = first_prefix.to_owned();
    let mut remaining = text;
    while remaining.len() > MAX_REMARK_BYTES_PER_LINE {
        let (line, rest) = split_first_line(remaining);
        write_line(&prefix, line, out)?;
        prefix = comment_prefix(rest, prefixes);
        remaining = rest;
    }
    write_line(&prefix, remaining, out)
}

/// Splits a long text into as much as fits on a line, and the rest. It splits at a space if there
/// is one, and drops that space.
fn split_first_line(text: &str) -> (&str, &str) {
    let max_length = text.floor_char_boundary(MAX_REMARK_BYTES_PER_LINE);
    match text[..max_length].rfind(' ') {
        Some(space) => (&text[..space], &text[space + 1..]),
        None => text.split_at(max_length),
    }
}

/// Writes one line. Line breaks and control characters become spaces, but tabs are kept.
fn write_line(prefix: &str, text: &str, out: &mut BufferedOutput<'_>) -> io::Result<()> {
    let is_forbidden = |c: char| is_line_break(c) || (c.is_control() && c != '\t');
    let text = text.replace(is_forbidden, " ");
    let line = format!("{prefix} {text}");
    writeln!(out, "{}", line.trim_end())
}

/// Whether a character ends a line. This includes Unicode's "next line", "line separator" and
/// "paragraph separator".
fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
