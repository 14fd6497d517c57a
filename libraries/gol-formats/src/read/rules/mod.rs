//! Decides what a rule's name means, for every reader, command and Python call.
//!
//! A *rule file* is Golly's way to define a rule, by a table or a tree. It may also give colours to
//! the states, or give only colours. `docs/rules.md` describes such files.
//!
//! - The rule comes from the first file that defines the name. [`finder`] has the order of the
//!   search.
//! - A built-in rule such as `Maze` is replaced only by a file that came with the pattern, or is in
//!   a folder that the user named.
//! - No file replaces a notation such as `B3/S23`, or a History or Super rule.
//! - A file that has only colours gives them to whichever rule is found.

mod embedded;
mod finder;
mod folders;
mod rule_file;

use std::cell::LazyCell;
use std::path::PathBuf;

use gol_core::{ParseRuleError, Rule, RuleString};

use crate::{FileError, Warning};
pub(super) use embedded::{EmbeddedRuleFile, extract_rule_files};
pub(super) use finder::RuleFinder;
use finder::{Location, RULE_FILE_EXTENSIONS};
use rule_file::RuleFile;

/// A rough estimate of the memory that a parsed rule may take, for each byte of its file.
const MEMORY_PER_TEXT_BYTE: usize = 32;
/// This much of a rule file is not counted against the memory limit, so that a small file can be
/// read under any limit.
const ALWAYS_ALLOWED_TEXT_BYTES: usize = 128 * 1024;

/// The result of looking up a rule string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FoundRule {
    /// The rule and the grid.
    pub(super) rule_string: RuleString,
    /// The path of the rule file, if the rule or its colours came from a separate file on disk.
    pub(super) path: Option<PathBuf>,
    /// A warning that another file has the rule's name, and was not used.
    pub(super) warning: Option<Warning>,
}

impl From<RuleString> for FoundRule {
    fn from(rule_string: RuleString) -> Self {
        Self {
            rule_string,
            ..Self::default()
        }
    }
}

/// The files that were found for one name.
#[derive(Default)]
struct MatchingFiles {
    /// The file that defines the rule.
    definition: Option<RuleFile>,
    /// The first file that has only colours.
    colours: Option<RuleFile>,
    /// A definition in the pattern's folder that is not used, because the name is built in.
    ignored_definition: Option<PathBuf>,
}

impl RuleFinder<'_, '_> {
    /// Looks up a rule string, such as `B3/S23` or `Codd:T64,64`.
    pub(super) fn find(&self, text: &str) -> Result<FoundRule, FileError> {
        let (name, grid) = split_name_and_grid(text);
        let built_in = name.parse::<Rule>();
        let files = self.matching_files(name, built_in.as_ref().ok())?;

        if let Some(definition) = files.definition {
            let path = definition.path();
            let rule = self.parse_with_colours(name, definition, files.colours)?;
            let came_with_pattern = path.is_none();
            let ignored_definition = if came_with_pattern {
                self.differing_definition_on_disk(name, &rule)
            } else {
                None
            };
            return Ok(FoundRule {
                rule_string: RuleString::new(rule, grid.parse()?),
                path,
                warning: ignored_definition.map(Warning::RuleFileNotUsed),
            });
        }
        if let Err(error) = built_in {
            return Err(self.unknown_rule_error(name, error, files.colours));
        }

        // The rule is built in.
        let mut found = FoundRule::from(text.parse::<RuleString>()?);
        found.warning = files.ignored_definition.map(Warning::RuleFileNotUsed);
        if let Some(colours) = files.colours {
            // Parsing a file that has only colours gives the named rule, with those colours.
            let standard_name = found.rule_string.rule.to_string();
            found.rule_string.rule = self.parse(&standard_name, &colours)?;
            found.path = colours.path();
        }
        Ok(found)
    }

    /// Like [`find`](Self::find), for a rule that is to replace the pattern's own rule. A
    /// definition in a folder that the caller gave then wins over one that came with the pattern.
    pub(super) fn find_replacement(&self, text: &str) -> Result<FoundRule, FileError> {
        let (name, _grid) = split_name_and_grid(text);
        let is_in_a_given_folder = self.given_folders.iter().any(|folder| {
            let location = Location::NamedFolder(folder.clone());
            self.definition_in(&location, name).is_some()
        });
        if !is_in_a_given_folder {
            return self.find(text);
        }
        let folders_only = RuleFinder {
            embedded_files: &[],
            zip_file: None,
            ..*self
        };
        folders_only.find(text)
    }

    /// The path of a file on disk that defines `name` differently from `rule`, which came with the
    /// pattern. The user may have edited that file since the pattern was saved.
    fn differing_definition_on_disk(&self, name: &str, rule: &Rule) -> Option<PathBuf> {
        let locations = self.locations_except_golly_bundled();
        let file = locations
            .iter()
            .filter(|location| location.is_folder())
            .find_map(|folder| self.definition_in(folder, name))?;
        let is_same = self.parse(name, &file).is_ok_and(|other| other == *rule);
        if is_same { None } else { file.path() }
    }

