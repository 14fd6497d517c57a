//! The text of a rule file, and where it came from.
//!
//! Golly's `.rule` files are divided into *sections*, each under a heading such as `@TABLE` or
//! `@COLORS`. The older `.table` and `.tree` files have one definition and no headings.

use std::path::PathBuf;

use gol_core::{ParseRuleError, Rule};

use crate::FileError;

/// A rule file that has been read, but not parsed.
pub(super) struct RuleFile {
    pub(super) text: String,
    pub(super) origin: Origin,
}

pub(super) enum Origin {
    /// The rule file is part of the pattern's own text, below this many other lines.
    Embedded { lines_above: usize },
    /// The rule file has this path within the pattern's zip file.
    ZipMember(String),
    /// The rule file has this path on disk.
    Disk(PathBuf),
}

impl RuleFile {
    /// The path on disk, unless the rule file came with the pattern.
    pub(super) fn path(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::Disk(path) => Some(path.clone()),
            Origin::Embedded { .. } | Origin::ZipMember(_) => None,
        }
    }

    /// Whether the file has a table or a tree. A file with neither can only give colours.
    pub(super) fn defines_a_rule(&self) -> bool {
        Rule::file_has_definition(&self.text)
    }

    pub(super) fn has_sections(&self) -> bool {
        self.text.contains('@')
    }

    /// The `@COLORS` section with its heading, ready to be appended to another rule file.
    pub(super) fn colours_section(&self) -> Option<String> {
        let heading_index = self.text.lines().position(is_colours_heading)?;
        let mut section = String::from("\n@COLORS\n");
        for line in self.text.lines().skip(heading_index + 1) {
            let is_next_heading = line.trim_start().starts_with('@');
            if is_next_heading {
                break;
            }
            section.push_str(line);
            section.push('\n');
        }
        Some(section)
    }

    /// Adds the file and the line to an error from parsing this text.
    pub(super) fn locate_error(&self, error: &ParseRuleError) -> FileError {
        let no_advice = "";
        let no_lines_above = 0;
        match &self.origin {
            Origin::Embedded { lines_above } => {
                // A rule file that was pasted from a forum has no clear end, so any discussion
                // below it is read as more of the rule.
                let advice = if self.is_error_in_prose(error) {
                    ". If the rule ends above this line, delete what follows it"
                } else {
                    no_advice
                };
                FileError::of_rule_file(error, *lines_above, advice)
            }
            Origin::ZipMember(path) => {
                FileError::of_rule_file(error, no_lines_above, no_advice).in_member(path)
            }
            Origin::Disk(path) => {
                FileError::of_rule_file(error, no_lines_above, no_advice).in_file(path)
            }
        }
    }

    /// Whether the line at fault seems to be prose: it has a space, and no digits.
    fn is_error_in_prose(&self, error: &ParseRuleError) -> bool {
        let Some(line_number) = error.line() else {
            return false;
        };
        let line = self.text.lines().nth(line_number - 1).unwrap_or_default();
        line.contains(' ') && !line.contains(|symbol: char| symbol.is_ascii_digit())
    }
}

fn is_colours_heading(line: &str) -> bool {
    let line = line.trim();
    line.eq_ignore_ascii_case("@COLORS") || line.eq_ignore_ascii_case("@COLOURS")
}
