//! The places where a rule file may be, in order, and the reading of one.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use gol_core::{Control, ParseRuleError, Rule};

use super::folders;
use super::pasted::Pasted;
use crate::FileError;
use crate::read::bundle::ZipFile;
use crate::read::decode::{self, require_short};

/// The newer kind of file, and the two older ones.
pub(super) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// Where to look.
pub(in crate::read) struct RuleFinder<'a, 'zip> {
    pub(in crate::read) pasted: &'a [Pasted],
    pub(in crate::read) bundle: Option<&'a RefCell<ZipFile<'zip>>>,
    /// The caller's folders.
    pub(in crate::read) given: &'a [PathBuf],
    /// The pattern's folder.
    pub(in crate::read) beside: Option<&'a Path>,
    /// Whether all folders are left out.
    pub(in crate::read) is_isolated: bool,
    pub(in crate::read) control: &'a Control,
}

pub(super) enum Place {
    OwnText,
    ZipFile,
    /// A folder that the user has named as a folder of rules.
    Named(PathBuf),
    /// The pattern's folder.
    Beside(PathBuf),
    Golly(PathBuf),
}

/// A rule file that was found.
pub(super) struct RuleText {
    pub(super) text: String,
    origin: Origin,
}

enum Origin {
    /// So many lines down the pattern's own file.
    Pasted(usize),
    Member(String),
    File(PathBuf),
}

impl Place {
    /// Whether a file here was meant for this pattern, and is not merely near it. Golly's own files
    /// for the built-in rules do the same as those, more slowly.
    pub(super) fn may_replace_a_built_in_rule(&self) -> bool {
        match self {
            Self::OwnText | Self::ZipFile => true,
            Self::Named(folder) => !folders::is_shipped_with_golly(folder),
            Self::Beside(_) | Self::Golly(_) => false,
        }
    }
}

impl RuleText {
    pub(super) fn path(&self) -> Option<PathBuf> {
        if let Origin::File(path) = &self.origin {
            Some(path.clone())
        } else {
            None
        }
    }

    /// The lines from its `@COLORS` to the next section, if it has those.
    pub(super) fn colours(&self) -> Option<String> {
        let is_heading = |line: &str| {
            ["@COLORS", "@COLOURS"]
                .iter()
                .any(|own| line.trim().eq_ignore_ascii_case(own))
        };
        let mut lines = self.text.lines();
        lines.find(|line| is_heading(line))?;
        let section = lines.take_while(|line| !line.trim_start().starts_with('@'));
        Some(section.fold("\n@COLORS\n".to_owned(), |text, line| text + line + "\n"))
    }

    /// Gives an error in this text its file and its line.
    pub(super) fn locate(&self, error: &ParseRuleError) -> FileError {
        match &self.origin {
            Origin::Pasted(lines_above) => {
                let line = error
                    .line()
                    .and_then(|number| self.text.lines().nth(number - 1))
                    .unwrap_or_default();
                let may_be_chatter =
                    line.contains(' ') && !line.contains(|symbol: char| symbol.is_ascii_digit());
                let advice = if may_be_chatter {
                    ". If the rule ends above this line, delete what follows it"
                } else {
                    ""
                };
                FileError::of_rule_file(error, *lines_above, advice)
            }
            Origin::Member(member) => FileError::of_rule_file(error, 0, "").in_member(member),
            Origin::File(path) => FileError::of_rule_file(error, 0, "").in_file(path),
        }
    }
}

impl RuleFinder<'_, '_> {
    /// Finding the folder that Golly ships takes time, and it has nothing for a built-in rule.
    pub(super) fn places(&self, is_built_in: bool) -> Vec<Place> {
        let mut places = vec![Place::OwnText];
        places.extend(self.bundle.map(|_| Place::ZipFile));
        if self.is_isolated {
            return places;
        }
        places.extend(self.given.iter().cloned().map(Place::Named));
        places.extend(self.beside.map(|folder| Place::Beside(folder.into())));
        places.extend(folders::in_the_environment().into_iter().map(Place::Named));
        places.extend(folders::of_gollys_user().map(Place::Golly));
        if !is_built_in {
            places.extend(folders::shipped_with_golly().map(Place::Golly));
        }
        places
    }

