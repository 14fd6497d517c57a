//! The results of a comparison: a table with a row for each backend and a column for each workload.
//! A workload is a pattern and a number of generations.

use std::fmt::{self, Display};
use std::time::Duration;

use gol::Error;

use crate::table::Table;

/// A backend that needs longer than this for one run is reported as slow, and is not timed. Timing
/// takes many runs, so a higher limit would make the benchmark much longer.
pub(crate) const MAX_RUN_TIME: Duration = Duration::from_secs(1);

/// Why a backend was not timed on a workload.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WhyNotTimed {
    /// The run exceeded [`MAX_RUN_TIME`], or a limit on memory or size. The table says "slow".
    OverLimit,
    /// The backend has no room for the workload, or lacks its topology.
    Unfit,
    /// The backend gave a wrong result, failed or panicked. The text says how.
    Wrong(String),
}

impl From<Error> for WhyNotTimed {
    fn from(error: Error) -> Self {
        if error.is_limit() {
            return Self::OverLimit;
        }
        match error {
            Error::Cancelled => Self::OverLimit,
            Error::UnsupportedTopology(_)
            | Error::NeedsFiniteGrid
            | Error::OutOfRange(_)
            | Error::OutsideBoard { .. }
            | Error::DoesNotFit { .. } => Self::Unfit,
            _ => Self::Wrong(error.to_string()),
        }
    }
}

/// One cell of the table.
pub(crate) enum Entry {
    /// The time for one run or call.
    Time(Duration),
    NotTimed(WhyNotTimed),
    /// The user's filter excluded this case, or the backend lacks the function that the column
    /// times (`at` or `tick`).
    Blank,
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) => write!(f, "{time:.1?}"),
            Self::NotTimed(WhyNotTimed::OverLimit) => f.write_str("slow"),
            Self::NotTimed(WhyNotTimed::Unfit) => f.write_str("unfit"),
            Self::NotTimed(WhyNotTimed::Wrong(_)) => f.write_str("WRONG"),
            Self::Blank => f.write_str("-"),
        }
    }
}

/// The results of all the backends on one workload, or on a single call of `at` or `tick`.
pub(crate) struct Column {
    pub(crate) name: String,
    /// One entry for each backend, in the order of [`Results::backends`].
    pub(crate) entries: Vec<Entry>,
}

impl Column {
    pub(crate) fn is_blank(&self) -> bool {
        self.entries
            .iter()
            .all(|entry| matches!(entry, Entry::Blank))
    }
}

/// The whole table. It displays as a legend, followed by the table in Markdown.
pub(crate) struct Results {
    /// The name of each row. The user's backends come before the built-in ones.
    pub(crate) backends: Vec<&'static str>,
    pub(crate) user_backend_count: usize,
    pub(crate) workloads: Vec<Column>,
    /// The columns for one call of `at` and one call of `tick`.
    pub(crate) single_calls: Vec<Column>,
}

impl Results {
    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.workloads.iter().chain(&self.single_calls)
    }

    /// For each backend that gave any wrong result, a sentence about the first such result.
    pub(crate) fn wrong_result_messages(&self) -> Vec<String> {
        let mut messages = Vec::new();
        for (row, backend) in self.backends.iter().enumerate() {
            for Column { name, entries } in self.columns() {
                if let Entry::NotTimed(WhyNotTimed::Wrong(explanation)) = &entries[row] {
                    messages.push(format!("{backend} is wrong on {name}: {explanation}."));
                    break;
                }
            }
        }
        messages
    }

    fn to_table(&self) -> Table {
        let mut headings = vec!["backend"];
        headings.extend(self.columns().map(|column| column.name.as_str()));
        let mut table = Table::new(headings);
        for (row, backend) in self.backends.iter().enumerate() {
            let mut cells = vec![backend.to_string()];
            cells.extend(self.columns().map(|column| column.entries[row].to_string()));
            table.add(cells);
        }
        table
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Each column names a pattern and a number of generations."
        )?;
        writeln!(
            f,
            "`at` and `tick` are single calls on a square of 64x64 random cells."
        )?;
        writeln!(
            f,
            "slow: over {MAX_RUN_TIME:?} or the memory limit. \
             unfit: the backend is too small, or lacks this topology."
        )?;
        writeln!(
            f,
            "-: the case was not selected, or the backend has no `at` and `tick`."
        )?;
        writeln!(f)?;
        write!(f, "{}", self.to_table())
    }
}
