//! Finds the sections of a rule file.
//!
//! A section starts at a *heading*, which is a line that begins with `@`, and runs up to the next
//! heading. The section that defines the rule is a `@TABLE` or a `@TREE`. Golly's older `.table`
//! and `.tree` files hold only that section, with no heading at all.

use super::lines::{Line, lines};

/// Some editors put this at the start of a file, where it would hide the `@` of the first heading.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The two ways in which a file can define a rule.
#[derive(Clone, Copy)]
pub(super) enum DefinitionKind {
    Table,
    Tree,
}

impl DefinitionKind {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Table => "@TABLE",
            Self::Tree => "@TREE",
        }
    }
}

/// The section of a file that defines its rule.
#[derive(Clone, Copy)]
pub(super) struct DefinitionSection {
    pub(super) kind: DefinitionKind,
    /// The line number of the heading, or `None` in an older file that has no headings.
    pub(super) heading_line_number: Option<usize>,
}

/// Finds the first table or tree in a file. A file with no headings is assumed to be a table or a
/// tree.
pub(super) fn find_definition(text: &str) -> Option<DefinitionSection> {
    if headings(text).next().is_none() {
        return Some(DefinitionSection {
            kind: kind_of_file_without_headings(text),
            heading_line_number: None,
        });
    }
    for heading in headings(text) {
        for kind in [DefinitionKind::Table, DefinitionKind::Tree] {
            if heading.text.eq_ignore_ascii_case(kind.heading()) {
                return Some(DefinitionSection {
                    kind,
                    heading_line_number: Some(heading.line_number),
                });
            }
        }
    }
    None
}

/// A tree starts with settings such as `num_states`, and a table with others such as `n_states`.
fn kind_of_file_without_headings(text: &str) -> DefinitionKind {
    match lines(text).next() {
        Some(first_line) if first_line.text.starts_with("num_") => DefinitionKind::Tree,
        _ => DefinitionKind::Table,
    }
}

/// Finds the first line that sets a number of states, as every table and every tree does.
pub(super) fn find_state_count_setting(text: &str) -> Option<Line<'_>> {
    lines(text).find(|line| {
        line.value_of_setting("n_states").is_some() || line.value_of_setting("num_states").is_some()
    })
}

pub(super) fn headings(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(is_heading)
}

/// The lines that come after the line with this number, up to the next heading.
pub(super) fn section_after(text: &str, line_number: usize) -> impl Iterator<Item = Line<'_>> {
    lines(text)
        .skip_while(move |line| line.line_number <= line_number)
        .take_while(|line| !is_heading(line))
}

fn is_heading(line: &Line<'_>) -> bool {
    line.text.starts_with('@')
}

/// The part of a text that belongs to its first rule, without any byte order mark. The `@RULE`
/// headings that come before every other heading belong to the first rule. Any later `@RULE`
/// heading starts a second rule.
pub(super) fn first_rule(text: &str) -> &str {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let is_rule_heading = |heading: &Line<'_>| heading.text.starts_with("@RULE");
    let mut later_headings = headings(text).skip_while(is_rule_heading);
    let Some(second_rule_heading) = later_headings.find(is_rule_heading) else {
        return text;
    };
    let line_count = second_rule_heading.line_number - 1;
    let byte_count: usize = text
        .split_inclusive('\n')
        .take(line_count)
        .map(str::len)
        .sum();
    &text[..byte_count]
}
