//! Finds a pattern by what its lines look like. This is for text with no line that names its
//! format.
//!
//! | Format    | Example of a line | What it is                                      |
//! |-----------|-------------------|-------------------------------------------------|
//! | RLE       | `b2o$2o$bo!`      | *runs* of cells, in which `$` ends a row        |
//! | plaintext | `.O.`             | a row of a *picture*, under any `!` comments    |
//! | Life 1.05 | `.*.`             | a row of a picture, under a position `#P -1 -1` |
//! | Life 1.06 | `0 -1`            | the coordinates of a cell                       |
//! | apgcode   | `xq4_153`         | Catagolue's name for an object                  |
//!
//! A *passage* is a part of a text between forum or HTML tags, and an *offset* counts bytes from
//! the start of the whole text.

use super::pattern_start::PatternStart;
use crate::Format;
use crate::read::looks::{self, RUN_SYMBOLS};
use crate::read::symbols::{Symbols, USUAL_PICTURE_SYMBOLS};
use crate::read::text::Text;

/// Only this many lines of a paragraph are looked at, so that a huge one is judged quickly.
const MAX_SAMPLE_LINES: usize = 40;
/// Only this many characters of each line of runs are looked at, so that a huge line is not copied.
const MAX_SAMPLE_CHARACTERS_PER_LINE: usize = 200;

/// What has been seen above the current line.
#[derive(Default)]
struct LinesAbove {
    /// The offset just below the last `!` comment, unless prose has followed that comment.
    end_of_plaintext_comments: Option<usize>,
    /// The offset of the first `#P` line, which starts a block of Life 1.05.
    first_block_offset: Option<usize>,
    /// Whether any line was neither a comment nor part of a pattern.
    has_prose: bool,
}

impl LinesAbove {
    fn ends_with_plaintext_comments(&self) -> bool {
        self.end_of_plaintext_comments.is_some()
    }
}

/// Finds the first line of a passage that looks like the start of a pattern.
pub(super) fn by_appearance(passage: Text<'_>) -> Option<PatternStart> {
    let mut above = LinesAbove::default();
    for line in passage.non_empty_lines() {
        let rest = passage.starting_at(line.offset);
        if line.starts_with('!') {
            above.end_of_plaintext_comments = Some(rest.after_first_line().offset);
        } else if line.starts_with('#') {
            if is_block_position(line) {
                above.first_block_offset.get_or_insert(line.offset);
            }
        } else if let Some(format) = format_of_paragraph(rest, &above) {
            return Some(match format {
                Format::Plaintext => start_of_picture(passage, line, &above),
                Format::Rle => PatternStart::new(format, start_of_rle(passage, line)),
                _ => PatternStart::new(format, line.offset),
            });
        } else if let Some(runs) = runs_at_end_of(line) {
            return Some(PatternStart::new(Format::Rle, runs.offset));
        } else {
            above.has_prose = true;
            // A dblife file has its command between its comments and its picture.
            if !looks::is_dblife_command(line) {
                above.end_of_plaintext_comments = None;
            }
        }
    }
    None
}

/// Whether a line is like `#P -1 -1`, and not a comment such as `#Period 4`.
fn is_block_position(line: Text<'_>) -> bool {
    let Some(position) = line.strip_prefix_ignore_case("#P") else {
        return false;
    };
    position.starts_with(' ') || looks::is_coordinate_pair(position)
}

