//! Extracts the rule files that are embedded in a pattern's own text, above the pattern or below
//! it.
//!
//! A *rule file* is Golly's way to define a rule. It starts with a heading and some free text, and
//! then has *sections*, each under a heading of its own:
//!
//! ```text
//! x = 1, y = 1, rule = Mine
//! o!
//! @RULE Mine
//! Any description.
//! @TABLE
//! n_states:2
//! ...
//! ```
//!
//! In a macrocell file each line of the rule file is a comment, which starts with
//! [`RULE_LINE_MARK`]. An *offset* counts bytes from the start of the pattern's text.

use gol_core::{Control, Rule};
use memchr::memmem;

use crate::FileError;
use crate::embedding::{END_MARK, RULE_LINE_MARK};
use crate::read::text::Text;
use crate::read::{input, looks};

const RULE_HEADING: &str = "@RULE";

/// A text with more rule files than this is refused, to limit the work of extracting and searching.
const MAX_RULE_FILES: usize = 256;

pub(in crate::read) struct EmbeddedRuleFile {
    /// The name that follows `@RULE`.
    pub(super) name: String,
    pub(super) text: String,
    /// The number of lines of the pattern's text that come before the rule file.
    pub(super) lines_above: usize,
    /// Where the rule file starts.
    pub(in crate::read) offset: usize,
}

impl EmbeddedRuleFile {
    /// The rule file that `rule` was made from, if any. It is treated as if it were embedded at the
    /// start of a text.
    pub(in crate::read) fn from_rule(rule: &Rule) -> Option<Self> {
        Some(Self {
            name: rule.to_string(),
            text: rule.rule_file()?.into(),
            lines_above: 0,
            offset: 0,
        })
    }
}

/// A text, divided into its rule files and everything else.
pub(in crate::read) struct Extracted {
    pub(in crate::read) rule_files: Vec<EmbeddedRuleFile>,
    /// A copy of the text with spaces in place of the rule files, so that all offsets and line
    /// numbers stay the same. It is `None` if there are no rule files.
    pub(in crate::read) remaining_text: Option<String>,
}

impl Extracted {
    /// The memory that `remaining_text` and `rule_files` take. The rule files are assumed to be as
    /// long as the whole text.
    pub(in crate::read) fn estimated_bytes(&self) -> u64 {
        match &self.remaining_text {
            Some(text) => 2 * text.len() as u64,
            None => 0,
        }
    }
}

/// The heading of an embedded rule file.
struct Heading<'a> {
    name: Text<'a>,
    /// Where the rule file starts: at `@RULE`, or at the comment mark before it.
    start_offset: usize,
    /// Whether each line of the rule file starts with [`RULE_LINE_MARK`].
    is_in_comments: bool,
}

pub(in crate::read) fn extract_rule_files(
    whole_text: Text<'_>,
    control: &Control,
) -> Result<Extracted, FileError> {
    let mut rule_files = Vec::new();
    let mut remaining_text = String::new();
    let mut previous_end = 0;
    for keyword_offset in memmem::find_iter(whole_text.as_bytes(), RULE_HEADING) {
        let Some(heading) = heading_at(whole_text, keyword_offset) else {
            continue;
        };
        let is_within_previous_file = heading.start_offset < previous_end;
        if is_within_previous_file {
            continue;
        }
        if rule_files.len() == MAX_RULE_FILES {
            let cause = "the file holds more than 256 rules, which is the limit";
            return Err(FileError::too_large(cause).at_offset(heading.start_offset));
        }
        // The rule files and the remaining text may each be as long as the whole text.
        control.check_memory(2 * whole_text.len())?;

        let source = heading.rule_file_in(whole_text);
        rule_files.push(EmbeddedRuleFile {
            name: heading.name.as_str().into(),
            text: copy_rule_file(source, heading.is_in_comments)?,
            lines_above: whole_text.line_number(source.offset) - 1,
            offset: source.offset,
        });
        remaining_text += &whole_text[previous_end..source.offset];
        append_as_spaces(&mut remaining_text, source);
        previous_end = source.end_offset();
    }
    let remaining_text = if rule_files.is_empty() {
        None
    } else {
        Some(remaining_text + &whole_text[previous_end..])
    };
    Ok(Extracted {
        rule_files,
        remaining_text,
    })
}

