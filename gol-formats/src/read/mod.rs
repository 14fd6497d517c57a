//! From bytes to a pattern: [`decode`] to text, [`recognise`] the format and where it starts, and parse.

mod apgcode;
mod body;
mod decode;
mod draft;
mod header;
mod life;
mod macrocell;
mod mcell;
mod plaintext;
mod recognise;
mod rle;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gol_core::{Control, RuleString};

use crate::{FileError, Format, PatternFile, Warning};
use draft::Draft;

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

    /// Replaces the file's rule and grid. Cells are placed as if the file had named them.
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
            self.read_bytes(decode::gather(file, size, &self.control)?)
        };
        File::open(&path).map_err(FileError::from).and_then(read).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read(&self, source: impl Read) -> Result<Loaded, FileError> {
        self.read_bytes(decode::gather(source, 0, &self.control)?)
    }

    /// Reads text, or the bytes of a file.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn read_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Loaded, FileError> {
        let text = decode::decode(bytes.as_ref(), &self.control)?;
        self.parse(&text).map_err(|error| error.located_in(&text))
    }

    fn parse(&self, text: &str) -> Result<Loaded, FileError> {
        let found = recognise::recognise(text)?;
        let mut draft = Draft::new(self.rule.clone(), &self.control);
        let pattern = match found.format {
            Format::Rle => rle::read(&found, &mut draft),
            Format::Plaintext => plaintext::read(&found, &mut draft),
            Format::Life105 | Format::Life106 => life::read(&found, &mut draft),
            Format::Macrocell => macrocell::read(found.pattern, &mut draft),
            Format::MCell => mcell::read(found.pattern, &mut draft),
            Format::Apgcode => apgcode::read(found.pattern, &mut draft),
        };
        draft.finish(pattern?, found.format)
    }
}
