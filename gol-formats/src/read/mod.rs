//! From bytes to a pattern: [`decode`] to text, [`recognise`] the format and where it lies, and [`parse`] that.

mod decode;
mod draft;
mod fields;
mod looks;
mod marks;
mod parse;
mod recognise;
mod stated_rule;
mod symbols;
mod text;
mod unused;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use gol_core::{Control, RuleString};

use crate::{FileError, Format, PatternFile, Warning};
use draft::Draft;
use text::Text;

/// Reads a pattern in any [`Format`], gzipped or not.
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
    rule: Option<RuleString>,
    control: Control,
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
        Self { rule: Some(rule), ..self }
    }

    /// Keeps to this control's memory limit, and stops when it is cancelled.
    pub fn with_control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be opened, holds no pattern, is broken, or is past a limit.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded, FileError> {
        let read = |file: File| {
            let size = file.metadata()?.len();
            self.read_all(decode::gather(file, size, &self.control)?.into())
        };
        File::open(&path).map_err(FileError::from).and_then(read).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read(&self, source: impl Read) -> Result<Loaded, FileError> {
        self.read_all(decode::gather(source, 0, &self.control)?.into())
    }

    /// Reads text, or the bytes of a file.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Loaded, FileError> {
        self.read_all(bytes.as_ref().into())
    }

    fn read_all(&self, bytes: Cow<'_, [u8]>) -> Result<Loaded, FileError> {
        let (text, warning) = decode::decode(bytes, &self.control)?;
        let own_bytes = if let Cow::Owned(text) = &text { text.capacity() } else { 0 };
        let loaded = self.read_text(Text::new(&text), &self.control.with_memory_held(own_bytes as u64));
        let mut loaded = loaded.map_err(|error| error.located_in(&text))?;
        loaded.warnings.extend(warning);
        Ok(loaded)
    }

    fn read_text(&self, whole: Text<'_>, control: &Control) -> Result<Loaded, FileError> {
        let found = recognise::recognise(whole)?;
        let mut draft = Draft::new(found.format, self.rule.clone(), control);
        let pattern = parse::parse(&found, &mut draft)?;
        found.outside.into_iter().for_each(|text| draft.unused.look_through(text));
        draft.finish(pattern, whole)
    }
}
