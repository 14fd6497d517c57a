//! Finds the rule that a name stands for: among the rule files that came with the pattern, in folders, or built in.

mod folders;
mod pasted;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use gol_core::{Control, Rule, RuleString};

use super::bundle::ZipFile;
use super::decode;
use crate::FileError;
pub(crate) use folders::is_always_searched;
pub(super) use pasted::{Pasted, take_out};

/// The newer kind of file, and the two older ones.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];
/// A rule may take this many times its text, once it is read. The first 128 KiB of text are always allowed.
const BYTES_PER_BYTE_OF_TEXT: usize = 32;

/// A rule and a grid, and the file that the rule was read from, if that is apart from the pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FoundRule {
    pub(super) setting: RuleString,
    pub(super) path: Option<PathBuf>,
}

/// Where to look, in order.
pub(super) struct RuleFinder<'a, 'zip> {
    pub(super) pasted: &'a [Pasted],
    pub(super) bundle: Option<&'a RefCell<ZipFile<'zip>>>,
    /// The caller's folders, and then the pattern's.
    pub(super) folders: Vec<&'a Path>,
    pub(super) control: &'a Control,
}

/// A rule file that was found.
struct RuleText {
    text: String,
    origin: Origin,
}

enum Origin {
    /// So many lines down the pattern's own file.
    Pasted(usize),
    Member(String),
    File(PathBuf),
}

impl RuleFinder<'_, '_> {
    /// Reads a rule string, whose rule may be the name of a file.
    pub(super) fn find(&self, text: &str) -> Result<FoundRule, FileError> {
        let (name, grid) = text.split_once(':').map_or((text.trim(), ""), |(name, grid)| (name.trim(), grid));
        let built_in = name.parse::<Rule>();
        let with_no_file = || Ok(FoundRule { setting: text.parse()?, path: None });
        // A file can take over a name, but not a notation.
        let is_notation = name.contains(['/', ',']) || built_in.as_ref().is_ok_and(|rule| rule.as_history().is_some());
        if built_in.is_ok() && is_notation {
            return with_no_file();
        }
        let Some(mut found) = self.look_for(name, built_in.is_err())? else {
            return match built_in {
                Err(_)
                    if EXTENSIONS.iter().any(|end| name.strip_suffix(end).is_some_and(|stem| stem.ends_with('.'))) =>
                {
                    let advice =
                        "a rule is named with no folder and no extension. Its folder is given apart, or in GOL_RULES";
                    Err(FileError::invalid(format!("{name:?} is the name of a file: {advice}")))
                }
                Err(error) if !is_notation => Err(FileError::invalid(format!("{error}. {}", self.places(name)))),
                _ => with_no_file(),
            };
        };
        // Rules named Foo-bar can share their colours, in Foo-shared.
        if let Some((family, _)) = name.rsplit_once('-').filter(|_| !found.text.contains("@COLORS"))
            && found.text.contains('@')
            && let Some(shared) = self.look_for(&format!("{family}-shared"), true)?
            && let Some((_, colours)) = shared.text.split_once("\n@COLORS")
        {
            found.text += &format!("\n@COLORS{}", colours.split("\n@").next().unwrap_or_default());
        }
        self.control.check_memory(found.text.len().saturating_sub(1 << 17) * BYTES_PER_BYTE_OF_TEXT)?;
        let rule = Rule::from_rule_file(name, &found.text).map_err(|error| match &found.origin {
            Origin::Pasted(lines_above) => {
                let line = error.line().and_then(|number| found.text.lines().nth(number - 1)).unwrap_or_default();
                let may_be_chatter = line.contains(' ') && !line.contains(|symbol: char| symbol.is_ascii_digit());
                let advice =
                    if may_be_chatter { ". If the rule ends above this line, delete what follows it" } else { "" };
                FileError::of_rule_file(&error, *lines_above, advice)
            }
            Origin::Member(member) => FileError::of_rule_file(&error, 0, "").in_member(member),
            Origin::File(path) => FileError::of_rule_file(&error, 0, "").in_file(path),
        })?;
        let path = if let Origin::File(path) = found.origin { Some(path) } else { None };
        Ok(FoundRule { setting: RuleString::new(rule, grid.parse()?), path })
    }

    /// Golly's own files for the rules that are built in do the same, more slowly. So they are read only at need.
    fn look_for(&self, name: &str, is_needed: bool) -> Result<Option<RuleText>, FileError> {
        if let Some(pasted) = self.pasted.iter().find(|pasted| pasted.name == name) {
            return Ok(Some(RuleText { text: pasted.text.clone(), origin: Origin::Pasted(pasted.lines_above) }));
        }
        let Some(stem) = file_stem(name) else { return Ok(None) };
        let file_names = EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
        for file_name in &file_names {
            let found = self.bundle.map(|bundle| bundle.borrow_mut().rule_file(file_name, self.control));
            if let Some((member, bytes)) = found.transpose()?.flatten() {
                let text = self.text_of(bytes).map_err(|error| error.in_member(&member))?;
                return Ok(Some(RuleText { text, origin: Origin::Member(member) }));
            }
        }
        for folder in self.all_folders() {
            let path = file_names.iter().map(|file_name| folder.join(file_name)).find(|path| path.is_file());
            if let Some(path) = path.filter(|_| is_needed || !folders::is_shipped_with_golly(&folder)) {
                let text = self.read(&path).map_err(|error| error.in_file(&path))?;
                return Ok(Some(RuleText { text, origin: Origin::File(path) }));
            }
        }
        Ok(None)
    }

    fn all_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().map(PathBuf::from).chain(folders::in_the_environment()).chain(folders::of_golly())
    }

    fn read(&self, path: &Path) -> Result<String, FileError> {
        let file = std::fs::File::open(path)?;
        let size = file.metadata()?.len();
        require_short(size)?;
        self.text_of(decode::gather(std::io::Read::take(file, size), size, self.control)?)
    }

    fn text_of(&self, bytes: Vec<u8>) -> Result<String, FileError> {
        Ok(decode::text_of(bytes.into(), self.control)?.into_owned())
    }

    fn places(&self, name: &str) -> String {
        let pasted =
            self.pasted.first().map(|pasted| format!(" (which has {:.40})", pasted.name.escape_debug().to_string()));
        let mut places = vec![format!("the pattern's own text{}", pasted.unwrap_or_default())];
        places.extend(self.bundle.map(|_| "its zip file".into()));
        for folder in self.all_folders().map(|folder| folder.display().to_string()) {
            if !places.contains(&folder) {
                places.push(folder);
            }
        }
        let golly = if folders::of_golly().next().is_none() { ", and Golly is not installed" } else { "" };
        let file = file_stem(name).map_or("It has no rule file".into(), |stem| format!("{stem}.rule is not"));
        format!("{file} in {}{golly}. Put it in one of those, or name its folder in GOL_RULES", places.join(", "))
    }
}

/// As in Golly, `/` and `\` become `_`. So a name leads only to a file that is directly in a folder.
fn file_stem(name: &str) -> Option<String> {
    let is_unfit =
        name.is_empty() || name.len() > 200 || name.contains(|symbol: char| symbol.is_control() || symbol == ' ');
    (!is_unfit).then(|| name.replace(['/', '\\'], "_"))
}

pub(super) fn require_short(bytes: u64) -> Result<(), FileError> {
    if bytes > Rule::MAX_RULE_FILE_BYTES as u64 {
        return Err(FileError::too_large("the rule file is longer than 16 MiB, which is the limit"));
    }
    Ok(())
}
