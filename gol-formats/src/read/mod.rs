//! From bytes to a pattern: [`decode`] to text, [`recognise`] the format and where it lies, and [`parse`] that.

mod bundle;
mod decode;
mod draft;
mod fields;
mod layers;
mod looks;
mod marks;
mod parse;
mod recognise;
mod rules;
mod setting;
mod stated_rule;
mod symbols;
mod text;
mod unused;

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gol_core::{Control, RuleString};

use crate::atomic::folder_of;
use crate::{FileError, Format, PatternFile, Warning};
use bundle::ZipFile;
use draft::Draft;
pub(crate) use rules::is_always_searched;
use rules::{FoundRule, RuleFinder};
use setting::Setting;
use text::Text;
use unused::Unused;

/// Reads a pattern in any [`Format`], gzipped or not, or the only pattern in a zip file.
///
/// A rule's name is looked up as a rule file: in the pattern's own text, its zip file, any
/// [folders that are given](Self::with_rules_folder), the pattern's folder, the folders in the environment variable
/// `GOL_RULES`, and an installed Golly's `Rules` folder, in that order.
///
/// ```
/// use gol_formats::{Format, Reader};
///
/// let loaded = Reader::new().with_rule("B3/S23:T8,8".parse()?).read_bytes("xq4_153")?;
/// assert_eq!(loaded.format, Format::Apgcode);
/// assert_eq!(loaded.file.universe.topology().as_torus(), Some((8, 8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    rule: Option<Imposed>,
    rule_folders: Vec<PathBuf>,
    keeps_all_states: bool,
    control: Control,
}

#[derive(Clone, Debug)]
enum Imposed {
    Rule(RuleString),
    /// It is looked up with each pattern, which may bring its file.
    Named(String),
}

/// What a [`Reader`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern, and what was said of it.
    pub file: PatternFile,
    /// How it was written.
    pub format: Format,
    /// What a person should be told.
    pub warnings: Vec<Warning>,
}

impl Reader {
    /// A reader that takes the file's own rule, within the default memory limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the file's rule and grid. Cells with no position are centred on that grid.
    pub fn with_rule(self, rule: RuleString) -> Self {
        Self { rule: Some(Imposed::Rule(rule)), ..self }
    }

    /// As [`with_rule`](Self::with_rule), for a rule string that may name a rule file, such as `Codd:T64,64`.
    pub fn with_rule_named(self, rule_string: impl Into<String>) -> Self {
        Self { rule: Some(Imposed::Named(rule_string.into())), ..self }
    }

    /// Looks for rule files in this folder, after any that were given before.
    pub fn with_rules_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Whether a History or Super pattern keeps its rule and every state. By default only its alive cells are read,
    /// under the plain rule.
    ///
    /// ```
    /// let text = "x = 3, y = 1, rule = LifeHistory\nABD!";
    /// let universe = gol_formats::Reader::new().with_all_states(true).read_bytes(text)?.file.universe;
    /// assert_eq!(universe.states().highest_state(), 4);
    /// # Ok::<(), gol_formats::FileError>(())
    /// ```
    pub fn with_all_states(self, keeps_all_states: bool) -> Self {
        Self { keeps_all_states, ..self }
    }

    /// Keeps to this control's memory limit, and stops when it is cancelled.
    pub fn with_control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Reads a file. A path that goes on past a zip file, as in `demos.zip/loops/small.rle`, names one of its members.
    ///
    /// # Errors
    /// If it cannot be opened, holds no pattern, is broken, or is past a limit.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded, FileError> {
        let whole = path.as_ref();
        let (path, member) = match whole.ancestors().skip(1).find(|start| start.is_file()) {
            Some(zip) => (zip, whole.strip_prefix(zip).ok().map(|rest| rest.to_string_lossy().replace('\\', "/"))),
            None => (whole, None),
        };
        let read = |file: File| {
            let size = file.metadata()?.len();
            self.read_all(decode::gather(file, size, &self.control)?.into(), Some(folder_of(path)), member.as_deref())
        };
        File::open(path).map_err(FileError::from).and_then(read).map_err(|error| error.in_file(path))
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read(&self, source: impl Read) -> Result<Loaded, FileError> {
        self.read_all(decode::gather(source, 0, &self.control)?.into(), None, None)
    }