    pub(super) fn read_from(
        &self,
        place: &Place,
        name: &str,
    ) -> Result<Option<RuleText>, FileError> {
        let file_names =
            file_stem(name).map(|stem| EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
        let mut file_names = file_names.into_iter().flatten();
        match place {
            Place::OwnText => Ok(self.pasted_text(name)),
            Place::ZipFile => file_names
                .find_map(|file_name| self.read_member(&file_name).transpose())
                .transpose(),
            Place::Named(folder) | Place::Beside(folder) | Place::Golly(folder) => {
                let path = file_names
                    .map(|file_name| folder.join(file_name))
                    .find(|path| path.is_file());
                path.map(|path| self.read_file(&path).map_err(|error| error.in_file(&path)))
                    .transpose()
            }
        }
    }

    /// Colours for a built-in rule may be under any of its names.
    fn pasted_text(&self, name: &str) -> Option<RuleText> {
        let is_same_rule = |other: &str| {
            other
                .parse::<Rule>()
                .is_ok_and(|rule| name.parse() == Ok(rule))
        };
        let by_name = self.pasted.iter().find(|pasted| pasted.name == name);
        let pasted = by_name.or_else(|| {
            self.pasted
                .iter()
                .find(|pasted| is_same_rule(&pasted.name) && !Rule::is_defined_in(&pasted.text))
        })?;
        Some(RuleText {
            text: pasted.text.clone(),
            origin: Origin::Pasted(pasted.lines_above),
        })
    }

    fn read_member(&self, file_name: &str) -> Result<Option<RuleText>, FileError> {
        let Some(bundle) = self.bundle else {
            return Ok(None);
        };
        let Some((member, bytes)) = bundle.borrow_mut().rule_file(file_name, self.control)? else {
            return Ok(None);
        };
        let text = self
            .text_of(bytes)
            .map_err(|error| error.in_member(&member))?;
        Ok(Some(RuleText {
            text,
            origin: Origin::Member(member),
        }))
    }

    fn read_file(&self, path: &Path) -> Result<RuleText, FileError> {
        let file = std::fs::File::open(path)?;
        let size = file.metadata()?.len();
        require_short(size)?;
        let text = self.text_of(decode::gather(
            std::io::Read::take(file, size),
            size,
            self.control,
        )?)?;
        Ok(RuleText {
            text,
            origin: Origin::File(path.into()),
        })
    }

    /// A byte that is not UTF-8 is either in a comment or an error in the rule, so it needs no
    /// warning.
    fn text_of(&self, bytes: Vec<u8>) -> Result<String, FileError> {
        Ok(decode::text_of(bytes.into(), self.control)?.0.into_owned())
    }

    /// Says where a rule file was looked for.
    pub(super) fn not_found(&self, name: &str) -> String {
        let places = self.places(false);
        let mut names = Vec::new();
        for place in &places {
            let name = match (place, self.pasted.first()) {
                (Place::OwnText, Some(other)) => {
                    format!(
                        "the pattern's own text (which has {:.40})",
                        other.name.escape_debug().to_string()
                    )
                }
                (Place::OwnText, None) => "the pattern's own text".into(),
                (Place::ZipFile, _) => "its zip file".into(),
                (Place::Named(folder) | Place::Beside(folder) | Place::Golly(folder), _) => {
                    folder.display().to_string()
                }
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let has_golly = places.iter().any(|place| matches!(place, Place::Golly(_)));
        let golly = if has_golly {
            ""
        } else {
            ", and Golly is not installed"
        };
        let file = file_stem(name).map_or("It has no rule file".into(), |stem| {
            format!("{stem}.rule is not")
        });
        format!(
            "{file} in {}{golly}. Put it in one of those, or name its folder in GOL_RULES",
            names.join(", ")
        )
    }
}

/// As in Golly, `/` and `\` become `_`. So a name leads only to a file that is directly in a
/// folder.
fn file_stem(name: &str) -> Option<String> {
    let is_unfit = name.is_empty()
        || name.len() > 200
        || name.contains(|symbol: char| symbol.is_control() || symbol == ' ');
    (!is_unfit).then(|| name.replace(['/', '\\'], "_"))
}
