//! The error for a pattern that could not be read or written.
//!
//! An error starts with only a cause. Each layer that it passes on its way out adds what that layer
//! knows: the byte offset, then the line and column, then the member of a zip file, then the path.
//! No layer overwrites a location that is already set. That matters if the pattern's rule is
//! defined in a separate *rule file*: an error in the rule file keeps pointing into that file.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use gol_core::ParseRuleError;

/// Why a pattern could not be read or written. It displays as `FILE: line L, column C: CAUSE`,
/// without any part that does not apply.
#[derive(Debug)]
pub struct FileError(Box<Details>);

/// The contents of a [`FileError`], which are boxed to keep every `Result` small.
#[derive(Debug)]
struct Details {
    path: Option<PathBuf>,
    /// The name of the file that has the fault, if that file is inside a zip file.
    zip_member: Option<String>,
    /// The number of bytes of decoded text before the fault. [`FileError::located_in`] turns this
    /// into `line` and `column` before the error leaves the crate.
    offset: Option<usize>,
    line: Option<usize>,
    column: Option<usize>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Rule(#[from] ParseRuleError),
    #[error("{0}")]
    Core(#[from] gol_core::Error),
}

impl FileError {
    /// The path of the file, if it was opened or saved by name. If the fault is in a rule file,
    /// this is the rule file's path.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column of the fault, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// Whether the pattern was too large, rather than wrong.
    pub fn is_limit(&self) -> bool {
        matches!(&self.0.cause, Cause::Core(error) if error.is_limit())
    }

    fn new(cause: Cause) -> Self {
        Self(Box::new(Details {
            path: None,
            zip_member: None,
            offset: None,
            line: None,
            column: None,
            cause,
        }))
    }

    /// An error for a text that is malformed, or for a request that cannot be met.
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::Invalid(message.into()))
    }

    /// An error for which [`is_limit`](Self::is_limit) is true.
    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::from(gol_core::Error::SizeLimit(message.into()))
    }

    /// An error in a rule file. If the rule file is part of a longer text, `lines_above` is the
    /// number of lines that come before it. `advice` is appended to the message.
    pub(crate) fn of_rule_file(error: &ParseRuleError, lines_above: usize, advice: &str) -> Self {
        let mut file_error = Self::invalid(format!("{}{advice}", error.reason()));
        file_error.0.line = error.line().map(|line| lines_above + line);
        file_error
    }

    /// Records the byte offset of the fault, unless the error already has an offset.
    pub(crate) fn at_offset(mut self, offset: usize) -> Self {
        if self.0.offset.is_none() {
            self.0.offset = Some(offset);
        }
        self
    }

    /// The byte offset of the fault if the text is malformed, and `None` for any other cause.
    pub(crate) fn syntax_error_offset(&self) -> Option<usize> {
        match self.0.cause {
            Cause::Invalid(_) => self.0.offset,
            _ => None,
        }
    }

    /// Works out the line and column from the byte offset, which points into `text`.
    pub(crate) fn located_in(mut self, text: &str) -> Self {
        // An error in a rule file has its own location, which must not be overwritten.
        let is_already_located =
            self.0.line.is_some() || self.0.path.is_some() || self.0.zip_member.is_some();
        if is_already_located {
            return self;
        }
        let Some(offset) = self.0.offset else {
            return self;
        };

        let text_before = &text[..text.floor_char_boundary(offset)];
        let lines_above = memchr::memchr_iter(b'\n', text_before.as_bytes()).count();
        let start_of_line = text_before.rsplit('\n').next().unwrap_or_default();
        self.0.line = Some(lines_above + 1);
        self.0.column = Some(start_of_line.chars().count() + 1);
        self
    }

    /// Records the path of the file, unless the error already names a file.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        if self.0.path.is_none() {
            self.0.path = Some(path.to_owned());
        }
        self
    }

    /// Records the name of a member of a zip file, unless the error already names a file or member.
    pub(crate) fn in_member(mut self, name: &str) -> Self {
        if self.0.path.is_none() && self.0.zip_member.is_none() {
            self.0.zip_member = Some(name.to_owned());
        }
        self
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(member) = &self.0.zip_member {
            write!(f, "{}: ", member.escape_debug())?;
        }
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        self.0.cause.fmt(f)
    }
}

/// The source is an [`io::Error`], a [`ParseRuleError`] or a [`gol_core::Error`].
impl Error for FileError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.cause.source()
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::new(error.into())
    }
}

impl From<gol_core::Error> for FileError {
    fn from(error: gol_core::Error) -> Self {
        Self::new(error.into())
    }
}

impl From<ParseRuleError> for FileError {
    fn from(error: ParseRuleError) -> Self {
        Self::new(error.into())
    }
}
