//! Lists the locations where a rule file may be, and reads a rule file from one of them.
//!
//! A *rule file* is Golly's way to define a rule, by a table or a tree. The locations are searched
//! in this order:
//!
//! 1. the pattern's own text;
//! 2. the zip file that the pattern came from;
//! 3. the folders that the caller gave;
//! 4. the pattern's folder;
//! 5. the folders in the environment variable `GOL_RULES`;
//! 6. the folder in which Golly keeps the user's rules;
//! 7. the folders of rules that come with Golly.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gol_core::{Control, Rule};

use super::embedded::EmbeddedRuleFile;
use super::folders;
use super::rule_file::{Origin, RuleFile};
use crate::FileError;
use crate::read::bundle::ZipFile;
use crate::read::text::MAX_QUOTED_CHARACTERS;
use crate::read::{decode, input};

/// The extensions that are tried, in order: Golly's current one, and its two older ones.
pub(super) const RULE_FILE_EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// A longer name is not looked up as a file. This leaves room for an extension within 255 bytes,
/// which is the usual limit on a file's name.
const MAX_RULE_NAME_BYTES: usize = 200;

/// Looks up the rules of one pattern.
pub(in crate::read) struct RuleFinder<'a, 'zip> {
    /// The rule files in the pattern's own text.
    pub(in crate::read) embedded_files: &'a [EmbeddedRuleFile],
    /// The zip file that the pattern came from.
    pub(in crate::read) zip_file: Option<&'a RefCell<ZipFile<'zip>>>,
    /// The folders that the caller gave.
    pub(in crate::read) given_folders: &'a [PathBuf],
    pub(in crate::read) pattern_folder: Option<&'a Path>,
    /// If true, no folder is searched: only the pattern's own text and its zip file.
    pub(in crate::read) is_isolated: bool,
    pub(in crate::read) control: &'a Control,
}

/// Somewhere that a rule file may be.
pub(super) enum Location {
    PatternText,
    ZipFile,
    /// A folder that the user named as a folder of rules, through the caller or `GOL_RULES`.
    NamedFolder(PathBuf),
    PatternFolder(PathBuf),
    GollyFolder(PathBuf),
}

impl Location {
    pub(super) fn is_folder(&self) -> bool {
        !matches!(self, Self::PatternText | Self::ZipFile)
    }

    /// Whether a file here may be used in place of the built-in rule of the same name. The file
    /// must have been meant for the pattern, and not merely happen to be near it.
    pub(super) fn may_replace_a_built_in_rule(&self) -> bool {
        match self {
            Self::PatternText | Self::ZipFile => true,
            // Golly comes with files for some built-in rules. They behave the same as those rules,
            // but run more slowly.
            Self::NamedFolder(folder) => !folders::is_golly_bundled_folder(folder),
            Self::PatternFolder(_) | Self::GollyFolder(_) => false,
        }
    }
}

impl RuleFinder<'_, '_> {
    /// Every location, in the order of the search.
    pub(super) fn all_locations(&self) -> Vec<Location> {
        let mut locations = self.locations_except_golly_bundled();
        if !self.is_isolated {
            locations.extend(folders::golly_bundled_folders().map(Location::GollyFolder));
        }
        locations
    }

    /// Every location but the folders of rules that come with Golly. Those folders take time to
    /// find, and are of no use for a built-in rule.
    pub(super) fn locations_except_golly_bundled(&self) -> Vec<Location> {
        let mut locations = vec![Location::PatternText];
        if self.zip_file.is_some() {
            locations.push(Location::ZipFile);
        }
        if self.is_isolated {
            return locations;
        }
        for folder in self.given_folders {
            locations.push(Location::NamedFolder(folder.clone()));
        }
        if let Some(folder) = self.pattern_folder {
            locations.push(Location::PatternFolder(folder.to_owned()));
        }
        for folder in folders::environment_folders() {
            locations.push(Location::NamedFolder(folder));
        }
        for folder in folders::golly_user_folders() {
            locations.push(Location::GollyFolder(folder.clone()));
        }
        locations
    }

    /// Reads the rule file for a rule's name, if the location has one.
    pub(super) fn read_from(
        &self,
        location: &Location,
        name: &str,
    ) -> Result<Option<RuleFile>, FileError> {
        match location {
            Location::PatternText => Ok(self.read_embedded(name)),
            Location::ZipFile => self.read_from_zip_file(name),
            Location::NamedFolder(folder)
            | Location::PatternFolder(folder)
            | Location::GollyFolder(folder) => self.read_from_folder(folder, name),
        }
    }

