//! Reads *rule files*, the format in which the Life program Golly lets users define any rule.
//!
//! A file is a series of sections, each under a heading that starts with `@`:
//!
//! ```text
//! @RULE Name
//! Any description.
//! @TABLE
//! n_states:3
//! ...
//! @COLORS
//! 1 255 0 0
//! ```
//!
//! The first [`@TABLE`](table) or [`@TREE`](tree) defines the rule. A file with neither only gives
//! colours to a rule that exists already. Other sections are ignored.

mod colours;
pub(crate) mod definition;
mod lines;
mod sections;
mod table;
mod tree;

use std::sync::Arc;

use crate::ParseRuleError;
use crate::colours::ColourOverride;
use crate::families::Family;
use crate::parse_error::quoted;
use definition::{Definition, FileRule};
use sections::{
    DefinitionKind, DefinitionSection, find_definition, find_state_count_setting, first_rule,
    section_after,
};

/// The limit on a rule file's size. It bounds the time and the memory that reading a file can
/// take.
pub(crate) const MAX_FILE_BYTES: usize = 16 * 1024 * 1024;

/// The limit on the length of a rule's name, which keeps it short enough to be a file name.
const MAX_NAME_BYTES: usize = 200;

/// The parts of a rule file that do not affect how cells change.
pub(crate) struct RuleFile {
    /// The text of the file, tidied by [`normalise_text`].
    pub(crate) text: String,
    pub(crate) colours: Vec<ColourOverride>,
}

/// Reads the first rule in the text of a rule file, and calls the rule `name`.
pub(crate) fn parse(name: &str, text: &str) -> Result<(Family, RuleFile), ParseRuleError> {
    check_name(name)?;
    if text.len() > MAX_FILE_BYTES {
        let reason = "has a file of more than 16 MiB, which is the limit";
        return Err(ParseRuleError::rule(name, reason));
    }
    let text = first_rule(text);
    let definition_section = find_definition(text);
    let family = match definition_section {
        Some(section) => Family::File(Arc::new(FileRule {
            name: name.to_owned(),
            definition: parse_definition(text, section)?,
        })),
        None => look_up_existing_rule(name, text)?,
    };
    let file = RuleFile {
        colours: colours::parse(text)?,
        text: normalise_text(name, text, definition_section),
    };
    Ok((family, file))
}

/// Whether the text of a rule file has a table or a tree, even one whose heading is missing.
/// Otherwise the file only says how a rule is drawn.
pub(crate) fn has_definition(text: &str) -> bool {
    let text = first_rule(text);
    find_definition(text).is_some() || find_state_count_setting(text).is_some()
}

fn check_name(name: &str) -> Result<(), ParseRuleError> {
    // In a rule string, a colon would start the grid suffix.
    let is_forbidden =
        |symbol: char| symbol.is_whitespace() || symbol.is_control() || symbol == ':';
    if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(is_forbidden) {
        let reason = "cannot be read from a rule file: its name must be 1 to 200 bytes long, \
            with no whitespace, control character or colon";
        return Err(ParseRuleError::rule(name, reason));
    }
    Ok(())
}

fn parse_definition(text: &str, section: DefinitionSection) -> Result<Definition, ParseRuleError> {
    // An older file has no headings, so the whole file is the section. It is read from the top, and
    // an error about the section as a whole points at line 1.
    let lines = section_after(text, section.heading_line_number.unwrap_or(0));
    let start_line_number = section.heading_line_number.unwrap_or(1);
    match section.kind {
        DefinitionKind::Table => table::parse(lines, start_line_number).map(Definition::Table),
        DefinitionKind::Tree => tree::parse(lines, start_line_number).map(Definition::Tree),
    }
}

/// The rule for a file that has no table or tree. Its name must be a rule string or a common name.
fn look_up_existing_rule(name: &str, text: &str) -> Result<Family, ParseRuleError> {
    // A number of states shows that the file has a definition whose heading is missing or misspelt.
    if let Some(line) = find_state_count_setting(text) {
        return Err(line.error("there is no @TABLE or @TREE above this line"));
    }
    Family::parse(name).map_err(|_| {
        let message = format!(
            "the file has no @TABLE or @TREE, so it does not define {}",
            quoted(name)
        );
        ParseRuleError::in_line(1, message)
    })
}

/// Rewrites a file so that it starts with `@RULE name`, has a heading above its definition, and has
/// no whitespace at the ends of its lines.
fn normalise_text(name: &str, text: &str, definition: Option<DefinitionSection>) -> String {
    let mut normalised = format!("@RULE {name}\n");
    if let Some(section) = definition
        && section.heading_line_number.is_none()
    {
        normalised.push_str(section.kind.heading());
        normalised.push('\n');
    }
    for line in text.trim().lines() {
        if !line.trim_start().starts_with("@RULE") {
            normalised.push_str(line.trim_end());
            normalised.push('\n');
        }
    }
    normalised
}