/// Reads the keyword `@RULE` at an offset. It is a heading only if a name follows, and it starts
/// its line, perhaps after a comment mark.
fn heading_at(whole_text: Text<'_>, keyword_offset: usize) -> Option<Heading<'_>> {
    let before_keyword = whole_text[..keyword_offset].trim_end_matches(' ');
    let before_mark = before_keyword.strip_suffix(RULE_LINE_MARK);
    let start_offset = match before_mark {
        Some(before_mark) => before_mark.len(),
        None => keyword_offset,
    };
    if !whole_text.is_start_of_line(start_offset) {
        return None;
    }
    let after_keyword = whole_text.starting_at(keyword_offset + RULE_HEADING.len());
    Some(Heading {
        name: after_keyword.first_line().first_word()?,
        start_offset,
        is_in_comments: before_mark.is_some(),
    })
}

impl Heading<'_> {
    /// The part of the text from this heading to the end of its rule file.
    fn rule_file_in<'a>(&self, whole_text: Text<'a>) -> Text<'a> {
        let text = whole_text.starting_at(self.start_offset);
        let end = if self.is_in_comments {
            end_of_rule_comments(text)
        } else if let Some(end_mark) = find_end_mark(text) {
            end_mark
        } else {
            guess_end_of_rule_file(text)
        };
        text.up_to(end)
    }
}

/// Copies a rule file, without the indentation and comment marks of its lines.
fn copy_rule_file(source: Text<'_>, is_in_comments: bool) -> Result<String, FileError> {
    let mut text = String::new();
    for mut line in source.lines() {
        if is_in_comments && line.starts_with(RULE_LINE_MARK) {
            line = line.skip(RULE_LINE_MARK.len());
        }
        text.push_str(line.trim_start());
        text.push('\n');
    }
    input::check_rule_file_size(text.len() as u64)
        .map_err(|error| error.at_offset(source.offset))?;
    Ok(text)
}

/// Appends a space for each byte of `source`, but keeps its line ends.
fn append_as_spaces(destination: &mut String, source: Text<'_>) {
    let blanked = source
        .bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    destination.extend(blanked);
}

/// The offset at which the lines that start with [`RULE_LINE_MARK`] end.
fn end_of_rule_comments(text: Text<'_>) -> usize {
    let comments = text
        .lines()
        .take_while(|line| line.starts_with(RULE_LINE_MARK));
    match comments.last() {
        Some(last_line) => last_line.end_offset(),
        None => text.offset,
    }
}

/// The offset of the [`END_MARK`] line, which gol writes after a rule file. Returns `None` if there
/// is no such line before the next rule file.
fn find_end_mark(text: Text<'_>) -> Option<usize> {
    for line in text.lines().skip(1) {
        if line.starts_with(RULE_HEADING) {
            return None;
        }
        if line.starts_with(END_MARK) {
            return Some(line.offset);
        }
    }
    None
}

/// The offset at which a rule file with no end mark seems to end.
///
/// A rule file ends where the next one starts. Once its sections have begun, it also ends at a tag
/// that closes a block of code, such as `[/code]`, or where a pattern starts. Those signs are
/// ignored in the free text before the sections, which may quote anything.
fn guess_end_of_rule_file(text: Text<'_>) -> usize {
    let mut is_in_sections = false;
    // This is the start of the latest group of lines such as `#N` and `#C`. If a pattern comes
    // next, they belong to that pattern.
    let mut pattern_comments_start = None;
    for line in text.lines().skip(1) {
        if line.starts_with(RULE_HEADING) {
            return line.offset;
        }
        if !is_in_sections {
            is_in_sections = line.starts_with('@');
            continue;
        }
        if let Some(tag_index) = find_closing_tag(line) {
            return line.offset + tag_index;
        }
        let is_first_line_of_a_format = looks::format_with_first_line(line).is_some();
        // A header may start anywhere in the line, and may continue on later lines of `text`.
        let rle_header_offset = looks::find_rle_header(text, line);
        let starts_with_rle_header = rle_header_offset == Some(line.offset);
        if is_first_line_of_a_format || starts_with_rle_header {
            return pattern_comments_start.unwrap_or(line.offset);
        }
        if line.starts_with_any(&["#C", "#N", "#O", "#R", "#P", "#G"]) {
            pattern_comments_start.get_or_insert(line.offset);
        } else if !line.is_empty() {
            pattern_comments_start = None;
        }
    }
    text.end_offset()
}

/// The index in a line of the Markdown fence, forum tag or HTML tag that closes a block of code. A
/// tag does not count after the start of a comment or of a string.
fn find_closing_tag(line: Text<'_>) -> Option<usize> {
    let tags = ["```", "[/", "</"];
    let index = tags.iter().filter_map(|tag| line.find(tag)).min()?;
    let is_in_comment_or_string = line[..index].contains(['#', '"']);
    if is_in_comment_or_string {
        None
    } else {
        Some(index)
    }
}