    fn read_embedded(&self, name: &str) -> Option<RuleFile> {
        let files = self.embedded_files;
        let file = match files.iter().find(|file| file.name == name) {
            Some(file) => file,
            // A file with no definition only gives colours. If they are for a built-in rule, the
            // file may use any of that rule's names.
            None => files.iter().find(|file| {
                are_same_built_in_rule(&file.name, name) && !Rule::file_has_definition(&file.text)
            })?,
        };
        Some(RuleFile {
            text: file.text.clone(),
            origin: Origin::Embedded {
                lines_above: file.lines_above,
            },
        })
    }

    fn read_from_zip_file(&self, name: &str) -> Result<Option<RuleFile>, FileError> {
        let Some(zip_file) = self.zip_file else {
            return Ok(None);
        };
        let mut zip_file = zip_file.borrow_mut();
        for file_name in file_names(name) {
            if let Some(member) = zip_file.read_rule_file(&file_name, self.control)? {
                let text = self
                    .decode(member.bytes)
                    .map_err(|error| error.in_member(&member.path))?;
                let origin = Origin::ZipMember(member.path);
                return Ok(Some(RuleFile { text, origin }));
            }
        }
        Ok(None)
    }

    fn read_from_folder(&self, folder: &Path, name: &str) -> Result<Option<RuleFile>, FileError> {
        for file_name in file_names(name) {
            let path = folder.join(file_name);
            if path.is_file() {
                let text = self
                    .read_text(&path)
                    .map_err(|error| error.in_file(&path))?;
                let origin = Origin::Disk(path);
                return Ok(Some(RuleFile { text, origin }));
            }
        }
        Ok(None)
    }

    fn read_text(&self, path: &Path) -> Result<String, FileError> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        input::check_rule_file_size(size)?;
        let bytes = input::read_to_end(file.take(size), size, self.control)?;
        self.decode(bytes)
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<String, FileError> {
        // Any warning about bytes that are not UTF-8 is dropped. Such a byte is harmless in a
        // comment, and anywhere else it makes the rule invalid.
        let decoded = decode::decode_uncompressed(bytes.into(), self.control)?;
        Ok(decoded.text.into_owned())
    }

    /// Tells the user where a rule file was looked for, and where to put it.
    pub(super) fn not_found_message(&self, name: &str) -> String {
        let locations = self.all_locations();
        let mut descriptions = Vec::new();
        for location in &locations {
            let description = self.describe(location);
            if !descriptions.contains(&description) {
                descriptions.push(description);
            }
        }
        let searched = descriptions.join(", ");
        let mut message = match file_stem(name) {
            Some(stem) => format!("{stem}.rule is not in {searched}"),
            None => format!("It has no rule file in {searched}"),
        };
        let has_golly = locations
            .iter()
            .any(|location| matches!(location, Location::GollyFolder(_)));
        if !has_golly {
            message += ", and Golly is not installed";
        }
        message + ". Put it in one of those, or name its folder in GOL_RULES"
    }

    fn describe(&self, location: &Location) -> String {
        match location {
            Location::PatternText => match self.embedded_files.first() {
                Some(file) => {
                    let escaped_name = file.name.escape_debug();
                    let short_name: String = escaped_name.take(MAX_QUOTED_CHARACTERS).collect();
                    format!("the pattern's own text (which has {short_name})")
                }
                None => "the pattern's own text".into(),
            },
            Location::ZipFile => "its zip file".into(),
            Location::NamedFolder(folder)
            | Location::PatternFolder(folder)
            | Location::GollyFolder(folder) => folder.display().to_string(),
        }
    }
}

fn are_same_built_in_rule(name: &str, other_name: &str) -> bool {
    name.parse::<Rule>()
        .is_ok_and(|rule| other_name.parse() == Ok(rule))
}

/// The names that a rule's file may have, in the order in which they are tried.
fn file_names(rule_name: &str) -> Vec<String> {
    let Some(stem) = file_stem(rule_name) else {
        return Vec::new();
    };
    RULE_FILE_EXTENSIONS
        .iter()
        .map(|extension| format!("{stem}.{extension}"))
        .collect()
}

/// The name of a rule's file without its extension, or `None` if no file can be named after the
/// rule.
///
/// As in Golly, `/` and `\` become `_`. So a rule's name cannot lead out of the folder that is
/// being searched.
fn file_stem(rule_name: &str) -> Option<String> {
    let has_bad_character = rule_name.contains(|symbol: char| symbol.is_control() || symbol == ' ');
    if rule_name.is_empty() || rule_name.len() > MAX_RULE_NAME_BYTES || has_bad_character {
        return None;
    }
    Some(rule_name.replace(['/', '\\'], "_"))
}
