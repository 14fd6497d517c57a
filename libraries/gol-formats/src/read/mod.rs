//! From bytes to a pattern: [`decode`] to text, [`recognise`] the format and where it lies, and
//! [`parse`] that.

mod bundle;
mod decode;
mod draft;
mod fields;
mod layers;
mod loaded;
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

use gol_core::{Control, Rule, RuleString};

use crate::FileError;
use crate::atomic::folder_of;
use bundle::ZipFile;
use draft::Draft;
pub use loaded::Loaded;
use rules::{FoundRule, Pasted, RuleFinder};
use setting::Setting;
use text::Text;
use unused::Unused;

/// Reads a pattern in any [`Format`](crate::Format), gzipped or not, or the only pattern in a zip
/// file.
///
/// A rule's name is looked up as a rule file: in the pattern's own text, its zip file, any
/// [folders that are given](Self::with_rules_folder), the pattern's folder, the folders in the
/// environment variable `GOL_RULES`, and an installed Golly's `Rules` folders, in that order. A
/// file in the pattern's folder or in Golly's never replaces a built-in rule.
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
    drops_markings: bool,
    /// Whether only the rule files that come with a pattern are looked at.
    is_isolated: bool,
    control: Control,
}

#[derive(Clone, Debug)]
enum Imposed {
    Rule(RuleString),
    /// It is looked up with each pattern, which may bring its file.
    Named(String),
}

impl Reader {
    /// A reader that takes the file's own rule, within the default memory limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the file's rule and grid. Cells with no position are centred on that grid.
    pub fn with_rule(self, rule: RuleString) -> Self {
        Self {
            rule: Some(Imposed::Rule(rule)),
            ..self
        }
    }

    /// As [`with_rule`](Self::with_rule), for a rule string that may name a rule file, such as
    /// `Codd:T64,64`.
    pub fn with_rule_named(self, rule_string: impl Into<String>) -> Self {
        Self {
            rule: Some(Imposed::Named(rule_string.into())),
            ..self
        }
    }

    /// Looks for rule files in this folder, after any that were given before.
    pub fn with_rules_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Whether a History or Super pattern keeps its rule and every state. It does by default.
    /// Otherwise only its alive cells are read, under the plain rule.
    ///
    /// ```
    /// let text = "x = 3, y = 1, rule = LifeHistory\nABD!";
    /// let universe = gol_formats::Reader::new().with_all_states(false).read_bytes(text)?.file.universe;
    /// assert_eq!(universe.pattern().population(), 1u32.into());
    /// # Ok::<(), gol_formats::FileError>(())
    /// ```
    pub fn with_all_states(self, keeps_all_states: bool) -> Self {
        Self {
            drops_markings: !keeps_all_states,
            ..self
        }
    }