    /// Reads text, or the bytes of a file.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Loaded, FileError> {
        self.read_all(bytes.as_ref().into(), None, None)
    }

    /// A pattern with no cells, under the rule and on the grid that this reader imposes. That may be the rule of
    /// `rule_file`.
    #[doc(hidden)]
    pub fn read_empty(&self, rule_file: Option<&str>) -> Result<Loaded, FileError> {
        self.read_bytes(format!("x = 0, y = 0\n!\n{}", rule_file.unwrap_or_default()))
    }

    fn read_all(&self, bytes: Cow<'_, [u8]>, folder: Option<&Path>, member: Option<&str>) -> Result<Loaded, FileError> {
        let folders = Vec::from_iter(self.rule_folders.iter().map(PathBuf::as_path).chain(folder));
        if !bundle::is_zip(&bytes) {
            return match member {
                Some(_) => Err(FileError::invalid("this is neither a folder nor a zip file, so it has no members")),
                None => {
                    self.read_pattern(bytes, RuleFinder { pasted: &[], bundle: None, folders, control: &self.control })
                }
            };
        }
        let control = &self.control.with_memory_held(if let Cow::Owned(own) = &bytes { own.len() as u64 } else { 0 });
        let bundle = &RefCell::new(ZipFile::open(&bytes, control)?);
        let (name, pattern) = bundle.borrow_mut().pattern(member, control)?;
        let finder = RuleFinder { pasted: &[], bundle: Some(bundle), folders, control };
        self.read_pattern(pattern.into(), finder).map_err(|error| error.in_member(&name))
    }

    fn read_pattern(&self, bytes: Cow<'_, [u8]>, finder: RuleFinder<'_, '_>) -> Result<Loaded, FileError> {
        let (text, warning) = decode::decode(bytes, finder.control)?;
        let own_bytes = if let Cow::Owned(text) = &text { text.capacity() } else { 0 };
        let control = &finder.control.with_memory_held(own_bytes as u64);
        let loaded = self.read_text(Text::new(&text), RuleFinder { control, ..finder });
        let mut loaded = loaded.map_err(|error| error.located_in(&text))?;
        loaded.warnings.extend(warning);
        Ok(loaded)
    }

    fn read_text(&self, whole: Text<'_>, finder: RuleFinder<'_, '_>) -> Result<Loaded, FileError> {
        let (pasted, rest) = rules::take_out(whole, finder.control)?;
        let control = &finder.control.with_memory_held(rest.as_ref().map_or(0, |rest| 2 * rest.len() as u64));
        let finder = &RuleFinder { pasted: &pasted, control, ..finder };
        // With nothing beside a rule file, a pattern that it quotes will do.
        let beside = rest.as_deref().map(Text::new).and_then(|rest| Some((rest, recognise::recognise(rest).ok()?)));
        let (whole, found) = beside.map_or_else(|| recognise::recognise(whole).map(|found| (whole, found)), Ok)?;
        let imposed = match &self.rule {
            Some(Imposed::Rule(rule)) => Some(FoundRule { setting: rule.clone(), path: None }),
            Some(Imposed::Named(text)) => Some(finder.find(text)?),
            None => None,
        };
        let find = &|text: &str| finder.find(text);
        let mut draft = Draft::new(found.format, Setting::new(find, imposed, self.keeps_all_states), control);
        let states = parse::parse(&found, &mut draft)?;
        pasted.iter().for_each(|rule| draft.unused.note(rule.offset, Unused::Hint(None)));
        found.outside.into_iter().for_each(|text| draft.unused.look_through(text));
        draft.finish(states, whole)
    }
}
