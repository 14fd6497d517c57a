//! [`Reader`]: the options for reading a pattern, and the steps from a file to its cells.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gol_core::{Control, Rule, RuleString};

use super::bundle::{self, ZipFile};
use super::decode::{self, Decoded};
use super::draft::Draft;
use super::loaded::Loaded;
use super::recognise::{FoundPattern, recognise};
use super::rule_choice::RuleChoice;
use super::rules::{self, EmbeddedRuleFile, FoundRule, RuleFinder};
use super::text::Text;
use super::unused::Unused;
use super::{input, parse};
use crate::FileError;
use crate::atomic::folder_of;
use crate::embedding::{END_MARK, START_MARK};

/// Reads a pattern in any [`Format`](crate::Format), gzipped or not, or the only pattern in a zip
/// file.
///
/// A *rule file* is Golly's way to define a rule by a table. The file for a named rule is sought in
/// these places, in order:
///
/// 1. the pattern's own text;
/// 2. the pattern's zip file;
/// 3. any [folders that are given](Self::with_rules_folder);
/// 4. the pattern's folder;
/// 5. the folders in the environment variable `GOL_RULES`;
/// 6. the `Rules` folders of Golly, if it is installed.
///
/// A file in the pattern's folder or in Golly's never replaces a built-in rule.
///
/// ```
/// use gol_formats::{Format, Reader};
///
/// let reader = Reader::new().with_rule("B3/S23:T8,8".parse()?);
/// let loaded = reader.read_bytes("xq4_153")?;
/// assert_eq!(loaded.format, Format::Apgcode);
/// assert_eq!(loaded.file.universe.topology().as_torus(), Some((8, 8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    replacement_rule: Option<ReplacementRule>,
    rule_folders: Vec<PathBuf>,
    /// Whether a History or Super pattern is reduced to its alive cells.
    drops_markings: bool,
    /// Whether only the rule files that come with a pattern are used, and no folder is searched.
    is_isolated: bool,
    control: Control,
}

/// A rule that the caller gives in place of the file's.
#[derive(Clone, Debug)]
enum ReplacementRule {
    Parsed(RuleString),
    /// A rule string that is looked up anew for each pattern, since the pattern may come with the
    /// rule file.
    Named(String),
}

/// Where the bytes came from. Both fields are `None` if they did not come from a path.
#[derive(Clone, Copy, Default)]
struct Source<'a> {
    /// The folder that holds the file, which is searched for rule files.
    folder: Option<&'a Path>,
    /// The path of the pattern within a zip file. Without it, a zip file must hold only one
    /// pattern.
    member_path: Option<&'a str>,
}

impl Reader {
    /// A reader that takes the file's own rule, within the default memory limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the file's rule and grid. Cells with no position are centred on that grid.
    pub fn with_rule(self, rule: RuleString) -> Self {
        Self {
            replacement_rule: Some(ReplacementRule::Parsed(rule)),
            ..self
        }
    }

    /// As [`with_rule`](Self::with_rule), for a rule string that may name a rule file, such as
    /// `Codd:T64,64`.
    pub fn with_rule_named(self, rule_text: impl Into<String>) -> Self {
        Self {
            replacement_rule: Some(ReplacementRule::Named(rule_text.into())),
            ..self
        }
    }

    /// Looks for rule files in this folder, after any that were given before.
    pub fn with_rules_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Sets whether a pattern keeps the extra states that History and Super rules use as marks.
    /// The default is `true`. With `false`, only the alive cells are read, under the two-state form
    /// of the rule.
    ///
    /// ```
    /// let text = "x = 3, y = 1, rule = LifeHistory\nABD!";
    /// let reader = gol_formats::Reader::new().with_all_states(false);
    /// let universe = reader.read_bytes(text)?.file.universe;
    /// assert_eq!(universe.pattern().population(), 1u32.into());
    /// # Ok::<(), gol_formats::FileError>(())
    /// ```
    pub fn with_all_states(self, keeps_all_states: bool) -> Self {
        Self {
            drops_markings: !keeps_all_states,
            ..self
        }
    }

