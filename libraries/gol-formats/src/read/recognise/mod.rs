//! Finds the pattern in a text, among whatever was pasted with it, and names its format. Nothing is
//! parsed here.
//!
//! The text is first cut into *passages*, at the tags that mark code in a forum post or on a web
//! page. A pattern lies within one passage. The parts of a [`FoundPattern`] are these:
//!
//! ```text
//! Look at this! [code]     before_passage
//! A glider                 above
//! #Life 1.05               pattern
//! .*.                      pattern
//! ..*                      pattern
//! ***                      pattern
//! It moves diagonally.     below
//! [/code] Any ideas?       after_passage
//! ```
//!
//! An *offset* counts bytes from the start of the whole text.

mod appearance;
mod detectors;
mod other_symbols;
mod passages;
mod pattern_start;

use super::looks;
use super::symbols::{Symbols, USUAL_PICTURE_SYMBOLS};
use super::text::Text;
use crate::{FileError, Format};
use passages::passages;
use pattern_start::PatternStart;

/// A text, divided around the pattern in it.
pub(super) struct FoundPattern<'a> {
    pub(super) format: Format,
    /// The characters for alive and dead cells, if the format is plaintext.
    pub(super) symbols: Symbols,
    /// The text before the pattern's passage.
    pub(super) before_passage: Text<'a>,
    /// The part of the passage above the pattern: comments, and perhaps a title.
    pub(super) above: Text<'a>,
    /// The pattern, from its first line to its last. For an RLE or an apgcode it is all the rest of
    /// the passage, since only parsing shows where those end.
    pub(super) pattern: Text<'a>,
    /// The part of the passage below the pattern: comments, and perhaps discussion.
    pub(super) below: Text<'a>,
    /// The text after the pattern's passage.
    pub(super) after_passage: Text<'a>,
}

impl<'a> FoundPattern<'a> {
    fn new(whole_text: Text<'a>, passage: Text<'a>, start: PatternStart) -> Self {
        let (above, rest) = passage.split_at_offset(start.offset);
        let (pattern, below) = rest.split_at_offset(end_of_pattern(rest, start));
        Self {
            format: start.format,
            symbols: start.symbols,
            before_passage: whole_text.up_to(passage.offset),
            above,
            pattern,
            below,
            after_passage: whole_text.starting_at(passage.end_offset()),
        }
    }

    /// Each line of the pattern's passage, trimmed.
    pub(super) fn passage_lines(&self) -> impl Iterator<Item = Text<'a>> {
        [self.above, self.pattern, self.below]
            .into_iter()
            .flat_map(Text::lines)
    }

    /// Whether nothing at all follows an offset, not even a line end. If that is true of a line of
    /// cells, the file may have been cut short.
    pub(super) fn is_end_of_file(&self, offset: usize) -> bool {
        offset == self.after_passage.end_offset()
    }
}

