//! [`Error`], which the operations on patterns and all backends share. A backend is one way of
//! storing cells and advancing them through generations.

use std::error::Error as StdError;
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

    /// The work does not fit in the [memory limit](crate::Control::with_memory_limit).
    #[error(
        "this needs about {} of memory, and the limit is {}",
        format_bytes(.needed),
        format_bytes(&BigUint::from(*.limit))
    )]
    #[non_exhaustive]
    MemoryLimit {
        /// An estimate of the total bytes needed: those already taken, and those asked for.
        needed: BigUint,
        /// The whole limit in bytes, and not just the part that is still free.
        limit: u64,
    },

    /// Something is past a fixed limit, which the caller cannot raise. The text names the limit.
    #[error("{0}")]
    SizeLimit(String),

    /// A backend with 64-bit coordinates was given a cell beyond ±2^62.
    #[error("the pattern reaches {0}, outside this backend's range of ±2^62")]
    OutOfRange(Coordinate<BigInt>),

    /// A backend that stores a fixed rectangle of cells, its *board*, was given a cell outside that
    /// rectangle. [`Coordinate::within_board`] makes this error.
    #[error(
        "the cell {cell} is outside this {width}x{height} board, whose top left cell is (0, 0)"
    )]
    #[non_exhaustive]
    OutsideBoard {
        /// The cell that is not on the board.
        cell: Coordinate,
        /// The board's number of columns.
        width: usize,
        /// The board's number of rows.
        height: usize,
    },

    /// The backend does not run this family of rules.
    #[error("this backend does not run {family} rules such as {0}", family = .0.family_name())]
    UnsupportedRule(Rule),

    /// A cell is in a state that the rule does not have.
    #[error(
        "a cell is in state {state}, and the rule {rule} has only {} states",
        .rule.number_of_states()
    )]
    StateNotInRule {
        /// The highest state that any cell is in.
        state: u8,
        /// The rule that lacks the state.
        rule: Rule,
    },

    /// The rule [fills empty space](Rule::fills_empty_space), and the grid is infinite.
    #[error(
        "the rule {0} makes cells appear in empty space, so it needs a finite grid: \
         name one, such as {0}:T64,64"
    )]
    FillsEmptySpace(Rule),

    /// The backend does not run on this kind of grid.
    #[error("this backend does not run on {}", .0.description())]
    UnsupportedTopology(Topology),

    /// The backend needs a torus or a bounded plane, and none was named.
    #[error(
        "this backend needs a finite grid: name one after the rule, \
         such as B3/S23:T64,64 for a torus or B3/S23:P64,64 for a bounded plane. \
         In Rust, give the builder a `topology`"
    )]
    NeedsFiniteGrid,

    /// Some alive cells lie outside the bounded grid.
    #[error(
        "the pattern, {bounds}, does not fit {}{}",
        .topology.description(),
        centring_hint(.bounds, .topology)
    )]
    #[non_exhaustive]
    DoesNotFit {
        /// The pattern's bounding box.
        bounds: Box<Bounds>,
        /// The grid that is too small.
        topology: Topology,
    },

    /// A pattern was to be rotated or reflected. Its rule is not known to be symmetric in that way,
    /// and no rule string names the turned rule. See [`Rule::turned`].
    #[error(
        "the rule {0} cannot be rotated or reflected that way: \
         it is not known to have that symmetry, and no rule string names the result"
    )]
    RuleCannotTurn(Rule),

    /// A pattern was to be rotated or reflected, and no rule string names the turned grid. See
    /// [`Topology::turned`].
    #[error(
        "the grid {0} cannot be rotated or reflected that way: no rule string names the result"
    )]
    GridCannotTurn(Topology),

    /// Two patterns that were to be combined have different rules or grids.
    #[error("the rules disagree: {} and {}", .0[0], .0[1])]
    RulesDisagree(Box<[RuleString; 2]>),

    /// Two patterns that were to be combined have different [backgrounds](Rule::background): empty
    /// space is alive in one of them, and dead in the other.
    #[error(
        "under this rule empty space is alive in odd generations, \
         so a pattern at an odd generation cannot be combined with one at an even generation"
    )]
    BackgroundsDisagree,

    /// A pattern's phases (the generations of its cycle) were needed, but it did not return to its
    /// original shape. The number is how many generations were tried.
    #[error(
        "the pattern does not return to its original shape within {0} generations, \
         so it has no phases"
    )]
    NotPeriodic(u64),

    /// A text picture holds a symbol that is neither alive nor dead.
    #[error(
        "line {line}, column {column} of the picture: {symbol:?} is neither alive (O) nor dead (.)"
    )]
    #[non_exhaustive]
    InvalidPicture {
        /// The line of the symbol, counted from 1.
        line: usize,
        /// The column of the symbol, counted from 1.
        column: usize,
        /// The symbol that is not allowed.
        symbol: char,
    },

    /// The backend itself failed, for example by losing its graphics card. The text says how.
    #[error("{0}")]
    Backend(String),
}

impl Error {
    /// The broad category of the error, from which a program chooses an exit code or an exception.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::MemoryLimit { .. } | Self::SizeLimit(_) => ErrorKind::Limit,
            Self::Backend(_) => ErrorKind::Fault,
            _ => ErrorKind::BadInput,
        }
    }

    /// The category of an error that came while a pattern was running. It differs from
    /// [`kind`](Self::kind) only for [`OutOfRange`](Self::OutOfRange): a pattern that has grown out
    /// of a backend's range has reached a limit, and was not bad input.
    pub fn kind_during_run(&self) -> ErrorKind {
        match self {
            Self::OutOfRange(_) => ErrorKind::Limit,
            _ => self.kind(),
        }
    }

    /// Whether the work was too large, rather than wrong.
    pub fn is_limit(&self) -> bool {
        self.kind() == ErrorKind::Limit
    }
}

/// The categories of error that a program reports with different exit codes or exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The request or its data is invalid.
    BadInput,
    /// The work is too large.
    Limit,
    /// The caller asked to stop.
    Cancelled,
    /// A device or the program has failed.
    Fault,
}

/// The first error of type `E` among an error and its sources.
pub fn cause_of<'a, E: StdError + 'static>(error: &'a (dyn StdError + 'static)) -> Option<&'a E> {
    let mut causes = std::iter::successors(Some(error), |&cause| cause.source());
    causes.find_map(|cause| cause.downcast_ref())
}

/// The hint that ends the message of [`Error::DoesNotFit`]. A pattern that is larger than the grid
/// gets no hint, because moving it would not help.
fn centring_hint(bounds: &Bounds, topology: &Topology) -> &'static str {
    let width_fits = fits_in(bounds.width(), topology.columns());
    let height_fits = fits_in(bounds.height(), topology.rows());
    if width_fits && height_fits {
        "; it would fit if it were centred"
    } else {
        ""
    }
}

/// Whether a grid's range of columns or rows is at least `length` long. `None` is infinite.
fn fits_in(length: BigUint, range: Option<Range<i64>>) -> bool {
    match range {
        Some(range) => length <= BigUint::from(range.end.abs_diff(range.start)),
        None => true,
    }
}

/// Writes an amount of memory as `2.4 MiB` or `1 MiB`, or as `2^70 bytes` if it is huge.
fn format_bytes(bytes: &BigUint) -> String {
    let Ok(small_bytes) = u64::try_from(bytes) else {
        let exponent = bytes.bits() - 1;
        return format!("2^{exponent} bytes");
    };
    // `ByteSize` writes a whole number as "1.0 MiB".
    ByteSize(small_bytes).to_string().replace(".0 ", " ")
}