    /// Reads within this control's memory limit, and stops when the control is cancelled.
    pub fn with_control(self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self
        }
    }

    /// Reads a file. A path that continues past a zip file, as in `demos.zip/loops/small.rle`,
    /// names a file within it.
    ///
    /// # Errors
    /// If the file cannot be opened, holds no pattern, is broken, or is past a limit.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded, FileError> {
        let (file_path, member_path) = split_off_zip_member(path.as_ref());
        self.read_file(file_path, member_path.as_deref())
            .map_err(|error| error.in_file(file_path))
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read(&self, source: impl Read) -> Result<Loaded, FileError> {
        let unknown_size = 0;
        let bytes = input::read_to_end(source, unknown_size, &self.control)?;
        self.read_zip_or_pattern(Cow::Owned(bytes), Source::default())
    }

    /// Reads text, or the bytes of a file.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Loaded, FileError> {
        self.read_zip_or_pattern(Cow::Borrowed(bytes.as_ref()), Source::default())
    }

    /// Looks up a rule string, which may name a rule file, as this reader would.
    ///
    /// If the result is for a pattern that has a rule already, pass that rule as `current_rule`.
    /// The string can then name that rule, even if its rule file is in no folder.
    ///
    /// ```
    /// let named = gol_formats::Reader::new().find_rule("HighLife:T8,8", None)?;
    /// assert_eq!(named.to_string(), "B36/S23:T8,8");
    /// # Ok::<(), gol_formats::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the string names no rule, or the rule's file is broken.
    pub fn find_rule(
        &self,
        rule_text: &str,
        current_rule: Option<&Rule>,
    ) -> Result<RuleString, FileError> {
        let current_file = current_rule.and_then(EmbeddedRuleFile::from_rule);
        let finder = RuleFinder {
            embedded_files: current_file.as_slice(),
            ..self.rule_finder()
        };
        let found = finder.find_replacement(rule_text)?;
        Ok(found.rule_string)
    }

    /// A reader that has no memory limit and searches no folder, so its result is the same on every
    /// machine.
    pub(crate) fn isolated() -> Self {
        Self {
            is_isolated: true,
            control: Control::new().with_memory_limit(u64::MAX),
            ..Self::default()
        }
    }

    /// A finder that knows only this reader's folders. Callers add other places to look, such as
    /// the pattern's folder or zip file.
    fn rule_finder<'zip>(&self) -> RuleFinder<'_, 'zip> {
        RuleFinder {
            embedded_files: &[],
            zip_file: None,
            given_folders: &self.rule_folders,
            pattern_folder: None,
            is_isolated: self.is_isolated,
            control: &self.control,
        }
    }

    /// Reads a file on disk, or the file at `member_path` within a zip file on disk.
    fn read_file(&self, path: &Path, member_path: Option<&str>) -> Result<Loaded, FileError> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let bytes = input::read_to_end(file, size, &self.control)?;
        let source = Source {
            folder: Some(folder_of(path)),
            member_path,
        };
        self.read_zip_or_pattern(Cow::Owned(bytes), source)
    }

    fn read_zip_or_pattern(
        &self,
        bytes: Cow<'_, [u8]>,
        source: Source<'_>,
    ) -> Result<Loaded, FileError> {
        if bundle::is_zip(&bytes) {
            return self.read_zip(bytes, source);
        }
        if source.member_path.is_some() {
            return Err(FileError::invalid(
                "this is neither a folder nor a zip file, so it has no members",
            ));
        }
        let finder = RuleFinder {
            pattern_folder: source.folder,
            ..self.rule_finder()
        };
        self.read_pattern(bytes, finder)
    }

    fn read_zip(&self, bytes: Cow<'_, [u8]>, source: Source<'_>) -> Result<Loaded, FileError> {
        // If the bytes are borrowed, the caller counts them against the memory limit.
        let owned_size = match &bytes {
            Cow::Owned(bytes) => bytes.len(),
            Cow::Borrowed(_) => 0,
        };
        let _zip_memory = self.control.reserve(owned_size as u64);
        let mut zip_file = ZipFile::open(&bytes, &self.control)?;
        let member = zip_file.read_pattern(source.member_path, &self.control)?;

        let finder = RuleFinder {
            zip_file: Some(&RefCell::new(zip_file)),
            pattern_folder: source.folder,
            ..self.rule_finder()
        };
        let mut loaded = self
            .read_pattern(Cow::Owned(member.bytes), finder)
            .map_err(|error| error.in_member(&member.path))?;
        // A zip file may hold more than the pattern.
        loaded.is_whole = false;
        Ok(loaded)
    }

    /// Reads the bytes of one pattern file, which may be gzipped.
    fn read_pattern(
        &self,
        bytes: Cow<'_, [u8]>,
        finder: RuleFinder<'_, '_>,
    ) -> Result<Loaded, FileError> {
        let Decoded { text, warnings } = decode::decode(bytes, &self.control)?;
        // If the text is borrowed, the caller counts it against the memory limit.
        let owned_size = match &text {
            Cow::Owned(text) => text.capacity(),
            Cow::Borrowed(_) => 0,
        };
        let _text_memory = self.control.reserve(owned_size as u64);
        let mut loaded = self
            .read_text(Text::new(&text), finder)
            .map_err(|error| error.located_in(&text))?;
        // Each warning from decoding means that some bytes were lost.
        if !warnings.is_empty() {
            loaded.is_whole = false;
        }
        loaded.warnings.extend(warnings);
        Ok(loaded)
    }

    fn read_text(
        &self,
        whole_text: Text<'_>,
        finder: RuleFinder<'_, '_>,
    ) -> Result<Loaded, FileError> {
        require_end_mark(whole_text)?;
        let extracted = rules::extract_rule_files(whole_text, &self.control)?;
        let _extracted_memory = self.control.reserve(extracted.estimated_bytes());
        let finder = RuleFinder {
            embedded_files: &extracted.rule_files,
            ..finder
        };

        // Look for the pattern outside the rule files first. Failing that, accept a pattern that is
        // quoted inside a rule file.
        let found = if let Some(remaining_text) = &extracted.remaining_text
            && let Ok(found) = recognise(Text::new(remaining_text))
        {
            found
        } else {
            recognise(whole_text)?
        };
        self.read_found_pattern(&found, whole_text, &finder)
    }

    fn read_found_pattern(
        &self,
        found: &FoundPattern<'_>,
        whole_text: Text<'_>,
        finder: &RuleFinder<'_, '_>,
    ) -> Result<Loaded, FileError> {
        let replacement = match &self.replacement_rule {
            Some(ReplacementRule::Parsed(rule)) => Some(FoundRule::from(rule.clone())),
            Some(ReplacementRule::Named(name)) => Some(finder.find_replacement(name)?),
            None => None,
        };
        let find_rule = |rule_text: &str| finder.find(rule_text);
        let keeps_all_states = !self.drops_markings;
        let rules = RuleChoice::new(&find_rule, replacement, keeps_all_states);
        let mut draft = Draft::new(found.format, rules, &self.control);
        let cells = parse::parse(found, &mut draft)?;

        // An embedded rule file counts as a mention of a rule. `finish` warns of such mentions only
        // if the pattern states no rule.
        for rule_file in finder.embedded_files {
            draft
                .unused
                .record(rule_file.offset, Unused::RuleMention(None));
        }
        // The *passage* is the part of a forum post or web page that holds the pattern.
        draft.unused.check_ignored_text(found.before_passage);
        draft.unused.check_ignored_text(found.after_passage);
        let mut loaded = draft.finish(cells, whole_text)?;

        let has_ignored_text = !found.before_passage.is_blank() || !found.after_passage.is_blank();
        if has_ignored_text || self.loses_a_rule_file(&loaded, finder.embedded_files) {
            loaded.is_whole = false;
        }
        Ok(loaded)
    }

    /// Whether any of the text's embedded rule files is missing from the result. One file does not
    /// count as lost if it became the pattern's rule, or if the caller replaced the rule on
    /// purpose.
    fn loses_a_rule_file(&self, loaded: &Loaded, embedded_files: &[EmbeddedRuleFile]) -> bool {
        let has_rule_file = loaded.file.universe.rule().rule_file().is_some();
        let is_rule_file_on_disk = loaded.rule_path.is_some();
        let uses_embedded_file = has_rule_file && !is_rule_file_on_disk;
        let is_one_accounted_for = uses_embedded_file || self.replacement_rule.is_some();
        embedded_files.len() > usize::from(is_one_accounted_for)
    }
}

/// Splits `demos.zip/loops/small.rle` into `demos.zip` and `loops/small.rle`. A path that does not
/// continue past a file is returned whole.
fn split_off_zip_member(path: &Path) -> (&Path, Option<String>) {
    for ancestor in path.ancestors().skip(1) {
        if ancestor.is_file()
            && let Ok(member_path) = path.strip_prefix(ancestor)
        {
            let member_path = member_path.to_string_lossy().replace('\\', "/");
            return (ancestor, Some(member_path));
        }
    }
    (path, None)
}

/// Refuses a text that has [`START_MARK`] but no [`END_MARK`] after it, and so was cut short.
fn require_end_mark(whole_text: Text<'_>) -> Result<(), FileError> {
    let Some(start) = whole_text.find_at_start_of_line(START_MARK) else {
        return Ok(());
    };
    let marked_text = whole_text.skip(start);
    if marked_text.find_at_start_of_line(END_MARK).is_some() {
        return Ok(());
    }
    Err(marked_text.error(format!(
        "the file ends early, before its last line {END_MARK:?}. Copy it again. \
         If you took the end away on purpose, delete this line too"
    )))
}