/// Finds a pattern. A *detector* is a function that looks for the start of a pattern. The most
/// reliable detector is tried first, on every passage, and then the next most reliable.
pub(super) fn recognise(whole_text: Text<'_>) -> Result<FoundPattern<'_>, FileError> {
    if whole_text.is_blank() {
        return Err(FileError::invalid("the file is empty"));
    }
    let detectors = if is_web_page(whole_text) {
        detectors::FOR_WEB_PAGES
    } else {
        detectors::ALL
    };
    for detect in detectors {
        for passage in passages(whole_text) {
            if let Some(start) = detect(passage)
                && !is_false_match(passage, start)
            {
                return Ok(FoundPattern::new(whole_text, passage, start));
            }
        }
    }
    Err(no_pattern_error(whole_text))
}

fn is_web_page(text: Text<'_>) -> bool {
    let first_tags = ["<!doctype", "<html", "<head", "<body", "<?xml"];
    text.trimmed().starts_with_any_ignore_case(&first_tags)
}

/// Whether what seems to be a pattern is really part of a program or of a rule file.
fn is_false_match(passage: Text<'_>, start: PatternStart) -> bool {
    let above = passage.up_to(start.offset);
    if is_inside_a_program(above) {
        return true;
    }
    // A rule file's table of numbers can look like other formats. An RLE below a rule file is a
    // real pattern, which uses that rule.
    start.format != Format::Rle && above.lines().any(looks::is_rule_file_heading)
}

/// Whether a pattern is inside a program, judging by the text `above` it. A post that merely quotes
/// some code does not count.
fn is_inside_a_program(above: Text<'_>) -> bool {
    let first_line = above.lines().find(|&line| may_be_code(line));
    if first_line.is_some_and(looks::is_program_line) {
        return true;
    }
    let last_line = above.lines_from_the_end().find(|&line| may_be_code(line));
    let is_pattern_in_a_string = last_line.is_some_and(opens_a_string);
    is_pattern_in_a_string && above.lines().any(looks::is_program_line)
}

/// Whether a line is neither empty nor a comment in Python, Perl or Lua.
fn may_be_code(line: Text<'_>) -> bool {
    !line.is_empty() && !line.starts_with_any(&["#", "--"])
}

/// Whether a line opens a string of several lines, as `"""` does in Python, `[[` in Lua and `<<` in
/// Perl.
fn opens_a_string(line: Text<'_>) -> bool {
    line.ends_with(['"', '\'', '[']) || line.contains("<<")
}

/// The offset at which a pattern ends, given the `text` from the pattern's start onwards.
///
/// The pattern ends with the last line that looks like the format's data. So it may include lines
/// that are not data, which the parser will refuse.
fn end_of_pattern(text: Text<'_>, start: PatternStart) -> usize {
    let symbols = start.symbols;
    let mut lines = text.lines_from_the_end();
    let last_line = match start.format {
        Format::Rle | Format::Apgcode => return text.end_offset(),
        Format::Plaintext => lines.find(|&line| !symbols.is_comment(line) && symbols.is_row(line)),
        Format::Life105 | Format::Life106 => lines.find(|&line| is_life_data(line)),
        Format::MCell => lines.find(|&line| is_mcell_data(line)),
        Format::Macrocell => lines.find(|&line| looks::is_macrocell_node(line)),
    };
    last_line.unwrap_or(text).end_offset()
}

/// Whether a line is a row of Life 1.05 or a cell of Life 1.06.
fn is_life_data(line: Text<'_>) -> bool {
    !looks::is_comment(line)
        && (looks::is_mostly_numbers(line) || line.is_mostly(USUAL_PICTURE_SYMBOLS))
}

/// Whether a line is MCell's cells, such as `#L .A$..A$3A`, or is the wrapped remainder of such a
/// line.
fn is_mcell_data(line: Text<'_>) -> bool {
    line.starts_with_ignore_case("#L") || line.consists_of("0123456789.A$")
}

/// The error for a text with no pattern. It says what the text seems to be instead.
fn no_pattern_error(text: Text<'_>) -> FileError {
    if is_web_page(text) {
        return FileError::invalid(
            "this is a web page, not a pattern. The download may have failed: \
             fetch the raw file, or paste the RLE",
        );
    }
    if let Some(line) = text.lines().find(|&line| looks::is_program_line(line)) {
        return line
            .error("this is a script, not a pattern. Run it in Golly, and save what it makes");
    }
    let Some(line) = text
        .non_empty_lines()
        .find(|&line| !looks::is_comment(line))
    else {
        return text.error("the file holds comments, but no pattern");
    };
    if looks::is_rule_file_heading(line) {
        return line.error("this is a rule table, not a pattern");
    }
    // The census Catagolue gives such names to objects that grow, or are too large to spell out.
    let is_apgcode_without_cells =
        line.starts_with_any(&["yl", "zz_", "ov_"]) && line.contains('_');
    if is_apgcode_without_cells {
        return line.error(
            "this apgcode holds a hash, not cells: \
             only those that start with xs, xp or xq can be read",
        );
    }
    line.error(
        "no pattern was found. The formats that can be read are RLE, plaintext, \
         Life 1.05 and 1.06, macrocell, MCell and apgcodes",
    )
}
