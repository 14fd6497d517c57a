//! The command's error type: a message, any advice on what to do next, and an exit code.
//!
//! The user sees a failure like this:
//!
//! ```text
//! error: first.json: No such file or directory (os error 2)
//! help: check the path
//! ```

use std::error::Error;
use std::fmt::{self, Display};
use std::io;

use gol::{ErrorKind, cause_of};

/// The result of a subcommand, or of any step in one.
pub(crate) type CommandResult<T = ()> = Result<T, Failure>;

/// An error, in the form in which it is shown to the user.
#[derive(Debug)]
pub(crate) struct Failure {
    exit_status: ExitStatus,
    message: String,
    advice: Option<&'static str>,
}

/// Why the command failed. Each value is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ExitStatus {
    /// The program that reads the output has closed its pipe, as `head` does. That is no error.
    ClosedPipe = 0,
    /// The input is bad, or something went wrong that has no code of its own.
    General = 1,
    /// A flag or an argument is wrong.
    BadUsage = 2,
    /// A limit on memory or size was reached.
    Limit = 3,
    /// A signal stopped the work. Shells use the same code for Ctrl-C.
    Interrupted = 130,
}

impl Failure {
    /// A failure with the general exit code, 1.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            exit_status: ExitStatus::General,
            message: message.into(),
            advice: None,
        }
    }

    /// A failure that a wrong flag or argument caused.
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self {
            exit_status: ExitStatus::BadUsage,
            ..Self::new(message)
        }
    }

    /// Converts an error that came while a pattern was running. If the pattern has grown past the
    /// coordinates that its backend supports, that counts as a limit, and not as bad input.
    pub(crate) fn during_run(error: gol::Error) -> Self {
        Self {
            exit_status: ExitStatus::from(error.kind_during_run()),
            ..Self::from(error)
        }
    }

    /// Puts `context` and a colon before the message. The context is usually a file or a flag.
    pub(crate) fn context(self, context: impl Display) -> Self {
        Self {
            message: format!("{context}: {}", self.message),
            ..self
        }
    }

    /// Sets the advice that is printed under the message, replacing any earlier advice.
    pub(crate) fn with_advice(self, advice: &'static str) -> Self {
        Self {
            advice: Some(advice),
            ..self
        }
    }

    /// Whether a limit on memory or size was reached.
    pub(crate) fn is_limit(&self) -> bool {
        self.exit_status == ExitStatus::Limit
    }

    /// Whether the program that reads the output has closed its pipe.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.exit_status == ExitStatus::ClosedPipe
    }

    pub(crate) fn advice(&self) -> Option<&'static str> {
        self.advice
    }

    pub(crate) fn exit_code(&self) -> u8 {
        self.exit_status as u8
    }

    /// Takes the message from `error`, and chooses the exit code and the advice by its causes.
    fn from_error(error: &(dyn Error + 'static)) -> Self {
        let failure = Self::new(error.to_string());
        let io_error_kind = cause_of::<io::Error>(error).map(io::Error::kind);
        let gol_error = cause_of::<gol::Error>(error);
        match (io_error_kind, gol_error) {
            (Some(io::ErrorKind::BrokenPipe), _) => Self {
                exit_status: ExitStatus::ClosedPipe,
                ..failure
            },
            (Some(io::ErrorKind::NotFound), _) => failure.with_advice("check the path"),
            (Some(io::ErrorKind::StorageFull), _) => {
                failure.with_advice("free some space; any old file is unchanged")
            }
            (_, Some(gol_error)) => Self {
                exit_status: ExitStatus::from(gol_error.kind()),
                advice: advice_for(gol_error),
                ..failure
            },
            _ => failure,
        }
    }
}

/// The library knows nothing of the command's flags, so advice that names them is added here.
fn advice_for(error: &gol::Error) -> Option<&'static str> {
    let advice = match error {
        gol::Error::MemoryLimit { .. } => "allow more with --memory, such as --memory 16G",
        gol::Error::OutOfRange(_) => "use --backend hashlife or bigint, which have no such limit",
        // A History rule adds extra states, called markings, to a two-state rule.
        gol::Error::UnsupportedRule(rule) if rule.as_history().is_some() => {
            "leave out --backend, or add --alive-cells to drop the markings"
        }
        gol::Error::UnsupportedRule(_) | gol::Error::UnsupportedTopology(_) => {
            "leave out --backend: the default runs every rule on every grid"
        }
        gol::Error::FillsEmptySpace(_) => "name a finite grid with --rule",
        gol::Error::NeedsFiniteGrid => "for example, add --rule B3/S23:T64,64",
        gol::Error::RulesDisagree(_) => "name one rule for all the patterns with --rule",
        gol::Error::DoesNotFit { .. } => "name a larger grid with --rule, or no grid",
        _ => return None,
    };
    Some(advice)
}

/// Adds [`Failure::context`] to results, as in `File::open(path).context(path.display())?`.
pub(crate) trait Context<T> {
    /// Converts the error to a [`Failure`], and puts `context` and a colon before its message.
    fn context(self, context: impl Display) -> CommandResult<T>;
}

impl<T, E: Into<Failure>> Context<T> for Result<T, E> {
    fn context(self, context: impl Display) -> CommandResult<T> {
        self.map_err(|error| error.into().context(context))
    }
}

impl From<ErrorKind> for ExitStatus {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::BadInput | ErrorKind::Fault => Self::General,
            ErrorKind::Limit => Self::Limit,
            ErrorKind::Cancelled => Self::Interrupted,
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<Box<dyn Error + Send + Sync>> for Failure {
    fn from(error: Box<dyn Error + Send + Sync>) -> Self {
        Self::from_error(error.as_ref())
    }
}

/// Lets `?` convert an error of this type to a [`Failure`].
macro_rules! impl_from_error {
    ($error:ty) => {
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::from_error(&error)
            }
        }
    };
}

impl_from_error!(io::Error);
impl_from_error!(gol::Error);
impl_from_error!(gol::FileError);
impl_from_error!(gol::ParseRuleError);
impl_from_error!(gol_census::CensusError);
impl_from_error!(gol_render::RenderError);
impl_from_error!(png::EncodingError);