/// The last word of a line, if that is certainly runs, as in `Try this: 2o$2o!`.
fn runs_at_end_of(line: Text<'_>) -> Option<Text<'_>> {
    let word = line.words().last()?;
    looks::is_certainly_runs(word).then_some(word)
}

fn start_of_picture(passage: Text<'_>, first_row: Text<'_>, above: &LinesAbove) -> PatternStart {
    if let Some(offset) = above.first_block_offset {
        return PatternStart::new(Format::Life105, offset);
    }
    // Empty lines below the comments may be dead cells, and so may the first row's indentation. So
    // the picture includes them.
    let offset = match above.end_of_plaintext_comments {
        Some(offset) => offset,
        None => passage.line_start_offset(first_row.offset),
    };
    PatternStart::new(Format::Plaintext, offset)
}

/// The offset at which an RLE starts, given the first line that has its runs.
fn start_of_rle(passage: Text<'_>, line: Text<'_>) -> usize {
    // The header may have been joined to a comment on the previous line.
    if let Some(previous_line) = passage.up_to(line.offset).last_non_empty_line()
        && let Some(header_offset) = looks::find_rle_header(passage, previous_line)
    {
        return header_offset;
    }
    let starts_with_prose = line
        .first_word()
        .is_some_and(|word| !word.is_mostly(RUN_SYMBOLS));
    if starts_with_prose && let Some(runs) = runs_at_end_of(line) {
        return runs.offset;
    }
    line.offset
}

/// The first lines of a text, up to an empty line.
fn paragraph(text: Text<'_>) -> impl Iterator<Item = Text<'_>> + Clone {
    text.lines()
        .take(MAX_SAMPLE_LINES)
        .take_while(|line| !line.is_empty())
}

/// The format of the first paragraph of `text`, or `None` if the paragraph is prose. Every picture
/// is reported as plaintext, even one in Life 1.05.
fn format_of_paragraph(text: Text<'_>, above: &LinesAbove) -> Option<Format> {
    let first_line = text.first_line().trimmed();
    // A name such as `Bob` could pass for runs.
    if looks::is_a_name(first_line) && !first_line.consists_of(USUAL_PICTURE_SYMBOLS) {
        None
    } else if looks::is_apgcode(first_line) {
        Some(Format::Apgcode)
    } else if paragraph(text).all(looks::is_coordinate_pair) {
        Some(Format::Life106)
    } else if looks::is_probably_runs(first_line) && starts_with_runs(text, above) {
        Some(Format::Rle)
    } else if starts_with_picture(text, above) {
        Some(Format::Plaintext)
    } else {
        None
    }
}

/// Whether the first paragraph is runs, and not a picture. A line such as `ooo` could be either.
fn starts_with_runs(text: Text<'_>, above: &LinesAbove) -> bool {
    let sample = sample_of_runs(text);
    let sample = Text::new(&sample);
    let has_alive_cell = sample.contains(['o', 'O', 'A']);
    if !has_alive_cell {
        return false;
    }
    if sample.contains('$') {
        return true;
    }
    // With no `$` the pattern is a single row. It must then have a sign of an RLE, and none of a
    // picture.
    let suggests_rle = sample.contains_digit() || sample.ends_with('!');
    let suggests_picture = above.ends_with_plaintext_comments() || sample.contains('.');
    suggests_rle && !suggests_picture && looks::is_probably_runs(sample)
}

/// Joins the starts of the lines of the first paragraph. The sample stops before a `!` comment, or
/// after the `!` that ends an RLE.
fn sample_of_runs(text: Text<'_>) -> String {
    let mut sample = String::new();
    for line in paragraph(text) {
        // A `!` alone on its line is the end of an RLE.
        let is_comment = line.starts_with('!') && line.len() > 1;
        if is_comment {
            break;
        }
        sample.extend(line.chars().take(MAX_SAMPLE_CHARACTERS_PER_LINE));
    }
    if let Some(end_mark) = sample.find('!') {
        sample.truncate(end_mark + 1);
    }
    sample
}

fn starts_with_picture(text: Text<'_>, above: &LinesAbove) -> bool {
    let first_line = text.first_line().trimmed();
    if above.ends_with_plaintext_comments() && Symbols::USUAL.is_row(first_line) {
        return true;
    }
    if !is_row(first_line) {
        return false;
    }
    // Prose has lines of stars and lines of dots too. So a single row needs an alive cell and a
    // dead one, two rows need an alive cell, and three rows are enough on their own.
    let mut rows = paragraph(text).take_while(|&line| is_row(line));
    let row_count = rows.clone().count();
    let has_alive_cell = rows.any(|row| row.contains(['O', 'o', '*']));
    let is_clearly_a_picture = match row_count {
        1 => has_alive_cell && first_line.contains('.'),
        2 => has_alive_cell,
        _ => true,
    };
    // Any rows will do if there is no prose above them or below them.
    is_clearly_a_picture || (!above.has_prose && text.non_empty_lines().all(is_row))
}

fn is_row(line: Text<'_>) -> bool {
    line.is_mostly(USUAL_PICTURE_SYMBOLS)
}
