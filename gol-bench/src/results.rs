//! What a race found: a time, or why there is none, for each backend on each workload.

use std::fmt::{self, Display};
use std::time::Duration;

use gol::Error;

use crate::Table;

/// A backend that needs longer than this for one run is skipped.
pub(crate) const PATIENCE: Duration = Duration::from_secs(1);

/// Why there is no time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NoTime {
    Slow,
    Unfit,
    Wrong(String),
}

impl From<Error> for NoTime {
    fn from(error: Error) -> Self {
        match error {
            _ if error.is_limit() => Self::Slow,
            Error::Cancelled => Self::Slow,
            Error::UnsupportedTopology(_)
            | Error::NeedsFiniteGrid
            | Error::OutOfRange(_)
            | Error::OutsideBoard { .. }
            | Error::DoesNotFit { .. } => Self::Unfit,
            _ => Self::Wrong(error.to_string()),
        }
    }
}

impl Display for NoTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Slow => "slow",
            Self::Unfit => "unfit",
            Self::Wrong(_) => "WRONG",
        })
    }
}

/// `None` if it was not asked for.
pub(crate) type Entry = Option<Result<Duration, NoTime>>;

pub(crate) struct Column {
    pub(crate) name: String,
    /// One for each backend.
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Results {
    /// Those that the user named come first.
    pub(crate) backends: Vec<&'static str>,
    pub(crate) named: usize,
    pub(crate) workloads: Vec<Column>,
    /// Single calls.
    pub(crate) calls: Vec<Column>,
}

pub(crate) fn text(entry: &Entry) -> String {
    match entry {
        Some(Ok(time)) => format!("{time:.1?}"),
        Some(Err(miss)) => miss.to_string(),
        None => "-".into(),
    }
}

impl Results {
    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.workloads.iter().chain(&self.calls)
    }

    /// The first wrong result of each backend that had one.
    pub(crate) fn faults(&self) -> Vec<String> {
        let first = |(row, backend): (usize, &&str)| {
            self.columns()
                .find_map(|column| match &column.entries[row] {
                    Some(Err(NoTime::Wrong(why))) => {
                        Some(format!("{backend} is wrong on {}: {why}.", column.name))
                    }
                    _ => None,
                })
        };
        self.backends.iter().enumerate().filter_map(first).collect()
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(
            ["backend"]
                .into_iter()
                .chain(self.columns().map(|column| &*column.name)),
        );
        for (row, backend) in self.backends.iter().enumerate() {
            table.add(
                [backend.to_string()]
                    .into_iter()
                    .chain(self.columns().map(|column| text(&column.entries[row]))),
            );
        }
        writeln!(
            f,
            "A column is a pattern and its generations. `at` and `tick` are single calls on the 64x64 soup."
        )?;
        writeln!(
            f,
            "slow: over {PATIENCE:?} or the memory limit. unfit: it has no room for this, or no such grid."
        )?;
        write!(f, "-: not a Grid, or not asked for.\n\n{table}")
    }
}
