//! Decides what a rule's name means, for every reader, command and Python call.
//!
//! The first file that defines the name is the rule. A built-in rule is replaced only by a file
//! that was meant for it, and a notation such as `B3/S23` by none. A file that has only colours
//! lends them to whichever rule is found.

mod folders;
mod pasted;
mod places;

use std::cell::LazyCell;
use std::path::PathBuf;

use gol_core::{ParseRuleError, Rule, RuleString};

use crate::{FileError, Warning};
pub(super) use pasted::{Pasted, take_out};
pub(super) use places::RuleFinder;
use places::{EXTENSIONS, Place, RuleText};

/// A rule may take this many times its text, once it is read. The first 128 KiB of text are always
/// allowed.
const BYTES_PER_BYTE_OF_TEXT: usize = 32;

/// A rule and a grid, and the file that the rule was read from, if that is apart from the pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FoundRule {
    pub(super) setting: RuleString,
    pub(super) path: Option<PathBuf>,
    pub(super) warning: Option<Warning>,
}

impl From<RuleString> for FoundRule {
    fn from(setting: RuleString) -> Self {
        Self {
            setting,
            ..Self::default()
        }
    }
}

/// The files that have a rule's name.
#[derive(Default)]
struct Files {
    definition: Option<RuleText>,
    colours: Option<RuleText>,
    /// A definition beside the pattern, which a built-in rule has won over.
    passed_over: Option<PathBuf>,
}

impl RuleFinder<'_, '_> {
    /// Reads a rule string, whose rule may be the name of a file.
    pub(super) fn find(&self, text: &str) -> Result<FoundRule, FileError> {
        let (name, grid) = name_and_grid(text);
        let built_in = name.parse::<Rule>();
        let Files {
            definition,
            colours,
            passed_over,
        } = self.files_for(name, built_in.as_ref().ok())?;
        if let Some(definition) = definition {
            let path = definition.path();
            let rule = self.rule_defined_by(name, definition, colours)?;
            let other = if path.is_none() {
                self.other_definition(name, &rule)
            } else {
                None
            };
            let setting = RuleString::new(rule, grid.parse()?);
            return Ok(FoundRule {
                setting,
                path,
                warning: other.map(Warning::RuleFileNotUsed),
            });
        }
        if let Err(error) = built_in {
            return Err(self.unknown(name, error, colours));
        }
        let mut found = FoundRule::from(text.parse::<RuleString>()?);
        found.warning = passed_over.map(Warning::RuleFileNotUsed);
        if let Some(colours) = colours {
            found.setting.rule = self.parse(&found.setting.rule.to_string(), &colours)?;
            found.path = colours.path();
        }
        Ok(found)
    }

    /// The same, for a rule that is to replace the pattern's. A file in a folder that was given
    /// then comes first.
    pub(super) fn find_replacement(&self, text: &str) -> Result<FoundRule, FileError> {
        let (name, _) = name_and_grid(text);
        let is_given = self.given.iter().any(|folder| {
            self.definition_in(&Place::Named(folder.clone()), name)
                .is_some()
        });
        if is_given {
            RuleFinder {
                pasted: &[],
                bundle: None,
                ..*self
            }
            .find(text)
        } else {
            self.find(text)
        }
    }

    /// The user's own file for a rule that came with the pattern, if the two differ. It may have
    /// been edited since.
    fn other_definition(&self, name: &str, rule: &Rule) -> Option<PathBuf> {
        let mut folders = self
            .places(true)
            .into_iter()
            .filter(|place| !matches!(place, Place::OwnText | Place::ZipFile));
        let file = folders.find_map(|place| self.definition_in(&place, name))?;
        if self.parse(name, &file).is_ok_and(|other| other == *rule) {
            None
        } else {
            file.path()
        }
    }

    fn definition_in(&self, place: &Place, name: &str) -> Option<RuleText> {
        self.read_from(place, name)
            .ok()
            .flatten()
            .filter(|file| Rule::is_defined_in(&file.text))
    }

    fn files_for(&self, name: &str, built_in: Option<&Rule>) -> Result<Files, FileError> {
        let is_fixed =
            built_in.is_some_and(|rule| is_notation(name) || rule.as_history().is_some());
        // Spelling a rule takes longer than reading a small pattern.
        let standard_name = LazyCell::new(|| {
            built_in
                .map(Rule::to_string)
                .filter(|standard| standard != name)
        });
        let mut files = Files::default();
        for place in self.places(built_in.is_some()) {
            match self.read_from(&place, name)? {
                Some(file) if !Rule::is_defined_in(&file.text) => {
                    files.colours = files.colours.or(Some(file));
                }
                Some(file)
                    if built_in.is_none() || (!is_fixed && place.may_replace_a_built_in_rule()) =>
                {
                    return Ok(Files {
                        definition: Some(file),
                        ..files
                    });
                }
                Some(file) if !is_fixed && matches!(place, Place::Beside(_)) => {
                    files.passed_over = file.path();
                }
                _ => {}
            }
            // As in Golly, B3_S23.rule gives colours to Conway's rule however that is spelt.
            if files.colours.is_none()
                && !matches!(place, Place::OwnText)
                && let Some(standard_name) = &*standard_name
            {
                files.colours = self
                    .read_from(&place, standard_name)?
                    .filter(|file| !Rule::is_defined_in(&file.text));
            }
        }
        Ok(files)
    }

    fn rule_defined_by(
        &self,
        name: &str,
        mut definition: RuleText,
        colours: Option<RuleText>,
    ) -> Result<Rule, FileError> {
        let colours = match colours {
            None if definition.colours().is_none() && definition.text.contains('@') => {
                self.shared_colours(name)?
            }
            colours => colours,
        };
        if let Some(file) = colours {
            // Read alone, a mistake in the colours is told of in its own file.
            self.parse("Life", &file)?;
            if !definition.text.contains('@') {
                definition.text = self
                    .parse(name, &definition)?
                    .rule_file()
                    .unwrap_or_default()
                    .into();
            }
            definition.text += &file.colours().unwrap_or_default();
        }
        self.parse(name, &definition)
    }

    /// Rules named Foo-bar can share their colours, in Foo-shared.
    fn shared_colours(&self, name: &str) -> Result<Option<RuleText>, FileError> {
        let Some((family, _)) = name.rsplit_once('-') else {
            return Ok(None);
        };
        let files = self.files_for(&format!("{family}-shared"), None)?;
        Ok(files.colours.or(files.definition))
    }

    fn parse(&self, name: &str, file: &RuleText) -> Result<Rule, FileError> {
        self.control
            .check_memory(file.text.len().saturating_sub(1 << 17) * BYTES_PER_BYTE_OF_TEXT)?;
        Rule::from_rule_file(name, &file.text).map_err(|error| file.locate(&error))
    }

    fn unknown(&self, name: &str, error: ParseRuleError, colours: Option<RuleText>) -> FileError {
        if let Some(error) = colours.and_then(|file| self.parse(name, &file).err()) {
            return error;
        }
        if name
            .rsplit_once('.')
            .is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
        {
            let advice = "a rule is named with no folder and no extension. Its folder is given apart, or in GOL_RULES";
            return FileError::invalid(format!("{name:?} is the name of a file: {advice}"));
        }
        if is_notation(name) {
            error.into()
        } else {
            FileError::invalid(format!("{error}. {}", self.not_found(name)))
        }
    }
}

fn name_and_grid(text: &str) -> (&str, &str) {
    text.split_once(':')
        .map_or((text.trim(), ""), |(name, grid)| (name.trim(), grid))
}

fn is_notation(name: &str) -> bool {
    name.contains(['/', ','])
}