    /// Keeps to this control's memory limit, and stops when it is cancelled.
    pub fn with_control(self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self
        }
    }

    /// Reads a file. A path that goes on past a zip file, as in `demos.zip/loops/small.rle`, names
    /// one of its members.
    ///
    /// # Errors
    /// If it cannot be opened, holds no pattern, is broken, or is past a limit.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded, FileError> {
        let whole = path.as_ref();
        let (path, member) = match whole.ancestors().skip(1).find(|start| start.is_file()) {
            Some(zip) => (
                zip,
                whole
                    .strip_prefix(zip)
                    .ok()
                    .map(|rest| rest.to_string_lossy().replace('\\', "/")),
            ),
            None => (whole, None),
        };
        let read = |file: File| {
            let size = file.metadata()?.len();
            self.read_all(
                decode::gather(file, size, &self.control)?.into(),
                Some(folder_of(path)),
                member.as_deref(),
            )
        };
        File::open(path)
            .map_err(FileError::from)
            .and_then(read)
            .map_err(|error| error.in_file(path))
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

    /// What a rule string means to this reader. If a pattern has a rule already, pass it as
    /// `known`: its file may be nowhere else.
    ///
    /// ```
    /// let named = gol_formats::Reader::new().find_rule("HighLife:T8,8", None)?;
    /// assert_eq!(named.to_string(), "B36/S23:T8,8");
    /// # Ok::<(), gol_formats::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If it names no rule, or the rule's file is broken.
    pub fn find_rule(
        &self,
        rule_string: &str,
        known: Option<&Rule>,
    ) -> Result<RuleString, FileError> {
        let pasted = known.and_then(Pasted::of_rule);
        Ok(RuleFinder {
            pasted: pasted.as_slice(),
            ..self.finder(None)
        }
        .find_replacement(rule_string)?
        .setting)
    }

    /// A reader with no memory limit, that looks in no folder. It reads a file as any machine
    /// would.
    pub(crate) fn isolated() -> Self {
        Self {
            is_isolated: true,
            control: Control::new().with_memory_limit(u64::MAX),
            ..Self::default()
        }
    }

    fn finder<'a, 'zip>(&'a self, beside: Option<&'a Path>) -> RuleFinder<'a, 'zip> {
        let Self {
            rule_folders: given,
            is_isolated,
            control,
            ..
        } = self;
        RuleFinder {
            pasted: &[],
            bundle: None,
            given,
            beside,
            is_isolated: *is_isolated,
            control,
        }
    }

    fn read_all(
        &self,
        bytes: Cow<'_, [u8]>,
        folder: Option<&Path>,
        member: Option<&str>,
    ) -> Result<Loaded, FileError> {
        if !bundle::is_zip(&bytes) {
            return match member {
                Some(_) => Err(FileError::invalid(
                    "this is neither a folder nor a zip file, so it has no members",
                )),
                None => self.read_pattern(bytes, self.finder(folder)),
            };
        }
        let control = &self.control;
        let _archive = control.reserve(if let Cow::Owned(own) = &bytes {
            own.len() as u64
        } else {
            0
        });
        let bundle = &RefCell::new(ZipFile::open(&bytes, control)?);
        let (name, pattern) = bundle.borrow_mut().pattern(member, control)?;
        let finder = RuleFinder {
            bundle: Some(bundle),
            ..self.finder(folder)
        };
        let loaded = self
            .read_pattern(pattern.into(), finder)
            .map_err(|error| error.in_member(&name))?;
        Ok(Loaded {
            is_whole: false,
            ..loaded
        })
    }

    fn read_pattern(
        &self,
        bytes: Cow<'_, [u8]>,
        finder: RuleFinder<'_, '_>,
    ) -> Result<Loaded, FileError> {
        let (text, warnings) = decode::decode(bytes, finder.control)?;
        let own_bytes = if let Cow::Owned(text) = &text {
            text.capacity()
        } else {
            0
        };
        let _text = finder.control.reserve(own_bytes as u64);
        let loaded = self.read_text(Text::new(&text), finder);
        let mut loaded = loaded.map_err(|error| error.located_in(&text))?;
        loaded.is_whole &= warnings.is_empty();
        loaded.warnings.extend(warnings);
        Ok(loaded)
    }

    fn read_text(&self, whole: Text<'_>, finder: RuleFinder<'_, '_>) -> Result<Loaded, FileError> {
        marks::require_announced_end(whole)?;
        let (pasted, rest) = rules::take_out(whole, finder.control)?;
        let control = finder.control;
        let _rest = control.reserve(rest.as_ref().map_or(0, |rest| 2 * rest.len() as u64));
        let finder = &RuleFinder {
            pasted: &pasted,
            ..finder
        };
        // With nothing beside a rule file, a pattern that it quotes will do.
        let beside = rest
            .as_deref()
            .map(Text::new)
            .and_then(|rest| Some((rest, recognise::recognise(rest).ok()?)));
        let (whole, found) = beside.map_or_else(
            || recognise::recognise(whole).map(|found| (whole, found)),
            Ok,
        )?;
        let imposed = match &self.rule {
            Some(Imposed::Rule(rule)) => Some(FoundRule::from(rule.clone())),
            Some(Imposed::Named(text)) => Some(finder.find_replacement(text)?),
            None => None,
        };
        let find = &|text: &str| finder.find(text);
        let mut draft = Draft::new(
            found.format,
            Setting::new(find, imposed, !self.drops_markings),
            control,
        );
        let states = parse::parse(&found, &mut draft)?;
        pasted
            .iter()
            .for_each(|rule| draft.unused.note(rule.offset, Unused::Hint(None)));
        found
            .outside
            .into_iter()
            .for_each(|text| draft.unused.look_through(text));
        let mut loaded = draft.finish(states, whole)?;
        let has_pasted_rule =
            loaded.file.universe.rule().rule_file().is_some() && loaded.rule_path.is_none();
        let rules_accounted_for = usize::from(has_pasted_rule || self.rule.is_some());
        loaded.is_whole &= pasted.len() <= rules_accounted_for
            && found.outside.iter().all(|text| text.trimmed().is_empty());
        Ok(loaded)
    }
}
