//! [`Fault`]: what a check found wrong, in a form that can still be inspected and added to.
//!
//! A fault is printed in three parts: the **findings** say what went wrong, the **figure** draws
//! the cells, and the **hints** suggest why.
//!
//! When a case fails, the suite **shrinks** it by removing cells that make no difference. The suite
//! then adds hints, and turns the fault into a [`Failure`], which is only the printed text.

use std::fmt::{self, Display};

use gol_core::Error;

use crate::Failure;
use crate::figure::Figure;
use crate::oracle::{Cell, Cells, Space};

/// What a check returns inside this crate.
pub(crate) type CheckResult = Result<(), Fault>;

/// The findings and hints are wrapped to this many columns.
const LINE_WIDTH: usize = 100;

/// The way in which a case failed. When a case is shrunk, a smaller case replaces it only if both
/// fail in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FaultKind {
    /// A cell, or a count of neighbours, is wrong.
    WrongCells,
    /// A cell is listed more than once.
    RepeatedCells,
    Panic,
    Other,
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    findings: Vec<String>,
    figure: Option<Box<Figure>>,
    hints: Vec<String>,
}

impl Fault {
    pub(crate) fn new(finding: impl Into<String>) -> Self {
        Self {
            kind: FaultKind::Other,
            findings: vec![finding.into()],
            figure: None,
            hints: Vec::new(),
        }
    }

    /// A fault whose only finding is the message of `error`.
    pub(crate) fn from_message(error: impl Display) -> Self {
        Self::new(error.to_string())
    }

    pub(crate) fn with_kind(self, kind: FaultKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn with_finding(mut self, finding: impl Into<String>) -> Self {
        self.findings.push(finding.into());
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub(crate) fn with_hints(mut self, hints: Vec<String>) -> Self {
        self.hints.extend(hints);
        self
    }

    pub(crate) fn with_figure(mut self, figure: Figure) -> Self {
        self.figure = Some(Box::new(figure));
        self
    }

    /// Adds a figure of `cells`, unless the fault already has a figure.
    pub(crate) fn with_default_figure(self, cells: &Cells, space: &Space) -> Self {
        if self.figure.is_some() {
            self
        } else {
            self.with_figure(Figure::of_cells(space, cells))
        }
    }

    pub(crate) fn has_hints(&self) -> bool {
        !self.hints.is_empty()
    }

    /// The cell that the figure is centred on, or `None` if there is no figure. If the figure marks
    /// any cells as wrong, this is the first of them.
    pub(crate) fn focus(&self) -> Option<Cell> {
        let figure = self.figure.as_ref()?;
        Some(figure.focus)
    }

    /// The cells before the call that went wrong, if the figure shows them.
    pub(crate) fn cells_before(&self) -> Option<&Cells> {
        let figure = self.figure.as_ref()?;
        figure.before.as_ref()
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = |lines: &[String]| textwrap::fill(&lines.join("\n"), LINE_WIDTH);
        f.write_str(&wrap(&self.findings))?;
        if let Some(figure) = &self.figure {
            write!(f, "\n\n{figure}")?;
        }
        if self.has_hints() {
            write!(f, "\n\n{}", wrap(&self.hints))?;
        }
        Ok(())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(format!("unexpected error: {error}"))
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(fault.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Fault::from(error).into()
    }
}
