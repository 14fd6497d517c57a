//! [`Failure`]: the finished report that a public check returns when a backend is wrong.

use std::fmt;

/// The report of a check that failed. Its text shows the case, and says what was wrong.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(pub(crate) String);

impl Failure {
    /// Ends the report with the path of the check that made it, such as `grid::queries`.
    pub(crate) fn naming_check(self, module: &str, check: &str) -> Self {
        Self(format!(
            "{self}\n\n(from gol_conformance::{module}::{check})"
        ))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, because a test that returns an error prints it with `Debug`.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}