    /// The file in one location that defines a name. A file that cannot be read is ignored.
    fn definition_in(&self, location: &Location, name: &str) -> Option<RuleFile> {
        match self.read_from(location, name) {
            Ok(Some(file)) if file.defines_a_rule() => Some(file),
            _ => None,
        }
    }

    /// Searches each location in turn, until a definition that can be used is found. `built_in` is
    /// the built-in rule with this name, if there is one.
    fn matching_files(
        &self,
        name: &str,
        built_in: Option<&Rule>,
    ) -> Result<MatchingFiles, FileError> {
        let locations = match built_in {
            Some(_) => self.locations_except_golly_bundled(),
            None => self.all_locations(),
        };
        let is_replaceable =
            built_in.is_some_and(|rule| !is_notation(name) && rule.as_history().is_none());
        // The standard name of `Life` is `B3/S23`. It is worked out only if it is needed, because
        // formatting a rule takes longer than reading a small pattern.
        let standard_name = LazyCell::new(|| built_in.map(Rule::to_string));

        let mut files = MatchingFiles::default();
        for location in locations {
            if let Some(file) = self.read_from(&location, name)? {
                let replaces_built_in = || is_replaceable && location.may_replace_a_built_in_rule();
                if !file.defines_a_rule() {
                    files.colours.get_or_insert(file);
                } else if built_in.is_none() || replaces_built_in() {
                    files.definition = Some(file);
                    break;
                } else if is_replaceable && matches!(location, Location::PatternFolder(_)) {
                    files.ignored_definition = file.path();
                }
            }
            // As in Golly, B3_S23.rule gives colours to Conway's rule however the rule is spelt.
            if files.colours.is_none()
                && !matches!(location, Location::PatternText)
                && let Some(standard_name) = standard_name.as_deref()
                && standard_name != name
            {
                let file = self.read_from(&location, standard_name)?;
                files.colours = file.filter(|file| !file.defines_a_rule());
            }
        }
        Ok(files)
    }

    /// Parses a definition, with the colours of another file added to it.
    fn parse_with_colours(
        &self,
        name: &str,
        mut definition: RuleFile,
        mut colours: Option<RuleFile>,
    ) -> Result<Rule, FileError> {
        // A `.rule` file that would otherwise have no colours gets those of its family of rules.
        if colours.is_none() && definition.has_sections() && definition.colours_section().is_none()
        {
            colours = self.shared_colours(name)?;
        }
        if let Some(colours) = colours {
            // The colours are first parsed alone, for an arbitrary rule, so that a mistake in them
            // is reported in their own file.
            self.parse("Life", &colours)?;
            // A `.table` or `.tree` file is converted to the `.rule` form, which can hold colours.
            if !definition.has_sections() {
                let rule = self.parse(name, &definition)?;
                definition.text = rule.rule_file().unwrap_or_default().to_owned();
            }
            if let Some(section) = colours.colours_section() {
                definition.text += &section;
            }
        }
        self.parse(name, &definition)
    }

    /// Rules with names such as `Foo-bar` and `Foo-baz` can share the colours in `Foo-shared.rule`.
    fn shared_colours(&self, name: &str) -> Result<Option<RuleFile>, FileError> {
        let Some((family, _variant)) = name.rsplit_once('-') else {
            return Ok(None);
        };
        let built_in = None;
        let files = self.matching_files(&format!("{family}-shared"), built_in)?;
        Ok(files.colours.or(files.definition))
    }

    /// Parses a rule file, within the memory limit.
    fn parse(&self, name: &str, file: &RuleFile) -> Result<Rule, FileError> {
        let counted_bytes = file.text.len().saturating_sub(ALWAYS_ALLOWED_TEXT_BYTES);
        self.control
            .check_memory(counted_bytes * MEMORY_PER_TEXT_BYTE)?;
        Rule::from_rule_file(name, &file.text).map_err(|error| file.locate_error(&error))
    }

    /// The most helpful error for a name that is neither built in nor defined by a file.
    /// `parse_error` says why it is not built in.
    fn unknown_rule_error(
        &self,
        name: &str,
        parse_error: ParseRuleError,
        colours: Option<RuleFile>,
    ) -> FileError {
        // A file of this name was found, but it has no definition. Parsing it gives an error that
        // points to that file.
        if let Some(file) = colours
            && let Err(error) = self.parse(name, &file)
        {
            return error;
        }
        if let Some((_stem, extension)) = name.rsplit_once('.')
            && RULE_FILE_EXTENSIONS.contains(&extension)
        {
            return FileError::invalid(format!(
                "{name:?} is the name of a file: a rule is named with no folder and no extension. \
                 Give its folder separately, or in GOL_RULES"
            ));
        }
        if is_notation(name) {
            return parse_error.into();
        }
        FileError::invalid(format!("{parse_error}. {}", self.not_found_message(name)))
    }
}

/// Splits `Codd:T64,64` into `Codd` and `T64,64`. The grid is empty if there is no colon.
fn split_name_and_grid(text: &str) -> (&str, &str) {
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    (name.trim(), grid)
}

/// Whether a rule is spelt out, as `B3/S23` and `R2,C2,S5-9,B6-8` are, rather than named.
fn is_notation(name: &str) -> bool {
    name.contains(['/', ','])
}
