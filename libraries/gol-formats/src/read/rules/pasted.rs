//! Rule files that were pasted into a pattern's file, below the pattern or above it.

use gol_core::{Control, Rule};

use crate::FileError;
use crate::embedding::{END_MARK, RULE_LINE_MARK};
use crate::read::decode::require_short;
use crate::read::looks;
use crate::read::text::Text;

/// No file holds more rules than this.
const MAX_RULES: usize = 256;

pub(in crate::read) struct Pasted {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) lines_above: usize,
    pub(in crate::read) offset: usize,
}

impl Pasted {
    /// The file of a rule that has one, as if it had been pasted.
    pub(in crate::read) fn of_rule(rule: &Rule) -> Option<Self> {
        Some(Self {
            name: rule.to_string(),
            text: rule.rule_file()?.into(),
            lines_above: 0,
            offset: 0,
        })
    }
}

/// The rules, and if there are any, the text with blanks in their place.
pub(in crate::read) fn take_out(
    whole: Text<'_>,
    control: &Control,
) -> Result<(Vec<Pasted>, Option<String>), FileError> {
    let mut rules = Vec::new();
    let mut rest = String::new();
    let mut done = 0;
    for heading in memchr::memmem::find_iter(whole.as_bytes(), "@RULE") {
        // In macrocell, each line of the rule is a comment.
        let before_mark = whole[..heading]
            .trim_end_matches(' ')
            .strip_suffix(RULE_LINE_MARK);
        let start = before_mark.map_or(heading, str::len);
        let name = whole
            .skip(heading + "@RULE".len())
            .split_line()
            .0
            .words()
            .next();
        let Some(name) = name.filter(|_| whole.is_start_of_line(start) && start >= done) else {
            continue;
        };
        if rules.len() == MAX_RULES {
            return Err(FileError::too_large(
                "the file holds more than 256 rules, which is the limit",
            )
            .at(start));
        }
        let end = if before_mark.is_some() {
            end_of_comments(whole.skip(start))
        } else {
            end_of_rule(whole.skip(start))
        };
        let rule = whole.slice(start..end);
        control.check_memory(2 * whole.len())?;
        let mut text = String::new();
        for line in rule.lines() {
            text += line
                .after(RULE_LINE_MARK)
                .filter(|_| before_mark.is_some())
                .unwrap_or(line)
                .trim_start();
            text.push('\n');
        }
        require_short(text.len() as u64).map_err(|error| error.at(start))?;
        rules.push(Pasted {
            name: name.as_str().into(),
            text,
            lines_above: whole.line_number(start) - 1,
            offset: start,
        });
        rest += &whole[done..start];
        rest.extend(
            rule.bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
        );
        done = rule.end();
    }
    let rest = (!rules.is_empty()).then(|| rest + &whole[done..]);
    Ok((rules, rest))
}

fn end_of_comments(text: Text<'_>) -> usize {
    text.lines()
        .take_while(|line| line.starts_with(RULE_LINE_MARK))
        .last()
        .map_or(text.offset, Text::end)
}

/// A rule that gol wrote runs to the mark of its end.
fn end_of_rule(text: Text<'_>) -> usize {
    let stop = text
        .lines()
        .skip(1)
        .find(|line| line.starts_with("@RULE") || line.starts_with(END_MARK));
    match stop {
        Some(line) if line.starts_with(END_MARK) => line.offset,
        _ => end_of_unmarked_rule(text),
    }
}

/// Any other runs to the next one. Once its sections have begun, it also ends with its block of
/// code, or where a pattern starts. Before that is free text, which may quote anything.
fn end_of_unmarked_rule(text: Text<'_>) -> usize {
    let mut has_sections = false;
    let mut first_mark = None;
    for line in text.lines().skip(1) {
        let tag = ["```", "[/", "</"]
            .iter()
            .filter_map(|tag| line.find(tag))
            .min();
        if line.starts_with("@RULE") {
            return line.offset;
        } else if !has_sections {
            has_sections = line.starts_with('@');
        } else if let Some(tag) = tag.filter(|&tag| !line[..tag].contains(['#', '"'])) {
            return line.offset + tag;
        } else if looks::signature(line).is_some()
            || looks::header_in(text, line) == Some(line.offset)
        {
            return first_mark.unwrap_or(line.offset);
        } else if !line.is_empty() {
            // The marked lines just above a header are the pattern's.
            let is_marked = ["#C", "#N", "#O", "#R", "#P", "#G"]
                .iter()
                .any(|mark| line.starts_with(mark));
            first_mark = first_mark.or(Some(line.offset)).filter(|_| is_marked);
        }
    }
    text.end()
}
