//! `Fault`: what a check found wrong, while it can still be cut down and explained.

use std::fmt::{self, Debug, Display};

use gol_core::Error;

use crate::Failure;
use crate::figure::Figure;
use crate::oracle::{Cell, Cells, Rule, Space};

pub(crate) type Outcome = Result<(), Fault>;

const LINE_WIDTH: usize = 100;

/// It follows the name of a rule such as B36/S23.
pub(crate) const NOTATION: &str =
    "B lists the counts of neighbours for a birth, and S those for survival.";

/// A smaller case counts only if it fails in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A cell, or a count of neighbours, is wrong.
    Cells,
    /// A cell is listed more than once.
    Repeats,
    Panic,
    Other,
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) kind: Kind,
    /// What went wrong. It stands above the pictures.
    findings: Vec<String>,
    pub(crate) figure: Option<Box<Figure>>,
    /// Why. It stands below them.
    hints: Vec<String>,
}

impl Fault {
    pub(crate) fn new(finding: impl Into<String>) -> Self {
        Self {
            kind: Kind::Other,
            findings: vec![finding.into()],
            figure: None,
            hints: Vec::new(),
        }
    }

    pub(crate) fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn saying(mut self, finding: impl Into<String>) -> Self {
        self.findings.push(finding.into());
        self
    }

    pub(crate) fn hinting(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub(crate) fn showing_figure(self, figure: Figure) -> Self {
        Self {
            figure: Some(Box::new(figure)),
            ..self
        }
    }

    /// Shows these cells, unless it has pictures already.
    pub(crate) fn showing(self, cells: &Cells, space: &Space) -> Self {
        if self.figure.is_some() {
            self
        } else {
            self.showing_figure(Figure::of(space, "the cells", cells))
        }
    }

    pub(crate) fn is_explained(&self) -> bool {
        !self.hints.is_empty()
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrapped = |lines: &[String]| textwrap::fill(&lines.join("\n"), LINE_WIDTH);
        f.write_str(&wrapped(&self.findings))?;
        if let Some(figure) = &self.figure {
            write!(f, "\n\n{figure}")?;
        }
        if self.is_explained() {
            write!(f, "\n\n{}", wrapped(&self.hints))?;
        }
        Ok(())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(fault.to_string())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(format!("unexpected error: {error}"))
    }
}

pub(crate) fn require(holds: bool, otherwise: &str) -> Outcome {
    if holds {
        Ok(())
    } else {
        Err(Fault::new(otherwise))
    }
}

pub(crate) fn same<T: PartialEq + Debug>(found: T, expected: T, what: impl Display) -> Outcome {
    if found == expected {
        Ok(())
    } else {
        Err(Fault::new(format!(
            "{what}: got {found:?}, expected {expected:?}."
        )))
    }
}

/// `before` is what the cells came from, if they came from others.
pub(crate) fn same_cells(
    got: &Cells,
    expected: &Cells,
    before: Option<&Cells>,
    space: &Space,
    what: impl Display,
) -> Outcome {
    if got == expected {
        return Ok(());
    }
    let extra = got.difference(expected).count();
    let missing = expected.difference(got).count();
    let fault = Fault::new(format!(
        "{what} (extra cells: {extra}, missing cells: {missing})."
    ));
    Err(fault
        .of_kind(Kind::Cells)
        .showing_figure(Figure::comparing(space, before, expected, got)))
}

/// Names the rule that a step from `before` broke at `cell`.
pub(crate) fn broken_rule(cell: Cell, before: &Cells, rule: &Rule, space: &Space) -> String {
    if !space.contains(cell) {
        return format!("{cell:?} is past the edge, so it can never be alive. It is.");
    }
    let was_alive = before.contains(&cell);
    let count = space.alive_neighbours(before, cell);
    let name = match (was_alive, count) {
        _ if rule.name != Rule::conway().name => &rule.name,
        (true, ..2) => "under-population",
        (true, 2 | 3) => "survival",
        (true, _) => "over-population",
        (false, _) => "reproduction",
    };
    let should = match (was_alive, rule.lives(was_alive, count)) {
        (true, true) => "live on. It died",
        (true, false) => "die. It lived on",
        (false, true) => "come alive. It stayed dead",
        (false, false) => "stay dead. It came alive",
    };
    let state = if was_alive { "alive" } else { "dead" };
    let plural = if count == 1 { "" } else { "s" };
    let broken = format!(
        "Broken rule: {name}. {cell:?} was {state} with {count} alive neighbour{plural}, so it should {should}."
    );
    if name == rule.name {
        format!("{broken} {NOTATION}")
    } else {
        broken
    }
}

impl From<gol_core::Error> for Failure {
    fn from(error: gol_core::Error) -> Self {
        Fault::from(error).into()
    }
}
