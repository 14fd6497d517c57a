//! Rule files that were pasted into a pattern's file, below the pattern or above it.

use gol_core::Control;

use super::require_short;
use crate::FileError;
use crate::read::looks;
use crate::read::text::Text;

/// No file holds more rules than this.
const MOST_RULES: usize = 256;

pub(in crate::read) struct Pasted {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) lines_above: usize,
    pub(in crate::read) offset: usize,
}

/// The rules, and if there are any, the text with blanks in their place.
pub(in crate::read) fn take_out(
    whole: Text<'_>,
    control: &Control,
) -> Result<(Vec<Pasted>, Option<String>), FileError> {
    let (mut rules, mut rest, mut done) = (Vec::new(), String::new(), 0);
    for start in memchr::memmem::find_iter(whole.as_bytes(), "@RULE") {
        let before = whole[..start].trim_end_matches([' ', '\t', '>']);
        let starts_a_line = before.is_empty() || before.ends_with(['\n', ']']);
        let heading = whole.skip(start + "@RULE".len()).split_line().0;
        let Some(name) = heading.words().next().filter(|_| starts_a_line && start >= done) else { continue };
        if rules.len() == MOST_RULES {
            return Err(FileError::too_large("the file holds more than 256 rules, which is the limit").at(start));
        }
        let rule = whole.slice(start..end_of_rule(whole.skip(start)));
        require_short(rule.len() as u64).map_err(|error| error.at(start))?;
        control.check_memory(2 * whole.len())?;
        let text = rule.lines().fold(String::new(), |text, line| text + &line + "\n");
        rules.push(Pasted {
            name: name.as_str().into(),
            text,
            lines_above: whole.line_number(start) - 1,
            offset: start,
        });
        rest += &whole[done..start];
        rest.extend(rule.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        done = rule.end();
    }
    let rest = (!rules.is_empty()).then(|| rest + &whole[done..]);
    Ok((rules, rest))
}

/// A rule runs to the next one. Once its sections have begun, it also ends with its block of code, or where a pattern
/// starts. Before that is free text, which may quote anything.
fn end_of_rule(text: Text<'_>) -> usize {
    let (mut has_sections, mut first_mark) = (false, None);
    for line in text.lines().skip(1) {
        let tag = ["```", "[/", "</"].iter().filter_map(|tag| line.find(tag)).min();
        if line.starts_with("@RULE") {
            return line.offset;
        } else if !has_sections {
            has_sections = line.starts_with('@');
        } else if let Some(tag) = tag.filter(|&tag| !line[..tag].contains(['#', '"'])) {
            return line.offset + tag;
        } else if looks::signature(line).is_some() || looks::header_in(text, line) == Some(line.offset) {
            return first_mark.unwrap_or(line.offset);
        } else if !line.is_empty() {
            // The marked lines just above a header are the pattern's.
            let is_marked = ["#C", "#N", "#O", "#R", "#P", "#G"].iter().any(|mark| line.starts_with(mark));
            first_mark = first_mark.or(Some(line.offset)).filter(|_| is_marked);
        }
    }
    text.end()
}
