//! The error for a pattern that could not be read or written, with its file and place.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a pattern could not be read or written. It displays as `FILE: line L, column C: CAUSE`, less
/// any part that does not apply.
#[derive(Debug)]
pub struct FileError(Box<Details>);

#[derive(Debug)]
struct Details {
    path: Option<PathBuf>,
    /// Within a zip file.
    member: Option<String>,
    /// Bytes into the decoded text. It becomes `place` before the error leaves the crate.
    offset: Option<usize>,
    place: Option<(usize, Option<usize>)>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Rule(#[from] gol_core::ParseRuleError),
    #[error("{0}")]
    Cells(#[from] gol_core::Error),
}

impl FileError {
    /// The file, if it was opened or saved by name. If the fault is in a rule file, it is that.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|(line, _)| line)
    }

    /// The character at fault within that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.and_then(|(_, column)| column)
    }

    /// Whether the pattern was too large, rather than wrong.
    pub fn is_limit(&self) -> bool {
        matches!(&self.0.cause, Cause::Cells(error) if error.is_limit())
    }

    fn new(cause: Cause) -> Self {
        Self(Box::new(Details {
            path: None,
            member: None,
            offset: None,
            place: None,
            cause,
        }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(Cause::Invalid(cause.into()))
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        gol_core::Error::SizeLimit(cause.into()).into()
    }

    /// For a rule file that starts so many lines down a text.
    pub(crate) fn of_rule_file(
        error: &gol_core::ParseRuleError,
        lines_above: usize,
        advice: &str,
    ) -> Self {
        let mut placed = Self::invalid(format!("{}{advice}", error.reason()));
        placed.0.place = error.line().map(|line| (lines_above + line, None));
        placed
    }

    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// The offset of a fault in the text itself.
    pub(crate) fn syntax_error_offset(&self) -> Option<usize> {
        self.0
            .offset
            .filter(|_| matches!(self.0.cause, Cause::Invalid(_)))
    }

    pub(crate) fn located_in(mut self, text: &str) -> Self {
        // A fault in a rule file has its own place.
        if self.0.place.is_some() || self.0.path.is_some() || self.0.member.is_some() {
            return self;
        }
        self.0.place = self.0.offset.map(|offset| {
            let before = &text[..text.floor_char_boundary(offset)];
            let column = before
                .rsplit('\n')
                .next()
                .unwrap_or_default()
                .chars()
                .count();
            (
                memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1,
                Some(column + 1),
            )
        });
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path.get_or_insert(path.to_owned());
        self
    }

    pub(crate) fn in_member(mut self, name: &str) -> Self {
        if self.0.path.is_none() {
            self.0.member.get_or_insert(name.into());
        }
        self
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(member) = &self.0.member {
            write!(f, "{}: ", member.escape_debug())?;
        }
        match self.0.place {
            Some((line, Some(column))) => write!(f, "line {line}, column {column}: ")?,
            Some((line, None)) => write!(f, "line {line}: ")?,
            None => {}
        }
        self.0.cause.fmt(f)
    }
}

/// The source is an [`io::Error`], a [`gol_core::ParseRuleError`] or a [`gol_core::Error`].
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

impl From<gol_core::ParseRuleError> for FileError {
    fn from(error: gol_core::ParseRuleError) -> Self {
        Self::new(error.into())
    }
}
