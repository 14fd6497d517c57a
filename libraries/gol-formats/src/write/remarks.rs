//! Writes a file's name, author and comments so that no reader can take them for anything else.

use std::io::{self, Write};

use super::shared::Out;
use crate::PatternFile;

/// In bytes. Golly takes what is past 10,000 on a macrocell line, or 20,000 on any other, for the
/// next line.
const LONGEST_REMARK: usize = 8000;

/// Writes each line after its mark. What does not fit on a line goes on as a comment.
pub(super) fn write_remarks(
    file: &PatternFile,
    [name, author, comment]: [&str; 3],
    out: &mut Out<'_>,
) -> io::Result<()> {
    let is_line_end = |symbol| matches!(symbol, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut write = |mark: &str, text: &str| {
        wrapped(text)
            .zip([mark].into_iter().chain(std::iter::repeat(comment)))
            .try_for_each(|(line, mark)| {
                let line = line.replace(
                    |symbol: char| (symbol.is_control() && symbol != '\t') || is_line_end(symbol),
                    " ",
                );
                writeln!(out, "{}", format!("{mark} {line}").trim_end())
            })
    };
    if let Some(text) = &file.name {
        write(name, text)?;
    }
    if let Some(text) = &file.author {
        write(author, text)?;
    }
    file.comments
        .iter()
        .flat_map(|text| text.split(is_line_end))
        .try_for_each(|text| {
            // Where the name is a comment with a label, a comment that has such a label is
            // indented.
            let has_a_label = ["name:", "author:"]
                .iter()
                .any(|label| text.to_ascii_lowercase().starts_with(label));
            write(
                &if has_a_label && name.ends_with(':') {
                    format!("{comment} ")
                } else {
                    comment.into()
                },
                text,
            )
        })
}

/// Pieces of at most [`LONGEST_REMARK`] bytes, cut at blanks where there are any.
fn wrapped(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        if text.len() <= LONGEST_REMARK {
            return Some(text);
        }
        let longest = text.floor_char_boundary(LONGEST_REMARK);
        let (end, gap) = text[..longest]
            .rfind(' ')
            .map_or((longest, 0), |blank| (blank, 1));
        rest = Some(&text[end + gap..]);
        Some(&text[..end])
    })
}
