//! Finds the pattern in a text, among whatever was pasted with it, and names its format.

use super::header::{self, RLE_SYMBOLS};
use super::text::{Text, is_margin};
use crate::{FileError, Format};

pub(super) const PICTURE_SYMBOLS: &str = ".Oo*";

pub(super) struct Found<'a> {
    pub(super) format: Format,
    /// Comments, and perhaps a title.
    pub(super) above: Text<'a>,
    /// From the pattern's first line on. Chatter may follow it.
    pub(super) pattern: Text<'a>,
}

/// Finds a format in a passage, and where its pattern starts.
type Test = fn(Text<'_>) -> Option<(Format, usize)>;

pub(super) fn recognise(text: &str) -> Result<Found<'_>, FileError> {
    let whole = Text::new(text);
    if whole.trimmed().is_empty() {
        return Err(FileError::invalid("the file is empty"));
    }
    // A line that only one format has decides. Failing that, the look of the lines does, but not on
    // a web page, where too much looks like something.
    let is_page =
        ["<!doctype", "<html", "<head", "<body", "<?xml"].iter().any(|start| whole.trimmed().after(start).is_some());
    let tests: &[Test] = if is_page { &[by_signature] } else { &[by_signature, by_look, by_header_in_comment] };
    for test in tests {
        for passage in passages(whole).flat_map(around_label) {
            if let Some((format, start)) = test(passage) {
                let (above, pattern) = passage.split_at_offset(start);
                return Ok(Found { format, above, pattern });
            }
        }
    }
    if is_page {
        return Err(FileError::invalid(
            "this is a web page, not a pattern. The download may have failed: fetch the raw file, or paste the RLE",
        ));
    }
    let first = whole.lines().find(|line| !line.is_empty() && !is_comment(*line));
    Err(first.unwrap_or(whole).error(match first {
        None => "the file holds comments, but no pattern",
        Some(line) if line.starts_with("@RULE") => "this is a rule table, not a pattern",
        Some(line) if ["yl", "zz_", "ov_"].iter().any(|start| line.starts_with(start)) && line.contains('_') => {
            "this apgcode holds a hash, not cells: only those that start with xs, xp or xq can be read"
        }
        Some(_) => {
            "no pattern was found. Understood are RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes"
        }
    }))
}

fn is_comment(line: Text<'_>) -> bool {
    line.starts_with(['#', '!'])
}

/// The stretches between forum tags, HTML tags for code, and Markdown's backticks.
fn passages(whole: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    let mut rest = Some(whole);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let (mut from, mut line) = (0, 0..0);
        while let Some(at) = memchr::memchr3(b'[', b'<', b'`', &text.as_bytes()[from..]).map(|at| from + at) {
            from = at + 1;
            let Some(length) = tag_length(text.skip(at)) else { continue };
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
    let labels = passage.lines().take(200).find_map(|line| line.after("Code:")?.trimmed().after("Select all"));
    let (before, after) = passage.split_at_offset(labels.map_or(passage.end(), |rest| rest.offset));
    [before, after].into_iter().filter(|part| !part.is_empty())
}

fn tag_length(text: Text<'_>) -> Option<usize> {
    if text.starts_with('`') {
        let ticks = text.len() - text.trim_start_matches('`').len();
        let label = text.skip(ticks).bytes().take(20).take_while(u8::is_ascii_alphanumeric).count();
        let is_label = ticks >= 3 && text.skip(ticks + label).starts_with('\n');
        return Some(ticks + if is_label { label } else { 0 });
    }
    let name = text.skip(1).after("/").unwrap_or(text.skip(1));
    let rest =
        ["code", "pre", "quote", "spoiler", "tt", "nowiki", "textarea"].iter().find_map(|tag| name.after(tag))?;
    let close = rest.bytes().take(200).position(|byte| matches!(byte, b']' | b'>' | b'\n'))?;
    let is_tag = rest.starts_with([']', '>', '=', ' ']) && rest.as_bytes()[close] != b'\n';
    is_tag.then_some(rest.offset + close + 1 - text.offset)
}

fn by_signature(passage: Text<'_>) -> Option<(Format, usize)> {
    for line in passage.lines() {
        let version = line.after("#Life").map(Text::trimmed).filter(|version| version.starts_with("1.0"));
        let format = match version {
            Some(version) if version.starts_with("1.06") => Format::Life106,
            Some(_) => Format::Life105,
            None if line.after("[M2]").is_some() => Format::Macrocell,
            None if line.after("#MCell").is_some() => Format::MCell,
            None if is_comment(line) => continue,
            None => match header::find(passage, line) {
                Some(start) => return Some((Format::Rle, start)),
                // A body with no header. Any header further down is another pattern's.
                None if line.contains('$') && line.contains(['o', 'A']) && line.is_mostly(RLE_SYMBOLS, 100) => {
                    return by_look(passage);
                }
                None => continue,
            },
        };
        return Some((format, line.offset));
    }
    None
}

/// When lines were joined, the header is inside a comment.
fn by_header_in_comment(passage: Text<'_>) -> Option<(Format, usize)> {
    let joined = passage.lines().filter(|line| line.starts_with('#') && line.contains('!'));
    header_among(joined, passage).map(|start| (Format::Rle, start))
}

fn header_among<'a>(mut lines: impl Iterator<Item = Text<'a>>, passage: Text<'_>) -> Option<usize> {
    lines.find_map(|line| header::find(passage, line))
}

