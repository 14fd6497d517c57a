//! The one error type of all backends.

use std::ops::Range;

use bytesize::ByteSize;
use num_bigint::{BigInt, BigUint};

use crate::{Bounds, Coordinate, Rule, RuleString, Topology};

/// Why cells could not be built, loaded or advanced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The caller asked to stop, through
    /// [`Control::with_stop_when`](crate::Control::with_stop_when).
    #[error("interrupted")]
    Cancelled,

    /// The work needs more memory than [`Control::memory_limit`](crate::Control::memory_limit).
    #[error("this needs about {} of memory, and the limit is {}", in_units(.needed), in_units(&(*.limit).into()))]
    #[non_exhaustive]
    MemoryLimit {
        /// An estimate of the bytes needed.
        needed: BigUint,
        /// The bytes allowed.
        limit: u64,
    },

    /// Something is past a limit that is not the caller's to raise. The text says which.
    #[error("{0}")]
    SizeLimit(String),

    /// A backend with 64-bit coordinates was given a cell beyond ±2^62.
    #[error("the pattern reaches {0}, outside this backend's range of ±2^62")]
    OutOfRange(Coordinate<BigInt>),

    /// A board of fixed size was given a cell that is not on it. [`Coordinate::within_board`] makes
    /// this error.
    #[error(
        "the cell {cell} is outside this {width}x{height} board, whose top left cell is (0, 0)"
    )]
    #[non_exhaustive]
    OutsideBoard {
        /// The cell.
        cell: Coordinate,
        /// The board's number of columns.
        width: usize,
        /// Its number of rows.
        height: usize,
    },

    /// The backend does not run this family of rules.
    #[error("this backend does not run {family} rules such as {0}", family = .0.family())]
    UnsupportedRule(Rule),

    /// A cell is in a state that the rule does not have.
    #[error("a cell is in state {state}, and the rule {rule} has only {} states", .rule.number_of_states())]
    StateNotInRule {
        /// The highest such state.
        state: u8,
        /// The rule.
        rule: Rule,
    },

    /// The rule [fills empty space](Rule::fills_empty_space), and the grid is infinite.
    #[error(
        "the rule {0} turns empty space into cells, so it needs a finite grid: name one, such as {0}:T64,64"
    )]
    FillsEmptySpace(Rule),

    /// The backend does not run on this kind of grid.
    #[error("this backend does not run on {}", .0.description())]
    UnsupportedTopology(Topology),

    /// The backend needs a torus or a bounded plane, and none was named.
    #[error(
        "this backend needs a finite grid: name one after the rule, \
         such as B3/S23:T64,64 for a torus or B3/S23:P64,64 for a bounded plane. In Rust, give the builder a `topology`"
    )]
    NeedsFiniteGrid,

    /// Some alive cells lie outside the bounded grid.
    #[error("the pattern, {bounds}, does not fit {}{}", .topology.description(), if_centred(.bounds, .topology))]
    #[non_exhaustive]
    DoesNotFit {
        /// Where the pattern is.
        bounds: Box<Bounds>,
        /// The grid that is too small.
        topology: Topology,
    },

    /// A turn would change the rule, or may, into one that has no name. See [`Rule::turned`].
    #[error(
        "the rule {0} is not known to stay the same when it is turned that way, and cannot be turned with the cells"
    )]
    RuleCannotTurn(Rule),

    /// A turn would change the grid into one that has no name. See [`Topology::turned`].
    #[error("turned that way, the grid {0} would have its edges joined as no grid has")]
    GridCannotTurn(Topology),

    /// Two patterns that were to be combined have different rules or grids.
    #[error("the rules disagree: {} and {}", .0[0], .0[1])]
    RulesDisagree(Box<[RuleString; 2]>),

    /// Two patterns that were to be combined have different [backgrounds](Rule::background).
    #[error(
        "under this rule empty space is alive in odd generations, so an odd one cannot go with an even one"
    )]
    BackgroundsDisagree,

    /// The phases of a pattern were asked for, and it does not come back within so many
    /// generations.
    #[error("it does not come back as it is within {0} generations, so it has no phases")]
    NotPeriodic(u64),

    /// A text picture holds a symbol that is neither alive nor dead.
    #[error(
        "line {line}, column {column} of the picture: {symbol:?} is neither alive (O) nor dead (.)"
    )]
    #[non_exhaustive]
    InvalidPicture {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What stands there.
        symbol: char,
    },

    /// A failure of a backend's own, such as a lost graphics card. The text says what happened.
    #[error("{0}")]
    Backend(String),
}

impl Error {
    /// What a program should make of it.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::MemoryLimit { .. } | Self::SizeLimit(_) => ErrorKind::Limit,
            Self::Backend(_) => ErrorKind::Fault,
            _ => ErrorKind::BadInput,
        }
    }

    /// Its kind in the middle of a run. There the edge of a backend's range is a limit, and not bad
    /// input.
    pub fn kind_in_a_run(&self) -> ErrorKind {
        if let Self::OutOfRange(_) = self {
            ErrorKind::Limit
        } else {
            self.kind()
        }
    }

    /// Whether the work was too large, rather than wrong.
    pub fn is_limit(&self) -> bool {
        self.kind() == ErrorKind::Limit
    }
}

/// The kinds of error that a program tells apart, by its exit code or its exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// What was asked for is wrong.
    BadInput,
    /// The work is too large.
    Limit,
    /// The caller asked to stop.
    Cancelled,
    /// A device or the program has failed.
    Fault,
}

fn if_centred(bounds: &Bounds, topology: &Topology) -> &'static str {
    let fits = |length: BigUint, room: Option<Range<i64>>| {
        room.is_none_or(|room| length <= room.end.abs_diff(room.start).into())
    };
    let both = fits(bounds.width(), topology.columns()) && fits(bounds.height(), topology.rows());
    if both {
        "; it would if it were centred"
    } else {
        ""
    }
}

fn in_units(bytes: &BigUint) -> String {
    match u64::try_from(bytes) {
        Ok(bytes) => ByteSize(bytes).to_string().replace(".0 ", " "),
        Err(_) => format!("2^{} bytes", bytes.bits() - 1),
    }
}

/// The first error of type `E` among an error and its sources.
pub fn cause_of<'a, E: std::error::Error + 'static>(
    error: &'a (dyn std::error::Error + 'static),
) -> Option<&'a E> {
    std::iter::successors(Some(error), |&error| error.source())
        .find_map(|cause| cause.downcast_ref())
}