/// Where a body starts within a line of prose.
fn runs_after_prose(line: Text<'_>) -> Option<usize> {
    let is_runs = |word: &Text<'_>| word.contains('$') && word.contains('o') && word.is_mostly(RLE_SYMBOLS, 100);
    line.words().last().filter(is_runs).map(|word| word.offset)
}

fn by_look(passage: Text<'_>) -> Option<(Format, usize)> {
    let (mut plaintext_from, mut first_block, mut has_title) = (None, None, false);
    for line in passage.lines().filter(|line| !line.is_empty()) {
        if line.starts_with('!') {
            plaintext_from = Some(passage.split_at_offset(line.offset).1.split_line().1.offset);
        } else if line.after("#P ").is_some() {
            first_block = first_block.or(Some(line.offset));
        } else if let Some(format) =
            look_of(passage.split_at_offset(line.offset).1, plaintext_from.is_some(), has_title)
        {
            let line_start = passage[..line.offset - passage.offset].rfind('\n').map_or(0, |end| end + 1);
            return Some(match (format, first_block) {
                (Format::Plaintext, Some(start)) => (Format::Life105, start),
                (Format::Plaintext, None) => (format, plaintext_from.unwrap_or(passage.offset + line_start)),
                (Format::Rle, _) => {
                    let above = passage.split_at_offset(line.offset).0.lines().filter(|line| !line.is_empty()).last();
                    let prose = line.words().next().is_some_and(|word| !word.is_mostly(RLE_SYMBOLS, 60));
                    let start = header_among(above.into_iter(), passage).or(runs_after_prose(line).filter(|_| prose));
                    (format, start.unwrap_or(line.offset))
                }
                _ => (format, line.offset),
            });
        } else if let Some(start) = runs_after_prose(line).filter(|_| !line.starts_with('#')) {
            return Some((Format::Rle, start));
        } else if !line.starts_with('#') {
            (has_title, plaintext_from) = (true, plaintext_from.filter(|_| line.ends_with("@!")));
        }
    }
    None
}

/// What the paragraph that starts here looks like.
fn look_of(rest: Text<'_>, under_comments: bool, under_title: bool) -> Option<Format> {
    let line = rest.split_line().0.trimmed();
    let paragraph = || rest.lines().take(40).take_while(|line| !line.is_empty());
    let is_pair = |line: Text<'_>| line.words().map(|word| word.parse::<i128>().is_ok()).eq([true; 2]);
    if line.starts_with('#') {
        None
    } else if ["xs", "xp", "xq"]
        .iter()
        .any(|start| line.after(start).is_some_and(|rest| rest.trim_start_by(|c| c.is_ascii_digit()).starts_with('_')))
    {
        Some(Format::Apgcode)
    } else if paragraph().all(is_pair) {
        Some(Format::Life106)
    } else if line.is_mostly(RLE_SYMBOLS, if line.contains('$') { 60 } else { 100 })
        && is_body(paragraph(), under_comments)
    {
        Some(Format::Rle)
    } else if under_comments && line.is_mostly(".Oo*0123456789", 60) && line.contains(['.', 'O', 'o', '*']) {
        Some(Format::Plaintext)
    } else {
        // Prose has rows of stars and of dots too, so among prose a picture needs both.
        let rows = || paragraph().take_while(|row| row.is_mostly(PICTURE_SYMBOLS, 60));
        let is_alone = !under_title && rest.lines().all(|row| row.is_empty() || row.is_mostly(PICTURE_SYMBOLS, 60));
        let has_both = rows().any(|row| row.contains(['O', 'o', '*'])) && (rows().count() > 1 || line.contains('.'));
        (line.is_mostly(PICTURE_SYMBOLS, 60) && (is_alone || has_both || rows().count() > 2))
            .then_some(Format::Plaintext)
    }
}

/// Whether lines with no header above them are the body of an RLE.
fn is_body<'a>(lines: impl Iterator<Item = Text<'a>>, under_comments: bool) -> bool {
    let mut body = String::new();
    for line in lines.take_while(|line| !line.starts_with('!') || line.len() == 1) {
        body.extend(line.chars().take(200));
    }
    let body = body.split_inclusive('!').next().unwrap_or_default();
    let (is_word, has_count) =
        (body.starts_with('B') && body.contains('o'), body.contains(|c: char| c.is_ascii_digit()));
    let is_run = !under_comments && !is_word && !body.contains('.') && (has_count || body.ends_with('!'));
    body.contains(['o', 'O', 'A']) && (body.contains('$') || (is_run && Text::new(body).is_mostly(RLE_SYMBOLS, 100)))
}
